/* read_policy.h: confines file reads to a list of root directories, so that a reference in an
 * untrusted project cannot copy another file into a log or report. */
#pragma once

#include "base/diag.h"

/* `roots` holds results of sl_path_resolve. Links in `path` are resolved first, and no root
 * includes a .git directory. A file that does not exist is accepted, as it reveals nothing. */
bool sl_roots_contain(const sl_string_list *roots, const char *path);

/* From now on sl_file_read rejects files outside `roots`, which is borrowed; NULL lifts the
 * restriction. It applies to the whole process, so that no reader can omit it. Call it while no
 * other thread reads files. */
void sl_read_policy_set(const sl_string_list *roots);

/* Returns false, with an error at `reference_span`, if the policy excludes `path`. */
bool sl_read_policy_check(const char *path, sl_span reference_span, sl_diags *diags);
