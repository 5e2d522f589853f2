/* Times a shader's save to its finished frame, split into shadelab's part and the driver's.
 * usage: benchmark-reload FOLDER. It works on a copy of the directory's files. */
#include "platform/clock.h"
#include "viewer/session/session.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>

enum { ITERATION_COUNT = 9, WIDTH = 840, HEIGHT = 670 }; /* the image in the usual window */

static int compare_doubles(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(double times[ITERATION_COUNT]) {
    qsort(times, ITERATION_COUNT, sizeof *times, compare_doubles);
    return times[ITERATION_COUNT / 2];
}

static void save(sl_session *session, sl_str text, sl_diags *diags) {
    sl_file_write(session->path, text, SL_WRITE_REPLACE, diags);
}

/* Returns shadelab's part: noticing the save, loading, compiling to GLSL, planning, and watching
 * the files again. The driver's is all that happens inside the renderer. */
static double measure(sl_session *session, const char *path, const char *name, sl_diags *diags) {
    static const char *const others[] = {"Shader \"A\" { SubShader { Pass {} } }",
                                         "Shader \"B\" { SubShader { Pass {} } }"};
    sl_str text = sl_file_read(diags->arena, &(sl_read_desc){.path = path}, diags);
    sl_session_open(session, path);
    double ours[ITERATION_COUNT];
    double drivers[ITERATION_COUNT];
    for (int round = 0; round < ITERATION_COUNT; round++) {
        /* Two other shaders in between make the renderer drop every program of this one. */
        for (size_t i = 0; i < SL_COUNT(others); i++) {
            save(session, sl_str_from_cstring(others[i]), diags);
            sl_session_poll(session, true);
        }
        save(session, text, diags);
        double start = sl_clock_get_ms();
        sl_session_poll(session, false);
        drivers[round] = session->timing.draw;
        ours[round] = sl_clock_get_ms() - start - drivers[round];
    }
    sl_diags_append(diags, session->diagnostics);
    printf("%-36s %8.2f %10.1f\n", name, median(ours), median(drivers));
    return median(ours);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    return remove(path);
}

static void measure_directory(sl_engine *engine, const char *folder, sl_diags *diags) {
    sl_arena *arena = diags->arena;
    char copy[] = P_tmpdir "/shadelab-reload-XXXXXX";
    if (!mkdtemp(copy)) {
        sl_diag_error(diags, SL_E_IO, SL_FILE_SPAN(copy), "cannot make a scratch folder");
        return;
    }
    sl_string_list paths = {0};
    sl_path_list(arena, folder, "", SL_ANY_DEPTH, &paths);
    for (size_t i = 0; i < paths.count; i++) {
        sl_str bytes = sl_file_read(arena, &(sl_read_desc){.path = paths.items[i]}, diags);
        paths.items[i] =
            sl_path_join(arena, copy, sl_path_to_relative(arena, folder, paths.items[i]));
        sl_file_write(paths.items[i], bytes, SL_WRITE_NEW, diags);
    }
    sl_session *session =
        sl_session_create(&(sl_session_desc){engine, .width = WIDTH, .height = HEIGHT}, diags);
    printf("%s\n%-36s %8s %10s\n", sl_renderer_get_name(engine->renderer), "median ms", "ours",
           "driver's");
    double slowest = 0;
    for (size_t i = 0; i < paths.count; i++) {
        if (sl_ends_with_nocase(paths.items[i], ".shader")) {
            slowest = fmax(slowest,
                           measure(session, paths.items[i], paths.items[i] + sizeof copy, diags));
        }
    }
    printf("%-36s %8.2f\n", "slowest", slowest);
    sl_session_destroy(session);
    nftw(copy, remove_entry, SL_ANY_DEPTH, FTW_DEPTH | FTW_PHYS);
}

int main(int argc, char **argv) {
    if (sl_frame_worker_serve()) {
        return 0;
    }
    if (argc != 2) {
        fputs("usage: benchmark-reload FOLDER\n", stderr);
        return 2;
    }
    sl_diags *diags = sl_diags_create();
    sl_engine *engine = sl_engine_create(&(sl_engine_desc){0});
    if (sl_engine_start_renderer(engine, NULL, NULL, diags)) {
        measure_directory(engine, argv[1], diags);
    }
    sl_engine_destroy(engine);
    sl_buf report = {.arena = diags->arena};
    sl_diags_format(diags, &report);
    fputs(sl_buf_to_str(&report).data, stderr);
    int status = diags->error_count > 0;
    sl_diags_destroy(diags);
    return status;
}
