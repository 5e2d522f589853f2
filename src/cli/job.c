#include "cli/job.h"

#include "platform/worker.h"

sl_job *sl_jobs_create(const sl_options *options, const sl_string_list *paths) {
    sl_job *jobs = SL_NEW_ARRAY(options->arena, sl_job, paths->count);
    for (size_t i = 0; i < paths->count; i++) {
        sl_input_desc input = {
            .path = paths->items[i],
            .overrides = options->overrides,
            .skips_pixels = options->command == SL_COMMAND_CHECK,
            .require_complete = sl_command_is_verification(options->command),
        };
        jobs[i].input = sl_copy(options->arena, &input, 1, sizeof input);
    }
    return jobs;
}

void sl_serialize_job(sl_serializer *s, sl_job *job, const sl_options *options) {
    SL_SERIALIZE(s, *job);
    sl_serialize_string(s, &job->output_path);
    sl_input_desc *input = sl_serialize_array(s, job->input, 1, sizeof *input);
    if (!input) {
        return;
    }
    if (!s->is_writing) {
        input->overrides = options->overrides;
    }
    sl_serialize_string(s, &input->path);
    sl_serialize_string_list(s, &input->overrides.settings);
    sl_serialize_string_list(s, &input->overrides.keywords);
    job->input = input;
}

sl_job_result sl_job_result_create(void) {
    return (sl_job_result){.diags = sl_diags_create(), .renderer = ""};
}

void sl_job_result_destroy(sl_job_result *result) {
    sl_diags_destroy(result->diags);
    *result = (sl_job_result){0};
}

void sl_serialize_job_result(sl_serializer *s, sl_job_result *result) {
    sl_serialize_diags(s, result->diags);
    sl_serialize_string(s, &result->renderer);
    SL_SERIALIZE(s, result->milliseconds);
    for (size_t i = 0; i < SL_JOB_RESULT_PART_COUNT; i++) {
        sl_serialize_str(s, &result->parts[i]);
    }
}

void sl_job_reset_timeout(const sl_options *options) {
    sl_worker_set_timeout(options->jobs == 0 ? 0 : options->timeout);
}

void sl_job_cancel_timeout(void) {
    sl_worker_set_timeout(0);
}

void sl_job_promote_warning(sl_diags *diags, sl_diag *diag) {
    diags->error_count += diag->severity == SL_WARNING;
    diag->severity = SL_ERROR;
}

void sl_job_apply_strict_option(const sl_options *options, sl_diags *diags) {
    for (size_t i = 0; options->strict && i < diags->list.count; i++) {
        sl_job_promote_warning(diags, diags->list.items[i]);
    }
}
