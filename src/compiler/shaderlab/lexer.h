/* lexer.h: ShaderLab's tokens, and the steps that every grammar rule takes. Private to this
 * folder.
 *
 * A rule returns false after reporting an error, and its block then skips to the next line. */
#pragma once

#include "compiler/shaderlab/enum_names.h"
#include "compiler/shaderlab/shaderlab.h"

typedef enum sl_lab_token_kind {
    SL_LAB_END,
    SL_LAB_WORD,
    SL_LAB_NUMBER,
    SL_LAB_STRING,
    SL_LAB_SYMBOL,
} sl_lab_token_kind;

typedef struct sl_lab_token {
    sl_lab_token_kind kind;
    sl_str text; /* a string's is without its quotes */
    sl_span span;
    bool starts_line;
} sl_lab_token;

typedef struct sl_reader {
    sl_arena *arena;
    sl_diags *diags;
    const sl_source *source;
    size_t offset;      /* just past `token` */
    sl_lab_token token; /* the next one to take */
    sl_span previous;
    size_t bytes_read; /* in tokens and attributes */
    bool warned_of_spaces, warned_of_quotes;
    bool stopped; /* the rest cannot be read, and an error has said why */
} sl_reader;

void sl_reader_advance(sl_reader *r);
void sl_reader_stop(sl_reader *r);

bool sl_reader_is_at(const sl_reader *r, const char *text); /* a symbol, or a word in any case */
bool sl_reader_accept(sl_reader *r, const char *text);
bool sl_reader_expect(sl_reader *r, const char *text);
bool sl_reader_report_expected(sl_reader *r, const char *what); /* reports it, and returns false */

/* Reports that the next token is no command of a `block` block. */
void sl_reader_report_unknown_command(sl_reader *r, const char *block,
                                      const sl_suggestion *nearest);

bool sl_reader_parse_string(sl_reader *r, const char *what, sl_located_string *string);
bool sl_reader_parse_name(sl_reader *r, const char *what, const char **name);
bool sl_reader_parse_number(sl_reader *r, float *number);
bool sl_reader_parse_enum(sl_reader *r, const sl_enum_table *words, int *value);

/* At "[": takes everything up to the matching "]" as raw text. */
bool sl_reader_parse_bracketed(sl_reader *r, sl_str *text);

/* At the word that opens a program: takes the program. False at any other token. */
bool sl_reader_parse_code_block(sl_reader *r, sl_code_block *block, bool *is_include);
void sl_reader_suggest_code_openers(sl_suggestion *nearest);

/* For `while (sl_reader_is_in_block(r, opener))`: false once the closing brace has been taken. */
bool sl_reader_is_in_block(sl_reader *r, sl_span opener);

/* After an error in what began at `start`: skips the rest of the line, and any block it opens. */
void sl_reader_recover(sl_reader *r, sl_span start);

/* The rules that have their own files. */
bool sl_shaderlab_parse_properties(sl_reader *r, sl_properties *properties);

typedef enum sl_command_result {
    SL_COMMAND_PARSED,
    SL_COMMAND_INVALID,
    SL_COMMAND_UNKNOWN /* nothing was taken or reported */
} sl_command_result;

sl_command_result sl_shaderlab_parse_command(sl_reader *r, sl_settings *settings);
void sl_shaderlab_suggest_commands(sl_suggestion *nearest);

bool sl_shaderlab_parse_color(sl_reader *r, sl_color_setting *color);
bool sl_shaderlab_parse_texture_stage(sl_reader *r, sl_texture_stage *stage);
