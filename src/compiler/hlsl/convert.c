/* convert.c: implicit conversions and casts, and values rebuilt from other values' components. */
#include "compiler/hlsl/strict_rules.h"

/* Overloads are ranked by the sum over their arguments, so each cost far outweighs those below. */
#define COST_TIE_BREAK ((uint64_t)1)
#define COST_SPLAT (COST_TIE_BREAK << 8)
#define COST_WIDEN (COST_SPLAT << 8)
#define COST_NARROW (COST_WIDEN << 8)
#define COST_CHANGE_KIND (COST_NARROW << 8)
#define COST_REGROUP (COST_CHANGE_KIND << 8)
#define COST_TRUNCATE (COST_REGROUP << 8)

static uint64_t compute_base_cost(sl_base from, sl_base to) {
    if (from == to) {
        return 0;
    }
    /* Other things being equal, float is preferred to half, and int to uint. */
    uint64_t rank = sl_base_is_float(to) ? SL_BASE_FLOAT - to : to == SL_BASE_UINT;
    if (sl_base_is_float(from) != sl_base_is_float(to) || from == SL_BASE_BOOL ||
        to == SL_BASE_BOOL) {
        return COST_CHANGE_KIND + (to == SL_BASE_BOOL ? COST_NARROW : rank * COST_TIE_BREAK);
    }
    if (from == SL_BASE_LITERAL_INT || from == SL_BASE_LITERAL_FLOAT) {
        return rank * COST_TIE_BREAK;
    }
    if (from != SL_BASE_FLOAT && to != SL_BASE_FLOAT && sl_base_is_float(to)) {
        return COST_TIE_BREAK; /* fixed and half are one type in Unity */
    }
    return (to == SL_BASE_FLOAT ? COST_WIDEN : COST_NARROW) + rank * COST_TIE_BREAK;
}

static bool fits_inside(const sl_type *inner, const sl_type *outer) {
    return inner->declared_rows <= outer->declared_rows &&
           inner->declared_columns <= outer->declared_columns;
}

static uint64_t compute_shape_cost(const sl_type *from, const sl_type *to) {
    if (from->components == 1 || to->components == 1) {
        if (from->components == to->components) {
            return from->declared_columns == to->declared_columns ? 0 : COST_TIE_BREAK;
        }
        return from->components == 1 ? COST_SPLAT : COST_TRUNCATE;
    }
    if (from->declared_rows == to->declared_rows &&
        from->declared_columns == to->declared_columns) {
        return 0;
    }
    bool both_matrices = from->declared_rows && to->declared_rows;
    if (both_matrices) {
        return fits_inside(to, from) ? COST_TRUNCATE : SL_COST_IMPOSSIBLE;
    }
    if (from->components == to->components) {
        return COST_REGROUP;
    }
    bool both_flat = from->kind == SL_TYPE_VECTOR && to->kind == SL_TYPE_VECTOR;
    return both_flat && to->columns < from->columns ? COST_TRUNCATE : SL_COST_IMPOSSIBLE;
}

/* Plain `sampler` stands for any sampler2D or relative, and for a SamplerState. */
static bool are_compatible_samplers(const sl_type *a, const sl_type *b) {
    return a->kind == SL_TYPE_TEXTURE && a->shape == SL_SHAPE_ANY &&
           (b->combined || b->kind == SL_TYPE_SAMPLER_STATE);
}

uint64_t sl_compute_conversion_cost(const sl_type *from, const sl_type *to) {
    if (sl_type_is_numeric(from) && sl_type_is_numeric(to)) {
        uint64_t shape = compute_shape_cost(from, to);
        return shape == SL_COST_IMPOSSIBLE ? shape
                                           : shape + compute_base_cost(from->base, to->base);
    }
    if (sl_type_equal(from, to)) {
        return sl_type_identical(from, to) ? 0 : COST_TIE_BREAK;
    }
    if (are_compatible_samplers(from, to) || are_compatible_samplers(to, from)) {
        return COST_TIE_BREAK;
    }
    if (sl_type_inherits(from, to)) {
        return COST_TRUNCATE;
    }
    bool hold_the_same = sl_type_is_aggregate(from) && sl_type_is_aggregate(to) &&
                         from->components > 0 && from->components == to->components &&
                         from->storages == to->storages && from->opaque == to->opaque;
    return hold_the_same ? COST_REGROUP : SL_COST_IMPOSSIBLE;
}

const sl_type *sl_find_common_type(const sl_type *a, const sl_type *b) {
    if (!sl_type_is_numeric(a) || !sl_type_is_numeric(b)) {
        return NULL;
    }
    sl_base base = SL_MAX(a->base, b->base);
    if (a->components == 1 || b->components == 1) {
        return sl_type_rebase(b->components == 1 ? a : b, base);
    }
    if (compute_shape_cost(b, a) != SL_COST_IMPOSSIBLE) {
        return sl_type_rebase(a, base);
    }
    return compute_shape_cost(a, b) != SL_COST_IMPOSSIBLE ? sl_type_rebase(b, base) : NULL;
}

sl_component_iterator sl_component_iterator_create(sl_checker *c, const sl_expr *const *values,
                                                   size_t count, sl_span at) {
    sl_component_iterator iterator = {.span = at};
    SL_RESERVE(c->arena, &iterator.pending, count);
    while (count-- > 0) {
        SL_PUSH(c->arena, &iterator.pending, values[count]);
    }
    return iterator;
}

static int count_parts(const sl_type *type) {
    switch (type->kind) {
    case SL_TYPE_STRUCT: return (int)type->fields.count;
    case SL_TYPE_ARRAY: return type->length;
    default: return type->rows;
    }
}

/* Puts back the parts of `whole`. A vector is cut after `wanted` components. */
static void split_value(sl_checker *c, sl_component_iterator *iterator, const sl_expr *whole,
                        int wanted) {
    const sl_type *type = whole->type;
    if (whole->kind == SL_EXPR_CONSTRUCT && !whole->has_effects) {
        for (int i = whole->operand_count; i-- > 0;) {
            SL_PUSH(c->arena, &iterator->pending, whole->operands[i]);
        }
        return;
    }
    whole = sl_expr_store_temporary(c, whole, &iterator->setup);
    if (type->kind == SL_TYPE_VECTOR) {
        SL_PUSH(c->arena, &iterator->pending,
                sl_make_slice(c, whole, wanted, type->columns - wanted));
        SL_PUSH(c->arena, &iterator->pending, sl_make_slice(c, whole, 0, wanted));
        return;
    }
    for (int i = count_parts(type); i-- > 0 && !c->aborted;) {
        SL_PUSH(c->arena, &iterator->pending, sl_make_part(c, whole, i));
    }
}

/* The next object, or scalar or vector of at most `wanted` components. */
static const sl_expr *take_next_part(sl_checker *c, sl_component_iterator *iterator, int wanted) {
    while (iterator->pending.count && !c->aborted) {
        const sl_expr *piece = iterator->pending.items[--iterator->pending.count];
        const sl_type *type = piece->type;
        if (!sl_type_is_aggregate(type) && type->kind != SL_TYPE_MATRIX &&
            type->components <= wanted) {
            return piece;
        }
        split_value(c, iterator, piece, wanted);
    }
    return sl_get_invalid_expr();
}

static const sl_expr *make_construct(sl_checker *c, const sl_type *type, const sl_expr **parts,
                                     int count, sl_span at) {
    return sl_make(c, (sl_expr){.kind = SL_EXPR_CONSTRUCT,
                                .type = type,
                                .span = at,
                                .operands = parts,
                                .operand_count = count});
}

static const sl_expr *take_components(sl_checker *c, sl_component_iterator *iterator,
                                      const sl_type *type) {
    const sl_expr *pieces[16];
    int count = 0;
    for (int missing = type->components; missing > 0;) {
        const sl_expr *piece = take_next_part(c, iterator, missing);
        int size = SL_MAX(piece->type->columns, 1);
        piece = sl_convert(c, piece, sl_type_packed(type->base, size));
        pieces[count++] = sl_convert(c, piece, sl_type_vector(type->scalar, size));
        missing -= size;
    }
    if (count == 1 && type->kind != SL_TYPE_MATRIX) {
        return sl_retype(c, pieces[0], type);
    }
    return make_construct(c, type, pieces, count, iterator->span);
}

const sl_expr *sl_component_iterator_next(sl_checker *c, sl_component_iterator *iterator,
                                          const sl_type *type) {
    sl_exprs *pending = &iterator->pending;
    const sl_expr *next = pending->count ? pending->items[pending->count - 1] : NULL;
    if (next && sl_type_equal(next->type, type)) {
        pending->count--;
        return sl_retype(c, sl_convert(c, next, type), type);
    }
    if (sl_type_is_numeric(type)) {
        return take_components(c, iterator, type);
    }
    if (!sl_type_is_aggregate(type)) {
        return sl_convert(c, take_next_part(c, iterator, 1), type);
    }
    int count = count_parts(type);
    if (!sl_checker_consume_budget(c, (size_t)count)) {
        return sl_get_invalid_expr();
    }
    const sl_expr **parts = SL_NEW_ARRAY(c->arena, const sl_expr *, (size_t)count);
    for (int i = 0; i < count; i++) {
        parts[i] = sl_component_iterator_next(
            c, iterator, type->element ? type->element : type->fields.items[i].type);
    }
    return make_construct(c, type, parts, count, iterator->span);
}

static const sl_expr *regroup(sl_checker *c, const sl_expr *const *values, size_t count,
                              const sl_type *to, sl_span at) {
    sl_component_iterator iterator = sl_component_iterator_create(c, values, count, at);
    const sl_expr *dealt = sl_component_iterator_next(c, &iterator, to);
    return sl_make_sequence(c, iterator.setup, dealt);
}

const sl_expr *sl_construct(sl_checker *c, const sl_type *type, const sl_exprs *values,
                            sl_span at) {
    if (sl_has_invalid_expr(values) || type->kind == SL_TYPE_ERROR) {
        return sl_get_invalid_expr();
    }
    size_t given = 0;
    for (size_t i = 0; i < values->count; i++) {
        if (values->items[i]->type->kind == SL_TYPE_VOID) {
            return sl_convert(c, values->items[i], type);
        }
        given += (size_t)values->items[i]->type->components;
    }
    if (given != (size_t)type->components) {
        const char *name = sl_type_format_name(c->arena, type);
        sl_diag *diag =
            sl_check_error(c, SL_E_COMPONENT_COUNT, at, "%s requires %d component%s, found %zu",
                           name, type->components, type->components == 1 ? "" : "s", given);
        if (values->count == 1 && sl_type_is_numeric(type) &&
            sl_compute_conversion_cost(values->items[0]->type, type) != SL_COST_IMPOSSIBLE) {
            sl_diag_help(diag, "to convert one value, write a cast: (%s)x", name);
        }
        return sl_get_invalid_expr();
    }
    return regroup(c, values->items, values->count, type, at);
}

static const sl_expr *make_conversion(sl_checker *c, sl_expr_kind kind, const sl_expr *value,
                                      const sl_type *to) {
    return sl_make(c, (sl_expr){.kind = kind, .type = to, .span = value->span, SL_OPERANDS(value)});
}

/* A matrix of ints or bools is stored as floats, so its values must be made whole. */
static const sl_expr *truncate_to_integer(sl_checker *c, const sl_expr *matrix, sl_base base) {
    const sl_type *type = sl_type_rebase(matrix->type, base);
    return sl_make_by_rows(
        c, (sl_expr){
               .kind = SL_EXPR_CONVERT, .type = type, .span = matrix->span, SL_OPERANDS(matrix)});
}

static const sl_expr *convert_from_matrix(sl_checker *c, const sl_expr *value, const sl_type *to) {
    const sl_type *from = value->type;
    if (to->kind == SL_TYPE_MATRIX) {
        if (!sl_type_equal(from, to)) {
            value = make_conversion(c, SL_EXPR_CONVERT, value, sl_type_rebase(to, from->base));
        }
        bool keeps_values = sl_base_is_float(to->base) || to->base == from->base;
        return keeps_values || sl_is_invalid(value) ? sl_retype(c, value, to)
                                                    : truncate_to_integer(c, value, to->base);
    }
    if (!to->declared_rows && to->components > 1) {
        return regroup(c, &value, 1, to, value->span);
    }
    static const uint8_t first_row[] = {0, 1, 2, 3};
    static const uint8_t first_column[] = {0, 4, 8, 12};
    const uint8_t *corner = to->declared_rows > 1 ? first_column : first_row;
    return sl_convert(c, sl_make_swizzle(c, value, corner, to->components), to);
}

static const sl_expr *convert_numbers(sl_checker *c, const sl_expr *value, const sl_type *to) {
    const sl_type *from = value->type;
    if (from->kind == SL_TYPE_MATRIX) {
        return convert_from_matrix(c, value, to);
    }
    if (sl_type_equal(from, to)) {
        return value;
    }
    if (from->kind == SL_TYPE_VECTOR && to->kind == SL_TYPE_MATRIX) {
        return regroup(c, &value, 1, to, value->span);
    }
    if (value->kind == SL_EXPR_CONSTANT) {
        value = sl_make_constant(
            c, to->base,
            sl_scalar_convert(value->value, from->scalar, sl_type_packed(to->base, 1)->scalar),
            value->span);
    } else if (to->kind == SL_TYPE_MATRIX) {
        value = sl_convert(c, value, sl_type_packed(to->base, 1));
    }
    return sl_type_equal(value->type, to) ? value : make_conversion(c, SL_EXPR_CONVERT, value, to);
}

static const sl_expr *report_conversion_error(sl_checker *c, const sl_type *from, const sl_type *to,
                                              sl_span at) {
    const char *wanted = sl_type_format_name(c->arena, to);
    sl_diag *diag = sl_check_error(c, SL_E_INVALID_CONVERSION, at, "cannot convert %s to %s",
                                   sl_type_format_name(c->arena, from), wanted);
    if (from->kind == SL_TYPE_VECTOR && to->kind == SL_TYPE_VECTOR && from->columns < to->columns) {
        sl_diag_help(diag, "vectors are not widened implicitly; write %s(x, %s)", wanted,
                     to->columns - from->columns == 1 ? "1" : "0, 1");
    }
    return sl_get_invalid_expr();
}

const sl_expr *sl_convert(sl_checker *c, const sl_expr *value, const sl_type *to) {
    const sl_type *from = value->type;
    if (from == to) {
        return value;
    }
    if (sl_is_invalid(value) || to->kind == SL_TYPE_ERROR) {
        return sl_get_invalid_expr();
    }
    uint64_t cost = sl_compute_conversion_cost(from, to);
    if (cost == SL_COST_IMPOSSIBLE) {
        return report_conversion_error(c, from, to, value->span);
    }
    if (sl_type_is_numeric(from) && sl_type_is_numeric(to)) {
        return convert_numbers(c, value, to);
    }
    return cost <= COST_TIE_BREAK ? value : regroup(c, &value, 1, to, value->span);
}

const sl_expr *sl_cast(sl_checker *c, const sl_expr *value, const sl_type *to, sl_span at) {
    const sl_type *from = value->type;
    if (sl_is_invalid(value) || to->kind == SL_TYPE_ERROR) {
        return sl_get_invalid_expr();
    }
    if (from->kind == SL_TYPE_VECTOR && sl_type_is_numeric(to) && !from->declared_rows &&
        !to->declared_rows && to->scalar == from->scalar && to->columns < from->columns) {
        return sl_retype(c, sl_make_slice(c, value, 0, to->columns), to); /* can be written to */
    }

    if (sl_compute_conversion_cost(from, to) != SL_COST_IMPOSSIBLE) {
        sl_strict_check_conversion(c, from, to, at);
        return sl_retype(c, sl_convert(c, value, to), to);
    }
    if (from->kind == SL_TYPE_SCALAR && sl_type_is_aggregate(to) && !to->opaque) {
        return make_conversion(c, SL_EXPR_FILL, value, to);
    }
    if (to->kind == SL_TYPE_VOID) {
        return value;
    }
    bool regroups = sl_type_is_aggregate(from) || sl_type_is_aggregate(to);
    if (regroups && from->kind != SL_TYPE_VOID && from->components >= to->components) {
        sl_strict_check_conversion(c, from, to, at);
        return regroup(c, &value, 1, to, at);
    }
    return report_conversion_error(c, from, to, at);
}
