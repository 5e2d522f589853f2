Shader "Custom/$NAME"
{
    Properties
    {
        _Color ("Color", Color) = (1, 0.55, 0.25, 1)
        _MainTex ("Texture", 2D) = "white" {}
        _Specular ("Specular", Color) = (0.4, 0.4, 0.4, 1)
        _Gloss ("Gloss", Range(1, 256)) = 32
    }

    // Both passes use this code.
    CGINCLUDE
    #include "UnityCG.cginc"
    #include "Lighting.cginc"
    #include "AutoLight.cginc"

    fixed4 _Color;
    sampler2D _MainTex;
    float4 _MainTex_ST; // the texture's tiling and offset
    fixed4 _Specular;
    float _Gloss;

    struct v2f
    {
        float4 pos : SV_POSITION;
        float2 uv : TEXCOORD0;
        float3 worldNormal : TEXCOORD1;
        float3 worldPos : TEXCOORD2;
        UNITY_SHADOW_COORDS(3)
    };

    v2f vert(appdata_base v)
    {
        v2f o = (v2f)0;
        o.pos = UnityObjectToClipPos(v.vertex);
        o.uv = TRANSFORM_TEX(v.texcoord, _MainTex);
        o.worldNormal = UnityObjectToWorldNormal(v.normal);
        o.worldPos = mul(unity_ObjectToWorld, v.vertex).xyz;
        UNITY_TRANSFER_SHADOW(o, float2(0, 0));
        return o;
    }

    fixed4 frag(v2f i) : SV_Target
    {
        float3 normal = normalize(i.worldNormal);
        float3 toLight = normalize(UnityWorldSpaceLightDir(i.worldPos));
        float3 toCamera = normalize(UnityWorldSpaceViewDir(i.worldPos));
        fixed3 albedo = tex2D(_MainTex, i.uv).rgb * _Color.rgb;

        float diffuse = saturate(dot(normal, toLight));
        float highlight = pow(saturate(dot(normal, normalize(toLight + toCamera))), _Gloss);
        UNITY_LIGHT_ATTENUATION(attenuation, i, i.worldPos); // falloff and shadow
        fixed3 color = (albedo + _Specular.rgb * highlight) * diffuse * attenuation * _LightColor0.rgb;

        #ifdef UNITY_PASS_FORWARDBASE
        color += albedo * ShadeSH9(float4(normal, 1)); // ambient light
        #endif
        return fixed4(color, 1);
    }
    ENDCG

    SubShader
    {
        Tags { "RenderType" = "Opaque" }

        // The main directional light, and ambient light.
        Pass
        {
            Tags { "LightMode" = "ForwardBase" }

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma multi_compile_fwdbase
            ENDCG
        }

        // Each further light is added on top.
        Pass
        {
            Tags { "LightMode" = "ForwardAdd" }
            Blend One One
            ZWrite Off

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma multi_compile_fwdadd_fullshadows
            ENDCG
        }
    }

    // Lends its ShadowCaster pass.
    Fallback "Diffuse"
}
