/* shader.c: loads a shader, and chooses the SubShader that is drawn. */
#include "compiler/shader/loader.h"
#include "compiler/shader/pipeline_choice.h"
#include "compiler/shader/urp_desc.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { LAST_QUEUE = 5000 };

static const struct {
    const char *name;
    int number;
} queues[] = {
    {"Background", 1000},  {"Geometry", SL_QUEUE_GEOMETRY},
    {"AlphaTest", 2450},   {"GeometryLast", SL_QUEUE_LAST_OPAQUE},
    {"Transparent", 3000}, {"Overlay", 4000},
};

/* queue = name [("+" | "-") number] | number */
static int read_queue(const sl_tag *tag, sl_diags *diags) {
    if (!tag) {
        return SL_QUEUE_GEOMETRY;
    }
    sl_str name = {tag->value, 0};
    while (isalpha((unsigned char)name.data[name.length])) {
        name.length++;
    }
    const char *sign = name.data + name.length + strspn(name.data + name.length, " \t");
    double offset = strtod(sign + (*sign == '+' || *sign == '-'), NULL) * (*sign == '-' ? -1 : 1);
    sl_suggestion nearest = {.wanted = name};
    int start = name.length || !*sign ? -1 : 0;
    for (size_t i = 0; i < SL_COUNT(queues); i++) {
        start = sl_str_is_nocase(name, queues[i].name) ? queues[i].number : start;
        sl_suggestion_add_candidate(&nearest, sl_str_from_cstring(queues[i].name));
    }
    if (start < 0) {
        sl_diag_suggest(sl_diag_warning(diags, SL_E_UNKNOWN_VALUE, tag->span,
                                        "'%s' is not a queue; as in Unity, Geometry is used",
                                        tag->value),
                        &nearest);
        return SL_QUEUE_GEOMETRY;
    }
    return (int)fmin(fmax(start + offset, 0), LAST_QUEUE);
}

/* Some obstacles show only to the compiler. Asking it is slow, so it takes grounds for suspicion.
 */
static bool needs_trial_compile(const sl_pass *pass) {
    const sl_pass_source *source = pass->source;
    bool is_main = pass->mode == SL_MODE_ALWAYS || pass->mode == SL_MODE_FORWARD_BASE ||
                   pass->mode == SL_MODE_VERTEX;
    return is_main && (source->directives.requires_compute ||
                       sl_pass_source_contains(source, "com.unity.render-pipelines") ||
                       sl_pass_source_contains(source, "StructuredBuffer"));
}

/* With nothing to turn to there is no need: the error comes when the pass is compiled. */
static void try_compiling(const sl_fallback_iterator *chain, sl_subshader *subshader) {
    const sl_shaderlab *text = chain->file->text;
    bool has_alternative = chain->next < text->subshaders.count || text->fallback.text;
    for (size_t i = 0; has_alternative && i < subshader->passes.count; i++) {
        sl_pass *pass = subshader->passes.items[i];
        const sl_diag *found = needs_trial_compile(pass) ? sl_pass_find_unsupported(pass) : NULL;
        if (found) {
            const char *reason = sl_format(chain->loader->arena, "%s (%s:%d)", found->message,
                                           sl_path_get_name(found->file), found->line);
            subshader->unsupported = (sl_unsupported_reason){reason, pass->span};
            return;
        }
    }
}

static bool can_be_drawn(const sl_fallback_iterator *chain, sl_subshader *subshader) {
    if (!subshader->unsupported.reason) {
        try_compiling(chain, subshader);
    }
    return !subshader->unsupported.reason && subshader->passes.count;
}

/* The first SubShader that can be drawn, in the file or along its Fallbacks. */
static const sl_subshader *choose_subshader(sl_shader_loader *loader, sl_diags *diags) {

    sl_unsupported_reason first = {0};
    const sl_subshader *last_resort = NULL;
    sl_fallback_iterator chain = {loader, loader->root, SL_ERROR};
    for (sl_subshader *next = NULL; (next = sl_fallback_iterator_next(&chain, diags));) {
        if (next->unsupported.is_error) {
            sl_diag_error(diags, SL_E_MISSING_ENTRY_PRAGMA, next->unsupported.span, "%s",
                          next->unsupported.reason);
            return NULL;
        }
        if (!can_be_drawn(&chain, next)) {
            bool is_routine = first.is_other_pipeline && chain.file == loader->root &&
                              next->unsupported.reason && !next->unsupported.is_other_pipeline;
            first = first.reason && !is_routine ? first : next->unsupported;
            /* The obstacle is then the error to lead with, not a missing Fallback. */
            chain.missing_severity = first.reason ? SL_WARNING : SL_ERROR;
            last_resort = !last_resort && next->unsupported.is_advisory ? next : last_resort;
            continue;
        }
        if (first.is_other_pipeline && chain.file == loader->root) {
            return next;
        }
        if (first.reason && chain.file == loader->root) {
            sl_diag_warning(diags, SL_E_UNSUPPORTED, first.span,
                            "%s; a later SubShader is drawn instead", first.reason);
        } else if (first.reason) {
            sl_diag_warning(diags, SL_E_UNSUPPORTED, first.span,
                            "%s; the Fallback '%s' is drawn instead", first.reason,
                            chain.file->text->name.text);
        }
        return next;
    }
    if (last_resort && !chain.has_failed) {
        sl_diag_warning(diags, SL_E_UNSUPPORTED, last_resort->unsupported.span,
                        "%s; with nothing else to draw, it is drawn all the same",
                        last_resort->unsupported.reason);
        return last_resort;
    }
    if (first.reason) {
        sl_diag_error(diags, SL_E_UNSUPPORTED, first.span, "%s", first.reason);
    } else if (!chain.has_failed) {
        sl_diag_error(diags, SL_E_PASS_NOT_FOUND, loader->root->text->name.span,
                      "this shader has no pass to draw, and no Fallback that has one");
    }
    return NULL;
}

static void set_pipeline(sl_shader *shader, sl_pipeline_request request) {
    sl_shader_loader *loader = shader->loader;
    shader->pipeline = loader->pipeline =
        request.is_required ? request.pipeline
                            : sl_pipeline_choose(loader->root->text, request.pipeline);
    if (shader->pipeline != &sl_builtin_pipeline_desc &&
        sl_pipeline_choose(loader->root->text, &sl_builtin_pipeline_desc) == shader->pipeline) {
        sl_preprocessor_disable_upgrades(loader->preprocessor);
    }
}

sl_shader *sl_shader_load(sl_library *library, const sl_read_desc *file, sl_diags *diags) {
    return sl_shader_load_for_pipeline(library, file,
                                       (sl_pipeline_request){&sl_builtin_pipeline_desc}, diags);
}

sl_shader *sl_shader_load_for_pipeline(sl_library *library, const sl_read_desc *file,
                                       sl_pipeline_request request, sl_diags *diags) {
    sl_shader *shader = sl_shader_create(library, file->path);
    sl_shader_loader *loader = shader->loader;
    loader->prefers_urp = request.pipeline == &sl_urp_pipeline_desc;
    loader->root = sl_shader_loader_read(loader, file, diags);
    if (loader->root) {
        set_pipeline(shader, request);
    }
    const sl_subshader *subshader = loader->root ? choose_subshader(loader, diags) : NULL;
    sl_file_dependencies_merge(file->reads, &shader->reads);
    if (!subshader) {
        sl_shader_destroy(shader);
        return NULL;
    }
    shader->name = loader->root->text->name.text;
    shader->properties = loader->root->text->properties;
    for (size_t i = shader->properties.count; i-- > 0;) {
        sl_property *property = &shader->properties.items[i];
        sl_map_put(shader->arena, &shader->properties_by_name, sl_str_from_cstring(property->name),
                   property);
    }
    shader->passes = subshader->passes;
    shader->tags = subshader->block->tags;
    shader->queue = read_queue(sl_tags_find_entry(&shader->tags, "Queue"), diags);
    return shader;
}

void sl_shader_destroy(sl_shader *shader) {
    if (!shader) {
        return;
    }
    const sl_shader_loader *loader = shader->loader;
    for (int i = 0; i < SL_TREE_SLOTS; i++) {
        sl_tree_slot *slot = &loader->library->trees[i];
        if (slot->loader == loader) {
            *slot = (sl_tree_slot){slot->arena};
        }
    }
    for (size_t i = 0; i < loader->diags.count; i++) {
        sl_diags_destroy(loader->diags.items[i]);
    }
    sl_arena_destroy(shader->arena);
}

static sl_pass *find_shadow_caster(sl_shader_loader *loader, const sl_passes *drawn,
                                   sl_diags *diags) {
    sl_fallback_iterator chain = {loader, loader->root, SL_WARNING};
    for (const sl_passes *passes = drawn; passes;) {
        for (size_t i = 0; i < passes->count; i++) {
            if (passes->items[i]->mode == SL_MODE_SHADOW_CASTER) {
                return passes->items[i];
            }
        }
        const sl_subshader *next = NULL;
        do {
            next = sl_fallback_iterator_next(&chain, diags);
        } while (next && next->unsupported.reason);
        passes = next ? &next->passes : NULL;
    }
    return NULL;
}

sl_pass *sl_shader_find_shadow_caster(sl_shader *shader, sl_diags *diags) {
    sl_shader_loader *loader = shader->loader;
    if (!loader->searched_shadow_caster) {
        loader->searched_shadow_caster = true;
        const char *forbidden = sl_tags_find(&shader->tags, "ForceNoShadowCasting");
        if (!forbidden || strcasecmp(forbidden, "True") != 0) {
            loader->shadow_caster = find_shadow_caster(loader, &shader->passes, diags);
        }
    }
    return loader->shadow_caster;
}

bool sl_pass_resolve_state(const sl_pass *pass, sl_number_lookup numbers, sl_render_state *state,
                           sl_diags *diags) {
    return sl_settings_resolve(&pass->source->settings, numbers, state, diags);
}

bool sl_library_request_version(sl_library *library, int glsl_version) {
    library->requested_glsl_version = SL_MAX(library->requested_glsl_version, glsl_version);
    return glsl_version <= (library->max_glsl_version
                                ? library->max_glsl_version
                                : sl_compile_target_get_default()->glsl_version);
}

bool sl_library_limit_version(sl_library *library, int max_glsl_version) {
    library->max_glsl_version =
        SL_MIN(max_glsl_version, sl_compile_target_get_default()->glsl_version);
    return library->requested_glsl_version <= library->max_glsl_version;
}
