// Part of UnityCG.cginc: what a ShadowCaster pass is made of.
// Every kind of light renders plain depth, so the pass only has to place its vertices.

#define SHADOWS_CUBE_IN_DEPTH_TEX

// Sinks the surface along its normal, the more the flatter the light strikes it.
float4 UnityClipSpaceShadowCasterPos(float4 position, float3 normal) {
    float4 world = mul(unity_ObjectToWorld, position);
    if (unity_LightShadowBias.z != 0) {
        float3 facing = UnityObjectToWorldNormal(normal);
        float sine = length(cross(facing, normalize(UnityWorldSpaceLightDir(world.xyz))));
        world.xyz -= unity_LightShadowBias.z * sine * facing;
    }
    return mul(unity_MatrixVP, world);
}

float4 UnityClipSpaceShadowCasterPos(float3 position, float3 normal) {
    return UnityClipSpaceShadowCasterPos(float4(position, 1), normal);
}

// Pushes depth away from the light. A directional light also flattens casters in front of its
// near plane onto it. Point lights apply their bias when the map is read.
float4 UnityApplyLinearShadowBias(float4 clipPos) {
#if UNITY_REVERSED_Z
    #ifndef SHADOWS_CUBE
        clipPos.z += clamp(unity_LightShadowBias.x / clipPos.w, -1, 0);
    #endif
    clipPos.z -= unity_LightShadowBias.y * max(clipPos.z - clipPos.w, 0);
#else
    #ifndef SHADOWS_CUBE
        clipPos.z += saturate(unity_LightShadowBias.x / clipPos.w);
    #endif
    clipPos.z += unity_LightShadowBias.y * max(-clipPos.w - clipPos.z, 0);
#endif
    return clipPos;
}

#define V2F_SHADOW_CASTER UNITY_POSITION(pos)
#define V2F_SHADOW_CASTER_NOPOS
#define V2F_SHADOW_CASTER_NOPOS_IS_EMPTY

#define TRANSFER_SHADOW_CASTER_NOPOS(to, clipPos) \
    clipPos = UnityApplyLinearShadowBias(UnityClipSpaceShadowCasterPos(v.vertex, v.normal));
#define TRANSFER_SHADOW_CASTER_NOPOS_LEGACY(to, clipPos) \
    clipPos = UnityApplyLinearShadowBias(UnityObjectToClipPos(v.vertex.xyz));
#define TRANSFER_SHADOW_CASTER_NORMALOFFSET(to) TRANSFER_SHADOW_CASTER_NOPOS(to, to.pos)
#define TRANSFER_SHADOW_CASTER(to) TRANSFER_SHADOW_CASTER_NOPOS_LEGACY(to, to.pos)

#define SHADOW_CASTER_FRAGMENT(from) return 0;

// The mask has sixteen patterns of 4 by 4 pixels, each fuller than the last.
void shadelab_ClipByDither(sampler3D mask, float2 pixel, float opacity) {
    clip(tex3D(mask, float3(pixel / 4, opacity * 15 / 16)).a - 0.01);
}
