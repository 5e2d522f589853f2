/* members.c: what `a[i]` and `a.name` mean. */
#include "compiler/hlsl/expressions.h"

#include <string.h>

static int get_index_count(const sl_type *type) {
    if (type->kind == SL_TYPE_ARRAY) {
        return type->length;
    }
    return type->declared_rows ? type->declared_rows : type->declared_columns;
}

const sl_expr *sl_check_index(sl_checker *c, const sl_expr *whole, const sl_expr *index) {
    const sl_type *type = whole->type;
    if (sl_is_invalid(whole) || sl_is_invalid(index)) {
        return sl_get_invalid_expr();
    }
    if (type->kind == SL_TYPE_TEXTURE && !type->combined) {
        return sl_check_texel(c, whole, index, NULL);
    }
    if (type->resource == SL_RESOURCE_STRUCTURED) {
        return sl_check_buffer_index(c, whole, index);
    }
    if (type->kind == SL_TYPE_RESOURCE && !sl_type_is_buffer(type)) {
        return sl_make_element(c, whole, index);
    }
    int count = get_index_count(type);
    if (count == 0) {
        sl_check_error(c, SL_E_INVALID_OPERANDS, whole->span, "%s cannot be indexed",
                       sl_type_format_name(c->arena, type));
        return sl_get_invalid_expr();
    }
    if (index->type->kind != SL_TYPE_SCALAR) {
        sl_check_error(c, SL_E_INVALID_OPERANDS, index->span,
                       "index has type %s, expected a scalar",
                       sl_type_format_name(c->arena, index->type));
        return sl_get_invalid_expr();
    }
    if (index->type->scalar != SL_UINT) {
        index = sl_convert(c, index, sl_type_vector(SL_INT, 1));
    }
    sl_constant known;
    if (sl_fold(c, index, &known) && (known.values[0] < 0 || known.values[0] >= count)) {
        sl_defer_error(c, SL_E_OUT_OF_RANGE, index->span,
                       sl_format(c->arena, "index %.0f is out of range for %s", known.values[0],
                                 sl_type_format_name(c->arena, type)));
    }
    /* A row of a matrix with one row or column is a vector, even if it has one component. */
    const sl_type *row = sl_type_numeric(type->base, 0, type->declared_columns);
    if (type->kind != SL_TYPE_ARRAY && count == 1) {
        return sl_retype(c, whole, type->declared_rows ? row : sl_type_packed(type->base, 1));
    }
    const sl_expr *element = sl_make_element(c, whole, index);
    return type->declared_rows ? sl_retype(c, element, row) : element;
}

/* These two return how many components `text` names, or 0 if it is no swizzle of `type`. */
static int read_vector_swizzle(const sl_type *type, sl_str text, uint8_t *components) {
    const char *letters = strchr("xyzw", text.data[0]) ? "xyzw" : "rgba";
    if (text.length > 4) {
        return 0;
    }
    for (size_t i = 0; i < text.length; i++) {
        const char *letter = memchr(letters, text.data[i], (size_t)type->columns);
        if (!letter) {
            return 0;
        }
        components[i] = (uint8_t)(letter - letters);
    }
    return (int)text.length;
}

/* `_m01_m10` counts from 0, and `_12_21` from 1. */
static int read_matrix_swizzle(const sl_type *type, sl_str text, uint8_t *components) {
    bool from_zero = text.data[1] == 'm';
    size_t stride = from_zero ? 4 : 3;
    size_t count = text.length / stride;
    if (text.length % stride != 0 || count > 4) {
        return 0;
    }
    for (size_t i = 0; i < count; i++) {
        const char *name = text.data + i * stride;
        int row = name[stride - 2] - (from_zero ? '0' : '1');
        int column = name[stride - 1] - (from_zero ? '0' : '1');
        if (name[0] != '_' || (from_zero && name[1] != 'm') || row < 0 || column < 0 ||
            row >= type->declared_rows || column >= type->declared_columns) {
            return 0;
        }
        components[i] = (uint8_t)(type->kind == SL_TYPE_MATRIX ? row * 4 + column : row + column);
    }
    return (int)count;
}

static void report_no_member(sl_checker *c, const sl_type *type, const sl_token *name) {
    sl_diag *diag = sl_check_error(c, SL_E_UNKNOWN_MEMBER, name->span, "%s has no member '%s'",
                                   sl_type_format_name(c->arena, type), name->atom->text.data);
    sl_suggestion nearest = {.wanted = name->atom->text};
    for (size_t i = 0; i < type->fields.count; i++) {
        sl_suggestion_add_candidate(&nearest, type->fields.items[i].name);
    }
    sl_diag_suggest(diag, &nearest);
    if (sl_type_is_numeric(type) && !type->declared_rows) {
        sl_diag_help(diag, "a swizzle takes up to four letters from '%.*s' or from '%.*s'",
                     type->columns, "xyzw", type->columns, "rgba");
    }
}

const sl_expr *sl_check_member(sl_checker *c, const sl_expr *whole, const sl_token *name) {
    const sl_type *type = whole->type;
    sl_str text = name->atom->text;
    if (sl_is_invalid(whole)) {
        return whole;
    }
    sl_index_member(c, type, name);
    const sl_struct_field *field = sl_type_find_field(type, text);
    if (field) {
        sl_checker_consume_budget(c, type->fields.count / 4);
        return sl_make_part(c, whole, (int)(field - type->fields.items));
    }
    if (sl_type_is_numeric(type)) {
        uint8_t components[4];
        int count = type->declared_rows ? read_matrix_swizzle(type, text, components)
                                        : read_vector_swizzle(type, text, components);
        if (count) {
            return sl_make_swizzle(c, whole, components, count);
        }
    }
    if (type->kind == SL_TYPE_ARRAY && sl_str_is(text, "Length")) {
        return sl_make_constant(c, SL_BASE_UINT, type->length, name->span);
    }
    if (type->kind == SL_TYPE_TEXTURE && !type->combined && sl_str_is(text, "Length")) {
        return sl_check_texture_length(c, whole);
    }
    if (type->kind == SL_TYPE_RESOURCE && sl_str_is(text, "Length")) {
        const char *dimension = strpbrk(type->name.data, "123");
        int count = dimension ? *dimension - '0' + (strstr(dimension, "Array") != NULL) : 1;
        sl_defer_unsupported(c, "the Length of a buffer or resource", name->span);
        return sl_convert(c, sl_make_constant(c, SL_BASE_UINT, 0, name->span),
                          sl_type_vector(SL_UINT, count));
    }
    report_no_member(c, type, name);
    return sl_get_invalid_expr();
}
