#include "viewer/ui/window.h"

#include "platform/clock.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <ctype.h>
#include <float.h>
#include <math.h>
#include <string.h>

enum { USUAL_WIDTH = 1200, USUAL_HEIGHT = 780, LEAST_WIDTH = 640, LEAST_HEIGHT = 360 }; /* points */

typedef struct event {
    enum { MOVE, WHEEL, BUTTON, KEY, CHARACTER, DROP, CLOSE, REDRAW } kind;
    sl_ui_point point;
    int code, modifiers;
    bool down;
    const char *path;
} event;

struct sl_window {
    sl_arena *arena, *event_arena;
    GLFWwindow *handle;
    SL_LIST(event) events;
    size_t served;
    sl_im_input input;
    float fixed_scale;
    double last_step_ms;
    uint64_t title_hash;
};

static void enqueue(GLFWwindow *handle, event happened) {
    sl_window *window = glfwGetWindowUserPointer(handle);
    SL_PUSH(window->event_arena, &window->events, happened);
}

static void on_move(GLFWwindow *handle, double x, double y) {
    enqueue(handle, (event){MOVE, .point = {x, y}});
}

static void on_enter(GLFWwindow *handle, int entered) {
    bool dragging = false;
    for (int button = 0; button < SL_IM_BUTTONS; button++) {
        dragging |= glfwGetMouseButton(handle, button) == GLFW_PRESS;
    }
    if (!entered && !dragging) {
        on_move(handle, -FLT_MAX / 16, -FLT_MAX / 16);
    }
}

static void on_wheel(GLFWwindow *handle, double x, double y) {
    enqueue(handle, (event){WHEEL, .point = {x, y}});
}

static void on_button(GLFWwindow *handle, int button, int action, int modifiers) {
    if (button < SL_IM_BUTTONS) {
        enqueue(handle, (event){BUTTON, .code = button, modifiers, action == GLFW_PRESS});
    }
}

static int key_to_modifier(int key) {
    switch (key) {
    case GLFW_KEY_LEFT_CONTROL:
    case GLFW_KEY_RIGHT_CONTROL: return GLFW_MOD_CONTROL;
    case GLFW_KEY_LEFT_SHIFT:
    case GLFW_KEY_RIGHT_SHIFT: return GLFW_MOD_SHIFT;
    case GLFW_KEY_LEFT_ALT: return GLFW_MOD_ALT;
    default: return 0;
    }
}

static void on_key(GLFWwindow *handle, int key, int scancode, int action, int modifiers) {
    /* GLFW names keys by their place on a US keyboard, but Ctrl+Z means the key marked Z. */
    const char *cap = key < GLFW_KEY_ESCAPE ? glfwGetKeyName(key, scancode) : NULL;
    if (cap && isgraph((unsigned char)cap[0]) && !cap[1]) {
        key = toupper(cap[0]);
    }
    /* X11 reports the modifiers as they were before the key. */
    bool down = action != GLFW_RELEASE;
    modifiers = down ? modifiers | key_to_modifier(key) : modifiers & ~key_to_modifier(key);
    if (key > 0) {
        enqueue(handle, (event){KEY, .code = key, modifiers, down});
    }
}

static void on_character(GLFWwindow *handle, unsigned character) {
    enqueue(handle, (event){CHARACTER, .code = character});
}

static void on_drop(GLFWwindow *handle, int count, const char *paths[]) {
    const sl_window *window = glfwGetWindowUserPointer(handle);
    if (count > 0) {
        enqueue(handle, (event){DROP, .path = sl_strdup(window->event_arena, paths[0])});
    }
}

static void on_close(GLFWwindow *handle) {
    enqueue(handle, (event){CLOSE});
}

static void on_damage(GLFWwindow *handle) {
    enqueue(handle, (event){REDRAW});
}

static void on_resize(GLFWwindow *handle, int width, int height) {
    (void)width, (void)height;
    on_damage(handle);
}

static void subscribe(GLFWwindow *handle) {
    glfwSetCursorPosCallback(handle, on_move);
    glfwSetCursorEnterCallback(handle, on_enter);
    glfwSetScrollCallback(handle, on_wheel);
    glfwSetMouseButtonCallback(handle, on_button);
    glfwSetKeyCallback(handle, on_key);
    glfwSetCharCallback(handle, on_character);
    glfwSetDropCallback(handle, on_drop);
    glfwSetWindowCloseCallback(handle, on_close);
    glfwSetWindowRefreshCallback(handle, on_damage);
    glfwSetFramebufferSizeCallback(handle, on_resize);
}

static float get_content_scale(const sl_window *window) {
    float scale = window->fixed_scale;
    if (!scale) {
        glfwGetWindowContentScale(window->handle, &scale, NULL);
    }
    return fmaxf(scale, 0.5F);
}

/* 1 on X11; Wayland measures windows and the cursor in larger units than pixels. */
static float pixels_per_unit(const sl_window *window) {
    int units = 0;
    int pixels = 0;
    glfwGetWindowSize(window->handle, &units, NULL);
    glfwGetFramebufferSize(window->handle, &pixels, NULL);
    return units > 0 ? (float)pixels / (float)units : 1;
}

static void choose_size(const sl_window *window, const sl_window_desc *desc) {
    float scale = get_content_scale(window);
    float unit = pixels_per_unit(window);
    sl_ui_point size = {USUAL_WIDTH * scale / unit, USUAL_HEIGHT * scale / unit};
    if (desc->viewport_width) {
        size = (sl_ui_point){(desc->viewport_width + desc->margin.x * scale) / unit,
                             (desc->viewport_height + desc->margin.y * scale) / unit};
    }
    GLFWmonitor *monitor = glfwGetPrimaryMonitor();
    if (monitor) {
        int width = 0;
        int height = 0;
        glfwGetMonitorWorkarea(monitor, NULL, NULL, &width, &height);
        size = (sl_ui_point){fminf(size.x, width), fminf(size.y, height)};
    }
    sl_ui_point least = {LEAST_WIDTH * scale / unit, LEAST_HEIGHT * scale / unit};
    glfwSetWindowSizeLimits(window->handle, least.x, least.y, GLFW_DONT_CARE, GLFW_DONT_CARE);
    glfwSetWindowSize(window->handle, ceilf(fmaxf(size.x, least.x)), ceilf(fmaxf(size.y, least.y)));
}

static sl_window *report_open_error(sl_diags *diags, const char *problem) {
    const char *reason = NULL;
    glfwGetError(&reason);
    sl_diag *error = sl_diag_error(diags, SL_E_NO_OPENGL, (sl_span){0}, "%s (%s)", problem,
                                   reason ? reason : "no reason given");
    sl_diag_help(error, "'shadelab render INPUT -o image.png' needs no display");
    glfwTerminate();
    return NULL;
}

sl_window *sl_window_open(const sl_window_desc *desc, sl_diags *diags) {
    if (!glfwInit()) {
        return report_open_error(diags, "there is no display to open a window on");
    }
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "shadelab");
    glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "shadelab");
    GLFWwindow *handle = NULL;
    for (int major_version = 4; major_version >= 3 && !handle; major_version--) {
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR,
                       major_version); /* 4.3 adds tessellation and buffers */
        handle = glfwCreateWindow(USUAL_WIDTH, USUAL_HEIGHT, "shadelab", NULL, NULL);
    }
    if (!handle) {
        return report_open_error(diags, "the display offers no OpenGL 3.3 window");
    }
    sl_arena *arena = sl_arena_create();
    sl_window *window = SL_NEW(arena, sl_window);
    *window = (sl_window){
        .arena = arena,
        .event_arena = sl_arena_create(),
        .handle = handle,
        .input.mouse = {-FLT_MAX, -FLT_MAX},
        .fixed_scale = desc->scale,
        .last_step_ms = sl_clock_get_ms(),
    };
    glfwSetWindowUserPointer(handle, window);
    subscribe(handle);
    choose_size(window, desc);
    glfwShowWindow(handle);
    glfwMakeContextCurrent(handle);
    glfwSwapInterval(1);
    return window;
}

void sl_window_close(sl_window *window) {
    /* Ending GLFW too would unload the driver, and a leak checker could not tell whose memory was
     * whose. */
    glfwDestroyWindow(window->handle);
    sl_arena_destroy(window->event_arena);
    sl_arena_destroy(window->arena);
}

sl_gl_loader sl_window_get_gl_loader(void) {
    return glfwGetProcAddress;
}

static const char *get_clipboard(void *unused) {
    (void)unused;
    return glfwGetClipboardString(NULL);
}

static void set_clipboard(void *unused, const char *text) {
    (void)unused;
    glfwSetClipboardString(NULL, text);
}

sl_im_clipboard sl_window_get_clipboard(void) {
    return (sl_im_clipboard){get_clipboard, set_clipboard};
}

bool sl_window_has_steps(const sl_window *window) {
    return window->served < window->events.count;
}

bool sl_window_wait(sl_window *window, double seconds) {
    if (!sl_window_has_steps(window)) {
        sl_arena_reset(window->event_arena);
        memset(&window->events, 0, sizeof window->events);
        window->served = 0;
    }
    if (sl_window_has_steps(window) || seconds <= 0) {
        glfwPollEvents();
    } else if (isinf(seconds)) {
        glfwWaitEvents();
    } else {
        glfwWaitEventsTimeout(seconds);
    }
    return sl_window_has_steps(window);
}

void sl_window_wake(void) {
    glfwPostEmptyEvent();
}

static void apply_event(sl_im_input *input, const event *next, float points_per_unit,
                        sl_window_step *step) {
    switch (next->kind) {
    case MOVE:
        input->mouse =
            (sl_ui_point){next->point.x * points_per_unit, next->point.y * points_per_unit};
        break;
    case WHEEL:
        input->wheel =
            (sl_ui_point){input->wheel.x + next->point.x, input->wheel.y + next->point.y};
        break;
    case BUTTON: input->buttons[next->code] = next->down; break;
    case KEY:
        input->keys[next->code] = next->down;
        step->key = next->down ? next->code : 0;
        break;
    case CHARACTER: input->typed = next->code; break;
    case DROP: step->dropped = next->path; break;
    case CLOSE: step->close_requested = true; break;
    case REDRAW: step->is_damaged = true; break;
    }
    if (next->kind == BUTTON || next->kind == KEY) {
        step->modifiers = next->modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_SHIFT | GLFW_MOD_ALT);
        input->control = next->modifiers & GLFW_MOD_CONTROL;
        input->shift = next->modifiers & GLFW_MOD_SHIFT;
        input->alt = next->modifiers & GLFW_MOD_ALT;
    }
}

static bool can_merge_event(const event *happened) {
    return happened->kind == MOVE || happened->kind == WHEEL || happened->kind == REDRAW;
}

/* A step is a run of movements, or one other event. */
static void apply_step_events(sl_window *window, sl_window_step *step) {
    float points_per_unit = pixels_per_unit(window) / window->input.scale;
    for (bool first = true; sl_window_has_steps(window); first = false) {
        event next = window->events.items[window->served];
        if (first || can_merge_event(&next)) {
            window->served++;
            apply_event(&window->input, &next, points_per_unit, step);
        }
        if (!can_merge_event(&next)) {
            return;
        }
    }
}

sl_window_step sl_window_get_next_step(sl_window *window) {
    int width = 0;
    int height = 0;
    glfwGetFramebufferSize(window->handle, &width, &height);
    sl_im_input *input = &window->input;
    input->scale = get_content_scale(window);
    input->size = (sl_ui_point){SL_MAX(width, 1) / input->scale, SL_MAX(height, 1) / input->scale};
    double now = sl_clock_get_ms();
    input->seconds = fmaxf((now - window->last_step_ms) / 1000, FLT_EPSILON);
    input->wheel = (sl_ui_point){0};
    input->typed = 0;
    window->last_step_ms = now;

    sl_window_step step = {0};
    apply_step_events(window, &step);
    step.input = *input;
    return step;
}

bool sl_window_is_minimized(const sl_window *window) {
    return glfwGetWindowAttrib(window->handle, GLFW_ICONIFIED);
}

void sl_window_set_title(sl_window *window, const char *title) {
    uint64_t hash = sl_hash(title, strlen(title), 0);
    if (hash != window->title_hash) {
        window->title_hash = hash;
        glfwSetWindowTitle(window->handle, title);
    }
}

void sl_window_present(sl_window *window) {
    glfwSwapBuffers(window->handle);
}
