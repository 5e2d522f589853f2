/* variables.c: decides where each variable lives: a uniform, per-instance data, a constant, a
 * private global or a local. */
#include "compiler/glsl/emitter.h"

enum { MAX_PLAIN_ARRAY_ROWS = 128 }; /* half of the uniforms that OpenGL 3.3 guarantees a stage */

static sl_glsl_variable *create_binding(sl_emitter *e, sl_map *bindings,
                                        const sl_variable *variable, sl_opaque_bindings objects) {
    const sl_type *type = variable->type;
    sl_glsl_variable *binding = SL_NEW(e->arena, sl_glsl_variable);
    if (type->opaque) {
        binding->objects = objects ? sl_copy(e->arena, objects, type->components, sizeof *objects)
                                   : SL_NEW_ARRAY(e->arena, const char *, type->components);
    }
    sl_map_put(e->arena, bindings, sl_emit_copy_key(e, SL_KEY_OF(variable)), binding);
    return binding;
}

const sl_glsl_variable *sl_emit_local(sl_emitter *e, const sl_variable *variable,
                                      sl_opaque_bindings objects) {
    sl_glsl_variable *binding = create_binding(e, &e->function->bindings, variable, objects);
    binding->branch_depth = e->function->branch_depth;
    if (sl_type_has_data(variable->type)) {
        sl_emit_type(e, variable->type); /* so that the name avoids its type's */
        binding->name = sl_emit_allocate_local_name(e, variable->name);
    }
    return binding;
}

static const char *declare_private_global(sl_emitter *e, const sl_variable *variable,
                                          const char *value) {
    sl_emit_type(e, variable->type);
    const char *name = sl_emit_allocate_global_name(e, variable->name);
    sl_writer_add_line(&e->globals, variable->span, "%s;",
                       sl_emit_declarator(e, variable->type, name));
    if (value) {
        sl_writer_add_line(&e->prologue, variable->span, "%s = %s;", name, value);
    }
    return name;
}

/* Without recursion, a global serves as well as a local, and needs no place in the function. */
const char *sl_emit_temporary(sl_emitter *e, const sl_type *type) {
    return declare_private_global(
        e, sl_build_variable(e->arena, "temporary", type, SL_STORAGE_STATIC), NULL);
}

static const char *emit_instance_varying(sl_emitter *e, int row) {
    const char *preferred_name = sl_format(e->arena, "v_Instance%d", row);
    const char *name =
        sl_emit_get_shared_name(e, preferred_name, sl_str_from_cstring(preferred_name), NULL);
    if (sl_emit_mark_declared(e, preferred_name)) {
        sl_writer_add_line(&e->interface, e->span, "flat %s vec4 %s;",
                           e->stage == SL_STAGE_VERTEX ? "out" : "in", name);
        e->link->program->varying_count += e->stage == SL_STAGE_FRAGMENT;
    }
    return name;
}

static const char *emit_instance_input(sl_emitter *e, int row) {
    return sl_emit_vertex_input(e, SL_VERTEX_OBJECT_TO_WORLD + row);
}

void sl_emit_instance_varyings(sl_emitter *e) {
    for (int row = 0; row < SL_INSTANCE_ROW_COUNT; row++) {
        if (e->link->forwarded_instance_rows >> row & 1) {
            const char *varying = emit_instance_varying(e, row);
            sl_writer_add_line(&e->function->body, e->span, "%s = %s;", varying,
                               emit_instance_input(e, row));
        }
    }
}

static const char *emit_instance_value(sl_emitter *e, const sl_variable *variable,
                                       sl_engine_uniform engine) {
    const sl_instance_attribute *attribute = sl_instance_find_attribute(engine);
    bool is_matrix = attribute->row_count > 1;
    bool is_later = e->stage != SL_STAGE_VERTEX;
    const char *rows[4] = {[3] = "vec4(0.0, 0.0, 0.0, 1.0)"};
    for (int i = 0; i < attribute->row_count; i++) {
        int row = attribute->first_row + i;
        rows[i] = is_later ? emit_instance_varying(e, row) : emit_instance_input(e, row);
        e->link->forwarded_instance_rows |= (uint32_t)is_later << row;
    }
    e->link->cannot_instance |=
        variable->type->kind != (is_matrix ? SL_TYPE_MATRIX : SL_TYPE_VECTOR) ||
        (is_later && (e->link->signatures[SL_STAGE_GEOMETRY].entry ||
                      e->link->signatures[SL_STAGE_HULL].entry));
    sl_code value = {is_matrix ? sl_emit_call_text(e, "mat4", rows, 4) : rows[0]};
    return sl_emit_conversion(e, value,
                              is_matrix ? sl_type_matrix(4, 4) : sl_type_vector(SL_FLOAT, 4),
                              variable->type)
        .text;
}

/* Gives a material's array a place in the block once the plain ones have used up their share. */
static void allocate_array(sl_emitter *e, sl_uniform *array, const char *declarator, sl_span span) {
    sl_link_state *link = e->link;
    int rows = array->rows * array->length;
    if (array->engine != SL_U_NONE || sl_starts_with(array->name, "shadelab_")) {
        return;
    }
    if (link->plain_array_rows + rows <= MAX_PLAIN_ARRAY_ROWS) {
        link->plain_array_rows += rows;
        return;
    }
    int first_row = link->program->block_rows;
    int free_row_count = SL_BLOCK_ROW_COUNT - first_row % SL_BLOCK_ROW_COUNT;
    first_row += rows > free_row_count && free_row_count < SL_BLOCK_ROW_COUNT ? free_row_count : 0;
    if (rows > SL_BLOCK_ROW_COUNT) {
        sl_diag_error(e->diags, SL_E_LIMIT, span,
                      "uniform array '%s' has %d rows, expected at most %d", array->name, rows,
                      SL_BLOCK_ROW_COUNT);
    } else if (first_row / SL_BLOCK_ROW_COUNT >= SL_MAX_UNIFORM_BLOCKS) {
        sl_diag_error(
            e->diags, SL_E_LIMIT, span,
            "uniform array '%s' does not fit in the program's %d uniform blocks of %d rows",
            array->name, SL_MAX_UNIFORM_BLOCKS, SL_BLOCK_ROW_COUNT);
    } else {
        array->in_block = true;
        array->block_row = first_row;
        link->program->block_rows = first_row + rows;
        sl_writer_add_line(&link->blocks[first_row / SL_BLOCK_ROW_COUNT], span, "    %s;",
                           declarator);
    }
}

static const char *declare_uniform(sl_emitter *e, const sl_variable *variable,
                                   const sl_type *element, sl_engine_uniform engine) {
    static const sl_uniform_type uniform_types[] = {[SL_BOOL] = SL_UNIFORM_INT,
                                                    [SL_INT] = SL_UNIFORM_INT,
                                                    [SL_UINT] = SL_UNIFORM_UINT,
                                                    [SL_FLOAT] = SL_UNIFORM_FLOAT};
    sl_link_state *link = e->link;
    const sl_type *type = variable->type;
    const char *meaning =
        sl_format(e->arena, "uniform %s %.*s", sl_emit_type(e, type), SL_STR_ARG(variable->name));
    const char *name = sl_emit_get_shared_name(e, meaning, variable->name, NULL);
    const char *declarator = sl_emit_declarator(e, type, name);
    sl_uniform *listed = sl_map_get(&link->uniforms, sl_str_from_cstring(name));
    if (!listed) {
        sl_arena *arena = link->program_arena;
        listed = SL_NEW(e->arena, sl_uniform);
        *listed = (sl_uniform){sl_str_copy(arena, variable->name),
                               sl_strdup(arena, name),
                               uniform_types[element->scalar],
                               element->rows,
                               element->columns,
                               type == element ? 1 : type->length,
                               engine};
        if (type != element) {
            allocate_array(e, listed, declarator, variable->span);
        }
        sl_map_put(e->arena, &link->uniforms, sl_str_from_cstring(name), listed);
        SL_PUSH(arena, &link->program->uniforms, *listed);
    }
    e->used_blocks |= (unsigned)listed->in_block << listed->block_row / SL_BLOCK_ROW_COUNT;
    if (!listed->in_block && sl_emit_mark_declared(e, meaning)) {
        size_t offset = e->uniforms.text.count;
        sl_writer_add_line(&e->uniforms, variable->span, "uniform %s;", declarator);
        bool is_forwardable =
            type == element &&
            (type->scalar == SL_FLOAT
                 ? type->rows == 1 || (type->rows == type->columns && type->rows > 2)
                 : type->scalar == SL_INT && type->columns == 1);
        if (is_forwardable) {
            SL_PUSH(e->arena, &e->forwardable_uniforms,
                    (sl_forwardable_uniform){name, declarator, offset,
                                             e->uniforms.text.count - offset - 1, type->rows});
        }
    }
    return name;
}

static const char *emit_uniform(sl_emitter *e, const sl_variable *variable) {
    const sl_type *type = variable->type;
    const sl_type *element = type->kind == SL_TYPE_ARRAY ? type->element : type;
    sl_engine_uniform engine = sl_engine_uniform_find(variable->name);
    if (!sl_type_is_numeric(element)) {
        /* Unity has no way to set a struct or an array of arrays. */
        return declare_private_global(e, variable, sl_emit_zero(e, type));
    }
    if (sl_map_get(&e->link->zero_uniforms, variable->name)) {
        return declare_private_global(e, variable, sl_emit_zero(e, type));
    }
    if (e->link->program->instanced && engine != SL_U_NONE &&
        sl_engine_uniform_get_info(engine)->rate == SL_RATE_INSTANCE) {
        return declare_private_global(e, variable, emit_instance_value(e, variable, engine));
    }
    const char *name = declare_uniform(e, variable, element, engine);
    return variable->written ? declare_private_global(e, variable, name) : name;
}

typedef struct branch_search {
    sl_visitor visitor;
    sl_emitter *emitter;
} branch_search;

static bool record_branch_uniform(sl_visitor *visitor, const sl_expr *expr) {
    sl_emitter *e = ((branch_search *)visitor)->emitter;
    sl_link_state *link = e->link;
    if (expr->kind == SL_EXPR_VARIABLE && expr->variable->storage == SL_STORAGE_UNIFORM &&
        expr->type->kind == SL_TYPE_SCALAR &&
        sl_engine_uniform_find(expr->variable->name) == SL_U_NONE &&
        !sl_map_get(&link->branch_uniforms, expr->variable->name)) {
        char *name = sl_str_copy(link->program_arena, expr->variable->name);
        sl_map_put(e->arena, &link->branch_uniforms, sl_str_from_cstring(name), name);
        SL_PUSH(link->program_arena, &link->program->branch_uniforms, name);
    }
    return true;
}

void sl_emit_record_branch_uniforms(sl_emitter *e, const sl_expr *condition) {
    branch_search search = {.visitor.expr = record_branch_uniform, .emitter = e};
    sl_walk_expr(&search.visitor, condition);
}

/* Whether GLSL takes its translation as a constant expression, which calls no helper. */
static bool is_constant(sl_emitter *e, const sl_expr *expr) {
    switch (expr->kind) {
    case SL_EXPR_VARIABLE: return sl_emit_variable(e, expr->variable)->is_constant;
    case SL_EXPR_UNARY:
    case SL_EXPR_BINARY:
        if (expr->op != SL_OP_NEGATE && (expr->op < SL_OP_ADD || expr->op > SL_OP_DIVIDE)) {
            return false;
        }
        break;
    case SL_EXPR_CONVERT:
        if (sl_conversion_saturates(expr->operands[0]->type, expr->type)) {
            return false;
        }
        break;
    case SL_EXPR_CONSTANT:
    case SL_EXPR_SWIZZLE:
    case SL_EXPR_CONSTRUCT: break;
    default: return false;
    }
    for (int i = 0; i < expr->operand_count; i++) {
        if (!is_constant(e, expr->operands[i])) {
            return false;
        }
    }
    return true;
}

static const sl_glsl_variable *declare_static(sl_emitter *e, const sl_variable *variable) {
    const sl_type *type = variable->type;
    const sl_expr *initializer = variable->initializer;
    sl_opaque_bindings objects =
        initializer && type->opaque ? sl_emit_objects(e, initializer) : NULL;
    sl_glsl_variable *binding = create_binding(e, &e->bindings, variable, objects);
    if (!sl_type_has_data(type)) {
        return binding;
    }
    sl_emit_type(e, type);
    /* Named first, since a function that the initializer calls may mention the variable. */
    binding->name = sl_emit_allocate_global_name(e, variable->name);
    const char *declarator = sl_emit_declarator(e, type, binding->name);
    const char *value = initializer ? sl_emit_argument(e, initializer) : sl_emit_zero(e, type);
    binding->is_constant =
        initializer && !variable->written && !e->over_limit && is_constant(e, initializer);
    if (binding->is_constant) {
        sl_writer_add_line(&e->globals, variable->span, "const %s = %s;", declarator, value);
    } else {
        sl_writer_add_line(&e->globals, variable->span, "%s;", declarator);
        sl_writer_add_line(&e->prologue, variable->span, "%s = %s;", binding->name, value);
    }
    return binding;
}

const sl_glsl_variable *sl_emit_variable(sl_emitter *e, const sl_variable *variable) {
    bool is_global =
        variable->storage == SL_STORAGE_UNIFORM || variable->storage == SL_STORAGE_STATIC;
    const sl_glsl_variable *known =
        sl_map_get(is_global ? &e->bindings : &e->function->bindings, SL_KEY_OF(variable));
    if (known) {
        return known;
    }
    if (variable->storage != SL_STORAGE_UNIFORM) {
        /* A local comes here only from the initializer of a static local, as a constant. */
        return declare_static(e, variable);
    }
    sl_glsl_variable *binding =
        create_binding(e, &e->bindings, variable,
                       variable->type->opaque ? sl_emit_uniform_objects(e, variable) : NULL);
    binding->name = sl_type_has_data(variable->type) ? emit_uniform(e, variable) : NULL;
    return binding;
}
