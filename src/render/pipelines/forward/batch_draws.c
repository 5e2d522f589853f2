#include "render/pipelines/forward/batch_draws.h"

#include "render/pipelines/forward/fusion_decision.h"

typedef struct draw_builder {
    sl_frame_context *frame;
    const sl_batch_key *key;
    const sl_render_object *single_instance;
    sl_batch_draws *result;
} draw_builder;

/* The light types that can share a draw: those with no texture of their own. */
static const sl_engine_keywords loop_kinds[] = {SL_KEYWORD_POINT, SL_KEYWORD_SPOT,
                                                SL_KEYWORD_DIRECTIONAL};

static sl_draw create_draw(const draw_builder *b) {
    const sl_lighting *lighting = b->key->lighting;
    return (sl_draw){
        .mesh = b->key->mesh,
        .indices = b->key->indices,
        .mirrored = b->key->mirrored,

        .batch = lighting->uniforms,
    };
}

static bool receives_shadow(const draw_builder *b, const sl_material_pass *entry,
                            const sl_visible_light *light) {
    return light && b->key->receives_shadows &&
           (light->shadow_keywords & entry->offered_keywords & ~SL_KEYWORD_SHADOWS_SOFT);
}

static sl_engine_keywords get_mixing_keywords(const draw_builder *b, const sl_material_pass *entry,
                                              const sl_visible_light *light) {
    const sl_lightmap *lightmap = b->key->lighting->indirect.lightmap;
    return light ? sl_lightmap_get_mixing_keywords(b->frame->scene, lightmap, light->light) &
                       entry->offered_keywords
                 : 0;
}

/* A draw with the main light. `entry` is NULL for a light loop with no base pass. */
static sl_draw create_base_draw(const draw_builder *b, const sl_material_pass *entry) {
    const sl_lighting *lighting = b->key->lighting;
    sl_draw draw = create_draw(b);
    /* A subtractive lightmap already holds the light, which only serves to darken its shadows. */
    bool is_baked =
        entry &&
        get_mixing_keywords(b, entry, lighting->main) == SL_KEYWORD_LIGHTMAP_SHADOW_MIXING &&
        !receives_shadow(b, entry, lighting->main);
    if (lighting->main) {
        draw.light = sl_light_get_weighted_uniforms(b->frame, lighting->main,
                                                    is_baked ? 0 : lighting->main_weight);
    }
    return draw;
}

static sl_binding_request create_request(const draw_builder *b, sl_pass *pass) {
    return (sl_binding_request){b->key->material_passes->material, pass, .probe = b->key->probe,
                                .lightmap = b->key->lighting->indirect.lightmap};
}

/* For every pass but ForwardAdd. */
static sl_binding_request create_base_request(const draw_builder *b,
                                              const sl_material_pass *entry) {
    const sl_lighting *lighting = b->key->lighting;
    sl_binding_request request = create_request(b, entry->pass);
    request.keywords = b->frame->view.keywords | SL_KEYWORD_DIRECTIONAL;
    sl_indirect_lighting_apply(&lighting->indirect, entry->offered_keywords, &request);
    if (request.keywords & SL_KEYWORD_LIGHTMAP_ON) {
        request.keywords |= get_mixing_keywords(b, entry, lighting->main);
    } else if (lighting->has_vertex_lights) {
        request.keywords |= SL_KEYWORD_VERTEXLIGHT_ON;
    }
    if (entry->pass->mode == SL_MODE_VERTEX) {
        request.keywords |= SL_KEYWORD_SPOT; /* the variant that handles every type of light */
    }
    /* An untagged pass that offers the shadow keywords gets them too. */
    if (receives_shadow(b, entry, lighting->main)) {
        request.keywords |= lighting->main->shadow_keywords;
        request.shadowed = lighting->main;
    }
    return request;
}

static void add_draw(const draw_builder *b, const sl_binding_request *request, sl_draw draw) {
    draw.binding = sl_material_bind_pass(b->frame, request);
    SL_PUSH(b->frame->arena, &b->result->draws, draw);
}

static void add_base_draw(const draw_builder *b, const sl_material_pass *entry) {
    sl_binding_request request = create_base_request(b, entry);
    add_draw(b, &request, create_base_draw(b, entry));
}

static void add_light_draw(const draw_builder *b, const sl_material_pass *add,
                           const sl_pixel_light *pixel_light) {
    sl_visible_light *visible_light = pixel_light->light;
    const sl_light *light = visible_light->light;
    sl_binding_request request = create_request(b, add->pass);
    request.cookie = light->cookie.image ? &light->cookie : NULL;
    request.keywords = b->frame->view.keywords | visible_light->keyword |
                       get_mixing_keywords(b, add, visible_light);
    if (receives_shadow(b, add, visible_light)) {
        request.keywords |= visible_light->shadow_keywords;
        request.shadowed = visible_light;
    }
    sl_draw draw = create_draw(b);
    draw.light = sl_light_get_weighted_uniforms(b->frame, visible_light, pixel_light->weight);
    draw.scissor =
        light->type == SL_LIGHT_DIRECTIONAL ? (sl_pixel_rect){0} : visible_light->rectangle;
    add_draw(b, &request, draw);
    b->result->has_separate_light_draws = true;
}

/* 0 for a light that needs a draw of its own. */
static sl_engine_keywords get_loop_kind(const draw_builder *b, const sl_material_pass *add,
                                        const sl_pixel_light *pixel_light) {
    const sl_visible_light *light = pixel_light->light;
    return light->light->cookie.image || receives_shadow(b, add, light) ||
                   get_mixing_keywords(b, add, light)
               ? 0
               : light->keyword;
}

static sl_light_list filter_lights(const draw_builder *b, const sl_material_pass *add,
                                   sl_engine_keywords kind) {
    const sl_lighting *lighting = b->key->lighting;
    sl_light_list lights = {0};
    for (size_t i = 0; i < lighting->pixel_light_count; i++) {
        if (get_loop_kind(b, add, &lighting->pixel_lights[i]) == kind) {
            SL_PUSH(b->frame->arena, &lights, &lighting->pixel_lights[i]);
        }
    }
    return lights;
}

static sl_fusion_query create_query(const draw_builder *b, const sl_material_pass *base,
                                    const sl_material_pass *add, sl_engine_keywords kind) {
    sl_fusion_query query = {add, base ? create_base_request(b, base) : create_request(b, NULL)};
    query.request.fused_add_pass = add->pass;
    query.request.add_keywords = b->frame->view.keywords | kind;
    return query;
}

static bool add_light_loop(const draw_builder *b, const sl_fusion_query *query,
                           sl_light_list lights) {
    sl_light_loop_desc desc = {create_base_draw(b, query->request.pass ? query->add - 1 : NULL),
                               query->request, lights, b->single_instance};
    size_t previous_count = b->result->draws.count;
    bool is_fused = sl_fusion_decide(b->frame, query).outcome != SL_FUSION_NONE &&
                    sl_add_light_loop(b->frame, &desc, &b->result->draws);
    b->result->has_separate_light_draws |=
        is_fused && (!query->request.pass || b->result->draws.count > previous_count + 1);
    return is_fused;
}

/* Draws `add`, and before it `base` unless that is NULL. */
static void add_lights(const draw_builder *b, const sl_material_pass *base,
                       const sl_material_pass *add) {
    sl_light_list lists[SL_COUNT(loop_kinds)] = {0};
    size_t largest_index = 0;
    for (size_t i = 0; i < SL_COUNT(loop_kinds) && !b->frame->options->multipass; i++) {
        lists[i] = filter_lights(b, add, loop_kinds[i]);
        largest_index = lists[i].count > lists[largest_index].count ? i : largest_index;
    }
    bool is_base_fused = false;
    if (base && lists[largest_index].count) {
        sl_fusion_query query = create_query(b, base, add, loop_kinds[largest_index]);
        is_base_fused = add_light_loop(b, &query, lists[largest_index]);
    }
    if (base && !is_base_fused) {
        add_base_draw(b, base);
    }
    sl_engine_keywords fused_kinds = is_base_fused ? loop_kinds[largest_index] : 0;
    for (size_t i = 0; i < SL_COUNT(loop_kinds); i++) {
        if (!(fused_kinds & loop_kinds[i]) && lists[i].count > 1) {
            sl_fusion_query query = create_query(b, NULL, add, loop_kinds[i]);
            query.has_several_lights = true;
            query.is_base_fused = is_base_fused;
            fused_kinds |= add_light_loop(b, &query, lists[i]) ? loop_kinds[i] : 0;
        }
    }
    const sl_lighting *lighting = b->key->lighting;
    for (size_t i = 0; i < lighting->pixel_light_count; i++) {
        if (!(fused_kinds & get_loop_kind(b, add, &lighting->pixel_lights[i]))) {
            add_light_draw(b, add, &lighting->pixel_lights[i]);
        }
    }
}

size_t sl_batch_plan_draws(sl_frame_context *frame, const sl_draw_batch *batch,
                           const sl_render_object *single_instance, size_t first_index,
                           sl_batch_draws *result) {
    draw_builder b = {frame, &batch->key, single_instance, result};
    const sl_material_pass *entries = batch->key.material_passes->passes.items;
    size_t count = batch->key.material_passes->passes.count;
    size_t index = first_index;
    for (; index < count && entries[index].pass->mode != SL_MODE_GRAB; index++) {
        const sl_material_pass *entry = &entries[index];
        if (entry->pass->mode == SL_MODE_FORWARD_ADD) {
            add_lights(&b, sl_material_pass_can_fuse_with_base(entry) ? entry - 1 : NULL, entry);
        } else if (index + 1 == count || !sl_material_pass_can_fuse_with_base(entry + 1)) {
            add_base_draw(&b, entry);
        }
    }
    return index;
}

bool sl_batch_has_equal_coverage(sl_frame_context *frame, const sl_draw_batch *batch) {
    draw_builder b = {frame, &batch->key};
    const sl_material_passes *passes = batch->key.material_passes;
    for (size_t i = 0; i < passes->passes.count; i++) {
        const sl_material_pass *entry = &passes->passes.items[i];
        if (entry->pass->mode != SL_MODE_FORWARD_ADD) {
            continue;
        }
        sl_fusion_query query = create_query(&b, i ? entry - 1 : NULL, entry, SL_KEYWORD_POINT);
        if (sl_fusion_decide(frame, &query).outcome != SL_FUSION_BASE_AND_LIGHTS) {
            return false;
        }
    }
    return true;
}
