#include "project/layout.h"
#include "support/fixture.h"

static void test_lists_packages_in_order_of_precedence(void **state) {
    fixture *f = *state;
    const char *shader = fixture_write(f, "Game/Assets/A.shader", "");
    fixture_write(
        f, "Game/Packages/manifest.json",
        "{\"dependencies\": {\"com.a.local\": \"file:../../Local\", \"com.a.gone\": \"file:x\"}}");
    fixture_write(f, "Local/package.json", "{}");
    fixture_write(f, "Game/Packages/Tools/package.json", "{\"name\": \"com.a.tools\"}");
    fixture_write(f, "Game/Library/PackageCache/com.a.tools@1.0/package.json", "{}");
    fixture_write(f, "Game/Library/PackageCache/com.a.six/package.json", "{}");
    sl_packages packages =
        sl_project_list_packages(f->arena, sl_path_find_project_root(f->arena, shader));
    assert_int_equal(packages.count, 3);
    assert_string_equal(packages.items[0].name, "com.a.tools");
    assert_contains(packages.items[0].directory, "Packages/Tools");
    assert_string_equal(packages.items[1].name, "com.a.local");
    assert_string_equal(packages.items[2].name, "com.a.six");
    const char *directory = sl_path_get_directory(f->arena, shader);
    assert_contains(sl_project_find_package(f->arena, directory, "com.a.local"), "/Local");
    assert_null(sl_project_find_package(f->arena, directory, "com.a.gone"));
}

static void test_sample_sees_its_own_directory_and_its_package(void **state) {
    fixture *f = *state;
    const char *material = fixture_write(f, "repo/Samples~/Demo/M.mat", "");
    fixture_write(f, "repo/package.json", "{\"name\": \"an-npm-package\"}");
    assert_int_equal(sl_project_list_asset_directories(f->arena, material).count, 0);
    fixture_write(f, "repo/package.json", "{\"name\": \"com.a.b\"}");
    sl_string_list directories = sl_project_list_asset_directories(f->arena, material);
    assert_int_equal(directories.count, 2);
    assert_string_equal(sl_path_get_name(directories.items[0]), "Samples~");
    assert_string_equal(sl_path_get_name(directories.items[1]), "repo");
}

static void test_reads_the_editor_version(void **state) {
    fixture *f = *state;
    const char *shader = fixture_write(f, "Assets/A.shader", "");
    assert_null(sl_project_read_unity_version(f->arena, shader));
    fixture_write(f, "ProjectSettings/ProjectVersion.txt",
                  "m_EditorVersion: 2021.3.5f1\r\nm_Other: 1\r\n");
    assert_string_equal(sl_project_read_unity_version(f->arena, shader), "2021.3.5f1");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(test_lists_packages_in_order_of_precedence),
        FIXTURE_TEST(test_sample_sees_its_own_directory_and_its_package),
        FIXTURE_TEST(test_reads_the_editor_version),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
