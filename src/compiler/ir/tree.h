/* tree.h: checked HLSL. Names are resolved and every conversion is explicit.
 *
 * What GLSL has no form for is already lowered, with temporaries declared like any local: methods,
 * default arguments, flattened initializers, struct casts, `out` arguments of another type, and
 * component-wise work on matrices. A subtree without side effects may have several parents. */
#pragma once

#include "compiler/ir/intrinsics.h"
#include "compiler/ir/types.h"

typedef struct sl_expr sl_expr;
typedef struct sl_stmt sl_stmt;
typedef struct sl_function sl_function;

typedef enum sl_storage {
    SL_STORAGE_UNIFORM, /* a global without `static`, in a cbuffer or not; code may assign to it */
    SL_STORAGE_STATIC,  /* a private global; static locals become these */
    SL_STORAGE_PARAMETER,
    SL_STORAGE_LOCAL,
} sl_storage;

typedef enum sl_direction { SL_IN = 1, SL_OUT = 2, SL_INOUT = SL_IN | SL_OUT } sl_direction;

typedef struct sl_variable {
    sl_str name; /* not unique, even within one block */
    const sl_type *type;
    sl_storage storage;
    int id; /* below its unit's `variable_count`, for side tables */
    sl_span span;
    /* Of the variable's type, or NULL. For a parameter it is the default. Unity ignores a
     * uniform's. It never mentions the variable itself. */
    const sl_expr *initializer;
    bool is_const;
    bool written; /* some checked code assigns to it, or passes it as `out` */

    /* Parameters only. */
    sl_direction direction;
    bool is_uniform; /* `uniform float x`: an entry point takes it from the material */
    sl_semantic semantic;
    sl_interpolation interpolation;
    sl_topology primitive; /* `triangle v2g corners[3]` */
} sl_variable;

typedef enum sl_operator {
    SL_OP_NONE,
    /* Unary. The last four write to their operand. */
    SL_OP_NEGATE,
    SL_OP_NOT, /* on bools */
    SL_OP_COMPLEMENT,
    SL_OP_PRE_INCREMENT,
    SL_OP_PRE_DECREMENT,
    SL_OP_POST_INCREMENT,
    SL_OP_POST_DECREMENT,
    /* Binary, per component; never on bools. Only these first four are applied to matrices. */
    SL_OP_ADD,
    SL_OP_SUBTRACT,
    SL_OP_MULTIPLY,
    SL_OP_DIVIDE,
    SL_OP_REMAINDER, /* has the dividend's sign, and takes floats too */
    SL_OP_SHIFT_LEFT,
    SL_OP_SHIFT_RIGHT,
    SL_OP_BIT_AND,
    SL_OP_BIT_OR,
    SL_OP_BIT_XOR,
    /* These give a bool for each component. Only EQUAL and NOT_EQUAL take bools. */
    SL_OP_LESS,
    SL_OP_LESS_EQUAL,
    SL_OP_GREATER,
    SL_OP_GREATER_EQUAL,
    SL_OP_EQUAL,
    SL_OP_NOT_EQUAL,
    /* On bools, per component. Both sides are always evaluated. */
    SL_OP_AND,
    SL_OP_OR,
    SL_OP_COUNT
} sl_operator;

typedef enum sl_texture_op {
    SL_TEXTURE_SAMPLE,  /* float4; with LEVEL, or BIAS, or DDX and DDY, or none of them */
    SL_TEXTURE_COMPARE, /* float; with REFERENCE, and LEVEL (always 0) or not */
    SL_TEXTURE_GATHER,  /* float4: one `channel` of the four texels that bilinear filtering reads */
    SL_TEXTURE_LOAD,    /* float4; COORDINATE and LEVEL are ints */
    SL_TEXTURE_SIZE,    /* at the int LEVEL: int2, or int3 for 3D textures and arrays */
    SL_TEXTURE_LEVELS,  /* int: how many mip levels it has */
    SL_TEXTURE_LOD,     /* float: the level that sampling at COORDINATE would read */
} sl_texture_op;

/* A texture operation's operands, by position. Those that it lacks are NULL. */
typedef enum sl_texture_slot {
    SL_SLOT_TEXTURE,
    SL_SLOT_STATE,      /* NULL for the texture's own, and where nothing is sampled */
    SL_SLOT_COORDINATE, /* float2, or float3 for 3D, cube and array; projection is already done */
    SL_SLOT_LEVEL,
    SL_SLOT_BIAS,
    SL_SLOT_DDX,
    SL_SLOT_DDY,
    SL_SLOT_REFERENCE,
    SL_SLOT_OFFSET, /* int2 or int3, made of constants */
    SL_SLOT_COUNT
} sl_texture_slot;

/* Below, a, b and c are operands 0, 1 and 2. */
typedef enum sl_expr_kind {
    SL_EXPR_CONSTANT, /* `value`; always a scalar, and may be negative or infinite */
    SL_EXPR_VARIABLE, /* `variable` */
    SL_EXPR_FIELD,    /* a's field number `field` */
    SL_EXPR_INDEX,   /* a[b]: an array's or buffer's element, a row or a component; b is int or uint
                      */
    SL_EXPR_SWIZZLE, /* `components` of a, which is a vector or a scalar */
    SL_EXPR_MATRIX_SWIZZLE, /* `components` of a, each being row * 4 + column */
    SL_EXPR_UNARY,          /* `op` a, of the result's type */
    SL_EXPR_BINARY,         /* a `op` b; both have one type, so a scalar comes inside a CONVERT */
    SL_EXPR_ASSIGN,         /* a = b, or a `op`= b; both have the result's type */
    /* a ? b : c, with all three evaluated. a is one bool, or as many as the result has. */
    SL_EXPR_SELECT,
    SL_EXPR_COMMA, /* a, b */
    /* Between numeric types: changes the storage, and splats a scalar over every component, or
     * keeps a vector's first components, or keeps a matrix's top left. Never between a vector and
     * a matrix, nor from a matrix to a scalar. */
    SL_EXPR_CONVERT,
    SL_EXPR_FILL, /* a struct or array with the scalar a, converted, in every component */
    /* A vector, or a matrix row by row, from scalars and vectors of its own storage that add up to
     * its size; or a struct or array from one operand for each field or element. */
    SL_EXPR_CONSTRUCT,
    SL_EXPR_CALL,      /* `function`, with one operand of the same type for each parameter */
    SL_EXPR_INTRINSIC, /* `intrinsic`; see intrinsics.h */
    SL_EXPR_TEXTURE,   /* `texture`, with SL_SLOT_COUNT operands */
} sl_expr_kind;

struct sl_expr {
    sl_expr_kind kind;
    int operand_count;
    const sl_type *type;
    const sl_expr **operands;
    sl_span span;
    union {
        double value; /* holds any bool, int, uint or float exactly */
        const sl_variable *variable;
        int field;
        uint8_t components[4]; /* as many as the type has columns */
        sl_operator op;
        const sl_function *function;
        sl_intrinsic intrinsic;
        struct {
            sl_texture_op op;
            sl_texture_shape shape; /* 2D, 3D, CUBE or 2D_ARRAY */
            int channel;
        } texture;
    };
    /* It or something under it assigns, discards, emits a vertex or calls a function that may. */
    bool has_effects;
    uint16_t depth;  /* of the tree under it; bounded, so that walking may recurse */
    uint32_t weight; /* nodes under it, a shared one counted each time; bounded too */
};

typedef enum sl_stmt_kind {
    SL_STMT_BLOCK,      /* `body` is the first of a list, or NULL */
    SL_STMT_DECLARE,    /* `variable` */
    SL_STMT_EXPRESSION, /* `expr` */
    SL_STMT_IF,         /* `expr`, `body`, and `otherwise` or NULL */
    /* `init` (a list of DECLAREs, or one EXPRESSION), `expr` and `step`, any of them NULL; `body`.
     * `while` is one too. Variables that are used after the loop are declared before it. */
    SL_STMT_FOR,
    SL_STMT_DO,     /* `body`, then `expr` */
    SL_STMT_SWITCH, /* `expr`, an int or uint; the BLOCK `body` holds the CASEs, as in C */
    SL_STMT_CASE,   /* `expr` is a CONSTANT of the switch's type, or NULL for `default` */
    SL_STMT_BREAK,
    SL_STMT_CONTINUE,
    SL_STMT_DISCARD,
    SL_STMT_RETURN, /* `expr` or NULL */
} sl_stmt_kind;

typedef enum sl_loop_hint {
    SL_LOOP_AUTOMATIC,
    SL_LOOP_UNROLL,  /* [unroll], with or without a count */
    SL_LOOP_DYNAMIC, /* [loop] or [fastopt] */
} sl_loop_hint;

/* Conditions are single bools. The `body` and `otherwise` of anything but a BLOCK are BLOCKs. */
struct sl_stmt {
    sl_stmt_kind kind;
    sl_loop_hint loop_hint;
    sl_span span;
    const sl_stmt *next;
    const sl_variable *variable;
    const sl_expr *expr, *step;
    const sl_stmt *init, *body, *otherwise;
};

/* The attributes of a hull or domain function. Absent ones are zero. */
typedef struct sl_tessellation_attributes {
    sl_str domain, partitioning, output_topology, constant_function_name;
    int output_point_count;
    float max_factor;
    const sl_function *constant_function; /* set when the function becomes an entry point */
} sl_tessellation_attributes;

struct sl_function {
    sl_str name; /* shared by overloads */
    int id;      /* its index in its unit's `functions` */
    sl_span span;
    const sl_type *result;
    sl_semantic semantic;
    SL_LIST(sl_variable *) parameters;        /* a method's first is its object */
    const sl_stmt *body;                      /* a BLOCK; see sl_hlsl_require */
    int max_vertex_count;                     /* [maxvertexcount(n)], or 0 */
    int instance_count;                       /* [instance(n)], or 0 */
    sl_tessellation_attributes *tessellation; /* NULL if it has none */
    bool has_effects; /* beyond its result: `out` parameters, globals, discards or vertices */
};

/* Visits parents before their children, in the order of the source. Either callback may be NULL;
 * one that returns false skips what lies under that node. Calls are not followed. To carry state,
 * make the visitor the first member of a larger struct. */
typedef struct sl_visitor {
    bool (*stmt)(struct sl_visitor *visitor, const sl_stmt *stmt);
    bool (*expr)(struct sl_visitor *visitor, const sl_expr *expr);
} sl_visitor;

void sl_walk_stmts(sl_visitor *visitor, const sl_stmt *first); /* and those after it; or NULL */
void sl_walk_expr(sl_visitor *visitor, const sl_expr *expr);   /* accepts NULL */

/* Whether `expr` writes to its operand number `index`, and whether it reads it. */
sl_direction sl_expr_get_operand_direction(const sl_expr *expr, int index);

/* Whether it is a field, index or swizzle of its first operand. */
static inline bool sl_expr_is_member_access(const sl_expr *expr) {
    return expr->kind >= SL_EXPR_FIELD && expr->kind <= SL_EXPR_MATRIX_SWIZZLE;
}

/* The variable under any fields, indices and swizzles; NULL if something else is there. */
const sl_variable *sl_expr_find_root_variable(const sl_expr *expr);

/* `expr` itself if it is a buffer, or the buffer under its fields, indices and swizzles; or NULL.
 */
const sl_expr *sl_expr_find_buffer(const sl_expr *expr);

/* A numeric value's components, row by row. */
typedef struct sl_constant {
    double values[16];
} sl_constant;

/* Evaluates a numeric expression made of literals, constants, operators and simple intrinsics. */
bool sl_expr_fold(const sl_expr *expr, sl_constant *result);
bool sl_expr_fold_counting(const sl_expr *expr, sl_constant *result, size_t *step_count);

/* Whether the POW intrinsic `power` is computed by multiplication, and so accepts negative bases.
 */
bool sl_expr_get_integer_exponent(const sl_expr *power, int *exponent);

/* Integers wrap. In the second, floats saturate to the integer's range, as on Direct3D. */
double sl_scalar_cast(double value, sl_scalar to);
double sl_scalar_convert(double value, sl_scalar from, sl_scalar to);
