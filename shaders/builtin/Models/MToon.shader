// Draws the materials of VRM avatars in projects that lack MToon. It has the property names of
// MToon 0.x and follows the VRM specification's lighting model.
Shader "VRM/MToon" {
    Properties {
        _Color ("Lit color", Color) = (1, 1, 1, 1)
        _MainTex ("Lit texture", 2D) = "white" {}
        _ShadeColor ("Shade color", Color) = (0.97, 0.81, 0.86, 1)
        [NoScaleOffset] _ShadeTexture ("Shade texture", 2D) = "white" {}
        _Cutoff ("Cut out below alpha", Range(0, 1)) = 0.5
        [Normal] [NoScaleOffset] _BumpMap ("Normal map", 2D) = "bump" {}
        _BumpScale ("Normal strength", Float) = 1
        _ShadeShift ("N.L at which the shade ends", Range(-1, 1)) = 0
        _ShadeToony ("Sharpness of the shade's edge", Range(0, 1)) = 0.9
        [NoScaleOffset] _ShadingShiftTexture ("N.L offset (red)", 2D) = "black" {}
        _ShadingShiftScale ("N.L offset scale", Float) = 1
        _ReceiveShadowRate ("Shadow strength", Range(0, 1)) = 1
        [NoScaleOffset] _ReceiveShadowTexture ("Shadow mask (red)", 2D) = "white" {}
        _ShadingGradeRate ("Shading grade strength", Range(0, 1)) = 1
        [NoScaleOffset] _ShadingGradeTexture ("Shading grade (red)", 2D) = "white" {}
        _LightColorAttenuation ("Light desaturation", Range(0, 1)) = 0
        _IndirectLightIntensity ("Directionality of ambient light", Range(0, 1)) = 0.1
        _RimColor ("Rim color", Color) = (0, 0, 0, 1)
        [NoScaleOffset] _RimTexture ("Rim mask", 2D) = "white" {}
        _RimLightingMix ("Rim lighting", Range(0, 1)) = 0
        _RimFresnelPower ("Rim exponent", Range(0, 100)) = 1
        _RimLift ("Rim offset", Range(0, 1)) = 0
        [NoScaleOffset] _SphereAdd ("Matcap", 2D) = "black" {}
        _MatcapColor ("Matcap tint", Color) = (1, 1, 1, 1)
        _EmissionColor ("Emission", Color) = (0, 0, 0, 1)
        [NoScaleOffset] _EmissionMap ("Emission map", 2D) = "white" {}
        [Enum(None, 0, World, 1, Screen, 2)] _OutlineWidthMode ("Outline", Float) = 0
        _OutlineWidth ("Outline width", Range(0.01, 1)) = 0.5
        [NoScaleOffset] _OutlineWidthTexture ("Outline width mask (red)", 2D) = "white" {}
        _OutlineScaledMaxDistance ("Distance up to which a screen outline is constant", Range(1, 10)) = 1
        _OutlineColor ("Outline color", Color) = (0, 0, 0, 1)
        _OutlineLightingMix ("Outline lighting", Range(0, 1)) = 1
        [NoScaleOffset] _UvAnimMaskTexture ("UV animation mask (red)", 2D) = "white" {}
        _UvAnimScrollX ("U scroll per second", Float) = 0
        _UvAnimScrollY ("V scroll per second", Float) = 0
        _UvAnimRotation ("UV turns per second", Float) = 0
        [Enum(UnityEngine.Rendering.CullMode)] _CullMode ("Culling", Float) = 2
        [HideInInspector] _OutlineCullMode ("Outline culling", Float) = 1
        [HideInInspector] _SrcBlend ("Source factor", Float) = 1
        [HideInInspector] _DstBlend ("Destination factor", Float) = 0
        [HideInInspector] _ZWrite ("Write depth", Float) = 1
    }
    SubShader {
        Tags { "RenderType" = "Opaque" }
        CGINCLUDE
        #pragma target 3.0
        #include "UnityCG.cginc"
        #include "Lighting.cginc"
        #include "AutoLight.cginc"

        sampler2D _MainTex, _ShadeTexture, _BumpMap, _ShadingShiftTexture, _ReceiveShadowTexture;
        sampler2D _ShadingGradeTexture, _RimTexture, _SphereAdd, _EmissionMap, _OutlineWidthTexture;
        sampler2D _UvAnimMaskTexture;
        float4 _MainTex_ST, _Color, _ShadeColor, _RimColor, _MatcapColor, _EmissionColor, _OutlineColor;
        float _Cutoff, _BumpScale, _ShadeShift, _ShadeToony, _ShadingShiftScale, _ReceiveShadowRate;
        float _ShadingGradeRate, _LightColorAttenuation, _IndirectLightIntensity;
        float _RimLightingMix, _RimFresnelPower, _RimLift;
        float _OutlineWidthMode, _OutlineWidth, _OutlineScaledMaxDistance, _OutlineLightingMix;
        float _UvAnimScrollX, _UvAnimScrollY, _UvAnimRotation;

        struct Varyings {
            float4 pos : SV_POSITION;
            float2 uv : TEXCOORD0;
            float3 worldPos : TEXCOORD1;
            float3 normal : TEXCOORD2;
            float4 tangent : TEXCOORD3;
            UNITY_SHADOW_COORDS(4)
            UNITY_FOG_COORDS(5)
        };

        // `offset` is in world space; `clipOffset` is in normalized device coordinates times w.
        Varyings TransformVertex(appdata_full v, float3 offset, float2 clipOffset) {
            Varyings o;
            UNITY_INITIALIZE_OUTPUT(Varyings, o);
            o.worldPos = mul(unity_ObjectToWorld, v.vertex).xyz + offset;
            o.pos = UnityObjectToClipPos(v.vertex) + mul(UNITY_MATRIX_VP, float4(offset, 0));
            o.pos.xy += clipOffset;
            o.uv = TRANSFORM_TEX(v.texcoord, _MainTex);
            o.normal = UnityObjectToWorldNormal(v.normal);
            o.tangent = float4(UnityObjectToWorldDir(v.tangent.xyz), v.tangent.w * unity_WorldTransformParams.w);
            UNITY_TRANSFER_SHADOW(o, v.texcoord1);
            UNITY_TRANSFER_FOG(o, o.pos);
            return o;
        }

        Varyings SurfaceVertex(appdata_full v) { return TransformVertex(v, 0, 0); }

        Varyings OutlineVertex(appdata_full v) {
            float width = 0.01 * _OutlineWidth * tex2Dlod(_OutlineWidthTexture, float4(TRANSFORM_TEX(v.texcoord, _MainTex), 0, 0)).r;
            float3 normal = UnityObjectToWorldNormal(v.normal);
            float3 viewNormal = mul((float3x3)UNITY_MATRIX_V, normal);
            float2 direction = mul((float2x2)UNITY_MATRIX_P, viewNormal.xy) / abs(UNITY_MATRIX_P[1][1]);
            float depth = min(UnityObjectToClipPos(v.vertex).w, _OutlineScaledMaxDistance);
            Varyings o = TransformVertex(v, _OutlineWidthMode == 1 ? normal * width : 0,
                                         _OutlineWidthMode == 2 ? direction * width * depth : 0);
            o.pos = _OutlineWidthMode == 0 ? float4(2, 2, 2, 1) : o.pos; // outside the view
            return o;
        }

        float2 AnimateUV(float2 uv) {
            float time = tex2D(_UvAnimMaskTexture, uv).r * _Time.y;
            float sine, cosine;
            sincos(UNITY_TWO_PI * _UvAnimRotation * time, sine, cosine);
            uv += float2(_UvAnimScrollX, _UvAnimScrollY) * time - 0.5;
            return float2(cosine * uv.x - sine * uv.y, sine * uv.x + cosine * uv.y) + 0.5;
        }

        float4 SampleLitColor(float2 uv) {
            float4 color = _Color * tex2D(_MainTex, uv);
        #if defined(_ALPHATEST_ON)
            clip(color.a - _Cutoff);
        #elif defined(_ALPHABLEND_ON)
            clip(color.a - 0.0001);
            return color;
        #endif
            return float4(color.rgb, 1);
        }

        float3 Desaturate(float3 light) {
            return lerp(light, max(light.r, max(light.g, light.b)), _LightColorAttenuation);
        }

        float3 SampleMatcap(float3 normal, float3 view) {
            float3 cameraUp = UNITY_MATRIX_V[1].xyz;
            float3 up = normalize(cameraUp - view * dot(view, cameraUp));
            float2 uv = float2(dot(cross(view, up), normal), dot(up, normal)) * 0.495 + 0.5;
            return tex2D(_SphereAdd, uv).rgb * _MatcapColor.rgb;
        }

        float4 Shade(Varyings i, float side, bool isOutline) {
            float2 uv = AnimateUV(i.uv);
            float4 lit = SampleLitColor(uv);
            float3 normal = normalize(i.normal);
        #ifdef _NORMALMAP
            float3 bump = UnpackNormal(tex2D(_BumpMap, uv)) * float3(_BumpScale, _BumpScale, 1);
            normal = normalize(bump.x * i.tangent.xyz + bump.y * cross(normal, i.tangent.xyz) * i.tangent.w + bump.z * normal);
        #endif
            normal *= side;
            float3 view = normalize(UnityWorldSpaceViewDir(i.worldPos));
            float nDotL = dot(normal, normalize(UnityWorldSpaceLightDir(i.worldPos)));
            UNITY_LIGHT_ATTENUATION(attenuation, i, i.worldPos);

            float exposure = lerp(1, attenuation, _ReceiveShadowRate * tex2D(_ReceiveShadowTexture, uv).r) *
                             lerp(1, tex2D(_ShadingGradeTexture, uv).r, _ShadingGradeRate);
            float level = (nDotL + 1) * exposure - 1 + tex2D(_ShadingShiftTexture, uv).r * _ShadingShiftScale;
            float litFraction = saturate((level - _ShadeShift) / max((1 - _ShadeShift) * (1 - _ShadeToony), 1e-5));
            float3 albedo = lerp(_ShadeColor.rgb * tex2D(_ShadeTexture, uv).rgb, lit.rgb, litFraction);
            float3 light = Desaturate(_LightColor0.rgb);
            float fresnel = pow(saturate(1 - dot(normal, view) + _RimLift), max(_RimFresnelPower, 1e-5));
            float3 rim = fresnel * _RimColor.rgb * tex2D(_RimTexture, uv).rgb;
        #ifdef UNITY_PASS_FORWARDADD
            light *= 0.5 * attenuation * saturate(nDotL + 1);
            return float4((albedo + rim * _RimLightingMix) * light * lit.a, 0);
        #else
            float3 meanAmbient = (ShadeSH9(float4(0, 1, 0, 1)) + ShadeSH9(float4(0, -1, 0, 1))) / 2;
            float3 ambient = Desaturate(lerp(meanAmbient, ShadeSH9(float4(normal, 1)), _IndirectLightIntensity));
            float3 color = min(albedo * light + lit.rgb * ambient, lit.rgb);
            if (isOutline) {
            #ifdef MTOON_OUTLINE_COLOR_MIXED
                return float4(_OutlineColor.rgb * lerp(1, color, _OutlineLightingMix), lit.a);
            #else
                return float4(_OutlineColor.rgb, lit.a);
            #endif
            }
            color += rim * lerp(1, light + ambient, _RimLightingMix) + SampleMatcap(normal, view);
            return float4(color + _EmissionColor.rgb * tex2D(_EmissionMap, uv).rgb, lit.a);
        #endif
        }

        float4 SurfaceFragment(Varyings i, float facing : VFACE) : SV_Target {
            float4 color = Shade(i, facing > 0 ? 1 : -1, false);
            UNITY_APPLY_FOG(i.fogCoord, color);
            return color;
        }

        float4 OutlineFragment(Varyings i) : SV_Target {
            float4 color = Shade(i, 1, true);
            UNITY_APPLY_FOG(i.fogCoord, color);
            return color;
        }
        ENDCG

        Pass {
            Name "FORWARD_BASE"
            Tags { "LightMode" = "ForwardBase" }
            Cull [_CullMode]
            Blend [_SrcBlend] [_DstBlend]
            ZWrite [_ZWrite]
            CGPROGRAM
            #pragma vertex SurfaceVertex
            #pragma fragment SurfaceFragment
            #pragma shader_feature_local _ _ALPHATEST_ON _ALPHABLEND_ON
            #pragma shader_feature_local _NORMALMAP
            #pragma multi_compile_fwdbase
            #pragma multi_compile_fog
            ENDCG
        }
        Pass {
            Name "OUTLINE"
            Tags { "LightMode" = "ForwardBase" }
            Cull [_OutlineCullMode]
            Blend [_SrcBlend] [_DstBlend]
            ZWrite [_ZWrite]
            Offset 1, 1
            CGPROGRAM
            #pragma vertex OutlineVertex
            #pragma fragment OutlineFragment
            #pragma shader_feature_local _ _ALPHATEST_ON _ALPHABLEND_ON
            #pragma shader_feature_local MTOON_OUTLINE_COLOR_MIXED
            #pragma multi_compile_fwdbase
            #pragma multi_compile_fog
            ENDCG
        }
        Pass {
            Name "FORWARD_ADD"
            Tags { "LightMode" = "ForwardAdd" }
            Cull [_CullMode]
            Blend One One
            ZWrite Off
            CGPROGRAM
            #pragma vertex SurfaceVertex
            #pragma fragment SurfaceFragment
            #pragma shader_feature_local _ _ALPHATEST_ON _ALPHABLEND_ON
            #pragma shader_feature_local _NORMALMAP
            #pragma multi_compile_fwdadd_fullshadows
            #pragma multi_compile_fog
            ENDCG
        }
        Pass {
            Name "SHADOW_CASTER"
            Tags { "LightMode" = "ShadowCaster" }
            Cull [_CullMode]
            CGPROGRAM
            #pragma vertex CasterVertex
            #pragma fragment CasterFragment
            #pragma shader_feature_local _ _ALPHATEST_ON _ALPHABLEND_ON
            #pragma multi_compile_shadowcaster
            struct CasterVaryings {
                V2F_SHADOW_CASTER;
                float2 uv : TEXCOORD1;
            };

            CasterVaryings CasterVertex(appdata_base v) {
                CasterVaryings o;
                TRANSFER_SHADOW_CASTER_NORMALOFFSET(o)
                o.uv = TRANSFORM_TEX(v.texcoord, _MainTex);
                return o;
            }

            float4 CasterFragment(CasterVaryings i) : SV_Target {
                clip(SampleLitColor(i.uv).a - 0.5);
                SHADOW_CASTER_FRAGMENT(i)
            }
            ENDCG
        }
    }
}
