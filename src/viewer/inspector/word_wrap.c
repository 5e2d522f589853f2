#include "viewer/inspector/word_wrap.h"

#include <string.h>

/* The UTF-8 lead bytes of U+3000 to U+9FFF. */
enum { FIRST_CJK_BYTE = 0xE3, LAST_CJK_BYTE = 0xE9 };

static const char *find_word_end(const char *cursor) {
    for (cursor += strspn(cursor, " "); *cursor && *cursor != ' ';) {
        unsigned char lead = (unsigned char)*cursor++;
        while ((*cursor & 0xC0) == 0x80) {
            cursor++;
        }
        if (lead >= FIRST_CJK_BYTE && lead <= LAST_CJK_BYTE) {
            break;
        }
    }
    return cursor;
}

sl_wrapped_text sl_wrap_words(sl_arena *arena, const char *text, float max_width,
                              float (*measure)(sl_str text)) {
    sl_wrapped_text result = {0};
    for (text += strspn(text, " "); *text; text += strspn(text, " ")) {
        const char *end = find_word_end(text);
        result.overflows |= measure((sl_str){text, (size_t)(end - text)}) > max_width;
        while (*end && measure((sl_str){text, (size_t)(find_word_end(end) - text)}) <= max_width) {
            end = find_word_end(end);
        }
        SL_PUSH(arena, &result.lines, sl_str_copy(arena, (sl_str){text, (size_t)(end - text)}));
        text = end;
    }
    return result;
}
