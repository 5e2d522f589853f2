// The package version that ships with the editor named by UNITY_VERSION.
#ifndef SHADER_LIBRARY_VERSION_MAJOR
#if UNITY_VERSION >= 202320
    #define SHADER_LIBRARY_VERSION_MAJOR 17
#elif UNITY_VERSION >= 202210
    #define SHADER_LIBRARY_VERSION_MAJOR 14
#elif UNITY_VERSION >= 202120
    #define SHADER_LIBRARY_VERSION_MAJOR 12
#elif UNITY_VERSION >= 202010
    #define SHADER_LIBRARY_VERSION_MAJOR 10
#else
    #define SHADER_LIBRARY_VERSION_MAJOR 7
#endif
#define SHADER_LIBRARY_VERSION_MINOR 0

#define SHADELAB_COMPARE_VERSION(major, minor) (100 * (SHADER_LIBRARY_VERSION_MAJOR - (major)) - (minor))
#define VERSION_GREATER_EQUAL(major, minor) (SHADELAB_COMPARE_VERSION(major, minor) >= 0)
#define VERSION_LOWER(major, minor) (SHADELAB_COMPARE_VERSION(major, minor) < 0)
#define VERSION_EQUAL(major, minor) (SHADELAB_COMPARE_VERSION(major, minor) == 0)
#endif
