/* Preprocesses the input twice, the second time from the caches. */
#include "compiler/preprocess/preprocess.h"
#include "target.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    sl_arena *arena = sl_arena_create();
    sl_diags *diags = sl_diags_create();
    char *text = sl_str_copy(arena, (sl_str){(const char *)data, size});
    /* An embedded path keeps relative includes off the disk. */
    sl_source *source = sl_source_create(arena, "<built-in>/fuzz/a.shader", (sl_str){text, size});
    source->builtin = false;
    sl_span block = {source, 0, (uint32_t)source->text.length};
    sl_preprocessor *preprocessor =
        sl_preprocessor_create(arena, &(sl_preprocessor_desc){.shader_path = source->path});
    sl_pragmas pragmas = {0};
    sl_preprocess_scan_pragmas(arena, preprocessor, block, &pragmas, diags);

    sl_preprocess_desc desc = {.blocks = {&block, 1}};
    const sl_preprocessed *first = sl_preprocess(arena, preprocessor, &desc, diags);
    const sl_preprocessed *second = sl_preprocess(arena, preprocessor, &desc, diags);
    if (first ? !second || first->tokens.count != second->tokens.count : !diags->error_count) {
        abort();
    }
    sl_diags_destroy(diags);
    sl_arena_destroy(arena);
    return 0;
}
