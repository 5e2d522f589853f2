/* program.h: a compiled variant of a pass: GLSL, and what a renderer must feed it. */
#pragma once

#include "base/source.h"
#include "compiler/ir/instance_layout.h"
#include "compiler/ir/target.h"
#include "compiler/ir/types.h"
#include "compiler/ir/uniforms.h"

/* Vertex inputs are `layout(location = N) in vec4`, N being this enum. An instanced program also
 * gets the rows of instance_layout.h. */
typedef enum sl_vertex_input {
    SL_VERTEX_POSITION,
    SL_VERTEX_NORMAL,
    SL_VERTEX_TANGENT,
    SL_VERTEX_COLOR,
    SL_VERTEX_UV0, /* to UV3; later sets repeat the last */
    SL_VERTEX_OBJECT_TO_WORLD = SL_VERTEX_UV0 + 4,
    SL_VERTEX_COUNT = SL_VERTEX_OBJECT_TO_WORLD + SL_INSTANCE_ROW_COUNT
} sl_vertex_input;

enum {
    SL_BLOCK_ROW_COUNT = 4096,  /* Direct3D's limit for a constant buffer, and most drivers' */
    SL_MAX_UNIFORM_BLOCKS = 12, /* that OpenGL 3.3 guarantees a stage */
};

typedef enum sl_uniform_type { SL_UNIFORM_FLOAT, SL_UNIFORM_INT, SL_UNIFORM_UINT } sl_uniform_type;

/* A bool is set as an int. An HLSL row is a GLSL column, so floatRxC is declared matRxC and
 * uploaded row by row, untransposed. With rows == 1 it is a scalar or vector. */
typedef struct sl_uniform {
    const char *name; /* as the shader and the material spell it */
    const char *glsl_name;
    sl_uniform_type type;
    int rows, columns;
    int length; /* 1 if it is not an array */
    sl_engine_uniform engine;
    bool column_major; /* declared by a GLSLPROGRAM, whose matrices go column by column */
    bool in_block;     /* it lies in the program's uniform block, from `block_row` on */
    int block_row;
} sl_uniform;

typedef enum sl_sampler_kind {
    SL_SAMPLER_2D, /* 1D textures too */
    SL_SAMPLER_3D,
    SL_SAMPLER_CUBE,
    SL_SAMPLER_2D_ARRAY,
    SL_SAMPLER_KIND_COUNT
} sl_sampler_kind;

/* One GLSL sampler: a texture paired with the state that samples it. */
typedef struct sl_sampler {
    const char *texture; /* "_MainTex", "_ShadowMapTexture" */
    const char *glsl_name;
    sl_sampler_kind kind;
    bool compares; /* a sampler*Shadow */
    /* The SamplerState's name: "sampler_OtherTex" borrows that texture's state, and a name such as
     * "my_point_clamp_sampler" spells one out. NULL means the texture's own. */
    const char *state;
    bool sets_level; /* some read chooses its mip level, or bends the choice */
} sl_sampler;

/* A shader storage buffer, bound at its index in the program's list. It holds SL_BUFFER_HEADER_SIZE
 * words (the element count, then the counter), the elements, and two more elements of zeros: reads
 * that are out of range go to the first, and such writes to the second. */
enum { SL_BUFFER_HEADER_SIZE = 4, SL_BUFFER_GUARD_COUNT = 2 };

typedef struct sl_buffer_component {
    int offset; /* in 32-bit words, within an element */
    sl_scalar scalar;
} sl_buffer_component;

typedef struct sl_storage_buffer {
    const char *name;
    int stride;                              /* in words */
    SL_LIST(sl_buffer_component) components; /* of an element, in declaration order */
    bool is_untyped;                         /* a ByteAddressBuffer */
    bool is_writable;
    bool starts_full; /* a ConsumeStructuredBuffer: its counter starts at the element count */
} sl_storage_buffer;

/* One float of an engine uniform; `index` counts through its rows. */
typedef struct sl_light_field {
    sl_engine_uniform uniform;
    int index;
} sl_light_field;

/* How a fused program takes its additive lights: `uniform int shadelab_LightCount`, at least 1,
 * and `uniform vec4 shadelab_Lights[]`, in which each light's fields start a new vec4. A fused base
 * pass still reads the main light from the ordinary uniforms. */
typedef struct sl_light_loop {
    int capacity; /* lights in one draw; 0 in a program that is not fused */
    SL_LIST(sl_light_field) fields;
    /* Proved: a light changes nothing at a surface beyond its range, so it may be left out. */
    bool is_zero_beyond_range;
} sl_light_loop;

typedef struct sl_glsl_text {
    const char *code;        /* NULL if the program has no such stage */
    SL_LIST(sl_span) origin; /* for each line of `code`, to place a driver's message */
} sl_glsl_text;

/* A uniform of the fragment stage that could arrive as flat varyings instead. */
typedef struct sl_forwardable_uniform {
    const char *name, *declarator; /* in GLSL: "_Color" and "vec4 _Color" */
    size_t offset, length;         /* of its declaration in the fragment stage's code */
    int varying_count;
    bool is_in_vertex_stage; /* that stage declares it too */
} sl_forwardable_uniform;

typedef struct sl_program {
    uint64_t id;  /* a hash of the code: equal ids share one driver program */
    sl_span span; /* the user's CGPROGRAM */
    sl_glsl_text stages[SL_STAGE_COUNT];
    SL_LIST(sl_uniform) uniforms; /* only those that it reaches */
    SL_LIST(sl_sampler) samplers;
    SL_LIST(sl_storage_buffer) buffers;
    int glsl_version;     /* that its code declares */
    sl_span version_span; /* the code that needs more than SL_GLSL_BASE_VERSION, if any */
    /* If the program is long, the single numbers among `uniforms` that its branches test. Emitting
     * it again with those that a material leaves at zero as constants makes it several times faster
     * to compile and, where both sides of a branch are run, to draw. */
    sl_string_list branch_uniforms;
    /* Drivers have little room for plain uniforms, so long arrays go into the std140 blocks
     * `shadelab_Arrays0` and up. Laid end to end, they have this many rows of four numbers. */
    int block_rows;
    int varying_count; /* the vectors that its fragment stage receives */
    SL_LIST(sl_forwardable_uniform) forwardable_uniforms;
    size_t vertex_main_offset, vertex_body_offset; /* before "void main() {" and after it */
    uint32_t inputs;                               /* bit N: it reads location N */
    bool instanced; /* SL_RATE_INSTANCE values arrive as vertex inputs, not as uniforms */
    /* Proved: it draws the mesh where the mesh is, at UnityObjectToClipPos(POSITION), and writes
     * no depth of its own. */
    bool has_standard_vertex_transform;
    /* The first loop of user code that sl_loop_is_bounded rejects; an empty span if there is none.
     */
    sl_span unbounded_loop;
    sl_light_loop lights;
} sl_program;
