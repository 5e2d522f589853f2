/* output_names.h: names for the images of several inputs, such that no two are the same. */
#pragma once

#include "cli/search.h"

const char *sl_path_remove_extension(sl_arena *arena, const char *path);

/* One name, without ".png", for each input. It is the short path less its extension wherever that
 * is enough. No two differ only in letter case, so the directory can be copied to any system. */
const char **sl_create_output_names(sl_arena *arena, const sl_input_list *inputs);

/* `text` with anything awkward in a file name turned to '-'. */
const char *sl_sanitize_file_name(sl_arena *arena, const char *text);
