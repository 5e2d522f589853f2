/* test_assets.h: an unlit shader whose color the viewer's tests change in every way that users
 * can. */
#pragma once

#include "support/render_fixture.h"

/* The text of a shader that previews on a quad and returns `color`. That may use _Level, a slider
 * that starts at 0; BLUE, which a toggle turns from 0 to 1; and TEXEL. `head` may hold includes. */
const char *format_swatch_shader(fixture *f, const char *head, const char *color);

/* Writes it as swatch.shader, with no head, and returns the path. */
const char *write_swatch(fixture *f, const char *color);

/* A PNG file of one color, given as 0xRRGGBB. */
const char *write_flat_png(fixture *f, const char *name, uint32_t color);

/* The ways in which editors save. */
typedef enum save_method {
    RENAME_OVER,
    DELETE_THEN_CREATE,
    TRUNCATE_THEN_WRITE,
    MOVE_AWAY_THEN_CREATE,
    SAVE_METHOD_COUNT
} save_method;

void save_with_method(fixture *f, save_method how, const char *name, const char *text);
