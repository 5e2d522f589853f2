#include "base/source.h"

#include "base/embedded.h"

#include <string.h>

sl_source *sl_source_create(sl_arena *arena, const char *path, sl_str text) {
    static const char mark[] = "\xEF\xBB\xBF";
    size_t skipped = sl_starts_with(text.data, mark) ? strlen(mark) : 0;
    sl_source *source = SL_NEW(arena, sl_source);
    *source = (sl_source){
        .path = path,
        .text = {text.data + skipped, text.length - skipped},
        .builtin = sl_path_is_embedded(path),
    };
    return source;
}

const sl_source_origin *sl_span_find_origin(sl_span span) {
    const sl_source_origin *origin = NULL;
    for (size_t i = 0; span.source && i < span.source->origins.count &&
                       span.source->origins.items[i].offset <= span.offset;
         i++) {
        origin = &span.source->origins.items[i];
    }
    return origin;
}

static bool ends_line(char c) {
    return c == '\n' || c == '\r';
}

static size_t count_characters(const char *text, size_t size) {
    size_t count = size;
    size_t i = 0;
    for (uint64_t word; i + sizeof word <= size; i += sizeof word) {
        memcpy(&word, text + i, sizeof word);
        uint64_t continuations = (word & ~(word << 1)) >> 7 & 0x0101010101010101;
        count -= continuations * 0x0101010101010101 >> 56;
    }
    for (; i < size; i++) {
        count -= ((unsigned char)text[i] & 0xC0) == 0x80;
    }
    return count;
}

/* A file of many megabytes may have a hundred errors, and may be a single line. */
sl_position sl_span_get_position(sl_span span) {
    enum { MAX_LINE_TAIL = 1 << 16 };
    sl_str text = span.source->text;
    const char *cursor = text.data + SL_MIN(span.offset, text.length);
    const char *start = text.data;
    sl_position position = {.line = 1};
    for (const char *terminator = "\n\r"; *terminator; terminator++) {
        for (const char *c = text.data;
             c < cursor && (c = memchr(c, *terminator, (size_t)(cursor - c))); c++) {
            if (*c == '\n' || c[1] != '\n') {
                position.line++;
                start = SL_MAX(start, c + 1);
            }
        }
    }
    position.column = 1 + (int)count_characters(start, (size_t)(cursor - start));
    const char *end = cursor > start && cursor[-1] == '\r' ? cursor - 1 : cursor;
    while (end < text.data + text.length && end - cursor < MAX_LINE_TAIL && !ends_line(*end)) {
        end++;
    }
    position.line_text = (sl_str){start, (size_t)(end - start)};
    return position;
}
