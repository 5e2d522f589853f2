/* fbx.h: FBX files of version 6000 and later, binary or ASCII. */
#pragma once

#include "assets/model/imported_model.h"
#include "base/diag.h"

/* `bytes` must be NUL-terminated. The model lives in `arena` and borrows `bytes`; NULL on failure.
 */
sl_imported_model *sl_fbx_read(sl_arena *arena, const char *path, sl_str bytes, sl_diags *diags);
