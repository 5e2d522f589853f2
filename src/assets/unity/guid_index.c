#include "assets/unity/guid_index.h"

#include <ctype.h>
#include <string.h>

/* The assets of one kind, sorted by path. Those from `low` to before `high` have been opened. */
typedef struct asset_list {
    sl_string_list paths;
    size_t low, high;
    sl_map by_stem; /* of sl_string_list; filled when first needed */
} asset_list;

struct sl_guid_index {
    sl_arena *arena;
    asset_list asset_lists[SL_KIND_COUNT];
    sl_map paths; /* by GUID */
};

static void list_assets(sl_guid_index *guids, const sl_string_list *directories) {
    sl_arena *scratch = sl_arena_create();
    sl_string_list metas = {0};
    for (size_t i = 0; i < directories->count; i++) {
        sl_path_list(scratch, directories->items[i], SL_META_SUFFIX, SL_ANY_DEPTH, &metas);
    }
    for (size_t i = 0; i < metas.count; i++) {
        sl_str path = {metas.items[i], strlen(metas.items[i]) - strlen(SL_META_SUFFIX)};
        sl_string_list *paths = &guids->asset_lists[sl_asset_kind_from_path(path)].paths;
        SL_PUSH(guids->arena, paths, sl_str_copy(guids->arena, path));
    }
    sl_arena_destroy(scratch);
}

sl_guid_index *sl_guid_index_open(sl_importer_cache *cache, const sl_string_list *directories) {
    if (cache->changes_seen != cache->changes) {
        cache->changes_seen = cache->changes;
        cache->entries = (sl_map){0};
        sl_arena_reset(cache->arena);
    }
    uint64_t key = 0;
    for (size_t i = 0; i < directories->count; i++) {
        key = sl_hash(directories->items[i], strlen(directories->items[i]), key);
    }
    sl_guid_index *guids = sl_map_get(&cache->entries, SL_KEY_OF(key));
    if (!guids) {
        guids = SL_NEW(cache->arena, sl_guid_index);
        guids->arena = cache->arena;
        list_assets(guids, directories);
        sl_map_put_copy(cache->arena, &cache->entries, SL_KEY_OF(key), guids);
    }
    return guids;
}

static void open_meta(sl_guid_index *guids, const char *path) {
    const char *guid = sl_guid_read(guids->arena, path);
    const char *known = guid ? sl_map_get(&guids->paths, sl_str_from_cstring(guid)) : NULL;
    /* Moving an asset outside Unity often leaves its old .meta behind. */
    if (guid && (!known || !sl_path_exists(known))) {
        sl_map_put(guids->arena, &guids->paths, sl_str_from_cstring(guid), (void *)path);
    }
}

static const char *find_existing_path(const sl_guid_index *guids, sl_str guid) {
    const char *path = sl_map_get(&guids->paths, guid);
    return path && sl_path_exists(path) ? path : NULL;
}

static const char *search_asset_list(sl_guid_index *guids, asset_list *s, sl_str guid,
                                     const char *origin_path) {
    if (s->low == s->high) {
        while (s->low < s->paths.count && strcmp(s->paths.items[s->low], origin_path) < 0) {
            s->high = ++s->low;
        }
    }
    const char *found = find_existing_path(guids, guid);
    while (!found && (s->low > 0 || s->high < s->paths.count)) {
        if (s->high < s->paths.count) {
            open_meta(guids, s->paths.items[s->high++]);
        }
        if (s->low > 0) {
            open_meta(guids, s->paths.items[--s->low]);
        }
        found = find_existing_path(guids, guid);
    }
    return found;
}

const char *sl_guid_index_find(sl_guid_index *guids, sl_str guid, sl_asset_kind kind,
                               const char *origin_path) {
    const char *found = NULL;
    /* The order of the kinds puts models after prefabs, and .asset files after models. */
    for (size_t i = 0; !found && i < SL_KIND_COUNT; i++) {
        found = search_asset_list(guids, &guids->asset_lists[(kind + i) % SL_KIND_COUNT], guid,
                                  origin_path);
    }
    return sl_map_get(&guids->paths, guid);
}

static sl_str to_lower_case(sl_arena *arena, const char *text) {
    char *copy = sl_strdup(arena, text);
    for (char *c = copy; *c; c++) {
        *c = (char)tolower((uint8_t)*c);
    }
    return sl_str_from_cstring(copy);
}

static void index_stems(sl_arena *arena, asset_list *s) {
    for (size_t i = 0; i < s->paths.count; i++) {
        sl_str stem = to_lower_case(arena, sl_path_get_stem(arena, s->paths.items[i]));
        sl_string_list *alike = sl_map_get(&s->by_stem, stem);
        if (!alike) {
            alike = SL_NEW(arena, sl_string_list);
            sl_map_put(arena, &s->by_stem, stem, alike);
        }
        SL_PUSH(arena, alike, s->paths.items[i]);
    }
}

void sl_guid_index_find_by_name(sl_guid_index *guids, sl_asset_kind kind, const char *stem,
                                sl_arena *arena, sl_string_list *paths) {
    asset_list *s = &guids->asset_lists[kind];
    if (!s->by_stem.count) {
        index_stems(guids->arena, s);
    }
    const sl_string_list *alike = sl_map_get(&s->by_stem, to_lower_case(arena, stem));
    for (size_t i = 0; alike && i < alike->count; i++) {
        if (sl_path_exists(alike->items[i])) {
            SL_PUSH(arena, paths, alike->items[i]);
        }
    }
}
