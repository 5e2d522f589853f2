/* text_patch.h: puts one edit into the text of its scene, material or .mat file. */
#pragma once

#include "viewer/session/session.h"

/* Every other byte stays as it was. The result lives in `diags`' arena; NULL data on failure. */
sl_str sl_text_patch_apply_edit(const sl_session *session, sl_str text, const sl_edit *edit,
                                sl_diags *diags);
