// Two-band toon lighting with an outline, for the Universal Render Pipeline.
Shader "Examples/URP/Toon" {
    Properties {
        _BaseColor ("Base Color", Color) = (1, 0.55, 0.3, 1)
        _OutlineWidth ("Outline Width", Range(0, 0.1)) = 0.015
    }
    SubShader {
        Tags { "RenderPipeline" = "UniversalPipeline" }
        HLSLINCLUDE
        #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Lighting.hlsl"
        CBUFFER_START(UnityPerMaterial)
            half4 _BaseColor;
            float _OutlineWidth;
        CBUFFER_END
        ENDHLSL

        // URP draws one pass of each LightMode, so the outline needs a tag of its own.
        Pass {
            Tags { "LightMode" = "SRPDefaultUnlit" }
            Cull Front
            HLSLPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            float4 vert(float3 position : POSITION, float3 normal : NORMAL) : SV_POSITION {
                return TransformObjectToHClip(position + normal * _OutlineWidth);
            }
            half4 frag() : SV_Target { return half4(0, 0, 0, 1); }
            ENDHLSL
        }

        Pass {
            Tags { "LightMode" = "UniversalForward" }
            HLSLPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma multi_compile _ _MAIN_LIGHT_SHADOWS _MAIN_LIGHT_SHADOWS_CASCADE
            #pragma multi_compile _ _ADDITIONAL_LIGHTS

            struct Varyings {
                float4 positionCS : SV_POSITION;
                float3 positionWS : TEXCOORD0;
                float3 normalWS : TEXCOORD1;
            };

            Varyings vert(float3 position : POSITION, float3 normal : NORMAL) {
                Varyings output;
                output.positionWS = TransformObjectToWorld(position);
                output.positionCS = TransformWorldToHClip(output.positionWS);
                output.normalWS = TransformObjectToWorldNormal(normal);
                return output;
            }

            half3 ShadeBand(Light light, float3 normal) {
                return light.color * light.distanceAttenuation * smoothstep(0.28, 0.32, dot(normal, light.direction) * light.shadowAttenuation);
            }

            // One pass sums all lights.
            half4 frag(Varyings input) : SV_Target {
                float3 normal = normalize(input.normalWS);
                half3 total = SampleSH(normal) + ShadeBand(GetMainLight(TransformWorldToShadowCoord(input.positionWS)), normal);
            #ifdef _ADDITIONAL_LIGHTS
                for (int i = 0; i < GetAdditionalLightsCount(); i++) total += ShadeBand(GetAdditionalLight(i, input.positionWS), normal);
            #endif
                return half4(total * _BaseColor.rgb, 1);
            }
            ENDHLSL
        }

        UsePass "Universal Render Pipeline/Lit/ShadowCaster"
    }
}
