#include "viewer/files.h"

#include "assets/importers.h"
#include "platform/filesystem.h"
#include "platform/process.h"

#include <stdlib.h>
#include <string.h>

sl_file_class sl_file_classify(const char *path) {
    const sl_importer *importer = sl_importer_get(sl_str_from_cstring(path));
    if (importer->kind == SL_KIND_TEXTURE || importer->kind == SL_KIND_MODEL) {
        return importer->kind == SL_KIND_TEXTURE ? SL_FILE_TEXTURE : SL_FILE_MODEL;
    }
    bool is_input = importer->import_shader || importer->import_material ||
                    importer->import_objects || importer->import_scene ||
                    sl_ends_with_nocase(path, ".json");
    return is_input ? SL_FILE_INPUT : SL_FILE_OTHER;
}

/* A model can be opened, too. */
static bool has_class(const char *path, sl_file_class expected) {
    sl_file_class actual = sl_file_classify(path);
    return actual == expected || (actual == SL_FILE_MODEL && expected == SL_FILE_INPUT);
}

const char *sl_gallery_find_start_scene(sl_arena *arena) {
    const char *const directories[] = {SL_GALLERY_INSTALLED, SL_GALLERY_IN_SOURCE};
    for (size_t i = 0; i < SL_COUNT(directories); i++) {
        const char *scene =
            sl_path_join(arena, sl_process_get_sibling_path(arena, directories[i]), "toon.json");
        if (sl_path_exists(scene)) {
            return scene;
        }
    }
    return NULL;
}

static sl_input_kind get_file_kind(const char *path) {
    return has_class(path, SL_FILE_INPUT) ? sl_input_detect_kind(path) : SL_INPUT_UNKNOWN;
}

const char *sl_directory_find_first_input(sl_arena *arena, const char *directory) {
    const char *first = NULL;
    for (int depth = 0; depth <= SL_ANY_DEPTH && !first; depth += SL_ANY_DEPTH) {
        sl_string_list paths = {0};
        sl_path_list(arena, directory, "", depth, &paths);
        for (size_t i = 0; i < paths.count; i++) {
            sl_input_kind kind = get_file_kind(paths.items[i]);
            if (kind == SL_INPUT_SCENE || kind == SL_INPUT_UNITY_SCENE) {
                return paths.items[i];
            }
            first = first || kind == SL_INPUT_UNKNOWN ? first : paths.items[i];
        }
    }
    return first;
}

const char *sl_directory_find_adjacent_input(sl_arena *arena, const char *path, int direction) {
    sl_string_list paths = {0};
    sl_path_list(arena, sl_path_get_directory(arena, path), "", 0, &paths);
    size_t here = 0;
    while (here < paths.count &&
           strcmp(sl_path_get_name(paths.items[here]), sl_path_get_name(path)) != 0) {
        here++;
    }
    for (size_t step = 1; step < paths.count; step++) {
        size_t index = (here + (direction > 0 ? step : paths.count - step)) % paths.count;
        if (get_file_kind(paths.items[index]) != SL_INPUT_UNKNOWN) {
            return paths.items[index];
        }
    }
    return NULL;
}

static int compare_entries(const void *a, const void *b) {
    return strverscmp(((const sl_directory_entry *)a)->name, ((const sl_directory_entry *)b)->name);
}

void sl_directory_listing_read(sl_directory_listing *listing, const char *directory,
                               sl_file_class requested) {
    sl_arena *arena = sl_arena_create();
    sl_directory_listing fresh = {arena, sl_path_to_absolute(arena, directory)};
    SL_PUSH(arena, &fresh.directories, "..");
    sl_directory_entries entries = {0};
    sl_directory_read(arena, fresh.directory, &entries);
    if (entries.count) {
        qsort(entries.items, entries.count, sizeof *entries.items, compare_entries);
    }
    for (size_t i = 0; i < entries.count; i++) {
        const char *name = entries.items[i].name;
        if (name[0] != '.' &&
            sl_path_is_directory(sl_format(arena, "%s/%s", fresh.directory, name))) {
            SL_PUSH(arena, &fresh.directories, name);
        } else if (name[0] != '.' && has_class(name, requested)) {
            SL_PUSH(arena, &fresh.files, name);
        }
    }
    sl_arena_destroy(listing->arena);
    *listing = fresh;
}
