#include "shell.h"

#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

const char *read_text(fixture *f, const char *name) {
    return fixture_read(f, fixture_path(f, name)).data;
}

bool file_exists(fixture *f, const char *name) {
    return sl_path_exists(fixture_path(f, name));
}

command_output run_shell(fixture *f, int status, const char *line) {
    setenv("FOLDER", f->folder, 1);
    unsetenv("GITHUB_ACTIONS");
    unsetenv("GITHUB_WORKSPACE");
    int ending = system(sl_format(
        f->arena, "cd \"$FOLDER\" && PATH=${SHADELAB%%/*}:$PATH && { %s\n} >.out 2>.err", line));
    command_output result = {read_text(f, ".out"), read_text(f, ".err")};
    if (!WIFEXITED(ending) || WEXITSTATUS(ending) != status || strstr(result.err, "Sanitizer") ||
        strstr(result.err, "runtime error")) {
        fail_msg("'%s' ended with %d, not %d:\n%s%s", line, WEXITSTATUS(ending), status, result.out,
                 result.err);
    }
    return result;
}

int run_documented_commands(fixture *f, const char *document) {
    char *rest = sl_str_copy(f->arena, fixture_read(f, get_project_path(f, document)));
    bool in_block = false;
    int count = 0;
    for (const char *line = strsep(&rest, "\n"); line; line = strsep(&rest, "\n")) {
        in_block ^= sl_starts_with(line, "```");
        line += strspn(line, " -"); /* a step of a CI job */
        line += sl_starts_with(line, "run: ") ? strlen("run: ") : 0;
        if (in_block && sl_starts_with(line, "shadelab ") && !strstr(line, "shadelab view")) {
            run_shell(f, 0, line);
            count++;
        }
    }
    return count;
}

const char *format_flat_shader(fixture *f, const char *statements) {
    return sl_format(f->arena,
                     "Shader \"Flat\" {\n"
                     "Properties { _Color (\"Color\", Color) = (0.2, 0.4, 0.6, 0.8) "
                     "_MainTex (\"Texture\", 2D) = \"white\" {} }\n"
                     "SubShader { Pass { CGPROGRAM\n"
                     "#pragma vertex vert\n"
                     "#pragma fragment frag\n"
                     "#pragma multi_compile _ ODD\n"
                     "float4 _Color;\n"
                     "float4 vert(float4 v : POSITION) : SV_POSITION {"
                     " return UnityObjectToClipPos(v); }\n"
                     "float4 frag(float4 at : SV_POSITION) : SV_Target {\n"
                     "%s\n" /* line 10 */
                     "return _Color; }\n"
                     "ENDCG } } }\n",
                     statements);
}

void write_flat_scene(fixture *f, const char *name, const char *color) {
    sl_buf up = {.arena = f->arena};
    for (const char *slash = strchr(name, '/'); slash; slash = strchr(slash + 1, '/')) {
        sl_buf_add(&up, "../");
    }
    if (!file_exists(f, "flat.shader")) {
        fixture_write(f, "flat.shader", format_flat_shader(f, ""));
    }
    fixture_write(f, name,
                  sl_format(f->arena,
                            "{\"size\": [16, 16], \"camera\": {\"position\": [0, 0, -1]},"
                            " \"objects\": [{\"mesh\": \"quad\", \"scale\": [99, 99, 1],"
                            " \"material\": {\"shader\": \"%sflat.shader\","
                            " \"properties\": {\"_Color\": %s}}}]}",
                            sl_buf_to_str(&up).data, color));
}

const sl_image *read_image(fixture *f, const char *name) {
    const sl_image *picture = sl_image_read(
        f->arena, &(sl_read_desc){.path = fixture_path(f, name)}, &(sl_image_import){0}, f->diags);
    assert_no_errors(f);
    return picture;
}

uint32_t get_rgba(const sl_image *image, int x, int y_from_top) {
    const uint8_t *p = image->bytes + ((image->height - 1 - y_from_top) * image->width + x) * 4;
    return (uint32_t)p[0] << 24 | (uint32_t)p[1] << 16 | (uint32_t)p[2] << 8 | p[3];
}

uint32_t read_center_pixel(fixture *f, const char *name) {
    const sl_image *image = read_image(f, name);
    return get_rgba(image, image->width / 2, image->height / 2);
}
