#include "assets/image/pixels.h"
#include "base/binary_reader.h"

#include <png.h>
#include <string.h>
#include <zlib.h>

#define SIGNATURE "tEXtSoftware\0shadelab"

#define RENDERER_KEYWORD "Renderer"

static void append_bytes(png_structp png, png_bytep bytes, size_t length) {
    sl_buf_add_str(png_get_io_ptr(png), (sl_str){(const char *)bytes, length});
}

sl_str sl_image_encode_reference_png(sl_arena *arena, const sl_image *image, bool keep_alpha,
                                     const char *renderer) {
    sl_buf file = {.arena = arena};
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, &file, append_bytes, NULL);
    png_set_IHDR(png, info, image->width, image->height, 8,
                 keep_alpha ? PNG_COLOR_TYPE_RGBA : PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    /* Trying every filter on every row would take most of the time, and save little. */
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_SUB);
    png_set_compression_level(png, Z_BEST_SPEED);
    png_text texts[] = {{PNG_TEXT_COMPRESSION_NONE, "Software", "shadelab"},
                        {PNG_TEXT_COMPRESSION_NONE, RENDERER_KEYWORD, (char *)renderer}};
    png_set_text(png, info, texts, renderer ? 2 : 1);
    png_write_info(png, info);
    if (!keep_alpha) {
        png_set_filler(png, 0, PNG_FILLER_AFTER);
    }
    for (int y = image->height - 1; y >= 0; y--) {
        png_write_row(png, sl_image_get_row(image, 0, y));
    }
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    return sl_buf_to_str(&file);
}

sl_str sl_image_encode_png(sl_arena *arena, const sl_image *image, bool keep_alpha) {
    return sl_image_encode_reference_png(arena, image, keep_alpha, NULL);
}

bool sl_png_has_renderer(sl_str file, const char *renderer) {
    sl_binary_reader reader = {file, .big_endian = true};
    sl_binary_read_bytes(&reader, 8);
    while (!reader.failed) {
        uint64_t size = sl_binary_read_unsigned(&reader, 4);
        bool is_text = sl_str_is(sl_binary_read_bytes(&reader, 4), "tEXt");
        sl_binary_reader chunk = {sl_binary_read_bytes(&reader, size)};
        sl_binary_read_bytes(&reader, 4);
        if (is_text && sl_str_is(sl_binary_read_string(&chunk), RENDERER_KEYWORD)) {
            return sl_str_is(sl_binary_read_string(&chunk), renderer);
        }
    }
    return false;
}

bool sl_png_has_shadelab_signature(const char start[SL_PNG_SIGNATURE_LENGTH]) {
    return memmem(start, SL_PNG_SIGNATURE_LENGTH, SIGNATURE, sizeof SIGNATURE - 1) != NULL;
}
