/* buffer_binding.h: fills a program's buffers from the scene's globals. */
#pragma once

#include "render/plan.h"

/* A global that is one flat list of more than four numbers, split into rows of `column_count`.
 * Empty for any other `value`, which may be NULL. */
sl_rows sl_value_split_flat_list(sl_arena *arena, const sl_value *value, int column_count);

/* One for each of the program's buffers. A buffer that no global fills has no elements. */
sl_buffer_data *sl_buffers_resolve(sl_arena *arena, const sl_program *program,
                                   const sl_values *globals);
