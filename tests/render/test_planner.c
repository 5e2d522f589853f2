/* test_planner.c: plans entire frames without OpenGL, and checks their commands. */
#include "gl/scene_fixture.h"
#include "render/planner.h"
#include "render/uniform_block.h"

#define CUBE "{" SHADED("cube", "matte") "}"
#define TWO_POINT_LIGHTS                                                                           \
    "{'type': 'point', 'position': [0, 0, -1]}, {'type': 'point', 'position': [1, 0, -1]}"

typedef struct planned_frame {
    sl_asset_cache *assets;
    sl_scene *scene;
    sl_planner *planner;
    const sl_plan *plan;
} planned_frame;

static planned_frame plan_scene(fixture *f, const char *keys, bool multipass) {
    write_matte(f);
    planned_frame frame = {sl_asset_cache_create(NULL), .planner = sl_planner_create()};
    frame.scene =
        sl_input_open(frame.assets, &(sl_input_desc){.path = write_scene(f, keys)}, f->diags);
    assert_no_errors(f);
    frame.plan = sl_plan_frame(frame.planner, frame.scene,
                               &(sl_plan_options){.multipass = multipass}, f->diags);
    assert_no_errors(f);
    return frame;
}

static void destroy_frame(planned_frame *frame) {
    sl_planner_destroy(frame->planner);
    sl_scene_destroy(frame->scene);
    sl_asset_cache_destroy(frame->assets);
}

/* One word for each command that draws, copies or computes. A render pass is its number of color
 * attachments, "z" if it has depth, and its draw count. */
static const char *describe_commands(fixture *f, const sl_plan *plan) {
    sl_buf text = {.arena = f->arena};
    for (size_t i = 0; i < plan->commands.count; i++) {
        const sl_plan_command *command = &plan->commands.items[i];
        if (command->kind != SL_PLAN_RENDER_PASS) {
            sl_buf_add(&text, command->kind == SL_PLAN_COPY ? "copy " : "probe ");
        } else if (command->render_pass->draws.count) {
            const sl_attachments *attachments = &command->render_pass->attachments;
            int color_count = 0;
            while (color_count < SL_MAX_COLOR_ATTACHMENTS && attachments->colors[color_count]) {
                color_count++;
            }
            sl_buf_printf(&text, "%d%s:%zu ", color_count, attachments->depth ? "z" : "",
                          command->render_pass->draws.count);
        }
    }
    return sl_str_copy(f->arena, sl_str_trim(sl_buf_to_str(&text)));
}

static void assert_commands(fixture *f, const char *keys, bool multipass, const char *expected) {
    planned_frame frame = plan_scene(f, keys, multipass);
    const char *actual = describe_commands(f, frame.plan);
    destroy_frame(&frame);
    assert_string_equal(actual, expected);
}

static void test_fusion_and_instancing_reduce_draws(void **state) {
    const char *keys =
        FLAT_VIEW ", 'lights': [" TWO_POINT_LIGHTS "], 'objects': [" CUBE "," CUBE "]";
    assert_commands(*state, keys, true, "1z:6");
    assert_commands(*state, keys, false, "1z:1");
}

static void test_shadow_passes_precede_the_camera(void **state) {
    assert_commands(*state, FLAT_VIEW ", 'lights': [{'shadows': 'hard'}], 'objects': [" CUBE "]",
                    true, "0z:1 0z:1 copy 1z:1 1z:1");
    assert_commands(*state, FLAT_VIEW ", 'lights': [{}], 'objects': [" CUBE "]", true, "1z:1");
}

/* The instance count of each draw to a single cascade, above a floor, with a cube at `cube_y`. */
static const char *describe_casters(fixture *f, float cube_y) {
    const char *keys = sl_format(
        f->arena,
        "'camera': {'position': [0, 3, -9], 'lookAt': [0, 0, 0]}, 'shadows': {'cascades': 1},"
        "'lights': [{'rotation': [60, 0, 0], 'shadows': 'hard'}], 'objects': [{'mesh': 'plane'},"
        "{'mesh': 'cube', 'position': [0, %g, 0]}, {'mesh': 'cube', 'position': [2, 1, 0],"
        " 'material': {'shader': 'Standard', 'properties': {'_Metallic': 1}}}]",
        cube_y);
    planned_frame frame = plan_scene(f, keys, false);
    const sl_render_pass *cascade = frame.plan->commands.items[1].render_pass;
    sl_buf text = {.arena = f->arena};
    for (size_t i = 0; i < cascade->draws.count; i++) {
        sl_buf_printf(&text, "%u", cascade->draws.items[i].instance_count);
    }
    destroy_frame(&frame);
    return sl_buf_to_str(&text).data;
}

static void test_casters_share_draws_and_skip_a_bare_floor(void **state) {
    assert_string_equal(describe_casters(*state, 1), "2");
    assert_string_equal(describe_casters(*state, -2), "12");
}

static void test_msaa_and_hdr_add_copies(void **state) {
    assert_commands(*state, FLAT_VIEW ", 'msaa': 4, 'hdr': true, 'objects': [" CUBE "]", false,
                    "1z:1 copy copy");
}

static void test_sky_probe_is_computed_before_it_is_sampled(void **state) {
    assert_commands(*state,
                    FLAT_VIEW ", 'skybox': {'shader': 'Skybox/Procedural'}, "
                              "'objects': [{'material': {'shader': 'Standard'}}]",
                    false, "1:1 1:1 1:1 1:1 1:1 1:1 probe 1z:1 1z:1");
}

static uint64_t plan_shadow_hash(fixture *f, float x) {
    const char *keys =
        sl_format(f->arena,
                  FLAT_VIEW ", 'lights': [{'type': 'spot', 'position': [0, 0, -3], 'shadows': "
                            "'hard'}], 'objects': [{%s, 'position': [%g, 0, 0]}]",
                  SHADED("cube", "matte"), x);
    planned_frame frame = plan_scene(f, keys, false);
    uint64_t hash = frame.plan->commands.items[0].render_pass->attachments.depth->content_hash;
    destroy_frame(&frame);
    return hash;
}

static void test_shadow_hash_depends_on_casters(void **state) {
    assert_int_equal(plan_shadow_hash(*state, 0), plan_shadow_hash(*state, 0));
    assert_int_not_equal(plan_shadow_hash(*state, 0), plan_shadow_hash(*state, 0.1F));
}

static void test_reported_fusion_matches_the_plan(void **state) {
    fixture *f = *state;
    static const struct {
        const char *material_keys, *source_factor;
        int outcome;
        size_t draw_count;
    } cases[] = {
        {"", "1", SL_FUSION_BASE_AND_LIGHTS, 1},
        {"", "2", SL_FUSION_NONE, 3},
        {", 'disabledPasses': ['ForwardBase']", "1", SL_FUSION_LIGHTS, 1},
    };
    write_shader(
        f, "a",
        sl_format(f->arena, "%s %s",
                  pass_text(f, "Tags { 'LightMode'='ForwardBase' }", "", "return 0;"),
                  pass_text(f, "Tags { 'LightMode'='ForwardAdd' } ZWrite Off Blend [_Src] One",
                            "#pragma multi_compile_fwdadd", "return _LightColor0;")));
    for (size_t i = 0; i < SL_COUNT(cases); i++) {
        const char *keys =
            sl_format(f->arena,
                      FLAT_VIEW ", 'lights': [" TWO_POINT_LIGHTS "], 'globals': {'_Src': %s}, "
                                "'objects': [{'material': {'shader': 'a.shader'%s}}]",
                      cases[i].source_factor, cases[i].material_keys);
        planned_frame frame = plan_scene(f, keys, false);
        const sl_material *material = frame.scene->materials.items[0];
        sl_fusion_result result = sl_material_evaluate_fusion(frame.scene, NULL, material,
                                                              material->shader->passes.items[1]);
        assert_int_equal(result.outcome, cases[i].outcome);
        assert_int_equal(sl_plan_get_draw_count(frame.plan), cases[i].draw_count);
        destroy_frame(&frame);
    }
}

static void test_pipeline_description_extends_uniforms_and_keywords(void **state) {
    fixture *f = *state;
    const sl_pipeline_desc pipeline = {
        .keywords = (const char *const[]){"_FIRST", "_SECOND", NULL},
        .uniforms = (const sl_pipeline_uniform[]){{"_Colors", SL_RATE_LIGHT, 1, 8}, {0}},
    };
    assert_int_equal(sl_pipeline_find_keyword(&pipeline, sl_str_from_cstring("_SECOND")),
                     SL_PIPELINE_KEYWORD(1));
    assert_int_equal(sl_pipeline_find_keyword(&pipeline, sl_str_from_cstring("SPOT")),
                     SL_KEYWORD_SPOT);
    sl_uniform_block *block = sl_uniform_block_create(
        f->arena, sl_uniform_layout_create(f->arena, &pipeline), SL_RATE_LIGHT);
    assert_ptr_equal(sl_uniform_block_get_rows(block, SL_PIPELINE_UNIFORM(0)) + 8,
                     block->rows + block->row_count);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(test_fusion_and_instancing_reduce_draws),
        FIXTURE_TEST(test_shadow_passes_precede_the_camera),
        FIXTURE_TEST(test_casters_share_draws_and_skip_a_bare_floor),
        FIXTURE_TEST(test_msaa_and_hdr_add_copies),
        FIXTURE_TEST(test_sky_probe_is_computed_before_it_is_sampled),
        FIXTURE_TEST(test_shadow_hash_depends_on_casters),
        FIXTURE_TEST(test_reported_fusion_matches_the_plan),
        FIXTURE_TEST(test_pipeline_description_extends_uniforms_and_keywords),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
