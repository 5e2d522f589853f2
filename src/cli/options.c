#include "cli/options.h"

#include <ctype.h>
#include <getopt.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_FPS = 30, DEFAULT_TURNTABLE_FRAMES = 90, DEFAULT_TIMEOUT = 60 };

static const struct {
    const char *name, *operands;
    size_t min, max;
    const char *summary, *details;
} commands[SL_COMMAND_COUNT] = {
    {"render", "INPUT... -o OUT", 1, SIZE_MAX, "Render to PNG, with no display",
     "With one input, OUT is a PNG file. With several, or a directory, OUT is a directory that "
     "gets\n"
     "one PNG each, and a bad input does not stop the rest."},
    {"view", "[INPUT]", 0, 1, "Open the viewer, which reloads whatever changes on disk",
     "With no input it opens the gallery."},
    {"check", "PATH...", 1, SIZE_MAX, "Compile and link shaders; validate materials and scenes",
     "Every SubShader, pass and keyword is compiled by Unity's rules, and the passes that can be "
     "drawn\nare linked with the driver. Directories are searched. An include file stands for the "
     "shaders\nthat include it."},
    {"glsl", "SHADER", 1, 1, "Print each pass's tags, render state and GLSL",
     "It also says whether each ForwardAdd pass fuses, and if not, why. It needs no OpenGL.\n"
     "Given a material, it uses that material's values and keywords."},
    {"test", "PATH...", 1, SIZE_MAX, "Compare renders with their reference images",
     "Each scene or material NAME is compared with NAME.expected.png beside it. Directories are\n"
     "searched. A missing reference fails, and so does finding no tests."},
    {"bench", "INPUT", 1, 1, "Time entire frames",
     "Each frame is culled, sorted, drawn and finished from scratch, shadow maps included."},
    {"debug", "INPUT", 1, 1, "Print what the shaders compute at one pixel",
     "It lists every draw that covers the pixel, with its inputs, its uniforms and each "
     "assignment\n"
     "that your fragment or surface code executes there."},
    {"new", "KIND PATH", 2, 3, "Create a shader, material or scene",
     "KIND is shader, material or scene. It never overwrites a file."},
    {"lsp", "", 0, 0, "Run a language server for ShaderLab and HLSL",
     "It speaks the Language Server Protocol on standard input and output, and needs no OpenGL."},
};

enum {
    RENDER = 1 << SL_COMMAND_RENDER,
    VIEW = 1 << SL_COMMAND_VIEW,
    CHECK = 1 << SL_COMMAND_CHECK,
    GLSL = 1 << SL_COMMAND_GLSL,
    TEST = 1 << SL_COMMAND_TEST,
    BENCH = 1 << SL_COMMAND_BENCH,
    DEBUGGER = 1 << SL_COMMAND_DEBUG,
    NEW = 1 << SL_COMMAND_NEW,
    DRAWING = RENDER | VIEW | TEST | BENCH | DEBUGGER,
    WORKING = RENDER | CHECK | TEST | BENCH | DEBUGGER,
    EVERY = (1 << SL_COMMAND_COUNT) - 1,
};

typedef struct option_row option_row;

/* Returns NULL on success, or else a description of the expected value. */
typedef const char *option_reader(sl_options *options, const option_row *row, const char *value);

struct option_row {
    const char *name, *value_name;
    unsigned commands;
    const char *help;
    option_reader *read;
    size_t field;
    double min, max;
    char letter;
};

#define FIELD(member) offsetof(sl_options, member)
#define FIELD_OF(type, options, row) (*(type *)((char *)(options) + (row)->field))

static const char *read_flag(sl_options *options, const option_row *row, const char *value) {
    (void)value;
    FIELD_OF(bool, options, row) = true;
    return NULL;
}

static const char *read_text(sl_options *options, const option_row *row, const char *value) {
    FIELD_OF(const char *, options, row) = value;
    return *value ? NULL : "a value";
}

static bool parse_number(const char *text, const option_row *row, double *number) {
    char *end = NULL;
    *number = strtod(text, &end);
    return end > text && !*end && *number >= row->min && *number <= row->max;
}

static const char *read_integer(sl_options *options, const option_row *row, const char *value) {
    double number = 0;
    if (!parse_number(value, row, &number) || number != floor(number)) {
        return sl_format(options->arena, "an integer from %.0f to %.0f", row->min, row->max);
    }
    FIELD_OF(int, options, row) = (int)number;
    return NULL;
}

static const char *read_real(sl_options *options, const option_row *row, const char *value) {
    double number = 0;
    if (!parse_number(value, row, &number)) {
        return sl_format(options->arena, "a number from %.10g to %.10g", row->min, row->max);
    }
    FIELD_OF(float, options, row) = (float)number;
    return NULL;
}

static const char *read_time(sl_options *options, const option_row *row, const char *value) {
    options->overrides.has_time = true;
    return read_real(options, row, value);
}

static const char *read_msaa(sl_options *options, const option_row *row, const char *value) {
    bool is_valid =
        !read_integer(options, row, value) && __builtin_popcount(options->overrides.msaa) == 1;
    return is_valid ? NULL : "1, 2, 4, 8 or 16";
}

static bool parse_pair(const char *text, const char *separators, const option_row *row, int *first,
                       int *second) {
    char *end = NULL;
    long a = strtol(text, &end, 10);
    long b = *end && strchr(separators, *end) ? strtol(end + 1, &end, 10) : 0;
    *first = (int)a;
    *second = (int)b;
    return !*end && SL_MIN(a, b) >= 1 && SL_MAX(a, b) <= (long)row->max;
}

static const char *read_size(sl_options *options, const option_row *row, const char *value) {
    return parse_pair(value, "xX", row, &options->overrides.width, &options->overrides.height)
               ? NULL
               : sl_format(options->arena, "a size such as 1280x720, each dimension from 1 to %.0f",
                           row->max);
}

static const char *read_shard(sl_options *options, const option_row *row, const char *value) {
    bool is_valid = parse_pair(value, "/", row, &options->shard, &options->shard_count) &&
                    options->shard <= options->shard_count;
    return is_valid ? NULL : "a shard such as 1/4, from 1/N to N/N";
}

static bool parse_integer(sl_options *options, sl_str text, const option_row *row, int *value) {
    double number = 0;
    bool is_valid =
        parse_number(sl_str_copy(options->arena, text), row, &number) && number == floor(number);
    *value = is_valid ? (int)number : 0;
    return is_valid;
}

static const char *read_pixel(sl_options *options, const option_row *row, const char *value) {
    const char *comma = strchr(value, ',');
    bool is_valid =
        comma &&
        parse_integer(options, (sl_str){value, (size_t)(comma - value)}, row, &options->pixel_x) &&
        parse_integer(options, sl_str_from_cstring(comma + 1), row, &options->pixel_y);
    return is_valid ? NULL : "a column and a row, such as 32,40";
}

/* From the right, since a Windows path contains a colon. */
static const char *read_watch(sl_options *options, const option_row *row, const char *value) {
    const char *name = strrchr(value, ':');
    const char *line = name ? memrchr(value, ':', (size_t)(name - value)) : NULL;
    if (!line || line == value || !name[1] ||
        !parse_integer(options, (sl_str){line + 1, (size_t)(name - line - 1)}, row,
                       &options->watch.line)) {
        return "a file, a line and a variable, such as Toon.shader:21:rim";
    }
    options->watch.mode = SL_DEBUG_WATCH;
    options->watch.file = sl_str_copy(options->arena, (sl_str){value, (size_t)(line - value)});
    options->watch.name = name + 1;
    return NULL;
}

static const char *read_setting(sl_options *options, const option_row *row, const char *value) {
    SL_PUSH(options->arena, &FIELD_OF(sl_string_list, options, row), value);
    return *value != '=' && strchr(value, '=') ? NULL : "a name and a value, such as _Gloss=20";
}

static const char *read_list(sl_options *options, const option_row *row, const char *value) {
    sl_split(options->arena, value, ", ", &FIELD_OF(sl_string_list, options, row));
    return NULL;
}

static const char *read_directory(sl_options *options, const option_row *row, const char *value) {
    SL_PUSH(options->arena, &FIELD_OF(sl_string_list, options, row), value);
    return sl_path_is_directory(value) ? NULL : "an existing directory";
}

static const char *read_glob(sl_options *options, const option_row *row, const char *value) {
    SL_PUSH(options->arena, &FIELD_OF(sl_string_list, options, row), value);
    return *value ? NULL : "a pattern such as '*.mat'";
}

static const char *read_tolerance(sl_options *options, const option_row *row, const char *value) {
    size_t length = strcspn(value, ",");
    double color = 0;
    double pixels = -1;
    bool is_valid =
        parse_number(sl_str_copy(options->arena, (sl_str){value, length}), row, &color) &&
        (!value[length] || parse_number(value + length + 1, &(option_row){.max = 1}, &pixels));
    options->tolerance = (sl_tolerance){(float)color, (float)pixels};
    return is_valid ? NULL
                    : "a channel difference from 0 to 255 and optionally a fraction of pixels from "
                      "0 to 1, such as 12,0.005";
}

static const char *read_variants(sl_options *options, const option_row *row, const char *value) {
    static const char *const names[] = {[SL_COVER_EACH_KEYWORD] = "keywords",
                                        [SL_COVER_KEYWORD_PAIRS] = "all",
                                        [SL_COVER_DEFAULT_VARIANT] = "lights"};
    for (size_t i = 0; i < SL_COUNT(names); i++) {
        if (strcmp(value, names[i]) == 0) {
            FIELD_OF(sl_variant_coverage, options, row) = (sl_variant_coverage)i;
            return NULL;
        }
    }
    return "'keywords', 'all' or 'lights'";
}

static const char *read_color_space(sl_options *options, const option_row *row, const char *value) {
    bool is_valid = strcmp(value, "gamma") == 0 || strcmp(value, "linear") == 0;
    return is_valid ? read_text(options, row, value) : "'gamma' or 'linear'";
}

static const char *read_environment(sl_options *options, const option_row *row, const char *value) {
    sl_buf known = {.arena = options->arena};
    for (size_t i = 0; sl_preview_get_environment_name(i); i++) {
        if (strcmp(value, sl_preview_get_environment_name(i)) == 0) {
            return read_text(options, row, value);
        }
        sl_buf_printf(&known, "%s%s", i ? ", " : "one of ", sl_preview_get_environment_name(i));
    }
    return sl_buf_to_str(&known).data;
}

static const char *read_graphics_api(sl_options *options, const option_row *row,
                                     const char *value) {
    bool is_known = strcmp(value, "direct3d") == 0 || strcmp(value, "opengl") == 0;
    return is_known ? read_text(options, row, value) : "direct3d or opengl";
}

static const char *read_unity_version(sl_options *options, const option_row *row,
                                      const char *value) {
    return sl_unity_version_parse(value) ? read_text(options, row, value)
                                         : "a Unity version such as 2022.3";
}

static const option_row rows[] = {
    {"output", "OUT", RENDER, "Output PNG file, animated WebP file or directory", read_text,
     FIELD(output), .letter = 'o'},
    {"frames", "N", RENDER, "Write a numbered sequence of N frames", read_integer, FIELD(frames), 1,
     100000},
    {"fps", "F", RENDER, "Frames per second of the sequence (default 30)", read_real, FIELD(fps),
     0.001, 100000},
    {"turntable", NULL, RENDER, "Orbit the camera once over --frames (default 90)", read_flag,
     FIELD(turntable)},
    {"sweep", "WHAT", RENDER, "Vary _Name=FROM..TO, _Name=A:B:C, or KEYWORD,KEYWORD", read_text,
     FIELD(sweep)},
    {"steps", "N", RENDER, "Values in a FROM..TO sweep (default 5)", read_integer, FIELD(steps), 2,
     1000},
    {"sheet", NULL, RENDER, "Put every image on one labeled contact sheet", read_flag,
     FIELD(sheet)},
    {"columns", "N", RENDER, "Images per row of the sheet", read_integer, FIELD(columns), 1, 1000},
    {"watch", "FILE:LINE:NAME", RENDER, "Draw the value that variable NAME has after that line",
     read_watch, .min = 1, .max = INT32_MAX},
    {"update", NULL, TEST, "Write the references that are missing or differ", read_flag,
     FIELD(update)},
    {"report", "DIR", TEST, "Write a self-contained DIR/index.html", read_text, FIELD(report)},
    {"junit", "FILE", TEST, "Write JUnit XML", read_text, FIELD(junit)},
    {"tolerance", "COLOR[,PIXELS]", TEST, "Override each scene's tolerance", read_tolerance,
     .max = UINT8_MAX},
    {"variants", "WHICH", CHECK, "'keywords' (default), 'all' for pairs, or 'lights' for neither",
     read_variants, FIELD(variant_coverage)},
    {"pass", "PASS", GLSL, "Only this pass: its number from 0, its name or its LightMode",
     read_text, FIELD(pass)},
    {"hlsl", NULL, GLSL, "Print the ShaderLab and HLSL that a .shadergraph becomes", read_flag,
     FIELD(hlsl)},
    {"fused", NULL, GLSL, "Also print the program that a ForwardAdd pass fuses into", read_flag,
     FIELD(fused)},
    {"frames", "N", BENCH, "Frames to time (default: 10 to 200, for about 3 seconds)", read_integer,
     FIELD(frames), 1, 1000000},
    {"pixel", "X,Y", DEBUGGER, "The pixel to trace, from 0,0 at the top left", read_pixel,
     .max = 32767},
    {"json", NULL, CHECK | DEBUGGER | GLSL | BENCH, "Print JSON", read_flag, FIELD(json)},
    {"template", "NAME", NEW, "For a shader: lit (default), unlit, surface, urp-lit or urp-unlit",
     read_text, FIELD(template)},
    {"shader", "SHADER", NEW, "For a material: a shader's file or name (default Standard)",
     read_text, FIELD(shader)},
    {"material", "FILE", NEW, "For a scene: the material or shader to show", read_text,
     FIELD(material)},
    {"scale", "N", VIEW, "Size of the panels and their text (default: the display's)", read_real,
     FIELD(scale), 0.5, 8},
    {"size", "WxH", DRAWING, "Output image size in pixels", read_size, .max = 32768},
    {"time", "SECONDS", DRAWING, "The value of _Time.y, which also drives spin", read_time,
     FIELD(overrides.time), -1e9, 1e9},
    {"msaa", "N", DRAWING, "Samples per pixel", read_msaa, FIELD(overrides.msaa), 1, 16},
    {"color-space", "SPACE", DRAWING, "'gamma' or 'linear' (default: the scene's or project's)",
     read_color_space, FIELD(overrides.color_space)},
    {"mesh", "NAME|FILE", DRAWING, "Preview mesh for a standalone shader or material", read_text,
     FIELD(overrides.mesh)},
    {"environment", "NAME", DRAWING, "Preview environment for any input but a scene",
     read_environment, FIELD(overrides.environment)},
    {"set", "_Name=VALUE", DRAWING | CHECK | GLSL,
     "Set a property to numbers with commas, a color or a path", read_setting,
     FIELD(overrides.settings)},
    {"keywords", "A,B", DRAWING | CHECK | GLSL, "Enable these shader keywords", read_list,
     FIELD(overrides.keywords)},
    {"graphics-api", "API", EVERY & ~NEW,
     "The conventions that shaders see: direct3d (default) or opengl", read_graphics_api,
     FIELD(overrides.graphics_api)},
    {"unity-version", "V", EVERY & ~NEW, "Sets UNITY_VERSION (default: the project's, else 2022.3)",
     read_unity_version, FIELD(overrides.unity_version)},
    {"include", "DIR", EVERY, "Also search here for includes and shader names", read_directory,
     FIELD(include_directories), .letter = 'I'},
    {"multipass", NULL, (DRAWING & ~DEBUGGER) | CHECK | GLSL,
     "No fusion and no instancing: the multipass path", read_flag, FIELD(multipass)},
    {"alpha", NULL, RENDER | TEST, "Keep the alpha that shaders leave; PNGs are otherwise opaque",
     read_flag, FIELD(alpha)},
    {"exclude", "GLOB", RENDER | CHECK | TEST, "Skip matching inputs (repeatable)", read_glob,
     FIELD(exclude_globs)},
    {"strict", NULL, RENDER | CHECK | TEST, "Treat warnings as errors", read_flag, FIELD(strict)},
    {"shard", "I/N", RENDER | CHECK | TEST, "Process only shard I of N of the inputs", read_shard,
     .max = 1000000},
    {"jobs", "N", WORKING, "Worker processes (default: one per core; 0 for none, to debug)",
     read_integer, FIELD(jobs), 0, 256, 'j'},
    {"timeout", "SECONDS", WORKING, "Time limit per input (default 60; 0 for none)", read_real,
     FIELD(timeout), 0, 1e6},
    {"help", NULL, EVERY, "Print this help", .letter = 'h'},
};

/* getopt_long returns a row's letter if it has one, and otherwise this plus its index. */
enum { FIRST_ROW_CODE = 256 };

static int get_option_code(const option_row *row) {
    return row->letter ? row->letter : FIRST_ROW_CODE + (int)(row - rows);
}

static bool is_command_option(const option_row *row, sl_command command) {
    return row->commands & (1U << command);
}

bool sl_command_is_verification(sl_command command) {
    return command == SL_COMMAND_CHECK || command == SL_COMMAND_TEST;
}

const char *sl_command_get_name(sl_command command) {
    return commands[command].name;
}

void sl_print_overview(void) {
    puts("Usage: shadelab COMMAND [OPTION]...\n\n"
         "Render Unity .shader files of the built-in pipeline, with no Unity installed.\n\n"
         "Commands:");
    for (size_t i = 0; i < SL_COUNT(commands); i++) {
        printf("  %-7s %-16s %s\n", commands[i].name, commands[i].operands, commands[i].summary);
    }
    puts(
        "\nINPUT is a scene (.json, .unity), a material (.json, .mat), a .shader, a .shadergraph,\n"
        "a .prefab or a model (.fbx, .gltf, .glb, .vrm, .obj).\n"
        "'shadelab COMMAND --help' lists a command's options; 'shadelab --version' prints the\n"
        "version.\n\n"
        "Exit status: 0 success; 1 an input is invalid or a comparison failed; 2 usage error;\n"
        "3 no usable OpenGL; 4 a worker crashed.");
}

static void print_help(sl_arena *arena, sl_command command) {
    printf("Usage: shadelab %s %s [OPTION]...\n\n%s.\n%s\n\nOptions:\n", commands[command].name,
           commands[command].operands, commands[command].summary, commands[command].details);
    for (const option_row *row = rows; row < rows + SL_COUNT(rows); row++) {
        if (is_command_option(row, command)) {
            printf("  %-3s --%-17s  %s\n", row->letter ? sl_format(arena, "-%c,", row->letter) : "",
                   sl_format(arena, "%s %s", row->name, row->value_name ? row->value_name : ""),
                   row->help);
        }
    }
}

sl_status sl_report_usage_error(const sl_options *options, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)fprintf(stderr, "shadelab: error: %s\nhelp: see 'shadelab %s --help'\n",
                  sl_vformat(options->arena, format, arguments),
                  sl_command_get_name(options->command));
    va_end(arguments);
    return SL_STATUS_USAGE;
}

static sl_status reject_unknown_option(const sl_options *options, const char *argument) {
    if (optopt > 0 && !sl_starts_with(argument, "--")) {
        return sl_report_usage_error(options, "unknown option '-%c'",
                                     isprint(optopt) ? optopt : '?');
    }
    const char *name = argument + strspn(argument, "-");
    sl_suggestion nearest = {.wanted = {name, strcspn(name, "=")}};
    for (const option_row *row = rows; row < rows + SL_COUNT(rows); row++) {
        if (is_command_option(row, options->command)) {
            sl_suggestion_add_candidate(&nearest, sl_str_from_cstring(row->name));
        }
    }
    return nearest.best.length
               ? sl_report_usage_error(options, "unknown option '%s'; did you mean '--%.*s'?",
                                       argument, SL_STR_ARG(nearest.best))
               : sl_report_usage_error(options, "unknown option '%s'", argument);
}

static const option_row *find_option_by_code(int code) {
    for (const option_row *row = rows; row < rows + SL_COUNT(rows); row++) {
        if (get_option_code(row) == code) {
            return row;
        }
    }
    return NULL;
}

static sl_status apply_option(sl_options *options, int code, const char *argument,
                              sl_string_list *given_names) {
    if (code == 1) {
        SL_PUSH(options->arena, &options->inputs, optarg);
        return SL_STATUS_OK;
    }
    if (code == ':') {
        return sl_report_usage_error(options, "'%s' needs a value", argument);
    }
    const option_row *row = find_option_by_code(code);
    if (!row) {
        return reject_unknown_option(options, argument);
    }
    SL_PUSH(options->arena, given_names, row->name);
    const char *expected = row->read(options, row, optarg);
    return expected ? sl_report_usage_error(options, "--%s needs %s, not '%s'", row->name, expected,
                                            optarg)
                    : SL_STATUS_OK;
}

static sl_status check_operand_count(const sl_options *options) {
    size_t max = commands[options->command].max;
    if (options->inputs.count > max) {
        return sl_report_usage_error(options, "'%s' is one argument too many",
                                     options->inputs.items[max]);
    }
    return options->inputs.count < commands[options->command].min
               ? sl_report_usage_error(options, "'%s' needs %s",
                                       sl_command_get_name(options->command),
                                       commands[options->command].operands)
               : SL_STATUS_OK;
}

static sl_status check_option_effects(const sl_options *options,
                                      const sl_string_list *given_names) {
    const struct {
        const char *name;
        bool has_effect;
        const char *condition;
    } requirements[] = {
        {"fps", options->frames > 0, "without --frames or --turntable"},
        {"steps", options->sweep && strstr(options->sweep, ".."), "without --sweep _Name=FROM..TO"},
        {"columns", options->sheet, "without --sheet"},
        {"fused", !options->multipass, "with --multipass"},
        {"fused", !options->hlsl, "with --hlsl"},
        {"pass", !options->hlsl, "with --hlsl"},
        {"json", !options->hlsl, "with --hlsl"},
        {"timeout", options->jobs != 0 || options->timeout == 0, "with --jobs 0"},
    };
    for (size_t i = 0; i < SL_COUNT(requirements); i++) {
        if (!requirements[i].has_effect &&
            sl_string_list_contains(given_names, requirements[i].name)) {
            return sl_report_usage_error(options, "--%s has no effect %s", requirements[i].name,
                                         requirements[i].condition);
        }
    }
    return SL_STATUS_OK;
}

sl_status sl_check_preview_options(const sl_options *options, const sl_string_list *paths) {
    bool is_mesh_unused = options->overrides.mesh && paths->count;
    bool is_environment_unused = options->overrides.environment && paths->count;
    for (size_t i = 0; i < paths->count && (is_mesh_unused || is_environment_unused); i++) {
        /* A missing file is reported when it is opened. */
        sl_input_kind kind = sl_path_exists(paths->items[i]) ? sl_input_detect_kind(paths->items[i])
                                                             : SL_INPUT_UNKNOWN;
        bool is_scene = kind == SL_INPUT_SCENE || kind == SL_INPUT_UNITY_SCENE;
        is_mesh_unused &= is_scene || kind == SL_INPUT_OBJECTS;
        is_environment_unused &= is_scene;
    }
    if (is_mesh_unused) {
        return sl_report_usage_error(options,
                                     "--mesh has no effect: no input is a shader or material");
    }
    return is_environment_unused
               ? sl_report_usage_error(options,
                                       "--environment has no effect: every input is a scene")
               : SL_STATUS_OK;
}

bool sl_options_parse(sl_arena *arena, sl_command command, int argc, char **argv,
                      sl_options *options, sl_status *status) {
    *options = (sl_options){arena,
                            command,
                            .tolerance = {-1, -1},
                            .jobs = -1,
                            .pixel_x = -1,
                            .shard = 1,
                            .shard_count = 1,
                            .fps = DEFAULT_FPS,
                            .timeout = DEFAULT_TIMEOUT};
    for (int i = 0; i < argc; i++) {
        SL_PUSH(arena, &options->arguments, argv[i]);
    }
    struct option known[SL_COUNT(rows) + 1] = {0};
    struct option *next = known;
    sl_buf letters = {.arena = arena};
    sl_buf_add(&letters, "-:"); /* operands come in order, as code 1; getopt prints no errors */
    for (const option_row *row = rows; row < rows + SL_COUNT(rows); row++) {
        if (is_command_option(row, command)) {
            *next++ =
                (struct option){row->name, row->value_name != NULL, NULL, get_option_code(row)};
            if (row->letter) {
                sl_buf_printf(&letters, "%c%s", row->letter, row->value_name ? ":" : "");
            }
        }
    }
    *status = SL_STATUS_OK;
    optind = 0;
    sl_string_list given_names = {0};
    while (*status == SL_STATUS_OK) {
        int code = getopt_long(argc, argv, sl_buf_to_str(&letters).data, known, NULL);
        if (code == 'h') {
            print_help(arena, command);
            return false;
        }
        if (code < 0) {
            break;
        }
        *status = apply_option(options, code, argv[optind - 1], &given_names);
    }
    for (int i = optind; i < argc; i++) { /* those after "--" */
        SL_PUSH(arena, &options->inputs, argv[i]);
    }
    options->frames =
        options->turntable && !options->frames ? DEFAULT_TURNTABLE_FRAMES : options->frames;
    *status = *status ? *status : check_operand_count(options);
    *status = *status ? *status : check_option_effects(options, &given_names);
    *status = *status ? *status : sl_check_preview_options(options, &options->inputs);
    return *status == SL_STATUS_OK;
}
