#include "compiler/shader/pragmas.h"

#include <string.h>
#include <strings.h>

typedef struct line {
    sl_arena *arena;
    sl_directives *directives;
    sl_diags *diags;
    sl_located_strings words;
    sl_string_list arguments; /* the words after the first */
    bool *has_errors;
} line;

static const struct {
    const char *name;
    int level;
} targets[] = {
    {"2.0", 20}, {"2.5", 25}, {"3.0", 30},   {"3.5", 35},   {"4.0", 40},   {"4.5", 45},
    {"4.6", 46}, {"5.0", 50}, {"es3.0", 35}, {"es3.1", 45}, {"gl4.1", 46},
};

enum { COMPUTE_TARGET = 45 };

/* Words end at spaces, except beside a colon: `vertex: vert` is one option. */
static sl_located_strings split_words(sl_arena *arena, const sl_pragma *pragma) {
    sl_located_strings words = {0};
    sl_buf text = {.arena = arena};
    for (size_t i = 0; i < pragma->count; i++) {
        const sl_token *token = &pragma->tokens[i];
        if (token->punct == SL_P_SEMICOLON || token->punct == SL_P_COMMA) {
            text = (sl_buf){.arena = arena};
            continue;
        }
        if (!text.count ||
            (token->space_before && token->punct != SL_P_COLON && token[-1].punct != SL_P_COLON)) {
            text = (sl_buf){.arena = arena};
            SL_PUSH(arena, &words, (sl_located_string){.span = token->span});
        }
        sl_buf_add_str(&text, token->atom->text);
        sl_located_string *word = &words.items[words.count - 1];
        word->text = sl_buf_to_str(&text).data;
        word->span.length = token->span.offset + token->span.length - word->span.offset;
    }
    return words;
}

static void read_entry(const line *l, sl_stage stage) {
    if (l->words.count < 2) {
        sl_diag_error(l->diags, SL_E_DIRECTIVE, l->words.items[0].span,
                      "#pragma %s requires a function name", l->words.items[0].text);
        *l->has_errors = true;
        return;
    }
    l->directives->entries[stage] = l->words.items[1];
    l->directives->target = SL_MAX(l->directives->target, sl_stage_get_info(stage)->shader_model);
}

static void read_surface(const line *l) {
    l->directives->surface = l->words;
}

static void read_target(const line *l) {
    /* With keywords after it, the line raises the target only for their variants. */
    for (size_t i = 0; i < SL_COUNT(targets) && l->arguments.count; i++) {
        if (strcasecmp(l->arguments.items[0], targets[i].name) == 0) {
            bool is_floor = l->arguments.count > 1 ||
                            l->directives->entries[SL_STAGE_GEOMETRY].text ||
                            l->directives->entries[SL_STAGE_HULL].text;
            l->directives->target = SL_MAX(targets[i].level, is_floor ? l->directives->target : 0);
            l->directives->requires_compute |= targets[i].level >= COMPUTE_TARGET;
            return;
        }
    }
    sl_diag *diag =
        sl_diag_warning(l->diags, SL_E_UNKNOWN_VALUE, l->words.items[l->words.count > 1].span,
                        "unknown shader model; the pragma is ignored");
    sl_diag_help(diag, "use 2.0, 2.5, 3.0, 3.5, 4.0, 4.5, 4.6 or 5.0");
}

static void read_require(const line *l) {
    static const char *const features[] = {"compute", "randomwrite", "cubearray", "msaatex"};
    for (size_t i = 0; i < SL_COUNT(features); i++) {
        l->directives->requires_compute |= sl_string_list_contains(&l->arguments, features[i]);
    }
}

/* "opengl" is the desktop's name in lists written before "glcore" existed. */
static unsigned find_named_apis(const line *l, bool accepts_legacy_name) {
    bool has_opengl = sl_string_list_contains(&l->arguments, "glcore") ||
                      (accepts_legacy_name && sl_string_list_contains(&l->arguments, "opengl"));
    return (unsigned)has_opengl << SL_API_OPENGL |
           (unsigned)sl_string_list_contains(&l->arguments, "d3d11") << SL_API_DIRECT3D;
}

/* Either API will do, since the same shader is drawn under both conventions. */
static void exclude_apis(const line *l, unsigned api_mask) {
    const unsigned both = 1U << SL_API_OPENGL | 1U << SL_API_DIRECT3D;
    l->directives->excluded_apis = api_mask;
    l->directives->exclusion = (api_mask & both) == both ? l->words.items[0].span : (sl_span){0};
}

static void read_only_renderers(const line *l) {
    exclude_apis(l, ~find_named_apis(l, true));
}

static void read_exclude_renderers(const line *l) {
    exclude_apis(l, l->directives->excluded_apis | find_named_apis(l, false));
}

static void report_too_many_keywords(const line *l) {
    sl_diag_error(l->diags, SL_E_LIMIT, l->words.items[0].span,
                  "a program may name at most %d keywords", SL_MAX_KEYWORDS);
    *l->has_errors = true;
}

static void read_skip_variants(const line *l) {
    sl_string_list *skipped = &l->directives->skipped;
    if (skipped->count + l->arguments.count > SL_MAX_KEYWORDS) {
        report_too_many_keywords(l);
        return;
    }
    for (size_t i = 0; i < l->arguments.count; i++) {
        SL_PUSH(l->arena, skipped, l->arguments.items[i]);
    }
}

static const struct {
    const char *name;
    void (*read)(const line *l);
} readers[] = {

    {"surface", read_surface},
    {"target", read_target},
    {"require", read_require},
    {"only_renderers", read_only_renderers},
    {"exclude_renderers", read_exclude_renderers},
    {"skip_variants", read_skip_variants},
};

bool sl_directives_read(sl_arena *arena, sl_directives *directives, const sl_pragma *pragma,
                        sl_diags *diags) {
    bool has_errors = false;
    line l = {arena, directives, diags, split_words(arena, pragma), .has_errors = &has_errors};
    if (!l.words.count || directives->keywords.keyword_count > SL_MAX_KEYWORDS) {
        return true;
    }
    for (size_t i = 1; i < l.words.count; i++) {
        SL_PUSH(arena, &l.arguments, l.words.items[i].text);
    }
    const char *name = l.words.items[0].text;
    for (sl_stage stage = 0; stage < SL_STAGE_COUNT; stage++) {
        if (strcmp(name, sl_stage_get_info(stage)->name) == 0) {
            read_entry(&l, stage);
            return !has_errors;
        }
    }
    for (size_t i = 0; i < SL_COUNT(readers); i++) {
        if (strcmp(name, readers[i].name) == 0) {
            readers[i].read(&l);
            return !has_errors;
        }
    }
    if (!sl_keyword_sets_add(arena, &directives->keywords, name, &l.arguments)) {
        report_too_many_keywords(&l);
    }
    return !has_errors;
}
