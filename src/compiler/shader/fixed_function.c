#include "compiler/shader/fixed_function.h"

#include "compiler/ir/uniforms.h"

typedef struct writer {
    const sl_settings *settings;
    const sl_properties *properties;
    sl_arena *arena;
    sl_string_list declared;
    sl_buf *declarations;
    sl_buf code;
} writer;

bool sl_fixed_function_is_lit(const sl_settings *settings) {
    const sl_setting *lighting = &settings->slots[SL_SET_LIGHTING];
    return lighting->property || lighting->value != 0;
}

/* Declares a uniform at its first use. The includes declare the engine's own. */
static const char *uniform(writer *w, const char *type, const char *name) {
    if (!sl_string_list_contains(&w->declared, name) &&
        !sl_engine_uniform_find(sl_str_from_cstring(name))) {
        SL_PUSH(w->arena, &w->declared, name);
        sl_buf_printf(w->declarations, "%s %s;\n", type, name);
    }
    return name;
}

static const char *scalar(writer *w, const sl_setting *setting) {
    if (setting->property) {
        return sl_format(w->arena, "%s.x", uniform(w, "float", setting->property));
    }
    sl_buf text = {.arena = w->arena};
    sl_buf_add_float(&text, setting->value);
    return sl_buf_to_str(&text).data;
}

static const char *number(writer *w, sl_setting_slot slot) {
    return scalar(w, &w->settings->slots[slot]);
}

static const char *color(writer *w, const sl_color_setting *setting) {
    if (setting->property) {
        return uniform(w, "float4", setting->property);
    }
    sl_buf text = {.arena = w->arena};
    for (size_t i = 0; i < SL_COUNT(setting->components); i++) {
        sl_buf_printf(&text, "%s%s", i ? ", " : "float4(", scalar(w, &setting->components[i]));
    }
    sl_buf_add(&text, ")");
    return sl_buf_to_str(&text).data;
}

static bool may_be_on(const writer *w, sl_setting_slot slot) {
    return w->settings->slots[slot].property || w->settings->slots[slot].value != 0;
}

static bool has_specular(const writer *w) {
    return sl_fixed_function_is_lit(w->settings) && may_be_on(w, SL_SET_SEPARATE_SPECULAR);
}

/* A Material colour, unless ColorMaterial puts the vertex colour in its place. */
static const char *format_material_color(writer *w, sl_color_slot slot,
                                         sl_color_material replaced_by) {
    const char *own = color(w, &w->settings->colors[slot]);
    const sl_setting *mode = &w->settings->slots[SL_SET_COLOR_MATERIAL];
    if (mode->property) {
        return sl_format(w->arena, "%s == %d ? vertexColor : %s", number(w, SL_SET_COLOR_MATERIAL),
                         replaced_by, own);
    }
    return mode->value == (float)replaced_by ? "vertexColor" : own;
}

/* Lights arrive in view space. They and the ambient light are halved, which DOUBLE undoes. */
static const char light_loop[] =
    "        float3 eyeNormal = normalize(mul((float3x3)UNITY_MATRIX_IT_MV, normal));\n"
    "        float3 lit = emission.rgb + ambient.rgb * glstate_lightmodel_ambient.rgb;\n"
    "        float3 shine = 0;\n"
    "        for (int i = 0; i < min(unity_VertexLightParams.x, 8); i++) {\n"
    "            float4 place = unity_LightPosition[i], falloff = unity_LightAtten[i];\n"
    "            float3 toLight = place.xyz - eyePos * place.w;\n"
    "            float squared = max(dot(toLight, toLight), 0.000001);\n"
    "            toLight *= rsqrt(squared);\n"
    "            float axial = max(dot(toLight, unity_SpotDirection[i].xyz), 0);\n"
    "            float cone = saturate((axial - falloff.x) * falloff.y);\n"
    "            float reach = place.w != 0 && squared > falloff.w ? 0 : 0.5;\n"
    "            float3 light = unity_LightColor[i].rgb * (reach * cone / (1 + falloff.z * "
    "squared));\n"
    "            float facing = max(dot(eyeNormal, toLight), 0);\n"
    "            lit += min(facing * diffuse.rgb * light, 1);\n";

static void write_lighting(writer *w) {
    sl_buf_add(w->declarations, "int4 unity_VertexLightParams;\n");
    sl_buf_printf(&w->code,
                  "    if (%s != 0) {\n"
                  "        float4 diffuse = %s, ambient = %s, emission = %s;\n%s",
                  number(w, SL_SET_LIGHTING),
                  format_material_color(w, SL_COLOR_DIFFUSE, SL_COLOR_MATERIAL_AMBIENT_AND_DIFFUSE),
                  format_material_color(w, SL_COLOR_AMBIENT, SL_COLOR_MATERIAL_AMBIENT_AND_DIFFUSE),
                  format_material_color(w, SL_COLOR_EMISSION, SL_COLOR_MATERIAL_EMISSION),
                  light_loop);
    if (has_specular(w)) {
        sl_buf_printf(
            &w->code,
            "            float3 halfway = normalize(toLight - normalize(eyePos));\n"
            "            float peak = max(dot(eyeNormal, halfway), 0.000001);\n"
            "            if (facing > 0) shine += light * saturate(pow(peak, 128 * %s));\n",
            number(w, SL_SET_SHININESS));
    }
    sl_buf_add(&w->code, "        }\n"
                         "        o.primary = saturate(float4(lit, diffuse.a));\n");
    if (has_specular(w)) {
        sl_buf_printf(&w->code, "        if (%s != 0) o.specular = saturate(shine * %s.rgb);\n",
                      number(w, SL_SET_SEPARATE_SPECULAR),
                      color(w, &w->settings->colors[SL_COLOR_SPECULAR]));
    }
    sl_buf_add(&w->code, "    }\n");
}

#define IF_FOG "#if defined(FOG_LINEAR) || defined(FOG_EXP) || defined(FOG_EXP2)\n"

static void write_varyings(writer *w) {
    sl_buf_add(&w->code, "struct v2f_fixed {\n"
                         "    float4 pos : SV_POSITION;\n"
                         "    float4 primary : COLOR0;\n" IF_FOG "    float fog : FOG;\n#endif\n");
    sl_buf_add(&w->code, has_specular(w) ? "    float3 specular : COLOR1;\n" : "");
    for (int i = 0; i < w->settings->stage_count; i++) {
        sl_buf_printf(&w->code, "    float2 uv%d : TEXCOORD%d;\n", i, i);
    }
    sl_buf_add(&w->code, "};\n");
}

static void write_vertex_function(writer *w) {
    const sl_settings *settings = w->settings;
    const sl_color_setting *primary = &settings->colors[SL_COLOR_PRIMARY];
    sl_buf_printf(
        &w->code,
        "v2f_fixed vert_fixed(float4 vertex : POSITION, float3 normal : NORMAL,\n"
        "    float4 vertexColor : COLOR, float2 uv0 : TEXCOORD0, float2 uv1 : TEXCOORD1) {\n"
        "    v2f_fixed o = (v2f_fixed)0;\n"
        "    o.pos = UnityObjectToClipPos(vertex);\n"
        "    float3 eyePos = UnityObjectToViewPos(vertex.xyz);\n"
        "    o.primary = saturate(%s);\n",
        primary->span.source ? color(w, primary) : "vertexColor");
    if (sl_fixed_function_is_lit(settings)) {
        write_lighting(w);
    }
    for (int i = 0; i < settings->stage_count; i++) {
        const char *tiling =
            uniform(w, "float4", sl_format(w->arena, "%s_ST", settings->stages[i]->texture));
        sl_buf_printf(&w->code, "    o.uv%d = uv%d * %s.xy + %s.zw;\n", i, settings->uv_sets[i],
                      tiling, tiling);
    }
    sl_buf_printf(&w->code,
                  IF_FOG "    UNITY_CALC_FOG_FACTOR_RAW(length(eyePos));\n"
                         "    o.fog = %s != 0 ? saturate(unityFogFactor) : 1;\n"
                         "#endif\n"
                         "    return o;\n}\n",
                  number(w, SL_SET_FOG));
}

static const char *sample(writer *w, int index) {
    const char *name = w->settings->stages[index]->texture;
    const sl_property *property = sl_properties_find(w->properties, name);
    sl_property_type type = property ? property->type : SL_PROPERTY_2D;
    if (type != SL_PROPERTY_CUBE && type != SL_PROPERTY_3D) {
        return sl_format(w->arena, "tex2D(%s, IN.uv%d)", uniform(w, "sampler2D", name), index);
    }
    const char *shape = type == SL_PROPERTY_CUBE ? "CUBE" : "3D";
    return sl_format(w->arena, "tex%s(%s, float3(IN.uv%d, 0))", shape,
                     uniform(w, sl_format(w->arena, "sampler%s", shape), name), index);
}

static const char *operand(writer *w, int stage, sl_combiner_operand term) {
    const char *value = stage && term.source == SL_FROM_PREVIOUS ? "combined" : "IN.primary";
    if (term.source == SL_FROM_TEXTURE) {
        value = sample(w, stage);
    } else if (term.source == SL_FROM_CONSTANT) {
        value = color(w, &w->settings->stages[stage]->constant);
    }
    return sl_format(w->arena, "(%s%s%s)", term.inverted ? "1 - " : "", value,
                     term.alpha ? ".aaaa" : "");
}

static const char *formula(writer *w, int stage, const sl_combiner *combiner) {
    const char *a = operand(w, stage, combiner->operands[0]);
    const char *b = operand(w, stage, combiner->operands[1]);
    const char *c = operand(w, stage, combiner->operands[2]);
    switch (combiner->op) {
    case SL_COMBINE_MULTIPLY: return sl_format(w->arena, "(%s * %s)", a, b);
    case SL_COMBINE_ADD: return sl_format(w->arena, "(%s + %s)", a, b);
    case SL_COMBINE_SUBTRACT: return sl_format(w->arena, "(%s - %s)", a, b);
    case SL_COMBINE_LERP: return sl_format(w->arena, "lerp(%s, %s, %s.a)", c, a, b);
    case SL_COMBINE_MULTIPLY_ADD: return sl_format(w->arena, "(%s * %s.a + %s)", a, b, c);
    default: return a;
    }
}

static void write_scale(writer *w, const char *target, int scale) {
    if (scale != 1) {
        sl_buf_printf(&w->code, "    %s *= %d;\n", target, scale);
    }
}

/* As in Unity, the colour formula's DOUBLE also doubles the `previous` that the alpha formula
 * reads, and nothing is clamped between stages. */
static void write_stage(writer *w, int index) {
    const sl_texture_stage *stage = w->settings->stages[index];
    const char *channels = stage->has_alpha_formula ? ".rgb" : "";
    sl_buf_printf(&w->code, "    combined%s = %s%s;\n", channels, formula(w, index, &stage->color),
                  channels);
    write_scale(w, "combined", stage->color.scale);
    if (stage->has_alpha_formula) {
        sl_buf_printf(&w->code, "    combined.a = %s.a;\n", formula(w, index, &stage->alpha));
        write_scale(w, "combined.a", stage->alpha.scale);
    }
}

static void write_fragment_function(writer *w) {
    static const char *const rejections[SL_COMPARE_ALWAYS + 1] = {
        [SL_COMPARE_LESS] = ">=",    [SL_COMPARE_EQUAL] = "!=",     [SL_COMPARE_LEQUAL] = ">",
        [SL_COMPARE_GREATER] = "<=", [SL_COMPARE_NOT_EQUAL] = "==", [SL_COMPARE_GEQUAL] = "<",
    };
    sl_buf_add(&w->code, "float4 frag_fixed(v2f_fixed IN) : SV_Target {\n"
                         "    float4 combined = IN.primary;\n");
    for (int i = 0; i < w->settings->stage_count; i++) {
        write_stage(w, i);
    }
    sl_buf_add(&w->code, has_specular(w) ? "    combined.rgb += IN.specular;\n" : "");
    sl_compare test = (sl_compare)w->settings->slots[SL_SET_ALPHA_TEST].value;
    if (rejections[test]) {
        sl_buf_printf(&w->code, "    if (combined.a %s %s) discard;\n", rejections[test],
                      number(w, SL_SET_ALPHA_CUTOFF));
    }
    sl_buf_add(&w->code, test == SL_COMPARE_NEVER ? "    discard;\n" : "");
    sl_buf_add(&w->code,
               IF_FOG "    combined.rgb = lerp(unity_FogColor.rgb, combined.rgb, IN.fog);\n"
                      "#endif\n"
                      "    return combined;\n}\n");
}

void sl_fixed_function_write(const sl_settings *settings, const sl_properties *properties,
                             sl_buf *out) {
    writer w = {settings, properties, out->arena, .declarations = out, .code = {out->arena}};
    sl_buf_add(out, "#include \"UnityCG.cginc\"\n");
    write_varyings(&w);
    write_vertex_function(&w);
    write_fragment_function(&w);
    sl_buf_add_str(out, sl_buf_to_str(&w.code));
}
