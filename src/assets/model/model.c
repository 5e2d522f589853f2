/* Unity's conventions for a model's nodes: its handedness, units, up axis, pivots and root. */
#include "assets/model/mesh_pose.h"
#include "assets/model/model_job.h"
#include "assets/model/tangent_space.h"

#include <string.h>

typedef struct converter {
    const sl_model_job *job;
    const sl_imported_model *file;
    mat4s to_unity, from_unity;
    mat4s upright; /* for the top nodes, in the file's space */
    int first;     /* the model's index for the file's first node */
    sl_map welded; /* by weld_key */
    size_t triangle_count;
    sl_model_material *materials; /* in the model's arena; unnamed until first used */
    sl_map copied_images;
} converter;

typedef struct weld_key {
    const sl_imported_mesh *polygons;
    float to_mesh[16];
} weld_key;

/* Unity moves each node's origin to its pivot. Takes a matrix from one node's space to another's.
 */
static mat4s convert_matrix(const converter *c, mat4s matrix, vec3s from_pivot, vec3s to_pivot) {
    matrix = glms_mat4_mul(glms_translate_make(glms_vec3_negate(to_pivot)),
                           glms_translate(matrix, from_pivot));
    return glms_mat4_mul(c->to_unity, glms_mat4_mul(matrix, c->from_unity));
}

static void decompose(mat4s matrix, sl_model_node *node) {
    mat3s axes = glms_mat4_pick3(matrix);
    for (int i = 0; i < 3; i++) {
        float sign = i == 0 && sl_matrix_is_mirrored(matrix) ? -1 : 1;
        node->scale.raw[i] = glms_vec3_norm(axes.col[i]) * sign;
        axes.col[i] = sl_vec3_normalize_or_default(glms_vec3_scale(axes.col[i], sign),
                                                   GLMS_MAT3_IDENTITY.col[i]);
    }
    node->position = glms_vec3(matrix.col[3]);
    node->rotation = glms_quat_normalize(glms_mat3_quat(axes));
}

/* Nodes that show the same polygons share one mesh. */
static const sl_welded_mesh *get_or_weld_mesh(converter *c, const sl_imported_node *in) {
    mat4s to_node = glms_mat4_mul(glms_translate_make(glms_vec3_negate(in->pivot)), in->geometric);
    mat4s to_mesh = glms_mat4_mul(c->to_unity, to_node);
    weld_key *key = SL_NEW(c->job->scratch, weld_key);
    key->polygons = in->mesh;
    memcpy(key->to_mesh, &to_mesh, sizeof key->to_mesh);
    const sl_welded_mesh *welded = sl_map_get(&c->welded, SL_KEY_OF(*key));
    if (!welded) {
        for (size_t i = 0; i < in->mesh->polygons.count; i++) {
            c->triangle_count += in->mesh->polygons.items[i].corner_count - 2;
        }
        if (sl_model_job_check_triangle_count(c->job, c->triangle_count)) {
            welded = sl_model_weld(c->job, in->mesh, to_mesh);
            sl_map_put(c->job->scratch, &c->welded, SL_KEY_OF(*key), (void *)welded);
        }
    }
    return welded;
}

static sl_skin *convert_skin(const converter *c, const sl_imported_node *in,
                             const sl_welded_mesh *welded) {
    size_t count = in->mesh->bones.count;
    sl_skin *skin = SL_NEW(c->job->arena, sl_skin);
    *skin = (sl_skin){count, SL_NEW_ARRAY(c->job->arena, int, count),
                      SL_NEW_ARRAY(c->job->arena, mat4s, count), welded->weights};
    for (size_t i = 0; i < count; i++) {
        const sl_imported_bone *bone = &in->mesh->bones.items[i];
        skin->bone_nodes[i] = bone->node + c->first;
        skin->bind_poses[i] =
            convert_matrix(c, bone->bind, in->pivot, c->file->nodes.items[bone->node].pivot);
    }
    return skin;
}

/* The index after the file's last material is that of the default material. */
static const sl_model_material *get_or_copy_material(converter *c, size_t index) {
    sl_model_material *material = &c->materials[index];
    if (!material->name) {
        *material = index < c->file->materials.count
                        ? sl_model_material_copy(c->job->arena, &c->file->materials.items[index],
                                                 &c->copied_images)
                        : (sl_model_material){""};
    }
    return material;
}

static bool convert_mesh(converter *c, const sl_imported_node *in, sl_model_node *node) {
    sl_arena *arena = c->job->arena;
    const sl_welded_mesh *welded = get_or_weld_mesh(c, in);
    if (!welded) {
        return false;
    }
    node->mesh = welded->mesh;
    node->mesh_name = node->name;
    node->skin = welded->weights ? convert_skin(c, in, welded) : NULL;
    node->blend_shapes = welded->blend_shapes;
    for (size_t i = 0; i < welded->materials.count; i++) {
        uint32_t slot = welded->materials.items[i];
        SL_PUSH(arena, &node->materials,
                get_or_copy_material(c, slot < in->materials.count ? in->materials.items[slot]
                                                                   : c->file->materials.count));
    }
    return true;
}

static converter create_converter(const sl_model_job *job, const sl_imported_model *file) {
    const sl_model_import *import = job->import;
    float scale = (import->scale != 0 ? import->scale : 1) *
                  (import->ignore_file_units ? 1 : file->meters_per_unit);
    static const vec3s uprights[] = {{{0, 0, 90}}, {{0, 0, 0}}, {{-90, 0, 0}}};
    converter c = {
        .job = job,
        .file = file,
        .materials = SL_NEW_ARRAY(job->arena, sl_model_material, file->materials.count + 1),
        .to_unity = glms_scale_make((vec3s){{-scale, scale, scale}}),
        .upright = glms_quat_mat4(sl_rotation_from_euler(uprights[(unsigned)file->up_axis % 3])),
    };
    if (import->bake_axes) {
        c.to_unity = glms_mat4_mul(c.to_unity, c.upright);
        c.upright = GLMS_MAT4_IDENTITY;
    }
    c.from_unity = glms_mat4_inv(c.to_unity);
    size_t top_count = 0;
    for (size_t i = 0; i < file->nodes.count; i++) {
        top_count += file->nodes.items[i].parent < 0;
    }
    c.first =
        top_count != 1 || import->preserve_hierarchy || sl_ends_with_nocase(job->path, ".obj");
    return c;
}

sl_model *sl_model_convert(const sl_model_job *job, const sl_imported_model *file) {
    converter c = create_converter(job, file);
    sl_model *model = SL_NEW(job->arena, sl_model);
    *model = (sl_model){.faces_backward = file->faces_backward,
                        .is_linear = file->is_linear,
                        .has_lights = file->has_lights};
    SL_RESERVE(job->arena, &model->nodes, file->nodes.count + 1);
    if (c.first) {
        sl_model_node root = {"", -1, .scale = GLMS_VEC3_ONE, .rotation = GLMS_QUAT_IDENTITY};
        SL_PUSH(job->arena, &model->nodes, root);
    }
    for (size_t i = 0; i < file->nodes.count; i++) {
        const sl_imported_node *in = &file->nodes.items[i];
        sl_model_node node = {
            .name = sl_strdup(job->arena, in->name),
            .parent = in->parent + c.first,
            .hidden = in->hidden,
        };
        bool is_top = in->parent < 0;
        decompose(convert_matrix(&c, is_top ? glms_mat4_mul(c.upright, in->local) : in->local,
                                 in->pivot,
                                 is_top ? GLMS_VEC3_ZERO : file->nodes.items[in->parent].pivot),
                  &node);
        if (in->mesh && in->mesh->polygons.count && !convert_mesh(&c, in, &node)) {
            return NULL;
        }
        SL_PUSH(job->arena, &model->nodes, node);
    }
    return model;
}

mat4s *sl_model_compute_matrices(sl_arena *arena, const sl_model *model) {
    mat4s *matrices = SL_NEW_ARRAY(arena, mat4s, model->nodes.count);
    for (size_t i = 0; i < model->nodes.count; i++) {
        const sl_model_node *node = &model->nodes.items[i];
        mat4s local = sl_matrix_compose(node->position, node->rotation, node->scale);
        matrices[i] = node->parent < 0 ? local : glms_mat4_mul(matrices[node->parent], local);
    }
    return matrices;
}

const sl_mesh *sl_mesh_pose_evaluate(sl_arena *arena, const sl_mesh_pose *pose) {
    const sl_mesh *mesh =
        sl_mesh_apply_blend_shapes(arena, pose->mesh, &pose->shapes, pose->weights);
    return pose->skin ? sl_mesh_apply_skin(arena, mesh, pose->skin, pose->bone_to_object) : mesh;
}

sl_mesh_pose *sl_model_create_pose(sl_arena *arena, const sl_model *model, size_t node_index,
                                   const mat4s *matrices, sl_blend_overrides *overrides) {
    const sl_model_node *node = &model->nodes.items[node_index];
    sl_mesh_pose *pose = SL_NEW(arena, sl_mesh_pose);
    *pose =
        (sl_mesh_pose){node->mesh, node->blend_shapes,
                       sl_blend_shapes_get_default_weights(arena, &node->blend_shapes), node->skin};
    sl_blend_overrides_apply(overrides, &pose->shapes, pose->weights);
    if (!node->skin) {
        return pose;
    }
    mat4s to_node = glms_mat4_inv(matrices[node_index]);
    mat4s *bones = SL_NEW_ARRAY(arena, mat4s, node->skin->bone_count);
    for (size_t i = 0; i < node->skin->bone_count; i++) {
        bones[i] = glms_mat4_mul(to_node, matrices[node->skin->bone_nodes[i]]);
    }
    pose->bone_to_object = bones;
    return pose;
}

const sl_mesh *sl_model_pose_mesh(sl_arena *arena, const sl_model *model, size_t node_index,
                                  const mat4s *matrices, sl_blend_overrides *overrides) {
    return sl_mesh_pose_evaluate(
        arena, sl_model_create_pose(arena, model, node_index, matrices, overrides));
}
