/* reservations.c: FXC's rules for `register` and `packoffset`. Unity binds by name, so their values
 * have no other effect. */
#include "compiler/hlsl/strict_rules.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_REGISTER_INDEX = 1 << 16, MAX_CONSTANT_BUFFERS = 14 };

/* The number after the first letter of `token`; -1 if there is none. */
static int parse_index(const sl_token *token) {
    sl_str text = token->atom->text;
    if (token->kind != SL_TOKEN_NAME || text.length < 2 ||
        strspn(text.data + 1, "0123456789") != text.length - 1) {
        return -1;
    }
    return (int)SL_MIN(strtoll(text.data + 1, NULL, 10), MAX_REGISTER_INDEX);
}

/* packoffset = "(" "c" index ["." component] ")" */
static void read_packoffset(sl_checker *c, const sl_token *token) {
    int index = token->atom->text.data[0] == 'c' || token->atom->text.data[0] == 'C'
                    ? parse_index(token)
                    : -1;
    int component = 0;
    if (index >= 0 && token[1].punct == SL_P_DOT) {
        const char *found =
            token[2].atom->text.length == 1 ? strstr("xyzwrgba", token[2].atom->text.data) : NULL;
        component = found ? (int)(8 - strlen(found)) % 4 : -1;
    }
    if (index < 0 || component < 0) {
        sl_report_strict(
            c, SL_E_INVALID_DECLARATION, token->span,
            "invalid packoffset: expected a register and an optional component, such as c1.y");
        return;
    }
    c->reservation =
        (sl_reservation){token->span, 'c', index * 4 + component, .is_packoffset = true};
}

static bool is_profile(sl_str name) {
    static const char *const stages[] = {"vs", "hs", "ds", "gs", "ps", "cs"};
    static const char *const models[] = {"",     "_1_1", "_1_2", "_1_3", "_1_4", "_2_0", "_2_a",
                                         "_2_b", "_3_0", "_4_0", "_4_1", "_5_0", "_5_1"};
    bool has_stage = false;
    bool has_model = false;
    for (size_t i = 0; name.length >= 2 && i < SL_COUNT(models); i++) {
        has_stage |= i < SL_COUNT(stages) && sl_starts_with(name.data, stages[i]);
        has_model |=
            strcmp(name.data + 2, models[i]) == 0 || sl_starts_with(name.data + 2, "_4_0_level");
    }
    return has_stage && has_model;
}

/* register = "(" [profile ","] letter index ["[" number "]"] ["," space] ")" */
static void read_register(sl_checker *c, const sl_token *token) {
    bool has_profile = token->kind == SL_TOKEN_NAME && token[1].punct == SL_P_COMMA &&
                       !sl_starts_with(token[2].atom->text.data, "space");
    const sl_atom *profile = has_profile ? token->atom : NULL;
    if (c->reservation.is_packoffset || token[1].punct == SL_P_OPEN_BRACKET) {
        return;
    }
    if (has_profile ? !is_profile(profile->text) : is_profile(token->atom->text)) {
        sl_report_strict(c, SL_E_INVALID_DECLARATION, token->span,
                         "invalid register: expected an optional profile such as ps_5_0, then a "
                         "register such as t0");
        return;
    }
    if (profile && profile == c->reservation.profile &&
        parse_index(token + 2) != c->reservation.index) {
        sl_report_strict(c, SL_E_INVALID_DECLARATION, token->span,
                         "the profile '%s' already has a register", profile->text.data);
    }
    token += has_profile ? 2 : 0;
    char letter = (char)(token->atom->text.data[0] | ('a' ^ 'A'));
    c->reservation = (sl_reservation){token->span, letter, parse_index(token), .profile = profile};
    if (token->kind != SL_TOKEN_NAME ||
        (letter == 'b' &&
         (c->reservation.index < 0 || c->reservation.index >= MAX_CONSTANT_BUFFERS) &&
         c->at[-2].kind == SL_TOKEN_NAME && sl_token_get_keyword(c, c->at - 3) == SL_KW_CBUFFER)) {
        sl_report_strict(c, SL_E_INVALID_DECLARATION, token->span,
                         "invalid register '%s': expected %s", token->atom->text.data,
                         letter == 'b' ? "b0 to b13" : "a letter and a number");
    }
}

void sl_strict_read_reservation(sl_checker *c) {
    if (c->at + 2 != c->end && c->at - c->first >= 3) {
        (sl_str_is(c->at->atom->text, "packoffset") ? read_packoffset : read_register)(c,
                                                                                       c->at + 2);
    }
}

/* In components. Each array element, matrix column and struct starts a register. */
static int compute_packed_size(const sl_type *type) {
    if (type->kind == SL_TYPE_ARRAY) {
        int size = compute_packed_size(type->element);
        return (type->length - 1) * ((size + 3) / 4 * 4) + size;
    }
    /* The layout of a matrix depends on its majority; this is the smaller size. */
    return type->kind == SL_TYPE_MATRIX
               ? (SL_MIN(type->rows, type->columns) - 1) * 4 + SL_MAX(type->rows, type->columns)
               : type->components;
}

static void check_overlap(sl_checker *c, sl_reserved_ranges *ranges, const sl_variable *variable,
                          int start) {
    sl_reserved_range range = {start, start + compute_packed_size(variable->type), variable->name};
    for (size_t i = 0; i < ranges->count && sl_checker_consume_budget(c, 1); i++) {
        if (range.start < ranges->items[i].end && ranges->items[i].start < range.end) {
            sl_report_strict(c, SL_E_INVALID_DECLARATION, c->reservation.span,
                             "the registers of '%.*s' overlap those of '%.*s'",
                             SL_STR_ARG(variable->name), SL_STR_ARG(ranges->items[i].name));
            return;
        }
    }
    SL_PUSH(c->arena, ranges, range);
}

static void check_buffer_member(sl_checker *c, const sl_variable *variable) {
    sl_reservation reservation = c->reservation;
    sl_buffer_layout *buffer = c->buffer;
    const sl_type *type = variable->type;
    bool is_manual = reservation.is_packoffset || (reservation.letter && reservation.letter != 'c');
    *(is_manual ? &buffer->has_manual_member : &buffer->has_automatic_member) = true;
    if (buffer->has_manual_member && buffer->has_automatic_member) {
        sl_report_strict(c, SL_E_INVALID_DECLARATION, variable->span,
                         "either all members of a cbuffer have an offset, or none");
        buffer->has_manual_member = buffer->has_automatic_member = false;
    }
    if (!reservation.is_packoffset) {
        return;
    }
    int component = reservation.index % 4;
    bool is_vector = sl_type_is_numeric(type) && !type->declared_rows;
    if (!type->opaque && (component && (!is_vector || component + type->columns > 4))) {
        sl_report_strict(c, SL_E_INVALID_DECLARATION, reservation.span,
                         "%s cannot be packed at component %d", sl_type_format_name(c->arena, type),
                         component);
    }
    check_overlap(c, &buffer->ranges, variable, reservation.index);
}

void sl_strict_check_reservation(sl_checker *c, const sl_variable *variable) {
    sl_reservation reservation = c->reservation;
    bool is_uniform = variable && variable->storage == SL_STORAGE_UNIFORM;
    if (is_uniform && c->buffer) {
        check_buffer_member(c, variable);
    } else if (reservation.is_packoffset) {
        sl_report_strict(c, SL_E_INVALID_DECLARATION, reservation.span,
                         "packoffset is allowed only on a member of a cbuffer");
    } else if (is_uniform && reservation.letter == 'c' && reservation.index >= 0 &&
               !reservation.profile && !variable->type->opaque) {
        check_overlap(c, &c->global_ranges, variable, reservation.index * 4);
    } else if (is_uniform && reservation.letter && variable->type->combined &&
               reservation.index < 0) {
        sl_report_strict(c, SL_E_INVALID_DECLARATION, reservation.span,
                         "invalid sampler register: expected s0 to s15");
    }
}
