// The main light's shadow at each pixel of the depth texture. LWRP's receivers read it if there are cascades.
Shader "Hidden/Shadelab/ScreenSpaceShadows" {
    SubShader {
        Tags { "RenderPipeline" = "UniversalPipeline" }
        Cull Off ZTest Always ZWrite Off
        Pass {
            HLSLPROGRAM
            #pragma vertex Vert
            #pragma fragment Resolve
            #pragma multi_compile _ _SHADOWS_SOFT
            #define _MAIN_LIGHT_SHADOWS_CASCADE
            #include "../universal/ShaderLibrary/Shadows.hlsl"
            #include "../universal/ShaderLibrary/DeclareDepthTexture.hlsl"
            #include "../core/Runtime/Utilities/Blit.hlsl"

            float4 Resolve(Varyings input) : SV_Target {
                float depth = SampleSceneDepth(input.texcoord);
            #if !UNITY_REVERSED_Z
                depth = 2 * depth - 1;
            #endif
                return MainLightRealtimeShadow(TransformWorldToShadowCoord(ComputeWorldSpacePosition(input.texcoord, depth, UNITY_MATRIX_I_VP)));
            }
            ENDHLSL
        }
    }
}
