/* loader.c: reads the files that a shader names, and follows Fallback from one to the next. */
#include "compiler/shader/loader.h"

#include "compiler/shader/graph_source.h"
#include "compiler/shadergraph/shadergraph.h"

#include <string.h>

sl_shader_file *sl_shader_loader_read(sl_shader_loader *loader, const sl_read_desc *desc,
                                      sl_diags *diags) {
    sl_arena *arena = loader->arena;
    sl_str key = sl_str_from_cstring(sl_path_to_absolute(arena, desc->path));
    sl_shader_file *file = sl_map_get(&loader->files, key);
    if (file) {
        return file->text ? file : NULL;
    }
    file = SL_NEW(arena, sl_shader_file);
    file->path = sl_strdup(arena, desc->path);
    sl_map_put(arena, &loader->files, key, file);
    sl_read_desc watched = *desc;
    watched.reads = loader->reads;
    const sl_source *source =
        sl_file_overlay_read(arena, &loader->library->overlay, &watched, diags);
    if (source && sl_shadergraph_is_path(file->path)) {
        source = sl_shader_loader_generate_graph(loader, source, diags);
    }
    const sl_shaderlab *text = source ? sl_shaderlab_parse_partial(arena, source, diags) : NULL;
    bool is_usable = text && (!text->has_errors ||
                              (loader->accepts_partial_root && !loader->root && text->name.text));
    file->text = is_usable ? text : NULL;
    if (!file->text) {
        return NULL;
    }
    file->subshaders = SL_NEW_ARRAY(arena, sl_subshader, file->text->subshaders.count);
    for (size_t i = 0; i < file->text->subshaders.count; i++) {
        file->subshaders[i].block = file->text->subshaders.items[i];
    }
    return file;
}

SL_PRINTF(5, 6)
static sl_diag *report(sl_diags *diags, sl_severity severity, sl_diag_code code, sl_span at,
                       const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    sl_diag *diag = sl_diag_report(diags, severity, code, at, format, arguments);
    va_end(arguments);
    return diag;
}

sl_shader_file *sl_shader_loader_find(sl_shader_loader *loader, const sl_shader_file *from,
                                      sl_located_string name, sl_severity severity,
                                      sl_diags *diags) {
    sl_suggestion nearest = {.wanted = sl_str_from_cstring(name.text)};
    bool is_own = strcmp(name.text, from->text->name.text) == 0;
    const char *path = sl_library_find(loader->library, name.text, from->path, &nearest);
    path = !path && is_own ? from->path : path;
    if (!path) {
        sl_diag_suggest(report(diags, severity, SL_E_SHADER_NOT_FOUND, name.span,
                               "no shader is named '%s'", name.text),
                        &nearest);
        return NULL;
    }
    return sl_shader_loader_read(loader, &(sl_read_desc){.path = path, .reference_span = name.span},
                                 diags);
}

static sl_shader_file *follow_fallback(sl_fallback_iterator *chain, sl_diags *diags) {
    sl_located_string name = chain->file->text->fallback;
    if (!name.text || !*name.text) {
        return NULL;
    }
    if (chain->length == SL_MAX_SHADER_CHAIN) {
        sl_diag_error(diags, SL_E_LIMIT, name.span, "the Fallback chain is longer than %d shaders",
                      SL_MAX_SHADER_CHAIN);
        chain->has_failed = true;
        return NULL;
    }
    chain->visited[chain->length++] = chain->file;
    sl_shader_file *file =
        sl_shader_loader_find(chain->loader, chain->file, name, chain->missing_severity, diags);
    for (int i = 0; i < chain->length; i++) {
        if (chain->visited[i] == file) {
            report(diags, chain->missing_severity, SL_E_CYCLE, name.span,
                   "the Fallback chain has a cycle at '%s'", name.text);
            file = NULL;
            break;
        }
    }
    chain->has_failed = !file && chain->missing_severity == SL_ERROR;
    return file;
}

sl_subshader *sl_fallback_iterator_next(sl_fallback_iterator *chain, sl_diags *diags) {
    while (chain->file && chain->next == chain->file->text->subshaders.count) {
        chain->file = follow_fallback(chain, diags);
        chain->next = 0;
    }
    if (!chain->file) {
        return NULL;
    }
    sl_subshader *subshader = &chain->file->subshaders[chain->next++];
    if (subshader->stage == SL_UNBUILT) {
        sl_subshader_build(chain->loader, chain->file, subshader, diags);
    }
    chain->has_failed = subshader->stage == SL_BUILD_FAILED;
    return chain->has_failed ? NULL : subshader;
}

sl_shader *sl_shader_create(sl_library *library, const char *path) {
    sl_arena *arena = sl_arena_create();
    sl_shader *shader = SL_NEW(arena, sl_shader);
    *shader = (sl_shader){
        .path = sl_strdup(arena, path),
        .pipeline = &sl_builtin_pipeline_desc,
        .reads = {.arena = arena},
        .arena = arena,
        .loader = SL_NEW(arena, sl_shader_loader),
    };
    sl_preprocessor_desc includes = {shader->path, library->include_directories, &shader->reads,
                                     &library->overlay};
    *shader->loader = (sl_shader_loader){arena, library, shader->pipeline, &shader->reads,
                                         sl_preprocessor_create(arena, &includes)};
    return shader;
}
