/* check.c: `shadelab check`. */
#include "compiler/shader/check.h"
#include "assets/cache.h"
#include "base/embedded.h"
#include "cli/commands.h"
#include "cli/passes.h"
#include "cli/search.h"
#include "cli/worker_pool.h"
#include "json/writer.h"

#include <string.h>

typedef struct checker {
    const sl_options *options;
    sl_console *console;
    const sl_job *jobs;
    size_t failed_count, unchecked_count;
} checker;

typedef struct compilation {
    const sl_options *options;
    sl_engine *engine;
    const sl_input_desc *input;
    sl_diags *diags;
    sl_diags *renderer_diags; /* from loading and compiling what the renderer would draw */
    SL_LIST(sl_shader_check *) checks;
    sl_map checked_shaders;
    SL_LIST(const sl_program *) programs;
    sl_map listed; /* by id: thousands of materials may share one program */
} compilation;

static void add_program(compilation *job, const sl_program *program) {
    sl_arena *arena = job->diags->arena;
    if (program && !sl_map_get(&job->listed, SL_KEY_OF(program->id))) {
        sl_map_put(arena, &job->listed, SL_KEY_OF(program->id), job);
        SL_PUSH(arena, &job->programs, program);
    }
}

static bool reset_timeout(const sl_shader_check *check, void *options) {
    (void)check;
    sl_job_reset_timeout(options);
    return true;
}

static void check_shader(compilation *job, const char *path, sl_variant base) {
    sl_str key = sl_str_from_cstring(path);
    if (sl_path_is_embedded(path) || !sl_ends_with_nocase(path, ".shader") ||
        sl_map_get(&job->checked_shaders, key)) {
        return;
    }
    sl_map_put_copy(job->diags->arena, &job->checked_shaders, key, job);
    sl_shader_check_desc desc = {
        .path = path,
        .coverage = job->options->variant_coverage,
        .base = base,
        .should_continue = reset_timeout,
        .context = (void *)job->options,
    };
    sl_shader_check *check =
        sl_shader_check_run(sl_asset_cache_get_library(job->engine->assets), &desc, job->diags);
    for (size_t i = 0; i < check->glsl_programs.count; i++) {
        add_program(job, check->glsl_programs.items[i]);
    }
    if (check->glsl_programs.count) {
        SL_PUSH(job->diags->arena, &job->checks, check);
    } else {
        sl_shader_check_destroy(check);
    }
}

/* The driver gets the programs that the renderer would draw `material` with. */
static void compile_drawn_passes(compilation *job, const sl_scene *scene,
                                 const sl_material *material) {
    sl_arena *arena = job->diags->arena;
    sl_variant base = sl_get_drawn_variant(arena, job->options, scene, material);
    sl_pass_list passes = sl_material_list_passes(arena, scene, material, job->renderer_diags);
    for (size_t i = 0; i < passes.count; i++) {
        sl_pass *pass = passes.items[i];
        sl_render_state state;
        sl_variants variants = {0};
        if (sl_pass_runs_program(pass)) {
            sl_material_resolve_state(material, &scene->globals, pass, &state, job->renderer_diags);
            sl_pass_list_variants(arena, pass, &base,
                                  job->options->variant_coverage == SL_COVER_KEYWORD_PAIRS,
                                  &variants);
        }
        for (size_t j = 0; j < variants.count; j++) {
            sl_job_reset_timeout(job->options);
            add_program(job, sl_pass_get_program(pass, &variants.items[j], job->renderer_diags));
        }
    }
}

static bool is_shader_input(const compilation *job) {
    return sl_ends_with_nocase(job->input->path, ".shader");
}

static void compile_input(void *argument) {
    compilation *job = argument;
    job->programs.count = 0;
    job->listed = (sl_map){0};
    const sl_scene *scene = sl_engine_select_input(job->engine, job->input, job->renderer_diags);
    for (size_t i = 0; scene && i < scene->materials.count; i++) {
        const sl_material *material = scene->materials.items[i];
        check_shader(job, material->shader->path,
                     sl_get_drawn_variant(job->diags->arena, job->options, scene, material));
    }
    if (is_shader_input(job) && !scene) {
        check_shader(job, job->input->path, (sl_variant){0});
    }
    bool has_failed = is_shader_input(job) && job->diags->error_count;
    for (size_t i = 0; scene && !has_failed && i < scene->materials.count; i++) {
        compile_drawn_passes(job, scene, scene->materials.items[i]);
    }
}

static bool has_same_position(const sl_diags *diags, const sl_diag *diag) {
    for (size_t i = 0; diag->line && i < diags->list.count; i++) {
        const sl_diag *other = diags->list.items[i];
        if (other->offset == diag->offset && strcmp(other->file, diag->file) == 0 &&
            (other->id == diag->id || other->id == SL_E_NOT_CHECKED)) {
            return true;
        }
    }
    return false;
}

/* A shader that Unity compiles passes even if shadelab cannot draw it. */
static void merge_renderer_diags(const compilation *job) {
    const sl_diags *diags = job->renderer_diags;
    bool has_error = false;
    for (size_t i = 0; i < diags->list.count; i++) {
        sl_diag diag = *diags->list.items[i];
        has_error |= diag.severity == SL_ERROR;
        if (diag.code == SL_E_UNITY_ERROR) {
            diag.severity = SL_ERROR;
        } else if (diag.code == SL_E_UNSUPPORTED && is_shader_input(job)) {
            diag.severity = SL_WARNING;
        }
        if (!has_same_position(job->diags, &diag)) {
            sl_diags_add(job->diags, &diag);
        }
    }
    job->diags->error_count += has_error ? 0 : diags->error_count;
}

void sl_run_check_job(const sl_options *options, const sl_job *check_job, sl_engine *engine,
                      sl_job_result *job_result) {
    compilation job = {options, engine, check_job->input, job_result->diags, sl_diags_create()};
    bool has_renderer = sl_engine_start_renderer(engine, compile_input, &job, job_result->diags);
    for (size_t i = 0; has_renderer && i < job.programs.count; i++) {
        sl_job_reset_timeout(options);
        sl_renderer_link(engine->renderer, job.programs.items[i], job.renderer_diags);
    }
    merge_renderer_diags(&job);
    sl_diags_destroy(job.renderer_diags);
    for (size_t i = 0; i < job.checks.count; i++) {
        sl_shader_check_destroy(job.checks.items[i]);
    }
}

static void write_diagnostic(sl_json_writer *json, const sl_diag *diag) {
    sl_json_begin_object(json, NULL);
    sl_json_write_string(json, "file", diag->file);
    sl_json_write_integer(json, "line", diag->line);
    sl_json_write_integer(json, "column", diag->column);
    sl_json_write_integer(json, "end_line", diag->end_line);
    sl_json_write_integer(json, "end_column", diag->end_column);
    sl_json_write_string(json, "severity", sl_severity_get_name(diag->severity));
    sl_json_write_string(json, "code", sl_diag_code_get_name(diag->code));
    sl_json_write_string(json, "id", sl_diag_code_get_name(diag->id));
    sl_json_write_string(json, "message", diag->message);
    sl_json_write_strings(json, "help", diag->help.items, diag->help.count);
    sl_json_end_object(json);
}

static size_t count_unchecked(const sl_diags *diags) {
    size_t count = 0;
    for (size_t i = 0; i < diags->list.count; i++) {
        count += diags->list.items[i]->id == SL_E_NOT_CHECKED;
    }
    return count;
}

static void print_json(const char *path, const sl_diags *diags) {
    sl_buf line = {.arena = diags->arena};
    sl_json_writer json = {.out = &line};
    sl_json_begin_object(&json, NULL);
    sl_json_write_string(&json, "file", path);
    sl_json_write_bool(&json, "ok", !diags->error_count);
    sl_json_write_integer(&json, "unchecked", (int64_t)count_unchecked(diags));
    sl_json_begin_array(&json, "diagnostics");
    for (size_t i = 0; i < diags->list.count; i++) {
        write_diagnostic(&json, diags->list.items[i]);
    }
    sl_json_end_array(&json);
    sl_json_end_object(&json);
    puts(sl_buf_to_str(&line).data);
    (void)fflush(stdout);
}

static void finish_input(void *state, size_t index, const sl_job_result *job_result) {
    checker *c = state;
    c->unchecked_count += count_unchecked(job_result->diags);
    c->failed_count += job_result->diags->error_count > 0;
    if (c->options->json) {
        sl_console_end_progress(c->console);
        print_json(c->jobs[index].input->path, job_result->diags);
    } else if (job_result->diags->error_count) {
        sl_console_print_line(c->console, stdout, "FAIL  %s", c->jobs[index].input->path);
    }
}

/* Replaces each include file with the shaders that include it. */
static sl_string_list expand_includes(sl_arena *arena, const sl_string_list *arguments,
                                      sl_diags *diags) {
    sl_string_list paths = {0};
    for (size_t i = 0; i < arguments->count; i++) {
        const char *path = arguments->items[i];
        if (!sl_path_is_shader_include(path) || sl_path_is_directory(path)) {
            SL_PUSH(arena, &paths, path);
            continue;
        }
        if (!sl_source_read(arena, &(sl_read_desc){path}, diags)) {
            continue;
        }
        sl_string_list shaders = sl_find_including_shaders(arena, path, NULL);
        if (!shaders.count) {
            sl_diag_error(diags, SL_E_NOT_FOUND, SL_FILE_SPAN(path),
                          "no shader includes this file, so it cannot be checked");
        }
        for (size_t j = 0; j < shaders.count; j++) {
            SL_PUSH(arena, &paths, shaders.items[j]);
        }
    }
    return paths;
}

sl_status sl_run_check(const sl_options *options, sl_console *console) {
    sl_options expanded = *options;
    expanded.inputs = expand_includes(options->arena, &options->inputs, console->diags);
    sl_input_list found = sl_search_inputs(&expanded, sl_is_any_input,
                                           "shaders, materials or scenes", console->diags);
    sl_string_list paths = sl_shard_get_paths(options, &found.paths);
    checker c = {options, console, sl_jobs_create(options, &paths)};
    sl_status status =
        sl_job_batch_run(&(sl_job_batch){options, console, c.jobs, paths.count, &c, finish_input});
    if (!options->json && status != SL_STATUS_NO_OPENGL) {
        printf("%s checked, %zu failed%s%s\n", sl_format_count(options->arena, paths.count, "file"),
               c.failed_count, sl_format_excluded_count(options->arena, found.excluded_paths.count),
               c.unchecked_count
                   ? sl_format(options->arena, "; %s not fully checked",
                               sl_format_count(options->arena, c.unchecked_count, "block"))
                   : "");
    }
    return status;
}
