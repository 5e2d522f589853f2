/* WGL creates a context only for a window, so a hidden one is made. */
#include "platform/gl_context.h"

#include "platform/dynamic_library.h"

#include <stdlib.h>
#include <windows.h>

#define OPENGL_LIBRARY "opengl32.dll"

/* Loaded on demand, so that commands that never draw do not start the driver. */
typedef struct wgl_api {
    SL_FUNCTION(wglCreateContext);
    SL_FUNCTION(wglDeleteContext);
    SL_FUNCTION(wglMakeCurrent);
} wgl_api;

struct sl_gl_context {
    wgl_api wgl;
    HWND window;
    HGLRC handle;
};

/* wglGetProcAddress knows only the functions that are newer than OpenGL 1.1. */
static sl_gl_function load_function(const char *name) {
    HMODULE library = GetModuleHandleA(OPENGL_LIBRARY);
    sl_gl_function function = (sl_gl_function)GetProcAddress(library, name);
    sl_gl_loader load_extension =
        (sl_gl_loader)(sl_gl_function)GetProcAddress(library, "wglGetProcAddress");
    return function ? function : load_extension(name);
}

static HDC create_hidden_window(sl_gl_context *context) {
    WNDCLASSW window_class = {.style = CS_OWNDC,
                              .lpfnWndProc = DefWindowProcW,
                              .hInstance = GetModuleHandleW(NULL),
                              .lpszClassName = L"shadelab-headless"};
    RegisterClassW(&window_class);
    context->window = CreateWindowW(window_class.lpszClassName, L"", WS_POPUP, 0, 0, 1, 1, NULL,
                                    NULL, window_class.hInstance, NULL);
    HDC device = context->window ? GetDC(context->window) : NULL;
    PIXELFORMATDESCRIPTOR format = {.nSize = sizeof format,
                                    .nVersion = 1,
                                    .dwFlags =
                                        PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL | PFD_DOUBLEBUFFER,
                                    .cColorBits = 24};
    return device && SetPixelFormat(device, ChoosePixelFormat(device, &format), &format) ? device
                                                                                         : NULL;
}

/* The function that creates a core context can be loaded only while a legacy one is current. */
static bool create_core_context(sl_gl_context *context, HDC device) {
    enum {
        MAJOR_VERSION = 0x2091,
        MINOR_VERSION = 0x2092,
        PROFILE_MASK = 0x9126,
        CORE_PROFILE = 1
    };
    static const int core_3_3[] = {MAJOR_VERSION, 3, MINOR_VERSION, 3, PROFILE_MASK,
                                   CORE_PROFILE,  0};
    typedef HGLRC create_function(HDC device, HGLRC shared, const int *attributes);
    const wgl_api *wgl = &context->wgl;
    HGLRC legacy = wgl->wglCreateContext(device);
    if (!legacy) {
        return false;
    }
    create_function *create = wgl->wglMakeCurrent(device, legacy)
                                  ? (create_function *)load_function("wglCreateContextAttribsARB")
                                  : NULL;
    context->handle = create ? create(device, NULL, core_3_3) : NULL;
    wgl->wglMakeCurrent(NULL, NULL);
    wgl->wglDeleteContext(legacy);
    return context->handle && wgl->wglMakeCurrent(device, context->handle);
}

sl_gl_context *sl_gl_context_create(sl_diags *diags) {
    static const sl_library_symbol symbols[] = {SL_SYMBOL(wgl_api, wglCreateContext),
                                                SL_SYMBOL(wgl_api, wglDeleteContext),
                                                SL_SYMBOL(wgl_api, wglMakeCurrent)};
    sl_dynamic_library_desc library = {
        OPENGL_LIBRARY, "a graphics driver, or Mesa's opengl32.dll with the DLLs that come with it",
        symbols, SL_COUNT(symbols), SL_E_NO_OPENGL};
    sl_gl_context *context = sl_check_allocation(calloc(1, sizeof *context));
    if (sl_dynamic_library_load(&library, &context->wgl, diags)) {
        HDC device = create_hidden_window(context);
        if (device && create_core_context(context, device)) {
            return context;
        }
        sl_gl_suggest_driver(sl_diag_error(diags, SL_E_NO_OPENGL, (sl_span){0},
                                           "cannot create an OpenGL 3.3 context through WGL"));
    }
    sl_gl_context_destroy(context);
    return NULL;
}

void sl_gl_context_destroy(sl_gl_context *context) {
    if (context && context->handle) {
        context->wgl.wglMakeCurrent(NULL, NULL);
        context->wgl.wglDeleteContext(context->handle);
    }
    if (context && context->window) {
        DestroyWindow(context->window);
    }
    free(context);
}

sl_gl_loader sl_gl_context_get_loader(const sl_gl_context *context) {
    (void)context;
    return load_function;
}

void sl_gl_suggest_driver(sl_diag *diag) {
    sl_diag_help(diag, "no GPU is needed: copy opengl32.dll and libgallium_wgl.dll from a 64-bit "
                       "Windows build of Mesa "
                       "into the directory of shadelab.exe, and set GALLIUM_DRIVER=llvmpipe");
}
