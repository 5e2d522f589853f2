// Replaces the shaders of a frame to show mesh normals, UVs or overdraw, one pass each.
Shader "Hidden/InternalDebugViews" {
    CGINCLUDE
    #include "UnityCG.cginc"

    struct Varyings {
        float4 position : SV_POSITION;
        float3 normal : NORMAL;
        float2 uv : TEXCOORD0;
    };

    Varyings vert(appdata_base v) {
        Varyings o = {UnityObjectToClipPos(v.vertex), UnityObjectToWorldNormal(v.normal), v.texcoord.xy};
        return o;
    }

    float4 showNormal(Varyings i) : SV_Target { return float4(normalize(i.normal) * 0.5 + 0.5, 1); }
    float4 showUv(Varyings i) : SV_Target { return float4(frac(i.uv), 0, 1); }
    float4 addLayer() : SV_Target { return float4(0.2, 0.08, 0.04, 1); }
    ENDCG

    SubShader {
        Pass {
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment showNormal
            ENDCG
        }
        Pass {
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment showUv
            ENDCG
        }
        Pass {
            Blend One One ZTest Always ZWrite Off
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment addLayer
            ENDCG
        }
    }
}
