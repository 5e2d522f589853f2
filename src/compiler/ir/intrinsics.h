/* intrinsics.h: the one table of HLSL's built-in functions, but for those that read textures. */
#pragma once

#include "base/str.h"

/* X(id, name, signature). A signature is the result, a colon, and a letter for each parameter:
 *
 *   F  floats of the shape that the arguments share     f  one float
 *   N  that shape, of floats, ints or uints             n  one of those
 *   B I U  that shape, of bools, ints or uints          b  one bool
 *   O  as F, but written to                             3 4  float3, float4
 *   W  as I for ints, else as U
 *   v  void                                             *  it has a rule of its own
 *
 * In the tree every argument has exactly that type, and is a scalar or a vector: calls on matrices
 * are made row by row. The exceptions are those with their own rule:
 *
 *   MUL            matrix and matrix, matrix and vector, or vector and matrix, of sizes that fit;
 *                  mul's other forms become `*` or DOT
 *   TRANSPOSE, DETERMINANT   one matrix
 *   AS_*           one scalar or vector of another storage than the result's
 *   COLOR_TO_BYTES never appears: it becomes arithmetic
 *   APPEND         a stream, and a value of its element type
 *   BUFFER_LENGTH  a buffer; the result is a uint
 *   RESTART_STRIP  a stream
 *
 * ATOMIC_* take a part of a buffer's element, and BUFFER_ADD_COUNTER a buffer. They return the
 * previous value. */
#define SL_INTRINSICS(X)                                                                           \
    X(ABS, "abs", "N:N")                                                                           \
    X(ACOS, "acos", "F:F")                                                                         \
    X(ALL, "all", "b:B")                                                                           \
    X(ANY, "any", "b:B")                                                                           \
    X(APPEND, "", "*")                                                                             \
    X(AS_FLOAT, "asfloat", "*")                                                                    \
    X(AS_INT, "asint", "*")                                                                        \
    X(AS_UINT, "asuint", "*")                                                                      \
    X(ASIN, "asin", "F:F")                                                                         \
    X(ATAN, "atan", "F:F")                                                                         \
    X(ATAN2, "atan2", "F:FF")                                                                      \
    X(ATOMIC_ADD, "", "n:On")                                                                      \
    X(ATOMIC_AND, "", "n:On")                                                                      \
    X(ATOMIC_COMPARE_EXCHANGE, "", "n:Onn")                                                        \
    X(ATOMIC_EXCHANGE, "", "n:On")                                                                 \
    X(ATOMIC_MAX, "", "n:On")                                                                      \
    X(ATOMIC_MIN, "", "n:On")                                                                      \
    X(ATOMIC_OR, "", "n:On")                                                                       \
    X(ATOMIC_XOR, "", "n:On")                                                                      \
    X(BUFFER_ADD_COUNTER, "", "n:On")                                                              \
    X(BUFFER_LENGTH, "", "*")                                                                      \
    X(CEIL, "ceil", "F:F")                                                                         \
    X(CLAMP, "clamp", "N:NNN")                                                                     \
    X(CLIP, "clip", "v:F")                                                                         \
    X(COLOR_TO_BYTES, "D3DCOLORtoUBYTE4", "*")                                                     \
    X(COS, "cos", "F:F")                                                                           \
    X(COSH, "cosh", "F:F")                                                                         \
    X(COUNT_BITS, "countbits", "U:U")                                                              \
    X(CROSS, "cross", "3:33")                                                                      \
    X(DDX, "ddx", "F:F")                                                                           \
    X(DDY, "ddy", "F:F")                                                                           \
    X(DEGREES, "degrees", "F:F")                                                                   \
    X(DETERMINANT, "determinant", "*")                                                             \
    X(DISTANCE, "distance", "f:FF")                                                                \
    X(DOT, "dot", "n:NN")                                                                          \
    X(DST, "dst", "4:44")                                                                          \
    X(EXP, "exp", "F:F")                                                                           \
    X(EXP2, "exp2", "F:F")                                                                         \
    X(F16_TO_F32, "f16tof32", "F:U")                                                               \
    X(F32_TO_F16, "f32tof16", "U:F")                                                               \
    X(FACE_FORWARD, "faceforward", "F:FFF")                                                        \
    X(FIRST_BIT_HIGH, "firstbithigh", "W:W")                                                       \
    X(FIRST_BIT_LOW, "firstbitlow", "U:U")                                                         \
    X(FLOOR, "floor", "F:F")                                                                       \
    X(FMOD, "fmod", "F:FF")                                                                        \
    X(FRAC, "frac", "F:F")                                                                         \
    X(FREXP, "frexp", "F:FO")                                                                      \
    X(FWIDTH, "fwidth", "F:F")                                                                     \
    X(IS_FINITE, "isfinite", "B:F")                                                                \
    X(IS_INF, "isinf", "B:F")                                                                      \
    X(IS_NAN, "isnan", "B:F")                                                                      \
    X(LDEXP, "ldexp", "F:FF")                                                                      \
    X(LENGTH, "length", "f:F")                                                                     \
    X(LERP, "lerp", "F:FFF")                                                                       \
    X(LIT, "lit", "4:fff")                                                                         \
    X(LOG, "log", "F:F")                                                                           \
    X(LOG10, "log10", "F:F")                                                                       \
    X(LOG2, "log2", "F:F")                                                                         \
    X(MAD, "mad", "N:NNN")                                                                         \
    X(MAX, "max", "N:NN")                                                                          \
    X(MIN, "min", "N:NN")                                                                          \
    X(MODF, "modf", "F:FO")                                                                        \
    X(MUL, "mul", "*")                                                                             \
    X(NORMALIZE, "normalize", "F:F")                                                               \
    X(POW, "pow", "F:FF")                                                                          \
    X(RADIANS, "radians", "F:F")                                                                   \
    X(RCP, "rcp", "F:F")                                                                           \
    X(REFLECT, "reflect", "F:FF")                                                                  \
    X(REFRACT, "refract", "F:FFf")                                                                 \
    X(RESTART_STRIP, "", "*")                                                                      \
    X(REVERSE_BITS, "reversebits", "U:U")                                                          \
    X(ROUND, "round", "F:F")                                                                       \
    X(RSQRT, "rsqrt", "F:F")                                                                       \
    X(SATURATE, "saturate", "F:F")                                                                 \
    X(SIGN, "sign", "I:N")                                                                         \
    X(SIN, "sin", "F:F")                                                                           \
    X(SINCOS, "sincos", "v:FOO")                                                                   \
    X(SINH, "sinh", "F:F")                                                                         \
    X(SMOOTHSTEP, "smoothstep", "F:FFF")                                                           \
    X(SQRT, "sqrt", "F:F")                                                                         \
    X(STEP, "step", "F:FF")                                                                        \
    X(TAN, "tan", "F:F")                                                                           \
    X(TANH, "tanh", "F:F")                                                                         \
    X(TRANSPOSE, "transpose", "*")                                                                 \
    X(TRUNC, "trunc", "F:F")

#define SL_INTRINSIC_ENUMERATOR(id, name, signature) SL_INTRINSIC_##id,
typedef enum sl_intrinsic {
    SL_INTRINSICS(SL_INTRINSIC_ENUMERATOR) SL_INTRINSIC_COUNT
} sl_intrinsic;

const char *sl_intrinsic_get_name(sl_intrinsic intrinsic);
const char *sl_intrinsic_get_signature(sl_intrinsic intrinsic);

/* The signature's letter for that parameter; 0 if the intrinsic has a rule of its own. */
char sl_intrinsic_get_parameter(sl_intrinsic intrinsic, int index);
