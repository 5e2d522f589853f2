/* The inspector's tree, controls and labels, for the conventions of large shaders. */
#include "support/render_fixture.h"
#include "viewer/inspector/label_markup.h"
#include "viewer/inspector/object_tree.h"
#include "viewer/inspector/outline.h"
#include "viewer/inspector/word_wrap.h"

#include <string.h>

static sl_material *load_material(fixture *f, const char *properties, const char *pragmas) {
    const char *path = fixture_write(
        f, "s.shader",
        sl_format(f->arena,
                  "Shader \"S\" { Properties {\n%s\n} SubShader { Pass { CGPROGRAM\n%s\n"
                  "#pragma vertex vert\n#pragma fragment frag\n"
                  "float4 vert(float4 v : POSITION) : SV_POSITION { return v; }\n"
                  "float4 frag() : SV_Target { return 1; }\nENDCG } } }",
                  properties, pragmas));
    sl_engine *engine = f->render_fixture->engine;
    sl_engine_reset_assets(engine);
    sl_scene *scene = sl_engine_select_input(engine, &(sl_input_desc){.path = path}, f->diags);
    assert_no_errors(f);
    return scene->objects.items[0].materials.items[0];
}

/* Each row as its indentation, its label, and '+' if it is collapsed; up to the Keywords group. */
static const char *format_rows(fixture *f, const sl_material *material, sl_outline_filter filter) {
    sl_outline_rows rows =
        sl_outline_list_rows(f->arena, sl_outline_create(f->arena, material), &filter);
    sl_buf text = {.arena = f->arena};
    for (size_t i = 0; i < rows.count && strcmp(rows.items[i].node->key, "group keywords") != 0;
         i++) {
        const sl_outline_row *row = &rows.items[i];
        sl_buf_printf(&text, "%*s%s%s%s;", row->node->depth, "", row->node->control.label,
                      row->node->kind == SL_OUTLINE_GROUP && row->node->value ? " [x]" : "",
                      row->is_expandable && !row->is_expanded ? "+" : "");
    }
    return sl_buf_to_str(&text).data;
}

static const char *format_filler_properties(fixture *f) {
    sl_buf text = {.arena = f->arena};
    for (int i = 0; i < 100; i++) {
        sl_buf_printf(&text, "_Filler%d (\"Filler\", Float) = 0\n", i);
    }
    return sl_buf_to_str(&text).data;
}

static void test_headers_fold_and_filter(void **state) {
    fixture *f = *state;
    sl_material *material = load_material(f,
                                          "_A (\"Alpha\", Float) = 0\n"
                                          "[Header(Rim)] _B (\"Color\", Color) = (1, 1, 1, 1)\n"
                                          "_RimWidth (\"Width\", Float) = 1\n"
                                          "[HideInInspector] _C (\"Secret\", Float) = 0\n"
                                          "[Header(Shadow)] _D (\"Color\", Color) = (0, 0, 0, 1)\n",
                                          "");
    assert_string_equal(format_rows(f, material, (sl_outline_filter){0}),
                        "Alpha;Rim; Color; Width;Shadow; Color;");
    assert_string_equal(format_rows(f, material, (sl_outline_filter){"COLOR"}),
                        "Rim; Color;Shadow; Color;");
    assert_string_equal(format_rows(f, material, (sl_outline_filter){"color shad"}),
                        "Shadow; Color;");
    assert_string_equal(format_rows(f, material, (sl_outline_filter){"secret"}), "");
    assert_string_equal(format_rows(f, material, (sl_outline_filter){"idth"}), "");
    assert_string_equal(format_rows(f, material, (sl_outline_filter){"_c", .show_hidden = true}),
                        "Rim; Secret;");
    sl_map expansion = {0};
    sl_map_put(f->arena, &expansion, sl_str_from_cstring("group _B"), &(bool){false});
    assert_string_equal(
        format_rows(f, material, (sl_outline_filter){.expansion_by_key = &expansion}),
        "Alpha;Rim+;Shadow; Color;");
    sl_values_find(&material->values, "_RimWidth")->numbers[0] = 2;
    assert_string_equal(
        format_rows(f, material,
                    (sl_outline_filter){.changed_only = true, .expansion_by_key = &expansion}),
        "Rim; Width;");
}

static void test_marker_properties_nest_groups(void **state) {
    fixture *f = *state;
    sl_material *material = load_material(
        f,
        sl_format(f->arena,
                  "[Header(EDITOR FAILED TO LOAD)] _Warning (\"Fix it\", Float) = 0\n"
                  "[Space(1400)] _Warning2 (\"Scroll up\", Float) = 0\n"
                  "[HideInInspector] m_light (\"<b>Lighting</b>--{a:{b:1,c:2}}\", Float) = 0\n"
                  "[HideInInspector] m_start_rim (\" Rim--{reference_property:_On}\", Float) = 0\n"
                  "[HideInInspector] _On (\"On\", Float) = 0\n"
                  "_Style (\"Style\", Float) = 0\n"
                  "[XHideInInspector] _Detail (\"Detail\", Float) = 0\n"
                  "_Soft (\"Soft--{condition_showS:(_Style==1 || _Style>3)}\", Float) = 0\n"
                  "[HideInInspector] m_end_rim (\"Rim\", Float) = 0\n"
                  "_After (\"After\", Float) = 0\n"
                  "[HideInInspector] m_other (\"Other\", Float) = 0\n%s",
                  format_filler_properties(f)),
        "");
    assert_string_equal(format_rows(f, material, (sl_outline_filter){0}), "Lighting+;Other+;");
    assert_string_equal(format_rows(f, material, (sl_outline_filter){"rim"}),
                        "Lighting; Rim [x]+;");
    assert_string_equal(format_rows(f, material, (sl_outline_filter){"after"}), "Lighting; After;");
    assert_string_equal(format_rows(f, material, (sl_outline_filter){"rim st"}),
                        "Lighting; Rim [x];  Style+;");
    assert_string_equal(format_rows(f, material, (sl_outline_filter){"soft"}), "");
    sl_values_find(&material->values, "_Style")->numbers[0] = 1;
    assert_string_equal(format_rows(f, material, (sl_outline_filter){"soft"}),
                        "Lighting; Rim [x];  Soft;");
}

static void test_comments_group_a_large_shader(void **state) {
    fixture *f = *state;
    static const char rim[] =
        "//------\r\n// Rim\r\n[xToggleLeft] _UseRim (\"sRimLight\", Int) = 0\n"
        "_RimColor (\"sColor\", Color) = (1, 1, 1, 1)\n"
        "// not a header\n_RimBackColor (\"sColor\", Color) = (1, 1, 1, 1)\n";
    const sl_material *large = load_material(
        f, sl_format(f->arena, "%s\n// Rest\n%s", rim, format_filler_properties(f)), "");
    assert_string_equal(format_rows(f, large, (sl_outline_filter){0}), "Rim [x]+;Rest+;");
    assert_string_equal(format_rows(f, large, (sl_outline_filter){"color"}),
                        "Rim [x]; Color; Rim Back Color;");
    assert_string_equal(format_rows(f, load_material(f, rim, ""), (sl_outline_filter){0}),
                        "Rim Light;Color;Rim Back Color;");
}

static void test_controls_are_inferred_from_drawers(void **state) {
    fixture *f = *state;
    static const struct {
        const char *property, *expected;
        unsigned kind;
    } cases[] = {
        {"[lilToggle] _P (\"sFlipNormal\", Int) = 0", "Flip Normal 1", SL_CONTROL_CHECKBOX},
        {"[ThryWideEnum(Off, 0, Back, n1, 2x, 7)] _P (\"M--{x:1}\", Int) = 0",
         "M 1 Off=0 Back=-1 2x=7", SL_CONTROL_MENU},
        {"[lilEnum] _P (\"UV Mode|UV0|UV1\", Int) = 0", "UV Mode 1 UV0=0 UV1=1", SL_CONTROL_MENU},
        {"[SubEnum(g, A, 1, B, 2)] _P (\"S\", Float) = 0", "S 1 A=1 B=2", SL_CONTROL_MENU},
        {"[KeywordEnum(A, 2)] _P (\"K\", Float) = 0", "K 1 A=0 2=1", SL_CONTROL_MENU},
        {"[Enum(My.Script)] _P (\"A | B\", Float) = 0", "A | B 1", SL_CONTROL_NUMBERS},
        {"[Vector2] _P (\"<size=13> Pan </size>\", Vector) = (0, 0, 0, 0)", "Pan 2",
         SL_CONTROL_NUMBERS},
        {"[VectorLabel(Min, Max)] _P (\"R\", Vector) = (0, 0, 0, 0)", "R: Min, Max 2",
         SL_CONTROL_NUMBERS},
        {"[Helpbox(1)] _P (\"a < b\", Int) = 0", "a < b 1", SL_CONTROL_NOTE},
        {"_P (\"\xE9t\xE9\", Range(0, 1)) = 0", "_P 1", SL_CONTROL_SLIDER},
    };
    for (size_t i = 0; i < SL_COUNT(cases); i++) {
        const sl_material *material = load_material(f, cases[i].property, "");
        sl_control control = sl_control_from_property(f->arena, material->values.items[0].property);
        sl_buf text = {.arena = f->arena};
        sl_buf_printf(&text, "%s %d", control.label, control.count);
        for (size_t j = 0; j < control.choices.count; j++) {
            sl_buf_printf(&text, " %s=%g", control.choices.items[j].name,
                          control.choices.items[j].value);
        }
        assert_string_equal(sl_buf_to_str(&text).data, cases[i].expected);
        assert_int_equal(control.kind, cases[i].kind);
    }
}

static void test_keywords_without_a_property_get_switches(void **state) {
    fixture *f = *state;
    const sl_material *material = load_material(
        f, "[Toggle(OWNED)] _P (\"P\", Float) = 0 [MyToggle(CUSTOM, true)] _Q (\"Q\", Float) = 1",
        "#pragma shader_feature OWNED\n#pragma shader_feature_local FREE\n"
        "#pragma shader_feature CUSTOM\n#pragma multi_compile LOW HIGH\n#pragma multi_compile_fog");
    assert_true(sl_string_list_contains(&material->keywords, "CUSTOM"));
    const sl_outline *outline = sl_outline_create(f->arena, material);
    sl_buf text = {.arena = f->arena};
    for (size_t i = 0; i < outline->nodes.count; i++) {
        const sl_outline_node *node = &outline->nodes.items[i];
        if (node->kind == SL_OUTLINE_KEYWORD_SET) {
            sl_buf_printf(&text, "%s %s;", node->control.label,
                          node->control.kind == SL_CONTROL_MENU ? "menu" : "checkbox");
        }
    }
    assert_string_equal(sl_buf_to_str(&text).data, "FREE checkbox;LOW / HIGH menu;");
}

static void test_preset_lists_assignments(void **state) {
    fixture *f = *state;
    static const char label[] =
        "Mode--{on_value_actions:[\n{value:0,actions:[{type:SET_PROPERTY,data:_Z=1}]},\n"
        "{value:2,actions:[{type:SET_PROPERTY,data:render_queue=3000}, "
        "{type:SET_PROPERTY,data:render_type=Transparent},{type:SET_PROPERTY,data:_Z=0}]}\n]}";
    sl_preset_assignments preset = sl_label_get_preset(f->arena, label, 2);
    assert_int_equal(preset.count, 2);
    assert_string_equal(preset.items[0].name, "render_queue");
    assert_true(preset.items[0].number == 3000);
    assert_string_equal(preset.items[1].name, "_Z");
    assert_int_equal(sl_label_get_preset(f->arena, label, 1).count, 0);
}

static void test_object_tree_lists_expanded_children(void **state) {
    fixture *f = *state;
    sl_object objects[] = {{"a", -1}, {"b", -1}, {"a1", 0}, {"b1", 1}, {"a2", 0}, {"a11", 2}};
    sl_scene scene = {.objects = {objects, SL_COUNT(objects)}};
    static const struct {
        bool is_expanded[6];
        const char *query, *expected;
    } cases[] = {
        {{false}, "", "a+;b+;"},
        {{true, false, true}, "", "a; a1;  a11; a2;b+;"},
        {{true, true}, "", "a; a1+; a2;b; b1;"},
        {{false}, "A1", "a1;a11;"},
    };
    for (size_t i = 0; i < SL_COUNT(cases); i++) {
        sl_object_tree_rows rows =
            sl_object_tree_list_rows(f->arena, &scene, cases[i].is_expanded, cases[i].query);
        sl_buf text = {.arena = f->arena};
        for (size_t j = 0; j < rows.count; j++) {
            const sl_object_tree_row *row = &rows.items[j];
            sl_buf_printf(&text, "%*s%s%s;", row->depth, "", objects[row->object_index].name,
                          row->has_children && !row->is_expanded ? "+" : "");
        }
        assert_string_equal(sl_buf_to_str(&text).data, cases[i].expected);
    }
}

static float measure_bytes(sl_str text) {
    return (float)text.length;
}

static void test_labels_wrap_between_words(void **state) {
    fixture *f = *state;
    sl_wrapped_text text = sl_wrap_words(f->arena, "a b 0.125,x Anisotropic c", 8, measure_bytes);
    static const char *const expected[] = {"a b", "0.125,x", "Anisotropic", "c"};
    assert_int_equal(text.lines.count, SL_COUNT(expected));
    for (size_t i = 0; i < SL_COUNT(expected); i++) {
        assert_string_equal(text.lines.items[i], expected[i]);
    }
    assert_true(text.overflows);
    text = sl_wrap_words(f->arena, "边缘光", 6, measure_bytes);
    assert_string_equal(text.lines.items[0], "边缘");
    assert_false(text.overflows);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(test_headers_fold_and_filter),
        FIXTURE_TEST(test_marker_properties_nest_groups),
        FIXTURE_TEST(test_comments_group_a_large_shader),
        FIXTURE_TEST(test_controls_are_inferred_from_drawers),
        FIXTURE_TEST(test_keywords_without_a_property_get_switches),
        FIXTURE_TEST(test_preset_lists_assignments),
        FIXTURE_TEST(test_object_tree_lists_expanded_children),
        FIXTURE_TEST(test_labels_wrap_between_words),
    };
    return cmocka_run_group_tests(tests, render_fixture_set_up, render_fixture_tear_down);
}
