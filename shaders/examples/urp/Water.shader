// Refracts the opaque texture, and tints it by the depth of the water, for the Universal Render Pipeline.
Shader "Examples/URP/Water" {
    Properties {
        _DeepColor ("Deep Color", Color) = (0.05, 0.35, 0.5, 1)
        _Density ("Density", Range(0, 10)) = 1.2
    }
    SubShader {
        Tags { "RenderPipeline" = "UniversalPipeline" "Queue" = "Transparent" }
        Pass {
            ZWrite Off
            HLSLPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/DeclareDepthTexture.hlsl"
            #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/DeclareOpaqueTexture.hlsl"

            CBUFFER_START(UnityPerMaterial)
                half4 _DeepColor;
                float _Density;
            CBUFFER_END

            struct Varyings {
                float4 positionCS : SV_POSITION;
                float3 positionWS : TEXCOORD0;
            };

            Varyings vert(float3 position : POSITION) {
                Varyings output;
                output.positionWS = TransformObjectToWorld(position);
                output.positionCS = TransformWorldToHClip(output.positionWS);
                return output;
            }

            half4 frag(Varyings input) : SV_Target {
                float2 uv = GetNormalizedScreenSpaceUV(input.positionCS);
                float thickness = LinearEyeDepth(SampleSceneDepth(uv), _ZBufferParams) - LinearEyeDepth(input.positionWS, UNITY_MATRIX_V);
                float2 ripple = 0.004 * saturate(thickness) * sin(14 * input.positionWS.zx + _Time.y);
                half3 color = lerp(_DeepColor.rgb, SampleSceneColor(uv + ripple), exp(-_Density * thickness));
                half foam = 1 - smoothstep(0.03, 0.08, thickness);
                return half4(lerp(color, 1, 0.7 * foam), 1);
            }
            ENDHLSL
        }
    }
}
