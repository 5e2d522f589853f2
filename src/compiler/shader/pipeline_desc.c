#include "compiler/shader/pipeline_desc.h"

#define BASE_LIGHT (SL_KEYWORD_DIRECTIONAL | SL_KEYWORD_LIGHTPROBE_SH)
#define LIGHTMAP (SL_KEYWORD_DIRECTIONAL | SL_KEYWORD_LIGHTMAP_ON)
#define SHADOWMASK (SL_KEYWORD_SHADOWS_SHADOWMASK | SL_KEYWORD_LIGHTMAP_SHADOW_MIXING)
#define HARD_SPOT (SL_KEYWORD_SPOT | SL_KEYWORD_SHADOWS_DEPTH)
#define HARD_POINT (SL_KEYWORD_POINT | SL_KEYWORD_SHADOWS_CUBE)

static const sl_light_mode_desc builtin_light_modes[] = {
    {"Always", SL_MODE_ALWAYS},
    {"SRPDefaultUnlit", SL_MODE_ALWAYS},
    {"", SL_MODE_ALWAYS},
    {"ForwardBase",
     SL_MODE_FORWARD_BASE,
     "UNITY_PASS_FORWARDBASE",
     {BASE_LIGHT},
     {BASE_LIGHT | SL_KEYWORD_SHADOWS_SCREEN, BASE_LIGHT | SL_KEYWORD_VERTEXLIGHT_ON,
      BASE_LIGHT | SL_KEYWORD_SHADELAB_LOCAL_PROBES, LIGHTMAP,
      LIGHTMAP | SL_KEYWORD_DIRLIGHTMAP_COMBINED, LIGHTMAP | SL_KEYWORD_DIRLIGHTMAP_ON,
      LIGHTMAP | SL_KEYWORD_SHADOWS_SCREEN | SHADOWMASK}},
    {"ForwardAdd",
     SL_MODE_FORWARD_ADD,
     "UNITY_PASS_FORWARDADD",
     {SL_KEYWORD_POINT, SL_KEYWORD_DIRECTIONAL, SL_KEYWORD_SPOT},
     {SL_KEYWORD_POINT_COOKIE, SL_KEYWORD_DIRECTIONAL_COOKIE,
      SL_KEYWORD_DIRECTIONAL | SL_KEYWORD_SHADOWS_SCREEN, HARD_SPOT,
      HARD_SPOT | SL_KEYWORD_SHADOWS_SOFT, HARD_POINT, HARD_POINT | SL_KEYWORD_SHADOWS_SOFT}},
    {"Vertex", SL_MODE_VERTEX},
    {"ShadowCaster",
     SL_MODE_SHADOW_CASTER,
     "UNITY_PASS_SHADOWCASTER",
     {SL_KEYWORD_SHADOWS_DEPTH, SL_KEYWORD_SHADOWS_CUBE}},
    {0},
};

static const sl_pipeline_uniform builtin_uniforms[] = {
    {"_LightColor", SL_RATE_LIGHT, 1, 1},
    {"_LightDir", SL_RATE_LIGHT, 1, 1},
    {"_LightPos", SL_RATE_LIGHT, 1, 1},
    {"shadelab_HasSolidCasters", SL_RATE_LIGHT, 1, 1},
    {0},
};

const sl_light_mode_desc *sl_pipeline_get_deferred_light_mode(sl_light_mode mode) {
    static const sl_light_mode_desc light_modes[] = {
        {"Deferred",
         SL_MODE_DEFERRED,
         "UNITY_PASS_DEFERRED",
         {SL_KEYWORD_LIGHTPROBE_SH},
         {SL_KEYWORD_LIGHTMAP_ON}},
        {"PrePassBase", SL_MODE_PREPASS_BASE, "UNITY_PASS_PREPASSBASE"},
        {"PrePassFinal",
         SL_MODE_PREPASS_FINAL,
         "UNITY_PASS_PREPASSFINAL",
         {SL_KEYWORD_LIGHTPROBE_SH},
         {SL_KEYWORD_LIGHTMAP_ON}},
    };
    return &light_modes[mode - SL_MODE_DEFERRED];
}

const sl_pipeline_desc sl_builtin_pipeline_desc = {
    .name = "builtin",
    .light_modes = builtin_light_modes,
    .uniforms = builtin_uniforms,
};

const sl_light_mode_desc *sl_pipeline_find_light_mode(const sl_pipeline_desc *pipeline,
                                                      const char *tag) {
    for (const sl_light_mode_desc *entry = pipeline->light_modes; entry->tag; entry++) {
        if (sl_str_is_nocase(sl_str_from_cstring(tag), entry->tag)) {
            return entry;
        }
    }
    return pipeline->custom_light_mode;
}

bool sl_pipeline_accepts_subshader_tag(const sl_pipeline_desc *pipeline, const char *value) {
    for (const char *const *tag = pipeline->subshader_tags; tag && *tag; tag++) {
        if (sl_str_is_nocase(sl_str_from_cstring(value), *tag)) {
            return true;
        }
    }
    return !*value;
}

#define KEYWORD_NAME(name) #name,
static const char *const shared_keywords[] = {SL_ENGINE_KEYWORDS(KEYWORD_NAME)};

sl_engine_keywords sl_pipeline_find_keyword(const sl_pipeline_desc *pipeline, sl_str name) {
    for (size_t i = 0; i < SL_COUNT(shared_keywords); i++) {
        if (sl_str_is(name, shared_keywords[i])) {
            return (sl_engine_keywords)1 << i;
        }
    }
    for (size_t i = 0; pipeline->keywords && pipeline->keywords[i]; i++) {
        if (sl_str_is(name, pipeline->keywords[i])) {
            return SL_PIPELINE_KEYWORD(i);
        }
    }
    return 0;
}

void sl_pipeline_list_keywords(sl_arena *arena, const sl_pipeline_desc *pipeline,
                               sl_engine_keywords keywords, sl_string_list *names) {
    for (size_t i = 0; i < SL_COUNT(shared_keywords); i++) {
        if (keywords >> i & 1) {
            SL_PUSH(arena, names, shared_keywords[i]);
        }
    }
    for (size_t i = 0; pipeline->keywords && pipeline->keywords[i]; i++) {
        if (keywords & SL_PIPELINE_KEYWORD(i)) {
            SL_PUSH(arena, names, pipeline->keywords[i]);
        }
    }
}
