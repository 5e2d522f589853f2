/* glslprogram.h: a GLSLPROGRAM, written in Unity's dialect of old GLSL, as GLSL 3.30. */
#pragma once

#include "base/diag.h"
#include "compiler/ir/program.h"
#include "compiler/preprocess/token.h"

typedef struct sl_glslprogram_desc {
    /* The block, preprocessed with VERTEX, GEOMETRY or FRAGMENT defined. Geometry is optional. */
    const sl_tokens *stages[SL_STAGE_COUNT];
    sl_span span; /* the user's GLSLPROGRAM */
} sl_glslprogram_desc;

/* The program lives in `arena`, and is never instanced. The code is not checked here: the driver's
 * messages are located through the line map. On NULL, `diags` holds at least one error. */
sl_program *sl_glslprogram_translate(sl_arena *arena, const sl_glslprogram_desc *desc,
                                     sl_diags *diags);
