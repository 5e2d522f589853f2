/* options.h: the command line, parsed and checked. The viewer's program shares it. */
#pragma once

#include "assets/input/input.h"
#include "compiler/shader/check.h"

/* In order of increasing severity: a run ends with the most severe status that occurred. */
typedef enum sl_status {
    SL_STATUS_OK,
    SL_STATUS_FAILED, /* an input is wrong, or a comparison failed */
    SL_STATUS_USAGE,
    SL_STATUS_NO_OPENGL,
    SL_STATUS_CRASHED,
} sl_status;

typedef enum sl_command {
    SL_COMMAND_RENDER,
    SL_COMMAND_VIEW,
    SL_COMMAND_CHECK,
    SL_COMMAND_GLSL,
    SL_COMMAND_TEST,
    SL_COMMAND_BENCH,
    SL_COMMAND_DEBUG,
    SL_COMMAND_NEW,
    SL_COMMAND_LSP,
    SL_COMMAND_COUNT
} sl_command;

typedef struct sl_options {
    sl_arena *arena;
    sl_command command;
    sl_string_list arguments; /* the whole command line, for workers */
    sl_string_list inputs;
    sl_overrides overrides;
    sl_string_list include_directories, exclude_globs;
    sl_variant_coverage variant_coverage;
    sl_tolerance tolerance; /* a field is negative if not given */
    bool multipass, alpha, json, fused, hlsl, sheet, update, strict, turntable;
    const char *output, *sweep, *pass, *report, *junit, *template, *shader, *material;
    int frames, steps, columns; /* 0 if not given */
    int jobs;                   /* negative if not given */
    int shard, shard_count;     /* from 1 */
    int pixel_x, pixel_y;       /* negative if not given */
    sl_debug_view watch;
    float fps, timeout;
    float scale; /* of the viewer's panels; 0 if not given */
} sl_options;

/* `argv[0]` is skipped. Returns true if the command should run. Otherwise it has printed the help
 * or what is wrong, and `*status` is what to exit with. */
bool sl_options_parse(sl_arena *arena, sl_command command, int argc, char **argv,
                      sl_options *options, sl_status *status);

/* Prints the message with a pointer to --help, and returns SL_STATUS_USAGE. */
sl_status sl_report_usage_error(const sl_options *options, const char *format, ...) SL_PRINTF(2, 3);

/* Reports a usage error if --mesh or --environment is given and applies to none of `paths`. */
sl_status sl_check_preview_options(const sl_options *options, const sl_string_list *paths);

/* Whether it is `check` or `test`, which confine reads and tolerate no missing dependency. */
bool sl_command_is_verification(sl_command command);

const char *sl_command_get_name(sl_command command);
void sl_print_overview(void); /* `shadelab --help` */
