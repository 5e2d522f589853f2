#include "random_expression.h"

#include <math.h>

static const char *const kind_names[] = {"bool", "int", "float"};

static int generate_random_int(generator *g, int bound) {
    g->state = g->state * 6364136223846793005U + 1442695040888963407U;
    return (int)((g->state >> 33) % (uint64_t)bound);
}

static double convert_to_kind(double value, number_kind kind) {
    if (kind == BOOLEAN) {
        return value != 0;
    }
    return kind == INTEGER ? trunc(value) : value;
}

/* A scalar stands for every component. */
static double generate_component(const term *t, int i) {
    return t->values[t->size == 1 ? 0 : i];
}

static int get_common_size(int a, int b) {
    return a == 1 || b == 1 ? a * b : SL_MIN(a, b);
}

static const char *format_type_name(generator *g, number_kind kind, int size) {
    return size == 1 ? kind_names[kind] : sl_format(g->arena, "%s%d", kind_names[kind], size);
}

static term generate_literal(generator *g) {
    term t = {.kind = generate_random_int(g, 4) ? REAL : INTEGER, .size = 1};
    t.values[0] =
        t.kind == REAL ? (generate_random_int(g, 25) - 12) / 4.0 : generate_random_int(g, 15) - 7;
    t.text = sl_format(g->arena, t.kind == REAL ? "(%.2f)" : "(%.0f)", t.values[0]);
    if (generate_random_int(g, 2)) {
        t.text = sl_format(g->arena, "(%s + (%s)_Zero)", t.text, kind_names[t.kind]);
    }
    return t;
}

static term cast(generator *g, term from, number_kind kind, int size) {
    term t = {sl_format(g->arena, "((%s)%s)", format_type_name(g, kind, size), from.text), kind,
              size};
    for (int i = 0; i < size; i++) {
        t.values[i] = convert_to_kind(generate_component(&from, i), kind);
    }
    return t;
}

static term random_cast(generator *g, int depth) {
    term from = random_expression(g, depth);
    number_kind kind = generate_random_int(g, 3);
    return cast(g, from, kind, 1 + generate_random_int(g, from.size == 1 ? 4 : from.size));
}

/* Arguments of any sizes that add up to `count` components, which go to `values`. */
static const char *generate_pieces(generator *g, int depth, int count, double *values) {
    sl_buf text = {.arena = g->arena};
    for (int filled = 0; filled < count;) {
        term piece = random_expression(g, depth);
        if (piece.size > count - filled) {
            piece = cast(g, piece, piece.kind, count - filled);
        }
        sl_buf_printf(&text, "%s%s", filled ? ", " : "", piece.text);
        for (int i = 0; i < piece.size; i++) {
            values[filled++] = piece.values[i];
        }
    }
    return sl_buf_to_str(&text).data;
}

static term generate_constructor(generator *g, int depth) {
    term t = {.kind = generate_random_int(g, 4) ? REAL : INTEGER};
    t.size = 2 + generate_random_int(g, 3);
    const char *arguments = generate_pieces(g, depth, t.size, t.values);
    t.text = sl_format(g->arena, "%s(%s)", format_type_name(g, t.kind, t.size), arguments);
    for (int i = 0; i < t.size; i++) {
        t.values[i] = convert_to_kind(t.values[i], t.kind);
    }
    return t;
}

static term generate_swizzle(generator *g, int depth) {
    term from = random_expression(g, depth);
    const char *names = generate_random_int(g, 2) ? "xyzw" : "rgba";
    term t = {.kind = from.kind, .size = 1 + generate_random_int(g, 4)};
    char letters[5] = "";
    for (int i = 0; i < t.size; i++) {
        int chosen = generate_random_int(g, from.size);
        letters[i] = names[chosen];
        t.values[i] = from.values[chosen];
    }
    t.text = sl_format(g->arena, "%s.%s", from.text, letters);
    return t;
}

typedef enum result_rule { AS_OPERANDS, GIVES_REAL, GIVES_INTEGER, GIVES_BOOLEAN } result_rule;

/* X(name, format, operand count, result, value from a, b and c) */
#define PER_COMPONENT(X)                                                                           \
    X(add, "(%s + %s)", 2, AS_OPERANDS, a + b)                                                     \
    X(subtract, "(%s - %s)", 2, AS_OPERANDS, a - b)                                                \
    X(multiply, "(%s * %s)", 2, AS_OPERANDS, (a) * (b))                                            \
    X(negate, "(-%s)", 1, AS_OPERANDS, -a)                                                         \
    X(divide, "(%s / -2)", 1, AS_OPERANDS, a / -2)                                                 \
    X(remainder_of, "(%s %% 2)", 1, AS_OPERANDS, fmod(a, 2))                                       \
    X(negative_remainder, "(%s %% -4)", 1, AS_OPERANDS, fmod(a, 4))                                \
    X(less, "(%s < %s)", 2, GIVES_BOOLEAN, a < b)                                                  \
    X(at_least, "(%s >= %s)", 2, GIVES_BOOLEAN, a >= b)                                            \
    X(differs, "(%s != %s)", 2, GIVES_BOOLEAN, a != b)                                             \
    X(both, "(%s && %s)", 2, GIVES_BOOLEAN, a != 0 && b != 0)                                      \
    X(either, "(%s || %s)", 2, GIVES_BOOLEAN, a != 0 || b != 0)                                    \
    X(opposite, "(!%s)", 1, GIVES_BOOLEAN, a == 0)                                                 \
    X(magnitude, "abs(%s)", 1, AS_OPERANDS, fabs(a))                                               \
    X(least, "min(%s, %s)", 2, AS_OPERANDS, fmin(a, b))                                            \
    X(most, "max(%s, %s)", 2, AS_OPERANDS, fmax(a, b))                                             \
    X(clamped, "clamp(%s, -1, 2)", 1, AS_OPERANDS, fmin(fmax(a, -1), 2))                           \
    X(multiply_add, "mad(%s, %s, %s)", 3, AS_OPERANDS, (a) * (b) + c)                              \
    X(sign, "sign(%s)", 1, GIVES_INTEGER, (a > 0) - (a < 0))                                       \
    X(rounded_down, "floor(%s)", 1, GIVES_REAL, floor(a))                                          \
    X(rounded_up, "ceil(%s)", 1, GIVES_REAL, ceil(a))                                              \
    X(rounded, "round(%s)", 1, GIVES_REAL, nearbyint(a))                                           \
    X(fraction, "frac(%s)", 1, GIVES_REAL, a - floor(a))                                           \
    X(modulus, "fmod(%s, .5)", 1, GIVES_REAL, fmod(a, 0.5))                                        \
    X(saturated, "saturate(%s)", 1, GIVES_REAL, fmin(fmax(a, 0), 1))                               \
    X(stepped, "step(%s, %s)", 2, GIVES_REAL, b >= a)                                              \
    X(blend, "lerp(%s, %s, %s)", 3, GIVES_REAL, a + c * (b - a))

#define DEFINE(name, format, count, result, formula)                                               \
    static double name(double a, double b, double c) {                                             \
        (void)b, (void)c;                                                                          \
        return formula;                                                                            \
    }
PER_COMPONENT(DEFINE)

#define ROW(name, format, count, result, formula) {format, name, count, result},
static const struct operation {
    const char *format;
    double (*apply)(double a, double b, double c);
    int count;
    result_rule result;
} operations[] = {PER_COMPONENT(ROW)};

static term generate_per_component(generator *g, int depth) {
    static const number_kind result_kinds[] = {
        [GIVES_REAL] = REAL, [GIVES_INTEGER] = INTEGER, [GIVES_BOOLEAN] = BOOLEAN};
    const struct operation *operation = &operations[generate_random_int(g, SL_COUNT(operations))];
    term operands[3] = {{.size = 1}, {.size = 1}, {.size = 1}};
    term t = {.kind = INTEGER, .size = 1};
    for (int i = 0; i < operation->count; i++) {
        operands[i] = random_expression(g, depth);
        t.kind = SL_MAX(t.kind, operands[i].kind);
        t.size = get_common_size(t.size, operands[i].size);
    }
    t.kind = operation->result == AS_OPERANDS ? t.kind : result_kinds[operation->result];
    t.text = sl_format(g->arena, operation->format, operands[0].text, operands[1].text,
                       operands[2].text);
    for (int i = 0; i < t.size; i++) {
        double value = operation->apply(generate_component(&operands[0], i),
                                        generate_component(&operands[1], i),
                                        generate_component(&operands[2], i));
        t.values[i] = convert_to_kind(value, t.kind);
    }
    return t;
}

static term generate_selection(generator *g, int depth) {
    term condition = random_expression(g, depth);
    term a = random_expression(g, depth);
    term b = random_expression(g, depth);
    int size = get_common_size(a.size, b.size);
    if (condition.size != size && size > 1) {
        condition = cast(g, condition, condition.kind, condition.size > size ? size : 1);
    }
    term t = {sl_format(g->arena, "(%s ? %s : %s)", condition.text, a.text, b.text),
              SL_MAX(a.kind, b.kind), get_common_size(condition.size, size)};
    for (int i = 0; i < t.size; i++) {
        t.values[i] = generate_component(generate_component(&condition, i) != 0 ? &a : &b, i);
    }
    return t;
}

static term generate_dot_product(generator *g, int depth) {
    term a = random_expression(g, depth);
    term b = random_expression(g, depth);
    number_kind kind = a.kind == REAL || b.kind == REAL ? REAL : INTEGER;
    term t = {sl_format(g->arena, "dot(%s, %s)", a.text, b.text), kind, 1};
    for (int i = 0; i < get_common_size(a.size, b.size); i++) {
        t.values[0] += generate_component(&a, i) * generate_component(&b, i);
    }
    return t;
}

/* A matrix of any shape times a vector on either side, whose sizes need not agree. */
static term generate_matrix_product(generator *g, int depth) {
    int rows = 2 + generate_random_int(g, 3);
    int columns = 2 + generate_random_int(g, 3);
    double cells[16];
    const char *matrix = sl_format(g->arena, "float%dx%d(%s)", rows, columns,
                                   generate_pieces(g, 0, rows * columns, cells));
    term vector = generate_constructor(g, depth);
    bool on_left = generate_random_int(g, 2);
    term t = {.kind = REAL, .size = on_left ? columns : rows};
    t.text = sl_format(g->arena, "mul(%s, %s)", on_left ? vector.text : matrix,
                       on_left ? matrix : vector.text);
    for (int i = 0; i < t.size; i++) {
        for (int k = 0; k < SL_MIN(vector.size, on_left ? rows : columns); k++) {
            t.values[i] += vector.values[k] * cells[on_left ? k * columns + i : i * columns + k];
        }
    }
    return t;
}

static bool is_exact(const term *t) {
    for (int i = 0; i < t->size; i++) {
        double steps = t->values[i] * VALUE_STEPS;
        if (steps != trunc(steps) || fabs(t->values[i]) > VALUE_BOUND) {
            return false;
        }
    }
    return true;
}

term random_expression(generator *g, int depth) {
    static term (*const forms[])(generator *,
                                 int) = {generate_per_component, generate_per_component,
                                         generate_per_component, generate_per_component,
                                         generate_per_component, generate_constructor,
                                         generate_constructor,   random_cast,
                                         generate_swizzle,       generate_selection,
                                         generate_dot_product,   generate_matrix_product};
    while (depth > 0) {
        term t = forms[generate_random_int(g, SL_COUNT(forms))](g, depth - 1);
        if (is_exact(&t)) {
            return t;
        }
    }
    return generate_literal(g);
}
