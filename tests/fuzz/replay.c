/* Feeds every file in a folder to a fuzz target, which aborts if one of its promises breaks. */
#include "target.h"

#include "platform/file.h"

#include <stdio.h>

int main(int argc, char **argv) {
    sl_arena *arena = sl_arena_create();
    sl_diags *diags = sl_diags_create();
    sl_string_list cases = {0};
    sl_path_list(arena, argv[argc - 1], "", 0, &cases);
    for (size_t i = 0; i < cases.count; i++) {
        (void)fprintf(stderr, "%s\n", cases.items[i]);
        sl_str bytes = sl_file_read(arena, &(sl_read_desc){.path = cases.items[i]}, diags);
        LLVMFuzzerTestOneInput((const uint8_t *)bytes.data, bytes.length);
    }
    bool passed = cases.count > 0 && diags->error_count == 0;
    sl_diags_destroy(diags);
    sl_arena_destroy(arena);
    return !passed;
}
