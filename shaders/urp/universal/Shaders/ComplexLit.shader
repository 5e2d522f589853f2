// Lit with a clear coat.
Shader "Universal Render Pipeline/Complex Lit" {
    Properties {
        [Enum(Specular, 0, Metallic, 1)] _WorkflowMode ("Workflow Mode", Float) = 1
        [Enum(Opaque, 0, Transparent, 1)] _Surface ("Surface Type", Float) = 0
        [Enum(Alpha, 0, Premultiply, 1, Additive, 2, Multiply, 3)] _Blend ("Blending Mode", Float) = 0
        [Enum(Both, 0, Back, 1, Front, 2)] _Cull ("Render Face", Float) = 2
        [ToggleUI] _AlphaClip ("Alpha Clipping", Float) = 0
        _Cutoff ("Threshold", Range(0, 1)) = 0.5
        [MainTexture] _BaseMap ("Base Map", 2D) = "white" {}
        [MainColor] _BaseColor ("Base Color", Color) = (1, 1, 1, 1)
        _Metallic ("Metallic", Range(0, 1)) = 0
        [NoScaleOffset] _MetallicGlossMap ("Metallic Map", 2D) = "white" {}
        _Smoothness ("Smoothness", Range(0, 1)) = 0.5
        [Enum(Metallic Alpha, 0, Albedo Alpha, 1)] _SmoothnessTextureChannel ("Smoothness Source", Float) = 0
        _SpecColor ("Specular", Color) = (0.2, 0.2, 0.2, 1)
        [NoScaleOffset] _SpecGlossMap ("Specular Map", 2D) = "white" {}
        [NoScaleOffset] [Normal] _BumpMap ("Normal Map", 2D) = "bump" {}
        _BumpScale ("Normal Scale", Float) = 1
        [NoScaleOffset] _ParallaxMap ("Height Map", 2D) = "black" {}
        _Parallax ("Height Scale", Range(0.005, 0.08)) = 0.005
        [NoScaleOffset] _OcclusionMap ("Occlusion Map", 2D) = "white" {}
        _OcclusionStrength ("Occlusion Strength", Range(0, 1)) = 1
        [HDR] _EmissionColor ("Emission Color", Color) = (0, 0, 0, 1)
        [NoScaleOffset] _EmissionMap ("Emission Map", 2D) = "white" {}
        [NoScaleOffset] _DetailMask ("Detail Mask", 2D) = "white" {}
        _DetailAlbedoMap ("Detail Base Map", 2D) = "linearGrey" {}
        _DetailAlbedoMapScale ("Detail Base Scale", Range(0, 2)) = 1
        [NoScaleOffset] [Normal] _DetailNormalMap ("Detail Normal Map", 2D) = "bump" {}
        _DetailNormalMapScale ("Detail Normal Scale", Range(0, 2)) = 1
        [ToggleOff] _SpecularHighlights ("Specular Highlights", Float) = 1
        [ToggleOff] _EnvironmentReflections ("Environment Reflections", Float) = 1
        [ToggleUI] _ReceiveShadows ("Receive Shadows", Float) = 1
        [ToggleUI] _BlendModePreserveSpecular ("Preserve Specular Lighting", Float) = 1
        [ToggleUI] _ClearCoat ("Clear Coat", Float) = 0
        [NoScaleOffset] _ClearCoatMap ("Clear Coat Map", 2D) = "white" {}
        _ClearCoatMask ("Clear Coat Mask", Range(0, 1)) = 0
        _ClearCoatSmoothness ("Clear Coat Smoothness", Range(0, 1)) = 1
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
            Tags { "LightMode" = "UniversalForwardOnly" "ShadelabLightTiles" = "True" }
            Blend [_SrcBlend] [_DstBlend], [_SrcBlendAlpha] [_DstBlendAlpha]
            ZWrite [_ZWrite]
            AlphaToMask [_AlphaToMask]
            HLSLPROGRAM
            #pragma vertex LitPassVertex
            #pragma fragment LitPassFragment
            #include_with_pragmas "SurfaceKeywords.hlsl"
            #include_with_pragmas "LightingKeywords.hlsl"
            #include_with_pragmas "LitKeywords.hlsl"
            #pragma shader_feature_local_fragment _ _CLEARCOAT _CLEARCOATMAP
            #include "LitInput.hlsl"
            #include "LitForwardPass.hlsl"
            ENDHLSL
        }
        UsePass "Universal Render Pipeline/Lit/ShadowCaster"
        UsePass "Universal Render Pipeline/Lit/GBuffer"
        UsePass "Universal Render Pipeline/Lit/DepthOnly"
        UsePass "Universal Render Pipeline/Lit/DepthNormals"
        UsePass "Universal Render Pipeline/Lit/Meta"
        UsePass "Universal Render Pipeline/Lit/Universal2D"
    }
    CustomEditor "UnityEditor.Rendering.Universal.ShaderGUI.LitShader"
}
