/* model_job.h: the state of one model import. Every reader returns an sl_imported_model, so that
 * Unity's conventions are applied in one place. Private to src/assets/model. */
#pragma once

#include "assets/model/imported_model.h"
#include "assets/model/model.h"

typedef struct sl_model_job {
    sl_arena *arena;   /* for the final model */
    sl_arena *scratch; /* for the file and the reader's result */
    const sl_model_import *import;
    const char *path;
    sl_str bytes; /* NUL-terminated */
    sl_file_dependencies *reads;
    sl_span span; /* the location of errors */
    sl_diags *diags;
    size_t min_triangle_count; /* from sl_model_get_min_triangle_count */
} sl_model_job;

void sl_model_job_fail(const sl_model_job *job, sl_diag_code code, const char *format, ...)
    SL_PRINTF(3, 4);

/* False, with an error, if `triangle_count` exceeds SL_MAX_MODEL_TRIANGLES. */
bool sl_model_job_check_triangle_count(const sl_model_job *job, size_t triangle_count);

/* The file without its byte order mark. For UTF-16, `data` is NULL and there is an error. */
sl_str sl_model_job_get_text(const sl_model_job *job);

/* Reads a file that the model names relative to itself. On failure `data` is NULL. */
sl_str sl_model_job_read_side_file(const sl_model_job *job, const char *name);

/* A quick lower bound; 0 for formats whose reader finds out quickly. */
size_t sl_model_get_min_triangle_count(const sl_model_job *job);

/* The readers return NULL on failure. */
sl_imported_model *sl_model_read_gltf(const sl_model_job *job);
sl_imported_model *sl_model_read_obj(const sl_model_job *job);

/* Sets the properties of the named materials of `model`. */
void sl_model_read_mtl(const sl_model_job *job, const sl_string_list *libraries,
                       sl_imported_model *model);

/* Calls sl_assimp_import in a worker process, so that a crash or an infinite loop there is only an
 * error. The worker's job has only `scratch`, `path`, `bytes` and `diags`. Its timeout
 * depends on the file's size. */
sl_imported_model *sl_model_read_in_subprocess(const sl_model_job *job);
sl_imported_model *sl_assimp_import(const sl_model_job *job);

/* Applies Unity's conventions. NULL on failure. */
sl_model *sl_model_convert(const sl_model_job *job, const sl_imported_model *file);

/* A node's polygons as an indexed mesh. */
typedef struct sl_welded_mesh {
    sl_mesh *mesh;
    SL_LIST(uint32_t) materials; /* the node's, for each submesh */
    sl_bone_weights *weights;    /* for each vertex; NULL without bones */
    sl_blend_shapes blend_shapes;
} sl_welded_mesh;

/* `to_mesh` takes the polygons' points to the mesh's space. NULL on failure. */
const sl_welded_mesh *sl_model_weld(const sl_model_job *job, const sl_imported_mesh *polygons,
                                    mat4s to_mesh);
