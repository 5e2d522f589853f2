/* compressed_mesh.h: the vertices of a Mesh asset that was saved with Mesh Compression. */
#pragma once

#include "assets/model/skin.h"
#include "assets/unity/node.h"

typedef struct sl_decompressed_mesh {
    sl_str index_buffer;       /* as m_IndexBuffer would be */
    sl_bone_weights *weights;  /* one for each vertex; or NULL */
    const char *corrupt_field; /* NULL on success */
} sl_decompressed_mesh;

/* Fills in the vertex count and attributes of `mesh` from an m_CompressedMesh, in `arena`.
 * `index_size` is 2 or 4 bytes. */
sl_decompressed_mesh sl_mesh_decompress(sl_arena *arena, const sl_unity_node *compressed,
                                        size_t index_size, sl_mesh *mesh);
