#include "cli/output_names.h"

#include <ctype.h>
#include <string.h>

const char *sl_path_remove_extension(sl_arena *arena, const char *path) {
    return sl_str_copy(arena, (sl_str){path, (size_t)(sl_path_get_extension(path) - path)});
}

const char *sl_sanitize_file_name(sl_arena *arena, const char *text) {
    enum { LONGEST = 60 };
    char *name = sl_str_copy(arena, (sl_str){text, strnlen(text, LONGEST)});
    for (char *c = name; *c; c++) {
        *c = isalnum((unsigned char)*c) || *c == '_' || *c == '.' ? *c : '-';
    }
    return name;
}

/* How many inputs want `name`, in any letter case. */
static size_t *count_claims(sl_arena *arena, sl_map *counts, const char *name) {
    char *folded = sl_strdup(arena, name);
    for (char *c = folded; *c; c++) {
        *c = (char)tolower((unsigned char)*c);
    }
    size_t *count = sl_map_get(counts, sl_str_from_cstring(folded));
    if (!count) {
        count = SL_NEW(arena, size_t);
        sl_map_put(arena, counts, sl_str_from_cstring(folded), count);
    }
    return count;
}

typedef enum name_form {
    WITHOUT_EXTENSION,
    WITH_EXTENSION,
    WITH_DIRECTORIES,
    FORM_COUNT
} name_form;

static const char *format_output_name(sl_arena *arena, const sl_input_list *inputs, size_t i,
                                      name_form form) {
    const char *short_path = inputs->short_paths.items[i];
    if (form != WITH_DIRECTORIES) {
        return form == WITH_EXTENSION ? short_path : sl_path_remove_extension(arena, short_path);
    }
    const char *path = sl_path_to_relative(arena, ".", inputs->paths.items[i]);
    while (sl_starts_with(path, "../")) {
        path += strlen("../");
    }
    return path;
}

const char **sl_create_output_names(sl_arena *arena, const sl_input_list *inputs) {
    size_t count = inputs->paths.count;
    const char **names = SL_NEW_ARRAY(arena, const char *, count);
    sl_map next_claim_counts = {0};
    for (name_form form = 0; form < FORM_COUNT; form++) {
        sl_map claim_counts = next_claim_counts;
        next_claim_counts = (sl_map){0};
        for (size_t i = 0; i < count; i++) {
            if (!names[i] || *count_claims(arena, &claim_counts, names[i]) > 1) {
                names[i] = format_output_name(arena, inputs, i, form);
            }
            ++*count_claims(arena, &next_claim_counts, names[i]);
        }
    }
    sl_map taken = {0};
    for (size_t i = 0; i < count; i++) {
        const char *name = names[i];
        for (int number = 2; ++*count_claims(arena, &taken, names[i]) > 1; number++) {
            names[i] = sl_format(arena, "%s-%d", name, number);
        }
    }
    return names;
}
