#include "gl/scene_fixture.h"

#include <string.h>

static const char *write_quoted(fixture *f, const char *name, char *text) {
    for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    return fixture_write(f, name, text);
}

void write_shader(fixture *f, const char *name, const char *body) {
    write_quoted(f, sl_format(f->arena, "%s.shader", name),
                 sl_format(f->arena,
                           "Shader '%s' { Properties { _Color ('C', Color) = (1, 1, 1, 1) "
                           "_MainTex ('T', 2D) = 'white' {} } SubShader {\n%s\n} }",
                           name, body));
}

const char *pass_text(fixture *f, const char *state, const char *declarations,
                      const char *statements) {
    return sl_format(f->arena,
                     "Pass { %s\nCGPROGRAM\n#pragma vertex vert\n#pragma fragment frag\n"
                     "#include 'Lighting.cginc'\n#include 'AutoLight.cginc'\nfloat4 _Color;\n%s\n"
                     "struct F { float4 pos : SV_POSITION; float2 uv : TEXCOORD0;\n"
                     "  float3 world : TEXCOORD1; float4 screen : TEXCOORD2; };\n"
                     "F vert(appdata_base v) { F o; o.pos = UnityObjectToClipPos(v.vertex);\n"
                     "  o.uv = v.texcoord; o.world = mul(unity_ObjectToWorld, v.vertex);\n"
                     "  o.screen = ComputeScreenPos(o.pos); return o; }\n"
                     "float4 frag(F i) : SV_Target { %s }\nENDCG\n}\n",
                     state, declarations, statements);
}

void write_matte(fixture *f) {
    write_shader(f, "matte",
                 "Tags { 'RenderType'='Opaque' }\nCGPROGRAM\n"
                 "#pragma surface surf Lambert fullforwardshadows addshadow\n"
                 "struct Input { float2 uv_MainTex; };\nfloat4 _Color;\n"
                 "void surf(Input IN, inout SurfaceOutput o) { o.Albedo = _Color; }\nENDCG");
}

const char *write_scene(fixture *f, const char *keys) {
    return write_quoted(f, "scene.json", sl_format(f->arena, "{%s}", keys));
}

const sl_image *render_scene(fixture *f, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *keys = sl_vformat(f->arena, format, arguments);
    va_end(arguments);
    return render_file(f, write_scene(f, keys));
}

const sl_image *render_and_destroy_scene(fixture *f, sl_scene *scene) {
    sl_engine *engine = f->render_fixture->engine;
    const sl_plan *plan = sl_engine_plan(engine, scene, &(sl_plan_options){0}, f->diags);
    bool is_drawn = plan && sl_engine_draw(engine, plan, f->diags);
    f->render_fixture->draws = plan ? sl_plan_get_draw_count(plan) : 0;
    sl_scene_destroy(scene);
    assert_no_errors(f);
    assert_true(is_drawn);
    return sl_renderer_read(engine->renderer, f->arena);
}
