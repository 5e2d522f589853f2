#include "compiler/glsl/glslprogram.h"

#include "compiler/glsl/writer.h"

#include <string.h>

/* What core GLSL no longer provides, and the code must therefore declare. */
typedef enum legacy_declaration {
    /* The bits below these are sl_vertex_inputs. */
    MODEL = 1 << 8,
    INVERSE_MODEL = 1 << 9,
    VIEW = 1 << 10,
    INVERSE_VIEW = 1 << 11,
    PROJECTION = 1 << 12,
    VIEW_PROJECTION = 1 << 13,
    AMBIENT = 1 << 14,
    COLOR_VARYING = 1 << 15,
    UV_VARYINGS = 1 << 16,
    TARGET = 1 << 17,
    TEXTURE_MATRICES = 1 << 18,
} legacy_declaration;

#define INPUT(location) (1U << (location))

typedef struct old_name {
    const char *name, *replacement;
    uint32_t needs; /* `supply` bits */
} old_name;

static const old_name old_names[] = {
    {"gl_Vertex", "shadelab_Input0", INPUT(SL_VERTEX_POSITION)},
    {"gl_Normal", "shadelab_Input1.xyz", INPUT(SL_VERTEX_NORMAL)},
    {"gl_Color", "shadelab_Input3", INPUT(SL_VERTEX_COLOR)},
    {"gl_MultiTexCoord0", "shadelab_Input4", INPUT(SL_VERTEX_UV0)},
    {"gl_MultiTexCoord1", "shadelab_Input5", INPUT(SL_VERTEX_UV0 + 1)},
    {"gl_MultiTexCoord2", "shadelab_Input6", INPUT(SL_VERTEX_UV0 + 2)},
    {"gl_MultiTexCoord3", "shadelab_Input7", INPUT(SL_VERTEX_UV0 + 3)},
    {"gl_ModelViewProjectionMatrix", "(shadelab_VP * shadelab_M)", VIEW_PROJECTION | MODEL},
    {"gl_ModelViewMatrix", "(shadelab_V * shadelab_M)", VIEW | MODEL},
    {"gl_ModelViewMatrixTranspose", "transpose(shadelab_V * shadelab_M)", VIEW | MODEL},
    {"gl_ModelViewMatrixInverse", "(shadelab_InvM * shadelab_InvV)", INVERSE_MODEL | INVERSE_VIEW},
    {"gl_ModelViewMatrixInverseTranspose", "transpose(shadelab_InvM * shadelab_InvV)",
     INVERSE_MODEL | INVERSE_VIEW},
    {"gl_NormalMatrix", "transpose(mat3(shadelab_InvM * shadelab_InvV))",
     INVERSE_MODEL | INVERSE_VIEW},
    {"gl_TextureMatrix", "shadelab_TextureMatrix", TEXTURE_MATRICES},
    {"unity_ObjectToWorld", "shadelab_M", MODEL},
    {"unity_WorldToObject", "shadelab_InvM", INVERSE_MODEL},
    {"unity_MatrixV", "shadelab_V", VIEW},
    {"unity_MatrixInvV", "shadelab_InvV", INVERSE_VIEW},
    {"glstate_matrix_projection", "shadelab_P", PROJECTION},
    {"unity_MatrixVP", "shadelab_VP", VIEW_PROJECTION},
    {"gl_ProjectionMatrix", "shadelab_P", PROJECTION},
    {"ftransform", "shadelab_Transform", VIEW_PROJECTION | MODEL | INPUT(SL_VERTEX_POSITION)},
    {"gl_LightModel", "shadelab_LightModel(shadelab_Ambient)", AMBIENT},
    {"gl_FrontColor", "shadelab_Color", COLOR_VARYING},
    {"gl_TexCoord", "shadelab_TexCoord", UV_VARYINGS},
    {"gl_FragColor", "shadelab_Target[0]", TARGET},
    {"gl_FragData", "shadelab_Target", TARGET},
    {"texture2D", "texture"},
    {"texture3D", "texture"},
    {"textureCube", "texture"},
    {"texture2DProj", "textureProj"},
    {"texture2DLod", "textureLod"},
    {"texture3DLod", "textureLod"},
    {"textureCubeLod", "textureLod"},
    {"texture2DProjLod", "textureProjLod"},
};

static const old_name fragment_color = {"gl_Color", "shadelab_Color", COLOR_VARYING};

static const struct {
    legacy_declaration bit;
    const char *name;
    sl_engine_uniform engine;
} supplied_uniforms[] = {
    {MODEL, "shadelab_M", SL_U_OBJECT_TO_WORLD},
    {INVERSE_MODEL, "shadelab_InvM", SL_U_WORLD_TO_OBJECT},
    {VIEW, "shadelab_V", SL_U_VIEW},
    {INVERSE_VIEW, "shadelab_InvV", SL_U_INVERSE_VIEW},
    {PROJECTION, "shadelab_P", SL_U_PROJECTION},
    {VIEW_PROJECTION, "shadelab_VP", SL_U_VIEW_PROJECTION},
    {AMBIENT, "shadelab_Ambient", SL_U_HALF_AMBIENT},
};

/* Unity binds vertex inputs by these names. */
static const char *const input_names[][3] = {
    {"in_POSITION0", "_glesVertex"},
    {"in_NORMAL0", "_glesNormal"},
    {"in_TANGENT0", "_glesTANGENT", "Tangent"},
    {"in_COLOR0", "_glesColor"},
    {"in_TEXCOORD0", "_glesMultiTexCoord0"},
    {"in_TEXCOORD1", "_glesMultiTexCoord1"},
    {"in_TEXCOORD2", "_glesMultiTexCoord2"},
    {"in_TEXCOORD3", "_glesMultiTexCoord3"},
};

typedef struct number_type {
    const char *name;
    sl_uniform_type type;
    int rows, columns;
} number_type;

static const number_type number_types[] = {
    {"float", SL_UNIFORM_FLOAT, 1, 1}, {"vec2", SL_UNIFORM_FLOAT, 1, 2},
    {"vec3", SL_UNIFORM_FLOAT, 1, 3},  {"vec4", SL_UNIFORM_FLOAT, 1, 4},
    {"mat2", SL_UNIFORM_FLOAT, 2, 2},  {"mat3", SL_UNIFORM_FLOAT, 3, 3},
    {"mat4", SL_UNIFORM_FLOAT, 4, 4},  {"mat4x4", SL_UNIFORM_FLOAT, 4, 4},
    {"int", SL_UNIFORM_INT, 1, 1},     {"ivec2", SL_UNIFORM_INT, 1, 2},
    {"ivec3", SL_UNIFORM_INT, 1, 3},   {"ivec4", SL_UNIFORM_INT, 1, 4},
    {"bool", SL_UNIFORM_INT, 1, 1},    {"uint", SL_UNIFORM_UINT, 1, 1},
};

static const char *const sampler_types[SL_SAMPLER_KIND_COUNT] = {
    [SL_SAMPLER_2D] = "sampler2D",
    [SL_SAMPLER_3D] = "sampler3D",
    [SL_SAMPLER_CUBE] = "samplerCube",
    [SL_SAMPLER_2D_ARRAY] = "sampler2DArray",
};

typedef struct translator {
    sl_arena *arena, *scratch;
    sl_diags *diags;
    sl_program *program;
    sl_map listed; /* the uniforms and samplers that the program has */

    /* The rest concerns one stage. */
    sl_stage stage;
    const sl_token *next;
    sl_writer declarations, code;
    sl_map declared;
    uint32_t needs;
    bool transforms; /* it calls ftransform() */
} translator;

static const char *get_token_text(const sl_token *token) {
    return token->atom->text.data;
}

static bool is_word(const sl_token *token, const char *word) {
    return strcmp(get_token_text(token), word) == 0;
}

static bool mark_declared(translator *t, sl_map *seen, const char *name) {
    if (sl_map_get(seen, sl_str_from_cstring(name))) {
        return false;
    }
    sl_map_put(t->scratch, seen, sl_str_from_cstring(name), t);
    return true;
}

static void list_uniform(translator *t, sl_uniform uniform) {
    if (mark_declared(t, &t->listed, uniform.glsl_name)) {
        uniform.name = sl_strdup(t->arena, uniform.name);
        uniform.glsl_name = sl_strdup(t->arena, uniform.glsl_name);
        uniform.engine = sl_engine_uniform_find(sl_str_from_cstring(uniform.name));
        uniform.column_major = true;
        SL_PUSH(t->arena, &t->program->uniforms, uniform);
    }
}

static void list_declared_uniform(translator *t, const sl_token *type, const char *name,
                                  int length) {
    for (size_t i = 0; i < SL_COUNT(number_types); i++) {
        const number_type *known = &number_types[i];
        if (is_word(type, known->name)) {
            list_uniform(
                t, (sl_uniform){name, name, known->type, known->rows, known->columns, length});
            return;
        }
    }
    for (sl_sampler_kind kind = 0; kind < SL_SAMPLER_KIND_COUNT; kind++) {
        if (is_word(type, sampler_types[kind]) && length == 1) {
            if (mark_declared(t, &t->listed, name)) {
                const char *kept = sl_strdup(t->arena, name);
                SL_PUSH(t->arena, &t->program->samplers, (sl_sampler){kept, kept, kind});
            }
            return;
        }
    }
    sl_diag_error(t->diags, SL_E_UNSUPPORTED, type->span,
                  "a GLSLPROGRAM's uniform '%s' cannot be of type '%s%s'", name,
                  get_token_text(type), length > 1 ? "[]" : "");
}

static const sl_token *parse_type(translator *t) {
    if (is_word(t->next, "lowp") || is_word(t->next, "mediump") || is_word(t->next, "highp")) {
        t->next++;
    }
    return t->next->kind == SL_TOKEN_END ? t->next : t->next++;
}

static bool accept_token(translator *t, sl_punct punct) {
    bool found = t->next->punct == punct;
    t->next += found;
    return found;
}

static void expect_semicolon(translator *t) {
    if (!accept_token(t, SL_P_SEMICOLON)) {
        sl_diag_error(t->diags, SL_E_SYNTAX, t->next->span,
                      "expected ';' after this declaration's names");
    }
}

/* uniforms = "uniform" type name ("[" number "]")? ("=" ...)? ("," ...)* ";"
 * Unity comments out repeats of what its includes declare, so repeats are dropped. */
static void parse_uniforms(translator *t) {
    enum { LONGEST = 4096 };
    const sl_token *type = parse_type(t);
    while (t->next->kind == SL_TOKEN_NAME) {
        const sl_token *name = t->next++;
        int length = 0;
        if (t->next->punct == SL_P_OPEN_BRACKET && t->next[1].kind == SL_TOKEN_NUMBER &&
            t->next[2].punct == SL_P_CLOSE_BRACKET) {
            length = (int)SL_MIN(sl_token_parse_number(t->next + 1).integer, LONGEST);
            t->next += 3;
        }
        /* The renderer sets every uniform, so an initializer would never show. */
        for (int depth = 0; t->next->kind != SL_TOKEN_END && t->next->punct != SL_P_SEMICOLON &&
                            (depth > 0 || t->next->punct != SL_P_COMMA);
             t->next++) {
            depth += (t->next->punct == SL_P_OPEN_PAREN) - (t->next->punct == SL_P_CLOSE_PAREN);
        }
        if (mark_declared(t, &t->declared, get_token_text(name))) {
            sl_writer_add_line(&t->declarations, name->span, "uniform %s %s%s;",
                               get_token_text(type), get_token_text(name),
                               length ? sl_format(t->scratch, "[%d]", length) : "");
            list_declared_uniform(t, type, get_token_text(name), SL_MAX(length, 1));
        }
        accept_token(t, SL_P_COMMA);
    }
    expect_semicolon(t);
}

static int find_input_location(const sl_token *name) {
    for (size_t location = 0; location < SL_COUNT(input_names); location++) {
        for (size_t i = 0; i < SL_COUNT(input_names[0]) && input_names[location][i]; i++) {
            if (is_word(name, input_names[location][i])) {
                return (int)location;
            }
        }
    }
    return -1;
}

/* attributes = ("attribute" | "in") type name ("," name)* ";" */
static void parse_attributes(translator *t) {
    const sl_token *type = parse_type(t);
    while (t->next->kind == SL_TOKEN_NAME) {
        const sl_token *name = t->next++;
        int location = find_input_location(name);
        if (location < 0) {
            sl_diag *diag = sl_diag_error(t->diags, SL_E_SEMANTIC, name->span,
                                          "no mesh data is named '%s'", get_token_text(name));
            sl_diag_help(diag, "use gl_Vertex, gl_Normal, gl_Color, gl_MultiTexCoord0 or Tangent");
        } else if (t->stage == SL_STAGE_VERTEX) {
            t->needs |= INPUT(location);
            sl_writer_add_line(&t->declarations, name->span, "#define %s %s(shadelab_Input%d)",
                               get_token_text(name), get_token_text(type), location);
        }
        accept_token(t, SL_P_COMMA);
    }
    expect_semicolon(t);
}

static const char *find_core_identifier(translator *t, const sl_token *token) {
    if (is_word(token, "varying")) {
        return t->stage == SL_STAGE_FRAGMENT ? "in" : "out";
    }
    /* Old code may have a variable of this name, which would hide the function. */
    if (is_word(token, "texture") && token[1].punct != SL_P_OPEN_PAREN) {
        return "texture_";
    }
    for (size_t i = 0; i < SL_COUNT(old_names); i++) {
        const old_name *old = &old_names[i];
        if (is_word(token, old->name)) {
            if (t->stage == SL_STAGE_FRAGMENT && is_word(token, fragment_color.name)) {
                old = &fragment_color;
            }
            t->needs |= old->needs;
            t->transforms |= is_word(token, "ftransform");
            return old->replacement;
        }
    }
    return get_token_text(token);
}

static bool needs_space(const sl_token *before, const sl_token *token) {
    bool would_merge =
        before->punct == token->punct && (token->punct == SL_P_PLUS || token->punct == SL_P_MINUS);
    return token->space_before || would_merge || (!before->punct && !token->punct);
}

/* Copies tokens up to a brace or the end of a statement. */
static void copy_line(translator *t) {
    sl_buf line = {.arena = t->scratch};
    const sl_token *first = t->next;
    int parentheses = 0;
    sl_punct last = SL_P_NONE;
    while (t->next->kind != SL_TOKEN_END && last != SL_P_OPEN_BRACE && last != SL_P_CLOSE_BRACE &&
           (last != SL_P_SEMICOLON || parentheses > 0)) {
        const sl_token *token = t->next++;
        if (token != first && needs_space(token - 1, token)) {
            sl_buf_add_char(&line, ' ');
        }
        sl_buf_add(&line, token->kind == SL_TOKEN_NAME ? find_core_identifier(t, token)
                                                       : get_token_text(token));
        last = token->punct;
        parentheses += (last == SL_P_OPEN_PAREN) - (last == SL_P_CLOSE_PAREN);
    }
    t->code.depth -= last == SL_P_CLOSE_BRACE && t->code.depth > 0;
    sl_writer_add_line(&t->code, first->span, "%s", sl_buf_to_str(&line).data);
    t->code.depth += last == SL_P_OPEN_BRACE;
}

static void write_legacy_declarations(translator *t, sl_writer *out) {
    sl_span at = t->program->span;
    bool is_fragment = t->stage == SL_STAGE_FRAGMENT;
    sl_writer_add_line(out, at, "#version 330 core");
    for (int i = 0; t->stage == SL_STAGE_VERTEX && i < SL_VERTEX_OBJECT_TO_WORLD; i++) {
        if (t->needs & INPUT(i)) {
            sl_writer_add_line(out, at, "layout(location = %d) in vec4 shadelab_Input%d;", i, i);
            t->program->inputs |= INPUT(i);
        }
    }
    for (size_t i = 0; i < SL_COUNT(supplied_uniforms); i++) {
        if (t->needs & supplied_uniforms[i].bit) {
            const sl_engine_uniform_info *about =
                sl_engine_uniform_get_info(supplied_uniforms[i].engine);
            const char *name = supplied_uniforms[i].name;
            sl_writer_add_line(out, at, "uniform %s %s;", about->rows == 1 ? "vec4" : "mat4", name);
            list_uniform(t, (sl_uniform){about->name, name, SL_UNIFORM_FLOAT, about->rows, 4, 1});
        }
    }
    if (t->needs & AMBIENT) {
        sl_writer_add_line(out, at, "struct shadelab_LightModel { vec4 ambient; };");
    }
    if (t->needs & TEXTURE_MATRICES) {
        sl_writer_add_line(
            out, at,
            "const mat4 shadelab_TextureMatrix[4] = mat4[4](mat4(1), mat4(1), mat4(1), mat4(1));");
    }
    if (t->needs & COLOR_VARYING) {
        sl_writer_add_line(out, at, "%s vec4 shadelab_Color;", is_fragment ? "in" : "out");
    }
    if (t->needs & UV_VARYINGS) {
        sl_writer_add_line(out, at, "%s vec4 shadelab_TexCoord[8];", is_fragment ? "in" : "out");
    }
    if ((t->needs & TARGET) && is_fragment) {
        sl_writer_add_line(out, at, "layout(location = 0) out vec4 shadelab_Target[4];");
    }
    if (t->transforms) {
        sl_writer_add_line(out, at,
                           "vec4 shadelab_Transform() {\n"
                           "    return shadelab_VP * (shadelab_M * shadelab_Input0);\n"
                           "}");
    }
    if (!is_fragment) {
        sl_writer_add_line(out, at, "invariant gl_Position;");
    }
}

static void translate_stage(translator *t, sl_stage stage, const sl_tokens *tokens) {
    t->stage = stage;
    t->next = tokens->items;
    t->declarations = t->code = sl_writer_create(t->scratch);
    t->declared = (sl_map){0};
    t->needs = 0;
    t->transforms = false;
    for (const sl_token *token = tokens->items; token->kind != SL_TOKEN_END; token++) {
        if (is_word(token, "for") || is_word(token, "while")) { /* GLSL loops are not analyzed */
            t->program->unbounded_loop = t->program->span;
        }
    }
    while (t->next->kind != SL_TOKEN_END) {
        bool is_global = t->code.depth == 0;
        if (is_global && is_word(t->next, "uniform")) {
            t->next++;
            parse_uniforms(t);
        } else if (is_global && (is_word(t->next, "attribute") ||
                                 (stage == SL_STAGE_VERTEX && is_word(t->next, "in")))) {
            t->next++;
            parse_attributes(t);
        } else {
            copy_line(t);
        }
    }
    sl_writer out = sl_writer_create(t->scratch);
    write_legacy_declarations(t, &out);
    sl_writer_append_paragraph(&out, &t->declarations);
    sl_writer_append_paragraph(&out, &t->code);
    sl_writer_finish(&out, t->arena, t->program, stage);
}

sl_program *sl_glslprogram_translate(sl_arena *arena, const sl_glslprogram_desc *desc,
                                     sl_diags *diags) {
    size_t errors_before = diags->error_count;
    translator t = {.arena = arena,
                    .scratch = sl_arena_create(),
                    .diags = diags,
                    .program = SL_NEW(arena, sl_program)};
    t.program->span = desc->span;
    t.program->glsl_version = SL_GLSL_BASE_VERSION;

    for (sl_stage stage = 0; stage < SL_STAGE_COUNT; stage++) {
        if (desc->stages[stage]) {
            translate_stage(&t, stage, desc->stages[stage]);
        }
    }
    sl_arena_destroy(t.scratch);
    return diags->error_count == errors_before ? t.program : NULL;
}
