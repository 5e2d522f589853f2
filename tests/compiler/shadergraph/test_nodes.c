/* test_nodes.c: draws each row of nodes.tsv, and compares the node's output with the row's value.
 */
#include "graph_builder.h"

#include "assets/image/image.h"
#include "compiler/shadergraph/node_table.h"
#include "support/render_fixture.h"

#include <stdlib.h>
#include <string.h>

/* One shader computes a batch of cases, each in its own column of the image. A column is the
 * distance from the expected value, times GAIN, plus a base level that shows that it was drawn. */
enum { BATCH_SIZE = 24, COLUMN_WIDTH = 3, GAIN = 20, BASE_LEVEL = 51, TOLERANCE = 8 };

typedef struct node_case {
    const char *type, *slots, *fields, *expected;
    int output_id;
    bool needs_center; /* it depends on the pixel's position, so it is drawn alone */
} node_case;

typedef SL_LIST(node_case) node_cases;

static node_cases read_cases(fixture *f) {
    sl_string_list lines = {0};
    sl_split(f->arena,
             fixture_read(f, get_project_path(f, "tests/compiler/shadergraph/nodes.tsv")).data,
             "\n", &lines);
    node_cases cases = {0};
    for (size_t i = 0; i < lines.count; i++) {
        sl_string_list columns = {0};
        sl_split(f->arena, lines.items[i], "\t", &columns);
        if (*lines.items[i] != '#') {
            assert_int_equal(columns.count, 5);
            const char *const *c = columns.items;
            int output_id = (int)strtol(c[3], NULL, 10);
            SL_PUSH(f->arena, &cases,
                    (node_case){c[0] + (*c[0] == '@'), c[1], *c[2] == '-' ? "" : c[2], c[4],
                                output_id, *c[0] == '@'});
        }
    }
    return cases;
}

/* Texel i, in the order of storage, is (40 + 30 i, 200 - 20 i, 90, 255 - 40 i). */
static void write_texture(fixture *f, const char *name, int width, int height) {
    sl_image *image = sl_image_create(f->arena, &(sl_image){.width = width, .height = height});
    for (int i = 0; i < width * height; i++) {
        memcpy(image->bytes + (size_t)i * 4,
               (uint8_t[]){40 + 30 * i, 200 - 20 * i, 90, 255 - 40 * i}, 4);
    }
    fixture_write_bytes(f, name, sl_image_encode_png(f->arena, image, true));
}

static int add_difference(graph_builder *graph, const node_case *test) {
    int node = add_node(graph, test->type, test->fields, "%s", test->slots);
    int distance =
        add_node(graph, "DistanceNode", "", "0:DynamicVector@%d.%d 1:DynamicVector=%s >2:Vector1",
                 node, test->output_id, test->expected);
    return add_node(graph, "RemapNode", "",
                    "0:DynamicVector@%d.2 1:Vector2=0,1 2:Vector2=0.2,%d.2 >3:DynamicVector",
                    distance, GAIN);
}

static const char *write_batch_graph(fixture *f, const node_case *cases, size_t case_count,
                                     const char *subtarget) {
    graph_builder graph = create_graph_builder(f->arena);
    add_input(&graph, &graph.properties, "Texture2DShaderProperty", "_Map", "");
    add_input(&graph, &graph.properties, "Texture2DShaderProperty", "_Tiled",
              "'useTilingAndOffset': true");
    add_input(&graph, &graph.properties, "CubemapShaderProperty", "_Cube", "");
    add_input(&graph, &graph.properties, "Texture3DShaderProperty", "_Volume", "");
    add_input(&graph, &graph.properties, "Texture2DArrayShaderProperty", "_Array", "");
    int screen = add_node(&graph, "ScreenPositionNode", "'m_ScreenSpaceType': 4", ">0:Vector4");
    int result = add_difference(&graph, &cases[0]);
    for (size_t i = 1; i < case_count; i++) {
        int is_selected =
            add_node(&graph, "ComparisonNode", "'m_ComparisonType': 4",
                     "0:Vector1@%d.0 1:Vector1=%zu >2:Boolean", screen, i * COLUMN_WIDTH);
        int difference = add_difference(&graph, &cases[i]);
        result =
            add_node(&graph, "BranchNode", "",
                     "0:Boolean@%d.2 1:DynamicVector@%d.3 2:DynamicVector@%d.3 >3:DynamicVector",
                     is_selected, difference, result);
    }
    ADD_BLOCK(&graph, "SurfaceDescription.BaseColor", "0:ColorRGB@%d.3", result);
    const char *name = sl_format(f->arena, "%u.shadergraph",
                                 (unsigned)sl_hash(graph.objects.items, graph.objects.count, 0));
    fixture_write(f, name, finish_graph(&graph, subtarget, ""));
    return name;
}

/* The head of nodes.tsv describes this scene. Returns the number of cases that fail. */
static size_t run_batch(fixture *f, const node_case *cases, size_t case_count,
                        const char *subtarget) {
    const char *shader = write_batch_graph(f, cases, case_count, subtarget);
    size_t size = case_count * COLUMN_WIDTH;
    const char *scene = sl_format(
        f->arena,
        "{\"size\": [%zu, %zu], \"time\": 2, \"ambient\": {\"sky\": [0.1, 0.2, 0.3], "
        "\"equator\": [0.1, 0.2, 0.3], \"ground\": [0.1, 0.2, 0.3]}, "
        "\"fog\": {\"mode\": \"linear\", \"start\": 1, \"end\": 9, \"color\": [0.5, 0.25, 1]}, "
        "\"lights\": [{\"type\": \"directional\", \"rotation\": [30, 0, 0]}], "
        "\"camera\": {\"position\": [0, 0, -5], \"orthoSize\": 1, "
        "\"near\": 1, \"far\": 11, \"background\": [1, 1, 1]}, \"objects\": [{\"mesh\": \"quad\", "
        "\"position\": [0.5, 0, 1], \"rotation\": [0, 0, 90], \"scale\": [4, 4, 2], \"material\": "
        "{\"shader\": \"%s\", \"properties\": {\"_Map\": \"square.png\", \"_Tiled\": {\"file\": "
        "\"square.png\", \"tiling\": [2, 3], \"offset\": [0.25, 0]}, \"_Cube\": \"six.png\", "
        "\"_Volume\": \"six.png\", \"_Array\": \"six.png\"}}}]}",
        size, size, shader);
    const sl_image *image =
        render_file(f, fixture_write(f, sl_format(f->arena, "%s.json", shader), scene));
    size_t failure_count = 0;
    for (size_t i = 0; i < case_count; i++) {
        float level = get_pixel(image, (i + 0.5F) / case_count, 0.5F).x * UINT8_MAX;
        if (fabsf(level - BASE_LEVEL) > TOLERANCE) {
            print_message("%s (%s) output %d differs from %s by %g\n", cases[i].type,
                          cases[i].fields, cases[i].output_id, cases[i].expected,
                          (level - BASE_LEVEL) / UINT8_MAX / GAIN);
            failure_count++;
        }
    }
    return failure_count;
}

static void write_textures(fixture *f) {
    write_texture(f, "square.png", 2, 2);
    write_texture(f, "six.png", 6, 1);
}

static void test_nodes_give_expected_values(void **state) {
    fixture *f = *state;
    write_textures(f);
    node_cases cases = read_cases(f);
    size_t failure_count = 0;
    for (size_t start = 0, end = 0; start < cases.count; start = end) {
        end = start + 1;
        while (end < cases.count && end - start < BATCH_SIZE && !cases.items[start].needs_center &&
               !cases.items[end].needs_center) {
            end++;
        }
        failure_count += run_batch(f, cases.items + start, end - start, "UniversalUnlitSubTarget");
    }
    assert_int_equal(failure_count, 0);
}

static void test_wrong_expected_value_fails(void **state) {
    fixture *f = *state;
    write_textures(f);
    const char *slots = "0:DynamicVector=1,2 1:DynamicVector=3 >2:DynamicVector";
    const node_case cases[] = {{"AddNode", slots, "", "4,5", 2},
                               {"AddNode", slots, "", "4,5.003", 2}};
    assert_int_equal(run_batch(f, cases, SL_COUNT(cases), "BuiltInUnlitSubTarget"), 1);
}

static void test_every_table_row_has_a_case(void **state) {
    fixture *f = *state;
    node_cases cases = read_cases(f);
    const char *other_tests =
        fixture_read(f, get_project_path(f, "tests/compiler/shadergraph/test_graph_files.c")).data;
    const sl_node_definition *definition = NULL;
    for (unsigned i = 0; (definition = sl_node_definition_get(i)); i++) {
        size_t j = 0;
        while (j < cases.count && strcmp(cases.items[j].type, definition->type_name) != 0) {
            j++;
        }
        /* The builder makes the matrix constants, and nodes that need more of a scene are there. */
        bool is_matrix_constant = strlen(definition->type_name) == strlen("Matrix2Node") &&
                                  sl_starts_with(definition->type_name, "Matrix");
        if (j == cases.count && !is_matrix_constant &&
            !strstr(other_tests, definition->type_name)) {
            fail_msg("no test draws %s", definition->type_name);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(test_nodes_give_expected_values),
        FIXTURE_TEST(test_wrong_expected_value_fails),
        FIXTURE_TEST(test_every_table_row_has_a_case),
    };
    return cmocka_run_group_tests(tests, render_fixture_set_up, render_fixture_tear_down);
}
