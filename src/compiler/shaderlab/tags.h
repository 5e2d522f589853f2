/* tags.h: the "key"="value" pairs of a SubShader or Pass. */
#pragma once

#include "base/source.h"

typedef struct sl_tag {
    const char *key, *value;
    sl_span span; /* of the value */
} sl_tag;

typedef SL_LIST(sl_tag) sl_tags;

/* Keys match in any letter case. Both return NULL if there is no such tag. */
const sl_tag *sl_tags_find_entry(const sl_tags *tags, const char *key);
const char *sl_tags_find(const sl_tags *tags, const char *key);

/* Replaces any tag with the same key. */
void sl_tags_set(sl_arena *arena, sl_tags *tags, sl_tag tag);
void sl_tags_merge(sl_arena *arena, sl_tags *tags, const sl_tags *more);
