// The passes of src/render/pipelines/urp/post_processing.c, in the order of its post_pass.
Shader "Hidden/Shadelab/PostProcessing" {
    Properties {
        _BloomParams ("Threshold, clamp, scatter", Vector) = (0, 0, 0, 0)
        _BloomColor ("Tint times intensity", Vector) = (0, 0, 0, 0)
        _VignetteColor ("Color, roundness", Vector) = (0, 0, 0, 0)
        _VignetteParams ("Center, intensity, smoothness", Vector) = (0, 0, 0, 0)
        _Adjustments ("Exposure, contrast, hue shift, saturation", Vector) = (1, 1, 0, 1)
        _ColorFilter ("Color filter", Vector) = (1, 1, 1, 1)
    }
    HLSLINCLUDE
    #pragma vertex Vert
    #pragma multi_compile_local _ HIGH_QUALITY
    #include "../core/Runtime/Utilities/Blit.hlsl"

    Texture2D _BloomTexture;
    float4 _BloomTexture_TexelSize;
    float4 _BloomParams, _BloomColor, _VignetteColor, _VignetteParams, _Adjustments, _ColorFilter;

    // `offset` is in texels of the source.
    float4 SampleSource(Varyings input, float2 offset) {
        return _BlitTexture.SampleLevel(sampler_LinearClamp, input.texcoord + offset * _BlitTexture_TexelSize.xy, 0);
    }

    float3 SampleBloom(Varyings input) {
    #ifdef HIGH_QUALITY
        return SampleTexture2DBicubic(_BloomTexture, sampler_LinearClamp, input.texcoord, _BloomTexture_TexelSize.zwxy, 1, 0).rgb;
    #else
        return _BloomTexture.SampleLevel(sampler_LinearClamp, input.texcoord, 0).rgb;
    #endif
    }

    float3 ConvertToLinear(float3 color) {
    #ifdef UNITY_COLORSPACE_GAMMA
        color = SRGBToLinear(color);
    #endif
        return color;
    }
    ENDHLSL
    SubShader {
        Cull Off ZTest Always ZWrite Off
        Pass {
            Name "Prefilter"
            HLSLPROGRAM
            #pragma fragment Prefilter
            float4 Prefilter(Varyings input) : SV_Target {
            #ifdef HIGH_QUALITY
                // Jimenez's 13 taps: a 3x3 binomial kernel and an inner box, weighted equally.
                float3 color = 0;
                for (int y = -1; y <= 1; y++) {
                    for (int x = -1; x <= 1; x++) {
                        color += SampleSource(input, float2(x, y)).rgb * ((2 - abs(x)) * (2 - abs(y)) / 32.0);
                        if (x * y != 0) color += SampleSource(input, 0.5 * float2(x, y)).rgb / 8;
                    }
                }
            #else
                float3 color = SampleSource(input, 0).rgb;
            #endif
                color = min(color, _BloomParams.y);
                float brightness = Max3(color.r, color.g, color.b), excess = brightness - _BloomParams.x;
                float knee = _BloomParams.x / 2;
                excess = max(excess, Sq(clamp(excess + knee, 0, 2 * knee)) / (4 * knee + 1e-4));
                return float4(ConvertToLinear(max(color * excess / max(brightness, 1e-4), 0)), 1);
            }
            ENDHLSL
        }
        Pass {
            Name "BlurAcross"
            HLSLPROGRAM
            #pragma fragment BlurAcross
            // The source has twice the target's width, so the taps are two of its texels apart.
            float4 BlurAcross(Varyings input) : SV_Target {
                const float weights[5] = {0.22702703, 0.19459459, 0.12162162, 0.05405405, 0.01621622};
                float4 total = 0;
                for (int i = -4; i <= 4; i++) total += weights[abs(i)] * SampleSource(input, float2(2 * i, 0));
                return total;
            }
            ENDHLSL
        }
        Pass {
            Name "BlurDown"
            HLSLPROGRAM
            #pragma fragment BlurDown
            // The same nine weights, with bilinear filtering reading two texels at a time.
            float4 BlurDown(Varyings input) : SV_Target {
                const float weights[3] = {0.22702703, 0.31621622, 0.07027027}, offsets[3] = {0, 1.38461538, 3.23076923};
                float4 total = 0;
                for (int i = -2; i <= 2; i++) total += weights[abs(i)] * SampleSource(input, float2(0, sign(i) * offsets[abs(i)]));
                return total;
            }
            ENDHLSL
        }
        Pass {
            Name "Upsample"
            HLSLPROGRAM
            #pragma fragment Upsample
            float4 Upsample(Varyings input) : SV_Target {
                return float4(lerp(SampleSource(input, 0).rgb, SampleBloom(input), _BloomParams.z), 1);
            }
            ENDHLSL
        }
        Pass {
            Name "Composite"
            HLSLPROGRAM
            #pragma fragment Composite
            #pragma multi_compile_local _ BLOOM
            #pragma multi_compile_local _ VIGNETTE
            #pragma multi_compile_local _ GRADE_LDR GRADE_HDR
            #pragma multi_compile_local _ TONEMAP_NEUTRAL TONEMAP_ACES

            // HDR grading with the ACES curve works in ACEScg.
            #if defined(GRADE_HDR) && defined(TONEMAP_ACES)
                #define GRADE_ACES
            #endif

            float3 AdjustColor(float3 color) {
            #ifdef GRADE_ACES
                color = ACES_to_ACEScg(ACEScc_to_ACES(lerp(ACEScc_MIDGRAY, ACES_to_ACEScc(unity_to_ACES(color)), _Adjustments.y)));
            #else
                color = LogCToLinear(lerp(ACEScc_MIDGRAY, LinearToLogC(color), _Adjustments.y));
            #endif
                color = HsvToRgb(RgbToHsv(max(color * _ColorFilter.rgb, 0)) + float3(_Adjustments.z, 0, 0));
            #ifdef GRADE_ACES
                return max(lerp(AcesLuminance(color), color, _Adjustments.w), 0);
            #else
                return max(lerp(Luminance(color), color, _Adjustments.w), 0);
            #endif
            }

            float3 Tonemap(float3 color) {
            #if defined(GRADE_ACES)
                color = AcesTonemap(ACEScg_to_ACES(color));
            #elif defined(TONEMAP_ACES)
                color = AcesTonemap(unity_to_ACES(color));
            #elif defined(TONEMAP_NEUTRAL)
                color = NeutralTonemap(color);
            #endif
                return saturate(color);
            }

            float4 Composite(Varyings input) : SV_Target {
                float4 source = SampleSource(input, 0);
                float3 color = ConvertToLinear(max(source.rgb, 0));
            #ifdef BLOOM
                color += _BloomColor.rgb * SampleBloom(input);
            #endif
            #ifdef VIGNETTE
                float2 offset = (input.texcoord - _VignetteParams.xy) * _VignetteParams.z * float2(_VignetteColor.w, 1);
                color *= lerp(_VignetteColor.rgb, 1, pow(saturate(1 - dot(offset, offset)), _VignetteParams.w));
            #endif
                color *= _Adjustments.x;
            #if defined(GRADE_HDR)
                color = Tonemap(AdjustColor(color));
            #elif defined(GRADE_LDR)
                color = saturate(AdjustColor(Tonemap(color)));
            #else
                color = Tonemap(color);
            #endif
            #ifdef UNITY_COLORSPACE_GAMMA
                color = LinearToSRGB(color);
            #endif
                return float4(color, source.a);
            }
            ENDHLSL
        }
    }
}
