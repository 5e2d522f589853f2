// Copies a light's cookie into its cell of the atlas. A cube is unfolded as an octahedron.
Shader "Hidden/Shadelab/CookieAtlas" {
    Properties {
        _Cookie ("", 2D) = "white" {}
        _Cube ("", Cube) = "" {}
        _ReadsAlpha ("", Float) = 0
    }
    HLSLINCLUDE
    #pragma vertex Vert
    #include "../core/Runtime/Utilities/Blit.hlsl"

    sampler2D _Cookie;
    samplerCUBE _Cube;
    float _ReadsAlpha;

    float4 SelectChannels(float4 texel) { return _ReadsAlpha ? texel.aaaa : texel; }
    float4 CopyFlat(Varyings input) : SV_Target { return SelectChannels(tex2D(_Cookie, input.texcoord)); }
    float4 CopyCube(Varyings input) : SV_Target {
        return SelectChannels(texCUBElod(_Cube, float4(UnpackNormalOctQuadEncode(2 * input.texcoord - 1), 0)));
    }
    ENDHLSL
    SubShader {
        Cull Off ZTest Always ZWrite Off
        Pass {
            HLSLPROGRAM
            #pragma fragment CopyFlat
            ENDHLSL
        }
        Pass {
            HLSLPROGRAM
            #pragma fragment CopyCube
            ENDHLSL
        }
    }
}
