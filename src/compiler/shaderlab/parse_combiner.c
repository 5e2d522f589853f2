/* parse_combiner.c: the inside of a SetTexture block. */
#include "compiler/shaderlab/lexer.h"

static const sl_enum_table source_words = {
    "a combiner source",
    (const sl_enum_entry[]){
        {"texture", SL_FROM_TEXTURE},
        {"primary", SL_FROM_PRIMARY},
        {"previous", SL_FROM_PREVIOUS},
        {"constant", SL_FROM_CONSTANT},
        {0},
    },
};

/* operand = ["one" "-"] source ["alpha"] */
static bool parse_operand(sl_reader *r, sl_combiner_operand *operand) {
    operand->inverted = sl_reader_accept(r, "one");
    int source = 0;
    if ((operand->inverted && !sl_reader_expect(r, "-")) ||
        !sl_reader_parse_enum(r, &source_words, &source)) {
        return false;
    }
    operand->source = (sl_combiner_source)source;
    operand->alpha = sl_reader_accept(r, "alpha");
    return true;
}

static bool reject_removed(sl_reader *r) {
    sl_diag_error(r->diags, SL_E_SYNTAX, r->token.span,
                  "Unity 5 removed the signed-add, multiply-subtract and dot3 combiners");
    return false;
}

static bool parse_addend(sl_reader *r, sl_combiner_operand *operand) {
    return sl_reader_is_at(r, "-") ? reject_removed(r) : parse_operand(r, operand);
}

/* operation = "*" b ["+" c] | "+" b | "-" b | "lerp" "(" b ")" c | nothing */
static bool parse_operation(sl_reader *r, sl_combiner *combiner) {
    sl_combiner_operand *b = &combiner->operands[1];
    sl_combiner_operand *c = &combiner->operands[2];
    if (sl_reader_accept(r, "*")) {
        if (!parse_operand(r, b)) {
            return false;
        }
        bool adds = sl_reader_accept(r, "+");
        combiner->op = adds ? SL_COMBINE_MULTIPLY_ADD : SL_COMBINE_MULTIPLY;
        return adds ? parse_addend(r, c) : !sl_reader_is_at(r, "-") || reject_removed(r);
    }
    if (sl_reader_accept(r, "+")) {
        combiner->op = SL_COMBINE_ADD;
        return parse_addend(r, b);
    }
    if (sl_reader_accept(r, "-")) {
        combiner->op = SL_COMBINE_SUBTRACT;
        return parse_operand(r, b);
    }
    if (sl_reader_accept(r, "lerp")) {
        combiner->op = SL_COMBINE_LERP;
        return sl_reader_expect(r, "(") && parse_operand(r, b) && sl_reader_expect(r, ")") &&
               parse_operand(r, c);
    }
    return !(sl_reader_is_at(r, "dot3") || sl_reader_is_at(r, "dot3rgba")) || reject_removed(r);
}

/* formula = operand operation ["DOUBLE" | "QUAD"] */
static bool parse_formula(sl_reader *r, sl_combiner *combiner) {
    *combiner = (sl_combiner){.scale = 1};
    if (!parse_operand(r, &combiner->operands[0]) || !parse_operation(r, combiner)) {
        return false;
    }
    if (sl_reader_accept(r, "double")) {
        combiner->scale = 2;
    } else if (sl_reader_accept(r, "quad")) {
        combiner->scale = 4;
    }
    return true;
}

/* command = "combine" formula ["," formula] | "constantColor" color | "matrix" reference */
static bool parse_stage_command(sl_reader *r, sl_texture_stage *stage) {
    if (sl_reader_accept(r, "combine")) {
        if (!parse_formula(r, &stage->color)) {
            return false;
        }
        stage->has_alpha_formula = sl_reader_accept(r, ",");
        return !stage->has_alpha_formula || parse_formula(r, &stage->alpha);
    }
    if (sl_reader_accept(r, "constantColor")) {
        return sl_shaderlab_parse_color(r, &stage->constant);
    }
    if (sl_reader_accept(r, "matrix")) {
        sl_diag_warning(r->diags, SL_E_SKIPPED, r->previous,
                        "texture matrices have had no effect since Unity 5");
        sl_str ignored;
        return sl_reader_is_at(r, "[") ? sl_reader_parse_bracketed(r, &ignored)
                                       : sl_reader_expect(r, "[");
    }
    sl_suggestion nearest = {.wanted = r->token.text};
    sl_suggestion_add_candidate(&nearest, sl_str_from_cstring("combine"));
    sl_suggestion_add_candidate(&nearest, sl_str_from_cstring("constantColor"));
    sl_reader_report_unknown_command(r, "SetTexture", &nearest);
    return false;
}

bool sl_shaderlab_parse_texture_stage(sl_reader *r, sl_texture_stage *stage) {
    stage->color = (sl_combiner){SL_COMBINE_REPLACE, {{SL_FROM_TEXTURE}}, .scale = 1};
    stage->constant.components[3].value = 1;
    if (!sl_reader_accept(r, "{")) {
        return true;
    }
    for (sl_span opener = r->previous; sl_reader_is_in_block(r, opener);) {
        sl_span start = r->token.span;
        if (!parse_stage_command(r, stage)) {
            sl_reader_recover(r, start);
        }
    }
    return true;
}
