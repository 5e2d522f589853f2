#include "render/builtin_resources.h"

#include "assets/image/image.h"
#include "assets/model/mesh.h"
#include "base/embedded.h"

#include <string.h>
#include <strings.h>

static const struct default_texture {
    const char *name;
    uint8_t rgba[4];
    bool is_data; /* also where decoding sRGB would change nothing */
} default_textures[] = {
    {"", {128, 128, 128, 128}},
    {"white", {255, 255, 255, 255}, true},
    {"black", {0, 0, 0, 0}, true},
    {"red", {255, 0, 0, 0}, true},
    {"gray", {127, 127, 127, 127}},
    {"grey", {127, 127, 127, 127}},
    {"linearGray", {127, 127, 127, 127}, true},
    {"linearGrey", {127, 127, 127, 127}, true},
    {"bump", {127, 127, 255, 255}, true},
};

struct sl_builtin_resources {
    sl_arena *arena;
    sl_library *library;
    sl_image *default_images[SL_COUNT(default_textures)][SL_IMAGE_2D_ARRAY + 1];
    sl_image *patterns[SL_BUILTIN_TEXTURE_COUNT];
    sl_mesh *meshes[SL_BUILTIN_MESH_COUNT];
    sl_material *materials[SL_SHADER_COUNT];
};

sl_builtin_resources *sl_builtin_resources_create(void) {
    sl_arena *arena = sl_arena_create();
    sl_builtin_resources *resources = SL_NEW(arena, sl_builtin_resources);
    resources->arena = arena;
    resources->library = sl_library_create(&(sl_string_list){0});
    return resources;
}

void sl_builtin_resources_destroy(sl_builtin_resources *resources) {
    for (int i = 0; i < SL_SHADER_COUNT; i++) {
        if (resources->materials[i]) {
            sl_shader_destroy(resources->materials[i]->shader);
        }
    }
    sl_library_destroy(resources->library);
    sl_arena_destroy(resources->arena);
}

sl_texture sl_builtin_get_default_texture(sl_builtin_resources *resources, const char *name,
                                          sl_image_shape shape) {
    enum { SIZE = 4 }; /* as Unity's, which shows in _TexelSize */
    size_t color = SL_COUNT(default_textures) - 1;
    while (color > 0 && strcasecmp(default_textures[color].name, name) != 0) {
        color--;
    }
    sl_image **image = &resources->default_images[color][shape];
    if (!*image) {
        int layers = shape == SL_IMAGE_CUBE ? 6 : 1;
        *image = sl_image_create(
            resources->arena,
            &(sl_image){.shape = shape, .width = SIZE, .height = SIZE, .layers = layers});
        for (int i = 0; i < SIZE * SIZE * layers; i++) {
            memcpy((*image)->bytes + i * 4, default_textures[color].rgba, 4);
        }
        sl_image_update_id(*image);
    }
    /* Every filter gives the same color, and this one takes a quarter of the time. */
    return (sl_texture){.image = *image,
                        .filter = SL_FILTER_POINT,
                        .is_data = default_textures[color].is_data,
                        .no_mips = true};
}

float sl_light_compute_falloff(float q) {
    return glm_clamp_zo((1 - q) / 0.36F) / (1 + 25 * q);
}

enum { FALLOFF_SIZE = 1024, SPOT_SIZE = 128, HIGHLIGHT_WIDTH = 1024, HIGHLIGHT_HEIGHT = 64 };

static float compute_falloff_texel(int x, int y, int layer) {
    (void)y, (void)layer;
    return x == FALLOFF_SIZE - 1 ? 0 : sl_light_compute_falloff((float)x / FALLOFF_SIZE);
}

static float compute_spot_texel(int x, int y, int layer) {
    (void)layer;
    float from_center = 2 * hypotf((x + 0.5F) / SPOT_SIZE - 0.5F, (y + 0.5F) / SPOT_SIZE - 0.5F);
    return 1 - glm_smoothstep(0.66F, 0.99F, from_center);
}

/* Each layer lets through more of a 4x4 ordered pattern: none in the first, all in the last. */
static float compute_dither_texel(int x, int y, int layer) {
    static const int order[4][4] = {{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};
    return order[y][x] < layer + (layer >= 8);
}

/* Across is the fourth power of dot(reflection, light), up is roughness; it is stored over 16. */
static float compute_specular_texel(int x, int y, int layer) {
    (void)layer;
    float roughness = (y + 0.5F) / HIGHLIGHT_HEIGHT;
    float power = fmaxf(2 / fmaxf(powf(roughness, 4), 1e-4F) - 2, 1e-4F) / 4;
    float strength =
        (power + 2) / (2 * GLM_PIf * GLM_PIf) * powf((x + 0.5F) / HIGHLIGHT_WIDTH, power / 4);
    return fminf(strength / 16, 1);
}

static const struct pattern {
    sl_image layout;
    float (*texel)(int x, int y, int layer);
    sl_wrap wrap;
    sl_filter filter;
} patterns[SL_BUILTIN_TEXTURE_COUNT] = {
    [SL_BUILTIN_TEXTURE_FALLOFF] = {{.width = FALLOFF_SIZE, .height = 1, .layers = 1},
                                    compute_falloff_texel,
                                    SL_WRAP_CLAMP},
    [SL_BUILTIN_TEXTURE_SPOT] = {{.width = SPOT_SIZE, .height = SPOT_SIZE, .layers = 1},
                                 compute_spot_texel,
                                 SL_WRAP_CLAMP},
    [SL_BUILTIN_TEXTURE_DITHER] = {{.shape = SL_IMAGE_3D, .width = 4, .height = 4, .layers = 16},
                                   compute_dither_texel,
                                   SL_WRAP_REPEAT,
                                   SL_FILTER_POINT},
    [SL_BUILTIN_TEXTURE_SPECULAR] = {{.width = HIGHLIGHT_WIDTH,
                                      .height = HIGHLIGHT_HEIGHT,
                                      .layers = 1},
                                     compute_specular_texel,
                                     SL_WRAP_CLAMP},
};

static sl_image *generate_image(sl_arena *arena, const struct pattern *pattern) {
    sl_image layout = pattern->layout;
    layout.format = SL_PIXELS_RGBA32F;
    sl_image *image = sl_image_create(arena, &layout);
    int area = image->width * image->height;
    for (int i = 0; i < area * image->layers; i++) {
        float value = pattern->texel(i % image->width, i % area / image->width, i / area);
        memcpy(image->floats + i * 4, (float[4]){value, value, value, value}, sizeof(float[4]));
    }
    sl_image_update_id(image);
    return image;
}

sl_texture sl_builtin_get_texture(sl_builtin_resources *resources, sl_builtin_texture pattern) {
    if (!resources->patterns[pattern]) {
        resources->patterns[pattern] = generate_image(resources->arena, &patterns[pattern]);
    }
    return (sl_texture){
        .image = resources->patterns[pattern],
        .wrap_u = patterns[pattern].wrap,
        .wrap_v = patterns[pattern].wrap,
        .filter = patterns[pattern].filter,
        .is_data = true,
        .no_mips = true,
    };
}

/* A square spanning origin + u * right + v * up, which is seen from the front with them so. */
typedef struct quad {
    vec3s origin, right, up;
} quad;

static const quad fullscreen_quad = {{{0, 0, 0}}, {{1, 0, 0}}, {{0, 1, 0}}};

/* Front, back, left, right, up and down, as seen from inside. */
static const quad sky_quads[6] = {
    {{{-1, -1, 1}}, {{2, 0, 0}}, {{0, 2, 0}}}, {{{1, -1, -1}}, {{-2, 0, 0}}, {{0, 2, 0}}},
    {{{1, -1, 1}}, {{0, 0, -2}}, {{0, 2, 0}}}, {{{-1, -1, -1}}, {{0, 0, 2}}, {{0, 2, 0}}},
    {{{-1, 1, 1}}, {{2, 0, 0}}, {{0, 0, -2}}}, {{{-1, -1, -1}}, {{2, 0, 0}}, {{0, 0, 2}}},
};

static const struct shape {
    const quad *quads;
    uint32_t quad_count, cell_count;
    bool is_spherical, is_triangle;
} shapes[SL_BUILTIN_MESH_COUNT] = {
    [SL_BUILTIN_MESH_FULLSCREEN] = {&fullscreen_quad, 1, 1},
    [SL_BUILTIN_MESH_TRIANGLE] = {&fullscreen_quad, 1, 1, .is_triangle = true},
    [SL_BUILTIN_MESH_SKY_BOX] = {sky_quads, 6, 1},
    /* Fine enough for skies that are computed for each vertex. */
    [SL_BUILTIN_MESH_SKY_SPHERE] = {sky_quads, 6, 16, true},
};

static void add_quad(sl_mesh *mesh, const struct shape *shape, const quad *face) {
    uint32_t side = shape->cell_count + 1;
    vec3s facing = glms_vec3_normalize(glms_vec3_cross(face->up, face->right));
    for (uint32_t y = 0; y < side; y++) {
        for (uint32_t x = 0; x < side; x++) {
            float u = (float)x / shape->cell_count;
            float v = (float)y / shape->cell_count;
            vec3s flat =
                glms_vec3_muladds(face->right, u, glms_vec3_muladds(face->up, v, face->origin));
            vec3s direction = glms_vec3_normalize(flat);
            uint32_t vertex_index = mesh->vertex_count++;
            mesh->positions[vertex_index] = shape->is_spherical ? direction : flat;
            mesh->normals[vertex_index] =
                shape->is_spherical ? glms_vec3_negate(direction) : facing;
            mesh->tangents[vertex_index] = glms_vec4(glms_vec3_normalize(face->right), -1);
            mesh->uvs[0][vertex_index] =
                shape->is_spherical ? glms_vec4(direction, 1) : (vec4s){{u, v, 0, 1}};
            if (x < shape->cell_count && y < shape->cell_count) {
                uint32_t cell[] = {vertex_index, vertex_index + side,     vertex_index + side + 1,
                                   vertex_index, vertex_index + side + 1, vertex_index + 1};
                memcpy(mesh->indices + mesh->index_count, cell, sizeof cell);
                mesh->index_count += SL_COUNT(cell);
            }
        }
    }
}

static sl_mesh *build_mesh(sl_arena *arena, const struct shape *shape) {
    size_t vertex_count = shape->quad_count * (shape->cell_count + 1) * (shape->cell_count + 1);
    uint32_t quad_index_count = shape->cell_count * shape->cell_count * 6;
    sl_mesh *mesh = SL_NEW(arena, sl_mesh);
    mesh->positions = SL_NEW_ARRAY(arena, vec3s, vertex_count);
    mesh->normals = SL_NEW_ARRAY(arena, vec3s, vertex_count);
    mesh->tangents = SL_NEW_ARRAY(arena, vec4s, vertex_count);
    mesh->uvs[0] = SL_NEW_ARRAY(arena, vec4s, vertex_count);
    mesh->indices = SL_NEW_ARRAY(arena, uint32_t, shape->quad_count * quad_index_count);
    for (uint32_t i = 0; i < shape->quad_count; i++) {
        if (!shape->is_spherical) {
            SL_PUSH(arena, &mesh->submeshes, (sl_submesh){mesh->index_count, quad_index_count});
        }
        add_quad(mesh, shape, &shape->quads[i]);
    }
    if (shape->is_triangle) {
        memcpy(mesh->indices, (uint32_t[]){0, 1, 2}, sizeof(uint32_t[3]));
        mesh->index_count = mesh->submeshes.items[0].index_count = 3;
    }
    sl_mesh_finalize(arena, mesh);
    return mesh;
}

const sl_mesh *sl_builtin_get_mesh(sl_builtin_resources *resources, sl_builtin_mesh shape) {
    if (!resources->meshes[shape]) {
        resources->meshes[shape] = build_mesh(resources->arena, &shapes[shape]);
    }
    return resources->meshes[shape];
}

const sl_material *sl_builtin_get_material(sl_builtin_resources *resources,
                                           sl_internal_shader shader, sl_diags *diags) {
    static const char *const paths[SL_SHADER_COUNT] = {
        [SL_SHADER_ERROR] = SL_EMBEDDED_ROOT "/builtin/internal/Error.shader",
        [SL_SHADER_DEBUG_VIEWS] = SL_EMBEDDED_ROOT "/builtin/internal/DebugViews.shader",
        [SL_SHADER_DEPTH_NORMALS] = SL_EMBEDDED_ROOT "/builtin/internal/DepthNormals.shader",
        [SL_SHADER_SHADOW_MASK] = SL_EMBEDDED_ROOT "/builtin/internal/ShadowMask.shader",
        [SL_SHADER_DEFERRED_SHADING] = SL_EMBEDDED_ROOT "/builtin/internal/DeferredShading.shader",
        [SL_SHADER_DEFERRED_REFLECTIONS] =
            SL_EMBEDDED_ROOT "/builtin/internal/DeferredReflections.shader",
        [SL_SHADER_PREPASS_LIGHTING] = SL_EMBEDDED_ROOT "/builtin/internal/PrePassLighting.shader",
        [SL_SHADER_URP_COOKIE_ATLAS] = SL_EMBEDDED_ROOT "/urp/internal/CookieAtlas.shader",
        [SL_SHADER_URP_POST_PROCESSING] = SL_EMBEDDED_ROOT "/urp/internal/PostProcessing.shader",
        [SL_SHADER_URP_SCREEN_SHADOWS] = SL_EMBEDDED_ROOT "/urp/internal/ScreenSpaceShadows.shader",
    };
    if (!resources->materials[shader]) {
        sl_shader *loaded =
            sl_shader_load(resources->library, &(sl_read_desc){.path = paths[shader]}, diags);
        resources->materials[shader] = loaded ? sl_material_create(resources->arena, loaded) : NULL;
    }
    return resources->materials[shader];
}
