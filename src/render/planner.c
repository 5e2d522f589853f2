#include "render/planner.h"

#include "render/camera.h"
#include "render/debug_views.h"
#include "render/light_uniforms.h"
#include "render/pipeline.h"
#include "render/probe_filter.h"
#include "render/sky.h"

struct sl_planner {
    sl_arena *arena;
    sl_arena *frame_arena; /* reset for each plan, so that an unchanged scene allocates nothing */
    sl_builtin_resources *resources;
};

sl_planner *sl_planner_create(void) {
    sl_arena *arena = sl_arena_create();
    sl_planner *planner = SL_NEW(arena, sl_planner);
    *planner = (sl_planner){arena, sl_arena_create(), sl_builtin_resources_create()};
    return planner;
}

void sl_planner_destroy(sl_planner *planner) {
    if (planner) {
        sl_builtin_resources_destroy(planner->resources);
        sl_arena_destroy(planner->frame_arena);
        sl_arena_destroy(planner->arena);
    }
}

static sl_render_objects create_render_objects(sl_arena *arena, const sl_scene *scene) {
    mat4s *matrices = SL_NEW_ARRAY(arena, mat4s, scene->objects.count);
    sl_scene_compute_world_matrices(scene, matrices);
    sl_render_objects objects = {0};
    SL_RESERVE(arena, &objects, scene->objects.count);
    for (size_t i = 0; i < scene->objects.count; i++) {
        const sl_object *object = &scene->objects.items[i];
        if (object->mesh && object->mesh->index_count) {
            sl_render_object render_object = {
                object, matrices[i], sl_bounds_transform(object->mesh->bounds, matrices[i]),
                glms_mat3_det(glms_mat4_pick3(matrices[i])) < 0};
            SL_PUSH(arena, &objects, render_object);
        }
    }
    return objects;
}

static const sl_pipeline *select_pipeline(const sl_frame_context *frame) {
    const sl_camera *camera = frame->view.camera;
    if (frame->scene->pipeline == SL_PIPELINE_URP) {
        return &sl_urp_pipeline;
    }
    /* As in Unity, an orthographic camera always draws forward. */
    return camera->rendering_path != SL_PATH_FORWARD && camera->ortho_size == 0
               ? &sl_deferred_pipeline
               : &sl_forward_pipeline;
}

/* An sRGB8 target rounds after each light's draw, by up to half a step, whereas a fused draw
 * rounds once. With more lights than Unity's default, that would separate the two paths. */
static sl_target_format select_color_format(const sl_frame_context *frame) {
    enum { MAX_SRGB8_LIGHT_COUNT = 4 };
    if (frame->view.hdr) {
        return SL_TARGET_HALF;
    }
    bool has_many_lights = frame->scene->lights.count > MAX_SRGB8_LIGHT_COUNT;
    return frame->scene->linear && has_many_lights ? SL_TARGET_RGBA16
                                                   : sl_frame_get_ldr_format(frame);
}

/* `shared` has only the fields that all views have in common. */
static sl_frame_context begin_view(const sl_frame_context *shared, sl_view_data view,
                                   int sample_count) {
    sl_frame_context frame = *shared;
    frame.view = view;
    frame.phase = view.is_probe_capture ? SL_PHASE_PROBE_CAPTURE : SL_PHASE_CAMERA;
    frame.pipeline = select_pipeline(&frame);
    frame.uniform_layout = sl_uniform_layout_create(frame.arena, frame.pipeline->desc);
    sl_render_target_desc desc = {view.width, view.height,
                                  frame.pipeline->disables_msaa ? 1 : sample_count,
                                  select_color_format(&frame)};
    frame.view.color = sl_plan_add_target(frame.builder, desc);
    desc.format = SL_TARGET_DEPTH_STENCIL;
    frame.view.depth = sl_plan_add_target(frame.builder, desc);
    frame.view.clear_mask = SL_CLEAR_ALL;
    sl_frame_set_camera(&frame);
    sl_frame_gather_lights(&frame);
    return frame;
}

/* Draws the scene six times from `probe`. */
static const sl_render_target *plan_probe_capture(const sl_frame_context *shared,
                                                  const sl_reflection_probe *probe) {
    sl_render_target *faces = sl_plan_add_target(shared->builder, SL_PROBE_FACES);
    sl_camera camera = probe->camera;
    camera.fov = 90;
    for (int face = 0; face < SL_CUBE_FACE_COUNT; face++) {
        camera.transform.rotation = sl_cube_get_face_rotation(face);
        sl_view_data view = {&camera, SL_PROBE_SIZE, SL_PROBE_SIZE, .hdr = true,
                             .is_probe_capture = true};
        sl_frame_context frame = begin_view(shared, view, 1);
        frame.pipeline->plan_view(&frame);
        sl_target_copy copy = {frame.view.color, faces,
                               .destination_rect = sl_probe_get_face_viewport(face),
                               .flips_y = true};
        sl_plan_add_copy(shared->builder, SL_PHASE_PROBE_CAPTURE, copy);
    }
    return faces;
}

static void plan_reflection_probes(const sl_frame_context *shared) {
    const sl_scene *scene = shared->scene;
    for (size_t i = 0; i < scene->probes.count && sl_frame_check_memory_limits(shared); i++) {
        sl_probe_request *request = shared->textures.probes[i];
        if (request && !request->cube) {
            request->faces = plan_probe_capture(shared, &scene->probes.items[i]);
        }
        if (request) {
            sl_plan_add_probe_command(shared->builder, SL_PHASE_PROBE_CAPTURE, request);
        }
    }
}

/* What the cameras so far have drawn to the frame or to one render texture. */
typedef struct camera_output {
    int width, height;
    const sl_render_target *color; /* single-sampled; NULL before the first camera */
    const sl_render_target *depth; /* of the last camera */
} camera_output;

static sl_pixel_rect compute_viewport(const sl_camera *camera, const camera_output *output) {
    vec4s fractions = glms_vec4_eq(camera->viewport, 0) ? (vec4s){{0, 0, 1, 1}} : camera->viewport;
    return (sl_pixel_rect){
        (int)roundf(glm_clamp_zo(fractions.x) * output->width),
        (int)roundf(glm_clamp_zo(fractions.y) * output->height),
        (int)roundf(glm_clamp_zo(fractions.x + fractions.z) * output->width),
        (int)roundf(glm_clamp_zo(fractions.y + fractions.w) * output->height),
    };
}

static void inherit_output(sl_frame_context *frame, const camera_output *output,
                           sl_pixel_rect viewport) {
    sl_view_data *view = &frame->view;
    if (view->camera->clear != SL_CAMERA_CLEARS_ALL && output->color) {
        sl_plan_add_copy(frame->builder, frame->phase,
                         (sl_target_copy){output->color, view->color, .source_rect = viewport});
        view->clear_mask = SL_CLEAR_DEPTH;
    }
    if (view->camera->clear == SL_CAMERA_CLEARS_NOTHING && output->depth &&
        sl_str_equal(SL_KEY_OF(output->depth->desc), SL_KEY_OF(view->depth->desc))) {
        sl_plan_add_copy(frame->builder, frame->phase,
                         (sl_target_copy){output->depth, view->depth});
        view->clear_mask = 0;
    }
}

static const sl_render_target *
add_black_target(sl_plan_builder *builder, const camera_output *output, sl_target_format format) {
    const sl_render_target *target = sl_plan_add_target(
        builder, (sl_render_target_desc){output->width, output->height, 1, format});
    sl_plan_add_render_pass(builder, SL_PHASE_CAMERA,
                            (sl_render_pass){.attachments.colors = {target},
                                             .clear_mask = SL_CLEAR_COLOR,
                                             .clear_color.w = 1});
    return target;
}

/* Each camera draws to targets of its viewport's size, which are then copied to `output`. */
static sl_frame_context plan_camera(const sl_frame_context *shared, const sl_camera *camera,
                                    camera_output *output) {
    const sl_scene *scene = shared->scene;
    sl_pixel_rect viewport = compute_viewport(camera, output);
    sl_view_data view = {camera, SL_MAX(viewport.right - viewport.left, 1),
                         SL_MAX(viewport.top - viewport.bottom, 1), scene->hdr};
    sl_frame_context frame = begin_view(shared, view, camera->target ? 1 : SL_MAX(scene->msaa, 1));
    sl_target_format format = frame.view.color->desc.format;
    bool is_empty = sl_pixel_rect_is_empty(viewport);
    bool covers_output = !is_empty && view.width == output->width && view.height == output->height;
    if (!covers_output && !output->color) {
        output->color = add_black_target(frame.builder, output, format);
    }
    if (is_empty) {
        return frame;
    }
    inherit_output(&frame, output, viewport);
    frame.pipeline->plan_view(&frame);
    const sl_render_target *color = frame.view.color;
    const char *shown_name = camera == &scene->camera ? frame.options->shown_target : NULL;
    const sl_render_target *shown =
        shown_name ? sl_map_get(&frame.textures.named_targets, sl_str_from_cstring(shown_name))
                   : NULL;
    if (shown) {
        color = sl_frame_copy_target(&frame, shown, format);
    }
    if (color->desc.sample_count > 1) {
        color = sl_frame_copy_target(&frame, color, color->desc.format);
    }
    if (covers_output) {
        output->color = color;
    } else {
        sl_plan_add_copy(frame.builder, frame.phase,
                         (sl_target_copy){color, output->color, .destination_rect = viewport});
    }
    output->depth = frame.view.depth;
    return frame;
}

/* Render textures come first: in Unity's steady state, every camera sees them filled. */
static bool is_drawn_before(const sl_camera *a, const sl_camera *b) {
    return !a->target != !b->target ? a->target != NULL : a->order < b->order;
}

static const sl_camera **sort_cameras(sl_arena *arena, const sl_scene *scene) {
    const sl_camera **cameras =
        SL_NEW_ARRAY(arena, const sl_camera *, scene->other_cameras.count + 1);
    cameras[0] = &scene->camera;
    for (size_t i = 0; i < scene->other_cameras.count; i++) {
        const sl_camera *camera = &scene->other_cameras.items[i];
        size_t index = i + 1;
        for (; index > 0 && is_drawn_before(camera, cameras[index - 1]); index--) {
            cameras[index] = cameras[index - 1];
        }
        cameras[index] = camera;
    }
    return cameras;
}

/* Returns the main camera's context. */
static sl_frame_context plan_cameras(sl_frame_context *shared) {
    const sl_scene *scene = shared->scene;
    const sl_camera **cameras = sort_cameras(shared->arena, scene);
    camera_output screen = {scene->width, scene->height};
    sl_frame_context main_frame = {0};
    for (size_t i = 0; i <= scene->other_cameras.count; i++) {
        const sl_camera *camera = cameras[i];
        if (camera == &scene->camera) {
            main_frame = plan_camera(shared, camera, &screen);
        } else if (!sl_frame_check_memory_limits(shared)) {
            continue;
        } else if (!camera->target) {
            plan_camera(shared, camera, &screen);
        } else {
            sl_map *textures = &shared->textures.render_textures;
            camera_output output = {camera->target->width, camera->target->height,
                                    sl_map_get(textures, SL_KEY_OF(camera->target))};
            plan_camera(shared, camera, &output);
            sl_map_put(shared->arena, textures, SL_KEY_OF(camera->target),
                       shared->builder->plan->targets.items[output.color->index]);
        }
    }
    sl_plan *plan = shared->builder->plan;
    plan->color_target = plan->output_target = screen.color;
    sl_render_target_desc output_desc = {scene->width, scene->height, 1,
                                         sl_frame_get_ldr_format(shared)};
    if (screen.color && screen.color->desc.format != output_desc.format) {
        plan->output_target = sl_plan_add_target(shared->builder, output_desc);
        sl_plan_add_copy(shared->builder, SL_PHASE_CAMERA,
                         (sl_target_copy){screen.color, plan->output_target});
    }
    return main_frame;
}

const sl_plan *sl_plan_frame(sl_planner *planner, const sl_scene *scene,
                             const sl_plan_options *options, sl_diags *diags) {
    size_t previous_error_count = diags->error_count;
    sl_arena *arena = planner->frame_arena;
    sl_arena_reset(arena);
    sl_plan_builder builder = {arena, SL_NEW(arena, sl_plan)};
    builder.plan->linear = scene->linear;
    builder.plan->reversed_z = scene->target.graphics_api == SL_API_DIRECT3D;
    SL_RESERVE(arena, &builder.plan->instances, scene->objects.count);
    sl_plan_add_probe(&builder, scene->reflection.image, scene->reflection_intensity);
    sl_frame_context shared = {
        .arena = arena,
        .scene = scene,
        .options = options,
        .resources = planner->resources,
        .diags = diags,
        .builder = &builder,
        .objects = create_render_objects(arena, scene),
        .textures.probes = SL_NEW_ARRAY(arena, sl_probe_request *, scene->probes.count),
    };
    if (options->debug.mode) {
        sl_debug_view_begin(&shared);
    }
    sl_frame_context frame = plan_cameras(&shared);
    sl_debug_view_finish(&shared);
    plan_reflection_probes(&shared);
    sl_plan_sky_probe(&frame);
    bool is_drawable = sl_frame_check_memory_limits(&shared) &&
                       (diags->error_count == previous_error_count || options->continue_on_error);
    return is_drawable ? sl_plan_builder_finish(&builder) : NULL;
}
