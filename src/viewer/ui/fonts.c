#include "viewer/ui/fonts.h"

#include "platform/utf8.h"

#include <math.h>
#include <string.h>

/* Dear ImGui's characters have 16 bits. */
enum { CHARACTER_COUNT = 0x10000 };

static const float point_sizes[SL_FONT_COUNT] = {
    [SL_FONT_PLAIN] = 15, [SL_FONT_BOLD] = 15, [SL_FONT_CODE] = 16};

struct sl_fonts {
    sl_arena *arena, *baked_arena;
    sl_system_fonts *system_fonts;
    bool required[CHARACTER_COUNT];
    bool stale;
    float scale;
};

sl_fonts *sl_fonts_create(void) {
    sl_arena *arena = sl_arena_create();
    sl_fonts *fonts = SL_NEW(arena, sl_fonts);
    fonts->arena = arena;
    fonts->baked_arena = sl_arena_create();
    fonts->system_fonts = sl_system_fonts_create();
    for (int character = ' '; character <= '~'; character++) {
        fonts->required[character] = true;
    }
    sl_fonts_require(fonts, sl_str_from_cstring("×·…°−"));
    return fonts;
}

void sl_fonts_destroy(sl_fonts *fonts) {
    sl_system_fonts_destroy(fonts->system_fonts);
    sl_arena_destroy(fonts->baked_arena);
    sl_arena_destroy(fonts->arena);
}

/* Most text is ASCII, and the functions below run on all of it in every frame. */
static bool is_ascii(sl_str text) {
    unsigned char bits = 0;
    for (size_t i = 0; i < text.length; i++) {
        bits |= (unsigned char)text.data[i];
    }
    return bits < 0x80;
}

void sl_fonts_require(sl_fonts *fonts, sl_str text) {
    if (is_ascii(text)) {
        return;
    }
    sl_arena *scratch = sl_arena_create();
    sl_utf16 units = sl_utf8_to_utf16(scratch, text);
    for (size_t i = 0; i < units.count; i++) {
        if (units.items[i] > '~' && !fonts->required[units.items[i]]) {
            fonts->required[units.items[i]] = fonts->stale = true;
        }
    }
    sl_arena_destroy(scratch);
}

bool sl_fonts_are_stale(const sl_fonts *fonts) {
    return fonts->stale;
}

bool sl_text_is_utf8(const char *text) {
    sl_str bytes = sl_str_from_cstring(text);
    if (is_ascii(bytes)) {
        return true;
    }
    sl_arena *scratch = sl_arena_create();
    bool is_valid = sl_str_is(bytes, sl_utf8_sanitize(scratch, bytes));
    sl_arena_destroy(scratch);
    return is_valid;
}

typedef SL_LIST(uint16_t) characters;

/* Adds a system font for those of the `missing` characters that it has, and removes them. */
static void add_candidate(sl_fonts *fonts, sl_font style, size_t index, sl_im_font *font,
                          characters *missing) {
    characters ranges = {0};
    characters rest = {0};
    for (size_t i = 0; i < missing->count; i++) {
        uint16_t character = missing->items[i];
        if (sl_system_font_has_character(fonts->system_fonts, style, index, character)) {
            SL_PUSH(fonts->baked_arena, &ranges, character);
            SL_PUSH(fonts->baked_arena, &ranges, character);
        } else {
            SL_PUSH(fonts->baked_arena, &rest, character);
        }
    }
    sl_font_file file =
        ranges.count ? sl_system_font_load(fonts->system_fonts, style, index) : (sl_font_file){0};
    if (file.bytes.length) {
        SL_PUSH(fonts->baked_arena, &ranges, 0);
        font->bytes = file.bytes.data;
        font->size = file.bytes.length;
        font->face = file.face_index;
        font->ranges = ranges.items;
        sl_im_add_font(font);
        font->extends_previous = true;
        *missing = rest;
    }
}

static sl_im_atlas bake_atlas(sl_fonts *fonts, bool with_system_fonts) {
    sl_im_clear_fonts();
    sl_arena_reset(fonts->baked_arena);
    for (int style = 0; style < SL_FONT_COUNT; style++) {
        characters missing = {0};
        for (int character = 0; with_system_fonts && character < CHARACTER_COUNT; character++) {
            if (fonts->required[character]) {
                SL_PUSH(fonts->baked_arena, &missing, character);
            }
        }
        sl_im_font font = {.pixels = roundf(point_sizes[style] * fonts->scale)};
        size_t font_count = sl_system_fonts_get_count(fonts->system_fonts, style);
        for (size_t i = 0; i < font_count && missing.count; i++) {
            add_candidate(fonts, style, i, &font, &missing);
        }
        if (!font.extends_previous) {
            sl_im_add_font(&font);
        }
    }
    return sl_im_build_fonts();
}

void sl_fonts_update(sl_fonts *fonts, float scale, sl_imgui_renderer *imgui_renderer) {
    if (!fonts->stale && scale == fonts->scale) {
        return;
    }
    fonts->stale = false;
    fonts->scale = scale;
    sl_im_atlas atlas = bake_atlas(fonts, true);
    sl_imgui_renderer_set_atlas(imgui_renderer, atlas.rgba ? atlas : bake_atlas(fonts, false));
}
