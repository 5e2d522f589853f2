// Single-step parallax offsets.
#ifndef UNIVERSAL_PARALLAX_MAPPING_INCLUDED
#define UNIVERSAL_PARALLAX_MAPPING_INCLUDED

half3 GetViewDirectionTangentSpace(half4 tangent, half3 normal, half3 view) {
    half3 bitangent = (tangent.w > 0 ? 1 : -1) * cross(normal, tangent.xyz);
    return mul(half3x3(tangent.xyz, bitangent, normal), view) / length(normal);
}

half2 ParallaxOffset1Step(half height, half amplitude, half3 viewTS) {
    half3 view = normalize(viewTS);
    return amplitude * (height - 0.5) * view.xy / (view.z + 0.42);
}

float2 ParallaxMappingChannel(TEXTURE2D_PARAM(map, state), half3 viewTS, half amplitude, float2 uv, int channel) {
    return ParallaxOffset1Step(map.Sample(state, uv)[channel], amplitude, viewTS);
}

float2 ParallaxMapping(TEXTURE2D_PARAM(map, state), half3 viewTS, half amplitude, float2 uv) {
    return ParallaxMappingChannel(map, state, viewTS, amplitude, uv, 1);
}

#endif
