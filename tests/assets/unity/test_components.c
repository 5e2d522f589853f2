#include "project_fixture.h"
#include "render/planner.h"

/* clang-format would break these documents at each macro. */
/* clang-format off */

#define SPRITE(n, id, fields) COMPONENT(n, 2, 212, "m_Sprite: " REF(id, 1) ", m_Materials: [" REF(2100000, b) "], " fields)

/* The image is 6 x 2 pixels, and is imported at half that size. */
#define SHEET "TextureImporter:\n  nPOTScale: 0\n  maxTextureSize: 3\n  spritePixelsToUnits: 2\n"

static void assert_bounds(const sl_scene *scene, const char *name, float left, float bottom, float right, float top) {
    const sl_object *object = find_object(scene, name);
    assert_non_null(object);
    assert_near(object->mesh->bounds.min, left, bottom, 0);
    assert_near(object->mesh->bounds.max, right, top, 0);
}

static void test_sprite_has_its_pivot_flip_and_tint(void **state) {
    project *p = *state;
    add_image(p, "A.png", GUID(1), SHEET "  spriteMode: 1\n  alignment: 6\n");
    const sl_scene *scene = load_scene(p, YAML
        OBJECT(1, "m_Name: A", "") SPRITE(1, 21300000, "m_Color: {r: 1, g: .5, b: 0, a: 1}")
        OBJECT(2, "m_Name: B", "") SPRITE(2, 21300000, "m_FlipX: 1")
        OBJECT(3, "m_Name: C", "") SPRITE(3, 21300000, "m_FlipX: 1"));
    assert_int_equal(p->f->diags->list.count, 0);
    assert_bounds(scene, "A", 0, 0, 3, 1);
    assert_bounds(scene, "B", -3, 0, 0, 1);
    const sl_object *object = find_object(scene, "A");
    assert_near(glms_vec3(object->mesh->colors[0]), 1, 0.5F, 0);
    assert_int_equal(get_value(object->materials.items[0], "_MainTex")->texture.image->width, 3);
    assert_ptr_equal(find_object(scene, "B")->mesh, find_object(scene, "C")->mesh);
    assert_ptr_equal(object->materials.items[0], find_object(scene, "B")->materials.items[0]);
}

static void test_sheet_sprites_are_sliced_and_tiled(void **state) {
    project *p = *state;
    add_image(p, "A.png", GUID(1), SHEET "  spriteMode: 2\n  spriteSheet:\n    sprites:\n"
        "    - {name: a, internalID: -7, rect: {x: 2, y: 0, width: 4, height: 2}, alignment: 0,\n"
        "       border: {x: 1, y: 0, z: 1, w: 0}}\n");
    const sl_scene *scene = load_scene(p, YAML
        OBJECT(1, "m_Name: Sliced", "") SPRITE(1, -7, "m_DrawMode: 1, m_Size: {x: 10, y: 1}")
        OBJECT(2, "m_Name: Tiled", "") SPRITE(2, -7, "m_DrawMode: 2, m_Size: {x: 3.5, y: 1}")
        OBJECT(3, "m_Name: Gone", "") SPRITE(3, 5, ""));
    assert_bounds(scene, "Sliced", -5, -0.5F, 5, 0.5F);
    const sl_mesh *sliced = find_object(scene, "Sliced")->mesh;
    assert_int_equal(sliced->vertex_count, 3 * 4);
    assert_float_equal(sliced->positions[1].x, -4.5, 1e-5);
    assert_float_equal(sliced->uvs[0][1].x, 0.5, 1e-5);
    /* Two borders and two and a half tiles. */
    const sl_mesh *tiled = find_object(scene, "Tiled")->mesh;
    assert_int_equal(tiled->vertex_count, 5 * 4);
    assert_float_equal(tiled->uvs[0][3 * 4 + 1].x, 4 / 6.0, 1e-5);
    assert_diagnostic(p->f, SL_E_NOT_FOUND, 0, 0, "has no sprite with the id 5");
}

static void test_sorting_layers_and_groups_order_the_renderers(void **state) {
    project *p = *state;
    add_image(p, "A.png", GUID(1), SHEET);
    fixture_write(p->f, "ProjectSettings/TagManager.asset", YAML
        "--- !u!78 &1\nTagManager: {m_SortingLayers: [{uniqueID: 4294967295}, {uniqueID: 0}]}\n");
    const sl_scene *scene = load_scene(p, YAML
        OBJECT(1, "m_Name: Back", "") SPRITE(1, 21300000, "m_SortingLayerID: -1, m_SortingOrder: 50")
        OBJECT(2, "m_Name: Front", "") SPRITE(2, 21300000, "m_SortingOrder: 2")
        OBJECT(3, "", "") COMPONENT(3, 2, 210, "m_SortingOrder: 1")
        OBJECT(4, "m_Name: Grouped", "m_Father: {fileID: 31}") SPRITE(4, 21300000, "m_SortingOrder: 99"));
    assert_true(find_object(scene, "Back")->sorting_order < find_object(scene, "Grouped")->sorting_order);
    assert_true(find_object(scene, "Grouped")->sorting_order < find_object(scene, "Front")->sorting_order);
}

static void test_sprite_mask_brackets_its_range(void **state) {
    project *p = *state;
    add_image(p, "A.png", GUID(1), SHEET);
    const sl_scene *scene = load_scene(p, YAML
        OBJECT(1, "m_Name: Below", "") SPRITE(1, 21300000, "m_SortingOrder: 1")
        OBJECT(2, "m_Name: Masked", "") SPRITE(2, 21300000, "m_SortingOrder: 2, m_MaskInteraction: 2")
        OBJECT(3, "", "") COMPONENT(3, 2, 331, "m_Sprite: " REF(21300000, 1) ", m_IsCustomRangeActive: 1, "
                                               "m_BackSortingOrder: 1, m_FrontSortingOrder: 2"));
    assert_int_equal(p->f->diags->list.count, 0);
    static const int expected_orders[] = {0, 2, 1, 3};
    for (size_t i = 0; i < SL_COUNT(expected_orders); i++) {
        assert_int_equal(scene->objects.items[i].sorting_order, expected_orders[i]);
    }
    const sl_material *masked = find_object(scene, "Masked")->materials.items[0];
    sl_render_state render_state;
    assert_true(sl_material_resolve_state(masked, NULL, masked->shader->passes.items[0], &render_state, p->f->diags));
    assert_int_equal(render_state.stencil_front.compare, SL_COMPARE_GREATER);
    assert_int_equal(render_state.stencil_ref, 1);
}

static void test_tiles_follow_their_grid(void **state) {
    project *p = *state;
    add_image(p, "A.png", GUID(1), SHEET);
    const sl_scene *scene = load_scene(p, YAML
        OBJECT(1, "", "") COMPONENT(1, 2, 156049354, "m_CellSize: {x: 3, y: 1}")
        OBJECT(2, "m_Name: Map", "m_Father: {fileID: 11}")
        COMPONENT(2, 2, 1839735485, "m_TileSpriteArray: [{m_Data: " REF(21300000, 1) "}], m_Tiles: ["
            "{first: {x: -1, y: 0}, second: {m_TileSpriteIndex: 0}},"
            "{first: {x: 1, y: 2}, second: {m_TileSpriteIndex: 0}},"
            "{first: {x: 9, y: 9}, second: {m_TileSpriteIndex: 4294967295}}]")
        COMPONENT(2, 3, 483693784, "m_Materials: [" REF(2100000, b) "]"));
    assert_bounds(scene, "Map", -3, 0, 6, 3);
    assert_int_equal(find_object(scene, "Map")->mesh->submeshes.count, 1);
}

static void test_line_has_its_width_and_gradient(void **state) {
    project *p = *state;
    const sl_scene *scene = load_scene(p, YAML
        OBJECT(1, "m_Name: Line", "m_LocalPosition: {x: 1}")
        COMPONENT(1, 2, 120, "m_Positions: [{x: 0}, {x: 1}, {x: 4}], m_Materials: [" REF(2100000, b) "], "
            "m_Parameters: {widthMultiplier: 2, widthCurve: {m_Curve: [{time: 0, value: .5}]}, "
            "colorGradient: {key0: {r: 0, g: 0, b: 1, a: 1}, key1: {r: 1, g: 0, b: 1, a: 1}, "
            "ctime1: 65535, m_NumColorKeys: 2}}"));
    assert_bounds(scene, "Line", -1, -0.5F, 3, 0.5F);
    const sl_mesh *mesh = find_object(scene, "Line")->mesh;
    assert_near(glms_vec3(mesh->colors[2]), 0.25F, 0, 1);
    assert_float_equal(mesh->uvs[0][2].x, 0.25, 1e-6);
    const uint32_t *triangle = mesh->indices;
    vec3s normal = glms_vec3_cross(glms_vec3_sub(mesh->positions[triangle[1]], mesh->positions[triangle[0]]),
                                   glms_vec3_sub(mesh->positions[triangle[2]], mesh->positions[triangle[0]]));
    assert_true(normal.z < 0);
}

static void test_projector_redraws_objects_in_its_frustum(void **state) {
    project *p = *state;
    const sl_scene *scene = load_scene(p, YAML
        OBJECT(1, "m_Name: Hit", "m_LocalPosition: {x: 1, z: 5}") SHOWS_CUBE(1)
        OBJECT(2, "m_Name: Behind", "m_LocalPosition: {z: -5}") SHOWS_CUBE(2)
        OBJECT(3, "m_Name: Ignored, m_Layer: 1", "m_LocalPosition: {z: 5}") SHOWS_CUBE(3)
        OBJECT(4, "", "") COMPONENT(4, 2, 119, "m_Material: " REF(2100000, b) ", m_FieldOfView: 90, "
            "m_NearClipPlane: 1, m_FarClipPlane: 9, m_IgnoreLayers: {m_Bits: 2}"));
    assert_int_equal(scene->objects.count, 4);
    const sl_object *overlay = &scene->objects.items[3];
    assert_string_equal(scene->objects.items[overlay->parent].name, "Hit");
    /* The last column is the projection of the object's origin. */
    const float *rows = get_value(overlay->materials.items[0], "unity_Projector")->numbers;
    assert_near((vec3s){{rows[3] / rows[15], rows[7] / rows[15]}}, 0.6F, 0.5F, 0);
    assert_float_equal(get_value(overlay->materials.items[0], "unity_ProjectorClip")->numbers[3], 0.5, 1e-6);
}

static void test_reads_viewports_and_render_textures(void **state) {
    project *p = *state;
    add_asset(p, "Monitor.renderTexture", GUID(1), YAML "--- !u!84 &8400000\nRenderTexture: {m_Width: 8, m_Height: 4}\n", "");
    add_asset(p, "Screen.mat", GUID(2), YAML "--- !u!21 &2100000\nMaterial: {m_Shader: " REF(4800000, a)
        ", m_SavedProperties: {m_TexEnvs: [{_MainTex: {m_Texture: " REF(8400000, 1) "}}]}}\n", "");
    const sl_scene *scene = load_scene(p, YAML
        OBJECT(1, "m_Name: Screen", "") SHOWS(1, BUILT_IN(10210), REF(2100000, 2))
        COMPONENT(1, 4, 20, "m_Depth: 0, m_RenderingPath: 3")
        COMPONENT(1, 5, 20, "m_Depth: -1")
        COMPONENT(1, 6, 20, "m_Depth: 1, m_ClearFlags: 3, m_NormalizedViewPortRect: {x: .5, width: .5}")
        COMPONENT(1, 7, 20, "m_TargetTexture: " REF(8400000, 1)));
    assert_int_equal(p->f->diags->list.count, 0);
    assert_int_equal(scene->camera.rendering_path, SL_PATH_DEFERRED);
    assert_int_equal(scene->other_cameras.count, 2);
    const sl_camera *others = scene->other_cameras.items;
    assert_int_equal(others[0].clear, SL_CAMERA_CLEARS_DEPTH);
    assert_near(glms_vec3(others[0].viewport), 0.5F, 0, 0.5F);
    assert_int_equal(others[1].target->width, 8);
    assert_ptr_equal(others[1].target, get_value(find_object(scene, "Screen")->materials.items[0], "_MainTex")->texture.image);
}

static void test_physical_camera_fits_its_gate(void **state) {
    project *p = *state;
    const sl_scene *scene = load_scene(p, YAML OBJECT(1, "", "")
        COMPONENT(1, 2, 20, "m_projectionMatrixMode: 2, m_GateFitMode: 3, m_FocalLength: 18, "
                            "m_SensorSize: {x: 36, y: 18}, m_LensShift: {x: .25}"));
    mat4s wide = sl_camera_compute_projection(&scene->camera, 4);
    assert_near((vec3s){{wide.m00, wide.m11, wide.m20}}, 1, 4, 0.5F);
    mat4s square = sl_camera_compute_projection(&scene->camera, 1);
    assert_near((vec3s){{square.m00, square.m11, square.m20}}, 2, 2, 1);
}

static void test_reads_compressed_meshes(void **state) {
    project *p = *state;
    /* Two bits for each coordinate of (0, 0, 0), (0, 3, 0) and (3, 0, 0), and for each index. */
    add_asset(p, "A.asset", GUID(1), YAML "--- !u!43 &4300000\nMesh: {m_SubMeshes: [{indexCount: 3}], "
        "m_CompressedMesh: {m_Vertices: {m_NumItems: 9, m_Range: 6, m_Start: 0, m_BitSize: 2, m_Data: 003300}, "
        "m_Normals: {m_NumItems: 6, m_BitSize: 0}, m_NormalSigns: {m_NumItems: 3, m_BitSize: 1, m_Data: 01}, "
        "m_Triangles: {m_NumItems: 3, m_BitSize: 2, m_Data: 24}}}\n", "");
    const sl_scene *scene = load_scene(p, YAML OBJECT(1, "m_Name: A", "") SHOWS(1, REF(4300000, 1), ""));
    assert_no_errors(p->f);
    const sl_mesh *mesh = find_object(scene, "A")->mesh;
    assert_near(mesh->positions[mesh->indices[1]], 0, 6, 0);
    assert_near(mesh->positions[mesh->indices[2]], 6, 0, 0);
    assert_near(mesh->normals[0], 0, 0, 1);
    assert_near(mesh->normals[1], 0, 0, -1);
}

static void test_reads_lighting_data(void **state) {
    project *p = *state;
    add_image(p, "Light.png", GUID(1), "");
    add_asset(p, "Box.prefab", GUID(3), YAML OBJECT(1, "m_Name: Instance", "") SHOWS_CUBE(1), "");
    add_asset(p, "LightingData.asset", GUID(2), YAML "--- !u!1120 &112000000\nLightingDataAsset: {"
        "m_LightmapsMode: 1, m_Lightmaps: [{m_Lightmap: " REF(2800000, 1) ", m_DirLightmap: " REF(2800000, 1) "}], "
        "m_LightmappedRendererDataIDs: [{targetObject: 13}, {targetObject: 13, targetPrefab: 5}], "
        "m_LightmappedRendererData: [{lightmapIndex: 65534}, {lightmapIndex: 0, lightmapST: {x: .5, y: .25, z: .125}}], "
        "m_Lights: [{targetObject: 14}, {targetObject: 15}], m_LightBakingOutputs: ["
        "{isBaked: 1, lightmapBakeMode: {lightmapBakeType: 2}}, {isBaked: 1, occlusionMaskChannel: 2, "
        "probeOcclusionLightIndex: 0, lightmapBakeMode: {lightmapBakeType: 1, mixedLightingMode: 2}}], "
        "m_LightProbes: {fileID: 7}}\n"
        "--- !u!258 &7\nLightProbes: {m_Data: {m_Positions: [{x: 4}], m_Tetrahedralization: {m_Tetrahedra: [{'indices[0]': 0}]}}, "
        "m_BakedCoefficients: [{'sh[ 0]': 3}], "
        "m_BakedLightOcclusion: [{m_ProbeOcclusionLightIndex: [0, -1], m_Occlusion: [.5, 0]}]}\n", "");
    const sl_scene *scene = load_scene(p, YAML
        "--- !u!157 &3\nLightmapSettings: {m_LightingDataAsset: " REF(112000000, 2) "}\n"
        OBJECT(1, "m_Name: Own", "") SHOWS_CUBE(1) COMPONENT(1, 4, 108, "") COMPONENT(1, 5, 108, "")
        COMPONENT(1, 6, 108, "m_Lightmapping: 2") INSTANCE(5, REF(100100000, 3), ""));
    assert_int_equal(p->f->diags->list.count, 0);
    assert_true(find_object(scene, "Own")->has_baked_shadows && !find_object(scene, "Own")->lightmap);
    const sl_object *instance = find_object(scene, "Instance");
    assert_true(instance->lightmap->color.image && instance->lightmap->direction.is_data);
    assert_near(glms_vec3(instance->lightmap_transform), 0.5F, 0.25F, 0.125F);
    assert_int_equal(scene->lights.items[0].baking, SL_BAKING_BAKED);
    assert_int_equal(scene->lights.items[1].mask_channel, 2);
    assert_int_equal(scene->lights.items[2].baking, SL_BAKING_REALTIME); /* added after the bake */
    assert_int_equal(scene->baked.mixed_mode, SL_MIXED_DISTANCE_SHADOWMASK);
    assert_int_equal(scene->baked.tetrahedra.count, 0);
    const sl_light_probe *probe = scene->baked.light_probes.items;
    assert_near((vec3s){{probe->position.x, probe->coefficients.channels[0][0], probe->occlusion.z}}, 4, 3, 0.5F);
}

/* Unity's default quality level forces anisotropic filtering on every textured material. */
static void test_surface_shader_compiles_with_anisotropic_textures(void **state) {
    project *p = *state;
    add_asset(p, "Test.shader", GUID(a), "Shader \"S\" { Properties { _MainTex (\"\", 2D) = \"\" {} } SubShader {\n"
        "CGPROGRAM\n#pragma surface surf Lambert\nsampler2D _MainTex; struct Input { float2 uv_MainTex; };\n"
        "void surf(Input i, inout SurfaceOutput o) { o.Albedo = tex2D(_MainTex, i.uv_MainTex); }\nENDCG\n} }", "");
    const sl_scene *scene = load_scene(p, YAML OBJECT(1, "", "") SHOWS_CUBE(1));
    sl_variant variant = {SL_KEYWORD_DIRECTIONAL, .anisotropic = true};
    assert_non_null(sl_pass_get_program(scene->materials.items[0]->shader->passes.items[0], &variant, p->f->diags));
}

static void test_unsaved_automatic_bake_is_listed_as_skipped(void **state) {
    project *p = *state;
    load_scene(p, YAML "--- !u!157 &3\nLightmapSettings: {m_GIWorkflowMode: 0}\n"
        OBJECT(1, "m_StaticEditorFlags: 4294967295", "") SHOWS_CUBE(1) COMPONENT(1, 4, 220, ""));
    assert_diagnostic(p->f, SL_E_SKIPPED, 0, 0, "baked lighting, light probes");
}

/* clang-format on */

int main(void) {
    const struct CMUnitTest tests[] = {
        PROJECT_TEST(test_sprite_has_its_pivot_flip_and_tint),
        PROJECT_TEST(test_sheet_sprites_are_sliced_and_tiled),
        PROJECT_TEST(test_sorting_layers_and_groups_order_the_renderers),
        PROJECT_TEST(test_sprite_mask_brackets_its_range),
        PROJECT_TEST(test_tiles_follow_their_grid),
        PROJECT_TEST(test_line_has_its_width_and_gradient),
        PROJECT_TEST(test_projector_redraws_objects_in_its_frustum),
        PROJECT_TEST(test_reads_viewports_and_render_textures),
        PROJECT_TEST(test_physical_camera_fits_its_gate),
        PROJECT_TEST(test_reads_compressed_meshes),
        PROJECT_TEST(test_reads_lighting_data),
        PROJECT_TEST(test_surface_shader_compiles_with_anisotropic_textures),
        PROJECT_TEST(test_unsaved_automatic_bake_is_listed_as_skipped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
