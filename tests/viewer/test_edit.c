/* Editing, undoing, and saving into files that others may be changing too. */
#include "headless_fixture.h"

#include "assets/cache.h"

#include <stdio.h>
#include <string.h>

#define SHADER_GUID "1234567890abcdef1234567890abcdea"

static void assert_file(fixture *f, const char *name, const char *text) {
    assert_string_equal(fixture_read(f, fixture_path(f, name)).data, text);
}

static const char *write_material(fixture *f, const char *properties) {
    return fixture_write(
        f, "m.json",
        sl_format(f->arena, "{\"shader\": \"swatch.shader\", \"properties\": {%s}}", properties));
}

static void assert_properties(fixture *f, const char *properties) {
    assert_file(
        f, "m.json",
        sl_format(f->arena, "{\"shader\": \"swatch.shader\", \"properties\": {%s}}", properties));
}

static sl_session *open_material(fixture *f, const char *properties) {
    write_swatch(f, "TEXEL * float3(_Level, 0, BLUE)");
    return open_session(f, write_material(f, properties));
}

static void save(fixture *f, sl_session *session) {
    assert_false(sl_session_find_conflicts(session));
    sl_session_save(session, &(sl_string_list){0}, f->diags);
    assert_no_errors(f);
    assert_false(sl_session_is_unsaved(session));
}

static void turn(fixture *f, sl_session *session, sl_element_kind kind, size_t index,
                 const char *key, vec4s numbers) {
    sl_edit_target target = {{kind, session->scene, index}, sl_editable_find(kind, key)};
    sl_session_set(session, &target, (sl_property_value){numbers}, f->diags);
}

static void undoes_whole_gestures_even_past_a_save(void **state) {
    fixture *f = *state;
    sl_session *session = open_material(f, "");
    sl_edit_target level = {sl_element_from_slot(session->scene, 0, 0),
                            sl_editable_get_material_part(SL_PART_VALUE), "_Level"};
    for (int i = 1; i <= 4; i++) {
        sl_session_set(session, &level, (sl_property_value){.numbers.x = i / 4.0F}, f->diags);
    }
    sl_edits_end_gesture(&session->edits);
    set_number(f, session, "_Blue", 1);
    assert_center_pixel(session, 0xFF00FF);
    save(f, session);

    sl_session_undo(session, f->diags);
    assert_center_pixel(session, 0xFF0000);
    assert_true(sl_session_is_unsaved(session));
    sl_session_undo(session, f->diags);
    sl_session_undo(session, f->diags);
    assert_center_pixel(session, 0);
    sl_session_redo(session, f->diags);
    assert_center_pixel(session, 0xFF0000);
    set_number(f, session, "_Level", 0.2F);
    sl_session_redo(session, f->diags);
    assert_center_pixel(session, 0x330000);
    sl_session_destroy(session);
}

static void changes_only_the_edited_values(void **state) {
    static const char layout[] = "\xEF\xBB\xBF{\r\n\t\"properties\" : {\r\n"
                                 "\t\t\"_Other\" : 1.500,\r\n\t\t\"_Level\" : %s\r\n\t},\r\n"
                                 "\t\"shader\":\".\\\\swatch.shader\"\r\n}\r\n";
    fixture *f = *state;
    write_swatch(f, "_Level, 0, 0");
    sl_session *session =
        open_session(f, fixture_write(f, "m.json", sl_format(f->arena, layout, "0")));
    set_number(f, session, "_Other", 7);
    set_number(f, session, "_Other", 1.5F);
    set_number(f, session, "_Level", 0.1F);
    save(f, session);
    assert_file(f, "m.json", sl_format(f->arena, layout, "0.1"));
    sl_session_destroy(session);
}

static void saves_textures_keywords_and_the_queue(void **state) {
    fixture *f = *state;
    write_flat_png(f, "a.png", 0x330000);
    const char *other = write_flat_png(f, "图 片/b.png", 0x990000);
    sl_session *session = open_material(f, "\"_Level\": 1, \"_MainTex\": \"a.png\"");
    set_part(f, session, "_MainTex", SL_PART_TILING, (sl_property_value){{{2, 3}}});
    save(f, session);
    assert_properties(f, "\"_Level\": 1, \"_MainTex\": {\"file\": \"a.png\", \"tiling\": [2, 3]}");

    set_part(f, session, "_MainTex", SL_PART_FILE, (sl_property_value){.text = other});
    assert_center_pixel(session, 0x990000);
    write_flat_png(f, "图 片/b.png", 0x660000);
    assert_center_pixel(session, 0x660000);
    set_part(f, session, "_MainTex", SL_PART_WRAP, (sl_property_value){.numbers.x = SL_WRAP_CLAMP});
    set_part(f, session, "_MainTex", SL_PART_TYPE,
             (sl_property_value){.numbers.x = SL_TEXTURE_DATA});
    set_part(f, session, NULL, SL_PART_KEYWORDS, (sl_property_value){.text = "A,B"});
    set_part(f, session, NULL, SL_PART_QUEUE, (sl_property_value){.numbers.x = 3000});
    save(f, session);
    assert_file(f, "m.json",
                "{\"shader\": \"swatch.shader\", \"properties\": {\"_Level\": 1, \"_MainTex\": "
                "{\"file\": \"图 片/b.png\", \"tiling\": [2, 3], \"wrap\": \"clamp\", \"type\": "
                "\"data\"}}, "
                "\"keywords\": [\"A\", \"B\"], \"queue\": 3000}");

    set_part(f, session, "_MainTex", SL_PART_FILE,
             (sl_property_value){.text = fixture_path(f, "m.json")});
    assert_true(sl_diags_contain(f->diags, SL_E_FORMAT));
    assert_false(sl_session_is_unsaved(session));
    clear_diagnostics(f);
    set_part(f, session, "_MainTex", SL_PART_FILE, (sl_property_value){0});
    save(f, session);
    assert_center_pixel(session, 0xFF0000);
    sl_session_destroy(session);
}

static void unlists_the_keyword_of_a_toggle_that_went_off(void **state) {
    fixture *f = *state;
    write_swatch(f, "0, 0, BLUE");
    sl_session *session =
        open_session(f, fixture_write(f, "m.json",
                                      "{\"shader\": \"Swatch\", \"keywords\": [\"BLUE_ON\", "
                                      "\"X\"], \"properties\": {\"_Blue\": 1}}"));
    set_number(f, session, "_Blue", 0);
    save(f, session);
    assert_center_pixel(session, 0);
    assert_file(f, "m.json",
                "{\"shader\": \"Swatch\", \"keywords\": [\"X\"], \"properties\": {\"_Blue\": 0}}");
    sl_session_destroy(session);
}

static void merges_with_changes_made_elsewhere(void **state) {
    fixture *f = *state;
    sl_session *session = open_material(f, "\"_Level\": 0");
    set_number(f, session, "_Level", 1);
    write_material(f, "\"_Blue\": 1, \"_Level\": 0");
    save(f, session);
    assert_properties(f, "\"_Blue\": 1, \"_Level\": 1");

    /* With nothing unsaved, the file has the last word. */
    write_material(f, "\"_Level\": 0.2");
    assert_center_pixel(session, 0x330000);
    assert_false(sl_session_is_unsaved(session));
    sl_session_destroy(session);
}

static void reports_a_value_that_both_changed(void **state) {
    fixture *f = *state;
    sl_session *session = open_material(f, "\"_Level\": 0");
    set_number(f, session, "_Level", 1);
    set_number(f, session, "_Other", 5);
    write_material(f, "\"_Level\": 0.2");
    assert_center_pixel(session, 0xFF0000);
    assert_true(sl_session_find_conflicts(session));
    sl_session_discard_conflicts(session, f->diags);
    save(f, session);
    assert_properties(f, "\"_Level\": 0.2, \"_Other\": 5");

    set_number(f, session, "_Level", 1);
    write_material(f, "\"_Level\": 0.6, \"_Other\": 6");
    assert_true(sl_session_find_conflicts(session));
    assert_true(sl_session_save(session, &(sl_string_list){0}, f->diags));
    assert_properties(f, "\"_Level\": 1, \"_Other\": 6");
    sl_session_destroy(session);
}

static void saves_while_the_shader_is_broken(void **state) {
    fixture *f = *state;
    sl_session *session = open_material(f, "\"_Level\": 0");
    write_swatch(f, "oops");
    for (int level = 1; level <= 2; level++) {
        set_number(f, session, "_Level", level);
        save(f, session);
    }
    assert_properties(f, "\"_Level\": 2");

    /* Nothing can be merged with a file that cannot be loaded. */
    set_number(f, session, "_Level", 1);
    write_material(f, "\"_Level\": 0.5");
    assert_true(sl_session_find_conflicts(session));
    sl_session_destroy(session);
}

static void loses_nothing_to_a_broken_or_deleted_file(void **state) {
    fixture *f = *state;
    sl_session *session = open_material(f, "\"_Blue\": 1");
    set_number(f, session, "_Level", 1);
    fixture_write(f, "m.json", "{\"half typed");
    assert_true(sl_session_find_conflicts(session));
    assert_false(sl_session_save(session, &(sl_string_list){0}, f->diags));
    assert_true(sl_diags_contain(f->diags, SL_E_SYNTAX));
    assert_file(f, "m.json", "{\"half typed");
    assert_true(sl_session_is_unsaved(session));

    clear_diagnostics(f);
    assert_int_equal(remove(fixture_path(f, "m.json")), 0);
    assert_true(sl_session_save(session, &(sl_string_list){0}, f->diags));
    assert_center_pixel(session, 0xFF00FF);
    assert_false(session->is_stale || sl_session_is_unsaved(session));
    sl_session_destroy(session);
}

static void keeps_an_edit_while_its_property_is_away(void **state) {
    fixture *f = *state;
    sl_session *session = open_material(f, "");
    set_number(f, session, "_Level", 1);
    fixture_write(f, "swatch.shader",
                  "Shader \"Swatch\" { SubShader { Pass { Color (0, 1, 0, 1) } } }");
    assert_center_pixel(session, 0x00FF00);
    write_swatch(f, "_Level, 0, 0");
    assert_center_pixel(session, 0xFF0000);
    sl_session_destroy(session);
}

static void saves_a_lone_shader_as_a_new_material(void **state) {
    fixture *f = *state;
    fixture_write(f, "swatch.json", "taken");
    sl_session *session = open_session(f, write_swatch(f, "_Level, 0, 0"));
    set_number(f, session, "_Level", 1);
    turn(f, session, SL_ELEMENT_LIGHT, 0, "intensity", (vec4s){{3}});
    save(f, session);
    assert_file(f, "swatch.json", "taken");
    assert_string_equal(sl_path_get_name(session->path), "swatch-2.json");
    assert_float_equal(session->scene->lights.items[0].intensity, 3, 0);
    assert_pixel(render_file(f, session->path), 0.5F, 0.5F, (vec3s){{1, 0, 0}}, 0);
    assert_false(sl_session_save_material_as(session, sl_session_find_preview_material(session),
                                             fixture_path(f, "swatch.json"), f->diags));
    assert_file(f, "swatch.json", "taken");
    sl_session_destroy(session);
}

static void a_saved_value_outlasts_the_command_line(void **state) {
    fixture *f = *state;
    sl_session *session = open_material(f, "");
    SL_PUSH(f->arena, &session->overrides.settings, "_Level=1");
    SL_PUSH(f->arena, &session->overrides.settings, "_Blue=1");
    session->needs_reload = true;
    assert_center_pixel(session, 0xFF00FF);
    set_number(f, session, "_Level", 0.2F);
    save(f, session);
    assert_center_pixel(session, 0x3300FF);
    assert_properties(f, " \"_Level\": 0.2 ");
    sl_session_destroy(session);
}

static void edits_one_of_two_equal_inline_materials(void **state) {
    static const char scene[] =
        "{\"objects\": [%s{\"name\": \"a\", \"material\": {\"shader\": \"Swatch\"}},\n"
        " {\"name\": \"b\", \"material\": {\"shader\": \"Swatch\"%s}}]}";
    fixture *f = *state;
    write_swatch(f, "_Level, 0, 0");
    sl_session *session =
        open_session(f, fixture_write(f, "s.json", sl_format(f->arena, scene, "", "")));
    sl_edit_target level = {sl_element_from_slot(session->scene, 1, 0),
                            sl_editable_get_material_part(SL_PART_VALUE), "_Level"};
    sl_session_set(session, &level, (sl_property_value){.numbers.x = 1}, f->diags);
    fixture_write(f, "s.json", sl_format(f->arena, scene, "{\"name\": \"new\"}, ", ""));
    save(f, session);
    assert_file(
        f, "s.json",
        sl_format(f->arena, scene, "{\"name\": \"new\"}, ", ", \"properties\": { \"_Level\": 1 }"));
    sl_session_destroy(session);
}

static const char *format_objects(fixture *f, const char *first, const char *second) {
    return sl_format(f->arena, "{\"objects\": [{%s}, {%s}]}", first, second);
}

static void test_edit_follows_its_reordered_object(void **state) {
    fixture *f = *state;
    static const char left[] =
        "\"position\": [-1, 0, 0], \"material\": {\"shader\": \"swatch.shader\", "
        "\"properties\": {\"_Other\": 1}}";
    static const char right[] =
        "\"position\": [1, 0, 0], \"material\": {\"shader\": \"swatch.shader\"}";
    write_swatch(f, "_Level, 0, 0");
    sl_session *session =
        open_session(f, fixture_write(f, "s.json", format_objects(f, left, right)));
    set_number(f, session, "_Level", 1);
    fixture_write(f, "s.json", format_objects(f, right, left));
    save(f, session);
    const char *text = fixture_read(f, fixture_path(f, "s.json")).data;
    assert_contains(text, sl_format(f->arena, "[{%s}, ", right));
    assert_contains(text, "\"_Other\": 1, \"_Level\": 1");

    sl_session_undo(session, f->diags);
    save(f, session);
    assert_contains(fixture_read(f, fixture_path(f, "s.json")).data,
                    "\"_Other\": 1, \"_Level\": 0");
    sl_session_destroy(session);
}

static void test_uncertain_match_is_a_conflict(void **state) {
    fixture *f = *state;
    static const struct {
        const char *first, *second;
        bool expects_conflict;
    } cases[] = {
        {"\"position\": [5, 0, 0]", "\"position\": [2, 0, 0]", false}, /* it moved */
        {"\"position\": [1, 0, 0]", "\"position\": [6, 0, 0]", false}, /* the other moved */
        {"\"position\": [6, 0, 0]", "\"position\": [5, 0, 0]", true},  /* both moved */
        {"\"position\": [5, 0, 0], \"mesh\": \"cube\"", "\"position\": [2, 0, 0]",
         true}, /* replaced */
    };
    for (size_t i = 0; i < SL_COUNT(cases); i++) {
        const char *original =
            format_objects(f, "\"position\": [1, 0, 0]", "\"position\": [2, 0, 0]");
        sl_session *session = open_session(f, fixture_write(f, "s.json", original));
        turn(f, session, SL_ELEMENT_OBJECT, 0, "scale", (vec4s){{2, 2, 2}});
        fixture_write(f, "s.json", format_objects(f, cases[i].first, cases[i].second));
        assert_int_equal(sl_session_find_conflicts(session), cases[i].expects_conflict);
        sl_session_destroy(session);
    }
}

static void test_shader_change_keeps_matching_values(void **state) {
    fixture *f = *state;
    const char *other = fixture_write(f, "other.shader",
                                      "Shader \"Other\" { Properties { _Level (\"\", Float) = 0 "
                                      "_Other (\"\", Color) = (0, 1, 0, 1) }\n"
                                      " SubShader { Pass { Color [_Other] } } }");
    sl_session *session = open_material(f, "\"_Level\": 0.20, \"_Other\": 3, \"_Blue\": 1");
    set_part(f, session, NULL, SL_PART_SHADER, (sl_property_value){.text = other});
    assert_center_pixel(session, 0x00FF00);
    sl_session_undo(session, f->diags);
    assert_center_pixel(session, 0x3300FF);
    sl_session_redo(session, f->diags);
    save(f, session);
    assert_center_pixel(session, 0x00FF00);
    assert_file(f, "m.json", "{\"shader\": \"other.shader\", \"properties\": {\"_Level\": 0.20}}");
    sl_session_destroy(session);
}

static void test_missing_texture_is_repaired_in_place(void **state) {
    fixture *f = *state;
    sl_session *session = open_material(f, "\"_Level\": 1, \"_MainTex\": \"gone.png\"");
    const sl_material *material = sl_session_find_preview_material(session);
    assert_string_equal(sl_values_find(&material->values, "_MainTex")->missing_texture, "gone.png");
    set_part(f, session, "_MainTex", SL_PART_FILE,
             (sl_property_value){.text = write_flat_png(f, "new.png", 0x330000)});
    assert_center_pixel(session, 0x330000);
    save(f, session);
    assert_properties(f, "\"_Level\": 1, \"_MainTex\": \"new.png\"");
    assert_string_equal(format_session_diagnostics(f, session), "");
    sl_session_destroy(session);
}

static void asks_when_an_object_may_have_moved_in_its_list(void **state) {
    fixture *f = *state;
    sl_session *session = open_session(f, fixture_write(f, "s.json", "{\"objects\": [{}, {}]}"));
    turn(f, session, SL_ELEMENT_OBJECT, 1, "position", (vec4s){{1, 2, 3}});
    fixture_write(f, "s.json", "{\"objects\": [{}, {}, {}]}");
    assert_true(sl_session_find_conflicts(session));

    static const char unloadable[] = "{\"objects\": [{\"mesh\": \"absent.obj\"}, {}, {}, {}]}";
    fixture_write(f, "s.json", unloadable);
    process_pending_changes(session);
    assert_false(sl_session_save(session, &(sl_string_list){0}, f->diags));
    assert_file(f, "s.json", unloadable);
    sl_session_destroy(session);
}

static vec4s another_value(const sl_editable_property *editable, vec4s now) {
    switch (editable->type) {
    case SL_EDITABLE_ENUM:
    case SL_EDITABLE_BOOL: return (vec4s){{!now.x}};
    case SL_EDITABLE_NUMBER: return (vec4s){{now.x + 0.25F}};
    case SL_EDITABLE_COLOR: return (vec4s){{0.25F, 0.5F, 0.75F, 1}};
    default: return (vec4s){{1, 20, -3}};
    }
}

/* The scene leans on "lookAt" and on framing, which an edit must not disturb. */
static void every_knob_loads_as_it_was_saved(void **state) {
    fixture *f = *state;
    write_swatch(f, "1, 0, 0");
    for (sl_element_kind kind = SL_ELEMENT_WORLD; kind < SL_ELEMENT_MATERIAL; kind++) {
        sl_editable_properties editables = sl_element_get_properties(kind);
        editables.count -= editables.items[editables.count - 1].type == SL_EDITABLE_BLEND_WEIGHT;
        for (size_t i = 0; i < editables.count; i++) {
            sl_session *session = open_session(
                f,
                fixture_write(
                    f, "s.json",
                    "{\"camera\": {\"lookAt\": [0, 1, 0]}, \"ambient\": {\"sky\": \"#123456\"},"
                    " \"lights\": [{\"type\": \"spot\", \"lookAt\": [1, 1, 1]}],"
                    " \"objects\": [{\"lookAt\": [1, 0, 1], \"material\": \"swatch.shader\"}]}"));
            sl_scene_element element = {kind, session->scene};
            vec4s now =
                sl_edit_target_get(f->arena, &(sl_edit_target){element, &editables.items[i]})
                    .numbers;
            turn(f, session, kind, 0, editables.items[i].key,
                 another_value(&editables.items[i], now));
            vec4s *expected = SL_NEW_ARRAY(f->arena, vec4s, editables.count);
            for (size_t j = 0; j < editables.count; j++) {
                expected[j] =
                    sl_edit_target_get(f->arena, &(sl_edit_target){element, &editables.items[j]})
                        .numbers;
            }
            save(f, session);
            assert_string_equal(format_session_diagnostics(f, session), "");
            element.scene = session->scene;
            for (size_t j = 0; j < editables.count; j++) {
                vec4s loaded =
                    sl_edit_target_get(f->arena, &(sl_edit_target){element, &editables.items[j]})
                        .numbers;
                if (sl_editable_is_applicable(&editables.items[j], &element) &&
                    glms_vec4_distance(loaded, expected[j]) > 0.01F) {
                    fail_msg("saving %s left %s wrong", editables.items[i].key,
                             editables.items[j].key);
                }
            }
            sl_session_destroy(session);
        }
    }
}

static void start_unity_project(fixture *f) {
    fixture_write(f, "Assets/S.shader",
                  format_swatch_shader(f, "", "TEXEL * float3(_Level, 0, BLUE)"));
    fixture_write(f, "Assets/S.shader.meta", "fileFormatVersion: 2\nguid: " SHADER_GUID "\n");
}

static const char *mat_text(fixture *f, const char *shader, const char *keywords, int queue,
                            const char *texture, const char *floats) {
    return sl_format(f->arena,
                     "%%YAML 1.1\n%%TAG !u! tag:unity3d.com,2011:\n--- !u!21 &2100000\nMaterial:\n"
                     "  serializedVersion: 6\n  m_Name: M\n  m_Shader: %s\n"
                     "  m_ShaderKeywords: %s\n  m_CustomRenderQueue: %d\n"
                     "  m_SavedProperties:\n    serializedVersion: 3\n    m_TexEnvs:\n"
                     "    - _MainTex:\n        m_Texture: %s\n"
                     "        m_Scale: {x: 1, y: 1}\n        m_Offset: {x: 0, y: 0}\n"
                     "    m_Floats:\n%s    - _Stale: 0.50\n    m_Colors: []\n",
                     shader, keywords, queue, texture, floats);
}

static void saves_a_text_mat_in_place(void **state) {
    static const char shader[] = "{fileID: 4800000, guid: " SHADER_GUID ", type: 3}";
    fixture *f = *state;
    start_unity_project(f);
    const char *image = write_flat_png(f, "Assets/T.png", 0x330099);
    fixture_write(f, "Assets/T.png.meta",
                  "fileFormatVersion: 2\nguid: bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb\n");
    sl_session *session =
        open_session(f, fixture_write(f, "Assets/M.mat",
                                      mat_text(f, shader, "", -1, "{fileID: 0}",
                                               "    - _Blue: 0\n    - _Level: 0\n")));
    set_number(f, session, "_Level", 1);
    set_number(f, session, "_Blue", 1);
    set_part(f, session, "_MainTex", SL_PART_FILE, (sl_property_value){.text = image});
    set_part(f, session, NULL, SL_PART_QUEUE, (sl_property_value){.numbers.x = 2100});
    save(f, session);
    assert_center_pixel(session, 0x330099);
    assert_file(f, "Assets/M.mat",
                mat_text(f, shader, "BLUE_ON", 2100,
                         "{fileID: 2800000, guid: bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb, type: 3}",
                         "    - _Blue: 1\n    - _Level: 1\n"));
    sl_session_destroy(session);
}

static void test_urp_surface_type_sets_state_and_keywords(void **state) {
    fixture *f = *state;
    const char *path =
        fixture_write(f, "m.json", "{\"shader\": \"Universal Render Pipeline/Lit\"}");
    sl_session *session = open_session(f, path);
    set_number(f, session, "_Surface", 1);
    set_number(f, session, "_Blend", 2);
    set_part(f, session, "_OcclusionMap", SL_PART_FILE,
             (sl_property_value){.text = write_flat_png(f, "o.png", 0x808080)});
    save(f, session);
    const sl_material *material = sl_session_find_preview_material(session);
    assert_int_equal(material->queue, 3000);
    assert_int_equal(sl_values_find(&material->values, "_SrcBlend")->numbers[0], 1);
    assert_int_equal(sl_values_find(&material->values, "_DstBlend")->numbers[0], 1);
    assert_int_equal(sl_values_find(&material->values, "_ZWrite")->numbers[0], 0);
    assert_true(sl_string_list_contains(&material->disabled_passes, "SHADOWCASTER"));
    static const char *const expected[] = {"_SURFACE_TYPE_TRANSPARENT", "_ALPHAPREMULTIPLY_ON",
                                           "_OCCLUSIONMAP"};
    assert_int_equal(material->keywords.count, SL_COUNT(expected));
    for (size_t i = 0; i < SL_COUNT(expected); i++) {
        assert_true(sl_string_list_contains(&material->keywords, expected[i]));
    }

    set_number(f, session, "_Surface", 0);
    set_number(f, session, "_AlphaClip", 1);
    assert_int_equal(material->queue, 2450);
    assert_int_equal(sl_values_find(&material->values, "_DstBlend")->numbers[0], 0);
    assert_int_equal(material->disabled_passes.count, 0);
    assert_int_equal(material->keywords.count, 2);
    assert_true(sl_string_list_contains(&material->keywords, "_ALPHATEST_ON"));
    sl_session_destroy(session);
}

static void test_blend_shape_weight_moves_the_mesh(void **state) {
    fixture *f = *state;
    /* A triangle around the origin, and a target that moves it 9 units away. */
    static const float numbers[] = {1, -1, 0, -1, -1, 0, 0, 1, 0, 9, 0, 0, 9, 0, 0, 9, 0, 0};
    fixture_write_bytes(f, "m.bin", (sl_str){(const char *)numbers, sizeof numbers});
    sl_session *session = open_session(
        f, fixture_write(f, "m.gltf",
                         "{\"asset\": {\"version\": \"2.0\"}, \"scenes\": [{\"nodes\": [0]}], "
                         "\"nodes\": [{\"mesh\": 0}],\n"
                         " \"buffers\": [{\"uri\": \"m.bin\", \"byteLength\": 72}], "
                         "\"bufferViews\": [{\"buffer\": 0, \"byteLength\": 72}],\n"
                         " \"accessors\": [{\"bufferView\": 0, \"componentType\": 5126, \"count\": "
                         "3, \"type\": \"VEC3\"},\n"
                         "  {\"bufferView\": 0, \"byteOffset\": 36, \"componentType\": 5126, "
                         "\"count\": 3, \"type\": \"VEC3\"}],\n"
                         " \"meshes\": [{\"extras\": {\"targetNames\": [\"Away\"]},\n"
                         "  \"primitives\": [{\"attributes\": {\"POSITION\": 0}, \"targets\": "
                         "[{\"POSITION\": 1}]}]}]}"));
    assert_string_equal(format_session_diagnostics(f, session), "");
    size_t index = 0;
    while (!sl_scene_find_pose(session->scene, session->scene->objects.items[index].mesh)) {
        assert_true(++index < session->scene->objects.count);
    }
    vec4s background = sl_session_read_pixel(session, 0, VIEWPORT_SIZE - 1);
    sl_edit_target weight = {{SL_ELEMENT_OBJECT, session->scene, index},
                             sl_editable_find(SL_ELEMENT_OBJECT, "blendShapes"),
                             "Away"};
    sl_session_set(session, &weight, (sl_property_value){.numbers.x = 100}, f->diags);
    sl_session_reload(session);
    assert_true(glms_vec4_eqv(sl_session_read_pixel(session, VIEWPORT_SIZE / 2, VIEWPORT_SIZE / 2),
                              background));
    sl_session_undo(session, f->diags);
    process_pending_changes(session);
    assert_false(glms_vec4_eqv(sl_session_read_pixel(session, VIEWPORT_SIZE / 2, VIEWPORT_SIZE / 2),
                               background));
    sl_session_destroy(session);
}

static void test_mat_saves_a_shader_change(void **state) {
    fixture *f = *state;
    start_unity_project(f);
    const char *diffuse = "{fileID: 7, guid: 0000000000000000f000000000000000, type: 0}";
    sl_session *session = open_session(
        f, fixture_write(f, "Assets/M.mat", mat_text(f, diffuse, "", -1, "{fileID: 0}", "")));
    set_part(f, session, NULL, SL_PART_SHADER,
             (sl_property_value){.text = fixture_path(f, "Assets/S.shader")});
    save(f, session);
    assert_file(f, "Assets/M.mat",
                mat_text(f, "{fileID: 4800000, guid: " SHADER_GUID ", type: 3}", "", -1,
                         "{fileID: 0}", ""));
    sl_session_destroy(session);
}

static void test_variant_saves_integers_and_queue_override(void **state) {
    fixture *f = *state;
    start_unity_project(f);
    fixture_write(f, "Assets/S.shader",
                  "Shader \"S\" { Properties { _New (\"\", Integer) = 0 _Old (\"\", Int) = 0 } "
                  "SubShader { Pass { } } }");
    static const char shader[] = "{fileID: 4800000, guid: " SHADER_GUID ", type: 3}";
    fixture_write(f, "Assets/P.mat", mat_text(f, shader, "", -1, "{fileID: 0}", ""));
    fixture_write(f, "Assets/P.mat.meta", "guid: cccccccccccccccccccccccccccccccc\n");
    const char *path = fixture_write(
        f, "Assets/V.mat",
        "%YAML 1.1\n--- !u!21 &2100000\nMaterial:\n  m_Shader: {fileID: 0}\n"
        "  m_Parent: {fileID: 2100000, guid: cccccccccccccccccccccccccccccccc, type: 2}\n"
        "  m_ModifiedSerializedProperties: 2\n  m_CustomRenderQueue: -1\n"
        "  m_SavedProperties:\n    serializedVersion: 3\n    m_Ints: []\n    m_Floats: []\n");
    sl_session *session = open_session(f, path);
    set_number(f, session, "_New", 3);
    set_number(f, session, "_Old", 4);
    set_part(f, session, NULL, SL_PART_QUEUE, (sl_property_value){.numbers.x = 3000});
    save(f, session);
    const char *text = fixture_read(f, path).data;
    assert_contains(text, "m_ModifiedSerializedProperties: 18\n  m_CustomRenderQueue: 3000\n");
    assert_contains(text, "m_Ints:\n    - _New: 3\n    m_Floats:\n    - _Old: 4\n");
    sl_session_destroy(session);
}

static void a_mat_gets_what_the_standard_mode_implies(void **state) {
    static const char shader[] = "{fileID: 46, guid: 0000000000000000f000000000000000, type: 0}";
    static const char floats[] =
        "    - _DstBlend: %d\n    - _Mode: %d\n    - _SrcBlend: %d\n    - _ZWrite: %d\n";
    fixture *f = *state;
    sl_session *session =
        open_session(f, fixture_write(f, "Assets/M.mat",
                                      mat_text(f, shader, "", -1, "{fileID: 0}",
                                               sl_format(f->arena, floats, 0, 0, 1, 1))));
    set_number(f, session, "_Mode", 2);
    save(f, session);
    assert_file(f, "Assets/M.mat",
                mat_text(f, shader, "_ALPHABLEND_ON", 3000, "{fileID: 0}",
                         sl_format(f->arena, floats, 10, 2, 5, 0)));
    sl_session_destroy(session);
}

/* binary.mat is what material_file() of tests/unity/test_binary.c writes for version 9. */
static void saves_a_binary_mat_as_json_beside_it(void **state) {
    fixture *f = *state;
    start_unity_project(f);
    sl_str bytes = fixture_read(f, get_project_path(f, "tests/viewer/binary.mat"));
    const char *path = fixture_write_bytes(f, "Assets/M.mat", bytes);
    sl_session *session = open_session(f, path);
    set_number(f, session, "_Level", 1);
    save(f, session);
    assert_string_equal(session->path, fixture_path(f, "Assets/M.json"));
    assert_center_pixel(session, 0xFF0000);
    assert_int_equal(sl_session_find_preview_material(session)->queue, 2450);

    sl_session_open(
        session, fixture_write(f, "s.json", "{\"objects\": [{\"material\": \"Assets/M.mat\"}]}"));
    set_number(f, session, "_Level", 0.2F);
    save(f, session);
    assert_center_pixel(session, 0x330000);
    assert_contains(fixture_read(f, fixture_path(f, "Assets/M-2.json")).data, "\"_Level\": 0.2");
    assert_true(sl_str_equal(fixture_read(f, path), bytes));
    sl_session_destroy(session);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(undoes_whole_gestures_even_past_a_save),
        FIXTURE_TEST(changes_only_the_edited_values),
        FIXTURE_TEST(saves_textures_keywords_and_the_queue),
        FIXTURE_TEST(unlists_the_keyword_of_a_toggle_that_went_off),
        FIXTURE_TEST(merges_with_changes_made_elsewhere),
        FIXTURE_TEST(reports_a_value_that_both_changed),
        FIXTURE_TEST(saves_while_the_shader_is_broken),
        FIXTURE_TEST(loses_nothing_to_a_broken_or_deleted_file),
        FIXTURE_TEST(keeps_an_edit_while_its_property_is_away),
        FIXTURE_TEST(saves_a_lone_shader_as_a_new_material),
        FIXTURE_TEST(a_saved_value_outlasts_the_command_line),
        FIXTURE_TEST(edits_one_of_two_equal_inline_materials),
        FIXTURE_TEST(asks_when_an_object_may_have_moved_in_its_list),
        FIXTURE_TEST(every_knob_loads_as_it_was_saved),
        FIXTURE_TEST(saves_a_text_mat_in_place),
        FIXTURE_TEST(test_edit_follows_its_reordered_object),
        FIXTURE_TEST(test_uncertain_match_is_a_conflict),
        FIXTURE_TEST(test_shader_change_keeps_matching_values),
        FIXTURE_TEST(test_missing_texture_is_repaired_in_place),
        FIXTURE_TEST(test_mat_saves_a_shader_change),
        FIXTURE_TEST(test_blend_shape_weight_moves_the_mesh),
        FIXTURE_TEST(test_urp_surface_type_sets_state_and_keywords),
        FIXTURE_TEST(test_variant_saves_integers_and_queue_override),
        FIXTURE_TEST(a_mat_gets_what_the_standard_mode_implies),
        FIXTURE_TEST(saves_a_binary_mat_as_json_beside_it),
    };
    return cmocka_run_group_tests(tests, render_fixture_set_up, render_fixture_tear_down);
}
