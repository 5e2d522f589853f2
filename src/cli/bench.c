/* bench.c: `shadelab bench`. */
#include "cli/commands.h"
#include "cli/worker_pool.h"
#include "platform/clock.h"
#include "json/writer.h"

#include <stdlib.h>

/* The first frames pay for compiling and uploading. */
enum {
    WARM_UP_FRAME_COUNT = 2,
    MIN_FRAME_COUNT = 10,
    MAX_FRAME_COUNT = 200,
    DEFAULT_DURATION_MS = 3000
};

typedef struct frame_statistics {
    float median, fastest, slowest, first; /* milliseconds */
    size_t frame_count, draw_count;
    int width, height;
} frame_statistics;

/* Negative on failure. */
static float time_frame(const sl_options *options, sl_engine *engine, const sl_input_desc *input,
                        frame_statistics *result, sl_diags *diags) {
    sl_job_reset_timeout(options);
    double start = sl_clock_get_ms();
    sl_frame_request request = {.input = input, .options.multipass = options->multipass};
    const sl_plan *plan = sl_engine_draw_input(engine, &request, diags);
    if (!plan) {
        return -1;
    }
    sl_renderer_finish(engine->renderer);
    float elapsed = (float)(sl_clock_get_ms() - start);
    sl_renderer_invalidate_shadows(engine->renderer);
    result->draw_count = sl_plan_get_draw_count(plan);
    return elapsed;
}

static int compare_times(const void *a, const void *b) {
    float x = *(const float *)a;
    float y = *(const float *)b;
    return (x > y) - (x < y);
}

void sl_run_bench_job(const sl_options *options, const sl_job *job, sl_engine *engine,
                      sl_job_result *job_result) {
    frame_statistics result = {0};
    for (int i = 0; i < WARM_UP_FRAME_COUNT && !job_result->diags->error_count; i++) {
        float elapsed = time_frame(options, engine, job->input, &result, job_result->diags);
        result.first = i ? result.first : elapsed;
    }
    size_t min_count = options->frames ? (size_t)options->frames : MIN_FRAME_COUNT;
    size_t max_count = options->frames ? min_count : MAX_FRAME_COUNT;
    float *times = SL_NEW_ARRAY(job_result->diags->arena, float, max_count);
    size_t count = 0;
    double end = sl_clock_get_ms() + DEFAULT_DURATION_MS;
    while (!job_result->diags->error_count &&
           (count < min_count || (count < max_count && sl_clock_get_ms() < end))) {
        times[count++] = time_frame(options, engine, job->input, &result, job_result->diags);
    }
    if (job_result->diags->error_count) {
        return;
    }
    qsort(times, count, sizeof *times, compare_times);
    result.median = (times[(count - 1) / 2] + times[count / 2]) / 2;
    result.fastest = times[0];
    result.slowest = times[count - 1];
    result.frame_count = count;
    result.width = engine->scene->width;
    result.height = engine->scene->height;
    job_result->parts[0] = SL_JOB_RESULT_PART(job_result, result);
}

static void print_json(const frame_statistics *result, const sl_job_result *job_result) {
    sl_buf text = {.arena = job_result->diags->arena};
    sl_json_writer json = {.out = &text};
    sl_json_begin_object(&json, NULL);
    sl_json_write_float(&json, "frame_ms", result->median);
    sl_json_write_float(&json, "fastest_ms", result->fastest);
    sl_json_write_float(&json, "slowest_ms", result->slowest);
    sl_json_write_float(&json, "first_frame_ms", result->first);
    sl_json_write_integer(&json, "frames", (int64_t)result->frame_count);
    sl_json_write_integer(&json, "draws", (int64_t)result->draw_count);
    sl_json_write_integer(&json, "width", result->width);
    sl_json_write_integer(&json, "height", result->height);
    sl_json_write_string(&json, "renderer", job_result->renderer);
    sl_json_end_object(&json);
    puts(sl_buf_to_str(&text).data);
}

static void print_statistics(void *state, size_t job, const sl_job_result *job_result) {
    (void)job;
    const sl_options *options = state;
    const frame_statistics *result = (const frame_statistics *)job_result->parts[0].data;
    if (job_result->diags->error_count) {
        return;
    }
    if (options->json) {
        print_json(result, job_result);
        return;
    }
    printf("frame        %.2f ms (median of %zu; %.2f to %.2f)\n", result->median,
           result->frame_count, result->fastest, result->slowest);
    printf("first frame  %.0f ms, with start-up\n", result->first);
    printf("draws        %zu\n", result->draw_count);
    printf("size         %dx%d\n", result->width, result->height);
    printf("renderer     %s\n", job_result->renderer);
}

sl_status sl_run_bench(const sl_options *options, sl_console *console) {
    return sl_job_batch_run(&(sl_job_batch){options, console,
                                            sl_jobs_create(options, &options->inputs), 1,
                                            (void *)options, print_statistics});
}
