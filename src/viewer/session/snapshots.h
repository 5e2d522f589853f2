/* snapshots.h: the text of each source file as of the last successful load. It replaces a file that
 * has errors, so that changes to the other files still take effect. */
#pragma once

#include "engine/engine.h"

/* A larger file has no snapshot. */
enum { SL_MAX_SNAPSHOT_BYTES = 16 << 20 };

typedef struct sl_snapshot {
    const char *path;
    sl_str text;
    bool is_active; /* loads read `text` instead of the file */
} sl_snapshot;

/* Start one as `sl_snapshots snapshots = {.arena = arena};`. */
typedef struct sl_snapshots {
    sl_arena *arena;
    SL_LIST(sl_snapshot *) list;
    sl_map by_path;
} sl_snapshots;

/* Deactivates and deletes all snapshots. */
void sl_snapshots_clear(sl_snapshots *snapshots, sl_asset_cache *assets);

/* Stores a copy of `text`, unless the snapshot of `path` is active. */
sl_snapshot *sl_snapshots_store(sl_snapshots *snapshots, const char *path, sl_str text);

/* Reads the source files among `paths` that have no snapshot or are in `changed`. */
void sl_snapshots_update(sl_snapshots *snapshots, const sl_string_list *paths,
                         const sl_file_dependencies *changed);

/* Activates exactly the snapshots of `paths`, and invalidates the assets that this affects. */
void sl_snapshots_activate(sl_snapshots *snapshots, sl_asset_cache *assets,
                           const sl_file_dependencies *paths);
