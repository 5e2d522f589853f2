#include "cli/compare.h"

#include "assets/image/image.h"

#include <stdlib.h>
#include <string.h>

enum {
    CHANNEL_COUNT = 4,
    SAME_RENDERER_THRESHOLD = 1,
    CROSS_RENDERER_THRESHOLD = 6,
    NEIGHBOR_RADIUS = 1,
    CONTRAST_RADIUS = 3,
    TINT_RADIUS = 5,
    TINT_PERCENT = 90,
    MIN_CLUSTER_SIZE = 4, /* mismatches in a 3x3 window; llvmpipe against NVIDIA gives at most 2 */
};

typedef enum __attribute__((packed)) pixel_status {
    PIXEL_MATCH,
    PIXEL_TOLERATED,
    PIXEL_MISMATCH
} pixel_status;

typedef struct comparer {
    const sl_image *expected, *actual;
    int channel_count, threshold;
    bool is_per_pixel; /* a pixel's neighborhood is not considered */
    pixel_status *statuses;
} comparer;

typedef struct window {
    int left, right, bottom, top; /* inclusive */
} window;

typedef struct range {
    int min, max;
} range;

static const uint8_t *get_pixel(const sl_image *image, int x, int y) {
    return image->bytes + ((size_t)y * image->width + x) * CHANNEL_COUNT;
}

static int get_difference(const comparer *c, int x, int y, int channel) {
    return get_pixel(c->actual, x, y)[channel] - get_pixel(c->expected, x, y)[channel];
}

static pixel_status *get_status(const comparer *c, int x, int y) {
    return &c->statuses[(size_t)y * c->actual->width + x];
}

static window get_window(const sl_image *image, int x, int y, int radius) {
    return (window){SL_MAX(x - radius, 0), SL_MIN(x + radius, image->width - 1),
                    SL_MAX(y - radius, 0), SL_MIN(y + radius, image->height - 1)};
}

static range compute_range(const sl_image *image, window area, int channel) {
    range values = {UINT8_MAX, 0};
    for (int y = area.bottom; y <= area.top; y++) {
        for (int x = area.left; x <= area.right; x++) {
            values.min = SL_MIN(values.min, get_pixel(image, x, y)[channel]);
            values.max = SL_MAX(values.max, get_pixel(image, x, y)[channel]);
        }
    }
    return values;
}

/* Drivers rasterize edges differently, which gives a pixel a neighbor's color. They also select mip
 * levels differently, which raises or lowers the contrast of fine detail. */
static bool differs_from_neighbors(const comparer *c, const sl_image *image, const sl_image *other,
                                   int x, int y) {
    for (int channel = 0; channel < c->channel_count; channel++) {
        int value = get_pixel(image, x, y)[channel];
        range neighbors = compute_range(other, get_window(other, x, y, NEIGHBOR_RADIUS), channel);
        int excess = SL_MAX(neighbors.min - value, value - neighbors.max) - c->threshold;
        if (excess > 0) {
            range contrast =
                compute_range(other, get_window(other, x, y, CONTRAST_RADIUS), channel);
            if (excess > (contrast.max - contrast.min) / 3) {
                return true;
            }
        }
    }
    return false;
}

/* Whether, in any channel, a net `percent` of `area` changed in one direction by more than
 * `threshold`. */
static bool is_shifted(const comparer *c, window area, int threshold, int percent) {
    int64_t pixel_count = (int64_t)(area.right - area.left + 1) * (area.top - area.bottom + 1);
    for (int channel = 0; channel < c->channel_count; channel++) {
        int64_t net_count = 0;
        for (int y = area.bottom; y <= area.top; y++) {
            for (int x = area.left; x <= area.right; x++) {
                int difference = get_difference(c, x, y, channel);
                net_count += (difference > threshold) - (difference < -threshold);
            }
        }
        if (llabs(net_count) * 100 >= pixel_count * percent) {
            return true;
        }
    }
    return false;
}

static void classify_pixel(const comparer *c, int x, int y, sl_comparison *result) {
    int max_difference = 0;
    for (int channel = 0; channel < c->channel_count; channel++) {
        max_difference = SL_MAX(max_difference, abs(get_difference(c, x, y, channel)));
    }
    result->max_difference = SL_MAX(result->max_difference, max_difference);
    bool is_mismatch = false;
    if (max_difference > c->threshold) {
        /* A tint on a detailed texture stays within the neighbors' range, but shifts all of them.
         */
        is_mismatch =
            c->is_per_pixel || differs_from_neighbors(c, c->actual, c->expected, x, y) ||
            differs_from_neighbors(c, c->expected, c->actual, x, y) ||
            is_shifted(c, get_window(c->actual, x, y, TINT_RADIUS), c->threshold, TINT_PERCENT);
    }
    *get_status(c, x, y) = is_mismatch      ? PIXEL_MISMATCH
                           : max_difference ? PIXEL_TOLERATED
                                            : PIXEL_MATCH;
    result->mismatch_count += is_mismatch;
}

static int count_nearby_mismatches(const comparer *c, int x, int y) {
    window neighbors = get_window(c->actual, x, y, NEIGHBOR_RADIUS);
    int count = 0;
    for (int v = neighbors.bottom; v <= neighbors.top; v++) {
        for (int u = neighbors.left; u <= neighbors.right; u++) {
            count += *get_status(c, u, v) == PIXEL_MISMATCH;
        }
    }
    return count;
}

static bool has_cluster(const comparer *c) {
    for (int y = 0; y < c->actual->height; y++) {
        for (int x = 0; x < c->actual->width; x++) {
            if (*get_status(c, x, y) == PIXEL_MISMATCH &&
                count_nearby_mismatches(c, x, y) >= MIN_CLUSTER_SIZE) {
                return true;
            }
        }
    }
    return false;
}

static sl_image *create_difference_image(sl_arena *arena, const comparer *c) {
    sl_image *image = sl_image_create(arena, c->actual);
    for (size_t i = 0; i < (size_t)image->width * image->height; i++) {
        const uint8_t *expected = c->expected->bytes + i * CHANNEL_COUNT;
        uint8_t gray = (uint8_t)(160 + (expected[0] + expected[1] + expected[2]) / 9);
        const uint8_t colors[][CHANNEL_COUNT] = {
            [PIXEL_MATCH] = {gray, gray, gray, 255},
            [PIXEL_TOLERATED] = {70, 130, 255, 255},
            [PIXEL_MISMATCH] = {230, 0, 0, 255},
        };
        memcpy(image->bytes + i * CHANNEL_COUNT, colors[c->statuses[i]], CHANNEL_COUNT);
    }
    return image;
}

static size_t compute_max_mismatch_count(const comparer *c, sl_tolerance tolerance) {
    size_t area = (size_t)c->actual->width * c->actual->height;
    if (tolerance.pixels >= 0) {
        return (size_t)(tolerance.pixels * (float)area);
    }
    /* Mismatches lie along edges, which cover a larger fraction of a small image. */
    return c->is_per_pixel ? 0 : SL_MAX(area / 10000, SL_MIN(area / 1000, (size_t)8));
}

static sl_comparison_status evaluate_comparison(const comparer *c, const sl_comparison_desc *desc,
                                                const sl_comparison *result) {
    enum { UNIFORM_SHIFT_PERCENT = 50 };
    if (result->mismatch_count > result->max_mismatch_count) {
        return SL_COMPARISON_TOO_MANY_MISMATCHES;
    }
    if (desc->tolerance.pixels >= 0 || !result->max_difference) {
        return SL_COMPARISON_MATCH;
    }
    if (result->mismatch_count >= MIN_CLUSTER_SIZE && has_cluster(c)) {
        return SL_COMPARISON_CLUSTER;
    }
    /* Two drivers may round a constant color differently, which shifts it by 1. */
    window entire_image = {0, c->actual->width - 1, 0, c->actual->height - 1};
    bool has_shift =
        desc->tolerance.color < 0 &&
        is_shifted(c, entire_image, desc->is_same_renderer ? 0 : 1, UNIFORM_SHIFT_PERCENT);
    return has_shift ? SL_COMPARISON_UNIFORM_SHIFT : SL_COMPARISON_MATCH;
}

sl_comparison sl_compare_images(sl_arena *arena, const sl_comparison_desc *desc) {
    const sl_image *actual = desc->actual;
    bool is_strict = desc->is_same_renderer && desc->tolerance.color < 0;
    int default_threshold = is_strict ? SAME_RENDERER_THRESHOLD : CROSS_RENDERER_THRESHOLD;
    comparer c = {
        .expected = desc->expected,
        .actual = actual,
        .channel_count = desc->includes_alpha ? CHANNEL_COUNT : CHANNEL_COUNT - 1,
        .threshold = desc->tolerance.color < 0 ? default_threshold : (int)desc->tolerance.color,
        .statuses = SL_NEW_ARRAY(arena, pixel_status, (size_t)actual->width * actual->height),
    };
    c.is_per_pixel = is_strict || c.threshold == 0;
    sl_comparison result = {.max_mismatch_count = compute_max_mismatch_count(&c, desc->tolerance)};
    for (int y = 0; y < actual->height; y++) {
        for (int x = 0; x < actual->width; x++) {
            if (memcmp(get_pixel(c.expected, x, y), get_pixel(actual, x, y), CHANNEL_COUNT) != 0) {
                classify_pixel(&c, x, y, &result);
            }
        }
    }
    result.status = evaluate_comparison(&c, desc, &result);
    result.difference_image = result.status ? create_difference_image(arena, &c) : NULL;
    return result;
}
