/* Following files, keeping the last good image, and looking around. */
#include "headless_fixture.h"
#include "viewer/session/orbit.h"

#include <malloc.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { RED = 0xFF0000, GREEN = 0x00FF00, BLUE = 0x0000FF, MAGENTA = 0xFF00FF };

static void follows_every_kind_of_save(void **state) {
    fixture *f = *state;
    sl_session *session = open_session(f, write_swatch(f, "1, 0, 0"));
    for (int round = 0; round < 3 * SAVE_METHOD_COUNT; round++) {
        save_method how = (save_method)(round % SAVE_METHOD_COUNT);
        save_with_method(f, how, "swatch.shader",
                         format_swatch_shader(f, "", round % 2 ? "1, 0, 0" : "0, 1, 0"));
        assert_center_pixel(session, round % 2 ? RED : GREEN);
    }
    sl_session_destroy(session);
}

static void merges_bursts_and_skips_unchanged_content(void **state) {
    fixture *f = *state;
    sl_session *session = open_session(f, write_swatch(f, "1, 0, 0"));
    unsigned loads = session->load_count;
    for (int i = 0; i < 20; i++) {
        write_swatch(f, i % 2 ? "0, 1, 0" : "1, 0, 0");
    }
    assert_center_pixel(session, GREEN);
    write_swatch(f, "0, 1, 0");
    fixture_write(f, "unrelated.txt", "");
    assert_center_pixel(session, GREEN);
    assert_int_equal(session->load_count, loads + 1);
    sl_session_destroy(session);
}

static void waits_for_a_file_that_is_still_being_written(void **state) {
    fixture *f = *state;
    const char *path = write_swatch(f, "1, 0, 0");
    sl_session *session = open_session(f, path);
    unsigned loads = session->load_count;
    FILE *file = fopen(path, "w");
    assert_true(isfinite(sl_session_poll(session, false)));
    assert_int_equal(session->load_count, loads);
    assert_true(fputs(format_swatch_shader(f, "", "0, 1, 0"), file) >= 0);
    assert_int_equal(fclose(file), 0);
    sl_session_poll(session, false);
    assert_int_equal(session->load_count, loads + 1);
    assert_center_pixel(session, GREEN);
    sl_session_destroy(session);
}

static void keeps_the_last_good_picture(void **state) {
    fixture *f = *state;
    sl_session *session = open_session(f, write_swatch(f, "1, 0, 0"));
    write_swatch(f, "0, oops, 0");
    assert_center_pixel(session, RED);
    assert_contains(format_session_diagnostics(f, session), "swatch.shader:24:50: error");
    assert_contains(format_session_diagnostics(f, session), "float4(0, oops, 0, 1)");

    fixture_write(f, "swatch.shader", "Shader {{{");
    assert_center_pixel(session, RED);
    assert_int_equal(remove(fixture_path(f, "swatch.shader")), 0);
    assert_center_pixel(session, RED);
    assert_true(session->is_stale);

    write_swatch(f, "0, 1, 0");
    assert_center_pixel(session, GREEN);
    assert_string_equal(format_session_diagnostics(f, session), "");
    sl_session_destroy(session);
}

static void test_broken_file_does_not_block_other_saves(void **state) {
    fixture *f = *state;
    static const char scene[] =
        "{\"camera\": {\"position\": [0, 0, -2]}, \"objects\": [{\"material\": \"m.json\"}]}";
    static const char material[] =
        "{\"shader\": \"swatch.shader\", \"properties\": {\"_Level\": %s}}";
    fixture_write(f, "green.cginc", "#define GREEN 0");
    fixture_write(f, "swatch.shader",
                  format_swatch_shader(f, "#include \"green.cginc\"", "_Level, GREEN, 0"));
    fixture_write(f, "m.json", sl_format(f->arena, material, "1"));
    sl_session *session = open_session(f, fixture_write(f, "s.json", scene));
    assert_center_pixel(session, RED);

    fixture_write(f, "green.cginc", "#define GREEN oops");
    assert_center_pixel(session, RED);
    fixture_write(f, "m.json", sl_format(f->arena, material, "0.2"));
    assert_center_pixel(session, 0x330000);
    assert_contains(format_session_diagnostics(f, session), "oops");

    fixture_write(f, "m.json", "{\"shader\": ");
    fixture_write(f, "s.json", "{\"objects\": [");
    assert_center_pixel(session, 0x330000);
    fixture_write(f, "green.cginc", "#define GREEN 1");
    assert_center_pixel(session, 0x33FF00);
    assert_contains(format_session_diagnostics(f, session), "s.json");

    fixture_write(f, "s.json", scene);
    fixture_write(f, "m.json", sl_format(f->arena, material, "0"));
    assert_center_pixel(session, GREEN);
    assert_string_equal(format_session_diagnostics(f, session), "");
    sl_session_destroy(session);
}

static void test_reloads_after_working_directory_is_restored(void **state) {
    fixture *f = *state;
    const char *original_directory = sl_path_to_absolute(f->arena, ".");
    const char *path = fixture_write(f, "project/a.shader", format_swatch_shader(f, "", "1, 0, 0"));
    assert_int_equal(chdir(fixture_path(f, "project")), 0);
    sl_session *session = open_session(f, "a.shader");
    assert_int_equal(remove(path), 0);
    assert_int_equal(remove(fixture_path(f, "project")), 0);
    assert_center_pixel(session, RED);
    fixture_write(f, "project/a.shader", format_swatch_shader(f, "", "0, 1, 0"));
    assert_center_pixel(session, GREEN);
    fixture_write(f, "project/a.shader", format_swatch_shader(f, "", "0, 0, 1"));
    assert_center_pixel(session, BLUE);
    sl_session_destroy(session);
    assert_int_equal(chdir(original_directory), 0);
}

static void test_test_texture_is_only_for_standalone_shaders(void **state) {
    fixture *f = *state;
    const char *shader = write_swatch(f, "TEXEL");
    sl_session *session = open_session(f, shader);
    assert_center_pixel(session, 0xFFFFFF);
    session->uses_test_texture = true;
    sl_session_reload(session);
    assert_true(sl_session_read_pixel(session, VIEWPORT_SIZE / 2, VIEWPORT_SIZE / 2).x < 0.9F);
    assert_false(sl_session_is_unsaved(session));
    assert_true(sl_session_save(session, &(sl_string_list){0}, f->diags));
    assert_null(strstr(fixture_read(f, session->path).data, "_MainTex"));
    assert_center_pixel(session, 0xFFFFFF);
    sl_session_destroy(session);
}

static void test_main_subject_is_not_the_floor(void **state) {
    fixture *f = *state;
    sl_session *session = open_session(
        f, fixture_write(
               f, "s.json",
               "{\"camera\": {\"position\": [0, 1, -5]}, \"objects\": [{\"mesh\": \"plane\"},\n"
               " {\"mesh\": \"cube\", \"position\": [2, 1, 0]}, {\"mesh\": \"cube\", \"position\": "
               "[0, 1, 0]}, {\"mesh\": \"cube\", \"position\": [0, 1, -9], \"scale\": 3}]}"));
    sl_pick_result subject = sl_session_find_main_subject(session);
    assert_true(subject.found);
    assert_int_equal(subject.object, 2);
    sl_session_destroy(session);
}

static void draws_magenta_until_a_shader_loads(void **state) {
    fixture *f = *state;
    sl_session *session = open_session(f, fixture_write(f, "swatch.shader", "Shader {{{"));
    assert_center_pixel(session, MAGENTA);
    assert_false(sl_session_save(session, &(sl_string_list){0}, f->diags));
    write_swatch(f, "oops");
    assert_center_pixel(session, MAGENTA);
    assert_contains(format_session_diagnostics(f, session), "oops");
    write_swatch(f, "0, 1, 0");
    assert_center_pixel(session, GREEN);
    sl_session_destroy(session);
}

static void an_old_error_neither_blocks_nor_excuses_a_save(void **state) {
    fixture *f = *state;
    write_swatch(f, "1, 0, 0");
    sl_session *session = open_session(
        f,
        fixture_write(f, "m.json",
                      "{\"shader\": \"Swatch\", \"properties\": {\"_MainTex\": \"absent.png\"}}"));
    write_swatch(f, "0, 1, 0");
    assert_center_pixel(session, GREEN);
    assert_contains(format_session_diagnostics(f, session), "absent.png");
    fixture_write(f, "m.json", "{\"shader\": ");
    assert_center_pixel(session, GREEN);
    sl_session_destroy(session);
}

static void follows_includes_even_in_missing_folders(void **state) {
    fixture *f = *state;
    const char *text = format_swatch_shader(f, "#include \"lib/深 い/outer.cginc\"", "TINT");
    sl_session *session = open_session(f, fixture_write(f, "swatch.shader", text));
    assert_center_pixel(session, MAGENTA);
    fixture_write(f, "lib/深 い/outer.cginc", "#include \"inner.cginc\"\n");
    assert_center_pixel(session, MAGENTA);
    fixture_write(f, "lib/深 い/Inner.cginc", "#define TINT 1, 0, 0\n");
    assert_center_pixel(session, RED);
    fixture_write(f, "lib/深 い/Inner.cginc", "#define TINT 0, 1, 0\n");
    assert_center_pixel(session, GREEN);

    /* As when a branch is switched. */
    fixture_write(f, "new/outer.cginc", "#define TINT 0, 0, 1\n");
    assert_int_equal(rename(fixture_path(f, "lib/深 い"), fixture_path(f, "old")), 0);
    assert_center_pixel(session, GREEN);
    assert_int_equal(rename(fixture_path(f, "new"), fixture_path(f, "lib/深 い")), 0);
    assert_center_pixel(session, BLUE);
    sl_session_destroy(session);
}

static void follows_a_link_to_its_file(void **state) {
    fixture *f = *state;
    const char *real =
        fixture_write(f, "elsewhere/real.shader", format_swatch_shader(f, "", "1, 0, 0"));
    assert_int_equal(symlink(real, fixture_path(f, "link.shader")), 0);
    sl_session *session = open_session(f, fixture_path(f, "link.shader"));
    fixture_write(f, "elsewhere/real.shader", format_swatch_shader(f, "", "0, 1, 0"));
    assert_center_pixel(session, GREEN);
    sl_session_destroy(session);
}

static void finds_a_named_shader_that_appears(void **state) {
    fixture *f = *state;
    sl_session *session = open_session(f, fixture_write(f, "m.json", "{\"shader\": \"Swatch\"}"));
    assert_center_pixel(session, MAGENTA);
    write_swatch(f, "0, 1, 0");
    assert_center_pixel(session, GREEN);
    sl_session_destroy(session);
}

static void rebuilds_only_what_depends_on_the_file(void **state) {
    fixture *f = *state;
    write_swatch(f, "TEXEL");
    write_flat_png(f, "a.png", RED);
    fixture_write(f, "m.json",
                  "{\"shader\": \"swatch.shader\", \"properties\": {\"_MainTex\": \"a.png\"}}");
    fixture_write(f, "sheet.obj", "v -9 -9 0\nv 0 9 0\nv 9 -9 0\nf 1 2 3\nf 3 2 1\n");
    sl_session *session = open_session(
        f, fixture_write(f, "scene.json",
                         "{\"camera\": {\"position\": [0, 0, -3], \"background\": [0, 0, 1]},"
                         " \"objects\": [{\"mesh\": \"sheet.obj\", \"material\": \"m.json\"}]}"));
    assert_center_pixel(session, RED);
    const sl_shader *shader = session->scene->objects.items[0].materials.items[0]->shader;
    write_flat_png(f, "a.png", GREEN);
    assert_center_pixel(session, GREEN);
    fixture_write(f, "sheet.obj", "v 7 7 0\nv 8 9 0\nv 9 7 0\nf 1 2 3\n");
    assert_center_pixel(session, BLUE);
    assert_ptr_equal(session->scene->objects.items[0].materials.items[0]->shader, shader);
    sl_session_destroy(session);
}

static void keeps_the_view_time_and_edits(void **state) {
    fixture *f = *state;
    sl_session *session = open_session(f, write_swatch(f, "_Level, 0, 0"));
    assert_false(session->is_animated);
    set_number(f, session, "_Level", 1);
    sl_viewpoint_orbit(session, (vec2s){{0.1F, 0.05F}});
    session->view.time = 1;
    sl_camera before = sl_viewpoint_compute_camera(&session->view, session->scene);
    write_swatch(f, "0, _Level, _Time.y");
    assert_center_pixel(session, GREEN | BLUE);
    assert_true(session->is_animated);
    assert_true(glms_vec3_eqv(
        sl_viewpoint_compute_camera(&session->view, session->scene).transform.position,
        before.transform.position));
    assert_false(
        glms_vec3_eqv(session->scene->camera.transform.position, before.transform.position));

    sl_viewpoint_toggle_pass(session->input_arena, &session->view,
                             sl_session_find_preview_material(session)->shader, 0);
    session->needs_frame = true;
    write_swatch(f, "1, 0, 0");
    process_pending_changes(session);
    assert_int_equal(session->draw_count, 0);
    sl_session_destroy(session);
}

static void picks_frames_and_pans(void **state) {
    fixture *f = *state;
    write_swatch(f, "1, 0, 0");
    sl_session *session = open_session(
        f, fixture_write(
               f, "scene.json",
               "{\"camera\": {\"position\": [0, 0, -5], \"background\": [0, 0, 1]}, \"objects\": ["
               "{\"mesh\": \"cube\", \"position\": [0, 0, 3], \"material\": \"swatch.shader\"},"
               "{\"mesh\": \"quad\", \"material\": \"swatch.shader\", \"children\": ["
               " {\"mesh\": \"cube\", \"position\": [20, 0, 0], \"scale\": 2,"
               "  \"material\": \"swatch.shader\"}]}]}"));
    sl_pick_result hit = sl_session_pick(session, (vec2s){{0.01F, 0.02F}});
    assert_true(hit.found);
    assert_int_equal(hit.object, 1);
    assert_float_equal(hit.point.z, 0, 0.01);
    assert_false(sl_session_pick(session, (vec2s){{0.9F, 0.9F}}).found);
    assert_float_equal(sl_session_compute_bounds(session, 1).max.x, 21, 1e-4);

    sl_viewpoint_frame(session, sl_session_compute_bounds(session, 2));
    assert_int_equal(sl_session_pick(session, (vec2s){{0.01F, 0.02F}}).object, 2);
    sl_viewpoint_zoom(session, 0.5F);
    sl_viewpoint_pan(session, (vec2s){{0.3F, 0}});
    assert_int_equal(sl_session_pick(session, (vec2s){{0.6F, 0.02F}}).object, 2);
    assert_center_pixel(session, BLUE);
    sl_session_destroy(session);
}

/* Defined only under a sanitizer, whose allocator replaces the C library's. */
__attribute__((weak)) size_t __sanitizer_get_current_allocated_bytes(void);

static size_t bytes_in_use(void) {
    return __sanitizer_get_current_allocated_bytes ? __sanitizer_get_current_allocated_bytes()
                                                   : mallinfo2().uordblks + mallinfo2().hblkhd;
}

/* Each round brings a new texture. Only some bring a new program, as the driver takes so long. */
/* The previous load's objects last until the next reload, which a late file event may cause. */
static size_t count_gl_objects(sl_session *session) {
    sl_session_reload(session);
    return sl_renderer_get_object_count(session->engine->renderer);
}

static void stays_flat_over_500_reloads(void **state) {
    enum { WARM_UP = 50, RELOADS = 500, SLACK = 256 << 10 };
    fixture *f = *state;
    write_swatch(f, "TEXEL");
    write_flat_png(f, "a.png", 0);
    sl_session *session = open_session(
        f, fixture_write(
               f, "m.json",
               "{\"shader\": \"swatch.shader\", \"properties\": {\"_MainTex\": \"a.png\"}}"));
    set_number(f, session, "_Other", 1);
    size_t bytes = 0;
    size_t objects = 0;
    for (int round = 0; round <= WARM_UP + RELOADS; round++) {
        fixture scratch = *f;
        scratch.arena = sl_arena_create();
        const char *color = round % 5 == 3 ? "oops" : round % 50 == 1 ? "TEXEL.brg" : "TEXEL";
        fixture_write(
            &scratch, "swatch.shader",
            format_swatch_shader(&scratch, sl_format(scratch.arena, "// %d", round), color));
        write_flat_png(&scratch, "a.png", round);
        sl_arena_destroy(scratch.arena);
        process_pending_changes(session);
        if (round == WARM_UP) {
            bytes = bytes_in_use();
            objects = count_gl_objects(session);
        }
    }
    assert_center_pixel(session, WARM_UP + RELOADS);
    assert_true(session->load_count > WARM_UP + RELOADS);
    assert_int_equal(count_gl_objects(session), objects);
    print_message("%zu GL objects; %zu bytes, then %zu\n", objects, bytes, bytes_in_use());
    assert_in_range(bytes_in_use(), 1, bytes + SLACK);
    sl_session_destroy(session);
}

int main(void) {
    if (sl_frame_worker_serve()) {
        return 0;
    }
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(follows_every_kind_of_save),
        FIXTURE_TEST(merges_bursts_and_skips_unchanged_content),
        FIXTURE_TEST(waits_for_a_file_that_is_still_being_written),
        FIXTURE_TEST(keeps_the_last_good_picture),
        FIXTURE_TEST(draws_magenta_until_a_shader_loads),
        FIXTURE_TEST(test_main_subject_is_not_the_floor),
        FIXTURE_TEST(test_broken_file_does_not_block_other_saves),
        FIXTURE_TEST(test_reloads_after_working_directory_is_restored),
        FIXTURE_TEST(test_test_texture_is_only_for_standalone_shaders),
        FIXTURE_TEST(an_old_error_neither_blocks_nor_excuses_a_save),
        FIXTURE_TEST(follows_includes_even_in_missing_folders),
        FIXTURE_TEST(follows_a_link_to_its_file),
        FIXTURE_TEST(finds_a_named_shader_that_appears),
        FIXTURE_TEST(rebuilds_only_what_depends_on_the_file),
        FIXTURE_TEST(keeps_the_view_time_and_edits),
        FIXTURE_TEST(picks_frames_and_pans),
        FIXTURE_TEST(stays_flat_over_500_reloads),
    };
    return cmocka_run_group_tests(tests, render_fixture_set_up, render_fixture_tear_down);
}
