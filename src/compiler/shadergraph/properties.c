/* properties.c: a graph's properties, keywords, textures and samplers as ShaderLab properties,
 * pragmas and uniforms. */
#include "compiler/shadergraph/generator.h"
#include "project/guid.h"

#include <string.h>

enum { FLOAT_TYPE_SLIDER = 1, FLOAT_TYPE_INTEGER = 2 };
enum { DECLARATION_PER_MATERIAL = 2 };
enum { KEYWORD_MULTI_COMPILE = 1, KEYWORD_PREDEFINED = 2 };

typedef struct property_class {
    const char *type_name;
    sl_slot_type type;
    const char *shaderlab_type; /* NULL if a material cannot hold the value */
    const char *texture_type;   /* in HLSL */
} property_class;

static const property_class property_classes[] = {
    {"Vector1ShaderProperty", SL_SLOT_SCALAR, "Float"},
    {"Vector2ShaderProperty", SL_SLOT_VECTOR2, "Vector"},
    {"Vector3ShaderProperty", SL_SLOT_VECTOR3, "Vector"},
    {"Vector4ShaderProperty", SL_SLOT_VECTOR4, "Vector"},
    {"ColorShaderProperty", SL_SLOT_VECTOR4, "Color"},
    {"BooleanShaderProperty", SL_SLOT_BOOLEAN, "Float"},
    {"Matrix2ShaderProperty", SL_SLOT_MATRIX2},
    {"Matrix3ShaderProperty", SL_SLOT_MATRIX3},
    {"Matrix4ShaderProperty", SL_SLOT_MATRIX4},
    {"Texture2DShaderProperty", SL_SLOT_TEXTURE_2D, "2D", "Texture2D"},
    {"Texture2DArrayShaderProperty", SL_SLOT_TEXTURE_2D_ARRAY, "2DArray", "Texture2DArray"},
    {"Texture3DShaderProperty", SL_SLOT_TEXTURE_3D, "3D", "Texture3D"},
    {"CubemapShaderProperty", SL_SLOT_CUBEMAP, "Cube", "TextureCube"},
    {"SamplerStateShaderProperty", SL_SLOT_SAMPLER},
    {"GradientShaderProperty", SL_SLOT_GRADIENT},
    {"", SL_SLOT_UNKNOWN},
};

/* Returns the last row for an unknown type. */
static const property_class *get_property_class(const sl_json *property) {
    const char *type_name = sl_shadergraph_get_type_name(property);
    const property_class *row = property_classes;
    while (row->type != SL_SLOT_UNKNOWN && strcmp(row->type_name, type_name) != 0) {
        row++;
    }
    return row;
}

static const property_class *get_texture_class(sl_slot_type type) {
    const property_class *row = property_classes;
    while (row->type != type) {
        row++;
    }
    return row;
}

sl_slot_type sl_graph_get_property_type(const sl_json *property) {
    return get_property_class(property)->type;
}

const char *sl_graph_get_reference_name(sl_graph_generator *generator, const sl_json *input) {
    const char *name = sl_shadergraph_get_string(input, "m_OverrideReferenceName");
    name = *name ? name : sl_shadergraph_get_string(input, "m_DefaultReferenceName");
    if (!*name) {
        /* Unity derives the name when it first needs it, so an unused input has none. */
        name = sl_format(generator->arena, "_%s", sl_shadergraph_get_string(input, "m_ObjectId"));
    }
    return sl_graph_require_identifier(generator, name, input);
}

static const char *select_name(const char *const *names, size_t name_count, int index) {
    return names[index >= 0 && (size_t)index < name_count ? index : 0];
}

static void mark_input(sl_graph_generator *generator, const sl_json *input) {
    const char *label =
        sl_format(generator->arena, "property '%s'", sl_shadergraph_get_string(input, "m_Name"));
    sl_mapped_text_mark(&generator->properties, sl_shadergraph_get_span(input), label);
    sl_mapped_text_mark(&generator->declarations, sl_shadergraph_get_span(input), label);
}

/* The GUID of the texture asset that `owner` holds, or NULL. */
static const char *find_texture_guid(sl_arena *arena, const sl_json *owner) {
    static const char *const paths[] = {
        "m_Value.m_SerializedTexture",   "m_Value.m_SerializedCubemap",
        "m_Texture.m_SerializedTexture", "m_TextureArray.m_SerializedTexture",
        "m_Cubemap.m_SerializedCubemap",
    };
    const char *guid = NULL;
    for (size_t i = 0; !guid && i < SL_COUNT(paths); i++) {
        guid = sl_guid_find_in_text(arena, sl_shadergraph_get_string(owner, paths[i]), "guid");
    }
    return guid;
}

static void write_texture_property(sl_graph_generator *generator, const sl_json *owner,
                                   const property_class *row, const char *name,
                                   const char *attributes) {
    static const char *const default_names[] = {"white", "black",      "gray",
                                                "bump",  "linearGray", "red"};
    const char *guid = find_texture_guid(generator->arena, owner);
    int default_type = sl_shadergraph_get_int(owner, "m_DefaultType", 0);
    const char *default_name = select_name(default_names, SL_COUNT(default_names), default_type);
    sl_buf *text = &generator->properties.text;
    sl_buf_printf(text, "        %s%s%s%s", attributes,
                  sl_shadergraph_get_int(owner, "isMainTexture", 0) ? "[MainTexture] " : "",
                  sl_shadergraph_get_int(owner, "useTilingAndOffset", 0) ? "" : "[NoScaleOffset] ",
                  strcmp(default_name, "bump") == 0 ? "[Normal] " : "");
    if (guid) {
        sl_buf_printf(text, "[" SL_DEFAULT_TEXTURE_ATTRIBUTE "(%s)] ", guid);
    }
    sl_buf_printf(text, "%s(%s, %s) = \"%s\" {}\n", name,
                  sl_graph_quote(generator->arena, sl_shadergraph_get_string(owner, "m_Name")),
                  row->shaderlab_type,
                  row->type == SL_SLOT_TEXTURE_2D || row->type == SL_SLOT_TEXTURE_3D ? default_name
                                                                                     : "");
}

static void write_texture_uniforms(sl_graph_generator *generator, const property_class *row,
                                   const char *name) {
    sl_buf *text = &generator->declarations.text;
    sl_buf_printf(text, "    %s %s; SamplerState sampler%s;", row->texture_type, name, name);
    /* A graph may also declare these as properties, to read them. */
    static const char *const suffixes[] = {"_TexelSize", "_ST"};
    for (size_t i = 0; row->type == SL_SLOT_TEXTURE_2D && i < SL_COUNT(suffixes); i++) {
        const char *uniform = sl_format(generator->arena, "%s%s", name, suffixes[i]);
        if (sl_graph_declare_name(generator, uniform)) {
            sl_buf_printf(text, " float4 %s;", uniform);
        }
    }
    sl_buf_add_char(text, '\n');
}

static const char *format_texture(sl_arena *arena, const property_class *row, const char *name,
                                  bool has_transform) {
    bool has_suffix = row->type == SL_SLOT_TEXTURE_2D && !has_transform;
    return sl_format(arena, "UnityBuild%sStruct%s(%s)", row->texture_type,
                     has_suffix ? "NoScale" : "", name);
}

const char *sl_graph_declare_texture(sl_graph_generator *generator, const sl_json *owner,
                                     sl_slot_type type) {
    sl_arena *arena = generator->arena;
    const property_class *row = get_texture_class(type);
    const char *guid = find_texture_guid(arena, owner);
    /* Nodes that hold the same asset share a texture unit. */
    const char *name =
        sl_format(arena, "_Graph%s_%s_%u", row->texture_type, guid ? guid : "Default",
                  (unsigned)sl_shadergraph_get_int(owner, "m_DefaultType", 0));
    if (sl_graph_declare_name(generator, name)) {
        mark_input(generator, owner);
        write_texture_property(generator, owner, row, name,
                               "[HideInInspector] [NonModifiableTextureData] ");
        write_texture_uniforms(generator, row, name);
    }
    return format_texture(arena, row, name, false);
}

const char *sl_graph_declare_sampler(sl_graph_generator *generator, const sl_json *state) {
    static const char *const filters[] = {"Linear", "Point", "Trilinear"};
    static const char *const wraps[] = {"Repeat", "Clamp", "Mirror", "MirrorOnce"};
    static const char *const anisotropies[] = {"", "_Aniso2", "_Aniso4", "_Aniso8", "_Aniso16"};
    int anisotropy = sl_shadergraph_get_int(state, "m_aniso", 0);
    anisotropy = sl_shadergraph_get_int(state, "m_anisotropic", anisotropy);
    const char *name = sl_format(
        generator->arena, "SamplerState_%s_%s%s",
        select_name(filters, SL_COUNT(filters), sl_shadergraph_get_int(state, "m_filter", 0)),
        select_name(wraps, SL_COUNT(wraps), sl_shadergraph_get_int(state, "m_wrap", 0)),
        select_name(anisotropies, SL_COUNT(anisotropies), anisotropy));
    if (sl_graph_declare_name(generator, name)) {
        sl_buf_printf(&generator->declarations.text, "    SamplerState %s;\n", name);
    }
    return sl_format(generator->arena, "UnityBuildSamplerStateStruct(%s)", name);
}

static void write_value_property(sl_graph_generator *generator, const sl_json *property,
                                 const property_class *row, const char *name,
                                 const char *attributes) {
    sl_arena *arena = generator->arena;
    const char *type = row->shaderlab_type;
    int float_type = sl_shadergraph_get_int(property, "m_FloatType", 0);
    if (float_type == FLOAT_TYPE_SLIDER) {
        type = sl_format(arena, "Range(%s, %s)",
                         sl_graph_format_number(
                             arena, sl_shadergraph_get_number(property, "m_RangeValues.x", 0)),
                         sl_graph_format_number(
                             arena, sl_shadergraph_get_number(property, "m_RangeValues.y", 1)));
    } else if (float_type == FLOAT_TYPE_INTEGER) {
        type = "Int";
    }
    const char *value =
        sl_graph_format_number(arena, sl_shadergraph_get_number(property, "m_Value", 0));
    if (row->type >= SL_SLOT_VECTOR2 && row->type <= SL_SLOT_VECTOR4) {
        value = strchr(sl_graph_format_literal(arena, sl_json_find_member(property, "m_Value"),
                                               SL_SLOT_VECTOR4),
                       '(');
    }
    sl_buf_printf(&generator->properties.text, "        %s%s%s%s%s(%s, %s) = %s\n", attributes,
                  row->type == SL_SLOT_BOOLEAN ? "[ToggleUI] " : "",
                  sl_shadergraph_get_int(property, "m_ColorMode", 0) ? "[HDR] " : "",
                  sl_shadergraph_get_int(property, "isMainColor", 0) ? "[MainColor] " : "", name,
                  sl_graph_quote(arena, sl_shadergraph_get_string(property, "m_Name")), type,
                  value);
}

static void declare_property(sl_graph_generator *generator, const sl_json *property) {
    const property_class *row = get_property_class(property);
    if (row->type == SL_SLOT_UNKNOWN || row->type > SL_SLOT_CUBEMAP) {
        return;
    }
    const char *name = sl_graph_get_reference_name(generator, property);
    if (!sl_graph_declare_name(generator, name)) {
        return;
    }
    mark_input(generator, property);
    /* A property that is neither exposed nor per material is a global, which scripts set. */
    bool is_exposed = sl_shadergraph_get_int(property, "m_GeneratePropertyBlock", 1);
    bool is_overridden = sl_shadergraph_get_int(property, "overrideHLSLDeclaration", 0);
    int declaration = sl_shadergraph_get_int(property, "hlslDeclarationOverride", 0);
    bool is_in_material = is_exposed || (is_overridden && declaration >= DECLARATION_PER_MATERIAL);
    bool is_hidden = !is_exposed || sl_shadergraph_get_int(property, "m_Hidden", 0);
    if (is_in_material && row->shaderlab_type) {
        (row->texture_type ? write_texture_property : write_value_property)(
            generator, property, row, name, is_hidden ? "[HideInInspector] " : "");
    }
    if (is_overridden && declaration == 0) {
        return; /* "Do Not Declare": an included file declares it */
    }
    if (row->texture_type) {
        write_texture_uniforms(generator, row, name);
        return;
    }
    sl_slot_type type = row->type == SL_SLOT_BOOLEAN ? SL_SLOT_SCALAR : row->type;
    type = sl_slot_type_is_matrix(type) ? SL_SLOT_MATRIX4 : type;
    sl_buf_printf(&generator->declarations.text, "    %s %s;\n", sl_slot_type_get_name(type), name);
}

void sl_graph_declare_properties(sl_graph_generator *generator) {
    for (size_t i = 0; i < generator->document->properties.count; i++) {
        declare_property(generator, generator->document->properties.items[i]);
    }
}

const char *sl_graph_format_default(sl_graph_generator *generator, const sl_json *property) {
    const property_class *row = get_property_class(property);
    const sl_json *value = sl_json_find_member(property, "m_Value");
    if (row->texture_type) {
        return sl_graph_declare_texture(generator, property, row->type);
    }
    switch (row->type) {
    case SL_SLOT_SAMPLER: return sl_graph_declare_sampler(generator, value);
    case SL_SLOT_GRADIENT: return sl_graph_format_gradient(generator->arena, property);
    default: return sl_graph_format_literal(generator->arena, value, row->type);
    }
}

const char *sl_graph_read_property(sl_graph_generator *generator, const sl_json *property) {
    sl_arena *arena = generator->arena;
    const property_class *row = get_property_class(property);
    if (row->type > SL_SLOT_CUBEMAP) {
        return sl_graph_format_default(generator, property);
    }
    const char *name = sl_graph_get_reference_name(generator, property);
    if (row->texture_type) {
        return format_texture(arena, row, name,
                              sl_shadergraph_get_int(property, "useTilingAndOffset", 0));
    }
    if (row->type == SL_SLOT_BOOLEAN || sl_slot_type_is_matrix(row->type)) {
        return sl_format(arena, "((%s)%s)", sl_slot_type_get_name(row->type), name);
    }
    /* Versions 1 and 3 of an HDR color hold a linear value in either color space. */
    bool is_linear = sl_shadergraph_get_int(property, "m_ColorMode", 0) &&
                     sl_shadergraph_get_int(property, "m_SGVersion", 0) % 2;
    return is_linear ? sl_format(arena, "Graph_FromLinear(%s)", name) : name;
}

const char *sl_graph_get_keyword_macro(sl_graph_generator *generator, const sl_json *keyword,
                                       const sl_json *entry) {
    const char *name = sl_graph_get_reference_name(generator, keyword);
    if (!entry) {
        return name;
    }
    name = sl_format(generator->arena, "%s_%s", name,
                     sl_shadergraph_get_string(entry, "referenceName"));
    return sl_graph_require_identifier(generator, name, keyword);
}

static void declare_keyword(sl_graph_generator *generator, const sl_json *keyword,
                            bool can_be_exposed) {
    const char *name = sl_graph_get_reference_name(generator, keyword);
    int definition = sl_shadergraph_get_int(keyword, "m_KeywordDefinition", 0);
    if (definition == KEYWORD_PREDEFINED || !sl_graph_declare_name(generator, name)) {
        return;
    }
    mark_input(generator, keyword);
    sl_buf *pragma = &generator->declarations.text;
    sl_buf_printf(pragma, "    #pragma %s%s",
                  definition == KEYWORD_MULTI_COMPILE ? "multi_compile" : "shader_feature",
                  sl_shadergraph_get_int(keyword, "m_KeywordScope", 0) ? "" : "_local");
    sl_buf drawer = {.arena = generator->arena};
    if (sl_shadergraph_get_int(keyword, "m_KeywordType", 0)) {
        const sl_json *entry = NULL;
        for (size_t i = 0; (entry = sl_shadergraph_find_element(keyword, "m_Entries", i)); i++) {
            sl_buf_printf(pragma, " %s", sl_graph_get_keyword_macro(generator, keyword, entry));
            sl_buf_printf(&drawer, "%s%s", i ? ", " : "KeywordEnum(",
                          sl_shadergraph_get_string(entry, "referenceName"));
        }
    } else {
        sl_buf_printf(pragma, " _ %s", name);
        sl_buf_printf(&drawer, "Toggle(%s", name);
    }
    sl_buf_add_char(pragma, '\n');
    if (can_be_exposed && drawer.count &&
        sl_shadergraph_get_int(keyword, "m_GeneratePropertyBlock", 1)) {
        sl_buf_printf(
            &generator->properties.text, "        [%s)] %s(%s, Float) = %d\n",
            sl_buf_to_str(&drawer).data, name,
            sl_graph_quote(generator->arena, sl_shadergraph_get_string(keyword, "m_Name")),
            sl_shadergraph_get_int(keyword, "m_Value", 0));
    }
}

void sl_graph_declare_keywords(sl_graph_generator *generator,
                               const sl_shadergraph_document *document) {
    for (size_t i = 0; i < document->keywords.count; i++) {
        declare_keyword(generator, document->keywords.items[i], document == generator->document);
    }
}
