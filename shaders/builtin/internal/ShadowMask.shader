// Tests each pixel of the camera's depth texture against a directional light's cascades, which
// arrive as _MainTex. The result is the _ShadowMapTexture that SHADOWS_SCREEN variants read.
// A software driver reloads each uniform for every few pixels, so the fragment stage reads none.
Shader "Hidden/Shadelab/ShadowMask" {
    SubShader {
        Pass {
            // The quad lies in the far plane, so this skips the sky.
            ZTest Greater ZWrite Off Cull Off
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma multi_compile _ SHADOWS_SOFT

            Texture2D _CameraDepthTexture;
            Texture2D _MainTex;
            SamplerComparisonState sampler_MainTex;
            float4 _MainTex_TexelSize;
            float shadelab_HasSolidCasters;

            // Positions are in light space: relative to the camera, along the axes of the shadow maps.
            // In each flat vector, a component belongs to one cascade.
            struct Fragment {
                float4 position : SV_POSITION;
                float4 farPoint : TEXCOORD0; // homogeneous: farPoint + depth * toNear is the pixel's position
                nointerpolation float4 toNear : TEXCOORD1;
                nointerpolation float4 centers[3] : TEXCOORD2;
                nointerpolation float4 squaredRadii : TEXCOORD5;
                nointerpolation float4 scales[3] : TEXCOORD6;
                nointerpolation float4 offsets[3] : TEXCOORD9;
                nointerpolation float4 texelSize : TEXCOORD12;
                nointerpolation float2 options : TEXCOORD13; // the minimum visibility, and shadelab_HasSolidCasters
            };

            float4 clipToLight(float3x3 rotation, float4 clipPos) {
                float4 view = mul(unity_CameraInvProjection, clipPos);
                return float4(mul(rotation, mul((float3x3)unity_CameraToWorld, view.xyz * float3(1, 1, -1))), view.w);
            }

            Fragment vert(float4 position : POSITION) {
                Fragment o;
                o.position = UnityObjectToClipPos(position);
                #if UNITY_REVERSED_Z
                o.position.z = 0;
                #else
                o.position.z = o.position.w;
                #endif
                float3x3 first = (float3x3)unity_WorldToShadow[0];
                float3x3 rotation = float3x3(normalize(first[0]), normalize(first[1]), normalize(first[2]));
                o.farPoint = clipToLight(rotation, float4(position.xy * 2 - 1, 1, 1));
                o.toNear = clipToLight(rotation, float4(0, 0, -2, 0));
                float4x3 centers, scales, offsets;
                for (int i = 0; i < 4; i++) {
                    float4x4 toShadow = unity_WorldToShadow[i];
                    centers[i] = mul(rotation, unity_ShadowSplitSpheres[i].xyz - _WorldSpaceCameraPos);
                    scales[i] = float3(length(toShadow[0].xyz), length(toShadow[1].xyz), length(toShadow[2].xyz));
                    offsets[i] = mul(toShadow, float4(_WorldSpaceCameraPos, 1)).xyz;
                }
                for (int axis = 0; axis < 3; axis++) {
                    o.centers[axis] = transpose(centers)[axis];
                    o.scales[axis] = transpose(scales)[axis];
                    o.offsets[axis] = transpose(offsets)[axis];
                }
                o.squaredRadii = unity_ShadowSplitSqRadii;
                o.texelSize = _MainTex_TexelSize;
                o.options = float2(_LightShadowData.x, shadelab_HasSolidCasters);
                return o;
            }

            // The fraction of a tent seven texels wide that lies before each offset from its peak.
            float4 integrateTent(float4 offsets) {
                float4 x = clamp(offsets / 3.5, -1, 1);
                return 0.5 + x - 0.5 * x * abs(x);
            }

            // The tent covers eight texels. One bilinear tap reads each pair, in the right proportion.
            void computeTentTaps(float texel, out float4 centers, out float4 weights) {
                float4 starts = floor(texel + 0.5) + float4(-4, -2, 0, 2);
                float4 before = integrateTent(starts - texel);
                float4 middle = integrateTent(starts + 1 - texel);
                weights = float4(before.yzw, 1) - before;
                centers = starts + 1.5 - (middle - before) / max(weights, 1e-6);
            }

            float sampleShadow(float u, float v, float depth) {
                return _MainTex.SampleCmpLevelZero(sampler_MainTex, float2(u, v), depth);
            }

            float4 sampleFour(float4 u, float4 v, float depth) {
                return float4(sampleShadow(u.x, v.x, depth), sampleShadow(u.y, v.y, depth),
                              sampleShadow(u.z, v.z, depth), sampleShadow(u.w, v.w, depth));
            }

            // Each iteration takes one of the 4 by 4 taps in each row. The first two iterations take the
            // diagonals, which any shadow edge through the tent crosses, so only a penumbra needs more,
            // unless casters have holes that can fall between the diagonals.
            // A software driver runs both sides of a branch, but it does leave a loop early.
            float filterShadow(float3 coordinates, float4 texelSize, bool isSolid) {
                float4 u, v, uWeights, vWeights;
                computeTentTaps(coordinates.x * texelSize.z, u, uWeights);
                computeTentTaps(coordinates.y * texelSize.w, v, vWeights);
                u *= texelSize.x;
                v *= texelSize.y;
                float sum = 0, unweightedSum = 0;
                int i = 0;
                bool isUniform;
                do {
                    float4 taps = sampleFour(u, v, coordinates.z);
                    sum += dot(taps, uWeights * vWeights);
                    unweightedSum += dot(taps, 1);
                    isUniform = isSolid && i == 1 && (unweightedSum == 0 || unweightedSum == 8);
                    u = i == 1 ? u.yxwz : u.wzyx;
                    uWeights = i == 1 ? uWeights.yxwz : uWeights.wzyx;
                } while (++i < 4 && !isUniform);
                return isUniform ? unweightedSum / 8 : sum;
            }

            float4 frag(Fragment i) : SV_Target {
                float depth = _CameraDepthTexture.Load(int3(i.position.xy, 0)).r;
                #if !UNITY_REVERSED_Z
                depth = 1 - depth;
                #endif
                float4 homogeneous = i.farPoint + depth * i.toNear;
                float3 position = homogeneous.xyz / homogeneous.w;
                float4 x = position.x - i.centers[0], y = position.y - i.centers[1], z = position.z - i.centers[2];
                // The first cascade whose sphere contains the position is selected.
                bool4 isInside = x * x + y * y + z * z < i.squaredRadii;
                #define SELECT(values) (isInside.x ? values.x : isInside.y ? values.y : isInside.z ? values.z : values.w)
                float3 coordinates = position * float3(SELECT(i.scales[0]), SELECT(i.scales[1]), SELECT(i.scales[2])) +
                                     float3(SELECT(i.offsets[0]), SELECT(i.offsets[1]), SELECT(i.offsets[2]));
                #ifdef SHADOWS_SOFT
                float visibility = filterShadow(coordinates, i.texelSize, i.options.y != 0);
                #else
                float visibility = sampleShadow(coordinates.x, coordinates.y, coordinates.z);
                #endif
                return any(isInside) ? lerp(i.options.x, 1, visibility) : 1;
            }
            ENDCG
        }
    }
}
