/* suggest.h: finds the known name that a misspelt one most likely meant. */
#pragma once

#include "base/str.h"

/* Start one as `sl_suggestion nearest = {.wanted = name};`, then offer it every known name. */
typedef struct sl_suggestion {
    sl_str wanted;
    sl_str best; /* empty until a name is close enough */
    size_t distance;
} sl_suggestion;

void sl_suggestion_add_candidate(sl_suggestion *suggestion, sl_str known);
