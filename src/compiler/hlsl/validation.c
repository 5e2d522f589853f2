/* validation.c: runs the analyses, and checks the samplers that each stage uses. */
#include "compiler/hlsl/validation.h"

#include "compiler/hlsl/strict_rules.h"

#include <string.h>

enum { MAX_DIRECT3D_SAMPLERS = 16 };

typedef SL_LIST(const sl_variable *) variable_list;

typedef struct usage {
    sl_visitor visitor;
    sl_arena *arena;
    sl_diags *diags;
    sl_function_list functions; /* callees first */
    sl_id_table is_visited, is_used;
    variable_list objects; /* the uniform textures and samplers that are used */
} usage;

uint32_t *sl_id_table_get(sl_arena *arena, sl_id_table *table, int id) {
    if ((size_t)id >= table->count) {
        SL_RESERVE(arena, table, (size_t)id + 1 - table->count);
        memset(table->items + table->count, 0,
               ((size_t)id + 1 - table->count) * sizeof *table->items);
        table->count = (size_t)id + 1;
    }
    return &table->items[id];
}

bool sl_visit_live_stmt(sl_visitor *visitor, const sl_stmt *stmt) {
    sl_constant condition;
    if (stmt->kind != SL_STMT_IF || !sl_expr_fold(stmt->expr, &condition)) {
        return true;
    }
    sl_walk_stmts(visitor, condition.values[0] != 0 ? stmt->body : stmt->otherwise);
    return false;
}

static void visit_function(usage *u, const sl_function *function) {
    if (!(*sl_id_table_get(u->arena, &u->is_visited, function->id))++) {
        sl_walk_stmts(&u->visitor, function->body);
        SL_PUSH(u->arena, &u->functions, function);
    }
}

/* FXC propagates constants through variables that are never assigned. */
static bool is_constant_zero(const sl_expr *expr) {
    while (expr->kind == SL_EXPR_CONVERT) {
        expr = expr->operands[0];
    }
    const sl_variable *variable = expr->kind == SL_EXPR_VARIABLE ? expr->variable : NULL;
    if (variable && !variable->written &&
        (variable->storage == SL_STORAGE_LOCAL || variable->storage == SL_STORAGE_STATIC)) {
        if (!variable->initializer) {
            return variable->storage == SL_STORAGE_STATIC;
        }
        expr = variable->initializer;
    }
    sl_constant value;
    return sl_expr_fold(expr, &value) && value.values[0] == 0;
}

/* These errors come from FXC's code generator, so only code that is reached has them. */
static void check_operation(const usage *u, const sl_expr *expr) {
    if ((expr->kind != SL_EXPR_BINARY && expr->kind != SL_EXPR_ASSIGN) ||
        !sl_span_is_user_code(expr->span)) {
        return;
    }
    if ((expr->op == SL_OP_DIVIDE || expr->op == SL_OP_REMAINDER) &&
        expr->type->scalar != SL_FLOAT && is_constant_zero(expr->operands[1])) {
        sl_diag_warning(u->diags, SL_E_INVALID_EXPRESSION, expr->span, "integer division by zero");
    }
    const sl_expr *target = expr->operands[0];
    if (expr->kind == SL_EXPR_ASSIGN && target->kind == SL_EXPR_INDEX &&
        target->operands[0]->type->kind == SL_TYPE_VECTOR &&
        sl_find_runtime_variable(target->operands[1])) {
        sl_diag_warning(u->diags, SL_E_INVALID_EXPRESSION, expr->span,
                        "cannot assign to a vector component whose index is not constant");
    }
}

/* An argument is used only if the callee uses its parameter. */
static bool visit_expr(sl_visitor *visitor, const sl_expr *expr) {
    usage *u = (usage *)visitor;
    if (expr->kind == SL_EXPR_VARIABLE && expr->type->opaque) {
        const sl_variable *variable = expr->variable;
        if (!(*sl_id_table_get(u->arena, &u->is_used, variable->id))++ &&
            variable->storage == SL_STORAGE_UNIFORM) {
            SL_PUSH(u->arena, &u->objects, variable);
        }
    }
    check_operation(u, expr);
    if (expr->kind != SL_EXPR_CALL) {
        return true;
    }
    visit_function(u, expr->function);
    for (int i = 0; i < expr->operand_count; i++) {
        const sl_variable *parameter = expr->function->parameters.items[i];
        if (!parameter->type->opaque || *sl_id_table_get(u->arena, &u->is_used, parameter->id)) {
            sl_walk_expr(visitor, expr->operands[i]);
        }
    }
    return false;
}

static void check_sampler_count(const variable_list *objects, sl_stage stage, sl_span span,
                                sl_diags *diags) {
    int sampler_count = 0;
    for (size_t i = 0; i < objects->count; i++) {
        const sl_type *type = objects->items[i]->type;
        sampler_count += type->combined || type->kind == SL_TYPE_SAMPLER_STATE;
    }
    if (sampler_count > MAX_DIRECT3D_SAMPLERS) {
        sl_diag *diag = sl_diag_warning(
            diags, SL_E_SAMPLER_LIMIT, span, "the %s stage uses %d samplers; the maximum is %d",
            sl_stage_get_info(stage)->name, sampler_count, MAX_DIRECT3D_SAMPLERS);
        sl_diag_help(diag, "declare textures as Texture2D, and let them share a SamplerState");
    }
}

static bool contains_any(const char *name, const char *const *words) {
    while (*words && !strcasestr(name, *words)) {
        words++;
    }
    return *words != NULL;
}

/* Unity derives a sampler's state from its name. */
static bool can_bind_sampler(sl_arena *arena, const sl_variable *sampler,
                             const variable_list *objects) {
    static const char *const filters[] = {"point", "linear", NULL};
    static const char *const wrap_modes[] = {"clamp", "repeat", "mirror", NULL};
    const char *name = sl_str_copy(arena, sampler->name);
    if (contains_any(name, filters) && contains_any(name, wrap_modes)) {
        return true;
    }
    for (size_t i = 0; i < objects->count; i++) {
        sl_str texture = objects->items[i]->name;
        if (sl_str_is_nocase(sampler->name, sl_format(arena, "sampler%.*s", SL_STR_ARG(texture))) ||
            sl_str_is_nocase(sampler->name,
                             sl_format(arena, "sampler_%.*s", SL_STR_ARG(texture)))) {
            return true;
        }
    }
    return false;
}

static void check_sampler_names(sl_arena *arena, const variable_list *objects, sl_diags *diags) {
    for (size_t i = 0; i < objects->count; i++) {
        const sl_variable *sampler = objects->items[i];
        if (sampler->type->kind == SL_TYPE_SAMPLER_STATE && sl_span_is_user_code(sampler->span) &&
            !can_bind_sampler(arena, sampler, objects)) {
            sl_diag *diag = sl_diag_warning(diags, SL_E_UNRECOGNIZED_SAMPLER, sampler->span,
                                            "sampler '%.*s' matches no texture that the program "
                                            "uses, and is not an inline sampler state",
                                            SL_STR_ARG(sampler->name));
            sl_diag_help(diag, "name it 'sampler' plus a texture's name, or with a filter and a "
                               "wrap mode, as in 'sampler_linear_repeat'");
        }
    }
}

void sl_hlsl_validate(sl_arena *scratch, const sl_program_desc *program, sl_diags *diags) {
    variable_list objects = {0};
    for (sl_stage stage = 0; stage < SL_STAGE_COUNT; stage++) {
        const sl_function *entry = program->entries[stage];
        if (!entry) {
            continue;
        }
        usage u = {{sl_visit_live_stmt, visit_expr}, scratch, diags};
        visit_function(&u, entry);
        sl_validate_stage(scratch, stage, entry, diags);
        sl_validate_assignments(scratch, entry, diags);
        sl_validate_loops(scratch, &u.functions, stage == SL_STAGE_FRAGMENT, diags);
        check_sampler_count(&u.objects, stage,
                            sl_span_is_user_code(entry->span) ? entry->span : program->span, diags);
        for (size_t i = 0; i < u.objects.count; i++) {
            SL_PUSH(scratch, &objects, u.objects.items[i]);
        }
    }
    check_sampler_names(scratch, &objects, diags);
}
