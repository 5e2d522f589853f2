/* material_passes.h: which of a material's passes the camera draws, and which of them the render
 * state allows to be fused or reordered. */
#pragma once

#include "render/light_selection.h"

typedef struct sl_material_pass {
    sl_pass *pass;
    sl_engine_keywords offered_keywords;
    /* For a ForwardAdd pass. NULL if the render state allows it, and otherwise the reason. */
    const char *light_fusion_failure; /* to drawing its lights together */
    const char *base_fusion_failure;  /* to drawing them with the preceding ForwardBase pass */
    bool writes_depth;
} sl_material_pass;

static inline bool sl_material_pass_can_fuse_with_base(const sl_material_pass *entry) {
    return entry->pass->mode == SL_MODE_FORWARD_ADD && !entry->base_fusion_failure;
}

typedef struct sl_material_passes {
    const sl_material *material;
    size_t index; /* in order of first use */
    SL_LIST(sl_material_pass) passes;
    sl_light_requirements requirements;
    bool is_order_independent; /* the nearest object is visible, whatever the draw order */
    bool has_grab_pass;

} sl_material_passes;

sl_material_passes *sl_material_passes_get_or_create(sl_frame_context *frame,
                                                     const sl_material *material);

/* False if `material` or the plan options disable `pass`. */
bool sl_pass_is_enabled(const sl_frame_context *frame, const sl_material *material,
                        const sl_pass *pass);
