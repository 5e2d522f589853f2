/* Drives the language server with JSON-RPC messages. In a document's text, '@' marks the cursor. */
#include "lsp/lsp.h"
#include "support/fixture.h"
#include "json/writer.h"

#include <string.h>

typedef struct client {
    fixture *f;
    sl_lsp_server *server;
    const char *last_message;
    const char *uri, *position;
} client;

static const char shader_format[] =
    "Shader \"T\" {\n"
    "Properties { _Tint (\"Tint\", Color) = (1, 1, 1, 1) _Main (\"\", 2D) = \"\" {} _Z (\"\", "
    "Float) = 1 }\n"
    "SubShader { Pass { ZWrite [_Z] %s\n"
    "CGPROGRAM\n"
    "#pragma vertex vert\n"
    "#pragma fragment frag\n"
    "#pragma multi_compile _ RED\n"
    "#include \"UnityCG.cginc\"\n"
    "float4 _Tint, _Main_ST; sampler2D _Main; float _Z; Texture2D map;\n"
    "struct v2f { float4 pos : SV_POSITION; float2 uv : TEXCOORD0; };\n"
    "v2f vert(appdata_base v) { v2f o = {v.vertex, TRANSFORM_TEX(v.texcoord, _Main)}; return o; }\n"
    "float4 frag(v2f i) : SV_Target {\n"
    "%s\n" /* line 12, from 0 */
    "return _Tint; }\n"
    "ENDCG } } }\n";

static void receive_message(void *context, sl_str message) {
    client *c = context;
    c->last_message = sl_str_copy(c->f->arena, message);
}

static const char *quote(fixture *f, const char *text) {
    sl_buf quoted = {.arena = f->arena};
    sl_json_add_string(&quoted, text);
    return sl_buf_to_str(&quoted).data;
}

static const char *send_message(client *c, const char *id, const char *method, const char *params) {
    sl_arena *arena = c->f->arena;
    const char *text =
        sl_format(arena, "{%s\"method\": \"%s\", \"params\": {%s}}", id, method, params);
    const sl_json *message =
        sl_json_parse(arena, sl_source_create(arena, "m", sl_str_from_cstring(text)), c->f->diags);
    assert_non_null(message);
    c->last_message = "";
    sl_lsp_server_handle(c->server, message);
    return c->last_message;
}

static client *start_client(void **state) {
    fixture *f = *state;
    client *c = SL_NEW(f->arena, client);
    *c = (client){
        f, sl_lsp_server_create(&(sl_lsp_server_desc){.send = receive_message, .context = c})};
    assert_contains(send_message(c, "\"id\": 1, ", "initialize", ""),
                    "\"positionEncoding\": \"utf-16\"");
    return c;
}

/* The text before the marker is ASCII in the marker's line, so bytes are UTF-16 code units. */
static void open_document(client *c, const char *name, const char *marked) {
    sl_arena *arena = c->f->arena;
    const char *mark = strchr(marked, '@');
    const char *text =
        mark ? sl_format(arena, "%.*s%s", (int)(mark - marked), marked, mark + 1) : marked;
    sl_source source = {.text = sl_str_from_cstring(text)};
    sl_position position =
        sl_span_get_position((sl_span){&source, mark ? (uint32_t)(mark - marked) : 0, 0});
    const char *path = fixture_path(c->f, name);
    c->uri = quote(c->f, sl_format(arena, "file://%s%s", *path == '/' ? "" : "/", path));
    c->position = sl_format(arena, "{\"line\": %d, \"character\": %d}", position.line - 1,
                            position.column - 1);
    send_message(c, "", "textDocument/didOpen",
                 sl_format(arena, "\"textDocument\": {\"uri\": %s, \"version\": 1, \"text\": %s}",
                           c->uri, quote(c->f, text)));
}

static void open_shader(client *c, const char *commands, const char *statements) {
    open_document(c, "a.shader", sl_format(c->f->arena, shader_format, commands, statements));
}

static const char *request(client *c, const char *method, const char *more) {
    sl_arena *arena = c->f->arena;
    return send_message(c, "\"id\": 2, ", sl_format(arena, "textDocument/%s", method),
                        sl_format(arena, "\"textDocument\": {\"uri\": %s}, \"position\": %s%s",
                                  c->uri, c->position, more));
}

static const char *wait_for_diagnostics(client *c) {
    while (sl_lsp_server_update_diagnostics(c->server)) {
    }
    return c->last_message;
}

static size_t count_occurrences(const char *text, const char *part) {
    size_t count = 0;
    for (; (text = strstr(text, part)); text++) {
        count++;
    }
    return count;
}

static void test_diagnostics_follow_edits_in_utf16(void **state) {
    client *c = start_client(state);
    open_shader(c, "", "/* \U0001F600\u00e9 */ float a = missing;");
    const char *published = wait_for_diagnostics(c);
    assert_contains(
        published,
        "\"start\": {\"line\": 12, \"character\": 20}, \"end\": {\"line\": 12, \"character\": 27}");
    assert_contains(published, "\"code\": \"undeclared-identifier\"");
    send_message(c, "", "textDocument/didChange",
                 sl_format(c->f->arena,
                           "\"textDocument\": {\"uri\": %s, \"version\": 2}, \"contentChanges\": "
                           "[{\"text\": \"1\", \"range\": "
                           "{\"start\": {\"line\": 12, \"character\": 20}, \"end\": {\"line\": 12, "
                           "\"character\": 27}}}]",
                           c->uri));
    assert_contains(wait_for_diagnostics(c), "\"version\": 2, \"diagnostics\": []");
    open_shader(c, "", "#ifdef RED\nmissing();\n#endif");
    assert_contains(wait_for_diagnostics(c), "(with keyword RED)");
    sl_lsp_server_destroy(c->server);
}

static void test_completion(void **state) {
    static const struct {
        const char *commands, *statements, *expected, *unexpected;
    } cases[] = {
        {"", "i.@", "uv", "_Tint"},
        {"", "float3 a = normalize(i.pos.xyz).@", "xyz", "xyzw"},
        {"", "i.uv.y@;", "yx", "yz"},
        {"", "map.@", "SampleLevel", "x"},
        {"", "float local = 1; { float hidden; } float b = lerp(lo@", "local", "hidden"},
        {"", "if (1) { Unity@", "UnityObjectToClipPos", "shadelab_ObjectToViewNormal"},
        {"", "TRANS@", "TRANSFORM_TEX", "uv"},
        {"", "#ifdef RED\nv2f red; red.@\n#endif", "pos", "i"},
        {"", "#include \"Auto@", "AutoLight.cginc", "shadelab"},
        {"", "#pragma @", "multi_compile", "lerp"},
        {"\nZT@", "", "ZTest", "Properties"},
        {"\nBlend One @", "", "SrcAlpha", "ZTest"},
        {"\nCull [@", "", "_Z", "Back"},
        {"Stencil { Pass @ }", "", "Replace", "Cull"},
        {"Tags { \"LightMode\" = \"@\" }", "", "ForwardBase", "Queue"},
    };
    client *c = start_client(state);
    for (size_t i = 0; i < SL_COUNT(cases); i++) {
        open_shader(c, cases[i].commands, cases[i].statements);
        const char *items = request(c, "completion", "");
        assert_contains(items, sl_format(c->f->arena, "\"label\": \"%s\"", cases[i].expected));
        assert_null(
            strstr(items, sl_format(c->f->arena, "\"label\": \"%s\"", cases[i].unexpected)));
    }
    open_shader(c, "", "// i.@");
    assert_contains(request(c, "completion", ""), "\"result\": []");
    sl_lsp_server_destroy(c->server);
}

static void test_hover_and_signature_help(void **state) {
    client *c = start_client(state);
    open_shader(c, "", "float a = i.u@v.x +");
    assert_contains(request(c, "hover", ""), "float2 uv : TEXCOORD");
    open_shader(c, "", "_Ti@me;");
    assert_contains(request(c, "hover", ""), "since the scene loaded");
    open_shader(c, "", "_Ti@nt;");
    assert_contains(request(c, "hover", ""), "uniform float4 _Tint");
    open_shader(c, "", "float a = lerp(dot(1, 2), (3), @");
    const char *help = request(c, "signatureHelp", "");
    assert_contains(help, "T lerp(T a, T b, T weight)");
    assert_contains(help, "\"activeParameter\": 2");
    open_shader(c, "", "UnityWorldSpaceViewDir(@");
    assert_contains(request(c, "signatureHelp", ""), "float3 UnityWorldSpaceViewDir(float3 ");
    sl_lsp_server_destroy(c->server);
}

static void test_definition(void **state) {
    client *c = start_client(state);
    open_shader(c, "", "{ float2 i = 0; } i.@uv;");
    assert_contains(request(c, "definition", ""), "{\"line\": 9, \"character\": 46}");
    open_shader(c, "", "@UnityWorldSpaceViewDir(0);");
    const char *response = request(c, "definition", "");
    const sl_json *json = sl_json_parse(
        c->f->arena, sl_source_create(c->f->arena, "r", sl_str_from_cstring(response)),
        c->f->diags);
    const char *uri = sl_json_find(c->f->arena, json, "/result/uri")->string;
    assert_contains(uri, "/include/shadelab/");
    const char *path =
        strstr(uri, "%3A") ? NULL : uri + strlen("file://"); /* not with a drive letter */
    if (path) {
        assert_contains(fixture_read(c->f, path).data, "float3 UnityWorldSpaceViewDir(");
    }
    sl_lsp_server_destroy(c->server);
}

static void test_references_and_rename(void **state) {
    client *c = start_client(state);
    open_shader(c, "", "{ float _Z = 0; _Z++; }\n#if 0\n_Z;\n#endif\n@_Z; // _Z");
    /* The property, ZWrite's reference, the uniform, the inactive use and the active one. */
    assert_int_equal(count_occurrences(request(c, "references", ""), "\"range\""), 5);
    assert_contains(request(c, "rename", ", \"newName\": \"_Tint\""), "already declared");
    assert_contains(request(c, "rename", ", \"newName\": \"a b\""), "not an identifier");
    open_shader(c, "", "tex2D(@_Main, i.uv);");
    /* The property, _Main_ST, the uniform, TRANSFORM_TEX's argument and the use. */
    assert_int_equal(count_occurrences(request(c, "rename", ", \"newName\": \"_Base\""),
                                       "\"newText\": \"_Base\""),
                     5);
    open_shader(c, "", "@_Time;");
    assert_contains(request(c, "prepareRename", ""), "cannot be renamed");
    sl_lsp_server_destroy(c->server);
}

static void test_include_has_context_of_shader(void **state) {
    client *c = start_client(state);
    const char *including =
        sl_format(c->f->arena, shader_format, "",
                  "return 0; }\n#include \"lib/b.cginc\"\nfloat4 other() { shade(0);");
    fixture_write(c->f, "first.shader", including);
    fixture_write(c->f, "second.shader", including);
    fixture_write(c->f, "lib/b.cginc", "stale text on disk");
    open_document(c, "lib/b.cginc",
                  "float4 sh@ade(float a) { v2f known = (v2f)0; return _Tint * a; }");
    assert_contains(wait_for_diagnostics(c), "\"diagnostics\": []");
    const char *edits = request(c, "rename", ", \"newName\": \"tint\"");
    assert_contains(edits, "first.shader");
    assert_contains(edits, "second.shader");
    assert_int_equal(count_occurrences(edits, "newText"), 3);
    assert_contains(request(c, "documentSymbol", ""),
                    "\"name\": \"shade\", \"detail\": \"float4 shade(float a)\"");
    open_document(c, "unused.cginc", "float4 f() { return UnityObjectToClipPos(missing); }");
    assert_int_equal(count_occurrences(wait_for_diagnostics(c), "\"severity\": 1"), 1);
    sl_lsp_server_destroy(c->server);
}

static void test_truncated_documents_get_responses(void **state) {
    static const char *const methods[] = {"completion", "hover",      "signatureHelp",
                                          "definition", "references", "documentSymbol"};
    client *c = start_client(state);
    const char *text = sl_format(c->f->arena, shader_format, "", "float a = dot(i.uv, 1);");
    for (size_t length = 0; length + 1 < strlen(text); length += 23) {
        open_document(c, "a.shader", sl_format(c->f->arena, "%.*s@", (int)length, text));
        for (size_t i = 0; i < SL_COUNT(methods); i++) {
            assert_contains(request(c, methods[i], ""), "\"result\"");
        }
        assert_contains(wait_for_diagnostics(c), "\"severity\": 1");
    }
    sl_lsp_server_destroy(c->server);
}

static void test_framing_and_protocol_errors(void **state) {
    static const char *const bodies[] = {
        "{\"id\": 1, \"method\": \"textDocument/hover\"}",
        "{\"id\": \"a\", \"method\": \"initialize\"}",
        "not JSON",
        "{\"id\": 3, \"method\": \"unknown\"}",
        "{\"id\": 4, \"method\": \"textDocument/hover\", \"params\": 7}",
        "{\"id\": 5, \"method\": \"shutdown\"}",
        "{\"method\": \"exit\"}",
    };
    fixture *f = *state;
    sl_buf messages = {.arena = f->arena};
    for (size_t i = 0; i < SL_COUNT(bodies); i++) {
        sl_buf_printf(&messages, "content-length: %zu\r\nContent-Type: any\r\n\r\n%s",
                      strlen(bodies[i]), bodies[i]);
    }
    FILE *input = fopen(fixture_write(f, "input", sl_buf_to_str(&messages).data), "rb");
    FILE *output = fopen(fixture_path(f, "output"), "wb");
    assert_true(sl_lsp_serve(input, output, NULL));
    assert_int_equal(fclose(input) | fclose(output), 0);
    const char *responses = fixture_read(f, fixture_path(f, "output")).data;
    assert_int_equal(count_occurrences(responses, "Content-Length: "), 6);
    assert_contains(responses, "\"id\": 1, \"error\": {\"code\": -32002");
    assert_contains(responses, "\"id\": \"a\", \"result\": {");
    assert_contains(responses, "\"id\": null, \"error\": {\"code\": -32700");
    assert_contains(responses, "\"id\": 3, \"error\": {\"code\": -32601");
    assert_contains(responses, "\"id\": 4, \"error\": {\"code\": -32602");
    assert_contains(
        responses, "Content-Length: 43\r\n\r\n{\"jsonrpc\": \"2.0\", \"id\": 5, \"result\": null}");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(test_diagnostics_follow_edits_in_utf16),
        FIXTURE_TEST(test_completion),
        FIXTURE_TEST(test_hover_and_signature_help),
        FIXTURE_TEST(test_definition),
        FIXTURE_TEST(test_references_and_rename),
        FIXTURE_TEST(test_include_has_context_of_shader),
        FIXTURE_TEST(test_truncated_documents_get_responses),
        FIXTURE_TEST(test_framing_and_protocol_errors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
