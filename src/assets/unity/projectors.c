/* Projector components. As in Unity, each object in a projector's frustum is drawn again with the
 * projector's material, and with matrices from that object's space. */
#include "assets/unity/material.h"
#include "assets/unity/scene_reader.h"

#include <strings.h>

typedef struct projector {
    mat4s projection; /* from world space; inside the frustum, x, y and z run from 0 to w */
    vec4s clip_row, distance_row; /* z between the clip planes, and z over the far distance */
    const sl_material *material;
} projector;

static projector read_matrices(const sl_unity_node *fields, const sl_hierarchy_node *node) {
    float near_plane = sl_node_get_float(fields, "m_NearClipPlane", 0.1F);
    float far_plane = fmaxf(sl_node_get_float(fields, "m_FarClipPlane", 100), near_plane + 0.01F);
    float aspect = sl_node_get_float(fields, "m_AspectRatio", 1);
    bool is_orthographic = sl_node_get_bool(fields, "m_Orthographic", false);
    float half_height = is_orthographic
                            ? sl_node_get_float(fields, "m_OrthographicSize", 10)
                            : tanf(glm_rad(sl_node_get_float(fields, "m_FieldOfView", 60)) / 2);
    sl_transform transform = sl_hierarchy_get_world_transform(node);
    mat4s view_rows = glms_mat4_transpose(glms_mat4_inv(sl_transform_to_matrix(&transform, 0)));
    vec4s z = view_rows.col[2];
    vec4s w = is_orthographic ? view_rows.col[3] : z;
    vec4s clip =
        glms_vec4_divs(glms_vec4_muladds(view_rows.col[3], -near_plane, z), far_plane - near_plane);
    mat4s rows = {
        .col = {glms_vec4_muladds(view_rows.col[0], 0.5F / (half_height * aspect),
                                  glms_vec4_scale(w, 0.5F)),
                glms_vec4_muladds(view_rows.col[1], 0.5F / half_height, glms_vec4_scale(w, 0.5F)),
                is_orthographic ? clip : glms_vec4_scale(clip, far_plane), w}};
    return (projector){glms_mat4_transpose(rows), clip, glms_vec4_divs(z, far_plane)};
}

static bool intersects_frustum(mat4s projection, sl_bounds bounds) {
    unsigned outside_all = UINT8_MAX; /* a bit for each plane that every corner is beyond */
    for (int i = 0; i < 8; i++) {
        vec4s corner = {{(i & 1 ? bounds.max : bounds.min).x, (i & 2 ? bounds.max : bounds.min).y,
                         (i & 4 ? bounds.max : bounds.min).z, 1}};
        vec4s point = glms_mat4_mulv(projection, corner);
        unsigned outside = 0;
        for (int axis = 0; axis < 3; axis++) {
            outside |= (unsigned)((point.raw[axis] < 0) | (point.raw[axis] > point.w) << 1)
                       << 2 * axis;
        }
        outside_all &= outside;
    }
    return !outside_all;
}

static void add_matrix(sl_arena *arena, sl_material *material, const sl_property *property,
                       mat4s matrix) {
    mat4s rows = glms_mat4_transpose(matrix);
    SL_PUSH(arena, &material->values,
            (sl_value){property->name, SL_VALUE_NUMBERS, property,
                       sl_copy(arena, rows.raw, 16, sizeof(float)), 16});
}

/* A falloff texture is looked up with x/w, so every row but the last holds the distance. */
static mat4s create_distance_matrix(vec4s row, mat4s to_world) {
    return glms_mat4_mul(glms_mat4_transpose((mat4s){.col = {row, row, row, {{0, 0, 0, 1}}}}),
                         to_world);
}

static sl_material *create_material(sl_scene *scene, const projector *p, mat4s to_world,
                                    int receiver_queue) {
    static const sl_property properties[] = {{"unity_Projector", "", SL_PROPERTY_VECTOR},
                                             {"unity_ProjectorClip", "", SL_PROPERTY_VECTOR},
                                             {"unity_ProjectorDistance", "", SL_PROPERTY_VECTOR}};
    /* The copy shares its numbers with the original, which is the one that users edit. */
    sl_material *material = sl_copy(scene->arena, p->material, 1, sizeof *material);
    material->values.capacity = material->values.count;
    add_matrix(scene->arena, material, &properties[0], glms_mat4_mul(p->projection, to_world));
    add_matrix(scene->arena, material, &properties[1],
               create_distance_matrix(p->clip_row, to_world));
    add_matrix(scene->arena, material, &properties[2],
               create_distance_matrix(p->distance_row, to_world));
    material->queue = SL_MAX(material->queue, receiver_queue + 1);
    return material;
}

static bool ignores_projectors(const sl_material *material) {
    const char *tag = sl_tags_find(&material->shader->tags, "IgnoreProjector");
    return tag && strcasecmp(tag, "true") == 0;
}

static void project_onto(sl_scene *scene, const projector *p, const sl_unity_renderer *renderer) {
    sl_object receiver = scene->objects.items[renderer->object_index];
    int queue = -1;
    for (size_t i = 0; i < receiver.materials.count; i++) {
        queue = ignores_projectors(receiver.materials.items[i])
                    ? queue
                    : SL_MAX(queue, receiver.materials.items[i]->queue);
    }
    if (queue < 0 || receiver.casting == SL_CAST_ONLY ||
        !intersects_frustum(glms_mat4_mul(p->projection, renderer->node->world),
                            receiver.mesh->bounds)) {
        return;
    }
    sl_object overlay = sl_object_create_default();
    overlay.name = p->material->name;
    overlay.parent = renderer->object_index;
    overlay.mesh = receiver.mesh;
    overlay.layer = receiver.layer;
    overlay.sorting_order = receiver.sorting_order;
    overlay.casting = SL_CAST_OFF;
    sl_material *material = create_material(scene, p, renderer->node->world, queue);
    for (size_t i = 0; i < receiver.mesh->submeshes.count; i++) {
        SL_PUSH(scene->arena, &overlay.materials, material);
    }
    SL_PUSH(scene->arena, &scene->objects, overlay);
}

void sl_unity_read_projector(sl_unity_reader *r, sl_entity *entity, sl_hierarchy_node *node) {
    const sl_unity_node *fields = sl_entity_get_fields(entity);
    if (!sl_node_get_integer(fields, "m_Material.fileID", 0)) {
        return;
    }
    projector p = read_matrices(fields, node);
    p.material =
        sl_unity_resolve_material(r->project, sl_node_find(fields, "m_Material"),
                                  sl_format(r->project->arena, "the material of '%s'",
                                            sl_hierarchy_get_name(r->project->arena, node)));
    sl_load_finish(r->project->loader); /* the material is copied with its images */
    uint32_t ignored_layers = (uint32_t)sl_node_get_integer(fields, "m_IgnoreLayers.m_Bits", 0);
    for (size_t i = 0; i < r->renderers.count &&
                       !sl_serialized_file_exceeds_memory_limit(
                           entity->asset->file, sl_arena_get_used_bytes(r->scene->arena));
         i++) {
        const sl_unity_renderer *renderer = &r->renderers.items[i];
        if (!(ignored_layers >> r->scene->objects.items[renderer->object_index].layer & 1)) {
            project_onto(r->scene, &p, renderer);
        }
    }
}
