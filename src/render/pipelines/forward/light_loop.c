#include "render/pipelines/forward/light_loop.h"

#include <string.h>

typedef struct loop_builder {
    sl_frame_context *frame;
    const sl_light_loop_desc *desc;
    const sl_material_binding *first; /* with the base pass, if that is fused */
    const sl_material_binding *rest;  /* for lights beyond its capacity */
    const sl_material_binding
        *unlit; /* the base pass alone, if enough is unlit to be worth a program */
    sl_draws *draws;
} loop_builder;

static void pack_light(vec4s *rows, const sl_program *program, const sl_uniform_block *values) {
    for (size_t i = 0; i < program->lights.fields.count; i++) {
        sl_light_field field = program->lights.fields.items[i];
        rows[i / 4].raw[i % 4] =
            sl_uniform_block_get_rows(values, field.uniform)[field.index / 4].raw[field.index % 4];
    }
}

static const vec4s *pack_lights(sl_frame_context *frame, const sl_program *program,
                                const sl_pixel_light *const *lights, size_t count) {
    size_t stride = sl_program_get_light_stride(program);
    vec4s *rows = SL_NEW_ARRAY(frame->arena, vec4s, stride * count);
    for (size_t i = 0; i < count; i++) {
        sl_visible_light *visible_light = lights[i]->light;
        vec4s *record = rows + i * stride;
        if (lights[i]->weight != 1) {
            pack_light(record, program,
                       sl_light_get_weighted_uniforms(frame, visible_light, lights[i]->weight));
        } else if (visible_light->packed_program == program) {
            memcpy(record, visible_light->packed_rows, stride * sizeof *record);
        } else {
            pack_light(record, program, visible_light->uniforms);
            visible_light->packed_program = program;
            visible_light->packed_rows = record;
        }
    }
    return rows;
}

static sl_pixel_rect compute_union_rect(const sl_pixel_light *const *lights, size_t count) {
    sl_pixel_rect result = lights[0]->light->rectangle;
    for (size_t i = 1; i < count; i++) {
        sl_pixel_rect rect = lights[i]->light->rectangle;
        result = (sl_pixel_rect){SL_MIN(result.left, rect.left), SL_MIN(result.bottom, rect.bottom),
                                 SL_MAX(result.right, rect.right), SL_MAX(result.top, rect.top)};
    }
    return result;
}

static void add_draws(const loop_builder *loop, sl_tile tile) {
    bool with_base = loop->desc->request.pass != NULL;
    if (loop->unlit && !tile.lights.count) {
        sl_draw draw = loop->desc->prototype;
        draw.binding = loop->unlit;
        draw.scissor = tile.rectangle;
        SL_PUSH(loop->frame->arena, loop->draws, draw);
    } else if (with_base && !tile.lights.count) {
        /* The loop runs at least once, so give it a light that is known to add nothing here. */
        tile.lights = (sl_light_list){loop->desc->lights.items, 1};
    }
    for (size_t drawn_count = 0; drawn_count < tile.lights.count;) {
        sl_draw draw = loop->desc->prototype;
        draw.binding = drawn_count ? loop->rest : loop->first;
        const sl_program *program = draw.binding->program;
        size_t count = SL_MIN(tile.lights.count - drawn_count, (size_t)program->lights.capacity);
        draw.light_list = pack_lights(loop->frame, program, tile.lights.items + drawn_count, count);
        draw.light_count = (int)count;
        bool only_adds = drawn_count || !with_base;
        draw.scissor = only_adds && sl_pixel_rect_is_empty(tile.rectangle)
                           ? compute_union_rect(tile.lights.items + drawn_count, count)
                           : tile.rectangle;
        SL_PUSH(loop->frame->arena, loop->draws, draw);
        drawn_count += count;
    }
}

static sl_light_list filter_lights_in_range(sl_arena *arena, const sl_light_list *lights) {
    sl_light_list in_range = {0};
    SL_RESERVE(arena, &in_range, lights->count);
    for (size_t i = 0; i < lights->count; i++) {
        if (!lights->items[i]->out_of_range) {
            SL_PUSH(arena, &in_range, lights->items[i]);
        }
    }
    return in_range;
}

static bool is_largely_unlit(const sl_tiles *tiles) {
    int64_t balance = 0;
    for (size_t i = 0; i < tiles->count; i++) {
        sl_pixel_rect rect = tiles->items[i].rectangle;
        int64_t area = (int64_t)(rect.right - rect.left) * (rect.top - rect.bottom);
        balance += tiles->items[i].lights.count ? -area : 2 * area;
    }
    return balance > 0; /* more than a third */
}

bool sl_add_light_loop(sl_frame_context *frame, const sl_light_loop_desc *desc, sl_draws *draws) {
    loop_builder loop = {frame, desc, sl_material_bind_pass(frame, &desc->request), .draws = draws};
    if (!loop.first) {
        return false;
    }
    const sl_program *program = loop.first->program;
    sl_tile untiled = {.lights = desc->lights};
    sl_tiles tiles = {0};
    bool local = desc->lights.items[0]->light->light->type != SL_LIGHT_DIRECTIONAL;
    if (local && program->lights.is_zero_beyond_range && program->has_standard_vertex_transform) {
        untiled.lights = filter_lights_in_range(frame->arena, &desc->lights);
        if (desc->single_instance) {
            tiles = sl_split_into_tiles(frame, desc->single_instance, desc->prototype.indices,
                                        &untiled.lights);
        }
    }
    if (desc->request.pass && is_largely_unlit(&tiles)) {
        sl_binding_request request = desc->request;
        request.fused_add_pass = NULL;
        request.add_keywords = 0;
        loop.unlit = sl_material_bind_pass(frame, &request);
    }
    if (!tiles.count) {
        tiles = (sl_tiles){&untiled, 1};
    }

    for (size_t i = 0; i < tiles.count && !loop.rest; i++) {
        if (tiles.items[i].lights.count > (size_t)program->lights.capacity) {
            sl_binding_request request = desc->request;
            request.pass = NULL;
            loop.rest = sl_material_bind_pass(frame, &request);
            if (!loop.rest) {
                return false;
            }
        }
    }
    for (size_t i = 0; i < tiles.count; i++) {
        add_draws(&loop, tiles.items[i]);
    }
    return true;
}
