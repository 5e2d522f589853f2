/* pixel_encoding.h: GPU texture formats, as DDS files and Unity's texture assets store them. */
#pragma once

#include "assets/image/block_compression.h"
#include "assets/image/image.h"
#include "base/number_format.h"

/* Exactly one of `block`, `channels` and `packed_size` is set. Absent channels are (0, 0, 0, 1). */
typedef struct sl_pixel_encoding {
    sl_block_format block;
    const char *channels; /* letters of "rgba" in storage order, each a `number` */
    sl_number_format number;
    size_t
        packed_size; /* bytes in a little-endian integer that `masks` divide into R, G, B and A */
    uint32_t masks[4];
} sl_pixel_encoding;

sl_pixel_format sl_encoding_get_pixel_format(const sl_pixel_encoding *encoding);
size_t sl_encoding_get_layer_size(const sl_pixel_encoding *encoding, int width, int height);

/* Fills one layer of `image`, first row first. `bytes` holds sl_encoding_get_layer_size bytes. */
void sl_encoding_decode_layer(const sl_pixel_encoding *encoding, const char *bytes,
                              const sl_image *image, int layer);
