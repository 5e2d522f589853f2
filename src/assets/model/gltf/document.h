/* document.h: a glTF 2.0 file's JSON, buffers and accessors. Private to the glTF reader. */
#pragma once

#include "assets/model/model_job.h"
#include "json/json.h"

typedef struct sl_gltf {
    const sl_model_job *job;
    sl_arena *arena;
    const sl_json *root;
    sl_str binary_chunk;
    sl_map decoded_data; /* buffers, accessors and images, each decoded once */
    size_t allocated_bytes;
    bool has_error;
} sl_gltf;

/* Parses the container and the JSON, and checks the version and the required extensions. */
bool sl_gltf_open(sl_gltf *gltf, const sl_model_job *job);

/* Reports the first error of a file only, with the JSON Pointer of `location`, which may be NULL.
 */
void sl_gltf_fail(sl_gltf *gltf, sl_diag_code code, const sl_json *location, const char *format,
                  ...) SL_PRINTF(4, 5);

/* Counts memory that a small file can multiply through references. False beyond the limit. */
bool sl_gltf_consume_budget(sl_gltf *gltf, size_t size);

/* `path` is a key, or several joined by slashes. These accept NULL, and return NULL, 0 or
 * `default_value` for a value that is absent or of another type. */
const sl_json *sl_gltf_find(const sl_json *object, const char *path);
uint32_t sl_gltf_get_count(const sl_json *array);
double sl_gltf_get_number(const sl_json *object, const char *path, double default_value);
bool sl_gltf_get_bool(const sl_json *object, const char *path);
const char *sl_gltf_get_string(const sl_json *object, const char *path, const char *default_value);
vec4s sl_gltf_get_vector(const sl_json *object, const char *path, vec4s default_value);

/* The element `index` of the top-level array `array_name`. NULL if `index` is NULL, and NULL with
 * an error if it is out of range. */
const sl_json *sl_gltf_resolve(sl_gltf *gltf, const char *array_name, const sl_json *index);

/* An element's index in its array. */
static inline uint32_t sl_gltf_get_index(const sl_json *element) {
    return (uint32_t)(element - element->parent->items);
}

typedef struct sl_gltf_array {
    size_t count, width; /* elements, and components in each; both 0 if absent or invalid */
    union {
        const float *floats;
        const uint32_t *integers;
    };
} sl_gltf_array;

/* Decode the accessor `index`, which may be NULL. Its elements must have `min_width` components or
 * more. */
sl_gltf_array sl_gltf_read_floats(sl_gltf *gltf, const sl_json *index, size_t min_width);
sl_gltf_array sl_gltf_read_integers(sl_gltf *gltf, const sl_json *index, size_t min_width);

/* Sets the name and, for an embedded image, the bytes. */
void sl_gltf_read_image(sl_gltf *gltf, const sl_json *image, sl_model_texture *texture);
