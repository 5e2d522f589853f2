#include "assets/image/webp.h"

#include "assets/image/image_job.h"
#include "platform/dynamic_library.h"

#include <webp/decode.h>
#include <webp/encode.h>
#include <webp/mux.h>

/* clang-format off */
#define CODEC_FUNCTIONS(X) \
    X(WebPGetInfo) X(WebPDecodeRGBAInto) X(WebPConfigInitInternal) X(WebPConfigLosslessPreset) \
    X(WebPPictureInitInternal) X(WebPPictureImportRGBA) X(WebPPictureImportRGBX) \
    X(WebPPictureFree) X(WebPEncode)
/* clang-format on */

/* clang-format off */
#define MUX_FUNCTIONS(X) \
    X(WebPNewInternal) X(WebPMuxPushFrame) X(WebPMuxSetAnimationParams) X(WebPMuxAssemble) \
    X(WebPMuxDelete) X(WebPFree)
/* clang-format on */

#define FUNCTION(name) SL_FUNCTION(name);
#define CODEC_SYMBOL(name) SL_SYMBOL(codec_api, name),
#define MUX_SYMBOL(name) SL_SYMBOL(mux_api, name),

typedef struct codec_api {
    CODEC_FUNCTIONS(FUNCTION)
} codec_api;

typedef struct mux_api {
    MUX_FUNCTIONS(FUNCTION)
} mux_api;

enum { COMPRESSION_LEVEL = 1 }; /* of 9; higher levels take several times as long as rendering */

static bool load_codec(codec_api *api, sl_span span, sl_diags *diags) {
    static const sl_library_symbol symbols[] = {CODEC_FUNCTIONS(CODEC_SYMBOL)};
    sl_dynamic_library_desc module = {SL_LIBRARY_WEBP, symbols, SL_COUNT(symbols), SL_E_UNSUPPORTED,
                                      span};
    return sl_dynamic_library_load(&module, api, diags);
}

sl_image *sl_image_decode_webp(const sl_image_job *job) {
    codec_api api;
    if (!load_codec(&api, job->span, job->diags)) {
        return NULL;
    }
    const uint8_t *bytes = (const uint8_t *)job->bytes.data;
    sl_image layout = {.layers = 1};
    if (!api.WebPGetInfo(bytes, job->bytes.length, &layout.width, &layout.height)) {
        return sl_image_job_fail(job, SL_E_FORMAT, "RIFF file has no valid WebP header");
    }
    sl_image *image = sl_image_job_create(job, &layout);
    if (!sl_image_job_needs_pixels(job, image)) {
        return image;
    }
    size_t size = sl_image_get_pixel_count(image) * SL_CHANNEL_COUNT;
    uint8_t *pixels = sl_alloc(job->scratch, size, 1);
    if (!api.WebPDecodeRGBAInto(bytes, job->bytes.length, pixels, size,
                                image->width * SL_CHANNEL_COUNT)) {
        return sl_image_job_fail(job, SL_E_FORMAT,
                                 "WebP data is corrupt or animated, expected a still image");
    }
    sl_image_copy_flipped(image, pixels);
    return image;
}

static int append_bytes(const uint8_t *bytes, size_t size, const WebPPicture *picture) {
    sl_buf_add_str(picture->custom_ptr, (sl_str){(const char *)bytes, size});
    return 1;
}

sl_str sl_webp_encode_frame(sl_arena *arena, const sl_image *image, bool keep_alpha,
                            sl_diags *diags) {
    codec_api api;
    if (!load_codec(&api, (sl_span){0}, diags)) {
        return (sl_str){0};
    }
    WebPConfig config;
    WebPPicture picture;
    sl_buf file = {.arena = arena};
    api.WebPConfigInitInternal(&config, WEBP_PRESET_DEFAULT, 0, WEBP_ENCODER_ABI_VERSION);
    api.WebPConfigLosslessPreset(&config, COMPRESSION_LEVEL);
    api.WebPPictureInitInternal(&picture, WEBP_ENCODER_ABI_VERSION);
    picture.use_argb = true;
    picture.width = image->width;
    picture.height = image->height;
    picture.writer = append_bytes;
    picture.custom_ptr = &file;
    bool is_encoded = (keep_alpha ? api.WebPPictureImportRGBA : api.WebPPictureImportRGBX)(
                          &picture, sl_image_get_row(image, 0, image->height - 1),
                          -image->width * SL_CHANNEL_COUNT) &&
                      api.WebPEncode(&config, &picture);
    api.WebPPictureFree(&picture);
    if (!is_encoded) {
        sl_diag_error(diags, SL_E_LIMIT, (sl_span){0},
                      "cannot encode a %dx%d WebP frame: the maximum dimension is %d", image->width,
                      image->height, WEBP_MAX_DIMENSION);
    }
    return is_encoded ? sl_buf_to_str(&file) : (sl_str){0};
}

/* Frames last whole milliseconds. Rounding their start times keeps the total exact. */
static long compute_start_ms(size_t frame_index, float frames_per_second) {
    return lround((double)frame_index * 1000 / frames_per_second);
}

sl_str sl_webp_create_animation(sl_arena *arena, const sl_str *frames, size_t frame_count,
                                float frames_per_second, sl_diags *diags) {
    static const sl_library_symbol symbols[] = {MUX_FUNCTIONS(MUX_SYMBOL)};
    sl_dynamic_library_desc module = {SL_LIBRARY_WEBPMUX, symbols, SL_COUNT(symbols),
                                      SL_E_UNSUPPORTED};
    mux_api api;
    if (!sl_dynamic_library_load(&module, &api, diags)) {
        return (sl_str){0};
    }
    WebPMux *mux = api.WebPNewInternal(WEBP_MUX_ABI_VERSION);
    WebPMuxError result = api.WebPMuxSetAnimationParams(mux, &(WebPMuxAnimParams){0});
    for (size_t i = 0; result == WEBP_MUX_OK && i < frame_count; i++) {
        WebPMuxFrameInfo frame = {
            .bitstream = {(const uint8_t *)frames[i].data, frames[i].length},
            .duration = (int)(compute_start_ms(i + 1, frames_per_second) -
                              compute_start_ms(i, frames_per_second)),
            .id = WEBP_CHUNK_ANMF,
            .blend_method = WEBP_MUX_NO_BLEND,
        };
        result = api.WebPMuxPushFrame(mux, &frame, false);
    }
    WebPData data = {0};
    result = result == WEBP_MUX_OK ? api.WebPMuxAssemble(mux, &data) : result;
    sl_str file = {0};
    if (result == WEBP_MUX_OK) {
        file = (sl_str){sl_copy(arena, data.bytes, data.size, 1), data.size};
    } else {
        sl_diag_error(diags, SL_E_LIMIT, (sl_span){0},
                      "cannot assemble a WebP animation of %zu frames: libwebp returned %d",
                      frame_count, result);
    }
    api.WebPFree((void *)data.bytes);
    api.WebPMuxDelete(mux);
    return file;
}
