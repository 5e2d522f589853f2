/* functions.c: statements and functions. Locals and `out` parameters start at zero. */
#include "compiler/glsl/emitter.h"
#include "compiler/ir/loop_bounds.h"

#include <string.h>

static void emit_statement(sl_emitter *e, const sl_stmt *stmt);

/* Binds the variable, and gives "type name = value", or NULL if it holds only objects. */
static const char *emit_declaration(sl_emitter *e, const sl_variable *variable) {
    const sl_type *type = variable->type;
    const sl_expr *initializer = variable->initializer;
    const char *value = NULL;
    if (sl_type_has_data(type)) {
        value = initializer ? sl_emit_argument(e, initializer) : sl_emit_zero(e, type);
    }
    sl_opaque_bindings objects =
        initializer && type->opaque ? sl_emit_objects(e, initializer) : NULL;
    const char *name = sl_emit_local(e, variable, objects)->name;
    return name ? sl_format(e->arena, "%s = %s", sl_emit_declarator(e, type, name), value) : NULL;
}

void sl_emit_declaration(sl_emitter *e, const sl_variable *variable) {
    const char *text = emit_declaration(e, variable);
    if (text) {
        SL_LINE(e, "%s;", text);
    }
}

void sl_emit_expression_statement(sl_emitter *e, const sl_expr *expr) {
    if (expr->kind == SL_EXPR_COMMA) {
        sl_emit_expression_statement(e, expr->operands[0]);
        sl_emit_expression_statement(e, expr->operands[1]);
    } else if (expr->kind == SL_EXPR_ASSIGN && !sl_type_has_data(expr->type)) {
        sl_emit_objects(e, expr);
    } else if (expr->has_effects) {
        SL_LINE(e, "%s;", sl_emit_expr(e, expr).text);
    }
}

/* Returns the last statement, or NULL. */
static const sl_stmt *emit_statements(sl_emitter *e, const sl_stmt *first) {
    const sl_stmt *last = NULL;
    for (const sl_stmt *stmt = first; stmt; stmt = stmt->next) {
        emit_statement(e, stmt);
        last = stmt;
    }
    return last;
}

static const sl_stmt *emit_indented(sl_emitter *e, const sl_stmt *first) {
    size_t names_before = e->function->in_scope.count;
    sl_span span = e->span;
    e->function->body.depth++;
    const sl_stmt *last = emit_statements(e, first);
    e->function->body.depth--;
    e->span = span;
    sl_emit_leave_scope(e, names_before);
    return last;
}

static const sl_stmt *emit_branch(sl_emitter *e, const sl_stmt *first) {
    e->function->branch_depth++;
    const sl_stmt *last = emit_indented(e, first);
    e->function->branch_depth--;
    return last;
}

static const char *emit_condition(sl_emitter *e, const sl_expr *expr) {
    sl_emit_record_branch_uniforms(e, expr);
    return sl_emit_expr(e, expr).text;
}

static void emit_if_statement(sl_emitter *e, const sl_stmt *stmt) {
    SL_LINE(e, "if (%s) {", emit_condition(e, stmt->expr));
    emit_branch(e, stmt->body->body);
    const sl_stmt *rest = stmt->otherwise ? stmt->otherwise->body : NULL;
    while (rest && rest->kind == SL_STMT_IF && !rest->next) {
        e->span = rest->span;
        SL_LINE(e, "} else if (%s) {", emit_condition(e, rest->expr));
        emit_branch(e, rest->body->body);
        rest = rest->otherwise ? rest->otherwise->body : NULL;
    }
    if (rest) {
        SL_LINE(e, "} else {");
        emit_branch(e, rest);
    }
    SL_LINE(e, "}");
}

static void record_unbounded_loop(sl_emitter *e, const sl_stmt *loop) {
    sl_span *span = &e->link->program->unbounded_loop;
    if (!span->source && loop->span.source && !loop->span.source->builtin &&
        !sl_loop_is_bounded(loop)) {
        *span = loop->span;
    }
}

static void emit_for_statement(sl_emitter *e, const sl_stmt *stmt) {
    const sl_stmt *init = stmt->init;
    const char *start = NULL;
    if (init && init->next) {
        emit_statements(e, init); /* GLSL would want them all to be of one type */
        init = NULL;
    }
    size_t names_before = e->function->in_scope.count;
    if (init) {
        start = init->kind == SL_STMT_DECLARE ? emit_declaration(e, init->variable)
                                              : sl_emit_expr(e, init->expr).text;
    }
    const char *test = stmt->expr ? sl_emit_expr(e, stmt->expr).text : "true";
    if (start || stmt->step) {
        SL_LINE(e, "for (%s; %s; %s) {", start ? start : "", test,
                stmt->step ? sl_emit_expr(e, stmt->step).text : "");
    } else {
        SL_LINE(e, "while (%s) {", test);
    }
    emit_branch(e, stmt->body->body);
    SL_LINE(e, "}");
    sl_emit_leave_scope(e, names_before);
}

/* GLSL allows nothing before the first label, and wants something after the last. */
static void emit_switch_statement(sl_emitter *e, const sl_stmt *stmt) {
    const sl_stmt *first = stmt->body->body;
    for (; first && first->kind != SL_STMT_CASE; first = first->next) {
        if (first->kind == SL_STMT_DECLARE) {
            sl_emit_declaration(e, first->variable);
        }
    }
    if (!first) {
        sl_emit_expression_statement(e, stmt->expr);
        return;
    }
    SL_LINE(e, "switch (%s) {", emit_condition(e, stmt->expr));
    if (emit_branch(e, first)->kind != SL_STMT_BREAK) {
        SL_LINE(e, "    break;");
    }
    SL_LINE(e, "}");
}

static void emit_case_label(sl_emitter *e, const sl_stmt *stmt) {
    e->function->body.depth--;
    if (stmt->expr) {
        SL_LINE(e, "case %s:", sl_emit_expr(e, stmt->expr).text);
    } else {
        SL_LINE(e, "default:");
    }
    e->function->body.depth++;
}

static void emit_return_statement(sl_emitter *e, const sl_expr *value) {
    const char *text = value ? sl_emit_argument(e, value) : NULL;
    if (value && !text) {
        sl_emit_expression_statement(e, value);
    }
    if (value && value->type->opaque) {
        sl_opaque_bindings *result = &e->function->specialization->result;
        sl_opaque_bindings objects = sl_emit_objects(e, value);
        if (*result && memcmp(*result, objects, value->type->components * sizeof *objects) != 0) {
            sl_diag_error(e->diags, SL_E_UNSUPPORTED, value->span,
                          "a function must return the same texture or sampler on every path");
        }
        *result = objects;
    }
    SL_LINE(e, "return%s%s;", text ? " " : "", text ? text : "");
}

static void emit_statement(sl_emitter *e, const sl_stmt *stmt) {
    e->span = stmt->span.source ? stmt->span : e->span;
    if (!sl_emit_enter(e)) {
        return;
    }
    switch (stmt->kind) {
    case SL_STMT_BLOCK:
        if (stmt->body) {
            SL_LINE(e, "{");
            emit_indented(e, stmt->body);
            SL_LINE(e, "}");
        }
        break;
    case SL_STMT_DECLARE: sl_emit_declaration(e, stmt->variable); break;
    case SL_STMT_EXPRESSION: sl_emit_expression_statement(e, stmt->expr); break;
    case SL_STMT_IF: emit_if_statement(e, stmt); break;
    case SL_STMT_FOR:
        record_unbounded_loop(e, stmt);
        emit_for_statement(e, stmt);
        break;
    case SL_STMT_DO:
        record_unbounded_loop(e, stmt);
        SL_LINE(e, "do {");
        emit_branch(e, stmt->body->body);
        SL_LINE(e, "} while (%s);", sl_emit_expr(e, stmt->expr).text);
        break;
    case SL_STMT_SWITCH: emit_switch_statement(e, stmt); break;
    case SL_STMT_CASE: emit_case_label(e, stmt); break;
    case SL_STMT_BREAK: SL_LINE(e, "break;"); break;
    case SL_STMT_CONTINUE: SL_LINE(e, "continue;"); break;
    case SL_STMT_DISCARD:
        sl_emit_require_fragment_stage(e, stmt->span, "discard");
        SL_LINE(e, "discard;");
        break;
    case SL_STMT_RETURN: emit_return_statement(e, stmt->expr); break;
    }
    e->nesting--;
}

void sl_emit_begin_function(sl_emitter *e, sl_function_context *function) {
    *function =
        (sl_function_context){.specialization = SL_NEW(e->arena, sl_function_specialization),
                              .body = sl_writer_create(e->arena),
                              .caller = e->function};
    function->body.depth = 1;
    e->function = function;
}

void sl_emit_end_function(sl_emitter *e, sl_span span, const char *head) {
    sl_writer text = sl_writer_create(e->arena);
    sl_writer_add_line(&text, span, "%s {", head);
    if (!e->function->caller) {
        sl_writer_append(&text, &e->prologue);
    }
    sl_writer_append(&text, &e->function->body);
    sl_writer_add_line(&text, span, "}");
    sl_writer_append_paragraph(&e->functions, &text);
    e->main_offset = e->functions.text.count - text.text.count; /* `main` is the last */
    e->function = e->function->caller;
}

static const char *emit_parameter(sl_emitter *e, const sl_variable *variable,
                                  sl_opaque_bindings *objects) {
    static const char *const qualifiers[] = {
        [SL_IN] = "", [SL_OUT] = "out ", [SL_INOUT] = "inout "};
    const sl_glsl_variable *binding = sl_emit_local(e, variable, *objects);
    *objects = binding->objects;
    if (!binding->name) {
        return NULL;
    }
    if (variable->direction == SL_OUT) {
        SL_LINE(e, "%s = %s;", binding->name, sl_emit_zero(e, variable->type));
    }
    return sl_format(e->arena, "%s%s", qualifiers[variable->direction],
                     sl_emit_declarator(e, variable->type, binding->name));
}

static sl_function_specialization *write_function(sl_emitter *e, const sl_function *function,
                                                  sl_opaque_bindings *arguments) {
    int count = (int)function->parameters.count;
    const char *result = sl_emit_type(e, function->result);
    const char *name = sl_emit_allocate_global_name(e, function->name);
    sl_span called_at = e->span;
    sl_function_context context;
    sl_emit_begin_function(e, &context);
    e->span = function->span;
    context.specialization->name = name;
    context.specialization->parameters = arguments;
    const char **parameters = SL_NEW_ARRAY(e->arena, const char *, count);
    for (int i = 0; i < count; i++) {
        parameters[i] = emit_parameter(e, function->parameters.items[i], &arguments[i]);
    }
    const sl_stmt *last = emit_statements(e, function->body->body);
    if (sl_type_has_data(function->result) && (!last || last->kind != SL_STMT_RETURN)) {
        SL_LINE(e, "return %s;", sl_emit_zero(e, function->result));
    }
    sl_emit_end_function(
        e, function->span,
        sl_format(e->arena, "%s %s", result, sl_emit_call_text(e, name, parameters, count)));
    e->span = called_at;
    return context.specialization;
}

const sl_function_specialization *sl_emit_callee(sl_emitter *e, const sl_expr *call) {
    sl_opaque_bindings *arguments = SL_NEW_ARRAY(e->arena, sl_opaque_bindings, call->operand_count);
    sl_buf key = {.arena = e->arena};
    sl_buf_add_str(&key, SL_KEY_OF(call->function));
    for (int i = 0; i < call->operand_count; i++) {
        const sl_expr *argument = call->operands[i];
        if (argument->type->opaque && (sl_expr_get_operand_direction(call, i) & SL_IN)) {
            arguments[i] = sl_emit_objects(e, argument);
            for (int k = 0; k < argument->type->components; k++) {
                sl_buf_printf(&key, "%s,", arguments[i][k] ? arguments[i][k] : "");
            }
        }
    }
    sl_function_specialization *specialization =
        sl_map_get(&e->specializations, sl_buf_to_str(&key));
    if (!specialization) {
        specialization = write_function(e, call->function, arguments);
        sl_map_put(e->arena, &e->specializations, sl_buf_to_str(&key), specialization);
    }
    return specialization;
}
