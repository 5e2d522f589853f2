#include "project_fixture.h"

#include <string.h>

static const char shader[] = "Shader \"Test\" {\n"
                             "  Properties {\n"
                             "    _Color (\"\", Color) = (1, 1, 1, 1)\n"
                             "    _Gloss (\"\", Float) = 20\n"
                             "    _Steps (\"\", Integer) = 2\n"
                             "    _MainTex (\"\", 2D) = \"white\" {}\n"
                             "    _Cube (\"\", Cube) = \"\" {}\n"
                             "  }\n"
                             "  SubShader { Tags { \"Queue\" = \"Geometry+5\" } Pass {} }\n"
                             "}\n";

int project_set_up(void **state) {
    fixture_set_up(state);
    fixture *f = *state;
    project *p = *state = SL_NEW(f->arena, project);
    *p = (project){f, {.assets = sl_asset_cache_create(NULL), .diags = f->diags}};
    add_asset(p, "Test.shader", GUID(a), shader, "");
    add_asset(p, "Plain.mat", GUID(b),
              YAML "--- !u!21 &2100000\nMaterial: {m_Shader: " REF(4800000, a) "}\n", "");
    return 0;
}

static void end_scene(project *p) {
    if (p->loader.scene) {
        sl_scene_destroy(p->loader.scene);
    }
}

int project_tear_down(void **state) {
    project *p = *state;
    end_scene(p);
    sl_asset_cache_destroy(p->loader.assets);
    *state = p->f;
    return fixture_tear_down(state);
}

const char *add_bytes(project *p, const char *name, const char *guid, sl_str bytes,
                      const char *settings) {
    sl_arena *arena = p->f->arena;
    const char *meta =
        fixture_write(p->f, sl_format(arena, "Assets/%s.meta", name),
                      sl_format(arena, "fileFormatVersion: 2\nguid: %s\n%s", guid, settings));
    const char *path = fixture_write_bytes(p->f, sl_format(arena, "Assets/%s", name), bytes);
    sl_asset_cache_invalidate(p->loader.assets, meta);
    sl_asset_cache_invalidate(p->loader.assets, path);
    return path;
}

const char *add_asset(project *p, const char *name, const char *guid, const char *text,
                      const char *settings) {
    return add_bytes(p, name, guid, sl_str_from_cstring(text), settings);
}

const char *add_image(project *p, const char *name, const char *guid, const char *settings) {
    sl_image *image =
        sl_image_create(p->f->arena, &(sl_image){.width = 6, .height = 2, .layers = 1});
    memset(image->bytes, 200, 6 * 2 * 4);
    return add_bytes(p, name, guid, sl_image_encode_png(p->f->arena, image, true), settings);
}

static void start_scene(project *p, const char *path) {
    end_scene(p);
    clear_diagnostics(p->f);
    p->loader = (sl_loader){p->loader.assets, sl_scene_create(path), .diags = p->f->diags,
                            .require_complete = p->require_complete};
}

sl_material *load_material(project *p, const char *path) {
    start_scene(p, path);
    return sl_unity_read_material(&p->loader, path, (sl_span){0});
}

sl_scene *load_scene(project *p, const char *text) {
    const char *path = fixture_write(p->f, "Assets/Main.unity", text);
    start_scene(p, path);
    sl_unity_apply_project_settings(&p->loader, path);
    return sl_unity_read_scene(&p->loader, path, &p->has_camera) ? p->loader.scene : NULL;
}

const sl_value *get_value(const sl_material *material, const char *name) {
    assert_non_null(material);
    return sl_values_find(&material->values, name);
}

const sl_object *find_object(const sl_scene *scene, const char *name) {
    assert_non_null(scene);
    for (size_t i = 0; i < scene->objects.count; i++) {
        if (strcmp(scene->objects.items[i].name, name) == 0) {
            return &scene->objects.items[i];
        }
    }
    return NULL;
}

vec3s get_world_position(project *p, const char *name) {
    const sl_scene *scene = p->loader.scene;
    const sl_object *object = find_object(scene, name);
    assert_non_null(object);
    mat4s *matrices = SL_NEW_ARRAY(p->f->arena, mat4s, scene->objects.count);
    sl_scene_compute_world_matrices(scene, matrices);
    return glms_vec3(matrices[object - scene->objects.items].col[3]);
}

void assert_near(vec3s actual, float x, float y, float z) {
    if (!(glms_vec3_distance(actual, (vec3s){{x, y, z}}) < 1e-4F)) {
        fail_msg("expected (%g, %g, %g), got (%g, %g, %g)", x, y, z, actual.x, actual.y, actual.z);
    }
}
