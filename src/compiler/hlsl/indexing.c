/* indexing.c: copies the checker's bindings into a symbol index. */
#include "compiler/hlsl/expressions.h"

static const char *format_declaration(sl_checker *c, const char *qualifiers, const sl_type *type,
                                      sl_str name, sl_semantic semantic) {
    sl_buf text = {.arena = c->index->arena};
    sl_buf_printf(&text, "%s%s %.*s", qualifiers, sl_type_format_name(c->arena, type),
                  SL_STR_ARG(name));
    if (semantic.name) {
        sl_buf_printf(&text, " : %s%.0d", semantic.name, semantic.index);
    }
    return sl_buf_to_str(&text).data;
}

static sl_span get_function_extent(const sl_function_info *info) {
    return info->close_brace ? sl_span_join(info->function.span, info->close_brace->span)
                             : info->function.span;
}

static sl_symbol *declare_function(sl_checker *c, const sl_function_info *info) {
    const sl_function *function = &info->function;
    sl_symbol *symbol =
        sl_symbol_index_declare(c->index, info->is_method ? SL_INDEX_METHOD : SL_INDEX_FUNCTION,
                                function->name, function->span);
    if (!symbol->detail) {
        symbol->detail = format_declaration(c, "", function->result,
                                            sl_str_from_cstring(sl_format_signature(c, info)),
                                            function->semantic);
        symbol->extent = get_function_extent(info);
        symbol->is_global = symbol->is_callable = true;
    }
    return symbol;
}

static const char *get_qualifiers(const sl_variable *variable) {
    static const char *const directions[] = {
        "", [SL_IN] = "", [SL_OUT] = "out ", [SL_INOUT] = "inout "};
    switch (variable->storage) {
    case SL_STORAGE_UNIFORM: return "uniform ";
    case SL_STORAGE_STATIC: return variable->is_const ? "static const " : "static ";
    default: return variable->is_const ? "const " : directions[variable->direction];
    }
}

static sl_symbol *declare_variable(sl_checker *c, const sl_variable *variable) {
    sl_index_kind kind =
        variable->storage == SL_STORAGE_UNIFORM ? SL_INDEX_UNIFORM : SL_INDEX_VARIABLE;
    sl_symbol *symbol = sl_symbol_index_declare(c->index, kind, variable->name, variable->span);
    if (!symbol->detail) {
        symbol->detail = format_declaration(c, get_qualifiers(variable), variable->type,
                                            variable->name, variable->semantic);
    }
    return symbol;
}

static sl_symbol *declare_field(sl_checker *c, const sl_struct_field *field) {
    sl_symbol *symbol = sl_symbol_index_declare(c->index, SL_INDEX_FIELD, field->name, field->span);
    if (!symbol->detail) {
        symbol->detail = format_declaration(c, "", field->type, field->name, field->semantic);
    }
    sl_symbol_index_add_reference(c->index, symbol, field->span);
    return symbol;
}

static void describe_type(sl_checker *c, sl_symbol *symbol, const sl_type *type) {
    sl_buf text = {.arena = c->index->arena};
    if (type->kind == SL_TYPE_STRUCT && sl_str_is(type->name, symbol->name)) {
        sl_buf_printf(&text, "struct %s {\n", symbol->name);
        size_t inherited_count = type->parent ? type->parent->fields.count : 0;
        for (size_t i = 0; i < type->fields.count; i++) {
            sl_symbol *field = declare_field(c, &type->fields.items[i]);
            field->parent = i >= inherited_count ? symbol : field->parent;
            sl_buf_printf(&text, "    %s;\n", field->detail);
        }
        sl_buf_add_char(&text, '}');
    } else {
        sl_buf_printf(&text, "typedef %s %s", sl_type_format_name(c->arena, type), symbol->name);
    }
    symbol->detail = sl_buf_to_str(&text).data;
}

static sl_symbol *declare_binding(sl_checker *c, const sl_symbol_binding *binding) {
    sl_str name = binding->atom->text;
    sl_span span = binding->declared_at ? binding->declared_at->span : (sl_span){0};
    sl_symbol *symbol = NULL;
    switch (binding->kind) {
    case SL_SYMBOL_FUNCTION: return declare_function(c, binding->function);
    case SL_SYMBOL_VARIABLE: symbol = declare_variable(c, &binding->variable->variable); break;
    case SL_SYMBOL_NAMESPACE:
        symbol = sl_symbol_index_declare(c->index, SL_INDEX_NAMESPACE, name, span);
        break;
    case SL_SYMBOL_TYPE:
        symbol = sl_symbol_index_declare(c->index, SL_INDEX_TYPE, name, span);
        if (span.source && (!symbol->detail || !span.source->builtin)) {
            describe_type(c, symbol, binding->type); /* another variant may have other fields */
        }
        break;
    default:
        symbol = sl_symbol_index_declare(c->index, SL_INDEX_INTRINSIC, name, span);
        symbol->is_callable = true;
    }
    symbol->is_global = binding->scope == 0;
    return symbol;
}

void sl_index_reference(sl_checker *c, const sl_symbol_binding *binding, const sl_token *name) {
    bool is_global_declaration = binding->declared_at == name && binding->scope == 0;
    if (c->index && (is_global_declaration || sl_span_is_user_code(name->span))) {
        SL_PUSH(c->arena, &c->pending_references,
                (sl_pending_reference){binding, name, c->body.info});
    }
}

void sl_index_call(sl_checker *c, sl_function_info *function, const sl_token *name) {
    if (c->index) {
        sl_symbol_binding overload = {
            .kind = SL_SYMBOL_FUNCTION, .atom = name->atom, .function = function};
        sl_index_reference(c, sl_copy(c->arena, &overload, 1, sizeof overload), name);
    }
}

static bool is_cursor_marker(const sl_checker *c, const sl_token *name) {
    return c->index && !c->index->completions.context &&
           sl_str_is(name->atom->text, SL_CURSOR_MARKER);
}

static void add_completion(sl_checker *c, const sl_symbol *symbol) {
    SL_PUSH(c->index->arena, &c->index->completions.symbols, symbol);
}

static void complete_members(sl_checker *c, const sl_type *owner) {
    for (size_t i = 0; i < owner->fields.count; i++) {
        add_completion(c, declare_field(c, &owner->fields.items[i]));
    }
    for (size_t i = 0; i < c->unit->functions.count && owner->kind == SL_TYPE_STRUCT; i++) {
        const sl_function_info *info = (const sl_function_info *)c->unit->functions.items[i];
        if (info->is_method && sl_type_inherits(owner, info->space->type)) {
            add_completion(c, declare_function(c, info));
        }
    }
}

void sl_index_member(sl_checker *c, const sl_type *owner, const sl_token *name) {
    if (!c->index || !sl_span_is_user_code(name->span)) {
        return;
    }
    const sl_struct_field *field = sl_type_find_field(owner, name->atom->text);
    if (field) {
        sl_symbol_index_add_reference(c->index, declare_field(c, field), name->span);
    }
    if (!is_cursor_marker(c, name)) {
        return;
    }
    sl_completions *completions = &c->index->completions;
    completions->context = SL_COMPLETE_MEMBER;
    if (sl_type_is_numeric(owner)) {
        completions->row_count = owner->declared_rows;
        completions->column_count = SL_MAX(owner->declared_columns, 1);
    } else if (owner->kind == SL_TYPE_TEXTURE && !owner->combined) {
        completions->context = SL_COMPLETE_TEXTURE_METHOD;
    } else if (owner->kind == SL_TYPE_STREAM) {
        completions->context = SL_COMPLETE_STREAM_METHOD;
    }
    complete_members(c, owner);
}

void sl_index_complete_name(sl_checker *c, const sl_token *name) {
    if (!is_cursor_marker(c, name)) {
        return;
    }
    c->index->completions.context = SL_COMPLETE_NAME;
    for (size_t id = 0; id < c->name_count; id++) {
        const sl_symbol_binding *binding = c->names[id].innermost_binding;
        while (binding && !sl_binding_is_visible(c, binding)) {
            binding = binding->shadowed_binding;
        }
        if (binding && binding->atom != name->atom) {
            add_completion(c, declare_binding(c, binding));
        }
    }
    if (c->body.info && c->body.info->is_method) {
        complete_members(c, c->body.info->space->type);
    }
}

void sl_index_finish(sl_checker *c) {
    for (size_t i = 0; i < c->pending_references.count; i++) {
        const sl_pending_reference *reference = &c->pending_references.items[i];
        sl_symbol *symbol = declare_binding(c, reference->binding);
        if (!symbol->is_global && reference->enclosing_function) {
            symbol->extent = get_function_extent(reference->enclosing_function);
        }
        sl_symbol_index_add_reference(c->index, symbol, reference->name->span);
    }
    c->index = NULL; /* bodies that are checked later are built-in */
}
