/* test_fusion.c: for shaders of many styles, what is proved, and that the picture is the plain
 * path's.
 */
#include "support/render_fixture.h"

#include <string.h>

/* A ForwardBase and a ForwardAdd pass from one text. `vertex` may set o.extra, and `fragment`
 * changes `color`, which starts as Lambert's term. */
typedef struct fusion_case {
    const char *vertex, *fragment, *declarations;
    const char *add_state;
    const char *surface;     /* in place of all the above */
    const char *shader;      /* or a built-in shader's name */
    const char *scene;       /* further keys */
    const char *local_light; /* further keys of the lamps */

    const char
        *failure_reason; /* part of the reason why the base pass is not fused; NULL if it is */
    bool lights_fuse;    /* despite the refusal */
    bool reaches_beyond_range, moves;
    int extra_tolerance;
    int capacity; /* if it is limited by varyings */
} fusion_case;

static const char two_passes[] =
    "CGINCLUDE\n"
    "#include \"Lighting.cginc\"\n#include \"AutoLight.cginc\"\n"
    "float _Three; %s\n"
    "struct v2f { float4 pos : SV_POSITION; float3 normal : NORMAL; float3 world : TEXCOORD0;\n"
    "             float4 extra : TEXCOORD1; LIGHTING_COORDS(2, 3) };\n"
    "v2f vert(appdata_tan v) {\n"
    "    v2f o; %s;\n"
    "    o.pos = UnityObjectToClipPos(v.vertex);\n"
    "    o.normal = UnityObjectToWorldNormal(v.normal);\n"
    "    o.world = mul(unity_ObjectToWorld, v.vertex);\n"
    "    TRANSFER_VERTEX_TO_FRAGMENT(o) return o; }\n"
    "float4 frag(v2f i) : SV_Target {\n"
    "    float3 n = normalize(i.normal), l = normalize(UnityWorldSpaceLightDir(i.world));\n"
    "    float3 light = _LightColor0.rgb * LIGHT_ATTENUATION(i);\n"
    "    float4 color = float4(light * saturate(dot(n, l)), 1);\n"
    "    %s; return color; }\n"
    "ENDCG\n"
    "Pass { Tags { \"LightMode\"=\"ForwardBase\" } CGPROGRAM\n"
    "#pragma vertex vert\n#pragma fragment frag\n#pragma multi_compile_fwdbase\nENDCG }\n"
    "Pass { Tags { \"LightMode\"=\"ForwardAdd\" } Blend One One ZWrite Off %s CGPROGRAM\n"
    "#pragma vertex vert\n#pragma fragment frag\n#pragma multi_compile_fwdadd\nENDCG }\n";

static const char *default_to_empty(const char *text) {
    return text ? text : "";
}

static const char *write_shader(fixture *f, const fusion_case *s) {
    const char *body = s->surface
                           ? sl_format(f->arena, "CGPROGRAM\n%s\nENDCG", s->surface)
                           : sl_format(f->arena, two_passes, default_to_empty(s->declarations),
                                       default_to_empty(s->vertex), default_to_empty(s->fragment),
                                       default_to_empty(s->add_state));
    fixture_write(f, "a.shader",
                  sl_format(f->arena,
                            "Shader \"A\" { Properties { _Three (\"\", Float) = 3 _Grey (\"\", 2D) "
                            "= \"gray\" {} }\n"
                            "SubShader { %s } Fallback \"VertexLit\" }",
                            body));
    return "a.shader";
}

/* Three spheres and a floor under a sun and six lamps, whose ranges end within the picture. */
static const char *write_scene(fixture *f, const fusion_case *s) {
    sl_buf text = {.arena = f->arena};
    fixture_write(
        f, "material.json",
        sl_format(f->arena, "{\"shader\": \"%s\"}", s->shader ? s->shader : write_shader(f, s)));
    sl_buf_printf(
        &text,
        "{%s \"size\": [96, 72], \"camera\": {\"position\": [0, 3, -4], \"lookAt\": [0, 0, 0]},\n"
        "\"lights\": [{\"type\": \"directional\", \"rotation\": [50, -30, 0], \"intensity\": 0.3,"
        " \"shadows\": \"%s\"}",
        default_to_empty(s->scene), s->shader ? "hard" : "none");
    for (int i = 0; i < 6; i++) {
        sl_buf_printf(&text,
                      ",\n{%s, \"position\": [%g, 1.2, %g], \"range\": 2.5, \"color\": [%g, 0.7, "
                      "%g], \"intensity\": 2}",
                      s->local_light ? s->local_light : "\"type\": \"point\"", i * 0.7 - 1.8,
                      i % 3 * 0.8 - 1, i / 5.0, 1 - i / 5.0);
    }
    sl_buf_add(&text, "],\n\"objects\": [{\"mesh\": \"plane\", \"material\": \"material.json\"}");
    for (int i = 0; i < 3; i++) {
        sl_buf_printf(
            &text,
            ",\n{\"mesh\": \"sphere\", \"position\": [%g, 0.5, 0], \"rotation\": [%d, 20, 0],"
            " \"scale\": [1, 0.8, 1], \"material\": \"material.json\"}",
            i * 1.3 - 1.3, i * 40);
    }
    sl_buf_add(&text, "]}");
    return fixture_write(f, "scene.json", sl_buf_to_str(&text).data);
}

static void assert_fusion_result(fixture *f, const sl_input_desc *input, const fusion_case *s) {
    sl_asset_cache *assets = sl_asset_cache_create(NULL);
    sl_scene *scene = sl_input_open(assets, input, f->diags);
    assert_no_errors(f);
    const sl_material *material = scene->objects.items[0].materials.items[0];
    sl_fusion_result result =
        sl_material_evaluate_fusion(scene, NULL, material, material->shader->passes.items[1]);
    assert_contains(result.reason ? result.reason : "it fuses",
                    s->failure_reason ? s->failure_reason : "it fuses");
    assert_int_equal(result.outcome, !s->failure_reason ? SL_FUSION_BASE_AND_LIGHTS
                                     : s->lights_fuse   ? SL_FUSION_LIGHTS
                                                        : SL_FUSION_NONE);
    if (result.program) {
        assert_int_equal(result.program->has_standard_vertex_transform, !s->moves);
        assert_int_equal(result.program->lights.is_zero_beyond_range,
                         !s->reaches_beyond_range && !s->moves);
        assert_in_range(result.program->lights.capacity, s->capacity ? s->capacity : 16,
                        s->capacity ? s->capacity : 32);
    }
    sl_scene_destroy(scene);
    sl_asset_cache_destroy(assets);
}

static void assert_fusion_case(fixture *f, fusion_case s) {
    sl_input_desc input = {.path = write_scene(f, &s)};
    const sl_image *multipass = try_render(f, &input, &(sl_plan_options){.multipass = true});
    size_t multipass_draw_count = f->render_fixture->draws;
    const sl_image *fused = try_render(f, &input, &(sl_plan_options){0});
    assert_no_errors(f);
    assert_fusion_result(f, &input, &s);
    assert_in_range(compute_max_difference(multipass, fused), 0, 1 + s.extra_tolerance);
    if (!s.failure_reason) {
        assert_true(f->render_fixture->draws < multipass_draw_count);
    }
    vec4s lit_floor = get_pixel(fused, 0.5F, 0.35F);
    assert_true(lit_floor.g > 0.05F && lit_floor.g < 1);
}

static void test_light_coordinates_from_the_vertex_stage(void **state) {
    assert_fusion_case(*state, (fusion_case){0});
    assert_fusion_case(
        *state,
        (fusion_case){.local_light =
                          "\"type\": \"spot\", \"rotation\": [80, 0, 0], \"spotAngle\": 100"});
    assert_fusion_case(
        *state, (fusion_case){.local_light = "\"type\": \"directional\", \"rotation\": [2, 0, 0]"});
}

static void test_tangent_space_light_directions(void **state) {
    assert_fusion_case(
        *state,
        (fusion_case){
            .vertex =
                "TANGENT_SPACE_ROTATION; o.extra.xyz = mul(rotation, ObjSpaceLightDir(v.vertex))",
            .fragment =
                "color.rgb = light * saturate(dot(normalize(i.extra.xyz), float3(.3, .2, .9)))"});
}

static void test_lighting_in_the_vertex_stage(void **state) {
    assert_fusion_case(
        *state, (fusion_case){.vertex = "o.extra.xyz = normalize(WorldSpaceLightDir(v.vertex))",
                              .fragment = "color.rgb = light * saturate(dot(n, i.extra.xyz))",
                              .capacity = 4});
}

static void test_falloff_from_the_texture(void **state) {
    assert_fusion_case(
        *state,
        (fusion_case){.fragment = "\n#ifdef POINT\n"
                                  "float3 at = mul(unity_WorldToLight, float4(i.world, 1));\n"
                                  "color.rgb = _LightColor0 * tex2D(_LightTexture0, dot(at, "
                                  "at).rr).UNITY_ATTEN_CHANNEL;\n"
                                  "#endif\n"});
}

static void test_light_beyond_its_range(void **state) {
    assert_fusion_case(
        *state, (fusion_case){.fragment = "color.rgb += 0.03", .reaches_beyond_range = true});
}

static void test_each_light_is_clamped(void **state) {
    assert_fusion_case(*state,
                       (fusion_case){.fragment = "color.rgb = light * (dot(n, l) * 4 - 2.5)"});
}

static void test_branches_loops_and_jumps(void **state) {
    assert_fusion_case(
        *state,
        (fusion_case){
            .declarations =
                "static const float steps[4] = {.1, .3, .5, .8}; static int calls;\n"
                "float band(float x, inout float spare) {\n"
                "    calls++;\n"
                "    for (int k = 0; k < 4; k++) {\n"
                "        if (k == _Three - 2) continue;\n"
                "        if (x < steps[k]) return steps[k];\n"
                "        if (k >= _Three) break;\n"
                "        spare += 0.1; }\n"
                "    switch ((int)(x * 20)) { case 16: case 17: spare = 0; x = 0.2; break;\n"
                "                             default: return steps[calls + _Three - 2]; }\n"
                "    return x; }",
            .fragment = "float spare = 0.4, level = band(dot(n, l), spare); color.rgb = "
                        "light * float3(level, spare, 1)"});
}

static void test_cutouts(void **state) {
    assert_fusion_case(
        *state, (fusion_case){.fragment = "clip(0.8 - abs(n.x));\n#ifdef UNITY_PASS_FORWARDADD\nif "
                                          "(l.x > 0.6) discard;\n#endif\n"});
}

static void test_moved_vertices(void **state) {
    assert_fusion_case(
        *state,
        (fusion_case){.vertex = "v.vertex.x += sin(v.vertex.y * _Three) * 0.2", .moves = true});
}

static void test_other_targets(void **state) {

    assert_fusion_case(*state, (fusion_case){.scene = "\"colorSpace\": \"linear\","});
    assert_fusion_case(*state, (fusion_case){.scene = "\"hdr\": true,"});
}

static void test_surface_shaders(void **state) {
    assert_fusion_case(
        *state,
        (fusion_case){
            .surface =
                "#pragma surface surf BlinnPhong\n"
                "sampler2D _Grey; struct Input { float2 uv_Grey; };\n"
                "void surf(Input i, inout SurfaceOutput o) { o.Albedo = tex2D(_Grey, i.uv_Grey);\n"
                "    o.Normal = float3(sin(i.uv_Grey * 20) * 0.3, 1); o.Specular = 0.2; o.Gloss = "
                "1; }",
            .scene = "\"fog\": {\"mode\": \"exp\", \"color\": [1, 0, 0], \"density\": 0.1},"});
}

static void test_standard_under_a_shadowed_main_light(void **state) {
    assert_fusion_case(*state, (fusion_case){.shader = "Standard"});
}

static void test_transparent_surfaces_fuse_only_their_lights(void **state) {
    assert_fusion_case(
        *state,
        (fusion_case){
            .surface =
                "#pragma surface surf Lambert alpha:fade\nstruct Input { float3 worldPos; };\n"
                "void surf(Input i, inout SurfaceOutput o) { o.Albedo = 0.8; o.Alpha = 0.6; }",
            .failure_reason = "not opaque",
            .lights_fuse = true});
}

static void test_passes_that_cover_other_pixels_stay_apart(void **state) {
    assert_fusion_case(
        *state,
        (fusion_case){.vertex = "\n#ifdef UNITY_PASS_FORWARDADD\nv.vertex.xyz *= 1.1;\n#endif\n",
                      .failure_reason = "vertex positions are not computed as",
                      .lights_fuse = true,
                      .moves = true});
    assert_fusion_case(
        *state, (fusion_case){
                    .fragment = "\n#ifdef UNITY_PASS_FORWARDBASE\nclip(0.8 - abs(n.x));\n#endif\n",
                    .failure_reason = "pixels that the base pass discards",
                    .lights_fuse = true,
                    .reaches_beyond_range = true /* its alpha does */});
}

static void test_some_passes_cannot_loop(void **state) {
    assert_fusion_case(*state, (fusion_case){.vertex = "v.vertex.x += _LightColor0.r * 0.1",
                                             .failure_reason = "positions depend on the light"});
    assert_fusion_case(
        *state, (fusion_case){.fragment = "for (int k = 0; k < _Three; k++) color.rgb *= 0.9",
                              .failure_reason = "no small constant bound"});
    assert_fusion_case(*state, (fusion_case){.add_state = "Blend OneMinusDstColor One",
                                             .failure_reason = "does not blend with"});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(test_light_coordinates_from_the_vertex_stage),
        FIXTURE_TEST(test_tangent_space_light_directions),
        FIXTURE_TEST(test_lighting_in_the_vertex_stage),
        FIXTURE_TEST(test_falloff_from_the_texture),
        FIXTURE_TEST(test_light_beyond_its_range),
        FIXTURE_TEST(test_each_light_is_clamped),
        FIXTURE_TEST(test_branches_loops_and_jumps),
        FIXTURE_TEST(test_cutouts),
        FIXTURE_TEST(test_moved_vertices),
        FIXTURE_TEST(test_other_targets),
        FIXTURE_TEST(test_surface_shaders),
        FIXTURE_TEST(test_standard_under_a_shadowed_main_light),
        FIXTURE_TEST(test_transparent_surfaces_fuse_only_their_lights),
        FIXTURE_TEST(test_passes_that_cover_other_pixels_stay_apart),
        FIXTURE_TEST(test_some_passes_cannot_loop),
    };
    return cmocka_run_group_tests(tests, render_fixture_set_up, render_fixture_tear_down);
}
