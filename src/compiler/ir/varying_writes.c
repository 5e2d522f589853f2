/* varying_writes.c: finds struct members that a stage outputs but never assigns. */
#include "compiler/ir/instrumenter.h"

typedef struct write_search {
    sl_visitor visitor;
    sl_arena *arena;
    const sl_type *owner;
    int field_index;
    sl_map visited_functions;
    bool is_found;
} write_search;

static bool find_write(sl_visitor *visitor, const sl_expr *expr) {
    write_search *search = (write_search *)visitor;
    bool is_zero_fill = expr->kind == SL_EXPR_FILL && expr->operands[0]->kind == SL_EXPR_CONSTANT &&
                        expr->operands[0]->value == 0;
    bool creates_struct = expr->kind == SL_EXPR_CONSTRUCT || expr->kind == SL_EXPR_FILL ||
                          expr->kind == SL_EXPR_INDEX;
    search->is_found |= expr->type == search->owner && creates_struct && !is_zero_fill;
    for (int i = 0; i < expr->operand_count; i++) {
        const sl_expr *part = expr->operands[i];
        if (!part || !(sl_expr_get_operand_direction(expr, i) & SL_OUT)) {
            continue;
        }
        for (; sl_expr_is_member_access(part); part = part->operands[0]) {
            search->is_found |= part->kind == SL_EXPR_FIELD && part->field == search->field_index &&
                                part->operands[0]->type == search->owner;
        }
    }
    if (expr->kind == SL_EXPR_CALL &&
        !sl_map_get(&search->visited_functions, SL_KEY_OF(expr->function))) {
        sl_map_put(search->arena, &search->visited_functions, SL_KEY_OF(expr->function), search);
        sl_walk_stmts(visitor, expr->function->body);
    }
    return !search->is_found;
}

bool sl_stage_writes_output(sl_arena *arena, const sl_signature *stage,
                            const sl_stage_variable *output) {
    const sl_expr *lvalue = output->lvalue;
    if (lvalue->kind != SL_EXPR_FIELD) {
        return true;
    }
    write_search search = {{.expr = find_write}, arena, lvalue->operands[0]->type, lvalue->field};
    for (size_t i = 0; i < stage->inputs.count; i++) {
        const sl_expr *input = stage->inputs.items[i].lvalue;
        search.is_found |= input->kind == SL_EXPR_FIELD && input->operands[0]->type == search.owner;
    }
    sl_walk_expr(&search.visitor, stage->call);
    return search.is_found;
}
