#include "project/layout.h"

#include "base/embedded.h"
#include "platform/file.h"
#include "platform/filesystem.h"
#include "json/json.h"

#include <stdlib.h>
#include <string.h>

/* NULL if the file is missing or invalid; Unity would not load that package either. */
static const sl_json *read_json(sl_arena *arena, const char *directory, const char *name) {
    const char *path = sl_path_join(arena, directory, name);
    if (!sl_path_exists(path)) {
        return NULL;
    }
    sl_diags *ignored = sl_diags_create();
    const sl_source *source = sl_source_read(arena, &(sl_read_desc){path}, ignored);
    const sl_json *root = source ? sl_json_parse(arena, source, ignored) : NULL;
    sl_diags_destroy(ignored);
    return root;
}

static const char *read_package_name(sl_arena *arena, const char *directory) {
    const sl_json *name = sl_json_find_member(read_json(arena, directory, "package.json"), "name");
    return name && name->kind == SL_JSON_STRING ? name->string : NULL;
}

static int compare_entries(const void *a, const void *b) {
    return strcmp(((const sl_directory_entry *)a)->name, ((const sl_directory_entry *)b)->name);
}

static void add_package(sl_arena *arena, sl_packages *packages, sl_package package) {
    for (size_t i = 0; i < packages->count; i++) {
        if (strcmp(packages->items[i].name, package.name) == 0) {
            return;
        }
    }
    SL_PUSH(arena, packages, package);
}

/* A downloaded package's directory is NAME@VERSION, or only NAME in early Unity 6. An embedded
 * one's has any name, and may be a symbolic link. */
static void add_subdirectories(sl_arena *arena, const char *parent, bool is_cache,
                               sl_packages *packages) {
    sl_directory_entries entries = {0};
    sl_directory_read(arena, parent, &entries);
    if (entries.count) {
        qsort(entries.items, entries.count, sizeof *entries.items, compare_entries);
    }
    for (size_t i = 0; i < entries.count; i++) {
        const char *entry = entries.items[i].name;
        const char *directory = sl_path_join(arena, parent, entry);
        if (entry[0] != '.' && !sl_ends_with_nocase(entry, "~") &&
            sl_path_is_directory(directory)) {
            const char *name = is_cache ? NULL : read_package_name(arena, directory);
            name = name ? name : sl_str_copy(arena, (sl_str){entry, strcspn(entry, "@")});
            add_package(arena, packages, (sl_package){name, directory});
        }
    }
}

/* A `file:` path is relative to Packages/. Unity unpacks a tarball into the cache. */
static void add_local_packages(sl_arena *arena, const char *packages_directory,
                               sl_packages *packages) {
    static const char scheme[] = "file:";
    const sl_json *manifest = read_json(arena, packages_directory, "manifest.json");
    const sl_json *dependencies = sl_json_find_member(manifest, "dependencies");
    for (uint32_t i = 0;
         dependencies && dependencies->kind == SL_JSON_OBJECT && i < dependencies->count; i++) {
        const sl_json *entry = &dependencies->items[i];
        if (entry->kind == SL_JSON_STRING && sl_starts_with(entry->string, scheme)) {
            const char *directory =
                sl_path_join(arena, packages_directory, entry->string + strlen(scheme));
            if (sl_path_exists(sl_path_join(arena, directory, "package.json"))) {
                add_package(arena, packages, (sl_package){entry->key, directory});
            }
        }
    }
}

sl_packages sl_project_list_packages(sl_arena *arena, const char *root) {
    sl_packages packages = {0};
    const char *directory = sl_path_join(arena, root, "Packages");
    add_subdirectories(arena, directory, false, &packages);
    add_local_packages(arena, directory, &packages);
    add_subdirectories(arena, sl_path_join(arena, root, "Library/PackageCache"), true, &packages);
    return packages;
}

/* The parent of `directory`, spelled relative to the same base; NULL above the root. */
static const char *find_parent(sl_arena *arena, const char *directory) {
    return sl_path_is_root(arena, directory) ? NULL : sl_path_join(arena, directory, "..");
}

const char *sl_project_find_package(sl_arena *arena, const char *directory, const char *name) {
    for (int depth = 0; directory && depth < SL_ANY_DEPTH; depth++) {
        const char *own_name = read_package_name(arena, directory);
        if (own_name && strcmp(own_name, name) == 0) {
            return directory;
        }
        const char *child = sl_path_join(arena, directory, name);
        if (sl_path_is_directory(child)) {
            return child;
        }
        sl_packages packages = sl_project_list_packages(arena, directory);
        for (size_t i = 0; i < packages.count; i++) {
            if (strcmp(packages.items[i].name, name) == 0) {
                return packages.items[i].directory;
            }
        }
        directory = find_parent(arena, directory);
    }
    return NULL;
}

/* npm uses package.json too, but Unity's package names are reverse domain names. */
static bool is_unity_package(sl_arena *arena, const char *directory) {
    const char *name = read_package_name(arena, directory);
    return name && (strchr(name, '.') != strrchr(name, '.') ||
                    sl_path_exists(sl_path_join(arena, directory, "package.json.meta")));
}

static bool is_listed(sl_arena *arena, const sl_string_list *directories, const char *directory) {
    const char *absolute_path = sl_path_to_absolute(arena, directory);
    for (size_t i = 0; i < directories->count; i++) {
        if (strcmp(sl_path_to_absolute(arena, directories->items[i]), absolute_path) == 0) {
            return true;
        }
    }
    return false;
}

sl_string_list sl_project_list_asset_directories(sl_arena *arena, const char *path) {
    sl_string_list directories = {0};
    const char *own_package = NULL;
    const char *root = sl_path_find_project_root(arena, path);
    const char *directory = sl_path_is_embedded(path) ? NULL : sl_path_get_directory(arena, path);
    for (int depth = 0; directory && !own_package && depth < SL_ANY_DEPTH; depth++) {
        if (sl_ends_with_nocase(sl_path_to_absolute(arena, directory), "~")) {
            SL_PUSH(arena, &directories, directory);
        }
        own_package = is_unity_package(arena, directory) ? directory : NULL;
        directory = find_parent(arena, directory);
    }
    if (!root && !own_package) {
        return (sl_string_list){0};
    }
    if (root) {
        SL_PUSH(arena, &directories, sl_path_join(arena, root, "Assets"));
        sl_packages packages = sl_project_list_packages(arena, root);
        for (size_t i = 0; i < packages.count; i++) {
            SL_PUSH(arena, &directories, packages.items[i].directory);
        }
    }
    bool is_in_assets =
        root && own_package &&
        sl_path_is_inside(sl_path_to_absolute(arena, own_package),
                          sl_path_to_absolute(arena, sl_path_join(arena, root, "Assets")));
    if (own_package && !is_in_assets && !is_listed(arena, &directories, own_package)) {
        SL_PUSH(arena, &directories, own_package);
    }
    return directories;
}

const char *sl_project_read_unity_version(sl_arena *arena, const char *path) {
    static const char key[] = "m_EditorVersion:";
    const char *root = sl_path_find_project_root(arena, path);
    char text[256] = {0};
    if (root) {
        sl_file_read_prefix(sl_path_join(arena, root, "ProjectSettings/ProjectVersion.txt"), text,
                            sizeof text - 1);
    }
    const char *line = strstr(text, key);
    if (!line) {
        return NULL;
    }
    line += strlen(key);
    return sl_str_copy(arena, sl_str_trim((sl_str){line, strcspn(line, "\r\n")}));
}
