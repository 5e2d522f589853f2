/* writer.h: indented lines of GLSL, each remembering the source that it came from. */
#pragma once

#include "compiler/ir/program.h"

/* Start one with sl_writer_create. */
typedef struct sl_writer {
    sl_buf text;
    SL_LIST(sl_span) origin;
    int depth; /* of indentation */
} sl_writer;

static inline sl_writer sl_writer_create(sl_arena *arena) {
    return (sl_writer){.text = {.arena = arena}};
}

/* Writes a line, or several if the text holds line ends. */
void sl_writer_add_line(sl_writer *writer, sl_span origin, const char *format, ...) SL_PRINTF(3, 4);

void sl_writer_append(sl_writer *writer, const sl_writer *more);

/* Appends `more`, if it has any lines, as a paragraph of its own. */
void sl_writer_append_paragraph(sl_writer *writer, const sl_writer *more);

/* Copies the text to `arena` as a stage of `program`, and adds it to the program's id. */
void sl_writer_finish(const sl_writer *writer, sl_arena *arena, sl_program *program,
                      sl_stage stage);
