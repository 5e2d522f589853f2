/* Selects the reader for a model file, and implements what the readers share. */
#include "assets/model/fbx/fbx.h"
#include "assets/model/fbx/records.h"
#include "assets/model/model_job.h"
#include "assets/model/text_encoding.h"

#include <string.h>

void sl_model_job_fail(const sl_model_job *job, sl_diag_code code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    sl_diag_error(job->diags, code, job->span, "cannot load the model '%s': %s", job->path,
                  sl_vformat(job->scratch, format, arguments));
    va_end(arguments);
}

bool sl_model_job_check_triangle_count(const sl_model_job *job, size_t triangle_count) {
    if (triangle_count > SL_MAX_MODEL_TRIANGLES) {
        sl_model_job_fail(job, SL_E_LIMIT, "it has more than %d triangles", SL_MAX_MODEL_TRIANGLES);
    }
    return triangle_count <= SL_MAX_MODEL_TRIANGLES;
}

sl_str sl_model_job_get_text(const sl_model_job *job) {
    if (sl_starts_with(job->bytes.data, "\xFF\xFE") ||
        sl_starts_with(job->bytes.data, "\xFE\xFF")) {
        sl_model_job_fail(job, SL_E_FORMAT, "its encoding is UTF-16, expected UTF-8");
        return (sl_str){0};
    }
    return sl_text_remove_bom(job->bytes);
}

sl_str sl_model_job_read_side_file(const sl_model_job *job, const char *name) {
    const char *directory = sl_path_get_directory(job->scratch, job->path);
    sl_read_desc file = {
        sl_path_find(job->scratch, directory, name, job->reads, job->span, job->diags),
        SL_MAX_BINARY_FILE, job->reads, job->span};
    if (!file.path) {
        sl_model_job_fail(job, SL_E_NOT_FOUND, "the file '%s' that it refers to does not exist",
                          name);
        return (sl_str){0};
    }
    return sl_file_read(job->scratch, &file, job->diags);
}

static sl_imported_model *read_fbx(const sl_model_job *job) {
    if (!sl_model_job_get_text(job).data) {
        return NULL;
    }
    if (!sl_fbx_get_version(job->bytes)) {
        sl_model_job_fail(job, SL_E_FORMAT, "it has no FBX header");
        return NULL;
    }
    return sl_fbx_read(job->scratch, job->path, job->bytes, job->diags);
}

static sl_imported_model *read_model(sl_model_job *job) {
    static const struct {
        const char *extension;
        sl_imported_model *(*read)(const sl_model_job *job);
    } readers[] = {
        {".obj", sl_model_read_obj},           {".fbx", read_fbx},
        {".gltf", sl_model_read_gltf},         {".glb", sl_model_read_gltf},
        {".vrm", sl_model_read_gltf},          {".dae", sl_model_read_in_subprocess},
        {".ply", sl_model_read_in_subprocess}, {".stl", sl_model_read_in_subprocess},
        {".3ds", sl_model_read_in_subprocess},
    };
    if (sl_fbx_get_version(job->bytes)) {
        return read_fbx(job);
    }
    sl_buf extensions = {.arena = job->scratch};
    for (size_t i = 0; i < SL_COUNT(readers); i++) {
        if (sl_ends_with_nocase(job->path, readers[i].extension)) {
            job->min_triangle_count = sl_model_get_min_triangle_count(job);
            return sl_model_job_check_triangle_count(job, job->min_triangle_count)
                       ? readers[i].read(job)
                       : NULL;
        }
        sl_buf_printf(&extensions, " %s", readers[i].extension);
    }
    sl_model_job_fail(job, SL_E_UNSUPPORTED, "its extension is '%s', expected one of%s",
                      sl_path_get_extension(job->path), sl_buf_to_str(&extensions).data);
    return NULL;
}

/* Reads `file` if `bytes` has no data. */
static sl_model *run_job(sl_arena *arena, const sl_read_desc *file, sl_str bytes,
                         const sl_model_import *import, sl_diags *diags) {
    sl_read_desc binary = *file;
    binary.limit = file->limit ? file->limit : SL_MAX_BINARY_FILE;
    sl_model_job job = {
        .arena = arena,
        .scratch = sl_arena_create(),
        .import = import ? import : &(sl_model_import){0},
        .path = file->path,
        .reads = file->reads,
        .span = file->reference_span.source ? file->reference_span : SL_FILE_SPAN(file->path),
        .diags = diags,
    };
    job.bytes = bytes.data ? (sl_str){sl_str_copy(job.scratch, bytes), bytes.length}
                           : sl_file_read(job.scratch, &binary, diags);
    const sl_imported_model *imported = job.bytes.data ? read_model(&job) : NULL;
    sl_model *model = imported ? sl_model_convert(&job, imported) : NULL;
    sl_arena_destroy(job.scratch);
    return model;
}

sl_model *sl_model_read(sl_arena *arena, const sl_read_desc *file, const sl_model_import *import,
                        sl_diags *diags) {
    return run_job(arena, file, (sl_str){0}, import, diags);
}

sl_model *sl_model_decode(sl_arena *arena, const sl_read_desc *file, sl_str bytes,
                          sl_diags *diags) {
    return run_job(arena, file, bytes, NULL, diags);
}
