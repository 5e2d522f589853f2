/* Preprocesses, checks, emits and fuses a program with the entry points vert, frag and perhaps
 * geom.
 */
#include "program.h"

#include "compiler/fusion/fusion.h"
#include "compiler/glsl/uniform_forwarding.h"
#include "compiler/hlsl/hlsl.h"
#include "compiler/ir/instrumentation.h"
#include "compiler/ir/signature.h"

static bool compile(sl_arena *arena, const sl_source *source, sl_diags *diags) {
    static const char *const entry_names[SL_STAGE_COUNT] = {[SL_STAGE_VERTEX] = "vert",
                                                            [SL_STAGE_HULL] = "hull",
                                                            [SL_STAGE_DOMAIN] = "domain",
                                                            [SL_STAGE_GEOMETRY] = "geom",
                                                            [SL_STAGE_FRAGMENT] = "frag"};
    sl_program_desc desc = {.span = {source, 0, (uint32_t)source->text.length},
                            .instanced = source->text.length % 2};
    sl_preprocess_desc blocks = {0};
    SL_PUSH(arena, &blocks.blocks, desc.span);
    sl_preprocessor *preprocessor =
        sl_preprocessor_create(arena, &(sl_preprocessor_desc){.shader_path = source->path});
    const sl_preprocessed *tokens = sl_preprocess(arena, preprocessor, &blocks, diags);
    sl_unit *unit = tokens ? sl_hlsl_check(arena, tokens, diags) : NULL;
    if (!unit) {
        return false;
    }
    for (sl_stage stage = 0; stage < SL_STAGE_COUNT; stage++) {
        if (stage != SL_STAGE_VERTEX && stage != SL_STAGE_FRAGMENT &&
            sl_hlsl_find_overloads(unit, entry_names[stage]).count == 0) {
            continue;
        }
        desc.entries[stage] = sl_hlsl_find_entry(unit, entry_names[stage], desc.span, diags);
        if (!desc.entries[stage]) {
            return false;
        }
    }
    desc.target = *sl_compile_target_get_default();
    const sl_program *program = sl_glsl_emit(arena, &desc, diags);
    if (!program) {
        return false;
    }
    const char *code[] = {[SL_STAGE_VERTEX] = program->stages[SL_STAGE_VERTEX].code,
                          [SL_STAGE_FRAGMENT] = program->stages[SL_STAGE_FRAGMENT].code};
    sl_glsl_forward_uniforms(arena, program, SL_MAX_VARYINGS, code);
    const sl_debug_view views[] = {
        {SL_DEBUG_TRACE},
        {SL_DEBUG_NON_FINITE},
        {SL_DEBUG_WATCH, source->path, 1 + (int)(source->text.length % 8), "i.uv[0]"}};
    for (size_t i = 0; i < SL_COUNT(views); i++) {
        sl_program_desc instrumented = desc;
        if (sl_instrument_program(arena, arena, &views[i], &instrumented,
                                  &(sl_instrumentation){0})) {
            sl_diags *ignored = sl_diags_create(); /* the added code may exceed a limit */
            sl_glsl_emit(arena, &instrumented, ignored);
            sl_diags_destroy(ignored);
        }
    }
    const char *why_not = NULL;
    sl_fusion_desc twice = {
        .base = &desc, .add = &desc, .scales_by_alpha = source->text.length & 2};
    if (!sl_fusion_compile(arena, &twice, &why_not) == !why_not) {
        abort(); /* there is a fused program or a reason */
    }
    return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    return fuzz_program(data, size, compile);
}
