/* scene_reader.h: the state shared by the readers of a Unity scene's components. */
#pragma once

#include "assets/unity/hierarchy.h"
#include "assets/unity/settings.h"

/* A SpriteMask is drawn before and after the renderers in its range. */
typedef enum sl_mask_draw { SL_MASK_DRAW_NONE, SL_MASK_DRAW_BEGIN, SL_MASK_DRAW_END } sl_mask_draw;

/* A component that became one of the scene's objects. */
typedef struct sl_unity_renderer {
    sl_entity *entity;
    const sl_hierarchy_node *node;
    int object_index;
    sl_mask_draw mask_draw;
} sl_unity_renderer;

typedef struct sl_unity_reader {
    sl_project *project;
    sl_scene *scene;
    sl_entities entities;
    sl_quality quality;
    sl_entity *render_settings, *lightmap_settings; /* or NULL */
    const sl_unity_node *lighting_data;             /* or NULL */
    sl_entity *camera;                              /* the main one; or NULL */
    SL_LIST(sl_unity_renderer) renderers;
    sl_entities lights; /* one for each light that was added */
    sl_map sprite_materials, sprite_meshes;
    const sl_unity_node *pipeline_asset; /* URP's; or NULL */
    sl_map urp_renderers;
} sl_unity_reader;

/* Reads one component, which is enabled and whose object `node` is active. */
typedef void sl_component_reader(sl_unity_reader *r, sl_entity *component, sl_hierarchy_node *node);

/* Calls `read` for each active component of a class, in file order. */
void sl_unity_read_components(sl_unity_reader *r, sl_unity_class class, sl_component_reader *read);

/* cameras.c */
void sl_unity_read_cameras(sl_unity_reader *r);
/* The fields that a camera and a reflection probe have in common. */
sl_camera sl_unity_read_viewpoint(const sl_unity_node *fields, const sl_hierarchy_node *node,
                                  bool is_orthographic);

/* environment.c */
void sl_unity_read_environment(sl_unity_reader *r); /* ambient light, fog and the sky */
sl_component_reader sl_unity_read_reflection_probe;

/* lighting_data.c */
void sl_unity_load_lighting_data(sl_unity_reader *r);   /* sets each entity's `baked_data` */
void sl_unity_apply_baked_lighting(sl_unity_reader *r); /* after the objects and lights are read */
/* Whether the scene uses Auto Generate, whose results Unity does not save in the project. */
bool sl_unity_bakes_on_open(sl_unity_reader *r);

/* line_renderers.c */
sl_component_reader sl_unity_read_line_renderer;

/* lights.c */
sl_component_reader sl_unity_read_light;

/* projectors.c */
sl_component_reader sl_unity_read_projector; /* after the renderers */

/* renderers.c */
sl_component_reader sl_unity_select_lod, sl_unity_read_mesh_renderer;
/* Gives the node's object (created with its ancestors if needed) the mesh and the settings that
 * all renderers have, but no materials. The result is valid until the next object is added. */
sl_object *sl_unity_add_renderer(sl_unity_reader *r, sl_entity *renderer, sl_hierarchy_node *node,
                                 const sl_mesh *mesh);

void sl_unity_read_materials(sl_unity_reader *r, sl_entity *renderer, sl_object *object);

/* sorting.c: folds sorting layers and groups into each object's `sorting_order`. */
void sl_unity_apply_sorting(sl_unity_reader *r);

/* sprite_renderers.c */
sl_component_reader sl_unity_read_sprite_renderer, sl_unity_read_sprite_mask,
    sl_unity_read_tilemap_renderer;

/* skipped_features.c */
void sl_unity_find_skipped_features(sl_unity_reader *r);
void sl_unity_find_image_effects(sl_unity_reader *r,
                                 const sl_hierarchy_node *node); /* of a camera */
