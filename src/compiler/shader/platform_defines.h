/* platform_defines.h: the macros that Unity defines for a compile target. */
#pragma once

#include "base/str.h"
#include "compiler/ir/target.h"

/* Appends "NAME" and "NAME=value" entries to `defines`. */
void sl_platform_defines_append(sl_arena *arena, const sl_compile_target *target,
                                sl_string_list *defines);
