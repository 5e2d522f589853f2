/* GLFW calls setlocale, and in Turkish the upper case of 'i' is not 'I'. */
#include "platform/process.h"
#include "platform/thread.h"
#include "support/fixture.h"

#include <ctype.h>
#include <locale.h>
#include <stdlib.h>

#define LOCALE_NAME "tr_TR.ISO-8859-9"

static void check_c_locale(void *is_c_locale) {
    volatile char letter = 'i';
    *(bool *)is_c_locale = toupper(letter) == 'I' && strtod("0.5", NULL) == 0.5 &&
                           sl_str_is_nocase(sl_str_from_cstring("int"), "Int");
}

static void test_parsing_ignores_setlocale(void **state) {
    fixture *f = *state;
    const char *directory = fixture_path(f, LOCALE_NAME);
    assert_int_equal(
        system(sl_format(f->arena, "localedef -i tr_TR -f ISO-8859-9 '%s'", directory)), 0);
    setenv("LOCPATH", sl_path_get_directory(f->arena, directory), true);
    assert_non_null(setlocale(LC_CTYPE, LOCALE_NAME));
    assert_non_null(setlocale(LC_NUMERIC, LOCALE_NAME));
    unsetenv("LOCPATH");
    bool is_c_locale = true;
    check_c_locale(&is_c_locale);
    assert_false(is_c_locale);

    sl_process_init(0, NULL);
    check_c_locale(&is_c_locale);
    assert_true(is_c_locale);
    is_c_locale = false;
    sl_thread_join(sl_thread_start(check_c_locale, &is_c_locale));
    assert_true(is_c_locale);
}

int main(void) {
    const struct CMUnitTest tests[] = {FIXTURE_TEST(test_parsing_ignores_setlocale)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
