#include "render/pipelines/forward/fusion_decision.h"

#include "render/camera.h"

sl_fusion_result sl_fusion_decide(sl_frame_context *frame, const sl_fusion_query *query) {
    const sl_material_pass *add = query->add;
    sl_binding_request request = query->request;
    const char *base_failure = add->base_fusion_failure;
    const sl_program *program = request.pass && !base_failure
                                    ? sl_material_get_fused_program(frame, &request, &base_failure)
                                    : NULL;
    if (program) {
        return (sl_fusion_result){SL_FUSION_BASE_AND_LIGHTS, NULL, program};
    }
    /* A pass that has fused with its base pass writes only depths that are already there. */
    const char *loop_failure = query->is_base_fused ? NULL : add->light_fusion_failure;
    request.pass = NULL;
    program = query->has_several_lights && !loop_failure
                  ? sl_material_get_fused_program(frame, &request, &loop_failure)
                  : NULL;
    if (program) {
        return (sl_fusion_result){SL_FUSION_LIGHTS, base_failure, program};
    }
    /* For the same reason, writing depth is never the first thing for the user to change. */
    return (sl_fusion_result){SL_FUSION_NONE, add->writes_depth ? base_failure : loop_failure};
}

sl_fusion_result sl_material_evaluate_fusion(const sl_scene *scene, const sl_plan_options *options,
                                             const sl_material *material, const sl_pass *add) {
    sl_diags *scratch = sl_diags_create();
    sl_frame_context frame = {
        .arena = scratch->arena,
        .scene = scene,
        .options = options ? options : &(sl_plan_options){0},
        .diags = scratch,
        .view.hdr = scene->hdr,
    };
    sl_engine_keywords keywords = sl_frame_compute_keywords(&frame);
    const sl_material_passes *passes = sl_material_passes_get_or_create(&frame, material);
    sl_fusion_result result = {SL_FUSION_NONE, "it is disabled"};
    for (size_t i = 0; i < passes->passes.count; i++) {
        const sl_material_pass *entry = &passes->passes.items[i];
        if (entry->pass == add) {
            sl_binding_request request = {
                .material = material,
                .pass = i ? entry[-1].pass : NULL,
                .fused_add_pass = entry->pass,
                .keywords = keywords | SL_KEYWORD_DIRECTIONAL | SL_KEYWORD_LIGHTPROBE_SH,
                .add_keywords = keywords | SL_KEYWORD_POINT,
            };
            result = sl_fusion_decide(&frame, &(sl_fusion_query){entry, request, true});
        }
    }
    sl_diags_destroy(scratch);
    return result;
}
