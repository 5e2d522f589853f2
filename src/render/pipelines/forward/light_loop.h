/* light_loop.h: draws that light an object with many lights at once. */
#pragma once

#include "render/light_tiles.h"
#include "render/material_binding.h"

typedef SL_LIST(sl_draw) sl_draws;

typedef struct sl_light_loop_desc {
    sl_draw prototype; /* mesh and values for every draw */
    sl_binding_request
        request;          /* with `fused_add_pass`, and with `pass` if the base pass is fused */
    sl_light_list lights; /* at least one, all of one kind */
    const sl_render_object *single_instance; /* the object, if there is just one instance */
} sl_light_loop_desc;

/* Appends draws to `draws`. False, with none added, if the passes do not fuse. */
bool sl_add_light_loop(sl_frame_context *frame, const sl_light_loop_desc *desc, sl_draws *draws);
