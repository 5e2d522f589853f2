/* check_pass.h: compiles the variants of one pass. Private to this directory. */
#pragma once

#include "compiler/shader/check.h"
#include "compiler/shader/loader.h"

typedef struct sl_pass_result {
    SL_LIST(const sl_diag *) diags; /* with final severities, and the keywords in their messages */
    sl_string_list uniforms;        /* those that user code declares */
    bool was_checked;               /* at least one variant reached the type checker */
} sl_pass_result;

/* The result lives in `arena`. */
sl_pass_result sl_pass_check_variants(sl_arena *arena, sl_pass *pass,
                                      const sl_shader_check_desc *desc, sl_shader_check *check);
