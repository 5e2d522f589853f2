#include "cli/output.h"

#include "assets/image/image.h"
#include "cli/readable_roots.h"
#include "platform/filesystem.h"
#include "platform/read_policy.h"

#include <string.h>

enum { PREFIX_SIZE = 1024 };

typedef struct format_info {
    const char *name, *extension;
    const char *magic;                   /* near the start of every file of this format */
    bool (*is_ours)(const char *prefix); /* NULL if our files carry no mark */
} format_info;

static bool is_our_report(const char *prefix) {
    return strstr(prefix, "<title>shadelab") != NULL;
}

static const format_info formats[] = {
    [SL_OUTPUT_PNG] = {"PNG", ".png", "\x89PNG\r\n", sl_png_has_shadelab_signature},
    [SL_OUTPUT_WEBP] = {"WebP", ".webp", "WEBPVP8"},
    [SL_OUTPUT_HTML] = {"HTML", ".html", "<html", is_our_report},
    [SL_OUTPUT_JUNIT] = {"JUnit XML", ".xml", "<testsuite"},
};

/* The directories that a link may point into: those of the project that holds it. */
static sl_string_list list_link_roots(sl_arena *arena, const sl_options *options,
                                      const char *link_path, bool is_last_component) {
    const char *directory = sl_path_get_directory(arena, link_path);
    const char *candidates[] = {sl_find_work_tree(arena, directory),
                                sl_path_find_project_root(arena, link_path)};
    sl_string_list roots = {0};
    for (size_t i = 0; i < SL_COUNT(candidates); i++) {
        const char *root = candidates[i] ? sl_path_resolve(arena, candidates[i]) : NULL;
        if (root) {
            SL_PUSH(arena, &roots, root);
        }
    }
    /* Outside a project: the working directory, or a named directory, that holds the link. */
    for (size_t i = 0; !candidates[0] && !candidates[1] && i <= options->inputs.count; i++) {
        const char *root = sl_path_resolve(arena, i ? options->inputs.items[i - 1] : ".");
        if (root && sl_path_is_inside(directory, root)) {
            SL_PUSH(arena, &roots, root);
        }
    }
    /* A linked directory elsewhere, such as /home or /tmp, is part of the system's layout. */
    if (!roots.count && is_last_component) {
        SL_PUSH(arena, &roots, directory);
    }
    return roots;
}

static bool leads_to_named_input(sl_arena *arena, const sl_options *options, const char *prefix) {
    for (size_t i = 0; options->command != SL_COMMAND_NEW && i < options->inputs.count; i++) {
        if (sl_path_is_inside(sl_path_to_absolute(arena, options->inputs.items[i]),
                              sl_path_to_absolute(arena, prefix))) {
            return true;
        }
    }
    return false;
}

/* The target of the link `prefix` if that is outside its project; otherwise NULL. */
static const char *find_escaping_target(sl_arena *arena, const sl_options *options,
                                        const char *prefix, bool is_last_component) {
    if (sl_file_get_link_info(prefix).type != SL_FILE_TYPE_LINK ||
        (!is_last_component && leads_to_named_input(arena, options, prefix))) {
        return NULL;
    }
    const char *directory = sl_path_resolve(arena, sl_path_get_directory(arena, prefix));
    const char *target = sl_path_resolve(arena, prefix); /* a dangling link is itself replaced */
    if (!directory || !target || sl_path_is_inside(directory, "/dev") ||
        sl_path_is_inside(directory, "/proc")) {
        return NULL;
    }
    const char *link_path = sl_path_join(arena, directory, sl_path_get_name(prefix));
    sl_string_list roots = list_link_roots(arena, options, link_path, is_last_component);
    return roots.count && !sl_roots_contain(&roots, target) ? target : NULL;
}

bool sl_output_check_links(const sl_options *options, const char *path, sl_diags *diags) {
    sl_arena *arena = diags->arena;
    for (const char *prefix = path;;) {
        const char *target = find_escaping_target(arena, options, prefix, prefix == path);
        if (target) {
            sl_diag *diag = sl_diag_error(
                diags, SL_E_IO, SL_FILE_SPAN(path),
                "cannot write '%s': the link '%s' leads out of the project", path, prefix);
            sl_diag_help(diag, "remove the link, or name its target '%s' directly", target);
            return false;
        }
        const char *parent = sl_path_get_directory(arena, prefix);
        if (strcmp(parent, prefix) == 0) {
            break;
        }
        prefix = parent;
    }
    return true;
}

static bool check_existing_file(sl_output output, sl_diags *diags) {
    sl_file_info info = sl_file_get_info(output.path);
    if (info.type != SL_FILE_TYPE_REGULAR || !info.size) {
        return true;
    }
    const format_info *format = &formats[output.format];
    char prefix[PREFIX_SIZE + 1] = {0};
    size_t length = sl_file_read_prefix(output.path, prefix, PREFIX_SIZE);
    if (output.is_derived && !(format->is_ours && format->is_ours(prefix))) {
        sl_diag *diag =
            sl_diag_error(diags, SL_E_IO, SL_FILE_SPAN(output.path),
                          "refusing to overwrite '%s', which shadelab did not write", output.path);
        sl_diag_help(diag, "choose another output directory, or delete the file");
        return false;
    }
    /* The extension decides unless the content shows otherwise: pom.xml is not a JUnit file. */
    const char *resolved = sl_path_resolve(diags->arena, output.path);
    bool has_extension =
        resolved && sl_ends_with_nocase(resolved, format->extension) && prefix[0] != '<';
    if (!has_extension && !memmem(prefix, length, format->magic, strlen(format->magic)) &&
        !sl_starts_with(output.path, "/dev/")) {
        sl_diag *diag = sl_diag_error(diags, SL_E_IO, SL_FILE_SPAN(output.path),
                                      "refusing to overwrite '%s', which is not a %s file",
                                      output.path, format->name);
        sl_diag_help(diag, "choose a new name that ends in %s", format->extension);
        return false;
    }
    return true;
}

bool sl_output_check(const sl_options *options, sl_output output, sl_diags *diags) {
    return sl_output_check_links(options, output.path, diags) && check_existing_file(output, diags);
}

bool sl_output_check_dependencies(const char *path, const char *input_path,
                                  const sl_file_dependencies *dependencies, sl_diags *diags) {
    sl_file_info output = sl_file_get_info(path);
    for (size_t i = 0; output.type && i < dependencies->paths.count; i++) {
        sl_file_info dependency = sl_file_get_info(dependencies->paths.items[i]);
        if (sl_file_is_same(&output, &dependency)) {
            sl_diag_error(diags, SL_E_IO, SL_FILE_SPAN(input_path),
                          "refusing to overwrite '%s', which this input reads", path);
            return false;
        }
    }
    return true;
}

bool sl_output_write(const sl_options *options, sl_output output, sl_str bytes, sl_diags *diags) {
    return sl_output_check(options, output, diags) &&
           sl_file_write(output.path, bytes, SL_WRITE_REPLACE, diags);
}
