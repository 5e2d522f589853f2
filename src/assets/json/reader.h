/* reader.h: scene and material files to data. A reader reports every error that it finds and
 * carries on, with a magenta material or an absent mesh in place of what failed. */
#pragma once

#include "assets/loader.h"
#include "json/json.h"

/* Start one as `sl_json_reader reader = {loader, scratch};`. The parsed files live in `scratch`,
 * which must last until sl_load_finish. Paths in a value are relative to the file that it came
 * from. */
typedef struct sl_json_reader {
    sl_loader *loader;
    sl_arena *scratch;
    sl_map paths, shaders, meshes, materials; /* what is already resolved */
} sl_json_reader;

/* NULL if the file cannot be read or is not JSON. */
const sl_json *sl_read_json(sl_json_reader *reader, const char *path, sl_span reference_span);

/* Fills the loader's fresh scene. A `width` and `height` other than 0 replace the file's. */
void sl_read_scene(sl_json_reader *reader, const sl_json *root, int width, int height);

/* Appends an item of "effects": a material, or an object with a "material". */
void sl_read_effect(sl_json_reader *reader, const sl_json *json);

/* From a path or an object. Never NULL, and already among the scene's materials. */
sl_material *sl_read_material(sl_json_reader *reader, const sl_json *value);

/* A material with the shader's defaults, among the scene's; the magenta one if `shader` is NULL. */
sl_material *sl_read_default_material(sl_json_reader *reader, sl_shader *shader);

/* Warns, since it is probably misspelled, unless one of the materials' shaders offers the keyword.
 */
void sl_check_keyword(sl_json_reader *reader, const sl_json *keyword, sl_material *const *materials,
                      size_t count);

/* A primitive's name or a model's path. NULL on failure. */
const sl_merged_mesh *sl_read_mesh(sl_json_reader *reader, const sl_json *value);

/* The same with the weights of `blend_shapes`, which may be NULL. */
const sl_merged_mesh *sl_read_deformed_mesh(sl_json_reader *reader, const sl_json *mesh,
                                            const sl_json *blend_shapes);

/* Appends the objects of a prefab or a model under the object `parent_index`. */
void sl_read_prefab(sl_json_reader *reader, const sl_json *prefab, const sl_json *blend_shapes,
                    int parent_index);

/* The value that `name` sets, which for "_MainTex_ST" is _MainTex; or NULL. */
sl_value *sl_values_find_by_key(const sl_values *values, const char *name);

/* Sets a property or a global from `member`, whose key names it. A texture keeps the settings that
 * `member` does not give, and its image arrives with sl_load_finish. */
void sl_read_value(sl_json_reader *reader, const sl_json *member, sl_value *value);

void sl_read_values(sl_json_reader *reader, const sl_json *object, sl_material *material);
void sl_read_globals(sl_json_reader *reader, const sl_json *object, sl_values *globals);

/* A texture that belongs to no material, loaded at once. */
sl_texture sl_read_texture(sl_json_reader *reader, const sl_json *value, sl_image_shape shape,
                           sl_wrap wrap);

/* The file that a string names; or NULL, with an error that calls it a `what`. */
const char *sl_read_path(sl_json_reader *reader, const sl_json *value, const char *what);

/* A copy that lasts as long as the scene; `default_value` if `value` is NULL or no string. */
const char *sl_read_string(sl_json_reader *reader, const sl_json *value, const char *default_value);

sl_origin sl_read_origin(sl_json_reader *reader, const sl_json *value);

/* What a string means depends on the file that holds it; this is the key for remembering that. */
sl_str sl_json_reader_create_key(sl_json_reader *reader, const sl_json *string);
