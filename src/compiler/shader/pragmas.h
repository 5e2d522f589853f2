/* pragmas.h: what a program's #pragma lines ask of Unity. */
#pragma once

#include "compiler/ir/program.h"
#include "compiler/preprocess/preprocess.h"
#include "compiler/shader/keyword_sets.h"
#include "compiler/shaderlab/shaderlab.h"

typedef SL_LIST(sl_located_string) sl_located_strings;

enum { SL_DEFAULT_TARGET = 25 };

/* Start one as `sl_directives directives = {.target = SL_DEFAULT_TARGET};`. */
typedef struct sl_directives {
    sl_located_string entries[SL_STAGE_COUNT];
    sl_located_strings surface; /* the words of `#pragma surface`, from "surface" on */
    sl_keyword_sets keywords;
    sl_string_list skipped; /* by skip_variants */
    int target;             /* 30 for `#pragma target 3.0` */
    bool requires_compute;  /* it asks for features of shader model 4.5 or later */

    sl_span exclusion;      /* where it excludes both graphics APIs, if it does */
    unsigned excluded_apis; /* bit 1 << sl_graphics_api: only_renderers or exclude_renderers */
} sl_directives;

/* Later lines override earlier ones. Unknown ones are ignored, as in Unity. False after an error.
 */
bool sl_directives_read(sl_arena *arena, sl_directives *directives, const sl_pragma *pragma,
                        sl_diags *diags);
