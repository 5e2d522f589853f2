/* buffers.c: lowers the methods of buffers, and the Interlocked functions, to element accesses and
 * a few intrinsics. */
#include "compiler/hlsl/expressions.h"

enum { WORD_SIZE = 4 };

typedef struct atomic_function {
    const char *name;
    sl_intrinsic intrinsic;
} atomic_function;

static const atomic_function atomic_functions[] = {
    {"InterlockedAdd", SL_INTRINSIC_ATOMIC_ADD},
    {"InterlockedAnd", SL_INTRINSIC_ATOMIC_AND},
    {"InterlockedCompareExchange", SL_INTRINSIC_ATOMIC_COMPARE_EXCHANGE},
    {"InterlockedCompareStore", SL_INTRINSIC_ATOMIC_COMPARE_EXCHANGE},
    {"InterlockedExchange", SL_INTRINSIC_ATOMIC_EXCHANGE},
    {"InterlockedMax", SL_INTRINSIC_ATOMIC_MAX},
    {"InterlockedMin", SL_INTRINSIC_ATOMIC_MIN},
    {"InterlockedOr", SL_INTRINSIC_ATOMIC_OR},
    {"InterlockedXor", SL_INTRINSIC_ATOMIC_XOR},
};

static const atomic_function *find_atomic_function(const sl_call *call) {
    for (size_t i = 0; i < SL_COUNT(atomic_functions); i++) {
        if (sl_str_is(call->name->atom->text, atomic_functions[i].name)) {
            return &atomic_functions[i];
        }
    }
    return NULL;
}

static const sl_expr *make_uint(sl_checker *c, const sl_call *call, double value) {
    return sl_make_constant(c, SL_BASE_UINT, value, call->name->span);
}

static const sl_expr *make_intrinsic(sl_checker *c, const sl_call *call, sl_intrinsic intrinsic,
                                     const sl_type *type, sl_exprs operands) {
    return sl_make(c, (sl_expr){.kind = SL_EXPR_INTRINSIC,
                                .type = type,
                                .span = call->name->span,
                                .intrinsic = intrinsic,
                                .operands = operands.items,
                                .operand_count = (int)operands.count});
}

const sl_expr *sl_check_buffer_index(sl_checker *c, const sl_expr *buffer, const sl_expr *index) {
    return sl_make_element(c, buffer, sl_convert(c, index, sl_type_vector(SL_UINT, 1)));
}

/* The functions below return NULL if the arguments do not fit. */

/* The arguments are the destination, one or two values, and optionally `out original`. */
static const sl_expr *make_atomic(sl_checker *c, const sl_call *call, const sl_expr *destination) {
    sl_intrinsic intrinsic = find_atomic_function(call)->intrinsic;
    const sl_type *type = destination->type;
    size_t count = intrinsic == SL_INTRINSIC_ATOMIC_COMPARE_EXCHANGE ? 3 : 2;
    bool is_integer =
        type->kind == SL_TYPE_SCALAR && (type->scalar == SL_INT || type->scalar == SL_UINT);
    if (!is_integer || call->arguments.count < count || call->arguments.count > count + 1) {
        return NULL;
    }
    const sl_expr *operands[3] = {destination};
    for (size_t i = 1; i < count; i++) {
        operands[i] = sl_convert(c, call->arguments.items[i], type);
    }
    if (!sl_check_writable(c, destination)) {
        return sl_get_invalid_expr();
    }
    const sl_expr *original = make_intrinsic(c, call, intrinsic, type, (sl_exprs){operands, count});
    return call->arguments.count == count
               ? original
               : sl_check_assign(c, SL_OP_NONE, call->arguments.items[count], original,
                                 call->name->span);
}

const sl_expr *sl_check_atomic_function(sl_checker *c, const sl_call *call) {
    if (!find_atomic_function(call) || !call->arguments.count ||
        !sl_expr_find_buffer(call->arguments.items[0])) {
        return NULL;
    }
    const sl_expr *result = make_atomic(c, call, call->arguments.items[0]);
    if (!result) {
        sl_report_arguments(c, call);
    }
    return result ? result : sl_get_invalid_expr();
}

/* The word number `index` after the byte address in the call's first argument. */
static const sl_expr *make_word(sl_checker *c, const sl_call *call, const sl_expr *address,
                                int index) {
    sl_span span = call->name->span;
    const sl_expr *first =
        sl_check_binary(c, SL_OP_DIVIDE, address, make_uint(c, call, WORD_SIZE), span);
    return sl_make_element(
        c, call->object,
        index ? sl_check_binary(c, SL_OP_ADD, first, make_uint(c, call, index), span) : first);
}

static const sl_expr *convert_address(sl_checker *c, const sl_call *call) {
    return sl_convert(c, call->arguments.items[0], sl_type_vector(SL_UINT, 1));
}

static const sl_expr *load_words(sl_checker *c, const sl_call *call, int count) {
    const sl_expr *setup = NULL;
    const sl_expr *address = sl_expr_store_temporary(c, convert_address(c, call), &setup);
    const sl_expr *words[4];
    for (int i = 0; i < count; i++) {
        words[i] = make_word(c, call, address, i);
    }
    return sl_make_sequence(c, setup,
                            sl_construct(c, sl_type_vector(SL_UINT, count),
                                         &(sl_exprs){words, (size_t)count}, call->name->span));
}

static const sl_expr *store_words(sl_checker *c, const sl_call *call, int count) {
    const sl_expr *steps = NULL;
    const sl_expr *address = sl_expr_store_temporary(c, convert_address(c, call), &steps);
    const sl_expr *value = sl_expr_store_temporary(
        c, sl_convert(c, call->arguments.items[1], sl_type_vector(SL_UINT, count)), &steps);
    for (int i = 0; i < count && !sl_is_invalid(value); i++) {
        steps = sl_make_sequence(c, steps,
                                 sl_check_assign(c, SL_OP_NONE, make_word(c, call, address, i),
                                                 count == 1 ? value : sl_make_slice(c, value, i, 1),
                                                 call->name->span));
    }
    return steps ? steps : value;
}

static const sl_expr *load_element(sl_checker *c, const sl_call *call, int unused) {
    (void)unused;
    return sl_check_buffer_index(c, call->object, call->arguments.items[0]);
}

/* As on Direct3D, an increment returns the old value and a decrement the new one. */
static const sl_expr *change_counter(sl_checker *c, const sl_call *call, int delta) {
    const sl_expr *operands[] = {call->object, make_uint(c, call, delta)};
    const sl_expr *old_value = make_intrinsic(c, call, SL_INTRINSIC_BUFFER_ADD_COUNTER,
                                              sl_type_vector(SL_UINT, 1), (sl_exprs){operands, 2});
    return delta > 0 ? old_value
                     : sl_check_binary(c, SL_OP_ADD, old_value, operands[1], call->name->span);
}

/* Append, with a `delta` of 1, or Consume. */
static const sl_expr *access_at_counter(sl_checker *c, const sl_call *call, int delta) {
    const sl_expr *setup = NULL;
    const sl_expr *index = sl_expr_store_temporary(c, change_counter(c, call, delta), &setup);
    const sl_expr *element = sl_make_element(c, call->object, index);
    if (delta > 0) {
        element =
            sl_check_assign(c, SL_OP_NONE, element, call->arguments.items[0], call->name->span);
    }
    return sl_make_sequence(c, setup, element);
}

/* (out size) in units of `scale`, or (out count, out stride). */
static const sl_expr *get_dimensions(sl_checker *c, const sl_call *call, int scale) {
    sl_span span = call->name->span;
    const sl_expr *buffer = call->object;
    const sl_expr *length = make_intrinsic(c, call, SL_INTRINSIC_BUFFER_LENGTH,
                                           sl_type_vector(SL_UINT, 1), (sl_exprs){&buffer, 1});
    const sl_expr *values[] = {
        sl_check_binary(c, SL_OP_MULTIPLY, length, make_uint(c, call, scale), span),
        make_uint(c, call, buffer->type->element->components * WORD_SIZE)};
    const sl_expr *steps = NULL;
    for (size_t i = 0; i < SL_MIN(call->arguments.count, SL_COUNT(values)); i++) {
        steps = sl_make_sequence(
            c, steps, sl_check_assign(c, SL_OP_NONE, call->arguments.items[i], values[i], span));
    }
    return steps;
}

static const struct {
    const char *name;
    sl_resource_kind resource;
    size_t argument_count;
    const sl_expr *(*lower)(sl_checker *c, const sl_call *call, int parameter);
    int parameter;
    bool needs_write_access;
} methods[] = {
    {"Load", SL_RESOURCE_STRUCTURED, 1, load_element},
    {"GetDimensions", SL_RESOURCE_STRUCTURED, 1, get_dimensions, 1},
    {"GetDimensions", SL_RESOURCE_STRUCTURED, 2, get_dimensions, 1},
    {"Append", SL_RESOURCE_STRUCTURED, 1, access_at_counter, 1, true},
    {"Consume", SL_RESOURCE_STRUCTURED, 0, access_at_counter, -1, true},
    {"IncrementCounter", SL_RESOURCE_STRUCTURED, 0, change_counter, 1, true},
    {"DecrementCounter", SL_RESOURCE_STRUCTURED, 0, change_counter, -1, true},
    {"GetDimensions", SL_RESOURCE_BYTE_ADDRESS, 1, get_dimensions, WORD_SIZE},
    {"Load", SL_RESOURCE_BYTE_ADDRESS, 1, load_words, 1},
    {"Load2", SL_RESOURCE_BYTE_ADDRESS, 1, load_words, 2},
    {"Load3", SL_RESOURCE_BYTE_ADDRESS, 1, load_words, 3},
    {"Load4", SL_RESOURCE_BYTE_ADDRESS, 1, load_words, 4},
    {"Store", SL_RESOURCE_BYTE_ADDRESS, 2, store_words, 1, true},
    {"Store2", SL_RESOURCE_BYTE_ADDRESS, 2, store_words, 2, true},
    {"Store3", SL_RESOURCE_BYTE_ADDRESS, 2, store_words, 3, true},
    {"Store4", SL_RESOURCE_BYTE_ADDRESS, 2, store_words, 4, true},
};

const sl_expr *sl_check_buffer_method(sl_checker *c, const sl_call *call) {
    const sl_type *type = call->object->type;
    const sl_expr *result = NULL;
    bool is_known = type->resource == SL_RESOURCE_BYTE_ADDRESS && find_atomic_function(call);
    if (is_known && call->arguments.count) {
        result = make_atomic(c, call, make_word(c, call, convert_address(c, call), 0));
    }
    for (size_t i = 0; i < SL_COUNT(methods); i++) {
        if (methods[i].resource != type->resource ||
            (methods[i].needs_write_access && !type->is_writable) ||
            !sl_str_is(call->name->atom->text, methods[i].name)) {
            continue;
        }
        is_known = true;
        if (methods[i].argument_count == call->arguments.count) {
            result = methods[i].lower(c, call, methods[i].parameter);
        }
    }
    if (!result) {
        (is_known ? sl_report_arguments : sl_report_no_method)(c, call);
    }
    return result ? result : sl_get_invalid_expr();
}
