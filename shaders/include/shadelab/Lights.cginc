// Part of UnityCG.cginc: directions to the pass's light, per-vertex lights and spherical harmonics.

#include "SharedMath.cginc"

#if defined(DIRECTIONAL) || defined(DIRECTIONAL_COOKIE) || defined(POINT) || defined(POINT_COOKIE) || defined(SPOT)
    #define USING_LIGHT_MULTI_COMPILE
#endif

// `light` is the light's position or direction, in the space of `from`.
float3 shadelab_TowardsLight(float3 light, float3 from) {
#if !defined(USING_LIGHT_MULTI_COMPILE)
    return light - from * _WorldSpaceLightPos0.w;
#elif defined(USING_DIRECTIONAL_LIGHT)
    return light;
#else
    return light - from;
#endif
}

// None of these is normalised.
float3 UnityWorldSpaceLightDir(float3 world) { return shadelab_TowardsLight(_WorldSpaceLightPos0.xyz, world); }
float3 WorldSpaceLightDir(float4 position) { return UnityWorldSpaceLightDir(mul(unity_ObjectToWorld, position).xyz); }
float3 ObjSpaceLightDir(float4 position) {
    return shadelab_TowardsLight(mul(unity_WorldToObject, _WorldSpaceLightPos0).xyz, position.xyz);
}

// Lambert light from four point lights, one in each lane of the vectors.
float3 Shade4PointLights(float4 xs, float4 ys, float4 zs, float3 color0, float3 color1, float3 color2,
                         float3 color3, float4 falloffs, float3 world, float3 normal) {
    float4 dx = xs - world.x, dy = ys - world.y, dz = zs - world.z;
    float4 squared = max(dx * dx + dy * dy + dz * dz, 1e-6);
    float4 cosines = max((dx * normal.x + dy * normal.y + dz * normal.z) * rsqrt(squared), 0);
    float4 shares = cosines / (1 + falloffs * squared);
    return shares.x * color0 + shares.y * color1 + shares.z * color2 + shares.w * color3;
}

// Ambient plus Lambert light in a Vertex pass. The arguments are in object space.
float3 ShadeVertexLightsFull(float4 position, float3 normal, int count, bool cones) {
    float3 at = UnityObjectToViewPos(position);
    float3 facing = shadelab_ObjectToViewNormal(normal);
    float3 total = UNITY_LIGHTMODEL_AMBIENT.rgb;
    for (int slot = 0; slot < count; slot++) {
        float4 shape = unity_LightAtten[slot];
        float3 offset = unity_LightPosition[slot].xyz - at * unity_LightPosition[slot].w;
        float squared = max(dot(offset, offset), 1e-6);
        float3 toLight = offset * rsqrt(squared);
        float share = max(dot(facing, toLight), 0) / (1 + shape.z * squared);
        if (cones) share *= saturate((max(dot(toLight, unity_SpotDirection[slot].xyz), 0) - shape.x) * shape.y);
        total += share * unity_LightColor[slot].rgb;
    }
    return total;
}

float3 ShadeVertexLights(float4 position, float3 normal) { return ShadeVertexLightsFull(position, normal, 4, false); }

struct v2f_vertex_lit {
    float2 uv : TEXCOORD0;
    float4 diff : COLOR0;
    float4 spec : COLOR1;
};

// The texture's alpha masks the highlight.
fixed4 VertexLight(v2f_vertex_lit lighting, sampler2D map) {
    float4 texel = tex2D(map, lighting.uv);
    return texel * lighting.diff + float4(texel.a * lighting.spec.rgb, 0);
}

// Spherical harmonics. Pass a unit normal with w = 1. The SHEval functions return linear light
// in either colour space; the ShadeSH ones convert it.
#define UNITY_SHOULD_SAMPLE_SH \
    (defined(LIGHTPROBE_SH) && !defined(UNITY_PASS_FORWARDADD) && !defined(UNITY_PASS_PREPASSBASE) && \
     !defined(UNITY_PASS_SHADOWCASTER))

half3 SHEvalLinearL0L1(half4 normal) { return mul(float3x4(unity_SHAr, unity_SHAg, unity_SHAb), normal); }
half3 SHEvalLinearL0L1_SampleProbeVolume(half4 normal, float3 world) { return SHEvalLinearL0L1(normal); }

half3 SHEvalLinearL2(half4 normal) {
    return shadelab_EvaluateQuadraticBand(normal.xyz, unity_SHBr, unity_SHBg, unity_SHBb, unity_SHC);
}

half3 ShadeSH9(half4 normal) { return shadelab_LinearToActiveSpace(SHEvalLinearL0L1(normal) + SHEvalLinearL2(normal)); }
half3 ShadeSH12Order(half4 normal) { return shadelab_LinearToActiveSpace(SHEvalLinearL0L1(normal)); }
half3 ShadeSH3Order(half4 normal) { return shadelab_LinearToActiveSpace(SHEvalLinearL2(normal)); }
