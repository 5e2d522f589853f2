// A Lambert surface with Blinn-Phong highlights.
Shader "Universal Render Pipeline/Simple Lit" {
    Properties {
        [Enum(Opaque, 0, Transparent, 1)] _Surface ("Surface Type", Float) = 0
        [Enum(Alpha, 0, Premultiply, 1, Additive, 2, Multiply, 3)] _Blend ("Blending Mode", Float) = 0
        [Enum(Both, 0, Back, 1, Front, 2)] _Cull ("Render Face", Float) = 2
        [ToggleUI] _AlphaClip ("Alpha Clipping", Float) = 0
        _Cutoff ("Threshold", Range(0, 1)) = 0.5
        [MainTexture] _BaseMap ("Base Map", 2D) = "white" {}
        [MainColor] _BaseColor ("Base Color", Color) = (1, 1, 1, 1)
        _SpecColor ("Specular", Color) = (0.5, 0.5, 0.5, 0.5)
        [NoScaleOffset] _SpecGlossMap ("Specular Map", 2D) = "white" {}
        _Smoothness ("Smoothness", Range(0, 1)) = 0.5
        [Enum(Specular Alpha, 0, Albedo Alpha, 1)] _SmoothnessSource ("Smoothness Source", Float) = 0
        [Enum(On, 0, Off, 1)] _SpecularHighlights ("Specular Highlights", Float) = 1
        [NoScaleOffset] [Normal] _BumpMap ("Normal Map", 2D) = "bump" {}
        [HDR] _EmissionColor ("Emission Color", Color) = (0, 0, 0, 1)
        [NoScaleOffset] _EmissionMap ("Emission Map", 2D) = "white" {}
        [ToggleUI] _ReceiveShadows ("Receive Shadows", Float) = 1
        [ToggleUI] _BlendModePreserveSpecular ("Preserve Specular Lighting", Float) = 1
        _QueueOffset ("Sorting Priority", Float) = 0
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
            Name "ForwardLit"
            Tags { "LightMode" = "UniversalForward" "ShadelabLightTiles" = "True" }
            Blend [_SrcBlend] [_DstBlend], [_SrcBlendAlpha] [_DstBlendAlpha]
            ZWrite [_ZWrite]
            AlphaToMask [_AlphaToMask]
            HLSLPROGRAM
            #pragma vertex LitPassVertexSimple
            #pragma fragment LitPassFragmentSimple
            #include_with_pragmas "SurfaceKeywords.hlsl"
            #include_with_pragmas "LightingKeywords.hlsl"
            #pragma shader_feature_local _NORMALMAP
            #pragma shader_feature_local _EMISSION
            #pragma shader_feature_local _ _SPECGLOSSMAP _SPECULAR_COLOR
            #pragma shader_feature_local _GLOSSINESS_FROM_BASE_ALPHA
            #include "SimpleLitInput.hlsl"
            #include "SimpleLitForwardPass.hlsl"
            ENDHLSL
        }
        Pass {
            Name "ShadowCaster"
            Tags { "LightMode" = "ShadowCaster" }
            ColorMask 0
            HLSLPROGRAM
            #pragma vertex ShadowPassVertex
            #pragma fragment ShadowPassFragment
            #pragma shader_feature_local _ALPHATEST_ON
            #pragma shader_feature_local _GLOSSINESS_FROM_BASE_ALPHA
            #pragma multi_compile_vertex _ _CASTING_PUNCTUAL_LIGHT_SHADOW
            #include "SimpleLitInput.hlsl"
            #include "ShadowCasterPass.hlsl"
            ENDHLSL
        }
        Pass {
            Name "DepthOnly"
            Tags { "LightMode" = "DepthOnly" }
            ColorMask R
            HLSLPROGRAM
            #pragma vertex DepthOnlyVertex
            #pragma fragment DepthOnlyFragment
            #pragma shader_feature_local _ALPHATEST_ON
            #pragma shader_feature_local _GLOSSINESS_FROM_BASE_ALPHA
            #include "SimpleLitInput.hlsl"
            #include "DepthOnlyPass.hlsl"
            ENDHLSL
        }
        Pass {
            Name "DepthNormals"
            Tags { "LightMode" = "DepthNormals" }
            HLSLPROGRAM
            #pragma vertex DepthNormalsVertex
            #pragma fragment DepthNormalsFragment
            #pragma shader_feature_local _ALPHATEST_ON
            #pragma shader_feature_local _NORMALMAP
            #include "SimpleLitInput.hlsl"
            #include "SimpleLitDepthNormalsPass.hlsl"
            ENDHLSL
        }
        Pass {
            Name "Meta"
            Tags { "LightMode" = "Meta" }
            Cull Off
            HLSLPROGRAM
            #pragma vertex UniversalVertexMeta
            #pragma fragment UniversalFragmentMetaSimple
            #pragma shader_feature_local _EMISSION
            #include "SimpleLitInput.hlsl"
            #include "SimpleLitMetaPass.hlsl"
            ENDHLSL
        }
        Pass {
            Name "Universal2D"
            Tags { "LightMode" = "Universal2D" }
            Blend [_SrcBlend] [_DstBlend]
            ZWrite [_ZWrite]
            HLSLPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include_with_pragmas "SurfaceKeywords.hlsl"
            #include "SimpleLitInput.hlsl"
            #include "Utils/Universal2D.hlsl"
            ENDHLSL
        }
    }
    CustomEditor "UnityEditor.Rendering.Universal.ShaderGUI.SimpleLitShader"
}
