// Declares no keyword: probe volumes are not supported.
