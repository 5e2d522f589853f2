#include "scene/scene_fixture.h"

#define NAMES(...)                                                                                 \
    ((sl_string_list){(const char *[]){__VA_ARGS__}, SL_COUNT(((const char *[]){__VA_ARGS__}))})

static const char error_shader[] = "Hidden/InternalErrorShader";

static sl_scene *preview(fixture *f, sl_overrides overrides) {
    return try_open(f, (sl_input_desc){fixture_path(f, "a.shader"), overrides});
}

static const char *write_tagged(fixture *f, const char *type) {
    return fixture_write(
        f, sl_format(f->arena, "%s.shader", type),
        sl_format(f->arena,
                  "Shader \"T\" { SubShader { Tags { \"PreviewType\"=\"%s\" } Pass {} } }", type));
}

static void test_files_are_classified(void **state) {
    fixture *f = *state;
    const struct {
        const char *name, *text;
        sl_input_kind kind;
    } cases[] = {
        {"b.SHADER", "", SL_INPUT_SHADER},
        {"b.mat", "", SL_INPUT_UNITY_MATERIAL},
        {"b.unity", "", SL_INPUT_UNITY_SCENE},
        {"b.txt", "{'objects': []}", SL_INPUT_UNKNOWN},
        {"b.json", "{'objects': [], 'typo': 1}", SL_INPUT_SCENE},
        {"b.json", "{'size': [1, 1]}", SL_INPUT_SCENE},
        {"b.json", "{'objects': [{'material': {'shader': ", SL_INPUT_SCENE},
        {"b.json", "{'shader': 'x'}", SL_INPUT_MATERIAL},
        {"b.json", "{'shader': 'x',}", SL_INPUT_MATERIAL},
        {"b.json", "{'name': 'com.package', 'keywords': ['shader']}", SL_INPUT_UNKNOWN},
        {"b.json", "{'$schema': 'x'}", SL_INPUT_UNKNOWN},
        {"b.json", "[1]", SL_INPUT_UNKNOWN},
    };
    for (size_t i = 0; i < SL_COUNT(cases); i++) {
        assert_int_equal(sl_input_detect_kind(write_json(f, cases[i].name, cases[i].text)),
                         cases[i].kind);
    }
    assert_null(try_open(f, (sl_input_desc){fixture_path(f, "a.png")}));
    assert_diagnostic(f, SL_E_FORMAT, 0, 0, "expected one of .shader");
}

static void test_default_preview_needs_only_the_shader(void **state) {
    const sl_scene *scene = preview(*state, (sl_overrides){0});
    assert_int_equal(scene->materials.count, 1);
    assert_int_equal(scene->objects.items[0].mesh->index_count, 768 * 3);
    assert_null(scene->materials.items[0]->origin.path);
    assert_null(scene->skybox);
    const sl_image *room = scene->reflection.image;
    size_t face = (size_t)room->width * room->height * 4;
    assert_true(room->bytes[2 * face] > 3 * room->bytes[3 * face]); /* bright above, dim below */
    assert_int_equal(scene->lights.count, 2);
    assert_int_equal(scene->lights.items[0].shadows, SL_SHADOWS_NONE);
    assert_int_equal(scene->lights.items[1].type, SL_LIGHT_POINT);
}

static void test_inputs_take_their_projects_settings(void **state) {
    fixture *f = *state;
    fixture_write(f, "Game/ProjectSettings/ProjectSettings.asset",
                  "%YAML 1.1\n--- !u!129 &1\nPlayerSettings: {m_ActiveColorSpace: 1}\n");
    fixture_write(f, "Game/ProjectSettings/ProjectVersion.txt", "m_EditorVersion: 2019.4.1f1\n");
    const char *path = write_json(f, "Game/Assets/a.json", "{'objects': []}");
    assert_true(open_file(f, path)->linear);
    assert_int_equal(open_file(f, path)->target.unity_version, sl_unity_version_parse("2019.4.1"));
    assert_false(try_open(f, (sl_input_desc){path, {.color_space = "gamma"}})->linear);
    path = write_json(f, "Game/Assets/b.json", "{'colorSpace': 'gamma'}");
    assert_false(open_file(f, path)->linear);
    assert_true(try_open(f, (sl_input_desc){path, {.color_space = "linear"}})->linear);
}

static void test_prefab_is_framed_from_the_front(void **state) {
    fixture *f = *state;
    const sl_scene *scene = open_file(
        f, fixture_write(
               f, "Box.prefab",
               "%YAML 1.1\n--- !u!1 &1\nGameObject: {m_Name: Box}\n"
               "--- !u!4 &2\nTransform: {m_GameObject: {fileID: 1}, m_LocalPosition: {z: 100}}\n"
               "--- !u!23 &3\nMeshRenderer: {m_GameObject: {fileID: 1}}\n"
               "--- !u!33 &4\nMeshFilter: {m_GameObject: {fileID: 1}, m_Mesh: {fileID: 10202, "
               "guid: 0000000000000000e000000000000000}}\n"));
    assert_string_equal(scene->objects.items[0].name, "Box");
    assert_in_range((int)scene->camera.transform.position.z, 101, 105);
    assert_int_equal(scene->lights.count, 2);
}

static void test_previews_follow_tags_and_options(void **state) {
    fixture *f = *state;
    assert_int_equal(open_file(f, write_tagged(f, "plane"))->objects.items[0].mesh->index_count, 6);
    const sl_scene *sky = open_file(f, write_tagged(f, "Skybox"));
    assert_true(sky->skybox && !sky->objects.count);

    const char *model = fixture_write(f, "far.obj", "v 100 0 0\nv 140 0 0\nv 100 40 0\nf 1 2 3\n");
    const sl_scene *scene = preview(f, (sl_overrides){64, 32, 4, true, 1.5F, model, "floor"});
    assert_floats(((float[]){scene->width, scene->height, scene->msaa, scene->time}), 64, 32, 4,
                  1.5F);
    assert_int_equal(scene->objects.count, 2);
    const sl_light *lamp = &scene->lights.items[1];
    assert_true(glms_vec3_distance(lamp->transform.position, (vec3s){{120, 20, 0}}) <
                lamp->range / 2);
    scene = preview(f, (sl_overrides){.environment = "floor", .settings = NAMES("_Color=1,0,0")});
    assert_floats(get_value(scene->objects.items[1].materials.items[0], "_Color")->numbers, 0.5F,
                  0.5F);
    for (size_t i = 0; sl_preview_get_environment_name(i); i++) {
        assert_non_null(
            preview(f, (sl_overrides){.environment = sl_preview_get_environment_name(i)}));
    }
    assert_null(preview(f, (sl_overrides){.mesh = "tours", .environment = "beach"}));
    assert_diagnostic(f, SL_E_UNKNOWN_VALUE, 0, 0, "did you mean 'torus'");
    assert_diagnostic(f, SL_E_UNKNOWN_VALUE, 0, 0, "studio, dark");
}

static void test_settings_take_every_kind_of_value(void **state) {
    fixture *f = *state;
    const char *image = sl_format(f->arena, "_MainTex=%s", fixture_path(f, "a.png"));
    sl_overrides overrides = {
        .settings =
            NAMES("_Color=#00ff00", "_Glow=2, .5,1", "_Vector=[9]", "_Gloss=.25", "_Rim=false",
                  "_MainTex={\"filter\": \"point\"}", image, "_MainTex_ST=3,4"),
        .keywords = NAMES("_MODE_MULTIPLY", "X"),
    };
    const sl_scene *scene = preview(f, overrides);
    assert_no_errors(f);
    const sl_material *material = scene->materials.items[0];
    assert_floats(get_value(material, "_Color")->numbers, 0, 1, 0, 1);
    assert_floats(get_value(material, "_Glow")->numbers, 2, 0.5F, 1, 1);
    assert_floats(get_value(material, "_Vector")->numbers, 9, 0, 0, 0);
    assert_floats(get_value(material, "_Gloss")->numbers, 0.25F);
    assert_floats(get_value(material, "_MainTex")->numbers, 3, 4, 0, 0);
    assert_int_equal(get_value(material, "_MainTex")->texture.image->width, 4);
    assert_int_equal(get_value(material, "_MainTex")->texture.filter, SL_FILTER_POINT);
    assert_string_equal(format_keywords(f, material), "X _MODE_MULTIPLY ");
}

static void test_setting_reaches_all_of_a_scene(void **state) {
    fixture *f = *state;
    const char *path = write_json(
        f, "s.json",
        "{'globals': {'_Wind': 1}, 'objects': [{'material': 'a.shader'},"
        " {'material': {'shader': 'Unlit/Color'}}, {'material': {'shader': 'Unlit/Texture'}}]}");
    const sl_scene *scene =
        try_open(f, (sl_input_desc){path, {.settings = NAMES("_Color=0,0,1", "_Wind=4,5")}});
    assert_floats(get_value(scene->materials.items[0], "_Color")->numbers, 0, 0, 1, 1);
    assert_floats(get_value(scene->materials.items[1], "_Color")->numbers, 0, 0, 1, 1);
    assert_floats(scene->globals.items[0].numbers, 4, 5, 0, 0);
}

static void test_wrong_settings_are_located(void **state) {
    fixture *f = *state;
    assert_null(preview(
        f, (sl_overrides){.settings = NAMES("_Colr=1", "_Gloss=0,5", "_Rim", "_MainTex=no.png")}));
    assert_diagnostic(f, SL_E_UNKNOWN_NAME, 1, 1, "did you mean '_Color'");
    assert_diagnostic(f, SL_E_BAD_VALUE, 1, 8, "'_Gloss' must be a number");
    assert_diagnostic(f, SL_E_SYNTAX, 1, 1, "_Name=VALUE");
    assert_diagnostic(f, SL_E_NOT_FOUND, 1, 10, "no.png");
}

static void test_keyword_that_no_pass_offers_is_a_warning(void **state) {
    fixture *f = *state;
    const char *path =
        write_json(f, "m.json", "{'shader': 'Standard', 'keywords': ['_EMISSION', '_NORMLMAP']}");
    assert_non_null(
        try_open(f, (sl_input_desc){path, {.keywords = NAMES("_PARALLAXMAP", "NOPE")}}));
    assert_diagnostic(f, SL_E_UNKNOWN_NAME, 1, 50, "did you mean '_NORMALMAP'");
    assert_diagnostic(f, SL_E_UNKNOWN_NAME, 1, 1, "keyword 'NOPE'");
    assert_int_equal(f->diags->list.count, 2);
}

static void test_continue_on_error_load_draws_magenta_and_keeps_watching(void **state) {
    fixture *f = *state;
    const char *const lone[] = {fixture_write(f, "broken.shader", "Shader {"),
                                write_json(f, "broken.json", "{'shader': ")};
    for (size_t i = 0; i < SL_COUNT(lone); i++) {
        assert_null(try_open(f, (sl_input_desc){lone[i]}));
        const sl_scene *scene = try_open(f, (sl_input_desc){lone[i], .continue_on_error = true});
        assert_string_equal(scene->objects.items[0].materials.items[0]->shader->name, error_shader);
    }
    const char *path = write_json(
        f, "s.json",
        "{'objects': [{'material': 'gone.json'}, {'material': 'broken.shader'}, {'mesh': "
        "'gone.obj'},"
        " {'material': {'shader': 'a.shader', 'properties': {'_MainTex': 'gone.png'}}}]}");
    const sl_object *objects =
        try_open(f, (sl_input_desc){path, .continue_on_error = true})->objects.items;
    assert_string_equal(objects[0].materials.items[0]->shader->name, error_shader);
    assert_string_equal(objects[1].materials.items[0]->shader->name, error_shader);
    assert_null(objects[2].mesh);
    assert_string_equal(objects[3].materials.items[0]->shader->name, "Test/A");
    const char *const watched[] = {"s.json", "gone.json", "broken.shader", "gone.obj", "gone.png"};
    for (size_t i = 0; i < SL_COUNT(watched); i++) {
        assert_true(sl_file_dependencies_contain(&get_scene_fixture(f)->reads,
                                                 fixture_path(f, watched[i])));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(test_files_are_classified),
        SCENE_TEST(test_default_preview_needs_only_the_shader),
        SCENE_TEST(test_inputs_take_their_projects_settings),
        SCENE_TEST(test_prefab_is_framed_from_the_front),
        SCENE_TEST(test_previews_follow_tags_and_options),
        SCENE_TEST(test_settings_take_every_kind_of_value),
        SCENE_TEST(test_setting_reaches_all_of_a_scene),
        SCENE_TEST(test_wrong_settings_are_located),
        SCENE_TEST(test_keyword_that_no_pass_offers_is_a_warning),
        SCENE_TEST(test_continue_on_error_load_draws_magenta_and_keeps_watching),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
