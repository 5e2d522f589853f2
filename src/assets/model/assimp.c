/* Reads Collada, PLY, STL and 3DS files through assimp, without its post-processing, which is slow
 * and differs from Unity's. */
#include "assets/model/model_job.h"
#include "assets/model/text_encoding.h"
#include "base/binary_reader.h"
#include "platform/dynamic_library.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/scene.h>

#define ASSIMP_FUNCTIONS(X)                                                                        \
    X(aiCreatePropertyStore)                                                                       \
    X(aiSetImportPropertyInteger)                                                                  \
    X(aiImportFileExWithProperties)                                                                \
    X(aiGetErrorString)                                                                            \
    X(aiGetMaterialString)                                                                         \
    X(aiGetMaterialColor)

#define FUNCTION(name) SL_FUNCTION(name);
#define SYMBOL(name) SL_SYMBOL(assimp_api, name),

typedef struct assimp_api {
    ASSIMP_FUNCTIONS(FUNCTION)
} assimp_api;

static size_t read_file(struct aiFile *file, char *out, size_t size, size_t count) {
    sl_binary_reader *cursor = (sl_binary_reader *)file->UserData;
    count = size ? SL_MIN(count, sl_binary_get_remaining(cursor) / size) : 0;
    memcpy(out, sl_binary_read_bytes(cursor, size * count).data, size * count);
    return count;
}

static size_t get_file_offset(struct aiFile *file) {
    return ((const sl_binary_reader *)file->UserData)->offset;
}

static size_t get_file_size(struct aiFile *file) {
    return ((const sl_binary_reader *)file->UserData)->bytes.length;
}

static enum aiReturn seek_file(struct aiFile *file, size_t offset, enum aiOrigin origin) {
    sl_binary_reader *cursor = (sl_binary_reader *)file->UserData;
    offset += origin == aiOrigin_CUR ? cursor->offset : 0;
    offset += origin == aiOrigin_END ? cursor->bytes.length : 0;
    if (offset > cursor->bytes.length) {
        return aiReturn_FAILURE;
    }
    cursor->offset = offset;
    return aiReturn_SUCCESS;
}

typedef struct importer {
    const sl_model_job *job;
    assimp_api api;
    sl_str bytes;
    const struct aiScene *in;
    sl_imported_model *out;
    sl_map meshes;     /* sl_imported_mesh, by a node's list of assimp's meshes */
    sl_map node_index; /* int, by name */
    size_t triangle_count;
} importer;

/* These formats refer to no other file but textures, which assimp does not open. */
static struct aiFile *open_file(struct aiFileIO *io, const char *name, const char *mode) {
    (void)mode;
    importer *im = (importer *)io->UserData;
    if (strcmp(name, im->job->path) != 0) {
        return NULL;
    }
    sl_binary_reader *cursor = SL_NEW(im->job->scratch, sl_binary_reader);
    cursor->bytes = im->bytes;
    struct aiFile *file = SL_NEW(im->job->scratch, struct aiFile);
    *file = (struct aiFile){.ReadProc = read_file,
                            .TellProc = get_file_offset,
                            .FileSizeProc = get_file_size,
                            .SeekProc = seek_file,
                            .UserData = (aiUserData)cursor};
    return file;
}

static void close_file(struct aiFileIO *io, struct aiFile *file) {
    (void)io;
    (void)file;
}

static mat4s convert_assimp_matrix(struct aiMatrix4x4 rows) {
    mat4s matrix;
    memcpy(&matrix, &rows, sizeof matrix);
    return glms_mat4_transpose(matrix);
}

static vec3s convert_assimp_vector(struct aiVector3D v) {
    return (vec3s){{v.x, v.y, v.z}};
}

static void add_corner(sl_imported_mesh *out, const struct aiMesh *in, uint32_t index) {
    uint32_t corner = out->corner_count++;
    out->corner_points[corner] = out->point_count + index;
    if (out->normals) {
        out->normals[corner] = convert_assimp_vector(in->mNormals[index]);
    }
    if (out->colors) {
        struct aiColor4D c =
            in->mColors[0] ? in->mColors[0][index] : (struct aiColor4D){1, 1, 1, 1};
        out->colors[corner] = (vec4s){{c.r, c.g, c.b, c.a}};
    }
    for (int set = 0; set < SL_UV_SET_COUNT; set++) {
        if (in->mTextureCoords[set]) {
            out->uvs[set][corner] =
                glms_vec2(convert_assimp_vector(in->mTextureCoords[set][index]));
        }
    }
}

static bool add_polygons(const importer *im, sl_imported_mesh *out, const struct aiMesh *in,
                         uint32_t material) {
    for (const struct aiFace *face = in->mFaces; face < in->mFaces + in->mNumFaces; face++) {
        if (face->mNumIndices < 3) {
            continue;
        }
        sl_imported_polygon polygon = {out->corner_count, face->mNumIndices, material};
        SL_PUSH(im->job->scratch, &out->polygons, polygon);
        for (uint32_t i = 0; i < face->mNumIndices; i++) {
            if (!face->mIndices || face->mIndices[i] >= in->mNumVertices) {
                sl_model_job_fail(im->job, SL_E_FORMAT,
                                  "a face has a vertex index that is out of range");
                return false;
            }
            add_corner(out, in, face->mIndices[i]);
        }
    }
    return true;
}

/* Each of a node's meshes lists the bones again. */
static void add_bones(const importer *im, sl_imported_mesh *out, const struct aiMesh *in,
                      sl_map *known) {
    sl_arena *arena = im->job->scratch;
    for (uint32_t i = 0; i < in->mNumBones; i++) {
        const struct aiBone *from = in->mBones[i];
        sl_str name = sl_str_from_cstring(from->mName.data);
        const int *node = sl_map_get(&im->node_index, name);
        sl_imported_bone *bone = sl_map_get(known, name);
        if (node && !bone) {
            SL_PUSH(arena, &out->bones,
                    (sl_imported_bone){*node, convert_assimp_matrix(from->mOffsetMatrix)});
            bone = &out->bones.items[out->bones.count - 1];
            sl_map_put(arena, known, name, bone);
        }
        for (uint32_t j = 0; bone && from->mWeights && j < from->mNumWeights; j++) {
            struct aiVertexWeight weight = from->mWeights[j];
            if (weight.mVertexId < in->mNumVertices) {
                SL_PUSH(arena, &bone->weights,
                        (sl_imported_weight){out->point_count + weight.mVertexId, weight.mWeight});
            }
        }
    }
}

/* Allocates every attribute that any of a node's meshes has. NULL beyond the triangle limit. */
static sl_imported_mesh *allocate_mesh(importer *im, const struct aiNode *node) {
    sl_arena *arena = im->job->scratch;
    size_t points = 0;
    size_t corners = 0;
    size_t polygons = 0;
    size_t bones = 0;
    bool has_normals = true;
    for (uint32_t i = 0; i < node->mNumMeshes; i++) {
        const struct aiMesh *in = im->in->mMeshes[node->mMeshes[i]];
        for (uint32_t j = 0; j < in->mNumFaces; j++) {
            uint32_t count = in->mFaces[j].mNumIndices;
            corners += count;
            im->triangle_count += SL_MAX(count, 3) - 2;
            has_normals = has_normals && (in->mNormals || count < 3);
        }
        points += in->mNumVertices;
        polygons += in->mNumFaces;
        bones += in->mNumBones;
        if (!sl_model_job_check_triangle_count(im->job, SL_MAX(im->triangle_count, points / 3))) {
            return NULL;
        }
    }
    sl_imported_mesh *out = SL_NEW(arena, sl_imported_mesh);
    out->points = SL_NEW_ARRAY(arena, vec3s, points);
    out->corner_points = SL_NEW_ARRAY(arena, uint32_t, corners);
    out->normals = has_normals ? SL_NEW_ARRAY(arena, vec3s, corners) : NULL;
    SL_RESERVE(arena, &out->polygons, polygons);
    SL_RESERVE(arena, &out->bones, bones); /* so that they do not move */
    for (uint32_t i = 0; i < node->mNumMeshes; i++) {
        const struct aiMesh *in = im->in->mMeshes[node->mMeshes[i]];
        if (in->mColors[0] && !out->colors) {
            out->colors = SL_NEW_ARRAY(arena, vec4s, corners);
        }
        for (int set = 0; set < SL_UV_SET_COUNT; set++) {
            if (in->mTextureCoords[set] && !out->uvs[set]) {
                out->uvs[set] = SL_NEW_ARRAY(arena, vec2s, corners);
            }
        }
    }
    return out;
}

static void add_materials(const importer *im) {
    sl_arena *arena = im->job->scratch;
    for (uint32_t i = 0; i < im->in->mNumMaterials; i++) {
        struct aiString name = {0};
        struct aiString texture = {0};
        struct aiColor4D color = {1, 1, 1, 1};
        im->api.aiGetMaterialString(im->in->mMaterials[i], AI_MATKEY_NAME, &name);
        im->api.aiGetMaterialString(im->in->mMaterials[i], AI_MATKEY_TEXTURE_DIFFUSE(0), &texture);
        im->api.aiGetMaterialColor(im->in->mMaterials[i], AI_MATKEY_COLOR_DIFFUSE, &color);
        sl_model_material material = {sl_strdup(arena, name.data)};
        sl_model_material_set_vector(arena, &material, "_Color",
                                     (vec4s){{color.r, color.g, color.b, color.a}});
        if (texture.length) {
            sl_model_material_set_texture(arena, &material, "_MainTex",
                                          (sl_model_texture){sl_strdup(arena, texture.data)},
                                          SL_IDENTITY_TILING);
        }
        SL_PUSH(arena, &im->out->materials, material);
    }
}

static uint32_t get_or_add_material_slot(const importer *im, sl_imported_node *node, uint32_t index,
                                         sl_map *slots) {
    sl_arena *arena = im->job->scratch;
    uint32_t *slot = sl_map_get(slots, SL_KEY_OF(index));
    if (!slot) {
        slot = SL_NEW(arena, uint32_t);
        *slot = (uint32_t)node->materials.count;
        sl_map_put_copy(arena, slots, SL_KEY_OF(index), slot);
        SL_PUSH(arena, &node->materials, SL_MIN(index, im->in->mNumMaterials));
    }
    return *slot;
}

/* assimp has a mesh for each material; a node's become one again. */
static bool add_mesh(importer *im, const struct aiNode *from, sl_imported_node *node) {
    sl_str key = {(const char *)from->mMeshes, from->mNumMeshes * sizeof *from->mMeshes};
    const sl_imported_node *first = sl_map_get(&im->meshes, key);
    if (first) {
        node->mesh = first->mesh;
        node->materials = first->materials;
        return true;
    }
    sl_map_put(im->job->scratch, &im->meshes, key, node);
    sl_imported_mesh *out = node->mesh = allocate_mesh(im, from);
    sl_map materials = {0};
    sl_map bones = {0};
    for (uint32_t i = 0; out && i < from->mNumMeshes; i++) {
        const struct aiMesh *in = im->in->mMeshes[from->mMeshes[i]];
        if (!add_polygons(im, out, in,
                          get_or_add_material_slot(im, node, in->mMaterialIndex, &materials))) {
            return false;
        }
        add_bones(im, out, in, &bones);
        for (uint32_t j = 0; j < in->mNumVertices; j++) {
            out->points[out->point_count++] = convert_assimp_vector(in->mVertices[j]);
        }
    }
    return out != NULL;
}

/* A node yet to be read, with what the nodes above it have gathered for it. */
typedef struct pending {
    const struct aiNode *from;
    sl_imported_node node;
} pending;

typedef SL_LIST(pending) pending_node_list;

static sl_imported_node create_child_node(int parent, mat4s local) {
    return (sl_imported_node){.parent = parent, .local = local, .geometric = GLMS_MAT4_IDENTITY};
}

static void push_children(sl_arena *arena, pending_node_list *stack, const struct aiNode *from,
                          sl_imported_node start) {
    for (uint32_t i = from->mNumChildren; i-- > 0;) {
        SL_PUSH(arena, stack, (pending){from->mChildren[i], start});
    }
}

static bool add_nodes(importer *im) {
    sl_arena *arena = im->job->scratch;
    const struct aiNode *root = im->in->mRootNode;
    pending_node_list stack = {0};
    if (root->mNumMeshes) {
        SL_PUSH(arena, &stack, (pending){root, create_child_node(-1, GLMS_MAT4_IDENTITY)});
    } else {
        push_children(arena, &stack, root,
                      create_child_node(-1, convert_assimp_matrix(root->mTransformation)));
    }
    SL_LIST(const struct aiNode *) sources = {0};
    while (stack.count) {
        pending next = stack.items[--stack.count];
        next.node.local =
            glms_mat4_mul(next.node.local, convert_assimp_matrix(next.from->mTransformation));
        const char *name = next.from->mName.data;
        next.node.name = sl_strdup(arena, name);
        int *index = SL_NEW(arena, int);
        *index = (int)sources.count;
        sl_map_put(arena, &im->node_index, sl_str_from_cstring(name), index);
        SL_PUSH(arena, &sources, next.from);
        SL_PUSH(arena, &im->out->nodes, next.node);
        push_children(arena, &stack, next.from, create_child_node(*index, GLMS_MAT4_IDENTITY));
    }
    for (size_t i = 0; i < sources.count; i++) {
        if (sources.items[i]->mNumMeshes &&
            !add_mesh(im, sources.items[i], &im->out->nodes.items[i])) {
            return false;
        }
    }
    return true;
}

static const struct aiScene *import(importer *im) {
    static const struct {
        const char *name;
        int value;
    } options[] = {
        {AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true},
        {AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, true},
    };
    struct aiPropertyStore *store = im->api.aiCreatePropertyStore();
    for (size_t i = 0; i < SL_COUNT(options); i++) {
        im->api.aiSetImportPropertyInteger(store, options[i].name, options[i].value);
    }
    struct aiFileIO files = {open_file, close_file, (aiUserData)im};
    return im->api.aiImportFileExWithProperties(im->job->path, 0, &files, store);
}

/* assimp skips line break bytes at the start of a binary PLY file's data, so an unused element is
 * inserted before them. */
static sl_str pad_binary_ply(sl_arena *arena, sl_str bytes) {
    static const char header_end[] = "\nend_header";
    const char *first_element =
        sl_starts_with(bytes.data, "ply") ? strstr(bytes.data, "\nelement ") : NULL;
    const char *data = first_element ? strstr(first_element, header_end) : NULL;
    data = data && strstr(bytes.data, "\nformat binary") ? strchr(data + 1, '\n') : NULL;
    if (!data || (data[1] != '\n' && data[1] != '\r')) {
        return bytes;
    }
    data++;
    sl_buf padded = {.arena = arena};
    sl_buf_add_str(&padded, (sl_str){bytes.data, (size_t)(first_element - bytes.data)});
    sl_buf_add(&padded, "\nelement edge 1\nproperty uchar padding");
    sl_buf_add_str(&padded, (sl_str){first_element, (size_t)(data - first_element)});
    sl_buf_add_char(&padded, 'x');
    sl_buf_add_str(&padded, (sl_str){data, bytes.length - (size_t)(data - bytes.data)});
    return sl_buf_to_str(&padded);
}

/* Runs in a child process that then ends, so nothing is released. */
sl_imported_model *sl_assimp_import(const sl_model_job *job) {
    static const sl_library_symbol symbols[] = {ASSIMP_FUNCTIONS(SYMBOL)};
    sl_dynamic_library_desc library = {SL_LIBRARY_ASSIMP, symbols, SL_COUNT(symbols),
                                       SL_E_UNSUPPORTED};
    importer im = {job, .out = SL_NEW(job->scratch, sl_imported_model)};
    if (!sl_dynamic_library_load(&library, &im.api, job->diags)) {
        return NULL;
    }
    im.bytes = pad_binary_ply(job->scratch, sl_text_remove_bom(job->bytes));
    im.in = import(&im);
    if (!im.in) {
        sl_model_job_fail(job, SL_E_FORMAT, "%s", im.api.aiGetErrorString());
        return NULL;
    }
    *im.out = (sl_imported_model){.meters_per_unit = 1, .up_axis = 1};
    add_materials(&im);
    return !im.in->mRootNode || add_nodes(&im) ? im.out : NULL;
}
