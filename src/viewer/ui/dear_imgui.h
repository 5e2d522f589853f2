/* dear_imgui.h: the part of Dear ImGui that the viewer uses, callable from C. Positions are in
 * points from the window's top left, and every item is told where it goes. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct sl_ui_point {
    float x, y;
} sl_ui_point;

typedef struct sl_ui_rect {
    float x, y, width, height;
} sl_ui_rect;

typedef uint32_t sl_ui_rgba; /* 0xRRGGBBAA */

typedef struct sl_im_theme {
    sl_ui_rgba text, faint, field, field_hovered, popup, edge, accent;
    float rounding;
} sl_im_theme;

typedef struct sl_im_clipboard {
    const char *(*get)(void *window);
    void (*set)(void *window, const char *text);
} sl_im_clipboard;

void sl_im_create(const sl_im_theme *theme, sl_im_clipboard clipboard);
void sl_im_destroy(void);

/* Fonts are numbered in the order in which they are added. */
typedef struct sl_im_font {
    const char *bytes; /* borrowed until the next clearing, as is `ranges` */
    size_t size;
    int face;
    float pixels;
    const uint16_t *ranges; /* pairs of first and last character, ending with 0 */
    bool extends_previous;
} sl_im_font;

typedef struct sl_im_atlas {
    unsigned char *rgba; /* NULL if a font could not be read */
    int width, height;
} sl_im_atlas;

void sl_im_clear_fonts(void);
void sl_im_add_font(const sl_im_font *font); /* NULL bytes add the built-in font */
sl_im_atlas sl_im_build_fonts(void);

enum { SL_IM_KEYS = 512, SL_IM_BUTTONS = 3 };

typedef struct sl_im_input {
    sl_ui_point size;
    float scale;   /* pixels to a point */
    float seconds; /* since the last frame */
    sl_ui_point mouse, wheel;
    bool buttons[SL_IM_BUTTONS]; /* left, right, middle */
    bool keys[SL_IM_KEYS];       /* by GLFW's codes */
    bool control, shift, alt;
    uint32_t typed; /* a character, or 0 */
} sl_im_input;

/* Between these two, one borderless window covers everything. */
void sl_im_begin_frame(const sl_im_input *input);
void sl_im_end_frame(void);

typedef struct sl_im_vertex {
    sl_ui_point position, uv;
    uint8_t rgba[4];
} sl_im_vertex;

typedef struct sl_im_list {
    const sl_im_vertex *vertices;
    const uint16_t *indices;
    int vertex_count, index_count, command_count;
} sl_im_list;

typedef struct sl_im_command {
    sl_ui_rect clip;
    uint32_t texture; /* 0 means the font atlas */
    uint32_t first_vertex, first_index, index_count;
} sl_im_command;

/* What the last frame drew. */
int sl_im_get_list_count(void);
sl_im_list sl_im_get_list(int list);
sl_im_command sl_im_get_command(int list, int command);

/* Regions that scroll when their contents reach below them. */
void sl_im_begin_panel(const char *id, sl_ui_rect rect);
void sl_im_end_panel(void);
void sl_im_open_popup(const char *id);
bool sl_im_begin_popup(const char *id, sl_ui_rect rect, bool modal); /* if true, end it */
void sl_im_close_popup(void);
void sl_im_end_popup(void);
bool sl_im_is_any_popup_open(void);
sl_ui_rect sl_im_get_content_rect(void); /* of the current region, as scrolled */
void sl_im_extend_content(float bottom);
void sl_im_scroll_to(float y);

void sl_im_push_id(const char *id);
void sl_im_push_index(int index);
void sl_im_pop_id(void);

typedef struct sl_mouse_state {
    bool hovered, pressed, held, clicked;
    sl_ui_point mouse;
} sl_mouse_state;

/* Where areas overlap, the first one wins. */
sl_mouse_state sl_im_add_mouse_area(const char *id, sl_ui_rect rect, bool any_button);
bool sl_im_is_hovered(sl_ui_rect rect);
bool sl_im_is_visible(sl_ui_rect rect);
bool sl_im_is_any_item_active(void);
bool sl_im_is_typing(void);
sl_ui_point sl_im_get_mouse_delta(void);

bool sl_im_edit_number(const char *id, sl_ui_rect rect, float *value, float speed,
                       const char *format);
void sl_im_focus_next(void);
void sl_im_edit_text(const char *id, sl_ui_rect rect, const char *hint, char *text, size_t size);
bool sl_im_is_item_active(void);
bool sl_im_is_item_committed(void); /* it was edited and has just lost the focus */
bool sl_im_edit_color(sl_ui_rect rect, float rgba[4]);

sl_ui_point sl_im_measure_text(int font, const char *text, const char *end, float wrap);
void sl_im_draw_text(int font, sl_ui_point at, sl_ui_rgba color_rgba, const char *text,
                     const char *end, float wrap);
void sl_im_fill_rect(sl_ui_rect rect, sl_ui_rgba color_rgba, float rounding);
void sl_im_draw_outline(sl_ui_rect rect, sl_ui_rgba color_rgba, float rounding);
void sl_im_draw_line(sl_ui_point from, sl_ui_point to, sl_ui_rgba color_rgba, float thickness);
void sl_im_fill_circle(sl_ui_point center, float radius, sl_ui_rgba color_rgba);
void sl_im_draw_circle(sl_ui_point center, float radius, sl_ui_rgba color_rgba);
void sl_im_fill_triangle(sl_ui_point a, sl_ui_point b, sl_ui_point c, sl_ui_rgba color_rgba);
void sl_im_draw_image(sl_ui_rect rect, uint32_t texture); /* bottom row first */
void sl_im_draw_modal_overlay(sl_ui_rgba color_rgba);     /* fills the whole window */
void sl_im_push_clip(sl_ui_rect rect);
void sl_im_pop_clip(void);

#ifdef __cplusplus
}
#endif
