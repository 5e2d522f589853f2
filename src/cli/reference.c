#include "cli/reference.h"

#include "assets/image/image.h"
#include "cli/compare.h"
#include "cli/output_names.h"

const char *sl_reference_get_path(sl_arena *arena, const char *input_path) {
    static const char *const extensions[] = {".json",   ".unity",       ".mat",
                                             ".shader", ".shadergraph", ".prefab"};
    const char *stem = sl_path_remove_extension(arena, input_path);
    for (size_t i = 0; i < SL_COUNT(extensions) && !sl_ends_with_nocase(input_path, extensions[i]);
         i++) {
        if (sl_path_exists(sl_format(arena, "%s%s", stem, extensions[i]))) {
            stem = input_path;
            break;
        }
    }
    return sl_format(arena, "%s" SL_REFERENCE_SUFFIX, stem);
}

static const char *describe_mismatch(sl_arena *arena, const sl_comparison *comparison,
                                     const sl_comparison_desc *desc) {
    const char *cause = "most pixels changed in one direction";
    if (comparison->status != SL_COMPARISON_UNIFORM_SHIFT) {
        cause = sl_format(
            arena, "%zu of %zu pixels differ, %s", comparison->mismatch_count,
            (size_t)desc->actual->width * desc->actual->height,
            comparison->status == SL_COMPARISON_CLUSTER
                ? "in a cluster"
                : sl_format(arena, "expected at most %zu", comparison->max_mismatch_count));
    }
    return sl_format(arena, "%s; the maximum difference is %d/255 (%s)", cause,
                     comparison->max_difference,
                     desc->is_same_renderer ? "same renderer" : "different or unrecorded renderer");
}

sl_reference_check sl_reference_compare(const sl_options *options, const char *reference_path,
                                        const sl_image *actual, const char *renderer,
                                        sl_tolerance tolerance, sl_diags *diags) {
    sl_arena *arena = diags->arena;
    if (!sl_path_exists(reference_path)) {
        return (sl_reference_check){SL_TEST_NO_REFERENCE, "there was no reference image"};
    }
    sl_str file = sl_file_read(arena, &(sl_read_desc){reference_path, SL_MAX_BINARY_FILE}, diags);
    bool is_same_renderer = file.data && sl_png_has_renderer(file, renderer);
    /* --update replaces a corrupt reference, which is then not an error. */
    sl_diags *decode_diags = options->update ? sl_diags_create() : diags;
    const sl_image *expected = file.data ? sl_image_decode(arena, &(sl_read_desc){reference_path},
                                                           file, NULL, decode_diags)
                                         : NULL;
    sl_diags_destroy(options->update ? decode_diags : NULL);
    if (!expected || expected->format != SL_PIXELS_RGBA8 || expected->shape != SL_IMAGE_2D) {
        return (sl_reference_check){SL_TEST_ERROR, "the reference is not a valid 8-bit image"};
    }
    if (expected->width != actual->width || expected->height != actual->height) {
        return (sl_reference_check){
            SL_TEST_DIFFERS,
            sl_format(arena, "the image is %dx%d, but the reference is %dx%d", actual->width,
                      actual->height, expected->width, expected->height),
            expected};
    }
    sl_comparison_desc desc = {
        .expected = expected,
        .actual = actual,
        .tolerance = {options->tolerance.color >= 0 ? options->tolerance.color : tolerance.color,
                      options->tolerance.pixels >= 0 ? options->tolerance.pixels
                                                     : tolerance.pixels},
        .includes_alpha = options->alpha,
        .is_same_renderer = is_same_renderer,
    };
    sl_comparison comparison = sl_compare_images(arena, &desc);
    if (comparison.status == SL_COMPARISON_MATCH) {
        return (sl_reference_check){SL_TEST_PASSED, "the image matches the reference", expected};
    }
    return (sl_reference_check){SL_TEST_DIFFERS, describe_mismatch(arena, &comparison, &desc),
                                expected, comparison.difference_image};
}
