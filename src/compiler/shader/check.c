/* check.c: finds the passes of every SubShader, and combines their results. */
#include "compiler/shader/check_pass.h"
#include "compiler/shader/pipeline_choice.h"

#include <string.h>

typedef struct shader_checker {
    const sl_shader_check_desc *desc;
    sl_shader_check *check;
    sl_shader_loader *loader;
    sl_diags *diags;
    sl_string_list uniforms;
    sl_map positions; /* of the diagnostics of passes */
    size_t checked_count, unchecked_count;
} shader_checker;

/* For passes that the pipeline never draws. The last entry serves any other LightMode. */
static const sl_light_mode_desc undrawn_light_modes[] = {
    {"Deferred", SL_MODE_OTHER, "UNITY_PASS_DEFERRED"},
    {"Meta", SL_MODE_OTHER, "UNITY_PASS_META"},
    {"MotionVectors", SL_MODE_OTHER, "UNITY_PASS_MOTIONVECTORS"},
    {"PrepassBase", SL_MODE_OTHER, "UNITY_PASS_PREPASSBASE"},
    {"PrepassFinal", SL_MODE_OTHER, "UNITY_PASS_PREPASSFINAL"},
    {NULL, SL_MODE_OTHER},
};

static void report_unchecked(shader_checker *c, sl_span span, const char *subject,
                             const char *reason) {
    c->unchecked_count++;
    sl_diag_warning(c->diags, SL_E_NOT_CHECKED, span, "the %s was not checked: %s", subject,
                    reason);
}

/* Reads the pragmas of a pass that the loader has left unread. */
static bool prepare_undrawn_pass(shader_checker *c, sl_pass *pass) {
    const char *tag = sl_tags_find(&pass->tags, "LightMode");
    sl_str name = sl_str_from_cstring(tag ? tag : "");
    if (sl_str_is_nocase(name, "ShadowCollector")) {
        return false; /* Unity has ignored these passes since version 5. */
    }
    const sl_light_mode_desc *light_mode = undrawn_light_modes;
    while (light_mode->tag && !sl_str_is_nocase(name, light_mode->tag)) {
        light_mode++;
    }
    sl_directives *directives = &pass->source->directives;
    if (!sl_pass_source_read_directives(pass->source, c->diags)) {
        return false;
    }
    for (size_t i = 0; i < directives->skipped.count; i++) {
        sl_keyword_sets_skip(&directives->keywords, directives->skipped.items[i]);
    }
    pass->light_mode = pass->light_mode && pass->light_mode->define ? pass->light_mode : light_mode;
    return true;
}

static bool has_entry_points(const sl_pass_source *source) {
    const sl_located_string *entries = source->directives.entries;
    return source->surface || source->code.language == SL_LANGUAGE_GLSL ||
           (entries[SL_STAGE_VERTEX].text && entries[SL_STAGE_FRAGMENT].text);
}

/* Many shaders may take one pass through UsePass. */
static const sl_pass_result *get_or_create_result(shader_checker *c, sl_pass *pass) {
    const sl_shader_check_desc *desc = c->desc;
    sl_library *library = c->loader->library;
    bool is_cached = !desc->builds_index && pass->source->code.language != SL_LANGUAGE_GLSL;
    sl_arena *arena = is_cached ? library->index_arena : c->loader->arena;
    const sl_compile_target *target = sl_variant_get_target(&desc->base);
    sl_str key = sl_str_from_cstring(
        sl_format(c->loader->arena, "%s:%s:%u:%s:%d:%d:%d:%d", c->loader->pipeline->name,
                  sl_path_to_absolute(c->loader->arena, pass->source->file->path),
                  pass->span.offset, pass->light_mode->tag ? pass->light_mode->tag : "",
                  desc->coverage, desc->base.linear, target->graphics_api, target->unity_version));
    sl_pass_result *result = is_cached ? sl_map_get(&library->indexes, key) : NULL;
    if (!result) {
        result = SL_NEW(arena, sl_pass_result);
        *result = sl_pass_check_variants(arena, pass, desc, c->check);
        if (is_cached && !c->check->was_stopped) {
            sl_map_put_copy(arena, &library->indexes, key, result);
        }
    }
    return result;
}

/* Passes that share code report the same diagnostic, possibly with different keywords. */
static void add_pass_diag(shader_checker *c, const sl_diag *diag) {
    const char *key = sl_format(c->loader->arena, "%s:%u:%u:%d:%d", diag->file, diag->offset,
                                diag->length, diag->id, diag->severity);
    if (!sl_map_get(&c->positions, sl_str_from_cstring(key))) {
        sl_map_put(c->loader->arena, &c->positions, sl_str_from_cstring(key), c);
        sl_diags_add(c->diags, diag);
    }
}

static void check_pass(shader_checker *c, sl_pass *pass) {
    sl_pass_source *source = pass->source;
    if (!source->code.opener.source) {
        c->checked_count++; /* a fixed-function pass or a GrabPass, which the parser has checked */
        return;
    }
    if (pass->mode == SL_MODE_OTHER && !prepare_undrawn_pass(c, pass)) {
        return;
    }
    if (!has_entry_points(source)) {
        report_unchecked(c, source->code.opener, "program",
                         "it lacks '#pragma vertex' or '#pragma fragment', so Unity excludes it");
        return;
    }
    const sl_pass_result *result = get_or_create_result(c, pass);
    c->checked_count += result->was_checked;
    c->unchecked_count += !result->was_checked;
    for (size_t i = 0; i < result->diags.count; i++) {
        add_pass_diag(c, result->diags.items[i]);
    }
    for (size_t i = 0; i < result->uniforms.count && source->file == c->loader->root; i++) {
        SL_PUSH(c->loader->arena, &c->uniforms, result->uniforms.items[i]);
    }
}

static bool contains_offset(sl_span span, uint32_t offset) {
    return span.source && offset >= span.offset && offset <= span.offset + span.length;
}

static bool has_program_at(const sl_shaderlab *text, uint32_t offset) {
    for (size_t i = 0; i < text->subshaders.count; i++) {
        const sl_subshader_block *block = text->subshaders.items[i];
        for (size_t j = 0; j < block->passes.count; j++) {
            if (contains_offset(block->passes.items[j]->program.text, offset)) {
                return true;
            }
        }
    }
    return false;
}

static void check_subshader(shader_checker *c, sl_subshader *subshader, bool is_focused) {
    sl_shader_loader *loader = c->loader;
    const sl_subshader_block *block = subshader->block;
    sl_shaderlab alone = *loader->root->text;
    alone.subshaders.items = (sl_subshader_block *[]){(sl_subshader_block *)block};
    alone.subshaders.count = 1;
    loader->pipeline = sl_pipeline_choose(&alone, &sl_builtin_pipeline_desc);
    if (subshader->stage == SL_UNBUILT) {
        sl_subshader_build(loader, loader->root, subshader, c->diags);
    }
    if (!subshader->passes.count && subshader->unsupported.reason) {
        report_unchecked(c, subshader->unsupported.span, "SubShader",
                         subshader->unsupported.reason);
        return;
    }
    for (size_t i = 0; i < block->passes.count; i++) {
        sl_located_string package = block->passes.items[i]->package;
        if (!sl_pipeline_provides_package(loader->pipeline, package.text)) {
            report_unchecked(
                c, package.span, "pass",
                sl_format(loader->arena, "it requires the package '%s'", package.text));
        }
    }
    for (size_t i = 0; i < subshader->passes.count && !c->check->was_stopped; i++) {
        sl_pass *pass = subshader->passes.items[i];
        if (c->desc->builds_index && pass->source->file != loader->root) {
            c->checked_count++;
        } else if (!is_focused ||
                   contains_offset(pass->source->code.text, c->desc->program_offset)) {
            check_pass(c, pass);
        }
    }
}

/* Names that differ in a digit or by one suffix, such as _Color2 and _ColorA, are deliberate. */
static bool is_misspelling(const char *a, const char *b) {
    enum { MIN_LENGTH = 5 };
    if (strcmp(a + (*a == '_'), b + (*b == '_')) == 0 ||
        sl_str_is_nocase(sl_str_from_cstring(a), b)) {
        return true;
    }
    size_t length = SL_MIN(strlen(a), strlen(b));
    for (; *a && *a == *b; a++) {
        b++;
    }
    bool are_letters = *a >= 'a' && *a <= 'z' && *b >= 'a' && *b <= 'z';
    if (length < MIN_LENGTH || !(are_letters || (!*a && *b >= 'a') || (!*b && *a >= 'a'))) {
        return false;
    }
    bool is_transposition = *a && *b && a[0] == b[1] && a[1] == b[0] && strcmp(a + 2, b + 2) == 0;
    return is_transposition || (*a && strcmp(a + 1, b) == 0) || (*b && strcmp(a, b + 1) == 0) ||
           (*a && *b && strcmp(a + 1, b + 1) == 0);
}

/* A property that no code mentions, beside a uniform that no property sets. */
static void check_property_names(shader_checker *c) {
    const sl_properties *properties = &c->check->text->properties;
    for (size_t i = 0; i < properties->count; i++) {
        const sl_property *property = &properties->items[i];
        if (sl_preprocessor_has_identifier(c->loader->preprocessor, property->name)) {
            continue;
        }
        for (size_t j = 0; j < c->uniforms.count; j++) {
            const char *uniform = c->uniforms.items[j];
            if (is_misspelling(property->name, uniform) &&
                !sl_properties_find(properties, uniform) &&
                !strstr(property->span.source->text.data,
                        sl_format(c->loader->arena, "[%s]", property->name))) {
                sl_diag *diag = sl_diag_warning(
                    c->diags, SL_E_MISSPELLED_PROPERTY, property->span,
                    "property '%s' has no uniform, and the uniform '%s' has no property",
                    property->name, uniform);
                sl_diag_help(diag, "a material sets a uniform only if the names are equal");
                break;
            }
        }
    }
}

sl_shader_check *sl_shader_check_run(sl_library *library, const sl_shader_check_desc *desc,
                                     sl_diags *diags) {
    sl_shader *shader = sl_shader_create(library, desc->path);
    sl_shader_loader *loader = shader->loader;
    sl_shader_check *check = SL_NEW(shader->arena, sl_shader_check);
    *check = (sl_shader_check){shader, .index.arena = shader->arena};
    loader->index = desc->builds_index ? &check->index : NULL;
    loader->accepts_partial_root = true;
    loader->root = sl_shader_loader_read(loader, &(sl_read_desc){desc->path}, diags);
    if (!loader->root) {
        return check;
    }
    const sl_shaderlab *text = check->text = loader->root->text;
    if (sl_pipeline_choose(text, &sl_builtin_pipeline_desc) != &sl_builtin_pipeline_desc) {
        sl_preprocessor_disable_upgrades(loader->preprocessor);
    }
    shader_checker c = {desc, check, loader, diags};
    bool is_focused = desc->program_offset && has_program_at(text, desc->program_offset);
    for (size_t i = 0; i < text->subshaders.count && !check->was_stopped; i++) {
        check_subshader(&c, &loader->root->subshaders[i], is_focused);
    }
    if (check->was_stopped || is_focused) {
        return check;
    }
    check_property_names(&c);
    if (!c.checked_count && c.unchecked_count && !diags->error_count) {
        sl_diag_error(diags, SL_E_NOTHING_CHECKED, text->name.span,
                      "no pass of this shader could be checked");
    }
    return check;
}

void sl_shader_check_destroy(sl_shader_check *check) {
    sl_shader_destroy(check ? check->shader : NULL);
}
