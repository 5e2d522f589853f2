/* From a file to passes and variants, with no OpenGL. */
#include "compiler/shader/loader.h"
#include "support/fixture.h"

#define VERTEX "float4 vert(float4 p : POSITION) : SV_POSITION { return p; }\n"
#define FRAGMENT "float4 frag() : SV_Target { return 1; }\n"
#define ENTRIES "#pragma vertex vert\n#pragma fragment frag\n"
#define PROGRAM(code) "CGPROGRAM\n" ENTRIES code "\n" VERTEX FRAGMENT "ENDCG"
#define SURF "struct Input { float2 uv_T; };\nvoid surf(Input IN, inout SurfaceOutput o) {}\n"

/* What the tests of this file share: one library, and the shader loaded last. */
typedef struct bench {
    fixture *f;
    sl_library *library;
    sl_shader *shader;
    sl_file_dependencies reads;
} bench;

static int set_up(void **state) {
    int status = fixture_set_up(state);
    fixture *f = *state;
    bench *b = SL_NEW(f->arena, bench);
    sl_string_list folders = {0};
    SL_PUSH(f->arena, &folders, fixture_path(f, "x/y/z/included"));
    *b = (bench){f, sl_library_create(&folders), .reads = {.arena = f->arena}};
    *state = b;
    return status;
}

static int tear_down(void **state) {
    bench *b = *state;
    sl_shader_destroy(b->shader);
    sl_library_destroy(b->library);
    *state = b->f;
    return fixture_tear_down(state);
}

static const char *write_shader(bench *b, const char *path, const char *name, const char *body) {
    sl_library_invalidate(b->library);
    return fixture_write(b->f, path, sl_format(b->f->arena, "Shader \"%s\" { %s }", name, body));
}

static sl_shader *try_load(bench *b, const char *body) {
    clear_diagnostics(b->f);
    sl_shader_destroy(b->shader);
    sl_read_desc file = {write_shader(b, "a.shader", "A", body), .reads = &b->reads};
    return b->shader = sl_shader_load(b->library, &file, b->f->diags);
}

static sl_shader *load(bench *b, const char *body) {
    try_load(b, body);
    assert_no_errors(b->f);
    assert_non_null(b->shader);
    return b->shader;
}

static sl_pass *load_pass(bench *b, const char *pass) {
    return load(b, sl_format(b->f->arena, "SubShader { Pass { %s } }", pass))->passes.items[0];
}

static const char *pass_names(bench *b) {
    sl_buf names = {.arena = b->f->arena};
    for (size_t i = 0; i < b->shader->passes.count; i++) {
        sl_buf_printf(&names, "%s%s", i ? " " : "", b->shader->passes.items[i]->name);
    }
    return sl_buf_to_str(&names).data;
}

static const sl_program *compile(bench *b, sl_pass *pass, sl_engine_keywords engine,
                                 const char *keyword) {
    sl_variant variant = {engine, {&keyword, keyword != NULL}};
    return sl_pass_get_program(pass, &variant, b->f->diags);
}

static void keywords_select_one_entry_from_each_line(void **state) {
    static const struct {
        const char *pragmas, *keyword;
        sl_engine_keywords engine;
        const char *condition;
    } cases[] = {
        {"multi_compile A B", NULL, 0, "A && !B"},
        {"multi_compile_local_fragment __ A B", "B", 0, "B && !A && !defined(__)"},
        {"multi_compile A", NULL, 0, "A"},
        {"shader_feature A", NULL, 0, "!A"},
        {"shader_feature_local A;", "A", 0, "A"},
        {"shader_feature A B", "C", 0, "A && !C"},
        {"multi_compile A B C\n#pragma skip_variants A C", "C", 0, "B && !A && !C"},
        {"dynamic_branch A B", "B", 0, "defined(A) && defined(B)"},
        {"multi_compile_fwdadd", NULL, SL_KEYWORD_SHADOWS_CUBE, "POINT && !SHADOWS_CUBE"},
        {"multi_compile_fwdadd_fullshadows", NULL, SL_KEYWORD_SPOT | SL_KEYWORD_SHADOWS_DEPTH,
         "SPOT && SHADOWS_DEPTH && !POINT"},
        {"multi_compile_fwdbase noshadow", NULL,
         SL_KEYWORD_SHADOWS_SCREEN | SL_KEYWORD_VERTEXLIGHT_ON,
         "DIRECTIONAL && VERTEXLIGHT_ON && !SHADOWS_SCREEN"},
        {"multi_compile _ FOG_EXP", NULL, SL_KEYWORD_FOG_EXP, "FOG_EXP"},
        {"unknown", NULL, 0, "SHADER_TARGET == 25 && UNITY_COLORSPACE_GAMMA && SHADER_API_D3D11"},
        {"target 4.6", NULL, 0, "SHADER_TARGET == 46 && UNITY_PASS_FORWARDADD"},
    };
    bench *b = *state;
    for (size_t i = 0; i < SL_COUNT(cases); i++) {
        sl_pass *pass = load_pass(b, sl_format(b->f->arena,
                                               "Tags { \"lightmode\"=\"forwardadd\" } " PROGRAM(
                                                   "#pragma %s\n#if !(%s)\n#error wrong\n#endif"),
                                               cases[i].pragmas, cases[i].condition));
        compile(b, pass, cases[i].engine, cases[i].keyword);
        assert_no_errors(b->f);
    }
}

static void variants_compile_on_demand_and_once(void **state) {
    bench *b = *state;
    sl_pass *pass = load_pass(
        b, PROGRAM("#pragma shader_feature _ A B\n#if A\n#include \"late.cginc\"\n#endif"));
    const sl_program *plain = compile(b, pass, 0, NULL);
    assert_non_null(plain);
    assert_ptr_equal(compile(b, pass, SL_KEYWORD_SPOT, "UNRELATED"), plain);
    assert_ptr_not_equal(compile(b, pass, 0, "B"), plain);
    assert_false(sl_file_dependencies_contain(&b->shader->reads, fixture_path(b->f, "late.cginc")));
    for (int attempt = 0; attempt < 2; attempt++) {
        clear_diagnostics(b->f);
        assert_null(compile(b, pass, 0, "A"));
        assert_diagnostic(b->f, SL_E_NOT_FOUND, 6, 0, "late.cginc");
    }
    assert_true(sl_file_dependencies_contain(&b->shader->reads, fixture_path(b->f, "late.cginc")));
}

static void unassigned_textures_share_samplers_when_there_are_too_many(void **state) {
    bench *b = *state;
    sl_buf properties = {.arena = b->f->arena};
    sl_buf samplers = {.arena = b->f->arena};
    sl_buf sum = {.arena = b->f->arena};
    for (int i = 0; i <= SL_MAX_SAMPLERS; i++) {
        sl_buf_printf(&properties, "_T%d (\"\", 2D) = \"%s\" ", i, i % 2 ? "white" : "black");
        sl_buf_printf(&samplers, "sampler2D _T%d;", i);
        sl_buf_printf(&sum, "+ tex2D(_T%d, 0)", i);
    }
    load(b, sl_format(b->f->arena,
                      "Properties { %s } SubShader { Pass { CGPROGRAM\n" ENTRIES VERTEX
                      "%s float4 frag() : SV_Target { return %s; } ENDCG } }",
                      sl_buf_to_str(&properties).data, sl_buf_to_str(&samplers).data,
                      sl_buf_to_str(&sum).data));
    const char *assigned[] = {"_T0", "_T5"};
    for (size_t count = 0; count <= SL_COUNT(assigned); count++) {
        sl_variant variant = {.textures = {assigned, count}};
        assert_int_equal(
            sl_pass_get_program(b->shader->passes.items[0], &variant, b->f->diags)->samplers.count,
            2 + count);
    }
}

static void a_long_program_drops_what_a_zero_switches_off(void **state) {
    bench *b = *state;
    sl_buf work = {.arena = b->f->arena};
    for (int i = 0; i < 1000; i++) {
        sl_buf_add(&work, "c = sin(c * _Gain + _Gain);\n");
    }
    sl_pass *pass = load_pass(
        b, sl_format(b->f->arena,
                     "CGPROGRAM\n" ENTRIES VERTEX "float _On, _Gain;\n"
                     "float4 frag() : SV_Target { float4 c = 1; if (_On) { %s } return c; } ENDCG",
                     sl_buf_to_str(&work).data));
    const char *zero_uniforms[] = {"_Gain", "_On"};
    const sl_program *whole = compile(b, pass, 0, NULL);
    assert_ptr_equal(
        sl_pass_get_program(pass, &(sl_variant){.zero_uniforms = {zero_uniforms, 1}}, b->f->diags),
        whole);
    const sl_program *tailored =
        sl_pass_get_program(pass, &(sl_variant){.zero_uniforms = {zero_uniforms, 2}}, b->f->diags);
    assert_int_equal(whole->uniforms.count, 2);
    assert_true(tailored->uniforms.count < 2);
    assert_ptr_equal(sl_pass_get_program(
                         pass, &(sl_variant){.zero_uniforms = {zero_uniforms + 1, 1}}, b->f->diags),
                     tailored);
}

static void variants_to_check_grow_with_the_sum_of_keywords(void **state) {
    bench *b = *state;
    sl_pass *pass = load_pass(b, "Tags { \"LightMode\"=\"ForwardAdd\" } " PROGRAM(
                                     "#pragma multi_compile_fwdadd\n#pragma multi_compile A B C\n"
                                     "#pragma shader_feature D\n#pragma multi_compile_fog"));
    sl_variants usual = {0};
    sl_variants all = {0};
    sl_pass_list_variants(b->f->arena, pass, &(sl_variant){0}, false, &usual);
    sl_pass_list_variants(b->f->arena, pass, &(sl_variant){0}, true, &all);
    sl_suggestion nearest = {.wanted = sl_str_from_cstring("FOG_EPX")};
    assert_true(sl_shader_has_keyword(b->shader, "D", NULL));
    assert_false(sl_shader_has_keyword(b->shader, "FOG_EPX", &nearest));
    assert_true(sl_str_is(nearest.best, "FOG_EXP"));
    assert_int_equal(usual.count, 3);
    assert_int_equal(all.count, 5 + 2 + 1 + 3);
}

static void code_and_pragmas_come_from_blocks_and_includes(void **state) {
    bench *b = *state;
    fixture_write(b->f, "all.cginc", ENTRIES VERTEX FRAGMENT);
    static const char *const bodies[] = {
        "SubShader { Pass { CGPROGRAM ENDCG } } CGINCLUDE\n" ENTRIES VERTEX FRAGMENT "ENDCG",
        "SubShader { Pass { CGPROGRAM\n#include \"all.cginc\"\nENDCG } }",
        "CGINCLUDE no good ENDCG SubShader { Pass { HLSLPROGRAM\n" ENTRIES
        "float _Time;\n#ifdef SHADER_STAGE_VERTEX\n" VERTEX "#else\n" FRAGMENT
        "#endif\nENDHLSL } }",
    };
    for (size_t i = 0; i < SL_COUNT(bodies); i++) {
        assert_non_null(compile(b, load(b, bodies[i])->passes.items[0], 0, NULL));
    }
}

static void only_a_shadow_caster_can_do_without_an_entry_point(void **state) {
    static const char body[] = "SubShader { Pass { Tags { \"LightMode\"=\"%s\" } CGPROGRAM\n"
                               "#pragma fragment frag\nENDCG } }";
    bench *b = *state;
    assert_null(try_load(b, sl_format(b->f->arena, body, "Always")));
    assert_diagnostic(b->f, SL_E_DIRECTIVE, 1, 0, "needs '#pragma vertex'");
    load(b, sl_format(b->f->arena, body, "ShadowCaster"));
    assert_diagnostic(b->f, SL_E_SKIPPED, 1, 0, "the plain mesh casts the shadow");
    assert_true(compile(b, b->shader->passes.items[0], 0, NULL)->inputs &
                (1U << SL_VERTEX_POSITION));
}

static void tags_give_the_queue_and_light_modes(void **state) {
    static const struct {
        const char *tag;
        int queue;
    } cases[] = {
        {"transparent - 10", 2990}, {"AlphaTest+1", 2451}, {"1500", 1500}, {"Tansparent", 2000}};
    bench *b = *state;
    for (size_t i = 0; i < SL_COUNT(cases); i++) {
        load(b, sl_format(b->f->arena, "SubShader { Tags { \"Queue\"=\"%s\" } Pass {} }",
                          cases[i].tag));
        assert_int_equal(b->shader->queue, cases[i].queue);
    }
    assert_diagnostic(b->f, SL_E_UNKNOWN_VALUE, 1, 0, "did you mean 'Transparent'");

    sl_pass **passes = load(b, "SubShader { Tags { \"LightMode\"=\"Always\" } Pass { Lighting On }"
                               "GrabPass { \"_G\" } Pass { Tags { \"LightMode\"=\"ForwardBass\" }"
                               "CGPROGRAM never read ENDCG } }")
                           ->passes.items;
    assert_int_equal(passes[0]->mode, SL_MODE_VERTEX);
    assert_string_equal(passes[1]->grab_texture, "_G");
    assert_int_equal(passes[2]->mode, SL_MODE_OTHER);
    assert_diagnostic(b->f, SL_E_SKIPPED, 1, 0, "did you mean 'ForwardBase'");

    passes = load(b, "SubShader { Pass { Lighting On CGPROGRAM\n#pragma vertex v\n"
                     "#pragma fragment f\nENDCG } }")
                 ->passes.items;
    assert_int_equal(passes[0]->mode, SL_MODE_VERTEX);
}

static void what_cannot_run_gives_way_or_is_an_error(void **state) {
    static const char *const cases[][2] = {
        {"Pass { " PROGRAM("#pragma hull h\n#pragma domain d") " }",
         "tessellation needs OpenGL 4.0"},
        {"CGPROGRAM\n#pragma surface surf Lambert tessellate:t\nENDCG",
         "tessellation needs OpenGL 4.0"},
        {"Pass { BlendOp Overlay }", "advanced blend"},
        {"Pass { CGPROGRAM\n" ENTRIES VERTEX "StructuredBuffer<float4> b;\n"
         "float4 frag() : SV_Target { return b[0]; }\nENDCG }",
         "needs OpenGL 4.3"},
    };
    bench *b = *state;
    assert_true(sl_library_limit_version(b->library, SL_GLSL_BASE_VERSION));
    for (size_t i = 0; i < SL_COUNT(cases); i++) {
        const char *alone = sl_format(b->f->arena, "SubShader { %s }", cases[i][0]);
        assert_true(!try_load(b, alone) || !compile(b, b->shader->passes.items[0], 0, NULL));
        assert_diagnostic(b->f, SL_E_UNSUPPORTED, 0, 0, cases[i][1]);
        load(b, sl_format(b->f->arena, "%s SubShader { Pass { Name \"Next\" } }", alone));
        assert_string_equal(pass_names(b), "NEXT");
        assert_diagnostic(b->f, SL_E_UNSUPPORTED, 0, 0, "a later SubShader is drawn instead");
    }
}

static void only_an_obstacle_leads_to_the_fallback(void **state) {
    bench *b = *state;
    write_shader(b, "b.shader", "B", "SubShader { Pass { Name \"Other\" } }");
    load(b, "SubShader { Pass { " PROGRAM("#pragma only_renderers metal") " } } Fallback \"B\"");
    assert_string_equal(pass_names(b), "OTHER");
    assert_diagnostic(b->f, SL_E_UNSUPPORTED, 4, 9, "the Fallback 'B' is drawn instead");

    load(b, "SubShader { Pass { Name \"Own\" " PROGRAM(
                "#pragma only_renderers d3d11") " } } Fallback \"B\"");
    assert_string_equal(pass_names(b), "OWN");

    load_pass(b, "Name \"Own\" " PROGRAM("#pragma exclude_renderers d3d11 glcore"));
    assert_string_equal(pass_names(b), "OWN");
    assert_diagnostic(b->f, SL_E_UNSUPPORTED, 4, 9, "drawn all the same");

    load(b, "SubShader { Pass { Name \"Own\" " PROGRAM(
                "#pragma target 5.0\nwrong") " } } Fallback \"B\"");
    assert_string_equal(pass_names(b), "OWN");
    assert_null(compile(b, b->shader->passes.items[0], 0, NULL));
}

static void the_fallback_is_read_when_a_shadow_needs_it(void **state) {
    bench *b = *state;
    const char *path = write_shader(b, "b.shader", "B", "SubShader { Pass {} } Fallback \"C\"");
    write_shader(b, "c.shader", "C",
                 "SubShader { Pass { Name \"Cast\" Tags { \"LightMode\"=\"ShadowCaster\" } } }");
    load(b, "SubShader { Pass {} } Fallback \"B\"");
    assert_false(sl_file_dependencies_contain(&b->shader->reads, path));
    assert_string_equal(sl_shader_find_shadow_caster(b->shader, b->f->diags)->name, "CAST");
    assert_true(sl_file_dependencies_contain(&b->shader->reads, path));

    load(b, "SubShader { Tags { \"ForceNoShadowCasting\"=\"true\" } Pass {} } Fallback \"C\"");
    assert_null(sl_shader_find_shadow_caster(b->shader, b->f->diags));

    load(b, "SubShader { Pass {} } Fallback \"Difuse\"");
    assert_null(sl_shader_find_shadow_caster(b->shader, b->f->diags));
    assert_diagnostic(b->f, SL_E_NOT_FOUND, 1, 45, "did you mean 'Diffuse'");
    assert_no_errors(b->f);
    assert_null(try_load(b, "Fallback \"Difuse\""));
}

static void names_are_sought_nearest_first(void **state) {
    bench *b = *state;
    const char *from = fixture_path(b->f, "game/Assets/Materials/m.json");
    assert_contains(sl_library_find(b->library, "Diffuse", from, NULL), "<built-in>");
    static const char *const nearer[] = {
        "x/y/z/included/d.shader",
        "game/Packages/p/d.shader",
        "game/Assets/Deep/Er/Still/d.shader",
        "game/Assets/Materials/z.SHADER",
    };
    fixture_write(b->f, "game/Assets/broken.shader", "Shader /* ");
    for (size_t i = 0; i < SL_COUNT(nearer); i++) {
        const char *path = write_shader(b, nearer[i], "Legacy Shaders/Diffuse", "");
        assert_string_equal(sl_library_find(b->library, "Diffuse", from, NULL), path);
    }
}

static void use_pass_takes_every_pass_of_that_name(void **state) {
    bench *b = *state;
    write_shader(
        b, "more/b.shader", "Lib/B",
        "SubShader { Pass { Name \"Rim\" } CGPROGRAM\n#pragma surface surf Lambert addshadow\n" SURF
        "ENDCG }");
    load(b, "SubShader { Pass { Name \"Own\" } UsePass \"Lib/B/FORWARD\" UsePass \"Lib/B/rim\""
            " UsePass \"A/OWN\" }");
    assert_string_equal(pass_names(b), "OWN FORWARD FORWARD RIM OWN");
    write_shader(b, "namesake.shader", "A", "SubShader { Pass { Name \"Theirs\" } }");
    load(b, "SubShader { UsePass \"A/THEIRS\" }");
    assert_string_equal(pass_names(b), "THEIRS");
    assert_null(try_load(b, "SubShader { UsePass \"Lib/B/FORWRD\" }"));
    assert_diagnostic(b->f, SL_E_NOT_FOUND, 1, 34, "did you mean 'FORWARD'");
}

static void circles_and_excess_are_refused(void **state) {
    bench *b = *state;
    write_shader(b, "b.shader", "B", "SubShader { UsePass \"A/P\" }");
    assert_null(try_load(b, "SubShader { UsePass \"B/P\" }"));
    assert_diagnostic(b->f, SL_E_CYCLE, 1, 0, "UsePass");
    write_shader(b, "b.shader", "B", "Fallback \"A\"");
    assert_null(try_load(b, "Fallback \"B\""));
    assert_diagnostic(b->f, SL_E_CYCLE, 1, 0, "a cycle at 'A'");

    sl_arena *arena = b->f->arena;
    sl_buf doubling = {.arena = arena};
    sl_buf keywords = {.arena = arena};
    for (int i = 0; i <= SL_MAX_SHADER_CHAIN; i++) {
        write_shader(b, sl_format(arena, "f%d.shader", i), sl_format(arena, "F%d", i),
                     sl_format(arena, "Fallback \"F%d\"", i + 1));
        write_shader(b, sl_format(arena, "u%d.shader", i), sl_format(arena, "U%d", i),
                     sl_format(arena, "SubShader { UsePass \"U%d/P\" }", i + 1));
        sl_buf_add(&doubling, " UsePass \"A/P\"");
    }
    for (int i = 0; i <= SL_MAX_KEYWORDS; i++) {
        sl_buf_printf(&keywords, "#pragma shader_feature K%d\n", i);
    }
    sl_buf pragmas = {.arena = arena};
    for (int i = 0; i < SL_MAX_PRAGMA_TOKENS / 2; i++) {
        sl_buf_add(&pragmas, " x");
    }
    const char *const bodies[] = {
        sl_format(arena, "CGINCLUDE\n#pragma%s\nENDCG SubShader { Pass { %s } Pass { %s } }",
                  sl_buf_to_str(&pragmas).data, PROGRAM(""), PROGRAM("")),
        "Fallback \"F0\"",
        "SubShader { UsePass \"U0/P\" }",
        sl_format(arena, "SubShader { Pass { Name \"P\" } %s }", sl_buf_to_str(&doubling).data),
        sl_format(arena, "SubShader { Pass { " PROGRAM("%s") " } }", sl_buf_to_str(&keywords).data),
    };
    for (size_t i = 0; i < SL_COUNT(bodies); i++) {
        assert_null(try_load(b, bodies[i]));
        assert_diagnostic(b->f, SL_E_LIMIT, 0, 0, "");
    }
}

static float read_zero(const void *context, const char *name) {
    (void)context;
    (void)name;
    return 0;
}

static void alpha_modes_set_state_for_the_rest_of_the_subshader(void **state) {
    static const char *const expected[] = {
        "ZWrite On\nZTest LEqual\nBlend Off\n",
        "ZWrite Off\nZTest LEqual\nBlend One OneMinusSrcAlpha\nColorMask RGB\n",
        "ZWrite Off\nZTest LEqual\nBlend One One\nColorMask RGB\n",
        "ZWrite On\nZTest LEqual\nBlend Off\nColorMask RGB\n",
    };
    bench *b = *state;
    load(b, "SubShader { ZWrite On Pass {} CGPROGRAM\n#pragma surface surf Standard alpha\nENDCG"
            " Pass { ZWrite On } }");
    for (size_t i = 0; i < SL_COUNT(expected); i++) {
        sl_render_state resolved;
        sl_buf text = {.arena = b->f->arena};
        assert_true(sl_pass_resolve_state(b->shader->passes.items[i], (sl_number_lookup){read_zero},
                                          &resolved, b->f->diags));
        sl_render_state_format(&resolved, &text);
        assert_contains(sl_buf_to_str(&text).data, expected[i]);
    }
}

static void surface_options_choose_the_passes(void **state) {
    static const char *const cases[][2] = {
        {"", "FORWARD FORWARD"},
        {"noforwardadd addshadow", "FORWARD SHADOWCASTER"},
        {"exclude_path:forward addshadow", "SHADOWCASTER"},
    };
    bench *b = *state;
    for (size_t i = 0; i < SL_COUNT(cases); i++) {
        load(b, sl_format(b->f->arena,
                          "SubShader { CGPROGRAM\n#pragma surface surf Lambert %s\nENDCG }",
                          cases[i][0]));
        assert_string_equal(pass_names(b), cases[i][1]);
    }
}

static void texture_stages_follow_bindings_and_property_types(void **state) {
    bench *b = *state;
    load(b, "Properties { _Sky (\"\", Cube) = \"\" } SubShader { Pass {"
            " BindChannels { Bind \"Vertex\", vertex Bind \"texcoord1\", texcoord0 } SetTexture "
            "[_Sky] } }");
    assert_int_equal(b->shader->passes.items[0]->source->settings.uv_sets[0], 1);
    assert_int_equal(b->shader->passes.items[0]->source->settings.uv_sets[1], 0);
    const sl_program *program = compile(b, b->shader->passes.items[0], 0, NULL);
    assert_contains(program->stages[SL_STAGE_VERTEX].code, "uv1 * _Sky_ST.xy");
    assert_int_equal(program->samplers.items[0].kind, SL_SAMPLER_CUBE);
}

static void surface_mistakes_point_at_the_author(void **state) {
    static const struct {
        const char *pragma, *code;
        int line;
        const char *message;
    } cases[] = {
        {"surf", SURF, 2, "requires a function and a lighting model"},
        {"sruf Lambert", SURF, 2, "did you mean 'surf'"},
        {"surf Lamber", SURF, 2, "did you mean 'LightingLambert'"},
        {"surf Standard", SURF, 2, "must take the surface function's SurfaceOutput"},
        {"surf Lambert vertex:a+b", SURF, 2, "expected a name"},
        {"surf Lambert adshadow", SURF, 2, "did you mean 'addshadow'"},
        {"surf Lambert finalcolor:f", SURF "void f() {}", 5, "'f' must take (Input IN"},
        {"surf Lambert vertex:f",
         SURF "struct V { float4 vertex : POSITION; };\nvoid f(inout V v) {}", 6,
         "a member named 'normal'"},
        {"surf Own", SURF "half4 LightingOwn(SurfaceOutput s, UnityGI gi) { return 0; }", 2,
         "LightingOwn_GI"},
        {"surf Own", SURF "half4 LightingOwn(SurfaceOutput s, half4 l, half a) { return 0; }", 5,
         "cannot be called with"},
        {"surf Lambert alphatest:_T", SURF "sampler2D _T;", 1, "cannot be applied"},
        {"surf Lambert", SURF "float f() { return _Missing; }", 5, "_Missing"},
    };
    bench *b = *state;
    for (size_t i = 0; i < SL_COUNT(cases); i++) {
        if (try_load(b, sl_format(b->f->arena,
                                  "SubShader { CGPROGRAM\n#pragma surface %s\n%s\nENDCG }",
                                  cases[i].pragma, cases[i].code))) {
            compile(b, b->shader->passes.items[0], 0, NULL);
        }
        assert_contains(format_diagnostics(b->f), cases[i].message);
        assert_contains(b->f->diags->list.items[0]->file, "a.shader");
        assert_int_equal(b->f->diags->list.items[0]->line, cases[i].line);
    }
    assert_null(
        try_load(b, "SubShader { Pass { CGPROGRAM\n#pragma surface surf Lambert\nENDCG } }"));
    assert_diagnostic(b->f, SL_E_DIRECTIVE, 2, 9, "not allowed in a Pass");
}

static void generated_passes_fuse(void **state) {
    bench *b = *state;
    sl_pass **passes =
        load(b, "SubShader { CGPROGRAM\n#pragma surface surf BlinnPhong\n" SURF "ENDCG }")
            ->passes.items;
    sl_fusion_request request = {
        passes[0], {SL_KEYWORD_LIGHTPROBE_SH}, passes[1], {SL_KEYWORD_POINT}};
    const char *why_not = NULL;
    const sl_program *fused = sl_pass_get_fused_program(&request, &why_not);
    assert_string_equal(why_not ? why_not : "", "");
    assert_true(fused->lights.capacity > 1);
    assert_ptr_equal(sl_pass_get_fused_program(&request, &why_not), fused);
}

#define TEST(function) cmocka_unit_test_setup_teardown(function, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(keywords_select_one_entry_from_each_line),
        TEST(variants_compile_on_demand_and_once),
        TEST(unassigned_textures_share_samplers_when_there_are_too_many),
        TEST(a_long_program_drops_what_a_zero_switches_off),
        TEST(variants_to_check_grow_with_the_sum_of_keywords),
        TEST(code_and_pragmas_come_from_blocks_and_includes),
        TEST(only_a_shadow_caster_can_do_without_an_entry_point),
        TEST(tags_give_the_queue_and_light_modes),
        TEST(what_cannot_run_gives_way_or_is_an_error),
        TEST(only_an_obstacle_leads_to_the_fallback),
        TEST(the_fallback_is_read_when_a_shadow_needs_it),
        TEST(names_are_sought_nearest_first),
        TEST(use_pass_takes_every_pass_of_that_name),
        TEST(circles_and_excess_are_refused),
        TEST(alpha_modes_set_state_for_the_rest_of_the_subshader),
        TEST(surface_options_choose_the_passes),
        TEST(texture_stages_follow_bindings_and_property_types),
        TEST(surface_mistakes_point_at_the_author),
        TEST(generated_passes_fuse),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
