// Declares nothing: virtual textures are not supported.
