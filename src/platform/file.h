/* file.h: reading whole files within a limit, and writing them atomically. */
#pragma once

#include "platform/path.h"

enum {
    SL_MAX_TEXT_FILE = 64 << 20,   /* shaders and JSON; 25,000 objects take about 5 MiB */
    SL_MAX_BINARY_FILE = 512 << 20 /* images, models and Unity assets */
};

typedef struct sl_read_desc {
    const char *path;            /* on disk, or embedded */
    size_t limit;                /* 0 means SL_MAX_TEXT_FILE */
    sl_file_dependencies *reads; /* optional; gains the path even if reading fails */
    sl_span reference_span;      /* where errors point; by default at the file itself */
} sl_read_desc;

/* The bytes are NUL-terminated. On failure `data` is NULL and `diags` has an error. Rejects
 * anything but a regular file, a Git LFS pointer, and a file that read_policy.h excludes. */
sl_str sl_file_read(sl_arena *arena, const sl_read_desc *desc, sl_diags *diags);

/* Reads text. Its bytes are left as they are; UTF-16 is an error. NULL on failure. */
const sl_source *sl_source_read(sl_arena *arena, const sl_read_desc *desc, sl_diags *diags);

typedef enum sl_write_mode {
    SL_WRITE_REPLACE,
    SL_WRITE_NEW,  /* never overwrites */
    SL_WRITE_EDIT, /* like an editor: in place if a rename would lose hard links or the owner */
} sl_write_mode;

/* Afterwards `path` holds all of `bytes` or is as it was. Creates missing directories, writes
 * through symbolic links, and keeps an existing file's permissions and, if possible, its owner. */
bool sl_file_write(const char *path, sl_str bytes, sl_write_mode mode, sl_diags *diags);
