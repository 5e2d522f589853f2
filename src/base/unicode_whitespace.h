/* unicode_whitespace.h: what web pages and input methods put in place of a space. */
#pragma once

#include "base/str.h"

#include <string.h>

/* The length of the odd space that `text` starts with; 0 if it starts with none. */
static inline size_t sl_measure_unicode_whitespace(const char *text) {
    /* In UTF-8, then in GBK, Shift-JIS and Latin-1. */
    static const char *const spaces[] = {
        "\xC2\xA0",     "\xE3\x80\x80", "\xE2\x80\x82", "\xE2\x80\x83", "\xE2\x80\x89",
        "\xE2\x80\x8B", "\xE2\x80\xAF", "\xA1\xA1",     "\x81\x40",     "\xA0",
    };
    for (size_t i = 0; i < SL_COUNT(spaces) && (*text & 0x80); i++) {
        if (sl_starts_with(text, spaces[i])) {
            return strlen(spaces[i]);
        }
    }
    return 0;
}
