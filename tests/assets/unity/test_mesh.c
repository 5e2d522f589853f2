/* Models as prefabs, Mesh assets, and skins. */
#include "project_fixture.h"

/* clang-format would break these documents at each macro. */
/* clang-format off */

#define TRIANGLE(name, place)                                                                      \
    "Model: \"Model::" name "\", \"Mesh\" {\n"                                                     \
    "  Properties60: { Property: \"Lcl Translation\", \"\", \"\", " place " }\n"                   \
    "  Vertices: 0,0,0, 100,0,0, 0,100,0\n  PolygonVertexIndex: 0,1,-3\n}\n"
#define CONNECT(source, target) "Connect: \"OO\", \"" source "\", \"" target "\"\n"

/* Hand is a child of Arm, a metre above it. Arm has a red material. */
static const char arm_fbx[] =
    "FBXHeaderExtension: { FBXVersion: 6100 }\nObjects: {\n"
    TRIANGLE("Arm", "0,0,0") TRIANGLE("Hand", "0,100,0")
    "Material: \"Material::Paint\", \"\" {\n"
    "  Properties60: { Property: \"DiffuseColor\", \"\", \"\", 1,0,0 } }\n"
    "}\nConnections: {\n"
    CONNECT("Model::Hand", "Model::Arm") CONNECT("Material::Paint", "Model::Arm") "}\n";

#define RENAME_AND_MOVE(object, transform)                                                         \
    YAML INSTANCE(5, REF(100100000, 1), "m_Modifications: ["                                       \
        CHANGE(object, "m_Name", Renamed) CHANGE(transform, "m_LocalPosition.x", 4) "]")

static const sl_scene *load_arm(project *p, const char *importer, const char *scene) {
    add_asset(p, "Models/Robot.fbx", GUID(1), arm_fbx,
              sl_format(p->f->arena, "ModelImporter: {%s}\n", importer));
    const sl_scene *loaded = load_scene(p, scene);
    assert_no_errors(p->f);
    return loaded;
}

static void test_finds_parts_by_each_kind_of_id(void **state) {
    static const char *const cases[][2] = {
        {"fileIDToRecycleName: {100000: Stale, 100002: //RootNode, 400006: //RootNode}",
         RENAME_AND_MOVE(100002, 400006)},
        {"internalIDToNameTable: [{first: {1: -7}, second: //RootNode}]",
         RENAME_AND_MOVE(-7, -4216859302048453862)},
        {"internalIDToNameTable: [], meshes: {useFileScale: 1, fileIdsGeneration: 2}",
         RENAME_AND_MOVE(919132149155446097, -8679921383154817045)},
        {"", RENAME_AND_MOVE(100000, 400000)},
    };
    project *p = *state;
    for (size_t i = 0; i < SL_COUNT(cases); i++) {
        load_arm(p, cases[i][0], cases[i][1]);
        assert_near(get_world_position(p, "Renamed"), 4, 0, 0);
        assert_near(get_world_position(p, "Hand"), 4, 1, 0);
    }
}

static void test_mesh_is_scaled_as_its_importer_says(void **state) {
    project *p = *state;
    const char *scene = YAML OBJECT(1, "m_Name: A", "") SHOWS(1, REF(4300000, 1), "");
    const sl_scene *loaded = load_arm(p, "meshes: {globalScale: 3, useFileScale: 1}", scene);
    assert_near(find_object(loaded, "A")->mesh->bounds.min, -3, 0, 0);
    loaded = load_arm(p, "meshes: {globalScale: .02}", scene);
    assert_near(find_object(loaded, "A")->mesh->bounds.min, -2, 0, 0);

    add_asset(p, "Rock.obj", GUID(2), "v 0 0 0\nv 1 0 0\nv 0 2 0\nf 1 2 3\n",
              "ModelImporter: {internalIDToNameTable: []}\n");
    loaded = load_scene(p, YAML OBJECT(1, "m_Name: A", "") SHOWS(1, REF(-2432090755550338912, 2), ""));
    assert_near(find_object(loaded, "A")->mesh->bounds.max, 0, 2, 0);
}

static void test_joins_a_mesh_split_by_unity(void **state) {
    project *p = *state;
    add_asset(p, "Rock.obj", GUID(2), "v 0 0 0\nv 1 0 0\nv 0 2 0\ng Big rock\nf 1 2 3\n",
              "ModelImporter: {fileIDToRecycleName: "
              "{4300000: Big_rock_MeshPart0, 4300002: Big_rock_MeshPart1}}\n");
    const sl_scene *scene = load_scene(p, YAML
        OBJECT(1, "m_Name: First", "") SHOWS(1, REF(4300000, 2), "")
        OBJECT(2, "m_Name: Second", "") SHOWS(2, REF(4300002, 2), ""));
    assert_no_errors(p->f);
    assert_int_equal(find_object(scene, "First")->mesh->index_count, 3);
    assert_null(find_object(scene, "Second"));
}

static const sl_material *arm_material(project *p, const char *importer) {
    const sl_scene *scene = load_arm(p, importer, YAML INSTANCE(5, REF(100100000, 1), ""));
    return find_object(scene, "Robot")->materials.items[0];
}

static void test_finds_a_models_materials(void **state) {
    project *p = *state;
    const char *plain = fixture_read(p->f, fixture_path(p->f, "Assets/Plain.mat")).data;
    add_asset(p, "Elsewhere/Paint.mat", GUID(2), plain, "");
    const sl_material *embedded = arm_material(p, "");
    assert_string_equal(embedded->shader->name, "Standard");
    assert_float_equal(get_value(embedded, "_Color")->numbers[1], 0, 0);
    assert_contains(arm_material(p, "materials: {materialSearch: 2}")->origin.path, "Elsewhere");

    add_asset(p, "Materials/Paint.mat", GUID(3), plain, "");
    assert_contains(arm_material(p, "")->origin.path, "Assets/Materials");
    add_asset(p, "Models/Materials/paint.mat", GUID(4), plain, "");
    assert_contains(arm_material(p, "")->origin.path, "Models/Materials");

    assert_null(arm_material(p, "materials: {materialLocation: 1}")->origin.path);
    assert_string_equal(arm_material(p, "materials: {importMaterials: 0}")->name, "Default-Material");
    assert_string_equal(arm_material(p, "externalObjects: [{first: {type: 'UnityEngine:Material', "
                                        "name: Paint}, second: " REF(2100000, b) "}]")->name, "Plain");
}

#define ZERO "00000000"
#define ONE "0000803f"
#define POSITIONS ZERO ZERO ZERO ONE ZERO ZERO ZERO ONE ZERO
#define TO_16_BYTES ZERO ZERO ZERO
#define MESH(version, indices, channels, data, more)                                               \
    "--- !u!43 &9\nMesh:\n  serializedVersion: " #version "\n  m_Name: Shard\n"                    \
    "  m_SubMeshes: [{indexCount: 3}]\n  m_IndexBuffer: " indices "\n  m_VertexData:\n"            \
    "    m_VertexCount: 3\n    m_Channels: [{dimension: 3}, " channels "]\n"                       \
    "    _typelessdata: " data "\n" more
#define SHOWS_SHARD YAML OBJECT(1, "m_Name: A", "") SHOWS(1, "{fileID: 9}", "")

static void test_reads_mesh_assets(void **state) {
    static const char *const scenes[] = {
        SHOWS_SHARD MESH(8, "000002000100", "{}, {stream: 1, format: 2, dimension: 1}, {}, {}, {}",
                         POSITIONS TO_16_BYTES "ff0000ff00ff00ff0000ffff", ""),
        SHOWS_SHARD MESH(10, "000000000200000001000000",
                         "{}, {}, {stream: 1, format: 2, dimension: 4}, {},{},{},{},{},{},{},{},{},{}",
                         POSITIONS TO_16_BYTES "ff0000ff00ff00ff0000ffff", "  m_IndexFormat: 1\n"),
    };
    project *p = *state;
    for (size_t i = 0; i < SL_COUNT(scenes); i++) {
        const sl_mesh *mesh = find_object(load_scene(p, scenes[i]), "A")->mesh;
        assert_near(mesh->positions[mesh->indices[1]], 0, 1, 0);
        assert_near(glms_vec3(mesh->colors[2]), 0, 0, 1);
        assert_near(mesh->normals[0], 0, 0, -1);
    }
    load_scene(p, SHOWS_SHARD MESH(8, "000003000100", "{}, {}, {}, {}, {}", POSITIONS, ""));
    assert_diagnostic(p->f, SL_E_FORMAT, 0, 0, "'Shard': an index");
    load_scene(p, SHOWS_SHARD MESH(8, "000002000100", "{}, {}, {}, {}, {}", ONE, ""));
    assert_diagnostic(p->f, SL_E_FORMAT, 0, 0, "truncated");
}

#define SKINNED YAML                                                                               \
    OBJECT(1, "m_Name: A", "m_LocalPosition: {z: 1}")                                              \
    COMPONENT(1, 2, 137, "m_Mesh: {fileID: 9}, m_Bones: [{fileID: 11}, {fileID: 21}]")             \
    OBJECT(2, "m_Name: Bone", "m_LocalPosition: {y: 5}")
#define BIND_POSES "  m_BindPose: [{}, {e13: -1}]\n"

static void test_poses_skinned_meshes(void **state) {
    static const char *const scenes[] = {
        SKINNED MESH(8, "000002000100", "{}, {}, {}, {}, {}, {}, {}", POSITIONS, BIND_POSES
            "  m_Skin:\n  - weight[0]: 1\n  - weight[0]: 1\n  - weight[0]: 1\n    boneIndex[0]: 1\n"),
        SKINNED MESH(10, "000002000100",
                     "{},{},{},{},{},{},{},{},{},{},{},{}, {stream: 2, format: 6, dimension: 1}",
                     POSITIONS TO_16_BYTES "000001", BIND_POSES),
    };
    project *p = *state;
    for (size_t i = 0; i < SL_COUNT(scenes); i++) {
        const sl_mesh *mesh = find_object(load_scene(p, scenes[i]), "A")->mesh;
        assert_near(mesh->positions[1], 1, 0, 0);
        assert_near(mesh->positions[2], 0, 5, -1);
    }
}

static void test_poses_a_models_skin(void **state) {
    project *p = *state;
    add_asset(p, "Body.fbx", GUID(1),
        "FBXHeaderExtension: { FBXVersion: 6100 }\nObjects: {\n" TRIANGLE("Skin", "0,0,0")
        "Model: \"Model::Spine\", \"LimbNode\" {}\nDeformer: \"Deformer::S\", \"Skin\" {}\n"
        "Deformer: \"SubDeformer::C\", \"Cluster\" { Indexes: 0,1,2 Weights: 1,1,1\n"
        "  Transform: 1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1 }\n}\nConnections: {\n"
        CONNECT("Deformer::S", "Model::Skin") CONNECT("SubDeformer::C", "Deformer::S")
        CONNECT("Model::Spine", "SubDeformer::C") "}\n",
        "ModelImporter: {fileIDToRecycleName: {400010: Spine}, materials: {importMaterials: 0}}\n");
    const sl_scene *scene = load_scene(p, YAML
        INSTANCE(5, REF(100100000, 1), "m_Modifications: [" CHANGE(400010, "m_LocalPosition.z", 2) "]")
        OBJECT(1, "m_Name: Unpacked", "")
        COMPONENT(1, 2, 137, "m_Mesh: " REF(4300000, 1) ", m_Bones: [{fileID: 11}, {fileID: 21}]")
        OBJECT(2, "m_Name: Spine", "m_LocalPosition: {z: 3}"));
    assert_near(find_object(scene, "Skin")->mesh->bounds.max, 0, 1, 2);
    assert_near(find_object(scene, "Unpacked")->mesh->bounds.max, 0, 1, 3);
}

/* clang-format on */

int main(void) {
    const struct CMUnitTest tests[] = {
        PROJECT_TEST(test_finds_parts_by_each_kind_of_id),
        PROJECT_TEST(test_mesh_is_scaled_as_its_importer_says),
        PROJECT_TEST(test_joins_a_mesh_split_by_unity),
        PROJECT_TEST(test_finds_a_models_materials),
        PROJECT_TEST(test_reads_mesh_assets),
        PROJECT_TEST(test_poses_skinned_meshes),
        PROJECT_TEST(test_poses_a_models_skin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
