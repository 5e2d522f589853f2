/* pipeline.h: a render pipeline is its description and one function that plans a view. */
#pragma once

#include "render/material_binding.h"

/* A texture that the pipeline supplies when a program samples `name`. */
typedef struct sl_texture_provider {
    const char *name;
    /* Returns a zeroed binding if the texture does not exist for `request`. */
    sl_texture_binding (*resolve)(sl_frame_context *frame, const sl_binding_request *request);
} sl_texture_provider;

typedef struct sl_pipeline {
    const sl_pipeline_desc *desc;
    /* Adds the commands that draw the view to `frame->view.color` and `frame->view.depth`, runs
     * its effects, and prepares the textures that its programs sample. The view data, objects and
     * lights of `frame` are already set. It may replace `frame->view.color` by a target of the
     * same size that holds the result. */
    void (*plan_view)(sl_frame_context *frame);
    /* Ends with a zeroed entry; may be NULL. These take precedence over the shared textures. */
    const sl_texture_provider *textures;
    /* Its lights have no `uniforms` of their own: the frame's `no_light` block describes them all.
     */
    bool shares_light_uniforms;
    bool disables_msaa;
} sl_pipeline;

extern const sl_pipeline sl_forward_pipeline;
extern const sl_pipeline sl_deferred_pipeline;
extern const sl_pipeline sl_urp_pipeline;
