// Declares no keyword: rendering is never foveated.
