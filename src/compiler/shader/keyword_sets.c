#include "compiler/shader/keyword_sets.h"

#include <string.h>

#define LIGHT_TYPES "POINT DIRECTIONAL SPOT POINT_COOKIE DIRECTIONAL_COOKIE"
#define INDIRECT_LIGHT "_ LIGHTPROBE_SH", "_ LIGHTMAP_ON", "_ DIRLIGHTMAP_COMBINED DIRLIGHTMAP_ON"
#define BAKED_SHADOWS "_ SHADOWS_SHADOWMASK", "_ LIGHTMAP_SHADOW_MIXING"
#define BASE_LIGHTS                                                                                \
    "DIRECTIONAL", "_ VERTEXLIGHT_ON", "_ SHADELAB_LOCAL_PROBES", INDIRECT_LIGHT, BAKED_SHADOWS
#define ALL_SHADOWS "_ SHADOWS_SCREEN SHADOWS_DEPTH SHADOWS_CUBE", "_ SHADOWS_SOFT"

/* Real-time GI and instancing keywords are left out, since the engine never sets them. */
static const struct {
    const char *directive;
    const char *lines[9];
} shortcuts[] = {
    {"multi_compile_fwdbase", {BASE_LIGHTS, "_ SHADOWS_SCREEN"}},
    {"multi_compile_fwdbase_fullshadows", {BASE_LIGHTS, "_ SHADOWS_SCREEN"}},
    {"multi_compile_fwdbasealpha", {BASE_LIGHTS}},
    {"multi_compile_fwdadd", {LIGHT_TYPES}},
    {"multi_compile_fwdadd_fullshadows", {LIGHT_TYPES, ALL_SHADOWS, BAKED_SHADOWS}},
    {"multi_compile_lightpass", {LIGHT_TYPES, ALL_SHADOWS, BAKED_SHADOWS}},
    {"multi_compile_shadowcaster", {"SHADOWS_DEPTH SHADOWS_CUBE"}},
    {"multi_compile_fog", {"_ FOG_LINEAR FOG_EXP FOG_EXP2"}},
    {"multi_compile_prepassfinal", {"_ UNITY_HDR_ON", INDIRECT_LIGHT, "_ SHADOWS_SHADOWMASK"}},
};

/* Words that may follow a shortcut, and the keywords that they take out of it. */
static const struct {
    const char *word;
    sl_engine_keywords removed;
} shortcut_options[] = {
    {"noshadow", SL_KEYWORD_SHADOWS_SCREEN | SL_KEYWORD_SHADOWS_DEPTH | SL_KEYWORD_SHADOWS_CUBE |
                     SL_KEYWORD_SHADOWS_SOFT},
    {"novertexlight", SL_KEYWORD_VERTEXLIGHT_ON},
    {"nolightmap", SL_KEYWORD_LIGHTMAP_ON | SL_KEYWORD_DIRLIGHTMAP_COMBINED |
                       SL_KEYWORD_DIRLIGHTMAP_ON | SL_KEYWORD_SHADOWS_SHADOWMASK |
                       SL_KEYWORD_LIGHTMAP_SHADOW_MIXING},
    {"nodirlightmap", SL_KEYWORD_DIRLIGHTMAP_COMBINED | SL_KEYWORD_DIRLIGHTMAP_ON},
    {"noshadowmask", SL_KEYWORD_SHADOWS_SHADOWMASK},
};

static sl_shader_keyword make_keyword(sl_arena *arena, const sl_keyword_sets *sets, sl_str name) {
    sl_shader_keyword keyword = {sl_str_copy(arena, name),
                                 sl_pipeline_find_keyword(sets->pipeline, name)};
    return strspn(keyword.name, "_") == name.length ? (sl_shader_keyword){0} : keyword;
}

static bool add_set(sl_arena *arena, sl_keyword_sets *sets, sl_keyword_set set) {
    for (size_t i = 0; i < set.entries.count; i++) {
        sets->keyword_count += set.entries.items[i].name != NULL;
    }
    if (sets->keyword_count > SL_MAX_KEYWORDS || sets->sets.count == SL_MAX_KEYWORDS ||
        set.entries.count > SL_MAX_KEYWORDS) {
        return false;
    }
    SL_PUSH(arena, &sets->sets, set);
    return true;
}

static sl_keyword_set add_shortcut_set(sl_arena *arena, const sl_keyword_sets *sets,
                                       const char *line, const sl_string_list *options) {
    sl_engine_keywords removed = 0;
    for (size_t i = 0; i < SL_COUNT(shortcut_options); i++) {
        if (sl_string_list_contains(options, shortcut_options[i].word)) {
            removed |= shortcut_options[i].removed;
        }
    }
    sl_keyword_set set = {0};
    for (; *line; line += strspn(line, " ")) {
        sl_str name = {line, strcspn(line, " ")};
        sl_shader_keyword keyword = make_keyword(arena, sets, name);
        if (!(keyword.engine & removed)) {
            SL_PUSH(arena, &set.entries, keyword);
        }
        line += name.length;
    }
    return set;
}

/* Whether it is `stem`, then perhaps "_local", then perhaps a stage. On OpenGL, Unity gives a
 * stage's keywords to every stage. */
static bool matches_directive(const char *directive, const char *stem) {
    static const char *const stages[] = {
        "", "_vertex", "_fragment", "_geometry", "_hull", "_domain", "_raytracing",
    };
    if (!sl_starts_with(directive, stem)) {
        return false;
    }
    const char *rest = directive + strlen(stem);
    rest += sl_starts_with(rest, "_local") ? strlen("_local") : 0;
    for (size_t i = 0; i < SL_COUNT(stages); i++) {
        if (strcmp(rest, stages[i]) == 0) {
            return true;
        }
    }
    return false;
}

bool sl_keyword_sets_add(sl_arena *arena, sl_keyword_sets *sets, const char *directive,
                         const sl_string_list *arguments) {
    bool fits = true;
    if (sl_starts_with(directive, "multi_compile_") &&
        !matches_directive(directive, "multi_compile")) {
        SL_PUSH(arena, &sets->shortcuts, directive);
        for (size_t i = 0; i < arguments->count; i++) {
            SL_PUSH(arena, &sets->shortcuts, arguments->items[i]);
        }
    }
    for (size_t i = 0; i < SL_COUNT(shortcuts); i++) {
        if (strcmp(directive, shortcuts[i].directive) != 0) {
            continue;
        }
        for (size_t j = 0; j < SL_COUNT(shortcuts[i].lines) && shortcuts[i].lines[j]; j++) {
            fits &= add_set(arena, sets,
                            add_shortcut_set(arena, sets, shortcuts[i].lines[j], arguments));
        }
        return fits;
    }
    sl_keyword_set set = {.dynamic = matches_directive(directive, "dynamic_branch")};
    bool is_feature = matches_directive(directive, "shader_feature");
    if (!set.dynamic && !is_feature && !matches_directive(directive, "multi_compile")) {
        return true;
    }
    if (set.dynamic || (is_feature && arguments->count == 1)) {
        SL_PUSH(arena, &set.entries, (sl_shader_keyword){0});
    }
    for (size_t i = 0; i < arguments->count; i++) {
        SL_PUSH(arena, &set.entries,
                make_keyword(arena, sets, sl_str_from_cstring(arguments->items[i])));
    }
    return add_set(arena, sets, set);
}

void sl_keyword_sets_skip(sl_keyword_sets *sets, const char *keyword) {
    for (size_t i = 0; i < sets->sets.count; i++) {
        sl_keyword_set *set = &sets->sets.items[i];
        size_t kept = 0;
        for (size_t j = 0; j < set->entries.count; j++) {
            sl_shader_keyword entry = set->entries.items[j];
            if (!entry.name || strcmp(entry.name, keyword) != 0) {
                set->entries.items[kept++] = entry;
            }
        }
        set->entries.count = kept;
    }
}

sl_engine_keywords sl_keyword_sets_get_engine_keywords(const sl_keyword_sets *sets) {
    sl_engine_keywords offered = 0;
    for (size_t i = 0; i < sets->sets.count; i++) {
        for (size_t j = 0; j < sets->sets.items[i].entries.count; j++) {
            offered |= sets->sets.items[i].entries.items[j].engine;
        }
    }
    return offered;
}

static uint16_t find_first_enabled(const sl_keyword_set *set, const sl_variant *variant) {
    for (size_t i = 0; i < set->entries.count; i++) {
        sl_shader_keyword entry = set->entries.items[i];
        if ((entry.engine & variant->engine) ||
            (entry.name && sl_string_list_contains(&variant->keywords, entry.name))) {
            return (uint16_t)i;
        }
    }
    return 0;
}

sl_str sl_keyword_sets_compute_key(const sl_keyword_sets *sets, const sl_variant *variant,
                                   sl_variant_key *storage) {
    size_t count = sets->sets.count;
    for (size_t i = 0; i < count; i++) {
        storage->choices[i] = find_first_enabled(&sets->sets.items[i], variant);
    }
    storage->target = *sl_variant_get_target(variant);
    storage->linear = variant->linear;
    storage->anisotropic = variant->anisotropic;
    return (sl_str){(const char *)storage,
                    offsetof(sl_variant_key, choices) + count * sizeof storage->choices[0]};
}

void sl_keyword_sets_define(sl_arena *arena, const sl_keyword_sets *sets, const sl_variant *variant,
                            sl_string_list *defines) {
    for (size_t i = 0; i < sets->sets.count; i++) {
        const sl_keyword_set *set = &sets->sets.items[i];
        size_t choice = find_first_enabled(set, variant);
        for (size_t j = 0; j < set->entries.count; j++) {
            const char *name = set->entries.items[j].name;
            bool taken = j == choice;
            if (name && set->dynamic) {
                SL_PUSH(arena, defines, sl_format(arena, "%s=%s", name, taken ? "true" : "false"));
            } else if (name && taken && !sl_string_list_contains(defines, name)) {
                SL_PUSH(arena, defines, name);
            }
        }
    }
}
