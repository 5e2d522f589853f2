#include "assets/model/fbx/fbx.h"
#include "assets/model/fbx/records.h"
#include "support/fixture.h"

#include <string.h>

#define HEADER "; FBX 6.1.0 project file\nFBXHeaderExtension:  {\n\tFBXVersion: 6100\n}\n"
#define QUAD "Vertices: 0,0,0,1,0,0,1,1,0\n,0,1,0\nPolygonVertexIndex: 0,1,2,-4\n"
#define MESH(body) HEADER "Objects: {\nModel: \"Model::Tile\", \"Mesh\" {\n" body "}\n}\n"

static const sl_imported_model *read_bytes(fixture *f, sl_str bytes) {
    clear_diagnostics(f);
    bytes.data = sl_str_copy(f->arena, bytes);
    return sl_fbx_read(f->arena, "model.fbx", bytes, f->diags);
}

static const sl_imported_model *read_text(fixture *f, const char *text) {
    return read_bytes(f, sl_str_from_cstring(text));
}

static void assert_transforms_point(mat4s matrix, vec3s from, vec3s to) {
    assert_float_equal(glms_vec3_distance(glms_mat4_mulv3(matrix, from, 1), to), 0, 1e-5);
}

static void test_expands_layers_over_corners(void **state) {
    fixture *f = *state;
    const sl_imported_model *scene = read_text(
        f,
        MESH(QUAD
             "Shading: Y\r\n"
             "LayerElementNormal: 0 { MappingInformationType: \"ByPolygon\" Normals: 0,0,1 }\n"
             "LayerElementColor: 0 { MappingInformationType: \"ByVertice\"\n"
             "  Colors: 1,0,0,1, 0,1,0,1, 0,0,1,1, 1,1,1,.5 }\n"
             "LayerElementUV: 0 { MappingInformationType: \"ByPolygonVertex\"\n"
             "  ReferenceInformationType: \"IndexToDirect\" UV: .25,.5, 1,1 UVIndex: 1,0,-1,1 }\n"
             "LayerElementUV: 1 { MappingInformationType: \"AllSame\" UV: 7,8 }\n"));
    assert_no_errors(f);
    assert_float_equal(scene->meters_per_unit, 0.01, 1e-9);
    assert_int_equal(scene->up_axis, 1);
    assert_string_equal(scene->nodes.items[0].name, "Tile");
    const sl_imported_mesh *mesh = scene->nodes.items[0].mesh;
    assert_int_equal(mesh->polygons.count, 1);
    assert_int_equal(mesh->polygons.items[0].corner_count, 4);
    assert_int_equal(mesh->corner_points[3], 3);
    assert_float_equal(mesh->normals[3].z, 1, 0);
    assert_float_equal(mesh->colors[3].w, 0.5, 0);
    assert_float_equal(mesh->uvs[0][1].x, 0.25, 0);
    assert_float_equal(mesh->uvs[0][2].x, 0, 0);
    assert_float_equal(mesh->uvs[1][2].y, 8, 0);
    assert_null(mesh->uvs[2]);
}

static void test_rotates_about_the_pivot_in_order(void **state) {
    const sl_imported_model *scene =
        read_text(*state, MESH("Properties60: {\nProperty: \"RotationActive\", \"bool\", \"\",1\n"
                               "Property: \"RotationOrder\", \"enum\", \"\",5\n"
                               "Property: \"Lcl Rotation\", \"\", \"A+\",90,0,90\n"
                               "Property: \"PreRotation\", \"\", \"\",0,90,0\n"
                               "Property: \"RotationPivot\", \"\", \"\",0,0,5\n"
                               "Property: \"GeometricTranslation\", \"\", \"\",0,3,0\n}\n"));
    const sl_imported_node *node = scene->nodes.items;
    assert_null(node->mesh);
    assert_transforms_point(node->local, (vec3s){{1, 0, 5}}, (vec3s){{1, 0, 5}});
    assert_transforms_point(node->local, (vec3s){{0, 1, 5}}, (vec3s){{0, 0, 6}});
    assert_transforms_point(node->geometric, (vec3s){0}, (vec3s){{0, 3, 0}});
}

static void test_follows_connections(void **state) {
    const sl_imported_model *scene = read_text(
        *state, HEADER
        "Objects: {\nModel: \"Model::Copy\", \"Mesh\" {}\n"
        "Model: \"Model::Producer Top\", \"Camera\" {}\n"
        "Model: \"Model::Tile\", \"Mesh\" {\n" QUAD "NodeAttributeName: \"Geometry::Shape\"\n"
        "LayerElementMaterial: 0 { Materials: 1 } LayerElementTexture: 0 { TextureId: 0 } }\n"
        "Material: \"Material::A\" {} Material: \"Material::B\" {}\n"
        "Texture: \"Texture::T\" { FileName: \"C:\\maps\\wood.png\" }\n}\n"
        "Connections: {\nConnect: \"OO\", \"Model::Copy\", \"Model::Tile\"\n"
        "Connect: \"OO\", \"Geometry::Shape\", \"Model::Copy\"\n"
        "Connect: \"OO\", \"Material::A\", \"Model::Tile\"\n"
        "Connect: \"OO\", \"Material::B\", \"Model::Tile\"\n"
        "Connect: \"OO\", \"Texture::T\", \"Model::Tile\"\n}\n");
    assert_int_equal(scene->nodes.count, 2);
    const sl_imported_node *tile = &scene->nodes.items[0];
    const sl_imported_node *copy = &scene->nodes.items[1];
    assert_int_equal(tile->mesh->polygons.items[0].material, 1);
    assert_string_equal(scene->materials.items[tile->materials.items[1]].name, "B");
    assert_string_equal(
        sl_model_material_find(&scene->materials.items[tile->materials.items[1]], "_MainTex")
            ->texture.name,
        "C:\\maps\\wood.png");
    assert_int_equal(copy->parent, 0);
    assert_int_equal(copy->mesh->point_count, 4);
    assert_int_equal(copy->mesh->polygons.items[0].material, 0);
}

#define BYTES(literal) ((sl_str){literal, sizeof(literal) - 1})

/* Returns where it starts, for end_record. */
static size_t begin_record(sl_buf *out, const char *name, uint32_t value_count, sl_str values) {
    size_t start = out->count;
    const uint32_t header[] = {0, value_count, (uint32_t)values.length};
    sl_buf_add_str(out, SL_KEY_OF(header));
    sl_buf_printf(out, "%c%s", (char)strlen(name), name);
    sl_buf_add_str(out, values);
    return start;
}

static void end_record(sl_buf *out, size_t start, bool has_children) {
    if (has_children) {
        begin_record(out, "", 0, BYTES(""));
    }
    uint32_t end = (uint32_t)out->count;
    memcpy(out->items + start, &end, sizeof end);
}

static sl_str create_binary_triangle(sl_arena *arena) {
    sl_buf out = {.arena = arena};
    sl_buf_add_str(&out, BYTES("Kaydara FBX Binary  \0\x1A\0\xD4\x17\0\0"));
    size_t objects = begin_record(&out, "Objects", 0, BYTES(""));
    size_t model = begin_record(&out, "Model", 1, BYTES("S\x0B\0\0\0Tile\0\1Model"));
    sl_str points = BYTES("C\0C\0C\0"
                          "D\0\0\0\0\0\0\0\x40Y\0\0R\0\0\0\0C\0"
                          "C\0F\0\0\x40\x40L\0\0\0\0\0\0\0\0");
    end_record(&out, begin_record(&out, "Vertices", 10, points), false);
    sl_str corners = BYTES("I\0\0\0\0I\1\0\0\0I\xFD\xFF\xFF\xFF");
    end_record(&out, begin_record(&out, "PolygonVertexIndex", 3, corners), false);
    end_record(&out, model, true);
    end_record(&out, objects, true);
    return sl_buf_to_str(&out);
}

static void test_reads_binary_files(void **state) {
    fixture *f = *state;
    sl_str bytes = create_binary_triangle(f->arena);
    assert_int_equal(sl_fbx_get_version(bytes), 6100);
    const sl_imported_node *node = read_bytes(f, bytes)->nodes.items;
    assert_string_equal(node->name, "Tile");
    assert_float_equal(node->mesh->points[1].x, 2, 0);
    assert_float_equal(node->mesh->points[2].y, 3, 0);
    assert_int_equal(node->mesh->polygons.count, 1);
    for (size_t length = 0; length < bytes.length; length++) {
        assert_null(read_bytes(f, (sl_str){bytes.data, length}));
        assert_int_equal(f->diags->error_count, 1);
    }
}

static void test_reads_big_endian_files(void **state) {
    fixture *f = *state;
    sl_str bytes = BYTES("Kaydara FBX Binary  \0\x1A\1\0\0\x17\x70"
                         "\0\0\0\x32\0\0\0\1\0\0\0\5\5Scale"
                         "F\x40\x40\0\0");
    assert_int_equal(sl_fbx_get_version(bytes), 6000);
    const sl_fbx_record *root = sl_fbx_parse(f->arena, "old.fbx", bytes, f->diags);
    assert_no_errors(f);
    assert_float_equal(root->children->numbers.items[0], 3, 0);
}

static void test_rejects_corrupt_files(void **state) {
    static const struct {
        const char *text;
        sl_diag_code code;
        const char *part;
    } cases[] = {
        {MESH("Vertices: 0,0,0 PolygonVertexIndex: 0,1,-3"), SL_E_FORMAT, "point index"},
        {MESH(QUAD "LayerElementUV: 0 { UV: 0,0 }"), SL_E_FORMAT, "too few UV"},
        {HEADER "Objects: { Model: \"Model::Ti", SL_E_FORMAT, "unexpected end of file"},
        {HEADER "12", SL_E_FORMAT, "outside any record"},
        {HEADER, SL_E_FORMAT, "no Objects"},
        {"FBXVersion: 5800", SL_E_UNSUPPORTED, "5800 is too old"},
        {MESH("") "Connections: { Connect: \"OO\", \"Model::Tile\", \"Model::Tile\" }", SL_E_CYCLE,
         "'Tile' is its own ancestor"},
    };
    fixture *f = *state;
    for (size_t i = 0; i < SL_COUNT(cases); i++) {
        assert_null(read_text(f, cases[i].text));
        assert_diagnostic(f, cases[i].code, 0, 0, cases[i].part);
    }
    sl_buf deep = {.arena = f->arena};
    for (int i = 0; i < 1000; i++) {
        sl_buf_add(&deep, i ? "A: {" : HEADER);
    }
    assert_null(read_bytes(f, sl_buf_to_str(&deep)));
    assert_diagnostic(f, SL_E_LIMIT, 5, 0, "64 deep");
}

static void test_limits_what_nodes_share(void **state) {
    enum { NODES = 3000, PADDING = 100000 };
    fixture *f = *state;
    sl_buf text = {.arena = f->arena};
    sl_buf_printf(&text,
                  HEADER "Objects: { Geometry: \"Geometry::M\" { Vertices: 0 Note: \"%*s\" }\n",
                  PADDING, "");
    for (int i = 0; i < NODES; i++) {
        sl_buf_printf(&text, "Model: \"Model::%d\"\n", i);
    }
    sl_buf_add(&text, "} Connections: {\n");
    for (int i = 0; i < NODES; i++) {
        sl_buf_printf(&text, "Connect: \"OO\", \"Geometry::M\", \"Model::%d\"\n", i);
    }
    sl_buf_add(&text, "}");
    assert_null(read_bytes(f, sl_buf_to_str(&text)));
    assert_diagnostic(f, SL_E_LIMIT, 0, 0, "of repeated data");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(test_expands_layers_over_corners),
        FIXTURE_TEST(test_rotates_about_the_pivot_in_order),
        FIXTURE_TEST(test_follows_connections),
        FIXTURE_TEST(test_reads_binary_files),
        FIXTURE_TEST(test_reads_big_endian_files),
        FIXTURE_TEST(test_rejects_corrupt_files),
        FIXTURE_TEST(test_limits_what_nodes_share),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
