// Accumulates one light of legacy deferred lighting: Lambert in rgb, and the luminance of a
// Blinn-Phong highlight in alpha. The engine sets the render state.
Shader "Hidden/Internal-PrePassLighting" {
    SubShader {
        Pass {
            CGPROGRAM
            #pragma target 3.0
            #pragma vertex vert_deferred
            #pragma fragment addLight
            #pragma multi_compile_lightpass
            #pragma multi_compile _ UNITY_HDR_ON
            #include "UnityCG.cginc"
            #include "UnityDeferredLibrary.cginc"

            Texture2D _CameraNormalsTexture;

            float4 addLight(unity_v2f_deferred pixel) : SV_Target {
                float3 world, toLight;
                float2 screen;
                float attenuation, fadeDistance;
                UnityDeferredCalculateLightParams(pixel, world, screen, toLight, attenuation, fadeDistance);
                float4 stored = _CameraNormalsTexture.Load(int3(pixel.pos.xy, 0));
                float3 normal = normalize(2 * stored.xyz - 1);
                float3 halfway = normalize(toLight + normalize(_WorldSpaceCameraPos - world));
                float highlight = pow(max(dot(normal, halfway), 1e-6), 128 * stored.a);
                float4 light = float4(_LightColor.rgb * (attenuation * max(dot(normal, toLight), 0)),
                                      Luminance(_LightColor.rgb) * saturate(attenuation) * highlight);
                #ifdef UNITY_HDR_ON
                return light;
                #else
                return exp2(-light);
                #endif
            }
            ENDCG
        }
    }
}
