/* guid_index.h: which file of a project has which GUID. Listing a project is quick and opening its
 * .meta files is not, so they are opened only until the requested one turns up: those of the
 * requested kind first, and of these the nearest first. */
#pragma once

#include "assets/importers.h"
#include "project/guid.h"

typedef struct sl_guid_index sl_guid_index;

/* The index of the assets in `directories`. It lives in `cache`, as do the paths that it gives, and
 * is kept until a file changes on disk. */
sl_guid_index *sl_guid_index_open(sl_importer_cache *cache, const sl_string_list *directories);

/* The path of the asset, which may have been deleted; NULL if no .meta has that GUID. */
const char *sl_guid_index_find(sl_guid_index *guids, sl_str guid, sl_asset_kind kind,
                               const char *origin_path);

/* Appends the assets of a kind whose name, less its extension, is `stem` in any letter case. */
void sl_guid_index_find_by_name(sl_guid_index *guids, sl_asset_kind kind, const char *stem,
                                sl_arena *arena, sl_string_list *paths);
