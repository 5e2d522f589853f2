/* gl_context.h: an OpenGL core context, version 3.3 or later, with no visible window. */
#pragma once

#include "base/diag.h"

typedef void (*sl_gl_function)(void);
typedef sl_gl_function (*sl_gl_loader)(const char *name);

typedef struct sl_gl_context sl_gl_context;

/* On Linux it tries each GPU and then Mesa's software renderer, whatever DISPLAY holds. The context
 * is current on the calling thread. On NULL, an SL_E_NO_OPENGL error says what to install. */
sl_gl_context *sl_gl_context_create(sl_diags *diags);
void sl_gl_context_destroy(sl_gl_context *context);

sl_gl_loader sl_gl_context_get_loader(const sl_gl_context *context);

/* Adds help on how to install a software driver to an SL_E_NO_OPENGL error. */
void sl_gl_suggest_driver(sl_diag *diag);
