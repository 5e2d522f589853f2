#include "platform/utf8.h"

#include <iconv.h>

/* Unlike UTF-32, UTF-16 rejects code points above U+10FFFF. */
#define VALIDATING_ENCODING "UTF-16LE"

char *sl_utf8_sanitize(sl_arena *arena, sl_str text) {
    static const char replacement[] = "\xEF\xBF\xBD";
    sl_buf sanitized = {.arena = arena};
    iconv_t decoder = iconv_open(VALIDATING_ENCODING, "UTF-8");
    for (char *next = (char *)text.data; text.length;) {
        const char *start = next;
        char discarded[1024];
        char *output = discarded;
        size_t output_size = sizeof discarded;
        (void)iconv(decoder, &next, &text.length, &output, &output_size);
        sl_buf_add_str(&sanitized, (sl_str){start, (size_t)(next - start)});
        if (next == start) {
            sl_buf_add(&sanitized, replacement);
            next++;
            text.length--;
        }
    }
    iconv_close(decoder);
    return (char *)sl_buf_to_str(&sanitized).data;
}

sl_utf16 sl_utf8_to_utf16(sl_arena *arena, sl_str text) {
    enum { REPLACEMENT_CHARACTER = 0xFFFD };
    sl_utf16 units = {SL_NEW_ARRAY(arena, uint16_t, text.length + 1), .capacity = text.length + 1};
    iconv_t decoder = iconv_open(VALIDATING_ENCODING, "UTF-8");
    for (char *next = (char *)text.data; text.length;) {
        char *output = (char *)(units.items + units.count);
        size_t output_size = (units.capacity - units.count) * sizeof *units.items;
        (void)iconv(decoder, &next, &text.length, &output, &output_size);
        units.count = units.capacity - output_size / sizeof *units.items;
        if (text.length) {
            units.items[units.count++] = REPLACEMENT_CHARACTER;
            next++;
            text.length--;
        }
    }
    iconv_close(decoder);
    return units;
}
