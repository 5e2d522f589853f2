/* overrides.h: the values of command-line options, read as a file's are. Private to assets/input.
 */
#pragma once

#include "assets/input/input.h"
#include "assets/json/reader.h"

/* A JSON string whose errors point into `text`, and whose paths start at the working directory. */
sl_json sl_option_to_json(sl_arena *arena, const char *option, const char *text);

/* Applies --set and --keywords to the scene's materials. Setting a property that none of them has
 * is an error, unless it may belong to a shader that failed. */
void sl_overrides_apply(sl_json_reader *reader, const sl_overrides *overrides, bool all_loaded);
