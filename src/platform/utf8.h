/* utf8.h: makes bytes of unknown encoding valid for JSON, XML, HTML and fonts. */
#pragma once

#include "base/str.h"

/* A NUL-terminated copy in which bytes that are not part of valid UTF-8 have become U+FFFD. */
char *sl_utf8_sanitize(sl_arena *arena, sl_str text);

typedef SL_LIST(uint16_t) sl_utf16;

/* With the same replacement. A terminating 0 follows the last counted item. */
sl_utf16 sl_utf8_to_utf16(sl_arena *arena, sl_str text);
