/* graph_source.h: a .shadergraph file as ShaderLab, with its Sub Graphs and HLSL files found in its
 * project. */
#pragma once

#include "compiler/shader/shader.h"

/* The ShaderLab that `shader` was parsed from, which for a graph is generated. */
sl_str sl_shader_get_text(const sl_shader *shader);

/* The result lives in the loader's arena. Returns NULL after an error. */
const sl_source *sl_shader_loader_generate_graph(struct sl_shader_loader *loader,
                                                 const sl_source *graph, sl_diags *diags);
