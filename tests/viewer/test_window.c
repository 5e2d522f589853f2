/* The real window, under Xvfb. Its image is 320 by 360, which fixes where everything else is. */
#include "x11_fixture.h"

enum { RED = 0xFF0000, GREEN = 0x00FF00, BLUE = 0x0000FF, BLACK = 0, MAGENTA = 0xFF00FF };
enum { WARNING_COLOR = 0xF5B84A };
enum { ERROR_COLOR = 0xFF6B6B, ACCENT_INK = 0x4C8DFF, PANEL_INK = 0x1C1E24, DIALOG_INK = 0x24272F };

/* Places in the window. */
enum { SPOT_X = 160, SPOT_Y = 180, MIDDLE_Y = 224, TABS_Y = 58 };
enum { SCENE_TAB_X = 458, PASSES_TAB_X = 540 };
enum { TRACK_START = 460, TRACK_END = 582, NUMBER_X = 620, RESET_X = 662 };
enum { FIRST_ROW = 174, ROW_PITCH = 30 };

static const area viewport = {0, 44, 320, 360};
static const area window = {0, 0, 680, 470};

static void view(x11_fixture *d, const char *arguments) {
    start_viewer(d, sl_format(d->f->arena, "--size 320x360 %s", arguments));
    wait_for_load(d);
}

static void wait_for_swatch(x11_fixture *d, uint32_t color) {
    wait_for_pixel(d, SPOT_X, SPOT_Y, color);
}

static void wait_for_dialog(x11_fixture *d, bool open) {
    wait_for_color(d, (area){window.width / 2, 0, 1, window.height}, DIALOG_INK, open);
}

/* Leaves the image free of handles. */
static void move_away(x11_fixture *d) {
    xdotool(d, "mousemove 600 460");
}

/* Quitting properly lets the sanitizers look for leaks. */
static void quit(x11_fixture *d) {
    xdotool(d, "key ctrl+q");
    wait_for_exit(d, 0);
}

static const sl_image *read_png(x11_fixture *d, const char *name) {
    const sl_image *image = sl_image_read(d->f->arena, &(sl_read_desc){fixture_path(d->f, name)},
                                          &(sl_image_import){0}, d->f->diags);
    assert_no_errors(d->f);
    return image;
}

static void reloads_after_each_save_and_recovers(void **state) {
    x11_fixture *d = *state;
    fixture *f = d->f;
    write_swatch(f, "never_worked");
    view(d, "swatch.shader");
    wait_for_swatch(d, MAGENTA);
    wait_for_color(d, viewport, ERROR_COLOR, true);

    for (save_method how = 0; how < SAVE_METHOD_COUNT; how++) {
        save_with_method(f, how, "swatch.shader",
                         format_swatch_shader(f, "", how % 2 ? "1, 0, 0" : "0, 1, 0"));
        wait_for_swatch(d, how % 2 ? RED : GREEN);
        wait_for_color(d, viewport, ERROR_COLOR, false);
    }
    for (int i = 0; i < 30; i++) {
        save_with_method(f, (save_method)(i % SAVE_METHOD_COUNT), "swatch.shader",
                         format_swatch_shader(f, "",
                                              i == 29 ? "0, 0, 1"
                                              : i % 2 ? "1, 0, 0"
                                                      : "0, 1, 0"));
    }
    wait_for_swatch(d, BLUE);

    write_swatch(f, "0, oops, 0");
    wait_for_text(d, "log", "swatch.shader:24:50: error");
    wait_for_text(d, "log", "float4(0, oops, 0, 1)");
    wait_for_color(d, viewport, ERROR_COLOR, true);
    wait_for_swatch(d, BLUE);
    write_swatch(f, "0, 1, 0");
    wait_for_swatch(d, GREEN);
    wait_for_color(d, viewport, ERROR_COLOR, false);
    wait_until_idle(d);
    quit(d);
}

static void saves_a_slider_and_render_agrees(void **state) {
    x11_fixture *d = *state;
    write_swatch(d->f, "_Level, 0, BLUE");
    view(d, "--mesh sphere swatch.shader");
    wait_for_swatch(d, BLACK);
    drag(d, 1, TRACK_START, FIRST_ROW, TRACK_END + 40, FIRST_ROW);
    wait_for_swatch(d, RED);
    wait_for_title(d, "*swatch.shader - shadelab");
    xdotool(d, "key ctrl+z");
    wait_for_swatch(d, BLACK);
    wait_for_title(d, "swatch.shader - shadelab");
    xdotool(d, "key ctrl+y");
    wait_for_swatch(d, RED);
    click(d, RESET_X, FIRST_ROW);
    wait_for_swatch(d, BLACK);

    drag(d, 1, TRACK_START, FIRST_ROW, TRACK_START + 73, FIRST_ROW);
    click(d, TRACK_START, FIRST_ROW + ROW_PITCH);
    wait_for_swatch(d, 0x9900FF);
    xdotool(d, "key ctrl+s");
    wait_for_title(d, "swatch.json - shadelab");
    wait_for_text(d, "swatch.json", "\"_Level\": 0.6,");

    assert_int_equal(run_shadelab(d, "render swatch.json --mesh sphere --size 320x360 -o out.png"),
                     0);
    wait_for_image(d, viewport, read_png(d, "out.png"), true);
    xdotool(d, "key F12");
    wait_for_text(d, "log", "saved swatch.screenshot.png");
    wait_for_image(d, viewport, read_png(d, "swatch.screenshot.png"), true);

    click(d, NUMBER_X, FIRST_ROW);
    xdotool(d, "key 0 period 2 Return");
    wait_for_swatch(d, 0x3300FF);
    xdotool(d, "key ctrl+shift+s");
    wait_for_dialog(d, true);
    xdotool(d, "key d i m Return");
    wait_for_text(d, "dim.json", "\"_Level\": 0.2,");
    wait_for_title(d, "dim.json - shadelab");
    quit(d);
}

static void asks_before_anything_is_lost(void **state) {
    x11_fixture *d = *state;
    fixture *f = d->f;
    static const char material[] =
        "{\"shader\": \"swatch.shader\", \"properties\": {\"_Level\": %s}}";
    write_swatch(f, "_Level, 0, 0");
    fixture_write(f, "m.json", sl_format(f->arena, material, "0"));
    view(d, "m.json");
    wait_for_swatch(d, BLACK);
    click(d, TRACK_END + 4, FIRST_ROW);
    wait_for_swatch(d, RED);
    press_close_button(d);
    wait_for_dialog(d, true);
    xdotool(d, "key Escape");
    wait_for_dialog(d, false);

    fixture_write(f, "m.json", sl_format(f->arena, material, "0.2"));
    xdotool(d, "key ctrl+s");
    wait_for_dialog(d, true);
    wait_for_text(d, "m.json", "0.2");
    xdotool(d, "key f");
    wait_for_swatch(d, 0x330000);
    wait_for_title(d, "m.json - shadelab");

    xdotool(d, "key ctrl+z");
    wait_for_swatch(d, RED);
    xdotool(d, "key ctrl+q Return");
    wait_for_exit(d, 0);
    assert_string_equal(fixture_read(f, fixture_path(f, "m.json")).data,
                        sl_format(f->arena, material, "1"));
}

static void looks_around_a_scene(void **state) {
    x11_fixture *d = *state;
    fixture *f = d->f;
    write_swatch(f, "1, 0, 0");
    fixture_write(f, "scene.json",
                  "{\"camera\": {\"position\": [0, 0, -3], \"background\": [0, 0, 1]},\n"
                  " \"objects\": [{\"mesh\": \"cube\", \"material\": \"swatch.shader\"}]}");
    view(d, "scene.json");
    wait_for_swatch(d, RED);
    wait_for_color(d, viewport, ACCENT_INK, true); /* the main subject is selected */
    xdotool(d, "key Escape");
    wait_for_color(d, viewport, ACCENT_INK, false);
    const sl_image *first = capture_area(d, viewport);
    static const char *const changes[] = {
        "mousemove 20 60 mousedown 1 mousemove 60 80 mouseup 1 ",
        "mousemove 20 60 mousedown 3 mousemove 60 80 mouseup 3 ",
        "mousemove 20 60 click 4 ",
        "key f ",
    };
    for (size_t i = 0; i < SL_COUNT(changes); i++) {
        xdotool(d, "%s", changes[i]);
        wait_for_image(d, viewport, first, false);
        xdotool(d, "key Home");
        wait_for_image(d, viewport, first, true);
    }
    xdotool(d, "key w");
    wait_for_pixel(d, SPOT_X + 3, SPOT_Y, BLUE);
    xdotool(d, "key w");
    click(d, PASSES_TAB_X, TABS_Y);
    click(d, 340, 169);
    wait_for_color(d, viewport, RED, false);
    click(d, 340, 169);
    wait_for_swatch(d, RED);
    click(d, 640, 169);
    wait_for_dialog(d, true);
    xdotool(d, "key Escape");
    wait_for_dialog(d, false);
    xdotool(d, "key F1");
    wait_for_dialog(d, true);
    xdotool(d, "key Escape");

    click(d, SPOT_X, SPOT_Y);
    wait_for_color(d, viewport, ACCENT_INK, true);
    click(d, SCENE_TAB_X, TABS_Y);
    click(d, 480, 216);
    xdotool(d, "key 9 Return");
    wait_for_color(d, viewport, RED, false);
    xdotool(d, "key ctrl+s");
    wait_for_text(d, "scene.json", "\"swatch.shader\", \"position\": [9, 0, 0]}");

    xdotool(d, "search --name shadelab windowsize 900 600");
    wait_for_pixel(d, 900 - 361, 600 - 67, BLUE);
    wait_for_pixel(d, 900 - 1, 300, PANEL_INK);
    quit(d);
}

static void test_debugger_marks_nan_and_traces_a_click(void **state) {
    x11_fixture *d = *state;
    enum { X = 140, Y = 224 };
    const area sidebar = {300, 80, 380, 100};
    write_swatch(d->f, "sqrt(_Level - 1), 1, 0");
    view(d, "swatch.shader");
    xdotool(d, "key n");
    wait_for_pixel(d, X, Y, MAGENTA);
    wait_for_color(d, sidebar, ERROR_COLOR, false);
    click(d, X, Y);
    wait_for_color(d, sidebar, ERROR_COLOR, true); /* the link to the first NaN */
    write_swatch(d->f, "0, 1, 0");
    wait_for_pixel(d, X, Y, GREEN);
    wait_for_color(d, sidebar, ERROR_COLOR, false);
    quit(d);
}

static void drags_and_switches_the_light(void **state) {
    x11_fixture *d = *state;
    fixture *f = d->f;
    fixture_write(f, "scene.json",
                  "{\"camera\": {\"position\": [0, 0, -2]}, \"ambient\": [0, 0, 0],\n"
                  " \"lights\": [{\"color\": [0, 1, 0], \"intensity\": 9}],\n"
                  " \"objects\": [{\"mesh\": \"quad\", \"material\": {\"shader\": \"Diffuse\"}}]}");
    view(d, "scene.json");
    wait_for_swatch(d, GREEN);
    click(d, SCENE_TAB_X, TABS_Y);
    click(d, 652, 150);
    wait_for_swatch(d, BLACK);
    click(d, 652, 150);
    wait_for_swatch(d, GREEN);

    drag(d, 1, SPOT_X, MIDDLE_Y, 310, MIDDLE_Y);
    wait_for_swatch(d, BLACK);
    xdotool(d, "keydown ctrl mousemove 20 60 mousedown 1 mousemove 160 264 mouseup 1 keyup ctrl");
    move_away(d);
    wait_for_swatch(d, GREEN);
    xdotool(d, "key ctrl+s");
    wait_for_text(d, "scene.json", "\"intensity\": 9, \"rotation\": [-30.1");
    quit(d);
}

static void plays_pauses_and_steps_time(void **state) {
    x11_fixture *d = *state;
    write_swatch(d->f, "_Time.y > 0.51, _Time.y > 0.7, 0");
    view(d, "--time 0.5 swatch.shader");
    wait_for_swatch(d, BLACK);
    wait_until_idle(d);
    xdotool(d, "key period");
    wait_for_swatch(d, RED);
    xdotool(d, "key comma");
    wait_for_swatch(d, BLACK);
    xdotool(d, "key space");
    wait_for_swatch(d, RED | GREEN);
    xdotool(d, "key space r");
    wait_for_swatch(d, BLACK);
    wait_until_idle(d);
    quit(d);
}

static void opens_what_is_dropped_or_chosen(void **state) {
    x11_fixture *d = *state;
    fixture *f = d->f;
    fixture_write(f, "gallery/a.shader", format_swatch_shader(f, "", "1, 0, 0"));
    fixture_write(f, "gallery/b.json", "{\"not\": \"ours\"}");
    fixture_write(f, "gallery/c.shader", format_swatch_shader(f, "", "0, 1, 0"));
    write_swatch(f, "TEXEL");
    write_flat_png(f, "blue.png", BLUE);
    write_flat_png(f, "red.png", RED);
    view(d, "gallery");
    wait_for_swatch(d, RED);
    xdotool(d, "key Next");
    wait_for_title(d, "c.shader - shadelab");
    wait_for_swatch(d, GREEN);
    xdotool(d, "key ctrl+o");
    wait_for_dialog(d, true);
    xdotool(d, "key a period Return");
    wait_for_swatch(d, RED);

    drop_file(d, "swatch.shader", SPOT_X, SPOT_Y);
    wait_for_title(d, "swatch.shader - shadelab");
    wait_for_color(d, viewport, WARNING_COLOR, true); /* the test texture's banner */
    xdotool(d, "key t");
    wait_for_swatch(d, 0xFFFFFF);
    drop_file(d, "blue.png", 20, 60);
    wait_for_swatch(d, BLUE);
    wait_for_pixel(d, 478, 276, BLUE); /* its thumbnail */
    click(d, 478, 276);
    wait_for_dialog(d, true);
    xdotool(d, "key r e d Return");
    wait_for_swatch(d, RED);
    xdotool(d, "key ctrl+q d");
    wait_for_exit(d, 0);
    assert_false(sl_path_exists(fixture_path(f, "swatch.json")));
}

/* Missing characters would all be drawn alike. */
static void draws_chinese_and_japanese_labels(void **state) {
    x11_fixture *d = *state;
    fixture_write(d->f, "labels.shader",
                  "Shader \"Labels\" { Properties {\n"
                  " _A (\"颜\", Float) = 0  _B (\"色\", Float) = 0  _C (\"あ\", Float) = 0\n"
                  " _D (\"颜\", Float) = 0 } SubShader { Pass { Color (1, 0, 0, 1) } } }");
    view(d, "labels.shader");
    wait_for_swatch(d, RED);
    const sl_image *labels[4];
    for (int i = 0; i < 4; i++) {
        labels[i] = capture_area(d, (area){332, FIRST_ROW - 12 + i * ROW_PITCH, 24, 24});
    }
    assert_int_equal(compute_max_difference(labels[0], labels[3]), 0);
    assert_true(compute_max_difference(labels[0], labels[1]) > 64);
    assert_true(compute_max_difference(labels[1], labels[2]) > 64);
    quit(d);
}

static void scales_its_panels_but_not_its_picture(void **state) {
    x11_fixture *d = *state;
    write_swatch(d->f, "_Level, 0, 0");
    set_dots_per_inch(d, 192);
    start_viewer(d, "--size 601x501 swatch.shader");
    wait_for_pixel(d, 300, 300, BLACK);
    wait_for_title(d, "swatch.shader - shadelab");
    xdotool(d, "key t");
    click(d, 601 + 2 * (TRACK_END + 4 - viewport.width), 2 * FIRST_ROW);
    wait_for_pixel(d, 300, 300, RED);
    assert_int_equal(
        run_shadelab(d, "render swatch.shader --set _Level=1 --size 601x501 -o out.png"), 0);
    wait_for_image(d, (area){0, 2 * viewport.y, 601, 501}, read_png(d, "out.png"), true);
    xdotool(d, "key ctrl+z");
    quit(d);
}

static void opens_the_gallery_by_default(void **state) {
    x11_fixture *d = *state;
    start_viewer(d, "--size 320x360");
    wait_for_text(d, "log", "/scenes/");
    wait_for_color(d, viewport, ERROR_COLOR, false);
    quit(d);
}

static void explains_why_it_cannot_open(void **state) {
    x11_fixture *d = *state;
    write_swatch(d->f, "1, 0, 0");
    start_viewer(d, "absent.shader");
    wait_for_exit(d, 1);
    wait_for_text(d, "log", "absent.shader: error: cannot open the input");
    const char *const displays[] = {"", "stale"};
    for (size_t i = 0; i < SL_COUNT(displays); i++) {
        d->name = displays[i];
        start_viewer(d, "swatch.shader");
        wait_for_exit(d, 3);
        wait_for_text(d, "log", "there is no display");
        wait_for_text(d, "log", "shadelab render");
    }
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        X11_TEST(reloads_after_each_save_and_recovers),
        X11_TEST(saves_a_slider_and_render_agrees),
        X11_TEST(asks_before_anything_is_lost),
        X11_TEST(looks_around_a_scene),
        X11_TEST(test_debugger_marks_nan_and_traces_a_click),
        X11_TEST(drags_and_switches_the_light),
        X11_TEST(plays_pauses_and_steps_time),
        X11_TEST(opens_what_is_dropped_or_chosen),
        X11_TEST(draws_chinese_and_japanese_labels),
        X11_TEST(scales_its_panels_but_not_its_picture),
        X11_TEST(opens_the_gallery_by_default),
        X11_TEST(explains_why_it_cannot_open),
    };
    cmocka_set_test_filter(argc > 1 ? argv[1] : "*");
    return cmocka_run_group_tests(tests, NULL, NULL);
}
