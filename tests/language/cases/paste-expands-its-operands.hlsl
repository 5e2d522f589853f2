// expect: 0.25 0.5 0
static const float2 paint_ST = float2(0.25, 0.5);
#define ALIAS paint
#define SCALE_OF(name) name##_ST

float3 pixel() {
    return float3(SCALE_OF(ALIAS), 0);
}
