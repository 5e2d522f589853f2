/* x11_fixture.h: a private X server with `shadelab view` on it, driven through xdotool.
 * Nothing here waits for a set time: each `await_` returns as soon as its condition holds. */
#pragma once

#include "test_assets.h"

#include <X11/Xlib.h>
#include <sys/types.h>

typedef struct x11_fixture {
    fixture *f;
    pid_t server, viewer;
    Display *display;
    const char *name; /* for DISPLAY */
} x11_fixture;

/* In a test listed this way, `desktop *d = *state;`. */
int x11_fixture_set_up(void **state);
int x11_fixture_tear_down(void **state);
#define X11_TEST(function)                                                                         \
    cmocka_unit_test_setup_teardown(function, x11_fixture_set_up, x11_fixture_tear_down)

/* These take words separated by spaces, and run in the fixture's directory. With no window manager,
 * the viewer's window lies at the screen's top left. */
void start_viewer(x11_fixture *d, const char *arguments);
int run_shadelab(x11_fixture *d, const char *arguments); /* returns its exit status */
void xdotool(x11_fixture *d, const char *format, ...) SL_PRINTF(2, 3);

void click(x11_fixture *d, int x, int y);
void drag(x11_fixture *d, int button, int from_x, int from_y, int to_x, int to_y);
void drop_file(x11_fixture *d, const char *name, int x, int y);
void press_close_button(x11_fixture *d);
void set_dots_per_inch(x11_fixture *d, int dots); /* before the viewer starts */

typedef struct area {
    int x, y, width, height;
} area;

/* Colors are 0xRRGGBB. */
const sl_image *capture_area(x11_fixture *d, area part);
void wait_for_pixel(x11_fixture *d, int x, int y, uint32_t color);
void wait_for_color(x11_fixture *d, area part, uint32_t color, bool present);
void wait_for_image(x11_fixture *d, area part, const sl_image *viewport, bool same);
void wait_for_title(x11_fixture *d, const char *title);
void wait_for_load(x11_fixture *d); /* of the first input */
void wait_for_text(x11_fixture *d, const char *file,
                   const char *part); /* "log" is what it printed */
void wait_for_exit(x11_fixture *d, int status);

/* Until the viewer's threads have used no processor time for a while. */
void wait_until_idle(x11_fixture *d);
