/* parse_type.c: the grammar of types, and of the modifiers and semantics around them. */
#include "compiler/hlsl/strict_rules.h"

#include <ctype.h>
#include <stdlib.h>

bool sl_is_at_modifier(const sl_checker *c) {
    const sl_reserved_word *word = c->names[c->at->atom->id].word;
    if (!word || word->keyword != SL_KW_MODIFIER) {
        return false;
    }
    return !word->contextual || sl_peek(c)->kind == SL_TOKEN_NAME;
}

sl_modifiers sl_parse_modifiers(sl_checker *c) {
    sl_modifiers all = {0};
    while (sl_is_at_modifier(c)) {
        const sl_token *word = sl_advance(c);
        const sl_modifiers *one = &c->names[word->atom->id].word->modifiers;
        if ((all.is_const && one->is_const) || (all.has_majority && one->has_majority)) {
            sl_report_strict(c, SL_E_INVALID_DECLARATION, word->span,
                             "modifier '%s' repeats or contradicts an earlier one",
                             word->atom->text.data);
        }
        all.has_majority |= one->has_majority;
        all.is_normalized |= one->is_normalized;
        all.is_groupshared |= one->is_groupshared;
        all.is_weak |= one->is_weak && word->builtin;
        all.is_static |= one->is_static;
        all.is_const |= one->is_const;
        all.is_uniform |= one->is_uniform;
        all.direction |= one->direction;
        all.interpolation |= one->interpolation;
        all.primitive = one->primitive ? one->primitive : all.primitive;
    }
    return all;
}

bool sl_is_at_type(sl_checker *c) {
    switch (sl_token_get_keyword(c, c->at)) {
    case SL_KW_STRUCT:
    case SL_KW_VECTOR:
    case SL_KW_MATRIX:
    case SL_KW_UNSIGNED: return true;
    default: break;
    }
    const sl_token *name = NULL;
    const sl_symbol_binding *binding = sl_lookup_path(c, &name);
    return binding && binding->kind == SL_SYMBOL_TYPE;
}

static sl_semantic make_semantic(sl_checker *c, const sl_token *token) {
    enum { MAX_INDEX_DIGITS = 6 };
    sl_str text = token->atom->text;
    size_t letters = text.length;
    while (isdigit((unsigned char)text.data[letters - 1]) &&
           text.length - letters < MAX_INDEX_DIGITS) {
        letters--;
    }
    char *name = sl_str_copy(c->arena, (sl_str){text.data, letters});
    for (char *letter = name; *letter; letter++) {
        if (*letter >= 'a' && *letter <= 'z') {
            *letter -= 'a' - 'A';
        }
    }
    return (sl_semantic){name, (int)strtol(text.data + letters, NULL, 10), token->span};
}

/* semantics = {":" (name | "register" "(" ... ")" | "packoffset" "(" ... ")")} */
sl_semantic sl_parse_semantic(sl_checker *c) {
    sl_semantic semantic = {0};
    c->reservation = (sl_reservation){0};
    while (sl_accept(c, SL_P_COLON)) {
        if (c->at->kind != SL_TOKEN_NAME) {
            sl_report_syntax_error(c, "a semantic such as TEXCOORD0");
        } else if (sl_peek(c)->punct == SL_P_OPEN_PAREN) {
            sl_strict_read_reservation(c);
            sl_advance(c);
            sl_skip_group(c, SL_P_OPEN_PAREN, SL_P_CLOSE_PAREN);
        } else {
            semantic = make_semantic(c, sl_advance(c));
        }
    }
    return semantic;
}

static bool fits_limits(sl_checker *c, int64_t components, int depth, sl_span at) {
    if (components > SL_MAX_COMPONENTS) {
        sl_report_limit(c, at, "the type has too many components", SL_MAX_COMPONENTS);
    } else if (depth > SL_MAX_TYPE_DEPTH) {
        sl_report_limit(c, at, "this type is nested too deeply", SL_MAX_TYPE_DEPTH);
    }
    return !c->aborted;
}

const sl_type *sl_check_storable_type(sl_checker *c, const sl_type *type, sl_span at) {
    if (type->kind == SL_TYPE_VOID) {
        sl_check_error(c, SL_E_TYPE, at, "only a function can be void");
    } else if (type->kind == SL_TYPE_ARRAY && type->length == 0) {
        sl_check_error(c, SL_E_TYPE, at, "the array requires a length or an initializer");
    } else if (type->kind == SL_TYPE_STRUCT && !((const sl_struct_info *)type)->complete) {
        sl_check_error(c, SL_E_CYCLE, at, "'%.*s' cannot contain itself", SL_STR_ARG(type->name));
    } else {
        return type;
    }
    return sl_type_error();
}

const sl_type *sl_make_checked_array(sl_checker *c, const sl_type *element, int length,
                                     sl_span at) {
    if (length < 1) {
        sl_check_error(c, SL_E_OUT_OF_RANGE, at, "array length is %d, expected at least 1", length);
        return sl_type_error();
    }
    if (length > SL_MAX_ARRAY_LENGTH) {
        sl_report_limit(c, at, "this array is too long", SL_MAX_ARRAY_LENGTH);
    }
    if (!fits_limits(c, (int64_t)sl_type_size(element) * length, element->depth + 1, at)) {
        return sl_type_error();
    }
    return sl_type_array(c->arena, element, length);
}

/* dimensions = {"[" [expression] "]"}. Empty brackets give a length of 0. */
const sl_type *sl_parse_dimensions(sl_checker *c, const sl_type *element) {
    if (!sl_accept(c, SL_P_OPEN_BRACKET)) {
        return element;
    }
    if (!sl_checker_enter_nesting(c)) {
        return sl_type_error();
    }
    sl_span at = c->at->span;
    bool unsized = c->at->punct == SL_P_CLOSE_BRACKET;
    int length = 0;
    bool known = unsized || sl_fold_integer(c, sl_parse_expression(c), "an array length", &length);
    sl_expect(c, SL_P_CLOSE_BRACKET);
    element = sl_check_storable_type(c, sl_parse_dimensions(c, element), at);
    sl_checker_leave_nesting(c);
    if (!known || element->kind == SL_TYPE_ERROR) {
        return sl_type_error();
    }
    return unsized ? sl_type_array(c->arena, element, 0)
                   : sl_make_checked_array(c, element, length, at);
}

static void add_field(sl_checker *c, sl_type *owner, sl_struct_field field, const sl_token *name) {
    const sl_struct_field *earlier = sl_type_find_field(owner, field.name);
    size_t inherited = owner->parent ? owner->parent->fields.count : 0;
    if (earlier && (size_t)(earlier - owner->fields.items) >= inherited) {
        sl_report_redefinition(c, name, earlier->span);
    }
    if (owner->fields.count >= SL_MAX_MEMBERS) {
        sl_report_limit(c, field.span, "this struct has too many fields", SL_MAX_MEMBERS);
    }
    if (sl_checker_consume_budget(c, owner->fields.count) &&
        fits_limits(c, owner->size + sl_type_size(field.type), field.type->depth + 1, field.span)) {
        SL_PUSH(c->arena, &owner->fields, field);
        owner->size += sl_type_size(field.type);
        owner->components += field.type->components;
        owner->depth = SL_MAX(owner->depth, field.type->depth + 1);
        owner->storages |= sl_type_storages(field.type);
        owner->opaque |= field.type->opaque;
    }
}

/* fields = name dimensions semantics {"," name dimensions semantics} ";" */
static void parse_fields(sl_checker *c, sl_type *owner, const sl_specifiers *specifiers) {
    do {
        const sl_token *name = sl_expect_name(c);
        if (!name) {
            return;
        }
        sl_struct_field field = {.name = name->atom->text,
                                 .interpolation = specifiers->modifiers.interpolation,
                                 .span = name->span};
        field.type =
            sl_check_storable_type(c, sl_parse_dimensions(c, specifiers->type), name->span);
        field.semantic = sl_parse_semantic(c);
        sl_strict_check_reservation(c, NULL);
        add_field(c, owner, field, name);
    } while (sl_accept(c, SL_P_COMMA));
    sl_expect(c, SL_P_SEMICOLON);
}

/* member = specifiers (function | variables | fields) */
static void parse_member(sl_checker *c, sl_type *owner) {
    if (sl_accept(c, SL_P_SEMICOLON)) {
        return;
    }
    sl_specifiers specifiers = sl_parse_specifiers(c);
    if (sl_is_at_function(c) && c->scope == 0) {
        sl_parse_function(c, &specifiers);
    } else if (specifiers.modifiers.is_static && c->scope == 0) {
        sl_parse_variables(c, &specifiers, NULL);
    } else if (specifiers.type->kind != SL_TYPE_STRUCT || !sl_accept(c, SL_P_SEMICOLON)) {
        parse_fields(c, owner, &specifiers);
    }
}

/* parents = ":" type {"," type}. Those after the first are interfaces, which hold no data. */
static void parse_base_types(sl_checker *c, sl_struct_info *info) {
    sl_span at = c->at->span;
    const sl_type *parent = sl_check_storable_type(c, sl_parse_type(c), at);
    while (sl_accept(c, SL_P_COMMA)) {
        sl_span span = c->at->span;
        if (sl_parse_type(c)->fields.count) {
            sl_report_strict(c, SL_E_INVALID_DECLARATION, span,
                             "only the first base type can have fields");
        }
    }
    if (parent->kind == SL_TYPE_STRUCT && fits_limits(c, 0, parent->depth + 1, at)) {
        sl_type *type = &info->type;
        for (size_t i = 0; i < parent->fields.count && sl_checker_consume_budget(c, 16); i++) {
            SL_PUSH(c->arena, &type->fields, parent->fields.items[i]);
        }
        type->parent = parent;
        type->size = parent->size;
        type->components = parent->components;
        type->depth = parent->depth + 1;
        type->storages = parent->storages;
        type->opaque = parent->opaque;
        info->space.parent = &((const sl_struct_info *)parent)->space;
    } else if (parent->kind != SL_TYPE_ERROR) {
        sl_check_error(c, SL_E_TYPE, at, "only a struct can be inherited from");
    }
}

/* Methods are read once their struct is whole, since they may use any of its fields. */
static void parse_struct_body(sl_checker *c, sl_struct_info *info) {
    const sl_namespace *outer = c->space;
    size_t first_method = c->unit->functions.count;
    c->space = &info->space;
    sl_expect(c, SL_P_OPEN_BRACE);
    while (sl_is_before(c, SL_P_CLOSE_BRACE)) {
        const sl_token *start = c->at;
        parse_member(c, &info->type);
        sl_recover(c, start);
    }
    sl_expect(c, SL_P_CLOSE_BRACE);
    c->space = outer;
    info->complete = true;
    info->type.id = (int)c->unit->structs.count;
    SL_PUSH(c->arena, &c->unit->structs, &info->type);
    for (size_t i = first_method; i < c->unit->functions.count; i++) {
        sl_function_info *method = (sl_function_info *)c->unit->functions.items[i];
        if (method->space == &info->space) {
            sl_check_user_body(c, method);
        }
    }
}

static const sl_type *parse_named_type(sl_checker *c);

/* struct = ("struct" | "class" | "interface") [name] [parents] "{" {member} "}" | "struct" name */
static const sl_type *parse_struct_type(sl_checker *c) {
    sl_punct after_name = sl_peek(c)->punct;
    bool is_named = c->at->punct != SL_P_OPEN_BRACE;
    if (is_named && after_name != SL_P_OPEN_BRACE && after_name != SL_P_COLON && sl_is_at_type(c)) {
        const sl_token *tag = c->at;
        const sl_type *type = parse_named_type(c);
        if (type->kind != SL_TYPE_STRUCT ||
            (c->at == tag + 1 && !sl_str_equal(type->name, tag->atom->text))) {
            sl_report_strict(c, SL_E_INVALID_DECLARATION, tag->span,
                             "'%s' is not the name of a struct", tag->atom->text.data);
        }
        return type;
    }
    const sl_token *name = is_named ? sl_expect_name(c) : NULL;
    sl_struct_info *info = SL_NEW(c->arena, sl_struct_info);
    info->type = (sl_type){.kind = SL_TYPE_STRUCT,
                           .name = name ? name->atom->text : sl_str_from_cstring("unnamed"),
                           .depth = 1};
    info->space = (sl_namespace){.parent = c->space, .type = &info->type};
    if (name) {
        sl_bind_new(c, name, SL_SYMBOL_TYPE)->type = &info->type;
    }
    if (sl_accept(c, SL_P_COLON)) {
        parse_base_types(c, info);
    }
    parse_struct_body(c, info);
    return &info->type;
}

static int parse_dimension(sl_checker *c) {
    sl_expect(c, SL_P_COMMA);
    sl_span at = c->at->span;
    int size = 1;
    if (sl_fold_integer(c, sl_parse_template_value(c), "a size", &size) && (size < 1 || size > 4)) {
        sl_check_error(c, SL_E_OUT_OF_RANGE, at,
                       "vector or matrix dimension is %d, expected 1 to 4", size);
        return 1;
    }
    return size;
}

/* generic = "vector" ["<" type "," size ">"] | "matrix" ["<" type "," size "," size ">"] */
static const sl_type *parse_generic_type(sl_checker *c, bool is_matrix) {
    if (!sl_accept(c, SL_P_LESS)) {
        return sl_type_numeric(SL_BASE_FLOAT, is_matrix ? 4 : 0, 4);
    }
    sl_span at = c->at->span;
    const sl_type *element = sl_parse_type(c);
    int rows = is_matrix ? parse_dimension(c) : 0;
    int columns = parse_dimension(c);
    sl_expect(c, SL_P_GREATER);
    if (element->kind == SL_TYPE_SCALAR) {
        return sl_type_numeric(element->base, rows, columns);
    }
    if (element->kind != SL_TYPE_ERROR) {
        sl_check_error(c, SL_E_TYPE, at, "expected a scalar type such as float");
    }
    return sl_type_error();
}

static const sl_type *make_patch_type(sl_checker *c, const sl_type *patch, const sl_type *element,
                                      int length, sl_span span) {
    enum { MAX_PATCH_LENGTH = 32 };
    if (length < 1 || length > MAX_PATCH_LENGTH) {
        sl_check_error(c, SL_E_BAD_VALUE, span, "%.*s has %d control points, expected 1 to %d",
                       SL_STR_ARG(patch->name), length, MAX_PATCH_LENGTH);
        return sl_type_error();
    }
    sl_type *type =
        sl_copy(c->arena, sl_make_checked_array(c, element, length, span), 1, sizeof *type);
    type->resource = patch->resource;
    return type;
}

/* object = name ["<" modifiers type ["," size] ">"] */
static const sl_type *parse_object_type(sl_checker *c, const sl_type *plain) {
    sl_span at = c->at->span;
    sl_parse_modifiers(c);
    const sl_type *element = sl_check_storable_type(c, sl_parse_type(c), at);
    int length = 0;
    if (sl_accept(c, SL_P_COMMA)) {
        const sl_expr *value = sl_parse_template_value(c);
        if (sl_type_is_patch(plain)) {
            sl_fold_integer(c, value, "a patch's length", &length);
        }
    }
    sl_expect(c, SL_P_GREATER);
    if (element->kind == SL_TYPE_ERROR) {
        return element;
    }
    bool is_texel = element->kind == SL_TYPE_SCALAR || element->kind == SL_TYPE_VECTOR;
    if (element->opaque || (plain->kind == SL_TYPE_TEXTURE && !is_texel)) {
        sl_check_error(c, SL_E_TYPE, at, "%.*s cannot have the element type %s",
                       SL_STR_ARG(plain->name), sl_type_format_name(c->arena, element));
        return sl_type_error();
    }
    sl_strict_check_element_type(c, plain, element, at);
    if (sl_type_is_patch(plain)) {
        return make_patch_type(c, plain, element, length, at);
    }
    sl_type *type = sl_copy(c->arena, plain, 1, sizeof *plain);
    type->element = element;
    return type;
}

static const sl_type *parse_named_type(sl_checker *c) {
    const sl_token *name = NULL;
    const sl_symbol_binding *binding = sl_lookup_path(c, &name);
    if (name->kind != SL_TOKEN_NAME || sl_token_get_keyword(c, name) != SL_KW_NONE) {
        sl_report_syntax_error(c, "a type");
        return sl_type_error();
    }
    sl_move_past(c, name);
    if (!binding || binding->kind != SL_SYMBOL_TYPE) {
        sl_report_unknown(c, name, SL_CATEGORY_TYPE);
        if (c->at->kind != SL_TOKEN_NAME) {
            sl_stop_cursor(c); /* most likely an unknown macro, about which one error is enough */
        }
        return sl_type_error();
    }
    sl_index_reference(c, binding, name);
    const sl_type *type = binding->type;
    bool takes_element = type->element && type->kind != SL_TYPE_ARRAY && !type->combined;
    return takes_element && sl_accept(c, SL_P_LESS) ? parse_object_type(c, type) : type;
}

static const sl_type *parse_unsigned_type(sl_checker *c) {
    sl_span span = c->at->span;
    const sl_type *type = sl_is_at_type(c) ? sl_parse_type(c) : sl_type_vector(SL_INT, 1);
    if (!sl_type_is_numeric(type) || type->base != SL_BASE_INT) {
        sl_report_strict(c, SL_E_INVALID_DECLARATION, span,
                         "'unsigned' requires an int type, found %s",
                         sl_type_format_name(c->arena, type));
    }
    return sl_type_is_numeric(type) && type->base == SL_BASE_INT
               ? sl_type_rebase(type, SL_BASE_UINT)
               : type;
}

/* type = struct | generic | "unsigned" [type] | object | path */
const sl_type *sl_parse_type(sl_checker *c) {
    if (!sl_checker_enter_nesting(c)) {
        return sl_type_error();
    }
    const sl_type *type = NULL;
    if (sl_accept_keyword(c, SL_KW_STRUCT)) {
        type = parse_struct_type(c);
    } else if (sl_accept_keyword(c, SL_KW_VECTOR)) {
        type = parse_generic_type(c, false);
    } else if (sl_accept_keyword(c, SL_KW_MATRIX)) {
        type = parse_generic_type(c, true);
    } else if (sl_accept_keyword(c, SL_KW_UNSIGNED)) {
        type = parse_unsigned_type(c);
    } else {
        type = parse_named_type(c);
    }
    sl_checker_leave_nesting(c);
    return type;
}
