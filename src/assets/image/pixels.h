/* pixels.h: an image's pixels in either format. Private to src/assets/image. */
#pragma once

#include "assets/image/image.h"
#include "base/vector_math.h"

enum { SL_CHANNEL_COUNT = 4 };

static inline size_t sl_pixel_get_size(sl_pixel_format format) {
    return format == SL_PIXELS_RGBA8 ? SL_CHANNEL_COUNT : SL_CHANNEL_COUNT * sizeof(float);
}

static inline size_t sl_image_get_pixel_count(const sl_image *image) {
    return (size_t)image->width * image->height * image->layers;
}

static inline uint8_t *sl_image_get_row(const sl_image *image, int layer, int y) {
    size_t row = (size_t)layer * image->height + y;
    return image->bytes + row * image->width * sl_pixel_get_size(image->format);
}

/* `index` counts pixels through all rows and layers. Bytes are read and written as 0 to 1. */
static inline vec4s sl_pixel_get(const sl_image *image, size_t index) {
    if (image->format == SL_PIXELS_RGBA32F) {
        const float *f = image->floats + index * SL_CHANNEL_COUNT;
        return (vec4s){{f[0], f[1], f[2], f[3]}};
    }
    const uint8_t *b = image->bytes + index * SL_CHANNEL_COUNT;
    return glms_vec4_scale((vec4s){{b[0], b[1], b[2], b[3]}}, 1.0F / UINT8_MAX);
}

static inline void sl_pixel_set(const sl_image *image, size_t index, vec4s color) {
    for (int c = 0; c < SL_CHANNEL_COUNT; c++) {
        float value = color.raw[c];
        if (image->format == SL_PIXELS_RGBA32F) {
            image->floats[index * SL_CHANNEL_COUNT + c] = value;
        } else {
            float rounded = value * UINT8_MAX + 0.5F;
            image->bytes[index * SL_CHANNEL_COUNT + c] =
                (uint8_t)SL_MIN(SL_MAX(rounded, 0), UINT8_MAX);
        }
    }
}
