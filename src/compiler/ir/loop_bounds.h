/* loop_bounds.h: proves that a loop ends after few iterations. */
#pragma once

#include "compiler/ir/tree.h"

enum { SL_MAX_BOUNDED_ITERATIONS = 1024 };

/* Whether the FOR or DO statement `loop` steps a local counter from one constant to another, and
 * with the loops nested in it runs at most SL_MAX_BOUNDED_ITERATIONS times. Calls are not followed.
 */
bool sl_loop_is_bounded(const sl_stmt *loop);
