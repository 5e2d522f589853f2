/* calls.c: chooses among overloads, and passes arguments in and out. */
#include "compiler/hlsl/strict_rules.h"

enum { MAX_LISTED_OVERLOADS = 6 };

static void add_argument_types(sl_checker *c, const sl_call *call, sl_buf *text) {
    for (size_t i = 0; i < call->arguments.count; i++) {
        sl_buf_add(text, i ? ", " : "");
        sl_buf_add(text, sl_type_format_name(c->arena, call->arguments.items[i]->type));
    }
}

static sl_diag *report_call(sl_checker *c, const sl_call *call, sl_span at, const char *verdict) {
    sl_buf types = {.arena = c->arena};
    add_argument_types(c, call, &types);
    return sl_check_error(c, SL_E_NO_MATCHING_OVERLOAD, at, "'%s' %s (%s)",
                          call->name->atom->text.data, verdict, sl_buf_to_str(&types).data);
}

sl_diag *sl_report_arguments(sl_checker *c, const sl_call *call) {
    return report_call(c, call, call->name->span, "cannot be called with");
}

sl_diag *sl_report_no_method(sl_checker *c, const sl_call *call) {
    return sl_check_error(c, SL_E_UNKNOWN_MEMBER, call->name->span, "%s has no method '%s'",
                          sl_type_format_name(c->arena, call->object->type),
                          call->name->atom->text.data);
}

const char *sl_format_signature(sl_checker *c, const sl_function_info *info) {
    static const char *const directions[] = {
        [SL_IN] = "", [SL_OUT] = "out ", [SL_INOUT] = "inout "};
    const sl_function *function = &info->function;
    sl_buf text = {.arena = c->arena};
    sl_buf_printf(&text, "%.*s(", SL_STR_ARG(function->name));
    for (size_t i = info->is_method; i < function->parameters.count; i++) {
        const sl_variable *parameter = function->parameters.items[i];
        sl_buf_printf(&text, "%s%s%s %.*s", i > info->is_method ? ", " : "",
                      directions[parameter->direction],
                      sl_type_format_name(c->arena, parameter->type), SL_STR_ARG(parameter->name));
    }
    sl_buf_add_char(&text, ')');
    return sl_buf_to_str(&text).data;
}

static void report_overloads(sl_checker *c, const sl_symbol_binding *first, const sl_call *call,
                             const char *verdict) {
    /* When generated code cannot call the user's function, that function is what must change. */
    sl_span declared = first->function->function.span;
    bool blame_callee = !sl_span_is_user_code(call->name->span) && sl_span_is_user_code(declared);
    sl_diag *diag = report_call(c, call, blame_callee ? declared : call->name->span, verdict);
    const sl_symbol_binding *overload = first;
    for (int i = 0; diag && overload && i < MAX_LISTED_OVERLOADS; i++) {
        sl_diag_help(diag, "candidate: %s", sl_format_signature(c, overload->function));
        overload = sl_find_next_overload(c, overload);
    }
}

static uint64_t compute_argument_cost(const sl_type *given, const sl_variable *parameter) {
    if (parameter->type->kind == SL_TYPE_ERROR) {
        return 0;
    }
    if ((parameter->direction & SL_OUT) && given->components > parameter->type->components &&
        sl_type_is_numeric(given)) {
        return SL_COST_IMPOSSIBLE;
    }
    uint64_t in =
        parameter->direction & SL_IN ? sl_compute_conversion_cost(given, parameter->type) : 0;
    uint64_t out =
        parameter->direction & SL_OUT ? sl_compute_conversion_cost(parameter->type, given) : 0;
    return SL_MAX(in, out);
}

static uint64_t compute_overload_cost(const sl_function_info *info, const sl_exprs *arguments) {
    sl_variable *const *parameters = info->function.parameters.items;
    size_t count = info->function.parameters.count;
    size_t given = info->is_method + arguments->count;
    if (given > count || (given < count && !parameters[given]->initializer)) {
        return SL_COST_IMPOSSIBLE;
    }
    uint64_t total = 0;
    for (size_t i = 0; i < arguments->count; i++) {
        uint64_t cost =
            compute_argument_cost(arguments->items[i]->type, parameters[info->is_method + i]);
        if (cost == SL_COST_IMPOSSIBLE) {
            return cost;
        }
        total += cost;
    }
    return total;
}

typedef struct choice {
    sl_function_info *best; /* NULL if none fits */
    uint64_t cost;
    bool tied;
} choice;

static choice choose_overload(sl_checker *c, const sl_symbol_binding *first,
                              const sl_exprs *arguments) {
    choice chosen = {.cost = SL_COST_IMPOSSIBLE};
    for (const sl_symbol_binding *each = first; each; each = sl_find_next_overload(c, each)) {
        uint64_t cost = compute_overload_cost(each->function, arguments);
        sl_checker_consume_budget(c, arguments->count);
        if (cost < chosen.cost) {
            chosen = (choice){.best = each->function, .cost = cost};
        } else if (cost == chosen.cost && chosen.best) {
            chosen.tied = true;
        }
    }
    return chosen;
}

static const sl_expr *copy_back(sl_checker *c, const sl_expr *place, const sl_expr *temporary) {
    if (!sl_type_inherits(place->type->parent, temporary->type)) {
        return sl_make_store(c, place, sl_convert(c, temporary, place->type));
    }
    const sl_expr *stores = NULL;
    for (int i = 0; i < (int)temporary->type->fields.count; i++) {
        const sl_expr *field = sl_make_part(c, place, i);
        stores =
            sl_make_sequence(c, stores, sl_make_store(c, field, sl_make_part(c, temporary, i)));
    }
    return stores;
}

/* GLSL converts nothing on the way out, so such an argument goes through a temporary. */
const sl_expr *sl_make_call(sl_checker *c, sl_expr node, const sl_type *const *types) {
    const sl_expr *before = NULL;
    const sl_expr *after = NULL;
    for (int i = 0; i < node.operand_count; i++) {
        const sl_expr *argument = node.operands[i];
        sl_direction direction = sl_expr_get_operand_direction(&node, i);
        if (direction == SL_IN || types[i]->kind == SL_TYPE_STREAM) {
            node.operands[i] = sl_convert(c, argument, types[i]);
            continue;
        }
        if (!sl_check_writable(c, argument)) {
            return sl_get_invalid_expr();
        }
        if (sl_type_equal(argument->type, types[i]) && argument->kind != SL_EXPR_MATRIX_SWIZZLE) {
            continue;
        }
        argument = sl_expr_stabilize_lvalue(c, argument, &before);
        const sl_expr *temporary = sl_make_temporary(c, types[i], argument->span);
        if (direction & SL_IN) {
            const sl_expr *copy = sl_make_store(c, temporary, sl_convert(c, argument, types[i]));
            before = sl_make_sequence(c, before, copy);
        }
        after = sl_make_sequence(c, after, copy_back(c, argument, temporary));
        node.operands[i] = temporary;
    }
    const sl_expr *call = sl_make(c, node);
    if (after && node.type->kind != SL_TYPE_VOID) {
        const sl_expr *result = sl_make_temporary(c, node.type, node.span);
        call = sl_make_store(c, result, call);
        after = sl_make_sequence(c, after, result);
    }
    return sl_make_sequence(c, sl_make_sequence(c, before, call), after);
}

/* The object of a method: the one before the dot, or that of the method that calls it. */
static const sl_expr *find_method_object(sl_checker *c, const sl_function_info *method,
                                         const sl_call *call, const sl_expr **setup) {
    const sl_variable *self = method->function.parameters.items[0];
    const sl_expr *object = call->object;
    if (!object && c->body.info && c->body.info->is_method) {
        object = sl_make_reference(c, c->body.info->function.parameters.items[0], call->name->span);
    }
    if (!object || !sl_type_inherits(object->type, self->type)) {
        sl_check_error(c, SL_E_TYPE, call->name->span, "method '%s' requires an object",
                       call->name->atom->text.data);
        return sl_get_invalid_expr();
    }
    if (self->direction == SL_IN || sl_is_writable(object)) {
        return object;
    }
    const sl_expr *copy = sl_make_temporary(c, object->type, object->span);
    *setup = sl_make_store(c, copy, object);
    return copy;
}

static const sl_expr *call_function(sl_checker *c, sl_function_info *info, const sl_call *call) {
    const sl_function *function = &info->function;
    sl_check_body(c, info, call->name->span);
    size_t count = function->parameters.count;
    const sl_expr **operands = SL_NEW_ARRAY(c->arena, const sl_expr *, count);
    const sl_type **types = SL_NEW_ARRAY(c->arena, const sl_type *, count);
    const sl_expr *setup = NULL;
    for (size_t i = 0; i < count; i++) {
        const sl_variable *parameter = function->parameters.items[i];
        types[i] = parameter->type;
        if (i == 0 && info->is_method) {
            operands[i] = find_method_object(c, info, call, &setup);
        } else if (i - info->is_method < call->arguments.count) {
            operands[i] = call->arguments.items[i - info->is_method];
            if (sl_span_is_user_code(function->span)) {
                sl_strict_check_argument(c, operands[i], parameter->type);
            }
        } else {
            operands[i] = parameter->initializer ? parameter->initializer : sl_get_invalid_expr();
            sl_checker_consume_budget(c, operands[i]->weight);
        }
    }
    sl_expr node = {.kind = SL_EXPR_CALL,
                    .type = function->result,
                    .span = call->name->span,
                    .function = function,
                    .operands = operands,
                    .operand_count = (int)count};
    return sl_make_sequence(c, setup, sl_make_call(c, node, types));
}

/* A user's function hides the intrinsic of its name from every call that it can take at all. */
static const sl_symbol_binding *find_shadowed_intrinsic(const sl_symbol_binding *callee,
                                                        const sl_call *call) {
    const sl_symbol_binding *predefined = call->object ? NULL : sl_find_shadowed_predefined(callee);
    if (predefined && predefined->kind == SL_SYMBOL_INTRINSIC) {
        return sl_intrinsic_accepts(predefined->intrinsic, &call->arguments) ? predefined : NULL;
    }
    return predefined && predefined->kind == SL_SYMBOL_TEXTURE_FUNCTION ? predefined : NULL;
}

static const sl_expr *call_overload(sl_checker *c, const sl_symbol_binding *callee,
                                    const sl_call *call) {
    choice chosen = choose_overload(c, callee, &call->arguments);
    const sl_symbol_binding *intrinsic = chosen.best ? NULL : find_shadowed_intrinsic(callee, call);
    if (intrinsic) {
        return sl_check_call(c, intrinsic, call);
    }
    sl_index_call(c, chosen.best ? chosen.best : callee->function, call->name);
    if (!chosen.best || chosen.tied) {
        report_overloads(c, callee, call,
                         chosen.tied ? "has ambiguous overloads for" : "cannot be called with");
        return sl_get_invalid_expr();
    }
    return call_function(c, chosen.best, call);
}

static const sl_expr *call_resource_function(sl_checker *c, const sl_call *call) {
    const sl_expr *atomic = sl_check_atomic_function(c, call);
    if (atomic) {
        return atomic;
    }
    const char *name = call->name->atom->text.data;
    if (sl_starts_with(name, "GroupMemory") || sl_starts_with(name, "AllMemory")) {
        sl_defer_error(c, SL_E_SEMANTIC, call->name->span,
                       sl_format(c->arena, "'%s' is allowed only in a compute shader", name));
    }
    /* The value only lets checking continue: sl_hlsl_require rejects the whole function. */
    sl_defer_unsupported(c, name, call->name->span);
    if (sl_str_is(call->name->atom->text, "noise")) {
        return sl_make_constant(c, SL_BASE_FLOAT, 0, call->name->span);
    }
    if (sl_str_is(call->name->atom->text, "GetRenderTargetSamplePosition")) {
        return sl_convert(c, sl_make_constant(c, SL_BASE_FLOAT, 0, call->name->span),
                          sl_type_vector(SL_FLOAT, 2));
    }
    return call->arguments.count ? call->arguments.items[0]
                                 : sl_make_constant(c, SL_BASE_INT, 0, call->name->span);
}

const sl_expr *sl_check_call(sl_checker *c, const sl_symbol_binding *callee, const sl_call *call) {
    const char *name = call->name->atom->text.data;
    bool has_invalid_argument = sl_has_invalid_expr(&call->arguments);
    if (has_invalid_argument || callee->kind != SL_SYMBOL_FUNCTION) {
        sl_index_reference(c, callee, call->name);
    }
    if (has_invalid_argument) {
        return sl_get_invalid_expr();
    }
    switch (callee->kind) {
    case SL_SYMBOL_FUNCTION: return call_overload(c, callee, call);
    case SL_SYMBOL_INTRINSIC: return sl_check_intrinsic(c, callee->intrinsic, call);
    case SL_SYMBOL_TEXTURE_FUNCTION:
        return sl_check_texture_function(c, callee->texture_function, call);
    case SL_SYMBOL_UNSUPPORTED_FUNCTION: return call_resource_function(c, call);
    default:
        sl_check_error(c, SL_E_TYPE, call->name->span, "'%s' is a %s here, not a function", name,
                       callee->kind == SL_SYMBOL_VARIABLE ? "variable" : "namespace");
        return sl_get_invalid_expr();
    }
}

static const sl_expr *call_stream_method(sl_checker *c, const sl_call *call, bool appends) {
    if (call->arguments.count != appends) {
        sl_report_arguments(c, call);
        return sl_get_invalid_expr();
    }
    const sl_expr *stream = call->object;
    const sl_expr *operands[2] = {stream};
    if (appends) {
        operands[1] = sl_convert(c, call->arguments.items[0], stream->type->element);
    }
    return sl_make(
        c, (sl_expr){.kind = SL_EXPR_INTRINSIC,
                     .type = sl_type_void(),
                     .span = call->name->span,
                     .intrinsic = appends ? SL_INTRINSIC_APPEND : SL_INTRINSIC_RESTART_STRIP,
                     .operands = operands,
                     .operand_count = 1 + appends});
}

const sl_expr *sl_check_method_call(sl_checker *c, const sl_call *call) {
    const sl_type *type = call->object->type;
    sl_str name = call->name->atom->text;
    sl_index_member(c, type, call->name);
    if (sl_is_invalid(call->object) || sl_has_invalid_expr(&call->arguments)) {
        return sl_get_invalid_expr();
    }
    if (type->kind == SL_TYPE_TEXTURE && !type->combined) {
        return sl_check_texture_method(c, call);
    }
    if (type->kind == SL_TYPE_RESOURCE) {
        /* A call on an unsupported resource never runs; its result only lets checking continue. */
        return sl_type_is_buffer(type) ? sl_check_buffer_method(c, call)
                                       : sl_make_part(c, call->object, 0);
    }
    bool appends = sl_str_is(name, "Append");
    if (type->kind == SL_TYPE_STREAM && (appends || sl_str_is(name, "RestartStrip"))) {
        return call_stream_method(c, call, appends);
    }
    for (const sl_type *owner = type; owner && owner->kind == SL_TYPE_STRUCT;
         owner = owner->parent) {
        const sl_namespace *space = &((const sl_struct_info *)owner)->space;
        const sl_symbol_binding *method = sl_lookup_in(c, call->name->atom, space);
        if (method) {
            return sl_check_call(c, method, call);
        }
    }
    sl_report_no_method(c, call);
    return sl_get_invalid_expr();
}
