/* The editor markup in a property's label. */
#include "target.h"

#include "viewer/inspector/label_markup.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    sl_arena *arena = sl_arena_create();
    const char *label = sl_str_copy(arena, (sl_str){(const char *)data, size});
    if (strpbrk(sl_label_get_text(arena, label), "\r\n")) {
        abort();
    }
    sl_label_get_choices(arena, label);
    sl_label_get_preset(arena, label, 1);
    sl_label_evaluate_condition(sl_label_find_option(label, "condition_show"), &(sl_map){0});
    sl_arena_destroy(arena);
    return 0;
}
