// Draws glTF's KHR_materials_unlit: base color times vertex color.
Shader "glTF/Unlit" {
    Properties {
        _Color ("Tint", Color) = (1, 1, 1, 1)
        _MainTex ("Texture", 2D) = "white" {}
        _Cutoff ("Cut out below alpha", Range(0, 1)) = 0.5
        [Enum(UnityEngine.Rendering.CullMode)] _CullMode ("Culling", Float) = 2
        [HideInInspector] _SrcBlend ("Source factor", Float) = 1
        [HideInInspector] _DstBlend ("Destination factor", Float) = 0
        [HideInInspector] _ZWrite ("Write depth", Float) = 1
    }
    SubShader {
        Tags { "RenderType" = "Opaque" }
        Pass {
            Cull [_CullMode]
            Blend [_SrcBlend] [_DstBlend]
            ZWrite [_ZWrite]
            CGPROGRAM
            #pragma vertex Vertex
            #pragma fragment Fragment
            #pragma shader_feature_local _ _ALPHATEST_ON _ALPHABLEND_ON
            #pragma multi_compile_fog
            #include "UnityCG.cginc"

            sampler2D _MainTex;
            float4 _MainTex_ST, _Color;
            float _Cutoff;

            struct Varyings {
                float4 pos : SV_POSITION;
                float4 color : COLOR;
                float2 uv : TEXCOORD0;
                UNITY_FOG_COORDS(1)
            };

            Varyings Vertex(appdata_full v) {
                Varyings o;
                o.pos = UnityObjectToClipPos(v.vertex);
                o.color = v.color * _Color;
                o.uv = TRANSFORM_TEX(v.texcoord, _MainTex);
                UNITY_TRANSFER_FOG(o, o.pos);
                return o;
            }

            float4 Fragment(Varyings i) : SV_Target {
                float4 color = i.color * tex2D(_MainTex, i.uv);
            #ifdef _ALPHATEST_ON
                clip(color.a - _Cutoff);
            #endif
            #ifndef _ALPHABLEND_ON
                color.a = 1;
            #endif
                UNITY_APPLY_FOG(i.fogCoord, color);
                return color;
            }
            ENDCG
        }
    }
}
