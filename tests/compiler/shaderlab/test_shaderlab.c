/* The ShaderLab grammar, render state, and property keywords. */
#include "compiler/shaderlab/shaderlab.h"
#include "support/fixture.h"

#include <string.h>

static const sl_shaderlab *try_parse(fixture *f, const char *text) {
    clear_diagnostics(f);
    return sl_shaderlab_parse(
        f->arena, sl_source_create(f->arena, "a.shader", sl_str_from_cstring(text)), f->diags);
}

static const sl_shaderlab *parse(fixture *f, const char *text) {
    const sl_shaderlab *file = try_parse(f, text);
    assert_no_errors(f);
    assert_non_null(file);
    return file;
}

static const char *in_pass(fixture *f, const char *commands) {
    return sl_format(f->arena, "Shader \"A\" { SubShader { Pass {\n%s\n} } }", commands);
}

static const sl_pass_block *pass_of(const sl_shaderlab *file, size_t subshader, size_t pass) {
    return file->subshaders.items[subshader]->passes.items[pass];
}

/* The property _N holds the number N. */
static float read_digits(const void *context, const char *name) {
    (void)context;
    float number = 0;
    for (const char *digit = name + 1; *digit; digit++) {
        number = number * 10 + (float)(*digit - '0');
    }
    return number;
}

static const char *state_text(fixture *f, const sl_pass_block *pass) {
    sl_render_state state;
    sl_buf text = {.arena = f->arena};
    if (sl_settings_resolve(&pass->settings, (sl_number_lookup){read_digits}, &state, f->diags)) {
        sl_render_state_format(&state, &text);
    }
    return sl_buf_to_str(&text).data;
}

static void commands_give_their_state(void **state) {
    static const char *const cases[][2] = {
        {"", "Cull Back\nZWrite On\nZTest LEqual\nBlend Off\n"},
        {"cull FRONT zwrite false ztest off", "Cull Front\nZWrite Off\nZTest Always\n"},
        {"Cull[_0]ZWrite [ _0  ] ZTest [_5]", "Cull Off\nZWrite Off\nZTest Greater\n"},
        {"Blend[_5][_10]", "Blend SrcAlpha OneMinusSrcAlpha\n"},
        {"Blend One One, Zero DstAlpha", "Blend One One, Zero DstAlpha\n"},
        {"Blend One One Blend 0 Off", "Blend Off\n"},
        {"Blend 0 One One Blend 1 Zero Zero BlendOp 2 Min", "Blend One One\n"},
        {"Blend One One BlendOp RevSub, [_4]", "BlendOp RevSub, Max\n"},
        {"BlendOp Max", "Blend Off\n"},
        {"ColorMask arg", "ColorMask RGA\n"},
        {"ColorMask 0 ColorMask RGB 1", "ColorMask 0\n"},
        {"ColorMask [_9]", "ColorMask RA\n"},
        {"Offset -1, +.5f", "Offset -1, 0.5\n"},
        {"ZClip False AlphaToMask True Conservative False", "ZClip False\nAlphaToMask On\n"},
        {"Stencil { Ref [_300] ReadMask 3 WriteMask 4 Comp Equal PassBack IncrWrap ZFail [_5] }",
         "Ref 255 ReadMask 3 WriteMask 4 CompFront Equal PassFront Keep FailFront Keep ZFailFront "
         "Invert CompBack Equal PassBack IncrWrap FailBack Keep ZFailBack Invert"},
        {"Fog { Mode Off Color (0,0,0) Density 1 Range 1, 2 }\n#LINE 40\nCull Off", "Cull Off\n"},
    };
    fixture *f = *state;
    for (size_t i = 0; i < SL_COUNT(cases); i++) {
        assert_contains(state_text(f, pass_of(parse(f, in_pass(f, cases[i][0])), 0, 0)),
                        cases[i][1]);
    }
}

static void a_property_must_hold_a_meaningful_number(void **state) {
    fixture *f = *state;
    assert_string_equal(state_text(f, pass_of(parse(f, in_pass(f, "Cull [_7]")), 0, 0)), "");
    assert_diagnostic(f, SL_E_BAD_VALUE, 2, 7, "2 (Back), 1 (Front) or 0 (Off)");
}

static void state_and_tags_flow_inwards(void **state) {
    fixture *f = *state;
    const sl_shaderlab *file =
        parse(f, "Shader \"A\" { Category { Cull Off ZWrite Off Tags { \"Queue\"=\"Overlay\" }"
                 "  SubShader { Cull Front Pass { Name \"Mixed\" ZTest Less } ZWrite On Pass {}"
                 "    Tags { \"QUEUE\" = \"Background\" } }"
                 "  SubShader { Pass {} } } }");
    assert_contains(state_text(f, pass_of(file, 0, 0)), "Cull Front\nZWrite Off\nZTest Less\n");
    assert_contains(state_text(f, pass_of(file, 0, 1)), "Cull Front\nZWrite On\nZTest LEqual\n");
    assert_contains(state_text(f, pass_of(file, 1, 0)), "Cull Off\nZWrite Off\n");
    assert_string_equal(pass_of(file, 0, 0)->name, "MIXED");
    assert_string_equal(sl_tags_find(&file->subshaders.items[0]->tags, "queue"), "Background");
    assert_string_equal(sl_tags_find(&file->subshaders.items[1]->tags, "queue"), "Overlay");
}

static void properties_of_every_type(void **state) {
    fixture *f = *state;
    const sl_properties *properties =
        &parse(
             f,
             "shader\"A\"{properties{"
             "[Header(Size [m] it's)][Enum(360 Degrees, 0, 180 Degrees, 1)]_F(\"f\",float)=-.5"
             "_R(\"two\r\nlines\",RANGE(-1,+2e1))=1_C(\"c\",Color)=(.2,.4,.6)_I(\"i\",Integer)=3\n"
             "_T(\"t\",rect)=\"bump\"{TexGen CubeReflect}_U(\"u\",2dArray)=\"\""
             "_F(\"again\",Cube)=\"\"{}}"
             "Fallback \" X \", 1 CustomEditor \"E\" Dependency \"a\" = \"b\"}")
             ->properties;
    assert_int_equal(properties->count, 6);
    const sl_property *number = sl_properties_find(properties, "_F");
    assert_true(number->type == SL_PROPERTY_FLOAT && number->value[0] == -0.5F);
    assert_string_equal(sl_property_find_attribute(number, "header")->arguments.items[0],
                        "Size [m] it's");
    assert_string_equal(sl_property_find_attribute(number, "Enum")->arguments.items[2],
                        "180 Degrees");
    const sl_property *range = sl_properties_find(properties, "_R");
    assert_true(range->min == -1 && range->max == 20 && range->value[0] == 1);
    assert_memory_equal(sl_properties_find(properties, "_C")->value, ((float[]){.2F, .4F, .6F, 1}),
                        sizeof(float[4]));
    assert_int_equal(sl_properties_find(properties, "_T")->type, SL_PROPERTY_2D);
    assert_string_equal(sl_properties_find(properties, "_T")->default_texture, "bump");
    assert_int_equal(sl_properties_find(properties, "_U")->type, SL_PROPERTY_2D_ARRAY);
}

static void takes_bare_tags_and_endings_in_a_category(void **state) {
    const sl_shaderlab *file =
        parse(*state, "Shader \"A\" { Category { SubShader { Tags "
                      "{Queue=Transparent} } CustomEditor \"E\" Fallback Off } }");
    assert_string_equal(sl_tags_find(&file->subshaders.items[0]->tags, "Queue"), "Transparent");
}

static void attributes_enable_keywords(void **state) {
    static const struct {
        const char *attribute;
        float value;
        const char *keyword;
    } cases[] = {
        {"Toggle", 1, "_GLOW_ON"},
        {"Toggle", 0.0005F, "none"},
        {"Toggle()", -1, "_GLOW_ON"},
        {"MaterialToggle", 1, "_GLOW_ON"},
        {"Toggle( Shine )", 1, "Shine"},
        {"ToggleOff", 0, "_GLOW_OFF"},
        {"ToggleOff(K)", 1, "none"},
        {"ToggleUI", 1, "none"},
        {"KeywordEnum(A, B c)", 1, "_GLOW_B_C"},
        {"KeywordEnum(A, B c)", 2, "none"},
    };
    fixture *f = *state;
    for (size_t i = 0; i < SL_COUNT(cases); i++) {
        const sl_shaderlab *file = parse(
            f, sl_format(f->arena, "Shader \"A\" { Properties { [%s] _Glow (\"\", Float) = 0 } }",
                         cases[i].attribute));
        const char *keyword =
            sl_property_get_keyword(f->arena, file->properties.items, cases[i].value);
        assert_string_equal(keyword ? keyword : "none", cases[i].keyword);
    }
}

static void programs_end_only_at_a_real_closer(void **state) {
    fixture *f = *state;
    static const char code[] = " a // ENDCG\r/* ENDCG\n CGPROGRAM */ \"ENDCG\" NOT_ENDCG ";
    const sl_shaderlab *file = parse(f, in_pass(f, sl_format(f->arena,
                                                             "// CGPROGRAM\nCGPROGRAM%sENDCG "
                                                             "HLSLINCLUDE b ENDHLSL",
                                                             code)));
    sl_span text = pass_of(file, 0, 0)->program.text;
    assert_true(sl_str_is((sl_str){text.source->text.data + text.offset, text.length}, code));
    assert_int_equal(file->includes.items[0].language, SL_LANGUAGE_HLSL);
}

static void legacy_encodings_pass_through(void **state) {
    fixture *f = *state;
    /* In Shift-JIS, this character ends in a backslash. */
    const sl_shaderlab *file = parse(f, "// \x95\x5C\nShader \"\x95\x5C\" { /* \xD1\xD5 */ }");
    assert_string_equal(file->name.text, "\x95\x5C");
    assert_int_equal(f->diags->list.count, 0);
}

static void pasted_text_is_accepted_with_a_warning(void **state) {
    fixture *f = *state;
    const sl_shaderlab *file = parse(f, "Shader\u00A0'A' {\u3000Fallback \u201CB\u201D }");
    assert_string_equal(file->name.text, "A");
    assert_string_equal(file->fallback.text, "B");
    assert_diagnostic(f, SL_E_PORTABILITY, 1, 7, "space");
    assert_diagnostic(f, SL_E_PORTABILITY, 1, 8, "double quotes");
}

static void one_run_reports_every_mistake(void **state) {
    fixture *f = *state;
    assert_null(try_parse(f, "Shader \"A\" {\n"
                             "Properties {\n"
                             "_A (\"a\", Colour) = (1,1,1,1)\n"
                             "_B (\"b\", Float) = \"x\" {}\n"
                             "}\n"
                             "SubShader {\n"
                             "Cull Bak\n"
                             "Pas { CGPROGRAM } ENDCG }\n"
                             "Pass { Stencil { Reff 1 }\n"
                             "ColorMask RGX\n"
                             "SetTexture [_T] { combine texture dot3 primary }\n"
                             "Fallback Off } } }"));
    assert_diagnostic(f, SL_E_UNKNOWN_VALUE, 3, 10, "did you mean 'Color'");
    assert_diagnostic(f, SL_E_SYNTAX, 4, 19, "expected a number");
    assert_diagnostic(f, SL_E_UNKNOWN_VALUE, 7, 6, "use Back, Front or Off");
    assert_diagnostic(f, SL_E_UNKNOWN_NAME, 8, 1, "did you mean 'Pass'");
    assert_diagnostic(f, SL_E_UNKNOWN_NAME, 9, 18, "did you mean 'Ref'");
    assert_diagnostic(f, SL_E_UNKNOWN_VALUE, 10, 11, "RGBA");
    assert_diagnostic(f, SL_E_SYNTAX, 11, 35, "Unity 5 removed");
    assert_diagnostic(f, SL_E_SYNTAX, 12, 1, "check the braces");
    assert_int_equal(f->diags->error_count, 8);
}

static void mistakes_name_their_cause(void **state) {
    static const char *const cases[][2] = {
        {"CGPROGRAM x", "CGPROGRAM has no ENDCG"},
        {"CGPROGRAM } Pass { CGPROGRAM ENDCG", "CGPROGRAM has no ENDCG"},
        {"/* x", "unterminated comment"},
        {"Name \"x", "unterminated string"},
        {"Stencil {", "unterminated '{'"},
        {"#pragma vertex v", "belongs between CGPROGRAM and ENDCG"},
        {"#error stop here", "stop here"},
        {"Offset 1\uFF0C1", "only ASCII"},
        {"Offset 1e99, 0", "too large"},
        {"CGPROGRAM ENDCG CGPROGRAM ENDCG", "already has a program"},
    };
    fixture *f = *state;
    for (size_t i = 0; i < SL_COUNT(cases); i++) {
        assert_null(try_parse(f, in_pass(f, cases[i][0])));
        assert_contains(format_diagnostics(f), cases[i][1]);
        assert_int_equal(f->diags->error_count, 1);
    }
}

static void every_prefix_gets_an_error(void **state) {
    static const char text[] =
        "Shader \"A\" { Properties { [Toggle(X)] _A (\"a\", Range(0, 1)) = 1 _T (\"\", 2D) = \"\" "
        "{} }"
        " SubShader { Tags { \"a\"=\"b\" } GrabPass { \"G\" } UsePass \"B/C\" PackageRequirements {"
        " \"p\": \"1\" } Pass { Material { Diffuse (1, [_A], 1, 1) } AlphaTest Greater [_A]"
        " BindChannels { Bind \"texcoord1\", texcoord0 } SetTexture [_T] { constantColor [_C]"
        " combine texture lerp(one - constant) previous DOUBLE, primary alpha } CGPROGRAM ENDCG } "
        "} }";
    fixture *f = *state;
    parse(f, text);
    for (size_t length = 0; length < strlen(text); length++) {
        assert_null(try_parse(f, sl_str_copy(f->arena, (sl_str){text, length})));
        assert_int_not_equal(f->diags->error_count, 0);
    }
}

static void limits_refuse_with_a_message(void **state) {
    static const struct {
        const char *before, *format;
        int count;
    } cases[] = {
        {"SubShader {", "Pass { Name \"%d\" }", SL_MAX_SHADERLAB_BLOCKS + 1},
        {"Properties {", "_P%d (\"\", Int) = 0 ", SL_MAX_PROPERTIES + 1},
        {"Properties {", "[A(%d]", 10000}, /* each sends the reader to the end of the line */
        {"SubShader { Tags {", "\"%d\"=\"\"", SL_MAX_TAGS + 1},
        {"SubShader { Pass {", "SetTexture [_T%d] {}", SL_MAX_TEXTURE_STAGES + 1},
    };
    fixture *f = *state;
    for (size_t i = 0; i < SL_COUNT(cases); i++) {
        sl_buf text = {.arena = f->arena};
        sl_buf_printf(&text, "Shader \"A\" { %s", cases[i].before);
        for (int n = 0; n < cases[i].count; n++) {
            sl_buf_printf(&text, cases[i].format, n);
        }
        assert_null(try_parse(f, sl_buf_to_str(&text).data));
        assert_diagnostic(f, SL_E_LIMIT, 1, 0, "at most");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(commands_give_their_state),
        FIXTURE_TEST(a_property_must_hold_a_meaningful_number),
        FIXTURE_TEST(state_and_tags_flow_inwards),
        FIXTURE_TEST(properties_of_every_type),
        FIXTURE_TEST(takes_bare_tags_and_endings_in_a_category),
        FIXTURE_TEST(attributes_enable_keywords),
        FIXTURE_TEST(programs_end_only_at_a_real_closer),
        FIXTURE_TEST(legacy_encodings_pass_through),
        FIXTURE_TEST(pasted_text_is_accepted_with_a_warning),
        FIXTURE_TEST(one_run_reports_every_mistake),
        FIXTURE_TEST(mistakes_name_their_cause),
        FIXTURE_TEST(every_prefix_gets_an_error),
        FIXTURE_TEST(limits_refuse_with_a_message),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
