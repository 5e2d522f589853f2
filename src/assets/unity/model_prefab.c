#include "assets/unity/model_prefab.h"

#include "assets/model_objects.h"
#include "assets/unity/builtin.h"
#include "assets/unity/model_ids.h"
#include "assets/unity/texture.h"

#include <inttypes.h>
#include <string.h>

enum { MAX_PATH_LENGTH = 4096 }; /* of a node; ids below a longer one are wrong but harmless */

enum { EMPTY_MESH_ID = 1 };

typedef struct node_ids {
    const char *name, *path; /* what its ids are derived from */
    int64_t object, transform;
} node_ids;

/* The prefab is written as Unity's YAML, and read back like any other. */
typedef struct builder {
    sl_project *project;
    sl_arena *arena;
    const char *path;
    const sl_unity_node *importer;
    const sl_model *model;
    sl_model_ids *ids;
    node_ids *nodes;
    sl_map materials; /* references as YAML, by the model's name for them */
    sl_buf yaml;
} builder;

static sl_model_import read_import_settings(const sl_unity_node *importer) {
    enum { CALCULATE_NORMALS = 1 };
    const sl_unity_node *meshes = sl_node_find(importer, "meshes");
    const sl_unity_node *tangents = sl_node_find(importer, "tangentSpace");
    return (sl_model_import){
        .scale = sl_node_get_float(meshes, "globalScale", 1),
        /* Before Unity 5 the scale alone did that job, and so was 0.01 by default. */
        .ignore_file_units = !sl_node_get_bool(meshes, "useFileScale", !meshes),
        .compute_normals =
            sl_node_get_integer(tangents, "normalImportMode", 0) == CALCULATE_NORMALS,
        .smoothing_angle = fmaxf(sl_node_get_float(tangents, "normalSmoothAngle", 60), FLT_MIN),
        .preserve_hierarchy = sl_node_get_bool(meshes, "preserveHierarchy", false),
        .bake_axes = sl_node_get_bool(meshes, "bakeAxisConversion", false),
        .swap_uvs = sl_node_get_bool(meshes, "swapUVChannels", false),
    };
}

static void begin_object(builder *b, sl_unity_class class, const char *class_name, int64_t id) {
    sl_buf_printf(&b->yaml, "--- !u!%d &%" PRId64 "\n%s:\n", class, id, class_name);
}

static void begin_component(builder *b, sl_unity_class class, const char *class_name,
                            const node_ids *node) {
    int64_t id = class == SL_CLASS_TRANSFORM
                     ? node->transform
                     : sl_model_ids_allocate(b->ids, class, class_name, node->name, node->path);
    begin_object(b, class, class_name, id);
    sl_buf_printf(&b->yaml, "  m_GameObject: {fileID: %" PRId64 "}\n", node->object);
}

static void add_name(builder *b, const char *name) {
    sl_buf_add(&b->yaml, "  m_Name: \"");
    for (; *name; name++) {
        bool is_plain = (uint8_t)*name >= ' ' && *name != '"' && *name != '\\';
        sl_buf_printf(&b->yaml, is_plain ? "%c" : "\\x%02x", *name);
    }
    sl_buf_add(&b->yaml, "\"\n");
}

static void add_vector(builder *b, const char *key, const float *numbers, size_t count) {
    sl_buf_printf(&b->yaml, "  %s: {", key);
    for (size_t i = 0; i < count; i++) {
        sl_buf_printf(&b->yaml, "%s%c: %.9g", i ? ", " : "", "xyzw"[i], numbers[i]);
    }
    sl_buf_add(&b->yaml, "}\n");
}

static const char *replace_with_underscores(sl_arena *arena, const char *text,
                                            const char *unwanted) {
    char *copy = sl_strdup(arena, text);
    for (char *c = strpbrk(copy, unwanted); c; c = strpbrk(c, unwanted)) {
        *c = '_';
    }
    return copy;
}

static const char *format_reference(builder *b, int64_t id, const char *guid) {
    return sl_format(b->arena, "{fileID: %" PRId64 ", guid: %s}", id, guid);
}

/* Unity looks in a directory of the usual name beside the model, then beside each of its parents.
 * Lower is nearer; INT32_MAX is anywhere else. */
static int compute_search_distance(const builder *b, const char *candidate,
                                   const char *default_directory) {
    const char *directory = sl_path_get_directory(b->arena, candidate);
    if (sl_str_is_nocase(sl_str_from_cstring(sl_path_get_name(directory)), default_directory)) {
        directory = sl_path_get_directory(b->arena, directory);
    }
    const char *way = sl_path_to_relative(b->arena, directory, b->path);
    int distance = 0;
    for (const char *slash = strchr(way, '/'); slash; slash = strchr(slash + 1, '/')) {
        distance++;
    }
    return sl_starts_with(way, "../") ? INT32_MAX : distance;
}

static const char *find_nearest_path(const builder *b, sl_asset_kind kind, const char *stem,
                                     int max_distance) {
    sl_string_list paths = {0};
    sl_guid_index_find_by_name(sl_project_get_guid_index(b->project), kind, stem, b->arena, &paths);
    const char *nearest = NULL;
    for (size_t i = paths.count; i-- > 0;) {
        int distance = compute_search_distance(b, paths.items[i],
                                               kind == SL_KIND_MATERIAL ? "Materials" : "Textures");
        nearest = distance <= max_distance ? paths.items[i] : nearest;
        max_distance = SL_MIN(max_distance, distance);
    }
    return nearest;
}

static const char *find_remapped_material(builder *b, const char *name) {
    SL_EACH_CHILD(entry, sl_node_find(b->importer, "externalObjects")) {
        sl_str guid = sl_node_get_text(entry, "second.guid");
        if (sl_str_is(sl_node_get_text(entry, "first.name"), name) &&
            guid.length == SL_GUID_LENGTH &&
            sl_str_is(sl_node_get_text(entry, "first.type"), "UnityEngine:Material")) {
            return format_reference(b, sl_node_get_integer(entry, "second.fileID", 0),
                                    sl_str_copy(b->arena, guid));
        }
    }
    return NULL;
}

/* Until 2017.2 Unity saved each material of a model as a .mat, and found it again by name. */
static const char *find_extracted_material(builder *b, const char *name, const char *texture) {
    enum { BY_TEXTURE, BY_NAME, BY_MODEL_AND_NAME, BY_TEXTURE_OR_BOTH, NAMING_COUNT };
    enum { MAIN_MATERIAL_ID = 2100000 };
    static const int max_distances[] = {0, INT32_MAX - 1, INT32_MAX};
    const sl_unity_node *settings = sl_node_find(b->importer, "materials");
    if (sl_node_get_bool(settings, "materialLocation", false)) {
        return NULL;
    }
    const char *both = sl_format(b->arena, "%s-%s", sl_path_get_stem(b->arena, b->path), name);
    const char *stems[] = {[BY_TEXTURE] = *texture ? texture : name,
                           [BY_NAME] = name,
                           [BY_MODEL_AND_NAME] = both,
                           [BY_TEXTURE_OR_BOTH] = *texture ? texture : both};
    int max_distance =
        max_distances[sl_node_get_enum(settings, "materialSearch", SL_COUNT(max_distances), 1)];
    /* Unity falls back on the name if it cannot find the texture. */
    const char *tries[] = {stems[sl_node_get_enum(settings, "materialName", NAMING_COUNT, 0)],
                           name};
    for (size_t i = 0; i < SL_COUNT(tries); i++) {
        const char *stem = replace_with_underscores(b->arena, tries[i], "/\\:*?\"<>|");
        const char *path = find_nearest_path(b, SL_KIND_MATERIAL, stem, max_distance);
        const char *guid = path ? sl_guid_read(b->arena, path) : NULL;
        if (guid) {
            return format_reference(b, MAIN_MATERIAL_ID, guid);
        }
    }
    return NULL;
}

static const char *add_embedded_material(builder *b, const char *name, const sl_model_node *node,
                                         size_t slot) {
    int64_t id = sl_model_ids_allocate(b->ids, SL_CLASS_MATERIAL, "Material", name, NULL);
    begin_object(b, SL_CLASS_MATERIAL, "Material", id);
    sl_buf_printf(&b->yaml, "  node: %td\n  slot: %zu\n", node - b->model->nodes.items, slot);
    return format_reference(b, id, "");
}

static const char *get_texture_stem(sl_arena *arena, const char *file_name) {
    return sl_path_get_stem(arena, sl_path_join(arena, "", file_name));
}

/* Unity finds a model's textures by name anywhere in the project. */
static bool find_project_texture(const void *context, const char *name, sl_value *value) {
    const builder *b = context;
    const char *path =
        *name ? find_nearest_path(b, SL_KIND_TEXTURE, get_texture_stem(b->arena, name), INT32_MAX)
              : NULL;
    if (!path || !sl_path_exists(path)) {
        return false;
    }
    sl_span span = {sl_copy(b->arena, &(sl_source){.path = b->path}, 1, sizeof(sl_source))};
    sl_unity_reference reference = {sl_unity_get_main_texture_id(NULL), path, span,
                                    "the model's texture"};
    sl_unity_load_texture_deferred(b->project, &reference, value);
    return true;
}

sl_material *sl_model_prefab_load_material(sl_project *project, sl_unity_object *object) {
    const sl_unity_node *fields = sl_unity_object_get_fields(object);
    const sl_model_node *node =
        &object->file->model->nodes.items[sl_node_get_integer(fields, "node", 0)];
    builder b = {.project = project, .arena = project->arena, .path = object->file->path};
    return sl_load_model_material(project->loader, b.path,
                                  node->materials.items[sl_node_get_integer(fields, "slot", 0)],
                                  find_project_texture, &b);
}

static const char *get_material_reference(builder *b, const sl_model_node *node, size_t slot) {
    const sl_unity_node *mode = sl_node_find_either(b->importer, "materials.materialImportMode",
                                                    "materials.importMaterials");
    const sl_model_material *material = node->materials.items[slot];
    const char *name = material->name;
    const char *reference = sl_map_get(&b->materials, sl_str_from_cstring(name));
    if (reference) {
        return reference;
    }
    if (sl_node_get_bool(mode, "", true)) {
        const char *unnamed = sl_ends_with_nocase(b->path, ".obj") ? "defaultMat" : "No Name";
        const char *shown = *name ? name : unnamed;
        const sl_model_property *main_texture = sl_model_material_find(material, "_MainTex");

        const char *file =
            main_texture && main_texture->texture.name ? main_texture->texture.name : "";
        const char *texture = *file ? get_texture_stem(b->arena, file) : "";
        reference = find_remapped_material(b, shown);
        reference = reference ? reference : find_extracted_material(b, shown, texture);
        reference = reference ? reference : add_embedded_material(b, shown, node, slot);
    } else {
        reference = format_reference(b, SL_BUILTIN_DEFAULT_MATERIAL, SL_BUILTIN_GUID);
    }
    sl_map_put(b->arena, &b->materials, sl_str_from_cstring(name), (void *)reference);
    return reference;
}

/* Unity shows one at a time of the nodes named "..._LOD0", "..._LOD1" and so on. */
static bool is_lower_lod(const char *name) {
    const char *suffix = strrchr(name, '_');
    return suffix && sl_starts_with(suffix, "_LOD") && suffix[4] >= '1' && suffix[4] <= '9';
}

/* Unity's names for the groups of an OBJ file have no spaces. */
static const char *get_imported_name(const builder *b, const char *name) {
    return sl_ends_with_nocase(b->path, ".obj") ? replace_with_underscores(b->arena, name, " ")
                                                : name;
}

static void add_renderer(builder *b, size_t index) {
    const sl_model_node *node = &b->model->nodes.items[index];
    sl_buf materials = {.arena = b->arena};
    for (size_t i = 0; i < node->materials.count; i++) {
        sl_buf_printf(&materials, "%s, ", get_material_reference(b, node, i));
    }
    int64_t mesh = sl_model_ids_allocate(b->ids, SL_CLASS_MESH, "Mesh",
                                         get_imported_name(b, node->mesh_name), NULL);
    begin_object(b, SL_CLASS_MESH, "Mesh", mesh);
    sl_buf_printf(&b->yaml, "  node: %zu\n", index);

    /* With no rig, Unity imports a skinned mesh as a plain one. */
    bool has_bones = node->skin && sl_node_get_bool(b->importer, "animationType", true);
    bool is_skinned =
        has_bones || (node->blend_shapes.count &&
                      sl_node_get_bool(b->importer, "meshes.importBlendShapes", true));
    begin_component(b, is_skinned ? SL_CLASS_SKINNED_RENDERER : SL_CLASS_MESH_FILTER,
                    is_skinned ? "SkinnedMeshRenderer" : "MeshFilter", &b->nodes[index]);
    sl_buf_printf(&b->yaml, "  m_Mesh: %s\n", format_reference(b, mesh, ""));
    if (is_skinned) {
        sl_buf_add(&b->yaml, "  m_BlendShapeWeights:\n");
        for (size_t i = 0; i < node->blend_shapes.count; i++) {
            sl_buf_printf(&b->yaml, "  - %.9g\n", node->blend_shapes.items[i].default_weight);
        }
        sl_buf_add(&b->yaml, "  m_Bones:\n");
        for (size_t i = 0; has_bones && i < node->skin->bone_count; i++) {
            int64_t bone = b->nodes[node->skin->bone_nodes[i]].transform;
            sl_buf_printf(&b->yaml, "  - %s\n", format_reference(b, bone, ""));
        }
    } else {
        begin_component(b, SL_CLASS_MESH_RENDERER, "MeshRenderer", &b->nodes[index]);
    }
    bool hidden =
        (node->hidden && sl_node_get_bool(b->importer, "meshes.importVisibility", false)) ||
        (index > 0 && is_lower_lod(node->name));
    sl_buf_printf(&b->yaml, "  m_Enabled: %d\n  m_Materials: [%s]\n", !hidden,
                  sl_buf_to_str(&materials).data);
}

static void add_node(builder *b, size_t index) {
    const sl_model_node *node = &b->model->nodes.items[index];
    const node_ids *parent = node->parent < 0 ? NULL : &b->nodes[node->parent];
    node_ids *ids = &b->nodes[index];
    ids->name = parent ? get_imported_name(b, node->name) : "//RootNode";
    ids->path = parent ? sl_format(b->arena, "%.*s/%s", MAX_PATH_LENGTH, parent->path, ids->name)
                       : "//RootNode/root";
    ids->object =
        sl_model_ids_allocate(b->ids, SL_CLASS_GAME_OBJECT, "GameObject", ids->name, ids->path);
    ids->transform =
        sl_model_ids_allocate(b->ids, SL_CLASS_TRANSFORM, "Transform", ids->name, ids->path);

    begin_object(b, SL_CLASS_GAME_OBJECT, "GameObject", ids->object);
    add_name(b, parent ? ids->name : sl_path_get_stem(b->arena, b->path));
    begin_component(b, SL_CLASS_TRANSFORM, "Transform", ids);
    add_vector(b, "m_LocalPosition", node->position.raw, 3);
    add_vector(b, "m_LocalRotation", node->rotation.raw, 4);
    add_vector(b, "m_LocalScale", node->scale.raw, 3);
    sl_buf_printf(&b->yaml, "  m_Father: %s\n",
                  format_reference(b, parent ? parent->transform : 0, ""));
}

static void report_skipped_settings(const builder *b) {
    enum { NO_NORMALS = 2, IMPORT_TANGENTS = 0 };
    const struct {
        bool is_set;
        const char *name;
    } settings[] = {
        {b->model->has_lights && sl_node_get_bool(b->importer, "meshes.importLights", false),
         "Import Lights"},
        {sl_node_get_integer(b->importer, "tangentSpace.normalImportMode", 0) == NO_NORMALS,
         "Normals: None"},
        {sl_node_get_integer(b->importer, "tangentSpace.tangentImportMode", -1) == IMPORT_TANGENTS,
         "Tangents: Import"},
        {sl_node_get_integer(b->importer, "meshes.maxBonesPerVertex", 0) > SL_BONES_PER_VERTEX,
         "Max Bones/Vertex above 4"},
        {b->project->loader->scene->linear &&
             !sl_node_get_bool(b->importer, "meshes.useSRGBMaterialColor", true),
         "sRGB Albedo Colors: Off"},
    };
    for (size_t i = 0; i < SL_COUNT(settings); i++) {
        if (settings[i].is_set) {
            sl_diag_warning(b->project->diags, SL_E_SKIPPED, SL_FILE_SPAN(b->path),
                            "the import setting %s is not applied", settings[i].name);
        }
    }
}

sl_serialized_file *sl_model_prefab_open(sl_project *project, const char *path,
                                         sl_span reference_span) {
    sl_arena *arena = project->arena;
    builder b = {.project = project, .arena = arena, .path = path, .yaml = {.arena = arena}};
    b.importer = sl_project_load_meta(project, path, "ModelImporter");
    sl_model_import import = read_import_settings(b.importer);
    b.model = sl_load_model(project->loader, path, &import, reference_span);
    if (!b.model) {
        return NULL;
    }
    report_skipped_settings(&b);
    b.ids = sl_model_ids_create(arena, b.importer);
    b.nodes = SL_NEW_ARRAY(arena, node_ids, b.model->nodes.count);
    sl_buf_add(&b.yaml, "%YAML 1.1\n");
    for (size_t i = 0; i < b.model->nodes.count; i++) {
        add_node(&b, i);
    }
    for (size_t i = 0; i < b.model->nodes.count; i++) {
        if (b.model->nodes.items[i].mesh) {
            add_renderer(&b, i);
        }
    }
    begin_object(&b, SL_CLASS_MESH, "Mesh", EMPTY_MESH_ID);
    sl_serialized_file *file =
        sl_serialized_file_open(arena, path, sl_buf_to_str(&b.yaml), project->diags);
    if (file) {
        file->model = b.model;
        sl_model_ids_alias_mesh_parts(b.ids, file,
                                      sl_serialized_file_find_object(file, EMPTY_MESH_ID));
        /* Errors must not point into text that the user has never seen. */
        file->source = sl_copy(arena, &(sl_source){.path = path}, 1, sizeof(sl_source));
    }
    return file;
}
