/* shell.h: runs command lines as a user would, in the fixture's folder, with `shadelab` on PATH. */
#pragma once

#include "assets/image/image.h"
#include "support/fixture.h"

typedef struct command_output {
    const char *out, *err;
} command_output;

/* Fails the test unless the line exits with `status`. */
command_output run_shell(fixture *f, int status, const char *line);

/* Runs each `shadelab` command in a document's code blocks, in order. Returns how many ran. */
int run_documented_commands(fixture *f, const char *document);

/* A shader that fills what it draws with `_Color` after running `statements`. */
const char *format_flat_shader(fixture *f, const char *statements);

/* Writes flat.shader, and a 16x16 scene `name` that it fills with `color`, a JSON value. */
void write_flat_scene(fixture *f, const char *name, const char *color);

const sl_image *read_image(fixture *f, const char *name);
uint32_t get_rgba(const sl_image *image, int x, int y_from_top); /* 0xRRGGBBAA */
uint32_t read_center_pixel(fixture *f, const char *name);
bool file_exists(fixture *f, const char *name);
const char *read_text(fixture *f, const char *name);
