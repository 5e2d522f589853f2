#include "test_assets.h"

#include <stdio.h>
#include <string.h>

const char *format_swatch_shader(fixture *f, const char *head, const char *color) {
    return sl_format(f->arena,
                     "Shader \"Swatch\" {\n"
                     "  Properties {\n"
                     "    _Level (\"Level\", Range(0, 1)) = 0\n"
                     "    [Toggle(BLUE_ON)] _Blue (\"Blue\", Float) = 0\n"
                     "    _Other (\"Other\", Float) = 0\n"
                     "    _MainTex (\"Texture\", 2D) = \"white\" {}\n"
                     "  }\n"
                     "  SubShader { Tags { \"PreviewType\" = \"Plane\" } Pass { CGPROGRAM\n"
                     "    #pragma vertex vert\n"
                     "    #pragma fragment frag\n"
                     "    #pragma shader_feature BLUE_ON\n"
                     "    #ifdef BLUE_ON\n"
                     "    #define BLUE 1\n"
                     "    #else\n"
                     "    #define BLUE 0\n"
                     "    #endif\n"
                     "    #define TEXEL tex2D(_MainTex, float2(0.5, 0.5)).rgb\n"
                     "    %s\n"
                     "    float _Level;\n"
                     "    sampler2D _MainTex;\n"
                     "    float4 vert(float4 v : POSITION) : SV_POSITION {\n"
                     "      return UnityObjectToClipPos(v);\n"
                     "    }\n"
                     "    float4 frag() : SV_Target { return float4(%s, 1); }\n"
                     "  ENDCG } }\n"
                     "}\n",
                     head, color);
}

const char *write_swatch(fixture *f, const char *color) {
    return fixture_write(f, "swatch.shader", format_swatch_shader(f, "", color));
}

const char *write_flat_png(fixture *f, const char *name, uint32_t color) {
    sl_image *image = sl_image_create(f->arena, &(sl_image){.width = 1, .height = 1, .layers = 1});
    memcpy(image->bytes, (uint8_t[]){color >> 16, color >> 8, color, 255}, 4);
    return fixture_write_bytes(f, name, sl_image_encode_png(f->arena, image, false));
}

static void write_in_place(const char *path, const char *text) {
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    assert_true(fputs(text, file) >= 0);
    assert_int_equal(fclose(file), 0);
}

void save_with_method(fixture *f, save_method how, const char *name, const char *text) {
    const char *path = fixture_path(f, name);
    const char *other = sl_format(f->arena, "%s~", path);
    switch (how) {
    case RENAME_OVER:
        write_in_place(other, text);
        assert_int_equal(rename(other, path), 0);
        return;
    case DELETE_THEN_CREATE: assert_int_equal(remove(path), 0); break;
    case TRUNCATE_THEN_WRITE: write_in_place(path, ""); break;
    default: assert_int_equal(rename(path, other), 0); break;
    }
    write_in_place(path, text);
}
