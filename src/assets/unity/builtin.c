#include "assets/unity/builtin.h"

#include "assets/image/pixels.h"

#include <inttypes.h>

enum { PARTICLE_TEXTURE = 10300, IMAGE_SIZE = 64 };

static const struct {
    int id;
    const char *name;
} shaders[] = {
    {1, "Legacy Shaders/Diffuse Fast"},
    {2, "Legacy Shaders/Bumped Diffuse"},
    {3, "Legacy Shaders/Specular"},
    {4, "Legacy Shaders/Bumped Specular"},
    {5, "Legacy Shaders/Diffuse Detail"},
    {6, "Legacy Shaders/VertexLit"},
    {7, "Legacy Shaders/Diffuse"},
    {8, "Legacy Shaders/Parallax Diffuse"},
    {9, "Legacy Shaders/Parallax Specular"},
    {10, "Legacy Shaders/Self-Illumin/Diffuse"},
    {11, "Legacy Shaders/Self-Illumin/Bumped Diffuse"},
    {12, "Legacy Shaders/Self-Illumin/Specular"},
    {13, "Legacy Shaders/Self-Illumin/Bumped Specular"},
    {14, "Legacy Shaders/Self-Illumin/VertexLit"},
    {15, "Legacy Shaders/Self-Illumin/Parallax Diffuse"},
    {16, "Legacy Shaders/Self-Illumin/Parallax Specular"},
    {17, "Hidden/InternalErrorShader"},
    {20, "Legacy Shaders/Reflective/Diffuse"},
    {21, "Legacy Shaders/Reflective/Specular"},
    {22, "Legacy Shaders/Reflective/VertexLit"},
    {23, "Legacy Shaders/Reflective/Bumped Diffuse"},
    {24, "Legacy Shaders/Reflective/Bumped Specular"},
    {25, "Legacy Shaders/Reflective/Bumped Unlit"},
    {26, "Legacy Shaders/Reflective/Bumped VertexLit"},
    {27, "Legacy Shaders/Reflective/Parallax Diffuse"},
    {28, "Legacy Shaders/Reflective/Parallax Specular"},
    {30, "Legacy Shaders/Transparent/Diffuse"},
    {31, "Legacy Shaders/Transparent/Bumped Diffuse"},
    {32, "Legacy Shaders/Transparent/Specular"},
    {33, "Legacy Shaders/Transparent/Bumped Specular"},
    {34, "Legacy Shaders/Transparent/VertexLit"},
    {35, "Legacy Shaders/Transparent/Parallax Diffuse"},
    {36, "Legacy Shaders/Transparent/Parallax Specular"},
    {45, "Standard (Specular setup)"},
    {46, "Standard"},
    {47, "Autodesk Interactive"},
    {50, "Legacy Shaders/Transparent/Cutout/VertexLit"},
    {51, "Legacy Shaders/Transparent/Cutout/Diffuse"},
    {52, "Legacy Shaders/Transparent/Cutout/Bumped Diffuse"},
    {53, "Legacy Shaders/Transparent/Cutout/Specular"},
    {54, "Legacy Shaders/Transparent/Cutout/Bumped Specular"},
    {100, "Legacy Shaders/Decal"},
    {101, "FX/Flare"},
    {103, "Skybox/Cubemap"},
    {104, "Skybox/6 Sided"},
    {106, "Skybox/Procedural"},
    {108, "Skybox/Panoramic"},
    {200, "Legacy Shaders/Particles/Additive"},
    {201, "Legacy Shaders/Particles/~Additive-Multiply"},
    {202, "Legacy Shaders/Particles/Additive (Soft)"},
    {203, "Legacy Shaders/Particles/Alpha Blended"},
    {205, "Legacy Shaders/Particles/Multiply"},
    {206, "Legacy Shaders/Particles/Multiply (Double)"},
    {207, "Legacy Shaders/Particles/Alpha Blended Premultiply"},
    {208, "Legacy Shaders/Particles/VertexLit Blended"},
    {209, "Legacy Shaders/Particles/Anim Alpha Blended"},
    {210, "Particles/Standard Surface"},
    {211, "Particles/Standard Unlit"},
    {10101, "GUI/Text Shader"},
    {10509, "Nature/Tree Soft Occlusion Bark"},
    {10511, "Nature/Tree Soft Occlusion Leaves"},
    {10512, "Legacy Shaders/Transparent/Cutout/Soft Edge Unlit"},
    {10600, "Nature/Tree Creator Bark"},
    {10601, "Nature/Tree Creator Leaves"},
    {10604, "Hidden/Nature/Tree Creator Bark Optimized"},
    {10605, "Hidden/Nature/Tree Creator Leaves Optimized"},
    {10700, "Mobile/Skybox"},
    {10701, "Mobile/VertexLit"},
    {10703, "Mobile/Diffuse"},
    {10704, "Mobile/Bumped Diffuse"},
    {10705, "Mobile/Bumped Specular"},
    {10706, "Mobile/Bumped Specular (1 Directional Realtime Light)"},
    {10707, "Mobile/VertexLit (Only Directional Lights)"},
    {10708, "Mobile/Unlit (Supports Lightmap)"},
    {10720, "Mobile/Particles/Additive"},
    {10721, "Mobile/Particles/Alpha Blended"},
    {10722, "Mobile/Particles/VertexLit Blended"},
    {10723, "Mobile/Particles/Multiply"},
    {10750, "Unlit/Transparent"},
    {10751, "Unlit/Transparent Cutout"},
    {10752, "Unlit/Texture"},
    {10753, "Sprites/Default"},
    {10755, "Unlit/Color"},
    {10760, "UI/Unlit/Transparent"},
    {10770, "UI/Default"},
    {10800, "Sprites/Diffuse"},
    {14000, "Nature/SpeedTree"},
    {14001, "Nature/SpeedTree Billboard"},
};

static const struct {
    int id;
    const char *name;
    int shader, main_texture;
} materials[] = {
    {10301, "Default-Particle", 207, PARTICLE_TEXTURE},
    {10302, "Default-Diffuse", 7},
    {SL_BUILTIN_DEFAULT_MATERIAL, "Default-Material", SL_BUILTIN_STANDARD},
    {10304, "Default-Skybox", 106},
    {10306, "Default-Line", 207},
    {10754, "Sprites-Default", 10753},
};

/* Those with a scale are from before Unity 2, and old scenes still use them. */
static const struct {
    int id;
    sl_primitive primitive;
    vec3s scale;
} meshes[] = {
    {10200, SL_SPHERE, {{2, 2, 2}}},
    {10202, SL_CUBE},
    {10203, SL_CYLINDER, {{2, 1, 2}}},
    {10204, SL_PLANE, {{0.1F, 1, 0.1F}}},
    {10205, SL_CAPSULE, {{2, 2, 2}}},
    {10206, SL_CYLINDER},
    {10207, SL_SPHERE},
    {10208, SL_CAPSULE},
    {10209, SL_PLANE},
    {10210, SL_QUAD},
};

static void report_unsupported(sl_project *project, const sl_unity_reference *reference) {
    sl_diag_error(project->diags, SL_E_UNSUPPORTED, reference->at,
                  "%s is Unity's built-in asset %" PRId64 ", which shadelab does not have",
                  reference->description, reference->id);
}

int sl_unity_find_builtin_shader_id(const char *name) {
    for (size_t i = 0; i < SL_COUNT(shaders); i++) {
        if (sl_str_is(sl_str_from_cstring(name), shaders[i].name)) {
            return shaders[i].id;
        }
    }
    return 0;
}

sl_shader *sl_unity_load_builtin_shader(sl_project *project, const sl_unity_reference *reference) {
    for (size_t i = 0; i < SL_COUNT(shaders); i++) {
        if (shaders[i].id == reference->id) {
            return sl_load_shader_by_name(project->loader, shaders[i].name, NULL, reference->at);
        }
    }
    report_unsupported(project, reference);
    return NULL;
}

sl_material *sl_unity_load_builtin_material(sl_project *project,
                                            const sl_unity_reference *reference) {
    size_t i = 0;
    while (i < SL_COUNT(materials) && materials[i].id != reference->id) {
        i++;
    }
    if (i == SL_COUNT(materials)) {
        report_unsupported(project, reference);
        return NULL;
    }
    sl_unity_reference part = *reference;
    part.id = materials[i].shader;
    sl_shader *shader = sl_unity_load_builtin_shader(project, &part);
    if (!shader) {
        return NULL;
    }
    sl_material *material = sl_material_create(project->loader->scene->arena, shader);
    material->name = materials[i].name;
    sl_material_derive_keywords(project->loader->scene->arena, material);
    sl_value *main_texture = sl_values_find(&material->values, "_MainTex");
    part.id = materials[i].main_texture;
    if (part.id && main_texture) {
        main_texture->texture.image = sl_unity_load_builtin_image(project, &part);
    }
    return material;
}

static const sl_mesh *create_scaled_mesh(sl_arena *arena, const sl_mesh *mesh, vec3s scale) {
    sl_mesh *copy = sl_copy(arena, mesh, 1, sizeof *mesh);
    copy->positions = SL_NEW_ARRAY(arena, vec3s, mesh->vertex_count);
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        copy->positions[i] = glms_vec3_mul(mesh->positions[i], scale);
    }
    sl_mesh_finalize(arena, copy);
    return copy;
}

const sl_mesh *sl_unity_load_builtin_mesh(sl_project *project,
                                          const sl_unity_reference *reference) {
    for (size_t i = 0; i < SL_COUNT(meshes); i++) {
        if (meshes[i].id == reference->id) {
            const sl_mesh *mesh = sl_load_primitive(project->loader, meshes[i].primitive);
            return meshes[i].scale.x
                       ? create_scaled_mesh(project->loader->scene->arena, mesh, meshes[i].scale)
                       : mesh;
        }
    }
    report_unsupported(project, reference);
    return NULL;
}

/* A white spot whose color and alpha both fade out. */
static vec4s compute_particle_color(int x, int y) {
    float radius = hypotf(2 * x + 1 - IMAGE_SIZE, 2 * y + 1 - IMAGE_SIZE) / IMAGE_SIZE;
    return glms_vec4_broadcast(1 - glm_smoothstep(0, 1, radius));
}

static vec4s compute_checker_color(int x, int y) {
    enum { SQUARE = IMAGE_SIZE / 2 };
    float level = (x / SQUARE + y / SQUARE) % 2 ? 1 : 0.96F;
    return (vec4s){{level, level, level, 1}};
}

/* These are likenesses. The checker's squares and levels are fitted to an image from Unity. */
static const struct {
    int id;
    vec4s (*color_at)(int x, int y);
} images[] = {{PARTICLE_TEXTURE, compute_particle_color}, {10305, compute_checker_color}};

static const sl_image *generate_image(sl_arena *arena, vec4s (*color_at)(int x, int y)) {
    sl_image *image =
        sl_image_create(arena, &(sl_image){.width = IMAGE_SIZE, .height = IMAGE_SIZE, .layers = 1});
    for (int i = 0; i < IMAGE_SIZE * IMAGE_SIZE; i++) {
        sl_pixel_set(image, (size_t)i, color_at(i % IMAGE_SIZE, i / IMAGE_SIZE));
    }
    sl_image_update_id(image);
    return image;
}

const sl_image *sl_unity_load_builtin_image(sl_project *project,
                                            const sl_unity_reference *reference) {
    for (size_t i = 0; i < SL_COUNT(images); i++) {
        if (images[i].id == reference->id) {
            return generate_image(project->loader->scene->arena, images[i].color_at);
        }
    }
    report_unsupported(project, reference);
    return NULL;
}
