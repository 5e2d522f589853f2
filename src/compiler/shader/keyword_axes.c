#include "compiler/shader/keyword_axes.h"

#include <string.h>

#define LIGHTMAPS                                                                                  \
    "LIGHTMAP_ON,LIGHTMAP_ON DIRLIGHTMAP_COMBINED,DYNAMICLIGHTMAP_ON,LIGHTMAP_ON "                 \
    "LIGHTMAP_SHADOW_MIXING"

/* Without SHADOWS_SCREEN, this variant needs UNITY_SHADOW_COORDS. Shaders that use the older
 * SHADOW_COORDS fail in it, but only in scenes that bake a shadow mask. */
#define SHADOW_MASK "LIGHTMAP_ON SHADOWS_SHADOWMASK"

/* Options are separated by commas. A NULL shortcut applies to every program. */
static const struct {
    const char *shortcut, *options;
} build_keywords[] = {
    {"multi_compile_fwdbase", LIGHTMAPS},
    {"multi_compile_fwdbase_fullshadows", LIGHTMAPS},
    {"multi_compile_fwdbasealpha",
     "LIGHTMAP_ON,LIGHTMAP_ON DIRLIGHTMAP_COMBINED,DYNAMICLIGHTMAP_ON"},
    {"multi_compile_prepassfinal",
     "LIGHTMAP_ON,LIGHTMAP_ON DIRLIGHTMAP_COMBINED,DYNAMICLIGHTMAP_ON,LIGHTMAP_ON "
     "SHADOWS_SHADOWMASK"},
    {"multi_compile_particles", "SOFTPARTICLES_ON"},
    {"multi_compile_instancing", "INSTANCING_ON"},
    {NULL, "STEREO_INSTANCING_ON,UNITY_SINGLE_PASS_STEREO"},
};

static const struct {
    const char *option, *keyword;
} shortcut_options[] = {
    {"nolightmap", "LIGHTMAP_ON"},
    {"nodirlightmap", "DIRLIGHTMAP_COMBINED"},
    {"nodynlightmap", "DYNAMICLIGHTMAP_ON"},
    {"noshadowmask", "SHADOWS_SHADOWMASK"},
};

typedef struct builder {
    sl_arena *arena;
    sl_directives *directives;
    sl_keyword_axes axes;

    sl_string_list covered; /* keywords that occur only in an axis of combinations */
} builder;

static void add_option(sl_arena *arena, sl_keyword_axis *axis, sl_string_list option) {
    SL_PUSH(arena, &axis->options, option);
    for (size_t i = 0; i < option.count; i++) {
        if (!sl_string_list_contains(&axis->keywords, option.items[i])) {
            SL_PUSH(arena, &axis->keywords, option.items[i]);
        }
    }
}

static void add_combination_axis(builder *b, sl_keyword_axis axis) {
    SL_PUSH(b->arena, &b->axes, axis);
    for (size_t i = 0; i < axis.keywords.count; i++) {
        SL_PUSH(b->arena, &b->covered, axis.keywords.items[i]);
    }
}

static bool is_offered(const sl_keyword_sets *sets, const char *keyword) {
    for (size_t i = 0; i < sets->sets.count; i++) {
        for (size_t j = 0; j < sets->sets.items[i].entries.count; j++) {
            const char *name = sets->sets.items[i].entries.items[j].name;
            if (name && strcmp(name, keyword) == 0) {
                return true;
            }
        }
    }
    return false;
}

static bool is_skipped(const sl_directives *directives, const char *keyword) {
    for (size_t i = 0; i < SL_COUNT(shortcut_options); i++) {
        if (strcmp(keyword, shortcut_options[i].keyword) == 0 &&
            (sl_string_list_contains(&directives->keywords.shortcuts,
                                     shortcut_options[i].option))) {
            return true;
        }
    }
    return sl_string_list_contains(&directives->skipped, keyword);
}

/* The shortcut determines which combinations exist, whatever the LightMode tag is. */
static const sl_light_mode_desc *find_shortcut_light_mode(const sl_keyword_sets *sets) {
    static const struct {
        const char *prefix, *tag;
    } light_modes[] = {
        {"multi_compile_fwdadd", "ForwardAdd"},
        {"multi_compile_lightpass", "ForwardAdd"},
        {"multi_compile_fwdbase", "ForwardBase"},
        {"multi_compile_shadowcaster", "ShadowCaster"},
    };
    for (size_t i = 0; i < SL_COUNT(light_modes); i++) {
        for (size_t j = 0; j < sets->shortcuts.count; j++) {
            if (sl_starts_with(sets->shortcuts.items[j], light_modes[i].prefix)) {
                return sl_pipeline_find_light_mode(sets->pipeline, light_modes[i].tag);
            }
        }
    }
    return NULL;
}

static void add_lighting_axis(builder *b, const sl_light_mode_desc *tagged) {
    const sl_keyword_sets *sets = &b->directives->keywords;
    const sl_light_mode_desc *light_mode = find_shortcut_light_mode(sets);
    light_mode = light_mode ? light_mode : tagged;
    sl_engine_keywords offered = sl_keyword_sets_get_engine_keywords(sets);
    size_t common_count = SL_COUNT(light_mode->common_variants);
    sl_keyword_axis axis = {0};
    for (size_t i = 0; i < common_count + SL_COUNT(light_mode->rare_variants); i++) {
        sl_engine_keywords keywords = i < common_count
                                          ? light_mode->common_variants[i]
                                          : light_mode->rare_variants[i - common_count];
        sl_string_list option = {0};
        sl_pipeline_list_keywords(b->arena, sets->pipeline, keywords & offered, &option);
        if (i == 0 || option.count) {
            add_option(b->arena, &axis, option);
        }
    }
    add_combination_axis(b, axis);
}

static void add_build_axis(builder *b, const char *options) {
    sl_keyword_sets *sets = &b->directives->keywords;
    sl_keyword_axis axis = {0};
    add_option(b->arena, &axis, (sl_string_list){0});
    sl_string_list combinations = {0};
    sl_split(b->arena, options, ",", &combinations);
    for (size_t i = 0; i < combinations.count; i++) {
        sl_string_list option = {0};
        sl_split(b->arena, combinations.items[i], " ", &option);
        bool is_available = true;
        for (size_t j = 0; j < option.count && is_available; j++) {
            const char *line[] = {"_", option.items[j]};
            is_available =
                !is_skipped(b->directives, line[1]) &&
                (is_offered(sets, line[1]) ||
                 sl_keyword_sets_add(b->arena, sets, "multi_compile", &(sl_string_list){line, 2}));
        }
        if (is_available) {
            add_option(b->arena, &axis, option);
        }
    }
    add_combination_axis(b, axis);
}

static void add_set_axis(builder *b, const sl_keyword_set *set) {
    sl_keyword_axis axis = {0};

    for (size_t i = 0; i < set->entries.count; i++) {
        const char *name = set->entries.items[i].name;
        sl_string_list option = {0};
        if (i > 0 && (!name || sl_string_list_contains(&b->covered, name))) {
            continue;
        }
        if (name) {
            SL_PUSH(b->arena, &option, name);
        }
        add_option(b->arena, &axis, option);
    }
    if (axis.options.count > 1) {

        SL_PUSH(b->arena, &b->axes, axis);
    }
}

sl_keyword_axes sl_pass_create_keyword_axes(sl_pass *pass, bool includes_shadow_mask) {
    sl_pass_source *source = pass->source;
    builder b = {source->loader->arena, &source->directives};
    const sl_keyword_sets *sets = &source->directives.keywords;
    if (!includes_shadow_mask) {
        SL_PUSH(b.arena, &b.covered, "SHADOWS_SHADOWMASK");
    }
    add_lighting_axis(&b, pass->light_mode);
    for (size_t i = 0; i < SL_COUNT(build_keywords) && source->code.language != SL_LANGUAGE_GLSL;
         i++) {
        const char *shortcut = build_keywords[i].shortcut;
        bool is_implicit = !shortcut || (source->surface && strstr(shortcut, "instancing"));
        if (is_implicit || sl_string_list_contains(&sets->shortcuts, shortcut)) {
            const char *options = build_keywords[i].options;
            if (includes_shadow_mask && strcmp(options, LIGHTMAPS) == 0) {
                options = LIGHTMAPS "," SHADOW_MASK;
            }
            add_build_axis(&b, options);
        }
    }
    for (size_t i = 0; i < sets->sets.count; i++) {
        add_set_axis(&b, &sets->sets.items[i]);
    }
    return b.axes;
}
