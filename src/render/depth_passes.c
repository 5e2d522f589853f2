#include "render/depth_passes.h"

#include "render/material_binding.h"
#include "render/render_queue.h"
#include "scene/shader_replacement.h"

#include <strings.h>

sl_depth_groups sl_depth_groups_create(sl_frame_context *frame) {
    sl_depth_groups groups = {0};
    sl_map by_key = {0};
    for (size_t i = 0; i < frame->objects.count; i++) {
        const sl_render_object *render_object = &frame->objects.items[i];
        const sl_object *object = render_object->object;
        for (size_t slot = 0; slot < object->materials.count; slot++) {
            struct sl_depth_key key = {object->materials.items[slot], object->mesh,
                                       sl_mesh_get_slot_submesh(object->mesh, slot),
                                       render_object->mirrored, object->casting};
            sl_depth_group *group = sl_map_get(&by_key, SL_KEY_OF(key));
            if (!group) {
                group = SL_NEW(frame->arena, sl_depth_group);
                group->key = key;
                sl_map_put(frame->arena, &by_key, SL_KEY_OF(group->key), group);
                SL_PUSH(frame->arena, &groups, group);
            }
            SL_PUSH(frame->arena, &group->members, render_object);
        }
    }
    return groups;
}

/* The objects of one draw. They may have different materials, if those bind alike. */
typedef struct depth_draw {
    struct depth_draw_key { /* has no padding */
        const sl_material_binding *binding;
        const sl_mesh *mesh;
        sl_submesh indices;
        uint64_t mirrored;
    } key;
    SL_LIST(const sl_render_object *) instances;
} depth_draw;

/* Where a group is drawn. Without a light, that is through the camera. */
typedef struct depth_destination {
    sl_render_pass *render_pass;
    const sl_view *view;
    const sl_visible_light *visible_light;
    sl_engine_keywords pipeline_keywords;
    sl_map draws_by_key;
    SL_LIST(depth_draw *) draws;
} depth_destination;

static bool is_drawn(const sl_frame_context *frame, const depth_destination *to,
                     const sl_render_object *render_object) {
    if (!to->visible_light) {
        return sl_frame_is_object_visible(frame, render_object);
    }
    sl_mixed_mode mode = frame->scene->baked.mixed_mode;
    if (render_object->object->has_baked_shadows &&
        to->visible_light->light->baking == SL_BAKING_MIXED &&
        (mode == SL_MIXED_SUBTRACTIVE || mode == SL_MIXED_SHADOWMASK)) {
        return false;
    }
    uint32_t layers = to->visible_light->light->layers & frame->view.camera->layers;
    return (layers >> render_object->object->layer & 1) &&
           sl_frustum_intersects_bounds(to->view, render_object->bounds);
}

static depth_draw *get_or_create_draw(sl_frame_context *frame, depth_destination *to,
                                      const sl_depth_group *group, sl_binding_request request) {
    request.flags |= SL_BIND_PREPARATION;
    struct depth_draw_key key = {sl_material_bind_pass(frame, &request), group->key.mesh,
                                 group->key.indices, group->key.mirrored};
    depth_draw *draw = sl_map_get(&to->draws_by_key, SL_KEY_OF(key));
    if (!draw) {
        draw = SL_NEW(frame->arena, depth_draw);
        draw->key = key;
        sl_map_put(frame->arena, &to->draws_by_key, SL_KEY_OF(draw->key), draw);
        SL_PUSH(frame->arena, &to->draws, draw);
    }
    return draw;
}

/* A flat caster, such as a floor, fills much of a directional light's map, but shadows nothing
 * unless something lies behind it. Only a built-in caster pass is known to keep it flat. */
static bool is_backdrop(const sl_frame_context *frame, const depth_destination *to,
                        const sl_render_object *caster, const sl_pass *pass) {

    vec3s extent = sl_bounds_get_extent(caster->object->mesh->bounds);
    int axis = extent.x == 0 ? 0 : extent.y == 0 ? 1 : 2;
    if (!to->visible_light || to->visible_light->light->type != SL_LIGHT_DIRECTIONAL ||
        extent.raw[axis] != 0 || !pass->span.source->builtin) {
        return false;
    }
    /* The test visits every object, so it is made only for casters that span much of the map. */
    float radius = glms_vec3_norm(sl_bounds_get_extent(caster->bounds));
    if (radius * to->view->projection.m00 < 0.5F) {
        return false;
    }
    const vec4s *axes = caster->to_world.col;
    vec3s normal =
        glms_vec3_crossn(glms_vec3(axes[(axis + 1) % 3]), glms_vec3(axes[(axis + 2) % 3]));
    normal =
        glms_vec3_dot(normal, to->visible_light->forward) < 0 ? glms_vec3_negate(normal) : normal;
    vec4s behind = glms_vec4(normal, -glms_vec3_dot(normal, sl_bounds_get_center(caster->bounds)));
    for (size_t i = 0; i < frame->objects.count; i++) {
        const sl_render_object *other = &frame->objects.items[i];
        if (other != caster &&
            !(sl_plane_get_max_distance(other->bounds, behind) <= 1e-5F * radius) &&
            sl_frustum_intersects_bounds(&frame->view.frustum, other->bounds)) {
            return false;
        }
    }
    return true;
}

static void draw_group(sl_frame_context *frame, depth_destination *to, const sl_depth_group *group,
                       sl_binding_request request) {
    depth_draw *draw = NULL;
    for (size_t i = 0; i < group->members.count; i++) {
        const sl_render_object *member = group->members.items[i];
        if (is_drawn(frame, to, member) && !is_backdrop(frame, to, member, request.pass)) {
            draw = draw ? draw : get_or_create_draw(frame, to, group, request);
            SL_PUSH(frame->arena, &draw->instances, member);
        }
    }
}

static void add_draws(sl_frame_context *frame, const depth_destination *to) {
    for (size_t i = 0; i < to->draws.count; i++) {
        const depth_draw *merged = to->draws.items[i];
        sl_draw draw = {
            .binding = merged->key.binding,
            .mesh = merged->key.mesh,
            .indices = merged->key.indices,
            .mirrored = merged->key.mirrored,
            .first_instance = (uint32_t)frame->builder->plan->instances.count,
            .instance_count = (uint32_t)merged->instances.count,
            .light = to->visible_light ? to->visible_light->uniforms : NULL,
        };
        for (size_t j = 0; j < merged->instances.count; j++) {
            sl_frame_add_instance(frame, merged->instances.items[j]);
        }
        sl_frame_add_draw(frame, to->render_pass, draw);
    }
}

static void draw_with_caster_pass(sl_frame_context *frame, depth_destination *to,
                                  const sl_depth_group *group) {
    const sl_material *material = group->key.material;
    sl_pass *pass = sl_shader_find_shadow_caster(material->shader, frame->diags);
    if (pass && sl_pass_is_enabled(frame, material, pass)) {
        bool cube = to->render_pass->attachments.depth->desc.format == SL_TARGET_DEPTH_CUBE;
        bool two_sided = to->visible_light && group->key.casting == SL_CAST_TWO_SIDED;
        draw_group(frame, to, group,
                   (sl_binding_request){
                       material, pass,
                       .keywords = to->pipeline_keywords |
                                   (cube ? SL_KEYWORD_SHADOWS_CUBE : SL_KEYWORD_SHADOWS_DEPTH),
                       .flags = two_sided ? SL_BIND_TWO_SIDED : 0});
    }
}

void sl_draw_casters(sl_frame_context *frame, const sl_depth_groups *groups,
                     sl_render_pass *render_pass, const sl_view *view,
                     const sl_visible_light *visible_light, sl_engine_keywords pipeline_keywords) {
    depth_destination to = {render_pass, view, visible_light, pipeline_keywords};
    for (size_t i = 0; i < groups->count; i++) {
        if (groups->items[i]->key.casting != SL_CAST_OFF) {
            draw_with_caster_pass(frame, &to, groups->items[i]);
        }
    }
    add_draws(frame, &to);
}

static depth_destination add_camera_destination(sl_frame_context *frame, sl_attachments attachments,
                                                vec4s clear_color) {
    sl_render_pass render_pass = {attachments, .clear_mask = SL_CLEAR_ALL,
                                  .clear_color = clear_color, .view = frame->view.uniforms};
    return (depth_destination){
        sl_plan_add_render_pass(frame->builder, SL_PHASE_PREPARATION, render_pass)};
}

void sl_plan_depth_texture(sl_frame_context *frame, const sl_depth_groups *groups) {
    sl_attachments attachments = {.depth = frame->textures.depth};
    depth_destination to = frame->textures.is_depth_planned
                               ? (depth_destination){sl_plan_add_render_pass(
                                     frame->builder, frame->phase,
                                     (sl_render_pass){attachments, .view = frame->view.uniforms})}
                               : add_camera_destination(frame, attachments, glms_vec4_zero());
    for (size_t i = 0; i < groups->count; i++) {
        if (groups->items[i]->key.material->queue <= SL_QUEUE_LAST_OPAQUE) {
            draw_with_caster_pass(frame, &to, groups->items[i]);
        }
    }
    add_draws(frame, &to);
}

/* The replacement shader's pass whose name is the shader's RenderType; or NULL. */
static sl_pass *find_replacement_pass(const sl_shader *replacement, const sl_shader *shader) {
    const char *type = sl_tags_find(&shader->tags, "RenderType");
    for (size_t i = 0; type && i < replacement->passes.count; i++) {
        if (strcasecmp(replacement->passes.items[i]->name, type) == 0) {
            return replacement->passes.items[i];
        }
    }
    return NULL;
}

void sl_plan_depth_normals(sl_frame_context *frame, const sl_depth_groups *groups) {
    sl_attachments attachments = {{frame->textures.depth_normals},
                                  sl_frame_add_screen_target(frame, SL_TARGET_DEPTH_STENCIL)};
    depth_destination to = add_camera_destination(frame, attachments, (vec4s){{0.5F, 0.5F, 1, 1}});
    const sl_material *replacement =
        sl_builtin_get_material(frame->resources, SL_SHADER_DEPTH_NORMALS, frame->diags);
    for (size_t i = 0; replacement && i < groups->count; i++) {
        const sl_material *original = groups->items[i]->key.material;
        sl_pass *pass = find_replacement_pass(replacement->shader, original->shader);
        if (pass && original->queue <= SL_QUEUE_LAST_OPAQUE) {
            draw_group(
                frame, &to, groups->items[i],
                (sl_binding_request){
                    sl_material_replace_shader(frame->arena, original, replacement->shader), pass});
        }
    }
    add_draws(frame, &to);
}
