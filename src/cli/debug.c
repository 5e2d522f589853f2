/* debug.c: `shadelab debug`. */
#include "cli/commands.h"
#include "cli/worker_pool.h"
#include "engine/debugger.h"
#include "platform/clock.h"
#include "json/writer.h"

#include <string.h>

static sl_debug_value convert_color(vec4s color) {
    return (sl_debug_value){SL_FLOAT, 4, {color.x, color.y, color.z, color.w}};
}

static void write_value(sl_json_writer *json, const char *key, sl_debug_value value) {
    sl_json_begin_array(json, key);
    for (int i = 0; i < value.component_count; i++) {
        double number = value.components[i];
        if (value.scalar != SL_FLOAT) {
            sl_json_write_integer(json, NULL, (int64_t)number);
        } else if (isfinite(number)) {
            sl_json_write_float(json, NULL, (float)number);
        } else {
            sl_json_write_string(
                json, NULL,
                sl_debug_value_format(json->out->arena, &(sl_debug_value){SL_FLOAT, 1, {number}}));
        }
    }
    sl_json_end_array(json);
}

static void write_location(sl_json_writer *json, const sl_trace_entry *entry) {
    sl_json_write_string(json, "file", entry->file);
    sl_json_write_integer(json, "line", entry->line);
    sl_json_write_string(json, "name", entry->name);
}

static void write_inputs(sl_json_writer *json, const char *key, const sl_traced_inputs *inputs) {
    sl_json_begin_array(json, key);
    for (size_t i = 0; i < inputs->count; i++) {
        const sl_traced_input *input = &inputs->items[i];
        sl_json_begin_object(json, NULL);
        sl_json_write_string(json, "name", input->name);
        sl_json_write_string(json, "origin", sl_value_origin_get_name(input->origin));
        sl_json_write_string(json, "detail", input->detail);
        write_value(json, "value", input->value);
        sl_json_end_object(json);
    }
    sl_json_end_array(json);
}

static void write_draw(sl_json_writer *json, const sl_traced_draw *draw) {
    sl_json_begin_object(json, NULL);
    sl_json_write_string(json, "object", draw->object);
    sl_json_write_string(json, "shader", draw->shader);
    sl_json_write_integer(json, "pass", draw->pass_index);
    sl_json_write_string(json, "light_mode", draw->light_mode);
    sl_json_write_string(json, "light", draw->light);
    sl_json_write_string(json, "result", sl_fragment_result_get_name(draw->result));
    write_value(json, "output", convert_color(draw->output));
    sl_json_begin_array(json, "trace");
    for (size_t i = 0; i < draw->trace.count; i++) {
        sl_json_begin_object(json, NULL);
        write_location(json, &draw->trace.items[i]);
        write_value(json, "value", draw->trace.items[i].value);
        sl_json_end_object(json);
    }
    sl_json_end_array(json);
    sl_json_write_bool(json, "truncated", draw->is_truncated);
    if (draw->first_non_finite) {
        sl_json_begin_object(json, "first_non_finite");
        write_location(json, draw->first_non_finite);
        sl_json_end_object(json);
    } else {
        sl_json_write_string(json, "first_non_finite", NULL);
    }
    write_inputs(json, "inputs", &draw->inputs);
    write_inputs(json, "uniforms", &draw->uniforms);
    sl_json_end_object(json);
}

static void write_json(sl_buf *out, const sl_pixel_trace *trace, double elapsed_ms) {
    sl_json_writer json = {.out = out};
    sl_json_begin_object(&json, NULL);
    write_value(&json, "pixel", (sl_debug_value){SL_INT, 2, {trace->x, trace->y}});
    write_value(&json, "color", convert_color(trace->color));
    sl_json_begin_array(&json, "draws");
    for (size_t i = 0; i < trace->draws.count; i++) {
        write_draw(&json, &trace->draws.items[i]);
    }
    sl_json_end_array(&json);
    sl_json_write_float(&json, "trace_ms", (float)elapsed_ms);
    sl_json_end_object(&json);
}

/* The engine's uniforms are left to --json. */
static void format_inputs(sl_buf *out, const sl_traced_inputs *inputs) {
    for (size_t i = 0; i < inputs->count; i++) {
        const sl_traced_input *input = &inputs->items[i];
        if (input->origin != SL_ORIGIN_ENGINE) {
            sl_buf_printf(out, "  %-10s %s%s%s%s%s\n", sl_value_origin_get_name(input->origin),
                          input->name, input->value.component_count ? " = " : "",
                          sl_debug_value_format(out->arena, &input->value),
                          *input->detail ? "  " : "",
                          *input->detail ? sl_format(out->arena, "(%s)", input->detail) : "");
        }
    }
}

static void format_draw(sl_buf *out, const sl_traced_draw *draw) {
    sl_debug_value output = convert_color(draw->output);
    sl_buf_printf(out, "\n%s%s%s, pass %d (%s)", draw->object, *draw->object ? ": " : "",
                  draw->shader, draw->pass_index, draw->light_mode);
    if (draw->light && *draw->light) {
        sl_buf_printf(out, ", light %s", draw->light);
    }
    sl_buf_printf(out, ": %s\n", sl_fragment_result_get_name(draw->result));
    format_inputs(out, &draw->inputs);
    format_inputs(out, &draw->uniforms);
    for (size_t i = 0; i < draw->trace.count; i++) {
        const sl_trace_entry *entry = &draw->trace.items[i];
        sl_buf_printf(out, "  %s:%d: %s = %s%s\n", entry->file, entry->line, entry->name,
                      sl_debug_value_format(out->arena, &entry->value),
                      entry == draw->first_non_finite ? "  <- first non-finite value" : "");
    }
    if (draw->is_truncated) {
        sl_buf_printf(out, "  the trace is truncated at %d records\n", SL_MAX_TRACE_LENGTH);
    }
    if (draw->result != SL_FRAGMENT_DISCARDED) {
        sl_buf_printf(out, "  output = %s\n", sl_debug_value_format(out->arena, &output));
    }
}

static void format_text(sl_buf *out, const sl_pixel_trace *trace) {
    sl_debug_value color = convert_color(trace->color);
    sl_buf_printf(out, "pixel %d,%d = %s; %s\n", trace->x, trace->y,
                  sl_debug_value_format(out->arena, &color),
                  sl_format_count(out->arena, trace->draws.count, "draw"));
    for (size_t i = 0; i < trace->draws.count; i++) {
        format_draw(out, &trace->draws.items[i]);
    }
}

void sl_run_debug_job(const sl_options *options, const sl_job *job, sl_engine *engine,
                      sl_job_result *job_result) {
    sl_diags *diags = job_result->diags;
    const sl_scene *scene = sl_engine_start_renderer(engine, NULL, NULL, diags)
                                ? sl_engine_select_input(engine, job->input, diags)
                                : NULL;
    double start_ms = sl_clock_get_ms();
    const sl_pixel_trace *trace = scene
                                      ? sl_engine_trace_pixel(engine, scene, options->pixel_x,
                                                              options->pixel_y, diags->arena, diags)
                                      : NULL;
    sl_buf text = {.arena = diags->arena};
    if (trace && options->json) {
        write_json(&text, trace, sl_clock_get_ms() - start_ms);
    } else if (trace) {
        format_text(&text, trace);
    }
    job_result->parts[0] = sl_buf_to_str(&text);
}

typedef struct debug_command {
    const sl_options *options;
    sl_console *console;
} debug_command;

static void print_trace(void *state, size_t job, const sl_job_result *job_result) {
    (void)job;
    const debug_command *command = state;
    sl_str text = job_result->parts[0];
    while (text.length && !job_result->diags->error_count) {
        const char *end = memchr(text.data, '\n', text.length);
        sl_str line = {text.data, end ? (size_t)(end - text.data) : text.length};
        if (command->options->json) {
            printf("%.*s\n", SL_STR_ARG(line));
        } else {
            sl_console_print_line(command->console, stdout, "%.*s", SL_STR_ARG(line));
        }
        text = end ? (sl_str){end + 1, text.length - line.length - 1} : (sl_str){0};
    }
}

sl_status sl_run_debug(const sl_options *options, sl_console *console) {
    if (options->pixel_x < 0) {
        return sl_report_usage_error(options, "'debug' needs --pixel X,Y");
    }
    debug_command command = {options, console};
    return sl_job_batch_run(&(sl_job_batch){
        options, console, sl_jobs_create(options, &options->inputs), 1, &command, print_trace});
}
