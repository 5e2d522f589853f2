/* material_tab.h: what the inspector keeps between frames. */
#pragma once

#include "viewer/inspector/outline.h"

typedef struct sl_inspector {
    char query[128];
    bool changed_only, show_hidden;
    bool focuses_search; /* in the next frame */
    sl_map expansion_by_key;
    unsigned expansion_revision;

    /* Each is rebuilt when the hash of its inputs changes. */
    sl_arena *outline_arena, *row_arena;
    uint64_t outline_hash, row_hash;
    sl_outline *outline;
    sl_outline_rows rows;
} sl_inspector;
