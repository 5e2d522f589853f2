#include "cli/commands.h"
#include "cli/worker_pool.h"
#include "lsp/lsp.h"
#include "platform/process.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

static sl_status run_lsp(const sl_options *options, sl_console *console) {
    (void)console;
    return sl_lsp_serve(stdin, stdout, &options->include_directories) ? SL_STATUS_OK
                                                                      : SL_STATUS_FAILED;
}

static sl_status (*const runners[SL_COMMAND_COUNT])(const sl_options *, sl_console *) = {
    [SL_COMMAND_RENDER] = sl_run_render, [SL_COMMAND_CHECK] = sl_run_check,
    [SL_COMMAND_GLSL] = sl_run_glsl,     [SL_COMMAND_TEST] = sl_run_test,
    [SL_COMMAND_BENCH] = sl_run_bench,   [SL_COMMAND_DEBUG] = sl_run_debug,
    [SL_COMMAND_NEW] = sl_run_new,       [SL_COMMAND_LSP] = run_lsp,
};

/* llvmpipe spends longer optimizing a program than the result saves in a few frames. */
static void prefer_fast_compilation(const sl_options *options) {
    enum { MAX_FRAME_COUNT = 4 };
    bool draws_stills =
        options->command == SL_COMMAND_RENDER || options->command == SL_COMMAND_TEST;
    if (draws_stills && !options->turntable &&
        SL_MAX(options->frames, options->steps) <= MAX_FRAME_COUNT) {
        sl_process_set_default_variable("GALLIVM_PERF", "nopt");
    }
}

static sl_status run(sl_arena *arena, sl_command command, int argc, char **argv) {
    sl_options options;
    sl_status status = SL_STATUS_OK;
    if (!sl_options_parse(arena, command, argc, argv, &options, &status)) {
        return status;
    }
    prefer_fast_compilation(&options);
    sl_console console = sl_console_create(&options);
    status = command == SL_COMMAND_VIEW ? sl_run_view(&options, &console, argv)
                                        : runners[command](&options, &console);
    status = SL_MAX(status, console.diags->error_count ? SL_STATUS_FAILED : SL_STATUS_OK);
    sl_console_destroy(&console);
    return status;
}

static sl_status dispatch(sl_arena *arena, int argc, char **argv) {
    sl_str word = sl_str_from_cstring(argc > 1 ? argv[1] : "");
    if (sl_str_is(word, "--version")) {
        puts("shadelab " SL_VERSION);
        return SL_STATUS_OK;
    }
    if (sl_str_is(word, "help") && argc > 2) {
        return dispatch(arena, 3, (char *[]){argv[0], argv[2], "--help", NULL});
    }
    if (argc < 2 || sl_str_is(word, "--help") || sl_str_is(word, "-h") || sl_str_is(word, "help")) {
        sl_print_overview();
        return argc < 2 ? SL_STATUS_USAGE : SL_STATUS_OK;
    }
    sl_suggestion nearest = {.wanted = word};
    for (sl_command command = 0; command < SL_COMMAND_COUNT; command++) {
        if (sl_str_is(word, sl_command_get_name(command))) {
            return run(arena, command, argc - 1, argv + 1);
        }
        sl_suggestion_add_candidate(&nearest, sl_str_from_cstring(sl_command_get_name(command)));
    }
    (void)fprintf(stderr, "shadelab: error: unknown command '%s'\nhelp: %s\n", word.data,
                  nearest.best.length
                      ? sl_format(arena, "did you mean '%.*s'?", SL_STR_ARG(nearest.best))
                      : "see 'shadelab --help'");
    return SL_STATUS_USAGE;
}

int main(int argc, char **argv) {
    sl_process_init(argc, argv);
    sl_worker_pool_serve();
    sl_arena *arena = sl_arena_create();
    sl_status status = dispatch(arena, argc, argv);
    sl_arena_destroy(arena);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        (void)fprintf(stderr, "shadelab: error: cannot write the output: %s\n", strerror(errno));
        status = SL_MAX(status, SL_STATUS_FAILED);
    }
    return (int)status;
}
