/* compare.h: compares a rendered image with its reference. docs/ci.md gives the rules and the
 * measurements behind them. */
#pragma once

#include "scene/scene.h"

typedef struct sl_comparison_desc {
    const sl_image *expected, *actual; /* RGBA8, of equal size */
    sl_tolerance tolerance;
    bool includes_alpha;
    /* One renderer produced both images, so only rounding is tolerated by default. */
    bool is_same_renderer;
} sl_comparison_desc;

typedef enum sl_comparison_status {
    SL_COMPARISON_MATCH,
    SL_COMPARISON_TOO_MANY_MISMATCHES,
    SL_COMPARISON_CLUSTER,       /* few mismatches, but adjacent ones */
    SL_COMPARISON_UNIFORM_SHIFT, /* most pixels changed in one direction */
} sl_comparison_status;

typedef struct sl_comparison {
    sl_comparison_status status;
    size_t mismatch_count, max_mismatch_count;
    int max_difference; /* in any channel, out of 255 */
    /* NULL for a match. The reference in gray, with mismatches red and tolerated pixels blue. */
    sl_image *difference_image;
} sl_comparison;

sl_comparison sl_compare_images(sl_arena *arena, const sl_comparison_desc *desc);
