/* shadergraph.h: a .shadergraph file in, the text of an equivalent .shader file out. */
#pragma once

#include "platform/file.h"

/* Public graphs nest Sub Graphs at most four levels deep. */
enum { SL_MAX_SUBGRAPH_DEPTH = 16, SL_MAX_CUSTOM_INTERPOLATORS = 16 };

/* The attribute of a generated texture property whose argument is the GUID of its default. */
#define SL_DEFAULT_TEXTURE_ATTRIBUTE "DefaultTextureAsset"

typedef struct sl_shadergraph_desc {
    const sl_source *source;
    /* Returns the path of the Sub Graph or HLSL file that has `guid`, or NULL. */
    const char *(*find_asset)(void *context, const char *guid);
    void *context;
    sl_file_dependencies *reads; /* optional; gains the Sub Graphs */
    bool prefers_urp;            /* decides for a graph that has a target for each pipeline */
} sl_shadergraph_desc;

bool sl_shadergraph_is_path(const char *path);

/* The result lives in `arena`, has the path of `desc->source`, and maps its text back to the nodes.
 * Returns NULL after an error. */
const sl_source *sl_shadergraph_generate(sl_arena *arena, const sl_shadergraph_desc *desc,
                                         sl_diags *diags);

/* The name of the graph's shader, such as "Shader Graphs/Water". It does not validate `source`. */
const char *sl_shadergraph_read_name(sl_arena *arena, const sl_source *source);
