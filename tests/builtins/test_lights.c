/* AutoLight.cginc's two styles of attenuation, and the shadows that built-in shaders cast. */
#include "scene_fixture.h"

#include <string.h>

/* Red is the older style's attenuation, and green the newer's. */
static const char attenuation_shader[] =
    "Shader \"Attenuation\" { SubShader {\n"
    "Pass { Tags { \"LightMode\" = \"ForwardBase\" } Color (0, 0, 0, 1) }\n"
    "Pass { Tags { \"LightMode\" = \"ForwardAdd\" } Blend One One\n"
    "CGPROGRAM\n"
    "#pragma vertex vert\n#pragma fragment frag\n#pragma multi_compile_fwdadd_fullshadows\n"
    "#include \"UnityCG.cginc\"\n#include \"AutoLight.cginc\"\n"
    "struct v2f { float4 pos : SV_POSITION; float3 world : TEXCOORD0; LIGHTING_COORDS(1, 2) };\n"
    "v2f vert(appdata_base v) { v2f o; o.pos = UnityObjectToClipPos(v.vertex);\n"
    "  o.world = mul(unity_ObjectToWorld, v.vertex); TRANSFER_VERTEX_TO_FRAGMENT(o) return o; }\n"
    "float4 frag(v2f i) : SV_Target { UNITY_LIGHT_ATTENUATION(newer, i, i.world)\n"
    "  return float4(LIGHT_ATTENUATION(i), newer, 0, 1); }\n"
    "ENDCG\n} } }\n";

/* Looks at a wall at z = 0 from between it and a blocker, which covers the right half of whatever
 * a light on the z axis shines on. Pixels are 0.2 apart, and the middle one is at the origin. */
static const sl_image *render_wall(fixture *f, const char *wall, const char *light,
                                   const char *blocker) {
    return render_scene(
        f, sl_format(f->arena,
                     "{'size': [21, 21], 'ambient': [0, 0, 0], 'lights': [{%s}],"
                     " 'camera': {'position': [0, 0, -0.9], 'orthoSize': 2.1, 'far': 20},"
                     " 'objects': [{'mesh': 'quad', 'scale': [5, 5, 1], 'material': {%s}},"
                     "   {'mesh': 'quad', 'position': [2, 0, -1], 'scale': [4, 4, 1],"
                     "    'material': {%s}}]}",
                     light, wall, blocker));
}

static void assert_at(const sl_image *image, float x, vec3s expected) {
    assert_pixel(image, 0.5F + x / 4.2F, 0.5F, expected, 2);
}

static void assert_attenuation(const sl_image *image, float x, float expected) {
    assert_at(image, x, (vec3s){{expected, expected, 0}});
}

static const sl_image *render_attenuation(fixture *f, const char *light) {
    fixture_write(f, "wall.shader", attenuation_shader);
    return render_wall(f, "'shader': 'wall.shader'",
                       sl_format(f->arena, "'position': [0, 0, -2], %s", light),
                       "'shader': 'VertexLit'");
}

static void test_stray_fwdbase_pragma_ends_the_falloff(void **state) {
    fixture *f = *state;
    const char *pragmas = strstr(attenuation_shader, "#pragma");
    fixture_write(f, "wall.shader",
                  sl_format(f->arena, "%.*s#pragma multi_compile_fwdbase\n%s",
                            (int)(pragmas - attenuation_shader), attenuation_shader, pragmas));
    const sl_image *image =
        render_wall(f, "'shader': 'wall.shader'", "'type': 'point', 'position': [0, 0, -2]",
                    "'shader': 'VertexLit'");
    assert_attenuation(image, 2, 1);
}

/* With a range of 10, the falloff at distance d is 1 / (1 + d^2 / 4). */
static void test_point_lights(void **state) {
    const sl_image *plain = render_attenuation(*state, "'type': 'point'");
    assert_attenuation(plain, 0, 0.5F);
    assert_attenuation(plain, 2, 1 / 3.0F);

    const sl_image *shadowed = render_attenuation(*state, "'type': 'point', 'shadows': 'soft'");
    assert_attenuation(shadowed, -2, 1 / 3.0F);
    assert_attenuation(shadowed, 1, 0);

    assert_attenuation(render_attenuation(*state, "'type': 'point', 'range': 2"), 0, 0);
}

static void test_spot_lights(void **state) {
    const sl_image *image =
        render_attenuation(*state, "'type': 'spot', 'spotAngle': 80, 'shadows': 'soft'");
    assert_attenuation(image, -0.6F, 1 / 2.09F);
    assert_attenuation(image, -2, 0);
    assert_attenuation(image, 0.6F, 0);
}

static float light_behind(fixture *f, const char *shader, const char *properties) {
    const sl_image *image =
        render_wall(f, "'shader': 'Diffuse'", "'type': 'directional', 'shadows': 'soft'",
                    sl_format(f->arena, "'shader': '%s', 'properties': {%s}", shader, properties));
    assert_at(image, -1, glms_vec3_one());
    return get_pixel(image, 0.75F, 0.5F).x;
}

static void test_shadows_follow_opacity(void **state) {
    fixture *f = *state;
    const char *cutout = "Transparent/Cutout/Diffuse";
    assert_float_equal(light_behind(f, cutout, "'_Color': [1, 1, 1, 0.6]"), 0, 0.01);
    assert_float_equal(light_behind(f, cutout, "'_Color': [1, 1, 1, 0.4]"), 1, 0.01);
    assert_float_equal(light_behind(f, "Transparent/Diffuse", ""), 1, 0.01);
    assert_float_equal(light_behind(f, "Standard", "'_Color': [1, 1, 1, 0]"), 0, 0.01);
    assert_float_equal(light_behind(f, "Standard", "'_Mode': 1, '_Color': [1, 1, 1, 0.4]"), 1,
                       0.01);
    assert_float_equal(light_behind(f, "Standard", "'_Mode': 2, '_Color': [1, 1, 1, 0.5]"), 0.5,
                       0.1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(test_point_lights),
        FIXTURE_TEST(test_stray_fwdbase_pragma_ends_the_falloff),
        FIXTURE_TEST(test_spot_lights),
        FIXTURE_TEST(test_shadows_follow_opacity),
    };
    return cmocka_run_group_tests(tests, render_fixture_set_up, render_fixture_tear_down);
}
