/* OpenEXR files. OpenEXRCore reads from memory at full precision. Version 3.1 of it lacks the DWA
 * codecs and chroma reconstruction, so those files go through the half-precision RGBA interface. */
#include "assets/image/image_job.h"
#include "base/number_format.h"
#include "platform/dynamic_library.h"

#include <ImfCRgbaFile.h>
#include <openexr.h>

/* clang-format off */
#define CORE_FUNCTIONS(X) \
    X(exr_start_read) X(exr_finish) X(exr_get_storage) X(exr_get_compression) \
    X(exr_get_data_window) X(exr_get_channels) X(exr_get_scanlines_per_chunk) \
    X(exr_get_tile_sizes) X(exr_read_scanline_chunk_info) X(exr_read_tile_chunk_info) \
    X(exr_decoding_initialize) X(exr_decoding_choose_default_routines) X(exr_decoding_run) \
    X(exr_decoding_destroy) X(exr_get_default_error_message)
/* clang-format on */

/* clang-format off */
#define RGBA_FUNCTIONS(X) \
    X(ImfOpenInputFile) X(ImfCloseInputFile) X(ImfInputHeader) X(ImfHeaderDataWindow) \
    X(ImfInputSetFrameBuffer) X(ImfInputReadPixels) X(ImfErrorMessage)
/* clang-format on */

#define FUNCTION(name) SL_FUNCTION(name);
#define CORE_SYMBOL(name) SL_SYMBOL(core_api, name),
#define RGBA_SYMBOL(name) SL_SYMBOL(rgba_api, name),

typedef struct core_api {
    CORE_FUNCTIONS(FUNCTION)
} core_api;

typedef struct rgba_api {
    RGBA_FUNCTIONS(FUNCTION)
} rgba_api;

enum { MAX_CHUNK_BYTES = SL_MAX_IMAGE_BYTES };

typedef struct exr_reader {
    const sl_image_job *job;
    core_api api;
    exr_context_t context;
    exr_storage_t storage;
    exr_attr_box2i_t window;
    const exr_attr_chlist_t *channels;
    int sources[SL_CHANNEL_COUNT]; /* for R, G, B and A: an index into `channels`, or -1 */
    sl_image *image;
} exr_reader;

static int64_t read_bytes(exr_const_context_t context, void *user_data, void *buffer, uint64_t size,
                          uint64_t offset, exr_stream_error_func_ptr_t report_error) {
    (void)context;
    (void)report_error;
    sl_str bytes = ((const exr_reader *)user_data)->job->bytes;
    offset = SL_MIN(offset, bytes.length);
    size = SL_MIN(size, bytes.length - offset);
    memcpy(buffer, bytes.data + offset, size);
    return (int64_t)size;
}

static int64_t get_file_size(exr_const_context_t context, void *user_data) {
    (void)context;
    return (int64_t)((const exr_reader *)user_data)->job->bytes.length;
}

/* The default handler prints. Result codes carry the errors instead. */
static void ignore_error(exr_const_context_t context, exr_result_t code, const char *message) {
    (void)context;
    (void)code;
    (void)message;
}

/* Prefers the channel `name` itself to the first layer's, such as "diffuse.R". */
static int find_channel(const exr_attr_chlist_t *channels, const char *name) {
    int found = -1;
    for (int i = channels->num_channels - 1; i >= 0; i--) {
        const char *full_name = channels->entries[i].name.str;
        const char *dot = strrchr(full_name, '.');
        if (sl_str_is_nocase(sl_str_from_cstring(dot ? dot + 1 : full_name), name)) {
            found = i;
            if (!dot) {
                break;
            }
        }
    }
    return found;
}

static bool select_channels(exr_reader *reader) {
    static const char *const names[] = {"R", "G", "B", "A"};
    int *sources = reader->sources;
    for (int i = 0; i < SL_CHANNEL_COUNT; i++) {
        sources[i] = find_channel(reader->channels, names[i]);
    }
    if (reader->channels->num_channels == 1) {
        memcpy(sources, (const int[]){0, 0, 0, -1}, sizeof reader->sources);
    } else if (sources[0] < 0 && sources[1] < 0 && sources[2] < 0) {
        sources[0] = sources[1] = sources[2] = find_channel(reader->channels, "Y");
    }
    return sources[0] >= 0 || sources[1] >= 0 || sources[2] >= 0;
}

static sl_number_format get_number_format(const exr_coding_channel_info_t *channel) {
    return channel->data_type == EXR_PIXEL_HALF    ? SL_FLOAT16
           : channel->data_type == EXR_PIXEL_FLOAT ? SL_FLOAT32
                                                   : SL_UINT32;
}

/* Each row of a decompressed chunk holds one channel after another. */
static void copy_chunk(const exr_reader *reader, const exr_decode_pipeline_t *pipeline, int left,
                       int top) {
    const sl_image *image = reader->image;
    int width = SL_MIN(pipeline->chunk.width, image->width - left);
    sl_binary_reader chunk = {{pipeline->unpacked_buffer, pipeline->chunk.unpacked_size}};
    for (int y = top; y < SL_MIN(top + pipeline->chunk.height, image->height); y++) {
        float *row = (float *)sl_image_get_row(image, 0, image->height - 1 - y) +
                     (size_t)left * SL_CHANNEL_COUNT;
        for (int source = 0; source < pipeline->channel_count; source++) {
            sl_number_format format = get_number_format(&pipeline->channels[source]);
            sl_str samples =
                sl_binary_read_bytes(&chunk, pipeline->chunk.width * sl_number_get_size(format));
            for (int target = 0; target < SL_CHANNEL_COUNT; target++) {
                sl_binary_reader cursor = {samples};
                for (int x = 0; reader->sources[target] == source && x < width; x++) {
                    row[x * SL_CHANNEL_COUNT + target] = sl_number_read(&cursor, format);
                }
            }
        }
    }
}

static exr_result_t skip_unpacking(exr_decode_pipeline_t *pipeline) {
    (void)pipeline;
    return EXR_ERR_SUCCESS;
}

static exr_result_t decode_chunk(const exr_reader *reader, const exr_chunk_info_t *chunk, int left,
                                 int top) {
    if (chunk->unpacked_size > MAX_CHUNK_BYTES) {
        return EXR_ERR_OUT_OF_MEMORY;
    }
    exr_decode_pipeline_t pipeline = EXR_DECODE_PIPELINE_INITIALIZER;
    exr_result_t result = reader->api.exr_decoding_initialize(reader->context, 0, chunk, &pipeline);
    result = result
                 ? result
                 : reader->api.exr_decoding_choose_default_routines(reader->context, 0, &pipeline);
    pipeline.unpack_and_convert_fn = skip_unpacking;
    result = result ? result : reader->api.exr_decoding_run(reader->context, 0, &pipeline);
    if (!result && pipeline.unpacked_buffer) {
        copy_chunk(reader, &pipeline, left, top);
    }
    reader->api.exr_decoding_destroy(reader->context, &pipeline);
    return result;
}

static exr_result_t decode_chunks(const exr_reader *reader) {
    const core_api *api = &reader->api;
    const sl_image *image = reader->image;
    for (size_t i = 0; reader->sources[3] < 0 && i < sl_image_get_pixel_count(image); i++) {
        image->floats[i * SL_CHANNEL_COUNT + 3] = 1;
    }
    bool is_tiled = reader->storage == EXR_STORAGE_TILED;
    int32_t chunk_width = image->width;
    int32_t chunk_height = 0;
    exr_result_t result =
        is_tiled ? api->exr_get_tile_sizes(reader->context, 0, 0, 0, &chunk_width, &chunk_height)
                 : api->exr_get_scanlines_per_chunk(reader->context, 0, &chunk_height);
    for (int top = 0; !result && top < image->height; top += chunk_height) {
        for (int left = 0; !result && left < image->width; left += chunk_width) {
            exr_chunk_info_t chunk;
            result = is_tiled
                         ? api->exr_read_tile_chunk_info(reader->context, 0, left / chunk_width,
                                                         top / chunk_height, 0, 0, &chunk)
                         : api->exr_read_scanline_chunk_info(reader->context, 0,
                                                             reader->window.min.y + top, &chunk);
            result = result ? result : decode_chunk(reader, &chunk, left, top);
        }
    }
    return result;
}

static sl_image *decode_with_rgba_interface(const exr_reader *reader) {
    static const sl_library_symbol symbols[] = {RGBA_FUNCTIONS(RGBA_SYMBOL)};
    const sl_image_job *job = reader->job;
    sl_dynamic_library_desc module = {SL_LIBRARY_OPENEXR, symbols, SL_COUNT(symbols),
                                      SL_E_UNSUPPORTED, job->span};
    int first_source = SL_MAX(reader->sources[0], SL_MAX(reader->sources[1], reader->sources[2]));
    const char *name = reader->channels->entries[first_source].name.str;
    if (strlen(name) != 1 || !strchr("RGBY", *name)) {
        return sl_image_job_fail(
            job, SL_E_UNSUPPORTED,
            "DWA-compressed or subsampled EXR has the channel '%s', expected R, G, B or Y", name);
    }
    rgba_api api;
    if (!sl_dynamic_library_load(&module, &api, job->diags)) {
        return NULL;
    }
    sl_image *image = reader->image;
    ImfRgba *pixels = SL_NEW_ARRAY(job->scratch, ImfRgba, sl_image_get_pixel_count(image));
    ImfInputFile *file = api.ImfOpenInputFile(job->path);
    exr_attr_box2i_t window = {0};
    if (file) {
        api.ImfHeaderDataWindow(api.ImfInputHeader(file), &window.min.x, &window.min.y,
                                &window.max.x, &window.max.y);
    }
    /* The file is opened again, so it may have changed since its size was read. */
    bool is_read = file && memcmp(&window, &reader->window, sizeof window) == 0 &&
                   api.ImfInputSetFrameBuffer(
                       file, pixels - ((ptrdiff_t)window.min.y * image->width + window.min.x), 1,
                       image->width) &&
                   api.ImfInputReadPixels(file, window.min.y, window.max.y);
    if (file) {
        api.ImfCloseInputFile(file);
    }
    if (!is_read) {
        return sl_image_job_fail(job, SL_E_FORMAT, "%s", api.ImfErrorMessage());
    }
    const ImfHalf *half = &pixels->r;
    for (int y = image->height - 1; y >= 0; y--) {
        float *row = (float *)sl_image_get_row(image, 0, y);
        for (int i = 0; i < image->width * SL_CHANNEL_COUNT; i++) {
            row[i] = sl_half_to_float(*half++);
        }
    }
    return image;
}

static int compute_extent(int first, int last) {
    return (int)SL_MIN(SL_MAX((int64_t)last - first + 1, 0), INT32_MAX);
}

static sl_image *report_result(const exr_reader *reader, exr_result_t result) {
    return sl_image_job_fail(reader->job, SL_E_FORMAT, "EXR data is corrupt: %s",
                             reader->api.exr_get_default_error_message(result));
}

static sl_image *decode_first_part(exr_reader *reader) {
    const sl_image_job *job = reader->job;
    exr_compression_t compression = EXR_COMPRESSION_NONE;
    exr_result_t result = reader->api.exr_get_storage(reader->context, 0, &reader->storage);
    result = result ? result : reader->api.exr_get_compression(reader->context, 0, &compression);
    result = result ? result : reader->api.exr_get_data_window(reader->context, 0, &reader->window);
    result = result ? result : reader->api.exr_get_channels(reader->context, 0, &reader->channels);
    if (result) {
        return report_result(reader, result);
    }
    if (reader->storage > EXR_STORAGE_TILED || !select_channels(reader)) {
        return sl_image_job_fail(job, SL_E_UNSUPPORTED,
                                 "expected a flat EXR image with an R, G, B or Y channel");
    }
    sl_image layout = {
        .format = SL_PIXELS_RGBA32F,
        .width = compute_extent(reader->window.min.x, reader->window.max.x),
        .height = compute_extent(reader->window.min.y, reader->window.max.y),
        .layers = 1,
    };
    reader->image = sl_image_job_create(job, &layout);
    if (!sl_image_job_needs_pixels(job, reader->image)) {
        return reader->image;
    }
    bool needs_rgba_interface = compression >= EXR_COMPRESSION_DWAA;
    for (int i = 0; i < reader->channels->num_channels; i++) {
        const exr_attr_chlist_entry_t *channel = &reader->channels->entries[i];
        needs_rgba_interface |= channel->x_sampling != 1 || channel->y_sampling != 1;
    }
    if (needs_rgba_interface) {
        return decode_with_rgba_interface(reader);
    }
    result = decode_chunks(reader);
    return result ? report_result(reader, result) : reader->image;
}

sl_image *sl_image_decode_exr(const sl_image_job *job) {
    static const sl_library_symbol symbols[] = {CORE_FUNCTIONS(CORE_SYMBOL)};
    sl_dynamic_library_desc module = {SL_LIBRARY_OPENEXRCORE, symbols, SL_COUNT(symbols),
                                      SL_E_UNSUPPORTED, job->span};
    exr_reader reader = {.job = job};
    if (!sl_dynamic_library_load(&module, &reader.api, job->diags)) {
        return NULL;
    }
    exr_context_initializer_t initializer = EXR_DEFAULT_CONTEXT_INITIALIZER;
    initializer.user_data = &reader;
    initializer.read_fn = read_bytes;
    initializer.size_fn = get_file_size;
    initializer.error_handler_fn = ignore_error;
    exr_result_t result = reader.api.exr_start_read(&reader.context, job->path, &initializer);
    sl_image *image = result ? report_result(&reader, result) : decode_first_part(&reader);
    reader.api.exr_finish(&reader.context);
    return image;
}
