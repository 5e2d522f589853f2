/* glsl.c: `shadelab glsl`. */
#include "cli/commands.h"
#include "cli/passes.h"
#include "compiler/shader/graph_source.h"
#include "platform/read_policy.h"
#include "render/planner.h"
#include "json/writer.h"

static const struct {
    const char *name, *meaning;
} fusion_names[] = {
    [SL_FUSION_NONE] = {"none", "does not fuse, so each light is a draw"},
    [SL_FUSION_LIGHTS] = {"lights", "fuses its lights into one draw, but not with the base pass"},
    [SL_FUSION_BASE_AND_LIGHTS] = {"whole",
                                   "fuses with the base pass into one draw for all lights"},
};

typedef struct listed_pass {
    size_t index;
    const sl_pass *pass;
    const char *mode;
    sl_string_list keywords;
    const char *state; /* ShaderLab commands, one per line */
    const sl_program *program;
    bool has_fusion;
    sl_fusion_result fusion;
} listed_pass;

typedef SL_LIST(listed_pass) listing;

typedef struct lister {
    const sl_options *options;
    sl_diags *diags;
    const sl_scene *scene;
    const sl_material *material;
} lister;

static const char *get_mode_name(const sl_pass *pass) {
    const char *tag = sl_tags_find(&pass->tags, "LightMode");
    if (pass->light_mode) {
        return pass->mode == SL_MODE_ALWAYS && !(tag && *tag) ? "Always" : pass->light_mode->tag;
    }
    return pass->mode == SL_MODE_GRAB || !tag ? "GrabPass" : tag;
}

static bool is_selected(const sl_options *options, const sl_pass *pass, size_t index) {
    sl_str requested = sl_str_from_cstring(options->pass ? options->pass : "");
    return !options->pass || sl_str_is(requested, sl_format(options->arena, "%zu", index)) ||
           sl_str_is_nocase(requested, pass->name) ||
           sl_str_is_nocase(requested, get_mode_name(pass));
}

/* What the pass is first drawn with, unless --keywords names the engine's own, such as SPOT. */
static sl_variant choose_variant(const lister *l, const sl_pass *pass) {
    const sl_engine_keywords light_types = SL_KEYWORD_DIRECTIONAL | SL_KEYWORD_DIRECTIONAL_COOKIE |
                                           SL_KEYWORD_POINT | SL_KEYWORD_POINT_COOKIE |
                                           SL_KEYWORD_SPOT;

    sl_engine_keywords requested = 0;
    const sl_string_list *names = &l->options->overrides.keywords;
    for (size_t i = 0; i < names->count; i++) {
        requested |= sl_pipeline_find_keyword(l->material->shader->pipeline,
                                              sl_str_from_cstring(names->items[i]));
    }
    requested &= sl_pass_get_engine_keywords(pass);
    sl_engine_keywords replaced =
        (requested & light_types ? light_types : 0) |
        (requested & SL_KEYWORD_SHADOWS_CUBE ? SL_KEYWORD_SHADOWS_DEPTH : 0);
    sl_variant variant = sl_get_drawn_variant(l->options->arena, l->options, l->scene, l->material);
    variant.engine = requested | (pass->light_mode->common_variants[0] & ~replaced &
                                  sl_pass_get_engine_keywords(pass));
    return variant;
}

static sl_string_list list_keyword_names(sl_arena *arena, const sl_pipeline_desc *pipeline,
                                         const sl_variant *variant) {
    sl_string_list names = {0};
    sl_pipeline_list_keywords(arena, pipeline, variant->engine, &names);
    for (size_t i = 0; i < variant->keywords.count; i++) {
        if (!sl_string_list_contains(&names, variant->keywords.items[i])) {
            SL_PUSH(arena, &names, variant->keywords.items[i]);
        }
    }
    return names;
}

static listed_pass list_pass(const lister *l, sl_pass *pass, size_t index) {
    sl_arena *arena = l->options->arena;
    listed_pass listed = {index, pass, get_mode_name(pass), .state = ""};
    if (!sl_pass_runs_program(pass)) {
        return listed;
    }
    sl_render_state state;
    if (sl_material_resolve_state(l->material, &l->scene->globals, pass, &state, l->diags)) {
        sl_buf text = {.arena = arena};
        sl_render_state_format(&state, &text);
        listed.state = sl_buf_to_str(&text).data;
    }
    sl_variant variant = choose_variant(l, pass);
    listed.keywords = list_keyword_names(arena, l->material->shader->pipeline, &variant);
    listed.program = sl_pass_get_program(pass, &variant, l->diags);
    listed.has_fusion =
        listed.program && pass->mode == SL_MODE_FORWARD_ADD && !l->options->multipass;
    if (listed.has_fusion) {
        listed.fusion = sl_material_evaluate_fusion(l->scene, NULL, l->material, pass);
    }
    return listed;
}

static void print_tags(const sl_tags *tags) {
    for (size_t i = 0; i < tags->count; i++) {
        printf("%s\"%s\"=\"%s\"%s", i ? "" : "// Tags { ", tags->items[i].key, tags->items[i].value,
               i + 1 < tags->count ? " " : " }\n");
    }
}

static void print_stages(const sl_program *program, const char *prefix) {
    for (size_t stage = 0; program && stage < SL_STAGE_COUNT; stage++) {
        if (program->stages[stage].code) {
            printf("\n// ---- %s%s ----\n%s", prefix, sl_stage_get_info(stage)->name,
                   program->stages[stage].code);
        }
    }
}

static void print_pass(const sl_options *options, const listed_pass *listed) {
    printf("\n// ==== Pass %zu: %s%s%s ====\n", listed->index, listed->pass->name,
           *listed->pass->name ? ", " : "", listed->mode);
    print_tags(&listed->pass->tags);
    if (listed->pass->mode == SL_MODE_OTHER) {
        puts("// Forward rendering never draws this pass.");
    }
    sl_string_list commands = {0};
    sl_split(options->arena, listed->state, "\n", &commands);
    for (size_t i = 0; i < commands.count; i++) {
        printf("// %s\n", commands.items[i]);
    }
    for (size_t i = 0; i < listed->keywords.count; i++) {
        printf("%s %s%s", i ? "" : "// Keywords:", listed->keywords.items[i],
               i + 1 < listed->keywords.count ? "" : "\n");
    }
    if (listed->has_fusion) {
        const char *reason = listed->fusion.reason;
        printf("// Fusion: it %s%s%s\n", fusion_names[listed->fusion.outcome].meaning,
               reason ? ": " : "", reason ? reason : "");
    }
    print_stages(listed->program, "");
    if (options->fused) {
        print_stages(listed->fusion.program, "fused ");
    }
}

static void write_tags(sl_json_writer *json, const sl_tags *tags) {
    sl_json_begin_object(json, "tags");
    for (size_t i = 0; i < tags->count; i++) {
        sl_json_write_string(json, tags->items[i].key, tags->items[i].value);
    }
    sl_json_end_object(json);
}

static void write_stages(sl_json_writer *json, const sl_program *program) {
    for (size_t stage = 0; program && stage < SL_STAGE_COUNT; stage++) {
        if (program->stages[stage].code) {
            sl_json_write_string(json, sl_stage_get_info(stage)->name, program->stages[stage].code);
        }
    }
}

static void write_pass(const sl_options *options, sl_json_writer *json, const listed_pass *listed) {
    sl_json_begin_object(json, NULL);
    sl_json_write_integer(json, "index", (int64_t)listed->index);
    sl_json_write_string(json, "name", listed->pass->name);
    sl_json_write_string(json, "light_mode", listed->mode);
    write_tags(json, &listed->pass->tags);
    sl_string_list commands = {0};
    sl_split(options->arena, listed->state, "\n", &commands);
    sl_json_write_strings(json, "state", commands.items, commands.count);
    sl_json_write_strings(json, "keywords", listed->keywords.items, listed->keywords.count);
    write_stages(json, listed->program);
    if (listed->has_fusion) {
        sl_json_begin_object(json, "fusion");
        sl_json_write_string(json, "outcome", fusion_names[listed->fusion.outcome].name);
        sl_json_write_string(json, "why", listed->fusion.reason);
        write_stages(json, options->fused ? listed->fusion.program : NULL);
        sl_json_end_object(json);
    }
    sl_json_end_object(json);
}

static void print_json(const lister *l, const listing *passes) {
    sl_buf text = {.arena = l->options->arena};
    sl_json_writer json = {.out = &text};
    sl_json_begin_object(&json, NULL);
    sl_json_write_string(&json, "shader", l->material->shader->name);
    sl_json_write_string(&json, "file", l->material->shader->path);
    sl_json_write_integer(&json, "queue", l->material->queue);
    write_tags(&json, &l->material->shader->tags);
    sl_json_begin_array(&json, "passes");
    for (size_t i = 0; i < passes->count; i++) {
        write_pass(l->options, &json, &passes->items[i]);
    }
    sl_json_end_array(&json);
    sl_json_end_object(&json);
    puts(sl_buf_to_str(&text).data);
}

static void print_text(const lister *l, const listing *passes) {
    printf("// Shader \"%s\", queue %d\n", l->material->shader->name, l->material->queue);
    print_tags(&l->material->shader->tags);
    for (size_t i = 0; i < passes->count; i++) {
        print_pass(l->options, &passes->items[i]);
    }
}

/* Generated code reveals the content of its sources, so it is withheld if one is not readable. */
static bool withhold_outside_code(const lister *l, const sl_readable_roots *roots,
                                  listing *passes) {
    const sl_string_list *paths = &l->material->shader->reads.paths;
    for (size_t i = 0; i < paths->count; i++) {
        if (sl_path_is_directory(paths->items[i]) ||
            sl_roots_contain(&roots->directories, paths->items[i])) {
            continue;
        }
        sl_diag *diag = sl_diag_warning(
            l->diags, SL_E_IO, SL_FILE_SPAN(l->material->shader->path),
            "the GLSL is withheld, as '%s' is outside the readable directories", paths->items[i]);
        sl_diag_help(diag, "to see it, add -I '%s'",
                     sl_path_get_directory(l->diags->arena, paths->items[i]));
        for (size_t j = 0; j < passes->count; j++) {
            passes->items[j].program = passes->items[j].fusion.program = NULL;
        }
        return true;
    }
    return false;
}

static void list_material(const lister *l, const sl_readable_roots *roots) {
    const sl_options *options = l->options;
    if (options->hlsl) {
        if (!withhold_outside_code(l, roots, &(listing){0})) {
            printf("%.*s", SL_STR_ARG(sl_shader_get_text(l->material->shader)));
        }
        return;
    }
    sl_pass_list all = sl_material_list_passes(options->arena, l->scene, l->material, l->diags);
    listing passes = {0};
    sl_buf known = {.arena = options->arena};
    for (size_t i = 0; i < all.count; i++) {
        sl_buf_printf(&known, "%s%zu (%s)", i ? ", " : "", i, get_mode_name(all.items[i]));
        if (is_selected(options, all.items[i], i)) {
            listed_pass listed = list_pass(l, all.items[i], i);
            SL_PUSH(options->arena, &passes, listed);
        }
    }
    if (options->pass && !passes.count) {
        sl_diag *diag =
            sl_diag_error(l->diags, SL_E_NOT_FOUND, SL_FILE_SPAN(l->material->shader->path),
                          "this shader has no pass '%s'", options->pass);
        sl_diag_help(diag, "its passes are %s", sl_buf_to_str(&known).data);
    }
    if (!l->diags->error_count) {
        withhold_outside_code(l, roots, &passes);
        (options->json ? print_json : print_text)(l, &passes);
    }
}

sl_status sl_run_glsl(const sl_options *options, sl_console *console) {
    sl_input_desc input = {
        .path = options->inputs.items[0], .overrides = options->overrides, .skips_pixels = true};
    if (sl_ends_with_nocase(input.path, ".shader")) {
        input.overrides.mesh = sl_primitive_get_name(SL_QUAD); /* quicker to make than a sphere */
    }
    sl_asset_cache *assets = sl_asset_cache_create(&options->include_directories);
    sl_scene *scene = sl_input_open(assets, &input, console->diags);
    if (scene) {
        for (size_t i = 0; i < scene->materials.count; i++) {
            list_material(&(lister){options, console->diags, scene, scene->materials.items[i]},
                          &console->roots);
        }
        sl_scene_destroy(scene);
    }
    sl_asset_cache_destroy(assets);
    return SL_STATUS_OK;
}
