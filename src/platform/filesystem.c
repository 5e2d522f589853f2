#include "platform/filesystem.h"

#include "platform/system.h"

static sl_file_type mode_to_type(uint64_t mode) {
    switch (mode & S_IFMT) {
    case S_IFREG: return SL_FILE_TYPE_REGULAR;
    case S_IFDIR: return SL_FILE_TYPE_DIRECTORY;
    case S_IFLNK: return SL_FILE_TYPE_LINK;
    default: return SL_FILE_TYPE_OTHER;
    }
}

typedef int stat_function(uv_loop_t *loop, uv_fs_t *request, const char *path, uv_fs_cb callback);

static sl_file_info query_info(stat_function *query, const char *path) {
    uv_fs_t request;
    sl_file_info info = {0};
    if (query(NULL, &request, SL_NATIVE_PATH(path), NULL) == 0) {
        const uv_stat_t *status = &request.statbuf;
        info = (sl_file_info){
            .type = mode_to_type(status->st_mode),
            .permissions = status->st_mode & ~S_IFMT,
            .owner_id = status->st_uid,
            .group_id = status->st_gid,
            .link_count = status->st_nlink,
            .size = status->st_size,
            .device = status->st_dev,
            .inode = status->st_ino,
            .change_time_ns =
                status->st_ctim.tv_sec * INT64_C(1000000000) + status->st_ctim.tv_nsec,
        };
    }
    uv_fs_req_cleanup(&request);
    return info;
}

sl_file_info sl_file_get_info(const char *path) {
    return query_info(uv_fs_stat, path);
}

sl_file_info sl_file_get_link_info(const char *path) {
    return query_info(uv_fs_lstat, path);
}

bool sl_file_is_same(const sl_file_info *a, const sl_file_info *b) {
    return a->type && b->type && a->device == b->device && a->inode == b->inode;
}

static uv_buf_t get_remaining_buffer(const void *bytes, size_t size, size_t offset) {
    return uv_buf_init((char *)bytes + offset, SL_MIN(size - offset, (size_t)SL_MAX_TRANSFER_SIZE));
}

int64_t sl_system_read(uv_file file, void *buffer, size_t size) {
    size_t offset = 0;
    for (int count = 1; count && offset < size; offset += count) {
        uv_fs_t request;
        uv_buf_t rest = get_remaining_buffer(buffer, size, offset);
        count = uv_fs_read(NULL, &request, file, &rest, 1, -1, NULL);
        if (count < 0) {
            return count;
        }
    }
    return (int64_t)offset;
}

int sl_system_write(uv_file file, sl_str bytes) {
    for (size_t offset = 0; offset < bytes.length;) {
        uv_fs_t request;
        uv_buf_t rest = get_remaining_buffer(bytes.data, bytes.length, offset);
        int count = uv_fs_write(NULL, &request, file, &rest, 1, -1, NULL);
        if (count < 0) {
            return count;
        }
        offset += count;
    }
    return 0;
}

size_t sl_file_read_prefix(const char *path, void *buffer, size_t size) {
    uv_file file = sl_system_open_for_reading(path);
    if (file < 0) {
        return 0;
    }
    int64_t byte_count = sl_system_read(file, buffer, size);
    uv_fs_close(NULL, &(uv_fs_t){0}, file, NULL);
    return SL_MAX(byte_count, 0);
}

const char *sl_path_resolve(sl_arena *arena, const char *path) {
    uv_fs_t request;
    bool exists = uv_fs_realpath(NULL, &request, SL_NATIVE_PATH(path), NULL) == 0;
    const char *resolved =
        exists ? sl_system_from_native_path(sl_strdup(arena, request.ptr)) : NULL;
    uv_fs_req_cleanup(&request);
    /* realpath fails on some Windows volumes, and under Wine for long paths. */
    sl_file_type type = resolved ? SL_FILE_TYPE_NONE : sl_file_get_link_info(path).type;
    if (type != SL_FILE_TYPE_REGULAR && type != SL_FILE_TYPE_DIRECTORY) {
        return resolved;
    }
    if (sl_path_is_root(arena, path)) {
        return sl_path_to_absolute(arena, path);
    }
    path = sl_path_to_absolute(arena, path);
    const char *directory = sl_path_resolve(arena, sl_path_get_directory(arena, path));
    return directory ? sl_path_join(arena, directory, sl_path_get_name(path)) : NULL;
}

const char *sl_directory_read(sl_arena *arena, const char *path, sl_directory_entries *entries) {
    uv_fs_t request;
    int result = uv_fs_scandir(NULL, &request, SL_NATIVE_PATH(path), 0, NULL);
    SL_RESERVE(arena, entries, (size_t)SL_MAX(result, 0));
    for (uv_dirent_t entry; result > 0 && uv_fs_scandir_next(&request, &entry) == 0;) {
        /* Some filesystems report no type, and Windows reports cloud files as links. */
        sl_file_type type =
            entry.type == UV_DIRENT_FILE ? SL_FILE_TYPE_REGULAR
            : entry.type == UV_DIRENT_DIR
                ? SL_FILE_TYPE_DIRECTORY
                : sl_file_get_link_info(sl_format(arena, "%s/%s", path, entry.name)).type;
        SL_PUSH(arena, entries, (sl_directory_entry){sl_strdup(arena, entry.name), type});
    }
    uv_fs_req_cleanup(&request);
    return result < 0 ? uv_strerror(result) : NULL;
}
