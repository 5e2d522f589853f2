// Copies _BlitTexture to the target.
Shader "Hidden/Universal Render Pipeline/Blit" {
    SubShader {
        Tags { "RenderPipeline" = "UniversalPipeline" }
        Pass {
            Name "Blit"
            Cull Off ZTest Always ZWrite Off
            HLSLPROGRAM
            #pragma vertex Vert
            #pragma fragment FragBilinear
            #include "../../../core/Runtime/Utilities/Blit.hlsl"
            ENDHLSL
        }
    }
}
