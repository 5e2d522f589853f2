/* DirectDraw Surface files. Unity uploads their data as stored, so the first row is at v = 0,
 * unlike that of any other image file. Only the top mip level is read. */
#include "assets/image/image_job.h"
#include "assets/image/pixel_encoding.h"

#include <inttypes.h>

enum { HEADER_FIELD_COUNT = 32, EXTENSION_FIELD_COUNT = 5, MAX_MIP_COUNT = 15 };

/* Indices of 32-bit header fields; those from DXGI_FORMAT on are in the DX10 extension. */
enum {
    HEIGHT = 3,
    WIDTH = 4,
    DEPTH = 6,
    MIP_COUNT = 7,
    FORMAT_FLAGS = 20,
    FOUR_CC = 21,
    BIT_COUNT = 22,
    FIRST_MASK = 23,
    SHAPE_FLAGS = 28,
    DXGI_FORMAT = 32,
    EXTENSION_FLAGS = 34,
    ARRAY_SIZE = 35,
};

enum {
    FORMAT_HAS_ALPHA = 0x3,
    FORMAT_HAS_FOUR_CC = 0x4,
    FORMAT_IS_LUMINANCE = 0x20000,
    SHAPE_IS_CUBE = 0x200,
    SHAPE_IS_VOLUME = 0x200000,
    EXTENSION_IS_CUBE = 0x4,
};

#define CODE(a, b, c, d) ((uint32_t)(a) | (b) << 8 | (c) << 16 | (d) << 24)

static const struct {
    sl_pixel_encoding encoding;
    uint32_t first_dxgi_format, last_dxgi_format;
    uint32_t four_ccs[2];
} formats[] = {
    {{SL_BLOCK_BC1}, 70, 72, {CODE('D', 'X', 'T', '1')}},
    {{SL_BLOCK_BC2}, 73, 75, {CODE('D', 'X', 'T', '2'), CODE('D', 'X', 'T', '3')}},
    {{SL_BLOCK_BC3}, 76, 78, {CODE('D', 'X', 'T', '4'), CODE('D', 'X', 'T', '5')}},
    {{SL_BLOCK_BC4}, 79, 80, {CODE('A', 'T', 'I', '1'), CODE('B', 'C', '4', 'U')}},
    {{SL_BLOCK_BC5}, 82, 83, {CODE('A', 'T', 'I', '2'), CODE('B', 'C', '5', 'U')}},
    {{SL_BLOCK_BC6H}, 94, 95},
    {{SL_BLOCK_BC6H_SIGNED}, 96, 96},
    {{SL_BLOCK_BC7}, 97, 99},
    {{.channels = "rgba", SL_FLOAT32}, 2, 2, {116}},
    {{.channels = "rgb", SL_FLOAT32}, 6, 6},
    {{.channels = "rg", SL_FLOAT32}, 16, 16, {115}},
    {{.channels = "r", SL_FLOAT32}, 41, 41, {114}},
    {{.channels = "rgba", SL_FLOAT16}, 10, 10, {113}},
    {{.channels = "rg", SL_FLOAT16}, 34, 34, {112}},
    {{.channels = "r", SL_FLOAT16}, 54, 54, {111}},
    {{.channels = "rgba", SL_UNORM16}, 11, 11, {36}},
    {{.channels = "rg", SL_UNORM16}, 35, 35},
    {{.channels = "r", SL_UNORM16}, 56, 56},
    {{.channels = "rgba", SL_UNORM8}, 27, 29},
    {{.channels = "bgra", SL_UNORM8}, 87, 87},
    {{.channels = "bgra", SL_UNORM8}, 90, 91},
    {{.channels = "rg", SL_UNORM8}, 48, 49},
    {{.channels = "r", SL_UNORM8}, 60, 61},
    {{.channels = "a", SL_UNORM8}, 65, 65},
    {{.packed_size = 4, {0x3FF, 0xFFC00, 0x3FF00000, 0xC0000000}}, 24, 24},
    {{.packed_size = 4, {0xFF0000, 0xFF00, 0xFF}}, 88, 88},
    {{.packed_size = 4, {0xFF0000, 0xFF00, 0xFF}}, 92, 93},
    {{.packed_size = 2, {0xF800, 0x7E0, 0x1F}}, 85, 85},
    {{.packed_size = 2, {0x7C00, 0x3E0, 0x1F, 0x8000}}, 86, 86},
    {{.packed_size = 2, {0xF00, 0xF0, 0xF, 0xF000}}, 115, 115},
};

static bool has_extension(const uint32_t *header) {
    return header[FORMAT_FLAGS] & FORMAT_HAS_FOUR_CC && header[FOUR_CC] == CODE('D', 'X', '1', '0');
}

static bool find_encoding(const uint32_t *header, sl_pixel_encoding *encoding) {
    if (!(header[FORMAT_FLAGS] & FORMAT_HAS_FOUR_CC)) {
        const uint32_t *masks = header + FIRST_MASK;
        bool is_gray = header[FORMAT_FLAGS] & FORMAT_IS_LUMINANCE;
        *encoding = (sl_pixel_encoding){
            .packed_size = header[BIT_COUNT] / 8,
            .masks = {masks[0], masks[is_gray ? 0 : 1], masks[is_gray ? 0 : 2],
                      header[FORMAT_FLAGS] & FORMAT_HAS_ALPHA ? masks[3] : 0},
        };
        return encoding->packed_size >= 1 && encoding->packed_size <= 4;
    }
    for (size_t i = 0; header[FOUR_CC] && i < SL_COUNT(formats); i++) {
        if (has_extension(header) ? header[DXGI_FORMAT] >= formats[i].first_dxgi_format &&
                                        header[DXGI_FORMAT] <= formats[i].last_dxgi_format
                                  : header[FOUR_CC] == formats[i].four_ccs[0] ||
                                        header[FOUR_CC] == formats[i].four_ccs[1]) {
            *encoding = formats[i].encoding;
            return true;
        }
    }
    return false;
}

static int clamp_dimension(uint32_t value) {
    return (int)SL_MIN(value, (uint32_t)SL_MAX_IMAGE_DIMENSION + 1);
}

static sl_image get_layout(const uint32_t *header) {
    sl_image layout = {.width = clamp_dimension(header[WIDTH]),
                       .height = clamp_dimension(header[HEIGHT]),
                       .layers = 1};
    if (header[SHAPE_FLAGS] & SHAPE_IS_CUBE || header[EXTENSION_FLAGS] & EXTENSION_IS_CUBE) {
        layout.shape = SL_IMAGE_CUBE;
        layout.layers = SL_CUBE_FACE_COUNT;
    } else if (header[SHAPE_FLAGS] & SHAPE_IS_VOLUME && header[DEPTH] > 1) {
        layout.shape = SL_IMAGE_3D;
        layout.layers = clamp_dimension(header[DEPTH]);
    } else if (header[ARRAY_SIZE] > 1) {
        layout.shape = SL_IMAGE_2D_ARRAY;
        layout.layers = clamp_dimension(header[ARRAY_SIZE]);
    }
    return layout;
}

sl_image *sl_image_decode_dds(const sl_image_job *job) {
    sl_binary_reader file = {.bytes = job->bytes};
    uint32_t header[HEADER_FIELD_COUNT + EXTENSION_FIELD_COUNT] = {0};
    for (size_t i = 0; i < HEADER_FIELD_COUNT || (i < SL_COUNT(header) && has_extension(header));
         i++) {
        header[i] = (uint32_t)sl_binary_read_unsigned(&file, 4);
    }
    sl_pixel_encoding encoding;
    if (file.failed) {
        return sl_image_job_fail(job, SL_E_FORMAT, "DDS header is truncated at offset %zu",
                                 file.offset);
    }
    if (!find_encoding(header, &encoding)) {
        return sl_image_job_fail(
            job, SL_E_UNSUPPORTED,
            "DDS format (FourCC 0x%08" PRIX32 ", DXGI format %" PRIu32
            ") is not supported: expected BC1 to BC7 or an uncompressed format",
            header[FOUR_CC], header[DXGI_FORMAT]);
    }
    sl_image layout = get_layout(header);
    layout.format = sl_encoding_get_pixel_format(&encoding);
    if (layout.shape == SL_IMAGE_CUBE && layout.width != layout.height) {
        return sl_image_job_fail(job, SL_E_FORMAT, "DDS cubemap face is %dx%d, expected a square",
                                 layout.width, layout.height);
    }
    /* The mip levels follow each face or array element, but the entire top level of a volume. */
    size_t layer_size = sl_encoding_get_layer_size(&encoding, layout.width, layout.height);
    size_t stride = layer_size;
    for (uint32_t level = 1;
         layout.shape != SL_IMAGE_3D && level < SL_MIN(header[MIP_COUNT], (uint32_t)MAX_MIP_COUNT);
         level++) {
        stride += sl_encoding_get_layer_size(&encoding, SL_MAX(layout.width >> level, 1),
                                             SL_MAX(layout.height >> level, 1));
    }
    size_t expected_size = stride * (size_t)(layout.layers - 1) + layer_size;
    if (sl_binary_get_remaining(&file) < expected_size) {
        return sl_image_job_fail(job, SL_E_FORMAT, "DDS pixel data has %zu bytes, expected %zu",
                                 sl_binary_get_remaining(&file), expected_size);
    }
    sl_image *image = sl_image_job_create(job, &layout);
    for (int layer = 0; sl_image_job_needs_pixels(job, image) && layer < layout.layers; layer++) {
        sl_encoding_decode_layer(&encoding, job->bytes.data + file.offset + layer * stride, image,
                                 layer);
    }
    return image;
}
