/* compile.c: gathers the text of one variant, and takes it through the preprocessor and checker. */
#include "compiler/glsl/glslprogram.h"
#include "compiler/hlsl/validation.h"
#include "compiler/shader/fixed_function.h"
#include "compiler/shader/loader.h"
#include "compiler/shader/platform_defines.h"

#include <string.h>

static const char *const cg_includes[] = {
    "HLSLSupport.cginc",
    "UnityShaderVariables.cginc",
    "UnityShaderUtilities.cginc",
};

/* Text that goes around the author's. Either part may be nowhere. */
typedef struct generated_source {
    sl_span before, after;
} generated_source;

/* One variant on its way through the front end. */
typedef struct job {
    sl_arena *arena;
    sl_pass_source *source;
    const sl_light_mode_desc *light_mode;
    const sl_keyword_sets *keywords;
    const sl_variant *variant;
    generated_source generated;
} job;

/* The file's CGINCLUDE blocks, then the program. */
static void add_user_blocks(sl_arena *arena, const sl_pass_source *source, sl_spans *blocks) {
    if (!source->code.opener.source) {
        return;
    }
    const sl_code_blocks *includes = &source->file->text->includes;
    for (size_t i = 0; i < includes->count; i++) {
        if (includes->items[i].language == source->code.language) {
            SL_PUSH(arena, blocks, includes->items[i].text);
        }
    }
    SL_PUSH(arena, blocks, source->code.text);
}

bool sl_pass_source_contains(const sl_pass_source *source, const char *text) {
    sl_spans blocks = {0};
    add_user_blocks(source->loader->arena, source, &blocks);
    for (size_t i = 0; i < blocks.count; i++) {
        sl_span block = blocks.items[i];
        if (memmem(block.source->text.data + block.offset, block.length, text, strlen(text))) {
            return true;
        }
    }
    return false;
}

static sl_string_list list_defines(const job *j, sl_stage stage) {
    sl_string_list defines = {0};
    sl_keyword_sets_define(j->arena, j->keywords, j->variant, &defines);
    bool is_glsl = j->source->code.language == SL_LANGUAGE_GLSL;
    const char *particular[] = {
        sl_format(j->arena, "SHADER_TARGET=%d", j->source->directives.target),
        j->variant->linear ? NULL : "UNITY_COLORSPACE_GAMMA",
        j->light_mode->define,
        sl_stage_get_info(stage)->define,
        is_glsl ? sl_stage_get_info(stage)->glsl_define : NULL,
    };
    sl_platform_defines_append(j->arena, sl_variant_get_target(j->variant), &defines);
    const char *const *pipeline_defines = j->source->loader->pipeline->defines;
    for (size_t i = 0; pipeline_defines && pipeline_defines[i]; i++) {
        SL_PUSH(j->arena, &defines, pipeline_defines[i]);
    }
    for (size_t i = 0; i < SL_COUNT(particular); i++) {
        if (particular[i]) {
            SL_PUSH(j->arena, &defines, particular[i]);
        }
    }
    return defines;
}

static const sl_preprocessed *preprocess(const job *j, sl_stage stage, sl_diags *diags) {
    sl_symbol_index *index = j->source->loader->index;
    sl_preprocess_desc desc = {
        .defines = list_defines(j, stage), .continue_on_error = index != NULL, .index = index};
    bool is_cg = j->source->code.language == SL_LANGUAGE_CG || j->source->surface;
    for (size_t i = 0; i < SL_COUNT(cg_includes) && is_cg; i++) {
        SL_PUSH(j->arena, &desc.includes, cg_includes[i]);
    }
    if (j->generated.before.source) {
        SL_PUSH(j->arena, &desc.blocks, j->generated.before);
    }
    add_user_blocks(j->arena, j->source, &desc.blocks);
    if (j->generated.after.source) {
        SL_PUSH(j->arena, &desc.blocks, j->generated.after);
    }
    const sl_preprocessed *text =
        sl_preprocess(j->arena, j->source->loader->preprocessor, &desc, diags);
    if (!text || !text->has_errors) {
        return text;
    }
    /* The partial text still has symbols, but its errors would only follow from the reported ones.
     */
    sl_diags *ignored = sl_diags_create();
    sl_hlsl_check_partial(j->arena, text, index, ignored);
    sl_diags_destroy(ignored);
    return NULL;
}

static sl_unit *check_text(const job *j, const sl_preprocessed *text, sl_diags *diags) {
    sl_shader_loader *loader = j->source->loader;
    sl_unit *unit = sl_hlsl_check_partial(j->arena, text, loader->index, diags);
    sl_variant_analysis *analysis = loader->analysis;
    for (size_t i = 0; analysis && !analysis->reached_checker && i < unit->globals.count; i++) {
        const sl_variable *global = unit->globals.items[i];
        if (global->storage == SL_STORAGE_UNIFORM && !global->span.source->builtin) {
            SL_PUSH(analysis->arena, &analysis->uniforms, global->name.data);
        }
    }
    if (analysis) {
        analysis->reached_checker = true;
    }
    return unit->has_errors ? NULL : unit;
}

/* Unity reads pragmas only from the program itself. One that names no entry point there can only
 * mean those in its includes. */
static bool read_included_directives(sl_arena *scratch, sl_pass_source *source, sl_diags *diags) {
    job j = {scratch, source, source->loader->pipeline->light_modes, &source->directives.keywords,
             &(sl_variant){0}};
    const sl_preprocessed *text = preprocess(&j, SL_STAGE_VERTEX, diags);
    bool is_valid = text != NULL;
    for (size_t i = 0; text && i < text->pragmas.count; i++) {
        if (text->pragmas.items[i].in_include) {
            is_valid &= sl_directives_read(source->loader->arena, &source->directives,
                                           &text->pragmas.items[i], diags);
        }
    }
    return is_valid;
}

static bool is_within_limits(const sl_pass_source *source, sl_diags *diags) {
    const sl_shader_loader *loader = source->loader;
    bool fits = loader->program_bytes <= SL_MAX_PROGRAM_BYTES &&
                loader->pragma_tokens <= SL_MAX_PRAGMA_TOKENS;
    if (!fits) {
        sl_diag_error(diags, SL_E_LIMIT, source->file->text->name.span,
                      "a shader's programs may come to at most %d MiB, and their pragmas to "
                      "%d words, counting what they share for each",
                      SL_MAX_PROGRAM_BYTES >> 20, SL_MAX_PRAGMA_TOKENS);
    }
    return fits;
}

static bool read_own_directives(sl_arena *scratch, sl_pass_source *source, sl_diags *diags) {
    sl_shader_loader *loader = source->loader;
    sl_spans blocks = {0};
    add_user_blocks(scratch, source, &blocks);
    bool is_valid = true;
    for (size_t i = 0; i < blocks.count; i++) {
        sl_pragmas pragmas = {0};
        is_valid &= sl_preprocess_scan_pragmas(scratch, loader->preprocessor, blocks.items[i],
                                               &pragmas, diags);
        loader->program_bytes += blocks.items[i].length;
        for (size_t j = 0; j < pragmas.count; j++) {
            loader->pragma_tokens += pragmas.items[j].count;
        }
        if (!is_within_limits(source, diags)) {
            return false;
        }
        for (size_t j = 0; j < pragmas.count; j++) {
            is_valid &=
                sl_directives_read(loader->arena, &source->directives, &pragmas.items[j], diags);
        }
    }
    return is_valid;
}

bool sl_pass_source_read_directives(sl_pass_source *source, sl_diags *diags) {
    sl_directives *directives = &source->directives;
    *directives =
        (sl_directives){.target = SL_DEFAULT_TARGET, .keywords.pipeline = source->loader->pipeline};
    if (!source->code.opener.source) {
        return true;
    }
    sl_arena *scratch = sl_arena_create();
    bool is_valid = read_own_directives(scratch, source, diags);
    bool is_complete =
        source->code.language == SL_LANGUAGE_GLSL || directives->surface.count ||
        (directives->entries[SL_STAGE_VERTEX].text && directives->entries[SL_STAGE_FRAGMENT].text);
    is_valid = is_valid && (is_complete || read_included_directives(scratch, source, diags));
    sl_arena_destroy(scratch);
    return is_valid;
}

/* The preprocessor remembers blocks by their source, so generated text is kept with the shader. */
static sl_span store_generated(const job *j, sl_buf *text) {
    sl_arena *arena = j->source->loader->arena;
    sl_str kept = {sl_str_copy(arena, sl_buf_to_str(text)), text->count};
    sl_source *source = sl_source_create(arena, "<generated>", kept);
    source->builtin = true;
    text->count = 0;
    return (sl_span){source, 0, (uint32_t)kept.length};
}

/* Looks at the author's code alone, once for each choice of the author's keywords. */
static const sl_surface_analysis *analyze_surface(const job *pass_job, sl_diags *diags) {
    sl_surface *surface = pass_job->source->surface;
    sl_arena *arena = pass_job->source->loader->arena;
    job j = {pass_job->arena, pass_job->source, pass_job->source->loader->pipeline->light_modes,
             &surface->keywords, pass_job->variant};
    sl_str key = sl_keyword_sets_compute_key(j.keywords, j.variant, &(sl_variant_key){0});
    sl_surface_analysis *metadata = sl_map_get(&surface->metadata, key);
    if (metadata) {
        return metadata;
    }
    sl_buf prologue = {.arena = j.arena};
    sl_surface_write_prologue(&surface->options, NULL, &prologue);
    j.generated.before = store_generated(&j, &prologue);
    const sl_preprocessed *text = preprocess(&j, SL_STAGE_FRAGMENT, diags);
    sl_unit *unit = text ? check_text(&j, text, diags) : NULL;
    metadata = unit ? sl_surface_analyze(arena, &surface->options, unit, diags) : NULL;
    if (metadata) {
        sl_surface_check_interpolators(&surface->options, metadata, j.source->directives.target,
                                       diags);
    }
    sl_map_put(arena, &surface->metadata, (sl_str){sl_str_copy(arena, key), key.length}, metadata);
    sl_arena_reset(j.arena); /* nothing else is in it yet, and the pass can use the room */
    return metadata;
}

const sl_surface_analysis *sl_pass_analyze_surface(const sl_pass *pass, const sl_variant *variant) {
    sl_arena *scratch = sl_arena_create();
    sl_diags *diags = sl_diags_create();
    const sl_surface_analysis *metadata =
        analyze_surface(&(job){scratch, pass->source, .variant = variant}, diags);
    sl_diags_destroy(diags);
    sl_arena_destroy(scratch);
    return metadata;
}

static bool generate(job *j, sl_diags *diags) {
    sl_pass_source *source = j->source;
    const sl_surface_analysis *metadata = source->surface ? analyze_surface(j, diags) : NULL;
    if (source->surface && !metadata) {
        return false;
    }
    generated_source *generated = sl_map_get(&source->generated, SL_KEY_OF(metadata));
    if (!generated) {
        sl_arena *arena = source->loader->arena;
        generated = SL_NEW(arena, generated_source);
        sl_buf text = {.arena = j->arena};
        if (metadata) {
            sl_surface_write_prologue(&source->surface->options, metadata, &text);
            generated->before = store_generated(j, &text);
            sl_surface_write_pass(&source->surface->options, metadata, j->light_mode->mode, &text);
        } else {
            sl_fixed_function_write(&source->settings, &source->file->text->properties, &text);
        }
        if (metadata && source->surface->options.tessellate.text) {
            sl_surface_write_tessellation(&source->surface->options, metadata, &text);
        }
        generated->after = store_generated(j, &text);
        sl_str key = {sl_str_copy(arena, SL_KEY_OF(metadata)), sizeof metadata};
        sl_map_put(arena, &source->generated, key, generated);
    }
    j->generated = *generated;
    return true;
}

static uint64_t hash_tokens(const sl_tokens *tokens, uint64_t hash) {
    for (size_t i = 0; i < tokens->count; i++) {
        hash = (hash ^ tokens->items[i].atom->id) * 0x9E3779B97F4A7C15U;
        hash ^= hash >> 29;
    }
    return hash;
}

static bool is_duplicate_variant(sl_variant_analysis *analysis,
                                 const sl_preprocessed *const *texts) {
    uint64_t hash = 0;
    for (int stage = 0; stage < SL_STAGE_COUNT; stage++) {
        bool is_repeat = stage != SL_STAGE_VERTEX && texts[stage] == texts[SL_STAGE_VERTEX];
        hash = texts[stage] && !is_repeat ? hash_tokens(&texts[stage]->tokens, hash) : hash;
    }
    analysis->is_duplicate = sl_map_get(&analysis->token_hashes, SL_KEY_OF(hash));
    sl_map_put_copy(analysis->arena, &analysis->token_hashes, SL_KEY_OF(hash), analysis);
    return analysis->is_duplicate;
}

/* Stages share one unit, unless the text depends on the stage. */
static bool check_stages(const job *j, const sl_located_string *entries, sl_program_desc *program,
                         sl_diags *diags) {
    const sl_preprocessed *texts[SL_STAGE_COUNT] = {0};
    const sl_preprocessed *text = NULL;
    for (int stage = 0; stage < SL_STAGE_COUNT; stage++) {
        if (entries[stage].text) {
            text = texts[stage] =
                !text || text->depends_on_stage ? preprocess(j, (sl_stage)stage, diags) : text;
            if (!text) {
                return false;
            }
        }
    }
    sl_variant_analysis *analysis = j->source->loader->analysis;
    if (analysis && is_duplicate_variant(analysis, texts)) {
        return false;
    }
    bool has_entries = true;
    sl_unit *unit = NULL;
    for (int stage = 0; stage < SL_STAGE_COUNT; stage++) {
        if (!texts[stage]) {
            continue;
        }
        if (!unit || texts[stage] != text) {
            text = texts[stage];
            unit = check_text(j, text, diags);
        }
        if (!unit) {
            return false;
        }
        program->entries[stage] =
            sl_hlsl_find_entry(unit, entries[stage].text, entries[stage].span, diags);
        has_entries &= program->entries[stage] != NULL;
    }
    if (has_entries) {
        sl_hlsl_validate(j->arena, program, diags);
    }
    return has_entries;
}

static sl_span get_source_span(const sl_pass *pass) {
    return pass->source->code.opener.source ? pass->source->code.opener : pass->span;
}

static sl_string_list list_anisotropic_textures(const job *j) {
    const sl_properties *properties = &j->source->loader->root->text->properties;
    sl_string_list names = {0};
    for (size_t i = 0; j->variant->anisotropic && i < properties->count; i++) {
        if (sl_property_is_texture(&properties->items[i])) {
            SL_PUSH(j->arena, &names, properties->items[i].name);
        }
    }
    return names;
}

bool sl_pass_check(sl_arena *arena, const sl_pass *pass, const sl_variant *variant,
                   sl_program_desc *program, sl_diags *diags) {
    sl_pass_source *source = pass->source;
    job j = {arena, source, pass->light_mode, &source->directives.keywords, variant};
    *program =
        (sl_program_desc){.span = get_source_span(pass), .target = *sl_variant_get_target(variant)};
    int max_glsl_version = source->loader->library->max_glsl_version;
    if (max_glsl_version) {
        program->target.glsl_version = SL_MIN(program->target.glsl_version, max_glsl_version);
    }
    if (!source->surface && source->code.opener.source) {
        program->anisotropic_textures = list_anisotropic_textures(&j);
        return check_stages(&j, source->directives.entries, program, diags);
    }
    sl_located_string entries[SL_STAGE_COUNT] = {
        [SL_STAGE_VERTEX] = {source->surface ? "vert_surf" : "vert_fixed", program->span},
        [SL_STAGE_FRAGMENT] = {source->surface ? "frag_surf" : "frag_fixed", program->span},
    };
    if (source->surface && source->surface->options.tessellate.text) {
        entries[SL_STAGE_VERTEX].text = "tessvert_surf";
        entries[SL_STAGE_HULL] = (sl_located_string){"hs_surf", program->span};
        entries[SL_STAGE_DOMAIN] = (sl_located_string){"ds_surf", program->span};
    }
    if (!generate(&j, diags)) {
        return false;
    }
    program->anisotropic_textures = list_anisotropic_textures(&j); /* generate resets the arena */
    return check_stages(&j, entries, program, diags);
}

const sl_program *sl_pass_compile_glslprogram(sl_arena *scratch, const sl_pass *pass,
                                              const sl_variant *variant, sl_diags *diags) {
    sl_pass_source *source = pass->source;
    job j = {scratch, source, pass->light_mode, &source->directives.keywords, variant};
    sl_glslprogram_desc desc = {.span = get_source_span(pass)};
    for (int stage = 0; stage < SL_STAGE_COUNT; stage++) {
        if (!sl_stage_get_info((sl_stage)stage)->glsl_define ||
            (stage == SL_STAGE_GEOMETRY && !sl_pass_source_contains(source, "EmitVertex"))) {
            continue;
        }
        const sl_preprocessed *text = preprocess(&j, (sl_stage)stage, diags);
        if (!text) {
            return NULL;
        }
        desc.stages[stage] = &text->tokens;
    }
    return sl_glslprogram_translate(source->loader->arena, &desc, diags);
}
