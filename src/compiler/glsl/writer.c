#include "compiler/glsl/writer.h"

#include <string.h>

void sl_writer_add_line(sl_writer *writer, sl_span origin, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = sl_vformat(writer->text.arena, format, arguments);
    va_end(arguments);
    do {
        size_t length = strcspn(text, "\n");
        for (int i = 0; length > 0 && i < writer->depth; i++) {
            sl_buf_add(&writer->text, "    ");
        }
        sl_buf_add_str(&writer->text, (sl_str){text, length});
        sl_buf_add_char(&writer->text, '\n');
        SL_PUSH(writer->text.arena, &writer->origin, origin);
        text += length;
    } while (*text++ == '\n');
}

void sl_writer_append(sl_writer *writer, const sl_writer *more) {
    sl_buf_add_str(&writer->text, (sl_str){more->text.items, more->text.count});
    for (size_t i = 0; i < more->origin.count; i++) {
        SL_PUSH(writer->text.arena, &writer->origin, more->origin.items[i]);
    }
}

void sl_writer_append_paragraph(sl_writer *writer, const sl_writer *more) {
    if (writer->origin.count > 0 && more->origin.count > 0) {
        sl_writer_add_line(writer, more->origin.items[0], "%s", "");
    }
    sl_writer_append(writer, more);
}

void sl_writer_finish(const sl_writer *writer, sl_arena *arena, sl_program *program,
                      sl_stage stage) {
    sl_glsl_text *text = &program->stages[stage];
    text->code = sl_str_copy(arena, (sl_str){writer->text.items, writer->text.count});
    text->origin.items =
        sl_copy(arena, writer->origin.items, writer->origin.count, sizeof(sl_span));
    text->origin.count = text->origin.capacity = writer->origin.count;
    program->id = sl_hash(writer->text.items, writer->text.count, program->id + stage);
}
