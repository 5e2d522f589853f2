/* draws.c: turns the render queue into instanced draws, each with its list of lights. */
#include "render/light_tiles.h"
#include "render/pipelines/urp/urp.h"
#include "scene/shader_replacement.h"

#include <stdlib.h>
#include <string.h>

#define SHADOW_KEYWORDS                                                                            \
    (SL_URP_KEYWORD(MAIN_SHADOWS) | SL_URP_KEYWORD(CASCADES) | SL_URP_KEYWORD(ADDITIONAL_SHADOWS))

typedef struct instance {
    const sl_render_object *render_object;
    const sl_urp_light_list *lights;
    uint32_t list_rank, index; /* the sort keys */
} instance;

typedef struct bound_pass {
    const sl_material_binding *binding;
    bool reads_bounds;
    /* It is tagged as ignoring lights outside their range, and as not moving its vertices. */
    bool allows_tiles;
} bound_pass;

/* The draws of one batch. The lists are reused from batch to batch. */
typedef struct batch_planner {
    sl_urp_view *view;
    const sl_urp_draw_desc *desc;
    const sl_batch_key *key;
    const sl_uniform_block *uniforms; /* SL_RATE_BATCH, without the light indices */
    SL_LIST(bound_pass) passes;
    SL_LIST(instance) instances;
    bool reads_lights;
} batch_planner;

static bool blends_probes(const batch_planner *planner) {
    return planner->key->probe && planner->view->settings->has_probe_blending;
}

static sl_engine_keywords select_keywords(const batch_planner *planner, const sl_pass *pass) {
    const sl_urp_view *view = planner->view;
    sl_engine_keywords keywords =
        view->keywords | (blends_probes(planner) ? SL_URP_KEYWORD(PROBE_BLENDING) : 0);
    if (planner->desc->prepass_light_modes) {
        return 0;
    }
    if (planner->desc->is_transparent && !view->camera->renderer.transparent_receives_shadows) {
        keywords &= ~SHADOW_KEYWORDS;
    }
    if (planner->key->probe && planner->key->probe->uses_box_projection &&
        view->settings->has_box_projection) {
        keywords |= SL_URP_KEYWORD(BOX_PROJECTION);
    }
    /* Up to version 10 the cascade keyword comes with the other one, and later it replaces it. */
    if ((keywords & SL_URP_KEYWORD(CASCADES)) && sl_urp_has_legacy_shadows(view)) {
        keywords |= SL_URP_KEYWORD(MAIN_SHADOWS);
    }
    return keywords & sl_pass_get_engine_keywords(pass);
}

static const sl_material_binding *override_state(sl_arena *arena,
                                                 const sl_material_binding *binding,
                                                 const sl_urp_render_objects *overrides) {
    sl_material_binding *copy = sl_copy(arena, binding, 1, sizeof *binding);
    sl_render_state *state = &copy->state;
    if (overrides->overrides_depth) {
        state->depth_test = overrides->depth_test;
        state->depth_write = overrides->depth_write;
    }
    if (overrides->overrides_stencil) {
        state->stencil_front = state->stencil_back = overrides->stencil;
        state->stencil_ref = overrides->stencil_ref;
        state->stencil_read_mask = state->stencil_write_mask = UINT8_MAX;
    }
    return copy;
}

static bool reads_uniform(const sl_frame_context *frame, const sl_material_binding *binding,
                          sl_uniform_id first, sl_uniform_id last) {
    const sl_uniform_source *sources = frame->uniform_layout->sources;
    for (size_t i = 0; i < binding->program->uniforms.count; i++) {
        const sl_uniform_source *source = &binding->uniforms[i];
        if (source->is_engine && source->frequency == sources[first].frequency &&
            source->first_row >= sources[first].first_row &&
            source->first_row <= sources[last].first_row) {
            return true;
        }
    }
    return false;
}

static void bind_pass(batch_planner *planner, const sl_material *material, sl_pass *pass) {
    sl_frame_context *frame = planner->view->frame;
    const sl_urp_draw_desc *desc = planner->desc;
    if (!pass || !sl_pass_runs_program(pass)) {
        return;
    }
    sl_binding_request request = {material, pass, .keywords = select_keywords(planner, pass)};
    if (desc->prepass_light_modes) {
        request.flags = SL_BIND_PREPARATION;
    } else {
        sl_indirect_lighting_apply(&planner->key->lighting->indirect,
                                   sl_pass_get_engine_keywords(pass), &request);
    }
    const sl_material_binding *binding = sl_material_bind_pass(frame, &request);
    if (!binding) {
        return;
    }
    if (desc->feature) {
        binding = override_state(frame->arena, binding, &desc->feature->objects);
    }
    planner->reads_lights |=
        reads_uniform(frame, binding, SL_URP_U_LIGHT_DATA, SL_URP_U_LIGHT_INDICES);
    bound_pass bound = {
        binding, reads_uniform(frame, binding, SL_URP_U_BOUNDS_MIN, SL_URP_U_BOUNDS_MAX),
        (request.keywords & SL_URP_KEYWORD(PIXEL_LIGHTS)) && !frame->options->multipass &&
            !desc->feature && sl_tags_find(&pass->tags, "ShadelabLightTiles")};
    SL_PUSH(frame->arena, &planner->passes, bound);
}

static void bind_forward_passes(batch_planner *planner) {
    const sl_material_passes *selected = planner->key->material_passes;
    for (size_t i = 0; i < selected->passes.count; i++) {
        bind_pass(planner, selected->material, selected->passes.items[i].pass);
    }
}

static void bind_prepass(batch_planner *planner) {
    const sl_material *material = planner->key->material_passes->material;
    for (const char *const *tag = planner->desc->prepass_light_modes; *tag; tag++) {
        sl_pass *pass = sl_urp_find_pass(planner->view->frame, material, *tag);
        if (pass) {
            bind_pass(planner, material, pass);
            return;
        }
    }
    if (planner->desc->falls_back_to_forward) {
        bind_forward_passes(planner);
    }
}

static void bind_override_material(batch_planner *planner) {
    const sl_urp_feature *feature = planner->desc->feature;
    const sl_material *material = feature->material;
    if (feature->overrides_shader_only) {
        material = sl_material_replace_shader(
            planner->view->frame->arena, planner->key->material_passes->material, material->shader);
    }
    for (size_t i = 0; i < material->shader->passes.count; i++) {
        if (feature->pass_index < 0 || (size_t)feature->pass_index == i) {
            bind_pass(planner, material, material->shader->passes.items[i]);
        }
    }
}

/* An override material replaces the passes of each object that has one of the feature's tags. */
static void bind_feature_passes(batch_planner *planner) {
    const sl_urp_feature *feature = planner->desc->feature;
    const sl_material_passes *selected = planner->key->material_passes;
    const sl_string_list *tags = &feature->objects.light_modes;
    bool is_selected = !tags->count && selected->passes.count;
    for (size_t i = 0; i < tags->count; i++) {
        sl_pass *pass = sl_urp_find_pass(planner->view->frame, selected->material, tags->items[i]);
        is_selected |= pass != NULL;
        bind_pass(planner, selected->material, feature->material ? NULL : pass);
    }
    if (feature->material && is_selected) {
        bind_override_material(planner);
    } else if (!tags->count) {
        bind_forward_passes(planner);
    }
}

static void add_draw(const batch_planner *planner, sl_draw draw, const sl_urp_light_list *lights) {
    draw.batch = sl_urp_get_batch_uniforms(planner->view, draw.batch, lights);
    sl_frame_add_draw(planner->view->frame, planner->desc->render_pass, draw);
}

/* False, with no draw added, if tiles would cost more than their shorter light lists save. */
static bool add_tile_draws(const batch_planner *planner, sl_draw draw, const instance *only) {
    sl_urp_view *view = planner->view;
    const sl_pixel_light *all_lights = view->additional_lights.items;
    const sl_pixel_light *pointers[SL_URP_MAX_VISIBLE_LIGHTS];
    for (size_t i = 0; i < only->lights->count; i++) {
        pointers[i] = &all_lights[only->lights->indices[i]];
    }
    sl_tiles tiles = sl_split_into_tiles(view->frame, only->render_object, draw.indices,
                                         &(sl_light_list){pointers, only->lights->count});
    for (size_t i = 0; i < tiles.count; i++) {
        const sl_tile *tile = &tiles.items[i];
        uint8_t indices[SL_URP_MAX_VISIBLE_LIGHTS];
        for (size_t j = 0; j < tile->lights.count; j++) {
            indices[j] = (uint8_t)(tile->lights.items[j] - all_lights);
        }
        draw.scissor = tile->rectangle;
        add_draw(planner, draw,
                 sl_urp_intern_light_list(view, only->lights->has_main_light, indices,
                                          tile->lights.count));
    }
    return tiles.count;
}

static const sl_uniform_block *add_bounds(sl_arena *arena, const sl_uniform_block *base,
                                          sl_bounds bounds) {
    sl_uniform_block *block = sl_uniform_block_copy(arena, base);
    *sl_uniform_block_get_mutable_rows(block, SL_URP_U_BOUNDS_MIN) = glms_vec4(bounds.min, 0);
    *sl_uniform_block_get_mutable_rows(block, SL_URP_U_BOUNDS_MAX) = glms_vec4(bounds.max, 0);
    return block;
}

/* `instances` have the same lights. */
static void draw_instances(const batch_planner *planner, const instance *instances, size_t count) {
    sl_frame_context *frame = planner->view->frame;
    const sl_batch_key *key = planner->key;
    uint32_t first_instance = (uint32_t)frame->builder->plan->instances.count;
    for (size_t i = 0; i < count; i++) {
        sl_frame_add_instance(frame, instances[i].render_object);
    }
    for (size_t i = 0; i < planner->passes.count; i++) {
        const bound_pass *pass = &planner->passes.items[i];
        sl_draw draw = {.binding = pass->binding,
                        .mesh = key->mesh,
                        .indices = key->indices,
                        .first_instance = first_instance,
                        .instance_count = (uint32_t)count,
                        .batch = planner->uniforms,
                        .mirrored = key->mirrored};
        if (pass->reads_bounds) {
            draw.batch = add_bounds(frame->arena, draw.batch, instances->render_object->bounds);
        }
        if (count > 1 || !pass->allows_tiles || !add_tile_draws(planner, draw, instances)) {
            add_draw(planner, draw, instances->lights);
        }
    }
}

static int compare_instances(const void *left, const void *right) {
    const instance *a = left;
    const instance *b = right;
    return a->list_rank != b->list_rank ? (a->list_rank > b->list_rank ? 1 : -1)
                                        : (a->index > b->index) - (a->index < b->index);
}

/* Brings instances with equal lights together, in the order of each group's first member. */
static void group_by_lights(batch_planner *planner) {
    sl_map first_instances = {0};
    for (size_t i = 0; i < planner->instances.count; i++) {
        instance *current = &planner->instances.items[i];
        const instance *first = sl_map_get(&first_instances, SL_KEY_OF(current->lights));
        if (!first) {
            sl_map_put(planner->view->frame->arena, &first_instances, SL_KEY_OF(current->lights),
                       current);
        }
        current->index = (uint32_t)i;
        current->list_rank = (first ? first : current)->index;
    }
    if (first_instances.count > 1) {
        qsort(planner->instances.items, planner->instances.count, sizeof(instance),
              compare_instances);
    }
}

static void draw_batch(batch_planner *planner) {
    sl_urp_view *view = planner->view;
    instance *instances = planner->instances.items;
    size_t count = planner->instances.count;
    const uint8_t no_indices[1] = {0};
    const sl_urp_light_list *no_lights = sl_urp_intern_light_list(view, true, no_indices, 0);
    for (size_t i = 0; i < count; i++) {
        instances[i].lights = planner->reads_lights
                                  ? sl_urp_select_lights(view, instances[i].render_object)
                                  : no_lights;
    }
    bool is_order_independent = planner->key->material_passes->is_order_independent &&
                                !planner->desc->feature && !planner->desc->is_transparent;
    if (is_order_independent && count > 2 && view->additional_lights.count) {
        group_by_lights(planner);
    }
    /* Several passes are drawn for one object after another, unless the order has no effect. */
    bool can_instance = is_order_independent || planner->passes.count == 1;
    for (size_t i = 0; i < planner->passes.count; i++) {
        can_instance &= !planner->passes.items[i].reads_bounds;
    }
    for (size_t first = 0; first < count && sl_frame_check_memory_limits(view->frame);) {
        size_t end = first + 1;
        while (can_instance && end < count && instances[end].lights == instances[first].lights) {
            end++;
        }
        draw_instances(planner, instances + first, end - first);
        first = end;
    }
}

/* URP blends probes for each pixel, by the w components of their boxes. */
static const sl_uniform_block *add_blend_distances(sl_arena *arena, const sl_lighting *lighting) {
    const sl_reflection_probe *const *probes = lighting->indirect.probes;
    sl_uniform_block *block = sl_uniform_block_copy(arena, lighting->uniforms);
    sl_uniform_block_get_mutable_rows(block, SL_U_PROBE_BOX_MAX)->w =
        fmaxf(probes[0]->blend_distance, 1e-4F);
    sl_uniform_block_get_mutable_rows(block, SL_U_SECOND_PROBE_BOX_MIN)->w =
        1; /* the first prevails */
    /* A negative distance gives an absent probe no weight. */
    sl_uniform_block_get_mutable_rows(block, SL_U_SECOND_PROBE_BOX_MAX)->w =
        probes[1] ? fmaxf(probes[1]->blend_distance, 1e-4F) : -1;
    return block;
}

static void plan_batch(batch_planner *planner, const sl_draw_item *items, size_t count) {
    const sl_urp_draw_desc *desc = planner->desc;
    planner->key = &items->batch->key;
    planner->instances.count = planner->passes.count = 0;
    planner->reads_lights = false;
    for (size_t i = 0; i < count; i++) {
        if (desc->layers >> items[i].render_object->object->layer & 1) {
            SL_PUSH(planner->view->frame->arena, &planner->instances,
                    (instance){items[i].render_object});
        }
    }
    if (!planner->instances.count) {
        return;
    }
    const sl_lighting *lighting = planner->key->lighting;
    planner->uniforms = blends_probes(planner)
                            ? add_blend_distances(planner->view->frame->arena, lighting)
                            : lighting->uniforms;
    if (desc->feature) {
        bind_feature_passes(planner);
    } else if (desc->prepass_light_modes) {
        bind_prepass(planner);
    } else {
        bind_forward_passes(planner);
    }
    if (planner->passes.count) {
        draw_batch(planner);
    }
}

void sl_urp_draw_items(sl_urp_view *view, const sl_urp_draw_desc *desc) {
    size_t opaque_count = sl_draw_items_count_opaque(&view->items);
    size_t end = desc->is_transparent ? view->items.count : opaque_count;
    batch_planner planner = {view, desc};
    for (size_t first = desc->is_transparent ? opaque_count : 0; first < end;) {
        const sl_draw_item *items = &view->items.items[first];
        size_t count = sl_draw_items_count_batched(view->frame, items, end - first);
        plan_batch(&planner, items, count);
        first += count;
    }
}
