/* widgets.h: the viewer's look, and controls that are each drawn into a given rectangle. */
#pragma once

#include "base/vector_math.h"
#include "platform/path.h"
#include "viewer/ui/fonts.h"
#include "viewer/ui/window.h"

#define SL_UI_COLOR_PANEL 0x1C1E24FFU
#define SL_UI_COLOR_BACKGROUND 0x121317FFU
#define SL_UI_COLOR_POPUP 0x24272FFFU
#define SL_UI_COLOR_OVERLAY 0x16181DF2U
#define SL_UI_COLOR_FIELD 0x2C303AFFU
#define SL_UI_COLOR_FIELD_HOVERED 0x383D4AFFU
#define SL_UI_COLOR_BORDER 0x3A3F4CFFU
#define SL_UI_COLOR_TEXT 0xE4E7EEFFU
#define SL_UI_COLOR_LABEL 0xAEB4C2FFU
#define SL_UI_COLOR_SECONDARY 0x7C8394FFU
#define SL_UI_COLOR_DISABLED 0x596070FFU
#define SL_UI_COLOR_ACCENT 0x4C8DFFFFU
#define SL_UI_COLOR_SELECTED 0x2B4270FFU
#define SL_UI_COLOR_WARNING 0xF5B84AFFU /* warnings too */
#define SL_UI_COLOR_ERROR 0xFF6B6BFFU
#define SL_UI_COLOR_SUCCESS 0x6BD49AFFU

/* In points. */
enum { SL_ROW_HEIGHT = 24, SL_GAP = 6, SL_MARGIN = 12, SL_ROUNDING = 4, SL_CODE_LINE_HEIGHT = 17 };

typedef struct sl_ui {
    sl_arena *arena; /* emptied every frame */
    sl_fonts *fonts;
    sl_window_step step;
    bool has_pending_input;  /* more input waits, so this frame will not be shown */
    const char *hint;        /* about what the mouse is over; NULL if nothing */
    char typed[SL_MAX_PATH]; /* in the text field that last had the focus */
} sl_ui;

sl_im_theme sl_ui_get_theme(void);

bool sl_ui_has_mouse_moved(void);
bool sl_ui_is_enter_pressed(const sl_ui *ui);
bool sl_ui_is_escape_pressed(const sl_ui *ui);

/* These take a strip, and the gap after it, off a rectangle. */
sl_ui_rect sl_rect_cut_left(sl_ui_rect *rect, float width, float gap);
sl_ui_rect sl_rect_cut_right(sl_ui_rect *rect, float width, float gap);
sl_ui_rect sl_rect_cut_top(sl_ui_rect *rect, float height, float gap);
sl_ui_rect sl_rect_cut_bottom(sl_ui_rect *rect, float height, float gap);
sl_ui_rect sl_rect_inset(sl_ui_rect rect, float x, float y);
sl_ui_point sl_rect_get_center(sl_ui_rect rect);

/* A scrolling column: cut rows from the top of the result, and hand back what remains. */
sl_ui_rect sl_ui_begin_column(const char *id, sl_ui_rect rect);
void sl_ui_end_column(sl_ui_rect rest);

/* A popup under `anchor`, kept inside the window. If true, fill `*content` and end it likewise. */
bool sl_ui_begin_popup(sl_ui *ui, const char *id, sl_ui_rect anchor, sl_ui_point size,
                       sl_ui_rect *content);
void sl_ui_end_popup(sl_ui *ui, float bottom);

float sl_ui_measure_width(sl_font font, const char *text);

/* One line, shortened with an ellipsis if need be. Returns the width drawn. */
float sl_ui_draw_text(sl_ui *ui, sl_ui_rect rect, sl_font font, sl_ui_rgba color_rgba,
                      const char *text);

/* Wrapped lines, cut from the top of `column`. */
void sl_ui_draw_paragraph(sl_ui *ui, sl_ui_rect *column, sl_font font, sl_ui_rgba color_rgba,
                          const char *text);
void sl_ui_draw_heading(sl_ui *ui, sl_ui_rect *column, const char *text);
void sl_ui_set_tooltip(sl_ui *ui, sl_ui_rect rect, const char *hint);

typedef enum sl_icon {
    SL_ICON_NONE,
    SL_ICON_LEFT,
    SL_ICON_RIGHT,
    SL_ICON_DOWN,
    SL_ICON_PLAY,
    SL_ICON_PAUSE,
    SL_ICON_STEP,
    SL_ICON_REWIND,
    SL_ICON_UNDO,
    SL_ICON_REDO,
    SL_ICON_CLOSE,
    SL_ICON_CHECK,
    SL_ICON_WIREFRAME,
    SL_ICON_FRAME,
    SL_ICON_CAMERA,
    SL_ICON_LIGHT,
    SL_ICON_OBJECT,
    SL_ICON_WORLD,
    SL_ICON_DIRECTORY,
    SL_ICON_OUTPUT,
    SL_ICON_RESET,
    SL_ICON_PLUS,
    SL_ICON_COUNT
} sl_icon;

void sl_ui_draw_icon(sl_icon icon, sl_ui_point center, sl_ui_rgba color_rgba);

typedef struct sl_button {
    const char *label;
    sl_icon icon; /* with a label, only list items show it */
    const char *hint;
    enum { SL_BUTTON_PLAIN, SL_BUTTON_QUIET, SL_BUTTON_PRIMARY } look;
    bool selected, disabled;
} sl_button;

float sl_ui_measure_button(const char *label);
bool sl_ui_draw_button(sl_ui *ui, sl_ui_rect rect, const sl_button *button);
bool sl_ui_draw_list_item(sl_ui *ui, sl_ui_rect rect, const sl_button *item);

/* These return whether the user changed the value. `names` end with NULL. */
bool sl_ui_draw_checkbox(sl_ui_rect rect, bool *value);
bool sl_ui_draw_tabs(sl_ui *ui, sl_ui_rect rect, const char *const *names, int *selected);
bool sl_ui_draw_menu(sl_ui *ui, sl_ui_rect rect, const char *shown, const char *const *names,
                     int *selected);
bool sl_ui_draw_number_field(sl_ui_rect rect, float *value, float speed, bool is_integer);
bool sl_ui_draw_slider(sl_ui_rect rect, float *fraction); /* a slider from 0 to 1 */
bool sl_ui_draw_color_field(sl_ui *ui, sl_ui_rect rect, vec4s *color, bool hdr);

/* The text that the user has just finished typing in place of `text`, or NULL. */
const char *sl_ui_draw_text_field(sl_ui *ui, sl_ui_rect rect, const char *text,
                                  const char *placeholder);

/* To the power of ten at or below `step`, so that the saved number is a short one. */
float sl_round_to(float value, float step);

sl_ui_rgba sl_ui_color_to_rgba(vec4s color); /* opaque */
