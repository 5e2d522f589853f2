/* model_objects.h: a model file as scene objects, with its own hierarchy and materials. */
#pragma once

#include "assets/loader.h"

/* The `import_objects` function of model files. */
bool sl_import_model_objects(sl_loader *loader, const char *path, sl_span reference_span,
                             int parent_index);

/* Assigns the image file `name`, as a model spells it, to `value`. Returns false if it finds none.
 */
typedef bool sl_texture_finder(const void *context, const char *name, sl_value *value);

/* Creates a material of the model file `path`; the caller adds it to the scene's. `find_texture`,
 * if not NULL, replaces the search beside the model, and precedes embedded images. NULL on failure.
 */
sl_material *sl_load_model_material(sl_loader *loader, const char *path,
                                    const sl_model_material *source,
                                    sl_texture_finder *find_texture, const void *context);
