#include "platform/system_fonts.h"

#include <windows.h>

/* The order among the families that are installed. The others follow. */
static const wchar_t *const preferred_families[] = {
    L"Segoe UI", L"Microsoft YaHei UI", L"Yu Gothic UI", L"Malgun Gothic", L"Segoe UI Symbol",
};

typedef struct font_family {
    LOGFONTW description;
    HFONT handles[SL_FONT_COUNT]; /* created on first use */
    sl_str files[SL_FONT_COUNT];
} font_family;

struct sl_system_fonts {
    sl_arena *arena;
    HDC device;
    font_family interface_font, code_font;
    SL_LIST(font_family) fallbacks;
};

static int CALLBACK add_family(const LOGFONTW *font, const TEXTMETRICW *metrics, DWORD type,
                               LPARAM context) {
    (void)metrics;
    sl_system_fonts *fonts = (sl_system_fonts *)context;
    size_t count = fonts->fallbacks.count;
    /* A family is listed once for each of its character sets; '@' marks rotated glyphs. */
    bool is_repeat = count && wcscmp(fonts->fallbacks.items[count - 1].description.lfFaceName,
                                     font->lfFaceName) == 0;
    if (type & TRUETYPE_FONTTYPE && font->lfFaceName[0] != L'@' && !is_repeat) {
        SL_PUSH(fonts->arena, &fonts->fallbacks, (font_family){*font});
    }
    return TRUE;
}

sl_system_fonts *sl_system_fonts_create(void) {
    sl_arena *arena = sl_arena_create();
    sl_system_fonts *fonts = SL_NEW(arena, sl_system_fonts);
    NONCLIENTMETRICSW metrics = {.cbSize = sizeof metrics};
    SystemParametersInfoW(SPI_GETNONCLIENTMETRICS, sizeof metrics, &metrics, 0);
    *fonts = (sl_system_fonts){
        .arena = arena,
        .device = CreateCompatibleDC(NULL),
        .interface_font = {metrics.lfMessageFont},
        .code_font = {{.lfPitchAndFamily = FIXED_PITCH | FF_MODERN, .lfFaceName = L"Consolas"}},
    };
    for (size_t i = 0; i <= SL_COUNT(preferred_families); i++) {
        LOGFONTW query = {.lfCharSet = DEFAULT_CHARSET};
        wcscpy(query.lfFaceName, i < SL_COUNT(preferred_families) ? preferred_families[i] : L"");
        EnumFontFamiliesExW(fonts->device, &query, add_family, (LPARAM)fonts, 0);
    }
    return fonts;
}

static void release_family(const font_family *family) {
    for (int style = 0; style < SL_FONT_COUNT; style++) {
        DeleteObject(family->handles[style]);
    }
}

void sl_system_fonts_destroy(sl_system_fonts *fonts) {
    DeleteDC(fonts->device);
    release_family(&fonts->interface_font);
    release_family(&fonts->code_font);
    for (size_t i = 0; i < fonts->fallbacks.count; i++) {
        release_family(&fonts->fallbacks.items[i]);
    }
    sl_arena_destroy(fonts->arena);
}

size_t sl_system_fonts_get_count(const sl_system_fonts *fonts, sl_font style) {
    (void)style;
    return 1 + fonts->fallbacks.count;
}

/* Selects the font into the device context, and returns where its file is cached. */
static sl_str *select_font(sl_system_fonts *fonts, sl_font style, size_t index) {
    font_family *family = index                   ? &fonts->fallbacks.items[index - 1]
                          : style == SL_FONT_CODE ? &fonts->code_font
                                                  : &fonts->interface_font;
    style = style == SL_FONT_BOLD ? style : SL_FONT_PLAIN;
    if (!family->handles[style]) {
        LOGFONTW description = family->description;
        description.lfWeight = style == SL_FONT_BOLD ? FW_BOLD : FW_NORMAL;
        description.lfItalic = FALSE;
        description.lfOutPrecision = OUT_TT_ONLY_PRECIS;
        family->handles[style] = CreateFontIndirectW(&description);
    }
    SelectObject(fonts->device, family->handles[style]);
    return &family->files[style];
}

bool sl_system_font_has_character(sl_system_fonts *fonts, sl_font style, size_t index,
                                  uint16_t character) {
    enum { MISSING_GLYPH = 0xFFFF };
    select_font(fonts, style, index);
    WORD glyph = MISSING_GLYPH;
    GetGlyphIndicesW(fonts->device, &character, 1, &glyph, GGI_MARK_NONEXISTING_GLYPHS);
    return glyph != MISSING_GLYPH;
}

/* The faces of a collection differ in style rather than coverage, so the first is used. */
sl_font_file sl_system_font_load(sl_system_fonts *fonts, sl_font style, size_t index) {
    enum { COLLECTION_TABLE = 0x66637474 /* "ttcf" */ };
    sl_str *file = select_font(fonts, style, index);
    DWORD table = GetFontData(fonts->device, COLLECTION_TABLE, 0, NULL, 0) == GDI_ERROR
                      ? 0
                      : COLLECTION_TABLE;
    DWORD size = GetFontData(fonts->device, table, 0, NULL, 0);
    if (!file->data && size != GDI_ERROR) {
        char *bytes = sl_alloc(fonts->arena, size, 1);
        *file =
            (sl_str){bytes, GetFontData(fonts->device, table, 0, bytes, size) == size ? size : 0};
    }
    return (sl_font_file){*file};
}
