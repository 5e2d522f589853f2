#include "compiler/shader/graph_source.h"

#include "compiler/shader/loader.h"
#include "compiler/shadergraph/shadergraph.h"
#include "project/guid.h"
#include "project/layout.h"

#include <string.h>

/* Outside a Unity project, the search stays near the graph. */
enum { LOOSE_SEARCH_DEPTH = 2 };

typedef struct asset_search {
    sl_shader_loader *loader;
    const char *graph_path;
} asset_search;

static bool is_graph_dependency(const char *path) {
    static const char *const extensions[] = {".shadersubgraph", ".hlsl", ".cginc", ".cg"};
    for (size_t i = 0; i < SL_COUNT(extensions); i++) {
        if (sl_ends_with_nocase(path, extensions[i])) {
            return true;
        }
    }
    return false;
}

/* Paths by GUID. The library keeps the map until a file changes. */
static const sl_map *get_or_create_guid_map(sl_library *library, sl_arena *scratch,
                                            const char *directory, int depth) {
    sl_arena *arena = library->index_arena;
    sl_str key = sl_str_from_cstring(sl_format(scratch, "guids %d %s", depth, directory));
    sl_map *guids = sl_map_get(&library->indexes, key);
    if (guids) {
        return guids;
    }
    guids = SL_NEW(arena, sl_map);
    sl_map_put_copy(arena, &library->indexes, key, guids);
    sl_string_list paths = {0};
    sl_path_list(scratch, directory, "", depth, &paths);
    for (size_t i = 0; i < paths.count; i++) {
        const char *path = paths.items[i];
        const char *guid = is_graph_dependency(path) ? sl_guid_read(scratch, path) : NULL;
        if (guid) {
            sl_map_put_copy(arena, guids, sl_str_from_cstring(guid), sl_strdup(arena, path));
        }
    }
    return guids;
}

static const char *find_asset(void *context, const char *guid) {
    const asset_search *search = context;
    sl_library *library = search->loader->library;
    sl_arena *scratch = sl_arena_create();
    sl_str key = sl_str_from_cstring(guid);
    sl_string_list directories = sl_project_list_asset_directories(scratch, search->graph_path);
    const char *path = sl_map_get(
        get_or_create_guid_map(library, scratch, sl_path_get_directory(scratch, search->graph_path),
                               LOOSE_SEARCH_DEPTH),
        key);
    for (size_t i = 0; i < library->include_directories.count; i++) {
        SL_PUSH(scratch, &directories, library->include_directories.items[i]);
    }
    for (size_t i = 0; !path && i < directories.count; i++) {
        path = sl_map_get(
            get_or_create_guid_map(library, scratch, directories.items[i], SL_ANY_DEPTH), key);
    }
    sl_arena_destroy(scratch);
    return path ? sl_strdup(search->loader->arena, path) : NULL;
}

sl_str sl_shader_get_text(const sl_shader *shader) {
    return shader->loader->root->text->name.span.source->text;
}

const sl_source *sl_shader_loader_generate_graph(sl_shader_loader *loader, const sl_source *graph,
                                                 sl_diags *diags) {
    asset_search search = {loader, graph->path};
    sl_shadergraph_desc desc = {graph, find_asset, &search, loader->reads, loader->prefers_urp};
    return sl_shadergraph_generate(loader->arena, &desc, diags);
}
