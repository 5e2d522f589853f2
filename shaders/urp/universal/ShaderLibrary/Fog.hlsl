// Declares the fog keywords, for #include_with_pragmas.
#pragma multi_compile_fog
