/* shaderlab_completion.c: completes and describes ShaderLab's commands and their values. */
#include "compiler/shaderlab/enum_names.h"
#include "lsp/server.h"

#include <string.h>

#define STATE "Category SubShader Pass"

typedef struct command {
    const char *name;
    const char *blocks; /* that may contain it */
    const char *description;
    const sl_enum_table *values;
    const char *other_values;
} command;

static const command commands[] = {
    {"Shader", "File", "Declares a shader and the name that materials refer to it by."},
    {"Properties", "Shader", "Declares the values that a material stores."},
    {"SubShader", "Shader Category",
     "One implementation of the shader. The first supported one is drawn."},
    {"Category", "Shader", "Shares render state among the SubShaders inside it."},
    {"Fallback", "Shader",
     "The shader that supplies missing passes and replaces an unsupported one.", NULL, "Off"},
    {"CustomEditor", "Shader", "The C# class that draws the material's inspector."},
    {"Pass", "SubShader", "Draws the object once, with one program and render state."},
    {"UsePass", "SubShader", "Inserts a named pass of another shader: \"Shader/Name/PASS\"."},
    {"GrabPass", "SubShader", "Copies the screen into _GrabTexture, or into the named texture."},
    {"Name", "Pass GrabPass", "Names the pass for UsePass."},
    {"Tags", STATE " GrabPass", "Key-value pairs such as the render queue and the LightMode."},
    {"PackageRequirements", "SubShader Pass", "The packages without which the block is left out."},
    {"LOD", "SubShader", "The shader level of detail at and above which this SubShader is used."},
    {"CGPROGRAM", "SubShader Pass",
     "Starts a program that includes Unity's built-in variables. It ends at ENDCG."},
    {"HLSLPROGRAM", "Pass", "Starts a program with no automatic includes. It ends at ENDHLSL."},
    {"CGINCLUDE", "Shader SubShader",
     "Code that precedes each CGPROGRAM of the file. It ends at ENDCG."},
    {"HLSLINCLUDE", "Shader SubShader",
     "Code that precedes each HLSLPROGRAM of the file. It ends at ENDHLSL."},
    {"Cull", STATE, "Which faces are not drawn.", &sl_cull_names},
    {"ZWrite", STATE, "Whether fragments write to the depth buffer.", &sl_switch_names},
    {"ZTest", STATE, "The comparison of a fragment's depth with the depth buffer.",
     &sl_compare_names},
    {"ZClip", STATE, "Whether fragments beyond the near and far planes are clipped or clamped.",
     &sl_switch_names},
    {"Offset", STATE, "Depth bias: a slope factor, and a constant in depth units."},
    {"Blend", STATE,
     "The factors of the source and destination colors, optionally followed by those of alpha.",
     &sl_blend_factor_names, "Off"},
    {"BlendOp", STATE, "The operation that combines the source and destination colors.",
     &sl_blend_op_names},
    {"ColorMask", STATE, "The color channels that are written.", NULL, "RGBA RGB A 0"},
    {"AlphaToMask", STATE, "Converts alpha to multisample coverage.", &sl_switch_names},
    {"Conservative", STATE, "Rasterizes every pixel that a triangle touches.", &sl_switch_names},
    {"Stencil", STATE, "The stencil test and its operations."},
    {"Lighting", STATE, "Enables fixed-function vertex lighting.", &sl_switch_names},
    {"Ref", "Stencil", "The reference value, from 0 to 255."},
    {"ReadMask", "Stencil", "The bits that the stencil test compares."},
    {"WriteMask", "Stencil", "The bits that stencil operations write."},
    {"Comp", "Stencil", "The comparison of the reference value with the stencil buffer.",
     &sl_compare_names},
    {"Pass", "Stencil", "The operation when the stencil and depth tests pass.",
     &sl_stencil_op_names},
    {"Fail", "Stencil", "The operation when the stencil test fails.", &sl_stencil_op_names},
    {"ZFail", "Stencil", "The operation when the stencil test passes and the depth test fails.",
     &sl_stencil_op_names},
};

static const struct {
    const char *key, *values;
} tags[] = {
    {"Queue", "Background Geometry AlphaTest Transparent Overlay"},
    {"RenderType", "Opaque Transparent TransparentCutout Background Overlay"},
    {"LightMode", "Always ForwardBase ForwardAdd ShadowCaster Deferred Meta Vertex "
                  "UniversalForward DepthOnly DepthNormals SRPDefaultUnlit"},
    {"RenderPipeline", "UniversalPipeline"},
    {"PreviewType", "Sphere Plane Skybox"},
    {"PassFlags", "OnlyDirectional"},
    {"IgnoreProjector", "True False"},
    {"DisableBatching", "True False LODFading"},
    {"ForceNoShadowCasting", "True False"},
};

const char *sl_lsp_describe_command(sl_str name) {
    for (size_t i = 0; i < SL_COUNT(commands); i++) {
        if (sl_str_is_nocase(name, commands[i].name)) {
            return commands[i].description;
        }
    }
    return NULL;
}

/* The keyword of the innermost open block. The braces of programs are balanced. */
static sl_str find_open_block(sl_arena *arena, sl_str text, uint32_t end) {
    SL_LIST(sl_str) blocks = {0};
    sl_str previous = {"", 0};
    uint32_t cursor = 0;
    for (sl_str token; (token = sl_lsp_scan_token(text, &cursor)).length && cursor <= end;
         previous = token) {
        if (token.data[0] == '{') {
            SL_PUSH(arena, &blocks, previous);
        } else if (token.data[0] == '}' && blocks.count) {
            blocks.count--;
        }
    }
    return blocks.count ? blocks.items[blocks.count - 1] : sl_str_from_cstring("File");
}

static bool is_allowed_in(sl_arena *arena, const command *entry, sl_str block) {
    return strcasestr(sl_format(arena, " %s ", entry->blocks),
                      sl_format(arena, " %.*s ", SL_STR_ARG(block)));
}

/* `line` ends inside a string. */
static void complete_tag(sl_lsp_completer *completer, const char *line) {
    const char *quote = strrchr(line, '"');
    const char *equals = strrchr(line, '=');
    bool is_value = equals && equals + 1 + strspn(equals + 1, " \t") == quote;
    const char *key_end = equals;
    while (is_value && key_end > line && !sl_lsp_is_identifier_byte(key_end[-1])) {
        key_end--;
    }
    for (size_t i = 0; i < SL_COUNT(tags); i++) {
        if (!is_value) {
            sl_lsp_add_item(completer, tags[i].key, SL_LSP_ITEM_PROPERTY, NULL, NULL);
        } else if (sl_str_is_nocase(sl_lsp_get_identifier_at(sl_str_from_cstring(line),
                                                             (uint32_t)(key_end - line)),
                                    tags[i].key)) {
            sl_lsp_add_items(completer, tags[i].values, SL_LSP_ITEM_ENUM_MEMBER);
        }
    }
}

static void complete_property(sl_lsp_completer *completer, const char *line, bool is_in_string,
                              bool is_in_brackets) {
    if (is_in_brackets) {
        sl_lsp_add_items(
            completer,
            "Enum Gamma HDR Header HideInInspector IntRange KeywordEnum MainColor MainTexture "
            "NoScaleOffset Normal PerRendererData PowerSlider Space Toggle ToggleOff",
            SL_LSP_ITEM_KEYWORD);
    } else if (is_in_string && strchr(line, '=')) {
        sl_lsp_add_items(completer, "white black gray bump red", SL_LSP_ITEM_ENUM_MEMBER);
    } else if (!is_in_string && strchr(line, '"') && !strchr(line, '=')) {
        sl_lsp_add_items(completer, "Float Integer Range Color Vector 2D 3D Cube 2DArray CubeArray",
                         SL_LSP_ITEM_STRUCT);
    }
}

static void complete_shader_name(sl_lsp_completer *completer, const char *line) {
    sl_lsp_request *request = completer->request;
    size_t length = strlen(strrchr(line, '"') + 1);
    completer->replaced = (sl_str){completer->line.data + completer->line.length - length, length};
    sl_string_list names = {0};
    sl_library_list_names(request->server->library, request->document->path, request->arena,
                          &names);
    for (size_t i = 0; i < names.count; i++) {
        sl_lsp_add_item(completer, names.items[i], SL_LSP_ITEM_MODULE, NULL, NULL);
    }
}

/* The last command of `block` on the line, before the word at the cursor; or NULL. */
static const command *find_line_command(sl_arena *arena, sl_str line, sl_str block) {
    const command *found = NULL;
    uint32_t cursor = 0;
    for (sl_str token; (token = sl_lsp_scan_token(line, &cursor)).length;) {
        found = token.data[0] == '{' || token.data[0] == '}' ? NULL : found;
        for (size_t i = 0; i < SL_COUNT(commands) && cursor < line.length; i++) {
            found = sl_str_is_nocase(token, commands[i].name) &&
                            is_allowed_in(arena, &commands[i], block)
                        ? &commands[i]
                        : found;
        }
    }
    return found;
}

static void complete_command(sl_lsp_completer *completer, const command *current, sl_str block) {
    const sl_enum_table *values = current ? current->values : NULL;
    for (size_t i = 0; values && values->rows[i].text; i++) {
        if (sl_enum_find_name(values, values->rows[i].value) == values->rows[i].text) {
            sl_lsp_add_item(completer, values->rows[i].text, SL_LSP_ITEM_ENUM_MEMBER, NULL, NULL);
        }
    }
    if (current && current->other_values) {
        sl_lsp_add_items(completer, current->other_values, SL_LSP_ITEM_ENUM_MEMBER);
    }
    for (size_t i = 0; i < SL_COUNT(commands) && !current; i++) {
        if (is_allowed_in(completer->request->arena, &commands[i], block)) {
            sl_lsp_add_item(completer, commands[i].name, SL_LSP_ITEM_KEYWORD, NULL,
                            commands[i].description);
        }
    }
}

void sl_lsp_complete_shaderlab(sl_lsp_completer *completer, const sl_shaderlab *text) {
    sl_lsp_request *request = completer->request;
    const char *line = sl_str_copy(request->arena, completer->line);
    sl_str block = find_open_block(request->arena, request->document->text, request->offset);
    bool is_in_string = false;
    bool is_in_brackets = false;
    for (const char *c = line; *c; c++) {
        is_in_string ^= *c == '"';
        is_in_brackets = !is_in_string && (*c == '[' || (is_in_brackets && *c != ']'));
    }
    const command *current = find_line_command(request->arena, sl_str_from_cstring(line), block);
    if (sl_str_is_nocase(block, "Properties")) {
        complete_property(completer, line, is_in_string, is_in_brackets);
    } else if (is_in_string && sl_str_is_nocase(block, "Tags")) {
        complete_tag(completer, line);
    } else if (is_in_string && current &&
               (strcmp(current->name, "Fallback") == 0 || strcmp(current->name, "UsePass") == 0)) {
        complete_shader_name(completer, line);
    } else if (is_in_brackets) {
        for (size_t i = 0; i < text->properties.count; i++) {
            sl_lsp_add_item(completer, text->properties.items[i].name, SL_LSP_ITEM_PROPERTY,
                            text->properties.items[i].label, NULL);
        }
    } else if (!is_in_string) {
        complete_command(completer, current, block);
    }
}
