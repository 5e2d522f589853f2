/* library_overlay.h: text that the shaders of a library, and the assets loaded with it, read
 * instead of a file. */
#pragma once

#include "compiler/preprocess/file_overlay.h"
#include "compiler/shader/shader.h"

/* Borrows `text`, which must be NUL-terminated; NULL removes the entry. Whatever was loaded from
 * `path` before is not updated. */
void sl_library_set_overlay(sl_library *library, const char *path, const sl_str *text);

const sl_file_overlay *sl_library_get_overlay(const sl_library *library);

/* Warns if `path`, which sl_library_find returned for `name` and `from`, was an arbitrary choice:
 * another file of the same search directory declares that name too. */
void sl_library_check_duplicate_name(sl_library *library, const char *name, const char *from,
                                     const char *path, sl_span reference_span, sl_diags *diags);
