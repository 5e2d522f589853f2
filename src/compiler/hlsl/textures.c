/* textures.c: brings tex2D and its relatives, and the methods of Texture2D and its relatives, to
 * the few operations of sl_texture_op. */
#include "compiler/hlsl/strict_rules.h"

#include <string.h>

typedef enum function_form {
    PLAIN,     /* (s, coordinate), or with gradients */
    GRADIENTS, /* (s, coordinate, ddx, ddy) */
    /* These take (s, float4), whose w is: */
    W_IS_LEVEL,
    W_IS_BIAS,
    W_DIVIDES,
} function_form;

typedef struct sl_texture_function {
    const char *name;
    sl_texture_shape shape;
    function_form form;
} sl_texture_function;

#define FORMS(name, shape)                                                                         \
    {name, shape, PLAIN}, {name "grad", shape, GRADIENTS}, {name "lod", shape, W_IS_LEVEL},        \
        {name "bias", shape, W_IS_BIAS}, {                                                         \
        name "proj", shape, W_DIVIDES                                                              \
    }

static const sl_texture_function functions[] = {
    FORMS("tex1D", SL_SHAPE_1D),
    FORMS("tex2D", SL_SHAPE_2D),
    FORMS("tex3D", SL_SHAPE_3D),
    FORMS("texCUBE", SL_SHAPE_CUBE),
};

/* Arguments are (state, coordinate), then `extras`, then an optional offset. */
typedef struct method {
    const char *name;
    sl_texture_op op;
    sl_texture_slot extras[2]; /* 0 for none */
    int channel;
    bool at_top_level;
} method;

static const method methods[] = {
    {"Sample", SL_TEXTURE_SAMPLE},
    {"SampleLevel", SL_TEXTURE_SAMPLE, {SL_SLOT_LEVEL}},
    {"SampleBias", SL_TEXTURE_SAMPLE, {SL_SLOT_BIAS}},
    {"SampleGrad", SL_TEXTURE_SAMPLE, {SL_SLOT_DDX, SL_SLOT_DDY}},
    {"SampleCmp", SL_TEXTURE_COMPARE, {SL_SLOT_REFERENCE}},
    {"SampleCmpLevelZero", SL_TEXTURE_COMPARE, {SL_SLOT_REFERENCE}, .at_top_level = true},
    {"Gather", SL_TEXTURE_GATHER},
    {"GatherRed", SL_TEXTURE_GATHER},
    {"GatherGreen", SL_TEXTURE_GATHER, .channel = 1},
    {"GatherBlue", SL_TEXTURE_GATHER, .channel = 2},
    {"GatherAlpha", SL_TEXTURE_GATHER, .channel = 3},
    {"GatherCmp", SL_TEXTURE_GATHER, {SL_SLOT_REFERENCE}},
    {"GatherCmpRed", SL_TEXTURE_GATHER, {SL_SLOT_REFERENCE}},
    {"GatherCmpGreen", SL_TEXTURE_GATHER, {SL_SLOT_REFERENCE}},
    {"GatherCmpBlue", SL_TEXTURE_GATHER, {SL_SLOT_REFERENCE}},
    {"GatherCmpAlpha", SL_TEXTURE_GATHER, {SL_SLOT_REFERENCE}},
    {"CalculateLevelOfDetail", SL_TEXTURE_LOD},
    {"CalculateLevelOfDetailUnclamped", SL_TEXTURE_LOD},
    {"Load", SL_TEXTURE_LOAD},
    {"GetDimensions", SL_TEXTURE_SIZE},
};

/* How many components each kind of value has. */
static const struct {
    int coordinate, gradient, offset, size;
} shapes[] = {
    [SL_SHAPE_1D] = {1, 1, 1, 1},       [SL_SHAPE_2D] = {2, 2, 2, 2},
    [SL_SHAPE_3D] = {3, 3, 3, 3},       [SL_SHAPE_CUBE] = {3, 3, 0, 2},
    [SL_SHAPE_2D_ARRAY] = {3, 2, 2, 3}, [SL_SHAPE_CUBE_ARRAY] = {4, 3, 0, 3},
};

typedef struct operation {
    sl_texture_op op;
    sl_texture_shape shape;
    int channel;
    const sl_expr *slots[SL_SLOT_COUNT];
    const sl_expr *setup;
    sl_span span;
} operation;

void sl_predefine_texture_functions(sl_checker *c) {
    for (size_t i = 0; i < SL_COUNT(functions); i++) {
        sl_predefine(c, functions[i].name, SL_SYMBOL_TEXTURE_FUNCTION)->texture_function =
            &functions[i];
    }
}

static const sl_type *get_slot_type(const operation *o, sl_texture_slot slot) {
    sl_scalar scalar = o->op == SL_TEXTURE_LOAD || o->op == SL_TEXTURE_SIZE ? SL_INT : SL_FLOAT;
    switch (slot) {
    case SL_SLOT_COORDINATE: return sl_type_vector(scalar, shapes[o->shape].coordinate);
    case SL_SLOT_DDX:
    case SL_SLOT_DDY: return sl_type_vector(SL_FLOAT, shapes[o->shape].gradient);
    case SL_SLOT_OFFSET: return sl_type_vector(SL_INT, shapes[o->shape].offset);
    default: return sl_type_vector(scalar, 1);
    }
}

static const sl_type *get_result_type(const operation *o) {
    switch (o->op) {
    case SL_TEXTURE_COMPARE:
    case SL_TEXTURE_LOD: return sl_type_vector(SL_FLOAT, 1);
    case SL_TEXTURE_SIZE: return sl_type_vector(SL_INT, SL_MAX(shapes[o->shape].size, 2));
    case SL_TEXTURE_LEVELS: return sl_type_vector(SL_INT, 1);
    default: return sl_type_vector(SL_FLOAT, 4);
    }
}

/* A 1D texture is a 2D one with a single row. */
static const sl_expr *widen_1d(sl_checker *c, const sl_expr *x, sl_texture_slot slot) {
    const sl_expr *y =
        sl_make_constant(c, x->type->base, slot == SL_SLOT_COORDINATE ? 0.5 : 0, x->span);
    return sl_make(c, (sl_expr){.kind = SL_EXPR_CONSTRUCT,
                                .type = sl_type_packed(x->type->base, 2),
                                .span = x->span,
                                SL_OPERANDS(x, y)});
}

static const sl_expr *make_operation(sl_checker *c, operation o) {
    for (sl_texture_slot slot = SL_SLOT_COORDINATE; slot < SL_SLOT_COUNT; slot++) {
        if (!o.slots[slot]) {
            continue;
        }
        o.slots[slot] = sl_convert(c, o.slots[slot], get_slot_type(&o, slot));
        bool is_scalar = slot == SL_SLOT_LEVEL || slot == SL_SLOT_BIAS || slot == SL_SLOT_REFERENCE;
        if (o.shape == SL_SHAPE_1D && !is_scalar) {
            o.slots[slot] = widen_1d(c, o.slots[slot], slot);
        }
    }
    sl_texture_shape shape = o.shape == SL_SHAPE_1D ? SL_SHAPE_2D : o.shape;
    sl_expr node = {.kind = SL_EXPR_TEXTURE,
                    .type = get_result_type(&o),
                    .span = o.span,
                    .texture = {o.op, shape, o.channel},
                    .operands = o.slots,
                    .operand_count = SL_SLOT_COUNT};
    return sl_make_sequence(c, o.setup, sl_make(c, node));
}

static const sl_expr *make_level_count(sl_checker *c, const operation *o) {
    return make_operation(c, (operation){SL_TEXTURE_LEVELS, o->shape,
                                         .slots = {o->slots[SL_SLOT_TEXTURE]}, .span = o->span});
}

/* Sets the coordinate from the start of `packed`, taken as `type`, and returns its last number. */
static const sl_expr *unpack(sl_checker *c, operation *o, const sl_expr *packed,
                             const sl_type *type) {
    packed = sl_convert(c, packed, type);
    sl_component_iterator dealer = sl_component_iterator_create(c, &packed, 1, o->span);
    const sl_type *coordinate = get_slot_type(o, SL_SLOT_COORDINATE);
    o->slots[SL_SLOT_COORDINATE] = sl_component_iterator_next(c, &dealer, coordinate);
    const sl_expr *last = sl_get_invalid_expr();
    for (int i = coordinate->columns; i < type->columns; i++) {
        last = sl_component_iterator_next(c, &dealer, sl_type_vector(type->scalar, 1));
    }
    o->setup = dealer.setup;
    return last;
}

static bool function_accepts(const sl_texture_function *function, const sl_exprs *arguments) {
    bool count_fits = arguments->count == 2 ? function->form != GRADIENTS
                                            : arguments->count == 4 && function->form <= GRADIENTS;
    if (!count_fits) {
        return false;
    }
    const sl_type *sampler = arguments->items[0]->type;
    return sampler->combined &&
           (sampler->shape == function->shape || sampler->shape == SL_SHAPE_ANY);
}

const sl_expr *sl_check_texture_function(sl_checker *c, const sl_texture_function *function,
                                         const sl_call *call) {
    const sl_expr *const *arguments = call->arguments.items;
    if (!function_accepts(function, &call->arguments)) {
        sl_diag *diag = sl_report_arguments(c, call);
        if (call->arguments.count && arguments[0]->type->kind == SL_TYPE_TEXTURE &&
            !arguments[0]->type->combined) {
            sl_diag_help(diag, "a texture object is read with texture.Sample(state, coordinate)");
        }
        return sl_get_invalid_expr();
    }
    operation o = {.shape = function->shape, .span = call->name->span};
    o.slots[SL_SLOT_TEXTURE] = arguments[0];
    o.slots[SL_SLOT_COORDINATE] = arguments[1];
    if (call->arguments.count == 4) {
        o.slots[SL_SLOT_DDX] = arguments[2];
        o.slots[SL_SLOT_DDY] = arguments[3];
    }
    if (function->form >= W_IS_LEVEL) {
        const sl_expr *w = unpack(c, &o, arguments[1], sl_type_vector(SL_FLOAT, 4));
        const sl_expr **coordinate = &o.slots[SL_SLOT_COORDINATE];
        if (function->form == W_DIVIDES) {
            *coordinate = sl_check_binary(c, SL_OP_DIVIDE, *coordinate, w, o.span);
        } else {
            o.slots[function->form == W_IS_LEVEL ? SL_SLOT_LEVEL : SL_SLOT_BIAS] = w;
        }
    }
    return make_operation(c, o);
}

static const sl_expr *call_on_two(sl_checker *c, sl_intrinsic intrinsic, const sl_expr *a,
                                  const sl_expr *b) {
    return sl_make(c, (sl_expr){.kind = SL_EXPR_INTRINSIC,
                                .type = a->type,
                                .span = a->span,
                                .intrinsic = intrinsic,
                                SL_OPERANDS(a, b)});
}

/* The mip level that `o` reads, or the nearer of the two that it blends. */
static const sl_expr *make_lod_query(sl_checker *c, operation *o) {
    const sl_type *whole = sl_type_vector(SL_INT, 1);
    const sl_expr *zero = sl_make_constant(c, SL_BASE_INT, 0, o->span);
    if (o->op != SL_TEXTURE_SAMPLE) {
        return zero;
    }
    for (sl_texture_slot slot = SL_SLOT_COORDINATE; slot <= SL_SLOT_BIAS; slot++) {
        if (o->slots[slot]) {
            o->slots[slot] = sl_expr_store_temporary(
                c, sl_convert(c, o->slots[slot], get_slot_type(o, slot)), &o->setup);
        }
    }
    operation query = {SL_TEXTURE_LOD, o->shape, .span = o->span,
                       .slots = {o->slots[SL_SLOT_TEXTURE], o->slots[SL_SLOT_STATE],
                                 o->slots[SL_SLOT_COORDINATE]}};
    const sl_expr *level =
        o->slots[SL_SLOT_LEVEL] ? o->slots[SL_SLOT_LEVEL] : make_operation(c, query);
    if (o->slots[SL_SLOT_BIAS]) {
        level = sl_check_binary(c, SL_OP_ADD, level, o->slots[SL_SLOT_BIAS], o->span);
    }
    level = sl_check_binary(c, SL_OP_ADD, level, sl_make_constant(c, SL_BASE_FLOAT, 0.5, o->span),
                            o->span);
    const sl_expr *last = sl_check_binary(c, SL_OP_SUBTRACT, make_level_count(c, o),
                                          sl_make_constant(c, SL_BASE_INT, 1, o->span), o->span);
    level = call_on_two(c, SL_INTRINSIC_MAX, sl_convert(c, level, whole), zero);
    return call_on_two(c, SL_INTRINSIC_MIN, level, last);
}

/* FXC takes an offset that unrolling a loop makes constant. GLSL does not, so the coordinate moves.
 */
static void move_coordinate(sl_checker *c, operation *o, const sl_expr *offset) {
    const sl_type *type = get_slot_type(o, SL_SLOT_COORDINATE);
    if (o->op != SL_TEXTURE_LOAD) {
        operation size = {SL_TEXTURE_SIZE, o->shape, .slots = {o->slots[SL_SLOT_TEXTURE]},
                          .span = o->span};
        size.slots[SL_SLOT_LEVEL] = make_lod_query(c, o);
        const sl_type *real = sl_type_rebase(offset->type, SL_BASE_FLOAT);
        offset = sl_check_binary(c, SL_OP_DIVIDE, sl_convert(c, offset, real),
                                 sl_convert(c, make_operation(c, size), real), o->span);
    }
    if (o->shape == SL_SHAPE_2D_ARRAY) {
        const sl_expr *parts[] = {offset, sl_make_constant(c, SL_BASE_INT, 0, o->span)};
        offset = sl_construct(c, type, &(sl_exprs){parts, SL_COUNT(parts)}, o->span);
    }
    const sl_expr **coordinate = &o->slots[SL_SLOT_COORDINATE];
    *coordinate = sl_check_binary(c, SL_OP_ADD, sl_convert(c, *coordinate, type), offset, o->span);
}

static void apply_offset(sl_checker *c, operation *o, const sl_expr *offset) {
    const sl_type *type = get_slot_type(o, SL_SLOT_OFFSET);
    sl_constant value;
    offset = sl_convert(c, offset, type);
    if (sl_is_invalid(offset)) {
        return;
    }
    if (o->op != SL_TEXTURE_GATHER) {
        sl_strict_check_texel_offset(c, offset);
    }
    if (sl_fold(c, offset, &value)) {
        sl_exprs components = {0};
        for (int i = 0; i < type->columns; i++) {
            SL_PUSH(c->arena, &components,
                    sl_make_constant(c, SL_BASE_INT, value.values[i], offset->span));
        }
        o->slots[SL_SLOT_OFFSET] = sl_construct(c, type, &components, offset->span);
    } else if (o->slots[SL_SLOT_DDX]) {
        sl_defer_unsupported(c, "SampleGrad with an offset that is not a constant", offset->span);
    } else {
        move_coordinate(c, o, offset);
    }
}

/* A texel as the texture's declaration wants it: Texture2D<uint2> gives two uints. */
static const sl_expr *convert_to_declared_type(sl_checker *c, const operation *o) {
    const sl_type *element = o->slots[SL_SLOT_TEXTURE]->type->element;
    const sl_expr *result = make_operation(c, *o);
    if (o->op == SL_TEXTURE_GATHER) {
        element = sl_type_packed(element->base, 4);
    }
    return result->type->columns == 4 ? sl_cast(c, result, element, o->span) : result;
}

static bool is_state_for(const method *m, const sl_type *type) {
    bool compares = m->extras[0] == SL_SLOT_REFERENCE;
    if (type->kind == SL_TYPE_SAMPLER_STATE) {
        return type->compares == compares;
    }
    return type->combined && !compares;
}

/* These three return NULL if the arguments do not fit. */
static const sl_expr *sample(sl_checker *c, const method *m, operation o, const sl_exprs *given) {
    size_t required = 2U + (m->extras[0] != 0) + (m->extras[1] != 0);
    size_t allowed = required + (shapes[o.shape].offset > 0);
    bool shape_fits = m->op == SL_TEXTURE_GATHER
                          ? o.shape != SL_SHAPE_1D && o.shape != SL_SHAPE_3D
                          : m->op != SL_TEXTURE_COMPARE || o.shape != SL_SHAPE_3D;
    bool has_extension = m->op == SL_TEXTURE_GATHER
                             ? given->count == allowed + 3 && strcmp(m->name, "Gather") != 0
                             : m->op == SL_TEXTURE_SAMPLE && m->extras[0] != SL_SLOT_LEVEL &&
                                   (given->count == allowed + 1 || given->count == allowed + 2);
    if (has_extension) {
        sl_defer_unsupported(c, "sampling with a level clamp, a status or four offsets", o.span);
        allowed = given->count;
    }
    if (!shape_fits || given->count < required || given->count > allowed ||
        !is_state_for(m, given->items[0]->type)) {
        return NULL;
    }
    o.slots[SL_SLOT_STATE] = given->items[0];
    o.slots[SL_SLOT_COORDINATE] = given->items[1];
    for (size_t i = 2; i < required; i++) {
        o.slots[m->extras[i - 2]] = given->items[i];
    }
    if (given->count > required) {
        apply_offset(c, &o, given->items[required]);
    }
    if (m->at_top_level) {
        o.slots[SL_SLOT_LEVEL] = sl_make_constant(c, SL_BASE_FLOAT, 0, o.span);
    }
    if (m->op == SL_TEXTURE_GATHER && m->extras[0]) {
        sl_defer_unsupported(c, m->name, o.span);
    }
    return convert_to_declared_type(c, &o);
}

static const sl_expr *load(sl_checker *c, operation o, const sl_exprs *given) {
    if (given->count < 1 || given->count > 2 || shapes[o.shape].offset == 0) {
        return NULL;
    }
    const sl_type *packed = sl_type_vector(SL_INT, shapes[o.shape].coordinate + 1);
    o.slots[SL_SLOT_LEVEL] = unpack(c, &o, given->items[0], packed);
    if (given->count == 2) {
        apply_offset(c, &o, given->items[1]);
    }
    return convert_to_declared_type(c, &o);
}

/* GetDimensions(out sizes...) or GetDimensions(level, out sizes..., out levels) */
static const sl_expr *get_dimensions(sl_checker *c, operation o, const sl_exprs *given) {
    size_t sizes = (size_t)shapes[o.shape].size;
    bool has_level = given->count == sizes + 2;
    if (!has_level && given->count != sizes) {
        return NULL;
    }
    o.slots[SL_SLOT_LEVEL] =
        has_level ? given->items[0] : sl_make_constant(c, SL_BASE_INT, 0, o.span);
    const sl_expr *steps = NULL;
    const sl_expr *size = sl_expr_store_temporary(c, make_operation(c, o), &steps);
    for (size_t i = has_level; i < given->count && !sl_is_invalid(size); i++) {
        size_t axis = i - has_level;

        const sl_expr *value =
            axis < sizes ? sl_make_slice(c, size, (int)axis, 1) : make_level_count(c, &o);
        steps = sl_make_sequence(c, steps,
                                 sl_check_assign(c, SL_OP_NONE, given->items[i], value, o.span));
    }
    return steps ? steps : size;
}

static const sl_expr *call_method(sl_checker *c, const method *m, const sl_call *call) {
    operation o = {m->op, call->object->type->shape, m->channel, .slots = {call->object},
                   .span = call->name->span};
    switch (m->op) {
    case SL_TEXTURE_LOAD: return load(c, o, &call->arguments);
    case SL_TEXTURE_SIZE: return get_dimensions(c, o, &call->arguments);
    default: return sample(c, m, o, &call->arguments);
    }
}

const sl_expr *sl_check_texture_method(sl_checker *c, const sl_call *call) {
    sl_str name = call->name->atom->text;
    for (size_t i = 0; i < SL_COUNT(methods); i++) {
        if (sl_str_is(name, methods[i].name)) {
            const sl_expr *result = call_method(c, &methods[i], call);
            if (!result) {
                sl_report_arguments(c, call);
            }
            return result ? result : sl_get_invalid_expr();
        }
    }
    sl_suggestion nearest = {.wanted = name};
    for (size_t i = 0; i < SL_COUNT(methods); i++) {
        sl_suggestion_add_candidate(&nearest, sl_str_from_cstring(methods[i].name));
    }
    sl_diag_suggest(sl_report_no_method(c, call), &nearest);
    return sl_get_invalid_expr();
}

const sl_expr *sl_check_texture_length(sl_checker *c, const sl_expr *texture) {
    operation o = {SL_TEXTURE_SIZE, texture->type->shape, .slots = {texture},
                   .span = texture->span};
    if (shapes[o.shape].offset == 0) {
        sl_report_strict(c, SL_E_INVALID_EXPRESSION, o.span, "a cube texture has no 'Length'");
    }
    o.slots[SL_SLOT_LEVEL] = sl_make_constant(c, SL_BASE_INT, 0, o.span);
    return sl_cast(c, make_operation(c, o), sl_type_vector(SL_UINT, shapes[o.shape].size), o.span);
}

const sl_expr *sl_check_texel(sl_checker *c, const sl_expr *texture, const sl_expr *position,
                              const sl_expr *level) {
    operation o = {SL_TEXTURE_LOAD, texture->type->shape, .slots = {texture},
                   .span = texture->span};
    if (shapes[o.shape].offset == 0) {
        sl_check_error(c, SL_E_TYPE, o.span, "a cube texture cannot be indexed");
        return sl_get_invalid_expr();
    }
    if (position->type->components > shapes[o.shape].coordinate) {
        sl_report_strict(c, SL_E_INVALID_EXPRESSION, position->span,
                         "the texel index has %d components, expected %d",
                         position->type->components, shapes[o.shape].coordinate);
    }
    if (level && level->type->components > 1) {
        sl_report_strict(c, SL_E_INVALID_EXPRESSION, level->span,
                         "the mip level has %d components, expected 1", level->type->components);
    }
    o.slots[SL_SLOT_COORDINATE] = position;
    o.slots[SL_SLOT_LEVEL] = level ? level : sl_make_constant(c, SL_BASE_INT, 0, o.span);
    return convert_to_declared_type(c, &o);
}
