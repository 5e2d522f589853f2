/* interpret_expressions.c: the machine's expressions. */
#include "compiler/fusion/symbolic_interpreter.h"

#include <string.h>

static sl_components create_value(sl_interpreter *m, const sl_type *type) {
    return SL_NEW_ARRAY(m->graph->arena, const sl_graph_node *, type->components);
}

/* Which component of its operand a field, swizzle or conversion has as its component `i`. */
static int get_source_index(const sl_expr *expr, int i) {
    const sl_type *from = expr->operands[0]->type;
    switch (expr->kind) {
    case SL_EXPR_FIELD: return sl_type_get_field_offset(from, expr->field) + i;
    case SL_EXPR_SWIZZLE: return expr->components[i];
    case SL_EXPR_MATRIX_SWIZZLE:
        return expr->components[i] / 4 * from->columns + expr->components[i] % 4;
    default:
        return from->components == 1
                   ? 0
                   : i / expr->type->columns * from->columns + i % expr->type->columns;
    }
}

static int get_item_count(const sl_expr *index) {
    return index->operands[0]->type->components / SL_MAX(index->type->components, 1);
}

/* The cells that an l-value names. */
static sl_cell **resolve_lvalue(sl_interpreter *m, const sl_expr *target) {
    int count = target->type->components;
    sl_cell **lvalue = SL_NEW_ARRAY(m->graph->arena, sl_cell *, count);
    m->steps += count;
    if (target->kind == SL_EXPR_VARIABLE) {
        sl_cell *cells = sl_interpreter_get_cells(m, target->variable);
        for (int i = 0; i < count; i++) {
            lvalue[i] = &cells[i];
        }
        return lvalue;
    }
    sl_cell **whole = resolve_lvalue(m, target->operands[0]);
    if (target->kind != SL_EXPR_INDEX) {
        for (int i = 0; i < count; i++) {
            lvalue[i] = whole[get_source_index(target, i)];
        }
        return lvalue;
    }
    const sl_graph_node *index = sl_interpreter_evaluate(m, target->operands[1])[0];
    if (index->kind != SL_NODE_CONSTANT || index->value < 0 ||
        index->value >= get_item_count(target)) {
        sl_graph_abort(m->graph, "an array is written at an index that is not constant");
        return whole;
    }
    return whole + (int)index->value * count;
}

static void write_all(sl_interpreter *m, sl_cell **lvalue, sl_components value,
                      const sl_type *type) {
    for (int i = 0; i < type->components; i++) {
        sl_interpreter_write(m, lvalue[i], value[i]);
    }
}

/* The caller may have read `target` already, so its effects would happen twice. */
void sl_interpreter_store(sl_interpreter *m, const sl_expr *target, sl_components value) {
    if (sl_expr_find_buffer(target)) {
        sl_graph_abort(m->graph, "a pass uses a buffer");
        return;
    }
    if (target->has_effects) {
        sl_graph_abort(m->graph, "an 'out' argument has side effects");
    }
    write_all(m, resolve_lvalue(m, target), value, target->type);
}

static sl_components evaluate_variable(sl_interpreter *m, const sl_expr *expr) {
    const sl_cell *cells = sl_interpreter_get_cells(m, expr->variable);
    sl_components value = create_value(m, expr->type);
    for (int i = 0; i < expr->type->components; i++) {
        /* Statics are set when first used, but see the globals as they were at the start. */
        value[i] =
            m->initializers > 0 && cells[i].creation_index == 0 ? cells[i].initial : cells[i].value;
    }
    return value;
}

/* An assignment or an increment. */
static sl_components evaluate_update(sl_interpreter *m, const sl_expr *expr) {
    const sl_type *type = expr->type;
    sl_operator op = expr->op;
    bool gives_old = op == SL_OP_POST_INCREMENT || op == SL_OP_POST_DECREMENT;
    sl_components other = expr->kind == SL_EXPR_ASSIGN
                              ? sl_interpreter_evaluate(m, expr->operands[1])
                              : sl_interpreter_splat(m, type, sl_graph_add_float(m->graph, 1));
    if (expr->kind == SL_EXPR_UNARY) {
        op = op == SL_OP_PRE_INCREMENT || op == SL_OP_POST_INCREMENT ? SL_OP_ADD : SL_OP_SUBTRACT;
    }
    sl_cell **lvalue = resolve_lvalue(m, expr->operands[0]);
    sl_components old = create_value(m, type);
    sl_components updated = create_value(m, type);
    for (int i = 0; i < type->components; i++) {
        old[i] = lvalue[i]->value;
        updated[i] =
            op == SL_OP_NONE ? other[i] : sl_graph_add_binary(m->graph, op, old[i], other[i]);
    }
    write_all(m, lvalue, updated, type);
    return gives_old ? old : updated;
}

static sl_components evaluate_element(sl_interpreter *m, const sl_expr *expr, sl_components whole,
                                      const sl_graph_node *index) {
    enum { MOST_CHOICES = 32 }; /* each costs a comparison and a selection */
    sl_graph *g = m->graph;
    int count = expr->type->components;
    if (index->kind == SL_NODE_CONSTANT && index->value >= 0 &&
        index->value < get_item_count(expr)) {
        return whole + (int)index->value * count;
    }
    if (index->kind == SL_NODE_CONSTANT) {
        return whole; /* undefined, and usually in a turn of a loop that is never taken */
    }
    if (get_item_count(expr) > MOST_CHOICES) {
        sl_graph_abort(g, "a long array is read at an index that is not constant");
        return whole;
    }
    sl_components value = sl_copy(g->arena, whole, count, sizeof *whole);
    for (int item = 1; item < get_item_count(expr); item++) {
        const sl_graph_node *test = sl_graph_add_binary(
            g, SL_OP_EQUAL, index, sl_graph_add_constant(g, index->scalar, item));
        for (int i = 0; i < count; i++) {
            value[i] = sl_graph_add_select(g, test, whole[item * count + i], value[i]);
        }
    }
    return value;
}

static sl_components evaluate_concatenation(sl_interpreter *m, const sl_expr *expr,
                                            const sl_components *operands) {
    sl_components value = create_value(m, expr->type);
    sl_components next = value;
    for (int i = 0; i < expr->operand_count; i++) {
        int count = expr->operands[i]->type->components;
        memcpy(next, operands[i], count * sizeof *next);
        next += count;
    }
    return value;
}

static sl_components evaluate_texture(sl_interpreter *m, const sl_expr *expr,
                                      const sl_components *operands) {
    for (int slot = SL_SLOT_TEXTURE; slot <= SL_SLOT_STATE; slot++) {
        if (operands[slot] && operands[slot][0]->kind != SL_NODE_UNIFORM) {
            sl_graph_abort(m->graph, "a texture comes from an array, a struct or a branch");
        }
    }
    return sl_graph_add_call(m->graph, expr, operands);
}

static const sl_graph_node *evaluate_component(sl_graph *g, const sl_expr *expr,
                                               const sl_components *operands, int i) {
    switch (expr->kind) {
    case SL_EXPR_CONSTANT: return sl_graph_add_constant(g, expr->type->scalar, expr->value);
    case SL_EXPR_UNARY: return sl_graph_add_unary(g, expr->op, operands[0][i]);
    case SL_EXPR_BINARY: return sl_graph_add_binary(g, expr->op, operands[0][i], operands[1][i]);
    case SL_EXPR_SELECT:
        return sl_graph_add_select(g, operands[0][expr->operands[0]->type->components == 1 ? 0 : i],
                                   operands[1][i], operands[2][i]);
    case SL_EXPR_CONVERT:
        return sl_graph_add_conversion(g, operands[0][get_source_index(expr, i)],
                                       expr->type->scalar);
    default: return operands[0][get_source_index(expr, i)];
    }
}

static sl_components evaluate_by_kind(sl_interpreter *m, const sl_expr *expr) {
    bool increments = expr->kind == SL_EXPR_UNARY && expr->op >= SL_OP_PRE_INCREMENT;
    if (increments || expr->kind == SL_EXPR_ASSIGN) {
        return evaluate_update(m, expr);
    }
    if (expr->kind == SL_EXPR_CALL) {
        return sl_interpreter_call(m, expr);
    }
    sl_components *operands = SL_NEW_ARRAY(m->graph->arena, sl_components, expr->operand_count);
    for (int i = 0; i < expr->operand_count; i++) {
        operands[i] = expr->operands[i] ? sl_interpreter_evaluate(m, expr->operands[i]) : NULL;
    }
    switch (expr->kind) {
    case SL_EXPR_VARIABLE: return evaluate_variable(m, expr);
    case SL_EXPR_INDEX: return evaluate_element(m, expr, operands[0], operands[1][0]);
    case SL_EXPR_COMMA: return operands[1];
    case SL_EXPR_FILL: return sl_interpreter_splat(m, expr->type, operands[0][0]);
    case SL_EXPR_CONSTRUCT: return evaluate_concatenation(m, expr, operands);
    case SL_EXPR_INTRINSIC: return sl_interpreter_evaluate_intrinsic(m, expr, operands);
    case SL_EXPR_TEXTURE: return evaluate_texture(m, expr, operands);
    default: break;
    }
    sl_components value = create_value(m, expr->type);
    for (int i = 0; i < expr->type->components; i++) {
        value[i] = evaluate_component(m->graph, expr, operands, i);
    }
    return value;
}

sl_components sl_interpreter_evaluate(sl_interpreter *m, const sl_expr *expr) {
    if (expr->operand_count > 0 && sl_expr_find_buffer(expr->operands[0])) {
        sl_graph_abort(m->graph, "a pass uses a buffer");
    }
    if (!sl_interpreter_enter(m, expr->type->components + 1)) {
        return sl_interpreter_create_zero(m, expr->type);
    }
    sl_components value = evaluate_by_kind(m, expr);
    m->depth--;
    return value;
}
