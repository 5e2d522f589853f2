#include "platform/utf8.h"

#include "platform/windows/wide_string.h"

#include <windows.h>

sl_utf16 sl_utf8_to_utf16(sl_arena *arena, sl_str text) {
    sl_utf16 units = {SL_NEW_ARRAY(arena, uint16_t, text.length + 1), .capacity = text.length + 1};
    units.count =
        MultiByteToWideChar(CP_UTF8, 0, text.data, (int)text.length, units.items, (int)text.length);
    return units;
}

char *sl_wide_to_utf8(sl_arena *arena, const wchar_t *text, size_t length) {
    int size = WideCharToMultiByte(CP_UTF8, 0, text, (int)length, NULL, 0, NULL, NULL);
    char *bytes = sl_alloc(arena, size + 1, 1);
    WideCharToMultiByte(CP_UTF8, 0, text, (int)length, bytes, size, NULL, NULL);
    return bytes;
}

char *sl_utf8_sanitize(sl_arena *arena, sl_str text) {
    sl_utf16 units = sl_utf8_to_utf16(arena, text);
    return sl_wide_to_utf8(arena, units.items, units.count);
}
