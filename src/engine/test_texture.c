#include "engine/test_texture.h"

#include "assets/importers.h"

#include <stdlib.h>
#include <string.h>

enum { SIZE = 256, CELL_SIZE = 32, TILE_SIZE = 128, DOT_SIZE = 4, CAPTION_HEIGHT = 32 };

static bool is_caption_dot(int x, int y) {
    static const char *const rows[] = {
        "### ### ### ###", " #  #   #    # ", " #  ##  ###  # ",
        " #  #     #  # ", " #  ### ###  # ",
    };
    int left = (TILE_SIZE - (int)strlen(rows[0]) * DOT_SIZE) / 2;
    int top = (TILE_SIZE + (int)SL_COUNT(rows) * DOT_SIZE) / 2 - 1;
    if (x < left || y > top) {
        return false;
    }
    size_t column = (size_t)(x - left) / DOT_SIZE;
    size_t row = (size_t)(top - y) / DOT_SIZE;
    return row < SL_COUNT(rows) && column < strlen(rows[0]) && rows[row][column] == '#';
}

/* Red increases with U and green with V. Each quadrant has the caption "TEST". */
static const sl_image *create_test_image(sl_arena *arena) {
    sl_image *image =
        sl_image_create(arena, &(sl_image){.width = SIZE, .height = SIZE, .layers = 1});
    for (int y = 0; y < SIZE; y++) {
        for (int x = 0; x < SIZE; x++) {
            uint8_t *pixel = image->bytes + ((size_t)y * SIZE + x) * 4;
            int column = x / CELL_SIZE;
            int row = y / CELL_SIZE;
            int base = (column + row) % 2 ? 60 : 135;
            uint8_t color[] = {base + column * 17, base + row * 17, base + 70, 255};
            if (abs(2 * (y % TILE_SIZE) + 1 - TILE_SIZE) < CAPTION_HEIGHT &&
                abs(2 * (x % TILE_SIZE) + 1 - TILE_SIZE) < 3 * CELL_SIZE - 16) {
                memset(color, is_caption_dot(x % TILE_SIZE, y % TILE_SIZE) ? 255 : 32, 3);
            }
            memcpy(pixel, color, sizeof color);
        }
    }
    sl_image_update_id(image);
    return image;
}

static sl_value *find_main_texture(const sl_material *material) {
    for (size_t i = 0; i < material->values.count; i++) {
        if (sl_property_find_attribute(material->values.items[i].property, "MainTexture")) {
            return &material->values.items[i];
        }
    }
    sl_value *value = sl_values_find(&material->values, "_MainTex");
    return value ? value : sl_values_find(&material->values, "_BaseMap");
}

bool sl_preview_assign_test_texture(sl_scene *scene) {
    bool is_shader = sl_importer_get(sl_str_from_cstring(scene->path))->import_shader;
    sl_value *value =
        is_shader && scene->materials.count ? find_main_texture(scene->materials.items[0]) : NULL;
    if (!value || value->property->type != SL_PROPERTY_2D || value->texture.image ||
        value->texture_path || value->missing_texture || value->texture.is_data) {
        return value && value->is_test_texture;
    }
    value->texture.image = create_test_image(scene->arena);
    value->is_test_texture = true;
    return true;
}
