#include "assets/image/image.h"
#include "support/fixture.h"

#include <math.h>
#include <png.h>
#include <stb_image_write.h>
#include <string.h>

#define BYTES(literal) ((sl_str){literal, sizeof(literal) - 1})

static const sl_image *try_read(fixture *f, const char *path, sl_image_import import) {
    return sl_image_read(f->arena, &(sl_read_desc){.path = path}, &import, f->diags);
}

static const sl_image *read_image(fixture *f, const char *path, sl_image_import import) {
    const sl_image *image = try_read(f, path, import);
    assert_no_errors(f);
    return image;
}

static const sl_image *read_bytes(fixture *f, sl_str bytes) {
    return read_image(f, fixture_write_bytes(f, "image", bytes), (sl_image_import){0});
}

/* As 0xRRGGBBAA. */
static uint32_t get_texel(const sl_image *image, int layer, int x, int y) {
    const uint8_t *p = image->bytes + (((size_t)layer * image->height + y) * image->width + x) * 4;
    return (uint32_t)p[0] << 24 | p[1] << 16 | p[2] << 8 | p[3];
}

/* Red is the column and green the row from the top, each times `step`. */
static const char *write_chart(fixture *f, int width, int height, int step) {
    sl_image *image = sl_image_create(f->arena, &(sl_image){.width = width, .height = height});
    for (int i = 0; i < width * height; i++) {
        uint8_t pixel[] = {i % width * step, (height - 1 - i / width) * step, 0, 255};
        memcpy(image->bytes + (size_t)i * 4, pixel, 4);
    }
    return fixture_write_bytes(f, "chart.png", sl_image_encode_png(f->arena, image, false));
}

static void test_png_keeps_pixels_at_odd_sizes_and_alpha_only_on_request(void **state) {
    fixture *f = *state;
    sl_image *image = sl_image_create(f->arena, &(sl_image){.width = 333, .height = 77});
    for (size_t i = 0; i < 333 * 77 * 4; i++) {
        image->bytes[i] = (uint8_t)(i * i / 7);
    }
    sl_image_update_id(image);
    assert_int_equal(read_bytes(f, sl_image_encode_png(f->arena, image, true))->id, image->id);
    const sl_image *opaque = read_bytes(f, sl_image_encode_png(f->arena, image, false));
    assert_int_equal(get_texel(opaque, 0, 332, 76), get_texel(image, 0, 332, 76) | 0xFF);
    assert_int_not_equal(opaque->id, image->id);
}

static void test_gray_palette_and_deep_pngs_give_the_same_texels(void **state) {
    fixture *f = *state;
    const uint8_t palette[] = {0xC0, 0xC0, 0xC0, 0x40, 0x40, 0x40};
    const struct {
        uint32_t format;
        const void *pixels;
    } kinds[] = {
        {PNG_FORMAT_GRAY, (const uint8_t[]){0x40, 0xC0}},
        {PNG_FORMAT_GA, (const uint8_t[]){0x40, 0xFF, 0xC0, 0xFF}},
        {PNG_FORMAT_LINEAR_Y, (const uint16_t[]){0x4040, 0xC0C0}},
        {PNG_FORMAT_LINEAR_RGB, (const uint16_t[]){0x4040, 0x4040, 0x4040, 0xC0C0, 0xC0C0, 0xC0C0}},
        {PNG_FORMAT_RGB_COLORMAP, (const uint8_t[]){1, 0}},
    };
    for (size_t i = 0; i < SL_COUNT(kinds); i++) {
        png_image png = {.version = PNG_IMAGE_VERSION,
                         .width = 1,
                         .height = 2,
                         .format = kinds[i].format,
                         .colormap_entries = 2};
        const char *path = fixture_path(f, "kind.png");
        assert_true(png_image_write_to_file(&png, path, 0, kinds[i].pixels, 0, palette));
        const sl_image *image = read_image(f, path, (sl_image_import){0});
        assert_int_equal(get_texel(image, 0, 0, 1),
                         0x404040FF); /* the file's first row is the top */
        assert_int_equal(get_texel(image, 0, 0, 0), 0xC0C0C0FF);
    }
}

static void test_other_formats_are_detected_by_content(void **state) {
    fixture *f = *state;
    const char *path = fixture_path(f, "misnamed.png");
    const uint8_t pixels[] = {255, 0, 0, 0, 0, 255};
    stbi_write_tga(path, 1, 2, 3, pixels);
    assert_int_equal(get_texel(read_image(f, path, (sl_image_import){0}), 0, 0, 1), 0xFF0000FF);
    stbi_write_bmp(path, 1, 2, 3, pixels);
    assert_int_equal(get_texel(read_image(f, path, (sl_image_import){0}), 0, 0, 0), 0x0000FFFF);
    stbi_write_jpg(path, 1, 1, 3, pixels, 100);
    assert_in_range(get_texel(read_image(f, path, (sl_image_import){0}), 0, 0, 0) >> 24, 252, 255);
    stbi_write_hdr(path, 1, 2, 3, (const float[]){8, 4, 2, 0.5F, 0.5F, 0.5F});
    const sl_image *hdr = read_image(f, path, (sl_image_import){0});
    assert_int_equal(hdr->format, SL_PIXELS_RGBA32F);
    assert_memory_equal(hdr->floats, ((const float[]){0.5F, 0.5F, 0.5F, 1, 8, 4, 2, 1}), 32);
}

/* Two pixels side by side. */
#define PSD(channels, bits, mode)                                                                  \
    "8BPS\0\1\0\0\0\0\0\0\0" channels "\0\0\0\1\0\0\0\2\0" bits "\0" mode "\0\0\0\0\0\0\0\0\0\0\0" \
    "\0"

static void test_psd_keeps_its_white_matte(void **state) {
    fixture *f = *state;
    const sl_image *packed = read_bytes(f, BYTES(PSD("\4", "\10", "\3") "\0\1"
                                                                        "\0\2\0\3\0\2\0\3"
                                                                        "\xFF\xFF"
                                                                        "\1\x80\0"
                                                                        "\xFF\x80"
                                                                        "\1\x80\xFF"));
    assert_int_equal(get_texel(packed, 0, 0, 0), 0xFF808080);
    assert_int_equal(get_texel(packed, 0, 1, 0), 0xFF0080FF);
    const sl_image *gray = read_bytes(f, BYTES(PSD("\1", "\20", "\1") "\0\0\x12\x34\x56\x78"));
    assert_int_equal(get_texel(gray, 0, 1, 0), 0x565656FF);
}

#define TIFF_TAG(tag, value) tag "\1\3\0\1\0\0\0" value "\0\0\0"

static void test_tiff_keeps_straight_alpha(void **state) {
    static const char tiff[] =
        "II*\0\20\0\0\0"
        "\xFF\x80\0\x40\0\0\xFF\xFF"
        "\10\0" TIFF_TAG("\0", "\1") TIFF_TAG("\1", "\2") TIFF_TAG("\2", "\10") TIFF_TAG("\6", "\2")
            TIFF_TAG("\21", "\10") TIFF_TAG("\25", "\4") TIFF_TAG("\27", "\10")
                TIFF_TAG("\122", "\2") "\0\0\0\0";
    const sl_image *image = read_bytes(*state, BYTES(tiff));
    assert_int_equal(get_texel(image, 0, 0, 1), 0xFF800040);
    assert_int_equal(get_texel(image, 0, 0, 0), 0x0000FFFF);
}

static void test_exr_keeps_its_range(void **state) {
    fixture *f = *state;
    static const char header[] = "v/1\1\2\0\0\0"
                                 "channels\0chlist\0\23\0\0\0Y\0\2\0\0\0\0\0\0\0\1\0\0\0\1\0\0\0\0"
                                 "compression\0compression\0\1\0\0\0\0"
                                 "dataWindow\0box2i\0\20\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0"
                                 "displayWindow\0box2i\0\20\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0"
                                 "lineOrder\0lineOrder\0\1\0\0\0\0"
                                 "pixelAspectRatio\0float\0\4\0\0\0\0\0\x80\x3F"
                                 "screenWindowCenter\0v2f\0\10\0\0\0\0\0\0\0\0\0\0\0"
                                 "screenWindowWidth\0float\0\4\0\0\0\0\0\x80\x3F";
    const struct {
        int32_t y, size;
        float value;
    } rows[] = {{0, 4, 20}, {1, 4, 0.25F}};
    const uint64_t offsets[] = {sizeof header + 16, sizeof header + 16 + sizeof *rows};
    sl_buf file = {.arena = f->arena};
    sl_buf_add_str(&file, SL_KEY_OF(header));
    sl_buf_add_str(&file, SL_KEY_OF(offsets));
    sl_buf_add_str(&file, SL_KEY_OF(rows));
    const sl_image *image = read_bytes(f, sl_buf_to_str(&file));
    assert_memory_equal(image->floats, ((const float[]){0.25F, 0.25F, 0.25F, 1, 20, 20, 20, 1}),
                        32);
}

static void test_bad_images_are_rejected_by_cause(void **state) {
    fixture *f = *state;
    static const char short_tga[500] = "\0\0\2\0\0\0\0\0\0\0\0\0\20\0\20\0\30";
    sl_str complete_file = fixture_read(f, write_chart(f, 64, 64, 3));
    const struct {
        sl_str bytes;
        sl_diag_code code;
        const char *message;
    } cases[] = {
        {BYTES(""), SL_E_FORMAT, "not that of a PNG"},
        {BYTES("hello, world, this is text"), SL_E_FORMAT, "not that of a PNG"},
        {{complete_file.data, complete_file.length / 2}, SL_E_FORMAT, "truncated"},
        {BYTES("\0\0\2\0\0\0\0\0\0\0\0\0\x20\x4E\1\0\30\0"), SL_E_LIMIT, "20000x1"},
        {BYTES("\0\0\2\0\0\0\0\0\0\0\0\0\0\x40\0\x40\30\0"), SL_E_LIMIT, "512 MiB"},
        {{short_tga, sizeof short_tga}, SL_E_FORMAT, "unexpected end of file"},
        {BYTES("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 8\n\2\2\0\10"), SL_E_FORMAT,
         "corrupt"},
        {BYTES(PSD("\4", "\10", "\4") "\0\0"), SL_E_UNSUPPORTED, "RGB or grayscale"},
        {BYTES(PSD("\3", "\10", "\3") "\0\0\1"), SL_E_FORMAT, "truncated"},
        {BYTES("II*\0\xFF\0\0\0"), SL_E_FORMAT, "directory"},
        {BYTES("v/1\1\2\0\0\0channels"), SL_E_FORMAT, "cannot load the image"},
    };
    for (size_t i = 0; i < SL_COUNT(cases); i++) {
        assert_null(
            try_read(f, fixture_write_bytes(f, "bad", cases[i].bytes), (sl_image_import){0}));
        assert_diagnostic(f, cases[i].code, 0, 0, cases[i].message);
        clear_diagnostics(f);
    }
}

static void test_sizes_round_as_in_unity(void **state) {
    fixture *f = *state;
    const char *path = write_chart(f, 48, 20, 4);
    const struct {
        sl_image_import import;
        int width, height;
    } cases[] = {
        {{.power_of_two = SL_SIZE_NEAREST}, 64, 16},
        {{.power_of_two = SL_SIZE_LARGER}, 64, 32},
        {{.power_of_two = SL_SIZE_SMALLER}, 32, 16},
        {{.max_size = 24}, 24, 10},
        {{.power_of_two = SL_SIZE_NEAREST, .max_size = 48}, 48, 12},
    };
    for (size_t i = 0; i < SL_COUNT(cases); i++) {
        const sl_image *image = read_image(f, path, cases[i].import);
        assert_int_equal(image->width, cases[i].width);
        assert_int_equal(image->height, cases[i].height);
        /* The ramp stays where it was. */
        float column = (image->width / 2.0F + 0.5F) * 48 / image->width - 0.5F;
        assert_float_equal((get_texel(image, 0, image->width / 2, 3) >> 24), column * 4, 1);
    }
}

static void test_resized_hdr_preserves_energy_and_never_goes_negative(void **state) {
    fixture *f = *state;
    const char *path = fixture_path(f, "sun.hdr");
    stbi_write_hdr(path, 7, 1, 1, (const float[]){0, 0, 0, 64, 0, 0, 0});
    const sl_image *image = read_image(f, path, (sl_image_import){.max_size = 5});
    float sum = 0;
    for (size_t x = 0; x < 5; x++) {
        assert_true(image->floats[x * 4] >= 0);
        sum += image->floats[x * 4];
    }
    assert_float_equal(sum / 5, 64.0F / 7, 0.2);
}

static void test_channels_are_converted(void **state) {
    fixture *f = *state;
    const char *path = write_chart(f, 4, 4, 48);
    sl_image_import import = {.type = SL_IMPORT_NORMAL};
    assert_int_equal(get_texel(read_image(f, path, import), 0, 1, 1), 0xFF606030);
    import.flip_green = true;
    assert_int_equal(get_texel(read_image(f, path, import), 0, 1, 1), 0xFF9F9F30);
    import = (sl_image_import){.alpha = SL_ALPHA_FROM_GRAY};
    assert_int_equal(get_texel(read_image(f, path, import), 0, 1, 1), 0x30600030);

    /* Gray rises by 16/255 a texel to the right and downwards, so the slopes are about a half. */
    float slope = 16 / 255.0F * 8;
    float lean = slope / sqrtf(1 + 2 * slope * slope) * 127.5F;
    for (int smooth = 0; smooth < 2; smooth++) {
        import = (sl_image_import){
            .type = SL_IMPORT_HEIGHT, .height_strength = 0.25F, .smooth_height = smooth};
        uint32_t normal = get_texel(read_image(f, path, import), 0, 1, 1);
        assert_float_equal((normal & 0xFF), 127.5F - lean, 1);
        assert_float_equal((normal >> 16 & 0xFF), 127.5F + lean, 1);
    }
}

static void test_cubes_are_sliced_from_crosses_and_strips(void **state) {
    fixture *f = *state;
    const struct {
        int columns, rows;
        uint16_t first_texels[SL_CUBE_FACE_COUNT]; /* 0xXXYY in the file, from its top left */
    } nets[] = {
        {4, 3, {0x0402, 0x0002, 0x0200, 0x0204, 0x0202, 0x0602}},
        {3, 4, {0x0402, 0x0002, 0x0200, 0x0204, 0x0202, 0x0307}},
        {6, 1, {0x0000, 0x0200, 0x0400, 0x0600, 0x0800, 0x0A00}},
        {1, 6, {0x0000, 0x0002, 0x0004, 0x0006, 0x0008, 0x000A}},
    };
    for (size_t i = 0; i < SL_COUNT(nets); i++) {
        const char *path = write_chart(f, nets[i].columns * 2, nets[i].rows * 2, 1);
        const sl_image *cube = read_image(f, path, (sl_image_import){.shape = SL_IMAGE_CUBE});
        assert_int_equal(cube->width, 2);
        for (int face = 0; face < SL_CUBE_FACE_COUNT; face++) {
            assert_int_equal(get_texel(cube, face, 0, 0) >> 16, nets[i].first_texels[face]);
        }
    }
}

static void assert_face_center(const sl_image *cube, int face, float column, float row) {
    uint32_t center = get_texel(cube, face, cube->width / 2, cube->width / 2);
    assert_float_equal((center >> 24), column, 1);
    assert_float_equal((center >> 16 & 0xFF), row, 1);
}

static void test_cubes_are_projected_from_panoramas_and_mirror_balls(void **state) {
    fixture *f = *state;
    sl_image_import import = {.shape = SL_IMAGE_CUBE};
    const sl_image *cube = read_image(f, write_chart(f, 100, 50, 1), import);
    assert_int_equal(cube->width, 25);
    assert_face_center(cube, 4, 49.5F, 24.5F);
    assert_face_center(cube, 0, 74.5F, 24.5F);
    assert_face_center(cube, 1, 24.5F, 24.5F);
    assert_int_equal(get_texel(cube, 2, 12, 12) >> 16 & 0xFF, 0);
    cube = read_image(f, write_chart(f, 50, 50, 1), import);
    assert_face_center(cube, 5, 24.5F, 24.5F);
    assert_face_center(cube, 0, 42.2F, 24.5F);
    assert_face_center(cube, 2, 24.5F, 6.8F);
}

static void test_grids_are_read_from_the_top_left(void **state) {
    fixture *f = *state;
    const char *path = write_chart(f, 8, 4, 1);
    const sl_image *array =
        read_image(f, path, (sl_image_import){.shape = SL_IMAGE_2D_ARRAY, .columns = 4, .rows = 2});
    assert_int_equal(array->layers, 8);
    assert_int_equal(get_texel(array, 5, 0, 0) >> 16, 0x0203);
    const sl_image *strip = read_image(f, path, (sl_image_import){.shape = SL_IMAGE_3D});
    assert_int_equal(strip->layers, 2);
    assert_int_equal(get_texel(strip, 1, 0, 3) >> 16, 0x0400);
    assert_null(
        try_read(f, path, (sl_image_import){.shape = SL_IMAGE_3D, .columns = 3, .rows = 1}));
    assert_diagnostic(f, SL_E_BAD_VALUE, 0, 0, "8x4 does not divide into a grid of 3x1");
}

static const sl_image *read_dds(fixture *f, uint32_t dxgi_format, int width, sl_str data) {
    const uint32_t header[37] = {
        0x20534444, [3] = 4, width, [20] = 4, 0x30315844, [32] = dxgi_format};
    sl_buf file = {.arena = f->arena};
    sl_buf_add_str(&file, SL_KEY_OF(header));
    sl_buf_add_str(&file, data);
    return read_bytes(f, sl_buf_to_str(&file));
}

static void test_dds_block_formats(void **state) {
    fixture *f = *state;
    /* Red to blue, with the indices 0 to 3 in the first row. The width crops the last. */
    const sl_image *bc1 = read_dds(f, 71, 3, BYTES("\0\xF8\x1F\0\xE4\0\0\0"));
    assert_int_equal(get_texel(bc1, 0, 1, 0), 0x0000FFFF);
    assert_int_equal(get_texel(bc1, 0, 2, 0), 0xAA0055FF);
    assert_int_equal(get_texel(read_dds(f, 71, 4, BYTES("\x1F\0\0\xF8\xE4\0\0\0")), 0, 3, 0), 0);
    const sl_image *bc5 = read_dds(f, 83, 4, BYTES("\x8C\0\2\0\0\0\0\0\x20\0\0\0\0\0\0\0"));
    assert_int_equal(get_texel(bc5, 0, 0, 0), 0x782000FF);
    /* Mode 6: the first endpoint is (255, 1, 1, 255), and every index is 0. */
    const sl_image *bc7 = read_dds(f, 98, 4, BYTES("\xC0\x3F\0\0\0\0\xFE\x80\0\0\0\0\0\0\0\0"));
    assert_int_equal(get_texel(bc7, 0, 3, 3), 0xFF0101FF);
    /* One subset with absolute 10-bit endpoints: 495 is 1.0. */
    const sl_image *bc6h = read_dds(f, 95, 4, BYTES("\xE3\x3D\0\0\0\0\0\0\0\0\0\0\0\0\0\0"));
    assert_memory_equal(bc6h->floats, ((const float[]){1, 0, 0, 1}), 16);
}

static void test_bmp_and_tga_variants(void **state) {
    fixture *f = *state;
    const sl_image *bmp = read_bytes(
        f, BYTES("BM\0\0\0\0\0\0\0\0\76\0\0\0\50\0\0\0\3\0\0\0\1\0\0\0\1\0\10\0\1\0\0\0"
                 "\0\0\0\0\0\0\0\0\0\0\0\0\2\0\0\0\0\0\0\0\xFF\0\0\0\0\0\xFF\0\2\0\1\1\0\1"));
    assert_int_equal(get_texel(bmp, 0, 1, 0), 0x0000FFFF);
    assert_int_equal(get_texel(bmp, 0, 2, 0), 0xFF0000FF);
    const sl_image *mirrored =
        read_bytes(f, BYTES("\0\0\2\0\0\0\0\0\0\0\0\0\2\0\1\0\30\20\1\2\3\4\5\6"));
    assert_int_equal(get_texel(mirrored, 0, 0, 0), 0x060504FF);
}

static void test_tiff_orientation_and_floats(void **state) {
    /* One column of the gray values 2 and 0.5, to be turned clockwise. */
    static const char tiff[] =
        "II*\0\20\0\0\0\0\0\0\x40\0\0\0\x3F"
        "\11\0" TIFF_TAG("\0", "\1") TIFF_TAG("\1", "\2") TIFF_TAG("\2", "\40") TIFF_TAG("\6", "\1")
            TIFF_TAG("\21", "\10") TIFF_TAG("\22", "\6") TIFF_TAG("\25", "\1")
                TIFF_TAG("\27", "\10") TIFF_TAG("\123", "\3") "\0\0\0\0";
    const sl_image *image = read_bytes(*state, BYTES(tiff));
    assert_int_equal(image->width, 2);
    assert_memory_equal(image->floats, ((const float[]){0.5F, 0.5F, 0.5F, 1, 2, 2, 2, 1}), 32);
}

static void test_png_filters_match_the_source(void **state) {
    fixture *f = *state;
    enum { SIZE = 513 }; /* large enough to be decoded in place */
    uint8_t *pixels = sl_alloc(f->arena, SIZE * SIZE, 3);
    for (size_t i = 0; i < SIZE * SIZE * 3; i++) {
        pixels[i] = (uint8_t)(i * i * 31 / 7 >> i % 5);
    }
    const char *path = fixture_path(f, "filtered.png");
    for (stbi_write_force_png_filter = 4; stbi_write_force_png_filter >= 0;
         stbi_write_force_png_filter--) {
        stbi_write_png(path, SIZE, SIZE, 3, pixels, 0);
        const sl_image *image = read_image(f, path, (sl_image_import){0});
        for (int i = 0; i < SIZE * SIZE; i++) {
            assert_memory_equal(image->bytes + ((SIZE - 1 - i / SIZE) * SIZE + i % SIZE) * 4,
                                pixels + i * 3, 3);
        }
    }
}

static void test_dilation_channel_map_and_header_only_import(void **state) {
    fixture *f = *state;
    const char *path = fixture_path(f, "a.png");
    stbi_write_png(path, 3, 1, 4, (const uint8_t[12]){10, 20, 30, 255}, 0);
    assert_int_equal(
        get_texel(read_image(f, path, (sl_image_import){.dilates_color = true}), 0, 2, 0),
        0x0A141E00);
    sl_image_import swizzle = {.has_channel_map = true,
                               .channel_map = {{2, 1}, {1, -1, 1}, {0}, {.offset = 1}}};
    assert_int_equal(get_texel(read_image(f, path, swizzle), 0, 0, 0), 0x1EEB00FF);
    const sl_image *header = read_image(f, path, (sl_image_import){.skips_pixels = true});
    assert_int_equal(header->width, 3);
    assert_int_equal(get_texel(header, 0, 0, 0), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(test_dds_block_formats),
        FIXTURE_TEST(test_bmp_and_tga_variants),
        FIXTURE_TEST(test_tiff_orientation_and_floats),
        FIXTURE_TEST(test_png_filters_match_the_source),
        FIXTURE_TEST(test_dilation_channel_map_and_header_only_import),
        FIXTURE_TEST(test_png_keeps_pixels_at_odd_sizes_and_alpha_only_on_request),
        FIXTURE_TEST(test_gray_palette_and_deep_pngs_give_the_same_texels),
        FIXTURE_TEST(test_other_formats_are_detected_by_content),
        FIXTURE_TEST(test_psd_keeps_its_white_matte),
        FIXTURE_TEST(test_tiff_keeps_straight_alpha),
        FIXTURE_TEST(test_exr_keeps_its_range),
        FIXTURE_TEST(test_bad_images_are_rejected_by_cause),
        FIXTURE_TEST(test_sizes_round_as_in_unity),
        FIXTURE_TEST(test_resized_hdr_preserves_energy_and_never_goes_negative),
        FIXTURE_TEST(test_channels_are_converted),
        FIXTURE_TEST(test_cubes_are_sliced_from_crosses_and_strips),
        FIXTURE_TEST(test_cubes_are_projected_from_panoramas_and_mirror_balls),
        FIXTURE_TEST(test_grids_are_read_from_the_top_left),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
