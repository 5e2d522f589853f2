#include "shader_runner.h"

static const char *write_ramp(fixture *f) {
    /* A TGA header for 4 by 1 grey pixels, and those pixels. */
    static const char bytes[] = "\0\0\3\0\0\0\0\0\0\0\0\0\4\0\1\0\10\0"
                                "\x33\x66\x99\xCC";
    return fixture_write_bytes(f, "ramp.tga", (sl_str){bytes, sizeof bytes - 1});
}

const sl_image *run_pixel_shader(fixture *f, const char *code, int width, int height) {
    const char *shader =
        sl_format(f->arena,
                  "Shader \"Canvas\" {\n"
                  "Properties { _Ramp (\"\", 2D) = \"\" {} }\n"
                  "SubShader { Pass { Cull Off CGPROGRAM\n"
                  "#pragma vertex canvas_vertex\n"
                  "#pragma fragment canvas_fragment\n"
                  "float _Zero;\n"
                  "%s\n"
                  "float4 canvas_vertex(inout float2 uv : TEXCOORD0) : SV_POSITION {\n"
                  "    return float4((uv * 2 - 1) * float2(1, _ProjectionParams.x), 0, 1);\n"
                  "}\n"
                  "float4 canvas_fragment(float2 uv : TEXCOORD0) : SV_Target { return "
                  "float4(paint(uv), 1); }\n"
                  "ENDCG } } }\n",
                  code);
    sl_input_desc input = {
        .path = fixture_write(f, "canvas.shader", shader),
        .overrides = {.width = width, .height = height, .msaa = 1, .mesh = "quad"},
    };
    const char *setting = sl_format(f->arena, "_Ramp=%s", write_ramp(f));
    SL_PUSH(f->arena, &input.overrides.settings, setting);
    const sl_image *image = try_render(f, &input, &(sl_plan_options){0});
    assert_no_errors(f);
    assert_non_null(image);
    return image;
}
