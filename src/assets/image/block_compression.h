/* block_compression.h: decodes one 4x4 block of the BC1 to BC7 texture formats. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef enum sl_block_format {
    SL_BLOCK_NONE,
    SL_BLOCK_BC1, /* DXT1 */
    SL_BLOCK_BC2, /* DXT3 */
    SL_BLOCK_BC3, /* DXT5 */
    SL_BLOCK_BC4,
    SL_BLOCK_BC5,
    SL_BLOCK_BC6H,
    SL_BLOCK_BC6H_SIGNED,
    SL_BLOCK_BC7,
} sl_block_format;

enum { SL_BLOCK_DIMENSION = 4, SL_BLOCK_TEXEL_COUNT = 16 };

/* RGBA texels in row-major order: `floats` for BC6H, otherwise `bytes`. */
typedef union sl_block_texels {
    uint8_t bytes[SL_BLOCK_TEXEL_COUNT][4];
    float floats[SL_BLOCK_TEXEL_COUNT][4];
} sl_block_texels;

size_t sl_block_get_size(sl_block_format format); /* in bytes */

/* Every bit pattern is valid: reserved modes decode to black. */
void sl_block_decode(sl_block_format format, const uint8_t *block, sl_block_texels *texels);
