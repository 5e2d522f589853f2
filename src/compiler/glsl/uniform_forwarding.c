/* uniform_forwarding.c: runs at link time, because programs are emitted while the driver is still
 * starting; the emitter records where the declarations are. Each uniform gets an interface block:
 * only there may the two sides of a varying have different names, so no other code changes. */
#include "compiler/glsl/uniform_forwarding.h"

void sl_glsl_forward_uniforms(sl_arena *arena, const sl_program *program, int max_varying_count,
                              const char *code[SL_STAGE_COUNT]) {
    if (!program->forwardable_uniforms.count) {
        return;
    }
    const char *vertex_code = program->stages[SL_STAGE_VERTEX].code;
    const char *fragment_code = program->stages[SL_STAGE_FRAGMENT].code;
    sl_buf vertex = {.arena = arena};
    sl_buf copies = {.arena = arena};
    sl_buf fragment = {.arena = arena};
    size_t copied_length = 0;
    int index = program->varying_count;
    sl_buf_add_str(&vertex, (sl_str){vertex_code, program->vertex_main_offset});
    for (size_t i = 0; i < program->forwardable_uniforms.count; i++) {
        const sl_forwardable_uniform *uniform = &program->forwardable_uniforms.items[i];
        if (index + uniform->varying_count > max_varying_count) {
            continue;
        }
        const char *block =
            sl_format(arena, "shadelab_Relay%d { flat %s; }", index, uniform->declarator);
        if (!uniform->is_in_vertex_stage) {
            sl_buf_printf(&vertex, "uniform %s; ", uniform->declarator);
        }
        sl_buf_printf(&vertex, "out %s shadelab_relay%d; ", block, index);
        sl_buf_printf(&copies, " shadelab_relay%d.%s = %s;", index, uniform->name, uniform->name);
        sl_buf_add_str(&fragment,
                       (sl_str){fragment_code + copied_length, uniform->offset - copied_length});
        sl_buf_printf(&fragment, "in %s;", block);
        copied_length = uniform->offset + uniform->length;
        index += uniform->varying_count;
    }
    sl_buf_add(&fragment, fragment_code + copied_length);
    sl_buf_add_str(&vertex, (sl_str){vertex_code + program->vertex_main_offset,
                                     program->vertex_body_offset - program->vertex_main_offset});
    sl_buf_add_str(&vertex, sl_buf_to_str(&copies));
    sl_buf_add(&vertex, vertex_code + program->vertex_body_offset);
    code[SL_STAGE_VERTEX] = sl_buf_to_str(&vertex).data;
    code[SL_STAGE_FRAGMENT] = sl_buf_to_str(&fragment).data;
}
