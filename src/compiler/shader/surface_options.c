/* surface_options.c: `#pragma surface`, and the passes, state and keywords that it asks for. */
#include "compiler/shader/surface.h"

#include <ctype.h>
#include <string.h>

/* Those without a flag concern features that the engine lacks. */
static const struct {
    const char *word;
    sl_surface_flag flag;
} flag_options[] = {
    {"addshadow", SL_SURFACE_ADD_SHADOW},
    {"fullforwardshadows", SL_SURFACE_FULL_SHADOWS},
    {"noshadow", SL_SURFACE_NO_SHADOW},
    {"noambient", SL_SURFACE_NO_AMBIENT},
    {"novertexlights", SL_SURFACE_NO_VERTEX_LIGHTS},
    {"nofog", SL_SURFACE_NO_FOG},
    {"noforwardadd", SL_SURFACE_NO_FORWARD_ADD},
    {"exclude_path:forward", SL_SURFACE_NO_FORWARD},
    {"keepalpha", SL_SURFACE_KEEP_ALPHA},
    {"interpolateview", SL_SURFACE_INTERPOLATE_VIEW},
    {"halfasview", SL_SURFACE_HALF_AS_VIEW},
    {"alpha", SL_SURFACE_ALPHA_AUTO},
    {"alpha:auto", SL_SURFACE_ALPHA_AUTO},
    {"alpha:fade", SL_SURFACE_FADE},
    {"alpha:blend", SL_SURFACE_FADE},
    {"alpha:premul", SL_SURFACE_PREMULTIPLY},
    {"decal:add", SL_SURFACE_DECAL_ADD},
    {"decal:blend", SL_SURFACE_DECAL_BLEND},
    {"approxview"},
    {"dithercrossfade"},
    {"dualforward"},
    {"exclude_path:deferred", SL_SURFACE_NO_DEFERRED},
    {"exclude_path:prepass", SL_SURFACE_NO_PREPASS},
    {"nodirlightmap", SL_SURFACE_NO_DIRECTIONAL_LIGHTMAP},
    {"nodynlightmap"},
    {"noinstancing"},
    {"nolightmap", SL_SURFACE_NO_LIGHTMAP},
    {"nolppv"},
    {"nometa"},
    {"noshadowmask", SL_SURFACE_NO_SHADOWMASK},
    {"softvegetation"},
};

static bool is_identifier(const char *text) {
    size_t length = 0;
    while (isalnum((unsigned char)text[length]) || text[length] == '_') {
        length++;
    }
    return length && !text[length] && !isdigit((unsigned char)*text);
}

/* Names are written into generated code, so they must be nothing but names. */
static bool parse_name(sl_located_string word, size_t skipped, sl_located_string *name,
                       sl_diags *diags) {
    *name = (sl_located_string){word.text + skipped, word.span};
    if (!is_identifier(name->text)) {
        sl_diag_error(diags, SL_E_SYNTAX, word.span, "expected a name, found '%s'", name->text);
        return false;
    }
    return true;
}

static bool parse_option(sl_located_string word, sl_surface_options *options, sl_diags *diags) {
    const struct {
        const char *prefix;
        sl_located_string *name;
    } named_options[] = {
        {"vertex:", &options->vertex},
        {"finalcolor:", &options->final_color},
        {"alphatest:", &options->cutoff},
        {"tessellate:", &options->tessellate},
        {"tessphong:", &options->phong_strength},
        {"finalgbuffer:", &options->final_gbuffer},
        {"finalprepass:", &options->final_prepass},
    };
    sl_suggestion nearest = {.wanted = {word.text, strcspn(word.text, ":")}};
    for (size_t i = 0; i < SL_COUNT(named_options); i++) {
        if (sl_starts_with(word.text, named_options[i].prefix)) {
            return parse_name(word, strlen(named_options[i].prefix), named_options[i].name, diags);
        }
        sl_suggestion_add_candidate(&nearest, sl_str_from_cstring(named_options[i].prefix));
    }
    nearest.wanted = sl_str_from_cstring(word.text);
    for (size_t i = 0; i < SL_COUNT(flag_options); i++) {
        if (strcmp(word.text, flag_options[i].word) == 0) {
            options->flags |= flag_options[i].flag;
            return true;
        }
        sl_suggestion_add_candidate(&nearest, sl_str_from_cstring(flag_options[i].word));
    }
    sl_diag *diag = sl_diag_warning(diags, SL_E_UNKNOWN_VALUE, word.span,
                                    "'%s' is not a surface option, so it is ignored", word.text);
    sl_diag_suggest(diag, &nearest);
    return true;
}

bool sl_surface_read_options(const sl_located_strings *words, sl_surface_options *options,
                             sl_diags *diags) {

    *options = (sl_surface_options){.span = words->items[0].span};
    if (words->count < 3) {
        sl_diag *diag = sl_diag_error(diags, SL_E_DIRECTIVE, options->span,
                                      "#pragma surface requires a function and a lighting model");
        sl_diag_help(diag, "write, for example, '#pragma surface surf Lambert'");
        return false;
    }
    bool is_valid = parse_name(words->items[1], 0, &options->function, diags);
    is_valid &= parse_name(words->items[2], 0, &options->model, diags);
    for (size_t i = 3; i < words->count; i++) {
        is_valid &= parse_option(words->items[i], options, diags);
    }
    options->physically_based = strcmp(options->model.text, "Standard") == 0 ||
                                strcmp(options->model.text, "StandardSpecular") == 0;
    if ((options->flags & SL_SURFACE_ALPHA_AUTO) && !(options->flags & SL_SURFACE_TRANSPARENT)) {
        options->flags |= options->physically_based ? SL_SURFACE_PREMULTIPLY : SL_SURFACE_FADE;
    }
    options->flags |= options->flags & SL_SURFACE_TRANSPARENT ? SL_SURFACE_NO_SHADOW : 0;
    options->flags |= options->final_color.text ? SL_SURFACE_NO_FOG : 0;
    return is_valid;
}

bool sl_surface_has_pass(const sl_surface_options *options, sl_light_mode mode) {
    const sl_surface_flag is_blended = SL_SURFACE_TRANSPARENT | SL_SURFACE_DECAL;
    switch (mode) {
    case SL_MODE_FORWARD_BASE: return !(options->flags & SL_SURFACE_NO_FORWARD);
    case SL_MODE_FORWARD_ADD:
        return !(options->flags & (SL_SURFACE_NO_FORWARD | SL_SURFACE_NO_FORWARD_ADD));
    case SL_MODE_SHADOW_CASTER: return options->flags & SL_SURFACE_ADD_SHADOW;
    case SL_MODE_DEFERRED: return !(options->flags & (SL_SURFACE_NO_DEFERRED | is_blended));
    case SL_MODE_PREPASS_BASE:
    case SL_MODE_PREPASS_FINAL: return !(options->flags & (SL_SURFACE_NO_PREPASS | is_blended));
    default: return false;
    }
}

static void set(sl_settings *settings, sl_setting_slot slot, int value, sl_span span) {
    settings->slots[slot] = (sl_setting){.value = (float)value, .span = span};
}

static void set_blend(sl_settings *settings, sl_blend_factor source, sl_blend_factor destination,
                      sl_span span) {
    set(settings, SL_SET_SOURCE, source, span);
    set(settings, SL_SET_DESTINATION, destination, span);
    set(settings, SL_SET_ALPHA_SOURCE, source, span);
    set(settings, SL_SET_ALPHA_DESTINATION, destination, span);
}

void sl_surface_set_pass_state(const sl_surface_options *options, sl_light_mode mode,
                               sl_settings *settings) {
    sl_span span = options->span;
    sl_surface_flag flags = options->flags;
    sl_blend_factor source =
        flags & (SL_SURFACE_FADE | SL_SURFACE_DECAL_BLEND) ? SL_BLEND_SRC_ALPHA : SL_BLEND_ONE;
    if (mode == SL_MODE_SHADOW_CASTER) {
        set(settings, SL_SET_ZWRITE, true, span);
        set(settings, SL_SET_ZTEST, SL_COMPARE_LEQUAL, span);
    } else if (mode == SL_MODE_PREPASS_FINAL) {
        set(settings, SL_SET_ZWRITE, false, span);
    } else if (mode == SL_MODE_FORWARD_ADD || (flags & SL_SURFACE_DECAL_ADD)) {
        set(settings, SL_SET_ZWRITE, false, span);
        set_blend(settings, source, SL_BLEND_ONE, span);
    } else if (flags & (SL_SURFACE_TRANSPARENT | SL_SURFACE_DECAL_BLEND)) {
        set(settings, SL_SET_ZWRITE, false, span);
        set_blend(settings, source, SL_BLEND_ONE_MINUS_SRC_ALPHA, span);
    }
    if (options->cutoff.text && (mode == SL_MODE_FORWARD_BASE || mode == SL_MODE_FORWARD_ADD)) {
        set(settings, SL_SET_COLOR_MASK, SL_WRITE_RGBA & ~SL_WRITE_A, span);
    }
}

/* Unity writes these into the SubShader at the program's place, so only later commands win. */
static void set_unless_later(sl_settings *settings, sl_setting_slot slot, int value, sl_span span) {
    sl_span given = settings->slots[slot].span;
    if (!given.source || given.offset < span.offset) {
        set(settings, slot, value, span);
    }
}

void sl_surface_set_shared_state(const sl_surface_options *options, sl_settings *settings) {
    if (options->flags & SL_SURFACE_TRANSPARENT) {
        set_unless_later(settings, SL_SET_ZWRITE, false, options->place);
        set_unless_later(settings, SL_SET_COLOR_MASK, SL_WRITE_RGBA & ~SL_WRITE_A, options->place);
    }
}

bool sl_surface_add_keywords(sl_arena *arena, const sl_surface_options *options, sl_light_mode mode,
                             sl_keyword_sets *sets) {
    sl_surface_flag flags = options->flags;
    sl_string_list words = {0};
    if (mode == SL_MODE_SHADOW_CASTER) {
        return sl_keyword_sets_add(arena, sets, "multi_compile_shadowcaster", &words);
    }
    if (mode == SL_MODE_PREPASS_BASE) {
        return true;
    }
    static const struct {
        sl_surface_flag flag;
        const char *word;
    } removals[] = {
        {SL_SURFACE_NO_SHADOW, "noshadow"},
        {SL_SURFACE_NO_VERTEX_LIGHTS, "novertexlight"},
        {SL_SURFACE_NO_LIGHTMAP, "nolightmap"},
        {SL_SURFACE_NO_DIRECTIONAL_LIGHTMAP, "nodirlightmap"},
        {SL_SURFACE_NO_SHADOWMASK, "noshadowmask"},
    };
    for (size_t i = 0; i < SL_COUNT(removals); i++) {
        if (flags & removals[i].flag) {
            SL_PUSH(arena, &words, removals[i].word);
        }
    }
    const char *add_lights = flags & SL_SURFACE_FULL_SHADOWS ? "multi_compile_fwdadd_fullshadows"
                                                             : "multi_compile_fwdadd";
    const char *lights = mode == SL_MODE_FORWARD_BASE  ? "multi_compile_fwdbase"
                         : mode == SL_MODE_FORWARD_ADD ? add_lights
                                                       : "multi_compile_prepassfinal";
    bool fits = sl_keyword_sets_add(arena, sets, lights, &words) &&
                ((flags & SL_SURFACE_NO_FOG) || mode == SL_MODE_DEFERRED ||
                 sl_keyword_sets_add(arena, sets, "multi_compile_fog", &words));
    if (flags & SL_SURFACE_NO_AMBIENT) {
        sl_keyword_sets_skip(sets, "LIGHTPROBE_SH");
    }
    return fits;
}
