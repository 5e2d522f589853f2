/* Shader Graph files. One that is accepted gives valid ShaderLab, or an error located in the graph;
 * one that is rejected has an error. */
#include "target.h"

#include "compiler/shadergraph/shadergraph.h"
#include "compiler/shaderlab/shaderlab.h"

#include <stdlib.h>

static const char *find_no_asset(void *context, const char *guid) {
    (void)context;
    (void)guid;
    return NULL;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    sl_diags *diags = sl_diags_create();
    sl_arena *arena = diags->arena;
    sl_str text = {sl_str_copy(arena, (sl_str){(const char *)data, size}), size};
    sl_shadergraph_desc desc = {sl_source_create(arena, "input.shadergraph", text), find_no_asset,
                                .prefers_urp = size % 2};
    const sl_source *generated = sl_shadergraph_generate(arena, &desc, diags);
    bool is_accepted = generated && sl_shaderlab_parse(arena, generated, diags);
    if (is_accepted == (diags->error_count > 0)) {
        abort();
    }
    sl_diags_destroy(diags);
    return 0;
}
