/* parse_stmt.c: the grammar of statements. */
#include "compiler/hlsl/strict_rules.h"

static void parse_statement(sl_checker *c, sl_stmts *out);

static bool variables_outlive(const sl_stmt *loop) {
    for (const sl_stmt *init = loop->init; init; init = init->next) {
        bool is_plain = init->kind == SL_STMT_DECLARE ||
                        (init->kind == SL_STMT_EXPRESSION && init == loop->init && !init->next);
        if (!is_plain || (init->variable && ((sl_variable_info *)init->variable)->outlives_loop)) {
            return true;
        }
    }
    return false;
}

/* In HLSL a `for` declares its variables in the block around it. Where that shows, they move. */
static sl_stmts hoist_loop_variables(sl_stmts list) {
    sl_stmts hoisted = {0};
    for (sl_stmt *stmt = list.first; stmt; stmt = (sl_stmt *)stmt->next) {
        if (stmt->kind == SL_STMT_FOR && variables_outlive(stmt)) {
            for (sl_stmt *init = (sl_stmt *)stmt->init; init; init = (sl_stmt *)init->next) {
                sl_stmts_add(&hoisted, init);
            }
            stmt->init = NULL;
        }
        sl_stmts_add(&hoisted, stmt);
    }
    return hoisted;
}

sl_stmts sl_parse_statements(sl_checker *c) {
    sl_stmts list = {0};
    while (sl_is_before(c, SL_P_CLOSE_BRACE)) {
        const sl_token *start = c->at;
        parse_statement(c, &list);
        sl_recover(c, start);
    }
    return hoist_loop_variables(list);
}

/* body = "{" {statement} "}" | statement. Either is a block with its own scope. */
static sl_stmt *parse_block(sl_checker *c) {
    sl_span at = c->at->span;
    sl_stmts list = {0};
    sl_scope_open(c);
    if (sl_accept(c, SL_P_OPEN_BRACE)) {
        list = sl_parse_statements(c);
        sl_expect(c, SL_P_CLOSE_BRACE);
    } else {
        parse_statement(c, &list);
        list = hoist_loop_variables(list);
    }
    sl_scope_close(c);
    return sl_make_block(c, list, at);
}

static const sl_stmt *parse_loop_body(sl_checker *c) {
    c->body.loops++;
    const sl_stmt *block = parse_block(c);
    c->body.loops--;
    return block;
}

static const sl_expr *convert_to_scalar(sl_checker *c, const sl_expr *value, sl_scalar scalar) {
    if (value->type->kind == SL_TYPE_VECTOR || value->type->kind == SL_TYPE_MATRIX) {
        sl_diag *diag = sl_check_error(c, SL_E_INVALID_OPERANDS, value->span,
                                       "condition has type %s, expected a scalar",
                                       sl_type_format_name(c->arena, value->type));
        sl_diag_help(diag, "combine its components with any(...) or all(...)");
    }
    return sl_convert(c, value, sl_type_vector(scalar, 1));
}

static const sl_expr *parse_parenthesized(sl_checker *c) {
    sl_expect(c, SL_P_OPEN_PAREN);
    const sl_expr *value = sl_parse_expression(c);
    sl_expect(c, SL_P_CLOSE_PAREN);
    return value;
}

static bool is_at_declaration(sl_checker *c) {
    if (sl_is_at_modifier(c) || sl_token_get_keyword(c, c->at) == SL_KW_TYPEDEF) {
        return true;
    }
    if (sl_is_at_type(c)) {
        const sl_token *last = NULL;
        sl_lookup_path(c, &last);
        return last == c->end || last[1].punct != SL_P_OPEN_PAREN;
    }
    /* Two names in a row can only be a declaration, with a misspelt type. */
    return c->at->kind == SL_TOKEN_NAME && sl_token_get_keyword(c, c->at) == SL_KW_NONE &&
           sl_peek(c)->kind == SL_TOKEN_NAME && !sl_lookup(c, c->at->atom);
}

/* simple = local | [expression] ";" */
static void parse_simple_statement(sl_checker *c, bool counts_loop, sl_stmts *out) {
    if (is_at_declaration(c)) {
        sl_parse_local(c, counts_loop, out);
    } else if (!sl_accept(c, SL_P_SEMICOLON)) {
        sl_stmt stmt = {.kind = SL_STMT_EXPRESSION, .span = c->at->span};
        stmt.expr = sl_parse_expression(c);
        sl_stmts_add(out, sl_make_stmt(c, stmt));
        sl_expect(c, SL_P_SEMICOLON);
    }
}

/* if = "if" "(" expression ")" body ["else" body] */
static void parse_if_statement(sl_checker *c, sl_stmt *stmt) {
    stmt->expr = convert_to_scalar(c, parse_parenthesized(c), SL_BOOL);
    stmt->body = parse_block(c);
    if (sl_accept_keyword(c, SL_KW_ELSE)) {
        stmt->otherwise = parse_block(c);
    }
}

/* for = "for" "(" simple [expression] ";" [expression] ")" body */
static void parse_for_statement(sl_checker *c, sl_stmt *stmt) {
    sl_stmts init = {0};
    sl_expect(c, SL_P_OPEN_PAREN);
    parse_simple_statement(c, true, &init);
    stmt->init = init.first;
    if (c->at->punct != SL_P_SEMICOLON) {
        stmt->expr = convert_to_scalar(c, sl_parse_expression(c), SL_BOOL);
    }
    sl_expect(c, SL_P_SEMICOLON);
    if (c->at->punct != SL_P_CLOSE_PAREN) {
        stmt->step = sl_parse_expression(c);
    }
    sl_expect(c, SL_P_CLOSE_PAREN);
    stmt->body = parse_loop_body(c);
    for (const sl_stmt *each = init.first; each; each = each->next) {
        if (each->variable) {
            ((sl_variable_info *)each->variable)->loop_ended = true;
        }
    }
}

/* while = "while" "(" expression ")" body */
static void parse_while_statement(sl_checker *c, sl_stmt *stmt) {
    stmt->expr = convert_to_scalar(c, parse_parenthesized(c), SL_BOOL);
    stmt->body = parse_loop_body(c);
}

/* do = "do" body "while" "(" expression ")" ";" */
static void parse_do_statement(sl_checker *c, sl_stmt *stmt) {
    stmt->body = parse_loop_body(c);
    if (!sl_accept_keyword(c, SL_KW_WHILE)) {
        sl_report_syntax_error(c, "'while'");
    }
    stmt->expr = convert_to_scalar(c, parse_parenthesized(c), SL_BOOL);
    sl_expect(c, SL_P_SEMICOLON);
}

/* label = ("case" expression | "default") ":" */
static sl_stmt *parse_label(sl_checker *c, const sl_type *type, sl_map *seen) {
    sl_stmt *stmt = sl_make_stmt(c, (sl_stmt){.kind = SL_STMT_CASE, .span = c->at->span});
    sl_str key = sl_str_from_cstring("default");
    if (sl_token_get_keyword(c, sl_advance(c)) == SL_KW_CASE) {
        int value = 0;
        bool known = sl_fold_integer(c, sl_parse_expression(c), "a case", &value);
        stmt->expr = sl_make_constant(c, type->base, value, stmt->span);
        key = known ? SL_KEY_OF(stmt->expr->value) : SL_KEY_OF(stmt->span);
    }
    if (sl_map_get(seen, key)) {
        sl_check_error(c, SL_E_REDEFINITION, stmt->span, "duplicate case label in switch");
    }
    sl_map_put(c->arena, seen, key, stmt);
    sl_expect(c, SL_P_COLON);
    return stmt;
}

static bool is_at_label(const sl_checker *c) {
    sl_hlsl_keyword keyword = sl_token_get_keyword(c, c->at);
    return keyword == SL_KW_CASE || keyword == SL_KW_DEFAULT;
}

typedef struct jump_finder {
    sl_visitor visitor;
    bool found;
} jump_finder;

static bool find_jump(sl_visitor *visitor, const sl_stmt *stmt) {
    jump_finder *finder = (jump_finder *)visitor;
    finder->found |= stmt->kind == SL_STMT_BREAK || stmt->kind == SL_STMT_CONTINUE ||
                     stmt->kind == SL_STMT_RETURN;
    return !finder->found && stmt->body;
}

/* Only an empty case may lead into the next. FXC judges that after it has worked out constant
 * conditions, so here any jump at all will do. */
static void reject_fallthrough(sl_checker *c, const sl_stmt *last_label) {
    jump_finder finder = {.visitor = {.stmt = find_jump}};
    if (last_label && last_label->next) {
        sl_walk_stmts(&finder.visitor, last_label->next);
        if (!finder.found) {
            sl_defer_error(c, SL_E_CASE_FALLTHROUGH, last_label->span,
                           "a non-empty case must end with 'break' or 'return'");
        }
    }
}

/* switch = "switch" "(" expression ")" "{" {label {statement}} "}" */
static void parse_switch_statement(sl_checker *c, sl_stmt *stmt) {
    const sl_expr *value = parse_parenthesized(c);
    sl_scalar scalar = value->type->scalar == SL_UINT ? SL_UINT : SL_INT;
    stmt->expr = convert_to_scalar(c, value, scalar);
    sl_expect(c, SL_P_OPEN_BRACE);
    if (sl_is_before(c, SL_P_CLOSE_BRACE) && !is_at_label(c)) {
        sl_report_syntax_error(c, "'case'");
    }
    sl_stmts list = {0};
    sl_map seen = {0};
    const sl_stmt *last_label = NULL;
    sl_scope_open(c);
    c->body.switches++;
    while (sl_is_before(c, SL_P_CLOSE_BRACE)) {
        const sl_token *start = c->at;
        if (is_at_label(c)) {
            reject_fallthrough(c, last_label);
            sl_stmts_add(&list, parse_label(c, sl_type_vector(scalar, 1), &seen));
            last_label = list.last;
        } else {
            parse_statement(c, &list);
        }
        sl_recover(c, start);
    }
    reject_fallthrough(c, last_label);
    if (last_label && !last_label->next) {
        sl_report_strict(c, SL_E_INVALID_DECLARATION, last_label->span,
                         "the last case of a switch must end with 'break' or 'return'");
    }
    c->body.switches--;
    sl_scope_close(c);
    sl_expect(c, SL_P_CLOSE_BRACE);
    stmt->body = sl_make_block(c, hoist_loop_variables(list), stmt->span);
}

/* jump = ("break" | "continue" | "discard") ";" */
static void parse_jump_statement(sl_checker *c, sl_stmt *stmt) {
    if (stmt->kind == SL_STMT_DISCARD) {
        c->body.info->has_side_effects = true;
    } else if (stmt->kind == SL_STMT_CONTINUE && !c->body.loops) {
        sl_check_error(c, SL_E_MISPLACED_CONSTRUCT, stmt->span, "'continue' must be inside a loop");
    } else if (!c->body.loops && !c->body.switches) {
        sl_check_error(c, SL_E_MISPLACED_CONSTRUCT, stmt->span,
                       "'break' must be inside a loop or a switch");
    }
    sl_expect(c, SL_P_SEMICOLON);
}

/* return = "return" [expression] ";" */
static void parse_return_statement(sl_checker *c, sl_stmt *stmt) {
    const sl_function *function = &c->body.info->function;
    bool wants_value = function->result->kind != SL_TYPE_VOID;
    const sl_expr *value = c->at->punct == SL_P_SEMICOLON ? NULL : sl_parse_expression(c);
    if (value && wants_value) {
        stmt->expr = sl_convert(c, value, function->result);
        c->body.returns_value = true;
    } else if (value && !sl_is_invalid(value)) {
        sl_check_error(c, SL_E_INVALID_RETURN, value->span,
                       "void function '%.*s' cannot return a value", SL_STR_ARG(function->name));
    } else if (wants_value) {
        sl_defer_missing_return(c, stmt->span);
    }
    sl_expect(c, SL_P_SEMICOLON);
}

/* `[unroll(n)]` is more than a hint: FXC makes n copies of the body, and the loop ends there. */
static void limit_iterations(sl_checker *c, sl_stmt *loop, int limit, sl_stmts *out) {
    sl_span at = loop->span;
    sl_variable counter = {.name = sl_str_from_cstring("rounds"),
                           .type = sl_type_vector(SL_INT, 1),
                           .storage = SL_STORAGE_LOCAL,
                           .span = at,
                           .initializer = sl_make_constant(c, SL_BASE_INT, 0, at)};
    const sl_variable *variable = &sl_make_variable(c, counter)->variable;
    sl_stmts_add(
        out, sl_make_stmt(c, (sl_stmt){.kind = SL_STMT_DECLARE, .span = at, .variable = variable}));
    const sl_expr *rounds = sl_make_reference(c, variable, at);
    const sl_expr *goes_on =
        sl_check_binary(c, SL_OP_LESS, rounds, sl_make_constant(c, SL_BASE_INT, limit, at), at);
    loop->expr = loop->expr ? sl_check_binary(c, SL_OP_AND, loop->expr, goes_on, at) : goes_on;
    loop->step =
        sl_make_sequence(c, loop->step, sl_check_unary(c, SL_OP_POST_INCREMENT, rounds, at));
}

static const struct {
    void (*parse)(sl_checker *c, sl_stmt *stmt); /* from after the keyword */
    sl_stmt_kind kind;
} keyword_statements[SL_KW_COUNT] = {
    [SL_KW_IF] = {parse_if_statement, SL_STMT_IF},
    [SL_KW_FOR] = {parse_for_statement, SL_STMT_FOR},
    [SL_KW_WHILE] = {parse_while_statement, SL_STMT_FOR},
    [SL_KW_DO] = {parse_do_statement, SL_STMT_DO},
    [SL_KW_SWITCH] = {parse_switch_statement, SL_STMT_SWITCH},
    [SL_KW_BREAK] = {parse_jump_statement, SL_STMT_BREAK},
    [SL_KW_CONTINUE] = {parse_jump_statement, SL_STMT_CONTINUE},
    [SL_KW_DISCARD] = {parse_jump_statement, SL_STMT_DISCARD},
    [SL_KW_RETURN] = {parse_return_statement, SL_STMT_RETURN},
};

/* statement = attributes (body | if | for | while | do | switch | jump | return | simple) */
static void parse_statement(sl_checker *c, sl_stmts *out) {
    if (!sl_checker_enter_nesting(c)) {
        return;
    }
    sl_attributes attributes = sl_parse_attributes(c);
    sl_hlsl_keyword keyword = sl_token_get_keyword(c, c->at);
    if (keyword_statements[keyword].parse) {
        sl_stmt stmt = {.kind = keyword_statements[keyword].kind, .span = sl_advance(c)->span};
        stmt.loop_hint = attributes.loop_hint;
        keyword_statements[keyword].parse(c, &stmt);
        if (stmt.kind == SL_STMT_FOR && attributes.unroll_count > 0) {
            limit_iterations(c, &stmt, attributes.unroll_count, out);
        }
        sl_stmts_add(out, sl_make_stmt(c, stmt));
    } else if (c->at->punct == SL_P_OPEN_BRACE) {
        sl_stmts_add(out, parse_block(c));
    } else {
        parse_simple_statement(c, false, out);
    }
    sl_checker_leave_nesting(c);
}
