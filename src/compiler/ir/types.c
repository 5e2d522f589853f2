#include "compiler/ir/types.h"

#include <string.h>

#define AT_LEAST_ONE(n) ((n) ? (n) : 1)
#define IS_GRID(r, c) ((r) > 1 && (c) > 1)
#define SIZE(r, c) (AT_LEAST_ONE(r) * AT_LEAST_ONE(c))
#define NUMERIC(b, s, r, c)                                                                        \
    {                                                                                              \
        .kind = SL_TYPE_SCALAR + (SIZE(r, c) > 1) + IS_GRID(r, c),                                 \
        .scalar = SL_MAX((int)(s), IS_GRID(r, c) * SL_FLOAT), .rows = 1 + IS_GRID(r, c) * ((r)-1), \
        .columns = SIZE(r, c) / (1 + IS_GRID(r, c) * ((r)-1)), .base = (b), .declared_rows = (r),  \
        .declared_columns = (c), .components = SIZE(r, c)                                          \
    }
#define WIDTHS(b, s, r)                                                                            \
    {                                                                                              \
        NUMERIC(b, s, r, 0), NUMERIC(b, s, r, 1), NUMERIC(b, s, r, 2), NUMERIC(b, s, r, 3),        \
            NUMERIC(b, s, r, 4)                                                                    \
    }
#define SHAPES(b, s)                                                                               \
    [b] = {WIDTHS(b, s, 0), WIDTHS(b, s, 1), WIDTHS(b, s, 2), WIDTHS(b, s, 3), WIDTHS(b, s, 4)}

/* NOLINTBEGIN(bugprone-branch-clone, misc-redundant-expression): constants meet in the macros. */
static const sl_type numeric_types[SL_BASE_COUNT][5][5] = {
    SHAPES(SL_BASE_BOOL, SL_BOOL),
    SHAPES(SL_BASE_LITERAL_INT, SL_INT),
    SHAPES(SL_BASE_INT, SL_INT),
    SHAPES(SL_BASE_UINT, SL_UINT),
    SHAPES(SL_BASE_LITERAL_FLOAT, SL_FLOAT),
    SHAPES(SL_BASE_FIXED, SL_FLOAT),
    SHAPES(SL_BASE_HALF, SL_FLOAT),
    SHAPES(SL_BASE_FLOAT, SL_FLOAT),
};
/* NOLINTEND(bugprone-branch-clone, misc-redundant-expression) */

#define SPELLING(text, meaning)                                                                    \
    { {text, sizeof(text) - 1}, meaning }

/* The first spelling of each base is the one that messages use. OpenGL 3.3 has no doubles. */
static const struct {
    sl_str text;
    sl_base base;
} spellings[] = {
    SPELLING("float", SL_BASE_FLOAT),         SPELLING("half", SL_BASE_HALF),
    SPELLING("fixed", SL_BASE_FIXED),         SPELLING("int", SL_BASE_INT),
    SPELLING("uint", SL_BASE_UINT),           SPELLING("bool", SL_BASE_BOOL),
    SPELLING("double", SL_BASE_FLOAT),        SPELLING("dword", SL_BASE_UINT),
    SPELLING("min16float", SL_BASE_HALF),     SPELLING("min10float", SL_BASE_FIXED),
    SPELLING("min16int", SL_BASE_INT),        SPELLING("min12int", SL_BASE_INT),
    SPELLING("min16uint", SL_BASE_UINT),      SPELLING("int", SL_BASE_LITERAL_INT),
    SPELLING("float", SL_BASE_LITERAL_FLOAT),
};

const sl_type *sl_type_void(void) {
    static const sl_type type = {.kind = SL_TYPE_VOID, .name = {"void", 4}};
    return &type;
}

const sl_type sl_error_type = {.kind = SL_TYPE_ERROR, .name = {"?", 1}, .components = 1};

const sl_type *sl_type_error(void) {
    return &sl_error_type;
}

const sl_type *sl_type_numeric(sl_base base, int declared_rows, int declared_columns) {
    return &numeric_types[base][declared_rows][declared_columns];
}

const sl_type *sl_type_rebase(const sl_type *type, sl_base base) {
    return sl_type_numeric(base, type->declared_rows, type->declared_columns);
}

const sl_type *sl_type_packed(sl_base base, int columns) {
    return sl_type_numeric(base, 0, columns == 1 ? 0 : columns);
}

const sl_type *sl_type_vector(sl_scalar scalar, int columns) {
    static const sl_base bases[] = {SL_BASE_BOOL, SL_BASE_INT, SL_BASE_UINT, SL_BASE_FLOAT};
    return sl_type_packed(bases[scalar], columns);
}

const sl_type *sl_type_matrix(int rows, int columns) {
    return sl_type_numeric(SL_BASE_FLOAT, rows, columns);
}

bool sl_base_is_float(sl_base base) {
    return base >= SL_BASE_LITERAL_FLOAT;
}

static bool is_dimension(char digit) {
    return digit >= '1' && digit <= '4';
}

/* FXC takes these few in any letter case, as Direct3D's effect files did. */
static const sl_type *caseless_type(sl_str name) {
    static const struct {
        sl_str text;
        const sl_type *type;
    } names[] = {
        SPELLING("float", &numeric_types[SL_BASE_FLOAT][0][0]),
        SPELLING("dword", &numeric_types[SL_BASE_UINT][0][0]),
        SPELLING("vector", &numeric_types[SL_BASE_FLOAT][0][4]),
        SPELLING("matrix", &numeric_types[SL_BASE_FLOAT][4][4]),
    };
    for (size_t i = 0; i < SL_COUNT(names); i++) {
        if (name.length == names[i].text.length && sl_str_is_nocase(name, names[i].text.data)) {
            return names[i].type;
        }
    }
    return NULL;
}

const sl_type *sl_type_spelt(sl_str name) {
    int rows = 0;
    int columns = 0;
    if (name.length > 1 && is_dimension(name.data[name.length - 1])) {
        columns = name.data[--name.length] - '0';
        if (name.length > 2 && name.data[name.length - 1] == 'x' &&
            is_dimension(name.data[name.length - 2])) {
            name.length -= 2;
            rows = name.data[name.length] - '0';
        }
    }
    for (size_t i = 0; i < SL_COUNT(spellings); i++) {
        sl_str text = spellings[i].text;
        if (text.length == name.length && memcmp(text.data, name.data, name.length) == 0) {
            return sl_type_numeric(spellings[i].base, rows, columns);
        }
    }
    return columns ? NULL : caseless_type(name);
}

const sl_type *sl_type_array(sl_arena *arena, const sl_type *element, int length) {
    sl_type *array = SL_NEW(arena, sl_type);
    *array = (sl_type){.kind = SL_TYPE_ARRAY,
                       .element = element,
                       .length = length,
                       .components = element->components * length,
                       .size = sl_type_size(element) * length,
                       .depth = element->depth + 1,
                       .storages = sl_type_storages(element),
                       .opaque = element->opaque};
    return array;
}

bool sl_type_equal(const sl_type *a, const sl_type *b) {
    if (a == b || a->kind != b->kind) {
        return a == b;
    }
    switch (a->kind) {
    case SL_TYPE_SCALAR:
    case SL_TYPE_VECTOR:
    case SL_TYPE_MATRIX:
        return a->scalar == b->scalar && a->rows == b->rows && a->columns == b->columns;
    case SL_TYPE_ARRAY: return a->length == b->length && sl_type_equal(a->element, b->element);
    case SL_TYPE_TEXTURE: return a->shape == b->shape && a->combined == b->combined;
    case SL_TYPE_SAMPLER_STATE: return a->compares == b->compares;
    case SL_TYPE_STREAM:
    case SL_TYPE_RESOURCE:
        return sl_str_equal(a->name, b->name) && sl_type_equal(a->element, b->element);
    default: return false;
    }
}

bool sl_type_identical(const sl_type *a, const sl_type *b) {
    if (sl_type_is_numeric(a)) {
        return sl_type_is_numeric(b) && sl_type_rebase(a, a->base) == sl_type_rebase(b, b->base);
    }
    return sl_type_equal(a, b) && (!a->element || sl_type_identical(a->element, b->element));
}

bool sl_type_inherits(const sl_type *type, const sl_type *ancestor) {
    while (type && type != ancestor) {
        type = type->parent;
    }
    return type != NULL;
}

const sl_struct_field *sl_type_find_field(const sl_type *type, sl_str name) {
    /* Backwards, since a struct's own field hides an inherited one. */
    for (size_t i = type->fields.count; i-- > 0;) {
        if (sl_str_equal(type->fields.items[i].name, name)) {
            return &type->fields.items[i];
        }
    }
    return NULL;
}

static void add_numeric_name(sl_buf *name, const sl_type *type) {
    size_t spelling = 0;
    while (spellings[spelling].base != type->base) {
        spelling++;
    }
    sl_buf_add_str(name, spellings[spelling].text);
    if (type->declared_rows) {
        sl_buf_printf(name, "%dx", type->declared_rows);
    }
    if (type->declared_columns) {
        sl_buf_printf(name, "%d", type->declared_columns);
    }
}

const char *sl_type_format_name(sl_arena *arena, const sl_type *type) {
    sl_buf name = {.arena = arena};
    const sl_type *innermost = type;
    while (innermost->kind == SL_TYPE_ARRAY) {
        innermost = innermost->element;
    }
    if (sl_type_is_numeric(innermost)) {
        add_numeric_name(&name, innermost);
    } else {
        sl_buf_add_str(&name, innermost->name);
    }
    for (; type != innermost; type = type->element) {
        sl_buf_printf(&name, "[%d]", type->length);
    }
    return sl_buf_to_str(&name).data;
}
