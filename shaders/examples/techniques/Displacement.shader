// Tessellation adds vertices, and a height map moves them, so the bumps change the silhouette and
// the shadow. It needs OpenGL 4.0.
Shader "Examples/Displacement"
{
    Properties
    {
        _LowColor ("Low color", Color) = (0.15, 0.3, 0.5, 1)
        _HighColor ("High color", Color) = (1, 0.8, 0.5, 1)
        _HeightMap ("Height", 2D) = "gray" {}
        _Height ("Displacement", Range(0, 0.5)) = 0.25
        _Subdivisions ("Subdivisions", Range(1, 32)) = 9
        _Phong ("Smoothing", Range(0, 1)) = 0.5
    }

    SubShader
    {
        Tags { "RenderType" = "Opaque" }

        CGPROGRAM
        // tessphong rounds the mesh before `displace` runs. addshadow displaces the shadow too.
        #pragma surface surf Lambert tessellate:subdivide tessphong:_Phong vertex:displace addshadow
        #pragma target 4.6

        fixed4 _LowColor, _HighColor;
        sampler2D _HeightMap;
        float _Height, _Subdivisions, _Phong;

        struct Input
        {
            float4 color : COLOR;
        };

        // The factors of a triangle's three edges and of its inside.
        float4 subdivide()
        {
            return _Subdivisions;
        }

        // Projects the map along all three axes, so that there is no seam. Only a fragment program
        // can select a mip level, so this names one.
        float sampleHeight(float3 position)
        {
            position *= 0.6;
            return (tex2Dlod(_HeightMap, float4(position.xy, 0, 1)).r +
                    tex2Dlod(_HeightMap, float4(position.yz, 0, 1)).r +
                    tex2Dlod(_HeightMap, float4(position.zx, 0, 1)).r) / 3;
        }

        // Runs for every vertex that tessellation creates.
        void displace(inout appdata_full v)
        {
            const float2 offset = float2(0.05, 0);
            float3 position = v.vertex.xyz;
            float3 normal = normalize(v.normal);
            float height = sampleHeight(position);
            v.vertex.xyz += normal * (height - 0.5) * 2 * _Height;

            // The normal tilts away from the direction in which the height rises.
            float3 slope = (float3(sampleHeight(position + offset.xyy), sampleHeight(position + offset.yxy),
                                   sampleHeight(position + offset.yyx)) - height) / offset.x * 2 * _Height;
            v.normal = normalize(normal - slope + normal * dot(slope, normal));
            v.color = lerp(_LowColor, _HighColor, smoothstep(0.35, 0.65, height));
        }

        void surf(Input IN, inout SurfaceOutput o)
        {
            o.Albedo = IN.color.rgb;
        }
        ENDCG
    }

    Fallback "Diffuse"
}
