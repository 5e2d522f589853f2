#include "assets/importers.h"

#include "assets/model_objects.h"
#include "assets/unity/unity.h"

#include <string.h>

/* JSON, the native format, has no row: its keys, not its extension, give the kind of a file. */
static const sl_importer importers[] = {
    {".shader .shadergraph ", SL_KIND_SHADER, .import_shader = sl_load_shader},
    {".mat ", SL_KIND_MATERIAL, .import_material = sl_unity_read_material},
    {".unity ", SL_KIND_OTHER, .import_scene = sl_unity_read_scene},
    {".prefab ", SL_KIND_PREFAB, .import_objects = sl_unity_read_prefab},
    {".cubemap ", SL_KIND_TEXTURE, .import_texture = sl_unity_read_texture},
    {".png .jpg .jpeg .tga .psd .tif .tiff .bmp .gif .exr .hdr .dds ", SL_KIND_TEXTURE},
    {".fbx .obj .gltf .glb .vrm .dae .3ds .ply .stl ", SL_KIND_MODEL,
     .import_objects = sl_import_model_objects},
    {".cs .js ", SL_KIND_SCRIPT},
    /* Unity converts these by running the application that wrote them. */
    {".dxf .blend .max .ma .mb .c4d ", SL_KIND_MODEL},
};

const sl_importer *sl_importer_get(sl_str path) {
    static const sl_importer unknown = {"", SL_KIND_OTHER};
    char query[32] = {0};
    size_t length = 0;
    while (length < path.length && path.data[path.length - ++length] != '.') {
        if (length == sizeof query - 2) {
            return &unknown;
        }
    }
    for (size_t i = 0; i < length; i++) {
        char c = path.data[path.length - length + i];
        query[i] = (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
    }
    query[length] = ' ';
    for (size_t i = 0; query[0] == '.' && i < SL_COUNT(importers); i++) {
        if (strstr(importers[i].extensions, query)) {
            return &importers[i];
        }
    }
    return &unknown;
}

sl_asset_kind sl_asset_kind_from_path(sl_str path) {
    return sl_importer_get(path)->kind;
}

const char *sl_importer_list_input_extensions(sl_arena *arena) {
    sl_buf list = {.arena = arena};
    for (const sl_importer *row = importers; row < importers + SL_COUNT(importers); row++) {
        if (row->import_shader || row->import_material || row->import_objects ||
            row->import_scene) {
            sl_buf_add(&list, row->extensions);
        }
    }
    sl_buf_add(&list, ".json");
    return sl_buf_to_str(&list).data;
}
