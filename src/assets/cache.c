#include "assets/cache.h"

#include <stdlib.h>
#include <string.h>

struct sl_asset_cache {
    sl_arena *arena;
    sl_library *library;
    SL_LIST(sl_cached_asset *) all;
    sl_map fresh; /* by key */
    sl_arena *fresh_arena;
    uint64_t clock;
    sl_asset_listener *listener;
    void *listener_context;
    sl_importer_cache memo;
};

sl_asset_cache *sl_asset_cache_create(const sl_string_list *include_directories) {
    sl_arena *arena = sl_arena_create();
    sl_asset_cache *assets = SL_NEW(arena, sl_asset_cache);
    *assets = (sl_asset_cache){
        .arena = arena,
        .library =
            sl_library_create(include_directories ? include_directories : &(sl_string_list){0}),
        .fresh_arena = sl_arena_create(),
        .memo.arena = sl_arena_create(),
    };
    return assets;
}

void sl_asset_cache_destroy(sl_asset_cache *assets) {
    if (!assets) {
        return;
    }
    for (size_t i = 0; i < assets->all.count; i++) {
        sl_cached_asset_destroy(assets->all.items[i]);
    }
    sl_library_destroy(assets->library);
    sl_arena_destroy(assets->memo.arena);
    sl_arena_destroy(assets->fresh_arena);
    sl_arena_destroy(assets->arena);
}

sl_library *sl_asset_cache_get_library(sl_asset_cache *assets) {
    return assets->library;
}

sl_importer_cache *sl_asset_cache_get_importer_cache(sl_asset_cache *assets) {
    return &assets->memo;
}

sl_cached_asset *sl_cached_asset_create(sl_str key) {
    sl_arena *arena = sl_arena_create();
    sl_cached_asset *asset = SL_NEW(arena, sl_cached_asset);
    *asset = (sl_cached_asset){
        .key = {sl_str_copy(arena, key), key.length},
        .arena = arena,
        .reads.arena = arena,
        .diags = sl_diags_create(),
    };
    return asset;
}

void sl_cached_asset_destroy(sl_cached_asset *asset) {
    if (asset->shader) {
        sl_shader_destroy(asset->shader);
    }
    sl_diags_destroy(asset->diags);
    sl_arena_destroy(asset->arena);
}

const sl_file_dependencies *sl_cached_asset_get_dependencies(const sl_cached_asset *asset) {
    return asset->shader ? &asset->shader->reads : &asset->reads;
}

sl_cached_asset *sl_asset_cache_find(const sl_asset_cache *assets, sl_str key) {
    return sl_map_get(&assets->fresh, key);
}

void sl_asset_cache_add(sl_asset_cache *assets, sl_cached_asset *asset) {
    SL_PUSH(assets->arena, &assets->all, asset);
    sl_map_put(assets->fresh_arena, &assets->fresh, asset->key, asset);
}

void sl_asset_cache_retain(sl_asset_cache *assets, sl_scene *scene, sl_cached_asset *asset) {
    SL_PUSH(scene->arena, &scene->reference_counts, &asset->reference_count);
    asset->reference_count++;
    asset->last_use = ++assets->clock;
}

/* Frees the stale assets that nothing holds, and indexes the fresh ones anew. */
static void free_stale_assets(sl_asset_cache *assets) {
    sl_arena_reset(assets->fresh_arena);
    assets->fresh = (sl_map){0};
    size_t kept = 0;
    for (size_t i = 0; i < assets->all.count; i++) {
        sl_cached_asset *asset = assets->all.items[i];
        if (asset->stale && !asset->reference_count) {
            sl_cached_asset_destroy(asset);
            continue;
        }
        assets->all.items[kept++] = asset;
        if (!asset->stale) {
            sl_map_put(assets->fresh_arena, &assets->fresh, asset->key, asset);
        }
    }
    assets->all.count = kept;
}

static bool depends_on(sl_arena *arena, const sl_cached_asset *asset, const char *absolute_path) {
    const sl_string_list *paths = &sl_cached_asset_get_dependencies(asset)->paths;
    for (size_t i = 0; i < paths->count; i++) {
        if (strcmp(sl_path_get_name(paths->items[i]), sl_path_get_name(absolute_path)) == 0 &&
            strcmp(sl_path_to_absolute(arena, paths->items[i]), absolute_path) == 0) {
            return true;
        }
    }
    return false;
}

static void drop_stale_entries(sl_asset_cache *assets) {
    free_stale_assets(assets);
    sl_library_invalidate(assets->library);
    assets->memo.changes++;
}

void sl_asset_cache_invalidate(sl_asset_cache *assets, const char *path) {
    sl_arena *scratch = sl_arena_create();
    const char *absolute_path = sl_path_to_absolute(scratch, path);
    for (size_t i = 0; i < assets->all.count; i++) {
        assets->all.items[i]->stale |= depends_on(scratch, assets->all.items[i], absolute_path);
    }
    sl_arena_destroy(scratch);
    drop_stale_entries(assets);
}

void sl_asset_cache_invalidate_all(sl_asset_cache *assets) {
    for (size_t i = 0; i < assets->all.count; i++) {
        assets->all.items[i]->stale = true;
    }
    drop_stale_entries(assets);
}

static int compare_last_use(const void *a, const void *b) {
    uint64_t first = (*(sl_cached_asset *const *)a)->last_use;
    uint64_t second = (*(sl_cached_asset *const *)b)->last_use;
    return (first < second) - (first > second);
}

void sl_asset_cache_trim(sl_asset_cache *assets, size_t keep_bytes) {
    if (assets->all.count) {
        qsort(assets->all.items, assets->all.count, sizeof *assets->all.items, compare_last_use);
    }
    size_t referenced_bytes = 0;
    for (size_t i = 0; i < assets->all.count; i++) {
        const sl_cached_asset *asset = assets->all.items[i];
        referenced_bytes += asset->reference_count ? sl_arena_get_used_bytes(asset->arena) : 0;
    }
    /* Inputs with large textures tend to share them, so the budget grows with the current one. */
    enum { BUDGET_FACTOR = 4, MAX_BUDGET = 512 << 20 };
    keep_bytes = keep_bytes ? SL_MAX(keep_bytes,
                                     SL_MIN(BUDGET_FACTOR * referenced_bytes, (size_t)MAX_BUDGET))
                            : 0;
    size_t retained_bytes = 0;
    bool frees_any = false;
    for (size_t i = 0; i < assets->all.count; i++) {
        sl_cached_asset *asset = assets->all.items[i];
        if (!asset->reference_count && !asset->stale) {
            retained_bytes += sl_arena_get_used_bytes(asset->arena);
            retained_bytes += asset->shader ? sl_arena_get_used_bytes(asset->shader->arena) : 0;
            asset->stale = retained_bytes > keep_bytes;
        }
        frees_any |= asset->stale && !asset->reference_count;
    }
    if (frees_any) {
        free_stale_assets(assets);
    }
}

void sl_asset_cache_set_listener(sl_asset_cache *assets, sl_asset_listener *listener,
                                 void *context) {
    assets->listener = listener;
    assets->listener_context = context;
}

void sl_asset_cache_notify_listener(const sl_asset_cache *assets, const char *path) {
    if (assets->listener && path) {
        assets->listener(assets->listener_context, path);
    }
}

const sl_mesh *sl_scene_add_posed_mesh(sl_scene *scene, sl_mesh_pose *pose) {
    const sl_mesh *mesh = sl_mesh_pose_evaluate(scene->arena, pose);
    if (!pose->shapes.count) {
        return mesh;
    }
    mesh = sl_copy(scene->arena, mesh, 1, sizeof *mesh);
    uintptr_t address = (uintptr_t)mesh;
    sl_map_put_copy(scene->arena, &scene->poses, SL_KEY_OF(address), pose);
    return mesh;
}

sl_mesh_pose *sl_scene_find_pose(const sl_scene *scene, const sl_mesh *mesh) {
    uintptr_t address = (uintptr_t)mesh;
    return scene->poses.count ? sl_map_get(&scene->poses, SL_KEY_OF(address)) : NULL;
}
