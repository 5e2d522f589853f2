/* tessellation.c: the attributes of a hull function as GLSL layout qualifiers. */
#include "compiler/glsl/emitter.h"

typedef struct attribute_value {
    const char *hlsl, *glsl;
} attribute_value;

static const attribute_value domains[] = {
    {"tri", "triangles"}, {"quad", "quads"}, {"isoline", "isolines"}, {0}};

/* Direct3D's tessellator also treats pow2 as integer; rounding is left to the shader. */
static const attribute_value partitionings[] = {
    {"integer", "equal_spacing"},
    {"fractional_odd", "fractional_odd_spacing"},
    {"fractional_even", "fractional_even_spacing"},
    {"pow2", "equal_spacing"},
    {0},
};

/* The two APIs draw the domain's v axis in opposite directions, which reverses the winding. */
static const attribute_value topologies[] = {
    {"triangle_cw", "ccw"}, {"triangle_ccw", "cw"}, {"line", "ccw"}, {"point", "point_mode"}, {0},
};

static const char *translate_attribute(sl_emitter *e, const char *name, sl_str value,
                                       const attribute_value *values) {
    const sl_function *hull = e->link->signatures[SL_STAGE_HULL].entry;
    sl_buf expected = {.arena = e->arena};
    for (const attribute_value *entry = values; entry->hlsl; entry++) {
        if (sl_str_is_nocase(value, entry->hlsl)) {
            return entry->glsl;
        }
        sl_buf_printf(&expected, "%s%s",
                      entry == values ? ""
                      : entry[1].hlsl ? ", "
                                      : " or ",
                      entry->hlsl);
    }
    sl_diag_error(e->diags, SL_E_SEMANTIC, hull->span, "[%s] of '%.*s' is '%s', expected %s", name,
                  SL_STR_ARG(hull->name), value.length ? sl_str_copy(e->arena, value) : "",
                  sl_buf_to_str(&expected).data);
    return "";
}

void sl_emit_tessellation_layout(sl_emitter *e) {
    const sl_function *hull = e->link->signatures[SL_STAGE_HULL].entry;
    const sl_tessellation_attributes *attributes = hull->tessellation;
    if (e->stage == SL_STAGE_HULL) {
        sl_emit_require_version(e, sl_stage_get_info(e->stage)->glsl_version, hull->span,
                                "tessellation");
        sl_writer_add_line(&e->interface, e->span, "layout(vertices = %d) out;",
                           attributes->output_point_count);
        return;
    }
    const char *domain = translate_attribute(e, "domain", attributes->domain, domains);
    const char *spacing =
        translate_attribute(e, "partitioning", attributes->partitioning, partitionings);
    const char *topology =
        translate_attribute(e, "outputtopology", attributes->output_topology, topologies);
    sl_writer_add_line(&e->interface, e->span, "layout(%s, %s, %s) in;", domain, spacing, topology);
}

int sl_emit_get_primitive_size(const sl_emitter *e) {
    const sl_function *hull = e->link->signatures[SL_STAGE_HULL].entry;
    if (!hull || e->stage == SL_STAGE_HULL) {
        return 3; /* meshes are triangles */
    }
    if (e->stage == SL_STAGE_DOMAIN) {
        return hull->tessellation->output_point_count;
    }
    if (sl_str_is_nocase(hull->tessellation->output_topology, "point")) {
        return 1;
    }
    return sl_str_is_nocase(hull->tessellation->domain, "isoline") ? 2 : 3;
}
