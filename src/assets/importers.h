/* importers.h: the table of file types, and the functions that import each. */
#pragma once

#include "assets/loader.h"

/* A GUID search tries the expected kind first, then the following ones in this order. */
typedef enum sl_asset_kind {
    SL_KIND_SHADER,
    SL_KIND_MATERIAL,
    SL_KIND_TEXTURE,
    SL_KIND_PREFAB,
    SL_KIND_MODEL,
    SL_KIND_OTHER,
    SL_KIND_SCRIPT,
    SL_KIND_COUNT
} sl_asset_kind;

/* Each function is optional, and on failure leaves an error in the loader's `diags`, located at
 * `reference_span` if it concerns the entire file. A file is a command-line input if its importer
 * has any of them but `import_texture`. */
typedef struct sl_importer {
    const char *extensions; /* lowercase, each with its dot and a following space */
    sl_asset_kind kind;
    sl_shader *(*import_shader)(sl_loader *loader, const char *path, sl_span reference_span);
    /* Adds the material to the scene's `materials`. */
    sl_material *(*import_material)(sl_loader *loader, const char *path, sl_span reference_span);
    /* For a file that stores its own sampler state. sl_load_image decodes image files. */
    sl_texture (*import_texture)(sl_loader *loader, const char *path, sl_span reference_span);
    /* Appends a hierarchy, with its materials, under the object `parent_index` (-1 for none). */
    bool (*import_objects)(sl_loader *loader, const char *path, sl_span reference_span,
                           int parent_index);
    /* Fills the loader's empty scene. Without a camera, the caller frames the objects. */
    bool (*import_scene)(sl_loader *loader, const char *path, bool *has_camera);
} sl_importer;

/* By extension, in any letter case. An unknown one gives SL_KIND_OTHER with no functions. */
const sl_importer *sl_importer_get(sl_str path);

sl_asset_kind sl_asset_kind_from_path(sl_str path);

/* The extensions of command-line inputs, separated by spaces. */
const char *sl_importer_list_input_extensions(sl_arena *arena);
