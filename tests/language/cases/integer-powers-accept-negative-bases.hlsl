// expect: 0.25 0.5 0.75
float3 pixel() {
    float3 base = _Zero - 0.5;
    return float3(pow(base, 10).x * 256, pow(base, 11).y * -1024, pow(base.x, -2) * 0.1875);
}
