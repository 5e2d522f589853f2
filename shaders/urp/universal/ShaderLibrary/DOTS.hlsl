// Declares no keyword: DOTS instancing is not supported.
