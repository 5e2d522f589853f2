/* guid.h: the identifier that a .meta file gives its asset. */
#pragma once

#include "base/str.h"

#define SL_META_SUFFIX ".meta"

enum { SL_GUID_LENGTH = 32 };

/* The GUID that follows `key` in `text`, after a colon and any quotes; NULL if there is none. */
const char *sl_guid_find_in_text(sl_arena *arena, const char *text, const char *key);

/* From the asset's .meta file; NULL if it has none. */
const char *sl_guid_read(sl_arena *arena, const char *asset_path);
