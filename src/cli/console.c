#include "cli/console.h"

#include "platform/process.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

sl_console sl_console_create(const sl_options *options) {
    const char *actions = getenv("GITHUB_ACTIONS");
    sl_console console = {
        .arena = options->arena,
        .diags = sl_diags_create(),
        .roots = {options->arena},
        .in_actions = actions && strcmp(actions, "true") == 0,
        .is_terminal = sl_stream_is_terminal(stderr),
    };
    const char *no_color = getenv("NO_COLOR");
    console.uses_color = console.is_terminal && !(no_color && *no_color);
    sl_readable_roots_add_options(&console.roots, options);
    if (console.in_actions && sl_command_is_verification(options->command)) {
        console.annotations = options->json ? stderr : stdout;
    }
    return console;
}

void sl_console_destroy(sl_console *console) {
    sl_console_flush(console);
    sl_diags_destroy(console->diags);
}

const char *sl_format_count(sl_arena *arena, size_t count, const char *noun) {
    return sl_format(arena, "%zu %s%s", count, noun, count == 1 ? "" : "s");
}

void sl_console_show_progress(sl_console *console, size_t done, size_t count) {
    static const char filled[] = "##############################";
    if (console->is_terminal && count > 1) {
        int width = (int)strlen(filled);
        (void)fprintf(stderr, "\r[%-*.*s] %zu/%zu", width, (int)(done * width / count), filled,
                      done, count);
        console->is_progress_visible = true;
    }
}

void sl_console_end_progress(sl_console *console) {
    if (console->is_progress_visible) {
        (void)fputs("\r\033[K", stderr);
        console->is_progress_visible = false;
    }
}

/* GitHub's runner executes "::" at the start of a line and "##[" anywhere, even in a quoted source
 * line, so a space goes between the first two characters. */
static const char *escape_workflow_commands(sl_arena *arena, const char *text) {
    sl_buf safe = {.arena = arena};
    bool at_start = true;
    for (const char *c = text; *c; c++) {
        sl_buf_add_char(&safe, *c);
        if ((at_start && sl_starts_with(c, "::")) || sl_starts_with(c, "##[")) {
            sl_buf_add_char(&safe, ' ');
        }
        at_start = *c == '\n' || (at_start && !isgraph((unsigned char)*c));
    }
    return sl_buf_to_str(&safe).data;
}

/* Flushing keeps the two streams in order when they share a log. */
static void print_text(sl_console *console, FILE *stream, const char *text) {
    sl_console_end_progress(console);
    (void)fputs(console->in_actions ? escape_workflow_commands(console->arena, text) : text,
                stream);
    (void)fflush(stream);
}

void sl_console_print_line(sl_console *console, FILE *stream, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *line = sl_vformat(console->arena, format, arguments);
    va_end(arguments);
    for (char *c = line; *c; c++) {
        *c = iscntrl((unsigned char)*c) ? '?' : *c;
    }
    print_text(console, stream, sl_format(console->arena, "%s\n", line));
}

static void add_escaped(sl_buf *out, const char *text, const char *special) {
    for (const char *c = text; *c; c++) {
        if (strchr(special, *c)) {
            sl_buf_printf(out, "%%%02X", *c);
        } else {
            sl_buf_add_char(out, *c);
        }
    }
}

static void annotate(sl_console *console, const sl_diag *diag) {
    if (!console->annotations) {
        return;
    }
    sl_buf line = {.arena = console->arena};
    sl_buf_printf(&line, "::%s", sl_severity_get_name(diag->severity));
    if (*diag->file) {
        /* GitHub expects paths from the repository's root, wherever the step runs. */
        const char *root = getenv("GITHUB_WORKSPACE");
        sl_buf_add(&line, " file=");
        add_escaped(&line,
                    root ? sl_path_to_relative(console->arena, root, diag->file) : diag->file,
                    "%\r\n:,");
    }
    if (diag->line) {
        sl_buf_printf(&line, ",line=%d,col=%d", diag->line, diag->column);
    }
    sl_buf_add(&line, "::");
    add_escaped(&line, diag->message, "%\r\n");
    for (size_t i = 0; i < diag->help.count; i++) {
        add_escaped(&line, sl_format(console->arena, "\n%s", diag->help.items[i]), "%\r\n");
    }
    (void)fprintf(console->annotations, "%s\n", sl_buf_to_str(&line).data);
    (void)fflush(console->annotations);
}

void sl_console_annotate(sl_console *console, const char *path, const char *message) {
    annotate(console, &(sl_diag){.severity = SL_ERROR, .file = path, .message = message});
}

/* Colors the first "error:" or "warning:" of a formatted diagnostic. */
static const char *highlight_severity(sl_arena *arena, const char *text, sl_severity severity) {
    const char *label = sl_format(arena, " %s:", sl_severity_get_name(severity));
    const char *start = strstr(text, label);
    return sl_format(arena, "%.*s\033[1;%dm%s\033[0m%s", (int)(start - text), text,
                     severity == SL_ERROR ? 31 : 33, label, start + strlen(label));
}

void sl_console_report(sl_console *console, const sl_diags *diags) {
    for (size_t i = 0; i < diags->list.count; i++) {
        sl_buf formatted = {.arena = diags->arena};
        const sl_diag *diag = sl_readable_roots_redact(&console->roots, diags->list.items[i]);
        sl_diag_format(diag, &formatted);
        if (!sl_map_get(&console->printed, sl_buf_to_str(&formatted))) {
            char *text = sl_str_copy(console->arena, sl_buf_to_str(&formatted));
            sl_map_put(console->arena, &console->printed, sl_str_from_cstring(text), text);
            print_text(console, stderr,
                       console->uses_color
                           ? highlight_severity(console->arena, text, diag->severity)
                           : text);
            annotate(console, diag);
        }
    }
}

void sl_console_flush(sl_console *console) {
    sl_console_report(console, console->diags);
}
