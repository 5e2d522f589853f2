#include "scene_fixture.h"

#include <stdlib.h>
#include <string.h>

static const char shader[] = "Shader \"Test/A\" {\n"
                             "Properties {\n"
                             "  _Color (\"\", Color) = (1, 0.5, 0.25, 1)\n"
                             "  [HDR] _Glow (\"\", Color) = (0, 0, 0, 1)\n"
                             "  _Vector (\"\", Vector) = (1, 2, 3, 4)\n"
                             "  [Gamma] _Gloss (\"\", Range(0, 1)) = 0.5\n"
                             "  [Toggle] _Rim (\"\", Float) = 1\n"
                             "  [KeywordEnum(Add, Multiply)] _Mode (\"\", Float) = 0\n"
                             "  _MainTex (\"\", 2D) = \"white\" {}\n"
                             "  _BumpMap (\"\", 2D) = \"bump\" {}\n"
                             "  _Cube (\"\", Cube) = \"\" {}\n"
                             "  _Volume (\"\", 3D) = \"\" {}\n"
                             "}\n"
                             "SubShader { Tags { \"Queue\" = \"Transparent\" } Pass {} }\n"
                             "}\n";

typedef struct combined_fixture {
    fixture base;
    fixture *original;
    scene_fixture scene_fixture;
} combined_fixture;

scene_fixture *get_scene_fixture(fixture *f) {
    return &((combined_fixture *)f)->scene_fixture;
}

int scene_fixture_set_up(void **state) {
    int status = fixture_set_up(state);
    fixture *f = *state;
    combined_fixture *extended = SL_NEW(f->arena, combined_fixture);
    *extended = (combined_fixture){*f, f, {sl_asset_cache_create(NULL), .reads.arena = f->arena}};
    *state = extended;
    fixture_write(f, "a.shader", shader);
    write_png(f, "a.png", 4, 2);
    write_png(f, "face.png", 2, 2);
    return status;
}

int scene_fixture_tear_down(void **state) {
    combined_fixture *extended = *state;
    for (size_t i = 0; i < extended->scene_fixture.scenes.count; i++) {
        sl_scene_destroy(extended->scene_fixture.scenes.items[i]);
    }
    sl_asset_cache_destroy(extended->scene_fixture.assets);
    *extended->original = extended->base;
    *state = extended->original;
    return fixture_tear_down(state);
}

const char *write_json(fixture *f, const char *name, const char *json) {
    char *text = sl_strdup(f->arena, json);
    for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    return fixture_write(f, name, text);
}

const char *write_png(fixture *f, const char *name, int width, int height) {
    sl_image *image = sl_image_create(f->arena, &(sl_image){.width = width, .height = height});
    for (int i = 0; i < width * height * 4; i++) {
        image->bytes[i] = (uint8_t)(i * 7);
    }
    return fixture_write_bytes(f, name, sl_image_encode_png(f->arena, image, true));
}

sl_scene *try_open(fixture *f, sl_input_desc input) {
    input.reads = &get_scene_fixture(f)->reads;
    sl_scene *scene = sl_input_open(get_scene_fixture(f)->assets, &input, f->diags);
    SL_PUSH(f->arena, &get_scene_fixture(f)->scenes, scene);
    return scene;
}

sl_scene *open_file(fixture *f, const char *path) {
    sl_scene *scene = try_open(f, (sl_input_desc){path});
    assert_no_errors(f);
    return scene;
}

sl_scene *open_json(fixture *f, const char *json) {
    return open_file(f, write_json(f, "input.json", json));
}

void assert_error_cases(fixture *f, const error_case *cases, size_t count) {
    for (const error_case *r = cases; r < cases + count; r++) {
        if (try_open(f, (sl_input_desc){write_json(f, "input.json", r->json)})) {
            fail_msg("accepted %s", r->json);
        }
        assert_diagnostic(f, r->code, 1, (int)(strstr(r->json, r->at) - r->json) + 1, r->message);
        clear_diagnostics(f);
    }
}

sl_value *get_value(const sl_material *material, const char *name) {
    sl_value *value = sl_values_find(&material->values, name);
    assert_non_null(value);
    return value;
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

const char *format_keywords(fixture *f, const sl_material *material) {
    size_t count = material->keywords.count;
    const char **names = sl_copy(f->arena, material->keywords.items, count, sizeof *names);
    qsort(names, count, sizeof *names, compare_names);
    sl_buf text = {.arena = f->arena};
    for (size_t i = 0; i < count; i++) {
        sl_buf_printf(&text, "%s ", names[i]);
    }
    return sl_buf_to_str(&text).data;
}

void assert_floats_near(const float *actual, const float *expected, size_t count, const char *file,
                        int line) {
    for (size_t i = 0; i < count; i++) {
        if (!(fabsf(actual[i] - expected[i]) < 1e-3F)) {
            fail_msg("%s:%d: number %zu is %g, not %g", file, line, i, actual[i], expected[i]);
        }
    }
}
