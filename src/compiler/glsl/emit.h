/* emit.h: checked Cg/HLSL in, readable GLSL 3.30 out. Never calls GL. */
#pragma once

#include "base/diag.h"
#include "compiler/ir/program_desc.h"

/* The program lives in `arena` and keeps nothing of the trees but their spans. On NULL, `diags`
 * holds at least one error. */
sl_program *sl_glsl_emit(sl_arena *arena, const sl_program_desc *desc, sl_diags *diags);
