/* map.h: a hash table from bytes to pointers, living in an arena. */
#pragma once

#include "base/str.h"

typedef struct sl_map_entry {
    sl_str key;
    uint64_t hash;
    void *value;
} sl_map_entry;

/* The zero value is empty. Keys are borrowed. Storing NULL hides a key. */
typedef struct sl_map {
    sl_map_entry *entries;
    size_t count, capacity;
} sl_map;

void *sl_map_get(const sl_map *map, sl_str key); /* NULL if absent */
void sl_map_put(sl_arena *arena, sl_map *map, sl_str key, void *value);
void sl_map_put_copy(sl_arena *arena, sl_map *map, sl_str key, void *value); /* copies the key */

/* A map that has each string of `names` as a key. */
sl_map sl_map_create_set(sl_arena *arena, const sl_string_list *names);

/* An object's bytes as a key. It must have no padding. */
#define SL_KEY_OF(object) ((sl_str){(const char *)&(object), sizeof(object)})
