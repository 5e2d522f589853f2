// Constants, and macros that define a function for several types.
#ifndef UNITY_MACROS_INCLUDED
#define UNITY_MACROS_INCLUDED

#define PI 3.14159265358979
#define TWO_PI 6.28318530717959
#define FOUR_PI 12.5663706143592
#define HALF_PI 1.5707963267949
#define PI_DIV_FOUR 0.785398163397448
#define INV_PI 0.318309886183791
#define INV_TWO_PI 0.159154943091895
#define INV_FOUR_PI 0.0795774715459477
#define INV_HALF_PI 0.636619772367581
#define INV_SQRT2 0.707106781186548
#define LOG2_E 1.44269504088896
#define MILLIMETERS_PER_METER 1000
#define METERS_PER_MILLIMETER 0.001
#define CENTIMETERS_PER_METER 100
#define METERS_PER_CENTIMETER 0.01

#define FLT_INF asfloat(0x7F800000)
#define FLT_NAN asfloat(0x7FC00000)
#define FLT_EPS 5.960464478e-8
#define FLT_MIN 1.175494351e-38
#define FLT_MAX 3.402823466e+38
#define HALF_EPS 4.8828125e-4
#define HALF_MIN 6.103515625e-5
#define HALF_MIN_SQRT 0.0078125
#define HALF_MAX 65504.0
#define UINT_MAX 0xFFFFFFFFu
#define INT_MAX 0x7FFFFFFF

#define MERGE_NAME(first, second) first##second
#define CALL_MERGE_NAME(first, second) MERGE_NAME(first, second)
#define TRANSFORM_TEX(uv, map) ((uv.xy) * map##_ST.xy + map##_ST.zw)
#define GET_TEXELSIZE_NAME(map) (map##_TexelSize)

#define SHADELAB_DEFINE_1(T, name, a, body) T name(T a) { body; }
#define SHADELAB_DEFINE_2(T, name, a, b, body) T name(T a, T b) { body; }
#define SHADELAB_DEFINE_3(T, name, a, b, c, body) T name(T a, T b, T c) { body; }
#define SHADELAB_FOR_WIDTHS(DEFINE, T, ...) \
    DEFINE(T, __VA_ARGS__) DEFINE(T##2, __VA_ARGS__) DEFINE(T##3, __VA_ARGS__) DEFINE(T##4, __VA_ARGS__)
#define TEMPLATE_1_FLT(...) SHADELAB_FOR_WIDTHS(SHADELAB_DEFINE_1, float, __VA_ARGS__)
#define TEMPLATE_2_FLT(...) SHADELAB_FOR_WIDTHS(SHADELAB_DEFINE_2, float, __VA_ARGS__)
#define TEMPLATE_3_FLT(...) SHADELAB_FOR_WIDTHS(SHADELAB_DEFINE_3, float, __VA_ARGS__)
#define TEMPLATE_1_INT(...) SHADELAB_FOR_WIDTHS(SHADELAB_DEFINE_1, int, __VA_ARGS__)
#define TEMPLATE_2_INT(...) SHADELAB_FOR_WIDTHS(SHADELAB_DEFINE_2, int, __VA_ARGS__)
#define TEMPLATE_3_INT(...) SHADELAB_FOR_WIDTHS(SHADELAB_DEFINE_3, int, __VA_ARGS__)
#define TEMPLATE_1_HALF TEMPLATE_1_FLT
#define TEMPLATE_2_HALF TEMPLATE_2_FLT
#define TEMPLATE_3_HALF TEMPLATE_3_FLT

#if UNITY_REVERSED_Z
    #define COMPARE_DEVICE_DEPTH_CLOSER(first, second) (first > second)
    #define COMPARE_DEVICE_DEPTH_CLOSEREQUAL(first, second) (first >= second)
#else
    #define COMPARE_DEVICE_DEPTH_CLOSER(first, second) (first < second)
    #define COMPARE_DEVICE_DEPTH_CLOSEREQUAL(first, second) (first <= second)
#endif

#endif
