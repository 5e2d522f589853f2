/* types.c: HLSL's types, literals and conversions as GLSL spells them.
 *
 * An HLSL row is a GLSL column, so constructors and indexing carry over and only `mul` turns round.
 * GLSL 3.30 has no arrays of arrays, so an inner array is wrapped in a struct. */
#include "compiler/glsl/emitter.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char *const vector_names[][4] = {
    [SL_BOOL] = {"bool", "bvec2", "bvec3", "bvec4"},
    [SL_INT] = {"int", "ivec2", "ivec3", "ivec4"},
    [SL_UINT] = {"uint", "uvec2", "uvec3", "uvec4"},
    [SL_FLOAT] = {"float", "vec2", "vec3", "vec4"},
};

static const char *const matrix_names[3][3] = {
    {"mat2", "mat2x3", "mat2x4"}, {"mat3x2", "mat3", "mat3x4"}, {"mat4x2", "mat4x3", "mat4"}};

typedef struct record {
    const char *name;
    const char **fields; /* NULL for those without data */
    bool is_empty;       /* so it has a field of ours, as GLSL demands one */
} record;

bool sl_type_has_data(const sl_type *type) {
    while (type->kind == SL_TYPE_ARRAY) {
        type = type->element;
    }
    return sl_type_is_numeric(type) || type->kind == SL_TYPE_STRUCT;
}

static void store_record(sl_emitter *e, const char *key, record *entry) {
    sl_map_put(e->arena, &e->records, sl_str_from_cstring(key), entry);
    sl_map_put(e->arena, &e->records, sl_str_from_cstring(entry->name), entry);
}

static const record *get_or_declare_record(sl_emitter *e, const sl_type *type) {
    const char *key = sl_format(e->arena, "%d %.*s", type->id, SL_STR_ARG(type->name));
    record *entry = sl_map_get(&e->records, sl_str_from_cstring(key));
    if (entry) {
        return entry;
    }
    entry = SL_NEW(e->arena, record);
    entry->name = sl_emit_allocate_global_name(e, type->name);
    entry->fields = SL_NEW_ARRAY(e->arena, const char *, type->fields.count);
    store_record(e, key, entry);

    sl_writer text = sl_writer_create(e->arena);
    sl_map siblings = {0};
    sl_writer_add_line(&text, e->span, "struct %s {", entry->name);
    for (size_t i = 0; i < type->fields.count; i++) {
        const sl_struct_field *field = &type->fields.items[i];
        if (sl_type_has_data(field->type)) {
            sl_emit_type(e, field->type); /* so that the field's name avoids its type's */
            entry->fields[i] = sl_emit_allocate_field_name(e, &siblings, field->name);
            sl_writer_add_line(&text, field->span, "    %s;",
                               sl_emit_declarator(e, field->type, entry->fields[i]));
        }
    }
    entry->is_empty = siblings.count == 0;
    sl_writer_add_line(&text, e->span, "%s};", entry->is_empty ? "    bool unused;\n" : "");
    sl_writer_append_paragraph(&e->structs, &text);
    return entry;
}

/* The type that stands for an array's elements. */
const char *sl_emit_element_type(sl_emitter *e, const sl_type *array) {
    const char *plain = sl_emit_type(e, array->element);
    if (array->element->kind != SL_TYPE_ARRAY) {
        return plain;
    }
    record *wrapper = sl_map_get(&e->records, sl_str_from_cstring(plain));
    if (!wrapper) {
        wrapper = SL_NEW(e->arena, record);
        wrapper->name = sl_emit_allocate_global_name(
            e, sl_str_from_cstring(sl_format(e->arena, "%sarray", plain)));
        store_record(e, plain, wrapper);
        sl_writer_add_line(&e->structs, e->span, "struct %s { %s; };", wrapper->name,
                           sl_emit_declarator(e, array->element, "at"));
    }
    return wrapper->name;
}

const char *sl_emit_type(sl_emitter *e, const sl_type *type) {
    if (!sl_type_has_data(type)) {
        return "void";
    }
    switch (type->kind) {
    case SL_TYPE_MATRIX: return matrix_names[type->rows - 2][type->columns - 2];
    case SL_TYPE_ARRAY:
        return sl_format(e->arena, "%s[%d]", sl_emit_element_type(e, type), type->length);
    case SL_TYPE_STRUCT: return get_or_declare_record(e, type)->name;
    default: return vector_names[type->scalar][type->columns - 1];
    }
}

const char *sl_emit_declarator(sl_emitter *e, const sl_type *type, const char *name) {
    if (type->kind == SL_TYPE_ARRAY) {
        return sl_format(e->arena, "%s %s[%d]", sl_emit_element_type(e, type), name, type->length);
    }
    return sl_format(e->arena, "%s %s", sl_emit_type(e, type), name);
}

const char *sl_emit_field_name(sl_emitter *e, const sl_type *type, int field) {
    return get_or_declare_record(e, type)->fields[field];
}

const char *sl_emit_element(sl_emitter *e, const sl_type *array, const char *aggregate,
                            const char *index) {
    bool is_wrapped = array->element && array->element->kind == SL_TYPE_ARRAY;
    return sl_format(e->arena, "%s[%s]%s", aggregate, index, is_wrapped ? ".at" : "");
}

/* NVIDIA refuses a constructor of this many elements unless they are all plain literals, which a
 * negative number is not. So those of an integer table are written as their bits. */
static void convert_long_table_to_hex(sl_emitter *e, const sl_type *array, const char **elements) {
    enum { LONG_TABLE = 2048 };
    bool is_long_table = array->length >= LONG_TABLE && array->element == sl_type_vector(SL_INT, 1);
    for (int i = 0; is_long_table && i < array->length; i++) {
        char *end;
        long value = strtol(elements[i], &end, 10);
        elements[i] =
            value < 0 && !*end ? sl_format(e->arena, "0x%X", (unsigned)value) : elements[i];
    }
}

const char *sl_emit_aggregate(sl_emitter *e, const sl_type *type, const char *const *parts) {
    const char *name = sl_emit_type(e, type);
    if (type->kind == SL_TYPE_STRUCT) {
        return get_or_declare_record(e, type)->is_empty
                   ? sl_format(e->arena, "%s(false)", name)
                   : sl_emit_call_text(e, name, parts, (int)type->fields.count);
    }
    const char **elements = sl_copy(e->arena, parts, type->length, sizeof *parts);
    for (int i = 0; type->element->kind == SL_TYPE_ARRAY && i < type->length; i++) {
        elements[i] = sl_emit_call_text(e, sl_emit_element_type(e, type), &parts[i], 1);
    }
    convert_long_table_to_hex(e, type, elements);
    return sl_emit_call_text(e, name, elements, type->length);
}

static sl_code emit_float_literal(sl_emitter *e, float value) {
    if (!isfinite(value)) {
        const char *bits = isnan(value) ? "7FC" : value > 0 ? "7F8" : "FF8";
        return (sl_code){sl_format(e->arena, "uintBitsToFloat(0x%s00000u)", bits)};
    }
    sl_buf text = {.arena = e->arena};
    sl_buf_add_float(&text, value);
    if (!strpbrk(sl_buf_to_str(&text).data, ".e")) {
        sl_buf_add(&text, ".0");
    }
    return (sl_code){sl_buf_to_str(&text).data, signbit(value) ? SL_UNARY : SL_PRIMARY};
}

sl_code sl_emit_literal(sl_emitter *e, sl_scalar scalar, double value) {
    switch (scalar) {
    case SL_BOOL: return (sl_code){value != 0 ? "true" : "false"};
    case SL_UINT: return (sl_code){sl_format(e->arena, "%.0fu", fabs(value))};
    case SL_FLOAT: return emit_float_literal(e, (float)value);
    default: break;
    }
    if (value == INT32_MIN) {
        return (sl_code){"-2147483647 - 1", SL_SUM};
    }
    return (sl_code){sl_format(e->arena, "%d", (int)value), value < 0 ? SL_UNARY : SL_PRIMARY};
}

/* Direct3D clamps to the integer's range and converts NaN to 0; GLSL leaves both undefined. */
static sl_code emit_saturating_conversion(sl_emitter *e, sl_code value, const sl_type *from,
                                          const sl_type *to) {
    const sl_type *source = sl_type_vector(SL_FLOAT, SL_MIN(from->columns, to->columns));
    const sl_type *result = sl_type_vector(to->scalar, source->columns);
    const char *body =
        to->scalar == SL_INT
            ? "return isnan(a) ? 0 : a >= 2147483648.0 ? 2147483647 : int(max(a, -2147483648.0));"
            : "return a >= 4294967296.0 ? 0xFFFFFFFFu : a > 0.0 ? uint(a) : 0u;";
    sl_helper helper = {to->scalar == SL_INT ? "to_int" : "to_uint", body, result, 1, {source}};
    const char *argument =
        sl_emit_parenthesize(e, sl_emit_conversion(e, value, from, source), SL_ASSIGNMENT);
    sl_code call = {sl_emit_call_text(e, sl_emit_scalar_helper(e, &helper), &argument, 1)};
    return sl_emit_conversion(e, call, result, to);
}

bool sl_conversion_saturates(const sl_type *from, const sl_type *to) {
    return from->scalar == SL_FLOAT && (to->scalar == SL_INT || to->scalar == SL_UINT);
}

sl_code sl_emit_conversion(sl_emitter *e, sl_code value, const sl_type *from, const sl_type *to) {
    if (sl_type_equal(from, to)) {
        return value;
    }
    if (sl_conversion_saturates(from, to)) {
        return emit_saturating_conversion(e, value, from, to);
    }
    if (from->kind == SL_TYPE_VECTOR && from->scalar == to->scalar) {
        return (sl_code){sl_format(e->arena, "%s.%.*s", sl_emit_parenthesize(e, value, SL_PRIMARY),
                                   to->columns, "xyzw")};
    }
    if (from->kind == SL_TYPE_SCALAR && to->kind == SL_TYPE_MATRIX) {
        /* A constructor would fill only the diagonal. */
        value = sl_emit_conversion(e, value, from, sl_type_vector(SL_FLOAT, 1));
        return (sl_code){sl_emit_template(e, "$T(0.0) + @0", to, to, &value), SL_SUM};
    }
    return (sl_code){sl_emit_template(e, "$T($0)", to, to, &value)};
}

static const char *emit_fill_body(sl_emitter *e, const sl_type *type, sl_scalar scalar) {
    sl_code value = {"a"};
    if (type->kind == SL_TYPE_ARRAY) {
        return sl_format(e->arena, "%s;\nfor (int i = 0; i < %d; i++) %s = %s;\nreturn b;",
                         sl_emit_declarator(e, type, "b"), type->length,
                         sl_emit_element(e, type, "b", "i"),
                         sl_emit_fill(e, type->element, value, scalar));
    }
    const char **parts = SL_NEW_ARRAY(e->arena, const char *, type->fields.count);
    for (size_t i = 0; i < type->fields.count; i++) {
        const sl_type *field = type->fields.items[i].type;
        parts[i] = sl_type_has_data(field) ? sl_emit_fill(e, field, value, scalar) : NULL;
    }
    return sl_format(e->arena, "return %s;", sl_emit_aggregate(e, type, parts));
}

const char *sl_emit_fill(sl_emitter *e, const sl_type *type, sl_code value, sl_scalar scalar) {
    const sl_type *from = sl_type_vector(scalar, 1);
    if (sl_type_is_numeric(type)) {
        return sl_emit_conversion(e, value, from, type).text;
    }
    const char *name = sl_format(e->arena, "fill_%s", sl_emit_type(e, type));
    sl_helper filler = {name, NULL, type, 1, {from}};
    if (sl_emit_mark_declared(e, sl_format(e->arena, "%s with %d", name, scalar))) {
        filler.body = emit_fill_body(e, type, scalar);
    }
    const char *argument = sl_emit_parenthesize(e, value, SL_ASSIGNMENT);
    return sl_emit_call_text(e, sl_emit_helper(e, &filler), &argument, 1);
}

const char *sl_emit_zero(sl_emitter *e, const sl_type *type) {
    sl_scalar scalar = sl_type_is_numeric(type) ? type->scalar : SL_INT;
    sl_code zero = sl_emit_literal(e, scalar, 0);
    return type->kind == SL_TYPE_MATRIX ? sl_emit_template(e, "$T(0.0)", type, type, NULL)
                                        : sl_emit_fill(e, type, zero, scalar);
}
