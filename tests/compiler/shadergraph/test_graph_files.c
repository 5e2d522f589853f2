/* test_graph_files.c: targets, properties, Sub Graphs, Custom Functions, scene nodes and errors. */
#include "graph_builder.h"

#include "assets/image/image.h"
#include "compiler/shadergraph/document.h"
#include "support/render_fixture.h"

#include <string.h>

#define GUID_A "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa"
#define GUID_B "bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb"
#define BASE_COLOR "SurfaceDescription.BaseColor"
#define UNLIT "UniversalUnlitSubTarget"
#define SUBGRAPH(guid) "'m_SerializedSubGraph': '{\\'subGraph\\': {\\'guid\\': \\'" guid "\\'}}'"
#define RED_WALL                                                                                   \
    ", {\"mesh\": \"quad\", \"position\": [0, 0, 3], \"scale\": 9, \"material\": {\"shader\": "    \
    "\"Universal Render Pipeline/Unlit\", \"properties\": {\"_BaseColor\": [1, 0, 0]}}}"

/* A quad 2 units wide, 5 in front of an orthographic camera that sees 4, over a blue background. */
static const char *write_scene(fixture *f, const char *graph_text, const char *material_keys,
                               const char *other_objects) {
    uint64_t hash = sl_hash(graph_text, strlen(graph_text), 0);
    const char *name = sl_format(f->arena, "Assets/Graph %u.shadergraph", (unsigned)hash);
    fixture_write(f, name, graph_text);
    return fixture_write(
        f, "Assets/scene.json",
        sl_format(f->arena,
                  "{\"size\": [16, 16], \"ambient\": [0, 0, 0], \"lights\": [{\"type\": "
                  "\"directional\", \"rotation\": [60, 0, 0], \"color\": [1, 1, 1]}], \"camera\": "
                  "{\"position\": [0, 0, -5], \"orthoSize\": 2, "
                  "\"near\": 1, \"far\": 11, \"background\": [0, 0, 1]}, \"objects\": [{\"mesh\": "
                  "\"quad\", \"scale\": 2, \"material\": {\"shader\": \"%s\"%s}}%s]}",
                  sl_path_get_name(name), material_keys, other_objects));
}

static void assert_color(fixture *f, const char *graph_text, const char *material_keys,
                         vec3s expected) {
    assert_pixel(render_file(f, write_scene(f, graph_text, material_keys, "")), 0.5F, 0.5F,
                 expected, 2);
}

static void assert_error(fixture *f, const char *graph_text, sl_diag_code code, const char *part,
                         const char *excerpt) {
    clear_diagnostics(f);
    assert_null(
        try_render(f, &(sl_input_desc){write_scene(f, graph_text, "", "")}, &(sl_plan_options){0}));
    assert_diagnostic(f, code, 0, 0, part);
    assert_contains(f->diags->list.items[0]->file, "graph");
    assert_contains(f->diags->list.items[0]->excerpt, excerpt);
}

static void write_asset(fixture *f, const char *name, const char *guid, sl_str bytes) {
    fixture_write_bytes(f, name, bytes);
    fixture_write(f, sl_format(f->arena, "%s.meta", name),
                  sl_format(f->arena, "fileFormatVersion: 2\nguid: %s\n", guid));
}

static const char *create_surface(fixture *f, const char *subtarget, const char *target_fields) {
    graph_builder graph = create_graph_builder(f->arena);
    ADD_BLOCK(&graph, BASE_COLOR, "0:ColorRGB=0.8,0.4,0.2");
    ADD_BLOCK(&graph, "SurfaceDescription.Alpha", "0:Vector1=0.25");
    return finish_graph(&graph, subtarget, target_fields);
}

static void test_surface_options(void **state) {
    fixture *f = *state;
    static const struct {
        const char *subtarget, *fields, *material_keys;
        vec3s expected;
    } cases[] = {
        {UNLIT, "", "", {{0.8F, 0.4F, 0.2F}}},
        {UNLIT, "'m_SurfaceType': 1", "", {{0.2F, 0.1F, 0.8F}}},
        {UNLIT, "'m_SurfaceType': 1, 'm_AlphaMode': 1", "", {{0.8F, 0.4F, 0.95F}}},
        {UNLIT, "'m_SurfaceType': 1, 'm_AlphaMode': 2", "", {{0.2F, 0.1F, 1}}},
        {UNLIT, "'m_SurfaceType': 1, 'm_AlphaMode': 3", "", {{0, 0, 0.8F}}},
        {UNLIT, "'m_AlphaClip': true", "", {{0, 0, 1}}},
        {UNLIT, "'m_RenderFace': 1", "", {{0, 0, 1}}},
        {UNLIT, "'m_AllowMaterialOverride': true, 'm_SurfaceType': 1", "", {{0.2F, 0.1F, 0.8F}}},
        {UNLIT,
         "'m_AllowMaterialOverride': true",
         ", \"keywords\": [\"_ALPHATEST_ON\"]",
         {{0, 0, 1}}},
        {"UniversalSpriteUnlitSubTarget", "", "", {{0.2F, 0.1F, 0.8F}}},
        {"BuiltInUnlitSubTarget", "'m_SurfaceType': 1", "", {{0.2F, 0.1F, 0.8F}}},
    };
    for (size_t i = 0; i < SL_COUNT(cases); i++) {
        assert_color(f, create_surface(f, cases[i].subtarget, cases[i].fields),
                     cases[i].material_keys, cases[i].expected);
    }
}

static void test_lit_targets_match_their_pipelines(void **state) {
    fixture *f = *state;
    static const char *const cases[][3] = {
        {"UniversalLitSubTarget", "Universal Render Pipeline/Lit", "_BaseColor"},
        {"BuiltInLitSubTarget", "Standard", "_Color"},
    };
    for (size_t i = 0; i < SL_COUNT(cases); i++) {
        const char *twin =
            sl_format(f->arena,
                      ", {\"mesh\": \"quad\", \"position\": [0, 0, -1], \"material\": "
                      "{\"shader\": \"%s\", \"properties\": {\"%s\": [0.8, 0.4, 0.2]}}}",
                      cases[i][1], cases[i][2]);
        /* The twin, when present, hides the center of the graph's quad. */
        const char *graph_text = create_surface(f, cases[i][0], "");
        const sl_image *image = render_file(f, write_scene(f, graph_text, "", twin));
        vec3s expected = glms_vec3(get_pixel(image, 0.5F, 0.5F));
        assert_true(expected.x > 0.25F && expected.z < 0.2F);
        assert_color(f, graph_text, "", expected);
    }
}

static void test_vertex_stage_and_custom_interpolator(void **state) {
    fixture *f = *state;
    graph_builder graph = create_graph_builder(f->arena);
    int moved = add_node(&graph, "AddNode", "",
                         "0:DynamicVector@%d.0 1:DynamicVector=0.5,0,0 >2:DynamicVector",
                         add_node(&graph, "PositionNode", "", ">0:Vector3"));
    ADD_BLOCK(&graph, "VertexDescription.Position", "0:Position@%d.2", moved);
    ADD_BLOCK(&graph, "VertexDescription.Tint#2", "0:Vector2=0.25,0.75");
    ADD_BLOCK(
        &graph, BASE_COLOR, "0:ColorRGB@%d.0",
        add_node(&graph, "CustomInterpolatorNode", "'customBlockNodeName': 'Tint'", ">0:Vector2"));
    const sl_image *image = render_file(f, write_scene(f, finish_graph(&graph, UNLIT, ""), "", ""));
    assert_pixel(image, 0.4F, 0.5F, (vec3s){{0, 0, 1}}, 1);
    assert_pixel(image, 0.9F, 0.5F, (vec3s){{0.25F, 0.75F, 0}}, 1);
}

static void test_properties_and_keywords(void **state) {
    fixture *f = *state;
    graph_builder graph = create_graph_builder(f->arena);
    add_input(&graph, &graph.properties, "Vector1ShaderProperty", "_Red",
              "'m_Value': 0.25, 'm_FloatType': 1");
    add_input(&graph, &graph.properties, "BooleanShaderProperty", "_Green", "'m_Value': true");
    add_input(&graph, &graph.keywords, "ShaderKeyword", "_LEVEL",
              "'m_KeywordType': 1, 'm_Value': 1, 'm_Entries': [{'id': 1, 'referenceName': 'LOW'}, "
              "{'id': 5, 'referenceName': 'HIGH'}]");
    int blue = add_node(&graph, "KeywordNode", "'m_Keyword': {'m_Id': '_LEVEL'}",
                        ">0:DynamicVector 1:DynamicVector=0.2 5:DynamicVector=0.6");
    ADD_BLOCK(&graph, BASE_COLOR, "0:ColorRGB@%d.0",
              add_node(&graph, "Vector3Node", "",
                       ">0:Vector3 1:Vector1=_Red 2:Vector1=_Green 3:Vector1@%d.0", blue));
    const char *text = finish_graph(&graph, UNLIT, "");
    assert_color(f, text, "", (vec3s){{0.25F, 1, 0.6F}});
    assert_color(f, text, ", \"properties\": {\"_Red\": 1, \"_Green\": 0, \"_LEVEL\": 0}",
                 (vec3s){{1, 0, 0.2F}});
}

static void test_texture_asset_and_sampler_state(void **state) {
    fixture *f = *state;
    sl_image *image = sl_image_create(f->arena, &(sl_image){.width = 2, .height = 1});
    memcpy(image->bytes, (uint8_t[]){255, 0, 0, 255, 0, 255, 0, 255}, 8);
    write_asset(f, "Assets/Textures/two.png", GUID_A, sl_image_encode_png(f->arena, image, true));
    graph_builder graph = create_graph_builder(f->arena);
    int texture = add_node(&graph, "Texture2DAssetNode",
                           "'m_Texture': {'m_SerializedTexture': '{\\'guid\\':\\'" GUID_A "\\'}'}",
                           ">0:Texture2D");
    int sampler =
        add_node(&graph, "SamplerStateNode", "'m_filter': 1, 'm_wrap': 1", ">0:SamplerState");
    ADD_BLOCK(&graph, BASE_COLOR, "0:ColorRGB@%d.0",
              add_node(&graph, "SampleTexture2DNode", "",
                       ">0:Vector4 1:Texture2DInput@%d.0 2:Vector2=1.2,0.5 3:SamplerState@%d.0",
                       texture, sampler));
    assert_color(f, finish_graph(&graph, UNLIT, ""), "", (vec3s){{0, 1, 0}});
}

/* Draws slot `output_id` of `node`. */
static const char *finish_with_output(graph_builder *graph, int node, int output_id,
                                      const char *target_fields) {
    ADD_BLOCK(graph, BASE_COLOR, "0:ColorRGB@%d.%d", node, output_id);
    return finish_graph(graph, UNLIT, target_fields);
}

static void test_matrix_and_gradient_nodes(void **state) {
    fixture *f = *state;
    graph_builder graph = create_graph_builder(f->arena);
    int matrix =
        add_node(&graph, "MatrixConstructionNode", "",
                 "0:Vector4=0.1,0.2,0.3,0 1:Vector4=0.4,0,0,0 2:Vector4=0.5,0,0,0 3:Vector4 "
                 ">4:Matrix4 >5:Matrix3 >6:Matrix2");
    matrix = add_node(&graph, "MatrixTransposeNode", "", "0:DynamicMatrix@%d.5 >1:DynamicMatrix",
                      matrix);
    matrix = add_node(&graph, "MultiplyNode", "",
                      "0:DynamicValue@%d.1 1:DynamicValue@%d.0 >2:DynamicValue", matrix,
                      add_node(&graph, "TransformationMatrixNode", "", ">0:Matrix4"));
    int row =
        add_node(&graph, "MatrixSplitNode", "", "0:DynamicMatrix@%d.2 >1:DynamicVector", matrix);
    assert_color(f, finish_with_output(&graph, row, 1, ""), "", (vec3s){{0.2F, 0.8F, 1}});

    graph = create_graph_builder(f->arena);
    int gradient = add_node(&graph, "GradientNode",
                            "'m_SerializableColorKeys': [{'x': 1, 'w': 0}, {'y': 1, 'w': 1}], "
                            "'m_SerializableAlphaKeys': [{'x': 1, 'y': 0}]",
                            ">0:Gradient");
    int sample = add_node(&graph, "SampleGradient", "",
                          "0:GradientInput@%d.0 1:Vector1=0.25 >2:Vector4", gradient);
    assert_color(f, finish_with_output(&graph, sample, 2, ""), "", (vec3s){{0.75F, 0.25F, 0}});
}

static void test_derivative_nodes(void **state) {
    fixture *f = *state;
    graph_builder graph = create_graph_builder(f->arena);
    int position = add_node(&graph, "PositionNode", "'m_Space': 2", ">0:Vector3");
    int normal = add_node(&graph, "NormalFromHeightNode", "",
                          "0:Vector1@%d.0 2:Vector1=-0.75 >1:Vector3", position);
    assert_color(f, finish_with_output(&graph, normal, 1, ""), "", (vec3s){{0.6F, 0, 0.8F}});
    static const struct {
        const char *type;
        vec3s expected; /* a pixel is a quarter of a unit */
    } cases[] = {{"DDXNode", {{0.25F, 0, 0}}},
                 {"DDYNode", {{0, 0.25F, 0}}},
                 {"DDXYNode", {{0.25F, 0.25F, 0}}}};
    for (size_t i = 0; i < SL_COUNT(cases); i++) {
        graph = create_graph_builder(f->arena);
        position = add_node(&graph, "PositionNode", "'m_Space': 2", ">0:Vector3");
        int slope =
            add_node(&graph, cases[i].type, "", "0:DynamicVector@%d.0 >1:DynamicVector", position);
        slope =
            add_node(&graph, "AbsoluteNode", "", "0:DynamicVector@%d.1 >1:DynamicVector", slope);
        assert_color(f, finish_with_output(&graph, slope, 1, ""), "", cases[i].expected);
    }
}

static void test_scene_nodes(void **state) {
    fixture *f = *state;
    static const struct {
        const char *type, *fields, *slots;
        vec3s expected; /* after a division by 10; the wall is 8 from the camera, at z = 3 */
    } cases[] = {
        {"SceneColorNode", "", "0:ScreenPosition >1:Vector3", {{0.1F, 0, 0}}},
        {"SceneDepthNode",
         "'m_DepthSamplingMode': 2",
         "0:ScreenPosition >1:Vector1",
         {{0.8F, 0.8F, 0.8F}}},
        {"SceneDepthDifferenceNode",
         "'m_DepthSamplingMode': 2",
         ">0:Vector1 1:ScreenPosition 2:Vector3=0,3,4",
         {{0.3F, 0.3F, 0.3F}}},
    };
    for (size_t i = 0; i < SL_COUNT(cases); i++) {
        graph_builder graph = create_graph_builder(f->arena);
        int node = add_node(&graph, cases[i].type, cases[i].fields, "%s", cases[i].slots);
        node = add_node(&graph, "DivideNode", "",
                        "0:DynamicVector@%d.%d 1:DynamicVector=10 >2:DynamicVector", node,
                        *cases[i].slots != '>');
        const char *text = finish_with_output(&graph, node, 2, "'m_SurfaceType': 1");
        assert_pixel(render_file(f, write_scene(f, text, "", RED_WALL)), 0.5F, 0.5F,
                     cases[i].expected, 2);
    }
}

static void test_reflection_probe_node(void **state) {
    fixture *f = *state;
    graph_builder graph = create_graph_builder(f->arena);
    int probe = add_node(&graph, "ReflectionProbeNode", "",
                         "0:Vector3=0,1,0 1:Vector3=0,1,0 2:Vector1=0 >3:Vector3");
    const char *path =
        fixture_write(f, "probe.shadergraph", finish_with_output(&graph, probe, 3, ""));
    /* The preview's room has a ceiling of 0.9 * 0.7, tinted by (0.92, 0.95, 1). */
    assert_pixel(render_file(f, path), 0.5F, 0.5F, (vec3s){{0.58F, 0.598F, 0.63F}}, 2);
}

static void test_fullscreen_graph_is_previewed_as_an_effect(void **state) {
    fixture *f = *state;
    graph_builder graph = create_graph_builder(f->arena);
    int source = add_node(&graph, "UniversalSampleBufferNode", "'m_BufferType': 2",
                          "0:ScreenPosition >2:ColorRGBA");
    ADD_BLOCK(
        &graph, BASE_COLOR, "0:ColorRGB@%d.1",
        add_node(&graph, "OneMinusNode", "", "0:DynamicVector@%d.2 >1:DynamicVector", source));
    const char *path = fixture_write(f, "invert.shadergraph",
                                     finish_graph(&graph, "UniversalFullscreenSubTarget", ""));
    assert_pixel(render_file(f, path), 0.02F, 0.98F, (vec3s){{0.81F, 0.8F, 0.77F}}, 2);
}

static void test_subgraph(void **state) {
    fixture *f = *state;
    graph_builder inner = create_graph_builder(f->arena);
    add_input(&inner, &inner.properties, "Vector1ShaderProperty", "_Red",
              "'m_UseCustomSlotLabel': true");
    add_input(&inner, &inner.properties, "Vector1ShaderProperty", "_Unlisted", "'m_Value': 0.4");
    add_input(&inner, &inner.dropdowns, "ShaderDropdown", "_Choice",
              "'m_Entries': [{'id': 2, 'displayName': 'A'}, {'id': 1, 'displayName': 'B'}]");
    int red = add_node(
        &inner, "BranchOnInputConnectionNode", "",
        "0:PropertyConnectionState=_Red 1:DynamicVector=_Red 2:DynamicVector=1 >3:DynamicVector");
    int blue = add_node(&inner, "DropdownNode", "'m_Dropdown': {'m_Id': '_Choice'}",
                        ">0:DynamicVector 2:DynamicVector=0.1 1:DynamicVector=0.7");
    int color = add_node(&inner, "Vector3Node", "",
                         ">0:Vector3 1:Vector1@%d.3 2:Vector1=_Unlisted 3:Vector1@%d.0", red, blue);
    int output = add_node(&inner, "SubGraphOutputNode", "", "1:Vector1=9 2:Vector3@%d.0", color);
    write_asset(f, "Assets/Parts/部品 1.shadersubgraph", GUID_A,
                sl_str_from_cstring(finish_subgraph(&inner, output)));
    const char *fields =
        SUBGRAPH(GUID_A) ", 'm_PropertyGuids': ['_Red'], 'm_PropertyIds': [-77], "
                         "'m_Dropdowns': ['_Choice'], 'm_DropdownSelectedEntries': ['B']";
    graph_builder graph = create_graph_builder(f->arena);
    int call = add_node(&graph, "SubGraphNode", fields, "-77:Vector1=0.2 >2:Vector3");
    assert_color(f, finish_with_output(&graph, call, 2, ""), "", (vec3s){{1, 0.4F, 0.7F}});
    graph = create_graph_builder(f->arena);
    call = add_node(&graph, "SubGraphNode", fields, "-77:DynamicVector=0.2 >2:Vector3");
    assert_color(f, finish_with_output(&graph, call, 2, ""), "", (vec3s){{0.2F, 0.4F, 0.7F}});
}

static const char *create_custom_function(fixture *f, const char *fields) {
    graph_builder graph = create_graph_builder(f->arena);
    const char *all_fields =
        sl_format(f->arena, "'m_Name': 'Mine', 'm_FunctionName': 'Scale', %s", fields);
    return finish_with_output(
        &graph, add_node(&graph, "CustomFunctionNode", all_fields, ">1:Vector3 0:Vector1=0.25"), 1,
        "");
}

static void test_custom_functions(void **state) {
    fixture *f = *state;
    write_asset(f, "Assets/Code/Scale.hlsl", GUID_B,
                sl_str_from_cstring("void Scale_float(float x, out float3 c) { c = x; }\n"
                                    "void Scale_half(half x, out half3 c) { c = 3 * x; }"));
    assert_color(f, create_custom_function(f, "'m_FunctionSource': '" GUID_B "'"), "",
                 (vec3s){{0.25F, 0.25F, 0.25F}});
    assert_color(f, create_custom_function(f, "'m_Precision': 2, 'm_FunctionSource': '" GUID_B "'"),
                 "", (vec3s){{0.75F, 0.75F, 0.75F}});
    assert_color(
        f,
        create_custom_function(
            f, "'m_SourceType': 1, 'm_FunctionBody': 'slot1 = slot0 * $precision3(1, 2, 3);'"),
        "", (vec3s){{0.25F, 0.5F, 0.75F}});
    assert_error(f,
                 create_custom_function(f, "'m_SourceType': 1, 'm_FunctionBody': 'slot1 = typo;'"),
                 SL_E_UNKNOWN_NAME, "in node 'Mine'", "slot1 = typo;");
    assert_error(f, create_custom_function(f, "'m_FunctionSource': '" GUID_A "'"), SL_E_NOT_FOUND,
                 "node 'Mine'", "CustomFunctionNode");
}

static void test_invalid_graphs_are_located_errors(void **state) {
    fixture *f = *state;
    graph_builder graph = create_graph_builder(f->arena);
    int node = add_node(&graph, "FutureNode", "'m_Name': 'Future'", ">0:Vector1");
    assert_error(f, finish_with_output(&graph, node, 0, ""), SL_E_UNSUPPORTED, "node 'Future'",
                 "FutureNode");

    graph = create_graph_builder(f->arena);
    assert_error(f, finish_with_output(&graph, 99, 0, ""), SL_E_FORMAT, "dangling edge", "o99");

    graph = create_graph_builder(f->arena);
    node = add_node(&graph, "SineNode", "", "0:DynamicVector@0.1 >1:DynamicVector");
    assert_error(f, finish_with_output(&graph, node, 1, ""), SL_E_CYCLE, "SineNode", "SineNode");

    graph = create_graph_builder(f->arena);
    node = add_node(&graph, "ConstantNode", "'m_constant': 9", ">0:Vector1");
    assert_error(f, finish_with_output(&graph, node, 0, ""), SL_E_BAD_VALUE,
                 "is 9, expected 0 to 4", "m_constant");

    graph = create_graph_builder(f->arena);
    node = add_node(&graph, "TimeNode", "", ">1:Vector1");
    for (int i = 0; i < SL_MAX_SHADERGRAPH_PATH_LENGTH; i++) {
        node = add_node(&graph, "SineNode", "", "0:DynamicVector@%d.1 >1:DynamicVector", node);
    }
    assert_error(f, finish_with_output(&graph, node, 1, ""), SL_E_LIMIT, "path of more than",
                 "SineNode");

    graph = create_graph_builder(f->arena);
    node = add_node(&graph, "SubGraphNode", SUBGRAPH(GUID_A), ">1:Vector1");
    graph_builder inner = create_graph_builder(f->arena);
    int output = add_node(&inner, "SubGraphOutputNode", "", "1:Vector1@%d.1",
                          add_node(&inner, "SubGraphNode", SUBGRAPH(GUID_A), ">1:Vector1"));
    write_asset(f, "Assets/Loop.shadersubgraph", GUID_A,
                sl_str_from_cstring(finish_subgraph(&inner, output)));
    assert_error(f, finish_with_output(&graph, node, 1, ""), SL_E_CYCLE, "contains itself",
                 "SubGraphNode");

    assert_error(f, "{\"m_SerializableNodes\": []}", SL_E_UNSUPPORTED, "re-save",
                 "m_SerializableNodes");
    assert_error(f, create_surface(f, "UniversalDecalSubTarget", ""), SL_E_UNSUPPORTED, "Decal",
                 "Decal");
}

static void test_names_stay_text(void **state) {
    fixture *f = *state;
    graph_builder graph = create_graph_builder(f->arena);
    int node = add_node(&graph, "IntegerNode",
                        "'m_Name': '\\'} */ ENDHLSL \\n#error', 'm_Value': 1", ">0:Vector1");
    assert_color(f, finish_with_output(&graph, node, 0, ""), "", (vec3s){{1, 1, 1}});
    graph = create_graph_builder(f->arena);
    add_input(&graph, &graph.properties, "Vector1ShaderProperty", "_A; float _B", "");
    assert_error(f, finish_graph(&graph, UNLIT, ""), SL_E_BAD_VALUE, "expected an HLSL identifier",
                 "_A;");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(test_surface_options),
        FIXTURE_TEST(test_lit_targets_match_their_pipelines),
        FIXTURE_TEST(test_vertex_stage_and_custom_interpolator),
        FIXTURE_TEST(test_properties_and_keywords),
        FIXTURE_TEST(test_texture_asset_and_sampler_state),
        FIXTURE_TEST(test_matrix_and_gradient_nodes),
        FIXTURE_TEST(test_derivative_nodes),
        FIXTURE_TEST(test_scene_nodes),
        FIXTURE_TEST(test_reflection_probe_node),
        FIXTURE_TEST(test_fullscreen_graph_is_previewed_as_an_effect),
        FIXTURE_TEST(test_subgraph),
        FIXTURE_TEST(test_custom_functions),
        FIXTURE_TEST(test_invalid_graphs_are_located_errors),
        FIXTURE_TEST(test_names_stay_text),
    };
    return cmocka_run_group_tests(tests, render_fixture_set_up, render_fixture_tear_down);
}
