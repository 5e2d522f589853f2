/* Fixed-function passes on real OpenGL. */
#include "scene_fixture.h"

typedef struct fixed_case {
    const char *commands;
    vec3s expected;
    const char *scene;
} fixed_case;

static void check(fixture *f, const fixed_case *cases, size_t count) {
    for (const fixed_case *c = cases; c < cases + count; c++) {
        assert_stage_color(f, sl_format(f->arena, "Pass { %s }", c->commands), c->scene,
                           c->expected);
    }
}

/* primary is (0.6, 0.2, 0.4, 0.25), constant is (0.2, 0.4, 0.8, 0.5), and texture is 0.498. */
#define COMBINE(formula)                                                                           \
    "Color (.6, .2, .4, .25) SetTexture [_MainTex] { constantColor [_Color] combine " formula " }"
#define THEN(formula) " SetTexture [_MainTex] { combine " formula " }"

static void combiners(void **state) {
    static const fixed_case cases[] = {
        {"", {1, 1, 1}},
        {"Color (0, [_Half], 1)", {0, .5F, 1}},
        {"SetTexture [_MainTex]", {.498F, .498F, .498F}},
        {COMBINE("one - previous"), {.4F, .8F, .6F}},
        {COMBINE("constant * primary alpha QUAD"), {.2F, .4F, .8F}},
        {COMBINE("constant lerp(primary) texture"), {.4235F, .4735F, .5735F}},
        {COMBINE("constant * primary + texture"), {.548F, .598F, .698F}},
        /* Nothing is clamped between stages. */
        {COMBINE("constant + primary") THEN("previous - texture"), {.302F, .102F, .702F}},
        {COMBINE("texture, constant * primary DOUBLE") THEN("previous alpha"), {.25F, .25F, .25F}},
        {COMBINE("primary") THEN("texture DOUBLE, previous") THEN("previous alpha"),
         {.5F, .5F, .5F}},
    };
    check(*state, cases, SL_COUNT(cases));
}

static void lighting(void **state) {
    static const fixed_case cases[] = {
        {"Lighting On Material { Diffuse [_Color] Ambient (1, 1, 0) Emission (0, 0, .1) }",
         {.1F, .15F, .3F}},
        {"Lighting On ColorMaterial AmbientAndDiffuse", {.3F, .3F, .3F}},
        {"Lighting [_Half] ColorMaterial Emission" THEN("primary * texture"),
         {.498F, .498F, .498F}},
        /* At each corner, the half vector is 9.7 degrees from the normal. */
        {"Lighting On SeparateSpecular On Material { Specular [_SpecColor] Shininess [_Half] "
         "}" THEN("primary * texture"),
         {.099F, .049F, 0}},
        {"Lighting On Material { Specular [_SpecColor] Shininess .01 }", {0, 0, 0}},
        {"Lighting On Material { Diffuse (1, 1, 1) }",
         {.25F, 0, 0},
         "\"lights\": [{\"type\": \"spot\", \"position\": [0, 0, -100], \"range\": 500, \"color\": "
         "[1, 0, 0]},"
         "{\"type\": \"spot\", \"position\": [0, 0, -100], \"range\": 500, \"rotation\": [0, 20, "
         "0]}]"},
    };
    check(*state, cases, SL_COUNT(cases));
}

static void alpha_test_and_fog(void **state) {
    static const fixed_case cases[] = {
        {"Color [_Color] AlphaTest Greater [_Half]", {.2F, .4F, .6F}},
        {"Color [_Color] AlphaTest GEqual .5", {.2F, .4F, .8F}},
        {"Color [_Color] AlphaTest Never", {.2F, .4F, .6F}},
        /* Fog goes by each corner's distance, 2.12, not by depth. */
        {"Color (0, 0, 1)", {.53F, 0, .47F}, HALF_RED_FOG},
        {"Color (0, 0, 1) Fog { Mode Off }", {0, 0, 1}, HALF_RED_FOG},
    };
    check(*state, cases, SL_COUNT(cases));
}

static void a_program_overrules_the_commands(void **state) {
    assert_stage_color(
        *state,
        "Pass { Lighting On AlphaTest Never Color (1, 0, 0) CGPROGRAM\n"
        "#pragma vertex vert_img\n#pragma fragment frag\n#include \"UnityCG.cginc\"\n"
        "fixed4 frag() : COLOR { return .7; }\nENDCG }",
        NULL, (vec3s){.7F, .7F, .7F});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(combiners),
        FIXTURE_TEST(lighting),
        FIXTURE_TEST(alpha_test_and_fog),
        FIXTURE_TEST(a_program_overrules_the_commands),
    };
    return cmocka_run_group_tests(tests, render_fixture_set_up, render_fixture_tear_down);
}
