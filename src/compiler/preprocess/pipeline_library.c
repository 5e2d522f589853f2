#include "compiler/preprocess/pipeline_library.h"

#include <string.h>

#define URP_PACKAGE "com.unity.render-pipelines.universal"
#define LWRP_PACKAGE "com.unity.render-pipelines.lightweight"

static const struct {
    const char *package, *directory;
} replacements[] = {
    {"com.unity.render-pipelines.core", SL_URP_ROOT "/core"},
    {URP_PACKAGE, SL_URP_ROOT "/universal"},
    {LWRP_PACKAGE, SL_URP_ROOT "/universal"},
    {"com.unity.shadergraph", SL_URP_ROOT "/shadergraph"},
};

const char *sl_pipeline_library_find_directory(sl_str package) {
    for (size_t i = 0; i < SL_COUNT(replacements); i++) {
        if (sl_str_is_nocase(package, replacements[i].package)) {
            return replacements[i].directory;
        }
    }
    return NULL;
}

static bool contains_text(sl_str text, const char *part) {
    return memmem(text.data, text.length, part, strlen(part)) != NULL;
}

bool sl_text_mentions_urp(sl_str text) {
    return contains_text(text, URP_PACKAGE) || contains_text(text, LWRP_PACKAGE);
}

bool sl_text_mentions_hdrp(sl_str text) {
    return contains_text(text, "com.unity.render-pipelines.high-definition");
}
