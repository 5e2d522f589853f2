/* SpriteRenderer, SpriteMask and TilemapRenderer components, as meshes with one material for each
 * texture. */
#include "assets/model/triangulate.h"
#include "assets/unity/material.h"
#include "assets/unity/mesh_builder.h"
#include "assets/unity/scene_reader.h"
#include "assets/unity/sprite.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_TILED_QUAD_COUNT = 1 << 16 }; /* of one sprite; beyond it the center is stretched */

typedef enum draw_mode { DRAW_SIMPLE, DRAW_SLICED, DRAW_TILED } draw_mode;

/* Zero it before use: its bytes are a cache key. */
typedef struct sprite_desc {
    mat4s transform;
    vec4s color;
    const sl_sprite *sprite;
    vec2s size;
    draw_mode mode;
    float stretch_threshold; /* of adaptive tiling; negative means that the last tile is cropped */
} sprite_desc;

/* Along one axis. `source` is in world units from the sprite's own edge. */
typedef struct segment {
    float position[2], source[2];
} segment;

typedef SL_LIST(segment) segments;

static float get_center_length(const sl_sprite *sprite, int axis) {
    return sprite->size.raw[axis] - sprite->borders[0].raw[axis] - sprite->borders[1].raw[axis];
}

static float count_tiles(const sprite_desc *desc, int axis) {
    float center = get_center_length(desc->sprite, axis);
    float length = fabsf(desc->size.raw[axis]) - (desc->sprite->size.raw[axis] - center);
    return center > 0 && length > 0 ? fmaxf(length / center, FLT_MIN) : 1;
}

static segments split_axis(sl_arena *arena, const sprite_desc *desc, int axis) {
    const sl_sprite *sprite = desc->sprite;
    float size = fabsf(desc->size.raw[axis]);
    float source_size = sprite->size.raw[axis];
    float low = desc->mode == DRAW_SIMPLE ? 0 : sprite->borders[0].raw[axis];
    float high = desc->mode == DRAW_SIMPLE ? 0 : sprite->borders[1].raw[axis];
    float border_scale = low + high > size ? size / (low + high) : 1;
    float start = low * border_scale;
    float end = size - high * border_scale;
    bool is_tiled =
        desc->mode == DRAW_TILED &&
        ceilf(count_tiles(desc, 0)) * ceilf(count_tiles(desc, 1)) <= MAX_TILED_QUAD_COUNT;
    float tile_count = is_tiled ? count_tiles(desc, axis) : 1;
    if (desc->stretch_threshold >= 0) {
        tile_count = fmaxf(ceilf(tile_count - desc->stretch_threshold), 1);
    }
    segments list = {0};
    if (low > 0) {
        SL_PUSH(arena, &list, (segment){{0, start}, {0, low}});
    }
    for (int i = 0; (float)i < tile_count; i++) {
        float fraction = fminf(tile_count - (float)i, 1);
        float step = (end - start) / tile_count;
        SL_PUSH(arena, &list,
                (segment){{start + step * (float)i, start + step * ((float)i + fraction)},
                          {low, low + (source_size - high - low) * fraction}});
    }
    if (high > 0) {
        SL_PUSH(arena, &list, (segment){{end, size}, {source_size - high, source_size}});
    }
    return list;
}

/* Both points are in world units from the bottom left corner. */
static uint32_t add_vertex(sl_mesh_builder *builder, const sprite_desc *desc, vec2s position,
                           vec2s source) {
    const sl_sprite *sprite = desc->sprite;
    vec3s local = {0};
    vec2s uv;
    for (int axis = 0; axis < 2; axis++) {
        float size = desc->size.raw[axis];
        local.raw[axis] = copysignf(1, size) * position.raw[axis] - sprite->pivot.raw[axis] * size;
        uv.raw[axis] = glm_lerp(sprite->uv_min.raw[axis], sprite->uv_max.raw[axis],
                                source.raw[axis] / sprite->size.raw[axis]);
    }
    return sl_mesh_builder_add_vertex(builder, glms_mat4_mulv3(desc->transform, local, 1),
                                      (vec3s){{0, 0, -1}}, uv, desc->color);
}

static void add_polygon(sl_mesh_builder *builder, const sprite_desc *desc,
                        const sl_unity_node *polygon) {
    uint32_t count = polygon->count;
    if (count < 3 || count > SL_MAX_CONCAVE_CORNERS) {
        return;
    }
    uint32_t *corners = SL_NEW_ARRAY(builder->scratch, uint32_t, count);
    uint32_t *triangles = SL_NEW_ARRAY(builder->scratch, uint32_t, 3 * (count - 2));
    for (uint32_t i = 0; i < count; i++) {
        vec2s point = glms_vec2(sl_node_get_vec3(&polygon->children[i], "", GLMS_VEC3_ZERO));
        point = glms_vec2_add(glms_vec2_scale(point, desc->sprite->unit_size),
                              glms_vec2_scale(desc->size, 0.5F));
        corners[i] = add_vertex(builder, desc, point, point);
    }
    sl_triangulate(builder->positions.items, corners, count, triangles);
    for (uint32_t i = 0; i < 3 * (count - 2); i++) {
        SL_PUSH(builder->scratch, &builder->indices, corners[triangles[i]]);
    }
}

static void add_sprite(sl_mesh_builder *builder, const sprite_desc *desc) {
    if (desc->mode == DRAW_SIMPLE && desc->sprite->outline) {
        SL_EACH_CHILD(polygon, desc->sprite->outline) {
            add_polygon(builder, desc, polygon);
        }
        return;
    }
    segments columns = split_axis(builder->scratch, desc, 0);
    segments rows = split_axis(builder->scratch, desc, 1);
    for (size_t i = 0; i < rows.count * columns.count; i++) {
        const segment *column = &columns.items[i % columns.count];
        const segment *row = &rows.items[i / columns.count];
        uint32_t corners[4];
        for (int j = 0; j < 4; j++) {
            corners[j] =
                add_vertex(builder, desc, (vec2s){{column->position[j % 2], row->position[j / 2]}},
                           (vec2s){{column->source[j % 2], row->source[j / 2]}});
        }
        sl_mesh_builder_add_quad(builder, corners);
    }
}

/* Unity sets these for each sprite renderer. Here the color and flip are in the vertices. */
static void add_sprite_globals(sl_scene *scene) {
    static const char *const names[] = {"_RendererColor", "_Flip", "unity_SpriteColor",
                                        "unity_SpriteProps"};
    for (size_t i = 0; i < SL_COUNT(names); i++) {
        if (!sl_values_find(&scene->globals, names[i])) {
            SL_PUSH(
                scene->arena, &scene->globals,
                (sl_value){names[i], SL_VALUE_NUMBERS, .number_count = 4,
                           .numbers = sl_copy(scene->arena, GLMS_VEC4_ONE.raw, 4, sizeof(float))});
        }
    }
}

/* A copy of `base` with the sprite's texture as _MainTex. */
static sl_material *create_material(sl_unity_reader *r, const sl_material *base,
                                    const sl_sprite *sprite) {
    static const sl_property main_texture = {"_MainTex", "", SL_PROPERTY_2D, .default_texture = ""};
    sl_scene *scene = r->scene;
    sl_load_finish(r->project->loader); /* queued images point into `base` and the globals */
    add_sprite_globals(scene);
    sl_material *material = sl_material_copy(scene->arena, base);
    if (!sl_values_find(&material->values, main_texture.name)) {
        SL_PUSH(scene->arena, &material->values,
                sl_value_create_default(scene->arena, &main_texture));
    }
    sl_value *value = sl_values_find(&material->values, main_texture.name);
    if (value->kind == SL_VALUE_TEXTURE &&
        sl_property_get_image_shape(value->property) == SL_IMAGE_2D) {
        value->texture = sprite->texture->texture;
        value->texture_path = sprite->texture->texture_path;
        value->import = sprite->texture->import;
    }
    SL_PUSH(scene->arena, &scene->materials, material);
    return material;
}

static sl_material *get_or_create_material(sl_unity_reader *r, sl_entity *renderer,
                                           const sl_sprite *sprite, const char *name) {
    const sl_unity_node *fields = sl_entity_get_fields(renderer);
    const sl_material *base = sl_unity_resolve_material(
        r->project, sl_node_get_first(sl_node_find(fields, "m_Materials")),
        sl_format(r->project->arena, "the material of '%s'", name));
    sl_mask_interaction interaction = (sl_mask_interaction)sl_node_get_enum(
        fields, "m_MaskInteraction", SL_MASK_VISIBLE_OUTSIDE + 1, SL_MASK_NONE);
    const uintptr_t key[] = {(uintptr_t)base, (uintptr_t)sprite->texture, interaction};
    sl_material *material = sl_map_get(&r->sprite_materials, SL_KEY_OF(key));
    if (!material) {
        material = create_material(r, base, sprite);
        material->mask_interaction = interaction;
        sl_map_put_copy(r->project->arena, &r->sprite_materials, SL_KEY_OF(key), material);
    }
    return material;
}

static vec4s to_vertex_color(const sl_scene *scene, vec4s color) {
    return scene->linear ? sl_color_to_linear(color) : color;
}

static bool exceeds_memory_limit(const sl_unity_reader *r, const sl_entity *entity,
                                 const sl_mesh_builder *builder) {
    return sl_serialized_file_exceeds_memory_limit(entity->asset->file,
                                                   sl_arena_get_used_bytes(r->scene->arena) +
                                                       sl_arena_get_used_bytes(builder->scratch));
}

static const sl_sprite *resolve_sprite(sl_project *project, sl_entity *renderer, const char *name) {
    return sl_unity_resolve_sprite(project,
                                   sl_node_find(sl_entity_get_fields(renderer), "m_Sprite"),
                                   sl_format(project->arena, "the sprite of '%s'", name));
}

static const sl_mesh *get_or_create_mesh(sl_unity_reader *r, sl_entity *renderer,
                                         const sl_sprite *sprite) {
    const sl_unity_node *fields = sl_entity_get_fields(renderer);
    sprite_desc desc;
    memset(&desc, 0, sizeof desc);
    desc.sprite = sprite;
    desc.transform =
        glms_scale_make((vec3s){{sl_node_get_bool(fields, "m_FlipX", false) ? -1 : 1,
                                 sl_node_get_bool(fields, "m_FlipY", false) ? -1 : 1, 1}});
    desc.color = to_vertex_color(r->scene, sl_node_get_color(fields, "m_Color", GLMS_VEC4_ONE));
    desc.mode = (draw_mode)sl_node_get_enum(fields, "m_DrawMode", DRAW_TILED + 1, DRAW_SIMPLE);
    desc.size = desc.mode == DRAW_SIMPLE
                    ? sprite->size
                    : glms_vec2(sl_node_get_vec3(fields, "m_Size", GLMS_VEC3_ONE));
    desc.stretch_threshold = sl_node_get_bool(fields, "m_SpriteTileMode", false)
                                 ? sl_node_get_float(fields, "m_AdaptiveModeThreshold", 0.5F)
                                 : -1;
    /* Equal sprites share a mesh, so that they can be instanced. */
    const sl_mesh *mesh = sl_map_get(&r->sprite_meshes, SL_KEY_OF(desc));
    if (!mesh) {
        sl_mesh_builder builder = {sl_arena_create()};
        if (!exceeds_memory_limit(r, renderer, &builder)) {
            add_sprite(&builder, &desc);
        }
        mesh = sl_mesh_builder_finish(&builder, r->scene->arena);
        sl_map_put_copy(r->project->arena, &r->sprite_meshes, SL_KEY_OF(desc), (void *)mesh);
        sl_arena_destroy(builder.scratch);
    }
    return mesh;
}

void sl_unity_read_sprite_renderer(sl_unity_reader *r, sl_entity *renderer,
                                   sl_hierarchy_node *node) {
    const char *name = sl_hierarchy_get_name(r->project->arena, node);
    const sl_sprite *sprite = resolve_sprite(r->project, renderer, name);
    const sl_mesh *mesh = sprite ? get_or_create_mesh(r, renderer, sprite) : NULL;
    if (mesh) {
        sl_material *material = get_or_create_material(r, renderer, sprite, name);
        sl_object *object = sl_unity_add_renderer(r, renderer, node, mesh);
        SL_PUSH(r->scene->arena, &object->materials, material);
    }
}

void sl_unity_read_sprite_mask(sl_unity_reader *r, sl_entity *mask, sl_hierarchy_node *node) {
    const sl_sprite *sprite =
        resolve_sprite(r->project, mask, sl_hierarchy_get_name(r->project->arena, node));
    const sl_mesh *mesh = sprite ? get_or_create_mesh(r, mask, sprite) : NULL;
    /* A project's copy of the shader lacks _StencilOp, so only the built-in one is searched. */
    sl_shader *shader =
        mesh ? sl_load_shader_by_name(r->project->loader, "Sprites/Mask", NULL, (sl_span){0})
             : NULL;
    for (sl_mask_draw draw = SL_MASK_DRAW_BEGIN; shader && draw <= SL_MASK_DRAW_END; draw++) {
        sl_material *material =
            create_material(r, sl_material_create(r->scene->arena, shader), sprite);
        sl_values_find(&material->values, "_Cutoff")->numbers[0] =
            sl_node_get_float(sl_entity_get_fields(mask), "m_MaskAlphaCutoff", 0.2F);
        sl_values_find(&material->values, "_StencilOp")->numbers[0] =
            draw == SL_MASK_DRAW_BEGIN ? SL_STENCIL_INCR_SAT : SL_STENCIL_DECR_SAT;
        sl_object *object = sl_unity_add_renderer(r, mask, node, mesh);
        SL_PUSH(r->scene->arena, &object->materials, material);
        r->renderers.items[r->renderers.count - 1].mask_draw = draw;
    }
}

typedef struct tile {
    int64_t sort_keys[4]; /* the last is its index in the file */
    const sl_unity_node *data;
    const sl_sprite *sprite;
    vec3s cell;
} tile;

typedef SL_LIST(tile) tiles;

static int compare_tiles(const void *a, const void *b) {
    const int64_t *first = ((const tile *)a)->sort_keys;
    const int64_t *second = ((const tile *)b)->sort_keys;
    int i = 0;
    while (i < 3 && first[i] == second[i]) {
        i++;
    }
    return (first[i] > second[i]) - (first[i] < second[i]);
}

/* A tile refers to its sprite, matrix and color by indices into arrays of the tilemap. */
static const sl_unity_node *find_shared_data(const sl_unity_node *tilemap, const char *array_key,
                                             const sl_unity_node *data, const char *index_key) {
    return sl_node_find(sl_node_find_item(sl_node_find(tilemap, array_key),
                                          sl_node_get_integer(data, index_key, -1)),
                        "m_Data");
}

static tiles list_tiles(sl_project *project, sl_arena *arena, const sl_unity_node *tilemap,
                        int64_t sort_order, const char *name) {
    enum { FROM_RIGHT = 1, FROM_TOP = 2 };
    const char *description = sl_format(project->arena, "a tile sprite of '%s'", name);
    const sl_unity_node *sprite_nodes = sl_node_find(tilemap, "m_TileSpriteArray");
    SL_LIST(const sl_sprite *) sprites = {0};
    SL_EACH_CHILD(item, sprite_nodes) {
        bool is_used = sl_node_get_bool(item, "m_RefCount", true);
        SL_PUSH(arena, &sprites,
                is_used
                    ? sl_unity_resolve_sprite(project, sl_node_find(item, "m_Data"), description)
                    : NULL);
    }
    tiles list = {0};
    SL_EACH_CHILD(item, sl_node_find(tilemap, "m_Tiles")) {
        tile entry = {.data = sl_node_find(item, "second")};
        uint64_t sprite_index = (uint64_t)sl_node_get_integer(entry.data, "m_TileSpriteIndex", -1);
        entry.sprite = sprite_index < sprites.count ? sprites.items[sprite_index] : NULL;
        entry.cell =
            glms_vec3_clamp(sl_node_get_vec3(item, "first", GLMS_VEC3_ZERO), -0x1p31F, 0x1p31F);
        entry.sort_keys[0] = (int64_t)entry.cell.z;
        entry.sort_keys[1] = (int64_t)(sort_order & FROM_TOP ? -entry.cell.y : entry.cell.y);
        entry.sort_keys[2] = (int64_t)(sort_order & FROM_RIGHT ? -entry.cell.x : entry.cell.x);
        entry.sort_keys[3] = (int64_t)list.count;
        if (entry.sprite) {
            SL_PUSH(arena, &list, entry);
        }
    }
    if (list.count) {
        qsort(list.items, list.count, sizeof *list.items, compare_tiles);
    }
    return list;
}

/* Unity's Grid.CellToLocalInterpolated, for the point `anchor` of a cell. */
static vec3s compute_cell_position(const sl_unity_node *grid, vec3s cell, vec3s anchor) {
    enum { RECTANGLE, HEXAGON, ISOMETRIC, ISOMETRIC_Z_AS_Y };
    static const int swizzles[][3] = {{0, 1, 2}, {0, 2, 1}, {1, 0, 2},
                                      {1, 2, 0}, {2, 0, 1}, {2, 1, 0}};
    vec3s size = sl_node_get_vec3(grid, "m_CellSize", (vec3s){{1, 1, 0}});
    vec3s stride = glms_vec3_add(size, sl_node_get_vec3(grid, "m_CellGap", GLMS_VEC3_ZERO));
    int layout = sl_node_get_enum(grid, "m_CellLayout", ISOMETRIC_Z_AS_Y + 1, RECTANGLE);
    if (layout == HEXAGON) {
        cell = (vec3s){{cell.x + fabsf(fmodf(cell.y, 2)) / 2, cell.y * 0.75F, cell.z}};
    } else if (layout != RECTANGLE) {
        vec3s point = glms_vec3_add(cell, anchor);
        float height = layout == ISOMETRIC_Z_AS_Y ? point.z * stride.z : 0;
        cell = (vec3s){{(point.x - point.y) / 2, (point.x + point.y + height) / 2, point.z}};
        anchor = GLMS_VEC3_ZERO;
    }
    vec3s position = glms_vec3_add(glms_vec3_mul(cell, stride), glms_vec3_mul(anchor, size));
    const int *swizzle = swizzles[sl_node_get_enum(grid, "m_CellSwizzle", SL_COUNT(swizzles), 0)];
    return (vec3s){{position.raw[swizzle[0]], position.raw[swizzle[1]], position.raw[swizzle[2]]}};
}

static const sl_unity_node *find_grid(const sl_hierarchy_node *node) {
    while (node && !sl_hierarchy_find_component(node, SL_CLASS_GRID)) {
        node = node->parent;
    }
    return node ? sl_entity_get_fields(sl_hierarchy_find_component(node, SL_CLASS_GRID)) : NULL;
}

void sl_unity_read_tilemap_renderer(sl_unity_reader *r, sl_entity *renderer,
                                    sl_hierarchy_node *node) {
    const sl_unity_node *fields = sl_entity_get_fields(renderer);
    const sl_unity_node *tilemap =
        sl_entity_get_fields(sl_hierarchy_find_component(node, SL_CLASS_TILEMAP));
    const sl_unity_node *grid = find_grid(node);
    const char *name = sl_hierarchy_get_name(r->project->arena, node);
    vec3s anchor = sl_node_get_vec3(tilemap, "m_TileAnchor", (vec3s){{0.5F, 0.5F}});
    vec4s tint = sl_node_get_color(tilemap, "m_Color", GLMS_VEC4_ONE);
    mat4s orientation = sl_node_get_matrix(tilemap, "m_TileOrientationMatrix");
    sl_mesh_builder builder = {sl_arena_create()};
    tiles list = list_tiles(r->project, builder.scratch, tilemap,
                            sl_node_get_integer(fields, "m_SortOrder", 0), name);
    /* Like Unity's chunk mode, each texture's tiles are drawn together. */
    SL_LIST(sl_material *) materials = {0};
    for (size_t first = 0; first < list.count && !exceeds_memory_limit(r, renderer, &builder);
         first++) {
        const sl_sprite *first_sprite = list.items[first].sprite;
        for (tile *entry = &list.items[first]; first_sprite && entry < list.items + list.count;
             entry++) {
            if (entry->sprite && entry->sprite->texture == first_sprite->texture &&
                !exceeds_memory_limit(r, renderer, &builder)) {
                mat4s matrix =
                    sl_node_get_matrix(find_shared_data(tilemap, "m_TileMatrixArray", entry->data,
                                                        "m_TileMatrixIndex"),
                                       "");
                vec4s color = sl_node_get_color(
                    find_shared_data(tilemap, "m_TileColorArray", entry->data, "m_TileColorIndex"),
                    "", GLMS_VEC4_ONE);
                mat4s to_cell =
                    glms_translate_make(compute_cell_position(grid, entry->cell, anchor));
                add_sprite(&builder, &(sprite_desc){
                                         glms_mat4_mul(to_cell, glms_mat4_mul(orientation, matrix)),
                                         to_vertex_color(r->scene, glms_vec4_mul(color, tint)),
                                         entry->sprite, entry->sprite->size});
                entry->sprite = NULL;
            }
        }
        if (first_sprite) {
            sl_mesh_builder_end_submesh(&builder);
            SL_PUSH(builder.scratch, &materials,
                    get_or_create_material(r, renderer, first_sprite, name));
        }
    }
    const sl_mesh *mesh = sl_mesh_builder_finish(&builder, r->scene->arena);
    if (mesh) {
        sl_object *object = sl_unity_add_renderer(r, renderer, node, mesh);
        for (size_t i = 0; i < materials.count; i++) {
            SL_PUSH(r->scene->arena, &object->materials, materials.items[i]);
        }
    }
    sl_arena_destroy(builder.scratch);
}
