/* reference.h: the reference images of `shadelab test`: their file names, and one comparison. */
#pragma once

#include "cli/options.h"
#include "cli/report.h"

#define SL_REFERENCE_SUFFIX ".expected.png"

/* If several inputs share a stem, the first of .json, .unity, .mat and .shader has
 * Brick.expected.png, and the others keep their extension: Brick.mat.expected.png. */
const char *sl_reference_get_path(sl_arena *arena, const char *input_path);

typedef struct sl_reference_check {
    sl_test_status status;
    const char *summary;
    const sl_image *expected, *difference; /* each may be NULL */
} sl_reference_check;

/* Compares `actual`, which `renderer` drew, with the image at `reference_path`. `tolerance` is the
 * scene's. The result lives in the arena of `diags`. */
sl_reference_check sl_reference_compare(const sl_options *options, const char *reference_path,
                                        const sl_image *actual, const char *renderer,
                                        sl_tolerance tolerance, sl_diags *diags);
