/* emitter.h: what the files of the emitter share. Private to this directory.
 *
 * A stage is written from `main` downwards: a struct, global, helper or function is declared when
 * code first mentions it, so only what the entry point reaches appears, and in a valid order. */
#pragma once

#include "compiler/glsl/emit.h"
#include "compiler/glsl/writer.h"
#include "compiler/ir/builder.h"
#include "compiler/ir/signature.h"

/* From the tightest binding to the loosest. */
typedef enum sl_precedence {
    SL_PRIMARY,
    SL_UNARY,
    SL_PRODUCT,
    SL_SUM,
    SL_SHIFT,
    SL_RELATION,
    SL_EQUALITY,
    SL_BIT_AND,
    SL_BIT_XOR,
    SL_BIT_OR,
    SL_CONJUNCTION,
    SL_DISJUNCTION,
    SL_CONDITIONAL,
    SL_ASSIGNMENT,
    SL_SEQUENCE,
} sl_precedence;

typedef struct sl_code {
    const char *text;
    sl_precedence precedence;
} sl_code;

/* GLSL can neither store samplers nor pair textures with states, so objects are followed at compile
 * time. For each component of a value, this has the name of the uniform there, or NULL. */
typedef const char **sl_opaque_bindings;

typedef struct sl_glsl_variable {
    const char *name; /* in GLSL; NULL if the variable holds only objects */
    sl_opaque_bindings objects;
    int branch_depth; /* where it was declared */
    bool is_constant; /* GLSL may use it in another constant */

} sl_glsl_variable;

/* A function as it is written for one set of object arguments. */
typedef struct sl_function_specialization {
    const char *name;
    sl_opaque_bindings result;
    sl_opaque_bindings *parameters; /* as they stand when it returns */
} sl_function_specialization;

/* The function being written. */
typedef struct sl_function_context {
    sl_function_specialization *specialization;
    sl_writer body;
    sl_map bindings;         /* by variable */
    sl_map taken;            /* the names in `in_scope` */
    sl_string_list in_scope; /* innermost last */
    int branch_depth;
    struct sl_function_context *caller;
} sl_function_context;

/* What a program's stages must agree on. */
typedef struct sl_link_state {
    const sl_program_desc *desc;
    sl_program *program;
    sl_arena *program_arena;
    sl_signature signatures[SL_STAGE_COUNT];
    sl_map taken;                               /* the names of uniforms, samplers and varyings */
    sl_map names;                               /* those names, by what they stand for */
    sl_map uniforms;                            /* sl_uniforms, by their names in GLSL */
    sl_map buffer_indices;                      /* in the program's list, by name */
    sl_map zero_uniforms, anisotropic_textures; /* the lists of `desc` as sets */
    sl_map branch_uniforms;                     /* the program's, by name */
    sl_writer blocks[SL_MAX_UNIFORM_BLOCKS];    /* the members of each uniform block */
    int plain_array_rows;                       /* of the arrays outside it */
    uint32_t forwarded_instance_rows;           /* bit N: the fragment stage reads instance row N */
    bool cannot_instance;
} sl_link_state;

typedef struct sl_emitter {
    sl_arena *arena; /* scratch */
    sl_diags *diags;
    sl_link_state *link;
    sl_stage stage;

    /* The parts of the text, in order. `prologue` starts `main`. */
    sl_writer extensions, interface, uniforms, structs, globals, functions, prologue;

    SL_LIST(sl_forwardable_uniform) forwardable_uniforms; /* with offsets within `uniforms` */
    size_t uniforms_offset; /* of that part within the finished text */
    size_t main_offset;     /* within `functions` */

    sl_map taken, suffixes;     /* of global names */
    sl_map declared;            /* helpers, uniforms and the like, by a description */
    sl_map records;             /* by struct */
    sl_map bindings;            /* of globals, by variable */
    sl_map specializations;     /* by function and objects */
    sl_map written_elements;    /* buffer elements that are assigned to, by expression */
    sl_map swizzle_temporaries; /* temporaries for matrix swizzles being written, by expression */

    sl_function_context *function;
    sl_span span; /* the statement being written */
    int nesting;

    bool over_limit;
    unsigned used_blocks; /* bit N: the stage reads uniform block N */
} sl_emitter;

/* Writes a line of the current function. */
#define SL_LINE(e, ...) sl_writer_add_line(&(e)->function->body, (e)->span, __VA_ARGS__)

/* Maps borrow their keys, so one made from a local pointer must be copied to be stored. */
static inline sl_str sl_emit_copy_key(sl_emitter *e, sl_str key) {
    return (sl_str){sl_copy(e->arena, key.data, key.length, 1), key.length};
}

/* names.c. Each returns `preferred_name`, or the nearest name that is legal and free. */
const char *sl_emit_allocate_local_name(sl_emitter *e, sl_str preferred_name);
const char *sl_emit_allocate_global_name(sl_emitter *e, sl_str preferred_name);
const char *sl_emit_allocate_field_name(sl_emitter *e, sl_map *siblings, sl_str preferred_name);
/* The same name in every stage for one `meaning`; `is_new`, if given, tells the first. */
const char *sl_emit_get_shared_name(sl_emitter *e, const char *meaning, sl_str preferred_name,
                                    bool *is_new);
void sl_emit_leave_scope(sl_emitter *e, size_t count_before);
bool sl_emit_mark_declared(sl_emitter *e, const char *description); /* in this stage */

/* types.c */
bool sl_type_has_data(const sl_type *type); /* objects, and arrays of them, have none */
const char *sl_emit_type(sl_emitter *e, const sl_type *type);
const char *sl_emit_element_type(sl_emitter *e, const sl_type *array); /* or of a buffer */
const char *sl_emit_declarator(sl_emitter *e, const sl_type *type, const char *name);
const char *sl_emit_field_name(sl_emitter *e, const sl_type *type, int field);
const char *sl_emit_element(sl_emitter *e, const sl_type *array, const char *aggregate,
                            const char *index);
/* `parts` has the code of each field or element, or NULL where there is no data. */
const char *sl_emit_aggregate(sl_emitter *e, const sl_type *type, const char *const *parts);
sl_code sl_emit_literal(sl_emitter *e, sl_scalar scalar, double value);
bool sl_conversion_saturates(const sl_type *from, const sl_type *to); /* it calls a helper */
sl_code sl_emit_conversion(sl_emitter *e, sl_code value, const sl_type *from, const sl_type *to);
const char *sl_emit_fill(sl_emitter *e, const sl_type *type, sl_code value, sl_scalar scalar);
const char *sl_emit_zero(sl_emitter *e, const sl_type *type);

/* expressions.c */
sl_code sl_emit_expr(sl_emitter *e, const sl_expr *expr);
const char *sl_emit_parenthesize(sl_emitter *e, sl_code code,
                                 sl_precedence loosest); /* if needed */

const char *sl_emit_argument(sl_emitter *e, const sl_expr *expr);
bool sl_emit_enter(sl_emitter *e); /* false past a limit; otherwise lower `nesting` afterwards */

/* helpers.c: functions for what GLSL lacks. */
typedef struct sl_helper {
    const char *name;
    /* Its parameters are a, b, c and so on. $T is a's type, and $R the result's. */
    const char *body;
    const sl_type *result;
    int parameter_count;
    const sl_type *parameters[4];
    sl_direction directions[4]; /* 0 means SL_IN */
} sl_helper;

const char *sl_emit_helper(sl_emitter *e, const sl_helper *helper); /* returns its name */
/* The same for a `body` written for scalars; on vectors it is applied to each component. */
const char *sl_emit_scalar_helper(sl_emitter *e, const sl_helper *helper);
const char *sl_emit_call_text(sl_emitter *e, const char *name, const char *const *arguments,
                              int count); /* leaves out NULLs */
/* Replaces $T and $R, and $0 to $9 with an argument; with @ in place of $ it is parenthesized. */
const char *sl_emit_template(sl_emitter *e, const char *text, const sl_type *type,
                             const sl_type *result, const sl_code *arguments);

/* intrinsics.c */
sl_code sl_emit_intrinsic(sl_emitter *e, const sl_expr *expr);
const char *sl_emit_remainder(sl_emitter *e, const sl_type *type); /* the helper's name */
void sl_emit_require_fragment_stage(sl_emitter *e, sl_span span, const char *what);

/* textures.c */
sl_code sl_emit_texture(sl_emitter *e, const sl_expr *expr);
sl_opaque_bindings sl_emit_objects(sl_emitter *e,
                                   const sl_expr *expr); /* carries out assignments */
void sl_emit_store_objects(sl_emitter *e, const sl_expr *target, sl_opaque_bindings objects);
sl_opaque_bindings sl_emit_uniform_objects(sl_emitter *e, const sl_variable *uniform);

/* variables.c */
const sl_glsl_variable *sl_emit_variable(sl_emitter *e, const sl_variable *variable);
const sl_glsl_variable *sl_emit_local(sl_emitter *e, const sl_variable *variable,
                                      sl_opaque_bindings objects);
void sl_emit_record_branch_uniforms(sl_emitter *e, const sl_expr *condition);
const char *sl_emit_temporary(sl_emitter *e, const sl_type *type);
void sl_emit_instance_varyings(sl_emitter *e); /* from the vertex stage to the fragment stage */

/* functions.c */
const sl_function_specialization *sl_emit_callee(sl_emitter *e, const sl_expr *call);
void sl_emit_begin_function(sl_emitter *e, sl_function_context *function);
/* Writes the frame's body as a function with that first line. */
void sl_emit_end_function(sl_emitter *e, sl_span span, const char *head);
void sl_emit_declaration(sl_emitter *e, const sl_variable *variable);
void sl_emit_expression_statement(sl_emitter *e, const sl_expr *expr); /* as a statement */

/* buffers.c */
sl_code sl_emit_buffer_element(sl_emitter *e, const sl_expr *element);
void sl_emit_mark_buffer_writes(sl_emitter *e, const sl_expr *expr); /* before `expr` is emitted */
const char *sl_emit_buffer(sl_emitter *e, const sl_expr *buffer);    /* returns its name */

/* tessellation.c */
void sl_emit_tessellation_layout(sl_emitter *e);     /* of the hull or domain stage */
int sl_emit_get_primitive_size(const sl_emitter *e); /* the vertices that the stage receives */

/* emit.c. Raises the program's GLSL version, or reports that the target lacks `feature`. */
void sl_emit_require_version(sl_emitter *e, int glsl_version, sl_span span, const char *feature);

/* linkage.c */
#define SL_MAIN_HEAD "void main()"
void sl_emit_main(sl_emitter *e);
sl_stage sl_emit_get_previous_stage(const sl_emitter *e); /* that the program has */
const char *sl_emit_append_function(sl_emitter *e);       /* for a geometry shader's stream */
const char *sl_emit_vertex_input(sl_emitter *e, sl_vertex_input location);
