/* render.c: `shadelab render`. */
#include "assets/image/image.h"
#include "assets/image/webp.h"
#include "cli/commands.h"
#include "cli/contact_sheet.h"
#include "cli/output.h"
#include "cli/output_names.h"
#include "cli/sweep.h"
#include "cli/worker_pool.h"
#include "engine/test_texture.h"

#include <string.h>

enum { DEFAULT_CELL_SIZE = 256, MAX_IMAGE_COUNT = 1000000 };

/* With --sheet: the cell's sl_image and pixels, and a byte if the input reads the sheet's file. For
 * an animation, PART_PIXELS is the encoded frame. */
enum { PART_LAYOUT, PART_PIXELS, PART_READS_OUTPUT, PART_HAS_TEST_TEXTURE };

typedef struct caption {
    const char *lines[SL_CAPTION_LINES];
} caption;

typedef struct render_command {
    const sl_options *options;
    sl_console *console;
    SL_LIST(sl_job) jobs;
    SL_LIST(caption) captions; /* one for each job */
    sl_contact_sheet sheet;
    SL_LIST(sl_str) animation_frames;
    bool is_output_an_input;
    size_t failure_count;
    const sl_input_desc *last_failed_input;
} render_command;

static int get_cell_size(int requested_size) {
    return requested_size ? requested_size : DEFAULT_CELL_SIZE;
}

static bool writes_animation(const sl_options *options) {
    return sl_ends_with_nocase(options->output, ".webp") && !sl_path_is_directory(options->output);
}

static sl_output get_output(const sl_options *options, const char *path) {
    return (sl_output){path, writes_animation(options) ? SL_OUTPUT_WEBP : SL_OUTPUT_PNG,
                       .is_derived = strcmp(path, options->output) != 0};
}

static void write_image(const sl_options *options, const char *path, const sl_image *image,
                        sl_diags *diags) {
    sl_output_write(options, get_output(options, path),
                    sl_image_encode_png(diags->arena, image, options->alpha), diags);
}

void sl_run_render_job(const sl_options *options, const sl_job *job, sl_engine *engine,
                       sl_job_result *result) {
    sl_diags *diags = result->diags;
    sl_frame_request request = {
        .input = job->input,
        .time_offset = job->time_offset,
        .is_turntable = options->turntable,
        .orbit_degrees = job->orbit_degrees,
        .options = {.multipass = options->multipass, .debug = options->watch}};
    sl_scene *cell_scene =
        options->sheet ? sl_engine_select_input(engine, job->input, diags) : NULL;
    if (cell_scene && sl_preview_assign_test_texture(cell_scene)) {
        result->parts[PART_HAS_TEST_TEXTURE] = sl_str_from_cstring("1");
    }
    const sl_image *image = sl_engine_render_input(engine, &request, diags->arena, diags);
    sl_job_cancel_timeout();
    sl_job_apply_strict_option(options, diags);
    if (!sl_output_check_dependencies(job->output_path, job->input->path,
                                      &engine->scene_dependencies, diags)) {
        result->parts[PART_READS_OUTPUT] = sl_str_from_cstring("1");
    }
    if (!image || diags->error_count) {
        return;
    }
    if (writes_animation(options)) {
        result->parts[PART_PIXELS] =
            sl_webp_encode_frame(diags->arena, image, options->alpha, diags);
        return;
    }
    if (!options->sheet) {
        write_image(options, job->output_path, image, diags);
        return;
    }
    image = sl_create_thumbnail(diags->arena, image, get_cell_size(options->overrides.width),
                                get_cell_size(options->overrides.height));
    result->parts[PART_LAYOUT] = SL_JOB_RESULT_PART(result, *image);
    result->parts[PART_PIXELS] =
        (sl_str){(const char *)image->bytes, (size_t)image->width * image->height * 4};
}

static void finish_job(void *state, size_t job_index, const sl_job_result *result) {
    render_command *command = state;
    const sl_input_desc *input = command->jobs.items[job_index].input;
    bool has_failed = result->diags->error_count > 0;
    command->failure_count += has_failed;
    command->is_output_an_input |= result->parts[PART_READS_OUTPUT].length > 0;
    if (has_failed && command->jobs.count > 1 && command->last_failed_input != input) {
        command->last_failed_input = input;
        sl_console_print_line(command->console, stderr, "FAIL  %s", input->path);
    }
    if (!has_failed && writes_animation(command->options)) {
        sl_arena *arena = command->options->arena;
        sl_str frame = result->parts[PART_PIXELS];
        SL_PUSH(arena, &command->animation_frames,
                (sl_str){sl_str_copy(arena, frame), frame.length});
    }
    if (command->options->sheet) {
        sl_image image =
            has_failed ? (sl_image){0} : *(const sl_image *)result->parts[PART_LAYOUT].data;
        image.bytes = (uint8_t *)result->parts[PART_PIXELS].data;
        caption text = command->captions.items[job_index];
        if (result->parts[PART_HAS_TEST_TEXTURE].length) {
            text.lines[1] = sl_format(command->options->arena, "%s%s(test texture)", text.lines[1],
                                      *text.lines[1] ? " " : "");
        }
        sl_contact_sheet_fill_cell(&command->sheet, job_index, has_failed ? NULL : &image,
                                   text.lines);
    }
}

static bool is_directory_name(const char *path) {
    return sl_ends_with_nocase(path, "/") || sl_path_is_directory(path);
}

static bool has_one_input(const sl_options *options) {
    return options->inputs.count == 1 && !sl_path_is_directory(options->inputs.items[0]);
}

static bool writes_one_file(const sl_options *options) {
    return options->sheet || writes_animation(options) ||
           (has_one_input(options) && !options->frames && !options->sweep &&
            !is_directory_name(options->output));
}

/* The output path for the input `name`, without its sweep label, frame number and extension. */
static const char *get_output_stem(const sl_options *options, const char *name) {
    const char *output = options->output;
    if (has_one_input(options) && sl_ends_with_nocase(output, ".png") &&
        !is_directory_name(output)) {
        return sl_path_remove_extension(options->arena, output);
    }
    return sl_format(options->arena, "%s%s%s", output, sl_ends_with_nocase(output, "/") ? "" : "/",
                     name);
}

static void add_jobs(render_command *command, const char *path, const char *name,
                     const sl_sweep *sweep) {
    const sl_options *options = command->options;
    sl_arena *arena = options->arena;
    const char *input_stem = get_output_stem(options, name);
    bool is_one_file = writes_one_file(options);
    for (size_t step = 0; step < sweep->count; step++) {
        const char *label = sweep->items[step].label;
        sl_input_desc *input = SL_NEW(arena, sl_input_desc);
        *input = (sl_input_desc){path, sweep->items[step].overrides};
        const char *stem = *label ? sl_format(arena, "%s-%02zu-%s", input_stem, step,
                                              sl_sanitize_file_name(arena, label))
                                  : input_stem;
        for (int frame = 0; frame < SL_MAX(options->frames, 1); frame++) {
            sl_job job = {input, (float)frame / options->fps, sl_format(arena, "%s.png", stem)};
            caption text = {{name, label}};
            if (options->frames) {
                job.orbit_degrees = 360.0F * (float)frame / (float)options->frames;
                job.output_path = sl_format(arena, "%s-%04d.png", stem, frame);
                text.lines[1] =
                    sl_format(arena, "%s%s+%.3g s", label, *label ? " " : "", job.time_offset);
            }
            job.output_path = is_one_file ? options->output : job.output_path;
            SL_PUSH(arena, &command->jobs, job);
            SL_PUSH(arena, &command->captions, text);
        }
    }
}

static bool has_other_format(const char *path) {
    static const char *const extensions[] = {
        ".jpg",    ".jpeg",        ".gif", ".bmp",   ".tga",    ".tif",   ".tiff",
        ".vrm",    ".exr",         ".psd", ".hdr",   ".dds",    ".mp4",   ".json",
        ".shader", ".shadergraph", ".mat", ".unity", ".prefab", ".asset", ".meta",
        ".cginc",  ".hlsl",        ".obj", ".fbx",   ".gltf",   ".glb",
    };
    for (size_t i = 0; i < SL_COUNT(extensions); i++) {
        if (sl_ends_with_nocase(path, extensions[i])) {
            return true;
        }
    }
    return false;
}

static sl_status check_usage(const sl_options *options, const sl_sweep *sweep) {
    const char *output = options->output;
    if (!output) {
        return sl_report_usage_error(options,
                                     "'render' needs -o, the output PNG file or directory");
    }
    if (!sweep->count) {
        return sl_report_usage_error(
            options, "--sweep needs _Name=FROM..TO, _Name=A:B:C or keywords, not '%s'",
            options->sweep);
    }
    if (writes_animation(options)) {
        return options->frames && has_one_input(options) && !options->sheet && !options->sweep
                   ? SL_STATUS_OK
                   : sl_report_usage_error(
                         options,
                         "the animation '%s' needs one input and --turntable or --frames, without "
                         "--sheet or --sweep; still images are PNG",
                         output);
    }
    if (!is_directory_name(output) && has_other_format(output)) {
        return sl_report_usage_error(
            options, "images are written as PNG, but '%s' has the extension of another format",
            output);
    }
    if (!options->sheet && !has_one_input(options) && !is_directory_name(output) &&
        sl_ends_with_nocase(output, ".png")) {
        return sl_report_usage_error(options,
                                     "several inputs need a directory after -o, not '%s'; --sheet "
                                     "combines them in one image",
                                     output);
    }
    return SL_STATUS_OK;
}

static bool create_jobs(render_command *command, const sl_sweep *sweep,
                        const sl_input_list *inputs) {
    const sl_options *options = command->options;
    sl_diags *diags = command->console->diags;
    const char **names = sl_create_output_names(options->arena, inputs);
    sl_indices shard = sl_shard_get_indices(options, &inputs->paths);
    size_t image_count = shard.count * sweep->count * SL_MAX(options->frames, 1);
    if (image_count > MAX_IMAGE_COUNT) {
        sl_diag_error(diags, SL_E_LIMIT, (sl_span){0},
                      "this run has %zu images, expected at most %d", image_count, MAX_IMAGE_COUNT);
        return false;
    }
    for (size_t i = 0; i < shard.count; i++) {
        add_jobs(command, inputs->paths.items[shard.items[i]], names[shard.items[i]], sweep);
    }
    if (image_count && writes_animation(options)) {
        return sl_output_check(options, get_output(options, options->output), diags);
    }
    if (!image_count || !options->sheet) {
        return image_count > 0;
    }
    command->sheet = (sl_contact_sheet){
        .cell_width = get_cell_size(options->overrides.width),
        .cell_height = get_cell_size(options->overrides.height),
        .columns = options->columns || sweep->count == 1 ? options->columns : (int)sweep->count,
    };
    return sl_output_check(options, get_output(options, options->output), diags) &&
           sl_contact_sheet_init(options->arena, &command->sheet, image_count, diags);
}

static void write_animation(const render_command *command) {
    const sl_options *options = command->options;
    sl_diags *diags = command->console->diags;
    sl_str file = sl_webp_create_animation(options->arena, command->animation_frames.items,
                                           command->animation_frames.count, options->fps, diags);
    if (file.data) {
        sl_output_write(options, get_output(options, options->output), file, diags);
    }
}

sl_status sl_run_render(const sl_options *options, sl_console *console) {
    sl_sweep sweep = sl_sweep_parse(options);
    sl_status status = check_usage(options, &sweep);
    if (status) {
        return status;
    }
    sl_input_list inputs =
        sl_search_inputs(options, sl_is_any_input, "shaders, materials or scenes", console->diags);
    status = sl_check_preview_options(options, &inputs.paths);
    render_command command = {options, console};
    if (status || !create_jobs(&command, &sweep, &inputs)) {
        return status;
    }
    size_t job_count = command.jobs.count;
    status = sl_job_batch_run(
        &(sl_job_batch){options, console, command.jobs.items, job_count, &command, finish_job});
    if (status == SL_STATUS_NO_OPENGL) {
        return status;
    }
    if (options->sheet && command.failure_count < job_count && !command.is_output_an_input) {
        write_image(options, options->output, command.sheet.image, console->diags);
    }
    if (writes_animation(options) && !command.failure_count) {
        write_animation(&command);
    }
    if (job_count > 1 || inputs.excluded_paths.count) {
        sl_console_print_line(
            console, stderr, "%s rendered, %zu failed%s",
            sl_format_count(options->arena, job_count - command.failure_count, "image"),
            command.failure_count,
            sl_format_excluded_count(options->arena, inputs.excluded_paths.count));
    }
    return status;
}
