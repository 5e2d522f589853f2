/* test.c: `shadelab test`. */
#include "assets/image/image.h"
#include "cli/commands.h"
#include "cli/contact_sheet.h"
#include "cli/output.h"
#include "cli/reference.h"
#include "cli/search.h"
#include "cli/worker_pool.h"

#include <string.h>

enum { THUMBNAIL_SIZE = 160, MAX_LISTED_SHADERS = 32 };

/* PART_RESULT is an sl_test_status in one byte, the summary, a NUL, and the list of shaders. */
enum { PART_RESULT, PART_EXPECTED, PART_ACTUAL, PART_DIFFERENCE };

typedef struct test_command {
    const sl_options *options;
    sl_console *console;
    const sl_job *jobs;
    sl_test_run run;
} test_command;

/* Scenes and materials are always tests. Any other input is one if it has a reference, and so is
 * JSON that is too malformed to identify. References are selected to detect orphans. */
static bool is_test_file(sl_arena *arena, const char *path) {
    if (sl_ends_with_nocase(path, SL_REFERENCE_SUFFIX)) {
        return true;
    }
    sl_input_kind kind = sl_input_detect_kind(path);
    if (kind != SL_INPUT_UNKNOWN && kind != SL_INPUT_SHADER && kind != SL_INPUT_OBJECTS) {
        return true;
    }
    return (kind != SL_INPUT_UNKNOWN || sl_ends_with_nocase(path, ".json")) &&
           sl_path_exists(sl_reference_get_path(arena, path));
}

/* Removes the references from `found->paths`, and reports each one that belongs to no input. */
static void remove_references(sl_arena *arena, sl_input_list *found, sl_diags *diags) {
    sl_map used_references = {0};
    const sl_string_list *lists[] = {&found->paths, &found->excluded_paths};
    for (size_t i = 0; i < SL_COUNT(lists); i++) {
        for (size_t j = 0; j < lists[i]->count; j++) {
            const char *reference = sl_reference_get_path(arena, lists[i]->items[j]);
            sl_map_put(arena, &used_references,
                       sl_str_from_cstring(sl_path_to_absolute(arena, reference)), found);
        }
    }
    sl_string_list inputs = {0};
    for (size_t i = 0; i < found->paths.count; i++) {
        const char *path = found->paths.items[i];
        if (!sl_ends_with_nocase(path, SL_REFERENCE_SUFFIX)) {
            SL_PUSH(arena, &inputs, path);
        } else if (!sl_map_get(&used_references,
                               sl_str_from_cstring(sl_path_to_absolute(arena, path)))) {
            sl_diag_help(sl_diag_error(diags, SL_E_NOT_FOUND, SL_FILE_SPAN(path),
                                       "this reference image has no input"),
                         "restore the input, or delete the reference");
        }
    }
    if (!inputs.count && !diags->error_count) {
        sl_diag_error(diags, SL_E_NOT_FOUND, (sl_span){0}, "--exclude matches every test");
    }
    found->paths = inputs;
}

/* A reference of an image without the content under test would pass whatever happens to that. */
static void check_completeness(const sl_scene *scene, sl_diags *diags) {
    for (size_t i = 0; i < diags->list.count; i++) {
        if (diags->list.items[i]->code == SL_E_UNSUPPORTED) {
            sl_job_promote_warning(diags, diags->list.items[i]);
        }
    }
    bool has_mesh = false;
    for (size_t i = 0; i < scene->objects.count; i++) {
        has_mesh |= scene->objects.items[i].mesh != NULL;
    }
    if (!has_mesh && sl_diags_contain(diags, SL_E_SKIPPED)) {
        sl_diag_error(diags, SL_E_SKIPPED, SL_FILE_SPAN(scene->path),
                      "no object was drawn, and content was skipped, so the test would compare "
                      "only the background");
    }
}

/* One line for each distinct shader and keyword set. */
static void list_shaders(sl_buf *out, const sl_scene *scene) {
    sl_string_list lines = {0};
    for (size_t i = 0; i < scene->materials.count && lines.count <= MAX_LISTED_SHADERS; i++) {
        const sl_material *material = scene->materials.items[i];
        sl_buf line = {.arena = out->arena};
        sl_buf_printf(&line, "shader '%s' (%s)", material->shader->name, material->shader->path);
        for (size_t j = 0; j < material->keywords.count; j++) {
            sl_buf_printf(&line, "%s %s", j ? "" : ", keywords:", material->keywords.items[j]);
        }
        const char *text = sl_buf_to_str(&line).data;
        if (!sl_string_list_contains(&lines, text)) {
            SL_PUSH(out->arena, &lines, text);
            sl_buf_printf(out, "%s\n", lines.count > MAX_LISTED_SHADERS ? "..." : text);
        }
    }
}

static sl_str encode_image(const sl_options *options, sl_arena *arena, const sl_image *image) {
    return image ? sl_image_encode_png(arena, image, options->alpha) : (sl_str){0};
}

static void add_report_images(const sl_options *options, const sl_image *actual,
                              const sl_reference_check *check, sl_job_result *result) {
    sl_arena *arena = result->diags->arena;
    if (check->status == SL_TEST_PASSED) {
        actual = sl_create_thumbnail(arena, actual, THUMBNAIL_SIZE, THUMBNAIL_SIZE);
    } else {
        result->parts[PART_EXPECTED] = encode_image(options, arena, check->expected);
        result->parts[PART_DIFFERENCE] = encode_image(options, arena, check->difference);
    }
    result->parts[PART_ACTUAL] = encode_image(options, arena, actual);
}

static sl_reference_check check_image(const sl_options *options, const sl_scene *scene,
                                      const sl_image *actual, const char *renderer,
                                      sl_diags *diags) {
    sl_arena *arena = diags->arena;
    const char *path = sl_reference_get_path(arena, scene->path);
    /* The batched and multipass paths round differently, as two drivers do. */
    renderer = options->multipass ? sl_format(arena, "%s, multipass", renderer) : renderer;
    sl_reference_check check =
        sl_reference_compare(options, path, actual, renderer, scene->tolerance, diags);
    if (options->update && check.status != SL_TEST_PASSED && !diags->error_count) {
        /* --update is a request to replace references, whichever program wrote them. */
        sl_output_write(options, (sl_output){path, SL_OUTPUT_PNG},
                        sl_image_encode_reference_png(arena, actual, options->alpha, renderer),
                        diags);
        check.status = SL_TEST_UPDATED;
    } else if (check.status == SL_TEST_NO_REFERENCE) {
        check.summary = sl_format(arena, "'%s' is missing; --update creates it", path);
    }
    return check;
}

void sl_run_test_job(const sl_options *options, const sl_job *job, sl_engine *engine,
                     sl_job_result *result) {
    sl_diags *diags = result->diags;
    sl_frame_request request = {.input = job->input, .options.multipass = options->multipass};
    const sl_image *actual = sl_engine_render_input(engine, &request, diags->arena, diags);
    sl_job_cancel_timeout();
    const sl_scene *scene = engine->scene;
    if (!scene) {
        return;
    }
    check_completeness(scene, diags);
    sl_job_apply_strict_option(options, diags);
    sl_reference_check check = {SL_TEST_ERROR, ""};
    if (actual && !diags->error_count) {
        check = check_image(options, scene, actual, sl_renderer_get_name(engine->renderer), diags);
    }
    if (actual && options->report) {
        add_report_images(options, actual, &check, result);
    }
    sl_buf part = {.arena = diags->arena};
    sl_buf_add_char(&part, (char)check.status);
    sl_buf_add_str(&part, (sl_str){check.summary, strlen(check.summary) + 1});
    if (check.status != SL_TEST_PASSED) {
        list_shaders(&part, scene);
    }
    result->parts[PART_RESULT] = sl_buf_to_str(&part);
}

static sl_str copy_part(sl_arena *arena, const sl_job_result *job_result, size_t part) {
    sl_str bytes = job_result->parts[part];
    return (sl_str){bytes.length ? sl_str_copy(arena, bytes) : "", bytes.length};
}

static sl_test_result convert_result(sl_arena *arena, const char *path,
                                     const sl_job_result *job_result) {
    sl_buf diagnostics = {.arena = arena};
    sl_diags_format(job_result->diags, &diagnostics);
    sl_test_result result = {
        .path = path,
        .summary = "",
        .shaders = "",
        .diagnostics = sl_buf_to_str(&diagnostics).data,
        .milliseconds = job_result->milliseconds,
        .expected = copy_part(arena, job_result, PART_EXPECTED),
        .actual = copy_part(arena, job_result, PART_ACTUAL),
        .difference = copy_part(arena, job_result, PART_DIFFERENCE),
    };
    sl_str part = copy_part(arena, job_result, PART_RESULT);
    if (part.length) {
        result.status = (sl_test_status)part.data[0];
        result.summary = part.data + 1;
        result.shaders = result.summary + strlen(result.summary) + 1;
    }
    for (size_t i = 0; i < job_result->diags->list.count; i++) {
        if (job_result->diags->list.items[i]->severity == SL_ERROR) {
            result.status = SL_TEST_ERROR;
            result.summary = sl_strdup(arena, job_result->diags->list.items[i]->message);
            break;
        }
    }
    return result;
}

static void record_result(test_command *command, const sl_test_result *result) {
    sl_arena *arena = command->options->arena;
    SL_PUSH(arena, &command->run.results, *result);
    command->run.counts[result->status]++;
    if (result->status == SL_TEST_PASSED) {
        sl_console_print_line(command->console, stdout, "ok    %s", result->path);
    } else if (result->status == SL_TEST_UPDATED) {
        sl_console_print_line(command->console, stdout, "wrote %s: %s",
                              sl_reference_get_path(arena, result->path), result->summary);
    } else {
        sl_console_print_line(command->console, stdout, "FAIL  %s: %s", result->path,
                              result->summary);
        sl_string_list shaders = {0};
        sl_split(arena, result->shaders, "\n", &shaders);
        for (size_t i = 0; i < shaders.count; i++) {
            sl_console_print_line(command->console, stdout, "      %s", shaders.items[i]);
        }
    }
}

static void finish_test(void *state, size_t job, const sl_job_result *job_result) {
    test_command *command = state;
    sl_arena *arena = command->options->arena;
    sl_test_result result = convert_result(arena, command->jobs[job].input->path, job_result);
    if (*job_result->renderer && !*command->run.renderer) {
        command->run.renderer = sl_strdup(arena, job_result->renderer);
    }
    record_result(command, &result);
    if (sl_test_status_is_failure(result.status) && !job_result->diags->error_count) {
        sl_console_annotate(command->console, result.path, result.summary);
    }
}

/* The search's errors are failed tests too, so that the reports agree with the exit status. */
static void record_search_errors(test_command *command) {
    const sl_diags *diags = command->console->diags;
    for (size_t i = 0; i < diags->list.count; i++) {
        const sl_diag *diag = diags->list.items[i];
        if (diag->severity == SL_ERROR) {
            record_result(command,
                          &(sl_test_result){diag->file, SL_TEST_ERROR, diag->message, "", ""});
        }
    }
}

static sl_output get_html_output(const sl_options *options) {
    return (sl_output){sl_path_join(options->arena, options->report, "index.html"), SL_OUTPUT_HTML,
                       .is_derived = true};
}

static sl_output get_junit_output(const sl_options *options) {
    return (sl_output){options->junit, SL_OUTPUT_JUNIT};
}

static void write_reports(const test_command *command) {
    const sl_options *options = command->options;
    sl_console *console = command->console;
    if (options->junit) {
        sl_output_write(options, get_junit_output(options),
                        sl_report_format_junit(options->arena, &command->run), console->diags);
    }
    if (options->report) {
        sl_output page = get_html_output(options);
        if (sl_output_write(options, page, sl_report_format_html(options->arena, &command->run),
                            console->diags)) {
            sl_console_print_line(console, stdout, "report: %s", page.path);
        }
    } else if (command->run.counts[SL_TEST_DIFFERS]) {
        puts("--report DIR shows the differences; --update accepts them");
    }
    sl_console_flush(console);
}

sl_status sl_run_test(const sl_options *options, sl_console *console) {
    if ((options->junit && !sl_output_check(options, get_junit_output(options), console->diags)) ||
        (options->report && !sl_output_check(options, get_html_output(options), console->diags))) {
        return SL_STATUS_FAILED;
    }
    sl_arena *arena = options->arena;
    sl_input_list found =
        sl_search_inputs(options, is_test_file, "scenes or materials to test", console->diags);
    remove_references(arena, &found, console->diags);
    sl_status status = sl_check_preview_options(options, &found.paths);
    if (status) {
        return status;
    }
    sl_string_list paths = sl_shard_get_paths(options, &found.paths);
    test_command command = {options, console, sl_jobs_create(options, &paths), {.renderer = ""}};
    for (size_t i = 0; i < found.excluded_paths.count; i++) {
        command.run.excluded_count +=
            !sl_ends_with_nocase(found.excluded_paths.items[i], SL_REFERENCE_SUFFIX);
    }

    record_search_errors(&command);
    status = sl_job_batch_run(
        &(sl_job_batch){options, console, command.jobs, paths.count, &command, finish_test});
    if (status == SL_STATUS_NO_OPENGL) {
        return status;
    }
    write_reports(&command);
    if (*command.run.renderer) {
        printf("renderer: %s\n", command.run.renderer);
    }
    puts(sl_test_run_format_summary(arena, &command.run));
    return SL_MAX(status,
                  sl_test_run_count_failures(&command.run) ? SL_STATUS_FAILED : SL_STATUS_OK);
}
