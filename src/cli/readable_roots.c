#include "cli/readable_roots.h"

#include "base/embedded.h"
#include "platform/file.h"
#include "platform/filesystem.h"
#include "platform/read_policy.h"
#include "project/layout.h"

#include <string.h>

static void add_directory(sl_readable_roots *roots, const char *directory) {
    const char *resolved = sl_path_resolve(roots->arena, directory);
    for (size_t i = 0; resolved && i < roots->directories.count; i++) {
        if (sl_path_is_inside(resolved, roots->directories.items[i])) {
            return;
        }
    }
    if (resolved) {
        SL_PUSH(roots->arena, &roots->directories, resolved);
    }
}

/* Returns false if `key` was visited before. */
static bool mark_visited(sl_readable_roots *roots, const char *key) {
    bool is_new = !sl_map_get(&roots->visited, sl_str_from_cstring(key));
    if (is_new) {
        sl_map_put_copy(roots->arena, &roots->visited, sl_str_from_cstring(key), roots);
    }
    return is_new;
}

const char *sl_find_work_tree(sl_arena *arena, const char *directory) {
    directory = sl_path_to_absolute(arena, directory);
    while (!sl_path_exists(sl_path_join(arena, directory, ".git"))) {
        if (sl_path_is_root(arena, directory)) {
            return NULL;
        }
        directory = sl_path_get_directory(arena, directory);
    }
    return directory;
}

static void add_packages(sl_readable_roots *roots, const char *project) {
    sl_diags *ignored = sl_diags_create(); /* without a manifest, no package is named */
    sl_arena *scratch = ignored->arena;
    sl_read_desc file = {sl_path_join(scratch, project, "Packages/manifest.json")};
    const char *manifest = sl_file_read(scratch, &file, ignored).data;
    sl_packages packages = manifest ? sl_project_list_packages(scratch, project) : (sl_packages){0};
    for (size_t i = 0; i < packages.count; i++) {
        const sl_package *package = &packages.items[i];
        if (strstr(manifest, sl_format(scratch, "\"%s\"", package->name)) &&
            sl_path_exists(sl_path_join(scratch, package->directory, "package.json"))) {
            add_directory(roots, package->directory);
        }
    }
    sl_diags_destroy(ignored);
}

void sl_readable_roots_add_input(sl_readable_roots *roots, const char *path) {
    sl_arena *arena = roots->arena;
    const char *directory = sl_path_get_directory(arena, path);
    if (sl_path_is_embedded(path) || !mark_visited(roots, directory)) {
        return;
    }
    const char *project = sl_path_find_project_root(arena, path);
    if (!project) {
        const char *work_tree = sl_find_work_tree(arena, directory);
        add_directory(roots, work_tree ? work_tree : directory);
    } else if (mark_visited(roots, sl_format(arena, "%s//project", project))) {
        add_directory(roots, project);
        add_packages(roots, project);
    }
}

void sl_readable_roots_add_options(sl_readable_roots *roots, const sl_options *options) {
    add_directory(roots, ".");
    for (size_t i = 0; i < options->include_directories.count; i++) {
        add_directory(roots, options->include_directories.items[i]);
    }
    for (size_t i = 0; i < options->inputs.count; i++) {
        const char *path = options->inputs.items[i];
        if (sl_path_is_directory(path)) {
            add_directory(roots, path);
        } else {
            sl_readable_roots_add_input(roots, path);
        }
    }
}

/* The message and the help may quote names from the file, as the excerpt does. */
const sl_diag *sl_readable_roots_redact(const sl_readable_roots *roots, const sl_diag *diag) {
    if (!diag->line || sl_roots_contain(&roots->directories, diag->file)) {
        return diag;
    }
    sl_diag *redacted = sl_copy(roots->arena, diag, 1, sizeof *diag);
    redacted->arena = roots->arena;
    redacted->message = "details are withheld, as this file is outside the readable directories";
    redacted->excerpt = redacted->caret = NULL;
    redacted->help = (sl_string_list){0};
    sl_diag_help(redacted, "to see them, add -I '%s'",
                 sl_path_get_directory(roots->arena, diag->file));
    return redacted;
}
