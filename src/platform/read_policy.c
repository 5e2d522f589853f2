#include "platform/read_policy.h"

#include "platform/filesystem.h"
#include "platform/path.h"

#include <string.h>

/* NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): set once per process */
static const sl_string_list *readable_roots;

static bool is_git_metadata(const char *resolved_path) {
    return strcasestr(resolved_path, "/.git/") || sl_ends_with_nocase(resolved_path, "/.git");
}

bool sl_roots_contain(const sl_string_list *roots, const char *path) {
    sl_arena *arena = sl_arena_create();
    const char *resolved = sl_path_resolve(arena, path);
    bool is_contained = !resolved && sl_file_get_info(path).type == SL_FILE_TYPE_NONE;
    for (size_t i = 0; resolved && !is_contained && i < roots->count; i++) {
        is_contained = sl_path_is_inside(resolved, roots->items[i]) && !is_git_metadata(resolved);
    }
    sl_arena_destroy(arena);
    return is_contained;
}

void sl_read_policy_set(const sl_string_list *roots) {
    readable_roots = roots;
}

bool sl_read_policy_check(const char *path, sl_span reference_span, sl_diags *diags) {
    if (!readable_roots || sl_roots_contain(readable_roots, path)) {
        return true;
    }
    sl_diag *diag = sl_diag_error(diags, SL_E_IO, reference_span,
                                  "cannot read '%s': it is outside the readable directories", path);
    const char *resolved = sl_path_resolve(diags->arena, path);
    if (resolved && is_git_metadata(resolved)) {
        sl_diag_help(diag, "files in a .git directory are never readable");
    } else if (resolved) {
        sl_diag_help(diag, "to allow it, add -I '%s'",
                     sl_path_get_directory(diags->arena, resolved));
    }
    return false;
}
