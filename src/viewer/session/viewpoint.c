#include "viewer/session/viewpoint.h"

#include "assets/cache.h"

#include <string.h>

sl_camera sl_viewpoint_compute_camera(const sl_viewpoint *view, const sl_scene *scene) {
    sl_camera camera = scene->camera;
    if (view->is_free) {
        camera.transform = view->camera;
        camera.ortho_size = camera.ortho_size > 0 ? view->ortho_size : 0;
        camera.near_plane = fminf(camera.near_plane, view->distance / 16);
        camera.far_plane = fmaxf(camera.far_plane, view->distance * 4);
    }
    /* A viewport narrower than the scene's image keeps the horizontal field of view. */
    float narrowing = ((float)scene->width * view->height) / ((float)scene->height * view->width);
    if (narrowing > 1) {
        camera.fov = 2 * glm_deg(atanf(tanf(glm_rad(camera.fov) / 2) * narrowing));
        camera.ortho_size *= narrowing;
    }
    return camera;
}

static sl_pass_id get_pass_id(const sl_shader *shader, size_t pass_index) {
    return (sl_pass_id){sl_hash(shader->path, strlen(shader->path), 0), pass_index};
}

static sl_pass_id *find_hidden_pass(const sl_viewpoint *view, sl_pass_id id) {
    for (size_t i = 0; i < view->hidden_passes.count; i++) {
        sl_pass_id *hidden = &view->hidden_passes.items[i];
        if (hidden->shader_hash == id.shader_hash && hidden->index == id.index) {
            return hidden;
        }
    }
    return NULL;
}

bool sl_viewpoint_hides_pass(const sl_viewpoint *view, const sl_shader *shader, size_t pass_index) {
    return find_hidden_pass(view, get_pass_id(shader, pass_index));
}

void sl_viewpoint_toggle_pass(sl_arena *arena, sl_viewpoint *view, const sl_shader *shader,
                              size_t pass_index) {
    sl_pass_id *hidden = find_hidden_pass(view, get_pass_id(shader, pass_index));
    if (hidden) {
        *hidden = view->hidden_passes.items[--view->hidden_passes.count];
    } else {
        SL_PUSH(arena, &view->hidden_passes, get_pass_id(shader, pass_index));
    }
}

static sl_pass_set list_hidden_passes(sl_arena *arena, const sl_viewpoint *view,
                                      const sl_scene *scene) {
    sl_pass_set hidden = {0};
    sl_map visited = {0};
    for (size_t i = 0; view->hidden_passes.count && i < scene->materials.count; i++) {
        sl_shader *shader = scene->materials.items[i]->shader;
        if (sl_map_get(&visited, sl_str_from_cstring(shader->path))) {
            continue;
        }
        sl_map_put(arena, &visited, sl_str_from_cstring(shader->path), shader);
        for (size_t pass = 0; pass < shader->passes.count; pass++) {
            if (sl_viewpoint_hides_pass(view, shader, pass)) {
                SL_PUSH(arena, &hidden, shader->passes.items[pass]);
            }
        }
    }
    return hidden;
}

/* Edited poses are evaluated for each frame, so that a drag does not fill the scene's arena. */
static void evaluate_edited_poses(sl_arena *arena, const sl_scene *scene, sl_scene *copy) {
    for (size_t i = 0; i < scene->objects.count; i++) {
        const sl_mesh_pose *pose = sl_scene_find_pose(scene, scene->objects.items[i].mesh);
        if (!pose || !pose->is_edited) {
            continue;
        }
        if (copy->objects.items == scene->objects.items) {
            copy->objects.items =
                sl_copy(arena, scene->objects.items, scene->objects.count, sizeof(sl_object));
        }
        copy->objects.items[i].mesh = sl_mesh_pose_evaluate(arena, pose);
    }
}

bool sl_scene_has_edited_pose(const sl_scene *scene) {
    for (size_t i = 0; i < scene->objects.count; i++) {
        const sl_mesh_pose *pose = sl_scene_find_pose(scene, scene->objects.items[i].mesh);
        if (pose && pose->is_edited) {
            return true;
        }
    }
    return false;
}

const sl_scene *sl_viewpoint_apply(sl_arena *arena, const sl_viewpoint *view,
                                   const sl_scene *scene) {
    sl_scene *copy = sl_copy(arena, scene, 1, sizeof *scene);
    copy->camera = sl_viewpoint_compute_camera(view, scene);
    copy->width = view->is_draft ? (view->width + 1) / 2 : view->width;
    copy->height = view->is_draft ? (view->height + 1) / 2 : view->height;
    copy->time = view->time;
    evaluate_edited_poses(arena, scene, copy);
    return copy;
}

const sl_plan *sl_viewpoint_plan(const sl_viewpoint *view, sl_engine *engine, const sl_scene *scene,
                                 sl_diags *diags) {
    sl_plan_options options = {
        .multipass = view->multipass,
        .wireframe = view->wireframe,
        .continue_on_error = true,
        .debug = view->debug,
        .shown_target = view->shown_target,
        .hidden_passes = list_hidden_passes(diags->arena, view, scene),
        /* A worker may have read a newer file than the viewer did. */
        .hidden_lights =
            view->hidden_lights.count >= scene->lights.count ? view->hidden_lights.items : NULL,
    };
    return sl_engine_plan(engine, sl_viewpoint_apply(diags->arena, view, scene), &options, diags);
}
