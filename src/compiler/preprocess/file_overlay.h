/* file_overlay.h: in-memory text that replaces files on disk, such as an editor's unsaved buffers.
 */
#pragma once

#include "platform/file.h"

/* The zero value is empty. */
typedef struct sl_file_overlay {
    sl_map texts; /* absolute path to `const sl_str *` */
} sl_file_overlay;

/* Borrows `text`, which must be NUL-terminated; NULL removes the entry. The key lives in `arena`.
 */
void sl_file_overlay_set(sl_arena *arena, sl_file_overlay *overlay, const char *path,
                         const sl_str *text);

const sl_str *sl_file_overlay_find(sl_arena *scratch, const sl_file_overlay *overlay,
                                   const char *path); /* or NULL */

/* As sl_source_read, but copies the text from `overlay` if it has the path. `overlay` may be NULL.
 */
const sl_source *sl_file_overlay_read(sl_arena *arena, const sl_file_overlay *overlay,
                                      const sl_read_desc *desc, sl_diags *diags);
