#include "base/embedded.h"
#include "platform/dynamic_library.h"
#include "platform/filesystem.h"
#include "support/fixture.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static void test_path_join_normalizes(void **state) {
    static const char *const cases[][3] = {
        {"a/b", "../c.png", "a/c.png"},
        {".", "lib\\k.cginc", "lib/k.cginc"},
        {"a", "/b", "/b"},
        {"a", "../../b", "../b"},
        {"a", "..", "."},
        {"/", "a//./b", "/a/b"},
    };
    fixture *f = *state;
    for (size_t i = 0; i < SL_COUNT(cases); i++) {
        assert_string_equal(sl_path_join(f->arena, cases[i][0], cases[i][1]), cases[i][2]);
    }
    assert_string_equal(sl_path_to_relative(f->arena, "/x/scenes", "/x/shaders/a"), "../shaders/a");
    assert_string_equal(sl_path_get_directory(f->arena, "/a"), "/");
    assert_string_equal(sl_path_get_stem(f->arena, "a.b/c.d.json"), "c.d");
}

static const char *find(fixture *f, const char *relative) {
    return sl_path_find(f->arena, f->folder, relative, NULL, (sl_span){0}, f->diags);
}

static void test_case_insensitive_lookup(void **state) {
    fixture *f = *state;
    const char *path = fixture_write(f, "Tex 图/Brick.PNG", "");
    assert_string_equal(find(f, "tex 图\\brick.png"), path);
    assert_null(find(f, "tex 图/other.png"));
    assert_no_errors(f);
    fixture_write(f, "Tex 图/BRICK.png", "");
    assert_null(find(f, "tex 图/brick.png"));
    assert_diagnostic(f, SL_E_NOT_FOUND, 0, 0, "differ only in letter case");
    assert_non_null(find(f, SL_EMBEDDED_ROOT "/include/unitycg.cginc"));
}

static void test_listing_skips_hidden_and_linked_directories(void **state) {
    fixture *f = *state;
    const char *second = fixture_write(f, "Assets/b/c.SHADER", "");
    const char *first = fixture_write(f, "Assets/a.shader", "");
    fixture_write(f, "Assets/.git/d.shader", "");
    fixture_write(f, "Assets/Samples~/e.shader", "");
    assert_int_equal(symlink("..", fixture_path(f, "Assets/loop")), 0);
    sl_string_list found = {0};
    sl_path_list(f->arena, f->folder, ".shader", SL_ANY_DEPTH, &found);
    assert_int_equal(found.count, 2);
    assert_string_equal(found.items[0], first);
    assert_string_equal(found.items[1], second);
    assert_string_equal(sl_path_find_project_root(f->arena, second), f->folder);
    fixture_write(f, "Assets/Assets.meta", "");
    assert_string_equal(
        sl_path_find_project_root(f->arena, fixture_write(f, "Assets/Assets/x", "")), f->folder);
}

static void assert_read_fails(fixture *f, const char *path, sl_diag_code code, const char *why) {
    sl_file_dependencies reads = {.arena = f->arena};
    assert_null(sl_source_read(f->arena, &(sl_read_desc){path, .reads = &reads}, f->diags));
    assert_diagnostic(f, code, 0, 0, why);
    assert_true(sl_file_dependencies_contain(&reads, path));
}

static void test_read_errors(void **state) {
    fixture *f = *state;
    assert_int_equal(mkfifo(fixture_path(f, "pipe"), S_IRWXU), 0);
    assert_int_equal(truncate(fixture_write(f, "huge", ""), SL_MAX_TEXT_FILE + 1), 0);
    assert_read_fails(f, fixture_path(f, "absent"), SL_E_NOT_FOUND, "no such file");
    assert_read_fails(f, fixture_path(f, "pipe"), SL_E_IO, "not a regular file");
    assert_read_fails(f, f->folder, SL_E_IO, "not a regular file");
    assert_read_fails(f, fixture_path(f, "huge"), SL_E_LIMIT, "64 MiB");
    assert_read_fails(f, fixture_write(f, "wide", "\xFF\xFE{"), SL_E_FORMAT, "UTF-16");
    assert_read_fails(f, fixture_write(f, "lfs", "version https://git-lfs.github.com/spec/v1\n"),
                      SL_E_NOT_FOUND, "Git LFS");
}

static void test_write_preserves_links_and_permissions(void **state) {
    fixture *f = *state;
    const char *path = fixture_write(f, "real", "old");
    assert_int_equal(chmod(path, S_IRUSR | S_IWUSR), 0);
    assert_int_equal(symlink("real", fixture_path(f, "link")), 0);
    fixture_write(f, "link", "new");
    struct stat status;
    assert_int_equal(stat(path, &status), 0);
    assert_int_equal(status.st_mode & ALLPERMS, S_IRUSR | S_IWUSR);
    assert_false(sl_file_write(path, sl_str_from_cstring("newer"), SL_WRITE_NEW, f->diags));
    assert_string_equal(fixture_read(f, path).data, "new");
}

static void test_edit_preserves_owner_and_hard_links(void **state) {
    fixture *f = *state;
    const char *path = fixture_write(f, "material.json", "a long original");
    uid_t expected_owner = geteuid() == 0 ? 1234 : geteuid();
    assert_int_equal(chown(path, expected_owner, -1), 0);
    assert_int_equal(link(path, fixture_path(f, "link.json")), 0);
    assert_true(sl_file_write(path, sl_str_from_cstring("edited"), SL_WRITE_EDIT, f->diags));
    assert_string_equal(fixture_read(f, fixture_path(f, "link.json")).data, "edited");
    assert_true(sl_file_write(path, sl_str_from_cstring("output"), SL_WRITE_REPLACE, f->diags));
    assert_string_equal(fixture_read(f, fixture_path(f, "link.json")).data, "edited");
    assert_int_equal(sl_file_get_info(path).owner_id, expected_owner);
}

static void test_failed_write_preserves_file(void **state) {
    fixture *f = *state;
    const char *path = fixture_write(f, "kept/material.json", "old");
    struct rlimit before;
    getrlimit(RLIMIT_FSIZE, &before);
    (void)signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, before.rlim_max});
    bool written = sl_file_write(path, sl_str_from_cstring("more than four bytes"),
                                 SL_WRITE_REPLACE, f->diags);
    setrlimit(RLIMIT_FSIZE, &before);

    assert_false(written);
    assert_diagnostic(f, SL_E_IO, 0, 0, "cannot write");
    assert_string_equal(fixture_read(f, path).data, "old");
    /* The folder can only be removed if no temporary file was left in it. */
    assert_int_equal(unlink(path), 0);
    assert_int_equal(rmdir(fixture_path(f, "kept")), 0);
}

static void test_missing_library_error(void **state) {
    fixture *f = *state;
    sl_dynamic_library_desc desc = {"libshadelab-absent.so", "some-package",
                                    .code = SL_E_UNSUPPORTED};
    assert_false(sl_dynamic_library_load(&desc, NULL, f->diags));
    assert_diagnostic(f, SL_E_UNSUPPORTED, 0, 0, "some-package");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(test_path_join_normalizes),
        FIXTURE_TEST(test_case_insensitive_lookup),
        FIXTURE_TEST(test_listing_skips_hidden_and_linked_directories),
        FIXTURE_TEST(test_read_errors),
        FIXTURE_TEST(test_write_preserves_links_and_permissions),
        FIXTURE_TEST(test_edit_preserves_owner_and_hard_links),
        FIXTURE_TEST(test_failed_write_preserves_file),
        FIXTURE_TEST(test_missing_library_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
