#include "assets/unity/texture_asset.h"

#include "assets/image/pixel_encoding.h"
#include "assets/image/pixels.h"

#include <inttypes.h>

enum { MAX_SIDE = 16384 }; /* Unity's own limit */

typedef struct pixel_format {
    sl_pixel_encoding encoding;
    int texture_format;      /* Unity's TextureFormat */
    int graphics_formats[2]; /* its later GraphicsFormat, which has separate sRGB values */
} pixel_format;

#define CHANNELS(order, format)                                                                    \
    { .channels = (order), (format) }

static const pixel_format pixel_formats[] = {
    {CHANNELS("a", SL_UNORM8), 1, {54}},
    {CHANNELS("r", SL_UNORM8), 63, {5, 1}},
    {CHANNELS("rg", SL_UNORM8), 62, {6, 2}},
    {CHANNELS("rgb", SL_UNORM8), 3, {7, 3}},
    {CHANNELS("rgba", SL_UNORM8), 4, {8, 4}},
    {CHANNELS("argb", SL_UNORM8), 5},
    {CHANNELS("bgra", SL_UNORM8), 14, {59, 57}},
    {CHANNELS("r", SL_UNORM16), 9, {21}},
    {CHANNELS("rg", SL_UNORM16), 72, {22}},
    {CHANNELS("rgb", SL_UNORM16), 73, {23}},
    {CHANNELS("rgba", SL_UNORM16), 74, {24}},
    {CHANNELS("r", SL_FLOAT16), 15, {45}},
    {CHANNELS("rg", SL_FLOAT16), 16, {46}},
    {CHANNELS("rgba", SL_FLOAT16), 17, {48}},
    {CHANNELS("r", SL_FLOAT32), 18, {49}},
    {CHANNELS("rg", SL_FLOAT32), 19, {50}},
    {CHANNELS("rgba", SL_FLOAT32), 20, {52}},
    {{.packed_size = 2, {0xF00, 0xF0, 0xF, 0xF000}}, 2},
    {{.packed_size = 2, {0xF800, 0x7E0, 0x1F}}, 7},
    {{.packed_size = 2, {0xF000, 0xF00, 0xF0, 0xF}}, 13},
    {{SL_BLOCK_BC1}, 10, {96, 97}},
    {{SL_BLOCK_BC2}, 11, {98, 99}},
    {{SL_BLOCK_BC3}, 12, {100, 101}},
    {{SL_BLOCK_BC4}, 26, {102}},
    {{SL_BLOCK_BC5}, 27, {104}},
    {{SL_BLOCK_BC6H}, 24, {106}},
    {{SL_BLOCK_BC6H_SIGNED}, 0, {107}},
    {{SL_BLOCK_BC7}, 25, {108, 109}},
};

typedef struct texture_class {
    sl_unity_class class;
    sl_image_shape shape;
    int first_with_graphics_format; /* a serializedVersion */
} texture_class;

static const texture_class texture_classes[] = {
    {SL_CLASS_TEXTURE, SL_IMAGE_2D, INT32_MAX},
    {SL_CLASS_CUBEMAP, SL_IMAGE_CUBE, INT32_MAX},
    {SL_CLASS_TEXTURE_3D, SL_IMAGE_3D, 3},
    {SL_CLASS_TEXTURE_ARRAY, SL_IMAGE_2D_ARRAY, 2},
};

static const texture_class *find_texture_class(const sl_unity_object *asset) {
    for (size_t i = 0; i < SL_COUNT(texture_classes); i++) {
        if (texture_classes[i].class == asset->class) {
            return &texture_classes[i];
        }
    }
    return NULL;
}

bool sl_is_texture_asset(const sl_unity_object *asset) {
    return find_texture_class(asset) != NULL;
}

static const pixel_format *find_pixel_format(const sl_unity_node *fields,
                                             const texture_class *class) {
    int64_t id =
        sl_node_get_integer(sl_node_find_either(fields, "m_TextureFormat", "m_Format"), "", 0);
    bool is_later =
        sl_node_get_integer(fields, "serializedVersion", 1) >= class->first_with_graphics_format;
    for (size_t i = 0; id && i < SL_COUNT(pixel_formats); i++) {
        const pixel_format *format = &pixel_formats[i];
        if (is_later ? format->graphics_formats[0] == id || format->graphics_formats[1] == id
                     : format->texture_format == id) {
            return format;
        }
    }
    sl_diag_error(fields->file->diags, SL_E_UNSUPPORTED, SL_FILE_SPAN(fields->file->path),
                  "the stored texture has Unity's format %" PRId64
                  "; expected an uncompressed or BC format without Crunch compression",
                  id);
    return NULL;
}

const sl_image *sl_texture_asset_read(sl_arena *arena, sl_unity_object *asset) {
    const sl_unity_node *fields = sl_unity_object_get_fields(asset);
    const texture_class *class = find_texture_class(asset);
    const pixel_format *format = find_pixel_format(fields, class);
    if (!format) {
        return NULL;
    }
    bool is_cube = class->shape == SL_IMAGE_CUBE;
    sl_image layout = {
        .shape = class->shape,
        .format = sl_encoding_get_pixel_format(&format->encoding),
        .width = sl_node_get_enum(fields, "m_Width", MAX_SIDE + 1, 0),
        .height = sl_node_get_enum(fields, "m_Height", MAX_SIDE + 1, 0),
        .layers = is_cube ? SL_CUBE_FACE_COUNT : 1,
    };
    if (class->shape == SL_IMAGE_3D || class->shape == SL_IMAGE_2D_ARRAY) {
        layout.layers = SL_MAX(sl_node_get_enum(fields, "m_Depth", MAX_SIDE + 1, 1), 1);
    }
    sl_str data = sl_node_get_bytes(asset->file->arena,
                                    sl_node_find_either(fields, "_typelessdata", "image data"));
    size_t pixel_count = (size_t)layout.width * (size_t)layout.height;
    size_t layer_size = sl_encoding_get_layer_size(&format->encoding, layout.width, layout.height);
    size_t share = data.length / (size_t)layout.layers;
    if (!pixel_count || (is_cube && layout.width != layout.height) || share < layer_size) {
        sl_diag_error(asset->file->diags, SL_E_FORMAT, SL_FILE_SPAN(asset->file->path),
                      "the stored texture's %zu bytes do not fit its size of %d x %d", data.length,
                      layout.width, layout.height);
        return NULL;
    }
    if (sl_serialized_file_exceeds_memory_limit(
            asset->file, sl_image_get_pixel_count(&layout) *
                             (layout.format == SL_PIXELS_RGBA8 ? 4 : sizeof(vec4s)))) {
        return NULL;
    }
    /* Smaller mips follow each face or slice, but a 3D texture's follow the whole volume. */
    size_t stride = class->shape == SL_IMAGE_3D ? layer_size : share;
    sl_image *image = sl_image_create(arena, &layout);
    for (size_t layer = 0; layer < (size_t)layout.layers; layer++) {
        sl_encoding_decode_layer(&format->encoding, data.data + layer * stride, image, (int)layer);
    }
    sl_image_update_id(image);
    return image;
}
