/* system_fonts.h: the installed fonts, in order of preference. Only the viewer links this. */
#pragma once

#include "base/str.h"

typedef enum sl_font { SL_FONT_PLAIN, SL_FONT_BOLD, SL_FONT_CODE, SL_FONT_COUNT } sl_font;

typedef struct sl_system_fonts sl_system_fonts;

sl_system_fonts *sl_system_fonts_create(void);
void sl_system_fonts_destroy(sl_system_fonts *fonts);

size_t sl_system_fonts_get_count(const sl_system_fonts *fonts, sl_font style);
bool sl_system_font_has_character(sl_system_fonts *fonts, sl_font style, size_t index,
                                  uint16_t character);

typedef struct sl_font_file {
    sl_str bytes;   /* owned by the sl_system_fonts; empty if unreadable */
    int face_index; /* within a font collection */
} sl_font_file;

sl_font_file sl_system_font_load(sl_system_fonts *fonts, sl_font style, size_t index);
