/* predefined.c: the reserved words and object types that every program starts with. */
#include "compiler/hlsl/expressions.h"

static const sl_reserved_word reserved_words[] = {
    {"break", SL_KW_BREAK},
    {"case", SL_KW_CASE},
    {"cbuffer", SL_KW_CBUFFER},
    {"class", SL_KW_STRUCT},
    {"continue", SL_KW_CONTINUE},
    {"default", SL_KW_DEFAULT},
    {"discard", SL_KW_DISCARD},
    {"do", SL_KW_DO},
    {"else", SL_KW_ELSE},
    {"false", SL_KW_FALSE},
    {"for", SL_KW_FOR},
    {"if", SL_KW_IF},
    {"interface", SL_KW_STRUCT},
    {"matrix", SL_KW_MATRIX},
    {"namespace", SL_KW_NAMESPACE},
    {"return", SL_KW_RETURN},
    {"struct", SL_KW_STRUCT},
    {"switch", SL_KW_SWITCH},
    {"tbuffer", SL_KW_CBUFFER},
    {"technique", SL_KW_TECHNIQUE},
    {"technique10", SL_KW_TECHNIQUE},
    {"technique11", SL_KW_TECHNIQUE},
    {"true", SL_KW_TRUE},
    {"typedef", SL_KW_TYPEDEF},
    {"unsigned", SL_KW_UNSIGNED},
    {"vector", SL_KW_VECTOR},
    {"while", SL_KW_WHILE},

    {"const", SL_KW_MODIFIER, {.is_const = true}},
    {"static", SL_KW_MODIFIER, {.is_static = true}},
    {"groupshared", SL_KW_MODIFIER, {.is_static = true, .is_groupshared = true}},
    {"uniform", SL_KW_MODIFIER, {.is_uniform = true}},
    {"in", SL_KW_MODIFIER, {.direction = SL_IN}},
    {"out", SL_KW_MODIFIER, {.direction = SL_OUT}},
    {"inout", SL_KW_MODIFIER, {.direction = SL_INOUT}},
    {"nointerpolation", SL_KW_MODIFIER, {.interpolation = SL_INTERPOLATE_FLAT}},
    {"noperspective", SL_KW_MODIFIER, {.interpolation = SL_INTERPOLATE_NO_PERSPECTIVE}, true},
    {"centroid", SL_KW_MODIFIER, {.interpolation = SL_INTERPOLATE_CENTROID}, true},
    /* OpenGL 3.3 cannot shade each sample; like a sample, the centroid lies in the triangle. */
    {"sample", SL_KW_MODIFIER, {.interpolation = SL_INTERPOLATE_CENTROID}, true},
    {"point", SL_KW_MODIFIER, {.primitive = SL_PRIMITIVE_POINT}},
    {"line", SL_KW_MODIFIER, {.primitive = SL_PRIMITIVE_LINE}},
    {"triangle", SL_KW_MODIFIER, {.primitive = SL_PRIMITIVE_TRIANGLE}},
    {"lineadj", SL_KW_MODIFIER, {.primitive = SL_PRIMITIVE_LINE_ADJACENT}},
    {"triangleadj", SL_KW_MODIFIER, {.primitive = SL_PRIMITIVE_TRIANGLE_ADJACENT}},
    /* These change nothing that an image shows: Unity uploads matrices to suit their layout. */
    {"column_major", SL_KW_MODIFIER, {.has_majority = true}},
    {"row_major", SL_KW_MODIFIER, {.has_majority = true}},
    {"export", SL_KW_MODIFIER, .contextual = true},
    {"extern", SL_KW_MODIFIER, {.is_weak = true}},
    {"globallycoherent", SL_KW_MODIFIER},
    {"inline", SL_KW_MODIFIER},
    {"linear", SL_KW_MODIFIER},
    {"precise", SL_KW_MODIFIER, .contextual = true},
    {"shared", SL_KW_MODIFIER},
    {"snorm", SL_KW_MODIFIER, {.is_normalized = true}},
    {"unorm", SL_KW_MODIFIER, {.is_normalized = true}},
    {"volatile", SL_KW_MODIFIER},

    {"asm", SL_KW_RESERVED},
    {"compile", SL_KW_RESERVED},
    {"enum", SL_KW_RESERVED},
    {"goto", SL_KW_RESERVED},
    {"packoffset", SL_KW_RESERVED},
    {"pass", SL_KW_RESERVED},
    {"register", SL_KW_RESERVED},
    {"sampler_state", SL_KW_RESERVED},
    {"sizeof", SL_KW_RESERVED},
    {"template", SL_KW_RESERVED},
};

static const sl_type texel = {.kind = SL_TYPE_VECTOR,
                              .scalar = SL_FLOAT,
                              .rows = 1,
                              .columns = 4,
                              .base = SL_BASE_FLOAT,
                              .declared_columns = 4,
                              .components = 4};

static const sl_type word = {.kind = SL_TYPE_SCALAR,
                             .scalar = SL_UINT,
                             .rows = 1,
                             .columns = 1,
                             .base = SL_BASE_UINT,
                             .components = 1};

#define OBJECT(text, ...)                                                                          \
    { .name = {text, sizeof(text) - 1}, .components = 1, .opaque = true, __VA_ARGS__ }
#define TEXTURE(text, ...) OBJECT(text, .kind = SL_TYPE_TEXTURE, .element = &texel, __VA_ARGS__)
#define RESOURCE(text) OBJECT(text, .kind = SL_TYPE_RESOURCE, .element = &texel)
#define BUFFER(text, writable)                                                                     \
    OBJECT(text, .kind = SL_TYPE_RESOURCE, .element = &texel, .resource = SL_RESOURCE_STRUCTURED,  \
           .is_writable = (writable))
#define BYTE_BUFFER(text, writable)                                                                \
    OBJECT(text, .kind = SL_TYPE_RESOURCE, .element = &word, .resource = SL_RESOURCE_BYTE_ADDRESS, \
           .is_writable = (writable))
#define PATCH(text, role)                                                                          \
    OBJECT(text, .kind = SL_TYPE_RESOURCE, .element = &texel, .resource = (role))
#define STREAM(text, primitive)                                                                    \
    OBJECT(text, .kind = SL_TYPE_STREAM, .element = &texel, .topology = (primitive))
/* Unity's includes spell a precision into these names, which on the desktop changes nothing. */
#define PRECISIONS(text, ...)                                                                      \
    TEXTURE(text, __VA_ARGS__), TEXTURE(text "_half", __VA_ARGS__),                                \
        TEXTURE(text "_float", __VA_ARGS__)

static const sl_type object_types[] = {
    TEXTURE("sampler", .shape = SL_SHAPE_ANY, .combined = true),
    TEXTURE("sampler1D", .shape = SL_SHAPE_1D, .combined = true),
    PRECISIONS("sampler2D", .shape = SL_SHAPE_2D, .combined = true),
    PRECISIONS("sampler3D", .shape = SL_SHAPE_3D, .combined = true),
    PRECISIONS("samplerCUBE", .shape = SL_SHAPE_CUBE, .combined = true),
    TEXTURE("texture", .shape = SL_SHAPE_2D),
    TEXTURE("Texture", .shape = SL_SHAPE_2D),
    TEXTURE("texture2D", .shape = SL_SHAPE_2D),
    TEXTURE("Texture1D", .shape = SL_SHAPE_1D),
    PRECISIONS("Texture2D", .shape = SL_SHAPE_2D),
    PRECISIONS("Texture3D", .shape = SL_SHAPE_3D),
    PRECISIONS("TextureCube", .shape = SL_SHAPE_CUBE),
    PRECISIONS("Texture2DArray", .shape = SL_SHAPE_2D_ARRAY),
    PRECISIONS("TextureCubeArray", .shape = SL_SHAPE_CUBE_ARRAY),
    OBJECT("SamplerState", .kind = SL_TYPE_SAMPLER_STATE),
    OBJECT("SamplerComparisonState", .kind = SL_TYPE_SAMPLER_STATE, .compares = true),
    STREAM("PointStream", SL_PRIMITIVE_POINT),
    STREAM("LineStream", SL_PRIMITIVE_LINE),
    STREAM("TriangleStream", SL_PRIMITIVE_TRIANGLE),
    BUFFER("AppendStructuredBuffer", true),
    BUFFER("Buffer", false),
    BYTE_BUFFER("ByteAddressBuffer", false),
    BUFFER("ConsumeStructuredBuffer", true),
    PATCH("InputPatch", SL_RESOURCE_INPUT_PATCH),
    PATCH("OutputPatch", SL_RESOURCE_OUTPUT_PATCH),
    BUFFER("RWBuffer", true),
    BYTE_BUFFER("RWByteAddressBuffer", true),
    BUFFER("RWStructuredBuffer", true),
    RESOURCE("RWTexture1D"),
    RESOURCE("RWTexture1DArray"),
    RESOURCE("RWTexture2D"),
    RESOURCE("RWTexture2DArray"),
    RESOURCE("RWTexture3D"),
    RESOURCE("RasterizerOrderedBuffer"),
    RESOURCE("RasterizerOrderedStructuredBuffer"),
    RESOURCE("RasterizerOrderedByteAddressBuffer"),
    RESOURCE("RasterizerOrderedTexture1D"),
    RESOURCE("RasterizerOrderedTexture1DArray"),
    RESOURCE("RasterizerOrderedTexture2D"),
    RESOURCE("RasterizerOrderedTexture2DArray"),
    RESOURCE("RasterizerOrderedTexture3D"),
    BUFFER("StructuredBuffer", false),
    RESOURCE("Texture1DArray"),
    RESOURCE("Texture2DMS"),
    RESOURCE("Texture2DMSArray"),
};

static const char *const unsupported_functions[] = {
    "AllMemoryBarrier",
    "CheckAccessFullyMapped",
    "DeviceMemoryBarrier",
    "EvaluateAttributeAtSample",
    "EvaluateAttributeCentroid",
    "EvaluateAttributeSnapped",
    "GetRenderTargetSampleCount",
    "GetRenderTargetSamplePosition",
    "GroupMemoryBarrier",
    "GroupMemoryBarrierWithGroupSync",
    "InterlockedAdd",
    "InterlockedAnd",
    "InterlockedCompareExchange",
    "InterlockedCompareStore",
    "InterlockedExchange",
    "InterlockedMax",
    "InterlockedMin",
    "InterlockedOr",
    "InterlockedXor",
    "asdouble",
    "fma",
    "noise",
};

/* Room for the predefined names that the preprocessor has not met yet. */
enum { PREDEFINED_NAMES = 512 };

void sl_predefine_names(sl_checker *c) {
    c->name_count = sl_preprocessor_get_atom_count(c->preprocessor) + PREDEFINED_NAMES;
    c->names = SL_NEW_ARRAY(c->arena, sl_name, c->name_count);
    for (size_t i = 0; i < SL_COUNT(reserved_words); i++) {
        sl_str text = sl_str_from_cstring(reserved_words[i].text);
        c->names[sl_preprocessor_intern_atom(c->preprocessor, text)->id].word = &reserved_words[i];
    }
    sl_predefine(c, "void", SL_SYMBOL_TYPE)->type = sl_type_void();
    for (size_t i = 0; i < SL_COUNT(object_types); i++) {
        sl_predefine(c, object_types[i].name.data, SL_SYMBOL_TYPE)->type = &object_types[i];
    }
    for (size_t i = 0; i < SL_COUNT(unsupported_functions); i++) {
        sl_predefine(c, unsupported_functions[i], SL_SYMBOL_UNSUPPORTED_FUNCTION);
    }
    sl_predefine_intrinsics(c);
    sl_predefine_texture_functions(c);
}
