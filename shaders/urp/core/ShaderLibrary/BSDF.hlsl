// Terms of reflectance models. nl, nv, nh and the like are cosines between the normal, light, view,
// halfway, tangent and bitangent directions.
#ifndef UNITY_BSDF_INCLUDED
#define UNITY_BSDF_INCLUDED

#include "Color.hlsl"

// Fresnel.
real3 F_Schlick(real3 f0, real f90, real cosine) { return lerp(f0, f90, Pow4(1 - cosine) * (1 - cosine)); }
real3 F_Schlick(real3 f0, real cosine) { return F_Schlick(f0, 1.0, cosine); }
real F_Schlick(real f0, real f90, real cosine) { return F_Schlick(f0.xxx, f90, cosine).x; }
real F_Schlick(real f0, real cosine) { return F_Schlick(f0, 1.0, cosine); }
real3 F_Transm_Schlick(real3 f0, real f90, real cosine) { return 1 - F_Schlick(f0, f90, cosine); }
real3 F_Transm_Schlick(real3 f0, real cosine) { return 1 - F_Schlick(f0, cosine); }
real F_Transm_Schlick(real f0, real f90, real cosine) { return 1 - F_Schlick(f0, f90, cosine); }
real F_Transm_Schlick(real f0, real cosine) { return 1 - F_Schlick(f0, cosine); }
real F_FresnelDielectric(real ior, real cosine) {
    real g = sqrt(ior * ior + cosine * cosine - 1);
    return 0.5 * Sq((g - cosine) / (g + cosine)) * (1 + Sq((cosine * (g + cosine) - 1) / (cosine * (g - cosine) + 1)));
}
TEMPLATE_2_REAL(IorToFresnel0, inside, outside, return Sq((inside - outside) / (inside + outside)))
real IorToFresnel0(real ior) { return IorToFresnel0(ior, 1.0); }
TEMPLATE_1_REAL(Fresnel0ToIor, f0, return (1 + sqrt(f0)) / (1 - sqrt(f0)))
TEMPLATE_1_REAL(ConvertF0ForAirInterfaceToF0ForClearCoat15, f0,
                return saturate(((0.978946 - 0.283835 * f0) * f0 + 0.326846) * f0 - 0.0256868))

// GGX, with Heitz's height-correlated visibility.
real D_GGXNoPI(real nh, real roughness) { return SafeDiv(Sq(roughness), Sq(1 + nh * nh * (Sq(roughness) - 1))); }
real D_GGX(real nh, real roughness) { return INV_PI * D_GGXNoPI(nh, roughness); }
real G_MaskingSmithGGX(real nv, real roughness) { return 2 / (1 + sqrt(1 + Sq(roughness) * (1 / Sq(nv) - 1))); }
real GetSmithJointGGXPartLambdaV(real nv, real roughness) { return sqrt(lerp(nv * nv, 1, Sq(roughness))); }
real V_SmithJointGGX(real nl, real nv, real roughness, real viewTerm) {
    return 0.5 / max(nl * viewTerm + nv * GetSmithJointGGXPartLambdaV(nl, roughness), REAL_MIN);
}
real V_SmithJointGGX(real nl, real nv, real roughness) {
    return V_SmithJointGGX(nl, nv, roughness, GetSmithJointGGXPartLambdaV(nv, roughness));
}
real V_SmithJointGGXApprox(real nl, real nv, real roughness) { return 0.5 / lerp(2 * nl * nv, nl + nv, roughness); }
real DV_SmithJointGGX(real nh, real nl, real nv, real roughness, real viewTerm) {
    return D_GGX(nh, roughness) * V_SmithJointGGX(nl, nv, roughness, viewTerm);
}
real DV_SmithJointGGX(real nh, real nl, real nv, real roughness) { return D_GGX(nh, roughness) * V_SmithJointGGX(nl, nv, roughness); }

// Anisotropic GGX; rt and rb are the roughness along the tangent and the bitangent.
real D_GGXAnisoNoPI(real th, real bh, real nh, real rt, real rb) {
    return SafeDiv(Sq(rt * rb) * rt * rb, Sq(Length2(real3(rb * th, rt * bh, rt * rb * nh))));
}
real D_GGXAniso(real th, real bh, real nh, real rt, real rb) { return INV_PI * D_GGXAnisoNoPI(th, bh, nh, rt, rb); }
real GetSmithJointGGXAnisoPartLambdaV(real tv, real bv, real nv, real rt, real rb) { return length(real3(rt * tv, rb * bv, nv)); }
real V_SmithJointGGXAniso(real tv, real bv, real nv, real tl, real bl, real nl, real rt, real rb) {
    return 0.5 / max(nl * GetSmithJointGGXAnisoPartLambdaV(tv, bv, nv, rt, rb) +
                     nv * GetSmithJointGGXAnisoPartLambdaV(tl, bl, nl, rt, rb), REAL_MIN);
}
real DV_SmithJointGGXAniso(real th, real bh, real nh, real nv, real tl, real bl, real nl, real rt, real rb, real viewTerm) {
    real lightTerm = GetSmithJointGGXAnisoPartLambdaV(tl, bl, nl, rt, rb);
    return 0.5 * D_GGXAniso(th, bh, nh, rt, rb) / max(nl * viewTerm + nv * lightTerm, REAL_MIN);
}
real DV_SmithJointGGXAniso(real th, real bh, real nh, real tv, real bv, real nv, real tl, real bl, real nl, real rt, real rb) {
    return D_GGXAniso(th, bh, nh, rt, rb) * V_SmithJointGGXAniso(tv, bv, nv, tl, bl, nl, rt, rb);
}
real G_CookTorrance(real nh, real nv, real nl, real hv) { return min(2 * nh * min(nv, nl) / hv, 1); }

// Diffuse. Burley's model has Frostbite's energy normalization.
real LambertNoPI() { return 1; }
real Lambert() { return INV_PI; }
real DisneyDiffuseNoPI(real nv, real nl, real lv, real perceptual) {
    real grazing = 0.5 + perceptual * (1 + lv);
    return F_Schlick(1.0, grazing, nl) * F_Schlick(1.0, grazing, nv) / 1.03571;
}
real DisneyDiffuse(real nv, real nl, real lv, real perceptual) { return INV_PI * DisneyDiffuseNoPI(nv, nl, lv, perceptual); }

// Cloth (Estevez and Kulla) and hair (Kajiya and Kay).
real D_CharlieNoPI(real nh, real roughness) { return (1 + 0.5 / roughness) * PositivePow(1 - nh * nh, 0.5 / roughness); }
real D_Charlie(real nh, real roughness) { return INV_PI * D_CharlieNoPI(nh, roughness); }
real V_Ashikhmin(real nl, real nv) { return 0.25 / (nl + nv - nl * nv); }
real FabricLambertNoPI(real roughness) { return 1 - 0.5 * roughness; }
real FabricLambert(real roughness) { return INV_PI * FabricLambertNoPI(roughness); }
real3 ShiftTangent(real3 tangent, real3 normal, real shift) { return normalize(tangent + shift * normal); }
real3 D_KajiyaKay(real3 tangent, real3 halfway, real exponent) {
    real th = dot(tangent, halfway);
    return saturate(1 + th) * (exponent + 2) * INV_TWO_PI * PositivePow(saturate(1 - th * th), 0.5 * exponent);
}

#endif
