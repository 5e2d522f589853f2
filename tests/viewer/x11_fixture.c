#include "x11_fixture.h"

#include "platform/clock.h"

#include <X11/Xatom.h>
#include <X11/Xutil.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

/* Only a failing test waits this long. */
enum { TIMEOUT_MS = 90 * 1000, POLL_US = 20 * 1000, REST_US = 300 * 1000 };

static pid_t spawn(x11_fixture *d, const char *program, const char *arguments, const char *log) {
    sl_string_list words = {0};
    SL_PUSH(d->f->arena, &words, program);
    for (char *rest = sl_strdup(d->f->arena, arguments); rest && *rest;) {
        SL_PUSH(d->f->arena, &words, strsep(&rest, " "));
    }
    SL_PUSH(d->f->arena, &words, NULL);
    int output = open(fixture_path(d->f, log), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    pid_t child = fork();
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        dup2(output, STDOUT_FILENO);
        dup2(output, STDERR_FILENO);
        setenv("DISPLAY", d->name, 1);
        unsetenv("WAYLAND_DISPLAY");
        _exit(chdir(d->f->folder) ? 126 : execvp(program, (char *const *)words.items));
    }
    close(output);
    return child;
}

static int finish(pid_t child) {
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

int x11_fixture_set_up(void **state) {
    fixture_set_up(state);
    fixture *f = *state;
    x11_fixture *d = SL_NEW(f->arena, x11_fixture);
    *d = (x11_fixture){f, .name = ""};
    int ready[2];
    assert_int_equal(pipe(ready), 0);
    /* -r keeps a key from repeating when a busy machine is late to release it. */
    d->server =
        spawn(d, "Xvfb",
              sl_format(f->arena, "-displayfd %d -screen 0 1400x800x24 -nolisten tcp -noreset -r",
                        ready[1]),
              "server-log");
    close(ready[1]);
    char number[16] = "";
    FILE *answer = fdopen(ready[0], "r");
    if (!fgets(number, sizeof number, answer)) {
        fail_msg("Xvfb did not start: %s", fixture_read(f, fixture_path(f, "server-log")).data);
    }
    assert_int_equal(fclose(answer), 0);
    d->name = sl_format(f->arena, ":%.*s", (int)strcspn(number, "\n"), number);
    d->display = XOpenDisplay(d->name);
    assert_non_null(d->display);
    xdotool(d, "mousemove 1399 799");
    *state = d;
    return 0;
}

int x11_fixture_tear_down(void **state) {
    x11_fixture *d = *state;
    if (d->viewer) {
        kill(d->viewer, SIGKILL);
        finish(d->viewer);
    }
    XCloseDisplay(d->display);
    kill(d->server, SIGTERM);
    finish(d->server);
    *state = d->f;
    return fixture_tear_down(state);
}

void start_viewer(x11_fixture *d, const char *arguments) {
    d->viewer = spawn(d, getenv("SHADELAB"), sl_format(d->f->arena, "view %s", arguments), "log");
}

int run_shadelab(x11_fixture *d, const char *arguments) {
    return finish(spawn(d, getenv("SHADELAB"), arguments, "command-log"));
}

void xdotool(x11_fixture *d, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *command = sl_vformat(d->f->arena, format, arguments);
    va_end(arguments);
    assert_int_equal(finish(spawn(d, "xdotool", command, "xdotool-log")), 0);
}

void click(x11_fixture *d, int x, int y) {
    xdotool(d, "mousemove %d %d mousedown 1 mouseup 1", x, y);
}

void drag(x11_fixture *d, int button, int from_x, int from_y, int to_x, int to_y) {
    xdotool(d, "mousemove %d %d mousedown %d mousemove %d %d mouseup %d", from_x, from_y, button,
            to_x, to_y, button);
}

/* Called each time that a condition does not hold yet. */
static void sleep_or_time_out(x11_fixture *d, double start, const char *awaited) {
    bool has_ended = waitpid(d->viewer, NULL, WNOHANG) != 0;
    d->viewer = has_ended ? 0 : d->viewer;
    if (has_ended || sl_clock_get_ms() - start > TIMEOUT_MS) {
        fail_msg("the viewer %s while the test awaited %s. It printed:\n%s",
                 has_ended ? "ended" : "ran on", awaited,
                 fixture_read(d->f, fixture_path(d->f, "log")).data);
    }
    usleep(POLL_US);
}

static Atom atom(const x11_fixture *d, const char *name) {
    return XInternAtom(d->display, name, False);
}

/* The viewer has the only window with a title. None if it has not opened yet. */
static Window find_window(x11_fixture *d, const char **title) {
    Window root = DefaultRootWindow(d->display);
    Window parent = None;
    Window found = None;
    Window *children = NULL;
    unsigned count = 0;
    /* Keeps windows from vanishing between the two requests. */
    XGrabServer(d->display);
    XQueryTree(d->display, root, &root, &parent, &children, &count);
    *title = "";
    for (unsigned i = 0; i < count; i++) {
        char *name = NULL;
        if (XFetchName(d->display, children[i], &name)) {
            found = children[i];
            *title = sl_strdup(d->f->arena, name);
        }
        XFree(name);
    }
    XFree(children);
    XUngrabServer(d->display);
    XFlush(d->display);
    return found;
}

static void send_message(x11_fixture *d, const char *kind, const long data[5]) {
    const char *title = NULL;
    XEvent event = {.xclient = {ClientMessage, .window = find_window(d, &title),
                                .message_type = atom(d, kind), .format = 32}};
    memcpy(event.xclient.data.l, data, sizeof event.xclient.data.l);
    XSendEvent(d->display, event.xclient.window, False, 0, &event);
    XFlush(d->display);
}

void press_close_button(x11_fixture *d) {
    send_message(d, "WM_PROTOCOLS", (long[5]){(long)atom(d, "WM_DELETE_WINDOW")});
}

/* Plays a file manager's part in the XDND protocol. */
void drop_file(x11_fixture *d, const char *name, int x, int y) {
    Display *display = d->display;
    Window source = XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0);
    XSetSelectionOwner(display, atom(d, "XdndSelection"), source, CurrentTime);
    send_message(d, "XdndEnter", (long[5]){(long)source, 5 << 24, (long)atom(d, "text/uri-list")});
    send_message(d, "XdndPosition", (long[5]){(long)source, 0, x << 16 | y});
    send_message(d, "XdndDrop", (long[5]){(long)source});
    XEvent event;
    for (double start = sl_clock_get_ms(); !XCheckTypedEvent(display, SelectionRequest, &event);) {
        sleep_or_time_out(d, start, "a request for the dropped file");
    }
    XSelectionRequestEvent asked = event.xselectionrequest;
    const char *list = sl_format(d->f->arena, "file://%s\r\n", fixture_path(d->f, name));
    XChangeProperty(display, asked.requestor, asked.property, asked.target, 8, PropModeReplace,
                    (const unsigned char *)list, (int)strlen(list));
    event.xselection = (XSelectionEvent){SelectionNotify, .requestor = asked.requestor,
                                         .selection = asked.selection, .target = asked.target,
                                         .property = asked.property};
    XSendEvent(display, asked.requestor, False, 0, &event);
    XSync(display, False);
}

void set_dots_per_inch(x11_fixture *d, int dots) {
    const char *resources = sl_format(d->f->arena, "Xft.dpi:\t%d\n", dots);
    XChangeProperty(d->display, DefaultRootWindow(d->display), XA_RESOURCE_MANAGER, XA_STRING, 8,
                    PropModeReplace, (const unsigned char *)resources, (int)strlen(resources));
    XSync(d->display, False);
}

static XImage *capture(const x11_fixture *d, area part) {
    return XGetImage(d->display, DefaultRootWindow(d->display), part.x, part.y, part.width,
                     part.height, AllPlanes, ZPixmap);
}

static sl_image *grab_into(sl_arena *arena, const x11_fixture *d, area part) {
    XImage *screen = capture(d, part);
    sl_image *image = sl_image_create(
        arena, &(sl_image){.width = part.width, .height = part.height, .layers = 1});
    for (int y = 0; y < part.height; y++) {
        for (int x = 0; x < part.width; x++) {
            unsigned long color = XGetPixel(screen, x, part.height - 1 - y);
            memcpy(image->bytes + 4 * (y * part.width + x),
                   (uint8_t[]){color >> 16, color >> 8, color, 255}, 4);
        }
    }
    XDestroyImage(screen);
    return image;
}

const sl_image *capture_area(x11_fixture *d, area part) {
    return grab_into(d->f->arena, d, part);
}

static bool has_color(const x11_fixture *d, area part, uint32_t color) {
    XImage *screen = capture(d, part);
    bool found = false;
    for (int i = 0; i < part.width * part.height && !found; i++) {
        found = (XGetPixel(screen, i % part.width, i / part.width) & 0xFFFFFF) == color;
    }
    XDestroyImage(screen);
    return found;
}

void wait_for_color(x11_fixture *d, area part, uint32_t color, bool present) {
    const char *awaited = sl_format(d->f->arena, "%s#%06X from %d, %d",
                                    present ? "" : "the end of ", color, part.x, part.y);
    for (double start = sl_clock_get_ms(); has_color(d, part, color) != present;) {
        sleep_or_time_out(d, start, awaited);
    }
}

void wait_for_pixel(x11_fixture *d, int x, int y, uint32_t color) {
    wait_for_color(d, (area){x, y, 1, 1}, color, true);
}

static bool shows(const x11_fixture *d, area part, const sl_image *viewport) {
    sl_arena *arena = sl_arena_create();
    bool same = compute_max_difference(grab_into(arena, d, part), viewport) == 0;
    sl_arena_destroy(arena);
    return same;
}

void wait_for_image(x11_fixture *d, area part, const sl_image *viewport, bool same) {
    for (double start = sl_clock_get_ms(); shows(d, part, viewport) != same;) {
        sleep_or_time_out(d, start, same ? "a picture" : "a change in the picture");
    }
}

void wait_for_title(x11_fixture *d, const char *title) {
    const char *shown = NULL;
    for (double start = sl_clock_get_ms(); !find_window(d, &shown) || strcmp(shown, title) != 0;) {
        sleep_or_time_out(d, start,
                          sl_format(d->f->arena, "the title '%s', not '%s'", title, shown));
    }
}

void wait_for_load(x11_fixture *d) {
    const char *shown = NULL;
    for (double start = sl_clock_get_ms();
         !find_window(d, &shown) || !strstr(shown, " - shadelab");) {
        sleep_or_time_out(d, start, "a file's name in the title");
    }
}

void wait_for_text(x11_fixture *d, const char *file, const char *part) {
    const char *path = fixture_path(d->f, file);
    for (double start = sl_clock_get_ms();
         !sl_path_exists(path) || !strstr(fixture_read(d->f, path).data, part);) {
        sleep_or_time_out(d, start, part);
    }
}

void wait_for_exit(x11_fixture *d, int status) {
    siginfo_t ended = {0};
    for (double start = sl_clock_get_ms();
         !ended.si_pid && sl_clock_get_ms() - start < TIMEOUT_MS;) {
        usleep(POLL_US);
        waitid(P_PID, d->viewer, &ended, WEXITED | WNOHANG);
    }
    d->viewer = ended.si_pid ? 0 : d->viewer;
    if (!ended.si_pid || ended.si_code != CLD_EXITED || ended.si_status != status) {
        fail_msg("the viewer did not end with status %d. It printed:\n%s", status,
                 fixture_read(d->f, fixture_path(d->f, "log")).data);
    }
}

static long processor_ns(pid_t process) {
    clockid_t clock = 0;
    struct timespec used = {0};
    assert_int_equal(clock_getcpuclockid(process, &clock), 0);
    clock_gettime(clock, &used);
    return used.tv_sec * 1000000000L + used.tv_nsec;
}

void wait_until_idle(x11_fixture *d) {
    double start = sl_clock_get_ms();
    for (long before = 0; before != processor_ns(d->viewer); usleep(REST_US)) {
        sleep_or_time_out(d, start, "rest");
        before = processor_ns(d->viewer);
    }
}
