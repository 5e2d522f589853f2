/* Every variant of every built-in shader compiles, without a warning. */
#include "base/embedded.h"
#include "support/render_fixture.h"

/* The driver links each pass's first variant. The rest stop at GLSL, which is far quicker. */
static void check_pass(fixture *f, sl_pass *pass) {
    sl_variants variants = {0};
    sl_pass_list_variants(f->arena, pass, &(sl_variant){0}, true, &variants);
    for (size_t i = 0; i < variants.count; i++) {
        const sl_program *program = sl_pass_get_program(pass, &variants.items[i], f->diags);
        if (program && i == 0) {
            sl_renderer_link(f->render_fixture->engine->renderer, program, f->diags);
        }
    }
}

static void test_every_pass_of_every_shader(void **state) {
    fixture *f = *state;
    sl_library *library = sl_library_create(&(sl_string_list){0});
    size_t shaders = 0;
    for (size_t i = 0; i < sl_embedded_file_count; i++) {
        const char *path = sl_embedded_files[i].path;
        if (!sl_starts_with(path, SL_EMBEDDED_ROOT "/builtin/") ||
            !sl_ends_with_nocase(path, ".shader")) {
            continue;
        }
        sl_shader *shader = sl_shader_load(library, &(sl_read_desc){.path = path}, f->diags);
        for (size_t p = 0; shader && p < shader->passes.count; p++) {
            check_pass(f, shader->passes.items[p]);
        }
        if (!shader || !shader->passes.count || f->diags->list.count) {
            fail_msg("%s:\n%s", path, format_diagnostics(f));
        }
        sl_shader_destroy(shader);
        shaders++;
    }
    sl_library_destroy(library);
    assert_true(shaders > 80);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(test_every_pass_of_every_shader),
    };
    return cmocka_run_group_tests(tests, render_fixture_set_up, render_fixture_tear_down);
}
