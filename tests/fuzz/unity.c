/* The input is up to three parts, each ended by "====\n": an asset that is read as a scene, as a
 * material and for editing; a prefab; and the import settings of a model and an image. */
#include "target.h"

#include "assets/unity/unity.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define GUID_LINE "guid: 1234567890abcdef1234567890abcde"

static const char shader[] = "Shader \"S\" { Properties { _Color (\"\", Color) = (1,1,1,1) "
                             "_Gloss (\"\", Float) = 1 _MainTex (\"\", 2D) = \"\" {} "
                             "_Cube (\"\", Cube) = \"\" {} } SubShader { Pass {} } }";

static const char model[] = "FBXVersion: 6100 Objects: { Model: \"Model::Arm\", \"Mesh\" { "
                            "Vertices: 0,0,0,1,0,0,0,1,0 PolygonVertexIndex: 0,1,-3 } "
                            "Model: \"Model::Hand\", \"Null\" {} }";

static const char image[] = "\0\0\3\0\0\0\0\0\0\0\0\0\1\0\1\0\10\0\200"; /* one grey TGA pixel */

typedef struct project {
    sl_arena *arena;
    const char *folder;
    sl_string_list written;
} project;

static void require(bool promise) {
    if (!promise) {
        abort();
    }
}

static sl_str next_part(sl_str *rest) {
    static const char end[] = "====\n";
    const char *found = memmem(rest->data, rest->length, end, strlen(end));
    sl_str part = {rest->data, found ? (size_t)(found - rest->data) : rest->length};
    size_t taken = part.length + (found ? strlen(end) : 0);
    *rest = (sl_str){rest->data + taken, rest->length - taken};
    return part;
}

static const char *write_file(project *p, const char *name, const char *head, sl_str bytes) {
    const char *path = sl_path_join(p->arena, p->folder, name);
    FILE *file = fopen(path, "wb");
    require(file && fputs(head, file) >= 0);
    require(fwrite(bytes.data, 1, bytes.length, file) == bytes.length && fclose(file) == 0);
    SL_PUSH(p->arena, &p->written, path);
    return path;
}

static const char *write_asset(project *p, const char *name, char guid, sl_str bytes,
                               sl_str settings) {
    write_file(p, sl_format(p->arena, "%s.meta", name), sl_format(p->arena, GUID_LINE "%c\n", guid),
               settings);
    return write_file(p, name, "", bytes);
}

static void check_scene(const sl_scene *scene) {
    for (size_t i = 0; i < scene->objects.count; i++) {
        const sl_object *object = &scene->objects.items[i];
        require(object->parent < (int)i && object->layer >= 0 && object->layer < 32);
        for (size_t j = 0; object->mesh && j < object->mesh->index_count; j++) {
            require(object->mesh->indices[j] < object->mesh->vertex_count);
        }
    }
}

static void read_both_ways(const char *path) {
    sl_loader loader = {sl_asset_cache_create(NULL), sl_scene_create(path),
                        .diags = sl_diags_create()};
    bool has_camera;
    require(sl_unity_read_scene(&loader, path, &has_camera) || loader.diags->error_count);
    check_scene(loader.scene);
    require(sl_unity_read_material(&loader, path, (sl_span){0}) || loader.diags->error_count);
    sl_scene_destroy(loader.scene);
    sl_asset_cache_destroy(loader.assets);
    sl_diags_destroy(loader.diags);
}

static void edit(sl_arena *arena, const char *path, sl_str bytes) {
    static const char *const names[] = {"_Gloss", "_Color", "_MainTex", "_MainTex", "", ""};
    sl_unity_edit_kind kind = (sl_unity_edit_kind)(bytes.length % SL_COUNT(names));
    sl_unity_edit change = {
        kind, names[kind], {{2, 3, 4, 5}}, .keywords = {(const char *[]){"A"}, 1}};
    sl_diags *diags = sl_diags_create();
    bytes.data = sl_str_copy(arena, bytes);
    require(sl_unity_edit_material(arena, path, bytes, &change, diags).data || diags->error_count);
    sl_diags_destroy(diags);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char folder[] = "/tmp/shadelab-fuzz-XXXXXX";
    project p = {.arena = sl_arena_create(), .folder = mkdtemp(folder)};
    require(p.folder);
    sl_str rest = {(const char *)data, size};
    sl_str main_asset = next_part(&rest);
    sl_str none = sl_str_from_cstring("");
    const char *path = write_asset(&p, "Main.mat", 'b', main_asset, none);
    write_asset(&p, "Other.prefab", '1', next_part(&rest), none);
    write_asset(&p, "Image.tga", '2', (sl_str){image, sizeof image - 1}, rest);
    write_asset(&p, "Model.fbx", '3', sl_str_from_cstring(model), rest);
    write_asset(&p, "S.shader", 'a', sl_str_from_cstring(shader), none);

    read_both_ways(path);
    edit(p.arena, path, main_asset);

    for (size_t i = 0; i < p.written.count; i++) {
        unlink(p.written.items[i]);
    }
    rmdir(folder);
    sl_arena_destroy(p.arena);
    return 0;
}
