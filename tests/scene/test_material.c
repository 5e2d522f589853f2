#include "assets/json/format.h"
#include "assets/json/material_writer.h"
#include "scene_fixture.h"
#include "json/edit.h"

#include <stdlib.h>

#define WITH(properties) "{'shader': 'a.shader', 'properties': {" properties "}}"

static sl_material *open_material(fixture *f, const char *json) {
    return open_json(f, json)->objects.items[0].materials.items[0];
}

static void test_values_replace_the_shaders_defaults(void **state) {
    fixture *f = *state;
    const sl_material *material =
        open_material(f, WITH("'_Glow': [40, 2, 1], '_Vector': [7, 8], '_Rim': false"));
    assert_string_equal(material->name, "input");
    assert_int_equal(material->queue, 3000);
    assert_floats(get_value(material, "_Color")->numbers, 1, 0.5F, 0.25F, 1);
    assert_floats(get_value(material, "_Glow")->numbers, 40, 2, 1, 1);
    assert_floats(get_value(material, "_Vector")->numbers, 7, 8, 0, 0);
    assert_floats(get_value(material, "_MainTex")->numbers, 1, 1, 0, 0);
    assert_int_equal(get_value(material, "_Glow")->kind, SL_VALUE_NUMBERS);
    assert_int_equal(get_value(material, "_Gloss")->kind, SL_VALUE_COLOR);
    assert_int_equal(f->diags->list.count, 0);
    open_material(f, WITH("'_Color': [255, 128, 0]"));
    assert_diagnostic(f, SL_E_BAD_VALUE, 1, 0, "divide by 255");
}

static void test_textures_take_their_shape_from_the_property(void **state) {
    const sl_material *material = open_material(
        *state, WITH("'_MainTex_ST': [2, 3, 4, 5], '_BumpMap': 'A.PNG', '_Volume': 'a.png',"
                     "'_MainTex': {'file': 'a.png', 'wrapV': 'mirror', 'wrap': 'clamp', 'filter': "
                     "'point', 'mips': false},"
                     "'_Cube': {'faces': ['face.png', 'face.png', 'face.png', 'face.png', "
                     "'face.png', 'face.png']}"));
    const sl_texture *main = &get_value(material, "_MainTex")->texture;
    assert_true(main->wrap_u == SL_WRAP_CLAMP && main->wrap_v == SL_WRAP_MIRROR);
    assert_true(main->filter == SL_FILTER_POINT && main->no_mips && !main->is_data);
    assert_floats(get_value(material, "_MainTex")->numbers, 2, 3, 4, 5);
    assert_ptr_equal(get_value(material, "_BumpMap")->texture.image, main->image);
    assert_true(get_value(material, "_BumpMap")->texture.is_data);
    assert_int_equal(get_value(material, "_Volume")->texture.image->shape, SL_IMAGE_3D);
    const sl_image *cube = get_value(material, "_Cube")->texture.image;
    assert_int_equal(cube->bytes[5 * 16], 8 * 7); /* each face starts with its top row */
}

static void test_values_set_keywords_as_the_inspector_does(void **state) {
    fixture *f = *state;
    const char *const cases[][2] = {
        {WITH(""), "_MODE_ADD _RIM_ON "},
        {WITH("'_Rim': 0, '_Mode': 1"), "_MODE_MULTIPLY "},
        {"{'shader': 'a.shader', 'keywords': ['_MODE_MULTIPLY', 'X']}",
         "X _MODE_MULTIPLY _RIM_ON "},
        {"{'shader': 'Standard'}", ""},
        {"{'shader': 'Standard', 'properties': {'_BumpMap': 'a.png', '_EmissionColor': '#010'}}",
         "_EMISSION _NORMALMAP "},
    };
    for (size_t i = 0; i < SL_COUNT(cases); i++) {
        assert_string_equal(format_keywords(f, open_material(f, cases[i][0])), cases[i][1]);
    }
    sl_material *glass = open_material(f, "{'shader': 'Standard', 'properties': {'_Mode': 2}}");
    assert_string_equal(format_keywords(f, glass), "_ALPHABLEND_ON ");
    assert_int_equal(glass->queue, 3000);
    assert_floats(get_value(glass, "_SrcBlend")->numbers, 5);
    get_value(glass, "_Mode")->numbers[0] = 0;
    sl_material_update_keywords(f->arena, glass, get_value(glass, "_Mode"));
    assert_string_equal(format_keywords(f, glass), "");
    assert_int_equal(glass->queue, 2000);
    assert_floats(get_value(glass, "_ZWrite")->numbers, 1);
}

static void test_errors_are_located(void **state) {
    static const error_case cases[] = {
        {"{'properties': {}}", SL_E_BAD_VALUE, "{", "needs a 'shader'"},
        {"{'shader': 'Standart'}", SL_E_NOT_FOUND, "'Standart", "did you mean 'Standard'"},
        {"{'shader': 'a.shader', 'keyword': []}", SL_E_UNKNOWN_NAME, "'keyword", "'keywords'"},
        {"{'shader': 'a.shader', 'keywords': 'A'}", SL_E_BAD_VALUE, "'A'", "an array of names"},
        {WITH("'_Colr': 1"), SL_E_UNKNOWN_NAME, "'_Colr", "did you mean '_Color'"},
        {WITH("'_Rim': 1, '_Rim' : 0"), SL_E_REDEFINITION, "'_Rim' :", "duplicate key"},
        {WITH("'_Color': '#12345'"), SL_E_BAD_VALUE, "'#", "a color"},
        {WITH("'_Gloss': '0,5'"), SL_E_BAD_VALUE, "'0,5", "'_Gloss' must be a number"},
        {WITH("'_MainTex': 3"), SL_E_BAD_VALUE, "3", "an image's path"},
        {WITH("'_MainTex': 'maps\\brick.png'"), SL_E_NOT_FOUND, "'maps", "backslash"},
        {WITH("'_MainTex': '\xD7\xA9\xC7\xBD\xB1\xED.png'"), SL_E_NOT_FOUND, "'\xD7", "UTF-8"},
        {WITH("'_MainTex': './a.shader'"), SL_E_FORMAT, "'./", "not that of a PNG"},
        {WITH("'_MainTex': {'wrap': 'tile'}"), SL_E_UNKNOWN_VALUE, "'tile", "\"mirror\""},
        {WITH("'_MainTex': {'faces': []}"), SL_E_TYPE, "{'faces", "expects a 2d texture"},
        {WITH("'_Cube': {'faces': ['a.png']}"), SL_E_BAD_VALUE, "['a", "six paths"},
        {WITH("'_Cube': {'faces': ['face.png', 'a.png', 'a.png', 'a.png', 'a.png', 'a.png']}"),
         SL_E_BAD_VALUE, "['face", "expected a square"},
    };
    assert_error_cases(*state, cases, SL_COUNT(cases));
}

static void test_saved_material_holds_only_what_differs(void **state) {
    fixture *f = *state;
    const sl_material *material = open_material(
        f, "{'shader': 'Test/A', 'keywords': ['X'], 'properties': {'_Gloss': 0.1, '_Mode': 1, "
           "'_MainTex': 'a.png',"
           " '_BumpMap': {'file': 'a.png', 'type': 'height', 'wrap': 'clamp', 'tiling': [2, 2]}}}");
    assert_string_equal(sl_material_to_json(f->arena, material, fixture_path(f, "sub/m.json"),
                                            SL_WRITE_CHANGED_VALUES),
                        "{\n"
                        "  \"shader\": \"../a.shader\",\n"
                        "  \"keywords\": [\"X\"],\n"
                        "  \"properties\": {\n"
                        "    \"_Gloss\": 0.1,\n"
                        "    \"_Mode\": 1,\n"
                        "    \"_MainTex\": \"../a.png\",\n"
                        "    \"_BumpMap\": {\"file\": \"../a.png\", \"type\": \"height\", "
                        "\"wrap\": \"clamp\", \"tiling\": [2, 2]}\n"
                        "  }\n"
                        "}\n");
}

/* From 0 to INT32_MAX, and the same sequence on every system. */
static int generate_random_int(unsigned *seed) {
    return (int)(sl_hash("", 0, ++*seed) & INT32_MAX);
}

static float random_float(unsigned *seed) {
    return ldexpf((float)generate_random_int(seed) / (float)INT32_MAX,
                  generate_random_int(seed) % 12 - 8);
}

/* Any choice of a texture's settings, straight from their table. */
static void add_random_texture(sl_buf *json, const char *name, unsigned *seed) {
    sl_buf_printf(json, "'%s': {'file': %s", name,
                  generate_random_int(seed) % 4 ? "'a.png'" : "null");
    for (const sl_json_field *field = sl_texture_fields; field->key; field++) {
        if (field->kind == SL_FIELD_CUSTOM ||
            field == sl_json_find_field(sl_texture_fields, "shape") ||
            generate_random_int(seed) % 3) {
            continue;
        }
        sl_buf_printf(json, ", '%s': %s", field->key, field->count ? "[2, " : "");
        if (field->kind == SL_FIELD_ENUM) {
            sl_buf_printf(json, "'%s'", field->words[generate_random_int(seed) % 3]);
        } else if (field->kind == SL_FIELD_BOOL) {
            sl_buf_add(json, generate_random_int(seed) % 2 ? "true" : "false");
        } else {
            sl_buf_add_float(json, field->kind == SL_FIELD_INTEGER
                                       ? 1 + generate_random_int(seed) % 2
                                       : random_float(seed));
        }
        sl_buf_add(json, field->count ? "]" : "");
    }
    sl_buf_add(json, "}, ");
}

static const char *random_material(fixture *f, unsigned *seed) {
    sl_buf json = {.arena = f->arena};
    sl_buf_printf(&json, "{'shader': 'a.shader', 'queue': %d, 'keywords': [%s], 'properties': {",
                  generate_random_int(seed) % 3 - 1,
                  generate_random_int(seed) % 2 ? "'_MODE_ADD', 'K'" : "");
    const char *const textures[] = {"_MainTex", "_BumpMap", "_Cube", "_Volume"};
    for (size_t i = 0; i < SL_COUNT(textures); i++) {
        add_random_texture(&json, textures[i], seed);
    }
    sl_buf_printf(&json, "'_Color': '#%06x', ", generate_random_int(seed) & 0xFFFFFF);
    sl_buf_printf(&json, "'_Vector': [%.9g], ", -random_float(seed));
    sl_buf_printf(&json, "'_Mode': %d}}", generate_random_int(seed) % 2);
    return sl_buf_to_str(&json).data;
}

static void assert_same_material(fixture *f, const sl_material *a, const sl_material *b) {
    assert_ptr_equal(a->shader, b->shader);
    assert_int_equal(a->queue, b->queue);
    assert_string_equal(format_keywords(f, a), format_keywords(f, b));
    for (size_t i = 0; i < a->values.count; i++) {
        const sl_texture *s = &a->values.items[i].texture;
        const sl_texture *t = &b->values.items[i].texture;
        assert_memory_equal(a->values.items[i].numbers, b->values.items[i].numbers,
                            4 * sizeof(float));
        assert_int_equal(s->image ? s->image->id : 0, t->image ? t->image->id : 0);
        assert_true(s->wrap_u == t->wrap_u && s->wrap_v == t->wrap_v && s->filter == t->filter);
        assert_true(s->anisotropy == t->anisotropy && s->is_data == t->is_data &&
                    s->no_mips == t->no_mips);
    }
}

static void test_saving_and_loading_a_material_changes_nothing(void **state) {
    fixture *f = *state;
    unsigned seed = 1;
    for (int round = 0; round < 200; round++) {
        const sl_material *first = open_material(f, random_material(f, &seed));
        const char *path = fixture_path(f, "else where/材质.json");
        const char *saved = sl_material_to_json(f->arena, first, path, round % 2);
        const sl_material *second =
            open_file(f, fixture_write(f, "else where/材质.json", saved))->materials.items[0];
        assert_same_material(f, first, second);
        assert_string_equal(sl_material_to_json(f->arena, second, path, round % 2), saved);
    }
}

/* As the viewer saves: each value is spliced in at its material's origin. */
static void test_saving_and_loading_a_scene_changes_nothing(void **state) {
    fixture *f = *state;
    unsigned seed = 2;
    for (int round = 0; round < 40; round++) {
        const sl_scene *first = open_json(
            f, sl_format(f->arena, "{'objects': [{'position': [1.50, 2, 3e0],\r\n'material': %s}]}",
                         random_material(f, &seed)));
        const sl_material *material = first->materials.items[0];
        const char *properties =
            sl_json_pointer_append(f->arena, material->origin.pointer, "properties");
        sl_str text = fixture_read(f, first->path);
        for (size_t i = 0; i < material->values.count; i++) {
            const sl_value *value = &material->values.items[i];
            text = sl_json_set(f->arena, text,
                               sl_json_pointer_append(f->arena, properties, value->name),
                               sl_value_to_json(f->arena, value, first->path));
        }
        assert_contains(text.data, "[1.50, 2, 3e0],\r\n");
        assert_same_material(f, material, open_json(f, text.data)->materials.items[0]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(test_values_replace_the_shaders_defaults),
        SCENE_TEST(test_textures_take_their_shape_from_the_property),
        SCENE_TEST(test_values_set_keywords_as_the_inspector_does),
        SCENE_TEST(test_errors_are_located),
        SCENE_TEST(test_saved_material_holds_only_what_differs),
        SCENE_TEST(test_saving_and_loading_a_material_changes_nothing),
        SCENE_TEST(test_saving_and_loading_a_scene_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
