// Hashes and screen-space noise.
#ifndef UNITY_RANDOM_INCLUDED
#define UNITY_RANDOM_INCLUDED

// Schechter and Bridson's integer hash, scaled to [0, 1).
float Hash(uint seed) {
    uint bits = (seed ^ 2747636419u) * 2654435769u;
    for (int i = 0; i < 2; i++) bits = (bits ^ (bits >> 16)) * 2654435769u;
    return bits / 4294967296.0;
}

// One round of Bob Jenkins's one-at-a-time hash. x + (x << n) is written as a product.
uint JenkinsHash(uint x) {
    uint bits = x * 1025u;
    bits = (bits ^ (bits >> 6)) * 9u;
    return (bits ^ (bits >> 11)) * 32769u;
}
uint JenkinsHash(uint2 v) { return JenkinsHash(v.x ^ JenkinsHash(v.y)); }
uint JenkinsHash(uint3 v) { return JenkinsHash(v.x ^ JenkinsHash(v.yz)); }
uint JenkinsHash(uint4 v) { return JenkinsHash(v.x ^ JenkinsHash(v.yzw)); }

// The low 23 bits as a fraction.
float ConstructFloat(uint bits) { return (bits & 0x7FFFFFu) / 8388608.0; }
float GenerateHashedRandomFloat(uint x) { return ConstructFloat(JenkinsHash(x)); }
float GenerateHashedRandomFloat(uint2 v) { return ConstructFloat(JenkinsHash(v)); }
float GenerateHashedRandomFloat(uint3 v) { return ConstructFloat(JenkinsHash(v)); }
float GenerateHashedRandomFloat(uint4 v) { return ConstructFloat(JenkinsHash(v)); }

// After Jimenez, "Next Generation Post Processing in Call of Duty".
float InterleavedGradientNoise(float2 pixel, int frameIndex) {
    return frac(52.9829189 * frac(dot(pixel + frameIndex * float2(2.083, 4.867), float2(0.06711056, 0.00583715))));
}

// Marsaglia's 32-bit xorshift.
uint XorShift(inout uint state) {
    state ^= state << 13;
    state ^= state >> 17;
    return state ^= state << 5;
}

#endif
