/* build.c: makes the tree's nodes, and the temporaries that lowering needs. Checks no types. */
#include "compiler/hlsl/expressions.h"

enum { STEPS_FOR_A_NODE = 16 };

const sl_expr *sl_get_invalid_expr(void) {
    static const sl_expr expr = {.type = &sl_error_type};
    return &expr;
}

bool sl_is_invalid(const sl_expr *expr) {
    return expr->type->kind == SL_TYPE_ERROR;
}

bool sl_has_invalid_expr(const sl_exprs *exprs) {
    for (size_t i = 0; i < exprs->count; i++) {
        if (sl_is_invalid(exprs->items[i])) {
            return true;
        }
    }
    return false;
}

static void record_side_effect(sl_checker *c, sl_expr *node) {
    node->has_effects = true;
    if (c->body.info) {
        c->body.info->has_side_effects = true;
    }
}

static void record_write(sl_checker *c, sl_expr *node, const sl_expr *place) {
    sl_variable *variable = (sl_variable *)sl_expr_find_root_variable(place);
    node->has_effects = true;
    if (variable) {
        variable->written = true;
    }
    if (!variable || variable->storage <= SL_STORAGE_STATIC || sl_expr_find_buffer(place)) {
        record_side_effect(c, node);
    }
}

static bool has_side_effects(const sl_expr *node) {
    if (node->kind == SL_EXPR_CALL) {
        return !node->function->body ||
               ((const sl_function_info *)node->function)->has_side_effects;
    }
    return node->kind == SL_EXPR_INTRINSIC &&
           (node->intrinsic == SL_INTRINSIC_CLIP || node->intrinsic == SL_INTRINSIC_APPEND ||
            node->intrinsic == SL_INTRINSIC_RESTART_STRIP);
}

const sl_expr *sl_make(sl_checker *c, sl_expr node) {
    size_t count = (size_t)node.operand_count;
    if (!sl_checker_consume_budget(c, STEPS_FOR_A_NODE + count)) {
        return sl_get_invalid_expr();
    }
    int depth = 0;
    size_t weight = 1;
    node.has_effects = false;
    for (int i = 0; i < node.operand_count; i++) {
        const sl_expr *operand = node.operands[i];
        if (!operand) {
            continue;
        }
        if (sl_is_invalid(operand)) {
            return operand;
        }
        depth = SL_MAX(depth, operand->depth + 1);
        weight += operand->weight;
        node.has_effects |= operand->has_effects;
        if (sl_expr_get_operand_direction(&node, i) & SL_OUT) {
            record_write(c, &node, operand);
        }
    }
    if (has_side_effects(&node)) {
        record_side_effect(c, &node);
    }
    if (depth > SL_MAX_EXPR_DEPTH) {
        sl_report_limit(c, node.span, "this expression is too deep", SL_MAX_EXPR_DEPTH);
        return sl_get_invalid_expr();
    }
    if (weight > SL_MAX_INLINED_NODES) {
        sl_report_limit(c, node.span, "this expression has too many terms", SL_MAX_INLINED_NODES);
        return sl_get_invalid_expr();
    }
    node.depth = (uint16_t)depth;
    node.weight = (uint32_t)weight;
    node.operands = count ? sl_copy(c->arena, node.operands, count, sizeof(sl_expr *)) : NULL;
    sl_expr *made = SL_NEW(c->arena, sl_expr);
    *made = node;
    return made;
}

const sl_expr *sl_retype(sl_checker *c, const sl_expr *expr, const sl_type *type) {
    if (expr->type == type || sl_is_invalid(expr)) {
        return expr;
    }
    sl_expr node = *expr;
    node.type = type;
    return sl_make(c, node);
}

const sl_expr *sl_make_constant(sl_checker *c, sl_base base, double value, sl_span at) {
    const sl_type *type = sl_type_packed(base, 1);
    return sl_make(c, (sl_expr){.kind = SL_EXPR_CONSTANT,
                                .type = type,
                                .span = at,
                                .value = sl_scalar_cast(value, type->scalar)});
}

const sl_expr *sl_make_reference(sl_checker *c, const sl_variable *variable, sl_span at) {
    return sl_make(
        c, (sl_expr){
               .kind = SL_EXPR_VARIABLE, .type = variable->type, .span = at, .variable = variable});
}

const sl_expr *sl_get_stored_part(const sl_expr *expr) {
    if (expr->kind != SL_EXPR_CONVERT || expr->type->columns != expr->operands[0]->type->columns) {
        return NULL;
    }
    for (const sl_expr *part = expr->operands[0]; sl_expr_is_member_access(part);
         part = part->operands[0]) {
        const sl_type *whole = part->operands[0]->type;
        if (whole->kind == SL_TYPE_MATRIX) {
            return whole->base == expr->type->base ? expr->operands[0] : NULL;
        }
    }
    return NULL;
}

const sl_expr *sl_make_element(sl_checker *c, const sl_expr *whole, const sl_expr *index) {
    const sl_type *type = whole->type;
    if (sl_get_stored_part(whole)) {
        return sl_convert(c, sl_make_element(c, sl_get_stored_part(whole), index),
                          sl_type_packed(type->base, 1));
    }
    sl_expr node = {.kind = SL_EXPR_INDEX, .span = whole->span, SL_OPERANDS(whole, index)};
    if (type->kind != SL_TYPE_MATRIX) {
        node.type = type->element ? type->element : sl_type_packed(type->base, 1);
        return sl_make(c, node);
    }
    node.type = sl_type_packed(SL_MAX(type->base, SL_BASE_LITERAL_FLOAT), type->columns);
    return sl_convert(c, sl_make(c, node), sl_type_packed(type->base, type->columns));
}

const sl_expr *sl_make_part(sl_checker *c, const sl_expr *whole, int index) {
    if (whole->type->kind != SL_TYPE_STRUCT) {
        return sl_make_element(c, whole, sl_make_constant(c, SL_BASE_INT, index, whole->span));
    }
    return sl_make(c, (sl_expr){.kind = SL_EXPR_FIELD,
                                .type = whole->type->fields.items[index].type,
                                .span = whole->span,
                                .field = index,
                                SL_OPERANDS(whole)});
}

const sl_expr *sl_make_swizzle(sl_checker *c, const sl_expr *whole, const uint8_t *components,
                               int count) {
    const sl_type *type = sl_type_packed(whole->type->base, count);
    if (sl_get_stored_part(whole)) {
        return sl_convert(c, sl_make_swizzle(c, sl_get_stored_part(whole), components, count),
                          type);
    }
    if (whole->type->kind == SL_TYPE_SCALAR && count == 1) {
        return sl_retype(c, whole, type);
    }
    sl_expr node = {.kind = SL_EXPR_SWIZZLE, .type = type, .span = whole->span, SL_OPERANDS(whole)};
    bool merges = whole->kind == SL_EXPR_SWIZZLE || whole->kind == SL_EXPR_MATRIX_SWIZZLE;
    for (int i = 0; i < count; i++) {
        node.components[i] = merges ? whole->components[components[i]] : components[i];
    }
    if (merges) {
        node.operands = whole->operands;
    }
    if (node.operands[0]->type->kind == SL_TYPE_MATRIX) {
        node.kind = SL_EXPR_MATRIX_SWIZZLE;
        node.type = sl_type_rebase(type, SL_MAX(type->base, SL_BASE_LITERAL_FLOAT));
    }
    return sl_convert(c, sl_make(c, node), type);
}

const sl_expr *sl_make_slice(sl_checker *c, const sl_expr *vector, int first, int count) {
    static const uint8_t in_order[] = {0, 1, 2, 3};
    return sl_make_swizzle(c, vector, in_order + first, count);
}

const sl_expr *sl_make_store(sl_checker *c, const sl_expr *place, const sl_expr *value) {
    return sl_make(c, (sl_expr){.kind = SL_EXPR_ASSIGN,
                                .type = place->type,
                                .span = sl_span_join(place->span, value->span),
                                SL_OPERANDS(place, value)});
}

const sl_expr *sl_make_sequence(sl_checker *c, const sl_expr *first, const sl_expr *then) {
    if (!first || !then) {
        return first ? first : then;
    }
    return sl_make(c, (sl_expr){.kind = SL_EXPR_COMMA,
                                .type = then->type,
                                .span = then->span,
                                SL_OPERANDS(first, then)});
}

sl_variable_info *sl_make_variable(sl_checker *c, sl_variable variable) {
    sl_variable_info *info = SL_NEW(c->arena, sl_variable_info);
    sl_checker_consume_budget(c, STEPS_FOR_A_NODE);
    info->variable = variable;
    info->variable.id = c->unit->variable_count++;
    return info;
}

sl_stmt *sl_make_stmt(sl_checker *c, sl_stmt stmt) {
    sl_checker_consume_budget(c, STEPS_FOR_A_NODE);
    return sl_copy(c->arena, &stmt, 1, sizeof stmt);
}

sl_stmt *sl_make_block(sl_checker *c, sl_stmts list, sl_span at) {
    return sl_make_stmt(c, (sl_stmt){.kind = SL_STMT_BLOCK, .span = at, .body = list.first});
}

void sl_stmts_add(sl_stmts *list, sl_stmt *stmt) {
    if (list->last) {
        list->last->next = stmt;
    } else {
        list->first = stmt;
    }
    list->last = stmt;
}

const sl_expr *sl_make_temporary(sl_checker *c, const sl_type *type, sl_span at) {
    sl_storage storage = c->body.info ? SL_STORAGE_LOCAL : SL_STORAGE_STATIC;
    sl_variable temporary = {
        .name = sl_str_from_cstring("temp"), .type = type, .storage = storage, .span = at};
    sl_variable *variable = &sl_make_variable(c, temporary)->variable;
    if (c->body.info) {
        sl_stmt declare = {.kind = SL_STMT_DECLARE, .span = at, .variable = variable};
        sl_stmts_add(&c->body.temporaries, sl_make_stmt(c, declare));
    } else {
        SL_PUSH(c->arena, &c->unit->globals, variable);
    }
    return sl_make_reference(c, variable, at);
}

static bool is_cheap(const sl_expr *expr) {
    if (expr->kind == SL_EXPR_INDEX && !is_cheap(expr->operands[1])) {
        return false;
    }
    if (sl_expr_is_member_access(expr) || expr->kind == SL_EXPR_CONVERT) {
        return is_cheap(expr->operands[0]);
    }
    return expr->kind == SL_EXPR_CONSTANT || expr->kind == SL_EXPR_VARIABLE;
}

const sl_expr *sl_expr_store_temporary(sl_checker *c, const sl_expr *value, const sl_expr **setup) {
    if (is_cheap(value)) {
        return value;
    }
    const sl_expr *temporary = sl_make_temporary(c, value->type, value->span);
    *setup = sl_make_sequence(c, *setup, sl_make_store(c, temporary, value));
    return temporary;
}

const sl_expr *sl_expr_stabilize_lvalue(sl_checker *c, const sl_expr *place,
                                        const sl_expr **setup) {
    if (!place->has_effects || !sl_expr_is_member_access(place)) {
        return place;
    }
    const sl_expr *operands[2] = {sl_expr_stabilize_lvalue(c, place->operands[0], setup)};
    if (place->kind == SL_EXPR_INDEX) {
        operands[1] = sl_expr_store_temporary(c, place->operands[1], setup);
    }
    sl_expr node = *place;
    node.operands = operands;
    return sl_make(c, node);
}

const sl_expr *sl_make_by_rows(sl_checker *c, sl_expr node) {
    const sl_type *type = node.type;
    if (type->kind != SL_TYPE_MATRIX) {
        return sl_make(c, node);
    }
    const sl_expr *setup = NULL;
    const sl_expr *matrices[3];
    for (int i = 0; i < node.operand_count; i++) {
        matrices[i] = sl_expr_store_temporary(c, node.operands[i], &setup);
    }
    const sl_expr *rows[4];
    const sl_expr *operands[3];
    node.operands = operands;
    node.type = sl_type_packed(type->base, type->columns);
    for (int row = 0; row < type->rows; row++) {
        for (int i = 0; i < node.operand_count; i++) {
            operands[i] = sl_make_part(c, matrices[i], row);
        }
        rows[row] = sl_convert(c, sl_make(c, node), sl_type_vector(SL_FLOAT, type->columns));
    }
    sl_expr matrix = {.kind = SL_EXPR_CONSTRUCT,
                      .type = type,
                      .span = node.span,
                      .operands = rows,
                      .operand_count = type->rows};
    return sl_make_sequence(c, setup, sl_make(c, matrix));
}

bool sl_fold(sl_checker *c, const sl_expr *expr, sl_constant *result) {
    size_t step_count = 0;
    bool folded = sl_expr_fold_counting(expr, result, &step_count);
    return sl_checker_consume_budget(c, step_count) && folded;
}
