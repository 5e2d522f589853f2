/* keywords.h: the keywords that the engine sets, and how a variant of a pass is asked for. */
#pragma once

#include "base/arena.h"
#include "compiler/ir/target.h"

#define SL_ENGINE_KEYWORDS(X)                                                                      \
    X(DIRECTIONAL)                                                                                 \
    X(DIRECTIONAL_COOKIE)                                                                          \
    X(POINT)                                                                                       \
    X(POINT_COOKIE)                                                                                \
    X(SPOT)                                                                                        \
    X(SHADOWS_SCREEN)                                                                              \
    X(SHADOWS_DEPTH)                                                                               \
    X(SHADOWS_CUBE)                                                                                \
    X(SHADOWS_SOFT)                                                                                \
    X(LIGHTPROBE_SH)                                                                               \
    X(VERTEXLIGHT_ON)                                                                              \
    X(FOG_LINEAR)                                                                                  \
    X(FOG_EXP)                                                                                     \
    X(FOG_EXP2)                                                                                    \
    X(UNITY_HDR_ON)                                                                                \
    X(LIGHTMAP_ON)                                                                                 \
    X(DIRLIGHTMAP_COMBINED)                                                                        \
    X(DIRLIGHTMAP_ON) /* Unity 4's directional lightmaps */                                        \
    X(SHADOWS_SHADOWMASK)                                                                          \
    X(LIGHTMAP_SHADOW_MIXING)                                                                      \
    X(SHADELAB_LOCAL_PROBES) /* reflection probes are box-projected or blended */

#define SL_KEYWORD_INDEX(name) SL_KEYWORD_INDEX_##name,
enum { SL_ENGINE_KEYWORDS(SL_KEYWORD_INDEX) SL_ENGINE_KEYWORD_COUNT };

#define SL_KEYWORD_BIT(name) SL_KEYWORD_##name = 1 << SL_KEYWORD_INDEX_##name,
enum { SL_ENGINE_KEYWORDS(SL_KEYWORD_BIT) };

/* SL_KEYWORD_* bits, and from SL_FIRST_PIPELINE_KEYWORD on those of the pipeline's own keywords. */
typedef uint64_t sl_engine_keywords;

enum { SL_FIRST_PIPELINE_KEYWORD = 32 };

/* What is enabled. A keyword that no multi_compile or shader_feature line of the pass offers has
 * no effect, and requests that select the same keywords get the same program. */
typedef struct sl_variant {
    sl_engine_keywords engine;
    sl_string_list keywords; /* the material's */
    bool linear;             /* colour space */
    bool instanced;          /* a wish: the program says whether it was granted */
    /* The texture properties that the material assigns. Where a program has more samplers than
     * OpenGL promises, the others share one for each default colour. */
    sl_string_list textures;
    /* The number properties that are exactly zero. A long program drops the branches they rule out.
     */
    sl_string_list zero_uniforms;
    bool anisotropic;                /* the material has a texture with anisotropic filtering */
    const sl_compile_target *target; /* NULL means the default; borrowed for the call */
} sl_variant;

static inline const sl_compile_target *sl_variant_get_target(const sl_variant *variant) {
    return variant->target ? variant->target : sl_compile_target_get_default();
}
