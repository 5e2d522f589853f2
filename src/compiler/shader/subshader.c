/* subshader.c: turns a SubShader's blocks into passes, and finds what keeps it from being drawn. */
#include "compiler/shader/fixed_function.h"
#include "compiler/shader/loader.h"
#include "compiler/shader/pipeline_choice.h"

#include <string.h>
#include <strings.h>

typedef struct builder {
    sl_shader_loader *loader;
    sl_shader_file *file;
    sl_subshader *subshader;
    sl_diags *diags;                      /* of this SubShader alone */
    SL_LIST(const sl_surface *) surfaces; /* those so far; their state reaches later passes */
} builder;

static void mark_unsupported(const builder *b, sl_unsupported_reason unsupported) {
    sl_unsupported_reason *known = &b->subshader->unsupported;
    if (!known->reason || (unsupported.is_error && !known->is_error) ||
        (known->is_advisory && !unsupported.is_advisory)) {
        *known = unsupported;
    }
}

/* `requirement` is a tag's value or a package's name. */
static void mark_other_pipeline(const builder *b, const char *requirement, sl_span span) {
    const char *reason = sl_pipeline_describe_mismatch(b->loader->pipeline, requirement);
    mark_unsupported(b, (sl_unsupported_reason){reason, span, .is_other_pipeline = true});
}

static void set_light_mode(sl_pass *pass, const sl_light_mode_desc *light_mode) {
    pass->light_mode = light_mode;
    pass->mode = light_mode ? light_mode->mode : SL_MODE_OTHER;
}

/* NULL if the pipeline never draws a pass with these `tags`. */
static const sl_light_mode_desc *read_light_mode(const builder *b, const sl_tags *tags) {
    const sl_pipeline_desc *pipeline = b->loader->pipeline;
    const sl_tag *tag = sl_tags_find_entry(tags, "LightMode");
    const sl_light_mode_desc *found =
        tag ? sl_pipeline_find_light_mode(pipeline, tag->value) : pipeline->light_modes;
    if (found || !tag) {
        return found;
    }
    sl_suggestion nearest = {.wanted = sl_str_from_cstring(tag->value)};
    for (const sl_light_mode_desc *entry = pipeline->light_modes; entry->tag; entry++) {
        sl_suggestion_add_candidate(&nearest, sl_str_from_cstring(entry->tag));
    }
    if (sl_starts_with(tag->value, "Universal") || sl_starts_with(tag->value, "Lightweight")) {
        mark_other_pipeline(b, tag->value, tag->span);
    } else if (nearest.best.length && strcasecmp(tag->value, "VertexLM") != 0) {
        sl_diag_suggest(sl_diag_warning(b->diags, SL_E_SKIPPED, tag->span,
                                        "a pass with the LightMode '%s' is never drawn",
                                        tag->value),
                        &nearest);
    }
    return NULL;
}

static void add_pass(const builder *b, sl_pass *pass, sl_span at) {
    if (b->subshader->passes.count == SL_MAX_PASSES) {
        sl_diag_error(b->diags, SL_E_LIMIT, at, "a SubShader may have at most %d passes",
                      SL_MAX_PASSES);
        return;
    }
    SL_PUSH(b->loader->arena, &b->subshader->passes, pass);
}

static sl_pass *create_pass(const builder *b, const sl_pass_block *block) {
    sl_arena *arena = b->loader->arena;
    sl_pass *pass = SL_NEW(arena, sl_pass);
    *pass = (sl_pass){block->name, .span = block->span, .source = SL_NEW(arena, sl_pass_source)};
    *pass->source = (sl_pass_source){b->loader,           b->file, block->settings, block->program,
                                     b->subshader->block, block};
    sl_tags_merge(arena, &pass->tags, &b->subshader->block->tags);
    sl_tags_merge(arena, &pass->tags, &block->tags);
    const char *flags = sl_tags_find(&pass->tags, "PassFlags");
    pass->only_directional = flags && strcasestr(flags, "OnlyDirectional");
    for (size_t i = 0; i < b->surfaces.count; i++) {
        sl_surface_set_shared_state(&b->surfaces.items[i]->options, &pass->source->settings);
    }
    return pass;
}

static void skip_variants(sl_directives *directives) {
    for (size_t i = 0; i < directives->skipped.count; i++) {
        sl_keyword_sets_skip(&directives->keywords, directives->skipped.items[i]);
    }
}

static void find_unsupported_features(const builder *b, const sl_pass *pass) {
    const sl_pass_source *source = pass->source;
    const sl_directives *directives = &source->directives;
    for (int slot = SL_SET_BLEND_OP; slot <= SL_SET_ALPHA_BLEND_OP; slot++) {
        if (source->settings.slots[slot].value > SL_BLEND_OP_MAX) {
            mark_unsupported(
                b, (sl_unsupported_reason){"OpenGL 3.3 has no logical or advanced blend operations",
                                           source->settings.slots[slot].span});
        }
    }
    sl_span tessellation = source->surface ? source->surface->options.tessellate.span
                                           : directives->entries[SL_STAGE_HULL].span;
    if (tessellation.source &&
        !sl_library_request_version(b->loader->library, SL_GLSL_TESSELLATION_VERSION)) {
        mark_unsupported(
            b, (sl_unsupported_reason){
                   "tessellation needs OpenGL 4.0, which the driver does not have", tessellation});
    }
    if (directives->exclusion.source) {
        mark_unsupported(b, (sl_unsupported_reason){"this pragma excludes both d3d11 and glcore",
                                                    directives->exclusion, .is_advisory = true});
    }
}

/* The stage that the program names no function for; NULL if there is none. */
static const char *find_missing_stage(const sl_pass_source *source) {
    const sl_located_string *entries = source->directives.entries;
    if (!source->code.opener.source || source->code.language == SL_LANGUAGE_GLSL) {
        return NULL;
    }
    if (!entries[SL_STAGE_VERTEX].text) {
        return "vertex";
    }
    return entries[SL_STAGE_FRAGMENT].text ? NULL : "fragment";
}

/* Unity warns, and draws the pass without its program. That leaves a plain white object, which is
 * no use to anyone, but a usable shadow; shaders do ship like that. */
static void handle_missing_stage(const builder *b, const sl_pass *pass, const char *stage) {
    sl_pass_source *source = pass->source;
    const sl_located_strings *surface = &source->directives.surface;
    if (surface->count) {
        sl_diag *diag = sl_diag_error(b->diags, SL_E_DIRECTIVE, surface->items[0].span,
                                      "a surface shader is not allowed in a Pass");
        sl_diag_help(diag, "put the program directly in the SubShader; its passes are generated");
    } else if (pass->mode != SL_MODE_SHADOW_CASTER) {
        const char *reason = sl_format(
            b->loader->arena, "this program needs '#pragma %s' with a function's name", stage);
        mark_unsupported(b, (sl_unsupported_reason){reason, source->code.opener, .is_error = true});
    } else {
        sl_diag_warning(b->diags, SL_E_SKIPPED, source->code.opener,
                        "this program has no '#pragma %s', so the plain mesh casts the shadow",
                        stage);
        source->code = (sl_code_block){0};
        source->directives =
            (sl_directives){.target = SL_DEFAULT_TARGET, .keywords.pipeline = b->loader->pipeline};
    }
}

static void add_regular_pass(const builder *b, sl_pass *pass,
                             const sl_light_mode_desc *light_mode) {
    sl_pass_source *source = pass->source;
    set_light_mode(pass, light_mode);
    add_pass(b, pass, pass->span);
    if (pass->mode == SL_MODE_OTHER || !sl_pass_source_read_directives(source, b->diags)) {
        return;
    }
    const char *stage = find_missing_stage(source);
    if (stage) {
        handle_missing_stage(b, pass, stage);
    }
    if (!source->code.opener.source) {
        sl_keyword_sets_add(b->loader->arena, &source->directives.keywords, "multi_compile_fog",
                            &(sl_string_list){0});
    }
    /* Unity's own tree shaders get their vertex lights this way, though they have a program. */
    bool is_open = !source->code.opener.source || !sl_tags_find(&pass->tags, "LightMode");
    if (pass->mode == SL_MODE_ALWAYS && is_open && sl_fixed_function_is_lit(&source->settings)) {
        const sl_light_mode_desc *vertex =
            sl_pipeline_find_light_mode(b->loader->pipeline, "Vertex");
        set_light_mode(pass, vertex ? vertex : pass->light_mode);
    }
    skip_variants(&source->directives);
    find_unsupported_features(b, pass);
}

static void add_grab_pass(const builder *b, const sl_pass_block *block) {
    sl_pass *pass = create_pass(b, block);
    const char *texture = block->target.text;
    const char *tag = sl_tags_find(&pass->tags, "LightMode");
    bool is_run =
        (tag && strcasecmp(tag, "GrabPass") == 0) || read_light_mode(b, &pass->tags) != NULL;
    pass->mode = is_run ? SL_MODE_GRAB : SL_MODE_OTHER;
    pass->grab_texture = texture && *texture ? texture : NULL;
    add_pass(b, pass, block->span);
}

static sl_surface *read_surface(const builder *b, const sl_pass_block *block) {
    sl_pass_source *source = create_pass(b, block)->source;
    if (!sl_pass_source_read_directives(source, b->diags)) {
        return NULL;
    }
    if (!source->directives.surface.count) {
        sl_diag *diag = sl_diag_error(b->diags, SL_E_MISSING_ENTRY_PRAGMA, block->span,
                                      "a program outside a Pass requires '#pragma surface'");
        sl_diag_help(diag, "put a vertex and fragment program inside Pass { }");
        return NULL;
    }
    sl_surface *surface = SL_NEW(b->loader->arena, sl_surface);
    skip_variants(&source->directives);
    surface->keywords = source->directives.keywords;
    if (!sl_surface_read_options(&source->directives.surface, &surface->options, b->diags)) {
        return NULL;
    }
    surface->options.place = block->span;
    return surface;
}

static void add_generated_pass(const builder *b, const sl_pass_block *block, sl_surface *surface,
                               const sl_light_mode_desc *light_mode) {
    static const char *const generated_names[] = {
        [SL_MODE_FORWARD_BASE] = "FORWARD",       [SL_MODE_FORWARD_ADD] = "FORWARD",
        [SL_MODE_SHADOW_CASTER] = "SHADOWCASTER", [SL_MODE_DEFERRED] = "DEFERRED",
        [SL_MODE_PREPASS_BASE] = "PREPASS",       [SL_MODE_PREPASS_FINAL] = "PREPASS",
    };
    sl_light_mode mode = light_mode->mode;
    sl_arena *arena = b->loader->arena;
    const sl_surface_options *options = &surface->options;
    sl_pass *pass = create_pass(b, block);
    set_light_mode(pass, light_mode);
    pass->name = generated_names[mode];
    pass->only_directional |= (options->flags & SL_SURFACE_NO_VERTEX_LIGHTS) != 0;
    sl_tags_set(arena, &pass->tags, (sl_tag){"LightMode", light_mode->tag, options->span});
    add_pass(b, pass, block->span);

    sl_pass_source *source = pass->source;
    sl_directives *directives = &source->directives;
    source->surface = surface;
    sl_surface_set_pass_state(options, mode, &source->settings);
    if (!sl_pass_source_read_directives(source, b->diags)) {
        return;
    }
    if (!sl_surface_add_keywords(arena, options, mode, &directives->keywords)) {
        sl_diag_error(b->diags, SL_E_LIMIT, options->span, "a program may name at most %d keywords",
                      SL_MAX_KEYWORDS);
        return;
    }
    skip_variants(directives);
    if (options->tessellate.text) {
        directives->target =
            SL_MAX(directives->target, sl_stage_get_info(SL_STAGE_HULL)->shader_model);
    }
    find_unsupported_features(b, pass);
}

static void add_surface_passes(builder *b, const sl_pass_block *block) {
    sl_surface *surface = read_surface(b, block);
    if (!surface) {
        return;
    }
    SL_PUSH(b->loader->arena, &b->surfaces, surface);
    for (const sl_light_mode_desc *entry = b->loader->pipeline->light_modes; entry->tag; entry++) {
        if (sl_surface_has_pass(&surface->options, entry->mode)) {
            add_generated_pass(b, block, surface, entry);
        }
    }
    /* A pipeline that cannot draw the base pass still looks for its tag, to report it. */
    const sl_light_mode_desc *base =
        sl_pipeline_find_light_mode(b->loader->pipeline, "ForwardBase");
    if (base && base->mode == SL_MODE_OTHER) {
        sl_pass *pass = create_pass(b, block);
        set_light_mode(pass, base);
        sl_tags_set(b->loader->arena, &pass->tags, (sl_tag){"LightMode", base->tag, block->span});
        add_pass(b, pass, block->span);
    }
}

/* Takes every pass of that name. False if there is none. */
static bool copy_passes(const builder *b, const sl_subshader *from, sl_located_string name,
                        sl_suggestion *nearest) {
    bool found = false;
    for (size_t i = 0, count = from->passes.count; i < count; i++) {
        sl_pass *pass = from->passes.items[i];
        if (strcasecmp(pass->name, name.text) == 0) {
            add_pass(b, pass, name.span);
            found = true;
        }
        sl_suggestion_add_candidate(nearest, sl_str_from_cstring(pass->name));
    }
    return found;
}

static bool has_pass_named(const sl_subshader *subshader, const char *name) {
    for (size_t i = 0; i < subshader->passes.count; i++) {
        if (strcasecmp(subshader->passes.items[i]->name, name) == 0) {
            return true;
        }
    }
    return false;
}

static void copy_named_passes(const builder *b, sl_shader_file *file, sl_located_string name) {

    sl_suggestion nearest = {.wanted = sl_str_from_cstring(name.text)};
    const sl_subshader *obstructed = NULL;
    bool circular = false;
    sl_fallback_iterator chain = {b->loader, file, SL_WARNING};
    for (const sl_subshader *next = NULL; (next = sl_fallback_iterator_next(&chain, b->diags));) {
        if (next->unsupported.reason && next != b->subshader) {
            obstructed = !obstructed && has_pass_named(next, name.text) ? next : obstructed;
        } else if (copy_passes(b, next, name, &nearest)) {
            return;
        }
        circular |= next->stage == SL_BUILDING;
    }
    if (obstructed) {
        copy_passes(b, obstructed, name, &nearest);
        mark_unsupported(b, obstructed->unsupported);
    } else if (circular) {
        sl_diag_error(b->diags, SL_E_CYCLE, name.span,
                      "UsePass has a cycle before it reaches a pass named '%s'", name.text);
    } else if (!chain.has_failed || !b->diags->error_count) {
        sl_diag_suggest(sl_diag_error(b->diags, SL_E_PASS_NOT_FOUND, name.span,
                                      "'%s' has no pass named '%s'", file->text->name.text,
                                      name.text),
                        &nearest);
    }
}

static void add_used_passes(const builder *b, const sl_pass_block *block) {
    sl_located_string target = block->target;
    const char *slash = strrchr(target.text, '/');
    if (!slash || !slash[1]) {
        sl_diag_error(b->diags, SL_E_BAD_VALUE, target.span,
                      "invalid UsePass argument '%s': expected 'SHADER_NAME/PASS_NAME'",
                      target.text);
        return;
    }
    if (b->loader->use_depth == SL_MAX_SHADER_CHAIN) {
        sl_diag_error(b->diags, SL_E_LIMIT, target.span,
                      "the UsePass chain is longer than %d shaders", SL_MAX_SHADER_CHAIN);
        return;
    }
    sl_str shader = {target.text, (size_t)(slash - target.text)};
    sl_located_string name = {sl_str_copy(b->loader->arena, shader), target.span};
    bool is_own =
        strcmp(name.text, b->file->text->name.text) == 0 && has_pass_named(b->subshader, slash + 1);
    sl_shader_file *file =
        is_own ? b->file : sl_shader_loader_find(b->loader, b->file, name, SL_ERROR, b->diags);
    if (file) {
        b->loader->use_depth++;
        copy_named_passes(b, file, (sl_located_string){slash + 1, target.span});
        b->loader->use_depth--;
    }
}

/* Such a SubShader is not looked at any further. */
static bool is_for_another_pipeline(const builder *b) {
    const sl_subshader_block *block = b->subshader->block;
    const sl_tag *pipeline = sl_tags_find_entry(&block->tags, "RenderPipeline");
    if (pipeline && !sl_pipeline_accepts_subshader_tag(b->loader->pipeline, pipeline->value)) {
        mark_other_pipeline(b, pipeline->value, pipeline->span);
    } else if (!sl_pipeline_provides_package(b->loader->pipeline, block->package.text)) {
        mark_other_pipeline(b, block->package.text, block->package.span);
    }
    return b->subshader->unsupported.reason;
}

void sl_subshader_build(sl_shader_loader *loader, sl_shader_file *file, sl_subshader *subshader,
                        sl_diags *diags) {
    builder b = {loader, file, subshader, sl_diags_create()};
    subshader->stage = SL_BUILDING;
    size_t count = is_for_another_pipeline(&b) ? 0 : subshader->block->passes.count;
    for (size_t i = 0; i < count && b.diags->error_count < SL_MAX_DIAGS; i++) {
        const sl_pass_block *block = subshader->block->passes.items[i];
        if (!sl_pipeline_provides_package(loader->pipeline, block->package.text)) {
            continue; /* Unity leaves out a pass whose package is not installed. */
        }
        switch (block->kind) {
        case SL_PASS_REGULAR: {
            sl_pass *pass = create_pass(&b, block);
            add_regular_pass(&b, pass, read_light_mode(&b, &pass->tags));
            break;
        }
        case SL_PASS_SURFACE: add_surface_passes(&b, block); break;
        case SL_PASS_USE: add_used_passes(&b, block); break;
        case SL_PASS_GRAB: add_grab_pass(&b, block); break;
        }
    }
    subshader->stage = b.diags->error_count ? SL_BUILD_FAILED : SL_BUILT;
    sl_diags_append(diags, b.diags);
    sl_diags_destroy(b.diags);
}

/* Builds the blocks behind the shader's passes again, for `light_mode`. */
static sl_passes build_deferred_passes(const sl_shader *shader,
                                       const sl_light_mode_desc *light_mode, sl_diags *diags) {
    sl_subshader subshader = {0};
    for (size_t i = 0; i < shader->passes.count; i++) {
        const sl_pass *pass = shader->passes.items[i];
        const sl_pass_source *source = pass->source;
        const char *tag = sl_tags_find(&pass->tags, "LightMode");
        builder b = {shader->loader, source->file, &subshader, diags};
        subshader.block = source->subshader_block;
        if (source->surface && pass->mode == SL_MODE_FORWARD_BASE &&
            sl_surface_has_pass(&source->surface->options, light_mode->mode)) {
            add_generated_pass(&b, source->block, source->surface, light_mode);
        } else if (source->block->kind == SL_PASS_REGULAR && tag &&
                   strcasecmp(tag, light_mode->tag) == 0) {
            add_regular_pass(&b, create_pass(&b, source->block), light_mode);
        }
    }
    if (subshader.unsupported.reason && !subshader.unsupported.is_advisory) {
        sl_diag_warning(diags, SL_E_UNSUPPORTED, subshader.unsupported.span,
                        "%s; the forward passes are drawn instead", subshader.unsupported.reason);
        return (sl_passes){0};
    }
    return subshader.passes;
}

sl_passes sl_shader_list_deferred_passes(sl_arena *arena, sl_shader *shader, sl_light_mode mode,
                                         const sl_variant *variant, sl_diags *diags) {
    sl_passes **built = &shader->loader->deferred_passes[mode - SL_MODE_DEFERRED];
    if (!*built) {
        *built = SL_NEW(shader->arena, sl_passes);
        **built = build_deferred_passes(shader, sl_pipeline_get_deferred_light_mode(mode), diags);
    }
    sl_passes passes = {0};
    for (size_t i = 0; i < (*built)->count; i++) {
        sl_pass *pass = (*built)->items[i];
        const sl_surface_analysis *metadata =
            pass->source->surface ? sl_pass_analyze_surface(pass, variant) : NULL;
        if (!pass->source->surface ||
            (metadata &&
             (mode == SL_MODE_DEFERRED ? metadata->deferred : metadata->prepass).exists)) {
            SL_PUSH(arena, &passes, pass);
        }
    }
    return passes;
}
