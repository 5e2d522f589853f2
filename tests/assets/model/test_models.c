#include "assets/model/model.h"
#include "checks.h"

#include <string.h>
#include <sys/stat.h>

#define SQUARE "v 1 0 0\nv 2 0 0\nv 2 1 0\nv 1 1 0\n"

static const sl_model *try_model(fixture *f, const char *name, const char *text,
                                 sl_model_import import) {
    sl_read_desc file = {.path = fixture_write(f, name, text)};
    return sl_model_read(f->arena, &file, &import, f->diags);
}

static const sl_model *read_model(fixture *f, const char *name, const char *text,
                                  sl_model_import import) {
    const sl_model *model = try_model(f, name, text, import);
    assert_no_errors(f);
    return model;
}

static const sl_merged_mesh *read_shape(fixture *f, const char *name, const char *text) {
    const sl_merged_mesh *shape = sl_merged_mesh_read(
        f->arena, &(sl_read_desc){.path = fixture_write(f, name, text)}, f->diags);
    assert_no_errors(f);
    return shape;
}

static void test_obj_is_mirrored_into_unity_space(void **state) {
    const sl_model *model = read_model(
        *state, "a.obj",
        SQUARE "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nvn 0.6 0 0.8\nf 1/1/1 2/2/1 3/3/1 4/4/1\n",
        (sl_model_import){.scale = 2});
    assert_int_equal(model->nodes.count, 2);
    assert_string_equal(model->nodes.items[1].name, "default");
    const sl_mesh *mesh = model->nodes.items[1].mesh;
    assert_int_equal(mesh->vertex_count, 4);
    assert_vector(mesh->positions[1], -4, 0, 0);
    assert_vector(mesh->uvs[0][1], 1, 0, 0);
    assert_vector(mesh->normals[1], -0.6, 0, 0.8);
    assert_vector(mesh->tangents[1], -0.8, 0, -0.6);
    assert_float_equal(mesh->tangents[1].w, -1, 0);
    assert_float_equal(assert_outward(mesh), 4, 1e-5);
}

static void test_obj_objects_merge_into_the_default_group(void **state) {
    const sl_model *model = read_model(
        *state, "a.obj", "o One\n" SQUARE "f 1 2 3\no Two\nf 1 3 4\n", (sl_model_import){0});
    assert_int_equal(model->nodes.count, 2);
    assert_string_equal(model->nodes.items[1].mesh_name, "default");
    assert_int_equal(model->nodes.items[1].mesh->index_count, 6);
}

static void test_obj_reads_identically_however_it_is_saved(void **state) {
    fixture *f = *state;
    uint64_t id = read_shape(f, "a.obj", SQUARE "f 1 2 3 4\n")->mesh->id;
    const char *const variants[] = {
        "\xEF\xBB\xBFv 1 0 0\r\nv 2 0 0\r\nv 2 1 0\r\nv 1 1 0\r\nf 1 2 3 4",
        ("# \xB1\xED\nmtllib absent.mtl\n" SQUARE "s off\nf -4 -3 -2 -1\nl 1 2\n"),
        "  v 1 0 0\n\tv 2 .0 0\nv 2 1. 0 # a comment\nv 1 1 0\r f 1 2 3 4 # another\n",
        "v 1,0 0,0 0\nv 2 0 0\nv 2 1,0 0\nv 1 1 0\nf 1/ 2/ 3// 4\n",
        "v\t1.0  0 0\nv 2e0 0.0 0\nv +2 1 0\nv 1 1 0\n\nf 1 2 \\\n3 4\n",
    };
    for (size_t i = 0; i < SL_COUNT(variants); i++) {
        assert_int_equal(read_shape(f, "模型 b.OBJ", variants[i])->mesh->id, id);
    }
}

static void test_missing_normals_are_smoothed_up_to_an_angle(void **state) {
    fixture *f = *state;
    /* A roof whose sides meet at 90 degrees. */
    const char *roof = "v 0 1 0\nv 0 1 1\nv 1 0 0\nv -1 0 0\nf 1 2 3\nf 2 1 4\n";
    const sl_mesh *sharp = read_model(f, "a.obj", roof, (sl_model_import){0})->nodes.items[1].mesh;
    assert_int_equal(sharp->vertex_count, 6);
    assert_vector(sharp->normals[0], -0.7071, 0.7071, 0);
    const sl_mesh *smooth = read_model(f, "a.obj", roof, (sl_model_import){.smoothing_angle = 100})
                                ->nodes.items[1]
                                .mesh;
    assert_int_equal(smooth->vertex_count, 4);
    assert_vector(smooth->normals[0], 0, 1, 0);
}

static void test_mirrored_uvs_do_not_share_tangents(void **state) {
    const sl_mesh *mesh = read_shape(*state, "a.obj",
                                     "v 0 0 0\nv 0 1 0\nv 1 0 0\nv -1 0 0\nvt 0 0\nvt 0 1\nvt 1 0\n"
                                     "f 1/1 3/3 2/2\nf 1/1 2/2 4/3\n")
                              ->mesh;
    assert_int_equal(mesh->vertex_count, 6);
    assert_vector(mesh->tangents[0], -1, 0, 0);
    assert_vector(mesh->tangents[3], 1, 0, 0);
    assert_float_equal(mesh->tangents[0].w, -mesh->tangents[3].w, 0);
}

static void test_concave_polygons_cover_only_themselves(void **state) {
    /* A U, and a dart whose first diagonal lies outside it. */
    const sl_mesh *mesh =
        read_shape(*state, "a.obj",
                   "v 0 0 0\nv 3 0 0\nv 3 3 0\nv 2 3 0\nv 2 1 0\nv 1 1 0\nv 1 3 0\nv 0 3 0\n"
                   "vn 0 0 1\nf 1//1 2//1 3//1 4//1 5//1 6//1 7//1 8//1\n"
                   "f 2//1 6//1 8//1 1//1\n")
            ->mesh;
    assert_float_equal(assert_outward(mesh), 7 + 3, 1e-5);
}

static void test_huge_concave_polygon_is_rejected(void **state) {
    fixture *f = *state;
    sl_buf comb = {.arena = f->arena};
    sl_buf face = {.arena = f->arena};
    for (int i = 1; i <= 3000; i++) {
        sl_buf_printf(&comb, "v %d %d 0\n", i, i % 2);
        sl_buf_printf(&face, " %d", i);
    }
    sl_buf_printf(&comb, "v 3000 -1 0\nv 0 -1 0\nf%s -2 -1\n", sl_buf_to_str(&face).data);
    assert_null(try_model(f, "a.obj", sl_buf_to_str(&comb).data, (sl_model_import){0}));
    assert_diagnostic(f, SL_E_LIMIT, 0, 0, "2048 corners");
}

static void test_stl_and_ply_are_read(void **state) {
    fixture *f = *state;
    const sl_mesh *stl =
        read_shape(f, "a.stl",
                   "solid a\nfacet normal 0 0 0\nouter loop\nvertex 0 0 0\nvertex 2 0 0\n"
                   "vertex 0 1 0\nendloop\nendfacet\nendsolid a\n")
            ->mesh;
    assert_vector(stl->normals[0], 0, 0, 1);
    const sl_mesh *ply =
        read_shape(f, "a.ply",
                   "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\n"
                   "property float z\nproperty uchar red\nproperty uchar green\nproperty uchar "
                   "blue\nelement face 1\n"
                   "property list uchar int vertex_indices\nend_header\n0 0 0 255 0 0\n2 0 0 0 255 "
                   "0\n0 1 0 0 0 255\n3 0 1 2\n")
            ->mesh;
    assert_vector(ply->positions[1], -2, 0, 0);
    assert_vector(ply->colors[1], 0, 1, 0);
}

static void test_materials_become_submeshes_and_side_files_are_recorded(void **state) {
    fixture *f = *state;
    const char *library = fixture_write(
        f, "Paint.mtl", "newmtl blue\nKd 0 0 1\nnewmtl red\nKd 1 0 0\nmap_Kd red.png\n");
    const char *text =
        "mtllib paint.mtl\n" SQUARE "g one\nusemtl red\nf 1 2 3\nusemtl blue\nf 1 3 4\n"
        "usemtl red\nf 1 2 4\ng two\nusemtl blue\nf 2 3 4\nf 1 2 3 4\n";
    sl_file_dependencies reads = {.arena = f->arena};
    sl_read_desc file = {.path = fixture_write(f, "a.obj", text), .reads = &reads};
    const sl_model_node *one = &sl_model_read(f->arena, &file, NULL, f->diags)->nodes.items[1];
    assert_true(sl_file_dependencies_contain(&reads, library));
    assert_string_equal(one->mesh_name, "one");
    assert_int_equal(one->mesh->submeshes.count, 2);
    assert_int_equal(one->mesh->submeshes.items[0].index_count, 6);
    assert_string_equal(sl_model_material_find(one->materials.items[0], "_MainTex")->texture.name,
                        "red.png");
    assert_vector(sl_model_material_find(one->materials.items[1], "_Color")->value, 0, 0, 1);

    const sl_merged_mesh *shape = read_shape(f, "a.obj", text);
    assert_string_equal(shape->material_names.items[1], "blue");
    assert_int_equal(shape->mesh->submeshes.items[1].first_index, 6);
    assert_int_equal(shape->mesh->submeshes.items[1].index_count, 12);
}

static void test_pipe_as_a_side_file_is_not_waited_for(void **state) {
    fixture *f = *state;
    assert_int_equal(mkfifo(fixture_path(f, "pipe.mtl"), S_IRWXU), 0);
    assert_int_equal(
        read_shape(f, "a.obj", "mtllib pipe.mtl\n" SQUARE "f 1 2 3\n")->mesh->index_count, 3);
}

static const char *write_gltf_buffer(fixture *f) {
    const float triangle[] = {0, 0, 0, 1, 0, 0, 0, 1, 0};
    fixture_write_bytes(f, "a.bin", SL_KEY_OF(triangle));
    return "{'asset': {'version': '2.0'}, 'scene': 0, 'scenes': [{'nodes': [0]}], 'nodes': ["
           "{'name': 'top', 'translation': [1, 2, 3], 'children': [1, 2]}, {'name': 'plain', "
           "'mesh': 0},"
           "{'name': 'mirrored', 'mesh': 0, 'scale': [1, -2, 1]}],"
           "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}]}],"
           "'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3'}],"
           "'bufferViews': [{'buffer': 0, 'byteLength': 36}], 'buffers': [{'uri': 'a.bin', "
           "'byteLength': 36}]}";
}

static void test_gltf_nodes_share_meshes_and_merge(void **state) {
    fixture *f = *state;
    char *text = sl_strdup(f->arena, write_gltf_buffer(f));
    for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    const sl_model *model = read_model(f, "a.gltf", text, (sl_model_import){0});
    assert_ptr_equal(model->nodes.items[1].mesh, model->nodes.items[2].mesh);
    const sl_mesh *merged = read_shape(f, "a.gltf", text)->mesh;
    assert_vector(merged->bounds.min, -2, 0, 3);
    assert_vector(merged->bounds.max, -1, 3, 3);
    assert_float_equal(assert_outward(merged), 1.5, 1e-5);
}

/* In centimeters, with Z up, a pivot, a geometric transform and a constraint. */
static const char fbx7[] =
    "; FBX 7.4.0 project file\nFBXHeaderExtension:  {\n FBXVersion: 7400\n}\n"
    "GlobalSettings:  {\n Properties70:  {\n P: \"UpAxis\", \"int\", \"\", \"\",2\n"
    " P: \"UnitScaleFactor\", \"double\", \"\", \"\",1\n }\n}\n"
    "Objects:  {\n Geometry: 1, \"Geometry::\", \"Mesh\" {\n"
    " Vertices: *9 {\n a: 0,0,0,100,0,0,0,0,200\n }\n PolygonVertexIndex: *3 {\n a: 0,1,-3\n }\n "
    "}\n"
    " Model: 2, \"Model::Sign\", \"Mesh\" {\n Version: 232\n Properties70:  {\n"
    " P: \"RotationPivot\", \"Vector3D\", \"Vector\", \"\",50,0,0\n"
    " P: \"GeometricTranslation\", \"Vector3D\", \"Vector\", \"\",0,0,100\n"
    " P: \"Lcl Translation\", \"Lcl Translation\", \"\", \"A\",300,0,400\n }\n }\n}\n"
    "Connections:  {\n C: \"OO\",2,0\n C: \"OO\",1,2\n C: \"PO\",2,\"Constrained Object\",1\n}\n";

static void test_fbx_keeps_its_rotation_on_the_node(void **state) {
    fixture *f = *state;
    const sl_model *model = read_model(f, "a.fbx", fbx7, (sl_model_import){0});
    const sl_model_node *root = model->nodes.items;
    assert_int_equal(model->nodes.count, 1);
    assert_string_equal(root->name, "Sign");
    assert_vector(root->position, -3.5, 4, 0);
    assert_float_equal(sl_rotation_to_euler(root->rotation).x, -90, 0.1);
    assert_vector(root->mesh->bounds.min, -0.5, 0, 1);
    assert_vector(root->mesh->bounds.max, 0.5, 0, 3);

    sl_model_import import = {
        .ignore_file_units = true, .preserve_hierarchy = true, .bake_axes = true};
    const sl_model_node *baked = &read_model(f, "a.fbx", fbx7, import)->nodes.items[1];
    assert_vector(sl_rotation_to_euler(baked->rotation), 0, 0, 0);
    assert_vector(baked->mesh->bounds.max, 50, 300, 0);
    assert_vector(read_shape(f, "a.fbx", fbx7)->mesh->bounds.max, -3, 7, 0);
}

static void test_too_many_triangles_are_rejected_unread(void **state) {
    fixture *f = *state;
    sl_buf text = {.arena = f->arena};
    /* There are no vertices, which the reader would complain of first. */
    for (int i = 0; i <= SL_MAX_MODEL_TRIANGLES / 8; i++) {
        sl_buf_add(&text, "f 1 2 3 4 5 6 7 8 9 1\r\n");
    }
    sl_read_desc file = {.path = fixture_write(f, "a.obj", sl_buf_to_str(&text).data)};
    assert_null(sl_merged_mesh_read(f->arena, &file, f->diags));
    assert_diagnostic(f, SL_E_LIMIT, 0, 0, "more than 8388608 triangles");
}

static void test_bad_models_are_rejected_by_cause(void **state) {
    fixture *f = *state;
    const struct {
        const char *name, *text;
        sl_diag_code code;
        const char *message;
    } cases[] = {
        {"a.max", "anything", SL_E_UNSUPPORTED, ".obj .fbx"},
        {"a.obj", SQUARE "f 1 2 9\n", SL_E_FORMAT, "vertex"},
        {"a.obj", "v nan 0 0\n" SQUARE "f 1 2 3\n", SL_E_FORMAT, "finite"},
        {"a.obj", SQUARE "l 1 2\n", SL_E_FORMAT, "no visible triangles"},
        {"a.ply", "ply\nformat ascii 1.0\nelement vertex 4\n", SL_E_FORMAT, "a.ply"},
        {"a.ply", "ply\nformat ascii 1.0\nelement face 8388609\n", SL_E_LIMIT, "triangles"},
        {"a.obj", "\xFF\xFEv", SL_E_FORMAT, "UTF-16"},
        {"a.obj", SQUARE "f 1 2 x\n", SL_E_FORMAT, "line 5: expected a vertex index"},
        {"a.fbx", "text", SL_E_FORMAT, "no FBX header"},
    };
    for (size_t i = 0; i < SL_COUNT(cases); i++) {
        sl_read_desc file = {.path = fixture_write(f, cases[i].name, cases[i].text)};
        assert_null(sl_merged_mesh_read(f->arena, &file, f->diags));
        assert_diagnostic(f, cases[i].code, 0, 0, cases[i].message);
        clear_diagnostics(f);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(test_obj_is_mirrored_into_unity_space),
        FIXTURE_TEST(test_obj_objects_merge_into_the_default_group),
        FIXTURE_TEST(test_obj_reads_identically_however_it_is_saved),
        FIXTURE_TEST(test_missing_normals_are_smoothed_up_to_an_angle),
        FIXTURE_TEST(test_mirrored_uvs_do_not_share_tangents),
        FIXTURE_TEST(test_concave_polygons_cover_only_themselves),
        FIXTURE_TEST(test_huge_concave_polygon_is_rejected),
        FIXTURE_TEST(test_stl_and_ply_are_read),
        FIXTURE_TEST(test_materials_become_submeshes_and_side_files_are_recorded),
        FIXTURE_TEST(test_pipe_as_a_side_file_is_not_waited_for),
        FIXTURE_TEST(test_gltf_nodes_share_meshes_and_merge),
        FIXTURE_TEST(test_fbx_keeps_its_rotation_on_the_node),
        FIXTURE_TEST(test_too_many_triangles_are_rejected_unread),
        FIXTURE_TEST(test_bad_models_are_rejected_by_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
