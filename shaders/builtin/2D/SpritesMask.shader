// Counts in the stencil buffer the masks that cover each pixel. A SpriteMask is drawn twice:
// it increments before the sprites in its range, and decrements after them.
Shader "Sprites/Mask" {
    Properties {
        [PerRendererData] _MainTex ("Sprite", 2D) = "white" {}
        _Cutoff ("Alpha cutoff", Range(0, 1)) = 0.2
        [Enum(UnityEngine.Rendering.StencilOp)] _StencilOp ("Stencil operation", Float) = 3
    }
    SubShader {
        Tags {
            "Queue" = "Transparent" "RenderType" = "Transparent" "IgnoreProjector" = "True"
            "PreviewType" = "Plane"
        }
        Pass {
            ColorMask 0
            Cull Off
            ZWrite Off
            Stencil { Pass [_StencilOp] }
            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment frag
            #include "UnityCG.cginc"

            sampler2D _MainTex;
            float _Cutoff;

            fixed4 frag(v2f_img input) : SV_Target {
                clip(tex2D(_MainTex, input.uv).a - _Cutoff);
                return 0;
            }
            ENDCG
        }
    }
}
