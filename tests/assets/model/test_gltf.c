#include "assets/model/model.h"
#include "checks.h"

#include <string.h>

/* The JSON of these tests has single quotes. Accessor 0 is a triangle's positions. */
#define BUFFERS                                                                                    \
    "'buffers': [{'uri': 'my%20data.bin'}], 'bufferViews': [{'buffer': 0, 'byteLength': 64}, "     \
    "{'buffer': 0, 'byteOffset': 36, 'byteLength': 12, 'byteStride': 4}]"
#define POSITIONS "{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3'}"
#define ONE_NODE "'nodes': [{'mesh': 0}]"

static const struct {
    float positions[9];
    uint8_t bytes[12];
    float sparse_value[3];
    uint32_t sparse_index;
} buffer = {{0, 0, 0, 1, 0, 0, 0, 1, 0}, {0, 0, 0, 0, 255, 51, 0, 0, 0, 255, 0, 0}, {0, 0, 2}, 1};

static char *create_json(fixture *f, const char *members) {
    char *text = sl_format(f->arena, "{'asset': {'version': '2.0'}, %s}", members);
    for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    return text;
}

static const sl_model *try_read_gltf(fixture *f, const char *members) {
    clear_diagnostics(f);
    fixture_write_bytes(f, "my data.bin", SL_KEY_OF(buffer));
    return sl_model_read(f->arena,
                         &(sl_read_desc){fixture_write(f, "a.gltf", create_json(f, members))}, NULL,
                         f->diags);
}

static const sl_model_node *read_first_node(fixture *f, const char *members) {
    const sl_model *model = try_read_gltf(f, members);
    assert_no_errors(f);
    return model->nodes.items;
}

static const sl_model_material *read_material(fixture *f, const char *material,
                                              const char *root_extensions) {
    return read_first_node(
               f,
               sl_format(
                   f->arena,
                   "%s, " ONE_NODE ", 'accessors': [" POSITIONS "],"
                   "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'material': 0}]}],"
                   "'images': [{'uri': 'data:image/png;base64,aW1hZ2U='}], 'textures': [{'source': "
                   "0}],"
                   "'materials': [%s], 'extensions': {%s}",
                   BUFFERS, material, root_extensions))
        ->materials.items[0];
}

static void test_integer_attributes(void **state) {
    const sl_mesh *mesh =
        read_first_node(*state, BUFFERS
                        ", " ONE_NODE
                        ", 'extensionsRequired': ['KHR_mesh_quantization'], 'accessors': ["
                        "{'bufferView': 1, 'componentType': 5121, 'count': 3, 'type': 'VEC3'},"
                        "{'bufferView': 1, 'componentType': 5121, 'count': 3, 'type': 'VEC2', "
                        "'normalized': true},"
                        "{'bufferView': 1, 'componentType': 5121, 'count': 3, 'type': 'VEC3', "
                        "'normalized': true}],"
                        "'meshes': [{'primitives': [{'attributes': {'POSITION': 0, 'TEXCOORD_0': "
                        "1, 'COLOR_0': 2}}]}]")
            ->mesh;
    assert_vector(mesh->positions[1], -255, 51, 0);
    assert_vector(mesh->uvs[0][1], 1, 0.8, 0);
    assert_vector(mesh->colors[1], 1, 0.2, 0);
    assert_float_equal(mesh->colors[1].w, 1, 0);
}

static void test_sparse_morph_target(void **state) {
    fixture *f = *state;
    const sl_model *model = try_read_gltf(
        f,
        BUFFERS ", " ONE_NODE ", 'accessors': [" POSITIONS ","
                "{'componentType': 5126, 'count': 3, 'type': 'VEC3', 'sparse': {'count': 1,"
                "'indices': {'bufferView': 0, 'byteOffset': 60, 'componentType': 5125}, 'values': "
                "{'bufferView': 0, 'byteOffset': 48}}}],"
                "'meshes': [{'weights': [0.25], 'extras': {'targetNames': ['Push']},"
                "'primitives': [{'attributes': {'POSITION': 0}, 'targets': [{'POSITION': 1}]}]}]");
    assert_no_errors(f);
    const mat4s *matrices = sl_model_compute_matrices(f->arena, model);
    assert_vector(sl_model_pose_mesh(f->arena, model, 0, matrices, NULL)->positions[1], -1, 0, 0.5);
    sl_blend_overrides overrides = {.arena = f->arena};
    SL_PUSH(f->arena, &overrides.entries, (sl_blend_override){"Push", 50});
    const sl_mesh *mesh = sl_model_pose_mesh(f->arena, model, 0, matrices, &overrides);
    assert_true(overrides.entries.items[0].is_used);
    assert_vector(mesh->positions[1], -1, 0, 1);
    assert_vector(mesh->positions[2], 0, 1, 0);
    assert_vector(mesh->normals[0], 0.7071, 0, 0.7071);
}

static void test_skin_follows_joint(void **state) {
    fixture *f = *state;
    const sl_model *model = try_read_gltf(
        f, BUFFERS
        ", 'nodes': [{'mesh': 0, 'skin': 0}, {'translation': [0, 0, 5]}],"
        "'skins': [{'joints': [1]}], 'accessors': [" POSITIONS
        ", {'componentType': 5121, 'count': 3, 'type': 'VEC4'},"
        "{'bufferView': 1, 'componentType': 5121, 'count': 3, 'type': 'VEC4', 'normalized': true}],"
        "'meshes': [{'primitives': [{'attributes': {'POSITION': 0, 'JOINTS_0': 1, 'WEIGHTS_0': "
        "2}}]}]");
    assert_no_errors(f);
    assert_vector(
        sl_model_pose_mesh(f->arena, model, 1, sl_model_compute_matrices(f->arena, model), NULL)
            ->positions[1],
        -1, 0, 5);
}

static void test_pbr_material_maps_to_standard(void **state) {
    const sl_model_material *material = read_material(
        *state,
        "{'doubleSided': true, 'alphaMode': 'MASK', 'pbrMetallicRoughness': {'baseColorFactor': "
        "[0.2140411, 0, 1, 1], 'roughnessFactor': 0.25,"
        "'metallicRoughnessTexture': {'index': 0}, 'baseColorTexture': {'index': 0, 'extensions': "
        "{'KHR_texture_transform': {'scale': [2, 3], 'offset': [0.5, 0.25]}}}}}",
        "");
    assert_null(material->shader);
    assert_true(material->needs_back_faces);
    assert_vector(sl_model_material_find(material, "_Color")->value, 0.5, 0, 1);
    assert_float_equal(sl_model_material_find(material, "_Mode")->value.x, 1, 0);
    const sl_model_property *albedo = sl_model_material_find(material, "_MainTex");
    assert_string_equal(albedo->texture.bytes.data, "image");
    assert_float_equal(albedo->value.w, 1 - 3 - 0.25, 1e-6);
    sl_channel_map smoothness =
        sl_model_material_find(material, "_MetallicGlossMap")->texture.import.channel_map[3];
    assert_int_equal(smoothness.source, 1);
    assert_float_equal(smoothness.scale, -0.25, 0);
}

static void test_mtoon_materials(void **state) {
    const sl_model_material *version_0 =
        read_material(*state, "{}",
                      "'VRM': {'materialProperties': [{'shader': 'VRM/MToon', 'renderQueue': 2450, "
                      "'floatProperties': {'_ShadeShift': -0.5},"
                      "'vectorProperties': {'_MainTex': [0.5, 0, 2, 3]}, 'textureProperties': "
                      "{'_MainTex': 0}, 'keywordMap': {'_ALPHATEST_ON': true}}]}");
    assert_string_equal(version_0->shader, "VRM/MToon");
    assert_int_equal(version_0->queue, 2450);
    assert_vector(sl_model_material_find(version_0, "_MainTex")->value, 2, 3, 0.5);
    assert_true(sl_string_list_contains(&version_0->keywords, "_ALPHATEST_ON"));

    /* The transition runs from N.L = -0.75 to 0.25. */
    const sl_model_material *version_1 =
        read_material(*state,
                      "{'extensions': {'VRMC_materials_mtoon': {'shadingToonyFactor': 0.5, "
                      "'shadingShiftFactor': 0.25}}}",
                      "");
    assert_float_equal(sl_model_material_find(version_1, "_ShadeShift")->value.x, -0.75, 1e-6);
    assert_float_equal((1 + 0.75) * (1 - sl_model_material_find(version_1, "_ShadeToony")->value.x),
                       1, 1e-6);
}

static void test_binary_container(void **state) {
    fixture *f = *state;
    const char *json = create_json(
        f, ONE_NODE ", 'buffers': [{}], 'bufferViews': [{'buffer': 0, 'byteLength': 36}],"
                    "'accessors': [" POSITIONS
                    "], 'extensions': {'VRM': {}}, 'meshes': [{'primitives': [{'attributes': "
                    "{'POSITION': 0}, 'mode': 5}]}]");
    const uint32_t header[] = {0x46546C67, 2, 0, strlen(json), 0x4E4F534A};
    const uint32_t chunk_header[] = {sizeof buffer, 0x004E4942};
    sl_buf file = {.arena = f->arena};
    sl_buf_add_str(&file, SL_KEY_OF(header));
    sl_buf_add(&file, json);
    sl_buf_add_str(&file, SL_KEY_OF(chunk_header));
    sl_buf_add_str(&file, SL_KEY_OF(buffer));
    const sl_model *model =
        sl_model_decode(f->arena, &(sl_read_desc){"a.vrm"}, sl_buf_to_str(&file), f->diags);
    assert_no_errors(f);
    assert_true(model->faces_backward);
    assert_vector(model->nodes.items[0].mesh->bounds.min, -1, 0, 0);
    for (size_t length = 0; length < file.count; length += 7) {
        assert_null(sl_model_decode(f->arena, &(sl_read_desc){"a.vrm"},
                                    (sl_str){file.items, length}, f->diags));
    }
}

static void test_invalid_files_are_rejected(void **state) {
#define MESH(accessor)                                                                             \
    BUFFERS                                                                                        \
    ", " ONE_NODE                                                                                  \
    ", 'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}]}], 'accessors': [" accessor "]"
    const struct {
        const char *members;
        sl_diag_code code;
        const char *message;
    } cases[] = {
        {"'extensionsRequired': ['KHR_draco_mesh_compression']", SL_E_UNSUPPORTED, "KHR_draco"},
        {"'scenes': [{'nodes': [0]}], 'nodes': [{'children': [0]}]", SL_E_CYCLE, "/nodes/0"},
        {ONE_NODE, SL_E_FORMAT, "/nodes/0/mesh: index 0 is out of range"},
        {MESH("{'bufferView': 0, 'componentType': 5126, 'count': 6, 'type': 'VEC3'}"), SL_E_FORMAT,
         "needs 72 bytes"},
        {MESH("{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC2'}"), SL_E_FORMAT,
         "expected 3 components"},
        {MESH("{'componentType': 5126, 'count': 1e9, 'type': 'VEC3'}"), SL_E_LIMIT, "triangles"},
    };
    for (size_t i = 0; i < SL_COUNT(cases); i++) {
        assert_null(try_read_gltf(*state, cases[i].members));
        assert_diagnostic(*state, cases[i].code, 0, 0, cases[i].message);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(test_integer_attributes),
        FIXTURE_TEST(test_sparse_morph_target),
        FIXTURE_TEST(test_skin_follows_joint),
        FIXTURE_TEST(test_pbr_material_maps_to_standard),
        FIXTURE_TEST(test_mtoon_materials),
        FIXTURE_TEST(test_binary_container),
        FIXTURE_TEST(test_invalid_files_are_rejected),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
