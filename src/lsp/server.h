/* server.h: the state that the request handlers share. Private to this directory. */
#pragma once

#include "compiler/shader/check.h"
#include "lsp/lsp.h"
#include "json/writer.h"

typedef enum sl_lsp_progress {
    SL_LSP_STALE,
    SL_LSP_DEFAULT_VARIANTS, /* the default variant of each pass has been analyzed */
    SL_LSP_ALL_KEYWORDS,
} sl_lsp_progress;

typedef struct sl_lsp_document {
    sl_arena *arena;      /* lives until the document is closed */
    sl_arena *text_arena; /* lives until the next change */
    const char *uri, *path;
    sl_str text;
    int64_t version;
    bool is_shader;
    const char
        *shader_path; /* itself, or a shader that includes it; NULL until it is searched for */
    sl_str wrapper;   /* the generated shader for an include that no shader includes */
    sl_shader_check *check; /* NULL before the first analysis */
    sl_diags *diags;
    sl_lsp_progress analyzed, published;
    bool is_slow; /* checking all keywords takes so long that the default variants go first */
} sl_lsp_document;

struct sl_lsp_server {
    sl_lsp_server_desc desc;
    sl_arena *arena;
    sl_library *library;
    SL_LIST(sl_lsp_document *) documents; /* the most recently changed is last */
    bool is_initialized, was_shut_down;
};

/* One message and its response. */
typedef struct sl_lsp_request {
    sl_lsp_server *server;
    sl_arena *arena;
    const sl_json *params;
    sl_lsp_document *document; /* that `params` names; or NULL */
    uint32_t offset;           /* of the position in `params` */
    sl_json_writer json;       /* a handler that writes no "result" member returns null */
    const char *error;         /* set by a handler that fails */
    sl_map line_tables;
} sl_lsp_request;

/* server.c */

/* `pointer` is a JSON Pointer. These return "" and -1 for a missing value or another type. */
const char *sl_lsp_get_string(const sl_lsp_request *request, const char *pointer);
int64_t sl_lsp_get_integer(const sl_lsp_request *request, const char *pointer);

/* text.c: positions, URIs and identifiers. */

uint32_t sl_lsp_position_to_offset(sl_str text, int64_t line, int64_t character);
void sl_lsp_write_range(sl_lsp_request *request, const char *key, sl_str text, uint32_t offset,
                        uint32_t length);
const char *sl_lsp_uri_to_path(sl_arena *arena, const char *uri);
const char *sl_lsp_path_to_uri(sl_lsp_request *request, const char *path);
void sl_lsp_write_location(sl_lsp_request *request, const char *key, sl_span span);
bool sl_lsp_is_extracted_path(sl_arena *arena, const char *path); /* a copy of an embedded file */
bool sl_lsp_is_same_path(sl_arena *arena, const char *a, const char *b);
bool sl_lsp_is_identifier_byte(char c);
sl_str sl_lsp_get_identifier_at(sl_str text, uint32_t offset); /* empty, at `offset`, if none */
uint32_t sl_lsp_find_line_start(sl_str text, uint32_t offset);

/* The next identifier or punctuation character from `*offset`, outside comments and strings. It is
 * empty at the end. */
sl_str sl_lsp_scan_token(sl_str text, uint32_t *offset);
bool sl_lsp_is_member_name(sl_str text, uint32_t offset); /* a dot precedes it */
bool sl_lsp_span_contains(sl_span span, uint32_t offset);

/* documents.c */

void sl_lsp_open_document(sl_lsp_request *request);
void sl_lsp_change_document(sl_lsp_request *request);
void sl_lsp_close_document(sl_lsp_request *request);
void sl_lsp_invalidate_files(sl_lsp_request *request);
void sl_lsp_document_destroy(sl_lsp_document *document);
sl_lsp_document *sl_lsp_find_document(const sl_lsp_server *server, sl_arena *arena,
                                      const char *path);

/* analysis.c */

const char *sl_lsp_get_shader_path(sl_lsp_server *server, sl_lsp_document *document);

/* An analysis of the request's document that is up to date. */
const sl_shader_check *sl_lsp_get_analysis(sl_lsp_request *request);

/* The files of `check` that are not built-in: the shader, then its includes. */
typedef SL_LIST(const sl_source *) sl_lsp_sources;
sl_lsp_sources sl_lsp_list_sources(sl_arena *arena, const sl_shader_check *check);
const sl_source *sl_lsp_find_source(sl_arena *arena, const sl_shader_check *check,
                                    const char *path);

/* The program or include block that contains `offset`; or NULL. */
const sl_code_block *sl_lsp_find_code_block(const sl_shaderlab *text, uint32_t offset);
bool sl_lsp_is_in_code(const sl_lsp_request *request, const sl_shader_check *check);
void sl_lsp_publish_diagnostics(sl_lsp_server *server, const sl_lsp_document *document);

/* navigation.c */

typedef struct sl_lsp_target {
    sl_str name;                 /* the identifier at the cursor, in the document's text */
    const sl_symbol *symbol;     /* or NULL */
    const sl_property *property; /* or NULL */
} sl_lsp_target;

sl_lsp_target sl_lsp_find_target(sl_lsp_request *request);
void sl_lsp_handle_definition(sl_lsp_request *request);
void sl_lsp_handle_document_symbol(sl_lsp_request *request);

/* references.c */

void sl_lsp_handle_references(sl_lsp_request *request);
void sl_lsp_handle_prepare_rename(sl_lsp_request *request);
void sl_lsp_handle_rename(sl_lsp_request *request);

/* hover.c */

void sl_lsp_handle_hover(sl_lsp_request *request);
void sl_lsp_handle_signature_help(sl_lsp_request *request);

/* completion.c and shaderlab_completion.c */

typedef enum sl_lsp_item_kind {
    SL_LSP_ITEM_METHOD = 2,
    SL_LSP_ITEM_FUNCTION = 3,
    SL_LSP_ITEM_FIELD = 5,
    SL_LSP_ITEM_VARIABLE = 6,
    SL_LSP_ITEM_MODULE = 9,
    SL_LSP_ITEM_PROPERTY = 10,
    SL_LSP_ITEM_KEYWORD = 14,
    SL_LSP_ITEM_FILE = 17,
    SL_LSP_ITEM_FOLDER = 19,
    SL_LSP_ITEM_ENUM_MEMBER = 20,
    SL_LSP_ITEM_CONSTANT = 21,
    SL_LSP_ITEM_STRUCT = 22,
} sl_lsp_item_kind;

typedef struct sl_lsp_completer {
    sl_lsp_request *request;
    sl_str line;     /* up to the cursor, without its indentation */
    sl_str replaced; /* the text that an item replaces; NULL leaves that to the client */
    sl_map labels;   /* of the items so far */
} sl_lsp_completer;

void sl_lsp_handle_completion(sl_lsp_request *request);
void sl_lsp_add_item(sl_lsp_completer *completer, const char *label, sl_lsp_item_kind kind,
                     const char *detail, const char *description);
void sl_lsp_add_items(sl_lsp_completer *completer, const char *labels,
                      sl_lsp_item_kind kind); /* separated by spaces */
void sl_lsp_complete_shaderlab(sl_lsp_completer *completer, const sl_shaderlab *text);
const char *sl_lsp_describe_command(sl_str name); /* or NULL */
