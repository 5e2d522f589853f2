#include "render/sky.h"

#include "render/material_binding.h"
#include "render/probe_filter.h"

/* The depth range of a view of a sky whose radius is 1. */
static const float sky_near = 0.01F, sky_far = 4;

static void draw_sky(sl_frame_context *frame, sl_render_pass *render_pass, vec3s eye, float radius,
                     sl_binding_flag flags) {
    const sl_material *material = frame->scene->skybox;
    size_t pass_count = material->shader->passes.count;
    bool six_sided = pass_count == 6;
    const sl_mesh *mesh = sl_builtin_get_mesh(
        frame->resources, six_sided ? SL_BUILTIN_MESH_SKY_BOX : SL_BUILTIN_MESH_SKY_SPHERE);
    uint32_t instance =
        sl_plan_add_instance(frame->builder, glms_scale_uni(glms_translate_make(eye), radius));
    for (size_t i = 0; i < pass_count; i++) {
        sl_pass *pass = material->shader->passes.items[i];
        if (pass->mode != SL_MODE_ALWAYS && pass->mode != SL_MODE_FORWARD_BASE &&
            pass->mode != SL_MODE_VERTEX) {
            continue;
        }
        sl_binding_request request = {material, pass, .keywords = SL_KEYWORD_DIRECTIONAL,
                                      .flags = flags};
        sl_frame_add_draw(frame, render_pass,
                          (sl_draw){
                              .binding = sl_material_bind_pass(frame, &request),
                              .mesh = mesh,
                              .indices = mesh->submeshes.items[six_sided ? i : 0],
                              .first_instance = instance,
                              .instance_count = 1,
                              .light = frame->sky_light ? frame->sky_light->uniforms : NULL,
                          });
    }
}

void sl_plan_sky(sl_frame_context *frame) {
    if (!frame->scene->skybox || frame->view.camera->hides_sky ||
        !(frame->view.clear_mask & SL_CLEAR_COLOR)) {
        return;
    }
    /* An orthographic camera would see one point of the sky, so it too gets a perspective. */
    sl_camera camera = *frame->view.camera;
    float radius = camera.far_plane;
    camera.ortho_size = 0;
    camera.near_plane = radius * sky_near;
    camera.far_plane = radius * sky_far;
    float aspect = (float)frame->view.width / frame->view.height;
    sl_view view =
        sl_view_create(frame->view.frustum.view, sl_camera_compute_projection(&camera, aspect));
    sl_render_pass render_pass = {{{frame->view.color}, frame->view.depth},
                                  .at_far_plane = true,
                                  .view = sl_frame_create_view_uniforms(frame, &view)};
    draw_sky(frame, sl_plan_add_render_pass(frame->builder, frame->phase, render_pass),
             glms_vec3(frame->view.camera_to_world.col[3]), radius, 0);
}

static const sl_render_target *plan_sky_faces(sl_frame_context *frame) {
    sl_render_target *faces = sl_plan_add_target(frame->builder, SL_PROBE_FACES);
    for (int face = 0; face < 6; face++) {
        /* Seen from the origin, so that moving the camera does not redraw it. */
        sl_view view = sl_view_create_for_cube_face(glms_vec3_zero(), face, sky_near, sky_far);
        sl_uniform_block *values = sl_frame_create_view_uniforms(frame, &view);
        sl_uniform_block_set(values, SL_U_CAMERA_POSITION, 0, 0, 0, 1);
        sl_render_pass render_pass = {.attachments.colors = {faces},
                                      .viewport = sl_probe_get_face_viewport(face),
                                      .clear_mask = face == 0 ? SL_CLEAR_COLOR : 0,
                                      .mirrored = true,
                                      .view = values};
        draw_sky(frame, sl_plan_add_render_pass(frame->builder, SL_PHASE_PREPARATION, render_pass),
                 glms_vec3_zero(), 1, SL_BIND_PREPARATION);
    }
    sl_plan_hash_target_content(frame->builder, faces);
    return faces;
}

void sl_plan_sky_probe(sl_frame_context *frame) {
    sl_probe_request *probe = frame->builder->plan->probes.items[0];
    if (probe->ambient_intensity != 0 || (probe->is_sampled && !probe->cube)) {
        probe->faces = plan_sky_faces(frame);
    }
    sl_plan_add_probe_command(frame->builder, SL_PHASE_PREPARATION, probe);
}
