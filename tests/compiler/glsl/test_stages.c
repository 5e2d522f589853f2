/* test_stages.c: what passes between the mesh, the stages and the target, drawn on real OpenGL. */
#include "support/render_fixture.h"

#define CG(code) "CGPROGRAM\n#pragma vertex vert\n#pragma fragment frag\n" code "\nENDCG"
#define PLACE "UnityObjectToClipPos(p)"
#define VERTEX "float4 vert(float4 p : POSITION) : SV_POSITION { return " PLACE "; }\n"

static const vec3s background = {{0, 0, 1}};

/* Draws a quad that fills a view 10 pixels wide, 2 units from the camera. */
static const sl_image *draw(fixture *f, const char *passes) {
    fixture_write(f, "a.shader",
                  sl_format(f->arena,
                            "Shader \"A\" { Properties { _Half (\"\", Float) = 0.5 "
                            "_Grey (\"\", 2D) = \"gray\" {} }\nSubShader { Pass { %s } } }",
                            passes));
    return render_file(
        f, fixture_write(f, "scene.json",
                         "{\"size\": [10, 10], \"camera\": {\"position\": [0, 0, -2], \"fov\": "
                         "28.0725, \"background\": [0, 0, 1]}, \"objects\": [{\"mesh\": \"quad\", "
                         "\"material\": {\"shader\": \"a.shader\"}}]}"));
}

/* The pixel at UV (0.75, 0.25). */
static void assert_color(fixture *f, const char *passes, float r, float g, float b) {
    assert_pixel(draw(f, passes), 0.75F, 0.25F, (vec3s){{r, g, b}}, 1);
}

static void test_links_by_semantic(void **state) {
    assert_color(
        *state,
        CG("struct inner { float a; int b; };\n"
           "struct v2f { float2x2 m : TEXCOORD1; inner i : TEXCOORD3; float4 p : POSITION;\n"
           "             bool yes : FLAG; float narrow : TEXCOORD; };\n"
           "v2f vert(float4 p : POSITION) { v2f o = {.1, .2, .3, .4, .5, 6, " PLACE
           ", true, .25}; return o; }\n"
           "float4 frag(float4 wide : texcoord0, float row[2] : TEXCOORD2, float b : TEXCOORD4,\n"
           "            float missing : COLOR, float yes : FLAG) : COLOR {\n"
           "    return float4(row[0] + missing, row[1] + b / 60, yes * wide.x + wide.w, 1); }"),
        0.3F, 0.6F, 0.25F);
}

static void test_gives_direct3d_system_values(void **state) {
    assert_color(*state,
                 CG(VERTEX "float4 frag(float4 p : SV_POSITION, float facing : VFACE, uniform "
                           "float _Half) : SV_Target {\n"
                           "    return float4(p.x / 10, p.w / 10, facing * _Half, 1); }"),
                 0.75F, 0.2F, 0.5F);
}

static void test_honors_interpolation_modifiers(void **state) {
    assert_color(
        *state,
        CG("struct v2f { float4 p : SV_POSITION; float usual : A; noperspective float screen : B;\n"
           "             nointerpolation float id : C; };\n"
           "v2f vert(float4 p : POSITION, float2 uv : TEXCOORD0, uint id : SV_VertexID) {\n"
           "    v2f o = {" PLACE " * (1 + 2 * uv.x), uv.x, uv.x, id}; return o; }\n"
           "float3 frag(v2f i) : SV_Target { return float3(i.usual, i.screen, frac(i.id)); }"),
        0.5F, 0.75F, 0);
}

static void test_writes_depth(void **state) {
    assert_color(*state,
                 CG(VERTEX "float4 frag(out float d : SV_Depth) : SV_Target { d = 0.9; return 0.4; "
                           "}") "} Pass {" CG(VERTEX "float4 frag() : SV_Target { return 1; }"),
                 0.4F, 0.4F, 0.4F);
}

static void test_clips_by_distance(void **state) {
    const sl_image *picture =
        draw(*state,
             CG("float4 vert(float4 p : POSITION, out float d : SV_ClipDistance) : SV_POSITION {\n"
                "    d = p.x; return " PLACE "; }\n"
                "float4 frag() : SV_Target { return 1; }"));
    assert_pixel(picture, 0.25F, 0.5F, background, 0);
    assert_pixel(picture, 0.75F, 0.5F, (vec3s){{1, 1, 1}}, 0);
}

static void test_draws_nothing_without_a_position(void **state) {
    assert_color(*state, CG("void vert() {}\nfloat4 frag() : SV_Target { return 1; }"), 0, 0, 1);
}

/* Each of two invocations covers half of the view, from the first corner of the first triangle. */
static void test_runs_geometry_programs(void **state) {
    const sl_image *picture = draw(
        *state, "Cull Off " CG("#pragma geometry geom\n"
                               "struct corner { float4 p : SV_POSITION; float shade : COLOR; };\n"
                               "corner vert() { corner o = {0, 0, 0, 1, 0.4}; return o; }\n"
                               "void add(inout TriangleStream<corner> to, corner c, float2 at) { "
                               "c.p.xy = at; to.Append(c); }\n"
                               "[maxvertexcount(4)] [instance(2)]\n"
                               "void geom(point corner from[1], uint side : SV_GSInstanceID, uint "
                               "id : SV_PrimitiveID,\n"
                               "          inout TriangleStream<corner> to) {\n"
                               "    from[0].shade *= side + 1 + unity_ObjectToWorld._14;\n"
                               "    for (int i = 0; i < 4 && id == 0; i++) add(to, from[0], "
                               "float2(i / 2 + side - 1.0, i % 2 * 2 - 1)); }\n"
                               "float4 frag(corner i) : SV_Target { return i.shade; }"));
    assert_pixel(picture, 0.25F, 0.5F, (vec3s){{0.4F, 0.4F, 0.4F}}, 1);
    assert_pixel(picture, 0.75F, 0.5F, (vec3s){{0.8F, 0.8F, 0.8F}}, 1);
}

static void test_has_arrays_of_arrays(void **state) {
    assert_color(*state,
                 CG(VERTEX
                    "static const float k[2][3] = {{.1, .2, .3}, {.4, .5, .6}}; float _Half;\n"
                    "float last(float row[3]) { return row[2]; }\n"
                    "float4 frag() : SV_Target { float copy[2][3]; copy[1] = k[0];\n"
                    "    return float4(k[_Half * 2][1], last(copy[1]), copy[0][0], 1); }"),
                 0.5F, 0.3F, 0);
}

static void test_smoothstep_takes_equal_and_reversed_edges(void **state) {
    assert_color(*state,
                 CG(VERTEX "float4 frag() : SV_Target { float w = fwidth(1.0);\n"
                           "    return smoothstep(float4(.5 - w, .5, 1, 0), float4(.5 + w, .5, 0, "
                           "1), float4(1, 0, .25, 1)); }"),
                 1, 0, 0.844F);
}

static void test_runs_glsl_programs(void **state) {
    assert_color(
        *state,
        "GLSLPROGRAM\n#include \"UnityCG.glslinc\"\n"
        "uniform mat4 unity_ObjectToWorld; uniform lowp float _Half; uniform sampler2D _Grey;\n"
        "varying vec4 uv;\n"
        "#ifdef VERTEX\n"
        "attribute vec4 Tangent;\n"
        "void main() { uv = gl_MultiTexCoord0 * abs(Tangent.x); uv.z = -(gl_ModelViewMatrix * "
        "gl_Vertex).z;\n"
        "    gl_Position = gl_ModelViewProjectionMatrix * gl_Vertex; }\n"
        "#endif\n#ifdef FRAGMENT\n"
        "void main() { vec4 texture = texture2D(_Grey, uv.xy);\n"
        "    gl_FragColor = vec4(uv.x, texture.g * _Half, uv.z / 10.0, 1.0); }\n"
        "#endif\nENDGLSL",
        0.75F, 0.25F, 0.2F);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(test_links_by_semantic),
        FIXTURE_TEST(test_gives_direct3d_system_values),
        FIXTURE_TEST(test_honors_interpolation_modifiers),
        FIXTURE_TEST(test_writes_depth),
        FIXTURE_TEST(test_clips_by_distance),
        FIXTURE_TEST(test_draws_nothing_without_a_position),
        FIXTURE_TEST(test_runs_geometry_programs),
        FIXTURE_TEST(test_has_arrays_of_arrays),
        FIXTURE_TEST(test_smoothstep_takes_equal_and_reversed_edges),
        FIXTURE_TEST(test_runs_glsl_programs),
    };
    return cmocka_run_group_tests(tests, render_fixture_set_up, render_fixture_tear_down);
}
