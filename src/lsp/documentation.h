/* documentation.h: one line about each HLSL intrinsic and about Unity's common built-ins. */
#pragma once

#include "base/str.h"

typedef struct sl_lsp_documentation {
    const char *name;
    const char *signature; /* T is any numeric type; "" where an include declares the name */
    const char *description;
} sl_lsp_documentation;

/* Each ends with a zeroed entry. */
extern const sl_lsp_documentation sl_lsp_texture_methods[], sl_lsp_stream_methods[];

const sl_lsp_documentation *sl_lsp_find_documentation(sl_str name, bool is_method); /* or NULL */
