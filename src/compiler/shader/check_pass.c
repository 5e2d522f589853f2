/* check_pass.c: compiles the default variant of a pass, then each option of each keyword axis, then
 * pairs of options. An option is skipped if the preprocessor never tested its axis, and a variant
 * if its tokens equal an earlier one's. */
#include "compiler/shader/check_pass.h"

#include "compiler/shader/keyword_axes.h"

#include <string.h>

/* The departure from the default variant on one axis. Option 0 is no departure. */
typedef struct selection {
    size_t axis, option;
} selection;

typedef struct finding {
    const sl_diag *diag;
    const char *cause; /* "with keyword A"; NULL if no keyword is known to cause it */
    bool is_in_default_variant;
} finding;

typedef struct pass_checker {
    sl_arena *arena, *scratch;
    sl_pass *pass;
    const sl_shader_check_desc *desc;
    sl_shader_check *check;
    sl_keyword_axes axes;
    sl_compile_target target;
    const char *api_name; /* set while the second graphics API is checked */
    sl_diags *reported;   /* owns the diagnostics of `findings` */
    SL_LIST(finding) findings;
    sl_variant_analysis analysis;
    bool *is_reached; /* by axis: a pair has covered it */
} pass_checker;

static sl_variant create_variant(const pass_checker *c, selection first, selection second) {
    sl_variant variant = {.linear = c->desc->base.linear, .target = &c->target};
    for (size_t i = 0; i < c->axes.count; i++) {
        size_t option = first.axis == i && first.option ? first.option : 0;
        option = second.axis == i && second.option ? second.option : option;
        const sl_string_list *keywords = &c->axes.items[i].options.items[option];
        for (size_t j = 0; j < keywords->count; j++) {
            SL_PUSH(c->arena, &variant.keywords, keywords->items[j]);
        }
    }
    return variant;
}

/* Names the keywords of `option` that `other` lacks, or else those that only `other` has. */
static void describe_difference(const sl_keyword_axis *axis, size_t option, size_t other,
                                sl_buf *text) {
    size_t start = text->count;
    for (int is_absent = 0; is_absent < 2 && text->count == start; is_absent++) {
        const sl_string_list *present = &axis->options.items[is_absent ? other : option];
        const sl_string_list *absent = &axis->options.items[is_absent ? option : other];
        for (size_t i = 0; i < present->count; i++) {
            if (!sl_string_list_contains(absent, present->items[i])) {
                sl_buf_printf(text, "%s%s keyword %s", text->count ? ", " : "",
                              is_absent ? "without" : "with", present->items[i]);
            }
        }
    }
}

static const char *describe_variant(const pass_checker *c, selection first, selection second) {
    sl_buf text = {.arena = c->arena};
    describe_difference(&c->axes.items[first.axis], first.option, 0, &text);
    describe_difference(&c->axes.items[second.axis], second.option, 0, &text);
    if (c->api_name) {
        sl_buf_printf(&text, "%sunder %s", text.count ? ", " : "", c->api_name);
    }
    return text.count ? sl_buf_to_str(&text).data : NULL;
}

static bool is_failure(const sl_diag *diag) {
    return diag->code == SL_E_UNITY_ERROR ||
           (diag->severity == SL_ERROR && diag->code != SL_E_UNSUPPORTED);
}

/* An error of the default variant that `passed` does not have is caused by that axis. */
static void attribute_default_errors(pass_checker *c, selection passed) {
    for (size_t i = 0; i < c->findings.count; i++) {
        finding *f = &c->findings.items[i];
        if (f->is_in_default_variant && !f->cause && is_failure(f->diag)) {
            sl_buf text = {.arena = c->arena};
            describe_difference(&c->axes.items[passed.axis], 0, passed.option, &text);
            f->cause = text.count ? sl_buf_to_str(&text).data : NULL;
        }
    }
}

static void compile_variant(pass_checker *c, const sl_variant *variant, sl_diags *diags) {
    sl_arena_reset(c->scratch);
    c->analysis.is_duplicate = false;
    if (c->pass->source->code.language == SL_LANGUAGE_GLSL) {
        const sl_program *program =
            sl_pass_compile_glslprogram(c->scratch, c->pass, variant, diags);
        c->analysis.reached_checker = true;
        if (program) {
            SL_PUSH(c->check->shader->arena, &c->check->glsl_programs, program);
        }
        return;
    }
    sl_program_desc program;
    if (sl_pass_check(c->scratch, c->pass, variant, &program, diags)) {
        sl_glsl_emit(c->scratch, &program, diags);
    }
}

typedef struct variant_result {
    selection first;
    bool *tested_axes; /* NULL if checking has stopped */
    bool has_failed;
} variant_result;

static variant_result check_variant(pass_checker *c, selection first, selection second) {
    const sl_shader_check_desc *desc = c->desc;
    c->check->was_stopped |=
        desc->should_continue && !desc->should_continue(c->check, desc->context);
    if (c->check->was_stopped) {
        return (variant_result){first, .has_failed = true};
    }
    sl_preprocessor *preprocessor = c->pass->source->loader->preprocessor;
    sl_variant variant = create_variant(c, first, second);
    sl_diags *diags = sl_diags_create();
    uint64_t first_run = sl_preprocessor_get_run_count(preprocessor) + 1;
    compile_variant(c, &variant, diags);
    c->check->variant_count += !c->analysis.is_duplicate;
    bool has_failed = false;
    for (size_t i = 0; i < diags->list.count; i++) {
        has_failed |= is_failure(diags->list.items[i]);
        const sl_diag *added = sl_diags_add(c->reported, diags->list.items[i]);
        if (added) {
            bool is_default = !first.option && !c->api_name;
            SL_PUSH(c->arena, &c->findings,
                    (finding){added, describe_variant(c, first, second), is_default});
        }
    }
    if (!diags->error_count && !has_failed && !c->analysis.is_duplicate && first.option &&
        !second.option && !c->api_name) {
        attribute_default_errors(c, first);
    }
    sl_diags_destroy(diags);
    bool *tested = SL_NEW_ARRAY(c->arena, bool, c->axes.count);
    for (size_t i = 0; i < c->axes.count; i++) {
        const sl_string_list *keywords = &c->axes.items[i].keywords;
        for (size_t j = 0; j < keywords->count; j++) {
            tested[i] |= sl_preprocessor_was_tested(preprocessor, keywords->items[j], first_run);
        }
    }
    return (variant_result){first, tested, has_failed};
}

/* By default an axis is paired once, and only if the default variant does not test it. */
static bool should_pair(pass_checker *c, const variant_result *single, size_t axis,
                        const bool *tested_by_default) {
    if (single->has_failed || axis == single->first.axis || !single->tested_axes[axis]) {
        return false;
    }
    if (c->desc->coverage == SL_COVER_KEYWORD_PAIRS) {
        return true;
    }
    bool is_new = !tested_by_default[axis] && !c->is_reached[axis];
    c->is_reached[axis] = true;
    return is_new;
}

static void check_api(pass_checker *c, sl_graphics_api api) {
    c->target.graphics_api = api;
    const bool *tested = check_variant(c, (selection){0}, (selection){0}).tested_axes;
    if (!tested || c->desc->coverage == SL_COVER_DEFAULT_VARIANT) {
        return;
    }
    SL_LIST(variant_result) singles = {0};
    for (size_t axis = 0; axis < c->axes.count; axis++) {
        for (size_t option = 1; tested[axis] && option < c->axes.items[axis].options.count;
             option++) {
            variant_result single = check_variant(c, (selection){axis, option}, (selection){0});
            SL_PUSH(c->arena, &singles, single);
        }
    }
    sl_map paired = {0};
    for (size_t i = 0; i < singles.count; i++) {
        selection first = singles.items[i].first;
        for (size_t axis = 0; axis < c->axes.count; axis++) {
            size_t option_count = should_pair(c, &singles.items[i], axis, tested)
                                      ? c->axes.items[axis].options.count
                                      : 0;
            for (selection second = {axis, 1}; second.option < option_count; second.option++) {
                const selection key[] = {first.axis < axis ? first : second,
                                         first.axis < axis ? second : first};
                if (!sl_map_get(&paired, SL_KEY_OF(key))) {
                    sl_map_put_copy(c->arena, &paired, SL_KEY_OF(key), c);
                    check_variant(c, first, second);
                }
            }
        }
    }
}

static const sl_diag *finish_finding(const pass_checker *c, const finding *f, bool is_excluded) {
    sl_diag *diag = sl_copy(c->arena, f->diag, 1, sizeof *diag);
    /* A keyword often enables the integration with an optional package. */
    bool is_optional = diag->id == SL_E_INCLUDE_NOT_FOUND && !f->is_in_default_variant;
    diag->severity = is_failure(diag) && !is_excluded && !is_optional ? SL_ERROR : SL_WARNING;
    if (f->diag->severity == SL_ERROR && diag->severity == SL_WARNING) {
        diag->id = SL_E_NOT_CHECKED;
        diag->code = SL_E_SKIPPED;
        diag->message =
            sl_format(c->arena, "the program was %s checked: %s",
                      c->analysis.reached_checker ? "only partly" : "not", diag->message);
    }
    diag->message = f->cause ? sl_format(c->arena, "%s (%s)", diag->message, f->cause)
                             : sl_strdup(c->arena, diag->message);
    diag->file = sl_strdup(c->arena, diag->file);
    diag->excerpt = diag->excerpt ? sl_strdup(c->arena, diag->excerpt) : NULL;
    diag->caret = diag->caret ? sl_strdup(c->arena, diag->caret) : NULL;
    diag->help = (sl_string_list){0};
    diag->arena = c->arena;
    for (size_t i = 0; i < f->diag->help.count; i++) {
        sl_diag_help(diag, "%s", f->diag->help.items[i]);
    }
    return diag;
}

sl_pass_result sl_pass_check_variants(sl_arena *arena, sl_pass *pass,
                                      const sl_shader_check_desc *desc, sl_shader_check *check) {
    sl_shader_loader *loader = pass->source->loader;
    sl_diags *reported = sl_diags_create();
    pass_checker c = {reported->arena,
                      sl_arena_create(),
                      pass,
                      desc,
                      check,
                      sl_pass_create_keyword_axes(pass, desc->coverage == SL_COVER_KEYWORD_PAIRS),
                      *sl_variant_get_target(&desc->base),
                      .reported = reported};
    c.analysis.arena = c.arena;
    if (pass->source->code.language != SL_LANGUAGE_GLSL) {
        c.target.glsl_version = SL_GLSL_BUFFER_VERSION; /* no driver gets these programs */
    }
    for (size_t i = 0; i < c.axes.count; i++) {
        for (size_t j = 0; j < c.axes.items[i].keywords.count; j++) {
            sl_preprocessor_watch(loader->preprocessor, c.axes.items[i].keywords.items[j]);
        }
    }
    c.is_reached = SL_NEW_ARRAY(c.arena, bool, c.axes.count);
    loader->analysis = &c.analysis;

    unsigned excluded_apis = pass->source->directives.excluded_apis;
    excluded_apis |= pass->source->code.language == SL_LANGUAGE_GLSL ? 1U << SL_API_DIRECT3D : 0;
    sl_graphics_api api = c.target.graphics_api;
    sl_graphics_api other_api = api == SL_API_OPENGL ? SL_API_DIRECT3D : SL_API_OPENGL;
    bool allows_api = !(excluded_apis >> api & 1);
    bool allows_other_api = !(excluded_apis >> other_api & 1);
    check_api(&c, allows_api || !allows_other_api ? api : other_api);
    if (allows_api && allows_other_api && desc->coverage == SL_COVER_KEYWORD_PAIRS) {
        c.api_name = other_api == SL_API_OPENGL ? "opengl" : "direct3d";
        check_api(&c, other_api);
    }
    loader->analysis = NULL;

    sl_pass_result result = {.was_checked = c.analysis.reached_checker};
    c.arena = arena;
    for (size_t i = 0; i < c.findings.count; i++) {
        /* Unity never compiles a program for a desktop API that its pragmas exclude. */
        bool is_excluded = !allows_api && !allows_other_api;
        result.was_checked &= !is_excluded || c.findings.items[i].diag->severity != SL_ERROR;
        SL_PUSH(arena, &result.diags, finish_finding(&c, &c.findings.items[i], is_excluded));
    }
    for (size_t i = 0; i < c.analysis.uniforms.count; i++) {
        SL_PUSH(arena, &result.uniforms, sl_strdup(arena, c.analysis.uniforms.items[i]));
    }
    sl_arena_destroy(c.scratch);
    sl_diags_destroy(reported);
    return result;
}
