/* definite_assignment.c: tracks which components of local variables have been written.
 *
 * FXC inlines all calls, splits values into components and removes dead code before it looks for
 * uninitialized reads. Copying an unwritten component is therefore harmless, and computing with
 * one is an error only if the result reaches an output or a condition. */
#include "compiler/hlsl/checker.h"
#include "compiler/hlsl/validation.h"

#include <string.h>

/* Larger variables count as initialized, and beyond the other limits the analysis stops. */
enum { MAX_TRACKED_COMPONENTS = 256, MAX_STEPS = 1 << 22, MAX_DEPTH = 1024 };

typedef enum component_state {
    WRITTEN,
    PARTLY_WRITTEN, /* on some paths only */
    UNWRITTEN,
    INVALID, /* computed from an unwritten component */
} component_state;

typedef struct component {
    component_state state;
    const sl_variable *variable; /* the origin of any state but WRITTEN */
    const sl_expr *use;          /* the first operation that read it; or NULL */
} component;

/* The components of a function's variables at one point. `items` is NULL if it is unreachable. */
typedef struct snapshot {
    component *items;
    size_t count;
} snapshot;

typedef struct activation {
    size_t base; /* of its components */
    snapshot at_break, at_continue, at_return;
    snapshot result;
} activation;

typedef struct analyzer {
    sl_arena *arena;
    sl_diags *diags;
    SL_LIST(component) components;
    sl_id_table offsets; /* by variable: 1 + the index of its first component, or 0 */
    sl_map summaries;    /* by function: its activation when all arguments are written */
    activation *current;
    bool is_reachable;
    int loop_depth, depth;
    size_t step_count;
} analyzer;

/* A value is an array of `type->components` components; NULL means that all are written. */
static const component *evaluate(analyzer *a, const sl_expr *expr);
static void execute_list(analyzer *a, const sl_stmt *first);

static bool is_exhausted(const analyzer *a) {
    return a->step_count > MAX_STEPS;
}

static bool is_tracked(const sl_type *type) {
    return type->components <= MAX_TRACKED_COMPONENTS;
}

static component get_component(const component *value, int index) {
    return value ? value[index] : (component){WRITTEN};
}

static component *create_value(analyzer *a, int count) {
    a->step_count += (size_t)count;
    return SL_NEW_ARRAY(a->arena, component, (size_t)count + 1);
}

static const component *copy_value(analyzer *a, const component *value, int count) {
    for (int i = 0; value && i < count; i++) {
        if (value[i].state != WRITTEN) {
            return memcpy(create_value(a, count), value, (size_t)count * sizeof *value);
        }
    }
    return NULL;
}

static component find_worst(const component *value, int count) {
    component worst = {WRITTEN};
    for (int i = 0; value && i < count; i++) {
        worst = value[i].state > worst.state ? value[i] : worst;
    }
    return worst;
}

/* Unrolling decides most conditions in a loop, so there a write on any path counts. */
static component merge_components(const analyzer *a, component x, component y) {
    component worse = x.state > y.state ? x : y;
    component_state better = SL_MIN(x.state, y.state);
    if (worse.state >= UNWRITTEN && better < UNWRITTEN) {
        worse.state = PARTLY_WRITTEN;
    }
    return a->loop_depth && better == WRITTEN ? (component){WRITTEN} : worse;
}

static void merge_into(analyzer *a, snapshot *target, const component *items, size_t count) {
    a->step_count += count / 8;
    if (!target->items) {
        *target = (snapshot){create_value(a, (int)count), count};
        for (size_t i = 0; items && i < count; i++) {
            target->items[i] = items[i];
        }
        return;
    }
    target->count = SL_MIN(target->count, count);
    for (size_t i = 0; i < target->count; i++) {
        target->items[i] = merge_components(a, target->items[i], get_component(items, (int)i));
    }
}

static void save_state(analyzer *a, snapshot *target) {
    if (a->is_reachable) {
        size_t base = a->current->base;
        merge_into(a, target, a->components.items + base, a->components.count - base);
    }
}

static void restore_state(analyzer *a, const snapshot *source) {
    size_t base = a->current->base;
    a->is_reachable = source->items != NULL;
    for (size_t i = 0; i < source->count && base + i < a->components.count; i++) {
        a->components.items[base + i] = source->items[i];
    }
}

static void join_state(analyzer *a, snapshot *other) {
    if (other->items) {
        save_state(a, other);
        restore_state(a, other);
    }
}

static void declare_variable(analyzer *a, const sl_variable *variable, const component *value,
                             bool has_value) {
    const sl_type *type = variable->type;
    bool tracks = is_tracked(type) && !type->opaque;
    *sl_id_table_get(a->arena, &a->offsets, variable->id) =
        tracks ? (uint32_t)a->components.count + 1 : 0;
    bool is_written = has_value || !sl_span_is_user_code(variable->span);
    for (int i = 0; tracks && i < type->components; i++) {
        SL_PUSH(a->arena, &a->components,
                is_written ? get_component(value, i) : (component){UNWRITTEN, variable});
    }
}

static component *find_components(analyzer *a, const sl_variable *variable) {
    uint32_t offset = *sl_id_table_get(a->arena, &a->offsets, variable->id);
    bool is_live = offset && offset - 1 + (size_t)variable->type->components <= a->components.count;
    return is_live ? &a->components.items[offset - 1] : NULL;
}

static void report_use(analyzer *a, component used, sl_span sink) {
    if (used.state == WRITTEN || is_exhausted(a)) {
        return;
    }
    sl_span span = used.use ? used.use->span : sink;
    span = sl_span_is_user_code(span) ? span : used.variable->span;
    if (used.state == PARTLY_WRITTEN) {
        sl_diag_warning(a->diags, SL_E_MAYBE_UNINITIALIZED, span,
                        "variable '%.*s' is not initialized on every path to its use",
                        SL_STR_ARG(used.variable->name));
    } else {
        sl_diag_warning(a->diags, SL_E_UNINITIALIZED_VARIABLE, span,
                        "variable '%.*s' is used without having been completely initialized",
                        SL_STR_ARG(used.variable->name));
    }
}

static void check_condition(analyzer *a, const sl_expr *condition) {
    const component *value = condition ? evaluate(a, condition) : NULL;
    if (value && !a->loop_depth && a->is_reachable) {
        report_use(a, find_worst(value, condition->type->components), condition->span);
    }
}

/* The name of the field of `type` that holds component `index`, with a leading dot; or "". */
static const char *format_field(analyzer *a, const sl_type *type, int index) {
    for (size_t i = 0; i < type->fields.count; i++) {
        index -= type->fields.items[i].type->components;
        if (index < 0) {
            return sl_format(a->arena, ".%.*s", SL_STR_ARG(type->fields.items[i].name));
        }
    }
    return "";
}

static void check_output(analyzer *a, const component *value, const sl_type *type, sl_span span) {
    component worst = find_worst(value, type->components);
    if (worst.state != UNWRITTEN) {
        report_use(a, worst, span);
        return;
    }
    int index = 0;
    while (value[index].state != UNWRITTEN) {
        index++;
    }
    sl_diag *diag = sl_diag_warning(
        a->diags, SL_E_INCOMPLETE_OUTPUT, worst.variable->span,
        "output value '%.*s%s' is not completely initialized", SL_STR_ARG(worst.variable->name),
        worst.variable->type == type ? format_field(a, type, index) : "");
    sl_diag_help(diag, "initialize it with (%s)0",
                 sl_type_format_name(a->arena, worst.variable->type));
}

/* The component of the first operand that is component `index` of `access`; -1 if not constant. */
static int map_component(const sl_expr *access, int index) {
    const sl_type *base = access->operands[0]->type;
    sl_constant subscript;
    switch (access->kind) {
    case SL_EXPR_FIELD:
        for (int i = 0; i < access->field; i++) {
            index += base->fields.items[i].type->components;
        }
        return index;
    case SL_EXPR_SWIZZLE: return access->components[index];
    case SL_EXPR_MATRIX_SWIZZLE:
        return access->components[index] / 4 * base->columns + access->components[index] % 4;
    default:
        if (!sl_expr_fold(access->operands[1], &subscript) || subscript.values[0] < 0 ||
            (subscript.values[0] + 1) * access->type->components > base->components) {
            return -1;
        }
        return (int)subscript.values[0] * access->type->components + index;
    }
}

static void store_component(analyzer *a, const sl_expr *lvalue, int index, component value) {
    for (; sl_expr_is_member_access(lvalue); lvalue = lvalue->operands[0]) {
        index = map_component(lvalue, index);
        if (index < 0) {
            const sl_expr *array = lvalue->operands[0];
            for (int i = 0;
                 is_tracked(array->type) && i < array->type->components && !is_exhausted(a); i++) {
                store_component(a, array, i, (component){WRITTEN});
            }
            return;
        }
    }
    a->step_count++;
    component *target =
        lvalue->kind == SL_EXPR_VARIABLE ? find_components(a, lvalue->variable) : NULL;
    if (target) {
        target[index] = value;
    }
}

static void store_value(analyzer *a, const sl_expr *lvalue, const component *value) {
    for (int i = 0; is_tracked(lvalue->type) && i < lvalue->type->components; i++) {
        store_component(a, lvalue, i, get_component(value, i));
    }
}

static bool is_componentwise(const sl_expr *expr) {
    if (expr->kind != SL_EXPR_INTRINSIC) {
        return expr->kind != SL_EXPR_TEXTURE;
    }
    switch (expr->intrinsic) {
    case SL_INTRINSIC_CROSS:
    case SL_INTRINSIC_MUL:
    case SL_INTRINSIC_NORMALIZE:
    case SL_INTRINSIC_REFLECT:
    case SL_INTRINSIC_REFRACT: return false;
    default: return true;
    }
}

/* FXC folds a product with 0 and `lerp(x, y, 1)`, so their other operands may be unwritten. */
static bool has_absorbing_operand(const sl_expr *expr, int index) {
    bool is_product = expr->kind != SL_EXPR_INTRINSIC && expr->kind != SL_EXPR_TEXTURE &&
                      expr->op == SL_OP_MULTIPLY;
    bool is_lerp = expr->kind == SL_EXPR_INTRINSIC && expr->intrinsic == SL_INTRINSIC_LERP;
    sl_constant constant;
    for (int i = is_lerp ? 2 : 0; (is_product || is_lerp) && i < expr->operand_count; i++) {
        if (sl_expr_fold(expr->operands[i], &constant) &&
            (constant.values[index] == 0 || (is_lerp && constant.values[index] == 1))) {
            return true;
        }
    }
    return false;
}

static const component *evaluate_operation(analyzer *a, const sl_expr *expr) {
    int count = expr->type->components;
    component *result = NULL;
    for (int i = 0; i < expr->operand_count; i++) {
        const sl_expr *operand = expr->operands[i];
        bool is_read = operand && (sl_expr_get_operand_direction(expr, i) & SL_IN);
        const component *value = is_read ? evaluate(a, operand) : NULL;
        if (!value || !is_tracked(expr->type)) {
            continue;
        }
        result = result ? result : create_value(a, count);
        bool is_parallel = operand->type->components == count && is_componentwise(expr);
        for (int j = 0; j < count; j++) {
            component input = is_parallel ? value[j] : find_worst(value, operand->type->components);
            /* FXC accepts an unwritten value that a loop carries, and starts it at 0. */
            if (input.state == UNWRITTEN) {
                input.state = a->loop_depth ? PARTLY_WRITTEN : INVALID;
            }
            input.use = input.use ? input.use : operand;
            if (input.state > result[j].state && !has_absorbing_operand(expr, j)) {
                result[j] = input;
            }
        }
    }
    for (int i = 0; expr->has_effects && i < expr->operand_count; i++) {
        if (expr->operands[i] && (sl_expr_get_operand_direction(expr, i) & SL_OUT)) {
            store_value(a, expr->operands[i],
                        expr->operands[i]->type->components == count ? result : NULL);
        }
    }
    return result;
}

/* Member accesses and conversions, which only rearrange components. */
static const component *evaluate_selection(analyzer *a, const sl_expr *expr) {
    const sl_type *from = expr->operands[0]->type;
    const sl_type *to = expr->type;
    const component *base = evaluate(a, expr->operands[0]);
    if (expr->kind == SL_EXPR_INDEX) {
        evaluate(a, expr->operands[1]);
    }
    if (!base || !is_tracked(to)) {
        return NULL;
    }
    component *result = create_value(a, to->components);
    for (int i = 0; i < to->components; i++) {
        int index = 0;
        if (sl_expr_is_member_access(expr)) {
            index = map_component(expr, i);
        } else if (from->components > 1) {
            index = i / to->columns * from->columns + i % to->columns;
        }
        result[i] = index >= 0 && index < from->components ? base[index] : (component){WRITTEN};
    }
    return result;
}

static const component *evaluate_construct(analyzer *a, const sl_expr *expr) {
    component *result = NULL;
    for (int i = 0, offset = 0; i < expr->operand_count; i++) {
        int count = expr->operands[i]->type->components;
        const component *part = evaluate(a, expr->operands[i]);
        if (part && is_tracked(expr->type) && offset + count <= expr->type->components) {
            result = result ? result : create_value(a, expr->type->components);
            memcpy(result + offset, part, (size_t)count * sizeof *part);
        }
        offset += count;
    }
    return result;
}

static const component *evaluate_select(analyzer *a, const sl_expr *expr) {
    evaluate(a, expr->operands[0]);
    const component *if_true = evaluate(a, expr->operands[1]);
    const component *if_false = evaluate(a, expr->operands[2]);
    if (!if_true || !if_false) {
        return NULL; /* the condition may well be what guards the unwritten operand */
    }
    component *result = create_value(a, expr->type->components);
    for (int i = 0; i < expr->type->components; i++) {
        result[i] = if_true[i].state < if_false[i].state ? if_true[i] : if_false[i];
    }
    return result;
}

/* The value of each parameter at exit is in `at_return`, at the offset that it had in the call. */
static activation execute_function(analyzer *a, const sl_function *function,
                                   const component **arguments) {
    activation *caller = a->current;
    bool was_reachable = a->is_reachable;
    activation callee = {.base = a->components.count};
    a->current = &callee;
    a->is_reachable = true;
    for (size_t i = 0; i < function->parameters.count; i++) {
        const sl_variable *parameter = function->parameters.items[i];
        declare_variable(a, parameter, arguments ? arguments[i] : NULL,
                         parameter->direction & SL_IN);
    }
    execute_list(a, function->body);
    if (a->is_reachable && function->result->kind != SL_TYPE_VOID && !is_exhausted(a) &&
        sl_span_is_user_code(function->span)) {
        sl_diag_warning(a->diags, SL_E_MISSING_RETURN, function->span,
                        "not all control paths of '%.*s' return a value",
                        SL_STR_ARG(function->name));
    }
    save_state(a, &callee.at_return);
    a->components.count = callee.base;
    a->current = caller;
    a->is_reachable = was_reachable;
    return callee;
}

static component *find_exit_value(const activation *callee, const sl_function *function,
                                  size_t index) {
    size_t offset = 0;
    for (size_t i = 0; i <= index; i++) {
        const sl_type *type = function->parameters.items[i]->type;
        bool tracks = is_tracked(type) && !type->opaque;
        if (i == index) {
            bool is_present =
                tracks && offset + (size_t)type->components <= callee->at_return.count;
            return is_present && callee->at_return.items ? callee->at_return.items + offset : NULL;
        }
        offset += tracks ? (size_t)type->components : 0;
    }
    return NULL;
}

/* Unlike the outputs of an entry point, those of a called function must be complete. */
static void check_out_parameter(analyzer *a, const sl_variable *parameter, component *value) {
    bool is_reported = is_exhausted(a);
    for (int i = 0; value && i < parameter->type->components; i++) {
        if (value[i].state != UNWRITTEN || value[i].variable != parameter) {
            continue;
        }
        value[i] = (component){WRITTEN};
        if (!is_reported) {
            sl_diag *diag =
                sl_diag_warning(a->diags, SL_E_UNINITIALIZED_OUT_PARAMETER, parameter->span,
                                "output parameter '%.*s%s' is not completely initialized",
                                SL_STR_ARG(parameter->name), format_field(a, parameter->type, i));
            sl_diag_help(diag, "begin with UNITY_INITIALIZE_OUTPUT(%s, %.*s);",
                         sl_type_format_name(a->arena, parameter->type),
                         SL_STR_ARG(parameter->name));
            is_reported = true;
        }
    }
}

static const component *evaluate_call(analyzer *a, const sl_expr *call) {
    const sl_function *function = call->function;
    const component **arguments = NULL;
    for (int i = 0; i < call->operand_count; i++) {
        const sl_expr *operand = call->operands[i];
        bool is_read = function->parameters.items[i]->direction & SL_IN;
        const component *value = is_read ? evaluate(a, operand) : NULL;
        value = copy_value(a, value, operand->type->components);
        if (value && operand->type->components == function->parameters.items[i]->type->components) {
            arguments =
                arguments ? arguments
                          : SL_NEW_ARRAY(a->arena, const component *, (size_t)call->operand_count);
            arguments[i] = value;
        }
    }
    activation *callee = arguments ? NULL : sl_map_get(&a->summaries, SL_KEY_OF(function->id));
    if (!callee) {
        callee = SL_NEW(a->arena, activation);
        *callee = execute_function(a, function, arguments);
        if (!arguments) {
            sl_map_put(a->arena, &a->summaries, SL_KEY_OF(function->id), callee);
        }
    }
    for (int i = 0; i < call->operand_count; i++) {
        const sl_variable *parameter = function->parameters.items[i];
        if (parameter->direction & SL_OUT) {
            component *value = find_exit_value(callee, function, (size_t)i);
            check_out_parameter(a, parameter, value);
            store_value(a, call->operands[i], value);
        }
    }
    return copy_value(a, callee->result.items, (int)callee->result.count);
}

static const component *evaluate_intrinsic(analyzer *a, const sl_expr *expr) {
    if (expr->intrinsic == SL_INTRINSIC_CLIP) {
        check_condition(a, expr->operands[0]);
        return NULL;
    }
    if (expr->intrinsic == SL_INTRINSIC_APPEND) {
        const component *vertex = evaluate(a, expr->operands[1]);
        if (!a->loop_depth) {
            check_output(a, vertex, expr->operands[1]->type, expr->span);
        }
        return NULL;
    }
    return evaluate_operation(a, expr);
}

static const component *evaluate_by_kind(analyzer *a, const sl_expr *expr) {
    switch (expr->kind) {
    case SL_EXPR_CONSTANT: return NULL;
    case SL_EXPR_VARIABLE:
        return copy_value(a, find_components(a, expr->variable), expr->type->components);
    case SL_EXPR_FIELD:
    case SL_EXPR_INDEX:
    case SL_EXPR_SWIZZLE:
    case SL_EXPR_MATRIX_SWIZZLE:
    case SL_EXPR_CONVERT:
    case SL_EXPR_FILL: return evaluate_selection(a, expr);
    case SL_EXPR_CONSTRUCT: return evaluate_construct(a, expr);
    case SL_EXPR_SELECT: return evaluate_select(a, expr);
    case SL_EXPR_COMMA: evaluate(a, expr->operands[0]); return evaluate(a, expr->operands[1]);
    case SL_EXPR_CALL: return evaluate_call(a, expr);
    case SL_EXPR_INTRINSIC: return evaluate_intrinsic(a, expr);
    case SL_EXPR_ASSIGN:
        if (expr->op == SL_OP_NONE) {
            const component *value = evaluate(a, expr->operands[1]);
            value = expr->operands[1]->type->components == expr->type->components ? value : NULL;
            store_value(a, expr->operands[0], value);
            return value;
        }
        return evaluate_operation(a, expr);
    default: return evaluate_operation(a, expr);
    }
}

static const component *evaluate(analyzer *a, const sl_expr *expr) {
    a->step_count += a->depth < MAX_DEPTH ? 1 : MAX_STEPS;
    if (!expr || is_exhausted(a)) {
        return NULL;
    }
    a->depth++;
    const component *value = evaluate_by_kind(a, expr);
    a->depth--;
    return value;
}

static void execute_if(analyzer *a, const sl_stmt *stmt) {
    sl_constant constant;
    if (sl_expr_fold(stmt->expr, &constant)) {
        execute_list(a, constant.values[0] != 0 ? stmt->body : stmt->otherwise);
        return;
    }
    check_condition(a, stmt->expr);
    snapshot before = {0};
    snapshot after_body = {0};
    save_state(a, &before);
    execute_list(a, stmt->body);
    save_state(a, &after_body);
    restore_state(a, &before);
    execute_list(a, stmt->otherwise);
    join_state(a, &after_body);
}

/* Assumes at least one iteration. The second sees what the first wrote. */
static void execute_loop(analyzer *a, const sl_stmt *loop) {
    activation *current = a->current;
    snapshot outer_break = current->at_break;
    snapshot outer_continue = current->at_continue;
    current->at_break = (snapshot){0};
    execute_list(a, loop->init);
    sl_constant constant;
    bool is_infinite =
        !loop->expr || (sl_expr_fold(loop->expr, &constant) && constant.values[0] != 0);
    int iteration_count = a->loop_depth++ < 3 ? 2 : 1;
    if (loop->kind == SL_STMT_FOR) {
        check_condition(a, loop->expr);
    }
    for (int i = 0; i < iteration_count && a->is_reachable; i++) {
        current->at_continue = (snapshot){0};
        execute_list(a, loop->body);
        join_state(a, &current->at_continue);
        evaluate(a, loop->step);
        evaluate(a, loop->expr);
    }
    a->is_reachable &= !is_infinite;
    join_state(a, &current->at_break);
    a->loop_depth--;
    current->at_break = outer_break;
    current->at_continue = outer_continue;
}

static void execute_stmt(analyzer *a, const sl_stmt *stmt);

static void execute_switch(analyzer *a, const sl_stmt *stmt) {
    snapshot outer_break = a->current->at_break;
    a->current->at_break = (snapshot){0};
    check_condition(a, stmt->expr);
    snapshot before = {0};
    save_state(a, &before);
    bool has_default = false;
    for (const sl_stmt *each = stmt->body->body; each; each = each->next) {
        if (each->kind == SL_STMT_CASE) {
            has_default |= !each->expr;
            restore_state(a, &before);
        } else if (a->is_reachable) {
            execute_stmt(a, each);
        }
    }
    join_state(a, &a->current->at_break);
    if (!has_default) {
        join_state(a, &before);
    }
    a->current->at_break = outer_break;
}

static void execute_jump(analyzer *a, snapshot *target) {
    save_state(a, target);
    a->is_reachable = false;
}

static void execute_stmt(analyzer *a, const sl_stmt *stmt) {
    const sl_variable *variable = stmt->variable;
    size_t outer_count = a->components.count;
    switch (stmt->kind) {
    case SL_STMT_BLOCK:
        execute_list(a, stmt->body);
        a->components.count = outer_count;
        break;
    case SL_STMT_DECLARE:
        declare_variable(a, variable, evaluate(a, variable->initializer), variable->initializer);
        break;
    case SL_STMT_IF: execute_if(a, stmt); break;
    case SL_STMT_FOR:
    case SL_STMT_DO: execute_loop(a, stmt); break;
    case SL_STMT_SWITCH: execute_switch(a, stmt); break;
    case SL_STMT_BREAK: execute_jump(a, &a->current->at_break); break;
    case SL_STMT_CONTINUE: execute_jump(a, &a->current->at_continue); break;
    case SL_STMT_DISCARD: a->is_reachable = false; break;
    case SL_STMT_RETURN:
        if (stmt->expr && is_tracked(stmt->expr->type)) {
            const component *value = evaluate(a, stmt->expr);
            merge_into(a, &a->current->result, value, (size_t)stmt->expr->type->components);
        }
        execute_jump(a, &a->current->at_return);
        break;
    default: evaluate(a, stmt->expr);
    }
}

static void execute_list(analyzer *a, const sl_stmt *first) {
    a->step_count += a->depth++ < MAX_DEPTH ? 1 : MAX_STEPS;
    for (const sl_stmt *stmt = first; stmt && a->is_reachable && !is_exhausted(a);
         stmt = stmt->next) {
        execute_stmt(a, stmt);
    }
    a->depth--;
}

void sl_validate_assignments(sl_arena *scratch, const sl_function *entry, sl_diags *diags) {
    analyzer a = {scratch, diags};
    SL_RESERVE(scratch, &a.components, MAX_TRACKED_COMPONENTS);
    activation exit = execute_function(&a, entry, NULL);
    if (is_exhausted(&a)) {
        return;
    }
    check_output(&a, exit.result.items, entry->result, entry->span);
    for (size_t i = 0; i < entry->parameters.count; i++) {
        const sl_variable *parameter = entry->parameters.items[i];
        if (parameter->direction & SL_OUT) {
            check_output(&a, find_exit_value(&exit, entry, i), parameter->type, parameter->span);
        }
    }
}
