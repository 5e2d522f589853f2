/* project_fixture.h: writes small Unity projects in a fixture's folder, and loads from them. */
#pragma once

#include "assets/unity/unity.h"
#include "support/fixture.h"

#define YAML "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n"

/* `digit` is one of 1 to 9 or a to f, as a bare token. */
#define GUID(digit) "1234567890abcdef1234567890abcde" #digit
#define REF(id, digit) "{fileID: " #id ", guid: " GUID(digit) ", type: 2}"
#define BUILT_IN(id) "{fileID: " #id ", guid: 0000000000000000f000000000000000, type: 0}"

/* A GameObject with the id `n`0 and a Transform with the id `n`1. Each gains more fields. */
#define OBJECT(n, object, transform)                                                               \
    "--- !u!1 &" #n "0\nGameObject: {" object "}\n"                                                \
    "--- !u!4 &" #n "1\nTransform: {m_GameObject: {fileID: " #n "0}, " transform "}\n"

/* A component of object `n`, with the id `n``slot`. */
#define COMPONENT(n, slot, class, fields)                                                          \
    "--- !u!" #class " &" #n #slot "\nPart: {m_GameObject: {fileID: " #n "0}, " fields "}\n"

/* Object `n`'s filter, `n`2, and renderer, `n`3. */
#define SHOWS(n, mesh, material)                                                                   \
    COMPONENT(n, 2, 33, "m_Mesh: " mesh) COMPONENT(n, 3, 23, "m_Materials: [" material "]")
#define SHOWS_CUBE(n) SHOWS(n, BUILT_IN(10202), REF(2100000, b))

#define INSTANCE(id, source, modification)                                                         \
    "--- !u!1001 &" #id "\nPrefabInstance: {m_SourcePrefab: " source                               \
    ", m_Modification: {" modification "}}\n"
#define CHANGE(target, path, value)                                                                \
    "{target: {fileID: " #target "}, propertyPath: '" path "', value: " #value "}, "

/* A project with a shader, GUID(a), and a material of it, GUID(b), named Plain. */
typedef struct project {
    fixture *f;
    sl_loader loader;
    bool has_camera;
    bool require_complete;
} project;

int project_set_up(void **state);
int project_tear_down(void **state);

/* In a test listed this way, `project *p = *state;`. */
#define PROJECT_TEST(function)                                                                     \
    cmocka_unit_test_setup_teardown(function, project_set_up, project_tear_down)

/* Each writes Assets/`name` and its .meta, which ends with `settings`. They return the path. */
const char *add_asset(project *p, const char *name, const char *guid, const char *text,
                      const char *settings);
const char *add_bytes(project *p, const char *name, const char *guid, sl_str bytes,
                      const char *settings);

/* A 6 x 2 image. */
const char *add_image(project *p, const char *name, const char *guid, const char *settings);

/* Each starts a fresh scene. NULL if the reader says that it failed. */
sl_material *load_material(project *p, const char *path);
sl_scene *load_scene(project *p, const char *text);

const sl_value *get_value(const sl_material *material, const char *name);
const sl_object *find_object(const sl_scene *scene, const char *name); /* or NULL */
vec3s get_world_position(project *p, const char *name);

void assert_near(vec3s actual, float x, float y, float z);
