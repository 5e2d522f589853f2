/* interpret_statements.c: the machine's variables, statements and calls. */
#include "compiler/fusion/symbolic_interpreter.h"

enum {
    MAX_STEPS = 2000000, /* components computed; a few tens of milliseconds */
    MAX_DEPTH = 600,     /* nested expressions, calls and branches: the stack's size */
    MAX_TURNS = 128,     /* of one loop; drivers leave longer ones rolled, and so must we */
};

static const sl_graph_node *evaluate_condition(sl_interpreter *m, bool value) {
    return sl_graph_add_constant(m->graph, SL_BOOL, value);
}

sl_interpreter sl_interpreter_create(sl_graph *graph, bool additive) {
    return (sl_interpreter){.graph = graph,
                            .additive = additive,
                            .discarded.value = sl_graph_add_constant(graph, SL_BOOL, 0)};
}

bool sl_interpreter_enter(sl_interpreter *m, size_t steps) {
    m->steps += steps;
    if (m->steps > MAX_STEPS || m->depth >= MAX_DEPTH) {
        sl_graph_abort(m->graph, "the passes are too long to gain from it");
    }
    m->depth += !m->graph->failure_reason;
    return !m->graph->failure_reason;
}

static void fill_components(sl_graph *g, const sl_type *type, const sl_graph_node *scalar,
                            sl_components value) {
    if (type->kind == SL_TYPE_STRUCT) {
        for (size_t i = 0; i < type->fields.count; i++) {
            fill_components(g, type->fields.items[i].type, scalar, value);
            value += type->fields.items[i].type->components;
        }
    } else if (type->kind == SL_TYPE_ARRAY) {
        for (int i = 0; i < type->length; i++) {
            fill_components(g, type->element, scalar, value + i * type->element->components);
        }
    } else if (type->components > 0) {
        const sl_graph_node *converted =
            type->opaque ? scalar : sl_graph_add_conversion(g, scalar, type->scalar);
        for (int i = 0; i < type->components; i++) {
            value[i] = converted;
        }
    }
}

sl_components sl_interpreter_splat(sl_interpreter *m, const sl_type *type,
                                   const sl_graph_node *scalar) {
    sl_components value = SL_NEW_ARRAY(m->graph->arena, const sl_graph_node *, type->components);
    m->steps += type->components;
    fill_components(m->graph, type, scalar, value);
    return value;
}

sl_components sl_interpreter_create_zero(sl_interpreter *m, const sl_type *type) {
    return sl_interpreter_splat(m, type, sl_graph_add_float(m->graph, 0));
}

static sl_cell *create_cells(sl_interpreter *m, const sl_type *type, sl_components value,
                             size_t creation_index) {
    sl_cell *cells = SL_NEW_ARRAY(m->graph->arena, sl_cell, type->components + 1);
    for (int i = 0; i < type->components; i++) {
        cells[i] =
            (sl_cell){.value = value[i], .initial = value[i], .creation_index = creation_index};
    }
    return cells;
}

static sl_cell *bind_cells(sl_interpreter *m, const sl_variable *variable, sl_components value,
                           size_t creation_index) {
    const sl_variable **key = sl_copy(m->graph->arena, &variable, 1, sizeof variable);
    sl_cell *cells = create_cells(m, variable->type, value, creation_index);
    sl_map_put(m->graph->arena, &m->cells, SL_KEY_OF(*key), cells);
    return cells;
}

void sl_interpreter_declare(sl_interpreter *m, const sl_variable *variable, sl_components value) {
    bind_cells(m, variable, value ? value : sl_interpreter_create_zero(m, variable->type),
               ++m->created_cell_count);
}

static sl_components get_global_value(sl_interpreter *m, const sl_variable *variable) {
    const sl_type *type = variable->type;
    const sl_type *element = type->kind == SL_TYPE_ARRAY ? type->element : type;
    if (variable->storage != SL_STORAGE_UNIFORM && variable->initializer) {
        m->initializers++;
        sl_components value = sl_interpreter_evaluate(m, variable->initializer);
        m->initializers--;
        return value;
    }
    sl_components value = sl_interpreter_create_zero(m, type);
    bool is_object = type->kind == SL_TYPE_TEXTURE || type->kind == SL_TYPE_SAMPLER_STATE;
    if (variable->storage == SL_STORAGE_UNIFORM && (is_object || sl_type_is_numeric(element))) {
        for (int i = 0; i < type->components && !m->graph->failure_reason; i++) {
            value[i] = sl_graph_add_uniform(m->graph, variable, i, m->additive);
        }
    }
    return value;
}

sl_cell *sl_interpreter_get_cells(sl_interpreter *m, const sl_variable *variable) {
    sl_cell *cells = sl_map_get(&m->cells, SL_KEY_OF(variable));
    return cells ? cells : bind_cells(m, variable, get_global_value(m, variable), 0);
}

void sl_interpreter_write(sl_interpreter *m, sl_cell *cell, const sl_graph_node *value) {
    if (m->initializers > 0 && cell->creation_index == 0) {
        sl_graph_abort(m->graph, "the initialiser of a static variable has side effects");
    }
    if (cell->value != value) {
        SL_PUSH(m->graph->arena, &m->undo, (sl_cell_write){cell, cell->value});
        cell->value = value;
    }
}

void sl_interpreter_discard_if(sl_interpreter *m, const sl_graph_node *test) {
    sl_interpreter_write(m, &m->discarded,
                         sl_graph_add_binary(m->graph, SL_OP_OR, m->discarded.value, test));
}

/* Something to run on one side of a branch. */
typedef struct task {
    void (*run)(sl_interpreter *m, const sl_stmt *stmt, int turn);
    const sl_stmt *stmt; /* NULL if there is nothing to do */
    int turn;            /* of a loop */
} task;

static void run_task(sl_interpreter *m, task work) {
    if (work.stmt) {
        work.run(m, work.stmt, work.turn);
    }
}

/* Runs a task, takes back what it changed, and returns the values that it had left. */
static sl_cell_writes execute_speculatively(sl_interpreter *m, task work) {
    size_t mark = m->undo.count;
    size_t created_cell_count = m->created_cell_count;
    sl_cell_writes left = {0};
    run_task(m, work);
    for (size_t i = mark; i < m->undo.count; i++) {
        sl_cell *cell = m->undo.items[i].cell;
        if (cell->creation_index <= created_cell_count) {
            SL_PUSH(m->graph->arena, &left, (sl_cell_write){cell, cell->value});
        }
    }
    m->steps += left.count;
    while (m->undo.count > mark) {
        sl_cell_write change = m->undo.items[--m->undo.count];
        change.cell->value = change.value;
    }
    return left;
}

static void execute_branch(sl_interpreter *m, const sl_graph_node *test, task yes, task no) {
    if (test->kind == SL_NODE_CONSTANT) {
        run_task(m, test->value != 0 ? yes : no);
        return;
    }
    if (!sl_interpreter_enter(m, 1)) {
        return;
    }
    sl_cell_writes sides[2];
    sides[0] = execute_speculatively(m, yes);
    sides[1] = execute_speculatively(m, no);
    for (int side = 0; side < 2; side++) {
        for (size_t i = 0; i < sides[!side].count; i++) {
            sl_cell *cell = sides[!side].items[i].cell;
            cell->sides[side] = cell->value;
        }
        for (size_t i = 0; i < sides[side].count; i++) {
            sides[side].items[i].cell->sides[side] = sides[side].items[i].value;
        }
    }
    for (int side = 0; side < 2; side++) {
        for (size_t i = 0; i < sides[side].count; i++) {
            sl_cell *cell = sides[side].items[i].cell;
            sl_interpreter_write(
                m, cell, sl_graph_add_select(m->graph, test, cell->sides[0], cell->sides[1]));
        }
    }
    m->depth--;
}

static void set_flags(sl_interpreter *m, bool skipping, bool leaving, bool returned) {
    sl_interpreter_write(m, &m->activation->skipping, evaluate_condition(m, skipping));
    sl_interpreter_write(m, &m->activation->leaving, evaluate_condition(m, leaving));
    sl_interpreter_write(m, &m->activation->returned, evaluate_condition(m, returned));
}

static void execute_statement(sl_interpreter *m, const sl_stmt *stmt, int turn);

/* Runs a list from `first`, where no jump has been taken. */
static void execute_statements(sl_interpreter *m, const sl_stmt *first, int turn) {
    set_flags(m, false, false, false);
    for (const sl_stmt *stmt = first; stmt && !m->graph->failure_reason; stmt = stmt->next) {
        execute_statement(m, stmt, turn);
        if (!sl_node_is_constant(m->activation->skipping.value, 0)) {
            execute_branch(m, m->activation->skipping.value, (task){0},
                           (task){execute_statements, stmt->next});
            return;
        }
    }
}

static void test_and_loop(sl_interpreter *m, const sl_stmt *loop, int turn);

static void step_and_loop(sl_interpreter *m, const sl_stmt *loop, int turn) {
    set_flags(m, false, false, false);
    if (loop->step) {
        sl_interpreter_evaluate(m, loop->step);
    }
    test_and_loop(m, loop, turn + 1);
}

/* Later turns run inside the branch of each earlier one, where the counter is still a constant. */
static void execute_loop_body(sl_interpreter *m, const sl_stmt *loop, int turn) {
    if (turn == MAX_TURNS) {
        sl_graph_abort(m->graph, "a loop has no small constant bound");
    }
    if (sl_interpreter_enter(m, 1)) {
        execute_statement(m, loop->body, 0);
        execute_branch(m, m->activation->leaving.value, (task){0},
                       (task){step_and_loop, loop, turn});
        m->depth--;
    }
}

static void test_and_loop(sl_interpreter *m, const sl_stmt *loop, int turn) {
    const sl_graph_node *test =
        loop->expr ? sl_interpreter_evaluate(m, loop->expr)[0] : evaluate_condition(m, true);
    execute_branch(m, test, (task){execute_loop_body, loop, turn}, (task){0});
}

static void execute_loop_statement(sl_interpreter *m, const sl_stmt *loop) {
    execute_statements(m, loop->init, 0);
    (loop->kind == SL_STMT_DO ? execute_loop_body : test_and_loop)(m, loop, 0);
    sl_interpreter_write(m, &m->activation->skipping, m->activation->returned.value);
    sl_interpreter_write(m, &m->activation->leaving, m->activation->returned.value);
}

static const sl_graph_node *build_case_test(sl_interpreter *m, const sl_graph_node *selector,
                                            const sl_stmt *label) {
    return sl_graph_add_binary(m->graph, SL_OP_EQUAL, selector,
                               sl_interpreter_evaluate(m, label->expr)[0]);
}

static void execute_switch_statement(sl_interpreter *m, const sl_stmt *stmt) {
    sl_graph *g = m->graph;
    sl_activation *flags = m->activation;
    const sl_graph_node *selector = sl_interpreter_evaluate(m, stmt->expr)[0];
    const sl_graph_node *any_matches = evaluate_condition(m, false);
    for (const sl_stmt *part = stmt->body->body; part; part = part->next) {
        if (part->kind == SL_STMT_CASE && part->expr) {
            any_matches =
                sl_graph_add_binary(g, SL_OP_OR, any_matches, build_case_test(m, selector, part));
        } else if (part->kind == SL_STMT_DECLARE) {
            sl_graph_abort(g, "a variable is declared directly under a case label");
        }
    }
    /* Labels exclude each other, so each can be tried in turn, with all that follows it. */
    for (const sl_stmt *part = stmt->body->body; part && !g->failure_reason; part = part->next) {
        if (part->kind == SL_STMT_CASE) {
            const sl_graph_node *test = part->expr ? build_case_test(m, selector, part)
                                                   : sl_graph_add_unary(g, SL_OP_NOT, any_matches);
            execute_branch(m, test, (task){execute_statements, part->next}, (task){0});
        }
    }
    const sl_graph_node *continued =
        sl_graph_add_binary(g, SL_OP_AND, flags->skipping.value,
                            sl_graph_add_unary(g, SL_OP_NOT, flags->leaving.value));
    sl_interpreter_write(m, &flags->skipping,
                         sl_graph_add_binary(g, SL_OP_OR, continued, flags->returned.value));
    sl_interpreter_write(m, &flags->leaving, flags->returned.value);
}

static void execute_return_statement(sl_interpreter *m, const sl_expr *expr) {
    sl_components value = expr ? sl_interpreter_evaluate(m, expr) : NULL;
    for (int i = 0; expr && i < expr->type->components; i++) {
        sl_interpreter_write(m, &m->activation->result[i], value[i]);
    }
    set_flags(m, true, true, true);
}

static void execute_statement(sl_interpreter *m, const sl_stmt *stmt, int turn) {
    if (!sl_interpreter_enter(m, 1)) {
        return;
    }
    switch (stmt->kind) {
    case SL_STMT_BLOCK: execute_statements(m, stmt->body, turn); break;
    case SL_STMT_DECLARE: {
        const sl_expr *initializer = stmt->variable->initializer;
        sl_interpreter_declare(m, stmt->variable,
                               initializer ? sl_interpreter_evaluate(m, initializer) : NULL);
        break;
    }
    case SL_STMT_EXPRESSION: sl_interpreter_evaluate(m, stmt->expr); break;
    case SL_STMT_IF:
        execute_branch(m, sl_interpreter_evaluate(m, stmt->expr)[0],
                       (task){execute_statement, stmt->body},
                       (task){execute_statement, stmt->otherwise});
        break;
    case SL_STMT_FOR:
    case SL_STMT_DO: execute_loop_statement(m, stmt); break;
    case SL_STMT_SWITCH: execute_switch_statement(m, stmt); break;
    case SL_STMT_CASE: break;
    case SL_STMT_BREAK: set_flags(m, true, true, false); break;
    case SL_STMT_CONTINUE: set_flags(m, true, false, false); break;
    case SL_STMT_DISCARD: sl_interpreter_discard_if(m, evaluate_condition(m, true)); break;
    case SL_STMT_RETURN: execute_return_statement(m, stmt->expr); break;
    }
    m->depth--;
}

static sl_components read_cells(sl_interpreter *m, const sl_cell *cells, const sl_type *type) {
    sl_components value = SL_NEW_ARRAY(m->graph->arena, const sl_graph_node *, type->components);
    for (int i = 0; i < type->components; i++) {
        value[i] = cells[i].value;
    }
    return value;
}

sl_components sl_interpreter_call(sl_interpreter *m, const sl_expr *call) {
    sl_variable *const *parameters = call->function->parameters.items;
    sl_components *arguments = SL_NEW_ARRAY(m->graph->arena, sl_components, call->operand_count);
    for (int i = 0; i < call->operand_count; i++) {
        if (parameters[i]->direction & SL_IN) {
            arguments[i] = sl_interpreter_evaluate(m, call->operands[i]);
        }
    }
    for (int i = 0; i < call->operand_count; i++) {
        sl_interpreter_declare(m, parameters[i], arguments[i]);
    }

    sl_activation *caller = m->activation;
    sl_cell flag = {.value = evaluate_condition(m, false),
                    .creation_index = ++m->created_cell_count};
    sl_cell *result =
        create_cells(m, call->type, sl_interpreter_create_zero(m, call->type), flag.creation_index);
    m->activation = SL_NEW(m->graph->arena, sl_activation);
    *m->activation = (sl_activation){flag, flag, flag, result};
    execute_statement(m, call->function->body, 0);
    m->activation = caller;

    for (int i = 0; i < call->operand_count; i++) {
        if (parameters[i]->direction & SL_OUT) {
            sl_interpreter_store(
                m, call->operands[i],
                read_cells(m, sl_interpreter_get_cells(m, parameters[i]), parameters[i]->type));
        }
    }
    return read_cells(m, result, call->type);
}
