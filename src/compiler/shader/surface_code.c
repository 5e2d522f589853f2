/* surface_code.c: writes the vertex and fragment functions of a surface shader's passes.
 *
 * The code uses only Unity's public macros and functions, so it compiles against Unity's own
 * includes too. Those macros expect the vertex input to be named `v`, and the position `pos`. The
 * additive pass works out everything about its light per pixel, which lets it be fused. */
#include "compiler/shader/surface.h"

typedef struct writer {
    const sl_surface_options *options;
    const sl_surface_analysis *metadata;
    sl_light_mode mode;
    sl_buf *out;
    int next_slot;
} writer;

static bool has_flag(const writer *w, sl_surface_flag flag) {
    return w->options->flags & flag;
}

static bool is_lit(const writer *w) {
    return w->mode != SL_MODE_SHADOW_CASTER;
}

static bool is_forward(const writer *w) {
    return w->mode == SL_MODE_FORWARD_BASE || w->mode == SL_MODE_FORWARD_ADD;
}

/* Such a pass has the varying `ambient`, whose xy are the lightmap's UV under LIGHTMAP_ON. */
static bool has_indirect_light(const writer *w) {
    return w->mode == SL_MODE_FORWARD_BASE || w->mode == SL_MODE_DEFERRED ||
           w->mode == SL_MODE_PREPASS_FINAL;
}

static bool has_tangent_frame(const writer *w) {
    const sl_surface_analysis *metadata = w->metadata;
    return metadata->writes_normal ||
           (has_indirect_light(w) && metadata->directional_lightmap.takes_view &&
            metadata->has_tangent);
}

static bool has_fog(const writer *w) {
    return (is_forward(w) || w->mode == SL_MODE_PREPASS_FINAL) && !has_flag(w, SL_SURFACE_NO_FOG);
}

static bool reads_input(const writer *w, sl_input_role role) {
    for (size_t i = 0; i < w->metadata->inputs.count; i++) {
        if (w->metadata->inputs.items[i].role == role) {
            return true;
        }
    }
    return false;
}

static bool needs_view(const writer *w) {
    return w->mode == SL_MODE_DEFERRED ||
           (has_indirect_light(w) && w->metadata->directional_lightmap.takes_view) ||
           (is_lit(w) && (w->metadata->lights_with_view || w->metadata->lights_with_gi)) ||
           reads_input(w, SL_ROLE_VIEW_DIRECTION) || reads_input(w, SL_ROLE_WORLD_REFLECTION);
}

static bool interpolates_view(const writer *w) {
    return needs_view(w) && has_flag(w, SL_SURFACE_INTERPOLATE_VIEW);
}

void sl_surface_write_prologue(const sl_surface_options *options,
                               const sl_surface_analysis *metadata, sl_buf *out) {
    sl_buf_add(out, options->flags & SL_SURFACE_FADE ? "#define _ALPHABLEND_ON 1\n" : "");
    sl_buf_add(out,
               options->flags & SL_SURFACE_PREMULTIPLY ? "#define _ALPHAPREMULTIPLY_ON 1\n" : "");
    sl_buf_add(out, "#include \"UnityCG.cginc\"\n#include \"Lighting.cginc\"\n");
    sl_buf_add(out, options->physically_based ? "#include \"UnityPBSLighting.cginc\"\n" : "");
    sl_buf_add(out, "#include \"AutoLight.cginc\"\n#define INTERNAL_DATA");
    if (!metadata || metadata->writes_normal) {
        sl_buf_add(out, " half3 internalSurfaceTtoW0; half3 internalSurfaceTtoW1; "
                        "half3 internalSurfaceTtoW2;");
    }
    if (metadata && metadata->writes_normal) {
        sl_buf_add(out, "\n#define WorldNormalVector(data, normal) "
                        "half3(dot(data.internalSurfaceTtoW0, normal), "
                        "dot(data.internalSurfaceTtoW1, normal), "
                        "dot(data.internalSurfaceTtoW2, normal))\n"
                        "#define WorldReflectionVector(data, normal) "
                        "reflect(data.worldRefl, WorldNormalVector(data, normal))\n");
    } else {
        sl_buf_add(out, "\n#define WorldNormalVector(data, normal) normal\n"
                        "#define WorldReflectionVector(data, normal) data.worldRefl\n");
    }
}

/* What the vertex stage computes for this member; NULL if the fragment stage works it out. */
static const char *format_vertex_value(const writer *w, const sl_surface_input *input) {
    sl_arena *arena = w->out->arena;
    switch (input->role) {
    case SL_ROLE_CUSTOM: return sl_format(arena, "customInput.%s", input->name);
    case SL_ROLE_UV:
        return sl_format(arena, "v.%s.xy * %s.xy + %s.zw", input->stream, input->tiling,
                         input->tiling);
    case SL_ROLE_COLOR: return "v.color";
    case SL_ROLE_SCREEN_POSITION: return "ComputeScreenPos(o.pos)";
    case SL_ROLE_WORLD_REFLECTION:
        return w->metadata->writes_normal
                   ? NULL
                   : "reflect(-UnityWorldSpaceViewDir(worldPos), worldNormal)";
    default: return NULL;
    }
}

/* For each other role: its value in world space, and in tangent space if that differs. */
static const char *const fragment_values[SL_ROLE_COUNT][2] = {
    [SL_ROLE_FACING] = {"facing"},
    [SL_ROLE_IS_FRONT] = {"facing > 0"},
    [SL_ROLE_WORLD_POSITION] = {"worldPos"},
    [SL_ROLE_VIEW_DIRECTION] = {"worldViewDir", "mul(worldToTangent, worldViewDir)"},
    [SL_ROLE_WORLD_NORMAL] = {"IN.worldNormal", "0"},
    [SL_ROLE_WORLD_REFLECTION] = {"-worldViewDir"},
};

static void write_varying(writer *w, const char *declaration, int slots) {
    sl_buf_printf(w->out, "    %s : TEXCOORD%d;\n", declaration, w->next_slot);
    w->next_slot += slots;
}

/* Members that all passes share come first, so that they have the same semantics in each. */
static void write_varyings(writer *w) {
    sl_buf_printf(w->out, "struct v2f_surf {\n    %s;\n",
                  is_lit(w) ? "float4 pos : SV_POSITION" : "V2F_SHADOW_CASTER");
    w->next_slot = is_lit(w) ? 0 : 1;
    write_varying(w, "float3 worldPos", 1);
    write_varying(w, "float3 worldNormal", 1);
    if (has_tangent_frame(w)) {
        write_varying(w, "float3 worldTangent", 1);
        write_varying(w, "float3 worldBinormal", 1);
    }
    for (size_t i = 0; i < w->metadata->inputs.count; i++) {
        const sl_surface_input *input = &w->metadata->inputs.items[i];
        const char *type = input->role == SL_ROLE_UV ? "float2" : input->type;
        if (format_vertex_value(w, input)) {
            write_varying(w,
                          sl_format(w->out->arena, "%s in_%s%s", type, input->name, input->extent),
                          input->slots);
        }
    }
    if (interpolates_view(w)) {
        write_varying(w, "float3 view", 1);
    }
    if (has_fog(w)) {
        sl_buf_printf(w->out, "    UNITY_FOG_COORDS(%d)\n", w->next_slot++);
    }
    if (w->mode == SL_MODE_PREPASS_FINAL) {
        write_varying(w, "float4 screen", 1);
    }
    if (is_forward(w)) {
        sl_buf_printf(w->out, "    UNITY_SHADOW_COORDS(%d)\n", w->next_slot++);
    }
    if (has_indirect_light(w)) {
        write_varying(w, "half3 ambient", 1);
    }
    sl_buf_add(w->out, "};\n");
}

static void write_light_direction(const writer *w) {
    sl_buf_add(w->out, "#ifdef USING_DIRECTIONAL_LIGHT\n"
                       "    float3 lightDir = _WorldSpaceLightPos0.xyz;\n"
                       "#else\n"
                       "    float3 lightDir = normalize(UnityWorldSpaceLightDir(worldPos));\n"
                       "#endif\n");
}

static void write_vertex_ambient(const writer *w) {
    sl_buf_printf(w->out,
                  "#ifdef LIGHTMAP_ON\n"
                  "    o.ambient.xy = %s * unity_LightmapST.xy + unity_LightmapST.zw;\n"
                  "#elif defined(VERTEXLIGHT_ON)\n"
                  "    o.ambient = Shade4PointLights(unity_4LightPosX0, unity_4LightPosY0,\n"
                  "        unity_4LightPosZ0, unity_LightColor[0].rgb, unity_LightColor[1].rgb,\n"
                  "        unity_LightColor[2].rgb, unity_LightColor[3].rgb, unity_4LightAtten0,\n"
                  "        worldPos, worldNormal);\n"
                  "#endif\n"
                  "#if defined(LIGHTPROBE_SH) && !defined(LIGHTMAP_ON)\n"
                  "    o.ambient %s;\n"
                  "#endif\n",
                  w->metadata->lightmap_uv,
                  w->mode == SL_MODE_DEFERRED || (is_forward(w) && w->metadata->lights_with_gi)
                      ? "= ShadeSHPerVertex(worldNormal, o.ambient)"
                      : "+= ShadeSH9(float4(worldNormal, 1))");
}

static void write_vertex_geometry(const writer *w) {
    sl_buf_add(w->out, is_lit(w) ? "    o.pos = UnityObjectToClipPos(v.vertex);\n"
                                 : "    TRANSFER_SHADOW_CASTER_NORMALOFFSET(o)\n");
    sl_buf_add(w->out, "    float3 worldPos = mul(unity_ObjectToWorld, v.vertex).xyz;\n"
                       "    float3 worldNormal = UnityObjectToWorldNormal(v.normal);\n"
                       "    o.worldPos = worldPos;\n"
                       "    o.worldNormal = worldNormal;\n");
    if (has_tangent_frame(w)) {
        sl_buf_add(w->out, "    o.worldTangent = UnityObjectToWorldDir(v.tangent.xyz);\n"
                           "    o.worldBinormal = cross(worldNormal, o.worldTangent) *\n"
                           "        (v.tangent.w * unity_WorldTransformParams.w);\n");
    }
    if (interpolates_view(w)) {
        sl_buf_add(w->out, "    o.view = UnityWorldSpaceViewDir(worldPos);\n");
    }
    if (interpolates_view(w) && has_flag(w, SL_SURFACE_HALF_AS_VIEW)) {
        write_light_direction(w);
        sl_buf_add(w->out, "    o.view = normalize(normalize(o.view) + lightDir);\n");
    }
}

static void write_vertex_function(const writer *w) {
    const sl_surface_analysis *metadata = w->metadata;
    sl_buf_printf(w->out, "v2f_surf vert_surf(%s v) {\n", metadata->vertex_type);
    if (metadata->vertex_fills_input) {
        sl_buf_printf(w->out, "    %s customInput = (%s)0;\n    %s(v, customInput);\n",
                      metadata->input_type, metadata->input_type, w->options->vertex.text);
    } else if (w->options->vertex.text) {
        sl_buf_printf(w->out, "    %s(v);\n", w->options->vertex.text);
    }
    sl_buf_add(w->out, "    v2f_surf o = (v2f_surf)0;\n");
    write_vertex_geometry(w);
    for (size_t i = 0; i < metadata->inputs.count; i++) {
        const char *value = format_vertex_value(w, &metadata->inputs.items[i]);
        if (value) {
            sl_buf_printf(w->out, "    o.in_%s = %s;\n", metadata->inputs.items[i].name, value);
        }
    }
    if (has_indirect_light(w)) {
        write_vertex_ambient(w);
    }
    if (is_forward(w)) {
        sl_buf_printf(w->out, "    UNITY_TRANSFER_SHADOW(o, %s);\n", metadata->lightmap_uv);
    }
    sl_buf_add(w->out,
               w->mode == SL_MODE_PREPASS_FINAL ? "    o.screen = ComputeScreenPos(o.pos);\n" : "");
    sl_buf_add(w->out, has_fog(w) ? "    UNITY_TRANSFER_FOG(o, o.pos);\n" : "");
    sl_buf_add(w->out, "    return o;\n}\n");
}

static void write_input(const writer *w, const sl_surface_input *input) {
    const char *const *values = fragment_values[input->role];
    if (input->role == SL_ROLE_UNFILLED) {
        sl_buf_printf(w->out, "    surfIN.%s.x = 1;\n", input->name);
    } else if (format_vertex_value(w, input)) {
        sl_buf_printf(w->out, "    surfIN.%s%s = IN.in_%s;\n", input->name,
                      input->role == SL_ROLE_UV ? ".xy" : "", input->name);
    } else {
        sl_buf_printf(w->out, "    surfIN.%s = %s;\n", input->name,
                      values[w->metadata->writes_normal && values[1]]);
    }
}

static void write_directions(const writer *w) {
    sl_buf_add(w->out, "    float3 worldPos = IN.worldPos;\n");
    write_light_direction(w);
    if (needs_view(w)) {
        sl_buf_printf(w->out, "    float3 worldViewDir = normalize(%s);\n",
                      interpolates_view(w) ? "IN.view" : "UnityWorldSpaceViewDir(worldPos)");
    }
    if (needs_view(w) && has_flag(w, SL_SURFACE_HALF_AS_VIEW) && !interpolates_view(w)) {
        sl_buf_add(w->out, "    worldViewDir = normalize(worldViewDir + lightDir);\n");
    }
    if (has_tangent_frame(w)) {
        sl_buf_add(w->out,
                   "    float3x3 worldToTangent =\n"
                   "        float3x3(IN.worldTangent, IN.worldBinormal, IN.worldNormal);\n");
    }
}

static void write_surface_call(const writer *w) {
    const sl_surface_analysis *metadata = w->metadata;
    sl_buf_printf(w->out, "    %s surfIN = (%s)0;\n", metadata->input_type, metadata->input_type);
    for (size_t i = 0; i < metadata->inputs.count; i++) {
        write_input(w, &metadata->inputs.items[i]);
    }
    for (int row = 0; row < 3 && metadata->writes_normal && metadata->has_internal_data; row++) {
        sl_buf_printf(w->out, "    surfIN.internalSurfaceTtoW%d = transpose(worldToTangent)[%d];\n",
                      row, row);
    }
    sl_buf_printf(w->out, "    %s o = (%s)0;\n    o.Normal = %s;\n", metadata->output_type,
                  metadata->output_type,
                  metadata->writes_normal ? "float3(0, 0, 1)" : "IN.worldNormal");
    sl_buf_add(w->out, metadata->has_occlusion ? "    o.Occlusion = 1;\n" : "");
    sl_buf_printf(w->out, "    %s(surfIN, o);\n", w->options->function.text);
    if (w->options->cutoff.text) {
        sl_buf_printf(w->out, "    clip(o.Alpha - %s);\n", w->options->cutoff.text);
    }
}

static void write_world_normal(const writer *w) {
    if (w->metadata->writes_normal) {
        sl_buf_add(w->out, "    float3 tangentNormal = o.Normal.xyz;\n"
                           "    o.Normal.xyz = normalize(mul(o.Normal.xyz, worldToTangent));\n");
    } else {
        sl_buf_add(w->out, "    float3 tangentNormal = float3(0, 0, 1);\n");
    }
}

/* Declares `baked` and `bakedSpecular`, as Unity 4 computes them from a lightmap. */
static void write_classic_lightmap(const writer *w) {
    const sl_surface_analysis *metadata = w->metadata;
    const char *writes_normal = metadata->writes_normal ? "true" : "false";
    sl_buf_add(
        w->out,
        "    fixed4 lightmapTexel = UNITY_SAMPLE_TEX2D(unity_Lightmap, IN.ambient.xy);\n"
        "    half4 baked = half4(DecodeLightmap(lightmapTexel), 0);\n"
        "    half3 bakedSpecular = 0;\n"
        "#ifdef DIRLIGHTMAP_ON\n"
        "    fixed4 scaleTexel =\n"
        "        UNITY_SAMPLE_TEX2D_SAMPLER(unity_LightmapInd, unity_Lightmap, IN.ambient.xy);\n");
    if (metadata->directional_lightmap.exists) {
        bool takes_view = metadata->directional_lightmap.takes_view;
        const char *view = has_tangent_frame(w) ? "normalize(mul(worldToTangent, worldViewDir)), "
                                                : "float3(0, 0, 1), ";
        sl_buf_printf(w->out,
                      "    %s tangentSurface = o;\n"
                      "    tangentSurface.Normal.xyz = tangentNormal;\n"
                      "    baked = Lighting%s_DirLightmap(tangentSurface, lightmapTexel, "
                      "scaleTexel, %s%s%s);\n",
                      metadata->output_type, w->options->model.text, takes_view ? view : "",
                      writes_normal, takes_view ? ", bakedSpecular" : "");
    } else {
        sl_buf_printf(w->out,
                      "    UNITY_DIRBASIS\n"
                      "    half3 basisScales;\n"
                      "    baked.rgb = DirLightmapDiffuse(unity_DirBasis, lightmapTexel, "
                      "scaleTexel, tangentNormal, %s, basisScales);\n",
                      writes_normal);
    }
    sl_buf_add(w->out, "#endif\n");
}

static void write_gi_setup(const writer *w) {
    bool is_deferred = w->mode == SL_MODE_DEFERRED;
    sl_buf_printf(w->out, "    UnityGI gi = (UnityGI)0;\n    gi.light.dir = %s;\n",
                  is_deferred ? "float3(0, 1, 0)" : "lightDir");
    if (w->mode == SL_MODE_FORWARD_ADD) {
        sl_buf_add(w->out, "    gi.light.color = _LightColor0.rgb * atten;\n");
        return;
    }
    /* Without local probes there is one, infinitely far away. Saying so with constants lets the
     * driver drop box projection and blending. */
    sl_buf_printf(w->out,
                  "    gi.light.color = %s;\n"
                  "    UnityGIInput giInput = (UnityGIInput)0;\n"
                  "    giInput.light = gi.light;\n"
                  "    giInput.worldPos = worldPos;\n"
                  "    giInput.worldViewDir = worldViewDir;\n"
                  "    giInput.atten = %s;\n"
                  "#ifdef LIGHTMAP_ON\n"
                  "    giInput.lightmapUV.xy = IN.ambient.xy;\n"
                  "#else\n"
                  "    giInput.ambient = IN.ambient;\n"
                  "#endif\n"
                  "    giInput.probeHDR[0] = unity_SpecCube0_HDR;\n"
                  "#if defined(UNITY_SPECCUBE_BLENDING) || defined(UNITY_SPECCUBE_BOX_PROJECTION)\n"
                  "    giInput.boxMin[0].w = 1;\n"
                  "#endif\n"
                  "#if defined(SHADELAB_LOCAL_PROBES) && defined(UNITY_SPECCUBE_BOX_PROJECTION)\n",
                  is_deferred ? "0" : "_LightColor0.rgb", is_deferred ? "1" : "atten");
    for (int i = 0; i < 2; i++) {
        sl_buf_printf(w->out,
                      "    giInput.probeHDR[%d] = unity_SpecCube%d_HDR;\n"
                      "    giInput.boxMin[%d] = unity_SpecCube%d_BoxMin;\n"
                      "    giInput.boxMax[%d] = unity_SpecCube%d_BoxMax;\n"
                      "    giInput.probePosition[%d] = unity_SpecCube%d_ProbePosition;\n",
                      i, i, i, i, i, i, i, i);
    }
    if (w->metadata->has_gi_function || !is_deferred) {
        sl_buf_printf(w->out, "#endif\n    Lighting%s_GI(o, giInput, gi);\n",
                      w->options->model.text);
    } else {
        sl_buf_add(w->out, "#endif\n    gi = UnityGI_Base(giInput, 1, o.Normal.xyz);\n");
    }
    /* Without that keyword, _GI functions ignore the vertex lights too. */
    sl_buf_add(w->out, "#if defined(VERTEXLIGHT_ON) && !defined(LIGHTPROBE_SH)\n"
                       "    gi.indirect.diffuse += IN.ambient;\n"
                       "#endif\n"
                       "#if defined(LIGHTMAP_ON) && defined(DIRLIGHTMAP_ON)\n");
    write_classic_lightmap(w);
    sl_buf_add(w->out, "    gi.indirect.diffuse = baked.rgb;\n"
                       "    o.Emission.rgb += bakedSpecular;\n"
                       "#endif\n");
}

static void write_forward_lighting(const writer *w) {
    const sl_surface_analysis *metadata = w->metadata;
    const char *model = w->options->model.text;
    const char *view = metadata->lights_with_view ? "worldViewDir, " : "";
    sl_buf_add(w->out, "    UNITY_LIGHT_ATTENUATION(atten, IN, worldPos)\n");
    write_world_normal(w);
    if (metadata->lights_with_gi) {
        write_gi_setup(w);
        sl_buf_printf(w->out, "    fixed4 c = Lighting%s(o, %sgi);\n", model, view);
        return;
    }
    sl_buf_add(w->out, "    fixed4 c = 0;\n");
    if (w->mode == SL_MODE_FORWARD_BASE) {
        /* As in Unity, a lightmap replaces the lighting function of this form. */
        sl_buf_add(w->out, "#ifdef LIGHTMAP_ON\n");
        write_classic_lightmap(w);
        sl_buf_add(w->out, "#ifdef SHADOWS_SCREEN\n"
                           "    baked.rgb = max(min(baked.rgb, 2 * atten * lightmapTexel.rgb), "
                           "baked.rgb * atten);\n"
                           "#endif\n"
                           "    c = fixed4(o.Albedo * baked.rgb + bakedSpecular, o.Alpha);\n"
                           "#else\n"
                           "    c.rgb = o.Albedo * IN.ambient;\n");
    }
    sl_buf_printf(w->out, "    c += Lighting%s(o, lightDir, %satten);\n", model, view);
    sl_buf_add(w->out, w->mode == SL_MODE_FORWARD_BASE ? "#endif\n" : "");
}

static void write_gbuffer_output(const writer *w) {
    write_world_normal(w);
    write_gi_setup(w);
    sl_buf_printf(
        w->out, "    half4 c = Lighting%s_Deferred(o, %sgi, outDiffuse, outSpecular, outNormal);\n",
        w->options->model.text, w->metadata->deferred.takes_view ? "worldViewDir, " : "");
    if (w->options->final_gbuffer.text) {
        sl_buf_printf(w->out, "    %s(surfIN, o, outDiffuse, outSpecular, outNormal, c);\n",
                      w->options->final_gbuffer.text);
    }
    sl_buf_add(w->out, "#ifdef SHADOWS_SHADOWMASK\n"
                       "    outShadowMask = UnityGetRawBakedOcclusions(IN.ambient.xy, worldPos);\n"
                       "#endif\n"
                       "#ifndef UNITY_HDR_ON\n"
                       "    c.rgb = exp2(-c.rgb);\n"
                       "#endif\n"
                       "    return c;\n");
}

static void write_prepass_output(const writer *w) {
    write_world_normal(w);
    sl_buf_printf(w->out, "    fixed4 c = fixed4(o.Normal.xyz * 0.5 + 0.5, %s);\n",
                  w->metadata->has_specular ? "(float)o.Specular" : "0");
    if (w->options->final_prepass.text) {
        sl_buf_printf(w->out, "    %s(surfIN, o, c);\n", w->options->final_prepass.text);
    }
    sl_buf_add(w->out, "    return c;\n");
}

/* As in Unity, the normal stays as the surface function left it. */
static void write_prepass_lighting(const writer *w) {
    sl_buf_printf(w->out,
                  "    half4 bufferedLight = tex2Dproj(_LightBuffer, IN.screen);\n"
                  "#ifndef UNITY_HDR_ON\n"
                  "    bufferedLight = -log2(max(bufferedLight, 0.001));\n"
                  "#endif\n"
                  "#ifdef LIGHTMAP_ON\n"
                  "    float3 tangentNormal = %s;\n",
                  w->metadata->writes_normal ? "o.Normal.xyz" : "float3(0, 0, 1)");
    write_classic_lightmap(w);
    sl_buf_printf(w->out,
                  "    bufferedLight += baked;\n"
                  "#else\n"
                  "    bufferedLight.rgb += IN.ambient;\n"
                  "#endif\n"
                  "    fixed4 c = Lighting%s_PrePass(o, bufferedLight);\n",
                  w->options->model.text);
}

static void write_final_color(const writer *w) {
    bool is_opaque =
        !w->options->cutoff.text &&
        !has_flag(w, SL_SURFACE_TRANSPARENT | SL_SURFACE_DECAL | SL_SURFACE_KEEP_ALPHA);
    if (has_indirect_light(w)) {
        sl_buf_add(w->out, "    c.rgb += o.Emission;\n");
    } else if (is_opaque) {
        sl_buf_add(w->out, "    c.a = 0;\n");
    }
    if (w->options->final_color.text) {
        sl_buf_printf(w->out, "    %s(surfIN, o, c);\n", w->options->final_color.text);
    }
    if (has_fog(w)) {
        sl_buf_add(w->out, has_flag(w, SL_SURFACE_DECAL_ADD)
                               ? "    UNITY_APPLY_FOG_COLOR(IN.fogCoord, c, fixed4(0, 0, 0, 0));\n"
                               : "    UNITY_APPLY_FOG(IN.fogCoord, c);\n");
    }
    sl_buf_add(w->out, is_opaque ? "    c.a = 1;\n    return c;\n" : "    return c;\n");
}

static void write_fragment_function(const writer *w) {
    bool needs_facing = reads_input(w, SL_ROLE_FACING) || reads_input(w, SL_ROLE_IS_FRONT);
    sl_buf_printf(w->out, "fixed4 frag_surf(v2f_surf IN%s",
                  needs_facing ? ", float facing : VFACE" : "");
    sl_buf_add(w->out,
               w->mode != SL_MODE_DEFERRED
                   ? ") : SV_Target {\n"
                   : ", out half4 outDiffuse : SV_Target0,\n"
                     "    out half4 outSpecular : SV_Target1, out half4 outNormal : SV_Target2\n"
                     "#ifdef SHADOWS_SHADOWMASK\n"
                     "    , out half4 outShadowMask : SV_Target4\n"
                     "#endif\n"
                     ") : SV_Target3 {\n");
    write_directions(w);
    write_surface_call(w);
    switch (w->mode) {
    case SL_MODE_SHADOW_CASTER: sl_buf_add(w->out, "    SHADOW_CASTER_FRAGMENT(IN)\n"); break;
    case SL_MODE_DEFERRED: write_gbuffer_output(w); break;
    case SL_MODE_PREPASS_BASE: write_prepass_output(w); break;
    default:
        (is_forward(w) ? write_forward_lighting : write_prepass_lighting)(w);
        write_final_color(w);
    }
    sl_buf_add(w->out, "}\n");
}

void sl_surface_write_pass(const sl_surface_options *options, const sl_surface_analysis *metadata,
                           sl_light_mode mode, sl_buf *out) {
    writer w = {options, metadata, mode, out};
    for (size_t i = 0; i < metadata->undeclared.count; i++) {
        sl_buf_printf(out, "%s\n", metadata->undeclared.items[i]);
    }
    write_varyings(&w);
    write_vertex_function(&w);
    write_fragment_function(&w);
}
