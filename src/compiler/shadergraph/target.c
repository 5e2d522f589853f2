#include "compiler/shadergraph/target.h"

#include "compiler/preprocess/pipeline_library.h"

#include <string.h>

#define LIBRARY SL_EMBEDDED_ROOT "/shadergraph/"

/* Values of Unity's BlendMode, CullMode and CompareFunction, and of the target's ZWriteControl. */
enum { ZERO = 0, ONE = 1, DST_COLOR = 2, SRC_ALPHA = 5, ONE_MINUS_SRC_ALPHA = 10 };
enum { CULL_OFF = 0, CULL_BACK = 2, LESS_EQUAL = 4, ALWAYS = 8 };
enum { DEPTH_WRITE_AUTO, DEPTH_WRITE_ON };
enum { FULLSCREEN_BLEND_CUSTOM = 5, MAX_PASS_COUNT = 5 };

typedef enum subtarget_kind { KIND_LIT, KIND_UNLIT, KIND_SPRITE, KIND_FULLSCREEN } subtarget_kind;

typedef enum pass_role { ROLE_COLOR, ROLE_LIGHT, ROLE_SHADOW, ROLE_DEPTH } pass_role;

typedef struct graph_pass {
    const char *name, *light_mode;
    pass_role role;
    const char *file, *state;
} graph_pass;

struct sl_graph_subtarget {
    const char *type_name;
    subtarget_kind kind;
    bool is_urp;
    graph_pass passes[MAX_PASS_COUNT];
};

/* clang-format off */
#define URP_DEPTH_PASSES                                                                           \
    {"ShadowCaster", "ShadowCaster", ROLE_SHADOW, "UniversalShadowCasterPass", "ColorMask 0"},     \
    {"DepthOnly", "DepthOnly", ROLE_DEPTH, "UniversalDepthPass", "ColorMask R"},                   \
    {"DepthNormals", "DepthNormals", ROLE_DEPTH, "UniversalDepthNormalsPass"}
#define BUILTIN_SHADOW_PASS {"ShadowCaster", "ShadowCaster", ROLE_SHADOW, "BuiltinShadowCasterPass"}
#define SPRITE_PASSES                                                                              \
    {"Sprite", "Universal2D", ROLE_COLOR, "UniversalSpritePass"},                                  \
    {"SpriteForward", "UniversalForward", ROLE_COLOR, "UniversalSpritePass"}

static const struct sl_graph_subtarget subtargets[] = {
    {"UniversalLitSubTarget", KIND_LIT, true,
     {{"Universal Forward", "UniversalForward", ROLE_COLOR, "UniversalLitPass"}, URP_DEPTH_PASSES,
      {"Universal 2D", "Universal2D", ROLE_COLOR, "UnlitPass"}}},
    {"UniversalUnlitSubTarget", KIND_UNLIT, true,
     {{"Universal Forward", "SRPDefaultUnlit", ROLE_COLOR, "UnlitPass"}, URP_DEPTH_PASSES}},
    {"UniversalSpriteLitSubTarget", KIND_SPRITE, true, {SPRITE_PASSES}},
    {"UniversalSpriteCustomLitSubTarget", KIND_SPRITE, true, {SPRITE_PASSES}},
    {"UniversalSpriteUnlitSubTarget", KIND_SPRITE, true, {SPRITE_PASSES}},
    {"UniversalFullscreenSubTarget", KIND_FULLSCREEN, true,
     {{"DrawProcedural", "SRPDefaultUnlit", ROLE_COLOR, "UniversalFullscreenPass"}}},
    {"BuiltInLitSubTarget", KIND_LIT, false,
     {{"BuiltIn Forward", "ForwardBase", ROLE_COLOR, "BuiltinLitPass"},
      {"BuiltIn ForwardAdd", "ForwardAdd", ROLE_LIGHT, "BuiltinLitPass"}, BUILTIN_SHADOW_PASS}},
    {"BuiltInUnlitSubTarget", KIND_UNLIT, false,
     {{"Pass", "ForwardBase", ROLE_COLOR, "UnlitPass"}, BUILTIN_SHADOW_PASS}},
};
/* clang-format on */

/* Source and destination factors for color, then for alpha. */
static const int blend_factors[][4] = {
    [SL_GRAPH_BLEND_ALPHA] = {SRC_ALPHA, ONE_MINUS_SRC_ALPHA, ONE, ONE_MINUS_SRC_ALPHA},
    [SL_GRAPH_BLEND_PREMULTIPLY] = {ONE, ONE_MINUS_SRC_ALPHA, ONE, ONE_MINUS_SRC_ALPHA},
    [SL_GRAPH_BLEND_ADDITIVE] = {SRC_ALPHA, ONE, ONE, ONE},
    [SL_GRAPH_BLEND_MULTIPLY] = {DST_COLOR, ZERO, ZERO, ONE},
    [SL_GRAPH_BLEND_OPAQUE] = {ONE, ZERO, ONE, ZERO},
};

/* By the values of Unity's enums. */
static const char *const factor_names[] = {
    "Zero",
    "One",
    "DstColor",
    "SrcColor",
    "OneMinusDstColor",
    "SrcAlpha",
    "OneMinusSrcColor",
    "DstAlpha",
    "OneMinusDstAlpha",
    "SrcAlphaSaturate",
    "OneMinusSrcAlpha",
};
static const char *const operation_names[] = {"Add", "Sub", "RevSub", "Min", "Max"};
static const char *const cull_names[] = {"Off", "Front", "Back"};
static const char *const comparison_names[] = {
    "Always", "Never", "Less", "Equal", "LEqual", "Greater", "NotEqual", "GEqual", "Always",
};
static const char *const stencil_names[] = {
    "Keep", "Zero", "Replace", "IncrSat", "DecrSat", "Invert", "IncrWrap", "DecrWrap",
};

/* Fields of FullscreenData, in the order that write_fullscreen_state prints them. */
#define ENUM_FIELD(key, names)                                                                     \
    { key, names, SL_COUNT(names) }
static const struct {
    const char *key;
    const char *const *names;
    int name_count;
} fullscreen_fields[] = {
    ENUM_FIELD("m_SrcColorBlendMode", factor_names),
    ENUM_FIELD("m_DstColorBlendMode", factor_names),
    ENUM_FIELD("m_SrcAlphaBlendMode", factor_names),
    ENUM_FIELD("m_DstAlphaBlendMode", factor_names),
    ENUM_FIELD("m_ColorBlendOperation", operation_names),
    ENUM_FIELD("m_AlphaBlendOperation", operation_names),
    ENUM_FIELD("m_StencilCompareFunction", comparison_names),
    ENUM_FIELD("m_StencilPassOperation", stencil_names),
    ENUM_FIELD("m_StencilFailOperation", stencil_names),
    ENUM_FIELD("m_StencilDepthFailOperation", stencil_names),
};

static int read_enum(sl_graph_generator *generator, const sl_json *object, const char *key,
                     int default_value, int value_count) {
    int value = sl_shadergraph_get_int(object, key, default_value);
    if (value < 0 || value >= value_count) {
        sl_graph_report_error(generator, SL_E_BAD_VALUE, sl_json_find_member(object, key)->at,
                              "%s of the target is %d, expected 0 to %d", key, value,
                              value_count - 1);
        return default_value;
    }
    return value;
}

static void read_fullscreen_settings(sl_graph_generator *generator, const sl_json *json,
                                     sl_graph_target *target) {
    const sl_json *reference = NULL;
    for (size_t i = 0; (reference = sl_shadergraph_find_element(json, "m_Datas", i)); i++) {
        sl_str id = sl_str_from_cstring(sl_shadergraph_get_string(reference, "m_Id"));
        const sl_json *data = sl_map_get(&generator->document->objects, id);
        if (strcmp(sl_shadergraph_get_type_name(data), "FullscreenData") == 0) {
            target->fullscreen_data = data;
        }
    }
    const sl_json *data = target->fullscreen_data;
    int mode = read_enum(generator, data, "m_BlendMode", 0, FULLSCREEN_BLEND_CUSTOM + 1);
    target->blend_mode = mode ? (sl_graph_blend_mode)(mode - 1) : SL_GRAPH_BLEND_OPAQUE;
    target->depth_test = read_enum(generator, data, "m_DepthTestMode", 0, ALWAYS + 1);
    target->writes_depth = sl_shadergraph_get_int(data, "m_DepthWrite", 0);
    target->cull_mode = CULL_OFF;
    for (size_t i = 0; i < SL_COUNT(fullscreen_fields); i++) {
        read_enum(generator, data, fullscreen_fields[i].key, 0, fullscreen_fields[i].name_count);
    }
}

static void read_settings(sl_graph_generator *generator, const sl_json *json,
                          const sl_json *subtarget_json, sl_graph_target *target) {
    subtarget_kind kind = target->subtarget->kind;
    if (kind == KIND_FULLSCREEN) {
        read_fullscreen_settings(generator, json, target);
        return;
    }
    bool is_transparent = kind == KIND_SPRITE || sl_shadergraph_get_int(json, "m_SurfaceType", 0);
    int mode = read_enum(generator, json, "m_AlphaMode", 0, SL_GRAPH_BLEND_OPAQUE);
    target->blend_mode = is_transparent ? (sl_graph_blend_mode)mode : SL_GRAPH_BLEND_OPAQUE;
    int default_cull_mode = sl_shadergraph_get_int(json, "m_TwoSided", 0) ? CULL_OFF : CULL_BACK;
    target->cull_mode =
        read_enum(generator, json, "m_RenderFace", default_cull_mode, CULL_BACK + 1);
    target->cull_mode = kind == KIND_SPRITE ? CULL_OFF : target->cull_mode;
    target->depth_test = read_enum(generator, json, "m_ZTestMode", LESS_EQUAL, ALWAYS + 1);
    int depth_write = sl_shadergraph_get_int(json, "m_ZWriteControl", DEPTH_WRITE_AUTO);
    target->writes_depth =
        depth_write == DEPTH_WRITE_AUTO ? !is_transparent : depth_write == DEPTH_WRITE_ON;
    target->clips_alpha = sl_shadergraph_get_int(json, "m_AlphaClip", 0);
    target->casts_shadows = sl_shadergraph_get_int(json, "m_CastShadows", 1);
    target->receives_shadows = sl_shadergraph_get_int(json, "m_ReceiveShadows", 1);
    target->is_tinted = !sl_shadergraph_get_int(json, "m_DisableTint", 0);
    target->allows_override =
        kind != KIND_SPRITE && sl_shadergraph_get_int(json, "m_AllowMaterialOverride", 0);
    target->normal_space = read_enum(generator, subtarget_json, "m_NormalDropOffSpace", 0, 3);
    target->is_specular =
        target->subtarget->is_urp && !sl_shadergraph_get_int(subtarget_json, "m_WorkflowMode", 1);
    target->has_clear_coat = sl_shadergraph_get_int(subtarget_json, "m_ClearCoat", 0);
    /* Before the option existed, Premultiply was the mode that preserved specular light. */
    bool is_premultiplied = target->blend_mode == SL_GRAPH_BLEND_PREMULTIPLY;
    bool has_option = sl_json_find_member(subtarget_json, "m_BlendModePreserveSpecular");
    target->preserves_specular =
        kind == KIND_LIT && is_transparent && target->blend_mode != SL_GRAPH_BLEND_MULTIPLY &&
        (has_option ? !is_premultiplied &&
                          sl_shadergraph_get_int(subtarget_json, "m_BlendModePreserveSpecular", 0)
                    : is_premultiplied);
}

static const struct sl_graph_subtarget *find_subtarget(const sl_json *json) {
    for (size_t i = 0; i < SL_COUNT(subtargets); i++) {
        if (strcmp(subtargets[i].type_name, sl_shadergraph_get_type_name(json)) == 0) {
            return &subtargets[i];
        }
    }
    return NULL;
}

static void report_unsupported_target(sl_graph_generator *generator) {
    const sl_shadergraph_document *document = generator->document;
    if (!document->targets.count) {
        sl_graph_report_error(generator, SL_E_UNSUPPORTED, sl_shadergraph_get_span(document->root),
                              "the graph has no active target, expected Universal or Built-In");
        return;
    }
    for (size_t i = 0; i < document->targets.count; i++) {
        const sl_json *json = document->targets.items[i];
        const sl_json *subtarget = sl_shadergraph_find_object(document, json, "m_ActiveSubTarget");
        json = subtarget ? subtarget : json;
        if (!strstr(sl_shadergraph_get_string(json, "m_Type"), "HighDefinition")) {
            sl_graph_report_error(generator, SL_E_UNSUPPORTED, sl_shadergraph_get_span(json),
                                  "the target '%s' is not supported: expected Lit, Unlit, Sprite "
                                  "or Fullscreen",
                                  sl_shadergraph_get_type_name(json));
            return;
        }
    }
    sl_graph_report_error(generator, SL_E_UNSUPPORTED,
                          sl_shadergraph_get_span(document->targets.items[0]), SL_HDRP_MESSAGE);
}

sl_graph_target sl_graph_read_target(sl_graph_generator *generator) {
    const sl_shadergraph_document *document = generator->document;
    sl_graph_target target = {0};
    for (size_t i = 0; i < document->targets.count; i++) {
        const sl_json *json = document->targets.items[i];
        const sl_json *subtarget_json =
            sl_shadergraph_find_object(document, json, "m_ActiveSubTarget");
        const struct sl_graph_subtarget *subtarget = find_subtarget(subtarget_json);
        if (subtarget && (!target.subtarget || subtarget->is_urp == generator->desc->prefers_urp)) {
            target = (sl_graph_target){subtarget, .span = sl_shadergraph_get_span(json)};
            read_settings(generator, json, subtarget_json, &target);
        }
    }
    if (!target.subtarget) {
        report_unsupported_target(generator);
    }
    return target;
}

static int get_source_factor(const sl_graph_target *target) {
    return target->preserves_specular ? ONE : blend_factors[target->blend_mode][0];
}

/* A surface option: a macro, or with Allow Material Override a keyword and its property. */
typedef struct surface_option {
    const char *keyword, *property;
    bool is_enabled;
} surface_option;

enum { SURFACE_OPTION_COUNT = 6 };

static void list_surface_options(const sl_graph_target *target, surface_option *options) {
    const surface_option rows[SURFACE_OPTION_COUNT] = {
        {"_SURFACE_TYPE_TRANSPARENT", "_Surface", target->blend_mode != SL_GRAPH_BLEND_OPAQUE},
        {"_ALPHATEST_ON", "_AlphaClip", target->clips_alpha},
        {"_ALPHAPREMULTIPLY_ON", "_AlphaPremultiply", target->preserves_specular},
        {"_ALPHAMODULATE_ON", "_AlphaModulate", target->blend_mode == SL_GRAPH_BLEND_MULTIPLY},
        {"_SPECULAR_SETUP", "_SpecularSetup", target->is_specular},
        {"_RECEIVE_SHADOWS_OFF", "_ReceiveShadowsOff", !target->receives_shadows},
    };
    memcpy(options, rows, sizeof rows);
}

/* The built-in target's properties and keywords have a prefix, so that a graph can have both. */
static const char *get_override_prefix(const sl_graph_target *target) {
    return target->subtarget->is_urp ? "" : "_BUILTIN";
}

static const char *get_cull_property(const sl_graph_target *target) {
    return target->subtarget->is_urp ? "_Cull" : "_CullMode";
}

void sl_graph_write_target_properties(sl_graph_generator *generator, const sl_graph_target *target,
                                      sl_buf *out) {
    if (!target->allows_override) {
        return;
    }
    const char *prefix = get_override_prefix(target);
    const struct {
        const char *name;
        int value;
    } states[] = {
        {"_SrcBlend", get_source_factor(target)},
        {"_DstBlend", blend_factors[target->blend_mode][1]},
        {"_ZWrite", target->writes_depth},
        {"_ZTest", target->depth_test},
        {get_cull_property(target), target->cull_mode},
    };
    for (size_t i = 0; i < SL_COUNT(states); i++) {
        const char *name = sl_format(generator->arena, "%s%s", prefix, states[i].name);
        if (sl_graph_declare_name(generator, name)) {
            sl_buf_printf(out, "        [HideInInspector] %s(\"\", Float) = %d\n", name,
                          states[i].value);
        }
    }
    surface_option options[SURFACE_OPTION_COUNT];
    list_surface_options(target, options);
    for (size_t i = 0; i < SURFACE_OPTION_COUNT; i++) {
        const char *name = sl_format(generator->arena, "%s%s", prefix, options[i].property);
        if (sl_graph_declare_name(generator, name)) {
            sl_buf_printf(out, "        [HideInInspector] [Toggle(%s%s)] %s(\"\", Float) = %d\n",
                          prefix, options[i].keyword, name, options[i].is_enabled);
        }
    }
}

void sl_graph_write_target_prologue(const sl_graph_target *target, sl_buf *out) {
    static const char *const normal_macros[] = {"TS", "OS", "WS"};
    subtarget_kind kind = target->subtarget->kind;
    sl_buf_add(out, "    #pragma target 3.5\n");
    surface_option options[SURFACE_OPTION_COUNT];
    list_surface_options(target, options);
    for (size_t i = 0; kind != KIND_FULLSCREEN && i < SURFACE_OPTION_COUNT; i++) {
        if (target->allows_override) {
            sl_buf_printf(out, "    #pragma shader_feature_local %s%s\n",
                          get_override_prefix(target), options[i].keyword);
        } else if (options[i].is_enabled) {
            sl_buf_printf(out, "    #define %s 1\n", options[i].keyword);
        }
    }
    if (kind == KIND_LIT) {
        sl_buf_printf(out, "    #define _NORMAL_DROPOFF_%s 1\n",
                      normal_macros[target->normal_space]);
    }
    sl_buf_add(out, target->has_clear_coat ? "    #define _CLEARCOAT 1\n" : "");
    sl_buf_add(out,
               kind == KIND_SPRITE && target->is_tinted ? "    #define GRAPH_TINTS_SPRITE\n" : "");
    if (kind == KIND_FULLSCREEN) {
        sl_buf_add(out, "    #define GRAPH_IS_FULLSCREEN\n");
    }
    if (kind == KIND_FULLSCREEN && target->writes_depth) {
        sl_buf_printf(out, "    #define GRAPH_DEPTH_WRITE_MODE %d\n",
                      sl_shadergraph_get_int(target->fullscreen_data, "m_depthWriteMode", 0));
    }
    sl_buf_printf(out, "    #include \"" LIBRARY "%s.hlsl\"\n\n",
                  target->subtarget->is_urp ? "Universal" : "Builtin");
}

static void write_fullscreen_state(const sl_json *data, sl_buf *out) {
    const char *names[SL_COUNT(fullscreen_fields)];
    for (size_t i = 0; i < SL_COUNT(fullscreen_fields); i++) {
        int value = sl_shadergraph_get_int(data, fullscreen_fields[i].key, 0);
        names[i] = fullscreen_fields[i].names[value];
    }
    if (sl_shadergraph_get_int(data, "m_BlendMode", 0) == FULLSCREEN_BLEND_CUSTOM) {
        sl_buf_printf(out, "            Blend %s %s, %s %s\n            BlendOp %s, %s\n", names[0],
                      names[1], names[2], names[3], names[4], names[5]);
    }
    if (sl_shadergraph_get_int(data, "m_EnableStencil", 0)) {
        sl_buf_printf(out,
                      "            Stencil { Ref %d ReadMask %d WriteMask %d Comp %s Pass %s Fail "
                      "%s ZFail %s }\n",
                      sl_shadergraph_get_int(data, "m_StencilReference", 0),
                      sl_shadergraph_get_int(data, "m_StencilReadMask", UINT8_MAX),
                      sl_shadergraph_get_int(data, "m_StencilWriteMask", UINT8_MAX), names[6],
                      names[7], names[8], names[9]);
    }
}

static void write_color_state(const sl_graph_target *target, const graph_pass *pass, sl_buf *out) {
    const char *prefix = get_override_prefix(target);
    const int *factors = blend_factors[target->blend_mode];
    const char *source = factor_names[get_source_factor(target)];
    if (target->allows_override) {
        source = sl_format(out->arena, "[%s_SrcBlend]", prefix);
        sl_buf_printf(out, "            ZTest [%s_ZTest]\n", prefix);
    } else {
        sl_buf_printf(out, "            ZTest %s\n", comparison_names[target->depth_test]);
    }
    if (pass->role == ROLE_LIGHT) {
        sl_buf_printf(out, "            Blend %s One\n            ZWrite Off\n", source);
    } else if (target->allows_override) {
        sl_buf_printf(out, "            Blend %s [%s_DstBlend]\n            ZWrite [%s_ZWrite]\n",
                      source, prefix, prefix);
    } else {
        sl_buf_printf(out, "            Blend %s %s, %s %s\n            ZWrite %s\n", source,
                      factor_names[factors[1]], factor_names[factors[2]], factor_names[factors[3]],
                      target->writes_depth ? "On" : "Off");
    }
    write_fullscreen_state(target->fullscreen_data, out);
}

static bool is_pass_needed(const sl_graph_target *target, const graph_pass *pass) {
    return target->allows_override || ((pass->role != ROLE_SHADOW || target->casts_shadows) &&
                                       (pass->role != ROLE_DEPTH || target->writes_depth));
}

static void write_pass(const sl_graph_target *target, const graph_pass *pass, sl_buf *out) {
    sl_buf_printf(out, "        Pass\n        {\n            Name \"%s\"\n", pass->name);
    sl_buf_printf(out, "            Tags { \"LightMode\" = \"%s\" }\n", pass->light_mode);
    if (pass->role == ROLE_COLOR || pass->role == ROLE_LIGHT) {
        write_color_state(target, pass, out);
    }
    if (pass->state) {
        sl_buf_printf(out, "            %s\n", pass->state);
    }
    sl_buf_add(out, "            HLSLPROGRAM\n");
    if (!target->subtarget->is_urp && target->subtarget->kind == KIND_LIT &&
        pass->role != ROLE_SHADOW) {
        sl_buf_printf(out, "            #pragma multi_compile_%s\n",
                      pass->role == ROLE_LIGHT ? "fwdadd_fullshadows" : "fwdbase");
    }
    sl_buf_printf(out, "            #include_with_pragmas \"" LIBRARY "%s.hlsl\"\n", pass->file);
    sl_buf_add(out, "            ENDHLSL\n        }\n");
}

void sl_graph_write_subshader(const sl_graph_target *target, sl_buf *out) {
    const struct sl_graph_subtarget *subtarget = target->subtarget;
    bool is_opaque = target->blend_mode == SL_GRAPH_BLEND_OPAQUE;
    const char *opaque_queue = target->clips_alpha ? "AlphaTest" : "Geometry";
    sl_buf_printf(out,
                  "    SubShader\n    {\n        Tags { \"Queue\" = \"%s\" \"RenderType\" = \"%s\"",
                  is_opaque ? opaque_queue : "Transparent", is_opaque ? "Opaque" : "Transparent");
    sl_buf_add(out, subtarget->is_urp ? " \"RenderPipeline\" = \"UniversalPipeline\"" : "");
    sl_buf_add(out, subtarget->kind == KIND_SPRITE ? " \"PreviewType\" = \"Plane\"" : "");
    sl_buf_add(out, subtarget->kind == KIND_FULLSCREEN ? " \"PreviewType\" = \"Fullscreen\"" : "");
    if (target->allows_override) {
        sl_buf_printf(out, " }\n        Cull [%s%s]\n", get_override_prefix(target),
                      get_cull_property(target));
    } else {
        sl_buf_printf(out, " }\n        Cull %s\n", cull_names[target->cull_mode]);
    }
    for (size_t i = 0; i < MAX_PASS_COUNT && subtarget->passes[i].name; i++) {
        if (is_pass_needed(target, &subtarget->passes[i])) {
            write_pass(target, &subtarget->passes[i], out);
        }
    }
    sl_buf_add(out, "    }\n");
}
