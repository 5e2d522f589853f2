/* material_binding.h: compiles a pass's variant and resolves each uniform and texture it reads. */
#pragma once

#include "render/frame_context.h"

typedef enum sl_binding_flag {
    SL_BIND_PREPARATION = 1, /* drawn before the view's textures exist, so they read as defaults */
    SL_BIND_GBUFFER = 2,     /* likewise, but reflection probes and render textures exist */
    SL_BIND_TWO_SIDED = 4,
} sl_binding_flag;

/* Has no padding, since it is the key of the frame's cache. */
typedef struct sl_binding_request {
    const sl_material *material;
    sl_pass *pass;                           /* NULL for a light loop with no base pass */
    sl_pass *fused_add_pass;                 /* the ForwardAdd pass to fuse; or NULL */
    const sl_texture *cookie;                /* the light's; or NULL */
    sl_visible_light *shadowed;              /* the light whose shadow it receives; or NULL */
    const sl_render_target *source;          /* bound as _MainTex; or NULL */
    const sl_reflection_probe *probe;        /* NULL means the sky */
    const sl_reflection_probe *second_probe; /* NULL means `probe` again */
    const sl_lightmap *lightmap;
    sl_engine_keywords keywords, add_keywords;
    uint64_t flags; /* sl_binding_flag */
} sl_binding_request;

/* NULL if the pass does not compile, which is reported, or does not fuse, which is not. */
const sl_material_binding *sl_material_bind_pass(sl_frame_context *frame,
                                                 const sl_binding_request *request);

/* The program that binding `request`, which has a `fused_add_pass`, would use. On NULL,
 * `*failure_reason` explains why the passes do not fuse. */
const sl_program *sl_material_get_fused_program(sl_frame_context *frame,
                                                const sl_binding_request *request,
                                                const char **failure_reason);
