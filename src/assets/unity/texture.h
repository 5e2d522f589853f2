/* texture.h: image files with their import settings, and textures stored in Unity's own files. */
#pragma once

#include "assets/unity/project.h"

/* Sets `value`'s texture, path and import, unless the reference is null, or the texture is missing
 * or has a shape that `value`'s property does not take. The image may arrive only with the next
 * sl_load_finish. */
void sl_unity_load_texture_deferred(sl_project *project, const sl_unity_reference *reference,
                                    sl_value *value);

/* The same for a cookie or a reflection, which belongs to no property, and at once. */
sl_texture sl_unity_load_texture(sl_project *project, const sl_unity_reference *reference);

/* The id by which references name an image with these import settings, which may be NULL. */
int sl_unity_get_main_texture_id(const sl_unity_node *importer);

/* The sampler state of a texture asset or render texture; it has no image. */
sl_texture sl_unity_read_texture_settings(const sl_unity_node *fields);
