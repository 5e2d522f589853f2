/* variant_cache.c: compiles variants and fused programs on demand, and remembers them. */
#include "compiler/fusion/fusion.h"
#include "compiler/glsl/emit.h"
#include "compiler/shader/loader.h"

#include <string.h>

typedef struct sl_compiled_variant {
    sl_pass *pass;
    const sl_program *programs[2]; /* by whether instancing was wished for */
    sl_diags *report;              /* what compiling it said; NULL if nothing */
    bool diagnostics_reported;     /* a caller has had the report */
    sl_map instrumented;           /* sl_instrumented_programs, by debug view */
    sl_map fused;                  /* with this as the additive variant, by fusion_key */
    /* A variant with switches, or too many samplers, is emitted again to suit each material. */
    sl_map branch_uniforms, specializations;
    struct sl_compiled_variant *origin; /* whose trees it is emitted from; usually itself */
    SL_LIST(sl_texture_alias) aliases;
    sl_string_list zero_uniforms;
} sl_compiled_variant;

typedef struct fusion_key {
    const sl_compiled_variant *base;
    bool options[8]; /* enough to leave no padding */
} fusion_key;

typedef struct fusion {
    fusion_key key;
    const sl_program *program;
    const char *why_not;
} fusion;

static void cache_variant(sl_map *map, sl_str key, sl_compiled_variant *compiled) {
    sl_arena *arena = compiled->pass->source->loader->arena;
    sl_map_put(arena, map, (sl_str){sl_str_copy(arena, key), key.length}, compiled);
}

static sl_compiled_variant *get_or_create_variant(sl_pass *pass, const sl_variant *variant) {
    sl_pass_source *source = pass->source;
    sl_variant_key storage;
    sl_str key = sl_keyword_sets_compute_key(&source->directives.keywords, variant, &storage);
    sl_compiled_variant *compiled = sl_map_get(&source->variants, key);
    if (!compiled) {
        sl_arena *arena = source->loader->arena;
        compiled = SL_NEW(arena, sl_compiled_variant);
        *compiled = (sl_compiled_variant){pass, .origin = compiled};
        cache_variant(&source->variants, key, compiled);
    }
    return compiled;
}

static bool has_failed(const sl_compiled_variant *compiled) {
    return compiled->report && compiled->report->error_count;
}

/* The slot that holds this variant's trees, or else the one unused for longest, emptied. */
static sl_tree_slot *acquire_tree_slot(const sl_compiled_variant *compiled) {
    sl_library *library = compiled->pass->source->loader->library;
    sl_tree_slot *slot = library->trees;
    for (int i = 1; i < SL_TREE_SLOTS && slot->variant != compiled; i++) {
        sl_tree_slot *other = &library->trees[i];
        slot = other->variant == compiled || other->last_use < slot->last_use ? other : slot;
    }
    if (slot->variant != compiled) {
        sl_arena_reset(slot->arena);
        *slot = (sl_tree_slot){slot->arena};
    }
    slot->last_use = ++library->tree_uses;
    return slot;
}

/* Valid until SL_TREE_SLOTS other variants have been asked for. */
static sl_program_desc *get_or_create_trees(const sl_compiled_variant *compiled,
                                            const sl_variant *variant, sl_diags *diags) {
    sl_tree_slot *slot = acquire_tree_slot(compiled->origin);
    if (!slot->variant) {
        if (!sl_pass_check(slot->arena, compiled->pass, variant, &slot->program, diags)) {
            return NULL;
        }
        slot->variant = compiled->origin;
        slot->loader = compiled->pass->source->loader;
    }
    slot->program.instanced = variant->instanced;
    slot->program.aliases.items = compiled->aliases.items;
    slot->program.aliases.count = compiled->aliases.count;
    slot->program.zero_uniforms = compiled->zero_uniforms;
    return &slot->program;
}

static void store_diagnostics(sl_compiled_variant *compiled, sl_diags *found) {
    sl_shader_loader *loader = compiled->pass->source->loader;
    if (found->list.count) {
        compiled->report = found;
        SL_PUSH(loader->arena, &loader->diags, found);
    } else {
        sl_diags_destroy(found);
    }
}

static void compile(sl_compiled_variant *compiled, const sl_variant *variant) {
    const sl_pass *pass = compiled->pass;
    const sl_program **program = &compiled->programs[variant->instanced];
    if (*program || has_failed(compiled)) {
        return;
    }
    sl_diags *found = sl_diags_create();
    if (!sl_pass_runs_program(pass)) {
        sl_diag_error(found, SL_E_SKIPPED, pass->span, "this pass has no program that is ever run");
    } else if (pass->source->code.language == SL_LANGUAGE_GLSL) {
        compiled->programs[0] = compiled->programs[1] =
            sl_pass_compile_glslprogram(acquire_tree_slot(compiled)->arena, pass, variant, found);
    } else {
        const sl_program_desc *trees = get_or_create_trees(compiled, variant, found);
        *program = trees ? sl_glsl_emit(pass->source->loader->arena, trees, found) : NULL;
    }
    if (*program) {
        sl_library_request_version(pass->source->loader->library, (*program)->glsl_version);
    }
    store_diagnostics(compiled, found);
}

static void alias_unassigned_textures(sl_compiled_variant *compiled, const sl_variant *variant) {
    const sl_shader_loader *loader = compiled->pass->source->loader;
    const sl_properties *properties = &loader->root->text->properties;
    sl_map first_alike = {0};
    sl_map assigned = sl_map_create_set(loader->arena, &variant->textures);
    for (size_t i = 0; i < properties->count; i++) {
        sl_property *property = &properties->items[i];
        if (!sl_property_is_texture(property) ||
            sl_map_get(&assigned, sl_str_from_cstring(property->name))) {
            continue;
        }
        sl_str look = sl_str_from_cstring(
            sl_format(loader->arena, "%d %s", property->type, property->default_texture));
        sl_property *first = sl_map_get(&first_alike, look);
        first = first ? first : property;
        sl_map_put(loader->arena, &first_alike, look, first);
        SL_PUSH(loader->arena, &compiled->aliases, (sl_texture_alias){property->name, first->name});
    }
}

/* Hashes the names that are in `wanted`, or all of them if that is NULL. */
static uint64_t hash_names(const sl_string_list *names, const sl_map *wanted) {
    uint64_t hash = 0;
    for (size_t i = 0; i < names->count; i++) {
        sl_str name = sl_str_from_cstring(names->items[i]);
        hash = !wanted || sl_map_get(wanted, name) ? sl_hash(name.data, name.length, hash) : hash;
    }
    return hash;
}

static sl_compiled_variant *specialize_variant(sl_compiled_variant *general,
                                               const sl_program *program,
                                               const sl_variant *variant) {
    sl_arena *arena = general->pass->source->loader->arena;
    const sl_string_list *branch_uniforms = &program->branch_uniforms;
    for (size_t i = general->branch_uniforms.count; i < branch_uniforms->count; i++) {
        sl_map_put(arena, &general->branch_uniforms, sl_str_from_cstring(branch_uniforms->items[i]),
                   (void *)branch_uniforms->items[i]);
    }
    bool is_crowded =
        program->samplers.count > (size_t)sl_variant_get_target(variant)->max_sampler_count;
    uint64_t key[] = {
        is_crowded ? hash_names(&variant->textures, NULL) : 0,
        branch_uniforms->count ? hash_names(&variant->zero_uniforms, &general->branch_uniforms) : 0,
    };
    if (!is_crowded && !key[1]) {
        return general;
    }
    sl_compiled_variant *compiled = sl_map_get(&general->specializations, SL_KEY_OF(key));
    if (!compiled) {
        compiled = SL_NEW(arena, sl_compiled_variant);
        *compiled = (sl_compiled_variant){general->pass, .origin = general};
        if (is_crowded) {
            alias_unassigned_textures(compiled, variant);
        }
        for (size_t i = 0; i < variant->zero_uniforms.count; i++) {
            const char *name = sl_map_get(&general->branch_uniforms,
                                          sl_str_from_cstring(variant->zero_uniforms.items[i]));
            if (name) {
                SL_PUSH(arena, &compiled->zero_uniforms, name);
            }
        }
        cache_variant(&general->specializations, SL_KEY_OF(key), compiled);
        compile(compiled, variant);
    }
    return compiled;
}

/* The entry whose programs are drawn with. It has been compiled, if perhaps not as now wished. */
static sl_compiled_variant *resolve(sl_pass *pass, const sl_variant *variant) {
    sl_compiled_variant *compiled = get_or_create_variant(pass, variant);
    const sl_program *program = compiled->programs[!variant->instanced];
    if (!program) {
        compile(compiled, variant);
        program = compiled->programs[variant->instanced];
    }
    bool can_be_emitted_again = program && pass->source->code.language != SL_LANGUAGE_GLSL;
    return can_be_emitted_again ? specialize_variant(compiled, program, variant) : compiled;
}

/* Warnings are given once, and errors every time. */
static void report_diagnostics(sl_compiled_variant *compiled, sl_diags *diags) {
    if (compiled->report && (!compiled->diagnostics_reported || has_failed(compiled))) {
        compiled->diagnostics_reported = true;
        sl_diags_append(diags, compiled->report);
    }
}

const sl_program *sl_pass_get_program(sl_pass *pass, const sl_variant *variant, sl_diags *diags) {
    sl_compiled_variant *compiled = resolve(pass, variant);
    compile(compiled, variant);
    report_diagnostics(compiled->origin, diags);
    if (compiled != compiled->origin) {
        report_diagnostics(compiled, diags);
    }
    return has_failed(compiled) ? NULL : compiled->programs[variant->instanced];
}

const sl_instrumented_program *sl_pass_get_instrumented_program(sl_pass *pass,
                                                                const sl_variant *variant,
                                                                const sl_debug_view *view) {
    sl_compiled_variant *compiled = resolve(pass, variant);
    compile(compiled, variant);
    if (has_failed(compiled) || pass->source->code.language == SL_LANGUAGE_GLSL) {
        return NULL;
    }
    sl_arena *arena = pass->source->loader->arena;
    uint64_t key[] = {view->mode, variant->instanced, 0};
    if (view->mode == SL_DEBUG_WATCH) {
        key[2] = sl_hash(view->name, strlen(view->name),
                         sl_hash(view->file, strlen(view->file), view->line));
    }
    sl_instrumented_program *result = sl_map_get(&compiled->instrumented, SL_KEY_OF(key));
    if (!result) {
        result = SL_NEW(arena, sl_instrumented_program);
        sl_map_put_copy(arena, &compiled->instrumented, SL_KEY_OF(key), result);
        sl_arena *scratch = sl_arena_create();
        sl_diags *repeated = sl_diags_create();
        sl_program_desc desc = *get_or_create_trees(compiled, variant, repeated);
        if (sl_instrument_program(arena, scratch, view, &desc, &result->instrumentation)) {
            result->program = sl_glsl_emit(arena, &desc, repeated);
        }
        sl_diags_destroy(repeated);
        sl_arena_destroy(scratch);
    }
    return result->program ? result : NULL;
}

const sl_diag *sl_pass_find_unsupported(sl_pass *pass) {
    sl_variant usual = {.engine =
                            pass->mode == SL_MODE_FORWARD_BASE ? SL_KEYWORD_LIGHTPROBE_SH : 0};
    sl_compiled_variant *compiled = get_or_create_variant(pass, &usual);
    compile(compiled, &usual);
    const sl_diag *first = NULL;
    for (size_t i = 0; has_failed(compiled) && i < compiled->report->list.count; i++) {
        const sl_diag *diag = compiled->report->list.items[i];
        if (diag->severity == SL_ERROR && diag->code != SL_E_UNSUPPORTED) {
            return NULL;
        }
        first = !first && diag->severity == SL_ERROR ? diag : first;
    }
    return first;
}

/* NULL, with the reason, if the variant cannot take part in fusion. */
static const sl_program_desc *get_fusable_trees(const sl_compiled_variant *compiled,
                                                const sl_variant *variant, const char **why_not) {
    if (compiled->pass->source->code.language == SL_LANGUAGE_GLSL) {
        *why_not = "it is written in GLSL";
        return NULL;
    }
    if (has_failed(compiled)) {
        *why_not = "it does not compile";
        return NULL;
    }
    sl_diags *repeated = sl_diags_create();
    const sl_program_desc *trees = get_or_create_trees(compiled, variant, repeated);
    sl_diags_destroy(repeated);
    return trees;
}

static void fuse(fusion *result, const sl_fusion_request *request, sl_compiled_variant *base,
                 sl_compiled_variant *add, sl_fusion_desc desc) {
    desc.base = base ? get_fusable_trees(base, &request->base_variant, &result->why_not) : NULL;
    desc.add = get_fusable_trees(add, &request->add_variant, &result->why_not);
    if (!result->why_not) {
        result->program =
            sl_fusion_compile(request->add->source->loader->arena, &desc, &result->why_not);
    }
}

const sl_program *sl_pass_get_fused_program(const sl_fusion_request *request,
                                            const char **why_not) {
    sl_compiled_variant *add = resolve(request->add, &request->add_variant);
    sl_compiled_variant *base =
        request->base ? resolve(request->base, &request->base_variant) : NULL;
    sl_engine_keywords light = request->add_variant.engine;
    sl_fusion_desc desc = {
        .directional = light & (SL_KEYWORD_DIRECTIONAL | SL_KEYWORD_DIRECTIONAL_COOKIE),
        .spot = light & SL_KEYWORD_SPOT,
        .scales_by_alpha = request->scales_by_alpha,
        .keeps_alpha = request->keeps_alpha,
        .hdr = request->hdr,
        .srgb = request->srgb,
    };
    fusion_key key = {
        base,
        {desc.directional, desc.spot, desc.scales_by_alpha, desc.keeps_alpha, desc.hdr, desc.srgb,
         request->add_variant.instanced},
    };
    fusion *result = sl_map_get(&add->fused, SL_KEY_OF(key));
    if (!result) {
        sl_arena *arena = request->add->source->loader->arena;
        result = SL_NEW(arena, fusion);
        result->key = key;
        fuse(result, request, base, add, desc);
        sl_map_put(arena, &add->fused, SL_KEY_OF(result->key), result);
    }
    *why_not = result->why_not;
    return result->program;
}
