/* project.h: one load from a Unity project: its files, and the references between them. */
#pragma once

#include "assets/unity/guid_index.h"
#include "assets/unity/serialized_file.h"

/* In the order of their names in the [skipped] warning. */
#define SL_SKIPPED_FEATURES(X)                                                                     \
    X(SL_SKIP_SCRIPTS, "scripts")                                                                  \
    X(SL_SKIP_2D_LIGHTS, "2D lights")                                                              \
    X(SL_SKIP_ANIMATION, "animation")                                                              \
    X(SL_SKIP_AREA_LIGHTS, "area lights")                                                          \
    X(SL_SKIP_BAKED_LIGHTING, "baked lighting")                                                    \
    X(SL_SKIP_BILLBOARDS, "billboards")                                                            \
    X(SL_SKIP_BLEND_SHAPES, "blend shapes")                                                        \
    X(SL_SKIP_CLOTH, "cloth")                                                                      \
    X(SL_SKIP_DEFERRED, "deferred shading")                                                        \
    X(SL_SKIP_FLARES, "halos and flares")                                                          \
    X(SL_SKIP_LIGHT_PROBES, "light probes")                                                        \
    X(SL_SKIP_CAMERAS, "other cameras")                                                            \
    X(SL_SKIP_PARTICLES, "particles")                                                              \
    X(SL_SKIP_POST_PROCESSING, "post-processing")                                                  \
    X(SL_SKIP_PROJECTORS, "projectors")                                                            \
    X(SL_SKIP_RENDERER_FEATURES, "renderer features")                                              \
    X(SL_SKIP_RENDER_TEXTURES, "render textures")                                                  \
    X(SL_SKIP_SPRITES, "sprites")                                                                  \
    X(SL_SKIP_TERRAIN, "terrain")                                                                  \
    X(SL_SKIP_TEXT_MESHES, "text meshes")                                                          \
    X(SL_SKIP_LINES, "trails and lines")                                                           \
    X(SL_SKIP_UI, "UI")                                                                            \
    X(SL_SKIP_VIDEO, "video")                                                                      \
    X(SL_SKIP_VIEWPORT, "viewport")

#define SL_SKIPPED_ENUMERATOR(constant, name) constant,
typedef enum sl_skipped_feature { SL_SKIPPED_FEATURES(SL_SKIPPED_ENUMERATOR) } sl_skipped_feature;

typedef struct sl_project {
    sl_loader *loader;
    sl_diags *diags;  /* moved to the loader by sl_project_close */
    sl_arena *arena;  /* ends with the load; what the scene keeps goes in the scene's */
    const char *path; /* of the file being loaded */
    const char *root;
    sl_guid_index *guid_index; /* use sl_project_get_guid_index */
    sl_map files;              /* by path */
    sl_map paths;              /* by GUID */
    sl_map cache;              /* see sl_project_get_cache_entry */
    uint32_t skipped_features; /* bit N is sl_skipped_feature N */
    bool has_failed; /* the file at `path` cannot be used, so no error becomes a warning */
} sl_project;

sl_project sl_project_open(sl_loader *loader, const char *path);

/* Waits for images, and reports the skipped features. As Unity draws what it can, the [not-found]
 * and [unsupported] errors in `diags` reach the loader as warnings. */
void sl_project_close(sl_project *project);

void sl_project_skip_feature(sl_project *project, sl_skipped_feature feature);
sl_guid_index *sl_project_get_guid_index(sl_project *project);

/* An asset file, or a model as the prefab that Unity makes of it. NULL on failure. */
sl_serialized_file *sl_project_load_file(sl_project *project, const char *path,
                                         sl_span reference_span);

/* The import settings beside `path`; NULL if there are none. */
const sl_unity_node *sl_project_load_meta(sl_project *project, const char *path,
                                          const char *importer);

/* The target of a {fileID, guid}. */
typedef struct sl_unity_reference {
    int64_t id;       /* 0 if it is null, or leads to no file */
    const char *path; /* NULL for one of Unity's built-in assets */
    sl_span at;
    const char *description; /* such as "the mesh of 'Ball'", for errors */
} sl_unity_reference;

/* If no file has the GUID, that is an error. `node` may be NULL. */
sl_unity_reference sl_project_resolve(sl_project *project, const sl_unity_node *node,
                                      sl_asset_kind kind, const char *description);

/* The object that a reference into a file leads to; NULL, with an error, if there is none. */
sl_unity_object *sl_project_load_object(sl_project *project, const sl_unity_reference *reference);

/* The imported form of a referenced object, so that it is imported once. */
typedef struct sl_import_cache_entry {
    bool is_loaded;
    union {
        sl_material *material;
        const sl_model_node *mesh;
        sl_value *texture;
        struct sl_sprite *sprite;
    };
} sl_import_cache_entry;

sl_import_cache_entry *sl_project_get_cache_entry(sl_project *project,
                                                  const sl_unity_reference *reference,
                                                  sl_asset_kind kind);
