// Part of Nodes.hlsl: nodes that sample a texture.

float4 Graph_UnpackTangent(float4 texel) { return float4(UnpackNormal(texel), texel.a); }
float4 Graph_UnpackObject(float4 texel) { return float4(texel.rgb * 2 - 1, texel.a); }

UnityTexture2D Graph_RemoveTransform(UnityTexture2D map) {
    map.scaleTranslate = float4(1, 1, 0, 0);
    return map;
}

float Graph_ComputeMipLevel(UnityTexture2D map, float2 uv) {
    float2 texel = map.GetTransformedUV(uv) * map.texelSize.zw;
    return log2(max(length(ddx(texel)), length(ddy(texel))));
}

float Graph_ComputeClampedMipLevel(UnityTexture2D map, float2 uv) {
    return clamp(Graph_ComputeMipLevel(map, uv), 0, floor(log2(max(map.texelSize.z, map.texelSize.w))));
}

// The red channel of the four texels of a bilinear sample, counterclockwise from the top left in Direct3D's order.
float4 Graph_Gather(UnityTexture2D map, SamplerState state, float2 uv, float2 offset) {
    float2 texel = floor(map.GetTransformedUV(uv) * map.texelSize.zw - 0.5) + trunc(offset) + 0.5;
    float4 corners = float4(texel, texel + 1) * map.texelSize.xyxy;
    return float4(map.tex.SampleLevel(state, corners.xw, 0).r, map.tex.SampleLevel(state, corners.zw, 0).r,
                  map.tex.SampleLevel(state, corners.zy, 0).r, map.tex.SampleLevel(state, corners.xy, 0).r);
}

float3 Graph_GetNormalFromTexture(UnityTexture2D map, SamplerState state, float2 uv, float offset, float strength) {
    uv = map.GetTransformedUV(uv);
    float2 delta = float2(offset * offset * offset / 10, 0);
    float2 neighbors = float2(map.tex.Sample(state, uv + delta.xy).r, map.tex.Sample(state, uv + delta.yx).r);
    return normalize(float3((map.tex.Sample(state, uv).r - neighbors) * strength, 1));
}

// 158 is the largest exponent for which the weights of a diagonal normal do not underflow.
float3 Graph_GetTriplanarWeights(float3 normal, float sharpness) {
    float3 weights = pow(max(abs(normal), 1.192092896e-7), min(sharpness, 158));
    return weights / dot(weights, 1);
}

float4 Graph_Triplanar(UnityTexture2D map, SamplerState state, float3 p, float3 normal, float sharpness) {
    float3 weights = Graph_GetTriplanarWeights(normal, sharpness);
    return map.tex.Sample(state, p.zy) * weights.x + map.tex.Sample(state, p.xz) * weights.y +
           map.tex.Sample(state, p.xy) * weights.z;
}

// A whiteout blend of one projection's normal with the surface's, whose z is along the projection's axis.
float3 Graph_BlendProjectedNormal(float4 texel, float3 normal) {
    float3 detail = UnpackNormal(texel);
    return float3(normal.xy + detail.xy, normal.z * abs(detail.z));
}

float3 Graph_TriplanarNormal(UnityTexture2D map, SamplerState state, float3 p, float3 normal, float sharpness) {
    float3 weights = Graph_GetTriplanarWeights(normal, sharpness);
    return Graph_BlendProjectedNormal(map.tex.Sample(state, p.zy), normal.zyx).zyx * weights.x +
           Graph_BlendProjectedNormal(map.tex.Sample(state, p.xz), normal.xzy).xzy * weights.y +
           Graph_BlendProjectedNormal(map.tex.Sample(state, p.xy), normal).xyz * weights.z;
}

// `amplitude` is in centimeters.
float2 Graph_ParallaxMapping(GraphInputs IN, UnityTexture2D map, SamplerState state, int channel, float amplitude, float2 uv) {
    uv = map.GetTransformedUV(uv);
    float3 view = normalize(Graph_GetTangentViewDirection(IN));
    return uv + (map.tex.Sample(state, uv)[channel] - 0.5) * amplitude / 100 * view.xy / (view.z + 0.42);
}

// Marches down from height 1 until the ray is under the surface, then refines by the secant method.
// Returns the UV, and in z the depth offset.
float3 Graph_ParallaxOcclusion(GraphInputs IN, UnityTexture2D map, SamplerState state, int channel, float amplitude,
                               int stepCount, float2 uv, float mip, float fadeMip, float2 tiling, float2 offset,
                               float2 primitiveSize) {
    float3 view = Graph_GetTangentViewDirection(IN) / Graph_GetObjectScale().xzy;
    float maxHeight = amplitude / 50 / dot(abs(tiling), 1);
    float2 ray = -view.xy / view.z * maxHeight * tiling / primitiveSize;
    uv = map.GetTransformedUV(uv * tiling + offset);
    stepCount = clamp(stepCount, 1, 256);
    // Each is a depth along the ray, and the ray's clearance above the surface there.
    float2 below = float2(0, 1 - map.tex.SampleLevel(state, uv, mip)[channel]);
    float2 above = below;
    for (int i = 1; i <= stepCount + 1 && below.y >= 0; i++) {
        above = below;
        below.x = (float)i / stepCount;
        below.y = 1 - below.x - map.tex.SampleLevel(state, uv + ray * below.x, mip)[channel];
    }
    float2 hit = float2(0, 1);
    for (int j = 0; j < 3 && abs(hit.y) > 0.01; j++) {
        hit.x = lerp(above.x, below.x, above.y / max(above.y - below.y, 1e-20));
        hit.y = 1 - hit.x - map.tex.SampleLevel(state, uv + ray * hit.x, mip)[channel];
        above = hit.y < 0 ? above : hit;
        below = hit.y < 0 ? hit : below;
    }
    return float3(uv + ray * hit.x * (1 - saturate(mip - fadeMip)), maxHeight * (hit.x + hit.y) / max(view.z, 0.0001));
}
