/* filesystem.h: file metadata and directory entries. Embedded files are not visible here. */
#pragma once

#include "base/str.h"

typedef enum sl_file_type {
    SL_FILE_TYPE_NONE, /* missing or inaccessible */
    SL_FILE_TYPE_REGULAR,
    SL_FILE_TYPE_DIRECTORY,
    SL_FILE_TYPE_LINK,
    SL_FILE_TYPE_OTHER, /* a device, FIFO or socket */
} sl_file_type;

typedef struct sl_file_info {
    sl_file_type type;
    unsigned permissions, owner_id, group_id, link_count;
    uint64_t size;
    uint64_t device, inode; /* equal for every path to one file */
    int64_t change_time_ns; /* of content or metadata; see sl_clock_get_file_time_ns */
} sl_file_info;

sl_file_info sl_file_get_info(const char *path);      /* follows symbolic links */
sl_file_info sl_file_get_link_info(const char *path); /* does not follow the last component */
bool sl_file_is_same(const sl_file_info *a, const sl_file_info *b);

/* Reads at most `size` bytes from the start of a file and returns the count; 0 on failure. */
size_t sl_file_read_prefix(const char *path, void *buffer, size_t size);

/* The absolute path with all symbolic links resolved; NULL if the file does not exist. */
const char *sl_path_resolve(sl_arena *arena, const char *path);

typedef struct sl_directory_entry {
    const char *name;
    sl_file_type type; /* links are not followed */
} sl_directory_entry;

typedef SL_LIST(sl_directory_entry) sl_directory_entries;

/* Appends the entries other than "." and "..", in no defined order. Returns NULL, or the reason
 * why the directory is unreadable. */
const char *sl_directory_read(sl_arena *arena, const char *path, sl_directory_entries *entries);
