// Declares no keyword: the rendering layers texture is not drawn.
