/* watch.c: copies one variable's value, after one line, to the instrumenter's `value`. */
#include "compiler/ir/instrumenter.h"

#include <stdlib.h>
#include <string.h>

/* Whether one path is the other's trailing part, from a separator on. */
static bool is_same_file(const char *a, const char *b) {
    a += sl_starts_with(a, "./") ? 2 : 0;
    b += sl_starts_with(b, "./") ? 2 : 0;
    const char *longer = strlen(a) > strlen(b) ? a : b;
    const char *shorter = longer == a ? b : a;
    const char *tail = longer + strlen(longer) - strlen(shorter);
    return strcmp(tail, shorter) == 0 && (tail == longer || tail[-1] == '/');
}

/* An empty span if `source` is another file or has no such line. */
static sl_span find_watched_line(const sl_debug_view *view, const sl_source *source) {
    size_t start = 0;
    for (int line = 1; is_same_file(source->path, view->file) && start < source->text.length;
         line++) {
        const char *text = source->text.data + start;
        size_t length = strcspn(text, "\r\n");
        if (line == view->line) {
            return (sl_span){source, (uint32_t)start, (uint32_t)length};
        }
        start += length + (sl_starts_with(text + length, "\r\n") ? 2 : 1);
    }
    return (sl_span){0};
}

static bool overlaps_watched_line(sl_instrumenter *in, sl_span span) {
    if (!sl_span_is_user_source(span)) {
        return false;
    }
    sl_arena *arena = in->rewriter.arena;
    sl_span *line = sl_map_get(&in->watched_lines, SL_KEY_OF(span.source));
    if (!line) {
        line = SL_NEW(arena, sl_span);
        *line = find_watched_line(in->view, span.source);
        sl_map_put_copy(arena, &in->watched_lines, SL_KEY_OF(span.source), line);
    }
    return line->source && span.offset < line->offset + line->length &&
           line->offset < span.offset + span.length;
}

typedef struct global_search {
    sl_visitor visitor;
    sl_str name;
    const sl_variable *found;
} global_search;

static bool find_global(sl_visitor *visitor, const sl_expr *expr) {
    global_search *search = (global_search *)visitor;
    if (expr->kind == SL_EXPR_VARIABLE && expr->variable->storage <= SL_STORAGE_STATIC &&
        sl_str_equal(expr->variable->name, search->name)) {
        search->found = expr->variable;
    }
    return !search->found;
}

/* A variable in scope, or a global that the current function mentions; or NULL. */
static const sl_expr *read_variable(const sl_rewriter *r, sl_str name) {
    for (size_t i = r->scope.count; i-- > r->function_scope_start;) {
        if (sl_str_equal(r->scope.items[i]->name, name)) {
            return sl_build_read(r->arena, r->scope.items[i]);
        }
    }
    global_search search = {{.expr = find_global}, name};
    sl_walk_stmts(&search.visitor, r->function->body);
    return search.found ? sl_build_read(r->arena, search.found) : NULL;
}

static sl_str read_name(const char **cursor) {
    sl_str name = {*cursor, strcspn(*cursor, ".[]")};
    *cursor += name.length;
    return name;
}

static const sl_expr *select_member(sl_arena *arena, const sl_expr *value, sl_str name) {
    const sl_type *type = value->type;
    const sl_struct_field *field = sl_type_find_field(type, name);
    if (field) {
        return sl_build_field(arena, value, (int)(field - type->fields.items));
    }
    if ((type->kind != SL_TYPE_VECTOR && type->kind != SL_TYPE_SCALAR) || name.length < 1 ||
        name.length > 4) {
        return NULL;
    }
    const char *letters = strchr("xyzw", name.data[0]) ? "xyzw" : "rgba";
    sl_expr *swizzle = sl_build_expr(arena, SL_EXPR_SWIZZLE,
                                     sl_type_vector(type->scalar, (int)name.length), 1, &value);
    for (size_t i = 0; i < name.length; i++) {
        const char *letter = memchr(letters, name.data[i], (size_t)type->columns);
        if (!letter) {
            return NULL;
        }
        swizzle->components[i] = (uint8_t)(letter - letters);
    }
    return swizzle;
}

static const sl_expr *select_element(const sl_rewriter *r, const sl_expr *value,
                                     sl_str index_text) {
    const sl_type *type = value->type;
    int count = type->kind == SL_TYPE_ARRAY    ? type->length
                : type->kind == SL_TYPE_MATRIX ? type->rows
                                               : type->columns;
    char *end = NULL;
    long number = strtol(index_text.data, &end, 10);
    if (end == index_text.data + index_text.length) {
        return number >= 0 && number < count ? sl_build_element(r->arena, value, (int)number)
                                             : NULL;
    }
    const sl_expr *index = count > 0 ? read_variable(r, index_text) : NULL;
    return index && index->type->kind == SL_TYPE_SCALAR
               ? sl_build_index(r->arena, value,
                                sl_build_resize(r->arena, index, sl_type_vector(SL_INT, 1), 0))
               : NULL;
}

/* path = name {"." name | "[" (number | name) "]"}. NULL unless it is numeric here. */
static const sl_expr *parse_path(const sl_rewriter *r, const char *cursor) {
    const sl_expr *value = read_variable(r, read_name(&cursor));
    while (value && *cursor) {
        char separator = *cursor++;
        sl_str name = read_name(&cursor);
        if (separator == '[' && *cursor == ']') {
            cursor++;
            value = select_element(r, value, name);
        } else {
            value = separator == '.' ? select_member(r->arena, value, name) : NULL;
        }
    }
    return value && sl_type_is_numeric(value->type) ? value : NULL;
}

/* A scalar is shown as gray, and a matrix by its first row. */
static const sl_expr *build_capture(sl_instrumenter *in) {
    sl_arena *arena = in->rewriter.arena;
    const sl_expr *value = parse_path(&in->rewriter, in->view->name);
    if (!value) {
        return NULL;
    }
    in->is_watch_found = true;
    if (value->type->kind == SL_TYPE_MATRIX) {
        value = sl_build_element(arena, value, 0);
    } else if (value->type->kind == SL_TYPE_SCALAR) {
        value = sl_build_expr(arena, SL_EXPR_CONVERT, sl_type_vector(SL_FLOAT, 3), 1, &value);
    }
    value = sl_build_resize(arena, value, sl_type_vector(SL_FLOAT, 3), 0);
    return sl_build_assign(arena, in->value, sl_build_resize(arena, value, in->value->type, 1));
}

void sl_watch_statement(sl_rewriter *rewriter, sl_stmt stmt, sl_stmt_list *out) {
    sl_instrumenter *in = (sl_instrumenter *)rewriter;
    sl_arena *arena = rewriter->arena;
    const sl_expr *expr = stmt.kind == SL_STMT_DECLARE ? stmt.variable->initializer : stmt.expr;
    bool is_watched =
        stmt.kind != SL_STMT_BLOCK && stmt.kind != SL_STMT_CASE &&
        (overlaps_watched_line(in, stmt.span) || (expr && overlaps_watched_line(in, expr->span)));
    const sl_expr *capture = is_watched ? build_capture(in) : NULL;
    if (capture && (stmt.kind == SL_STMT_FOR || stmt.kind == SL_STMT_DO)) {
        sl_stmt_list body = {0};
        sl_stmt_list_add_expr(arena, &body, capture);
        body.last->next = stmt.body->body;
        stmt.body = sl_build_block(arena, body);
        capture = NULL;
    }
    /* Control may not come back from the other statements. */
    bool is_captured_after = stmt.kind == SL_STMT_DECLARE || stmt.kind == SL_STMT_EXPRESSION;
    sl_stmt_list_add_expr(arena, out, is_captured_after ? NULL : capture);
    sl_stmt_list_add(arena, out, stmt);
    sl_stmt_list_add_expr(arena, out, is_captured_after ? capture : NULL);
}
