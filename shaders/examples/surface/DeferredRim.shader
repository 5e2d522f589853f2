// A custom lighting model for deferred shading. Its _Deferred function does not see the lights: it
// decides what the G-buffer holds, and the engine lights that. Here the diffuse color shifts toward
// a second color at grazing angles, as on velvet, and the rim glows faintly.
Shader "Examples/Surface/Deferred Rim" {
    Properties {
        _Color ("Facing color", Color) = (0.8, 0.8, 0.8, 1)
        _RimColor ("Grazing color", Color) = (0.2, 0.6, 1, 1)
        _Smoothness ("Smoothness", Range(0, 1)) = 0.6
    }
    SubShader {
        Tags { "RenderType" = "Opaque" }
        CGPROGRAM
        #pragma surface surf Rim
        #pragma target 3.0

        half4 _Color, _RimColor;
        half _Smoothness;

        struct Input { float3 worldPos; };

        void surf(Input IN, inout SurfaceOutput o) { o.Albedo = _Color.rgb; }

        half computeRim(SurfaceOutput s, half3 viewDir) { return pow(1 - saturate(dot(normalize(s.Normal), viewDir)), 2); }

        half4 LightingRim_Deferred(SurfaceOutput s, half3 viewDir, UnityGI gi,
                                   out half4 diffuse, out half4 specular, out half4 normal) {
            half rim = computeRim(s, viewDir);
            diffuse = half4(lerp(s.Albedo, _RimColor.rgb, rim), 1);
            specular = half4(0.08, 0.08, 0.08, _Smoothness);
            normal = half4(normalize(s.Normal) * 0.5 + 0.5, 1);
            return half4(diffuse.rgb * gi.indirect.diffuse + 0.5 * rim * _RimColor.rgb, 1);
        }

        // The forward form is required too. An orthographic camera uses it.
        half4 LightingRim(SurfaceOutput s, half3 viewDir, UnityGI gi) {
            s.Albedo = lerp(s.Albedo, _RimColor.rgb, computeRim(s, viewDir));
            return LightingLambert(s, gi);
        }

        void LightingRim_GI(SurfaceOutput s, UnityGIInput data, inout UnityGI gi) { LightingLambert_GI(s, data, gi); }
        ENDCG
    }
    Fallback "Diffuse"
}
