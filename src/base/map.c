#include "base/map.h"

enum { FIRST_CAPACITY = 16 };

/* The entry for `key`, or the empty one where it belongs. Empty entries have hash 0. */
static sl_map_entry *probe(const sl_map *map, sl_str key, uint64_t hash) {
    for (size_t i = hash >> 1;; i++) {
        sl_map_entry *entry = &map->entries[i & (map->capacity - 1)];
        if (!entry->hash || (entry->hash == hash && sl_str_equal(entry->key, key))) {
            return entry;
        }
    }
}

static uint64_t hash_key(sl_str key) {
    return sl_hash(key.data, key.length, 0) | 1;
}

static void grow(sl_arena *arena, sl_map *map) {
    sl_map old = *map;
    map->capacity = old.capacity ? old.capacity * 4 : FIRST_CAPACITY;
    map->entries = SL_NEW_ARRAY(arena, sl_map_entry, map->capacity);
    for (size_t i = 0; i < old.capacity; i++) {
        if (old.entries[i].hash) {
            *probe(map, old.entries[i].key, old.entries[i].hash) = old.entries[i];
        }
    }
}

void *sl_map_get(const sl_map *map, sl_str key) {
    return map->count ? probe(map, key, hash_key(key))->value : NULL;
}

void sl_map_put(sl_arena *arena, sl_map *map, sl_str key, void *value) {
    if (map->count * 3 >= map->capacity * 2) {
        grow(arena, map);
    }
    uint64_t hash = hash_key(key);
    sl_map_entry *entry = probe(map, key, hash);
    map->count += !entry->hash;
    *entry = (sl_map_entry){key, hash, value};
}

void sl_map_put_copy(sl_arena *arena, sl_map *map, sl_str key, void *value) {
    sl_map_put(arena, map, (sl_str){sl_str_copy(arena, key), key.length}, value);
}

sl_map sl_map_create_set(sl_arena *arena, const sl_string_list *names) {
    sl_map set = {0};
    for (size_t i = 0; i < names->count; i++) {
        sl_map_put(arena, &set, sl_str_from_cstring(names->items[i]), arena);
    }
    return set;
}
