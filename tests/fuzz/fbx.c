/* Any bytes give an error, or a scene whose indices keep the promises of fbx.h. */
#include "target.h"

#include "assets/model/fbx/fbx.h"

#include <stdlib.h>

static void require(bool promise) {
    if (!promise) {
        abort();
    }
}

static void check_mesh(const sl_imported_model *scene, const sl_imported_node *node) {
    const sl_imported_mesh *mesh = node->mesh;
    for (size_t i = 0; i < mesh->corner_count; i++) {
        require(mesh->corner_points[i] < mesh->point_count);
    }
    for (size_t i = 0; i < mesh->polygons.count; i++) {
        const sl_imported_polygon *polygon = &mesh->polygons.items[i];
        require(polygon->corner_count >= 3);
        require(polygon->first_corner + polygon->corner_count <= mesh->corner_count);
        require(!polygon->material || polygon->material < node->materials.count);
    }
    for (size_t i = 0; i < mesh->bones.count; i++) {
        const sl_imported_bone *bone = &mesh->bones.items[i];
        require((size_t)bone->node < scene->nodes.count);
        for (size_t j = 0; j < bone->weights.count; j++) {
            require(bone->weights.items[j].point < mesh->point_count);
        }
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    sl_arena *arena = sl_arena_create();
    sl_diags *diags = sl_diags_create();
    sl_str bytes = {sl_str_copy(arena, (sl_str){(const char *)data, size}), size};
    const sl_imported_model *scene = sl_fbx_read(arena, "fuzz.fbx", bytes, diags);
    require(!scene == (diags->error_count > 0));
    for (size_t i = 0; scene && i < scene->nodes.count; i++) {
        require(scene->nodes.items[i].parent < (int)i);
        if (scene->nodes.items[i].mesh) {
            check_mesh(scene, &scene->nodes.items[i]);
        }
    }
    sl_diags_destroy(diags);
    sl_arena_destroy(arena);
    return 0;
}
