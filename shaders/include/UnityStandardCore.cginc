// The Standard shader's passes, in pieces that custom shaders can mix with their own.
#ifndef UNITY_STANDARD_CORE_INCLUDED
#define UNITY_STANDARD_CORE_INCLUDED

#include "UnityStandardInput.cginc"
#include "AutoLight.cginc"
#include "shadelab/StandardSurface.cginc"

// ---- Lights

UnityLight MainLight() {
    UnityLight light = {_LightColor0.rgb, _WorldSpaceLightPos0.xyz, 0};
    return light;
}

UnityLight AdditiveLight(half3 toLight, half attenuation) {
#ifndef USING_DIRECTIONAL_LIGHT
    toLight = NormalizePerPixelNormal(toLight);
#endif
    UnityLight light = {attenuation * _LightColor0.rgb, toLight, 0};
    return light;
}

UnityLight DummyLight() {
    UnityLight light;
    ResetUnityLight(light);
    return light;
}

UnityIndirect ZeroIndirect() { return (UnityIndirect)0; }

half4 VertexGIForward(VertexInput corner, float3 world, half3 normal) {
    float3 ambient = 0;
#if defined(LIGHTMAP_ON)
    ambient.xy = corner.uv1 * unity_LightmapST.xy + unity_LightmapST.zw;
#elif UNITY_SHOULD_SAMPLE_SH
    #ifdef VERTEXLIGHT_ON
        ambient = Shade4PointLights(unity_4LightPosX0, unity_4LightPosY0, unity_4LightPosZ0, unity_LightColor[0].rgb,
                                    unity_LightColor[1].rgb, unity_LightColor[2].rgb, unity_LightColor[3].rgb,
                                    unity_4LightAtten0, world, normal);
    #endif
    ambient = ShadeSHPerVertex(normal, ambient);
#endif
    return float4(ambient, 0);
}

UnityGI FragmentGI(float3 world, half occlusion, half4 ambient, half attenuation, half smoothness, half3 normal,
                   half3 fromEye, UnityLight light, bool reflects = true) {
    UnityGIInput site = (UnityGIInput)0;
    site.light = light;
    site.atten = attenuation;
    site.worldPos = world;
    site.worldViewDir = -fromEye;
    site.ambient = ambient.rgb;
    site.lightmapUV = ambient;
    shadelab_SetReflectionProbes(site);
    return UnityGlobalIllumination(site, occlusion, smoothness, normal, reflects);
}

UnityGI FragmentGI(FragmentCommonData surface, half occlusion, half4 ambient, half attenuation, UnityLight light,
                   bool reflects = true) {
    return FragmentGI(surface.posWorld, occlusion, ambient, attenuation, surface.smoothness, surface.normalWorld,
                      surface.eyeVec, light, reflects);
}

float4 shadelab_ShadeStandard(FragmentCommonData surface, UnityLight light, UnityIndirect around) {
    return UNITY_BRDF_PBS(surface.diffColor, surface.specColor, surface.oneMinusReflectivity, surface.smoothness,
                          surface.normalWorld, -surface.eyeVec, light, around);
}

half4 OutputForward(half4 color, half alpha) {
#if !defined(_ALPHABLEND_ON) && !defined(_ALPHAPREMULTIPLY_ON)
    alpha = 1;
#endif
    return float4(color.rgb, alpha);
}

// ---- What both passes send from the vertex stage

// Rows: tangent, binormal, normal. The first two are zero when no map needs them.
float3x3 shadelab_WorldFrame(VertexInput corner) {
    float3 normal = UnityObjectToWorldNormal(corner.normal);
#ifdef _TANGENT_TO_WORLD
    return CreateTangentToWorldPerVertex(normal, UnityObjectToWorldDir(corner.tangent.xyz), corner.tangent.w);
#else
    return float3x3(0, 0, 0, 0, 0, 0, normal);
#endif
}

#ifdef _PARALLAXMAP
float3 shadelab_TangentSpaceViewDir(VertexInput v) {
    TANGENT_SPACE_ROTATION;
    return mul(rotation, ObjSpaceViewDir(v.vertex));
}
#endif

#define SHADELAB_SPARE(frame) float3(frame[0].w, frame[1].w, frame[2].w)

// ---- ForwardBase

struct VertexOutputForwardBase {
    float4 pos : SV_POSITION;
    float4 tex : TEXCOORD0;
    float4 eyeVec : TEXCOORD1; // w is for fog
    float4 tangentToWorldAndPackedData[3] : TEXCOORD2; // the w's: the parallax direction, or else the position
    float4 ambientOrLightmapUV : TEXCOORD5;
    UNITY_LIGHTING_COORDS(6, 7)
#ifdef _PARALLAXMAP
    float3 posWorld : TEXCOORD8;
#endif
};

#ifdef _PARALLAXMAP
    #define IN_WORLDPOS(from) from.posWorld
    #define IN_VIEWDIR4PARALLAX(from) normalize(SHADELAB_SPARE(from.tangentToWorldAndPackedData))
#else
    #define IN_WORLDPOS(from) SHADELAB_SPARE(from.tangentToWorldAndPackedData)
    #define IN_VIEWDIR4PARALLAX(from) float3(0, 0, 0)
#endif

// The fragment's input must be called `i`.
#define FRAGMENT_SETUP(name) FragmentCommonData name = \
    FragmentSetup(i.tex, i.eyeVec.xyz, IN_VIEWDIR4PARALLAX(i), i.tangentToWorldAndPackedData, IN_WORLDPOS(i));

VertexOutputForwardBase vertForwardBase(VertexInput v) {
    float3 world = mul(unity_ObjectToWorld, v.vertex).xyz;
    float3x3 frame = shadelab_WorldFrame(v);
    VertexOutputForwardBase sent = (VertexOutputForwardBase)0;
#ifdef _PARALLAXMAP
    float3 spare = shadelab_TangentSpaceViewDir(v);
    sent.posWorld = world;
#else
    float3 spare = world;
#endif
    sent.pos = UnityObjectToClipPos(v.vertex);
    sent.tex = TexCoords(v);
    sent.eyeVec.xyz = NormalizePerVertexNormal(world - _WorldSpaceCameraPos);
    sent.tangentToWorldAndPackedData[0] = float4(frame[0], spare.x);
    sent.tangentToWorldAndPackedData[1] = float4(frame[1], spare.y);
    sent.tangentToWorldAndPackedData[2] = float4(frame[2], spare.z);
    sent.ambientOrLightmapUV = VertexGIForward(v, world, frame[2]);
    UNITY_TRANSFER_LIGHTING(sent, v.uv1);
    UNITY_TRANSFER_FOG_COMBINED_WITH_EYE_VEC(sent, sent.pos);
    return sent;
}

half4 fragForwardBaseInternal(VertexOutputForwardBase i) {
    FRAGMENT_SETUP(surface)
    UNITY_LIGHT_ATTENUATION(reaching, i, surface.posWorld)
    UnityGI gathered = FragmentGI(surface, Occlusion(i.tex.xy), i.ambientOrLightmapUV, reaching, MainLight());
    float4 color = shadelab_ShadeStandard(surface, gathered.light, gathered.indirect) + float4(Emission(i.tex.xy), 0);
    UNITY_APPLY_FOG_COLOR(i.eyeVec.w, color, unity_FogColor);
    return OutputForward(color, surface.alpha);
}

half4 fragForwardBase(VertexOutputForwardBase i) : SV_Target { return fragForwardBaseInternal(i); }

// ---- ForwardAdd

struct VertexOutputForwardAdd {
    float4 pos : SV_POSITION;
    float4 tex : TEXCOORD0;
    float4 eyeVec : TEXCOORD1;
    float4 tangentToWorldAndLightDir[3] : TEXCOORD2;
    float3 posWorld : TEXCOORD5;
    UNITY_LIGHTING_COORDS(6, 7)
#ifdef _PARALLAXMAP
    float3 viewDirForParallax : TEXCOORD8;
#endif
};

#define IN_WORLDPOS_FWDADD(from) from.posWorld
#define IN_LIGHTDIR_FWDADD(from) SHADELAB_SPARE(from.tangentToWorldAndLightDir)
#ifdef _PARALLAXMAP
    #define IN_VIEWDIR4PARALLAX_FWDADD(from) normalize(from.viewDirForParallax)
#else
    #define IN_VIEWDIR4PARALLAX_FWDADD(from) float3(0, 0, 0)
#endif

#define FRAGMENT_SETUP_FWDADD(name) FragmentCommonData name = \
    FragmentSetup(i.tex, i.eyeVec.xyz, IN_VIEWDIR4PARALLAX_FWDADD(i), i.tangentToWorldAndLightDir, i.posWorld);

VertexOutputForwardAdd vertForwardAdd(VertexInput v) {
    float3x3 frame = shadelab_WorldFrame(v);
    VertexOutputForwardAdd sent = (VertexOutputForwardAdd)0;
    sent.pos = UnityObjectToClipPos(v.vertex);
    sent.tex = TexCoords(v);
    sent.posWorld = mul(unity_ObjectToWorld, v.vertex).xyz;
    sent.eyeVec.xyz = NormalizePerVertexNormal(sent.posWorld - _WorldSpaceCameraPos);
    float3 toLight = NormalizePerVertexNormal(UnityWorldSpaceLightDir(sent.posWorld));
    sent.tangentToWorldAndLightDir[0] = float4(frame[0], toLight.x);
    sent.tangentToWorldAndLightDir[1] = float4(frame[1], toLight.y);
    sent.tangentToWorldAndLightDir[2] = float4(frame[2], toLight.z);
#ifdef _PARALLAXMAP
    sent.viewDirForParallax = shadelab_TangentSpaceViewDir(v);
#endif
    UNITY_TRANSFER_LIGHTING(sent, v.uv1);
    UNITY_TRANSFER_FOG_COMBINED_WITH_EYE_VEC(sent, sent.pos);
    return sent;
}

half4 fragForwardAddInternal(VertexOutputForwardAdd i) {
    FRAGMENT_SETUP_FWDADD(surface)
    UNITY_LIGHT_ATTENUATION(reaching, i, i.posWorld)
    // The direction from the vertex stage is left unread, so that a fused pass need not redo it for each light.
    UnityLight light = AdditiveLight(NormalizePerVertexNormal(UnityWorldSpaceLightDir(i.posWorld)), reaching);
    float4 color = shadelab_ShadeStandard(surface, light, ZeroIndirect());
    UNITY_APPLY_FOG_COLOR(i.eyeVec.w, color, float4(0, 0, 0, 0));
    return OutputForward(color, surface.alpha);
}

half4 fragForwardAdd(VertexOutputForwardAdd i) : SV_Target { return fragForwardAddInternal(i); }

// ---- Deferred

#define VertexOutputDeferred VertexOutputForwardBase
VertexOutputDeferred vertDeferred(VertexInput corner) { return vertForwardBase(corner); }

void fragDeferred(VertexOutputDeferred i, out float4 diffuse : SV_Target0, out float4 specular : SV_Target1,
                  out float4 normal : SV_Target2, out float4 light : SV_Target3
#ifdef SHADOWS_SHADOWMASK
                  , out float4 shadowMask : SV_Target4
#endif
) {
    FRAGMENT_SETUP(surface)
    float open = Occlusion(i.tex.xy);
    UnityGI gathered = FragmentGI(surface, open, i.ambientOrLightmapUV, 1, DummyLight());
    shadelab_Reflectance material = {surface.diffColor, surface.specColor, surface.oneMinusReflectivity, surface.smoothness};
    light = shadelab_Defer(material, surface.normalWorld, open, Emission(i.tex.xy), -surface.eyeVec, gathered,
                           diffuse, specular, normal);
#ifndef UNITY_HDR_ON
    light.rgb = exp2(-light.rgb);
#endif
#ifdef SHADOWS_SHADOWMASK
    shadowMask = UnityGetRawBakedOcclusions(i.ambientOrLightmapUV.xy, surface.posWorld);
#endif
}

#endif
