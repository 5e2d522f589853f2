/* diag_codes.h: every diagnostic code and identifier. docs/diagnostics.md describes each one, and
 * a test compares it with these tables. Published names never change. */
#pragma once

/* X(enumerator, name). The text form of a diagnostic prints its code in brackets. */
#define SL_DIAG_CODES(X)                                                                           \
    X(SL_E_IO, "io")                                                                               \
    X(SL_E_NOT_FOUND, "not-found")                                                                 \
    X(SL_E_SYNTAX, "syntax")                                                                       \
    X(SL_E_FORMAT, "format")                                                                       \
    X(SL_E_UNKNOWN_NAME, "unknown-name")                                                           \
    X(SL_E_UNKNOWN_VALUE, "unknown-value")                                                         \
    X(SL_E_BAD_VALUE, "bad-value")                                                                 \
    X(SL_E_TYPE, "type")                                                                           \
    X(SL_E_REDEFINITION, "redefinition")                                                           \
    X(SL_E_SEMANTIC, "semantic")                                                                   \
    X(SL_E_DIRECTIVE, "directive")                                                                 \
    X(SL_E_CYCLE, "cycle")                                                                         \
    X(SL_E_LIMIT, "limit")                                                                         \
    X(SL_E_UNSUPPORTED, "unsupported")                                                             \
    X(SL_E_PORTABILITY, "portability")                                                             \
    X(SL_E_SKIPPED, "skipped")                                                                     \
    X(SL_E_TIMEOUT, "timeout")                                                                     \
    X(SL_E_NO_OPENGL, "no-opengl")                                                                 \
    X(SL_E_DRIVER, "driver")                                                                       \
    X(SL_E_UNITY_ERROR, "unity-error")                                                             \
    X(SL_E_SUSPICIOUS, "suspicious")

/* X(enumerator, name, code). An identifier is a specific case of a code. */
#define SL_DIAG_IDS(X)                                                                             \
    X(SL_E_INCLUDE_NOT_FOUND, "include-not-found", SL_E_NOT_FOUND)                                 \
    X(SL_E_SHADER_NOT_FOUND, "shader-not-found", SL_E_NOT_FOUND)                                   \
    X(SL_E_PASS_NOT_FOUND, "pass-not-found", SL_E_NOT_FOUND)                                       \
    X(SL_E_UNDEFINED_FUNCTION, "undefined-function", SL_E_NOT_FOUND)                               \
    X(SL_E_UNEXPECTED_TOKEN, "unexpected-token", SL_E_SYNTAX)                                      \
    X(SL_E_MISSING_SEMICOLON, "missing-semicolon", SL_E_SYNTAX)                                    \
    X(SL_E_UNTERMINATED, "unterminated", SL_E_SYNTAX)                                              \
    X(SL_E_INVALID_CHARACTER, "invalid-character", SL_E_SYNTAX)                                    \
    X(SL_E_RESERVED_NAME, "reserved-name", SL_E_SYNTAX)                                            \
    X(SL_E_MACRO_ARGUMENTS, "macro-arguments", SL_E_SYNTAX)                                        \
    X(SL_E_MISPLACED_CONSTRUCT, "misplaced-construct", SL_E_SYNTAX)                                \
    X(SL_E_INVALID_MODIFIER, "invalid-modifier", SL_E_SYNTAX)                                      \
    X(SL_E_INVALID_DEFAULT_ARGUMENT, "invalid-default-argument", SL_E_SYNTAX)                      \
    X(SL_E_CASE_FALLTHROUGH, "case-fallthrough", SL_E_SYNTAX)                                      \
    X(SL_E_UNDECLARED_IDENTIFIER, "undeclared-identifier", SL_E_UNKNOWN_NAME)                      \
    X(SL_E_UNKNOWN_MEMBER, "unknown-member", SL_E_UNKNOWN_NAME)                                    \
    X(SL_E_UNKNOWN_ENTRY_POINT, "unknown-entry-point", SL_E_UNKNOWN_NAME)                          \
    X(SL_E_UNKNOWN_COMMAND, "unknown-command", SL_E_UNKNOWN_NAME)                                  \
    X(SL_E_NOT_CONSTANT, "not-constant", SL_E_BAD_VALUE)                                           \
    X(SL_E_OUT_OF_RANGE, "out-of-range", SL_E_BAD_VALUE)                                           \
    X(SL_E_IGNORED_INITIALIZER, "ignored-initializer", SL_E_BAD_VALUE)                             \
    X(SL_E_INVALID_CONVERSION, "invalid-conversion", SL_E_TYPE)                                    \
    X(SL_E_COMPONENT_COUNT, "component-count", SL_E_TYPE)                                          \
    X(SL_E_INVALID_OPERANDS, "invalid-operands", SL_E_TYPE)                                        \
    X(SL_E_NO_MATCHING_OVERLOAD, "no-matching-overload", SL_E_TYPE)                                \
    X(SL_E_NOT_ASSIGNABLE, "not-assignable", SL_E_TYPE)                                            \
    X(SL_E_INVALID_RETURN, "invalid-return", SL_E_TYPE)                                            \
    X(SL_E_INVALID_SIGNATURE, "invalid-signature", SL_E_TYPE)                                      \
    X(SL_E_MACRO_REDEFINITION, "macro-redefinition", SL_E_REDEFINITION)                            \
    X(SL_E_USER_DIRECTIVE, "user-directive", SL_E_DIRECTIVE)                                       \
    X(SL_E_UNBALANCED_CONDITIONAL, "unbalanced-conditional", SL_E_DIRECTIVE)                       \
    X(SL_E_MISSING_ENTRY_PRAGMA, "missing-entry-pragma", SL_E_DIRECTIVE)                           \
    X(SL_E_GRAPH_NODE, "unknown-graph-node", SL_E_UNSUPPORTED)                                     \
    X(SL_E_GRAPH_REFERENCE, "dangling-graph-reference", SL_E_FORMAT)                               \
    X(SL_E_RECURSION, "recursion", SL_E_CYCLE)                                                     \
    X(SL_E_NOT_CHECKED, "not-checked", SL_E_SKIPPED)                                               \
    X(SL_E_NOTHING_CHECKED, "nothing-checked", SL_E_UNSUPPORTED)                                   \
    X(SL_E_UNINITIALIZED_VARIABLE, "uninitialized-variable", SL_E_UNITY_ERROR)                     \
    X(SL_E_UNINITIALIZED_OUT_PARAMETER, "uninitialized-out-parameter", SL_E_UNITY_ERROR)           \
    X(SL_E_MISSING_RETURN, "missing-return", SL_E_UNITY_ERROR)                                     \
    X(SL_E_UNBOUNDED_UNROLL, "unbounded-unroll", SL_E_UNITY_ERROR)                                 \
    X(SL_E_GRADIENT_OUTSIDE_FRAGMENT, "gradient-outside-fragment", SL_E_UNITY_ERROR)               \
    X(SL_E_SAMPLER_LIMIT, "sampler-limit", SL_E_UNITY_ERROR)                                       \
    X(SL_E_UNRECOGNIZED_SAMPLER, "unrecognized-sampler", SL_E_UNITY_ERROR)                         \
    X(SL_E_INTERPOLATOR_LIMIT, "interpolator-limit", SL_E_UNITY_ERROR)                             \
    X(SL_E_INVALID_SEMANTIC, "invalid-semantic", SL_E_UNITY_ERROR)                                 \
    X(SL_E_INVALID_DECLARATION, "invalid-declaration", SL_E_UNITY_ERROR)                           \
    X(SL_E_INVALID_EXPRESSION, "invalid-expression", SL_E_UNITY_ERROR)                             \
    X(SL_E_MAYBE_UNINITIALIZED, "maybe-uninitialized", SL_E_SUSPICIOUS)                            \
    X(SL_E_INCOMPLETE_OUTPUT, "incomplete-output", SL_E_SUSPICIOUS)                                \
    X(SL_E_GRADIENT_IN_LOOP, "gradient-in-loop", SL_E_SUSPICIOUS)                                  \
    X(SL_E_COMMA_EXPRESSION, "comma-expression", SL_E_SUSPICIOUS)                                  \
    X(SL_E_MISSPELLED_PROPERTY, "misspelled-property", SL_E_SUSPICIOUS)                            \
    X(SL_E_DUPLICATE_SHADER_NAME, "duplicate-shader-name", SL_E_SUSPICIOUS)

#define SL_DIAG_ENUMERATOR(enumerator, ...) enumerator,
typedef enum sl_diag_code {
    SL_DIAG_CODES(SL_DIAG_ENUMERATOR) SL_DIAG_IDS(SL_DIAG_ENUMERATOR) SL_DIAG_CODE_COUNT
} sl_diag_code;

const char *sl_diag_code_get_name(sl_diag_code code);

/* The code that `id` is a case of. A code is its own. */
sl_diag_code sl_diag_id_to_code(sl_diag_code id);
