/* fixed_function.h: a pass with no program, written out as one. */
#pragma once

#include "compiler/shaderlab/properties.h"
#include "compiler/shaderlab/settings.h"

/* Whether it may be lit, which makes it a Vertex pass. */
bool sl_fixed_function_is_lit(const sl_settings *settings);

/* Appends Cg with the entry points vert_fixed and frag_fixed. */
void sl_fixed_function_write(const sl_settings *settings, const sl_properties *properties,
                             sl_buf *out);
