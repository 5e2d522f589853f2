#include "compiler/ir/instrumenter.h"

enum { MAX_RECORDED_ELEMENTS = 16 }; /* of an array that is assigned as a whole */

static const sl_type *get_float4(void) {
    return sl_type_vector(SL_FLOAT, 4);
}

static const sl_expr *build_float(const sl_instrumenter *in, double value) {
    return sl_build_constant(in->rewriter.arena, SL_FLOAT, value);
}

static const sl_expr *build_float4(const sl_instrumenter *in, const sl_expr *const parts[4]) {
    return sl_build_expr(in->rewriter.arena, SL_EXPR_CONSTRUCT, get_float4(), 4, parts);
}

static const sl_expr *build_select(const sl_instrumenter *in, const sl_expr *test,
                                   const sl_expr *yes, const sl_expr *no) {
    return sl_build_expr(in->rewriter.arena, SL_EXPR_SELECT, yes->type, 3,
                         (const sl_expr *[]){test, yes, no});
}

static const sl_expr *build_reduction(const sl_instrumenter *in, sl_intrinsic intrinsic,
                                      const sl_expr *flags) {
    sl_expr *expr =
        sl_build_expr(in->rewriter.arena, SL_EXPR_INTRINSIC, sl_type_vector(SL_BOOL, 1), 1, &flags);
    expr->intrinsic = intrinsic;
    return expr;
}

static const sl_expr *build_splat(const sl_instrumenter *in, const sl_type *type, double value) {
    const sl_expr *scalar = sl_build_constant(in->rewriter.arena, type->scalar, value);
    return sl_build_expr(in->rewriter.arena, SL_EXPR_CONVERT, type, 1, &scalar);
}

/* Either may be NULL. */
static const sl_expr *build_sequence(const sl_instrumenter *in, const sl_expr *first,
                                     const sl_expr *second) {
    if (!first || !second) {
        return first ? first : second;
    }
    return sl_build_expr(in->rewriter.arena, SL_EXPR_COMMA, second->type, 2,
                         (const sl_expr *[]){first, second});
}

static const sl_expr *create_global(const sl_instrumenter *in, const char *name,
                                    const sl_type *type, const sl_expr *initializer) {
    sl_variable *variable = sl_build_variable(in->rewriter.arena, name, type, SL_STORAGE_STATIC);
    variable->initializer = initializer;
    variable->written = true;
    return sl_build_read(in->rewriter.arena, variable);
}

static const sl_expr *add_parameter(sl_arena *arena, sl_function *function, const char *name,
                                    const sl_type *type, sl_direction direction,
                                    sl_semantic semantic) {
    sl_variable *parameter = sl_build_variable(arena, name, type, SL_STORAGE_PARAMETER);
    parameter->direction = direction;
    parameter->semantic = semantic;
    SL_PUSH(arena, &function->parameters, parameter);
    return sl_build_read(arena, parameter);
}

static sl_function *create_function(sl_arena *arena, const char *name, sl_span span) {
    sl_function *function = SL_NEW(arena, sl_function);
    *function = (sl_function){.name = sl_str_from_cstring(name),
                              .span = span,
                              .result = sl_type_void(),
                              .has_effects = true};
    return function;
}

static const sl_expr *read_trace_index(sl_arena *arena) {
    return sl_build_read(arena, sl_build_variable(arena, SL_TRACE_INDEX_UNIFORM,
                                                  sl_type_vector(SL_FLOAT, 1), SL_STORAGE_UNIFORM));
}

/* void record(float site, float4 value). It has no branch, since drivers inline it at every site.
 */
static const sl_function *create_record_function(const sl_instrumenter *in, sl_span span) {
    sl_arena *arena = in->rewriter.arena;
    sl_function *function = create_function(arena, "shadelab_Record", span);
    const sl_expr *site = add_parameter(arena, function, "site", sl_type_vector(SL_FLOAT, 1), SL_IN,
                                        (sl_semantic){0});
    const sl_expr *value =
        add_parameter(arena, function, "value", get_float4(), SL_IN, (sl_semantic){0});
    sl_stmt_list body = {0};
    if (in->view->mode == SL_DEBUG_NON_FINITE) {
        sl_expr *is_finite =
            sl_build_expr(arena, SL_EXPR_INTRINSIC, sl_type_vector(SL_BOOL, 4), 1, &value);
        is_finite->intrinsic = SL_INTRINSIC_IS_FINITE;
        sl_stmt_list_add_expr(
            arena, &body,
            sl_build_assign(arena, in->is_non_finite,
                            build_select(in, build_reduction(in, SL_INTRINSIC_ALL, is_finite),
                                         in->is_non_finite, sl_build_constant(arena, SL_BOOL, 1))));
    } else {
        const sl_expr *is_requested =
            sl_build_binary(arena, SL_OP_EQUAL, in->record_count, read_trace_index(arena));
        sl_stmt_list_add_expr(
            arena, &body,
            sl_build_assign(arena, in->value, build_select(in, is_requested, value, in->value)));
        sl_stmt_list_add_expr(
            arena, &body,
            sl_build_assign(arena, in->site_index,
                            build_select(in, is_requested, site, in->site_index)));
        sl_stmt_list_add_expr(
            arena, &body,
            sl_build_assign(arena, in->record_count,
                            sl_build_binary(arena, SL_OP_ADD, in->record_count, in->step)));
    }
    function->body = sl_build_block(arena, body);
    return function;
}

static const sl_expr *build_record(sl_instrumenter *in, sl_trace_site site, const sl_expr *value) {
    sl_arena *arena = in->rewriter.arena;
    const sl_expr *arguments[] = {build_float(in, (double)in->result->sites.count),
                                  sl_build_resize(arena, value, get_float4(), 0)};
    SL_PUSH(in->result_arena, &in->result->sites, site);
    sl_expr *call = sl_build_expr(arena, SL_EXPR_CALL, sl_type_void(), 2, arguments);
    call->function = in->record_function;
    call->has_effects = true;
    return call;
}

static const sl_expr *record_integers(sl_instrumenter *in, sl_trace_site site,
                                      const sl_expr *value) {
    sl_arena *arena = in->rewriter.arena;
    const sl_expr *records = NULL;
    for (int first = 0; first < value->type->columns && in->view->mode == SL_DEBUG_TRACE;
         first += 2) {
        site.first_component = first;
        site.component_count = SL_MIN(value->type->columns - first, 2);
        const sl_expr *halves[4];
        for (int i = 0; i < 2 * site.component_count; i++) {
            const sl_expr *bits =
                sl_build_resize(arena, sl_build_element(arena, value, first + i / 2),
                                sl_type_vector(SL_UINT, 1), 0);
            halves[i] = i % 2 ? sl_build_binary(arena, SL_OP_SHIFT_RIGHT, bits,
                                                sl_build_constant(arena, SL_UINT, 16))
                              : sl_build_binary(arena, SL_OP_BIT_AND, bits,
                                                sl_build_constant(arena, SL_UINT, UINT16_MAX));
        }
        int count = 2 * site.component_count;
        records = build_sequence(
            in, records,
            build_record(in, site,
                         sl_build_expr(arena, SL_EXPR_CONSTRUCT, sl_type_vector(SL_UINT, count),
                                       count, halves)));
    }
    return records;
}

/* Code that records every number in `value`, which has no side effects; NULL if it has none. */
static const sl_expr *record_value(sl_instrumenter *in, sl_trace_site site, const sl_expr *value) {
    sl_arena *arena = in->rewriter.arena;
    const sl_type *type = value->type;
    const sl_expr *records = NULL;
    sl_trace_site part = site;
    part.scalar = type->scalar;
    part.component_count = type->columns;
    if (type->kind == SL_TYPE_SCALAR || type->kind == SL_TYPE_VECTOR) {
        return type->scalar == SL_INT || type->scalar == SL_UINT ? record_integers(in, part, value)
                                                                 : build_record(in, part, value);
    }
    for (int i = 0; type->kind == SL_TYPE_MATRIX && i < type->rows; i++) {
        part.first_component = i * type->columns;
        records =
            build_sequence(in, records, build_record(in, part, sl_build_element(arena, value, i)));
    }
    for (int i = 0; type->kind == SL_TYPE_ARRAY && i < SL_MIN(type->length, MAX_RECORDED_ELEMENTS);
         i++) {
        part.name = sl_format(in->result_arena, "%s[%d]", site.name, i);
        records =
            build_sequence(in, records, record_value(in, part, sl_build_element(arena, value, i)));
    }
    for (size_t i = 0; i < type->fields.count; i++) {
        part.name = sl_format(in->result_arena, "%s.%.*s", site.name,
                              SL_STR_ARG(type->fields.items[i].name));
        records = build_sequence(in, records,
                                 record_value(in, part, sl_build_field(arena, value, (int)i)));
    }
    return records;
}

static const char *format_lvalue(sl_arena *arena, const sl_expr *lvalue) {
    sl_constant constant;
    if (lvalue->kind == SL_EXPR_VARIABLE) {
        return sl_str_copy(arena, lvalue->variable->name);
    }
    if (lvalue->kind == SL_EXPR_FIELD) {
        const sl_expr *owner = lvalue->operands[0];
        return sl_format(arena, "%s.%.*s", format_lvalue(arena, owner),
                         SL_STR_ARG(owner->type->fields.items[lvalue->field].name));
    }
    if (lvalue->kind == SL_EXPR_INDEX) {
        return sl_format(arena, "%s[%s]", format_lvalue(arena, lvalue->operands[0]),
                         format_lvalue(arena, lvalue->operands[1]));
    }
    return sl_expr_fold(lvalue, &constant) ? sl_format(arena, "%.0f", constant.values[0]) : "...";
}

/* The checker's temporaries, and locals of built-in macros, are not spelled at their spans. */
static bool is_visible_to_user(const sl_variable *variable) {
    sl_span span = variable->span;
    return variable->storage == SL_STORAGE_PARAMETER || variable->storage == SL_STORAGE_UNIFORM ||
           (span.source &&
            sl_str_equal(variable->name,
                         (sl_str){span.source->text.data + span.offset, span.length}));
}

static sl_trace_site create_site(const sl_instrumenter *in, sl_trace_site_kind kind, sl_span span,
                                 const char *name) {
    return (sl_trace_site){kind, span, name,
                           sl_str_copy(in->result_arena, in->rewriter.function->name)};
}

/* A write to part of a vector or matrix reports all of it. */
static const sl_expr *record_write(sl_instrumenter *in, const sl_expr *lvalue, sl_span span) {
    while (sl_expr_is_member_access(lvalue) &&
           (lvalue->has_effects || sl_type_is_numeric(lvalue->operands[0]->type))) {
        lvalue = lvalue->operands[0];
    }
    const sl_variable *variable = sl_expr_find_root_variable(lvalue);
    if (!sl_span_is_user_source(span) || !variable || !is_visible_to_user(variable)) {
        return NULL;
    }
    return record_value(
        in, create_site(in, SL_SITE_ASSIGNMENT, span, format_lvalue(in->result_arena, lvalue)),
        lvalue);
}

static const sl_expr *keep_expr(sl_rewriter *rewriter, const sl_expr *expr, bool is_value_used) {
    (void)rewriter;
    (void)is_value_used;
    return expr;
}

static bool disables_discard(const sl_instrumenter *in) {
    return in->view->mode == SL_DEBUG_TRACE || in->view->mode == SL_DEBUG_COVERAGE;
}

static const sl_expr *trace_expr(sl_rewriter *rewriter, const sl_expr *expr, bool is_value_used) {
    sl_instrumenter *in = (sl_instrumenter *)rewriter;
    sl_arena *arena = rewriter->arena;
    if (expr->kind == SL_EXPR_INTRINSIC && expr->intrinsic == SL_INTRINSIC_CLIP &&
        disables_discard(in)) {
        const sl_expr *value = expr->operands[0];
        const sl_expr *is_negative =
            sl_build_binary(arena, SL_OP_LESS, value, build_splat(in, value->type, 0));
        return sl_build_assign(arena, in->step,
                               build_select(in, build_reduction(in, SL_INTRINSIC_ANY, is_negative),
                                            build_float(in, 0), in->step));
    }
    if (expr->kind == SL_EXPR_CALL && !expr->has_effects &&
        sl_span_is_user_source(expr->function->span)) {
        sl_expr *call = sl_copy(arena, expr, 1, sizeof *expr);
        call->has_effects = true; /* it now writes records */
        return call;
    }
    bool needs_result = is_value_used && expr->type->kind != SL_TYPE_VOID;
    const sl_expr *records = NULL;
    for (int i = 0;
         expr->has_effects && !(needs_result && expr->type->opaque) && i < expr->operand_count;
         i++) {
        if (expr->operands[i] && sl_expr_get_operand_direction(expr, i) & SL_OUT) {
            records = build_sequence(in, records, record_write(in, expr->operands[i], expr->span));
        }
    }
    if (!records || !needs_result) {
        return build_sequence(in, expr, records);
    }
    const sl_expr *result = create_global(in, "shadelab_Result", expr->type, NULL);
    return build_sequence(in, build_sequence(in, sl_build_assign(arena, result, expr), records),
                          result);
}

static void trace_statement(sl_rewriter *rewriter, sl_stmt stmt, sl_stmt_list *out) {
    sl_instrumenter *in = (sl_instrumenter *)rewriter;
    sl_arena *arena = rewriter->arena;
    if (stmt.kind == SL_STMT_DISCARD && disables_discard(in)) {
        /* Execution continues, so that neighboring pixels keep their derivatives. */
        sl_stmt_list_add_expr(arena, out, sl_build_assign(arena, in->step, build_float(in, 0)));
        if (rewriter->loop_depth > 0) {
            sl_stmt_list_add(arena, out, (sl_stmt){.kind = SL_STMT_BREAK});
        }
        return;
    }
    if (stmt.kind == SL_STMT_RETURN && stmt.expr && sl_type_is_numeric(stmt.expr->type) &&
        sl_span_is_user_source(stmt.span)) {
        sl_variable *result = sl_build_variable(arena, "result", stmt.expr->type, SL_STORAGE_LOCAL);
        result->initializer = stmt.expr;
        stmt.expr = sl_build_read(arena, result);
        sl_stmt_list_add(arena, out,
                         (sl_stmt){.kind = SL_STMT_DECLARE, .span = stmt.span, .variable = result});
        sl_stmt_list_add_expr(
            arena, out,
            record_value(in, create_site(in, SL_SITE_RETURN, stmt.span, "return"), stmt.expr));
    }
    sl_stmt_list_add(arena, out, stmt);
    if (stmt.kind == SL_STMT_DECLARE && stmt.variable->initializer) {
        sl_stmt_list_add_expr(
            arena, out, record_write(in, sl_build_read(arena, stmt.variable), stmt.variable->span));
    }
}

static void record_inputs(sl_instrumenter *in, const sl_signature *signatures, sl_stmt_list *body) {
    sl_arena *arena = in->rewriter.arena;
    const sl_signature *fragment = &signatures[SL_STAGE_FRAGMENT];
    const sl_signature *previous = fragment - 1;
    while (!previous->entry) {
        previous--;
    }
    for (size_t i = 0; i < fragment->inputs.count; i++) {
        const sl_stage_variable *input = &fragment->inputs.items[i];
        sl_trace_site site = {SL_SITE_SYSTEM_VALUE, input->span,
                              format_lvalue(in->result_arena, input->lvalue),
                              .semantic = sl_strdup(in->result_arena, input->semantic)};
        if (input->role == SL_PORT_VARYING) {
            const sl_stage_variable *output =
                sl_stage_variables_find(&previous->outputs, input->semantic);
            site.kind = output && sl_stage_writes_output(arena, previous, output)
                            ? SL_SITE_VARYING
                            : SL_SITE_UNWRITTEN_VARYING;
        }
        sl_stmt_list_add_expr(arena, body, record_value(in, site, input->lvalue));
    }
}

/* Gives `wrapper` the inputs of the original entry point, and declares that one's outputs. */
static void declare_entry_variables(sl_arena *arena, const sl_signature *fragment,
                                    sl_function *wrapper, sl_stmt_list *body) {
    for (size_t i = 0; i < fragment->locals.count; i++) {
        sl_variable *local =
            (sl_variable *)fragment->locals.items[i]; /* the signature's own copy */
        if (local->direction & SL_IN) {
            local->storage = SL_STORAGE_PARAMETER;
            local->direction = SL_IN;
            SL_PUSH(arena, &wrapper->parameters, local);
        } else {
            sl_stmt_list_add(arena, body, (sl_stmt){.kind = SL_STMT_DECLARE, .variable = local});
        }
    }
}

static void add_output(sl_arena *arena, sl_function *wrapper, sl_stmt_list *body,
                       sl_semantic semantic, const sl_expr *value) {
    const sl_expr *output = add_parameter(arena, wrapper, "output", value->type, SL_OUT, semantic);
    sl_stmt_list_add_expr(arena, body, sl_build_assign(arena, output, value));
}

/* Returns the wrapper's value for target 0, given the shader's own. */
static const sl_expr *finish_wrapper(sl_instrumenter *in, sl_function *wrapper, sl_stmt_list *body,
                                     const sl_expr *color) {
    sl_arena *arena = in->rewriter.arena;
    const sl_expr *zero = build_float(in, 0);
    const sl_expr *one = build_float(in, 1);
    switch (in->view->mode) {
    case SL_DEBUG_WATCH: return in->value;
    case SL_DEBUG_NON_FINITE:
        sl_stmt_list_add_expr(arena, body, build_record(in, (sl_trace_site){0}, color));
        return build_select(in, in->is_non_finite,
                            build_float4(in, (const sl_expr *[]){one, zero, one, one}), color);
    case SL_DEBUG_COVERAGE:
        return sl_build_resize(arena,
                               add_parameter(arena, wrapper, "primitive", sl_type_vector(SL_INT, 1),
                                             SL_IN, (sl_semantic){"SV_PRIMITIVEID"}),
                               get_float4(), 0);
    default: break;
    }
    const sl_expr *position =
        add_parameter(arena, wrapper, "position", get_float4(), SL_IN, (sl_semantic){"VPOS"});
    add_output(arena, wrapper, body, (sl_semantic){"SV_TARGET", 1},
               build_float4(in, (const sl_expr *[]){in->record_count, in->step,
                                                    sl_build_element(arena, position, 2),
                                                    in->site_index}));
    return build_select(in, sl_build_binary(arena, SL_OP_LESS, read_trace_index(arena), zero),
                        color, in->value);
}

static const sl_function *create_wrapper(sl_instrumenter *in, const sl_signature *signatures) {
    sl_arena *arena = in->rewriter.arena;
    const sl_signature *fragment = &signatures[SL_STAGE_FRAGMENT];
    sl_function *wrapper = create_function(arena, "shadelab_Debug", fragment->entry->span);
    const sl_stage_variable *depth =
        sl_stage_variables_find_role(&fragment->outputs, SL_PORT_DEPTH);
    const sl_stage_variable *target = sl_stage_variables_find(&fragment->outputs, "SV_TARGET0");
    sl_stmt_list body = {0};
    if (in->view->mode != SL_DEBUG_COVERAGE || depth) {
        declare_entry_variables(arena, fragment, wrapper, &body);
        if (in->view->mode == SL_DEBUG_TRACE) {
            record_inputs(in, signatures, &body);
        }
        sl_stmt_list_add_expr(arena, &body, fragment->call);
    }
    if (depth) {
        add_output(arena, wrapper, &body, (sl_semantic){"SV_DEPTH"}, depth->lvalue);
    }
    const sl_expr *color = target ? sl_build_resize(arena, target->lvalue, get_float4(), 1)
                                  : build_splat(in, get_float4(), 0);
    add_output(arena, wrapper, &body, (sl_semantic){"SV_TARGET"},
               finish_wrapper(in, wrapper, &body, color));
    wrapper->body = sl_build_block(arena, body);
    return wrapper;
}

bool sl_instrument_program(sl_arena *arena, sl_arena *scratch, const sl_debug_view *view,
                           sl_program_desc *desc, sl_instrumentation *result) {
    bool is_watch = view->mode == SL_DEBUG_WATCH;
    sl_instrumenter in = {{scratch, is_watch ? keep_expr : trace_expr,
                           is_watch ? sl_watch_statement : trace_statement},
                          view,
                          arena,
                          result};
    const sl_type *scalar = sl_type_vector(SL_FLOAT, 1);
    in.value = create_global(&in, "shadelab_Value", get_float4(),
                             sl_build_resize(scratch, build_float(&in, 0), get_float4(), 1));
    in.is_non_finite = create_global(&in, "shadelab_IsNonFinite", sl_type_vector(SL_BOOL, 1), NULL);
    in.record_count = create_global(&in, "shadelab_RecordCount", scalar, NULL);
    in.site_index = create_global(&in, "shadelab_SiteIndex", scalar, NULL);
    in.step = create_global(&in, "shadelab_Step", scalar, build_float(&in, 1));
    in.record_function = create_record_function(&in, desc->span);

    sl_program_desc rewritten = *desc;
    sl_function *entry =
        (sl_function *)sl_rewrite_function(&in.rewriter, desc->entries[SL_STAGE_FRAGMENT]);
    entry->has_effects = true;
    rewritten.entries[SL_STAGE_FRAGMENT] = entry;
    sl_signature signatures[SL_STAGE_COUNT];
    sl_diags *diags = sl_diags_create();
    bool is_valid = sl_signatures_create(scratch, &rewritten, signatures, diags);
    sl_diags_destroy(diags);
    if (!is_valid || (is_watch && !in.is_watch_found)) {
        return false;
    }
    result->can_isolate_primitive =
        !desc->entries[SL_STAGE_GEOMETRY] && !desc->entries[SL_STAGE_HULL] &&
        !sl_stage_variables_find_role(&signatures[SL_STAGE_FRAGMENT].inputs, SL_PORT_PRIMITIVE_ID);
    desc->entries[SL_STAGE_FRAGMENT] = create_wrapper(&in, signatures);
    return true;
}
