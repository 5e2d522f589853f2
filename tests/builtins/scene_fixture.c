#include "scene_fixture.h"

#include <string.h>

const sl_image *render_scene(fixture *f, const char *json) {
    char *text = sl_strdup(f->arena, json);
    for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    return render_file(f, fixture_write(f, "scene.json", text));
}

void write_png(fixture *f, const char *name, int width, int height, const uint32_t *pixels) {
    sl_image *image =
        sl_image_create(f->arena, &(sl_image){.width = width, .height = height, .layers = 1});
    for (int i = 0; i < width * height * 4; i++) {
        image->bytes[i] = (uint8_t)(pixels[i / 4] >> (24 - 8 * (i % 4)));
    }
    fixture_write_bytes(f, name, sl_image_encode_png(f->arena, image, true));
}
