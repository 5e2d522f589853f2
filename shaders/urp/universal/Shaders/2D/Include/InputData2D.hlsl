// A sprite's texture and screen coordinates at one pixel.
#ifndef INPUT_DATA_2D_INCLUDED
#define INPUT_DATA_2D_INCLUDED

struct InputData2D {
    float2 uv;
    half2 lightingUV;
};

void InitializeInputData(float2 uv, half2 lightingUV, out InputData2D data) {
    data.uv = uv;
    data.lightingUV = lightingUV;
}
void InitializeInputData(float2 uv, out InputData2D data) { InitializeInputData(uv, 0, data); }

#endif
