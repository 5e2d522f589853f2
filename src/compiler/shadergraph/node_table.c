#include "compiler/shadergraph/node_table.h"

#include "base/arena.h"

#include <string.h>

#define SPACE(field) "{" field ":Object|View|World|Tangent|World|Screen}"
#define CONVERSION "{m_ConversionType:Position|Direction|Normal}"
#define TRANSFORM                                                                                  \
    "Graph_WorldTo" SPACE("m_Conversion.to") CONVERSION                                            \
        "(IN, Graph_" SPACE("m_Conversion.from") "ToWorld" CONVERSION "(IN, $0))"
#define HASH "{m_SGVersion:Legacy|{m_HashType:|Legacy}}"
#define RADIANS(slot) "{m_Unit:" slot "|radians(" slot ")}"
#define CHANNELS "float4({m_RedChannel}, {m_GreenChannel}, {m_BlueChannel}, {m_AlphaChannel})"
#define UNPACK "{m_TextureType:|{m_NormalMapSpace:Graph_UnpackTangent|Graph_UnpackObject}}"
#define SAMPLE(uv, lod, dx, dy, bias)                                                              \
    "$1.tex.{m_MipSamplingMode:Sample|SampleLevel|SampleGrad|SampleBias}($3.samplerstate, " uv     \
    "{m_MipSamplingMode:|, " lod "|, " dx ", " dy "|, " bias "})"
#define PARALLAX_OCCLUSION                                                                         \
    "Graph_ParallaxOcclusion(IN, $2, $3.samplerstate, {m_Channel:0|1|2|3}, $4, $5, $6, $7, $8, "   \
    "{$10:1, 0, 1|$10, $11, $12})"
#define RGBA(first_id) [first_id] = "$0.r", "$0.g", "$0.b", "$0.a"
#define MATRIX_ROW(row) "($O)Graph_Get{m_Axis:Row|Column}($0, " row ")"

/* clang-format off */
/* NOLINTBEGIN(bugprone-suspicious-missing-comma): templates are joined from parts */
static const sl_node_definition definitions[] = {
    /* Artistic */
    {"BlendNode", {[2] = "lerp($0, Graph_Blend{m_BlendMode:Burn|Darken|Difference|Dodge|Divide|"
        "Exclusion|HardLight|HardMix|Lighten|LinearBurn|LinearDodge|LinearLight|LinearLightAddSub|"
        "Multiply|Negation|Overlay|PinLight|Screen|SoftLight|Subtract|VividLight|Overwrite}"
        "($0, $1), $3)"}},
    {"ChannelMaskNode", {[1] = "$0 * ($O)Graph_GetChannelMask({m_ChannelMask})"}},
    {"ChannelMixerNode", {[1] = "mul(float3x3({m_ChannelMixer.outRed}, {m_ChannelMixer.outGreen}, "
        "{m_ChannelMixer.outBlue}), $0)"}},
    {"ColorMaskNode", {[3] = "1 - Graph_GetColorDistance($0, $1, $2, $4)"}},
    {"ColorspaceConversionNode", {[1] = "{m_Conversion.from:"
        "{m_Conversion.to:$0|Graph_SRGBToLinear($0)|Graph_RGBToHSV($0)}|"
        "{m_Conversion.to:Graph_LinearToSRGB($0)|$0|Graph_RGBToHSV(Graph_LinearToSRGB($0))}|"
        "{m_Conversion.to:Graph_HSVToRGB($0)|Graph_SRGBToLinear(Graph_HSVToRGB($0))|$0}}"}},
    {"ContrastNode", {[2] = "lerp(pow(0.5, 2.2), $0, $1)"}},
    {"DitherNode", {[2] = "$0 - Graph_GetDitherThreshold($1.xy)"}},
    {"FadeTransitionNode", {"saturate($2 * ($3 + 1) + ($1 - 1) * $3)"}},
    {"HueNode", {[2] = "Graph_ShiftHue($0, $1{m_HueMode: / 360|})"}},
    {"InvertColorsNode", {[1] = "abs(($O)" CHANNELS " - $0)"}},
    {"NormalBlendNode", {[2] = "Graph_BlendNormals{m_BlendMode:|Reoriented}($0, $1)"}},
    {"NormalFromHeightNode", {[1] = "Graph_WorldTo{m_OutputSpace:Tangent|World}Direction(IN, "
        "Graph_GetNormalFromHeight(IN, $0, {$2:0.01|$2}))"}},
    {"NormalFromTextureNode", {[5] = "Graph_GetNormalFromTexture($0, $2.samplerstate, $1, $3, $4)"}},
    {"NormalReconstructZNode", {[2] = "normalize(float3($0, sqrt(1 - saturate(dot($0, $0)))))"}},
    {"NormalStrengthNode", {[2] = "float3($0.xy * $1, lerp(1, $0.z, saturate($1)))"}},
    {"NormalUnpackNode", {[1] = "Graph_Unpack{m_NormalMapSpace:Tangent|Object}($0).xyz"}},
    {"ReplaceColorNode", {[4] = "lerp($2, $0, Graph_GetColorDistance($0, $1, $3, $5))"}},
    {"SaturationNode", {[2] = "lerp(dot($0, float3(0.2126729, 0.7151522, 0.072175)), $0, $1)"}},
    {"WhiteBalanceNode", {[3] = "Graph_BalanceWhite($0, $1, $2)"}},

    /* Channel */
    {"CombineNode", {[4] = "float4($0, $1, $2, $3)", "float3($0, $1, $2)", "float2($0, $1)"}},
    {"FlipNode", {[1] = "$0 * (1 - 2 * ($O)" CHANNELS ")"}},
    {"SplitNode", {[1] = "Graph_Pad($0).r", "Graph_Pad($0).g", "Graph_Pad($0).b", "Graph_Pad($0).a"}},
    {"SwizzleNode", {[1] = "{m_SGVersion:($O)Graph_Select(Graph_Pad($0), " CHANNELS ")|"
        "Graph_Pad($0).{convertedMask}}"}},

    /* Input: constants */
    {"BooleanNode", {"{m_Value:false|true}"}},
    {"ColorNode", {"{m_SGVersion:Graph_FromSRGB|Graph_From{m_Color.mode:SRGB|Linear}}({m_Color.color})"}},
    {"ConstantNode", {"{m_constant:3.1415926|6.2831853|1.618034|2.718282|1.414214}"}},
    {"DielectricSpecularNode", {"{m_Material.type:lerp(0.034, 0.048, {m_Material.range})|0.03|0.02|"
        "0.018|0.04|Graph_IorToReflectance({m_Material.indexOfRefraction})}"}},
    {"IntegerNode", {"{m_Value}"}},
    {"Matrix2Node", {"float2x2({m_Row0}, {m_Row1})"}},
    {"Matrix3Node", {"float3x3({m_Row0}, {m_Row1}, {m_Row2})"}},
    {"Matrix4Node", {"float4x4({m_Row0}, {m_Row1}, {m_Row2}, {m_Row3})"}},
    {"MetalReflectanceNode", {"float3({m_Material:0.56, 0.57, 0.58|0.972, 0.96, 0.915|"
        "0.913, 0.921, 0.925|1, 0.766, 0.336|0.955, 0.637, 0.538|0.55, 0.556, 0.554|"
        "0.66, 0.609, 0.526|0.542, 0.497, 0.449|0.662, 0.655, 0.634|0.672, 0.637, 0.585})"}},
    {"SliderNode", {"{m_Value.x}"}},
    {"Vector1Node", {"$1"}},
    {"Vector2Node", {"float2($1, $2)"}},
    {"Vector3Node", {"float3($1, $2, $3)"}},
    {"Vector4Node", {"float4($1, $2, $3, $4)"}},

    /* Input: geometry */
    {"BitangentVectorNode", {"Graph_Get" SPACE("m_Space") "Bitangent(IN)"}},
    {"InstanceIDNode", {"IN.instanceID"}},
    {"NormalVectorNode", {"Graph_Get" SPACE("m_Space") "Normal(IN)"}},
    {"PositionNode", {"Graph_Get" SPACE("m_Space") "Position(IN)"}},
    {"ScreenPositionNode", {"Graph_Get{m_ScreenSpaceType:Default|Raw|Center|Tiled|Pixel}ScreenPosition(IN)"}},
    {"TangentVectorNode", {"Graph_Get" SPACE("m_Space") "Tangent(IN)"}},
    {"UVNode", {"IN.uv{m_OutputChannel:0|1|2|3}"}},
    {"VertexColorNode", {"IN.color"}},
    {"VertexIDNode", {"IN.vertexID"}},
    {"ViewDirectionNode", {"Graph_Get" SPACE("m_Space") "ViewDirection(IN)"}},
    {"ViewVectorNode", {"Graph_WorldTo" SPACE("m_Space") "Direction(IN, Graph_GetViewVector(IN))"}},

    /* Input: scene and lighting */
    {"AmbientNode", {"unity_AmbientSky.rgb", "unity_AmbientEquator.rgb", "unity_AmbientGround.rgb"}},
    {"BakedGINode", {[1] = "Graph_SampleBakedGI($0, $3, {m_ApplyScaling:false|true})"}},
    {"BlackbodyNode", {[1] = "Graph_GetBlackbodyColor($0)"}},
    {"CameraNode", {"_WorldSpaceCameraPos", "-UNITY_MATRIX_V[2].xyz", "unity_OrthoParams.w",
        "_ProjectionParams.y", "_ProjectionParams.z", "_ProjectionParams.x", "unity_OrthoParams.x",
        "unity_OrthoParams.y"}},
    {"EyeIndexNode", {"0"}},
    {"FogNode", {"unity_FogColor", "Graph_GetFogDensity($2)"}},
    {"MainLightDirectionNode", {"Graph_GetMainLightDirection()"}},
    {"ObjectNode", {"UNITY_MATRIX_M._m03_m13_m23", "Graph_GetObjectScale()",
        "unity_RendererBounds_Min.xyz", "unity_RendererBounds_Max.xyz",
        "unity_RendererBounds_Max.xyz - unity_RendererBounds_Min.xyz"}},
    {"ReflectionProbeNode", {[3] = "SHADERGRAPH_REFLECTION_PROBE($0, $1, $2)"}},
    {"SampleGradient", {[2] = "Graph_SampleGradient{m_SGVersion:SRGB|Linear}($0, $1)"}},
    {"SceneColorNode", {[1] = "SHADERGRAPH_SAMPLE_SCENE_COLOR($0.xy)"}},
    {"SceneDepthNode", {[1] = "Graph_GetSceneDepth{m_DepthSamplingMode:Linear01|Raw|Eye}($0.xy)"}},
    {"SceneDepthDifferenceNode", {"Graph_GetSceneDepthDifference{m_DepthSamplingMode:Linear01|Raw|Eye}($1.xy, $2)"}},
    {"ScreenNode", {"_ScreenParams.x", "_ScreenParams.y"}},
    {"TimeNode", {"_Time.y", "_SinTime.w", "_CosTime.w", "unity_DeltaTime.x", "unity_DeltaTime.z"}},
    {"TransformationMatrixNode", {"{m_MatrixType:UNITY_MATRIX_M|UNITY_MATRIX_I_M|UNITY_MATRIX_V|"
        "UNITY_MATRIX_I_V|UNITY_MATRIX_P|UNITY_MATRIX_I_P|UNITY_MATRIX_VP|UNITY_MATRIX_I_VP}"}},
    {"UniversalSampleBufferNode", {[2] = "($O)Graph_Sample{m_BufferType:NormalBuffer|MotionVectors|BlitSource}($0.xy)"}},

    /* Input: textures */
    {"CalculateLevelOfDetailTexture2DNode", {"Graph_Compute{m_Clamp:|Clamped}MipLevel($1, $2)"}},
    {"GatherTexture2DNode", {"Graph_Gather($1, $3.samplerstate, $2, $4)", RGBA(5)}},
    {"SampleCubemapNode", {"$1.tex.SampleLevel($5.samplerstate, reflect(-$2, $3), $4)"}},
    {"SampleRawCubemapNode", {"$1.tex.SampleLevel($3.samplerstate, $2, $4)"}},
    {"SampleTexture2DNode", {UNPACK "(" SAMPLE("$1.GetTransformedUV($2)", "$9", "$10", "$11", "$8") ")", RGBA(4)}},
    {"SampleTexture2DArrayNode", {SAMPLE("float3($2, $8)", "$10", "$11", "$12", "$9"), RGBA(4)}},
    {"SampleTexture2DLODNode", {UNPACK "($1.tex.SampleLevel($3.samplerstate, $1.GetTransformedUV($2), $4))", RGBA(5)}},
    {"SampleTexture3DNode", {"$1.tex.{m_MipSamplingMode:Sample($3.samplerstate, $2)|"
        "SampleLevel($3.samplerstate, $2, $4)}", RGBA(5)}},
    {"SplitTextureTransformNode", {[1] = "$0.scaleTranslate.xy", "$0.scaleTranslate.zw", "Graph_RemoveTransform($0)"}},
    {"Texture2DPropertiesNode", {"$1.texelSize.z", [2] = "$1.texelSize.w", "$1.texelSize.x", "$1.texelSize.y"}},

    /* Math */
    {"AbsoluteNode", {[1] = "abs($0)"}},
    {"AddNode", {[2] = "$0 + $1"}},
    {"ArccosineNode", {[1] = "acos($0)"}},
    {"ArcsineNode", {[1] = "asin($0)"}},
    {"Arctangent2Node", {[2] = "atan2($0, $1)"}},
    {"ArctangentNode", {[1] = "atan($0)"}},
    {"CeilingNode", {[1] = "ceil($0)"}},
    {"ClampNode", {[3] = "clamp($0, $1, $2)"}},
    {"CosineNode", {[1] = "cos($0)"}},
    {"CrossProductNode", {[2] = "cross($0, $1)"}},
    {"DDXNode", {[1] = "ddx($0)"}},
    {"DDXYNode", {[1] = "fwidth($0)"}},
    {"DDYNode", {[1] = "ddy($0)"}},
    {"DegreesToRadiansNode", {[1] = "radians($0)"}},
    {"DistanceNode", {[2] = "distance($0, $1)"}},
    {"DivideNode", {[2] = "$0 / $1"}},
    {"DotProductNode", {[2] = "dot($0, $1)"}},
    {"ExponentialNode", {[1] = "{m_ExponentialBase:exp|exp2}($0)"}},
    {"FloorNode", {[1] = "floor($0)"}},
    {"FractionNode", {[1] = "frac($0)"}},
    {"FresnelNode", {[3] = "pow(1 - saturate(dot(normalize($0), normalize($1))), $2)"}},
    {"HyperbolicCosineNode", {[1] = "cosh($0)"}},
    {"HyperbolicSineNode", {[1] = "sinh($0)"}},
    {"HyperbolicTangentNode", {[1] = "tanh($0)"}},
    {"InverseLerpNode", {[3] = "($2 - $0) / ($1 - $0)"}},
    {"LengthNode", {[1] = "length($0)"}},
    {"LerpNode", {[3] = "lerp($0, $1, $2)"}},
    {"LogNode", {[1] = "{m_LogBase:log|log2|log10}($0)"}},
    {"MatrixConstructionNode", {[4] = "{m_Axis:|transpose}(float4x4($0, $1, $2, $3))", "(float3x3)$4", "(float2x2)$4"}},
    {"MatrixDeterminantNode", {[1] = "determinant($0)"}},
    {"MatrixSplitNode", {[1] = MATRIX_ROW("0"), MATRIX_ROW("1"), MATRIX_ROW("2"), MATRIX_ROW("3")}},
    {"MatrixTransposeNode", {[1] = "transpose($0)"}},
    {"MaximumNode", {[2] = "max($0, $1)"}},
    {"MinimumNode", {[2] = "min($0, $1)"}},
    {"ModuloNode", {[2] = "fmod($0, $1)"}},
    {"NegateNode", {[1] = "-$0"}},
    {"NoiseSineWaveNode", {[2] = "Graph_NoiseSineWave({m_SGVersion:(float)|}$0, $1)"}},
    {"NormalizeNode", {[1] = "normalize($0)"}},
    {"OneMinusNode", {[1] = "1 - $0"}},
    {"PosterizeNode", {[2] = "floor($0 * $1) / $1"}},
    {"PowerNode", {[2] = "pow($0, $1)"}},
    {"ProjectionNode", {[2] = "$1 * dot($0, $1) / dot($1, $1)"}},
    {"RadiansToDegreesNode", {[1] = "degrees($0)"}},
    {"RandomRangeNode", {[3] = "lerp($1, $2, Graph_HashSine($0))"}},
    {"ReciprocalNode", {[1] = "1 / $0"}},
    {"ReciprocalSquareRootNode", {[1] = "rsqrt($0)"}},
    {"ReflectionNode", {[2] = "reflect($0, $1)"}},
    {"RefractNode", {[4] = "Graph_Refract($0, $1, $2, $3, {m_RefractMode:false|true}).xyz",
        "Graph_Refract($0, $1, $2, $3, {m_RefractMode:false|true}).w"}},
    {"RejectionNode", {[2] = "$0 - $1 * dot($0, $1) / dot($1, $1)"}},
    {"RemapNode", {[3] = "lerp($2.x, $2.y, ($0 - $1.x) / ($1.y - $1.x))"}},
    {"RotateAboutAxisNode", {[3] = "Graph_RotateAboutAxis($0, normalize($1), " RADIANS("$2") ")"}},
    {"RoundNode", {[1] = "round($0)"}},
    {"SaturateNode", {[1] = "saturate($0)"}},
    {"SawtoothWaveNode", {[1] = "2 * frac($0 + 0.5) - 1"}},
    {"SignNode", {[1] = "sign($0)"}},
    {"SineNode", {[1] = "sin($0)"}},
    {"SmoothstepNode", {[3] = "smoothstep($0, $1, $2)"}},
    {"SphereMaskNode", {[4] = "1 - saturate((distance($0, $1) - $2) / (1 - $3))"}},
    {"SquareRootNode", {[1] = "sqrt($0)"}},
    {"SquareWaveNode", {[1] = "1 - 2 * round(frac($0))"}},
    {"StepNode", {[2] = "step($0, $1)"}},
    {"SubtractNode", {[2] = "$0 - $1"}},
    {"TangentNode", {[1] = "tan($0)"}},
    {"TransformNode", {[1] = "{m_ConversionType:|{m_SGVersion:normalize|normalize|"
        "{m_Normalize:|Graph_SafeNormalize}}|{m_Normalize:|Graph_SafeNormalize}}(" TRANSFORM ")"}},
    {"TriangleWaveNode", {[1] = "abs(4 * frac($0 + 0.5) - 2) - 1"}},
    {"TruncateNode", {[1] = "trunc($0)"}},

    /* Procedural */
    {"CheckerboardNode", {[4] = "lerp($1, $2, Graph_Checkerboard($0, $3))"}},
    {"EllipseNode", {[4] = "Graph_Fill(length(($0 * 2 - 1) / float2($2, $3)))"}},
    {"GradientNoiseNode", {[2] = "Graph_" HASH "GradientNoise($0 * $1)"}},
    {"NoiseNode", {[2] = "Graph_" HASH "SimpleNoise($0, $1)"}},
    {"PolygonNode", {[4] = "Graph_Polygon($0, $1, float2($2, $3))"}},
    {"RectangleNode", {[3] = "Graph_{m_ClampType:|Filtered}Rectangle($0, float2($1, $2))"}},
    {"RoundedPolygonNode", {[5] = "Graph_RoundedPolygon($0, float2($1, $2), $3, $4)"}},
    {"RoundedRectangleNode", {[4] = "Graph_RoundedRectangle($0, float2($1, $2), $3)"}},
    {"VoronoiNode", {[3] = "Graph_" HASH "Voronoi($0 * $2, $1).x", "Graph_" HASH "Voronoi($0 * $2, $1).y"}},

    /* Utility */
    {"AllNode", {[1] = "all($0)"}},
    {"AndNode", {[2] = "$0 && $1"}},
    {"AnyNode", {[1] = "any($0)"}},
    {"BranchNode", {[3] = "$0 ? $1 : $2"}},
    {"BranchOnInputConnectionNode", {[3] = "$0 ? $1 : $2"}},
    {"ComparisonNode", {[2] = "$0 {m_ComparisonType:==|!=|<|<=|>|>=} $1"}},
    {"IsFrontFaceNode", {"IN.isFrontFace"}},
    {"IsInfiniteNode", {[1] = "isinf($0)"}},
    {"IsNanNode", {[1] = "isnan($0)"}},
    {"NandNode", {[2] = "!($0 && $1)"}},
    {"NotNode", {[1] = "!$0"}},
    {"OrNode", {[2] = "$0 || $1"}},
    {"PreviewNode", {[1] = "$0"}},

    /* UV */
    {"FlipbookNode", {[4] = "Graph_Flipbook($0, float2($1, $2), $3, float2({m_InvertX}, {m_InvertY}))"}},
    {"ParallaxMappingNode", {"Graph_ParallaxMapping(IN, $1, $2.samplerstate, "
        "{m_Channel=1:0|1|2|3}, $3, $4)"}},
    {"ParallaxOcclusionMappingNode", {PARALLAX_OCCLUSION ".z", PARALLAX_OCCLUSION ".xy"}},
    {"PolarCoordinatesNode", {[4] = "Graph_ToPolar($0 - $1) * float2($2, $3)"}},
    {"RadialShearNode", {[4] = "$0 + Graph_GetRadialShear($0 - $1) * $2 + $3"}},
    {"RotateNode", {[3] = "$1 + Graph_Rotate($0 - $1, -" RADIANS("$2") ")"}},
    {"SpherizeNode", {[4] = "$0 + Graph_GetSpherizeOffset($0 - $1) * $2 + $3"}},
    {"TilingAndOffsetNode", {[3] = "$0 * $1 + $2"}},
    {"TriplanarNode", {"{m_TextureType:Graph_Triplanar($1, $2.samplerstate, $3 * $5, $4, $6)|"
        "float4(Graph_SafeNormalize(Graph_WorldTo{m_NormalOutputSpace=3:Object|View|World|Tangent|World}"
        "Normal(IN, Graph_{m_InputSpace=4:Object|View|World|Tangent|World}ToWorldNormal(IN, "
        "Graph_TriplanarNormal($1, $2.samplerstate, $3 * $5, $4, $6)))), 1)}"}},
    {"TwirlNode", {[4] = "$1 + Graph_Rotate($0 - $1, $2 * distance($0, $1)) + $3"}},
};
/* NOLINTEND(bugprone-suspicious-missing-comma) */
/* clang-format on */

const sl_node_definition *sl_node_definition_get(unsigned index) {
    return index < SL_COUNT(definitions) ? &definitions[index] : NULL;
}

const sl_node_definition *sl_node_definition_find(const char *type_name) {
    for (size_t i = 0; i < SL_COUNT(definitions); i++) {
        if (strcmp(definitions[i].type_name, type_name) == 0) {
            return &definitions[i];
        }
    }
    return NULL;
}
