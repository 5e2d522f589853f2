/* Scenes and materials. One that loads is whole, and its materials can be saved and edited; one
 * that does not has an error. */
#include "target.h"

#include "assets/input/input.h"
#include "assets/json/material_writer.h"
#include "json/edit.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char shader[] =
    "Shader \"A\" { Properties { _C (\"\", Color) = (1, 1, 1, 1) _V (\"\", Vector) = (0, 0, 0, 0) "
    "[Toggle] _F (\"\", Float) = 0 [KeywordEnum(X, Y)] _K (\"\", Float) = 0 _T (\"\", 2D) = \"\" "
    "{} "
    "_U (\"\", Cube) = \"\" {} _W (\"\", 3D) = \"\" {} } SubShader { Pass {} } }";

static void require(bool promise) {
    if (!promise) {
        abort();
    }
}

static void check_scene(sl_arena *arena, const sl_scene *scene, sl_str text) {
    for (size_t i = 0; i < scene->objects.count; i++) {
        const sl_object *object = &scene->objects.items[i];
        require(object->parent < (int)i);
        if (object->origin.path && i < 4) {
            const char *pointer = sl_json_pointer_append(arena, object->origin.pointer, "name");
            sl_str edited = sl_json_set(arena, text, pointer, "1");
            const char *name = sl_json_get(arena, edited, pointer);
            require(name && strcmp(name, "1") == 0);
            require(sl_json_remove(arena, edited, object->origin.pointer).data);
        }
    }
    for (size_t i = 0; i < scene->materials.count; i++) {
        const char *saved =
            sl_material_to_json(arena, scene->materials.items[i], scene->path, SL_WRITE_ALL_VALUES);
        require(sl_json_get(arena, sl_str_from_cstring(saved), "/shader"));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    /* Paths that leave the folder would make the result depend on the machine. */
    if (memmem(data, size, "\"/", 2) || memmem(data, size, "\"\\", 2) ||
        memmem(data, size, "..", 2)) {
        return 0;
    }
    sl_diags *diags = sl_diags_create();
    sl_arena *arena = diags->arena;
    sl_str text = {sl_str_copy(arena, (sl_str){(const char *)data, size}), size};
    sl_image *image = sl_image_create(arena, &(sl_image){.width = 8, .height = 4});
    const struct {
        const char *name;
        sl_str bytes;
    } files[] = {
        {"input.json", text},
        {"a.shader", sl_str_from_cstring(shader)},
        {"a.json", sl_str_from_cstring("{\"shader\": \"a.shader\"}")},
        {"a.png", sl_image_encode_png(arena, image, true)},
        {"a.obj",
         sl_str_from_cstring("v 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl a\nf 1 2 3\nusemtl b\nf 1 3 2\n")},
    };
    char folder[] = "/tmp/shadelab-fuzz-XXXXXX";
    require(mkdtemp(folder));
    for (size_t i = 0; i < SL_COUNT(files); i++) {
        sl_file_write(sl_path_join(arena, folder, files[i].name), files[i].bytes, SL_WRITE_NEW,
                      diags);
    }
    sl_asset_cache *assets = sl_asset_cache_create(NULL);
    sl_input_desc input = {.path = sl_path_join(arena, folder, files[0].name),
                           .continue_on_error = size % 2};
    sl_scene *scene = sl_input_open(assets, &input, diags);
    require(scene ? input.continue_on_error || !diags->error_count
                  : diags->stored_counts[SL_ERROR] > 0);
    if (scene) {
        check_scene(arena, scene, text);
    }
    sl_scene_destroy(scene);
    sl_asset_cache_destroy(assets);
    for (size_t i = 0; i < SL_COUNT(files); i++) {
        unlink(sl_path_join(arena, folder, files[i].name));
    }
    rmdir(folder);
    sl_diags_destroy(diags);
    return 0;
}
