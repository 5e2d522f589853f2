// Adds reflection probes to deferred shading. The engine sets the render state of each pass.
Shader "Hidden/Internal-DeferredReflections" {
    SubShader {
        CGINCLUDE
        #pragma target 3.0
        #pragma vertex vert_deferred
        #pragma multi_compile _ UNITY_HDR_ON
        #include "UnityCG.cginc"
        #include "UnityDeferredLibrary.cginc"
        #include "../shared/GBufferShading.cginc"

        float3 shadeReflection(unity_v2f_deferred pixel, float3 world, float4 probe, float4 boxMin, float4 boxMax) {
            UnityStandardData surface = loadSurface(pixel.pos.xy);
            float3 ray = reflect(normalize(world - _WorldSpaceCameraPos), surface.normalWorld);
            ray = BoxProjectedCubemapDirection(ray, world, probe, boxMin, boxMax);
            UnityIndirect indirect = (UnityIndirect)0;
            indirect.specular = surface.occlusion *
                Unity_GlossyEnvironment(UNITY_PASS_TEXCUBE(unity_SpecCube0), unity_SpecCube0_HDR, ray, 1 - surface.smoothness);
            return shadeSurface(surface, world, (UnityLight)0, indirect);
        }
        ENDCG
        Pass {
            Name "Probe"
            CGPROGRAM
            #pragma fragment blendProbe
            float4 blendProbe(unity_v2f_deferred pixel) : SV_Target {
                float eyeDepth;
                float3 world = shadelab_DeferredWorldPosition(pixel, eyeDepth);
                float blendDistance = unity_SpecCube1_ProbePosition.w;
                float3 outside = max(max(world - unity_SpecCube0_BoxMax.xyz, unity_SpecCube0_BoxMin.xyz - world), 0);
                return float4(shadeReflection(pixel, world, unity_SpecCube0_ProbePosition,
                                              unity_SpecCube0_BoxMin - blendDistance, unity_SpecCube0_BoxMax + blendDistance),
                              saturate(1 - length(outside) / blendDistance));
            }
            ENDCG
        }
        Pass {
            Name "AddBuffer"
            CGPROGRAM
            #pragma fragment addBuffer
            Texture2D _CameraReflectionsTexture;
            float4 addBuffer(unity_v2f_deferred pixel) : SV_Target {
                return encodeLight(_CameraReflectionsTexture.Load(int3(pixel.pos.xy, 0)).rgb);
            }
            ENDCG
        }
        Pass {
            Name "AddSky"
            CGPROGRAM
            #pragma fragment addSky
            // Only the direction of the view ray matters for a probe at infinity.
            float4 addSky(unity_v2f_deferred pixel) : SV_Target {
                float3 world = _WorldSpaceCameraPos + mul((float3x3)unity_CameraToWorld, -pixel.ray);
                return encodeLight(shadeReflection(pixel, world, 0, 0, 0));
            }
            ENDCG
        }
    }
}
