#include "compiler/ir/builder.h"

sl_variable *sl_build_variable(sl_arena *arena, const char *name, const sl_type *type,
                               sl_storage storage) {
    sl_variable *variable = SL_NEW(arena, sl_variable);
    *variable = (sl_variable){.name = sl_str_from_cstring(name), .type = type, .storage = storage};
    return variable;
}

const sl_type *sl_build_array_type(sl_arena *arena, const sl_type *element, int length) {
    sl_type *type = SL_NEW(arena, sl_type);
    *type = (sl_type){.kind = SL_TYPE_ARRAY,
                      .element = element,
                      .length = length,
                      .components = element->components * length,
                      .depth = element->depth + 1};
    return type;
}

sl_expr *sl_build_expr(sl_arena *arena, sl_expr_kind kind, const sl_type *type, int operand_count,
                       const sl_expr *const *operands) {
    sl_expr *expr = SL_NEW(arena, sl_expr);
    *expr = (sl_expr){.kind = kind,
                      .type = type,
                      .operand_count = operand_count,
                      .has_effects = kind == SL_EXPR_ASSIGN,
                      .depth = 1,
                      .weight = 1};
    expr->operands = SL_NEW_ARRAY(arena, const sl_expr *, operand_count);
    for (int i = 0; i < operand_count; i++) {
        const sl_expr *operand = expr->operands[i] = operands[i];
        if (operand) {
            expr->span = expr->span.source ? expr->span : operand->span;
            expr->has_effects |= operand->has_effects;
            expr->depth = SL_MAX(expr->depth, operand->depth + 1);
            expr->weight += operand->weight;
        }
    }
    return expr;
}

const sl_expr *sl_build_constant(sl_arena *arena, sl_scalar scalar, double value) {
    sl_expr *expr = sl_build_expr(arena, SL_EXPR_CONSTANT, sl_type_vector(scalar, 1), 0, NULL);
    expr->value = value;
    return expr;
}

const sl_expr *sl_build_read(sl_arena *arena, const sl_variable *variable) {
    sl_expr *expr = sl_build_expr(arena, SL_EXPR_VARIABLE, variable->type, 0, NULL);
    expr->variable = variable;
    expr->span = variable->span;
    return expr;
}

const sl_expr *sl_build_field(sl_arena *arena, const sl_expr *aggregate, int field) {
    const sl_type *type = aggregate->type->fields.items[field].type;
    sl_expr *expr = sl_build_expr(arena, SL_EXPR_FIELD, type, 1, &aggregate);
    expr->field = field;
    return expr;
}

const sl_expr *sl_build_index(sl_arena *arena, const sl_expr *aggregate, const sl_expr *index) {
    return sl_build_expr(arena, SL_EXPR_INDEX, sl_type_get_indexed(aggregate->type), 2,
                         (const sl_expr *[]){aggregate, index});
}

const sl_expr *sl_build_element(sl_arena *arena, const sl_expr *aggregate, int index) {
    if (aggregate->type->kind == SL_TYPE_SCALAR) {
        return aggregate;
    }
    if (aggregate->type->kind != SL_TYPE_VECTOR) {
        return sl_build_index(arena, aggregate, sl_build_constant(arena, SL_INT, index));
    }
    sl_expr *expr =
        sl_build_expr(arena, SL_EXPR_SWIZZLE, sl_type_get_indexed(aggregate->type), 1, &aggregate);
    expr->components[0] = (uint8_t)index;
    return expr;
}

const sl_expr *sl_build_binary(sl_arena *arena, sl_operator op, const sl_expr *a,
                               const sl_expr *b) {
    const sl_type *type = op >= SL_OP_LESS ? sl_type_vector(SL_BOOL, a->type->columns) : a->type;
    sl_expr *expr = sl_build_expr(arena, SL_EXPR_BINARY, type, 2, (const sl_expr *[]){a, b});
    expr->op = op;
    return expr;
}

const sl_expr *sl_build_assign(sl_arena *arena, const sl_expr *target, const sl_expr *value) {
    return sl_build_expr(arena, SL_EXPR_ASSIGN, target->type, 2,
                         (const sl_expr *[]){target, value});
}

const sl_expr *sl_build_resize(sl_arena *arena, const sl_expr *value, const sl_type *type,
                               double last) {
    int kept = SL_MIN(value->type->columns, type->columns);
    const sl_type *kept_type = sl_type_vector(type->scalar, kept);
    if (!sl_type_equal(value->type, kept_type)) {
        value = sl_build_expr(arena, SL_EXPR_CONVERT, kept_type, 1, &value);
    }
    const sl_expr *parts[4] = {value};
    int count = 1;
    for (int i = kept; i < type->columns; i++) {
        parts[count++] = sl_build_constant(arena, type->scalar, i == 3 ? last : 0);
    }
    return count == 1 ? value : sl_build_expr(arena, SL_EXPR_CONSTRUCT, type, count, parts);
}

const sl_type *sl_type_get_indexed(const sl_type *type) {
    if (type->kind == SL_TYPE_ARRAY) {
        return type->element;
    }
    return sl_type_vector(type->scalar, type->kind == SL_TYPE_MATRIX ? type->columns : 1);
}

int sl_type_get_field_offset(const sl_type *type, int field) {
    int offset = 0;
    for (int i = 0; i < field; i++) {
        offset += type->fields.items[i].type->components;
    }
    return offset;
}
