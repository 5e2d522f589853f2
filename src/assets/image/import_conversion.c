/* The steps of Unity's texture importer that change sizes and channels. */
#include "assets/image/image_job.h"

#include <stb_image_resize.h>
#include <string.h>

/* At the default strength, a rise of an eighth of the full height in one texel is 45 degrees. */
#define HEIGHT_GAIN 32.0F

static int round_dimension(int side, sl_rounding rounding) {
    int larger = 1;
    while (larger < side) {
        larger *= 2;
    }
    int smaller = larger == side ? side : larger / 2;
    switch (rounding) {
    case SL_SIZE_NEAREST: return side - smaller < larger - side ? smaller : larger;
    case SL_SIZE_LARGER: return larger;
    case SL_SIZE_SMALLER: return smaller;
    default: return side;
    }
}

sl_image sl_image_compute_import_size(const sl_image *layout, const sl_image_import *import) {
    sl_image size = *layout;
    size.width = round_dimension(layout->width, import->power_of_two);
    size.height = round_dimension(layout->height, import->power_of_two);
    int longer = SL_MAX(size.width, size.height);
    if (import->max_size > 0 && longer > import->max_size) {
        size.width = SL_MAX((size.width * import->max_size + longer / 2) / longer, 1);
        size.height = SL_MAX((size.height * import->max_size + longer / 2) / longer, 1);
    }
    return size;
}

sl_image *sl_image_resize(const sl_image_job *job, sl_image *image) {
    sl_image size = sl_image_compute_import_size(image, job->import);
    if (size.width == image->width && size.height == image->height) {
        return image;
    }
    /* Rounding again might change the size again, so this is the last step whatever it asks. */
    sl_image_job last = *job;
    last.scratch = job->arena;
    sl_image *resized = sl_image_job_create(&last, &size);
    stbir_datatype type = image->format == SL_PIXELS_RGBA8 ? STBIR_TYPE_UINT8 : STBIR_TYPE_FLOAT;
    /* Unity filters the stored values of each channel apart, with Mitchell's kernel. That rings
     * around an HDR image's sun, down to negative light. (stb's triangle fails an assertion at
     * some ratios.) */
    stbir_filter filter =
        type == STBIR_TYPE_UINT8 ? STBIR_FILTER_MITCHELL : STBIR_FILTER_CUBICBSPLINE;
    for (int layer = 0; sl_image_job_needs_pixels(job, resized) && layer < image->layers; layer++) {
        if (!stbir_resize(sl_image_get_row(image, layer, 0), image->width, image->height, 0,
                          sl_image_get_row(resized, layer, 0), size.width, size.height, 0, type,
                          SL_CHANNEL_COUNT, STBIR_ALPHA_CHANNEL_NONE, 0, STBIR_EDGE_CLAMP,
                          STBIR_EDGE_CLAMP, filter, filter, STBIR_COLORSPACE_LINEAR, NULL)) {
            return sl_image_job_fail(job, SL_E_LIMIT, "out of memory while resizing");
        }
    }
    return resized;
}

static float compute_gray(vec4s color) {
    return (color.x + color.y + color.z) / 3;
}

/* `x` and `y` are from 0 to 1. Shaders read them through UnpackNormal, or as `.wy`. */
static void set_normal(const sl_image *image, size_t index, float x, float y, bool flip_green) {
    y = flip_green ? 1 - y : y;
    sl_pixel_set(image, index, (vec4s){{1, y, y, x}});
}

/* The edges wrap, since height maps usually tile. */
static void heights_to_normals(const sl_image_job *job, const sl_image *image) {
    int width = image->width;
    int height = image->height;
    float *heights = SL_NEW_ARRAY(job->scratch, float, sl_image_get_pixel_count(image));
    for (size_t i = 0; i < sl_image_get_pixel_count(image); i++) {
        heights[i] = compute_gray(sl_pixel_get(image, i));
    }
    float gain = job->import->height_strength * HEIGHT_GAIN / 2;
    float corner = job->import->smooth_height ? 0.25F : 0;
    float middle = 1 - 2 * corner;
    for (int row = 0; row < height * image->layers; row++) {
        int y = row % height;
        const float *here = heights + (size_t)row * width;
        const float *below = here + (ptrdiff_t)(y ? -1 : height - 1) * width;
        const float *above = here + (ptrdiff_t)(y + 1 < height ? 1 : -y) * width;
        for (int x = 0; x < width; x++) {
            int l = x ? x - 1 : width - 1;
            int r = x + 1 < width ? x + 1 : 0;
            float dx =
                middle * (here[r] - here[l]) + corner * (above[r] - above[l] + below[r] - below[l]);
            float dy = middle * (above[x] - below[x]) +
                       corner * (above[l] - below[l] + above[r] - below[r]);
            vec3s normal = glms_vec3_normalize((vec3s){{-dx * gain, -dy * gain, 1}});
            set_normal(image, (size_t)row * width + x, (normal.x + 1) / 2, (normal.y + 1) / 2,
                       job->import->flip_green);
        }
    }
}

/* Bytes map to bytes, so each output channel is one table lookup. */
static void map_byte_channels(const sl_image *image, const sl_channel_map map[SL_CHANNEL_COUNT]) {
    uint8_t tables[SL_CHANNEL_COUNT][UINT8_MAX + 1];
    for (int c = 0; c < SL_CHANNEL_COUNT; c++) {
        for (int value = 0; value <= UINT8_MAX; value++) {
            tables[c][value] = (uint8_t)glm_clamp(
                value * map[c].scale + map[c].offset * UINT8_MAX + 0.5F, 0, UINT8_MAX);
        }
    }
    const int sources[] = {map[0].source, map[1].source, map[2].source, map[3].source};
    uint8_t *pixel = image->bytes;
    for (size_t i = sl_image_get_pixel_count(image); i > 0; i--, pixel += SL_CHANNEL_COUNT) {
        const uint8_t mapped[] = {tables[0][pixel[sources[0]]], tables[1][pixel[sources[1]]],
                                  tables[2][pixel[sources[2]]], tables[3][pixel[sources[3]]]};
        memcpy(pixel, mapped, sizeof mapped);
    }
}

static void map_channels(const sl_image *image, const sl_channel_map map[SL_CHANNEL_COUNT]) {
    if (image->format == SL_PIXELS_RGBA8) {
        map_byte_channels(image, map);
        return;
    }
    for (size_t i = 0, count = sl_image_get_pixel_count(image); i < count; i++) {
        vec4s color = sl_pixel_get(image, i);
        for (int c = 0; c < SL_CHANNEL_COUNT; c++) {
            image->floats[i * SL_CHANNEL_COUNT + c] =
                color.raw[map[c].source] * map[c].scale + map[c].offset;
        }
    }
}

static void pack_normals(const sl_image *image, bool flip_green) {
    sl_channel_map y = {1, flip_green ? -1 : 1, flip_green};
    map_channels(image, (const sl_channel_map[]){{.offset = 1}, y, y, {0, 1}});
}

/* A breadth-first search from the visible texels. */
void sl_image_dilate_color(const sl_image_job *job, sl_image *image) {
    size_t count = (size_t)image->width * image->height;
    size_t width = (size_t)image->width;
    size_t pixel_size = sl_pixel_get_size(image->format);
    bool *has_color = SL_NEW_ARRAY(job->scratch, bool, count);
    uint32_t *queue = SL_NEW_ARRAY(job->scratch, uint32_t, count);
    size_t queue_length = 0;
    for (size_t i = 0; i < count; i++) {
        size_t alpha = i * SL_CHANNEL_COUNT + 3;
        has_color[i] =
            image->format == SL_PIXELS_RGBA8 ? image->bytes[alpha] > 0 : image->floats[alpha] > 0;
    }
    if (!memchr(has_color, false, count)) {
        return;
    }
    for (size_t i = 0; i < count; i++) {
        queue[queue_length] = (uint32_t)i;
        queue_length += has_color[i];
    }
    for (size_t next = 0; next < queue_length && queue_length < count; next++) {
        uint32_t i = queue[next];
        uint32_t x = i % (uint32_t)width;
        const size_t neighbors[] = {x ? i - 1 : i, x + 1 < width ? i + 1 : i,
                                    i >= width ? i - width : i, i + width < count ? i + width : i};
        for (size_t j = 0; j < SL_COUNT(neighbors); j++) {
            if (!has_color[neighbors[j]]) {
                has_color[neighbors[j]] = true;
                memcpy(image->bytes + neighbors[j] * pixel_size, image->bytes + i * pixel_size,
                       pixel_size / SL_CHANNEL_COUNT * 3);
                queue[queue_length++] = (uint32_t)neighbors[j];
            }
        }
    }
}

void sl_image_convert_channels(const sl_image_job *job, sl_image *image) {
    const sl_image_import *import = job->import;
    if (import->type == SL_IMPORT_HEIGHT) {
        heights_to_normals(job, image);
    } else if (import->type == SL_IMPORT_NORMAL) {
        pack_normals(image, import->flip_green);
    } else if (import->alpha != SL_ALPHA_FROM_FILE) {
        for (size_t i = 0, count = sl_image_get_pixel_count(image); i < count; i++) {
            vec4s color = sl_pixel_get(image, i);
            color.w = import->alpha == SL_ALPHA_OPAQUE ? 1 : compute_gray(color);
            sl_pixel_set(image, i, color);
        }
    }
    if (import->has_channel_map) {
        map_channels(image, import->channel_map);
    }
}
