/* checker_fixture.h: runs text through the preprocessor and the checker. */
#pragma once

#include "compiler/hlsl/hlsl.h"
#include "support/fixture.h"

/* Forgets earlier diagnostics. `builtin`, if given, precedes `text` as a built-in include would. */
sl_unit *check_after(fixture *f, const char *builtin, const char *text);

/* The required function `main` of `text`; NULL if there was any error. */
const sl_function *check_main(fixture *f, const char *text);

/* `before` repeated, then `middle`, then `after` repeated. */
const char *nested(fixture *f, const char *before, const char *middle, const char *after,
                   int count);
