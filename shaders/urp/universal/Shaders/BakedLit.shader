// A surface that only lightmaps and light probes illuminate.
Shader "Universal Render Pipeline/Baked Lit" {
    Properties {
        [Enum(Opaque, 0, Transparent, 1)] _Surface ("Surface Type", Float) = 0
        [Enum(Alpha, 0, Premultiply, 1, Additive, 2, Multiply, 3)] _Blend ("Blending Mode", Float) = 0
        [Enum(Both, 0, Back, 1, Front, 2)] _Cull ("Render Face", Float) = 2
        [ToggleUI] _AlphaClip ("Alpha Clipping", Float) = 0
        _Cutoff ("Threshold", Range(0, 1)) = 0.5
        [MainTexture] _BaseMap ("Base Map", 2D) = "white" {}
        [MainColor] _BaseColor ("Base Color", Color) = (1, 1, 1, 1)
        [NoScaleOffset] [Normal] _BumpMap ("Normal Map", 2D) = "bump" {}
        _QueueOffset ("Sorting Priority", Float) = 0
        [HideInInspector] _BlendOp ("", Float) = 0
        [HideInInspector] _SrcBlend ("", Float) = 1
        [HideInInspector] _DstBlend ("", Float) = 0
        [HideInInspector] _SrcBlendAlpha ("", Float) = 1
        [HideInInspector] _DstBlendAlpha ("", Float) = 0
        [HideInInspector] _ZWrite ("", Float) = 1
        [HideInInspector] _AlphaToMask ("", Float) = 0
    }
    SubShader {
        Tags { "RenderPipeline" = "UniversalPipeline" "RenderType" = "Opaque" }
        Cull [_Cull]
        Pass {
            Name "BakedLit"
            Tags { "LightMode" = "UniversalForwardOnly" }
            BlendOp [_BlendOp]
            Blend [_SrcBlend] [_DstBlend], [_SrcBlendAlpha] [_DstBlendAlpha]
            ZWrite [_ZWrite]
            AlphaToMask [_AlphaToMask]
            HLSLPROGRAM
            #pragma vertex BakedLitForwardPassVertex
            #pragma fragment BakedLitForwardPassFragment
            #include_with_pragmas "SurfaceKeywords.hlsl"
            #pragma shader_feature_local _NORMALMAP
            #pragma multi_compile _ LIGHTMAP_ON
            #pragma multi_compile _ DIRLIGHTMAP_COMBINED
            #include "BakedLitInput.hlsl"
            #include "BakedLitForwardPass.hlsl"
            ENDHLSL
        }
        UsePass "Universal Render Pipeline/Unlit/DepthOnly"
        UsePass "Universal Render Pipeline/Unlit/DepthNormalsOnly"
        UsePass "Universal Render Pipeline/Unlit/Meta"
        Pass {
            Name "Universal2D"
            Tags { "LightMode" = "Universal2D" }
            Blend [_SrcBlend] [_DstBlend]
            ZWrite [_ZWrite]
            HLSLPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include_with_pragmas "SurfaceKeywords.hlsl"
            #include "BakedLitInput.hlsl"
            #include "Utils/Universal2D.hlsl"
            ENDHLSL
        }
    }
    CustomEditor "UnityEditor.Rendering.Universal.ShaderGUI.BakedLitShader"
}
