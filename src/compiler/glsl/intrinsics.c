/* intrinsics.c: HLSL's built-in functions, by way of GLSL's or of helpers. */
#include "compiler/glsl/emitter.h"

#include <math.h>
#include <stdlib.h>

/* An intrinsic that has no row here is spelled alike in GLSL, and means the same. */
typedef struct intrinsic_form {
    const char *call;   /* a template for sl_emit_template */
    const char *helper; /* or a helper's body */
    bool scalar_helper; /* the helper takes one component at a time */
    bool needs_fragments;
} intrinsic_form;

static const intrinsic_form forms[SL_INTRINSIC_COUNT] = {
    [SL_INTRINSIC_ATAN2] = {"atan($0, $1)"},
    [SL_INTRINSIC_ATOMIC_ADD] = {"atomicAdd($0, $1)"},
    [SL_INTRINSIC_ATOMIC_AND] = {"atomicAnd($0, $1)"},
    [SL_INTRINSIC_ATOMIC_EXCHANGE] = {"atomicExchange($0, $1)"},
    [SL_INTRINSIC_ATOMIC_MAX] = {"atomicMax($0, $1)"},
    [SL_INTRINSIC_ATOMIC_MIN] = {"atomicMin($0, $1)"},
    [SL_INTRINSIC_ATOMIC_OR] = {"atomicOr($0, $1)"},
    [SL_INTRINSIC_ATOMIC_XOR] = {"atomicXor($0, $1)"},
    [SL_INTRINSIC_ATOMIC_COMPARE_EXCHANGE] = {"atomicCompSwap($0, $1, $2)"},
    [SL_INTRINSIC_CLIP] = {.needs_fragments = true},
    [SL_INTRINSIC_COUNT_BITS] =
        {.helper = "a -= (a >> 1) & 0x55555555u;\n"
                   "a = (a & 0x33333333u) + ((a >> 2) & 0x33333333u);\n"
                   "return (((a + (a >> 4)) & 0x0F0F0F0Fu) * 0x01010101u) >> 24;"},
    [SL_INTRINSIC_DDX] = {"dFdx($0)", .needs_fragments = true},
    [SL_INTRINSIC_DDY] = {"dFdy($0)", .needs_fragments = true},
    [SL_INTRINSIC_DST] = {.helper = "return vec4(1.0, a.y * b.y, a.z, b.w);"},
    [SL_INTRINSIC_F16_TO_F32] =
        {.helper = "uint exponent = (a >> 10) & 31u, fraction = a & 1023u;\n"
                   "uint wide = exponent == 31u ? 255u : exponent + 112u;\n"
                   "float size = exponent == 0u ? float(fraction) / 16777216.0\n"
                   "                            : uintBitsToFloat(wide << 23 | fraction << 13);\n"
                   "return (a & 0x8000u) != 0u ? -size : size;",
         .scalar_helper = true},
    [SL_INTRINSIC_F32_TO_F16] =
        {.helper = "uint bits = floatBitsToUint(a), size = bits & 0x7FFFFFFFu;\n"
                   "uint rounded = (size + 0xFFFu + ((size >> 13) & 1u)) >> 13;\n"
                   "uint narrow = size > 0x7F800000u ? 0x7E00u\n"
                   "            : size < 0x38800000u ? uint(roundEven(abs(a) * 16777216.0))\n"
                   "                                 : min(rounded - 0x1C000u, 0x7C00u);\n"
                   "return (bits >> 16) & 0x8000u | narrow;",
         .scalar_helper = true},
    [SL_INTRINSIC_FIRST_BIT_HIGH] = {.helper = "uint bits = uint(a < $T(0) ? ~a : a);\n"
                                               "int place = -1;\n"
                                               "for (; bits != 0u; bits >>= 1) place++;\n"
                                               "return $T(place);",
                                     .scalar_helper = true},
    [SL_INTRINSIC_FIRST_BIT_LOW] = {.helper = "for (uint i = 0u; i < 32u; i++) {\n"
                                              "    if (((a >> i) & 1u) != 0u) return i;\n"
                                              "}\n"
                                              "return 0xFFFFFFFFu;",
                                    .scalar_helper = true},
    [SL_INTRINSIC_FRAC] = {"fract($0)"},
    [SL_INTRINSIC_FREXP] = {.helper =
                                "b = abs(sign(a)) * (floor(log2(max(abs(a), 1e-37))) + 1.0);\n"
                                "return a * exp2(-b);"},
    [SL_INTRINSIC_FWIDTH] = {.needs_fragments = true},
    [SL_INTRINSIC_IS_FINITE] = {.helper =
                                    "return (floatBitsToUint(a) & 0x7F800000u) != 0x7F800000u;",
                                .scalar_helper = true},
    [SL_INTRINSIC_LDEXP] = {"(@0 * exp2($1))"},
    [SL_INTRINSIC_LERP] = {"mix($0, $1, $2)"},
    [SL_INTRINSIC_LIT] =
        {.helper = "return vec4(1.0, max(a, 0.0), a < 0.0 || b <= 0.0 ? 0.0 : pow(b, c), 1.0);"},
    [SL_INTRINSIC_LOG10] = {"(log2($0) * 0.30103)"},
    [SL_INTRINSIC_MAD] = {"(@0 * @1 + @2)"},
    [SL_INTRINSIC_RCP] = {"(1.0 / @0)"},
    [SL_INTRINSIC_RESTART_STRIP] = {"EndPrimitive()"},
    [SL_INTRINSIC_REVERSE_BITS] =
        {.helper = "$T b = $T(0u);\n"
                   "for (int i = 0; i < 32; i++) b = (b << 1) | ((a >> i) & 1u);\n"
                   "return b;"},
    [SL_INTRINSIC_ROUND] = {"roundEven($0)"},
    [SL_INTRINSIC_RSQRT] = {"inversesqrt($0)"},
    [SL_INTRINSIC_SATURATE] = {"clamp($0, 0.0, 1.0)"},
    [SL_INTRINSIC_SIGN] = {"$R(sign($0))"},
    [SL_INTRINSIC_SINCOS] = {.helper = "b = sin(a);\nc = cos(a);"},
    /* GLSL's own is undefined for reversed or equal edges. The tiny width makes equal ones a step
     * even on NVIDIA, which does not fold a constant division by zero to infinity. */
    [SL_INTRINSIC_SMOOTHSTEP] = {.helper = "$T t = clamp((c - a) / (b - a + 1e-30), 0.0, 1.0);\n"
                                           "return t * t * (3.0 - 2.0 * t);"},
};

void sl_emit_require_fragment_stage(sl_emitter *e, sl_span span, const char *what) {
    if (e->stage != SL_STAGE_FRAGMENT) {
        sl_diag_error(e->diags, SL_E_SEMANTIC, span, "%s works only in a fragment program", what);
    }
}

/* GLSL's mod takes the divisor's sign, and its % is undefined for negative numbers. A rounded
 * float quotient can put the remainder outside [0, |b|); the second reduction corrects that. */
const char *sl_emit_remainder(sl_emitter *e, const sl_type *type) {
    sl_helper helper = {"fmod", "return a - b * (a / b);", type, 2, {type, type}};
    if (type->scalar != SL_FLOAT) {
        return sl_emit_helper(e, &helper);
    }
    helper.body = "float m = abs(b), r = abs(a) - m * trunc(abs(a) / m);\n"
                  "if (r < 0.0 || r >= m) r = m * min(fract(r / m), 0.99999994);\n"
                  "return a < 0.0 ? -r : r;";
    return sl_emit_scalar_helper(e, &helper);
}

static const char *declare_helper(sl_emitter *e, const sl_expr *expr, const char *body) {
    sl_helper helper = {sl_intrinsic_get_name(expr->intrinsic), body, expr->type,
                        expr->operand_count};
    for (int i = 0; i < expr->operand_count; i++) {
        helper.parameters[i] = expr->operands[i]->type;
        helper.directions[i] = sl_expr_get_operand_direction(expr, i);
    }
    return forms[expr->intrinsic].scalar_helper ? sl_emit_scalar_helper(e, &helper)
                                                : sl_emit_helper(e, &helper);
}

/* Exponentiation by squaring, from the exponent's highest bit. NULL for other exponents. */
static const char *declare_integer_power(sl_emitter *e, const sl_expr *expr) {
    int exponent = 0;
    if (!sl_expr_get_integer_exponent(expr, &exponent)) {
        return NULL;
    }
    int magnitude = abs(exponent);
    sl_buf body = {.arena = e->arena};
    sl_buf_add(&body, magnitude == 0 ? "$T r = $T(1.0);\n" : "$T r = a;\n");
    for (int bit = ilogb(SL_MAX(magnitude, 1)) - 1; bit >= 0; bit--) {
        sl_buf_add(&body, magnitude >> bit & 1 ? "r = r * r * a;\n" : "r = r * r;\n");
    }
    sl_buf_add(&body, exponent < 0 ? "return 1.0 / r;" : "return r;");
    sl_helper helper = {sl_format(e->arena, "pow%s%d", exponent < 0 ? "_minus" : "", magnitude),
                        sl_buf_to_str(&body).data,
                        expr->type,
                        1,
                        {expr->type}};
    return sl_format(e->arena, "%s($0)", sl_emit_helper(e, &helper));
}

static const char *get_bit_cast_template(sl_scalar from, sl_scalar to) {
    if (from == SL_FLOAT) {
        return to == SL_INT ? "floatBitsToInt($0)" : "floatBitsToUint($0)";
    }
    if (to == SL_FLOAT) {
        return from == SL_INT ? "intBitsToFloat($0)" : "uintBitsToFloat($0)";
    }
    return "$R($0)";
}

/* The template for an intrinsic whose GLSL depends on its operands; otherwise NULL. */
static const char *find_special_template(sl_emitter *e, const sl_expr *expr) {
    const sl_type *type = expr->operands[0]->type;
    switch (expr->intrinsic) {
    case SL_INTRINSIC_ABS: return type->scalar == SL_UINT ? "@0" : NULL;
    case SL_INTRINSIC_SIGN: return type->scalar == SL_UINT ? "$R(min($0, 1u))" : NULL;
    case SL_INTRINSIC_ALL:
    case SL_INTRINSIC_ANY: return type->kind == SL_TYPE_SCALAR ? "@0" : NULL;
    case SL_INTRINSIC_AS_FLOAT:
    case SL_INTRINSIC_AS_INT:
    case SL_INTRINSIC_AS_UINT: return get_bit_cast_template(type->scalar, expr->type->scalar);
    case SL_INTRINSIC_BUFFER_LENGTH:
        return sl_format(e->arena, "%s.header.x", sl_emit_buffer(e, expr->operands[0]));
    case SL_INTRINSIC_BUFFER_ADD_COUNTER:
        return sl_format(e->arena, "atomicAdd(%s.header.y, $1)",
                         sl_emit_buffer(e, expr->operands[0]));
    case SL_INTRINSIC_POW: return declare_integer_power(e, expr);
    case SL_INTRINSIC_APPEND: return sl_format(e->arena, "%s($1)", sl_emit_append_function(e));
    default: return NULL;
    }
}

static const char *get_function_name(sl_emitter *e, const sl_expr *expr) {
    static const char *const integer_dots[] = {"return a * b;", "a *= b;\nreturn a.x + a.y;",
                                               "a *= b;\nreturn a.x + a.y + a.z;",
                                               "a *= b;\nreturn a.x + a.y + a.z + a.w;"};
    const intrinsic_form *form = &forms[expr->intrinsic];
    const sl_type *type = expr->operands[0]->type;
    bool is_scalar = type->kind == SL_TYPE_SCALAR;
    if (expr->intrinsic == SL_INTRINSIC_FMOD) {
        return sl_emit_remainder(e, type);
    }
    if (expr->intrinsic == SL_INTRINSIC_CLIP) {
        return declare_helper(e, expr,
                              is_scalar ? "if (a < 0.0) discard;"
                                        : "if (any(lessThan(a, $T(0.0)))) discard;");
    }
    if (expr->intrinsic == SL_INTRINSIC_DOT && type->scalar != SL_FLOAT) {
        return declare_helper(e, expr, integer_dots[type->columns - 1]);
    }

    return form->helper ? declare_helper(e, expr, form->helper)
                        : sl_intrinsic_get_name(expr->intrinsic);
}

static sl_code emit_matrix_product(sl_emitter *e, const sl_expr *expr) {
    sl_code a = sl_emit_expr(e, expr->operands[0]);
    sl_code b = sl_emit_expr(e, expr->operands[1]);
    return (sl_code){sl_format(e->arena, "%s * %s", sl_emit_parenthesize(e, b, SL_PRODUCT),
                               sl_emit_parenthesize(e, a, SL_UNARY)),
                     SL_PRODUCT};
}

sl_code sl_emit_intrinsic(sl_emitter *e, const sl_expr *expr) {
    const intrinsic_form *form = &forms[expr->intrinsic];
    if (expr->intrinsic == SL_INTRINSIC_MUL) {
        return emit_matrix_product(e, expr);
    }
    if (form->needs_fragments) {
        sl_emit_require_fragment_stage(e, expr->span, sl_intrinsic_get_name(expr->intrinsic));
    }
    sl_code arguments[3];
    const char *texts[3];
    for (int i = 0; i < expr->operand_count; i++) {
        arguments[i] = sl_emit_expr(e, expr->operands[i]);
        texts[i] = sl_emit_parenthesize(e, arguments[i], SL_ASSIGNMENT);
    }
    const char *call = find_special_template(e, expr);
    call = call ? call : form->call;
    if (call) {
        return (sl_code){sl_emit_template(e, call, expr->operands[0]->type, expr->type, arguments)};
    }
    return (sl_code){sl_emit_call_text(e, get_function_name(e, expr), texts, expr->operand_count)};
}
