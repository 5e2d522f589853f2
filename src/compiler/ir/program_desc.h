/* program_desc.h: the checked stages of one variant, as IR passes and the emitter take them. */
#pragma once

#include "compiler/ir/program.h"

struct sl_function;

/* Both textures are the same solid color, so one sampler serves them in any state. */
typedef struct sl_texture_alias {
    const char *texture, *same_as;
} sl_texture_alias;

/* Stages may come from one unit or from several: uniforms are matched by name, and varyings by
 * semantic. */
typedef struct sl_program_desc {
    const struct sl_function *entries[SL_STAGE_COUNT]; /* vertex and fragment are required */
    sl_span span;                                      /* the user's CGPROGRAM */
    sl_compile_target target;
    bool instanced;                      /* requested; `sl_program.instanced` is the result */
    SL_LIST(sl_texture_alias) aliases;   /* optional */
    sl_string_list zero_uniforms;        /* optional: uniforms that are known to be zero */
    sl_string_list anisotropic_textures; /* optional: those that may be filtered anisotropically */
} sl_program_desc;
