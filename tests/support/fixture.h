/* fixture.h: cmocka, and what most tests start from: an arena, diagnostics and a scratch folder. */
#pragma once

#include "platform/file.h"

/* cmocka.h needs these first. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

typedef struct fixture {
    sl_arena *arena;
    sl_diags *diags;
    const char *folder;                    /* empty at first, removed afterwards */
    struct render_fixture *render_fixture; /* the group's state, if it has any; see picture.h */
} fixture;

int fixture_set_up(void **state);
int fixture_tear_down(void **state);

/* In a test listed this way, `fixture *f = *state;`. */
#define FIXTURE_TEST(function)                                                                     \
    cmocka_unit_test_setup_teardown(function, fixture_set_up, fixture_tear_down)

/* Each returns the file's path. `name` may hold folders. */
const char *fixture_path(fixture *f, const char *name);
const char *fixture_write(fixture *f, const char *name, const char *text);
const char *fixture_write_bytes(fixture *f, const char *name, sl_str bytes);
const char *get_project_path(fixture *f, const char *name); /* in the source tree */

sl_str fixture_read(fixture *f, const char *path);

const char *format_diagnostics(fixture *f); /* as the user would see them */
void clear_diagnostics(fixture *f);

void assert_contains(const char *text, const char *part);
void assert_no_errors(fixture *f);

/* Some diagnostic has this code and position, and `part` in its text. 0 accepts any line or column.
 */
void assert_diagnostic(fixture *f, sl_diag_code code, int line, int column, const char *part);
