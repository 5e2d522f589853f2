/* fonts.h: the glyph atlas, from system fonts. Only characters that have been shown are baked,
 * since all of Chinese and Japanese would take seconds and tens of megabytes. */
#pragma once

#include "platform/system_fonts.h"
#include "viewer/ui/imgui_renderer.h"

typedef struct sl_fonts sl_fonts;

sl_fonts *sl_fonts_create(void);
void sl_fonts_destroy(sl_fonts *fonts);

void sl_fonts_require(sl_fonts *fonts, sl_str text);
bool sl_fonts_are_stale(const sl_fonts *fonts); /* a character is required but not yet baked */

/* Bakes the atlas again if it lacks a character or the scale has changed. Call between frames. */
void sl_fonts_update(sl_fonts *fonts, float scale, sl_imgui_renderer *imgui_renderer);

bool sl_text_is_utf8(const char *text);
