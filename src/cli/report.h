/* report.h: the results of `shadelab test`, as an HTML page and as JUnit XML. */
#pragma once

#include "base/str.h"

/* In the order in which the page lists them. */
typedef enum sl_test_status {
    SL_TEST_ERROR, /* rendering or comparing failed */
    SL_TEST_DIFFERS,
    SL_TEST_NO_REFERENCE,
    SL_TEST_UPDATED,
    SL_TEST_PASSED,
    SL_TEST_STATUS_COUNT
} sl_test_status;

static inline bool sl_test_status_is_failure(sl_test_status status) {
    return status < SL_TEST_UPDATED;
}

typedef struct sl_test_result {
    const char *path;
    sl_test_status status;
    const char *summary;     /* one line */
    const char *diagnostics; /* as printed; may be "" */
    const char *shaders;     /* one line for each shader and keyword set; may be "" */
    double milliseconds;
    sl_str expected, actual, difference; /* PNG files, each possibly empty */
} sl_test_result;

typedef struct sl_test_run {
    SL_LIST(sl_test_result) results;
    size_t counts[SL_TEST_STATUS_COUNT];
    size_t excluded_count;
    const char *renderer;
} sl_test_run;

size_t sl_test_run_count_failures(const sl_test_run *run);
const char *sl_test_run_format_summary(sl_arena *arena,
                                       const sl_test_run *run); /* "3 passed, 1 failed" */

sl_str sl_report_format_html(sl_arena *arena, const sl_test_run *run);
sl_str sl_report_format_junit(sl_arena *arena, const sl_test_run *run);
