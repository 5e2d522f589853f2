/* The image decoders that are ours (PSD, DDS, PNG, run-length BMP), and the import steps. */
#include "target.h"

#include "assets/image/image.h"

#include <stdlib.h>
#include <string.h>

enum { SETTINGS_OFFSET = 6, MIN_SIZE = 32 };

static bool has_signature(const uint8_t *data, const char *signature) {
    return memcmp(data, signature, strlen(signature)) == 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size < MIN_SIZE || !(has_signature(data, "8BPS") || has_signature(data, "DDS ") ||
                             has_signature(data, "\x89PNG") || has_signature(data, "BM"))) {
        return 0;
    }
    /* These bytes are reserved in a PSD header, so they are free to select the steps. */
    const uint8_t *settings =
        has_signature(data, "8BPS") ? data + SETTINGS_OFFSET : (const uint8_t[6]){0};
    sl_image_import import = {
        .shape = settings[0] % 4,
        .columns = settings[1] % 16,
        .rows = settings[1] / 16,
        .type = settings[2] % 3,
        .height_strength = settings[2],
        .alpha = settings[3] % 3,
        .cube_layout = settings[3] / 3 % 3,
        .power_of_two = settings[4] % 4,
        .dilates_color = settings[4] & 4,
        .max_size = settings[5],
    };
    sl_diags *diags = sl_diags_create();
    const sl_image *image = sl_image_decode(diags->arena, &(sl_read_desc){"fuzz"},
                                            (sl_str){(const char *)data, size}, &import, diags);
    if (image ? image->shape != import.shape || diags->error_count : !diags->error_count) {
        abort();
    }
    sl_diags_destroy(diags);
    return 0;
}
