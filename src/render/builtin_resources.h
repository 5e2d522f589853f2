/* builtin_resources.h: the textures, meshes and shaders that the engine itself provides, made on
 * first use. */
#pragma once

#include "scene/scene.h"

typedef struct sl_builtin_resources sl_builtin_resources;

sl_builtin_resources *sl_builtin_resources_create(void);
void sl_builtin_resources_destroy(sl_builtin_resources *resources);

/* What an unassigned texture reads as. `name` is its property's default, such as "bump". */
sl_texture sl_builtin_get_default_texture(sl_builtin_resources *resources, const char *name,
                                          sl_image_shape shape);

typedef enum sl_builtin_texture {
    SL_BUILTIN_TEXTURE_FALLOFF,
    SL_BUILTIN_TEXTURE_SPOT,
    SL_BUILTIN_TEXTURE_DITHER,
    SL_BUILTIN_TEXTURE_SPECULAR, /* the specular table of Unity's cheapest lighting model */
    SL_BUILTIN_TEXTURE_COUNT
} sl_builtin_texture;

sl_texture sl_builtin_get_texture(sl_builtin_resources *resources, sl_builtin_texture pattern);

/* A point light's strength at q, the squared distance over the squared range. */
float sl_light_compute_falloff(float q);

typedef enum sl_builtin_mesh {
    SL_BUILTIN_MESH_FULLSCREEN, /* the unit square, with UVs to match */
    SL_BUILTIN_MESH_TRIANGLE,   /* vertices 0, 1 and 2, for programs that read only SV_VertexID */
    SL_BUILTIN_MESH_SKY_BOX,    /* a submesh for each pass of a six-sided skybox */
    SL_BUILTIN_MESH_SKY_SPHERE, /* its UVs are directions */
    SL_BUILTIN_MESH_COUNT
} sl_builtin_mesh;

const sl_mesh *sl_builtin_get_mesh(sl_builtin_resources *resources, sl_builtin_mesh shape);

typedef enum sl_internal_shader {
    SL_SHADER_ERROR,
    SL_SHADER_DEBUG_VIEWS,
    SL_SHADER_DEPTH_NORMALS,
    SL_SHADER_SHADOW_MASK,
    SL_SHADER_DEFERRED_SHADING,
    SL_SHADER_DEFERRED_REFLECTIONS,
    SL_SHADER_PREPASS_LIGHTING,
    SL_SHADER_URP_COOKIE_ATLAS,
    SL_SHADER_URP_POST_PROCESSING,
    SL_SHADER_URP_SCREEN_SHADOWS,
    SL_SHADER_COUNT
} sl_internal_shader;

const sl_material *sl_builtin_get_material(sl_builtin_resources *resources,
                                           sl_internal_shader shader, sl_diags *diags);
