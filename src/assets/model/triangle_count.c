/* Counts a file's triangles without parsing it, so that one with too many is rejected before its
 * reader spends seconds and gigabytes on it. */
#include "assets/model/model_job.h"
#include "base/binary_reader.h"

#include <stdlib.h>

/* A face with n corners makes n - 2 triangles. */
static size_t count_in_obj(sl_str bytes) {
    const char *end = bytes.data + bytes.length;
    size_t triangles = 0;
    /* Each triangle takes at least two bytes. */
    for (const char *at = bytes.length / 2 > SL_MAX_MODEL_TRIANGLES ? bytes.data : NULL;
         at && triangles <= SL_MAX_MODEL_TRIANGLES; at = memchr(at, '\n', end - at)) {
        at += *at == '\n';
        if (at[0] == 'f' && at[1] == ' ') {
            size_t corners = 0;
            for (at++; *at && *at != '\n' && *at != '#'; at++) {
                corners += at[-1] == ' ' && *at > ' ';
            }
            triangles += corners > 2 ? corners - 2 : 0;
        }
    }
    return triangles;
}

static size_t count_in_ply(sl_str bytes) {
    enum { HEADER_WITHIN = 4096 };
    static const char key[] = "\nelement face ";
    const char *found =
        memmem(bytes.data, SL_MIN(bytes.length, (size_t)HEADER_WITHIN), key, strlen(key));
    return found ? strtoull(found + strlen(key), NULL, 10) : 0;
}

/* A binary file is known by its length. A text file cannot hold too many within the size limit. */
static size_t count_in_stl(sl_str bytes) {
    enum { TITLE_BYTES = 80, TRIANGLE_BYTES = 50 };
    sl_binary_reader in = {bytes};
    sl_binary_read_bytes(&in, TITLE_BYTES);
    size_t triangles = sl_binary_read_unsigned(&in, 4);
    return triangles * TRIANGLE_BYTES == sl_binary_get_remaining(&in) ? triangles : 0;
}

size_t sl_model_get_min_triangle_count(const sl_model_job *job) {
    static const struct {
        const char *extension;
        size_t (*count)(sl_str bytes);
    } counters[] = {{".obj", count_in_obj}, {".ply", count_in_ply}, {".stl", count_in_stl}};
    for (size_t i = 0; i < SL_COUNT(counters); i++) {
        if (sl_ends_with_nocase(job->path, counters[i].extension)) {
            return counters[i].count(job->bytes);
        }
    }
    return 0;
}
