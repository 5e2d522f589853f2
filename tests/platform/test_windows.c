#include "platform/filesystem.h"
#include "support/fixture.h"

#include <string.h>
#include <windows.h>

#include "platform/windows/wide_string.h"

static void test_drive_and_network_paths(void **state) {
    static const char *const cases[][3] = {
        {"a", "C:\\b\\c.png", "C:/b/c.png"},
        {"C:/a", "../../b", "C:/b"},
        {"a", "\\\\server\\share\\b\\..\\c", "//server/share/c"},
        {"//server/share", "../c", "//server/share/c"},
    };
    fixture *f = *state;
    for (size_t i = 0; i < SL_COUNT(cases); i++) {
        assert_string_equal(sl_path_join(f->arena, cases[i][0], cases[i][1]), cases[i][2]);
    }
    assert_string_equal(sl_path_get_directory(f->arena, "C:/a"), "C:/");
    assert_true(sl_path_is_root(f->arena, "C:/a/.."));
    assert_string_equal(sl_path_to_relative(f->arena, "c:/a/b", "C:/a/c"), "../c");
    assert_string_equal(sl_path_to_relative(f->arena, "C:/a", "D:/a/c"), "D:/a/c");
}

static void test_long_unicode_path(void **state) {
    fixture *f = *state;
    sl_buf name = {.arena = f->arena};
    for (int i = 0; i < 30; i++) {
        sl_buf_add(&name, "着色器 shaders/");
    }
    sl_buf_add(&name, "a.shader");
    const char *path = fixture_write(f, sl_buf_to_str(&name).data, "old");
    fixture_write(f, name.items, "new");
    assert_string_equal(fixture_read(f, path).data, "new");
    assert_non_null(strstr(sl_path_resolve(f->arena, path), name.items));
    sl_string_list paths = {0};
    sl_path_list(f->arena, f->folder, "", SL_ANY_DEPTH, &paths);
    assert_int_equal(paths.count, 1);
    assert_string_equal(paths.items[0], path);
}

static void test_write_while_held_open(void **state) {
    static const struct {
        DWORD sharing;
        const char *expected;
    } cases[] = {
        {FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, "new"},
        {FILE_SHARE_READ | FILE_SHARE_WRITE, "new"},
        {FILE_SHARE_READ, "original"},
    };
    fixture *f = *state;
    for (size_t i = 0; i < SL_COUNT(cases); i++) {
        const char *path = fixture_write(f, "a.json", "original");
        sl_wide_path wide = sl_path_to_wide(path);
        HANDLE file =
            CreateFileW(wide.text, GENERIC_READ, cases[i].sharing, NULL, OPEN_EXISTING, 0, NULL);
        assert_true(file != INVALID_HANDLE_VALUE);
        bool is_written = sl_file_write(path, sl_str_from_cstring("new"), SL_WRITE_EDIT, f->diags);
        CloseHandle(file);
        assert_int_equal(is_written, strcmp(cases[i].expected, "new") == 0);
        assert_string_equal(fixture_read(f, path).data, cases[i].expected);
        sl_directory_entries entries = {0};
        sl_directory_read(f->arena, f->folder, &entries);
        assert_int_equal(entries.count, 1);
    }
}

static int compare_first_letters(const void *a, const void *b) {
    return *(const char *)a - *(const char *)b;
}

static void test_libc_extensions(void **state) {
    (void)state;
    char pairs[] = "b1a1c1b2a2b3a3";
    qsort(pairs, strlen(pairs) / 2, 2, compare_first_letters);
    assert_string_equal(pairs, "a1a2a3b1b2b3c1");
    assert_ptr_equal(memmem(pairs, strlen(pairs), "c1", 2), pairs + 12);
    assert_null(memmem(pairs, strlen(pairs) - 1, "c1", 2));
    assert_ptr_equal(strcasestr(pairs, "B2"), pairs + 8);
    assert_true(strverscmp("frame9", "frame10") < 0 && strverscmp("frame10", "frame1") > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(test_drive_and_network_paths),
        FIXTURE_TEST(test_long_unicode_path),
        FIXTURE_TEST(test_write_while_held_open),
        FIXTURE_TEST(test_libc_extensions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
