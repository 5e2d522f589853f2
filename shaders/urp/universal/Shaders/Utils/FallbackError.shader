// The Fallback that shaders derived from URP's own name. It draws magenta.
Shader "Hidden/Universal Render Pipeline/FallbackError" {
    SubShader {
        Tags { "RenderPipeline" = "UniversalPipeline" }
        Pass {
            HLSLPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "../../ShaderLibrary/Core.hlsl"
            float4 vert(float3 positionOS : POSITION) : SV_POSITION { return TransformObjectToHClip(positionOS); }
            half4 frag() : SV_Target { return half4(1, 0, 1, 1); }
            ENDHLSL
        }
    }
}
