#include "assets/model/gltf/document.h"

#include "assets/model/text_encoding.h"
#include "base/number_format.h"

#include <stdlib.h>

#define MAX_DECODED_BYTES ((size_t)2 << 30)

/* A file that requires any other extension cannot be drawn correctly. The materials of a file that
 * requires a KHR_materials extension are approximated instead. */
static const char *const supported_extension_prefixes[] = {
    "KHR_mesh_quantization", "KHR_texture_transform", "KHR_materials_",   "KHR_lights_",
    "KHR_animation_pointer", "KHR_node_visibility",   "EXT_texture_webp", "VRM",
};

void sl_gltf_fail(sl_gltf *gltf, sl_diag_code code, const sl_json *location, const char *format,
                  ...) {
    va_list arguments;
    va_start(arguments, format);
    if (!gltf->has_error) {
        const char *pointer = location ? sl_json_get_pointer(gltf->arena, location) : "";
        sl_model_job_fail(gltf->job, code, "%s%s%s", pointer, *pointer ? ": " : "",
                          sl_vformat(gltf->arena, format, arguments));
    }
    va_end(arguments);
    gltf->has_error = true;
}

bool sl_gltf_consume_budget(sl_gltf *gltf, size_t size) {
    gltf->allocated_bytes += SL_MIN(size, MAX_DECODED_BYTES + 1);
    if (gltf->allocated_bytes > MAX_DECODED_BYTES) {
        sl_gltf_fail(gltf, SL_E_LIMIT, NULL, "its decoded data exceeds %zu MiB",
                     MAX_DECODED_BYTES >> 20);
    }
    return !gltf->has_error;
}

const sl_json *sl_gltf_find(const sl_json *object, const char *path) {
    while (object && *path) {
        sl_str key = {path, strcspn(path, "/")};
        path += key.length + (path[key.length] == '/');
        const sl_json *member = NULL;
        for (uint32_t i = 0; object->kind == SL_JSON_OBJECT && i < object->count && !member; i++) {
            member = sl_str_is(key, object->items[i].key) ? &object->items[i] : NULL;
        }
        object = member;
    }
    return object;
}

static const sl_json *find_typed(const sl_json *object, const char *path, sl_json_kind kind) {
    const sl_json *value = sl_gltf_find(object, path);
    return value && value->kind == kind ? value : NULL;
}

uint32_t sl_gltf_get_count(const sl_json *array) {
    return array && (array->kind == SL_JSON_ARRAY || array->kind == SL_JSON_OBJECT) ? array->count
                                                                                    : 0;
}

double sl_gltf_get_number(const sl_json *object, const char *path, double default_value) {
    const sl_json *value = find_typed(object, path, SL_JSON_NUMBER);
    return value ? fmax(fmin(value->number, FLT_MAX), -FLT_MAX) : default_value;
}

bool sl_gltf_get_bool(const sl_json *object, const char *path) {
    const sl_json *value = find_typed(object, path, SL_JSON_BOOL);
    return value && value->boolean;
}

const char *sl_gltf_get_string(const sl_json *object, const char *path, const char *default_value) {
    const sl_json *value = find_typed(object, path, SL_JSON_STRING);
    return value ? value->string : default_value;
}

vec4s sl_gltf_get_vector(const sl_json *object, const char *path, vec4s default_value) {
    const sl_json *array = sl_gltf_find(object, path);
    for (uint32_t i = 0; i < SL_MIN(sl_gltf_get_count(array), 4U); i++) {
        default_value.raw[i] =
            (float)sl_gltf_get_number(&array->items[i], "", default_value.raw[i]);
    }
    return default_value;
}

const sl_json *sl_gltf_resolve(sl_gltf *gltf, const char *array_name, const sl_json *index) {
    const sl_json *array = index ? sl_gltf_find(gltf->root, array_name) : NULL;
    double number = sl_gltf_get_number(index, "", -1);
    if (array && number >= 0 && number < sl_gltf_get_count(array)) {
        return &array->items[(uint32_t)number];
    }
    /* Old versions of UniVRM write -1 for an absent reference. */
    if (number != -1) {
        sl_gltf_fail(gltf, SL_E_FORMAT, index, "index %g is out of range: '%s' has %u elements",
                     number, array_name, sl_gltf_get_count(array));
    }
    return NULL;
}

/* Sizes are clamped so that their products cannot overflow. */
static size_t get_size(const sl_json *object, const char *path) {
    return (size_t)fmin(fmax(sl_gltf_get_number(object, path, 0), 0), UINT32_MAX);
}

static const char *decode_percent_escapes(sl_arena *arena, const char *uri) {
    sl_buf path = {.arena = arena};
    for (; *uri; uri++) {
        const char digits[] = {uri[1], uri[1] ? uri[2] : '\0', '\0'};
        bool is_escape = *uri == '%' && strspn(digits, "0123456789abcdefABCDEF") == 2;
        sl_buf_add_char(&path, is_escape ? (char)strtol(digits, NULL, 16) : *uri);
        uri += is_escape ? 2 : 0;
    }
    return sl_buf_to_str(&path).data;
}

static bool is_data_uri(const char *uri) {
    return sl_starts_with(uri, "data:") && strchr(uri, ',');
}

/* `owner` is a buffer or an image. */
static sl_str read_uri(sl_gltf *gltf, const sl_json *owner) {
    const char *uri = sl_gltf_get_string(owner, "uri", NULL);
    if (!uri) {
        return gltf->binary_chunk;
    }
    /* A data URI is identified by its address, a file by its name. */
    sl_str key = is_data_uri(uri) ? SL_KEY_OF(uri) : sl_str_from_cstring(uri);
    sl_str *bytes = sl_map_get(&gltf->decoded_data, key);
    if (!bytes && !gltf->has_error) {
        bytes = SL_NEW(gltf->arena, sl_str);
        sl_map_put_copy(gltf->arena, &gltf->decoded_data, key, bytes);
        *bytes =
            is_data_uri(uri)
                ? sl_base64_decode(gltf->arena, sl_str_from_cstring(strchr(uri, ',')))
                : sl_model_job_read_side_file(gltf->job, decode_percent_escapes(gltf->arena, uri));
        gltf->has_error = !bytes->data;
        sl_gltf_consume_budget(gltf, bytes->length);
    }
    return bytes ? *bytes : (sl_str){0};
}

static sl_str slice_bytes(sl_gltf *gltf, const sl_json *location, sl_str bytes, size_t offset,
                          size_t size) {
    if (!bytes.data || offset + size > bytes.length) {
        sl_gltf_fail(gltf, SL_E_FORMAT, location,
                     "it needs %zu bytes of data, but %zu are available", offset + size,
                     bytes.length);
        return (sl_str){0};
    }
    return (sl_str){bytes.data + offset, size};
}

static sl_str read_buffer_view(sl_gltf *gltf, const sl_json *view) {
    const sl_json *buffer = sl_gltf_resolve(gltf, "buffers", sl_gltf_find(view, "buffer"));
    return slice_bytes(gltf, view, buffer ? read_uri(gltf, buffer) : (sl_str){0},
                       get_size(view, "byteOffset"), get_size(view, "byteLength"));
}

void sl_gltf_read_image(sl_gltf *gltf, const sl_json *image, sl_model_texture *texture) {
    const sl_json *view = sl_gltf_resolve(gltf, "bufferViews", sl_gltf_find(image, "bufferView"));
    const char *uri = sl_gltf_get_string(image, "uri", "");
    if (view || is_data_uri(uri)) {
        texture->name = sl_format(gltf->arena, "images/%u", sl_gltf_get_index(image));
        texture->bytes = view ? read_buffer_view(gltf, view) : read_uri(gltf, image);
    } else if (*uri) {
        texture->name = decode_percent_escapes(gltf->arena, uri);
    }
}

/* Tightly packed 32-bit components, either floats or integers. */
typedef struct component_array {
    size_t count, width;
    bool is_integer;
    uint32_t *components;
} component_array;

static sl_number_format get_number_format(sl_gltf *gltf, const sl_json *accessor, bool is_integer) {
    enum { FIRST_COMPONENT_TYPE = 5120 };
    static const sl_number_format formats[][2] = {
        {SL_SINT8, SL_SNORM8},    {SL_UINT8, SL_UNORM8},  {SL_SINT16, SL_SNORM16},
        {SL_UINT16, SL_UNORM16},  {SL_SINT32, SL_SINT32}, {SL_UINT32, SL_UINT32},
        {SL_FLOAT32, SL_FLOAT32},
    };
    size_t type = get_size(accessor, "componentType");
    size_t last_type = FIRST_COMPONENT_TYPE + SL_COUNT(formats) - 1 - is_integer;
    if (type < FIRST_COMPONENT_TYPE || type > last_type) {
        sl_gltf_fail(gltf, SL_E_FORMAT, accessor, "componentType is %zu, expected %d to %zu", type,
                     FIRST_COMPONENT_TYPE, last_type);
        return SL_UINT8;
    }
    return formats[type - FIRST_COMPONENT_TYPE][sl_gltf_get_bool(accessor, "normalized")];
}

/* `source` has the bufferView and byteOffset; without a view, the components are zero. */
static bool decode_components(sl_gltf *gltf, const sl_json *source, sl_number_format format,
                              component_array *array) {
    const sl_json *view = sl_gltf_resolve(gltf, "bufferViews", sl_gltf_find(source, "bufferView"));
    size_t component_size = sl_number_get_size(format);
    size_t element_size = component_size * array->width;
    size_t stride = SL_MAX(SL_MIN(get_size(view, "byteStride"), (size_t)UINT16_MAX), element_size);
    sl_str bytes = view && array->count ? slice_bytes(gltf, source, read_buffer_view(gltf, view),
                                                      get_size(source, "byteOffset"),
                                                      stride * (array->count - 1) + element_size)
                                        : (sl_str){0};
    if (!sl_gltf_consume_budget(gltf, array->count * array->width * sizeof(uint32_t))) {
        return false;
    }
    uint32_t *out = array->components =
        SL_NEW_ARRAY(gltf->arena, uint32_t, array->count * array->width);
    bool is_signed_fraction = format == SL_SNORM8 || format == SL_SNORM16;
    for (size_t i = 0; bytes.data && i < array->count; i++) {
        sl_binary_reader element = {bytes, i * stride};
        for (size_t j = 0; j < array->width; j++, out++) {
            if (array->is_integer || format == SL_FLOAT32) {
                memcpy(out, sl_binary_read_bytes(&element, component_size).data, component_size);
            } else {
                float value = sl_number_read(&element, format);
                value = is_signed_fraction ? fmaxf(value, -1) : value;
                memcpy(out, &value, sizeof value);
            }
        }
    }
    return true;
}

static void apply_sparse_values(sl_gltf *gltf, const sl_json *sparse, sl_number_format format,
                                const component_array *array) {
    const sl_json *index_source = sl_gltf_find(sparse, "indices");
    component_array indices = {get_size(sparse, "count"), 1, true};
    component_array values = {indices.count, array->width, array->is_integer};
    if (!indices.count ||
        !decode_components(gltf, index_source, get_number_format(gltf, index_source, true),
                           &indices) ||
        !decode_components(gltf, sl_gltf_find(sparse, "values"), format, &values)) {
        return;
    }
    for (size_t i = 0; i < indices.count; i++) {
        if (indices.components[i] >= array->count) {
            sl_gltf_fail(gltf, SL_E_FORMAT, sparse, "sparse index is %u, expected less than %zu",
                         indices.components[i], array->count);
            return;
        }
        memcpy(array->components + indices.components[i] * array->width,
               values.components + i * array->width, array->width * sizeof(uint32_t));
    }
}

static size_t get_type_width(const char *type) {
    static const struct {
        const char *name;
        size_t width;
    } types[] = {{"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}};
    for (size_t i = 0; i < SL_COUNT(types); i++) {
        if (strcmp(type, types[i].name) == 0) {
            return types[i].width;
        }
    }
    return 0;
}

static sl_gltf_array read_accessor(sl_gltf *gltf, const sl_json *index, size_t min_width,
                                   bool is_integer) {
    const sl_json *accessor = sl_gltf_resolve(gltf, "accessors", index);
    if (!accessor) {
        return (sl_gltf_array){0};
    }
    const char *type = sl_gltf_get_string(accessor, "type", "");
    if (get_type_width(type) < min_width) {
        sl_gltf_fail(gltf, SL_E_FORMAT, index,
                     "the accessor's type is '%s', expected %zu components", type, min_width);
    }
    const uintptr_t key[] = {(uintptr_t)accessor, is_integer};
    component_array *array = sl_map_get(&gltf->decoded_data, SL_KEY_OF(key));
    if (!array) {
        array = SL_NEW(gltf->arena, component_array);
        *array = (component_array){get_size(accessor, "count"), get_type_width(type), is_integer};
        sl_map_put_copy(gltf->arena, &gltf->decoded_data, SL_KEY_OF(key), array);
        sl_number_format format = get_number_format(gltf, accessor, is_integer);
        if (decode_components(gltf, accessor, format, array)) {
            apply_sparse_values(gltf, sl_gltf_find(accessor, "sparse"), format, array);
        }
    }
    return gltf->has_error
               ? (sl_gltf_array){0}
               : (sl_gltf_array){array->count, array->width, .integers = array->components};
}

sl_gltf_array sl_gltf_read_floats(sl_gltf *gltf, const sl_json *index, size_t min_width) {
    return read_accessor(gltf, index, min_width, false);
}

sl_gltf_array sl_gltf_read_integers(sl_gltf *gltf, const sl_json *index, size_t min_width) {
    return read_accessor(gltf, index, min_width, true);
}

/* glb: "glTF" version length (size "JSON" text) (size "BIN\0" data)? */
static sl_str parse_binary_container(sl_gltf *gltf) {
    sl_binary_reader file = {.bytes = gltf->job->bytes};
    sl_binary_read_bytes(&file, 4);
    uint64_t version = sl_binary_read_unsigned(&file, 4);
    sl_binary_read_bytes(&file, 4);
    sl_str chunks[2] = {0};
    for (size_t i = 0; i == 0 || (i < SL_COUNT(chunks) && sl_binary_get_remaining(&file) >= 8);
         i++) {
        uint64_t size = sl_binary_read_unsigned(&file, 4);
        sl_binary_read_bytes(&file, 4);
        chunks[i] = sl_binary_read_bytes(&file, size);
    }
    if (version == 1) {
        sl_gltf_fail(gltf, SL_E_UNSUPPORTED, NULL, "the GLB version is 1, expected 2");
    } else if (file.failed) {
        sl_gltf_fail(gltf, SL_E_FORMAT, NULL, "GLB data is truncated at offset %zu",
                     file.bytes.length);
    }
    gltf->binary_chunk = chunks[1];
    /* The copy ends at the first NUL, with which some exporters pad the chunk. */
    return gltf->has_error ? (sl_str){0} : sl_str_from_cstring(sl_str_copy(gltf->arena, chunks[0]));
}

static void check_required_extensions(sl_gltf *gltf) {
    const sl_json *extensions = sl_gltf_find(gltf->root, "extensionsRequired");
    for (uint32_t i = 0; i < sl_gltf_get_count(extensions); i++) {
        const char *name = sl_gltf_get_string(&extensions->items[i], "", "");
        bool is_supported = false;
        for (size_t j = 0; j < SL_COUNT(supported_extension_prefixes); j++) {
            is_supported |= sl_starts_with(name, supported_extension_prefixes[j]);
        }
        if (!is_supported) {
            sl_gltf_fail(gltf, SL_E_UNSUPPORTED, NULL,
                         "the required extension %s is not supported; export the model without it",
                         name);
        }
    }
}

bool sl_gltf_open(sl_gltf *gltf, const sl_model_job *job) {
    *gltf = (sl_gltf){.job = job, .arena = job->scratch};
    sl_str text = sl_starts_with(job->bytes.data, "glTF") ? parse_binary_container(gltf)
                                                          : sl_model_job_get_text(job);
    gltf->root =
        text.data
            ? sl_json_parse(gltf->arena, sl_source_create(gltf->arena, job->path, text), job->diags)
            : NULL;
    if (!gltf->root) {
        return false;
    }
    const char *version = sl_gltf_get_string(gltf->root, "asset/version", "");
    if (!sl_starts_with(version, "2")) {
        sl_gltf_fail(gltf, SL_E_UNSUPPORTED, NULL, "asset.version is '%s', expected glTF 2.0",
                     version);
    }
    check_required_extensions(gltf);
    return !gltf->has_error;
}
