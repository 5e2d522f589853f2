/* keyword_axes.h: the variants that Unity compiles for a pass, as independent choices. Private to
 * this directory. */
#pragma once

#include "compiler/shader/loader.h"

/* Each option is a combination of keywords, possibly empty. The first is the default. */
typedef struct sl_keyword_axis {
    SL_LIST(sl_string_list) options;
    sl_string_list keywords; /* of all options */
} sl_keyword_axis;

typedef SL_LIST(sl_keyword_axis) sl_keyword_axes;

/* Also adds to the pass the keywords that Unity's shortcuts offer but the renderer never sets.
 *  The result lives in the shader's arena. */
sl_keyword_axes sl_pass_create_keyword_axes(sl_pass *pass, bool includes_shadow_mask);
