/* The viewer compiles half-typed files, so every prefix of a shader must get an answer. */
#include "compiler/shader/shader.h"
#include "support/fixture.h"

#include <ctype.h>
#include <string.h>

/* Whether the first pass compiles. If it does not, there must be an error that says where. */
static bool compiles(fixture *f, sl_library *library, sl_str text) {
    clear_diagnostics(f);
    sl_read_desc file = {.path = fixture_write_bytes(f, "typed.shader", text)};
    sl_shader *shader = sl_shader_load(library, &file, f->diags);
    bool compiled =
        shader && sl_pass_get_program(shader->passes.items[0], &(sl_variant){0}, f->diags);
    if (shader) {
        sl_shader_destroy(shader);
    }
    assert_true(compiled == (f->diags->error_count == 0));
    for (size_t i = 0; i < f->diags->list.count; i++) {
        assert_string_equal(f->diags->list.items[i]->file, file.path);
        assert_true(f->diags->list.items[i]->line > 0);
    }
    return compiled;
}

static void every_prefix_gets_an_answer(void **state) {
    fixture *f = *state;
    sl_str whole =
        fixture_read(f, get_project_path(f, "shaders/examples/lighting/DiffusePerVertex.shader"));
    const char *code = strstr(whole.data, "CGINCLUDE\n") + strlen("CGINCLUDE\n");
    const char *rest = strstr(code, "ENDCG");
    sl_library *library = sl_library_create(&(sl_string_list){0});
    for (size_t length = 0; length < whole.length; length++) {
        const char *end = whole.data + length;
        compiles(f, library, (sl_str){whole.data, length});
        /* Only a closed block reaches the compiler, as when someone types inside one. */
        if (end > code && end < rest && ispunct((unsigned char)end[-1])) {
            const char *closed = sl_format(f->arena, "%.*s\n%s", (int)length, whole.data, rest);
            compiles(f, library, sl_str_from_cstring(closed));
        }
    }
    assert_true(compiles(f, library, whole));
    sl_library_destroy(library);
}

int main(void) {
    const struct CMUnitTest tests[] = {FIXTURE_TEST(every_prefix_gets_an_answer)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
