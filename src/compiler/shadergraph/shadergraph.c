/* shadergraph.c: generates the functions that compute a graph's blocks, and assembles the file. */
#include "compiler/shadergraph/target.h"

#include <string.h>

/* Depth and shadow passes call functions with fewer blocks, so that they read fewer textures. */
typedef enum block_group {
    GROUP_VERTEX = 1,
    GROUP_COVERAGE = 2,
    GROUP_NORMAL = 4,
    GROUP_COLOR = 8,
} block_group;

/* Blocks that are not listed belong to targets that are not supported, such as HDRP's. */
static const struct {
    const char *descriptor, *member;
    block_group group;
} blocks[] = {
    {"VertexDescription.Position", "position", GROUP_VERTEX},
    {"VertexDescription.Normal", "normal", GROUP_VERTEX},
    {"VertexDescription.Tangent", "tangent", GROUP_VERTEX},
    {"SurfaceDescription.Alpha", "alpha", GROUP_COVERAGE},
    {"SurfaceDescription.AlphaClipThreshold", "alphaClipThreshold", GROUP_COVERAGE},
    {"SurfaceDescription.NormalTS", "normalTS", GROUP_NORMAL},
    {"SurfaceDescription.NormalOS", "normalOS", GROUP_NORMAL},
    {"SurfaceDescription.NormalWS", "normalWS", GROUP_NORMAL},
    {"SurfaceDescription.BaseColor", "baseColor", GROUP_COLOR},
    {"SurfaceDescription.Emission", "emission", GROUP_COLOR},
    {"SurfaceDescription.Metallic", "metallic", GROUP_COLOR},
    {"SurfaceDescription.Specular", "specular", GROUP_COLOR},
    {"SurfaceDescription.Smoothness", "smoothness", GROUP_COLOR},
    {"SurfaceDescription.Occlusion", "occlusion", GROUP_COLOR},
    {"SurfaceDescription.CoatMask", "coatMask", GROUP_COLOR},
    {"SurfaceDescription.CoatSmoothness", "coatSmoothness", GROUP_COLOR},
    {"SurfaceDescription.SpriteColor", "spriteColor", GROUP_COLOR},
    {"SurfaceDescription.FullscreenEyeDepth", "depth", GROUP_COLOR},
    {"SurfaceDescription.FullscreenLinear01Depth", "depth", GROUP_COLOR},
    {"SurfaceDescription.FullscreenRawDepth", "depth", GROUP_COLOR},
};

static const struct {
    const char *signature;
    unsigned groups;
} block_functions[] = {
    {"void Graph_EvaluateVertex(GraphInputs IN, inout GraphVertex OUT)", GROUP_VERTEX},
    {"void Graph_EvaluateCoverage(GraphInputs IN, inout GraphSurface OUT)", GROUP_COVERAGE},
    {"void Graph_EvaluateNormal(GraphInputs IN, inout GraphSurface OUT)", GROUP_NORMAL},
    {"void Graph_EvaluateSurface(GraphInputs IN, inout GraphSurface OUT)",
     GROUP_COVERAGE | GROUP_NORMAL | GROUP_COLOR},
};

/* What costs an attribute, a system value or a texture is declared only if the code has it. */
static const struct {
    const char *expression, *macro;
} optional_features[] = {
    {"IN.uv1", "GRAPH_READS_UV1"},
    {"IN.uv2", "GRAPH_READS_UV2"},
    {"IN.uv3", "GRAPH_READS_UV3"},
    {"IN.vertexID", "GRAPH_READS_VERTEX_ID"},
    {"IN.instanceID", "GRAPH_READS_INSTANCE_ID"},
    {"IN.isFrontFace", "GRAPH_READS_FRONT_FACE"},
    {"Graph_GetSceneDepth", "REQUIRE_DEPTH_TEXTURE"},
    {"SHADERGRAPH_SAMPLE_SCENE_DEPTH", "REQUIRE_DEPTH_TEXTURE"},
    {"SHADERGRAPH_SAMPLE_SCENE_COLOR", "REQUIRE_OPAQUE_TEXTURE"},
    {"Graph_SampleNormalBuffer(", "REQUIRE_NORMAL_TEXTURE"},
    {"WorldPosition(IN", "GRAPH_READS_POSITION"},
    {"ObjectPosition(IN", "GRAPH_READS_POSITION"},
    {"ViewPosition(IN", "GRAPH_READS_POSITION"},
    {"ViewDirection(IN", "GRAPH_READS_POSITION"},
    {"ViewVector(IN", "GRAPH_READS_POSITION"},
    {"Normal(IN", "GRAPH_READS_NORMAL"},
    {"OUT.spriteColor", "GRAPH_WRITES_SPRITE_COLOR"},
    {"Graph_SampleBlitSource(", "GRAPH_READS_BLIT_SOURCE"},
};

bool sl_shadergraph_is_path(const char *path) {
    return sl_ends_with_nocase(path, ".shadergraph");
}

static const char *format_shader_name(sl_arena *arena, const sl_json *root, const char *path) {
    const char *directory = sl_shadergraph_get_string(root, "m_Path");
    return sl_format(arena, "%s%s%s", directory, *directory ? "/" : "",
                     sl_path_get_stem(arena, path));
}

const char *sl_shadergraph_read_name(sl_arena *arena, const sl_source *source) {
    sl_diags *ignored = sl_diags_create();
    /* The GraphData is the first object, and a small part of the file. */
    const char *end = strstr(source->text.data, "\n}");
    sl_source head = *source;
    head.text.length = end ? (size_t)(end - source->text.data) + 2 : head.text.length;
    head.text.data = sl_str_copy(ignored->arena, head.text);
    sl_json_list objects = {0};
    sl_json_parse_sequence(ignored->arena, &head, &objects, ignored);
    const char *name =
        format_shader_name(arena, objects.count ? objects.items[0] : NULL, source->path);
    sl_diags_destroy(ignored);
    return name;
}

/* The descriptor of a custom interpolator is "VertexDescription.NAME#WIDTH". NULL for any other. */
static const char *get_interpolator_name(sl_arena *arena, const sl_shadergraph_node *node) {
    const char *descriptor = sl_shadergraph_get_string(node->json, "m_SerializedDescriptor");
    const char *dot = strchr(descriptor, '.');
    const char *hash = dot ? strrchr(dot, '#') : NULL;
    bool is_valid = hash && node->slot_count == 1;
    return is_valid ? sl_str_copy(arena, (sl_str){dot + 1, (size_t)(hash - dot - 1)}) : NULL;
}

static void list_interpolators(sl_graph_generator *generator) {
    for (size_t i = 0; i < generator->document->node_count; i++) {
        const sl_shadergraph_node *node = &generator->document->nodes[i];
        const char *name = get_interpolator_name(generator->arena, node);
        if (name && generator->interpolator_names.count == SL_MAX_CUSTOM_INTERPOLATORS) {
            sl_graph_report_error(generator, SL_E_LIMIT, node->span,
                                  "the graph has more than %d custom interpolators",
                                  SL_MAX_CUSTOM_INTERPOLATORS);
            return;
        }
        if (name) {
            SL_PUSH(generator->arena, &generator->interpolator_names, name);
        }
    }
}

static const char *find_block_member(const sl_shadergraph_node *node, unsigned groups) {
    const char *descriptor = sl_shadergraph_get_string(node->json, "m_SerializedDescriptor");
    for (size_t i = 0; *descriptor && node->slot_count == 1 && i < SL_COUNT(blocks); i++) {
        if ((blocks[i].group & groups) && strcmp(blocks[i].descriptor, descriptor) == 0) {
            return blocks[i].member;
        }
    }
    return NULL;
}

static void write_block_function(sl_graph_generator *generator, const char *signature,
                                 unsigned groups) {
    const sl_shadergraph_document *document = generator->document;
    sl_graph_function function = sl_graph_function_create(generator, document);
    size_t interpolator_index = 0;
    for (size_t i = 0; i < document->node_count; i++) {
        const sl_shadergraph_node *node = &document->nodes[i];
        const char *member = find_block_member(node, groups);
        bool is_interpolator =
            groups == GROUP_VERTEX && get_interpolator_name(generator->arena, node);
        if (!member && !is_interpolator) {
            continue;
        }
        const char *value = sl_graph_evaluate_input(&function, node->slots, node->slots->type);
        sl_mapped_text_mark(&function.body, node->span, node->label);
        if (member) {
            sl_buf_printf(&function.body.text, "        OUT.%s = %s;\n", member, value);
        } else {
            sl_buf_printf(&function.body.text, "        OUT.interpolators[%zu] = Graph_Pad(%s);\n",
                          interpolator_index++, value);
        }
    }
    sl_graph_function_finish(&function, signature);
}

static void report_unused_unknown_nodes(sl_graph_generator *generator) {
    for (size_t i = 0; !generator->has_failed && i < generator->document->node_count; i++) {
        const sl_shadergraph_node *node = &generator->document->nodes[i];
        if (!sl_graph_is_known_node(node)) {
            sl_diag_warning(generator->diags, SL_E_GRAPH_NODE, node->span,
                            "%s has the unknown type '%s', but no output depends on it",
                            node->label, sl_shadergraph_get_string(node->json, "m_Type"));
        }
    }
}

static void write_feature_macros(sl_graph_generator *generator, sl_buf *out) {
    const char *code = sl_buf_to_str(&generator->functions.text).data;
    for (size_t i = 0; i < SL_COUNT(optional_features); i++) {
        if (strstr(code, optional_features[i].expression) &&
            sl_graph_declare_name(generator, optional_features[i].macro)) {
            sl_buf_printf(out, "    #define %s\n", optional_features[i].macro);
        }
    }
    if (generator->interpolator_names.count) {
        sl_buf_printf(out, "    #define GRAPH_INTERPOLATOR_COUNT %zu\n",
                      generator->interpolator_names.count);
    }
}

const sl_source *sl_shadergraph_generate(sl_arena *arena, const sl_shadergraph_desc *desc,
                                         sl_diags *diags) {
    const sl_shadergraph_document *document = sl_shadergraph_parse(arena, desc->source, diags);
    if (!document) {
        return NULL;
    }
    sl_mapped_text file = {.text = {.arena = arena}};
    sl_graph_generator generator = {arena, desc, diags, document, file, file, file};
    sl_graph_declare_properties(&generator);
    sl_graph_declare_keywords(&generator, document);
    sl_graph_target target = sl_graph_read_target(&generator);
    list_interpolators(&generator);
    for (size_t i = 0; !generator.has_failed && i < SL_COUNT(block_functions); i++) {
        write_block_function(&generator, block_functions[i].signature, block_functions[i].groups);
    }
    report_unused_unknown_nodes(&generator);
    if (generator.has_failed) {
        return NULL;
    }
    sl_span root_span = sl_shadergraph_get_span(document->root);
    sl_mapped_text_mark(&file, root_span, NULL);
    const char *name = format_shader_name(arena, document->root, desc->source->path);
    sl_buf_printf(&file.text, "Shader %s\n{\n    Properties\n    {\n", sl_graph_quote(arena, name));
    sl_mapped_text_append(&file, &generator.properties);
    sl_mapped_text_mark(&file, root_span, NULL);
    sl_graph_write_target_properties(&generator, &target, &file.text);
    sl_buf_add(&file.text, "    }\n\n    HLSLINCLUDE\n");
    write_feature_macros(&generator, &file.text);
    sl_graph_write_target_prologue(&target, &file.text);
    sl_mapped_text_append(&file, &generator.declarations);
    sl_mapped_text_append(&file, &generator.functions);
    sl_mapped_text_mark(&file, target.span, NULL);
    sl_buf_add(&file.text, "    ENDHLSL\n\n");
    sl_graph_write_subshader(&target, &file.text);
    sl_buf_add(&file.text, "}\n");
    sl_source *source = sl_source_create(arena, desc->source->path, sl_buf_to_str(&file.text));
    source->origins = file.origins;
    return source;
}
