/* planner.h: converts a scene to a plan for the back end. Never calls OpenGL. */
#pragma once

#include "render/plan.h"

typedef struct sl_planner sl_planner;

typedef SL_LIST(const sl_pass *) sl_pass_set;

typedef struct sl_plan_options {
    bool multipass; /* one draw for each object, pass and light */
    bool wireframe;
    bool continue_on_error;   /* a pass that does not compile is reported and drawn in magenta */
    const char *shown_target; /* a global texture to output instead of the frame, if it exists */
    sl_pass_set hidden_passes;
    const bool *hidden_lights; /* one for each light, or NULL */
    sl_debug_view debug;       /* any mode but SL_DEBUG_OFF implies `multipass` */
} sl_plan_options;

sl_planner *sl_planner_create(void);
void sl_planner_destroy(sl_planner *planner);

/* Compiles the variants that the frame needs. The plan borrows from `scene`, and is valid until
 * the next call. On NULL, `diags` holds at least one error. */
const sl_plan *sl_plan_frame(sl_planner *planner, const sl_scene *scene,
                             const sl_plan_options *options, sl_diags *diags);

/* In OpenGL's conventions. */
mat4s sl_camera_compute_view_matrix(const sl_camera *camera, float time);
mat4s sl_camera_compute_projection(const sl_camera *camera, float aspect);

/* The variant with which the batched path draws `material` in `scene`. */
sl_variant sl_material_get_variant(sl_arena *arena, const sl_scene *scene,
                                   const sl_material *material, sl_engine_keywords engine);

/* Resolves the `[_Property]` values of a pass's state from `material`, then from `globals`. */
bool sl_material_resolve_state(const sl_material *material, const sl_values *globals,
                               const sl_pass *pass, sl_render_state *state, sl_diags *diags);

typedef struct sl_fusion_result {
    enum {
        SL_FUSION_NONE,            /* one draw for each light */
        SL_FUSION_LIGHTS,          /* the lights share a draw, after the base pass */
        SL_FUSION_BASE_AND_LIGHTS, /* one draw for the base pass and the lights */
    } outcome;
    const char *reason;        /* what prevents the next better outcome; NULL for the best */
    const sl_program *program; /* the fused program, if any */
} sl_fusion_result;

/* How the planner draws the ForwardAdd pass `add` of `material` in `scene`, under unshadowed point
 * lights. `options` may be NULL. */
sl_fusion_result sl_material_evaluate_fusion(const sl_scene *scene, const sl_plan_options *options,
                                             const sl_material *material, const sl_pass *add);
