#include "scene_fixture.h"

void assert_stage_color(fixture *f, const char *subshader, const char *scene, vec3s expected) {
    fixture_write(
        f, "a.shader",
        sl_format(f->arena,
                  "Shader \"A\" { Properties {\n"
                  "_Color (\"\", Color) = (.2, .4, .8, .5) _Half (\"\", Float) = .5\n"
                  "_SpecColor (\"\", Color) = (1, .5, 0, 1) _MainTex (\"\", 2D) = \"gray\" {}\n"
                  "} SubShader {\n%s\n} }",
                  subshader));
    fixture_write_bytes(f, "gray.tga",
                        (sl_str){"\0\0\2\0\0\0\0\0\0\0\0\0\1\0\1\0\x20\x08\x7F\x7F\x7F\x7F", 22});
    const char *path = fixture_write(
        f, "scene.json",
        sl_format(f->arena,
                  "{\"size\": [10, 10], \"ambient\": [0.1, 0.1, 0.1], %s,\n"
                  "\"camera\": {\"position\": [0, 0, -2], \"orthoSize\": 0.5,\n"
                  "             \"background\": [0.2, 0.4, 0.6]},\n"
                  "\"objects\": [{\"mesh\": \"quad\", \"material\": {\"shader\": \"a.shader\",\n"
                  "  \"properties\": {\"_MainTex\":\n"
                  "    {\"file\": \"gray.tga\", \"tiling\": [0.5, 2], \"offset\": [0.1, 0.2]}}}}]}",
                  scene ? scene : ONLY_SUN));
    assert_pixel(render_file(f, path), 0.75F, 0.25F, expected, 2);
}
