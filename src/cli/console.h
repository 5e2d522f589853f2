/* console.h: what the commands print: diagnostics, progress, and annotations for GitHub Actions. */
#pragma once

#include "cli/readable_roots.h"

#include <stdio.h>

typedef struct sl_console {
    sl_arena *arena;
    /* The command's own, as opposed to an input's. An error here fails the command. */
    sl_diags *diags;
    sl_readable_roots roots; /* diagnostics located elsewhere are redacted */
    sl_map printed;
    FILE *annotations; /* NULL unless they are enabled */
    bool in_actions, is_terminal, uses_color, is_progress_visible;
} sl_console;

sl_console sl_console_create(const sl_options *options);
void sl_console_destroy(sl_console *console);

/* Prints to standard error those that it has not printed before. */
void sl_console_report(sl_console *console, const sl_diags *diags);
void sl_console_flush(sl_console *console); /* reports the command's own */

/* One line that may hold users' text, such as a file name. */
void sl_console_print_line(sl_console *console, FILE *stream, const char *format, ...)
    SL_PRINTF(3, 4);

/* Marks a whole file as failed, in GitHub Actions. */
void sl_console_annotate(sl_console *console, const char *path, const char *message);

/* A line on a terminal that whatever is printed next replaces. */
void sl_console_show_progress(sl_console *console, size_t done, size_t count);
void sl_console_end_progress(sl_console *console);

/* "1 file", "2 files". */
const char *sl_format_count(sl_arena *arena, size_t count, const char *noun);
