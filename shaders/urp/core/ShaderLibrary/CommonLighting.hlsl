// Light falloff, occlusion and local frames.
#ifndef UNITY_COMMON_LIGHTING_INCLUDED
#define UNITY_COMMON_LIGHTING_INCLUDED

#include "Common.hlsl"

real ConvertEvToLuminance(real ev) { return exp2(ev - 3); }
real ConvertLuminanceToEv(real luminance) { return log2(luminance) + 3; }
real DistanceWindowing(real distanceSquared, real scale, real bias) { return saturate(bias - Sq(distanceSquared * scale)); }
real SmoothDistanceWindowing(real distanceSquared, real scale, real bias) { return Sq(DistanceWindowing(distanceSquared, scale, bias)); }
real AngleAttenuation(real cosine, real scale, real offset) { return saturate(cosine * scale + offset); }
real SmoothAngleAttenuation(real cosine, real scale, real offset) { return Sq(AngleAttenuation(cosine, scale, offset)); }
bool IsMatchingLightLayer(uint lightLayers, uint renderingLayers) { return (lightLayers & renderingLayers) != 0; }

real ClampNdotV(real nv) { return max(nv, 1e-4); }
real ComputeWrappedDiffuseLighting(real nl, real wrap) { return saturate((nl + wrap) / Sq(1 + wrap)); }
real ComputeMicroShadowing(real occlusion, real nl, real opacity) { return lerp(1, saturate(nl + 2 * Sq(occlusion) - 1), opacity); }
real GetHorizonOcclusion(real3 view, real3 normal, real3 vertexNormal, real fade) {
    return Sq(saturate(1 + fade * dot(reflect(-view, normal), vertexNormal)));
}
real GetSpecularOcclusionFromAmbientOcclusion(real nv, real occlusion, real roughness) {
    return saturate(PositivePow(nv + occlusion, exp2(-16 * roughness - 1)) + occlusion - 1);
}

// Jimenez et al., "Practical Realtime Strategies for Accurate Indirect Occlusion".
real3 GTAOMultiBounce(real visibility, real3 albedo) {
    real3 a = 2.0404 * albedo - 0.3324, b = 0.6417 - 4.7951 * albedo, c = 2.7552 * albedo + 0.6903;
    return max(visibility, ((a * visibility + b) * visibility + c) * visibility);
}

void GetBSDFAngle(real3 view, real3 light, real nl, real nv, out real lv, out real nh, out real lh, out real inverseLength) {
    lv = dot(light, view);
    inverseLength = rsqrt(max(2 + 2 * lv, FLT_EPS));
    nh = saturate((nl + nv) * inverseLength);
    lh = saturate((1 + lv) * inverseLength);
}

real3 GetViewReflectedNormal(real3 normal, real3 view, out real nv) {
    real cosine = dot(normal, view);
    nv = abs(cosine);
    return normal + 2 * saturate(-cosine) * view;
}

// Duff et al., "Building an Orthonormal Basis, Revisited".
real3x3 GetLocalFrame(real3 z) {
    real side = FastSign(z.z);
    real2 scaled = z.xy / (side + z.z);
    return real3x3(1 - side * z.x * scaled.x, -side * z.x * scaled.y, -side * z.x,
                   -z.x * scaled.y, side - z.y * scaled.y, -z.y, z);
}
real3x3 GetLocalFrame(real3 z, real3 x) { return real3x3(x, cross(z, x), z); }

#endif
