/* commands.h: one function, in a file of its own, for each command. */
#pragma once

#include "cli/console.h"
#include "cli/job.h"

sl_status sl_run_render(const sl_options *options, sl_console *console);
sl_status sl_run_check(const sl_options *options, sl_console *console);
sl_status sl_run_glsl(const sl_options *options, sl_console *console);
sl_status sl_run_test(const sl_options *options, sl_console *console);
sl_status sl_run_bench(const sl_options *options, sl_console *console);
sl_status sl_run_debug(const sl_options *options, sl_console *console);
sl_status sl_run_new(const sl_options *options, sl_console *console);

/* What the workers of those commands run. */
sl_job_function sl_run_render_job, sl_run_check_job, sl_run_test_job, sl_run_bench_job,
    sl_run_debug_job;

/* Replaces this process with the viewer's program. `argv[0]` is overwritten. */
sl_status sl_run_view(const sl_options *options, sl_console *console, char **argv);
