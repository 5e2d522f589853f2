// Normals and numbers packed into texture channels.
#ifndef UNITY_PACKING_INCLUDED
#define UNITY_PACKING_INCLUDED

// Normal maps. `scale` multiplies x and y after z has been reconstructed.
real3 UnpackNormalRGBNoScale(real4 texel) { return 2 * texel.rgb - 1; }
real3 UnpackNormalRGB(real4 texel, real scale = 1) { return UnpackNormalRGBNoScale(texel) * real3(scale, scale, 1); }
real3 UnpackNormalAG(real4 texel, real scale = 1) {
    real3 normal = shadelab_CompleteNormal(2 * texel.ag - 1);
    return real3(scale * normal.xy, max(normal.z, 1e-16));
}
real3 UnpackNormalmapRGorAG(real4 texel, real scale = 1) { return UnpackNormalAG(real4(texel.rgb, texel.r * texel.a), scale); }
SHADELAB_WEAK real3 UnpackNormalMapRGorAG(real4 texel, real scale = 1) { return UnpackNormalmapRGorAG(texel, scale); }
real3 UnpackNormalScale(real4 texel, real scale) { return UnpackNormalmapRGorAG(texel, scale); }
real3 UnpackNormal(real4 texel) { return UnpackNormalmapRGorAG(texel); }

// Octahedral encodings, from -1 to 1 (Cigolle et al. 2014). Folding reflects the lower half outward.
float2 shadelab_FoldOctahedron(float2 v, float amount) { return v + (v >= 0 ? amount : -amount); }
float2 PackNormalOctQuadEncode(float3 normal) {
    float3 projected = normal / max(dot(abs(normal), 1), 1e-6);
    return shadelab_FoldOctahedron(projected.xy, saturate(-projected.z));
}
float3 UnpackNormalOctQuadEncode(float2 encoded) {
    float z = 1 - abs(encoded.x) - abs(encoded.y);
    return normalize(float3(shadelab_FoldOctahedron(encoded, min(z, 0)), z));
}
real2 PackNormalHemiOctEncode(real3 normal) { return (normal.x + real2(normal.y, -normal.y)) / dot(abs(normal), 1); }
real3 UnpackNormalHemiOctEncode(real2 encoded) {
    real2 xy = 0.5 * (encoded.x + real2(encoded.y, -encoded.y));
    return normalize(real3(xy, 1 - abs(xy.x) - abs(xy.y)));
}
real2 PackNormalOctRectEncode(real3 normal) {
    real3 projected = normal / dot(abs(normal), 1);
    return real2(CopySign(saturate(0.5 * (1 - projected.x + projected.y)), projected.z), projected.x + projected.y);
}
real3 UnpackNormalOctRectEncode(real2 encoded) {
    real x = 0.5 + 0.5 * encoded.y - abs(encoded.x), y = encoded.y - x;
    return normalize(real3(x, y, CopySign(max(1 - abs(x) - abs(y), REAL_EPS), encoded.x)));
}
real3 PackNormalMaxComponent(real3 normal) { return 0.5 + 0.5 * normal / Max3(abs(normal.x), abs(normal.y), abs(normal.z)); }
real3 UnpackNormalMaxComponent(real3 encoded) { return normalize(2 * encoded - 1); }

// Integers as fractions of their largest value.
real PackInt(uint value, uint bitCount) { return saturate(value / real((1u << bitCount) - 1u)); }
uint UnpackInt(real fraction, uint bitCount) { return uint(fraction * ((1u << bitCount) - 1u) + 0.5); }
real PackByte(uint value) { return PackInt(value, 8); }
uint UnpackByte(real fraction) { return UnpackInt(fraction, 8); }
real PackShort(uint value) { return PackInt(value, 16); }
uint UnpackShort(real fraction) { return UnpackInt(fraction, 16); }
uint PackFloatToUInt(real fraction, uint offset, uint bitCount) { return UnpackInt(fraction, bitCount) << offset; }
real UnpackUIntToFloat(uint bits, uint offset, uint bitCount) { return PackInt(BitFieldExtract(bits, offset, bitCount), bitCount); }
float4 UnpackFromR8G8B8A8(uint bits) { return ((bits >> uint4(0, 8, 16, 24)) & 255u) / 255.0; }
real2 PackFloatToR8G8(real fraction) { return ((UnpackShort(fraction) >> uint2(0, 8)) & 255u) / 255.0; }
real UnpackFloatFromR8G8(real2 texel) { return PackShort(UnpackByte(texel.x) + 256u * UnpackByte(texel.y)); }

// Two 12-bit fractions in three bytes; the third holds both high nibbles.
float3 PackFloat2To888(float2 fractions) {
    uint2 values = uint2(fractions * 4095.5), high = values >> 8;
    return uint3(values & 255u, high.x + 16u * high.y) / 255.0;
}
float2 Unpack888ToFloat2(float3 texel) {
    uint3 bytes = uint3(texel * 255.5);
    return (bytes.xy + 256u * uint2(bytes.z & 15u, bytes.z >> 4)) / 4095.0;
}

#endif
