/* fusion_decision.h: the one decision on how a ForwardAdd pass is fused. The planner draws by it,
 * and `shadelab glsl` and the viewer report it. */
#pragma once

#include "render/material_binding.h"
#include "render/material_passes.h"

typedef struct sl_fusion_query {
    const sl_material_pass *add;
    /* Names the variant of `add`, and of the preceding base pass if that is still to be drawn. */
    sl_binding_request request;
    bool has_several_lights; /* otherwise a loop without the base pass gains nothing */
    bool is_base_fused;      /* `add` has been fused with its base pass for other lights */
} sl_fusion_query;

sl_fusion_result sl_fusion_decide(sl_frame_context *frame, const sl_fusion_query *query);
