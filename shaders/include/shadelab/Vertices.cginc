// Part of UnityCG.cginc: the stock vertex layouts and texture coordinates.

struct appdata_base {
    float4 vertex : POSITION;
    float3 normal : NORMAL;
    float4 texcoord : TEXCOORD0;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

struct appdata_tan {
    float4 vertex : POSITION;
    float4 tangent : TANGENT;
    float3 normal : NORMAL;
    float4 texcoord : TEXCOORD0;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

struct appdata_full {
    float4 vertex : POSITION;
    float4 tangent : TANGENT;
    float3 normal : NORMAL;
    float4 texcoord : TEXCOORD0;
    float4 texcoord1 : TEXCOORD1;
    float4 texcoord2 : TEXCOORD2;
    float4 texcoord3 : TEXCOORD3;
    float4 color : COLOR;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

// Image effects share this pair and vertex function.
struct appdata_img {
    float4 vertex : POSITION;
    float2 texcoord : TEXCOORD0;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

struct v2f_img {
    float4 pos : SV_POSITION;
    float2 uv : TEXCOORD0;
    UNITY_VERTEX_INPUT_INSTANCE_ID
    UNITY_VERTEX_OUTPUT_STEREO
};

v2f_img vert_img(appdata_img corner) {
    v2f_img result = (v2f_img)0;
    result.pos = UnityObjectToClipPos(corner.vertex);
    result.uv = corner.texcoord;
    return result;
}

// `uv` is not parenthesised, because Unity's is not: `a + b` transforms only b.
#define TRANSFORM_TEX(uv, map) (uv.xy * map##_ST.xy + map##_ST.zw)

float2 MultiplyUV(float4x4 transform, float2 uv) { return mul((float2x2)transform, uv); }

// How far to shift UVs for a height in 0..1, seen from a tangent-space direction.
float2 ParallaxOffset(half height, half amplitude, half3 toEye) {
    float3 ray = normalize(toEye);
    return (height - 0.5) * amplitude * ray.xy / (ray.z + 0.42);
}

// Macros without a vertex argument expect the vertex to be called `v`.
#define TRANSFORM_UV(set) v.texcoord.xy
#define SCALED_NORMAL v.normal

// Declares `binormal`, and `rotation` from object space to tangent space.
#define TANGENT_SPACE_ROTATION \
    float3 binormal = v.tangent.w * cross(normalize(v.normal), normalize(v.tangent.xyz)); \
    float3x3 rotation = float3x3(v.tangent.xyz, binormal, v.normal)

// People paste the code that Unity generates for surface shaders, which uses these.
#define UNITY_OPAQUE_ALPHA(alpha) alpha = 1.0
#define UNITY_EXTRACT_TBN(from) \
    float3 _unity_tbn_0 = from.tSpace0.xyz, _unity_tbn_1 = from.tSpace1.xyz, _unity_tbn_2 = from.tSpace2.xyz

// There are no LOD groups, so nothing ever fades.
#ifdef LOD_FADE_CROSSFADE
    void UnityApplyDitherCrossFade(float2 pixel) {}
#endif
#define UNITY_APPLY_DITHER_CROSSFADE(pixel)
#define UNITY_DITHER_CROSSFADE_COORDS
#define UNITY_DITHER_CROSSFADE_COORDS_IDX(set)
#define UNITY_TRANSFER_DITHER_CROSSFADE(to, position)
#define UNITY_TRANSFER_DITHER_CROSSFADE_HPOS(to, position)
