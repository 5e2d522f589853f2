/* The items of a scene's "effects"; declared in reader.h. */
#include "assets/json/format.h"
#include "assets/json/reader.h"

#include <string.h>
#include <strings.h>

static int read_pass_index(const sl_json *json, const sl_material *material, sl_diags *diags) {
    const sl_passes *passes = &material->shader->passes;
    for (size_t i = 0; i < passes->count; i++) {
        if (json->kind == SL_JSON_STRING
                ? *json->string && strcasecmp(json->string, passes->items[i]->name) == 0
                : json->kind == SL_JSON_NUMBER && json->number == (double)i) {
            return (int)i;
        }
    }
    sl_json_report_invalid_value(json,
                                 sl_format(diags->arena,
                                           "the name of a pass of '%s', or an index from 0 to %zu",
                                           material->shader->name, passes->count - 1),
                                 diags);
    return SL_ALL_PASSES;
}

static void check_input(const sl_scene *scene, const sl_json *input, sl_diags *diags) {
    sl_suggestion nearest = {sl_str_from_cstring(input->string)};
    for (size_t i = 0; i < scene->effects.count; i++) {
        const char *output = scene->effects.items[i].output;
        if (output && strcmp(output, input->string) == 0) {
            return;
        }
        if (output) {
            sl_suggestion_add_candidate(&nearest, sl_str_from_cstring(output));
        }
    }
    const sl_value *global = sl_values_find(&scene->globals, input->string);
    if (!global || global->kind != SL_VALUE_TEXTURE || global->import.shape != SL_IMAGE_2D) {
        sl_diag_suggest(
            sl_diag_error(
                diags, SL_E_UNKNOWN_NAME, input->at,
                "'%s' is neither the 'output' of an earlier effect nor a 2D texture in 'globals'",
                input->string),
            &nearest);
    }
}

void sl_read_effect(sl_json_reader *reader, const sl_json *json) {
    sl_scene *scene = reader->loader->scene;
    sl_diags *diags = reader->loader->diags;
    sl_effect_fields_desc desc = {.scale = 1, .material = json};
    bool has_effect_key = false;
    for (const sl_json_field *field = sl_effect_fields; field->key; field++) {
        has_effect_key |= sl_json_find_member(json, field->key) != NULL;
    }
    if (has_effect_key && sl_json_read_fields(json, sl_effect_fields, &desc, diags) &&
        desc.material == json) {
        sl_diag_error(diags, SL_E_BAD_VALUE, json->at, "an effect requires a 'material'");
    }
    if (has_effect_key && desc.material == json) {
        return;
    }
    sl_effect effect = {sl_read_material(reader, desc.material), SL_ALL_PASSES, desc.scale,
                        sl_read_string(reader, desc.input, NULL),
                        sl_read_string(reader, desc.output, NULL)};
    if (desc.pass && strcmp(effect.material->shader->name, "Hidden/InternalErrorShader") != 0) {
        effect.pass_index = read_pass_index(desc.pass, effect.material, diags);
    }
    if (effect.input) {
        check_input(scene, desc.input, diags);
    }
    SL_PUSH(scene->arena, &scene->effects, effect);
}
