/* variants.c: lists the variants of a pass that are worth checking. */
#include "compiler/shader/loader.h"

#include <string.h>

typedef struct collector {
    sl_arena *arena;
    const sl_keyword_sets *keywords;
    sl_variants *variants;
    sl_map seen;
} collector;

static void add_if_new(collector *c, sl_variant variant) {
    sl_variant_key storage;
    sl_str key = sl_keyword_sets_compute_key(c->keywords, &variant, &storage);
    if (!sl_map_get(&c->seen, key)) {
        char *kept = sl_str_copy(c->arena, key);
        sl_map_put(c->arena, &c->seen, (sl_str){kept, key.length}, kept);
        SL_PUSH(c->arena, c->variants, variant);
    }
}

static bool has_keyword(const sl_keyword_set *set, const char *name, sl_suggestion *nearest) {
    for (size_t i = 0; i < set->entries.count; i++) {
        const char *offered = set->entries.items[i].name;
        if (offered && strcmp(offered, name) == 0) {
            return true;
        }
        if (offered && nearest) {
            sl_suggestion_add_candidate(nearest, sl_str_from_cstring(offered));
        }
    }
    return false;
}

/* `usual`, with `entry` in place of whatever it had from that set. */
static sl_variant enable_entry(sl_arena *arena, const sl_variant *usual, const sl_keyword_set *set,
                               sl_shader_keyword entry) {
    sl_variant variant = *usual;
    variant.keywords = (sl_string_list){0};
    for (size_t i = 0; i < usual->keywords.count; i++) {
        if (!has_keyword(set, usual->keywords.items[i], NULL)) {
            SL_PUSH(arena, &variant.keywords, usual->keywords.items[i]);
        }
    }
    variant.engine |= entry.engine;
    if (entry.name && !entry.engine) {
        SL_PUSH(arena, &variant.keywords, entry.name);
    }
    return variant;
}

/* `keywords` ends at a 0 after its first entry, or after `max_count` entries. */
static void add_engine_variants(collector *c, const sl_variant *base,
                                const sl_engine_keywords *keywords, size_t max_count) {
    for (size_t i = 0; i < max_count && (i == 0 || keywords[i]); i++) {
        sl_variant variant = *base;
        variant.engine |= keywords[i];
        add_if_new(c, variant);
    }
}

/* The keywords that `pipeline` sets only in its listed combinations. */
static sl_engine_keywords collect_variant_keywords(const sl_pipeline_desc *pipeline) {
    sl_engine_keywords keywords = 0;
    for (const sl_light_mode_desc *entry = pipeline->light_modes; entry->tag; entry++) {
        for (size_t i = 0; i < SL_COUNT(entry->common_variants); i++) {
            keywords |= entry->common_variants[i];
        }
        for (size_t i = 0; i < SL_COUNT(entry->rare_variants); i++) {
            keywords |= entry->rare_variants[i];
        }
    }
    return keywords;
}

void sl_pass_list_variants(sl_arena *arena, const sl_pass *pass, const sl_variant *base,
                           bool every_keyword, sl_variants *variants) {
    collector c = {arena, &pass->source->directives.keywords, variants};
    size_t first = variants->count;
    const sl_light_mode_desc *light_mode = pass->light_mode;
    if (!light_mode) {
        return;
    }
    add_engine_variants(&c, base, light_mode->common_variants,
                        SL_COUNT(light_mode->common_variants));
    if (every_keyword && light_mode->rare_variants[0]) {
        add_engine_variants(&c, base, light_mode->rare_variants,
                            SL_COUNT(light_mode->rare_variants));
    }
    sl_engine_keywords light_keywords = collect_variant_keywords(c.keywords->pipeline);
    if (!every_keyword || variants->count == first) {
        return;
    }
    sl_variant usual = variants->items[first];
    for (size_t i = 0; i < c.keywords->sets.count; i++) {
        const sl_keyword_set *set = &c.keywords->sets.items[i];
        for (size_t j = 0; j < set->entries.count; j++) {
            if (!(set->entries.items[j].engine & light_keywords)) {
                add_if_new(&c, enable_entry(arena, &usual, set, set->entries.items[j]));
            }
        }
    }
}

sl_engine_keywords sl_pass_get_engine_keywords(const sl_pass *pass) {
    return sl_keyword_sets_get_engine_keywords(&pass->source->directives.keywords);
}

bool sl_shader_has_keyword(const sl_shader *shader, const char *keyword, sl_suggestion *nearest) {
    for (size_t i = 0; i < shader->passes.count; i++) {
        const sl_keyword_sets *keywords = &shader->passes.items[i]->source->directives.keywords;
        for (size_t j = 0; j < keywords->sets.count; j++) {
            if (has_keyword(&keywords->sets.items[j], keyword, nearest)) {
                return true;
            }
        }
    }
    return false;
}

sl_material_keyword_sets sl_shader_list_material_keywords(sl_arena *arena,
                                                          const sl_shader *shader) {
    sl_material_keyword_sets result = {0};
    for (size_t i = 0; i < shader->passes.count; i++) {
        const sl_keyword_sets *keywords = &shader->passes.items[i]->source->directives.keywords;
        for (size_t j = 0; j < keywords->sets.count; j++) {
            const sl_keyword_set *set = &keywords->sets.items[j];
            sl_string_list names = {0};
            bool is_set_by_engine = false;
            for (size_t k = 0; k < set->entries.count; k++) {
                const sl_shader_keyword *entry = &set->entries.items[k];
                is_set_by_engine |= entry->engine != 0;
                SL_PUSH(arena, &names, entry->name ? entry->name : "");
            }
            if (!is_set_by_engine && names.count > 1) {
                SL_PUSH(arena, &result, names);
            }
        }
    }
    return result;
}

bool sl_shader_has_glsl_program(const sl_shader *shader) {
    for (size_t i = 0; i < shader->passes.count; i++) {
        const sl_pass *pass = shader->passes.items[i];
        if (sl_pass_runs_program(pass) && pass->source->code.language == SL_LANGUAGE_GLSL) {
            return true;
        }
    }
    return false;
}
