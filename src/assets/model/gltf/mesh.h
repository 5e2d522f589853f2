/* mesh.h: joins the primitives of a glTF mesh into one imported mesh. */
#pragma once

#include "assets/model/gltf/document.h"

/* Counted from the accessors' sizes, without decoding anything. */
size_t sl_gltf_count_triangles(sl_gltf *gltf, const sl_json *mesh);

/* Sets the `mesh` and `materials` of `node`. A primitive without a material gets the index after
 * the file's last. The bones' `node` is left for the caller. `skin` and `weights` may be NULL. */
void sl_gltf_read_mesh(sl_gltf *gltf, const sl_json *mesh, const sl_json *skin,
                       const sl_json *weights, sl_imported_node *node);
