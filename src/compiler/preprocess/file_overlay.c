#include "compiler/preprocess/file_overlay.h"

void sl_file_overlay_set(sl_arena *arena, sl_file_overlay *overlay, const char *path,
                         const sl_str *text) {
    sl_str key = sl_str_from_cstring(sl_path_to_absolute(arena, path));
    sl_map_put_copy(arena, &overlay->texts, key, (sl_str *)text);
}

const sl_str *sl_file_overlay_find(sl_arena *scratch, const sl_file_overlay *overlay,
                                   const char *path) {
    if (!overlay->texts.count) {
        return NULL;
    }
    return sl_map_get(&overlay->texts, sl_str_from_cstring(sl_path_to_absolute(scratch, path)));
}

const sl_source *sl_file_overlay_read(sl_arena *arena, const sl_file_overlay *overlay,
                                      const sl_read_desc *desc, sl_diags *diags) {
    const sl_str *text = overlay ? sl_file_overlay_find(arena, overlay, desc->path) : NULL;
    if (!text) {
        return sl_source_read(arena, desc, diags);
    }
    sl_file_dependencies_add(desc->reads, desc->path);
    return sl_source_create(arena, sl_strdup(arena, desc->path),
                            (sl_str){sl_str_copy(arena, *text), text->length});
}
