/* pipeline.h: makes a loaded scene's materials agree with its render pipeline. */
#pragma once

#include "assets/loader.h"

/* Call it once every material and image has loaded. If the scene turned out to need URP, it reloads
 * the shaders that were loaded for the built-in pipeline, and converts the materials that the
 * importers made up, as for a model or the preview's floor, to URP's Lit. */
void sl_load_apply_pipeline(sl_loader *loader);
