// Lights the G-buffer with the Standard BRDF. The engine sets the render state of both passes.
Shader "Hidden/Internal-DeferredShading" {
    SubShader {
        CGINCLUDE
        #pragma target 3.0
        #pragma vertex vert_deferred
        #include "UnityCG.cginc"
        #include "UnityDeferredLibrary.cginc"
        ENDCG
        Pass {
            Name "Light"
            CGPROGRAM
            #pragma fragment addLight
            #pragma multi_compile_lightpass
            #pragma multi_compile _ UNITY_HDR_ON
            #include "../shared/GBufferShading.cginc"

            float4 addLight(unity_v2f_deferred pixel) : SV_Target {
                float3 world;
                float2 screen;
                float attenuation, fadeDistance;
                UnityLight light = (UnityLight)0;
                UnityDeferredCalculateLightParams(pixel, world, screen, light.dir, attenuation, fadeDistance);
                light.color = _LightColor.rgb * attenuation;
                return encodeLight(shadeSurface(loadSurface(pixel.pos.xy), world, light, (UnityIndirect)0));
            }
            ENDCG
        }
        Pass {
            Name "Decode"
            CGPROGRAM
            #pragma fragment decodeLight
            Texture2D _LightBuffer;

            // The buffer holds exp2(-light), which may have been rounded to 0.
            float4 decodeLight(unity_v2f_deferred pixel) : SV_Target {
                return float4(-log2(max(_LightBuffer.Load(int3(pixel.pos.xy, 0)).rgb, 1e-4)), 1);
            }
            ENDCG
        }
    }
}
