/* loader.h: shaders, images and models, loaded once and shared between scenes and reloads. */
#pragma once

#include "assets/image/image.h"
#include "assets/model/model.h"
#include "scene/scene.h"

/* Outlives its scenes. Not thread safe. */
typedef struct sl_asset_cache sl_asset_cache;

sl_asset_cache *
sl_asset_cache_create(const sl_string_list *include_directories); /* NULL means none */
void sl_asset_cache_destroy(sl_asset_cache *assets);

/* `path` changed on disk: what depends on it is loaded afresh from now on. Scenes that are already
 * open keep what they hold. */
void sl_asset_cache_invalidate(sl_asset_cache *assets, const char *path);
void sl_asset_cache_invalidate_all(sl_asset_cache *assets);

/* `listener`, if not NULL, is called before each asset that is not cached is read. */
typedef void sl_asset_listener(void *context, const char *path);
void sl_asset_cache_set_listener(sl_asset_cache *assets, sl_asset_listener *listener,
                                 void *context);

/* Frees what no scene holds, sparing recently used assets up to `keep_bytes`. */
void sl_asset_cache_trim(sl_asset_cache *assets, size_t keep_bytes);

/* Data that importers keep between loads, such as the GUID index of a Unity project. */
typedef struct sl_importer_cache {
    sl_arena *arena;
    sl_map entries;
    unsigned changes, changes_seen; /* sl_asset_cache_invalidate raises the first */
} sl_importer_cache;

sl_importer_cache *sl_asset_cache_get_importer_cache(sl_asset_cache *assets);

/* One load in progress. What it returns lives as long as `scene`; NULL means an error in `diags`,
 * located at `reference_span` if it concerns a whole file. */
typedef struct sl_loader {
    sl_asset_cache *assets;
    sl_scene *scene;
    sl_file_dependencies *reads; /* optional */
    sl_diags *diags;
    /* Missing and unsupported dependencies of a Unity file are errors instead of warnings. */
    bool require_complete;
    /* Set by an importer while it requests assets that the scene can be drawn without: a failure
     * is then a warning. A shader's compile error stays an error. */
    bool is_optional;
    /* The scene's `pipeline` is final. Otherwise it is a preference, which yields to the first
     * shader that needs the other pipeline. */
    bool has_fixed_pipeline;
    /* Only the headers of images are read, and their pixels are zero. */
    bool skips_pixels;
    sl_blend_overrides *blend_overrides; /* for the meshes that are being posed; may be NULL */
    /* Private. */
    sl_map attempts; /* what this load has asked for, so that each failure is reported once */
    SL_LIST(struct sl_load_task *) queue;
} sl_loader;

/* Appends to the loader's diagnostics; as warnings if `is_optional`, unless `require_complete`. */
void sl_load_append_diags(sl_loader *loader, const sl_diags *diags, bool is_optional);

sl_shader *sl_load_shader(sl_loader *loader, const char *path, sl_span reference_span);

/* Searches for `name` as the file `from` would; with NULL, only among the built-in shaders. */
sl_shader *sl_load_shader_by_name(sl_loader *loader, const char *name, const char *from,
                                  sl_span reference_span);

const sl_image *sl_load_image(sl_loader *loader, const char *path, const sl_image_import *import,
                              sl_span reference_span);
const sl_model *sl_load_model(sl_loader *loader, const char *path, const sl_model_import *import,
                              sl_span reference_span);
const sl_merged_mesh *sl_load_merged_mesh(sl_loader *loader, const char *path,
                                          sl_span reference_span);
const sl_mesh *sl_load_primitive(sl_loader *loader, sl_primitive primitive);

/* Like sl_load_image, but only queues the work, so that many images are decoded at once.
 * sl_load_finish, which sl_input_open calls, sets `*image` and reports any error. `image` and the
 * source of `reference_span` must last until then. */
void sl_load_image_deferred(sl_loader *loader, const char *path, const sl_image_import *import,
                            sl_span reference_span, const sl_image **image);
/* The same for an image file's content in memory, if `bytes` has data; `path` then only names it.
 */
void sl_load_embedded_image_deferred(sl_loader *loader, const char *path, sl_str bytes,
                                     const sl_image_import *import, sl_span reference_span,
                                     const sl_image **image);
void sl_load_finish(sl_loader *loader);

/* A cube from the files of its faces: +X, -X, +Y, -Y, +Z, -Z. */
const sl_image *sl_load_cube(sl_loader *loader, const char *const paths[SL_CUBE_FACE_COUNT],
                             const sl_image_import *import, sl_span reference_span);

/* A new magenta material, added to the scene's, to replace one that failed. */
sl_material *sl_load_error_material(sl_loader *loader);
