#include "platform/file.h"

#include "base/embedded.h"
#include "platform/filesystem.h"
#include "platform/read_policy.h"
#include "platform/system.h"

#include <inttypes.h>
#include <string.h>

enum { DEFAULT_FILE_PERMISSIONS = 0666, DEFAULT_DIRECTORY_PERMISSIONS = 0777 };

#define ERROR_SPAN(desc)                                                                           \
    ((desc)->reference_span.source ? (desc)->reference_span : SL_FILE_SPAN((desc)->path))

static sl_str report_read_error(const sl_read_desc *desc, sl_diags *diags, sl_diag_code code,
                                const char *reason) {
    sl_diag_error(diags, code, ERROR_SPAN(desc), "cannot read '%s': %s", desc->path, reason);
    return (sl_str){0};
}

static sl_str read_open_file(sl_arena *arena, uv_file file, const sl_read_desc *desc,
                             sl_diags *diags) {
    uv_fs_t request;
    if (uv_fs_fstat(NULL, &request, file, NULL) != 0 ||
        (request.statbuf.st_mode & S_IFMT) != S_IFREG) {
        return report_read_error(desc, diags, SL_E_IO, "it is not a regular file");
    }
    size_t size = request.statbuf.st_size;
    size_t limit = desc->limit ? desc->limit : SL_MAX_TEXT_FILE;
    if (size > limit) {
        return report_read_error(desc, diags, SL_E_LIMIT,
                                 sl_format(arena,
                                           "its size is %zu bytes, above the limit of %zu MiB",
                                           size, limit >> 20));
    }
    char *bytes = sl_alloc(arena, size + 1, 1);
    int64_t length = sl_system_read(file, bytes, size);
    if (length < 0) {
        return report_read_error(desc, diags, SL_E_IO, uv_strerror((int)length));
    }
    if (sl_starts_with(bytes, "version https://git-lfs.github.com/spec/")) {
        return report_read_error(
            desc, diags, SL_E_NOT_FOUND,
            "it is a Git LFS pointer, not the file itself; run 'git lfs pull'");
    }
    return (sl_str){bytes, (size_t)length};
}

sl_str sl_file_read(sl_arena *arena, const sl_read_desc *desc, sl_diags *diags) {
    const sl_embedded_file *embedded =
        sl_path_is_embedded(desc->path) ? sl_embedded_find(desc->path) : NULL;
    if (embedded) {
        return embedded->bytes;
    }
    sl_file_dependencies_add(desc->reads, desc->path);
    if (!sl_read_policy_check(desc->path, ERROR_SPAN(desc), diags)) {
        return (sl_str){0};
    }
    uv_file file = sl_system_open_for_reading(desc->path);
    if (file < 0) {
        return report_read_error(desc, diags, file == UV_ENOENT ? SL_E_NOT_FOUND : SL_E_IO,
                                 uv_strerror(file));
    }
    sl_str bytes = read_open_file(arena, file, desc, diags);
    uv_fs_close(NULL, &(uv_fs_t){0}, file, NULL);
    return bytes;
}

const sl_source *sl_source_read(sl_arena *arena, const sl_read_desc *desc, sl_diags *diags) {
    sl_str text = sl_file_read(arena, desc, diags);
    if (!text.data) {
        return NULL;
    }
    if (sl_starts_with(text.data, "\xFF\xFE") || sl_starts_with(text.data, "\xFE\xFF")) {
        report_read_error(desc, diags, SL_E_FORMAT, "it is saved as UTF-16; save it as UTF-8");
        return NULL;
    }
    return sl_source_create(arena, sl_strdup(arena, desc->path), text);
}

/* The functions below return 0 or a libuv error code. */

static int finish_request(uv_fs_t *request, int result) {
    uv_fs_req_cleanup(request);
    return result;
}

/* Calls uv_fs_NAME synchronously on `path`. The remaining arguments end with a NULL callback. */
#define CALL_ON_PATH(request, name, path, ...)                                                     \
    finish_request(request, uv_fs_##name(NULL, request, SL_NATIVE_PATH(path), __VA_ARGS__))

static int create_directories(sl_arena *arena, const char *directory) {
    const char *parent = sl_path_get_directory(arena, directory);
    if (sl_path_exists(directory) || strlen(directory) >= SL_MAX_PATH ||
        strcmp(directory, parent) == 0) {
        return 0;
    }
    uv_fs_t request;
    int error = create_directories(arena, parent);
    if (!error) {
        error = CALL_ON_PATH(&request, mkdir, directory, DEFAULT_DIRECTORY_PERMISSIONS, NULL);
    }
    return error == UV_EEXIST ? 0 : error;
}

static int write_and_close(uv_file file, sl_str bytes) {
    int write_error = sl_system_write(file, bytes);
    int close_error = uv_fs_close(NULL, &(uv_fs_t){0}, file, NULL);
    return write_error ? write_error : close_error;
}

typedef struct atomic_write {
    const char *path, *temporary_path;
    sl_str bytes;
    sl_write_mode mode;
    sl_file_info existing;
    int error;
} atomic_write;

/* Returns UV_EBUSY if a rename cannot do what `w->mode` requires. */
static int write_and_rename(const atomic_write *w) {
    uv_fs_t request;
    int flags = UV_FS_O_WRONLY | UV_FS_O_CREAT | UV_FS_O_EXCL;
    uv_file file =
        CALL_ON_PATH(&request, open, w->temporary_path, flags, DEFAULT_FILE_PERMISSIONS, NULL);
    if (file < 0) {
        return file;
    }
    bool has_lost_owner = false;
    if (w->existing.type) {
        has_lost_owner = uv_fs_fchown(NULL, &request, file, w->existing.owner_id,
                                      w->existing.group_id, NULL) != 0;
        uv_fs_fchmod(NULL, &request, file, (int)w->existing.permissions, NULL);
    }
    int error = write_and_close(file, w->bytes);
    if (!error && w->mode == SL_WRITE_EDIT && (has_lost_owner || w->existing.link_count > 1)) {
        error = UV_EBUSY;
    } else if (!error) {
        error = sl_system_rename(w->temporary_path, w->path, w->mode != SL_WRITE_NEW);
    }
    if (error) {
        CALL_ON_PATH(&request, unlink, w->temporary_path, NULL);
    }
    return error;
}

static int overwrite_in_place(const char *path, sl_str bytes) {
    uv_fs_t request;
    uv_file file = CALL_ON_PATH(&request, open, path, UV_FS_O_WRONLY, 0, NULL);
    if (file < 0) {
        return file;
    }
    int error = sl_system_write(file, bytes);
    if (!error) {
        error = uv_fs_ftruncate(NULL, &request, file, (int64_t)bytes.length, NULL);
    }
    uv_fs_close(NULL, &request, file, NULL);
    return error;
}

/* UV_EBUSY also means a bind-mounted file, or on Windows one that another program holds open. The
 * temporary file has shown that the bytes fit on the disk. */
static void replace_content(void *context) {
    atomic_write *w = context;
    w->error = write_and_rename(w);
    if (w->error == UV_EBUSY && w->mode != SL_WRITE_NEW) {
        w->error = overwrite_in_place(w->path, w->bytes);
    }
}

static int write_file(sl_arena *arena, const char *path, sl_str bytes, sl_write_mode mode) {
    uv_fs_t request;
    sl_file_info existing = sl_file_get_info(path);
    bool is_replacement = existing.type && mode != SL_WRITE_NEW;
    if (is_replacement && existing.type != SL_FILE_TYPE_REGULAR) {
        /* Devices and pipes, such as /dev/stdout, cannot be renamed over. */
        uv_file file = CALL_ON_PATH(&request, open, path, UV_FS_O_WRONLY, 0, NULL);
        return file < 0 ? file : write_and_close(file, bytes);
    }
    const char *resolved = existing.type ? sl_path_resolve(arena, path) : NULL;
    atomic_write w = {resolved ? resolved : path, .bytes = bytes, mode, existing};
    const char *directory = sl_path_get_directory(arena, w.path);
    w.error = is_replacement ? CALL_ON_PATH(&request, access, path, W_OK, NULL)
                             : create_directories(arena, directory);
    if (!w.error) {
        w.temporary_path = sl_format(arena, "%s/.shadelab-%d-%" PRIx64 ".tmp", directory,
                                     (int)uv_os_getpid(), uv_hrtime());
        /* Ctrl+C waits for the rename, so that no temporary file is left behind. */
        sl_system_run_uninterrupted(replace_content, &w);
    }
    return w.error;
}

bool sl_file_write(const char *path, sl_str bytes, sl_write_mode mode, sl_diags *diags) {
    sl_arena *arena = sl_arena_create();
    int error = write_file(arena, path, bytes, mode);
    sl_arena_destroy(arena);
    if (error) {
        sl_diag_error(diags, SL_E_IO, SL_FILE_SPAN(path), "cannot write '%s': %s", path,
                      uv_strerror(error));
    }
    return !error;
}
