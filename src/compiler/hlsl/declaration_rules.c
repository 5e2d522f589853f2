/* declaration_rules.c: FXC's rules for attributes, modifiers, names and state blocks. */
#include "compiler/hlsl/strict_rules.h"

#include <string.h>

sl_diag *sl_report_strict(sl_checker *c, sl_diag_code code, sl_span span, const char *format, ...) {
    if (c->failed_at || c->aborted || !sl_span_is_user_code(span)) {
        return NULL;
    }
    va_list arguments;
    va_start(arguments, format);
    sl_diag *diag = sl_diag_report(c->diags, SL_WARNING, code, span, format, arguments);
    va_end(arguments);
    return diag;
}

static bool is_loop_attribute(sl_str name) {
    return sl_str_is_nocase(name, "loop") || sl_str_is_nocase(name, "fastopt");
}

void sl_strict_check_attribute(sl_checker *c, const sl_token *first, const sl_token *name) {
    enum { MAX_COMPARED_TOKENS = 256 };
    sl_str text = name->atom->text;

    for (const sl_token *other = SL_MAX(first, name - SL_MIN(name - first, MAX_COMPARED_TOKENS));
         other + 1 < name; other++) {
        sl_str earlier = other[1].atom->text;
        bool conflicts =
            (sl_str_is_nocase(text, "flatten") && sl_str_is_nocase(earlier, "branch")) ||
            (sl_str_is_nocase(text, "branch") && sl_str_is_nocase(earlier, "flatten")) ||
            (sl_str_is_nocase(text, "unroll") && is_loop_attribute(earlier)) ||
            (sl_str_is_nocase(earlier, "unroll") && is_loop_attribute(text));
        if (other->punct == SL_P_OPEN_BRACKET && (conflicts || other[1].atom == name->atom)) {
            sl_report_strict(c, SL_E_INVALID_DECLARATION, name->span, "attribute '%s' %s '%s'",
                             text.data, conflicts ? "conflicts with" : "repeats", earlier.data);
        }
    }
}

void sl_strict_check_modifiers(sl_checker *c, const sl_modifiers *modifiers, const sl_type *type,
                               sl_span span) {
    if (type->kind == SL_TYPE_ERROR) {
        return;
    }

    if (modifiers->has_majority && !type->declared_rows) {
        sl_report_strict(c, SL_E_INVALID_DECLARATION, span,
                         "'row_major' and 'column_major' require a matrix, found %s",
                         sl_type_format_name(c->arena, type));
    }
    if (modifiers->is_normalized && sl_type_is_numeric(type) && type->scalar != SL_FLOAT) {
        sl_report_strict(c, SL_E_INVALID_DECLARATION, span,
                         "'unorm' and 'snorm' require a float type, found %s",
                         sl_type_format_name(c->arena, type));
    }
    if ((modifiers->interpolation & SL_INTERPOLATE_FLAT) &&
        modifiers->interpolation != SL_INTERPOLATE_FLAT) {
        sl_report_strict(c, SL_E_INVALID_DECLARATION, span,
                         "'nointerpolation' excludes other interpolation modifiers");
    }
}

void sl_strict_check_name(sl_checker *c, const sl_token *name, sl_symbol_kind kind) {
    static const char *const effect_words[] = {"string",       "String",       "fxgroup",
                                               "vertexshader", "VertexShader", "pixelshader",
                                               "PixelShader"};
    sl_str text = name->atom->text;
    if (name->builtin) {
        return;
    }
    bool is_reserved = sl_str_is_nocase(text, "technique") ||
                       (kind == SL_SYMBOL_TYPE && c->scope == 0 &&
                        (sl_str_is(text, "float") || sl_str_is(text, "dword")));
    for (size_t i = 0; i < SL_COUNT(effect_words) && !is_reserved; i++) {
        is_reserved = text.data[0] == effect_words[i][0] && sl_str_is(text, effect_words[i]);
    }
    if (is_reserved) {
        sl_report_strict(c, SL_E_INVALID_DECLARATION, name->span,
                         "'%s' is reserved, and cannot be declared", text.data);
    }
}

static void check_uniform_initializer(sl_checker *c, const sl_variable *variable,
                                      const sl_expr *value) {
    const sl_variable *runtime = sl_find_runtime_variable(value);
    if (runtime) {
        sl_diag *diag = sl_report_strict(c, SL_E_INVALID_DECLARATION, variable->span,
                                         "the initializer of the uniform '%.*s' must be a literal "
                                         "expression, but it reads '%.*s'",
                                         SL_STR_ARG(variable->name), SL_STR_ARG(runtime->name));
        sl_diag_help(diag, "declare it 'static'");
    }
}

void sl_strict_check_variable(sl_checker *c, const sl_specifiers *specifiers,
                              const sl_variable *variable, const sl_expr *value) {
    const sl_type *type = variable->type;
    const char *reason = NULL;
    if (variable->storage == SL_STORAGE_UNIFORM && value) {
        check_uniform_initializer(c, variable, value);
    }
    if (specifiers->has_attributes && c->scope == 0) {
        reason = "cannot have attributes";
    } else if (type->kind == SL_TYPE_STREAM && c->scope == 0) {
        reason = "is a stream, so it must be a parameter";
    } else if (sl_type_is_patch(type) && c->scope > 0 && !value) {
        reason = "is a patch, so it must be a parameter";
    } else if (variable->storage == SL_STORAGE_STATIC && type->kind == SL_TYPE_STRUCT &&
               type->opaque && type->storages) {
        reason = "is static, so it cannot contain both objects and numbers";
    } else if (specifiers->modifiers.is_groupshared && type->opaque) {
        reason = "is groupshared, so it cannot contain an object";
    }
    if (reason) {
        sl_report_strict(c, SL_E_INVALID_DECLARATION, variable->span, "variable '%.*s' %s",
                         SL_STR_ARG(variable->name), reason);
    }
}

void sl_strict_check_parameter(sl_checker *c, const sl_modifiers *modifiers,
                               const sl_variable *parameter) {
    const sl_type *element = parameter->type;
    while (element->kind == SL_TYPE_ARRAY) {
        element = element->element;
    }
    sl_strict_check_modifiers(c, modifiers, element, parameter->span);
    bool is_const_output = modifiers->is_const && parameter->direction == SL_OUT;
    if (is_const_output || (modifiers->is_uniform && (parameter->direction & SL_OUT))) {
        sl_report_strict(c, SL_E_INVALID_DECLARATION, parameter->span,
                         "output parameter '%.*s' cannot be '%s'", SL_STR_ARG(parameter->name),
                         is_const_output ? "const" : "uniform");
    }
}

void sl_strict_check_element_type(sl_checker *c, const sl_type *object, const sl_type *element,
                                  sl_span span) {
    bool is_typed = object->kind == SL_TYPE_RESOURCE && !sl_type_is_patch(object) &&
                    !strstr(object->name.data, "Structured");
    if (is_typed && (element->components > 4 || element->kind == SL_TYPE_ARRAY)) {
        sl_report_strict(c, SL_E_INVALID_DECLARATION, span,
                         "%s has the element type %s, expected at most 4 components and no array",
                         object->name.data, sl_type_format_name(c->arena, element));
    }
    if (sl_str_is(object->name, "texture")) {
        sl_report_strict(c, SL_E_INVALID_DECLARATION, span,
                         "'texture' takes no element type; expected Texture2D");
    }
}

/* The token after the next `;`, or else the closing brace or the end. */
static const sl_token *skip_state(const sl_checker *c, const sl_token *token) {
    for (int depth = 0; token != c->end && (depth || token->punct != SL_P_CLOSE_BRACE); token++) {
        depth += (token->punct == SL_P_OPEN_BRACE) - (token->punct == SL_P_CLOSE_BRACE);
        if (!depth && token->punct == SL_P_SEMICOLON) {
            return token + 1;
        }
    }
    return token;
}

/* state = name ["[" number "]"] "=" value ";" | setter "(" ... ")" ";" */
static bool is_valid_state(sl_checker *c, const sl_token *first, const sl_token *end) {
    static const char *const setters[] = {
        "SetBlendState",    "SetDepthStencilState", "SetRasterizerState", "SetVertexShader",
        "SetPixelShader",   "SetGeometryShader",    "SetHullShader",      "SetDomainShader",
        "SetComputeShader", "OMSetRenderTargets",
    };
    if (end - first < 4 || first->kind != SL_TOKEN_NAME || end[-1].punct != SL_P_SEMICOLON) {
        return false;
    }
    if (first[1].punct == SL_P_OPEN_PAREN) {
        return sl_string_list_contains(&(sl_string_list){(const char **)setters, SL_COUNT(setters)},
                                       first->atom->text.data);
    }
    bool has_index = first[1].punct == SL_P_OPEN_BRACKET && first[2].kind == SL_TOKEN_NUMBER &&
                     first[3].punct == SL_P_CLOSE_BRACKET;
    const sl_token *sign = first + (has_index ? 4 : 1);
    if (end - sign < 3 || sign->punct != SL_P_ASSIGN) {
        return false;
    }
    const sl_symbol_binding *binding =
        sign[1].kind == SL_TOKEN_NAME ? sl_lookup(c, sign[1].atom) : NULL;
    bool is_call = sign[2].punct == SL_P_OPEN_PAREN;
    if (binding && binding->kind == SL_SYMBOL_TYPE) {
        return is_call;
    }
    return !is_call || binding || sign[1].kind != SL_TOKEN_NAME ||
           sl_starts_with(sign[1].atom->text.data, "Co");
}

/* block = "{" {state} "}". Returns the token after it; NULL if it is invalid. */
static const sl_token *check_states(sl_checker *c, const sl_token *token) {
    if (token->punct != SL_P_OPEN_BRACE) {
        return NULL;
    }
    for (token++; token != c->end && token->punct != SL_P_CLOSE_BRACE;) {
        const sl_token *end = skip_state(c, token);
        if (!is_valid_state(c, token, end)) {
            sl_report_strict(c, SL_E_INVALID_DECLARATION, token->span,
                             "invalid state: expected 'NAME = VALUE;'");
        }
        token = end;
    }
    return token == c->end ? NULL : token + 1;
}

/* An array has one block for all its elements, or a flat list with one for each. */
void sl_strict_check_state_block(sl_checker *c, const sl_type *type) {
    if (c->at->punct != SL_P_OPEN_BRACE || c->at[1].punct != SL_P_OPEN_BRACE) {
        if (!check_states(c, c->at)) {
            sl_report_strict(c, SL_E_INVALID_DECLARATION, c->at->span,
                             "expected a state block in braces");
        }
        return;
    }
    int count = 0;
    const sl_token *token = c->at;
    do {
        token = check_states(c, token + 1);
        count++;
    } while (token && token->punct == SL_P_COMMA);
    if (!token || count != type->components) {
        sl_report_strict(c, SL_E_INVALID_DECLARATION, c->at->span,
                         "expected a list of %d state blocks", type->components);
    }
}
