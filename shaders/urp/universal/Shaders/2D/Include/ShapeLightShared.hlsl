// Declares no keyword: 2D lights are not drawn.
