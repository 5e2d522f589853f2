// expect: 1 1 1
static const int largest = 3e9;
static const uint2 pair = float2(-1, 5e9);

float3 pixel() {
    int3 i = float3(3e9, -3e9, -2.7) + _Zero;
    uint3 u = float3(-1, 5e9, 3e9) + _Zero;
    return float3(all(i == int3(2147483647, -2147483647 - 1, -2)) && (int)sqrt(_Zero - 1) == 0,
                  all(u == uint3(0, 0xFFFFFFFFu, 3000000000u)),
                  largest == 2147483647 && all(pair == uint2(0, 0xFFFFFFFFu)));
}
