#include "scene_fixture.h"

static void test_empty_scene_has_the_documented_defaults(void **state) {
    const sl_scene *scene = open_json(*state, "{'$schema': 'x'}");
    assert_int_equal(scene->width, 512);
    assert_int_equal(scene->pixel_lights, SL_UNLIMITED_LIGHTS);
    assert_floats(((float[]){scene->camera.fov, scene->camera.near_plane, scene->camera.far_plane}),
                  60, 0.3F, 1000);
    assert_floats(scene->camera.background.raw, 0.1F, 0.1F, 0.12F, 1);
    assert_floats(scene->ambient.sky.raw, 0.2F, 0.2F, 0.2F);
    assert_int_equal(scene->lights.count + scene->objects.count + scene->fog.mode, 0);
}

static void test_settings_reach_the_scene(void **state) {
    const sl_scene *scene = open_json(
        *state,
        "{'size': [30, 20], 'msaa': 4, 'time': 2, 'colorSpace': 'Linear', 'hdr': true,"
        " 'camera': {'position': [0, 1, -1], 'lookAt': [0, 0, 0], 'orthoSize': 3, 'near': -1, "
        "'layers': [0, 31]},"
        " 'ambient': {'sky': '#f00', 'ground': '#00ff0080'}, 'fog': {'end': 9}, 'pixelLights': 0,"
        " 'shadows': {'cascades': 2}, 'tolerance': {'color': 3}, 'skybox': 'a.shader',"
        " 'reflection': 'a.png', 'effects': [{'shader': 'Test/A'}],"
        " 'lights': [{'active': false}, {'type': 'point', 'shadows': 'soft', 'cookie': 'a.png'}]}");
    assert_floats(((float[]){scene->width, scene->height, scene->msaa, scene->time}), 30, 20, 4, 2);
    assert_true(scene->linear && scene->hdr);
    assert_floats(sl_rotation_to_euler(scene->camera.transform.rotation).raw, 45, 0, 0);
    assert_int_equal(scene->camera.layers, 0x80000001);
    assert_int_equal(scene->ambient.mode, SL_AMBIENT_GRADIENT);
    assert_floats(scene->ambient.sky.raw, 1, 0, 0, 1);
    assert_floats(scene->ambient.ground.raw, 0, 1, 0, 0.502F);
    assert_int_equal(scene->fog.mode, SL_FOG_LINEAR);
    assert_int_equal(scene->pixel_lights, 0);
    assert_floats(((float[]){scene->tolerance.color, scene->tolerance.pixels}), 3, -1);
    assert_ptr_equal(scene->skybox->shader, scene->effects.items[0].material->shader);
    assert_int_equal(scene->reflection.image->shape, SL_IMAGE_CUBE);
    assert_int_equal(scene->lights.count, 1);
    const sl_light *light = scene->lights.items;
    assert_int_equal(light->shadows, SL_SHADOWS_SOFT);
    assert_int_equal(light->cookie.image->shape, SL_IMAGE_CUBE);
    assert_floats(((float[]){light->range, light->intensity, light->shadow_bias}), 10, 1, 0.05F);
    assert_string_equal(light->origin.pointer, "/lights/1");
}

static void test_children_follow_a_spinning_parent(void **state) {
    const sl_scene *scene = open_json(
        *state, "{'time': 2, 'objects': [{'position': [0, 5, 0], 'scale': 2, 'spin': [0, 45, 0], "
                "'children': ["
                " {'active': false, 'children': [{}]},"
                " {'name': 'moon', 'mesh': 'Cube', 'position': [0, 0, 1], 'castShadows': false},"
                " {'material': 'a.shader', 'castShadows': 'only'}]}]}");
    assert_int_equal(scene->objects.count, 3);
    const sl_object *objects = scene->objects.items;
    assert_null(objects[0].mesh);
    assert_string_equal(objects[1].origin.pointer, "/objects/0/children/1");
    assert_string_equal(objects[1].materials.items[0]->shader->name, "Standard");
    assert_int_equal(objects[1].casting, SL_CAST_OFF);
    assert_int_equal(objects[2].casting, SL_CAST_ONLY);
    assert_int_equal(objects[2].mesh->index_count, 768 * 3);
    mat4s matrices[3];
    sl_scene_compute_world_matrices(scene, matrices);
    assert_floats(matrices[1].col[3].raw, 2, 5, 0);
}

static void test_equal_materials_are_one_until_edited(void **state) {
    fixture *f = *state;
    write_json(f, "sub/m.json", "{'shader': '../a.shader'}");
    sl_scene *scene =
        open_json(f, "{'objects': [{'material': 'sub/m.json'}, {'material': '.\\\\SUB\\\\M.json'},"
                     " {'material': {'shader': 'a.shader', 'queue': 1}}, {'material': [{ "
                     "'shader':'a.shader','queue':1.0 }]},"
                     " {'material': {'shader': 'a.shader', 'queue': 2}}]}");
    sl_object *objects = scene->objects.items;
    assert_int_equal(scene->materials.count, 3);
    assert_ptr_equal(objects[0].materials.items[0], objects[1].materials.items[0]);
    assert_ptr_equal(objects[2].materials.items[0], objects[3].materials.items[0]);
    assert_ptr_equal(sl_scene_unshare_material(scene, &objects[1], 0),
                     objects[0].materials.items[0]);

    sl_material *own = sl_scene_unshare_material(scene, &objects[2], 0);
    get_value(own, "_Gloss")->numbers[0] = 1;
    assert_string_equal(own->origin.pointer, "/objects/2/material");
    sl_material *other = sl_scene_unshare_material(scene, &objects[3], 0);
    assert_string_equal(other->origin.pointer, "/objects/3/material/0");
    assert_floats(get_value(other, "_Gloss")->numbers, 0.5F);
    assert_int_equal(scene->materials.count, 4);
}

static void test_one_material_covers_every_submesh(void **state) {
    fixture *f = *state;
    fixture_write(f, "a.obj",
                  "v 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl skin\nf 1 2 3\nusemtl eyes\nf 1 3 2\n");
    const sl_scene *scene = open_json(f, "{'objects': [{'mesh': 'a.obj', 'material': 'a.shader'},\n"
                                         "{'mesh': 'a.obj', 'material': ['a.shader']}]}");
    assert_int_equal(scene->objects.items[0].materials.count, 2);
    assert_int_equal(scene->objects.items[1].materials.count, 1);
    assert_diagnostic(f, SL_E_SKIPPED, 2, 31, "'skin', 'eyes'");
}

static void test_globals_take_their_type_from_their_form(void **state) {
    const sl_values *globals =
        &open_json(*state,
                   "{'globals': {'_N': 2, '_V': [1, 2], '_C': '#ff0000', '_M': [[1], [2, 3]],"
                   " '_T': {'file': 'a.png', 'shape': '3d'}}}")
             ->globals;
    assert_floats(sl_values_find(globals, "_N")->numbers, 2, 0, 0, 0);
    assert_floats(sl_values_find(globals, "_V")->numbers, 1, 2, 0, 0);
    assert_int_equal(sl_values_find(globals, "_C")->kind, SL_VALUE_COLOR);
    assert_floats(sl_values_find(globals, "_M")->numbers, 1, 0, 0, 0, 2, 3, 0, 0);
    assert_int_equal(sl_values_find(globals, "_T")->texture.image->layers, 2);
}

/* How far toward the frame's edge the farthest vertex comes, where 1 is the edge. */
static float fill_of(const sl_scene *scene) {
    const sl_camera *camera = &scene->camera;
    mat4s view = glms_mat4_inv(sl_transform_to_matrix(&camera->transform, 0));
    float fill = 0;
    for (const sl_object *o = scene->objects.items; o < scene->objects.items + scene->objects.count;
         o++) {
        mat4s to_view = glms_mat4_mul(view, sl_transform_to_matrix(&o->transform, 0));
        for (uint32_t i = 0; i < o->mesh->vertex_count; i++) {
            vec3s p = glms_mat4_mulv3(to_view, o->mesh->positions[i], 1);
            assert_true(p.z > camera->near_plane && p.z < camera->far_plane);
            float across = glm_max(fabsf(p.y), fabsf(p.x) * scene->height / scene->width);
            fill = glm_max(fill, across / p.z / tanf(glm_rad(camera->fov) / 2));
        }
    }
    return fill;
}

static void test_camera_with_no_position_frames_the_objects(void **state) {
    const char *const scenes[] = {
        "{'objects': [{'mesh': 'sphere', 'position': [5, 6, 7]}]}",
        "{'objects': [{'mesh': 'cube', 'scale': 0.001}]}",
        "{'size': [50, 200], 'objects': [{'mesh': 'quad', 'scale': 9000}]}",
        ("{'camera': {'rotation': [40, 30, 0]}, 'objects': [{'mesh': 'plane'}, {'mesh': "
         "'capsule'}]}"),
        "{'camera': {'lookAt': [3, 0, 0], 'fov': 20}, 'objects': [{'mesh': 'cube'}]}",
    };
    for (size_t i = 0; i < SL_COUNT(scenes); i++) {
        assert_float_equal(fill_of(open_json(*state, scenes[i])), 0.85, 0.03);
    }
}

static void test_errors_are_located(void **state) {
    static const error_case cases[] = {
        {"{'ligths': []}", SL_E_UNKNOWN_NAME, "'ligths", "did you mean 'lights'"},
        {"{'camera': {'zoom': 2}}", SL_E_UNKNOWN_NAME, "'zoom", "the valid keys are position, "},
        {"{'effects': [{'material': 'a.shader', 'pass': 7}]}", SL_E_BAD_VALUE, "7",
         "an index from 0 to"},
        {"{'effects': [{'material': 'a.shader', 'input': '_Blur'}]}", SL_E_UNKNOWN_NAME, "'_Blur'",
         "an earlier effect"},
        {"{'effects': [{'pass': 0}]}", SL_E_BAD_VALUE, "{'pass'", "requires a 'material'"},
        {"{'msaa': 1, 'msaa' : 2}", SL_E_REDEFINITION, "'msaa' :", "duplicate key"},
        {"[]", SL_E_BAD_VALUE, "[", "expected an object"},
        {"{'size': [64, 0]}", SL_E_BAD_VALUE, "0",
         "each item of 'size' must be an integer from 1 to 16384"},
        {"{'size': 64}", SL_E_BAD_VALUE, "64", "an array of 2 numbers"},
        {"{'time': 1e99}", SL_E_BAD_VALUE, "1e99", "fits a float"},
        {"{'hdr': 'yes'}", SL_E_BAD_VALUE, "'yes", "true or false"},
        {"{'ambient': 'red'}", SL_E_BAD_VALUE, "'red", "#rrggbb"},
        {"{'ambient': 'skybox'}", SL_E_BAD_VALUE, "'skybox", "no 'skybox'"},
        {"{'shadows': {'cascades': 3}}", SL_E_BAD_VALUE, "3", "1, 2 or 4"},
        {"{'camera': {'near': 0}}", SL_E_BAD_VALUE, "0", "above 0"},
        {"{'camera': {'near': 5, 'far': 2}}", SL_E_BAD_VALUE, "2", "greater than 'near'"},
        {"{'lights': {}}", SL_E_BAD_VALUE, "{}", "an array"},
        {"{'lights': [{'type': 'sun'}]}", SL_E_UNKNOWN_VALUE, "'sun",
         "\"directional\", \"point\" or \"spot\""},
        {"{'lights': [{'range': -1}]}", SL_E_BAD_VALUE, "-1", "a number, above 0"},
        {"{'lights': [{'lookAt': [0, 0, 0]}]}", SL_E_BAD_VALUE, "[0,", "other than the position"},
        {"{'objects': [{'rotation': [0, 0, 0], 'lookAt': [1, 1, 1]}]}", SL_E_BAD_VALUE, "'lookAt",
         "not both"},
        {"{'objects': [{'mesh': 'spere'}]}", SL_E_UNKNOWN_VALUE, "'spere", "did you mean 'sphere'"},
        {"{'objects': [{'mesh': 'pot.obj'}]}", SL_E_NOT_FOUND, "'pot", "cannot find the model"},
        {"{'objects': [{'material': 'b.shader'}]}", SL_E_NOT_FOUND, "'b.",
         "did you mean 'a.shader'"},
        {"{'objects': [{'material': 7}]}", SL_E_BAD_VALUE, "7", "a material's path"},
        {"{'globals': {'_A': [1, 2, 3, 4, null]}}", SL_E_BAD_VALUE, "null", "number"},
    };
    assert_error_cases(*state, cases, SL_COUNT(cases));
}

static void test_large_broken_scene_reports_a_bounded_number_of_errors(void **state) {
    fixture *f = *state;
    sl_buf text = {.arena = f->arena};
    sl_buf_add(&text, "{'lights': [{}");
    for (int i = 0; i < 5000; i++) {
        sl_buf_add(&text, ",\n{'colour': 1}");
    }
    sl_buf_add(&text, "]}");
    assert_null(try_open(f, (sl_input_desc){write_json(f, "big.json", sl_buf_to_str(&text).data)}));
    assert_diagnostic(f, SL_E_LIMIT, 1, 2, "4096 lights");
    assert_int_equal(f->diags->list.count, SL_MAX_DIAGS);
}

static void test_assets_are_shared_until_their_files_change(void **state) {
    fixture *f = *state;
    const char *json = "{'shader': 'a.shader', 'properties': {'_MainTex': 'a.png'}}";
    const sl_material *first = open_json(f, json)->materials.items[0];
    get_scene_fixture(f)->reads = (sl_file_dependencies){.arena = f->arena};
    const sl_material *second = open_json(f, json)->materials.items[0];
    assert_ptr_equal(get_value(first, "_MainTex")->texture.image,
                     get_value(second, "_MainTex")->texture.image);
    assert_true(
        sl_file_dependencies_contain(&get_scene_fixture(f)->reads, fixture_path(f, "a.shader")));

    sl_asset_cache_invalidate(get_scene_fixture(f)->assets, write_png(f, "./a.png", 8, 8));
    sl_asset_cache_trim(get_scene_fixture(f)->assets, 0);
    const sl_material *third = open_json(f, json)->materials.items[0];
    assert_ptr_equal(third->shader, first->shader);
    assert_int_equal(get_value(third, "_MainTex")->texture.image->width, 8);
    assert_int_equal(get_value(first, "_MainTex")->texture.image->width, 4);

    sl_asset_cache_invalidate_all(get_scene_fixture(f)->assets);
    assert_ptr_not_equal(open_json(f, json)->materials.items[0]->shader, first->shader);
}

static void test_trimming_retains_what_fits(void **state) {
    fixture *f = *state;
    sl_asset_cache *assets = get_scene_fixture(f)->assets;
    sl_input_desc input = {write_json(f, "s.json", "{'globals': {'_T': 'a.png'}}")};
    const size_t budgets[] = {1 << 20, 0};
    for (size_t i = 0; i < SL_COUNT(budgets); i++) {
        sl_scene_destroy(sl_input_open(assets, &input, f->diags));
        write_png(f, "a.png", 8, 8); /* shows whether it is read again */
        sl_asset_cache_trim(assets, budgets[i]);
        sl_scene *scene = sl_input_open(assets, &input, f->diags);
        assert_int_equal(scene->globals.items[0].texture.image->width, budgets[i] ? 4 : 8);
        sl_scene_destroy(scene);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(test_empty_scene_has_the_documented_defaults),
        SCENE_TEST(test_settings_reach_the_scene),
        SCENE_TEST(test_children_follow_a_spinning_parent),
        SCENE_TEST(test_equal_materials_are_one_until_edited),
        SCENE_TEST(test_one_material_covers_every_submesh),
        SCENE_TEST(test_globals_take_their_type_from_their_form),
        SCENE_TEST(test_camera_with_no_position_frames_the_objects),
        SCENE_TEST(test_errors_are_located),
        SCENE_TEST(test_large_broken_scene_reports_a_bounded_number_of_errors),
        SCENE_TEST(test_assets_are_shared_until_their_files_change),
        SCENE_TEST(test_trimming_retains_what_fits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
