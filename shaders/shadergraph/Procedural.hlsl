// Part of Nodes.hlsl: noise and shapes. The hash constants are Unity's, so that the patterns are too.

// The deterministic hash of Shader Graph 14 and later: two values in [0, 1] for a lattice point.
float2 Graph_Hash(float2 lattice) {
    uint2 cell = (uint2)(int2)round(lattice);
    uint row = cell.y ^ 0x41C64E6Du;
    uint mixed = (cell.x + row) * row;
    uint first = (mixed ^ (mixed >> 5)) * 668265261u;
    return (uint2(first, row ^ (first << 3)) >> 8) / 16777215.0;
}

float Graph_HashSine(float2 lattice) { return frac(sin(dot(lattice, float2(12.9898, 78.233))) * 43758.5453); }
float2 Graph_HashSine2(float2 lattice) { return frac(sin(lattice.x * float2(15.27, 47.63) + lattice.y * float2(99.41, 89.98))); }

// McEwan's permutation polynomial. The result is in [-1, 1).
float Graph_Permute(float x) { return fmod((34 * x + 1) * x, 289); }
float Graph_HashModulo(float2 lattice) {
    lattice = fmod(lattice, 289);
    return frac(Graph_Permute(Graph_Permute(lattice.x) + lattice.y) / 41) * 2 - 1;
}

// `hash` applied to the corners of the cell: left bottom, right bottom, left top, right top.
#define GRAPH_HASH_CORNERS(hash, cell) \
    float4(hash(cell).x, hash(cell + float2(1, 0)).x, hash(cell + float2(0, 1)).x, hash(cell + 1).x)

float Graph_Bilerp(float4 corners, float2 weights) {
    float2 columns = lerp(corners.xy, corners.zw, weights.y);
    return lerp(columns.x, columns.y, weights.x);
}

// Three octaves of value noise; the finest has the least weight.
#define GRAPH_DEFINE_SIMPLE_NOISE(name, hash) \
    float name##Octave(float2 p) { return Graph_Bilerp(GRAPH_HASH_CORNERS(hash, floor(p)), smoothstep(0, 1, frac(p))); } \
    float name(float2 uv, float scale) { \
        return name##Octave(uv * scale) / 8 + name##Octave(uv * (scale / 2)) / 4 + name##Octave(uv * (scale / 4)) / 2; \
    }
GRAPH_DEFINE_SIMPLE_NOISE(Graph_SimpleNoise, Graph_Hash)
GRAPH_DEFINE_SIMPLE_NOISE(Graph_LegacySimpleNoise, Graph_HashSine)

// Perlin noise with a quintic fade. Each corner's hash selects a direction on a diamond.
float Graph_InterpolateGradients(float4 hashes, float2 f) {
    float4 x = hashes - floor(hashes + 0.5);
    float4 y = abs(hashes) - 0.5;
    float4 heights = (x * (f.x - float4(0, 1, 0, 1)) + y * (f.y - float4(0, 0, 1, 1))) * rsqrt(x * x + y * y);
    return Graph_Bilerp(heights, f * f * f * (10 + f * (6 * f - 15))) + 0.5;
}
float Graph_GradientNoise(float2 p) { return Graph_InterpolateGradients(GRAPH_HASH_CORNERS(Graph_Hash, floor(p)), frac(p)); }
float Graph_LegacyGradientNoise(float2 p) { return Graph_InterpolateGradients(GRAPH_HASH_CORNERS(Graph_HashModulo, floor(p)), frac(p)); }

// Returns the distance to the nearest site, and that site's x within its cell.
#define GRAPH_DEFINE_VORONOI(name, hash) \
    float2 name(float2 p, float angle) { \
        float2 nearest = float2(8, 0); \
        [unroll] for (int i = 0; i < 9; i++) { \
            float2 neighbor = float2(i % 3 - 1, i / 3 - 1); \
            float2 phases = hash(floor(p) + neighbor) * angle; \
            float2 site = float2(sin(phases.y), cos(phases.x)) / 2 + 0.5; \
            float separation = distance(neighbor + site, frac(p)); \
            nearest = separation < nearest.x ? float2(separation, site.x) : nearest; \
        } \
        return nearest; \
    }
GRAPH_DEFINE_VORONOI(Graph_Voronoi, Graph_Hash)
GRAPH_DEFINE_VORONOI(Graph_LegacyVoronoi, Graph_HashSine2)

// 0 or 1, with filtered edges, and 0.5 where the squares are smaller than a pixel.
float Graph_Checkerboard(float2 uv, float2 frequency) {
    float2 p = (uv + 0.5) * frequency;
    float2 footprint = sqrt(ddx(p) * ddx(p) + ddy(p) * ddy(p));
    float2 waves = clamp((abs(4 * frac(p + 0.25) - 2) - 1) * 0.35 / footprint, -1, 1);
    return (1 + waves.x * waves.y * sqrt(saturate(1.1 - max(footprint.x, footprint.y)))) / 2;
}

// 1 where `field` is less than 1, with an edge one pixel wide.
float Graph_Fill(float field) { return saturate((1 - field) / max(fwidth(field), 1e-5)); }

float Graph_Rectangle(float2 uv, float2 size) {
    float2 excess = abs(uv * 2 - 1) - size;
    float2 coverage = saturate(1 - excess / fwidth(excess));
    return min(coverage.x, coverage.y);
}

float Graph_FilteredRectangle(float2 uv, float2 size) {
    float2 pixel = min(2 * fwidth(uv), 0.5);
    float2 coverage = min(saturate(0.5 + (size - abs(uv * 2 - 1)) / pixel), 2 * size / pixel);
    return coverage.x * coverage.y;
}

float Graph_RoundedRectangle(float2 uv, float2 size, float radius) {
    radius = max(min(2 * abs(radius), min(abs(size.x), abs(size.y))), 1e-5);
    return Graph_Fill(length(max(abs(uv * 2 - 1) - size + radius, 0)) / radius);
}

// The angle from the middle of the nearest side, for a polygon with a side at the bottom.
float Graph_GetSideAngle(float2 p, float halfSector) {
    float sectors = atan2(p.x, -p.y) / (2 * halfSector);
    return abs(sectors - floor(sectors + 0.5)) * 2 * halfSector;
}

float Graph_Polygon(float2 uv, float sideCount, float2 size) {
    float halfSector = radians(180) / sideCount;
    float2 p = (uv * 2 - 1) / (size * cos(halfSector));
    return Graph_Fill(length(p) * cos(Graph_GetSideAngle(p, halfSector)));
}

float Graph_RoundedPolygon(float2 uv, float2 size, float sideCount, float roundness) {
    float halfSector = radians(180) / floor(abs(sideCount));
    float2 p = (uv * 2 - 1) / ((size == 0 ? 1e-6 : size) * cos(halfSector));
    float angle = Graph_GetSideAngle(p, halfSector);
    float cornerAngle = clamp(roundness, 1e-6, 1) * halfSector;
    // The corner's arc has the radius 1 - inset, and its center lies on the ray to the vertex.
    float inset = tan(halfSector - cornerAngle) / tan(halfSector);
    float arcAngle = halfSector * (halfSector - angle) / cornerAngle;
    float arcDistance = length(float2(inset / cos(halfSector), 0) + (1 - inset) * float2(cos(arcAngle), sin(arcAngle)));
    return Graph_Fill(length(p) * (halfSector - angle < cornerAngle ? 1 / arcDistance : cos(angle)));
}
