/* signature.h: what an entry point takes and gives, flattened to one vector for each semantic. */
#pragma once

#include "base/diag.h"
#include "compiler/ir/program_desc.h"
#include "compiler/ir/tree.h"

typedef enum sl_stage_variable_role {
    SL_PORT_VARYING,  /* matched with the neighboring stage by semantic */
    SL_PORT_ZERO,     /* an input that nothing feeds */
    SL_PORT_MESH,     /* `location` is its sl_vertex_input */
    SL_PORT_POSITION, /* the clip position going out; the window position coming in */
    SL_PORT_VERTEX_ID,
    SL_PORT_PRIMITIVE_ID,
    SL_PORT_INVOCATION, /* SV_GSInstanceID */
    SL_PORT_FACE_SIGN,  /* VFACE */
    SL_PORT_IS_FRONT_FACE,
    SL_PORT_CLIP_DISTANCE, /* a varying; fragments are discarded where it is negative */
    SL_PORT_TARGET,        /* `location` says which */
    SL_PORT_DEPTH,
    SL_PORT_CONTROL_POINT_ID, /* SV_OutputControlPointID */
    SL_PORT_DOMAIN_LOCATION,
    SL_PORT_EDGE_FACTOR, /* `location` is the edge's index */
    SL_PORT_INSIDE_FACTOR,
    SL_PORT_PATCH_CONSTANT, /* a varying from the patch constant function to the domain stage */
    SL_PORT_OUTPUT_POINT, /* an output of the hull function, read by its patch constant function */
} sl_stage_variable_role;

typedef struct sl_stage_variable {
    sl_stage_variable_role role;
    const char *semantic; /* with its number, as in "TEXCOORD0"; synonyms are spelled alike */
    int location;
    int corner;            /* the index of its vertex in an input primitive or patch */
    const sl_expr *lvalue; /* a scalar or vector within one of the signature's variables */
    sl_interpolation interpolation;
    sl_span span;
} sl_stage_variable;

typedef SL_LIST(sl_stage_variable) sl_stage_variables;

/* To run an entry point: declare `locals`, store each input in its place, evaluate `call`, and
 * read each output from its place. A geometry shader's outputs lie in `appended` instead. */
typedef struct sl_signature {
    const sl_function *entry; /* NULL if the program has no such stage */
    SL_LIST(const sl_variable *) locals;
    const sl_expr *call;
    sl_stage_variables inputs, outputs;
    const sl_variable *appended;
    sl_topology topology;                       /* of what a geometry shader appends */
    const struct sl_signature *patch_constants; /* of a hull stage */
} sl_signature;

/* False, with errors, if semantics are missing, repeated or wrong for their stage. */
bool sl_signatures_create(sl_arena *arena, const sl_program_desc *desc,
                          sl_signature signatures[SL_STAGE_COUNT], sl_diags *diags);

const sl_stage_variable *sl_stage_variables_find(const sl_stage_variables *ports,
                                                 const char *semantic); /* or NULL */
const sl_stage_variable *sl_stage_variables_find_role(const sl_stage_variables *ports,
                                                      sl_stage_variable_role role); /* or NULL */

/* How the varying from `output` to `input` is interpolated. */
sl_interpolation sl_varying_get_interpolation(const sl_stage_variable *output,
                                              const sl_stage_variable *input);
