/* window.h: the GLFW window, and its events served one step at a time. Dear ImGui sees only a
 * frame's state, so a click or key press that fell within one slow frame would otherwise vanish. */
#pragma once

#include "platform/gl_context.h"
#include "viewer/ui/dear_imgui.h"

typedef struct sl_window sl_window;

typedef struct sl_window_desc {
    sl_ui_point margin;                  /* in points, around the image */
    int viewport_width, viewport_height; /* in pixels; 0 means a size that suits the screen */
    float scale;                         /* pixels to a point; 0 means the screen's */
} sl_window_desc;

/* Its context is current. On NULL, an SL_E_NO_OPENGL error says what to do instead. */
sl_window *sl_window_open(const sl_window_desc *desc, sl_diags *diags);
void sl_window_close(sl_window *window);

sl_gl_loader sl_window_get_gl_loader(void);
sl_im_clipboard sl_window_get_clipboard(void);

typedef struct sl_window_step {
    sl_im_input input;
    int key, modifiers;  /* GLFW's; the key that was just pressed, as its cap reads, or 0 */
    const char *dropped; /* a path, or NULL; valid until the next wait */
    bool close_requested;
    bool is_damaged; /* it must be painted, even if nothing in it has changed */
} sl_window_step;

/* Sleeps until there is an event, sl_window_wake is called, or `seconds` pass, which may be
 * INFINITY. Returns whether any event waits to be served. */
bool sl_window_wait(sl_window *window, double seconds);
void sl_window_wake(void); /* from any thread */

sl_window_step sl_window_get_next_step(sl_window *window);
bool sl_window_has_steps(const sl_window *window);
bool sl_window_is_minimized(const sl_window *window);
void sl_window_set_title(sl_window *window, const char *title);
void sl_window_present(sl_window *window);
