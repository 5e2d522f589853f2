#include "platform/gl_context.h"

#include "platform/dynamic_library.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <stdlib.h>
#include <string.h>

/* Loaded on demand, so that commands that never draw run where there is no EGL. */
typedef struct egl_api {
    SL_FUNCTION(eglBindAPI);
    SL_FUNCTION(eglCreateContext);
    SL_FUNCTION(eglDestroyContext);
    SL_FUNCTION(eglGetError);
    SL_FUNCTION(eglGetPlatformDisplay);
    SL_FUNCTION(eglGetProcAddress);
    SL_FUNCTION(eglInitialize);
    SL_FUNCTION(eglMakeCurrent);
    SL_FUNCTION(eglReleaseThread);
} egl_api;

static const sl_library_symbol egl_symbols[] = {
    SL_SYMBOL(egl_api, eglBindAPI),
    SL_SYMBOL(egl_api, eglCreateContext),
    SL_SYMBOL(egl_api, eglDestroyContext),
    SL_SYMBOL(egl_api, eglGetError),
    SL_SYMBOL(egl_api, eglGetPlatformDisplay),
    SL_SYMBOL(egl_api, eglGetProcAddress),
    SL_SYMBOL(egl_api, eglInitialize),
    SL_SYMBOL(egl_api, eglMakeCurrent),
    SL_SYMBOL(egl_api, eglReleaseThread),
};

struct sl_gl_context {
    sl_arena *arena;
    egl_api egl;
    EGLDisplay display;
    EGLContext context;
    sl_string_list failures;
};

static EGLContext create_core_context(const sl_gl_context *c, EGLint major_version) {
    const EGLint attributes[] = {EGL_CONTEXT_MAJOR_VERSION,
                                 major_version,
                                 EGL_CONTEXT_MINOR_VERSION,
                                 3,
                                 EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                 EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                 EGL_NONE};
    return c->egl.eglCreateContext(c->display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes);
}

/* Naming the platform keeps EGL from using DISPLAY, which may be stale or remote. */
static bool try_display(sl_gl_context *c, const char *name, EGLenum platform, EGLDeviceEXT device) {

    const egl_api *egl = &c->egl;
    const char *failure = "no driver initialized";
    c->display = egl->eglGetPlatformDisplay(platform, device, NULL);
    if (c->display && egl->eglInitialize(c->display, NULL, NULL) &&
        egl->eglBindAPI(EGL_OPENGL_API)) {
        failure = "it has no OpenGL 3.3 core";
        /* NVIDIA gives exactly the requested version, and 4.3 adds tessellation and buffers. */
        c->context = create_core_context(c, 4);
        c->context = c->context ? c->context : create_core_context(c, 3);
        if (c->context &&
            egl->eglMakeCurrent(c->display, EGL_NO_SURFACE, EGL_NO_SURFACE, c->context)) {
            return true;
        }
    }
    SL_PUSH(c->arena, &c->failures,
            sl_format(c->arena, "tried %s: %s (EGL error 0x%X)", name, failure,
                      (unsigned)egl->eglGetError()));
    return false;
}

static bool try_devices(sl_gl_context *c, bool software) {
    PFNEGLQUERYDEVICESEXTPROC list_devices =
        (PFNEGLQUERYDEVICESEXTPROC)c->egl.eglGetProcAddress("eglQueryDevicesEXT");
    PFNEGLQUERYDEVICESTRINGEXTPROC describe =
        (PFNEGLQUERYDEVICESTRINGEXTPROC)c->egl.eglGetProcAddress("eglQueryDeviceStringEXT");
    EGLDeviceEXT devices[16];
    EGLint count = 0;
    if (!list_devices || !describe || !list_devices(SL_COUNT(devices), devices, &count)) {
        return false;
    }
    for (EGLint i = 0; i < count; i++) {
        const char *extensions = describe(devices[i], EGL_EXTENSIONS);
        bool is_software = extensions && strstr(extensions, "EGL_MESA_device_software");
        const char *name =
            is_software ? "Mesa's software renderer" : sl_format(c->arena, "GPU %d", i);
        if (is_software == software && try_display(c, name, EGL_PLATFORM_DEVICE_EXT, devices[i])) {
            return true;
        }
    }
    return false;
}

/* Mesa's own switch, which people already set in CI to get the same images everywhere. */
static bool is_software_forced(void) {
    const char *value = getenv("LIBGL_ALWAYS_SOFTWARE");
    return value && value[0] && strchr("1tTyY", value[0]);
}

sl_gl_context *sl_gl_context_create(sl_diags *diags) {
    sl_arena *arena = sl_arena_create();
    sl_gl_context *c = SL_NEW(arena, sl_gl_context);
    c->arena = arena;
    sl_dynamic_library_desc library = {"libEGL.so.1",
                                       "libegl1, with libegl-mesa0 and libgl1-mesa-dri",
                                       egl_symbols, SL_COUNT(egl_symbols), SL_E_NO_OPENGL};
    if (sl_dynamic_library_load(&library, &c->egl, diags)) {
        if ((!is_software_forced() && try_devices(c, false)) || try_devices(c, true) ||
            try_display(c, "Mesa's surfaceless platform", EGL_PLATFORM_SURFACELESS_MESA, NULL)) {
            return c;
        }
        sl_diag *diag = sl_diag_error(diags, SL_E_NO_OPENGL, (sl_span){0},
                                      "cannot create an OpenGL 3.3 context through EGL");
        for (size_t i = 0; i < c->failures.count; i++) {
            sl_diag_help(diag, "%s", c->failures.items[i]);
        }
        sl_gl_suggest_driver(diag);
    }
    sl_arena_destroy(arena);
    return NULL;
}

void sl_gl_context_destroy(sl_gl_context *context) {
    if (context) {
        /* The display stays: it is shared by every context in the process. */
        context->egl.eglMakeCurrent(context->display, EGL_NO_SURFACE, EGL_NO_SURFACE,
                                    EGL_NO_CONTEXT);
        context->egl.eglDestroyContext(context->display, context->context);
        context->egl.eglReleaseThread();
        sl_arena_destroy(context->arena);
    }
}

sl_gl_loader sl_gl_context_get_loader(const sl_gl_context *context) {
    return context->egl.eglGetProcAddress;
}

void sl_gl_suggest_driver(sl_diag *diag) {
    sl_diag_help(diag, "no GPU is needed: install Mesa's software renderer, which on Debian and "
                       "Ubuntu is the packages libegl-mesa0 and libgl1-mesa-dri");
}
