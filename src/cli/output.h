/* output.h: writes a command's output files, without destroying any other file. */
#pragma once

#include "cli/options.h"

typedef enum sl_output_format {
    SL_OUTPUT_PNG,
    SL_OUTPUT_WEBP,
    SL_OUTPUT_HTML,
    SL_OUTPUT_JUNIT,
} sl_output_format;

typedef struct sl_output {
    const char *path;
    sl_output_format format;
    bool is_derived; /* the user did not type this name, so only our own file may be replaced */
} sl_output;

/* Returns false, with an error, if a link in `path` leads out of the project that holds it. */
bool sl_output_check_links(const sl_options *options, const char *path, sl_diags *diags);

/* The same, and also if the output would replace a file of another format or another author. */
bool sl_output_check(const sl_options *options, sl_output output, sl_diags *diags);

/* Returns false, with an error at `input_path`, if `path` is one of the files that it reads. */
bool sl_output_check_dependencies(const char *path, const char *input_path,
                                  const sl_file_dependencies *dependencies, sl_diags *diags);

/* Checks as sl_output_check does, and writes atomically. */
bool sl_output_write(const sl_options *options, sl_output output, sl_str bytes, sl_diags *diags);
