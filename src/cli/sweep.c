#include "cli/sweep.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_STEPS = 5, MOST_COMPONENTS = 4 };

static sl_string_list append_name(sl_arena *arena, sl_string_list names, const char *name) {
    names.capacity = names.count; /* so that adding makes a copy */
    SL_PUSH(arena, &names, name);
    return names;
}

static void add_setting(const sl_options *options, sl_sweep *sweep, sl_str name,
                        const char *value) {
    sl_sweep_step step = {sl_format(options->arena, "%.*s=%s", SL_STR_ARG(name), value),
                          options->overrides};
    step.overrides.settings = append_name(options->arena, step.overrides.settings, step.label);
    SL_PUSH(options->arena, sweep, step);
}

/* Returns how many numbers `text` lists, or 0 if it holds anything else. */
static size_t parse_numbers(sl_arena *arena, sl_str text, double numbers[MOST_COMPONENTS]) {
    sl_string_list parts = {0};
    sl_split(arena, sl_str_copy(arena, text), ",", &parts);
    for (size_t i = 0; i < parts.count; i++) {
        char *end = NULL;
        double number = strtod(parts.items[i], &end);
        if (i == MOST_COMPONENTS || *end || !isfinite(number)) {
            return 0;
        }
        numbers[i] = number;
    }
    return parts.count;
}

/* False if `values` is no range, as the path "../a.png" is not. */
static bool add_range(const sl_options *options, sl_sweep *sweep, sl_str name, const char *values) {
    const char *dots = strstr(values, "..");
    double from[MOST_COMPONENTS] = {0};
    double to[MOST_COMPONENTS] = {0};
    size_t count =
        dots ? parse_numbers(options->arena, (sl_str){values, (size_t)(dots - values)}, from) : 0;
    if (!count) {
        return false;
    }
    int steps = options->steps ? options->steps : DEFAULT_STEPS;
    bool ends_match = parse_numbers(options->arena, sl_str_from_cstring(dots + 2), to) == count;
    for (int step = 0; ends_match && step < steps; step++) {
        sl_buf value = {.arena = options->arena};
        for (size_t i = 0; i < count; i++) {
            sl_buf_printf(&value, "%s%g", i ? "," : "",
                          from[i] + (to[i] - from[i]) * step / (steps - 1));
        }
        add_setting(options, sweep, name, sl_buf_to_str(&value).data);
    }
    return true;
}

static void add_keywords(const sl_options *options, sl_sweep *sweep) {
    sl_string_list keywords = {0};
    sl_split(options->arena, options->sweep, ",:", &keywords);
    if (keywords.count) {
        SL_PUSH(options->arena, sweep, (sl_sweep_step){"default", options->overrides});
    }
    for (size_t i = 0; i < keywords.count; i++) {
        sl_sweep_step step = {keywords.items[i], options->overrides};
        step.overrides.keywords = append_name(options->arena, step.overrides.keywords, step.label);
        SL_PUSH(options->arena, sweep, step);
    }
}

sl_sweep sl_sweep_parse(const sl_options *options) {
    sl_sweep sweep = {0};
    if (!options->sweep) {
        SL_PUSH(options->arena, &sweep, (sl_sweep_step){"", options->overrides});
        return sweep;
    }
    const char *equals = strchr(options->sweep, '=');
    if (!equals) {
        add_keywords(options, &sweep);
        return sweep;
    }
    sl_str name = {options->sweep, (size_t)(equals - options->sweep)};
    if (name.length && !add_range(options, &sweep, name, equals + 1)) {
        sl_string_list values = {0};
        sl_split(options->arena, equals + 1, ":", &values);
        for (size_t i = 0; i < values.count; i++) {
            add_setting(options, &sweep, name, values.items[i]);
        }
    }
    return sweep;
}
