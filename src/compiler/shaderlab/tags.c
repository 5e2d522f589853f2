#include "compiler/shaderlab/tags.h"

#include <strings.h>

static size_t find_tag_index(const sl_tags *tags, const char *key) {
    size_t i = 0;
    while (i < tags->count && strcasecmp(tags->items[i].key, key) != 0) {
        i++;
    }
    return i;
}

const sl_tag *sl_tags_find_entry(const sl_tags *tags, const char *key) {
    size_t i = find_tag_index(tags, key);
    return i < tags->count ? &tags->items[i] : NULL;
}

const char *sl_tags_find(const sl_tags *tags, const char *key) {
    const sl_tag *tag = sl_tags_find_entry(tags, key);
    return tag ? tag->value : NULL;
}

void sl_tags_set(sl_arena *arena, sl_tags *tags, sl_tag tag) {
    size_t i = find_tag_index(tags, tag.key);
    if (i < tags->count) {
        tags->items[i] = tag;
    } else {
        SL_PUSH(arena, tags, tag);
    }
}

void sl_tags_merge(sl_arena *arena, sl_tags *tags, const sl_tags *more) {
    for (size_t i = 0; i < more->count; i++) {
        sl_tags_set(arena, tags, more->items[i]);
    }
}
