// 2D lights are not drawn, so a shape light declares nothing.
#define SHAPE_LIGHT(index)
