#include "compiler/preprocess/upgrade.h"

/* `$` stands for any one name. The first row that fits wins. */
static const struct {
    const char *old, *current;
} spellings[] = {
    {"mul(UNITY_MATRIX_MVP,", "UnityObjectToClipPos("},
    {"mul(glstate.matrix.mvp,", "UnityObjectToClipPos("},
    {"_Object2World", "unity_ObjectToWorld"},
    {"_World2Object", "unity_WorldToObject"},
    {"_LightMatrix0", "unity_WorldToLight"},
    {"_World2Shadow", "unity_WorldToShadow[0]"},
    {"_World2Shadow1", "unity_WorldToShadow[1]"},
    {"_World2Shadow2", "unity_WorldToShadow[2]"},
    {"_World2Shadow3", "unity_WorldToShadow[3]"},
    {"unity_World2Shadow", "unity_WorldToShadow"},
    {"_WorldToCamera", "unity_WorldToCamera"},
    {"_CameraToWorld", "unity_CameraToWorld"},
    {"_Projector", "unity_Projector"},
    {"_ProjectorClip", "unity_ProjectorClip"},
    {"glstate.matrix.mvp", "UNITY_MATRIX_MVP"},
    {"glstate.matrix.modelview[0]", "UNITY_MATRIX_MV"},
    {"glstate.matrix.projection", "UNITY_MATRIX_P"},
    {"glstate.matrix.transpose.modelview[0]", "UNITY_MATRIX_T_MV"},
    {"glstate.matrix.invtrans.modelview[0]", "UNITY_MATRIX_IT_MV"},
    {"glstate.matrix.texture[0]", "UNITY_MATRIX_TEXTURE0"},
    {"glstate.matrix.texture[1]", "UNITY_MATRIX_TEXTURE1"},
    {"glstate.lightmodel.ambient", "UNITY_LIGHTMODEL_AMBIENT"},
    {"samplerRECT", "sampler2D"},
    {"texRECT", "tex2D"},
    {"texRECTproj", "tex2Dproj"},
    {"tex2D(unity_Lightmap,", "UNITY_SAMPLE_TEX2D(unity_Lightmap,"},
    {"tex2D(unity_DynamicLightmap,", "UNITY_SAMPLE_TEX2D(unity_DynamicLightmap,"},
    {"tex2D(unity_LightmapInd,", "UNITY_SAMPLE_TEX2D_SAMPLER(unity_LightmapInd, unity_Lightmap,"},
    {"unity_Scale.w", "1.0"},
    {"UNITY_INSTANCE_ID", "UNITY_VERTEX_INPUT_INSTANCE_ID"},
    {"UNITY_INSTANCING_CBUFFER_START($)", "UNITY_INSTANCING_BUFFER_START(Props)"},
    {"UNITY_INSTANCING_CBUFFER_END", "UNITY_INSTANCING_BUFFER_END(Props)"},
    {"UNITY_ACCESS_INSTANCED_PROP($)", "UNITY_ACCESS_INSTANCED_PROP(Props, $)"},
};

/* Shaders once had to declare these themselves. */
static const char now_built_in[] =
    "_WorldSpaceCameraPos _Object2World _World2Object _WorldToCamera _CameraToWorld _World2Shadow "
    "_World2Shadow1 _World2Shadow2 _World2Shadow3 unity_Scale unity_Lightmap unity_LightmapInd "
    "unity_LightmapST unity_DynamicLightmap unity_DynamicLightmapST unity_ShadowFadeCenterAndType";

struct sl_upgrades {
    struct {
        sl_tokens old, current;
    } rules[SL_COUNT(spellings)];
    sl_tokens now_built_in;
    /* An HLSLPROGRAM includes nothing, and then still needs its own declarations. */
    sl_tokens unless_declared, end_unless;
};

sl_upgrades *sl_upgrades_create(sl_atoms *atoms) {
    sl_arena *arena = atoms->arena;
    sl_upgrades *upgrades = SL_NEW(arena, sl_upgrades);
    for (size_t i = 0; i < SL_COUNT(spellings); i++) {
        upgrades->rules[i].old = sl_lex_builtin(arena, atoms, spellings[i].old);
        upgrades->rules[i].current = sl_lex_builtin(arena, atoms, spellings[i].current);
        sl_atom_get_entry(upgrades->rules[i].old.items[0].atom)->starts_upgrade = true;
    }
    upgrades->now_built_in = sl_lex_builtin(arena, atoms, now_built_in);
    for (size_t i = 0; i < upgrades->now_built_in.count; i++) {
        sl_atom_get_entry(upgrades->now_built_in.items[i].atom)->starts_upgrade = true;
    }
    upgrades->unless_declared =
        sl_lex_builtin(arena, atoms, "#ifndef UNITY_SHADER_VARIABLES_INCLUDED");
    upgrades->end_unless = sl_lex_builtin(arena, atoms, "#endif");
    return upgrades;
}

typedef struct rewriter {
    const sl_upgrades *upgrades;
    sl_arena *arena;
    const sl_token *at, *end;
    sl_tokens out;
} rewriter;

static bool is_wildcard(const sl_token *token) {
    return token->kind == SL_TOKEN_INVALID;
}

static bool matches(const rewriter *r, const sl_tokens *old, const sl_token **wild) {
    if (old->count > (size_t)(r->end - r->at)) {
        return false;
    }
    for (size_t i = 0; i < old->count; i++) {
        if (is_wildcard(&old->items[i]) && r->at[i].kind == SL_TOKEN_NAME) {
            *wild = &r->at[i];
        } else if (old->items[i].atom != r->at[i].atom) {
            return false;
        }
    }
    return true;
}

static void replace(rewriter *r, const sl_tokens *current, const sl_token *wild) {
    for (size_t i = 0; i < current->count; i++) {
        bool kept = is_wildcard(&current->items[i]);
        sl_token token = kept ? *wild : current->items[i];
        token.span = kept ? wild->span : r->at->span;
        token.builtin = false;
        token.starts_line = i == 0 && r->at->starts_line;
        token.space_before = i == 0 && r->at->space_before;
        SL_PUSH(r->arena, &r->out, token);
    }
}

static void rewrite_next(rewriter *r) {
    bool may_fit = sl_atom_get_entry(r->at->atom)->starts_upgrade;
    for (size_t i = 0; may_fit && i < SL_COUNT(spellings); i++) {
        const sl_token *wild = r->at;
        if (matches(r, &r->upgrades->rules[i].old, &wild)) {
            replace(r, &r->upgrades->rules[i].current, wild);
            r->at += r->upgrades->rules[i].old.count;
            return;
        }
    }
    SL_PUSH(r->arena, &r->out, *r->at++);
}

/* The number of tokens in `[uniform] TYPE NAME;` if NAME is now built in; else 0. */
static size_t measure_redeclaration(const rewriter *r) {
    size_t type = sl_str_is(r->at->atom->text, "uniform");
    if (type + 3 > (size_t)(r->end - r->at) || r->at[type].kind != SL_TOKEN_NAME ||
        r->at[type + 2].punct != SL_P_SEMICOLON) {
        return 0;
    }
    const sl_tokens *names = &r->upgrades->now_built_in;
    for (size_t i = 0; i < names->count; i++) {
        if (names->items[i].atom == r->at[type + 1].atom) {
            return type + 3;
        }
    }
    return 0;
}

static void append(rewriter *r, const sl_tokens *tokens) {
    for (size_t i = 0; i < tokens->count; i++) {
        SL_PUSH(r->arena, &r->out, tokens->items[i]);
    }
}

static void guard_redeclaration(rewriter *r, size_t length) {
    append(r, &r->upgrades->unless_declared);
    size_t first = r->out.count;
    for (const sl_token *end = r->at + length; r->at < end;) {
        rewrite_next(r);
    }
    r->out.items[first].starts_line = true;
    append(r, &r->upgrades->end_unless);
}

void sl_upgrades_apply(const sl_upgrades *upgrades, sl_arena *arena, sl_tokens *tokens) {
    if (!tokens->count) {
        return;
    }
    rewriter r = {upgrades, arena, tokens->items, tokens->items + tokens->count};
    SL_RESERVE(arena, &r.out, tokens->count + 64);
    bool in_directive = false;
    bool starts_statement = true;
    int brace_depth = 0;
    while (r.at < r.end) {
        in_directive = r.at->starts_line ? r.at->punct == SL_P_HASH : in_directive;
        bool is_global = !in_directive && brace_depth <= 0;
        size_t length = is_global && starts_statement ? measure_redeclaration(&r) : 0;
        if (length) {
            guard_redeclaration(&r, length);
            if (r.at < r.end) {
                tokens->items[r.at - tokens->items].starts_line = true; /* ends the #endif */
            }
            continue;
        }
        if (!in_directive) {
            sl_punct punct = r.at->punct;
            brace_depth += (punct == SL_P_OPEN_BRACE) - (punct == SL_P_CLOSE_BRACE);
            /* A bracket ends a macro such as CBUFFER_START. */
            starts_statement =
                punct == SL_P_SEMICOLON || punct == SL_P_CLOSE_BRACE || punct == SL_P_CLOSE_PAREN;
        }
        rewrite_next(&r);
    }
    *tokens = r.out;
}
