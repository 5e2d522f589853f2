// expect: 0 0.5 1
float3 pixel() {
    float divisor = 0.1 + _Zero, outside = 0;
    for (int k = 1; k <= 100; k++) {
        float2 r = fmod(float2(k, -k) / (10 + _Zero), divisor) * float2(1, -1);
        outside += any(r < 0 || r >= divisor);
    }
    float large = (1e9 + _Zero) % 7;
    return float3(outside + (large < 0 || large >= 7), fmod(7.5 + _Zero, -1), fmod(7 + _Zero, 3) == 1);
}
