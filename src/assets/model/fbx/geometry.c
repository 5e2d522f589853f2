#include "assets/model/fbx/geometry.h"

typedef struct reader {
    sl_arena *arena;
    const sl_fbx_record *model;
    sl_imported_mesh *mesh;
    uint32_t *corner_polygons; /* counting the points and lines that `mesh` leaves out */
    const char *error_message;
} reader;

typedef struct layer_kind {
    const char *values, *indices;
    size_t width;
} layer_kind;

static const layer_kind normal_layer = {"Normals", "NormalsIndex", 3};
static const layer_kind color_layer = {"Colors", "ColorIndex", 4};
static const layer_kind uv_layer = {"UV", "UVIndex", 2};

static size_t count_numbers(const sl_fbx_record *record) {
    return record ? record->numbers.count : 0;
}

static void read_points(reader *r) {
    const sl_fbx_record *vertices = sl_fbx_find_child(r->model, "Vertices");
    r->mesh->point_count = (uint32_t)(count_numbers(vertices) / 3);
    r->mesh->points = SL_NEW_ARRAY(r->arena, vec3s, r->mesh->point_count);
    for (size_t i = 0; i < r->mesh->point_count * (size_t)3; i++) {
        r->mesh->points[i / 3].raw[i % 3] = (float)vertices->numbers.items[i];
    }
}

/* A polygon's last corner is written as -1 - point. */
static void read_polygons(reader *r, size_t material_count) {
    sl_imported_mesh *mesh = r->mesh;
    const sl_fbx_record *corners = sl_fbx_find_child(r->model, "PolygonVertexIndex");
    const sl_fbx_record *layer = sl_fbx_find_child(r->model, "LayerElementMaterial");
    const sl_fbx_record *materials = sl_fbx_find_child(layer, "Materials");
    bool all_same = count_numbers(materials) == 1;
    mesh->corner_count = (uint32_t)count_numbers(corners);
    mesh->corner_points = SL_NEW_ARRAY(r->arena, uint32_t, mesh->corner_count);
    r->corner_polygons = SL_NEW_ARRAY(r->arena, uint32_t, mesh->corner_count);

    sl_imported_polygon polygon = {0};
    uint32_t polygon_index = 0;
    SL_RESERVE(r->arena, &mesh->polygons, mesh->corner_count / 3);
    for (uint32_t corner = 0; corner < mesh->corner_count; corner++) {
        double written = corners->numbers.items[corner];
        double point = written < 0 ? -1 - written : written;
        if (!(point >= 0 && point < mesh->point_count)) {
            r->error_message = "a polygon has a point index that is out of range";
            return;
        }
        mesh->corner_points[corner] = (uint32_t)point;
        r->corner_polygons[corner] = polygon_index;
        polygon.corner_count++;
        if (written < 0) {
            sl_fbx_get_index(materials, all_same ? 0 : polygon_index, material_count,
                             &polygon.material);
            if (polygon.corner_count >= 3) {
                SL_PUSH(r->arena, &mesh->polygons, polygon);
            }
            polygon = (sl_imported_polygon){.first_corner = corner + 1};
            polygon_index++;
        }
    }
}

typedef enum mapping { BY_CORNER, BY_POINT, BY_POLYGON, ALL_SAME } mapping;

static mapping get_layer_mapping(const reader *r, const sl_fbx_record *layer, size_t entry_count) {
    sl_str name = sl_fbx_get_text(sl_fbx_find_child(layer, "MappingInformationType"), 0);
    if (sl_str_is(name, "ByVertice") || sl_str_is(name, "ByVertex")) {
        /* Some exporters say this of data that they write for each corner. */
        bool is_mislabeled =
            entry_count != r->mesh->point_count && entry_count == r->mesh->corner_count;
        return is_mislabeled ? BY_CORNER : BY_POINT;
    }
    if (sl_str_is(name, "ByPolygon")) {
        return BY_POLYGON;
    }
    return sl_str_is(name, "AllSame") ? ALL_SAME : BY_CORNER;
}

/* `kind.width` floats for each corner; NULL if the layer is absent or empty. */
static float *read_layer(reader *r, const sl_fbx_record *layer, const layer_kind *kind) {
    const sl_fbx_record *values = sl_fbx_find_child(layer, kind->values);
    size_t value_count = count_numbers(values) / kind->width;
    if (!value_count || r->error_message) {
        return NULL;
    }
    sl_str reference = sl_fbx_get_text(sl_fbx_find_child(layer, "ReferenceInformationType"), 0);
    const sl_fbx_record *indices =
        sl_str_is(reference, "Direct") ? NULL : sl_fbx_find_child(layer, kind->indices);
    size_t entry_count = indices ? count_numbers(indices) : value_count;
    mapping by = get_layer_mapping(r, layer, entry_count);

    float *result = SL_NEW_ARRAY(r->arena, float, r->mesh->corner_count * kind->width);
    for (uint32_t corner = 0; corner < r->mesh->corner_count; corner++) {
        const uint32_t entries[] = {[BY_CORNER] = corner,
                                    [BY_POINT] = r->mesh->corner_points[corner],
                                    [BY_POLYGON] = r->corner_polygons[corner],
                                    [ALL_SAME] = 0};
        uint32_t value = entries[by];
        if (value >= entry_count) {
            r->error_message =
                sl_format(r->arena, "it has too few %s for its polygons", kind->values);
            return NULL;
        }
        if (indices && !sl_fbx_get_index(indices, value, value_count, &value)) {
            continue; /* an index of -1 leaves the corner unmapped */
        }
        for (size_t i = 0; i < kind->width; i++) {
            result[corner * kind->width + i] =
                (float)values->numbers.items[value * kind->width + i];
        }
    }
    return result;
}

sl_imported_mesh *sl_fbx_read_geometry(sl_arena *arena, const sl_fbx_record *model,
                                       size_t material_count, const char **error_message) {
    sl_imported_mesh *mesh = SL_NEW(arena, sl_imported_mesh);
    reader r = {.arena = arena, .model = model, .mesh = mesh};
    read_points(&r);
    read_polygons(&r, material_count);
    mesh->normals =
        (vec3s *)read_layer(&r, sl_fbx_find_child(model, "LayerElementNormal"), &normal_layer);
    mesh->colors =
        (vec4s *)read_layer(&r, sl_fbx_find_child(model, "LayerElementColor"), &color_layer);
    const sl_fbx_record *layer = sl_fbx_find_child(model, "LayerElementUV");
    for (size_t set = 0; set < SL_UV_SET_COUNT; set++, layer = sl_fbx_find_next_sibling(layer)) {
        mesh->uvs[set] = (vec2s *)read_layer(&r, layer, &uv_layer);
    }
    *error_message = r.error_message;
    return r.error_message ? NULL : mesh;
}
