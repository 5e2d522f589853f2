/* The sl_load_ functions of assets.h: each finds its asset in the cache, or makes it. */
#include "assets/cache.h"
#include "base/embedded.h"
#include "compiler/shader/library_overlay.h"
#include "compiler/shader/pipeline_choice.h"
#include "compiler/shader/urp_desc.h"
#include "platform/thread.h"

#include <string.h>

typedef struct sl_load_task load_task;

/* What to load. `make` fills in the attempt's asset, on any thread if it makes an image. */
typedef struct request {
    void (*make)(load_task *a);
    const char *paths[SL_CUBE_FACE_COUNT]; /* most use only the first */
    sl_image_import image;
    sl_model_import model;
    sl_primitive primitive;
    sl_pipeline_request pipeline;
    sl_span reference_span;
    sl_str bytes; /* of an embedded image */
} request;

struct sl_load_task {
    request request;
    sl_library *library;
    sl_cached_asset *asset; /* NULL once it has failed */
    bool is_complete, is_queued;
    bool is_optional; /* as the loader was when the task was requested */
    SL_LIST(const sl_image **) waiting;
};

static sl_read_desc create_read_desc(const load_task *a) {
    return (sl_read_desc){.path = a->request.paths[0],
                          .reads = &a->asset->reads,
                          .reference_span = a->request.reference_span};
}

static void make_shader(load_task *a) {
    sl_read_desc file = create_read_desc(a);
    a->asset->shader =
        sl_shader_load_for_pipeline(a->library, &file, a->request.pipeline, a->asset->diags);
}

static void make_image(load_task *a) {
    sl_read_desc file = create_read_desc(a);
    a->asset->image =
        a->request.bytes.data
            ? sl_image_decode(a->asset->arena, &file, a->request.bytes, &a->request.image,
                              a->asset->diags)
            : sl_image_read(a->asset->arena, &file, &a->request.image, a->asset->diags);
}

static void make_model(load_task *a) {
    sl_read_desc file = create_read_desc(a);
    a->asset->model = sl_model_read(a->asset->arena, &file, &a->request.model, a->asset->diags);
}

static void make_shape(load_task *a) {
    sl_read_desc file = create_read_desc(a);
    a->asset->shape = sl_merged_mesh_read(a->asset->arena, &file, a->asset->diags);
}

static void make_primitive(load_task *a) {
    a->asset->mesh = sl_primitive_create(a->asset->arena, a->request.primitive);
}

static void make_in_parallel(void *job) {
    load_task *a = *(load_task **)job;
    a->request.make(a);
}

static bool fits_cube(const load_task *cube, const sl_image *const *faces, int face) {
    const sl_image *image = faces[face];
    const char *const *paths = cube->request.paths;
    if (image->width != image->height) {
        sl_diag_error(cube->asset->diags, SL_E_BAD_VALUE, cube->request.reference_span,
                      "cube face '%s' is %dx%d, expected a square", paths[face], image->width,
                      image->height);
        return false;
    }
    bool alike = image->width == faces[0]->width && image->format == faces[0]->format;
    if (!alike) {
        sl_diag_error(cube->asset->diags, SL_E_BAD_VALUE, cube->request.reference_span,
                      "'%s' and '%s' differ in %s, so they cannot be faces of one cube", paths[0],
                      paths[face], image->width != faces[0]->width ? "size" : "pixel format");
    }
    return alike;
}

static void make_cube(load_task *cube) {
    load_task faces[SL_CUBE_FACE_COUNT];
    load_task *jobs[SL_CUBE_FACE_COUNT];
    for (int i = 0; i < SL_CUBE_FACE_COUNT; i++) {
        faces[i] =
            (load_task){cube->request, .asset = sl_cached_asset_create(sl_str_from_cstring(""))};
        faces[i].request.make = make_image;
        faces[i].request.paths[0] = cube->request.paths[i];
        faces[i].request.image.shape = SL_IMAGE_2D;
        jobs[i] = &faces[i];
    }
    sl_run_parallel(make_in_parallel, jobs, SL_CUBE_FACE_COUNT, sizeof *jobs);
    const sl_image *images[SL_CUBE_FACE_COUNT];
    bool ok = true;
    for (int i = 0; i < SL_CUBE_FACE_COUNT; i++) {
        images[i] = faces[i].asset->image;
        sl_file_dependencies_merge(&cube->asset->reads, &faces[i].asset->reads);
        sl_diags_append(cube->asset->diags, faces[i].asset->diags);
        ok = ok && images[i] && fits_cube(cube, images, i);
    }
    cube->asset->image = ok ? sl_image_create_cube(cube->asset->arena, images) : NULL;
    for (int i = 0; i < SL_CUBE_FACE_COUNT; i++) {
        sl_cached_asset_destroy(faces[i].asset);
    }
}

/* Listed field by field, since the padding in the structs may hold anything. */
static sl_str create_cache_key(sl_arena *arena, const request *r) {
    const sl_image_import *i = &r->image;
    const sl_model_import *m = &r->model;
    const float settings[] = {
        r->primitive,
        r->pipeline.pipeline == &sl_urp_pipeline_desc,
        r->pipeline.is_required,
        i->shape,
        i->columns,
        i->rows,
        i->type,
        i->height_strength,
        i->smooth_height,
        i->flip_green,
        i->alpha,
        i->cube_layout,
        i->power_of_two,
        i->max_size,
        i->dilates_color,
        i->has_channel_map,
        i->skips_pixels,
        m->scale,
        m->ignore_file_units,
        m->compute_normals,
        m->smoothing_angle,
        m->preserve_hierarchy,
        m->bake_axes,
        m->swap_uvs,
    };
    uint64_t how = sl_hash(settings, sizeof settings, (uintptr_t)r->make);
    how = sl_hash(i->channel_map, sizeof i->channel_map, how);
    how = r->bytes.data ? sl_hash(r->bytes.data, r->bytes.length, how) : how;
    sl_buf key = {.arena = arena};
    sl_buf_add_str(&key, SL_KEY_OF(how));
    for (int face = 0; face < SL_CUBE_FACE_COUNT && r->paths[face]; face++) {
        sl_buf_add_str(&key, (sl_str){r->paths[face], strlen(r->paths[face]) + 1});
    }
    return (sl_str){key.items, key.count};
}

void sl_load_append_diags(sl_loader *loader, const sl_diags *diags, bool is_optional) {
    if (is_optional && !loader->require_complete) {
        sl_diags_append_as_warnings(loader->diags, diags);
    } else {
        sl_diags_append(loader->diags, diags);
    }
}

/* Hands a loaded or cached asset to the scene, with its file dependencies and diagnostics. */
static void complete_load(sl_loader *loader, load_task *a) {
    sl_cached_asset *asset = a->asset;
    a->is_complete = true;
    sl_file_dependencies_merge(loader->reads, sl_cached_asset_get_dependencies(asset));
    /* A shader with a compile error is the user's to fix; one that is only unsupported is not. */
    bool is_compile_error =
        a->request.make == make_shader && !sl_diags_failed_as_unsupported(asset->diags);
    sl_load_append_diags(loader, asset->diags, a->is_optional && !is_compile_error);
    if (!asset->shader && !asset->image && !asset->model && !asset->shape && !asset->mesh) {
        sl_cached_asset_destroy(asset);
        a->asset = NULL;
        return;
    }
    if (sl_asset_cache_find(loader->assets, asset->key) != asset) {
        sl_asset_cache_add(loader->assets, asset);
    }
    sl_asset_cache_retain(loader->assets, loader->scene, asset);
}

static load_task *begin_load(sl_loader *loader, const request *r) {
    sl_arena *arena = loader->scene->arena;
    sl_str key = create_cache_key(arena, r);
    load_task *a = sl_map_get(&loader->attempts, key);
    /* A failure that was only a warning is repeated for a caller that needs the error. */
    if (a && (a->asset || !a->is_optional || loader->is_optional)) {
        loader->diags->error_count += !a->asset && !a->is_optional;
        return a;
    }
    a = SL_NEW(arena, load_task);
    *a = (load_task){*r, sl_asset_cache_get_library(loader->assets),
                     sl_asset_cache_find(loader->assets, key),
                     .is_optional = loader->is_optional && !loader->require_complete};
    sl_map_put(arena, &loader->attempts, key, a);
    if (a->asset) {
        complete_load(loader, a);
    } else {
        a->asset = sl_cached_asset_create(key);
        sl_asset_cache_notify_listener(loader->assets, r->paths[0]);
    }
    return a;
}

/* Never NULL: after a failure, every field of the result is. */
static const sl_cached_asset *load(sl_loader *loader, const request *r) {
    static const sl_cached_asset nothing = {0};
    load_task *a = begin_load(loader, r);
    if (a->is_queued) {
        sl_load_finish(loader);
    } else if (!a->is_complete) {
        r->make(a);
        complete_load(loader, a);
    }
    return a->asset ? a->asset : &nothing;
}

sl_shader *sl_load_shader(sl_loader *loader, const char *path, sl_span reference_span) {
    sl_scene *scene = loader->scene;
    bool prefers_urp = scene->pipeline == SL_PIPELINE_URP;
    request r = {make_shader,
                 {path},
                 .pipeline = {prefers_urp ? &sl_urp_pipeline_desc : &sl_builtin_pipeline_desc,
                              loader->has_fixed_pipeline},
                 .reference_span = reference_span};
    sl_shader *shader = load(loader, &r)->shader;
    if (shader && shader->pipeline != r.pipeline.pipeline) {
        scene->pipeline = prefers_urp ? SL_PIPELINE_BUILTIN : SL_PIPELINE_URP;
    }
    if (shader && prefers_urp && scene->pipeline != SL_PIPELINE_URP) {
        sl_diag_warning(loader->diags, SL_E_SUSPICIOUS, SL_FILE_SPAN(path),
                        "the project uses URP, which cannot draw this shader; it is shown in the "
                        "built-in pipeline");
    }
    /* One URP shader decides it, whereas the built-in pipeline is only the default. */
    loader->has_fixed_pipeline |= shader && scene->pipeline == SL_PIPELINE_URP;
    return shader;
}

sl_shader *sl_load_shader_by_name(sl_loader *loader, const char *name, const char *from,
                                  sl_span reference_span) {
    sl_suggestion nearest = {.wanted = sl_str_from_cstring(name)};
    const char *path = sl_library_find(sl_asset_cache_get_library(loader->assets), name,
                                       from ? from : SL_EMBEDDED_ROOT "/builtin/", &nearest);
    if (!path) {
        sl_diag_suggest(sl_diag_error(loader->diags, SL_E_NOT_FOUND, reference_span,
                                      "unknown shader name '%s'", name),
                        &nearest);
        return NULL;
    }
    sl_library_check_duplicate_name(sl_asset_cache_get_library(loader->assets), name, from, path,
                                    reference_span, loader->diags);
    return sl_load_shader(loader, path, reference_span);
}

static request create_image_request(const sl_loader *loader, const char *path,
                                    const sl_image_import *import, sl_span reference_span) {
    request r = {make_image,
                 {path},
                 import ? *import : (sl_image_import){0},
                 .reference_span = reference_span};
    r.image.skips_pixels = loader->skips_pixels;
    return r;
}

const sl_image *sl_load_image(sl_loader *loader, const char *path, const sl_image_import *import,
                              sl_span reference_span) {
    request r = create_image_request(loader, path, import, reference_span);
    return load(loader, &r)->image;
}

void sl_load_image_deferred(sl_loader *loader, const char *path, const sl_image_import *import,
                            sl_span reference_span, const sl_image **image) {
    sl_load_embedded_image_deferred(loader, path, (sl_str){0}, import, reference_span, image);
}

void sl_load_embedded_image_deferred(sl_loader *loader, const char *path, sl_str bytes,
                                     const sl_image_import *import, sl_span reference_span,
                                     const sl_image **image) {
    sl_arena *arena = loader->scene->arena;
    request r = create_image_request(loader, sl_strdup(arena, path), import, reference_span);
    r.bytes = bytes;
    load_task *a = begin_load(loader, &r);
    *image = a->is_complete && a->asset ? a->asset->image : NULL;
    if (!a->is_complete) {
        SL_PUSH(arena, &a->waiting, image);
    }
    if (!a->is_complete && !a->is_queued) {
        a->is_queued = true;
        SL_PUSH(arena, &loader->queue, a);
    }
}

void sl_load_finish(sl_loader *loader) {
    sl_run_parallel(make_in_parallel, loader->queue.items, loader->queue.count,
                    sizeof(load_task *));
    for (size_t i = 0; i < loader->queue.count; i++) {
        load_task *a = loader->queue.items[i];
        a->is_queued = false;
        complete_load(loader, a);
        for (size_t j = 0; a->asset && j < a->waiting.count; j++) {
            *a->waiting.items[j] = a->asset->image;
        }
    }
    loader->queue.count = 0;
}

const sl_image *sl_load_cube(sl_loader *loader, const char *const paths[SL_CUBE_FACE_COUNT],
                             const sl_image_import *import, sl_span reference_span) {
    request r = create_image_request(loader, NULL, import, reference_span);
    r.make = make_cube;
    memcpy(r.paths, paths, sizeof r.paths);
    return load(loader, &r)->image;
}

const sl_model *sl_load_model(sl_loader *loader, const char *path, const sl_model_import *import,
                              sl_span reference_span) {
    request r = {make_model,
                 {path},
                 .model = import ? *import : (sl_model_import){0},
                 .reference_span = reference_span};
    return load(loader, &r)->model;
}

const sl_merged_mesh *sl_load_merged_mesh(sl_loader *loader, const char *path,
                                          sl_span reference_span) {
    return load(loader, &(request){make_shape, {path}, .reference_span = reference_span})->shape;
}

const sl_mesh *sl_load_primitive(sl_loader *loader, sl_primitive primitive) {
    return load(loader, &(request){make_primitive, .primitive = primitive})->mesh;
}

sl_material *sl_load_error_material(sl_loader *loader) {
    sl_scene *scene = loader->scene;
    sl_shader *shader =
        sl_load_shader(loader, SL_EMBEDDED_ROOT "/builtin/internal/Error.shader", (sl_span){0});
    sl_material *material = sl_material_create(scene->arena, shader);
    SL_PUSH(scene->arena, &scene->materials, material);
    return material;
}
