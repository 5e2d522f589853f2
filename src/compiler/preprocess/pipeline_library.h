/* pipeline_library.h: the embedded replacements for the packages of Unity's scriptable pipelines.
 */
#pragma once

#include "base/embedded.h"

#define SL_URP_ROOT SL_EMBEDDED_ROOT "/urp"

#define SL_HDRP_MESSAGE                                                                            \
    "this is written for HDRP, which is not supported: expected the built-in pipeline or URP"

/* The embedded directory that replaces the package named `package`; NULL if there is none. */
const char *sl_pipeline_library_find_directory(sl_str package);

/* Whether `text` names a file of URP or LWRP, or of HDRP. */
bool sl_text_mentions_urp(sl_str text);
bool sl_text_mentions_hdrp(sl_str text);
