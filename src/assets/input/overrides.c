#include "assets/input/overrides.h"

#include <stdlib.h>
#include <string.h>

sl_json sl_option_to_json(sl_arena *arena, const char *option, const char *text) {
    sl_span at = {sl_source_create(arena, option, sl_str_from_cstring(text)), 0,
                  (uint32_t)strlen(text)};
    return (sl_json){SL_JSON_STRING, .string = text, .key = option, .at = at, .key_span = at};
}

/* Turns a string such as "1, .5, 0" into a list, and one such as "2" into a number. */
static void read_as_numbers(sl_arena *arena, sl_json *value) {
    SL_LIST(sl_json) numbers = {0};
    for (const char *next = value->string;; next++) {
        char *end = NULL;
        double number = strtod(next, &end);
        if (end == next) {
            return;
        }
        SL_PUSH(arena, &numbers,
                (sl_json){SL_JSON_NUMBER, .number = number, .parent = value, .at = value->at});
        next = end + strspn(end, " ");
        if (!*next) {
            break;
        }
        if (*next != ',') {
            return;
        }
    }
    if (numbers.count == 1) {
        value->kind = SL_JSON_NUMBER;
        value->number = numbers.items[0].number;
    } else {
        value->kind = SL_JSON_ARRAY;
        value->count = (uint32_t)numbers.count;
        value->items = numbers.items;
    }
}

/* "_Name=VALUE" as the member that a file would have. NULL on failure. */
static const sl_json *read_setting(sl_json_reader *reader, const char *setting) {
    sl_arena *arena = reader->scratch;
    sl_json *member = SL_NEW(arena, sl_json);
    *member = sl_option_to_json(arena, "--set", setting);
    uint32_t name_length = (uint32_t)strcspn(setting, "=");
    if (!name_length || !setting[name_length]) {
        sl_diag_error(reader->loader->diags, SL_E_SYNTAX, member->at, "expected _Name=VALUE");
        return NULL;
    }
    const char *text = setting + name_length + 1;
    sl_span key_span = {member->at.source, 0, name_length};
    member->string = text;
    member->at = (sl_span){key_span.source, name_length + 1, (uint32_t)strlen(text)};
    if (*text == '{' || *text == '[' || strcmp(text, "true") == 0 || strcmp(text, "false") == 0) {
        const sl_json *parsed =
            sl_json_parse(arena, sl_source_create(arena, "--set", sl_str_from_cstring(text)),
                          reader->loader->diags);
        if (!parsed) {
            return NULL;
        }
        *member = *parsed;
    } else {
        read_as_numbers(arena, member);
    }
    member->key = sl_str_copy(arena, (sl_str){setting, name_length});
    member->key_span = key_span;
    return member;
}

static void add_candidates(sl_suggestion *nearest, const sl_values *values) {
    for (size_t i = 0; i < values->count; i++) {
        sl_suggestion_add_candidate(nearest, sl_str_from_cstring(values->items[i].name));
    }
}

static void report_unknown_setting(const sl_loader *loader, const sl_json *member) {
    const sl_scene *scene = loader->scene;
    sl_suggestion nearest = {.wanted = sl_str_from_cstring(member->key)};
    add_candidates(&nearest, &scene->globals);
    for (size_t i = 0; i < scene->materials.count; i++) {
        add_candidates(&nearest, &scene->materials.items[i]->values);
    }
    sl_diag_suggest(sl_diag_error(loader->diags, SL_E_UNKNOWN_NAME, member->key_span,
                                  "nothing in '%s' has a property '%s'", scene->path, member->key),
                    &nearest);
}

/* Sets it wherever it is declared. */
static void apply_setting(sl_json_reader *reader, const sl_json *member, bool report_unknown) {
    sl_loader *loader = reader->loader;
    sl_scene *scene = loader->scene;
    size_t errors = loader->diags->error_count;
    sl_value *global = sl_values_find_by_key(&scene->globals, member->key);
    bool found = global != NULL;
    if (global) {
        sl_read_value(reader, member, global);
    }
    for (size_t i = 0; i < scene->materials.count && loader->diags->error_count == errors; i++) {
        sl_material *material = scene->materials.items[i];
        sl_value *value = sl_values_find_by_key(&material->values, member->key);
        if (value) {
            sl_read_value(reader, member, value);
            sl_material_update_keywords(scene->arena, material, value);
            found = true;
        }
    }
    if (!found && report_unknown) {
        report_unknown_setting(loader, member);
    }
}

void sl_overrides_apply(sl_json_reader *reader, const sl_overrides *overrides, bool all_loaded) {
    sl_scene *scene = reader->loader->scene;
    for (size_t i = 0; i < overrides->settings.count; i++) {
        const sl_json *member = read_setting(reader, overrides->settings.items[i]);
        if (member) {
            apply_setting(reader, member, all_loaded);
        }
        sl_load_finish(reader->loader); /* or an earlier image might land on top of a later one */
    }
    for (size_t i = 0; i < overrides->keywords.count; i++) {
        sl_json keyword =
            sl_option_to_json(reader->scratch, "--keywords", overrides->keywords.items[i]);
        if (all_loaded) {
            sl_check_keyword(reader, &keyword, scene->materials.items, scene->materials.count);
        }
        for (size_t j = 0; j < scene->materials.count; j++) {
            sl_material_enable_keyword(scene->arena, scene->materials.items[j], keyword.string);
        }
    }
}
