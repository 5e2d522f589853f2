/* viewpoint.h: how the viewer displays a scene. None of it is saved, and all of it survives a
 * reload. */
#pragma once

#include "engine/engine.h"

typedef struct sl_pass_id {
    uint64_t shader_hash; /* of its path */
    size_t index;
} sl_pass_id;

typedef struct sl_viewpoint {
    int width, height;
    float time;
    bool wireframe, multipass;
    bool is_draft; /* drawn at half size, to keep up with a drag */
    bool is_free;  /* the next three fields replace the scene's camera */
    sl_transform camera;
    float ortho_size;
    float distance;           /* to the orbit pivot */
    const char *shown_target; /* a global texture to display instead of the frame; or NULL */
    sl_debug_view debug;
    SL_LIST(sl_pass_id) hidden_passes;
    SL_LIST(bool) hidden_lights; /* at least one for each light of the scene */
} sl_viewpoint;

sl_camera sl_viewpoint_compute_camera(const sl_viewpoint *view, const sl_scene *scene);

bool sl_viewpoint_hides_pass(const sl_viewpoint *view, const sl_shader *shader, size_t pass_index);
void sl_viewpoint_toggle_pass(sl_arena *arena, sl_viewpoint *view, const sl_shader *shader,
                              size_t pass_index);

/* If so, each change of a weight uploads a new mesh, and the renderer should be trimmed. */
bool sl_scene_has_edited_pose(const sl_scene *scene);

/* A shallow copy of `scene` with the view's camera, size and time, and the edited poses. */
const sl_scene *sl_viewpoint_apply(sl_arena *arena, const sl_viewpoint *view,
                                   const sl_scene *scene);

/* The plan also borrows from the arena of `diags`. */
const sl_plan *sl_viewpoint_plan(const sl_viewpoint *view, sl_engine *engine, const sl_scene *scene,
                                 sl_diags *diags);
