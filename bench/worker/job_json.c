/* The JSON that job files and result files share. */
#include "bench/worker/job_json.h"

json_t *gb_job_json_encode(const char *bytes)
{
    if (bytes == NULL) {
        return json_null();
    }
    g_autofree char *escaped =
        g_uri_escape_string(bytes, G_URI_RESERVED_CHARS_ALLOWED_IN_PATH " ", FALSE);
    return json_string(escaped);
}

char *gb_job_json_decode(const json_t *string)
{
    return g_uri_unescape_string(json_string_value(string), NULL);
}

json_t *gb_job_json_load(const char *path, gb_error *error)
{
    json_error_t cause;
    g_autoptr(json_t) document = json_load_file(path, 0, &cause);
    const json_int_t format = json_integer_value(json_object_get(document, "format"));
    if (document == NULL) {
        gb_describe_error(error, GB_INVALID, "cannot read %s: %s", path, cause.text);
    } else if (format < 1 || format > GB_JOB_FORMAT) {
        gb_describe_error(error, GB_INVALID,
                          "%s is in job format %lld, and this program reads format %d; use a newer "
                          "gridbench",
                          path, (long long)format, GB_JOB_FORMAT);
        return NULL;
    }
    return g_steal_pointer(&document);
}
