/* wide_string.h: conversions for the Unicode functions of the Windows API. */
#pragma once

#include "platform/path.h"

#include <wchar.h>

typedef struct sl_wide_path {
    wchar_t text[SL_MAX_PATH]; /* empty if the path is too long */
} sl_wide_path;

/* The absolute path, with the prefix that lifts the limit of 260 characters where it needs that. */
sl_wide_path sl_path_to_wide(const char *path);

char *sl_wide_to_utf8(sl_arena *arena, const wchar_t *text, size_t length);
