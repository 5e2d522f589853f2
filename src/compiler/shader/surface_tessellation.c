/* surface_tessellation.c: writes the hull and domain stages of a surface shader. The vertex stage
 * only copies attributes, and the domain stage runs the usual vertex code on the new vertices. */
#include "compiler/shader/surface.h"

static void write_hull_stage(const sl_surface_options *options, const sl_surface_analysis *metadata,
                             sl_buf *out) {
    const char *vertex = metadata->vertex_type;
    sl_buf_printf(
        out,
        "struct factors_surf { float edge[3] : SV_TessFactor; float inside : SV_InsideTessFactor; "
        "};\n"
        "%s tessvert_surf(%s v) { return v; }\n"
        "factors_surf hsconst_surf(InputPatch<%s, 3> points_surf) {\n"
        "    return (factors_surf)(float4)%s(%s);\n"
        "}\n",
        vertex, vertex, vertex, options->tessellate.text,
        metadata->tessellates_by_vertices ? "points_surf[0], points_surf[1], points_surf[2]" : "");
    sl_buf_printf(
        out,
        "[domain(\"tri\")] [partitioning(\"fractional_odd\")] [outputtopology(\"triangle_cw\")]\n"
        "[patchconstantfunc(\"hsconst_surf\")] [outputcontrolpoints(3)]\n"
        "%s hs_surf(InputPatch<%s, 3> points, uint index : SV_OutputControlPointID) {\n"
        "    return points[index];\n"
        "}\n",
        vertex, vertex);
}

/* Moves the position toward the weighted mean of its projections on the corners' tangent planes. */
static void write_phong_smoothing(const char *strength, sl_buf *out) {
    sl_buf_printf(out,
                  "    float3 offset = 0;\n"
                  "    for (int i = 0; i < 3; i++) {\n"
                  "        float3 normal = points[i].normal.xyz;\n"
                  "        offset -= weights[i] * normal * dot(v.vertex.xyz - "
                  "points[i].vertex.xyz, normal);\n"
                  "    }\n"
                  "    v.vertex.xyz += offset * %s;\n",
                  strength);
}

void sl_surface_write_tessellation(const sl_surface_options *options,
                                   const sl_surface_analysis *metadata, sl_buf *out) {
    write_hull_stage(options, metadata, out);
    sl_buf_printf(out,
                  "v2f_surf ds_surf(factors_surf factors, const OutputPatch<%s, 3> points,\n"
                  "                 float3 weights : SV_DomainLocation) {\n"
                  "    %s v = points[0];\n",
                  metadata->vertex_type, metadata->vertex_type);
    for (size_t i = 0; i < metadata->interpolated_members.count; i++) {
        const char *name = metadata->interpolated_members.items[i];
        sl_buf_printf(out,
                      "    v.%s = points[0].%s * weights.x + points[1].%s * weights.y + "
                      "points[2].%s * weights.z;\n",
                      name, name, name, name);
    }
    if (options->phong_strength.text) {
        write_phong_smoothing(options->phong_strength.text, out);
    }
    sl_buf_add(out, "    return vert_surf(v);\n}\n");
}
