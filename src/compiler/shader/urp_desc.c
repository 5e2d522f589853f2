#include "compiler/shader/urp_desc.h"

#define SHADOWS (SL_URP_KEYWORD(MAIN_SHADOWS) | SL_URP_KEYWORD(SOFT))
#define LIGHTS (SL_URP_KEYWORD(PIXEL_LIGHTS) | SL_URP_KEYWORD(ADDITIONAL_SHADOWS))
#define FORWARD(tag)                                                                               \
    {                                                                                              \
        tag, SL_MODE_ALWAYS, NULL, {0}, {                                                          \
            SHADOWS | LIGHTS                                                                       \
        }                                                                                          \
    }

/* Any other tag is SL_MODE_PIPELINE, since a Render Objects feature may name it. */
static const sl_light_mode_desc light_modes[] = {
    FORWARD("SRPDefaultUnlit"),
    FORWARD(""),
    FORWARD("UniversalForward"),
    FORWARD("UniversalForwardOnly"),
    FORWARD("LightweightForward"),
    {"ShadowCaster", SL_MODE_SHADOW_CASTER},
    {"MotionVectors", SL_MODE_OTHER},
    {"XRMotionVectors", SL_MODE_OTHER},
    /* The built-in pipeline's. */
    {"Always", SL_MODE_OTHER},
    {"ForwardBase", SL_MODE_OTHER},
    {"ForwardAdd", SL_MODE_OTHER},
    {"Deferred", SL_MODE_OTHER},
    {"PrepassBase", SL_MODE_OTHER},
    {"PrepassFinal", SL_MODE_OTHER},
    {"ShadowCollector", SL_MODE_OTHER},
    {"Vertex", SL_MODE_OTHER},
    {"VertexLM", SL_MODE_OTHER},
    {"VertexLMRGBM", SL_MODE_OTHER},
    {0},
};

static const sl_light_mode_desc custom_light_mode = {"", SL_MODE_PIPELINE};

/* The second is a common misspelling, which editors up to 2021 accept. */
static const char *const subshader_tags[] = {"UniversalPipeline", "UniversalRenderPipeline",
                                             "LightweightPipeline", NULL};

#define KEYWORD_NAME(id, name) name,
static const char *const keywords[] = {SL_URP_KEYWORDS(KEYWORD_NAME) NULL};

#define UNIFORM(id, name, frequency, rows, length) {name, SL_RATE_##frequency, rows, length},
static const sl_pipeline_uniform uniforms[] = {SL_URP_UNIFORMS(UNIFORM){0}};

const sl_pipeline_desc sl_urp_pipeline_desc = {
    .name = "urp",
    .subshader_tags = subshader_tags,
    .keywords = keywords,
    .light_modes = light_modes,
    .custom_light_mode = &custom_light_mode,
    .uniforms = uniforms,
};
