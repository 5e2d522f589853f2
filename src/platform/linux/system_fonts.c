#include "platform/system_fonts.h"

#include "platform/file.h"

#include <fontconfig/fontconfig.h>

struct sl_system_fonts {
    sl_arena *arena;
    FcFontSet *candidates[SL_FONT_COUNT];
    sl_map files; /* sl_str, by path */
};

static FcFontSet *sort_fonts(const char *description) {
    FcPattern *pattern = FcNameParse((const FcChar8 *)description);
    FcConfigSubstitute(NULL, pattern, FcMatchPattern);
    FcDefaultSubstitute(pattern);
    FcResult result;
    FcFontSet *sorted = FcFontSort(NULL, pattern, FcTrue, NULL, &result);
    FcPatternDestroy(pattern);
    return sorted ? sorted : FcFontSetCreate();
}

sl_system_fonts *sl_system_fonts_create(void) {
    static const char *const patterns[SL_FONT_COUNT] = {
        [SL_FONT_PLAIN] = "sans-serif:scalable=true:color=false",
        [SL_FONT_BOLD] = "sans-serif:bold:scalable=true:color=false",
        [SL_FONT_CODE] = "monospace:scalable=true:color=false",
    };
    sl_arena *arena = sl_arena_create();
    sl_system_fonts *fonts = SL_NEW(arena, sl_system_fonts);
    fonts->arena = arena;
    for (int style = 0; style < SL_FONT_COUNT; style++) {
        fonts->candidates[style] = sort_fonts(patterns[style]);
    }
    return fonts;
}

void sl_system_fonts_destroy(sl_system_fonts *fonts) {
    for (int style = 0; style < SL_FONT_COUNT; style++) {
        FcFontSetDestroy(fonts->candidates[style]);
    }
    FcFini();
    sl_arena_destroy(fonts->arena);
}

size_t sl_system_fonts_get_count(const sl_system_fonts *fonts, sl_font style) {
    return (size_t)fonts->candidates[style]->nfont;
}

bool sl_system_font_has_character(sl_system_fonts *fonts, sl_font style, size_t index,
                                  uint16_t character) {
    const FcPattern *font = fonts->candidates[style]->fonts[index];
    FcCharSet *coverage = NULL;
    FcBool is_outline = FcFalse;
    FcPatternGetBool(font, FC_OUTLINE, 0, &is_outline);
    return is_outline && FcPatternGetCharSet(font, FC_CHARSET, 0, &coverage) == FcResultMatch &&
           FcCharSetHasChar(coverage, character);
}

sl_font_file sl_system_font_load(sl_system_fonts *fonts, sl_font style, size_t index) {
    const FcPattern *font = fonts->candidates[style]->fonts[index];
    sl_font_file file = {0};
    FcChar8 *value = NULL;
    if (FcPatternGetString(font, FC_FILE, 0, &value) != FcResultMatch) {
        return file;
    }
    const char *path = (const char *)value;
    sl_str *bytes = sl_map_get(&fonts->files, sl_str_from_cstring(path));
    if (!bytes) {
        sl_diags *ignored = sl_diags_create(); /* the caller tries the next font */
        bytes = SL_NEW(fonts->arena, sl_str);
        *bytes = sl_file_read(fonts->arena, &(sl_read_desc){path, SL_MAX_BINARY_FILE}, ignored);
        sl_map_put(fonts->arena, &fonts->files, sl_str_from_cstring(path), bytes);
        sl_diags_destroy(ignored);
    }
    file.bytes = *bytes;
    FcPatternGetInteger(font, FC_INDEX, 0, &file.face_index);
    return file;
}
