Shader "Standard" {
    Properties {
        _Color ("Albedo tint", Color) = (1, 1, 1, 1)
        _MainTex ("Albedo", 2D) = "white" {}
        _Cutoff ("Cut out below alpha", Range(0, 1)) = 0.5
        [Gamma] _Metallic ("Metallic", Range(0, 1)) = 0
        _MetallicGlossMap ("Metallic map (red)", 2D) = "white" {}
        _Glossiness ("Smoothness", Range(0, 1)) = 0.5
        _GlossMapScale ("Scale of mapped smoothness", Range(0, 1)) = 1
        [Enum(Metallic Alpha, 0, Albedo Alpha, 1)] _SmoothnessTextureChannel ("Smoothness comes from", Float) = 0
        [ToggleOff] _SpecularHighlights ("Highlights", Float) = 1
        [ToggleOff] _GlossyReflections ("Reflections", Float) = 1
        [Normal] _BumpMap ("Normal map", 2D) = "bump" {}
        _BumpScale ("Normal strength", Float) = 1
        _ParallaxMap ("Height map (green)", 2D) = "black" {}
        _Parallax ("Height scale", Range(0.005, 0.08)) = 0.02
        _OcclusionMap ("Occlusion (green)", 2D) = "white" {}
        _OcclusionStrength ("Occlusion strength", Range(0, 1)) = 1
        _EmissionColor ("Emission", Color) = (0, 0, 0, 1)
        _EmissionMap ("Emission map", 2D) = "white" {}
        _DetailMask ("Detail mask (alpha)", 2D) = "white" {}
        _DetailAlbedoMap ("Detail albedo (grey is neutral)", 2D) = "grey" {}
        [Normal] _DetailNormalMap ("Detail normal map", 2D) = "bump" {}
        _DetailNormalMapScale ("Detail normal strength", Float) = 1
        [Enum(UV0, 0, UV1, 1)] _UVSec ("Detail UV set", Float) = 0
        [Enum(Opaque, 0, Cutout, 1, Fade, 2, Transparent, 3)] _Mode ("Rendering mode", Float) = 0
        [HideInInspector] _SrcBlend ("Source factor", Float) = 1
        [HideInInspector] _DstBlend ("Destination factor", Float) = 0
        [HideInInspector] _ZWrite ("Write depth", Float) = 1
    }
    SubShader {
        Tags { "RenderType" = "Opaque" "PerformanceChecks" = "False" }
        LOD 300
        CGINCLUDE
        #pragma target 3.0
        #pragma shader_feature_local _ _ALPHATEST_ON _ALPHABLEND_ON _ALPHAPREMULTIPLY_ON
        #pragma shader_feature_local _METALLICGLOSSMAP
        #pragma shader_feature_local _SMOOTHNESS_TEXTURE_ALBEDO_CHANNEL_A
        #pragma shader_feature_local _PARALLAXMAP
        #define UNITY_SETUP_BRDF_INPUT MetallicSetup
        ENDCG
        Pass {
            Name "FORWARD"
            Tags { "LightMode" = "ForwardBase" }
            Blend [_SrcBlend] [_DstBlend]
            ZWrite [_ZWrite]
            CGPROGRAM
            #pragma vertex vertBase
            #pragma fragment fragBase
            #pragma multi_compile_fwdbase
            #pragma multi_compile_fog
            #pragma shader_feature_local _NORMALMAP
            #pragma shader_feature_local _DETAIL_MULX2
            #pragma shader_feature_local _SPECULARHIGHLIGHTS_OFF
            #pragma shader_feature_local _GLOSSYREFLECTIONS_OFF
            #pragma shader_feature _EMISSION
            #include "UnityStandardCoreForward.cginc"
            ENDCG
        }
        Pass {
            Name "FORWARD_DELTA"
            Tags { "LightMode" = "ForwardAdd" }
            Blend [_SrcBlend] One
            ZWrite Off
            CGPROGRAM
            #pragma vertex vertAdd
            #pragma fragment fragAdd
            #pragma multi_compile_fwdadd_fullshadows
            #pragma multi_compile_fog
            #pragma shader_feature_local _NORMALMAP
            #pragma shader_feature_local _DETAIL_MULX2
            #pragma shader_feature_local _SPECULARHIGHLIGHTS_OFF
            #include "UnityStandardCoreForward.cginc"
            ENDCG
        }
        Pass {
            Name "ShadowCaster"
            Tags { "LightMode" = "ShadowCaster" }
            CGPROGRAM
            #pragma vertex vertShadowCaster
            #pragma fragment fragShadowCaster
            #pragma multi_compile_shadowcaster
            #include "UnityStandardShadow.cginc"
            ENDCG
        }
        Pass {
            Name "DEFERRED"
            Tags { "LightMode" = "Deferred" }
            CGPROGRAM
            #pragma vertex vertDeferred
            #pragma fragment fragDeferred
            #pragma multi_compile_prepassfinal
            #pragma shader_feature_local _NORMALMAP
            #pragma shader_feature_local _DETAIL_MULX2
            #pragma shader_feature_local _SPECULARHIGHLIGHTS_OFF
            #pragma shader_feature _EMISSION
            #include "UnityStandardCore.cginc"
            ENDCG
        }
    }
    CustomEditor "StandardShaderGUI"
}
