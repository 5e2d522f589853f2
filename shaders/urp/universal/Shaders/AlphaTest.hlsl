// The alpha test of the depth and shadow passes. They name _BaseMap only if the shader has _ALPHATEST_ON.
#ifdef _ALPHATEST_ON
    #define SHADELAB_GET_ALPHA_UV(uv) TRANSFORM_TEX(uv, _BaseMap)
    #define SHADELAB_TEST_ALPHA(uv) Alpha(SampleAlbedoAlpha(uv, _BaseMap, sampler_BaseMap).a, _BaseColor, _Cutoff)
#else
    #define SHADELAB_GET_ALPHA_UV(uv) uv
    #define SHADELAB_TEST_ALPHA(uv)
#endif
