/* cache.h: the entries behind sl_asset_cache, with their reference counts. Private to the loader.
 */
#pragma once

#include "assets/loader.h"
#include "assets/model/mesh_pose.h"

typedef struct sl_cached_asset {
    sl_str key;
    sl_arena *arena; /* holds the asset itself */
    sl_shader *shader;
    const sl_image *image;
    const sl_model *model;
    const sl_merged_mesh *shape;
    const sl_mesh *mesh;
    sl_file_dependencies reads; /* what it was made from; a shader keeps its own */
    sl_diags *diags;            /* from loading it, repeated to each scene that uses it */
    size_t reference_count;
    uint64_t last_use;
    bool stale;
} sl_cached_asset;

sl_library *sl_asset_cache_get_library(sl_asset_cache *assets);

void sl_asset_cache_notify_listener(const sl_asset_cache *assets, const char *path);

/* An empty asset that belongs to the caller until it is added. Copies `key`. */
sl_cached_asset *sl_cached_asset_create(sl_str key);
void sl_cached_asset_destroy(sl_cached_asset *asset);
const sl_file_dependencies *sl_cached_asset_get_dependencies(const sl_cached_asset *asset);

sl_cached_asset *sl_asset_cache_find(const sl_asset_cache *assets, sl_str key); /* or NULL */
void sl_asset_cache_add(sl_asset_cache *assets, sl_cached_asset *asset);

/* Keeps `asset` alive until `scene` is destroyed. */
void sl_asset_cache_retain(sl_asset_cache *assets, sl_scene *scene, sl_cached_asset *asset);

/* Evaluates `pose`, which must live as long as the scene. If it has blend shapes, the result is a
 * mesh of its own, for which sl_scene_find_pose returns `pose`. */
const sl_mesh *sl_scene_add_posed_mesh(sl_scene *scene, sl_mesh_pose *pose);
sl_mesh_pose *sl_scene_find_pose(const sl_scene *scene, const sl_mesh *mesh); /* or NULL */
