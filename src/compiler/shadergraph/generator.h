/* generator.h: the state of one translation from a graph to ShaderLab. Private to this directory.
 * Everything lives in `arena`. Failure is sticky: after an error, functions return placeholders. */
#pragma once

#include "compiler/shadergraph/document.h"
#include "compiler/shadergraph/shadergraph.h"

/* Generated text, and the node that each part of it comes from. */
typedef struct sl_mapped_text {
    sl_buf text;
    sl_source_origins origins;
} sl_mapped_text;

typedef struct sl_graph_generator {
    sl_arena *arena;
    const sl_shadergraph_desc *desc;
    sl_diags *diags;
    const sl_shadergraph_document *document; /* the .shadergraph file */
    sl_mapped_text properties;               /* lines of the Properties block */
    sl_mapped_text declarations;             /* keyword pragmas, uniforms and samplers */
    sl_mapped_text functions;                /* each before its callers */
    sl_map declared_names;
    sl_map subgraphs;                  /* by path */
    sl_string_list interpolator_names; /* of the custom interpolator blocks */
    int subgraph_depth, hidden_texture_count;
    bool has_failed;
} sl_graph_generator;

typedef struct sl_graph_expression {
    const char *text; /* HLSL that needs no parentheses as an operand; NULL if not yet generated */
    sl_slot_type type;
    bool is_half;
    const char *connection_state; /* of a Sub Graph's input: whether the caller connects it */
} sl_graph_expression;

/* One HLSL function under construction. */
typedef struct sl_graph_function {
    sl_graph_generator *generator;
    const sl_shadergraph_document *document;
    sl_graph_expression *values; /* by slot index */
    sl_mapped_text body;
    int variable_count;
} sl_graph_function;

/* generator.c */

sl_diag *sl_graph_report_error(sl_graph_generator *generator, sl_diag_code code, sl_span span,
                               const char *format, ...) SL_PRINTF(4, 5);
/* True the first time that it is called with `name`. */
bool sl_graph_declare_name(sl_graph_generator *generator, const char *name);
/* Reports an error, and returns a placeholder, unless `name` is an identifier. */
const char *sl_graph_require_identifier(sl_graph_generator *generator, const char *name,
                                        const sl_json *owner);
/* Keeps the letters and digits of `text`, and makes the result start with a letter. */
const char *sl_graph_make_identifier(sl_arena *arena, const char *text);
/* `text` as a ShaderLab string, which has no escape sequences. */
const char *sl_graph_quote(sl_arena *arena, const char *text);
/* Attributes the text that is appended from now on to `span`. `label` may be NULL. */
void sl_mapped_text_mark(sl_mapped_text *text, sl_span span, const char *label);
void sl_mapped_text_append(sl_mapped_text *text, const sl_mapped_text *more);

/* values.c: types, conversions and literals. */

const char *sl_slot_type_get_name(sl_slot_type type); /* in HLSL */
bool sl_slot_type_is_matrix(sl_slot_type type);
bool sl_slot_type_is_texture(sl_slot_type type);
/* As an edge converts. Returns NULL if no edge can connect the types. */
const char *sl_graph_convert(sl_arena *arena, sl_graph_expression value, sl_slot_type type);
const char *sl_graph_format_number(sl_arena *arena, double number);
/* `value` is a number, a Boolean, a vector, a color or a matrix; absent components are 0. */
const char *sl_graph_format_literal(sl_arena *arena, const sl_json *value, sl_slot_type type);
/* `object` is a Gradient node, or has a serialized gradient in m_Value. */
const char *sl_graph_format_gradient(sl_arena *arena, const sl_json *object);

/* properties.c: the graph's inputs. */

sl_slot_type sl_graph_get_property_type(const sl_json *property);
const char *sl_graph_get_reference_name(sl_graph_generator *generator, const sl_json *input);
void sl_graph_declare_properties(sl_graph_generator *generator);
void sl_graph_declare_keywords(sl_graph_generator *generator,
                               const sl_shadergraph_document *document);
/* The macro that is defined when `entry` of an Enum keyword is selected. */
const char *sl_graph_get_keyword_macro(sl_graph_generator *generator, const sl_json *keyword,
                                       const sl_json *entry);
/* The value of a property of the .shadergraph file. */
const char *sl_graph_read_property(sl_graph_generator *generator, const sl_json *property);
/* The serialized value of a property, as a Sub Graph's caller passes it by default. */
const char *sl_graph_format_default(sl_graph_generator *generator, const sl_json *property);
/* Declares a hidden property for the texture that a node or slot holds, and returns its value. */
const char *sl_graph_declare_texture(sl_graph_generator *generator, const sl_json *owner,
                                     sl_slot_type type);
/* `state` has the serialized filter, wrap mode and anisotropy; NULL means linear and repeat. */
const char *sl_graph_declare_sampler(sl_graph_generator *generator, const sl_json *state);

/* expressions.c: nodes as HLSL statements. */

sl_graph_function sl_graph_function_create(sl_graph_generator *generator,
                                           const sl_shadergraph_document *document);
/* Appends "signature { body }" to the generator's functions. */
void sl_graph_function_finish(sl_graph_function *function, const char *signature);
/* Generates the nodes that `slot` depends on, and returns its value as `type`. */
const char *sl_graph_evaluate_input(sl_graph_function *function, const sl_shadergraph_slot *slot,
                                    sl_slot_type type);
/* Whether `node`, whose inputs are generated, has half precision. */
bool sl_graph_is_half_precision(const sl_graph_function *function, const sl_shadergraph_node *node);
/* Declares the variable of output `slot`. `initializer` may be NULL. */
const char *sl_graph_define_output(sl_graph_function *function, const sl_shadergraph_slot *slot,
                                   sl_slot_type type, const char *initializer);
bool sl_graph_is_known_node(const sl_shadergraph_node *node);

/* templates.c */

/* Expands a template of node_table.h for `slot`, whose type is `type`. Fields are those of
 * `fields`, and `inputs` has the value of each input slot of the node, by its position. */
const char *sl_graph_expand_template(sl_graph_function *function, const char *template_text,
                                     const sl_shadergraph_slot *slot, sl_slot_type type,
                                     const sl_json *fields, const char *const *inputs);

/* calls.c: nodes that call a function. */

void sl_graph_generate_custom_function(sl_graph_function *function,
                                       const sl_shadergraph_node *node);
void sl_graph_generate_subgraph(sl_graph_function *function, const sl_shadergraph_node *node);
/* The name of the parameter that holds a Sub Graph's property or dropdown. */
const char *sl_graph_get_parameter_name(sl_graph_generator *generator, const sl_json *input);
