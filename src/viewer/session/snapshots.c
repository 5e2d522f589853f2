#include "viewer/session/snapshots.h"

#include "assets/cache.h"
#include "compiler/shader/library_overlay.h"

#include <stdlib.h>
#include <string.h>

void sl_snapshots_clear(sl_snapshots *snapshots, sl_asset_cache *assets) {
    sl_snapshots_activate(snapshots, assets, &(sl_file_dependencies){0});
    for (size_t i = 0; i < snapshots->list.count; i++) {
        free((char *)snapshots->list.items[i]->text.data);
    }
    sl_arena_reset(snapshots->arena);
    *snapshots = (sl_snapshots){.arena = snapshots->arena};
}

sl_snapshot *sl_snapshots_store(sl_snapshots *snapshots, const char *path, sl_str text) {
    sl_snapshot *snapshot = sl_map_get(&snapshots->by_path, sl_str_from_cstring(path));
    if (!snapshot) {
        snapshot = SL_NEW(snapshots->arena, sl_snapshot);
        snapshot->path = sl_strdup(snapshots->arena, path);
        SL_PUSH(snapshots->arena, &snapshots->list, snapshot);
        sl_map_put(snapshots->arena, &snapshots->by_path, sl_str_from_cstring(snapshot->path),
                   snapshot);
    }
    /* The text is not in the arena, because every save replaces it. */
    char *copy = snapshot->is_active ? NULL : calloc(text.length + 1, 1);
    if (copy) {
        memcpy(copy, text.data, text.length);
        free((char *)snapshot->text.data);
        snapshot->text = (sl_str){copy, text.length};
    }
    return snapshot;
}

static bool is_source_file(const char *path) {
    static const char *const extensions[] = {".shader",  ".cginc", ".hlsl",
                                             ".glslinc", ".json",  ".mat"};
    for (size_t i = 0; i < SL_COUNT(extensions); i++) {
        if (sl_ends_with_nocase(path, extensions[i])) {
            return true;
        }
    }
    return false;
}

void sl_snapshots_update(sl_snapshots *snapshots, const sl_string_list *paths,
                         const sl_file_dependencies *changed) {
    sl_diags *ignored = sl_diags_create(); /* the list includes files that were only searched for */
    sl_arena *scratch = sl_arena_create();
    for (size_t i = 0; i < paths->count; i++) {
        const char *path = paths->items[i];
        if (is_source_file(path) && (sl_file_dependencies_contain(changed, path) ||
                                     !sl_map_get(&snapshots->by_path, sl_str_from_cstring(path)))) {
            sl_arena_reset(scratch);
            sl_str text =
                sl_file_read(scratch, &(sl_read_desc){path, SL_MAX_SNAPSHOT_BYTES}, ignored);
            if (text.data) {
                sl_snapshots_store(snapshots, path, text);
            }
        }
    }
    sl_arena_destroy(scratch);
    sl_diags_destroy(ignored);
}

void sl_snapshots_activate(sl_snapshots *snapshots, sl_asset_cache *assets,
                           const sl_file_dependencies *paths) {
    sl_library *library = sl_asset_cache_get_library(assets);
    for (size_t i = 0; i < snapshots->list.count; i++) {
        sl_snapshot *snapshot = snapshots->list.items[i];
        bool is_active = snapshot->text.data && sl_file_dependencies_contain(paths, snapshot->path);
        if (is_active != snapshot->is_active) {
            snapshot->is_active = is_active;
            sl_library_set_overlay(library, snapshot->path, is_active ? &snapshot->text : NULL);
            sl_asset_cache_invalidate(assets, snapshot->path);
        }
    }
}
