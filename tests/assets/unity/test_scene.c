#include "project_fixture.h"

#include <string.h>

/* clang-format would break these documents at each macro. */
/* clang-format off */

#define QUARTER_TURN "m_LocalRotation: {x: 0, y: 0.7071068, z: 0, w: 0.7071068}"

static void test_builds_the_hierarchy(void **state) {
    project *p = *state;
    const sl_scene *scene = load_scene(p, YAML
        OBJECT(1, "m_Name: Child, m_Layer: 4", "m_Father: {fileID: 21}, m_LocalPosition: {z: 1}")
        COMPONENT(1, 2, 33, "m_Mesh: " BUILT_IN(10200))
        COMPONENT(1, 3, 23, "m_CastShadows: 2, m_ReceiveShadows: 0, m_Materials: ["
                            REF(2100000, b) ", {fileID: 0}, " REF(2100000, b) "]")
        OBJECT(2, "m_Name: Parent", QUARTER_TURN ", m_LocalScale: {x: 2, y: 2, z: 2}")
        OBJECT(3, "m_Name: Off, m_IsActive: 0", "")
        OBJECT(4, "m_Name: Inside", "m_Father: {fileID: 31}")
        SHOWS(4, REF(4300000, 9), REF(2100000, 9))
        COMPONENT(1, 4, 108, "m_Type: 0, m_SpotAngle: 45, m_Shadows: {m_Type: 2, m_Bias: .1}")
        COMPONENT(2, 4, 108, "m_Enabled: 0"));
    assert_no_errors(p->f);
    assert_false(p->has_camera);
    assert_int_equal(scene->objects.count, 2);
    assert_near(get_world_position(p, "Child"), 2, 0, 0);
    const sl_object *child = find_object(scene, "Child");
    assert_float_equal(child->mesh->bounds.max.y, 1, 0.01);
    assert_int_equal(child->layer, 4);
    assert_int_equal(child->casting, SL_CAST_TWO_SIDED);
    assert_false(child->receives_shadows);
    assert_string_equal(child->materials.items[0]->name, "Plain");
    assert_contains(child->materials.items[1]->shader->name, "Error");
    assert_ptr_equal(child->materials.items[0], child->materials.items[2]);

    assert_int_equal(scene->lights.count, 1);
    const sl_light *light = scene->lights.items;
    assert_int_equal(light->type, SL_LIGHT_SPOT);
    assert_int_equal(light->shadows, SL_SHADOWS_SOFT);
    assert_float_equal(light->shadow_bias, 0.1, 1e-6);
    assert_near(light->transform.position, 2, 0, 0);
    assert_near(glms_quat_rotatev(light->transform.rotation, (vec3s){{0, 0, 1}}), 1, 0, 0);
}

static void test_reads_the_view_and_environment(void **state) {
    project *p = *state;
    const sl_scene *scene = load_scene(p, YAML
        "--- !u!104 &2\nRenderSettings: {m_Fog: 1, m_FogMode: 1, m_LinearFogEnd: 30, "
        "m_AmbientMode: 1, m_AmbientGroundColor: {r: .5}, m_Sun: {fileID: 14}, "
        "m_SkyboxMaterial: " REF(2100000, b) ", m_DefaultReflectionMode: 1}\n"
        OBJECT(1, "", "")
        COMPONENT(1, 2, 20, "m_Depth: 5, m_ClearFlags: 3")
        COMPONENT(1, 3, 20, "m_Depth: 9, m_TargetDisplay: 1")
        COMPONENT(1, 4, 108, "serializedVersion: 3, m_Type: 1, m_Intensity: .5")
        COMPONENT(1, 5, 114, "")
        COMPONENT(1, 6, 114, "")
        COMPONENT(1, 7, 199, "")
        OBJECT(2, "", "m_LocalPosition: {x: 0, y: 1, z: -10}")
        COMPONENT(2, 2, 20, "m_Depth: -1, m_ClearFlags: 2, orthographic: 1, orthographic size: 3, "
                            "m_HDR: 1, m_AllowMSAA: 0, m_CullingMask: {m_Bits: 4294967294}"));
    assert_true(p->has_camera && scene->hdr && scene->camera.hides_sky);
    assert_near(scene->camera.transform.position, 0, 1, -10);
    assert_float_equal(scene->camera.ortho_size, 3, 0);
    assert_int_equal(scene->camera.layers, 0xFFFFFFFE);
    assert_int_equal(scene->msaa, 1);
    assert_int_equal(scene->fog.mode, SL_FOG_LINEAR);
    assert_float_equal(scene->fog.end, 30, 0);
    assert_int_equal(scene->ambient.mode, SL_AMBIENT_GRADIENT);
    assert_float_equal(scene->ambient.ground.x, 0.5, 0);
    assert_string_equal(scene->skybox->name, "Plain");
    assert_float_equal(scene->reflection_intensity, 0, 0);
    assert_true(scene->lights.items[0].is_sun);
    assert_float_equal(scene->lights.items[0].intensity, 1, 0);
    assert_int_equal(p->f->diags->list.count, 1);
    assert_diagnostic(p->f, SL_E_SKIPPED, 0, 0, "skipped: scripts, particles [");
}

static void test_obeys_the_quality_level(void **state) {
    project *p = *state;
    fixture_write(p->f, "ProjectSettings/QualitySettings.asset", YAML
        "--- !u!47 &1\nQualitySettings:\n  m_CurrentQuality: 0\n  m_QualitySettings:\n"
        "  - {pixelLightCount: 1, shadows: 1, shadowCascades: 2, shadowDistance: 40,\n"
        "     shadowResolution: 1, antiAliasing: 4}\n  - {pixelLightCount: 9}\n");
    const sl_scene *scene = load_scene(p, YAML
        OBJECT(1, "", "") COMPONENT(1, 2, 108, "m_Type: 1, m_Shadows: {m_Type: 2, m_Resolution: -1}"));
    assert_int_equal(scene->pixel_lights, 1);
    assert_int_equal(scene->msaa, 4);
    assert_int_equal(scene->shadows.cascades, 2);
    assert_near((vec3s){{scene->shadows.distance, scene->shadows.quality, scene->shadows.splits.x}},
                40, 0.5F, 1 / 3.0F);
    assert_int_equal(scene->lights.items[0].shadows, SL_SHADOWS_HARD);
}

static void test_reads_reflection_probes(void **state) {
    project *p = *state;
    const sl_scene *scene = load_scene(p, YAML
        OBJECT(1, "", "m_LocalPosition: {y: 2}")
        COMPONENT(1, 2, 215, "m_Mode: 1, m_BoxSize: {x: 4, y: 4, z: 4}, m_BoxOffset: {x: 1}, "
                             "m_FarClip: 50, m_ClearFlags: 2")
        COMPONENT(1, 3, 215, "m_Mode: 0")
        COMPONENT(1, 4, 215, "m_Mode: 2, m_CustomBakedTexture: {fileID: 0}"));
    assert_int_equal(scene->probes.count, 1);
    assert_near(scene->probes.items[0].box.max, 3, 4, 2);
    assert_float_equal(scene->probes.items[0].camera.far_plane, 50, 0);
    assert_true(scene->probes.items[0].camera.hides_sky);
    assert_int_equal(p->f->diags->list.count, 0); /* Unity ignores a probe that was never baked */
}

static void test_shows_one_level_of_detail(void **state) {
    project *p = *state;
    const sl_scene *scene = load_scene(p, YAML
        OBJECT(1, "", "m_LocalPosition: {z: -10}") COMPONENT(1, 2, 20, "field of view: 90")
        OBJECT(2, "m_Name: Near", "") SHOWS_CUBE(2)
        OBJECT(3, "m_Name: Far", "") SHOWS_CUBE(3)
        COMPONENT(3, 4, 205, "m_Size: 1, m_LODs: ["
            "{screenRelativeHeight: .11, renderers: [{renderer: {fileID: 23}}]},"
            "{screenRelativeHeight: .09, renderers: [{renderer: {fileID: 33}}]}]"));
    assert_null(find_object(scene, "Near"));
    assert_non_null(find_object(scene, "Far"));
}

static void test_names_what_is_missing_and_its_referrer(void **state) {
    project *p = *state;
    const sl_scene *scene = load_scene(p, YAML
        OBJECT(1, "m_Name: Ball", "") SHOWS(1, BUILT_IN(10207), REF(2100000, 9))
        OBJECT(2, "m_Name: Rock", "") SHOWS(2, REF(77, b), "")
        INSTANCE(5, REF(100100000, 8), "m_Modifications: [" CHANGE(10, "m_Name", Tree) "]"));
    assert_diagnostic(p->f, SL_E_NOT_FOUND, 10, 0, "the material of 'Ball' is missing");
    assert_diagnostic(p->f, SL_E_NOT_FOUND, 16, 0, "the mesh of 'Rock' is missing");
    assert_diagnostic(p->f, SL_E_NOT_FOUND, 20, 0, "the prefab of 'Tree' is missing");
    assert_contains(find_object(scene, "Ball")->materials.items[0]->shader->name, "Error");
    assert_no_errors(p->f);
}

static void test_dependency_that_cannot_be_imported_is_a_warning(void **state) {
    project *p = *state;
    add_asset(p, "Rock.obj", GUID(1), "version https://git-lfs.github.com/spec/v1\n", "");
    add_asset(p, "Empty.prefab", GUID(2), "", "");
    const char *text = YAML OBJECT(1, "m_Name: Rock", "") SHOWS(1, REF(4300000, 1), "")
        OBJECT(2, "m_Name: Box", "") SHOWS_CUBE(2) INSTANCE(5, REF(100100000, 2), "");
    assert_non_null(find_object(load_scene(p, text), "Box"));
    assert_no_errors(p->f);
    assert_diagnostic(p->f, SL_E_NOT_FOUND, 0, 0, "Git LFS");
    assert_diagnostic(p->f, SL_E_FORMAT, 0, 0, "empty");
    p->require_complete = true;
    load_scene(p, text);
    assert_int_equal(p->f->diags->error_count, 2);
}

static void test_shader_syntax_error_stays_an_error(void **state) {
    project *p = *state;
    add_asset(p, "Test.shader", GUID(a), "Shader {", "");
    load_scene(p, YAML OBJECT(1, "", "") SHOWS_CUBE(1));
    assert_true(p->f->diags->error_count > 0);
}

static void test_lists_only_active_skipped_features(void **state) {
    project *p = *state;
    add_asset(p, "Blur.cs", GUID(1), "void OnRenderImage(RenderTexture a, RenderTexture b) {}", "");
    load_scene(p, YAML
        "--- !u!157 &3\nLightmapSettings: {m_LightingDataAsset: " BUILT_IN(20201) "}\n"
        OBJECT(1, "m_IsActive: 0", "") COMPONENT(1, 2, 222, "") COMPONENT(1, 3, 218, "")
        OBJECT(2, "m_Component: [{component: {fileID: 23}}]", "") COMPONENT(2, 2, 20, "")
        COMPONENT(2, 3, 114, "m_Script: " REF(11500000, 1))
        COMPONENT(2, 4, 108, "m_DrawHalo: 1") COMPONENT(2, 5, 199, "m_Enabled: 0"));
    assert_diagnostic(p->f, SL_E_SKIPPED, 0, 0, "skipped: scripts, halos and flares, post-processing [");
}

static void test_reads_light_temperature_and_cookie_size(void **state) {
    project *p = *state;
    fixture_write(p->f, "ProjectSettings/ProjectSettings.asset",
                  YAML "--- !u!129 &1\nPlayerSettings: {m_ActiveColorSpace: 1}\n");
    fixture_write(p->f, "ProjectSettings/GraphicsSettings.asset", YAML "--- !u!30 &1\n"
        "GraphicsSettings: {m_LightsUseLinearIntensity: 1, m_LightsUseColorTemperature: 1}\n");
    const sl_light *lights = load_scene(p, YAML OBJECT(1, "", "")
        COMPONENT(1, 2, 108, "m_UseColorTemperature: 1, m_ColorTemperature: 2000, m_CookieSize2D: {x: 3}")
        COMPONENT(1, 3, 108, "m_ColorTemperature: 2000, m_Intensity: 0x40000000(2), m_Range: NaN"))->lights.items;
    /* The published sRGB value of a 2000 K black body is #ff8b16. */
    assert_float_equal(lights[0].color.x, 1, 1e-3);
    assert_float_equal(lights[0].color.y, 0x8B / 255.0, 0.01);
    assert_float_equal(lights[0].color.z, 0x16 / 255.0, 0.03);
    assert_float_equal(lights[0].cookie_size, 3, 0);
    assert_near(glms_vec3(lights[1].color), 1, 1, 1);
    assert_float_equal(lights[1].intensity, 2, 0);
    assert_diagnostic(p->f, SL_E_BAD_VALUE, 0, 0, "'m_Range' is NaN");
    assert_no_errors(p->f);
}

static void test_quality_level_limits_the_lod(void **state) {
    project *p = *state;
    fixture_write(p->f, "ProjectSettings/QualitySettings.asset",
                  YAML "--- !u!47 &1\nQualitySettings: {m_QualitySettings: [{maximumLODLevel: 5}]}\n");
    const sl_scene *scene = load_scene(p, YAML
        OBJECT(2, "m_Name: Near", "") SHOWS_CUBE(2) OBJECT(3, "m_Name: Far", "") SHOWS_CUBE(3)
        COMPONENT(3, 4, 205, "m_LODs: [{renderers: [{renderer: {fileID: 23}}]},"
                                      "{renderers: [{renderer: {fileID: 33}}]}]"));
    assert_null(find_object(scene, "Near"));
    assert_non_null(find_object(scene, "Far"));
}

static const char lamp_prefab[] = YAML
    OBJECT(1, "m_Name: Lamp", "m_LocalPosition: {x: 1, y: 2, z: 3}") SHOWS_CUBE(1)
    OBJECT(2, "m_Name: Bulb", "m_Father: {fileID: 11}, m_LocalPosition: {y: 1}") SHOWS_CUBE(2)
    COMPONENT(2, 4, 108, "m_Type: 2")
    "--- !u!1001 &100100000\nPrefab: {m_ParentPrefab: {fileID: 0}, m_IsPrefabParent: 1}\n";

static void test_modifies_each_instance_apart(void **state) {
    project *p = *state;
    add_asset(p, "Lamp.prefab", GUID(1), lamp_prefab, "");
    const sl_scene *scene = load_scene(p, YAML
        OBJECT(1, "m_Name: Table", "m_LocalPosition: {x: 10}")
        INSTANCE(5, REF(100100000, 1), "")
        INSTANCE(6, REF(100100000, 1), "m_TransformParent: {fileID: 11}, "
            "m_RemovedComponents: [{fileID: 24}], m_Modifications: ["
            CHANGE(10, "m_Name", Moved) CHANGE(11, "m_LocalPosition.y", -2)
            CHANGE(20, "m_IsActive", 0) CHANGE(999, "m_Name", Gone)
            CHANGE(13, "m_Materials.Array.size", 2) CHANGE(13, "m_Materials.Array.data[7]", 1)
            "{target: {fileID: 13}, propertyPath: 'm_Materials.Array.data[1]', value: , "
            "objectReference: {fileID: 8}}]")
        "--- !u!21 &8\nMaterial: {m_Name: Embedded, m_Shader: " REF(4800000, a) "}\n"
        "--- !u!4 &7 stripped\nTransform: {m_CorrespondingSourceObject: " REF(11, 1)
        ", m_PrefabInstance: {fileID: 6}}\n"
        OBJECT(2, "m_Name: Shade", "m_Father: {fileID: 7}") SHOWS_CUBE(2));
    assert_no_errors(p->f);
    assert_int_equal(scene->objects.count, 5);
    assert_int_equal(scene->lights.count, 1);
    assert_near(get_world_position(p, "Bulb"), 1, 3, 3);
    assert_near(get_world_position(p, "Moved"), 11, -2, 3);
    assert_near(get_world_position(p, "Shade"), 11, -2, 3);
    assert_int_equal(find_object(scene, "Lamp")->materials.count, 1);
    assert_string_equal(find_object(scene, "Moved")->materials.items[1]->name, "Embedded");
}

static void test_modifies_nested_prefabs(void **state) {
    project *p = *state;
    add_asset(p, "Lamp.prefab", GUID(1), lamp_prefab, "");
    add_asset(p, "Room.prefab", GUID(2), YAML
        OBJECT(1, "m_Name: Room", "")
        INSTANCE(1024, REF(100100000, 1), "m_TransformParent: {fileID: 11}, m_Modifications: ["
            CHANGE(21, "m_LocalPosition.x", 5) CHANGE(21, "m_LocalPosition.y", 5) "]"), "");
    load_scene(p, YAML INSTANCE(5, REF(100100000, 2), "m_Modifications: ["
        CHANGE(1045, "m_LocalPosition.y", 7) CHANGE(11, "m_LocalPosition.z", 100) "]"));
    assert_no_errors(p->f);
    assert_near(get_world_position(p, "Bulb"), 6, 9, 103);
}

static void test_unity_4_copies_outlive_their_prefab(void **state) {
    project *p = *state;
    const char *text = YAML
        "--- !u!1001 &5\nPrefab: {m_ParentPrefab: " REF(100100000, 1) "}\n"
        OBJECT(7, "m_Name: Copy, m_PrefabInternal: {fileID: 5}, m_PrefabParentObject: " REF(10, 1),
               "m_Father: {fileID: 0}, m_PrefabInternal: {fileID: 5}, m_PrefabParentObject: " REF(11, 1))
        COMPONENT(7, 2, 33, "m_Mesh: " BUILT_IN(10202))
        COMPONENT(7, 3, 23, "m_PrefabInternal: {fileID: 5}, m_PrefabParentObject: " REF(13, 1));
    assert_non_null(find_object(load_scene(p, text), "Copy"));
    assert_no_errors(p->f);
    add_asset(p, "Lamp.prefab", GUID(1), lamp_prefab, "");
    const sl_scene *scene = load_scene(p, text);
    assert_null(find_object(scene, "Copy"));
    assert_non_null(find_object(scene, "Lamp"));
}

static void test_rejects_cycles(void **state) {
    project *p = *state;
    load_scene(p, YAML
        OBJECT(1, "m_Name: Hen", "m_Father: {fileID: 21}") SHOWS_CUBE(1)
        OBJECT(2, "m_Name: Egg", "m_Father: {fileID: 11}") SHOWS_CUBE(2));
    assert_diagnostic(p->f, SL_E_CYCLE, 6, 0, "'Hen' is its own ancestor");

    add_asset(p, "A.prefab", GUID(1), YAML INSTANCE(5, REF(100100000, 2), ""), "");
    add_asset(p, "B.prefab", GUID(2), YAML INSTANCE(5, REF(100100000, 1), ""), "");
    assert_null(load_scene(p, YAML INSTANCE(5, REF(100100000, 1), "")));
    assert_diagnostic(p->f, SL_E_CYCLE, 4, 0, "A.prefab' contains itself");
}

/* clang-format on */

/* Each prefab holds `copies` of the next. */
static void load_nested(project *p, int levels, int copies) {
    sl_arena *arena = p->f->arena;
    const char *inner = lamp_prefab;
    for (int level = 1; level <= levels; level++) {
        const char *guid = sl_format(arena, "1%031d", level);
        add_asset(p, sl_format(arena, "%d.prefab", level), guid, inner, "");
        inner = YAML;
        for (int i = 1; i <= copies; i++) {
            inner =
                sl_format(arena, "%s--- !u!1001 &%d\nP: {m_SourcePrefab: {fileID: 1, guid: %s}}\n",
                          inner, i, guid);
        }
    }
    assert_null(load_scene(p, inner));
}

static void test_limits_depth_and_growth(void **state) {
    project *p = *state;
    load_nested(p, 70, 1);
    assert_diagnostic(p->f, SL_E_LIMIT, 0, 0, "64 levels of nested prefabs");
    load_nested(p, 30, 2);
    assert_diagnostic(p->f, SL_E_LIMIT, 0, 0, "objects and components");

    sl_buf chain = {.arena = p->f->arena};
    sl_buf_add(&chain, YAML OBJECT(1, "", "m_Father: {fileID: 100}") SHOWS_CUBE(1));
    for (int id = 100; id < 2000; id++) {
        sl_buf_printf(&chain, "--- !u!4 &%d\nTransform: {m_Father: {fileID: %d}}\n", id, id + 1);
    }
    load_scene(p, sl_buf_to_str(&chain).data);
    assert_diagnostic(p->f, SL_E_LIMIT, 0, 0, "deeper than the limit of 1024");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PROJECT_TEST(test_builds_the_hierarchy),
        PROJECT_TEST(test_reads_the_view_and_environment),
        PROJECT_TEST(test_obeys_the_quality_level),
        PROJECT_TEST(test_reads_reflection_probes),
        PROJECT_TEST(test_shows_one_level_of_detail),
        PROJECT_TEST(test_names_what_is_missing_and_its_referrer),
        PROJECT_TEST(test_dependency_that_cannot_be_imported_is_a_warning),
        PROJECT_TEST(test_shader_syntax_error_stays_an_error),
        PROJECT_TEST(test_lists_only_active_skipped_features),
        PROJECT_TEST(test_reads_light_temperature_and_cookie_size),
        PROJECT_TEST(test_quality_level_limits_the_lod),
        PROJECT_TEST(test_modifies_each_instance_apart),

        PROJECT_TEST(test_modifies_nested_prefabs),
        PROJECT_TEST(test_unity_4_copies_outlive_their_prefab),
        PROJECT_TEST(test_rejects_cycles),
        PROJECT_TEST(test_limits_depth_and_growth),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
