/* pipeline_desc.h: what a render pipeline means to shaders, as data: the SubShaders and passes
 * that it draws, and the defines, keywords and uniforms that it adds to the shared ones. */
#pragma once

#include "compiler/ir/uniforms.h"
#include "compiler/shader/keywords.h"

/* How the shared compiler and rendering services treat a pass. */
typedef enum sl_light_mode {
    SL_MODE_ALWAYS, /* drawn once per object; also a pass with no LightMode tag */
    SL_MODE_FORWARD_BASE,
    SL_MODE_FORWARD_ADD,
    SL_MODE_VERTEX,
    SL_MODE_SHADOW_CASTER,
    /* The deferred paths' passes; see sl_shader_list_deferred_passes. */
    SL_MODE_DEFERRED,
    SL_MODE_PREPASS_BASE,
    SL_MODE_PREPASS_FINAL,
    SL_MODE_PIPELINE, /* drawn only where its pipeline looks it up by tag */
    SL_MODE_GRAB,     /* a GrabPass: it has no program */
    SL_MODE_OTHER,    /* not in the pipeline's table: never drawn, and never compiled */
} sl_light_mode;

typedef struct sl_light_mode_desc {
    const char *tag; /* the LightMode value, matched case-insensitively */
    sl_light_mode mode;
    const char *define; /* such as UNITY_PASS_FORWARDBASE; or NULL */
    /* The keyword combinations that the pipeline draws such a pass with. Each list ends at its
     * first 0, but `common_variants[0]`, the default variant, always counts. */
    sl_engine_keywords common_variants[3], rare_variants[12];
} sl_light_mode_desc;

/* A value that the pipeline feeds to shaders, unless a material or a scene global has that name. */
typedef struct sl_pipeline_uniform {
    const char *name;
    sl_update_frequency frequency; /* any but SL_RATE_INSTANCE */
    int element_row_count, element_count;
} sl_pipeline_uniform;

/* The identifiers of entry `index` of a pipeline's `keywords` and `uniforms`. */
#define SL_PIPELINE_KEYWORD(index) ((sl_engine_keywords)1 << (SL_FIRST_PIPELINE_KEYWORD + (index)))
#define SL_PIPELINE_UNIFORM(index) (SL_U_COUNT + (index))

typedef struct sl_pipeline_desc {
    const char *name;
    /* NULL-terminated lists. A NULL list is empty. */
    const char *const *subshader_tags; /* accepted values of the RenderPipeline tag */
    const char *const *defines;
    const char *const *keywords; /* at most 32 */
    /* Each ends with a zeroed entry. `light_modes[0]` describes a pass with no LightMode tag. */
    const sl_light_mode_desc *light_modes;
    const sl_pipeline_uniform *uniforms;
    const sl_light_mode_desc *custom_light_mode; /* for any other tag; NULL if none is drawn */
} sl_pipeline_desc;

extern const sl_pipeline_desc sl_builtin_pipeline_desc;

/* The built-in pipeline's own uniforms, for deferred lights and the shadow mask. */
enum {
    SL_U_DEFERRED_LIGHT_COLOR = SL_PIPELINE_UNIFORM(0),
    SL_U_DEFERRED_LIGHT_DIRECTION,
    SL_U_DEFERRED_LIGHT_POSITION,
    SL_U_HAS_SOLID_CASTERS,
};

/* The row for SL_MODE_DEFERRED, SL_MODE_PREPASS_BASE or SL_MODE_PREPASS_FINAL. These are not among
 * the built-in pipeline's `light_modes`, so that a forward frame never loads such a pass. */
const sl_light_mode_desc *sl_pipeline_get_deferred_light_mode(sl_light_mode mode);

/* NULL if the pipeline never draws a pass with this LightMode `tag`. */
const sl_light_mode_desc *sl_pipeline_find_light_mode(const sl_pipeline_desc *pipeline,
                                                      const char *tag);

bool sl_pipeline_accepts_subshader_tag(const sl_pipeline_desc *pipeline, const char *value);

/* The bit of a shared keyword or of one of the pipeline's; 0 if the engine never sets `name`. */
sl_engine_keywords sl_pipeline_find_keyword(const sl_pipeline_desc *pipeline, sl_str name);

/* Appends the name of each bit of `keywords` to `names`. */
void sl_pipeline_list_keywords(sl_arena *arena, const sl_pipeline_desc *pipeline,
                               sl_engine_keywords keywords, sl_string_list *names);
