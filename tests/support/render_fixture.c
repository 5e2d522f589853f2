#include "support/render_fixture.h"

#include <stdlib.h>

int render_fixture_set_up(void **state) {
    sl_diags *diags = sl_diags_create();
    render_fixture *group = calloc(1, sizeof *group);
    group->engine = sl_engine_create(&(sl_engine_desc){0});
    bool is_started = sl_engine_start_renderer(group->engine, NULL, NULL, diags);
    if (!is_started) {
        print_error("%s\n", diags->list.items[0]->message);
    }
    sl_diags_destroy(diags);
    *state = group;
    return !is_started;
}

int render_fixture_tear_down(void **state) {
    render_fixture *group = *state;
    sl_engine_destroy(group->engine);
    free(group);
    return 0;
}

const sl_image *try_render(fixture *f, const sl_input_desc *input, const sl_plan_options *options) {
    sl_engine *engine = f->render_fixture->engine;
    sl_engine_reset_assets(engine); /* tests rewrite their files between frames */
    sl_frame_request request = {.input = input, .options = *options};
    const sl_plan *plan = sl_engine_draw_input(engine, &request, f->diags);
    if (!plan) {
        return NULL;
    }
    f->render_fixture->draws = sl_plan_get_draw_count(plan);
    return sl_renderer_read(engine->renderer, f->arena);
}

const sl_image *render_file(fixture *f, const char *path) {
    const sl_image *image = try_render(f, &(sl_input_desc){.path = path}, &(sl_plan_options){0});
    if (!image) {
        fail_msg("%s does not render:\n%s", path, format_diagnostics(f));
    }
    return image;
}

vec4s get_pixel(const sl_image *image, float u, float v) {
    int x = SL_MIN((int)(u * image->width), image->width - 1);
    int y = SL_MIN((int)(v * image->height), image->height - 1);
    const uint8_t *bytes = image->bytes + ((size_t)y * image->width + x) * 4;
    return glms_vec4_divs((vec4s){{bytes[0], bytes[1], bytes[2], bytes[3]}}, 255);
}

void assert_pixel(const sl_image *image, float u, float v, vec3s expected, int tolerance) {
    vec4s got = glms_vec4_scale(get_pixel(image, u, v), 255);
    vec3s wanted = glms_vec3_scale(glms_vec3_clamp(expected, 0, 1), 255);
    for (int channel = 0; channel < 3; channel++) {
        if (labs(lroundf(got.raw[channel]) - lroundf(wanted.raw[channel])) > tolerance) {
            fail_msg("at (%g, %g): got %.0f %.0f %.0f, expected %.0f %.0f %.0f within %d", u, v,
                     got.x, got.y, got.z, wanted.x, wanted.y, wanted.z, tolerance);
        }
    }
}

int compute_max_difference(const sl_image *a, const sl_image *b) {
    assert_int_equal(a->width, b->width);
    assert_int_equal(a->height, b->height);
    int largest = 0;
    for (size_t i = 0; i < (size_t)a->width * a->height * 4; i++) {
        largest = SL_MAX(largest, abs(a->bytes[i] - b->bytes[i]));
    }
    return largest;
}
