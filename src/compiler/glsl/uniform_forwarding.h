/* uniform_forwarding.h: the same program, with the fragment stage's uniforms sent through the
 * vertex stage.
 *
 * llvmpipe fetches a uniform anew for every pixel, but a flat varying once for a block of them. */
#pragma once

#include "compiler/ir/program.h"

/* Replaces `code` with text in `arena` that forwards as many uniforms as fit in `max_varying_count`
 * vectors. Every line keeps its number, and every uniform its name. */
void sl_glsl_forward_uniforms(sl_arena *arena, const sl_program *program, int max_varying_count,
                              const char *code[SL_STAGE_COUNT]);
