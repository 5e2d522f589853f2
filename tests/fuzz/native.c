/* Preprocesses the body of a GLSLPROGRAM for each stage, and translates it to GLSL 3.30. */
#include "compiler/glsl/glslprogram.h"
#include "compiler/preprocess/preprocess.h"
#include "program.h"

static bool translate(sl_arena *arena, const sl_source *source, sl_diags *diags) {

    sl_glslprogram_desc desc = {.span = {source, 0, (uint32_t)source->text.length}};
    sl_preprocessor *preprocessor =
        sl_preprocessor_create(arena, &(sl_preprocessor_desc){.shader_path = source->path});
    for (sl_stage stage = 0; stage < SL_STAGE_COUNT; stage++) {
        const char *define = sl_stage_get_info(stage)->glsl_define;
        if (!define || (stage == SL_STAGE_GEOMETRY && source->text.length % 2)) {
            continue;
        }
        sl_preprocess_desc text = {0};
        SL_PUSH(arena, &text.blocks, desc.span);
        SL_PUSH(arena, &text.defines, define);
        const sl_preprocessed *result = sl_preprocess(arena, preprocessor, &text, diags);
        if (!result) {
            return false;
        }
        desc.stages[stage] = &result->tokens;
    }
    return sl_glslprogram_translate(arena, &desc, diags) != NULL;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    return fuzz_program(data, size, translate);
}
