/* Runs assimp in a worker process. assimp loops forever on some corrupt files and corrupts its heap
 * on some valid ones; this turns either into an error. It also frees assimp's millions of small
 * allocations at once. */
#include "assets/model/model_job.h"
#include "base/serializer.h"

#include "platform/worker.h"

#include <math.h>
#include <stdlib.h>

#define WORKER_ROLE "import"

/* Nodes may share a mesh, so `meshes` maps the writer's addresses to those already serialized. */
static sl_imported_mesh *serialize_mesh(sl_serializer *s, sl_map *meshes,
                                        sl_imported_mesh *address) {
    sl_imported_mesh *mesh = sl_map_get(meshes, SL_KEY_OF(address));
    if (mesh || !address) {
        return mesh;
    }
    mesh = sl_serialize_array(s, address, 1, sizeof *mesh);
    sl_map_put_copy(s->arena, meshes, SL_KEY_OF(address), mesh);
    SL_SERIALIZE_ARRAY(s, mesh->points, mesh->point_count);
    SL_SERIALIZE_ARRAY(s, mesh->corner_points, mesh->corner_count);
    SL_SERIALIZE_ARRAY(s, mesh->normals, mesh->corner_count);
    SL_SERIALIZE_ARRAY(s, mesh->colors, mesh->corner_count);
    for (int set = 0; set < SL_UV_SET_COUNT; set++) {
        SL_SERIALIZE_ARRAY(s, mesh->uvs[set], mesh->corner_count);
    }
    SL_SERIALIZE_LIST(s, mesh->polygons);
    SL_SERIALIZE_LIST(s, mesh->bones);
    for (size_t i = 0; i < mesh->bones.count; i++) {
        SL_SERIALIZE_LIST(s, mesh->bones.items[i].weights);
    }
    return mesh;
}

typedef struct import_result {
    sl_imported_model *model; /* NULL on failure */
    sl_diag_code error_code;
    const char *error_message;

} import_result;

static void serialize_result(sl_serializer *s, import_result *result) {
    SL_SERIALIZE(s, *result);
    sl_serialize_string(s, &result->error_message);

    if (!SL_SERIALIZE_ARRAY(s, result->model, 1)) {
        return;
    }
    SL_SERIALIZE_LIST(s, result->model->nodes);
    sl_map meshes = {0};
    for (size_t i = 0; i < result->model->nodes.count; i++) {
        sl_imported_node *node = &result->model->nodes.items[i];
        sl_serialize_string(s, &node->name);
        node->mesh = serialize_mesh(s, &meshes, node->mesh);
        SL_SERIALIZE_LIST(s, node->materials);
    }
    SL_SERIALIZE_LIST(s, result->model->materials);
    for (size_t i = 0; i < result->model->materials.count; i++) {
        sl_model_material *material = &result->model->materials.items[i];
        sl_serialize_string(s, &material->name);
        SL_SERIALIZE_LIST(s, material->properties);
        for (size_t j = 0; j < material->properties.count; j++) {
            sl_serialize_string(s, &material->properties.items[j].name);
            sl_serialize_string(s, &material->properties.items[j].texture.name);
        }
    }
}

static void serialize_request(sl_serializer *s, sl_model_job *job) {
    sl_serialize_string(s, &job->path);
    sl_serialize_str(s, &job->bytes);
}

/* Runs before `main`, so that every executable that can import a model can also be its worker. */
__attribute__((constructor)) static void serve_if_worker(void) {
    enum { BASE_TIMEOUT_SECONDS = 1 };
    sl_worker_channel channel;
    if (!sl_worker_connect(WORKER_ROLE, &channel)) {
        return;
    }
    sl_worker_silence_crashes();
    sl_arena *arena = sl_arena_create();
    sl_str request;
    if (!sl_worker_receive(&channel, arena, &request)) {
        _Exit(EXIT_FAILURE);
    }
    sl_model_job job = {.scratch = arena, .diags = sl_diags_create()};
    sl_serializer reader = sl_serializer_create_reader(arena, request);
    serialize_request(&reader, &job);
    /* A microsecond per byte is twenty times what real files need. It is CPU time, so the load on
     * the machine does not count. */
    sl_worker_add_cpu_timeout(BASE_TIMEOUT_SECONDS + (double)job.bytes.length * 1e-6);

    import_result result = {.model = sl_assimp_import(&job), .error_message = ""};

    if (job.diags->list.count) {
        const sl_diag *error = job.diags->list.items[0];
        result.error_code = error->code;
        result.error_message =
            error->help.count ? sl_format(arena, "%s; %s", error->message, error->help.items[0])
                              : error->message;
    }
    sl_serializer writer = sl_serializer_create_writer(arena);
    serialize_result(&writer, &result);
    _Exit(!sl_worker_send(&channel, sl_serializer_get_message(&writer)));
}

static sl_imported_model *accept_result(const sl_model_job *job, sl_str message) {
    import_result result = {0};
    sl_serializer reader = sl_serializer_create_reader(job->scratch, message);
    serialize_result(&reader, &result);
    if (!result.model) {
        sl_diag_error(job->diags, result.error_code, job->span, "%s", result.error_message);
    }
    return result.model;
}

sl_imported_model *sl_model_read_in_subprocess(const sl_model_job *job) {
    sl_workers *workers = sl_workers_create(WORKER_ROLE, 1);
    sl_imported_model *model = NULL;
    const char *failure_reason = sl_workers_start(workers, 0);
    if (failure_reason) {
        sl_model_job_fail(job, SL_E_IO, "cannot start the import process: %s", failure_reason);
    } else {
        sl_model_job request = *job;
        sl_serializer writer = sl_serializer_create_writer(job->scratch);
        serialize_request(&writer, &request);
        sl_workers_send(workers, 0, sl_serializer_get_message(&writer));
        sl_worker_event event = sl_workers_wait(workers, INFINITY);
        if (event.type == SL_WORKER_MESSAGE) {
            model = accept_result(job, event.message);
        } else {
            sl_model_job_fail(job, SL_E_FORMAT, "the file is probably corrupt: the importer %s",
                              event.type == SL_WORKER_TIMED_OUT ? "timed out" : "crashed");
        }
    }
    sl_workers_destroy(workers);
    return model;
}
