/* types.h: HLSL's types. Numeric ones are constants; the rest live in their unit's arena. */
#pragma once

#include "base/source.h"

typedef enum sl_type_kind {
    SL_TYPE_ERROR, /* a placeholder after a reported error; never in a checked unit */
    SL_TYPE_VOID,
    SL_TYPE_SCALAR, /* also float1 and float1x1 */
    SL_TYPE_VECTOR, /* 2 to 4 columns; also float1xN and floatNx1, which GLSL lacks */
    SL_TYPE_MATRIX, /* 2 to 4 rows and columns */
    SL_TYPE_ARRAY,
    SL_TYPE_STRUCT,
    SL_TYPE_TEXTURE, /* Texture2D, sampler2D and their relatives */
    SL_TYPE_SAMPLER_STATE,
    SL_TYPE_STREAM,   /* a geometry shader's output */
    SL_TYPE_RESOURCE, /* a buffer, or an object that is not supported; see `resource` */
} sl_type_kind;

/* How a number is stored. Every matrix is of floats, which int and bool matrices keep whole. */
typedef enum sl_scalar { SL_BOOL, SL_INT, SL_UINT, SL_FLOAT } sl_scalar;

/* How a number is declared, which matters only to overloads and messages. Of two operands, the
 * later in this list gives the result's. */
typedef enum sl_base {
    SL_BASE_BOOL,
    SL_BASE_LITERAL_INT,
    SL_BASE_INT,
    SL_BASE_UINT,
    SL_BASE_LITERAL_FLOAT,
    SL_BASE_FIXED,
    SL_BASE_HALF,
    SL_BASE_FLOAT,
    SL_BASE_COUNT
} sl_base;

typedef enum sl_texture_shape {
    SL_SHAPE_1D, /* operations on it come with 2D coordinates */
    SL_SHAPE_2D,
    SL_SHAPE_3D,
    SL_SHAPE_CUBE,
    SL_SHAPE_2D_ARRAY,
    SL_SHAPE_CUBE_ARRAY, /* beyond OpenGL 3.3: never reached from a checked entry point */
    SL_SHAPE_ANY,        /* plain `sampler`: each operation's own shape says what it is */
} sl_texture_shape;

typedef enum sl_topology {
    SL_PRIMITIVE_NONE,
    SL_PRIMITIVE_POINT,
    SL_PRIMITIVE_LINE,
    SL_PRIMITIVE_TRIANGLE,
    SL_PRIMITIVE_LINE_ADJACENT,
    SL_PRIMITIVE_TRIANGLE_ADJACENT,
} sl_topology;

/* `: TexCoord3` is {"TEXCOORD", 3}, and `: SV_Target` is {"SV_TARGET", 0}. */
typedef struct sl_semantic {
    const char *name; /* in upper case; NULL if there is none */
    int index;
    sl_span span;
} sl_semantic;

typedef enum sl_interpolation {
    SL_INTERPOLATE_FLAT = 1,
    SL_INTERPOLATE_NO_PERSPECTIVE = 2,
    SL_INTERPOLATE_CENTROID = 4,
} sl_interpolation;

typedef enum sl_resource_kind {
    SL_RESOURCE_UNSUPPORTED,  /* never reached from a checked entry point */
    SL_RESOURCE_STRUCTURED,   /* also Buffer<T> */
    SL_RESOURCE_BYTE_ADDRESS, /* its elements are uints */
    SL_RESOURCE_INPUT_PATCH,  /* with its template arguments, a patch is an array type */
    SL_RESOURCE_OUTPUT_PATCH,
} sl_resource_kind;

typedef struct sl_type sl_type;

typedef struct sl_struct_field {
    sl_str name;
    const sl_type *type;
    sl_semantic semantic;
    sl_interpolation interpolation; /* a set of flags */
    sl_span span;
} sl_struct_field;

/* Compare types with sl_type_equal, never by address. */
struct sl_type {
    sl_type_kind kind;
    sl_str name; /* of a struct, texture, sampler state, stream or resource */

    /* Scalars, vectors and matrices. The first two have one row. */
    sl_scalar scalar;
    int rows, columns;
    sl_base base;
    int declared_rows, declared_columns; /* float: 0, 0; float3: 0, 3; float3x1: 3, 1 */

    const sl_type *element; /* of an array, texture, stream or resource */
    int length;             /* of an array */

    SL_LIST(sl_struct_field) fields; /* of a struct, inherited ones first; there may be none */
    const sl_type *parent;           /* the struct that it inherits from */
    int id;                          /* a struct's place in its unit's `structs` */

    sl_texture_shape shape;
    bool combined;        /* a texture that brings its own sampler state, as sampler2D does */
    bool compares;        /* SamplerComparisonState */
    sl_topology topology; /* of a stream */
    sl_resource_kind resource;
    bool is_writable; /* of a buffer */

    int components;    /* how many numbers and objects it holds in all */
    int size;          /* of an array or struct: as above, but an empty struct counts as one */
    int depth;         /* how deeply arrays and structs nest in it */
    unsigned storages; /* of an array or struct: bit s is set if it holds an sl_scalar s */
    bool opaque;       /* it is or holds a texture, sampler state, stream or resource */
};

const sl_type *sl_type_void(void);
const sl_type *sl_type_vector(sl_scalar scalar, int columns); /* a scalar if `columns` is 1 */
const sl_type *sl_type_matrix(int rows, int columns);

static inline bool sl_type_is_numeric(const sl_type *type) {
    return type->kind >= SL_TYPE_SCALAR && type->kind <= SL_TYPE_MATRIX;
}

static inline bool sl_type_is_buffer(const sl_type *type) {
    return type->resource == SL_RESOURCE_STRUCTURED || type->resource == SL_RESOURCE_BYTE_ADDRESS;
}

static inline bool sl_type_is_patch(const sl_type *type) {
    return type->resource == SL_RESOURCE_INPUT_PATCH || type->resource == SL_RESOURCE_OUTPUT_PATCH;
}

/* Whether they are stored alike: half3 equals float3, and float1 equals float. */
bool sl_type_equal(const sl_type *a, const sl_type *b);

const sl_struct_field *sl_type_find_field(const sl_type *type,
                                          sl_str name); /* NULL if it has none such */
const char *sl_type_format_name(sl_arena *arena, const sl_type *type); /* as HLSL spells it */

extern const sl_type sl_error_type;

const sl_type *sl_type_error(void);
const sl_type *sl_type_numeric(sl_base base, int declared_rows, int declared_columns);
const sl_type *sl_type_rebase(const sl_type *type, sl_base base);
const sl_type *sl_type_packed(sl_base base, int columns); /* a scalar if `columns` is 1 */
const sl_type *sl_type_spelt(sl_str name);                /* "half3x2"; NULL if not numeric */
const sl_type *sl_type_array(sl_arena *arena, const sl_type *element, int length);
bool sl_type_identical(const sl_type *a, const sl_type *b); /* half3 is not float3 */
bool sl_type_inherits(const sl_type *type, const sl_type *ancestor);
bool sl_base_is_float(sl_base base);

static inline int sl_type_size(const sl_type *type) {
    return SL_MAX(SL_MAX(type->size, type->components), 1);
}

static inline unsigned sl_type_storages(const sl_type *type) {
    return sl_type_is_numeric(type) ? 1U << type->scalar : type->storages;
}

static inline bool sl_type_is_aggregate(const sl_type *type) {
    return type->kind == SL_TYPE_ARRAY || type->kind == SL_TYPE_STRUCT;
}
