#include "assets/image/pixel_encoding.h"

#include "assets/image/pixels.h"

static size_t count_blocks(int texel_count) {
    return ((size_t)texel_count + SL_BLOCK_DIMENSION - 1) / SL_BLOCK_DIMENSION;
}

sl_pixel_format sl_encoding_get_pixel_format(const sl_pixel_encoding *encoding) {
    bool is_float = encoding->channels ? encoding->number != SL_UNORM8
                                       : encoding->block == SL_BLOCK_BC6H ||
                                             encoding->block == SL_BLOCK_BC6H_SIGNED;
    return is_float ? SL_PIXELS_RGBA32F : SL_PIXELS_RGBA8;
}

size_t sl_encoding_get_layer_size(const sl_pixel_encoding *encoding, int width, int height) {
    if (encoding->block) {
        return count_blocks(width) * count_blocks(height) * sl_block_get_size(encoding->block);
    }
    size_t pixel_size = encoding->channels
                            ? strlen(encoding->channels) * sl_number_get_size(encoding->number)
                            : encoding->packed_size;
    return (size_t)width * (size_t)height * pixel_size;
}

static void decode_blocks(sl_block_format format, const uint8_t *block, const sl_image *image,
                          int layer) {
    size_t pixel_size = sl_pixel_get_size(image->format);
    for (int y = 0; y < image->height; y += SL_BLOCK_DIMENSION) {
        for (int x = 0; x < image->width; x += SL_BLOCK_DIMENSION) {
            sl_block_texels texels;
            sl_block_decode(format, block, &texels);
            block += sl_block_get_size(format);
            for (int row = 0; row < SL_MIN(SL_BLOCK_DIMENSION, image->height - y); row++) {
                memcpy(sl_image_get_row(image, layer, y + row) + x * pixel_size,
                       (const uint8_t *)&texels + pixel_size * row * SL_BLOCK_DIMENSION,
                       SL_MIN(SL_BLOCK_DIMENSION, image->width - x) * pixel_size);
            }
        }
    }
}

static vec4s read_pixel(sl_binary_reader *reader, const sl_pixel_encoding *encoding) {
    static const char order[] = "rgba";
    vec4s pixel = {{0, 0, 0, 1}};
    if (encoding->channels) {
        for (const char *channel = encoding->channels; *channel; channel++) {
            pixel.raw[strchr(order, *channel) - order] = sl_number_read(reader, encoding->number);
        }
        return pixel;
    }
    uint64_t bits = sl_binary_read_unsigned(reader, encoding->packed_size);
    for (int channel = 0; channel < SL_CHANNEL_COUNT; channel++) {
        uint32_t mask = encoding->masks[channel];
        pixel.raw[channel] = mask ? (float)(bits & mask) / (float)mask : pixel.raw[channel];
    }
    return pixel;
}

void sl_encoding_decode_layer(const sl_pixel_encoding *encoding, const char *bytes,
                              const sl_image *image, int layer) {
    if (encoding->block) {
        decode_blocks(encoding->block, (const uint8_t *)bytes, image, layer);
        return;
    }
    sl_binary_reader reader = {
        {bytes, sl_encoding_get_layer_size(encoding, image->width, image->height)}};
    size_t pixel_count = (size_t)image->width * image->height;
    for (size_t i = 0; i < pixel_count; i++) {
        sl_pixel_set(image, layer * pixel_count + i, read_pixel(&reader, encoding));
    }
}
