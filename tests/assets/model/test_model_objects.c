/* Models as inputs and as prefabs, their materials, and blend shapes from each source. */
#include "assets/input/input.h"
#include "support/fixture.h"

#include <stdlib.h>
#include <string.h>

/* A triangle with one blend shape, which moves its second corner by 200 cm along Z. */
static const char fbx[] =
    "FBXHeaderExtension: { FBXVersion: 7400 }\nObjects: {\n"
    "Geometry: 1, \"Geometry::\", \"Mesh\" { Vertices: *9 { a: 0,0,0,100,0,0,0,100,0 }\n "
    "PolygonVertexIndex: *3 { a: 0,1,-3 } }\n"
    "Model: 2, \"Model::Face\", \"Mesh\" { }\n"
    "Deformer: 3, \"Deformer::Shapes\", \"BlendShape\" { }\n"
    "Deformer: 4, \"SubDeformer::Shapes.Smile\", \"BlendShapeChannel\" { }\n"
    "Geometry: 5, \"Geometry::Smile\", \"Shape\" { Indexes: *1 { a: 1 }\n Vertices: *3 { a: "
    "0,0,200 } }\n"
    "Material: 6, \"Material::Skin\", \"\" { Properties70: { P: \"DiffuseColor\", \"Color\", \"\", "
    "\"A\",1,0.5,0 } }\n"
    "Texture: 7, \"Texture::T\", \"\" { RelativeFilename: \"C:\\art\\skin.tga\" }\n"
    "Video: 8, \"Video::T\", \"Clip\" { RelativeFilename: \"C:\\art\\skin.tga\"\n Content: , "
    "\"AAACAAAAAAAAAAAA\", \"AQABABgAAQID\" }\n"
    "}\nConnections: { C: \"OO\",2,0 C: \"OO\",1,2 C: \"OO\",3,1 C: \"OO\",4,3 C: \"OO\",5,4\n"
    "C: \"OO\",6,2 C: \"OP\",7,6,\"DiffuseColor\" }\n";

typedef struct input_fixture {
    fixture base;
    sl_asset_cache *assets;
    sl_scene *scene;
    fixture *original;
} input_fixture;

static int set_up(void **state) {
    int status = fixture_set_up(state);
    input_fixture *input = calloc(1, sizeof *input);
    *input = (input_fixture){*(fixture *)*state, sl_asset_cache_create(NULL), .original = *state};
    *state = input;
    return status;
}

static int tear_down(void **state) {
    input_fixture *input = *state;
    sl_scene_destroy(input->scene);
    sl_asset_cache_destroy(input->assets);
    *input->original = input->base;
    *state = input->original;
    free(input);
    return fixture_tear_down(state);
}

static const sl_scene *try_open(fixture *f, const char *name, const char *text) {
    input_fixture *input = (input_fixture *)f;
    sl_scene_destroy(input->scene);
    sl_asset_cache_invalidate_all(input->assets);
    clear_diagnostics(f);
    input->scene =
        sl_input_open(input->assets, &(sl_input_desc){fixture_write(f, name, text)}, f->diags);
    return input->scene;
}

static const sl_object *open_first_renderer(fixture *f, const char *name, const char *text) {
    const sl_scene *scene = try_open(f, name, text);
    assert_no_errors(f);
    const sl_object *object = scene->objects.items;
    while (!object->mesh) {
        object++;
    }
    return object;
}

static void assert_skin_material(const sl_material *material) {
    assert_string_equal(material->shader->name, "Standard");
    assert_float_equal(sl_values_find(&material->values, "_Color")->numbers[1], 0.5, 0);
    assert_memory_equal(sl_values_find(&material->values, "_MainTex")->texture.image->bytes,
                        "\3\2\1\xFF", 4);
}

static void test_model_input_has_embedded_texture(void **state) {
    fixture *f = *state;
    assert_skin_material(open_first_renderer(f, "a.fbx", fbx)->materials.items[0]);
    fixture_write(f, "Assets/a.fbx.meta",
                  "guid: 00000000000000000000000000000abc\nModelImporter:\n  materials:\n    "
                  "materialLocation: 1\n");
    assert_skin_material(open_first_renderer(f, "Assets/a.fbx", fbx)->materials.items[0]);
}

static void test_obj_texture_is_found_by_file_name(void **state) {
    fixture *f = *state;
    static const char obj[] = "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl m\nf 1 2 3\n";
    static const char tga[] = "\0\0\2\0\0\0\0\0\0\0\0\0\1\0\1\0\30\0\1\2\3";
    fixture_write(f, "a.mtl", "newmtl m\nKd 1 0.5 0\nmap_Kd -s 2 2 1 D:\\my maps\\Skin.tga\n");
    assert_non_null(try_open(f, "a.obj", obj));
    assert_diagnostic(f, SL_E_NOT_FOUND, 0, 0, "Skin.tga");
    fixture_write_bytes(f, "textures/skin.tga", SL_KEY_OF(tga));
    const sl_material *material = open_first_renderer(f, "a.obj", obj)->materials.items[0];
    assert_skin_material(material);
    assert_float_equal(sl_values_find(&material->values, "_MainTex")->numbers[0], 2, 0);
}

static void test_blend_shapes_from_json(void **state) {
    fixture *f = *state;
    fixture_write(f, "a.fbx", fbx);
    const char *keys[] = {"mesh", "prefab"};
    for (size_t i = 0; i < SL_COUNT(keys); i++) {
        const sl_object *object =
            open_first_renderer(f, "a.json",
                                sl_format(f->arena,
                                          "{\"objects\": [{\"%s\": \"a.fbx\", \"castShadows\": "
                                          "false, \"blendShapes\": {\"Smile\": 25}}]}",
                                          keys[i]));
        assert_float_equal(object->mesh->bounds.max.z, 0.5, 1e-6);
        assert_int_equal(object->casting, SL_CAST_OFF);
        assert_null(try_open(
            f, "a.json",
            sl_format(f->arena,
                      "{\"objects\": [{\"%s\": \"a.fbx\", \"blendShapes\": {\"Frown\": 1}}]}",
                      keys[i])));
        assert_contains(format_diagnostics(f), "'Shapes.Smile'");
    }
    assert_null(
        try_open(f, "a.json", "{\"objects\": [{\"prefab\": \"a.fbx\", \"mesh\": \"cube\"}]}"));
    assert_contains(format_diagnostics(f), "remove 'mesh'");
}

static void test_saved_blend_shape_weights(void **state) {
    fixture *f = *state;
    fixture_write(f, "Assets/a.fbx", fbx);
    fixture_write(f, "Assets/a.fbx.meta",
                  "guid: 00000000000000000000000000000abc\nModelImporter:\n  materials:\n    "
                  "materialLocation: 1\n");
    const sl_object *object =
        open_first_renderer(f, "Assets/a.prefab",
                            "%YAML 1.1\n--- !u!1 &1\nGameObject:\n  m_IsActive: 1\n--- !u!4 "
                            "&2\nTransform:\n  m_GameObject: {fileID: 1}\n"
                            "--- !u!137 &3\nSkinnedMeshRenderer:\n  m_GameObject: {fileID: 1}\n"
                            "  m_Mesh: {fileID: 4300000, guid: 00000000000000000000000000000abc}\n "
                            " m_BlendShapeWeights:\n  - 75\n");
    assert_float_equal(object->mesh->bounds.max.z, 1.5, 1e-6);
}

static void test_double_sided_material_gets_back_faces(void **state) {
    const sl_object *front = open_first_renderer(
        *state, "a.gltf",
        "{\"asset\": {\"version\": \"2.0\"}, \"nodes\": [{\"mesh\": 0}], \"materials\": "
        "[{\"doubleSided\": true}],"
        "\"meshes\": [{\"primitives\": [{\"attributes\": {\"POSITION\": 0}, \"material\": 0}]}],"
        "\"accessors\": [{\"bufferView\": 0, \"componentType\": 5121, \"count\": 3, \"type\": "
        "\"VEC3\"}],"
        "\"bufferViews\": [{\"buffer\": 0, \"byteLength\": 9}], \"buffers\": [{\"uri\": "
        "\"data:,AAAAAQAAAAEA\"}]}");
    assert_true(((input_fixture *)*state)->scene->linear);
    assert_float_equal(front[0].mesh->normals[0].z, 1, 1e-6);
    assert_float_equal(front[1].mesh->normals[0].z, -1, 1e-6);
    assert_int_equal(front[1].mesh->indices[0], front[0].mesh->indices[2]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(test_model_input_has_embedded_texture, set_up, tear_down),
        cmocka_unit_test_setup_teardown(test_obj_texture_is_found_by_file_name, set_up, tear_down),
        cmocka_unit_test_setup_teardown(test_blend_shapes_from_json, set_up, tear_down),
        cmocka_unit_test_setup_teardown(test_saved_blend_shape_weights, set_up, tear_down),
        cmocka_unit_test_setup_teardown(test_double_sided_material_gets_back_faces, set_up,
                                        tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
