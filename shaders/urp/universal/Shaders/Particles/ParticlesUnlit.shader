// Particles with no lighting.
Shader "Universal Render Pipeline/Particles/Unlit" {
    Properties {
        [Enum(Opaque, 0, Transparent, 1)] _Surface ("Surface Type", Float) = 0
        [Enum(Alpha, 0, Premultiply, 1, Additive, 2, Multiply, 3)] _Blend ("Blending Mode", Float) = 0
        [Enum(Both, 0, Back, 1, Front, 2)] _Cull ("Render Face", Float) = 2
        [ToggleUI] _AlphaClip ("Alpha Clipping", Float) = 0
        _Cutoff ("Threshold", Range(0, 1)) = 0.5
        [MainTexture] _BaseMap ("Base Map", 2D) = "white" {}
        [MainColor] _BaseColor ("Base Color", Color) = (1, 1, 1, 1)
        [NoScaleOffset] [Normal] _BumpMap ("Normal Map", 2D) = "bump" {}
        [HDR] _EmissionColor ("Emission Color", Color) = (0, 0, 0, 1)
        [NoScaleOffset] _EmissionMap ("Emission Map", 2D) = "white" {}
        [Enum(Multiply, 0, Additive, 1, Subtractive, 2, Overlay, 3, Color, 4, Difference, 5)] _ColorMode ("Color Mode", Float) = 0
        [ToggleUI] _FlipbookBlending ("Flipbook Blending", Float) = 0
        [ToggleUI] _SoftParticlesEnabled ("Soft Particles", Float) = 0
        _SoftParticlesNearFadeDistance ("Surface Fade Near", Float) = 0
        _SoftParticlesFarFadeDistance ("Surface Fade Far", Float) = 1
        [ToggleUI] _CameraFadingEnabled ("Camera Fading", Float) = 0
        _CameraNearFadeDistance ("Camera Fade Near", Float) = 1
        _CameraFarFadeDistance ("Camera Fade Far", Float) = 2
        [ToggleUI] _DistortionEnabled ("Distortion", Float) = 0
        _DistortionStrength ("Distortion Strength", Float) = 1
        _DistortionBlend ("Distortion Blend", Range(0, 1)) = 0.5
        [HideInInspector] _DistortionStrengthScaled ("", Float) = 0.1
        [HideInInspector] _BaseColorAddSubDiff ("", Vector) = (0, 0, 0, 0)
        [HideInInspector] _SoftParticleFadeParams ("", Vector) = (0, 0, 0, 0)
        [HideInInspector] _CameraFadeParams ("", Vector) = (0, 0, 0, 0)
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
            Name "ForwardLit"
            BlendOp [_BlendOp]
            Blend [_SrcBlend] [_DstBlend], [_SrcBlendAlpha] [_DstBlendAlpha]
            ZWrite [_ZWrite]
            AlphaToMask [_AlphaToMask]
            HLSLPROGRAM
            #pragma vertex vertParticleUnlit
            #pragma fragment fragParticleUnlit
            #include_with_pragmas "ParticlesKeywords.hlsl"
            #include "ParticlesUnlitForwardPass.hlsl"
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
            #pragma shader_feature_local _FLIPBOOKBLENDING_ON
            #include "ParticlesDepthOnlyPass.hlsl"
            ENDHLSL
        }
        Pass {
            Name "DepthNormalsOnly"
            Tags { "LightMode" = "DepthNormalsOnly" }
            HLSLPROGRAM
            #pragma vertex DepthNormalsVertex
            #pragma fragment DepthNormalsFragment
            #pragma shader_feature_local _ALPHATEST_ON
            #pragma shader_feature_local _FLIPBOOKBLENDING_ON
            #pragma shader_feature_local _NORMALMAP
            #include "ParticlesDepthNormalsPass.hlsl"
            ENDHLSL
        }
    }
    CustomEditor "UnityEditor.Rendering.Universal.ShaderGUI.ParticlesUnlitShader"
}
