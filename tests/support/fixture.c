#include "support/fixture.h"

#include "platform/filesystem.h"
#include "platform/system.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *create_temporary_directory(sl_arena *arena) {
    char system_directory[SL_MAX_PATH];
    uv_os_tmpdir(system_directory, &(size_t){sizeof system_directory});
    const char *parent = getenv("SHADELAB_TEMPORARY");
    const char *pattern =
        sl_path_join(arena, parent ? parent : sl_system_from_native_path(system_directory),
                     "shadelab-test-XXXXXX");
    uv_fs_t request;
    const char *path =
        uv_fs_mkdtemp(NULL, &request, pattern, NULL) == 0 ? sl_strdup(arena, request.path) : NULL;
    uv_fs_req_cleanup(&request);
    return path;
}

int fixture_set_up(void **state) {
    sl_arena *arena = sl_arena_create();
    fixture *f = SL_NEW(arena, fixture);
    *f = (fixture){arena, sl_diags_create(), create_temporary_directory(arena), *state};
    *state = f;
    return f->folder == NULL;
}

static int remove_tree(sl_arena *arena, const char *path) {
    bool is_directory = sl_file_get_link_info(path).type == SL_FILE_TYPE_DIRECTORY;
    sl_directory_entries entries = {0};
    if (is_directory) {
        sl_directory_read(arena, path, &entries);
    }
    for (size_t i = 0; i < entries.count; i++) {
        remove_tree(arena, sl_format(arena, "%s/%s", path, entries.items[i].name));
    }
    uv_fs_t request;
    int error =
        (is_directory ? uv_fs_rmdir : uv_fs_unlink)(NULL, &request, SL_NATIVE_PATH(path), NULL);
    uv_fs_req_cleanup(&request);
    return error;
}

int fixture_tear_down(void **state) {
    fixture *f = *state;
    int result = remove_tree(f->arena, f->folder);
    sl_diags_destroy(f->diags);
    sl_arena_destroy(f->arena);
    return result;
}

const char *fixture_path(fixture *f, const char *name) {
    return sl_path_join(f->arena, f->folder, name);
}

const char *fixture_write_bytes(fixture *f, const char *name, sl_str bytes) {
    const char *path = fixture_path(f, name);
    assert_true(sl_file_write(path, bytes, SL_WRITE_REPLACE, f->diags));
    return path;
}

const char *fixture_write(fixture *f, const char *name, const char *text) {
    return fixture_write_bytes(f, name, sl_str_from_cstring(text));
}

const char *get_project_path(fixture *f, const char *name) {
    const char *root = getenv("SHADELAB_SOURCE");
    return sl_path_join(f->arena, root ? root : ".", name);
}

sl_str fixture_read(fixture *f, const char *path) {
    sl_str bytes = sl_file_read(f->arena, &(sl_read_desc){.path = path}, f->diags);
    if (!bytes.data) {
        fail_msg("%s", format_diagnostics(f));
    }
    return bytes;
}

const char *format_diagnostics(fixture *f) {
    sl_buf text = {.arena = f->arena};
    sl_diags_format(f->diags, &text);
    return sl_buf_to_str(&text).data;
}

void clear_diagnostics(fixture *f) {
    sl_diags_destroy(f->diags);
    f->diags = sl_diags_create();
}

void assert_contains(const char *text, const char *part) {
    if (!text || !strstr(text, part)) {
        fail_msg("expected \"%s\" in:\n%s", part, text ? text : "(nothing)");
    }
}

void assert_no_errors(fixture *f) {
    if (f->diags->error_count) {
        fail_msg("unexpected errors:\n%s", format_diagnostics(f));
    }
}

void assert_diagnostic(fixture *f, sl_diag_code code, int line, int column, const char *part) {
    for (size_t i = 0; i < f->diags->list.count; i++) {
        const sl_diag *diag = f->diags->list.items[i];
        sl_diag without_excerpt = *diag;
        without_excerpt.excerpt = NULL;
        sl_buf text = {.arena = f->arena};
        sl_diag_format(&without_excerpt, &text);
        if ((diag->code == code || diag->id == code) && (!line || diag->line == line) &&
            (!column || diag->column == column) && strstr(sl_buf_to_str(&text).data, part)) {
            return;
        }
    }
    fail_msg("expected code %d with \"%s\" at %d:%d in:\n%s", code, part, line, column,
             format_diagnostics(f));
}
