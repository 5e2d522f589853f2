/* shaderlab.c: how Shader, Category, SubShader and Pass blocks nest. */
#include "compiler/shaderlab/lexer.h"

#include <ctype.h>

typedef enum block_kind {
    IN_SHADER = 1 << 0,
    IN_CATEGORY = 1 << 1,
    IN_SUBSHADER = 1 << 2,
    IN_PASS = 1 << 3,
    IN_GRAB_PASS = 1 << 4,
    IN_ANY_PASS = IN_PASS | IN_GRAB_PASS,
    HOLDS_STATE = IN_CATEGORY | IN_SUBSHADER | IN_ANY_PASS,
} block_kind;

typedef struct parser {
    sl_reader reader;
    sl_shaderlab *file;
    int block_count;
} parser;

/* The block being read. Commands write through these pointers. */
typedef struct block {
    block_kind kind;
    const char *title;
    sl_settings *settings;
    sl_tags *tags;
    const char **name;
    sl_located_string *package;
    sl_subshader_block *subshader;
    sl_pass_block *pass;
} block;

static bool parse_block(parser *p, const block *self);

static bool count_block(parser *p) {
    if (++p->block_count > SL_MAX_SHADERLAB_BLOCKS) {
        sl_diag_error(p->reader.diags, SL_E_LIMIT, p->reader.previous,
                      "a shader may have at most %d SubShaders, passes and programs",
                      SL_MAX_SHADERLAB_BLOCKS);
        sl_reader_stop(&p->reader);
    }
    return !p->reader.stopped;
}

static bool parse_properties(parser *p, const block *outer) {
    (void)outer;
    return sl_shaderlab_parse_properties(&p->reader, &p->file->properties);
}

/* string | word */
static bool parse_tag_text(sl_reader *r, const char *what, sl_located_string *text) {
    text->span = r->token.span;
    return r->token.kind == SL_LAB_WORD ? sl_reader_parse_name(r, what, &text->text)
                                        : sl_reader_parse_string(r, what, text);
}

/* Tags "{" {text "=" text} "}" */
static bool parse_tags(parser *p, const block *outer) {
    sl_reader *r = &p->reader;
    if (!sl_reader_expect(r, "{")) {
        return false;
    }
    for (sl_span opener = r->previous; sl_reader_is_in_block(r, opener);) {
        sl_span start = r->token.span;
        sl_located_string key;
        sl_located_string value;
        if (!parse_tag_text(r, "a tag's name", &key) || !sl_reader_expect(r, "=") ||
            !parse_tag_text(r, "a tag's value", &value)) {
            sl_reader_recover(r, start);
        } else if (outer->tags->count == SL_MAX_TAGS) {
            sl_diag_error(r->diags, SL_E_LIMIT, start, "a block may have at most %d tags",
                          SL_MAX_TAGS);
            sl_reader_stop(r);
        } else {
            sl_tags_set(r->arena, outer->tags, (sl_tag){key.text, value.text, value.span});
        }
    }
    return true;
}

static bool parse_name(parser *p, const block *outer) {
    sl_located_string name;
    if (!sl_reader_parse_string(&p->reader, "the pass's name", &name)) {
        return false;
    }
    char *upper = sl_strdup(p->reader.arena, name.text);
    for (char *c = upper; *c; c++) {
        *c = (char)toupper((unsigned char)*c);
    }
    *outer->name = upper;
    return true;
}

/* PackageRequirements "{" {string [":" string]} "}" */
static bool parse_packages(parser *p, const block *outer) {
    sl_reader *r = &p->reader;
    if (!sl_reader_expect(r, "{")) {
        return false;
    }
    for (sl_span opener = r->previous; sl_reader_is_in_block(r, opener);) {
        sl_span start = r->token.span;
        sl_located_string package;
        sl_located_string version;
        if (!sl_reader_parse_string(r, "a package", &package) ||
            (sl_reader_accept(r, ":") && !sl_reader_parse_string(r, "a version", &version))) {
            sl_reader_recover(r, start);
        } else if (!outer->package->text &&
                   !sl_str_is(sl_str_from_cstring(package.text), "unity")) {
            *outer->package = package;
        }
    }
    return true;
}

static bool parse_category(parser *p, const block *outer) {
    sl_settings settings = *outer->settings;
    sl_tags tags = {0};
    const char *name = *outer->name;
    return parse_block(p, &(block){IN_CATEGORY, "Category", &settings, &tags, &name});
}

static bool parse_subshader(parser *p, const block *outer) {
    sl_arena *arena = p->reader.arena;
    sl_subshader_block *subshader = SL_NEW(arena, sl_subshader_block);
    subshader->span = p->reader.previous;
    sl_tags_merge(arena, &subshader->tags, outer->tags);
    SL_PUSH(arena, &p->file->subshaders, subshader);
    sl_settings settings = *outer->settings;
    const char *name = *outer->name;
    return count_block(p) &&
           parse_block(p, &(block){IN_SUBSHADER, "SubShader", &settings, &subshader->tags, &name,
                                   &subshader->package, subshader});
}

/* A pass inherits the state that stands before it. */
static sl_pass_block *add_pass(parser *p, const block *outer, sl_pass_kind kind) {
    sl_pass_block *pass = SL_NEW(p->reader.arena, sl_pass_block);
    *pass = (sl_pass_block){kind, *outer->name, .settings = *outer->settings,
                            .span = p->reader.previous};
    SL_PUSH(p->reader.arena, &outer->subshader->passes, pass);
    count_block(p);
    return pass;
}

static bool parse_pass_block(parser *p, sl_pass_block *pass, block_kind kind, const char *title) {
    /* A pass's own texture stages replace inherited ones. */
    int inherited = pass->settings.stage_count;
    pass->settings.stage_count = 0;
    bool read = parse_block(p, &(block){kind, title, &pass->settings, &pass->tags, &pass->name,
                                        &pass->package, .pass = pass});
    if (!pass->settings.stage_count) {
        pass->settings.stage_count = inherited;
    }
    return read;
}

static bool parse_pass(parser *p, const block *outer) {
    return parse_pass_block(p, add_pass(p, outer, SL_PASS_REGULAR), IN_PASS, "Pass");
}

/* GrabPass "{" [string] {command} "}" */
static bool parse_grab_pass(parser *p, const block *outer) {
    return parse_pass_block(p, add_pass(p, outer, SL_PASS_GRAB), IN_GRAB_PASS, "GrabPass");
}

static bool parse_use_pass(parser *p, const block *outer) {
    sl_pass_block *pass = add_pass(p, outer, SL_PASS_USE);
    bool is_valid = sl_reader_parse_string(&p->reader, "a name like Shader/PASS", &pass->target);
    outer->subshader->passes.count -= !is_valid;
    return is_valid;
}

/* Fallback ("Off" | string ["," number]) */
static bool parse_fallback(parser *p, const block *outer) {
    (void)outer;
    sl_reader *r = &p->reader;
    if (sl_reader_accept(r, "Off") || sl_reader_accept(r, "False")) {
        p->file->fallback = (sl_located_string){0};
        return true;
    }
    float ignored = 0;
    return sl_reader_parse_string(r, "Off, or a shader's name", &p->file->fallback) &&
           (!sl_reader_accept(r, ",") || sl_reader_parse_number(r, &ignored));
}

/* CustomEditor string | CustomEditorForRenderPipeline string string | Dependency string "=" string.
 * They concern only Unity's editor and terrain. */
static bool parse_editor_note(parser *p, const block *outer) {
    (void)outer;
    sl_reader *r = &p->reader;
    sl_located_string ignored;
    if (!sl_reader_parse_string(r, "a name", &ignored)) {
        return false;
    }
    bool has_second = sl_reader_accept(r, "=") || r->token.kind == SL_LAB_STRING;
    return !has_second || sl_reader_parse_string(r, "a name", &ignored);
}

static const struct {
    const char *name;
    bool (*read)(parser *p, const block *outer);
    block_kind places;
} members[] = {
    {"Properties", parse_properties, IN_SHADER},
    {"Category", parse_category, IN_SHADER},
    {"SubShader", parse_subshader, IN_SHADER | IN_CATEGORY},
    {"Fallback", parse_fallback, IN_SHADER | IN_CATEGORY},
    {"CustomEditor", parse_editor_note, IN_SHADER | IN_CATEGORY},
    {"CustomEditorForRenderPipeline", parse_editor_note, IN_SHADER},
    {"Dependency", parse_editor_note, IN_SHADER},
    {"Tags", parse_tags, HOLDS_STATE},
    {"Name", parse_name, HOLDS_STATE},
    {"PackageRequirements", parse_packages, IN_SUBSHADER | IN_ANY_PASS},
    {"Pass", parse_pass, IN_SUBSHADER},
    {"GrabPass", parse_grab_pass, IN_SUBSHADER},
    {"UsePass", parse_use_pass, IN_SUBSHADER},
};

static void attach_program(parser *p, const block *self, sl_code_block program) {
    sl_diags *diags = p->reader.diags;
    if (self->kind == IN_SUBSHADER) {
        sl_pass_block *pass = add_pass(p, self, SL_PASS_SURFACE);
        pass->program = program;
        pass->span = program.opener;
    } else if (self->kind != IN_PASS) {
        sl_diag_error(diags, SL_E_MISPLACED_CONSTRUCT, program.opener,
                      "a program belongs in a Pass, or in a SubShader if it is a surface shader");
    } else if (self->pass->program.opener.source) {
        sl_diag_error(diags, SL_E_REDEFINITION, program.opener, "this Pass already has a program");
    } else {
        self->pass->program = program;
    }
}

static void report_unknown(parser *p, const block *self) {
    sl_reader *r = &p->reader;
    sl_suggestion nearest = {.wanted = r->token.text};
    for (size_t i = 0; i < SL_COUNT(members); i++) {
        if (members[i].places & self->kind) {
            sl_suggestion_add_candidate(&nearest, sl_str_from_cstring(members[i].name));
        } else if (sl_reader_is_at(r, members[i].name)) {
            sl_diag *diag =
                sl_diag_error(r->diags, SL_E_MISPLACED_CONSTRUCT, r->token.span,
                              "%s is not allowed in a %s block", members[i].name, self->title);
            sl_diag_help(diag, "check the braces before it");
            return;
        }
    }
    if (self->kind & HOLDS_STATE) {
        sl_shaderlab_suggest_commands(&nearest);
    }
    sl_reader_suggest_code_openers(&nearest);
    sl_reader_report_unknown_command(r, self->title, &nearest);
}

static bool parse_member(parser *p, const block *self) {
    sl_reader *r = &p->reader;
    sl_code_block code;
    bool is_include = false;
    if (sl_reader_parse_code_block(r, &code, &is_include)) {
        if (!is_include) {
            attach_program(p, self, code);
        } else if (count_block(p)) {
            SL_PUSH(r->arena, &p->file->includes, code);
        }
        return true;
    }
    if (self->kind == IN_GRAB_PASS && r->token.kind == SL_LAB_STRING) {
        return sl_reader_parse_string(r, "a texture's name", &self->pass->target);
    }
    for (size_t i = 0; i < SL_COUNT(members); i++) {
        if ((members[i].places & self->kind) && sl_reader_accept(r, members[i].name)) {
            return members[i].read(p, self);
        }
    }
    sl_command_result result = self->kind & HOLDS_STATE
                                   ? sl_shaderlab_parse_command(r, self->settings)
                                   : SL_COMMAND_UNKNOWN;
    if (result == SL_COMMAND_UNKNOWN) {
        report_unknown(p, self);
    }
    return result == SL_COMMAND_PARSED;
}

/* block = "{" {member} "}" */
static bool parse_block(parser *p, const block *self) {
    sl_reader *r = &p->reader;
    if (!sl_reader_expect(r, "{")) {
        return false;
    }
    for (sl_span opener = r->previous; sl_reader_is_in_block(r, opener);) {
        sl_span start = r->token.span;
        if (!parse_member(p, self)) {
            sl_reader_recover(r, start);
        }
    }
    return true;
}

static bool parse_heading(sl_reader *r, sl_located_string *name) {
    sl_reader_advance(r);
    return sl_reader_expect(r, "Shader") && sl_reader_parse_string(r, "the shader's name", name);
}

/* file = "Shader" string block */
const sl_shaderlab *sl_shaderlab_parse_partial(sl_arena *arena, const sl_source *source,
                                               sl_diags *diags) {
    sl_diags *reported = sl_diags_create();
    parser p = {{arena, reported, source}, SL_NEW(arena, sl_shaderlab)};
    sl_settings settings = sl_settings_get_default();
    sl_tags tags = {0};
    const char *name = "";
    if (parse_heading(&p.reader, &p.file->name) &&
        parse_block(&p, &(block){IN_SHADER, "Shader", &settings, &tags, &name}) &&
        p.reader.token.kind != SL_LAB_END && !reported->error_count) {
        sl_diag_warning(reported, SL_E_SKIPPED, p.reader.token.span,
                        "text after the Shader block's closing brace is ignored");
    }
    p.file->has_errors = reported->error_count || p.reader.stopped;
    sl_diags_append(diags, reported);
    sl_diags_destroy(reported);
    return p.file;
}

const sl_shaderlab *sl_shaderlab_parse(sl_arena *arena, const sl_source *source, sl_diags *diags) {
    const sl_shaderlab *file = sl_shaderlab_parse_partial(arena, source, diags);
    return file->has_errors ? NULL : file;
}

const char *sl_shaderlab_parse_name(sl_arena *arena, const sl_source *source) {
    sl_reader reader = {arena, sl_diags_create(), source};
    sl_located_string name = {0};
    parse_heading(&reader, &name);
    bool is_valid = !reader.diags->error_count;
    sl_diags_destroy(reader.diags);
    return is_valid ? name.text : NULL;
}
