/* Structs to JSON objects and back, from a table of their members; and single JSON values. */
#ifndef GRIDBENCH_BENCH_SUPPORT_JSON_H
#define GRIDBENCH_BENCH_SUPPORT_JSON_H

#include <glib.h>
#include <gridbench/status.h>
#include <jansson.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

/* A flag for dumping: few enough digits that 0.2 is written as 0.2. */
#define GB_JSON_DIGITS JSON_REAL_PRECISION(15)

/* GB_TYPE_X is a kind of member, and GB_C_TYPE_X the type that it has in the struct. */
typedef enum gb_member_type {
    GB_TYPE_TEXT,
    GB_TYPE_COUNT, /* never negative */
    GB_TYPE_INTEGER,
    GB_TYPE_NUMBER, /* never negative */
    GB_TYPE_BOOLEAN,
    GB_TYPE_CHOICE /* an enumeration, which is written as one of the member's `choices` */
} gb_member_type;

#define GB_C_TYPE_TEXT const char *
#define GB_C_TYPE_COUNT int32_t
#define GB_C_TYPE_INTEGER int64_t
#define GB_C_TYPE_NUMBER double
#define GB_C_TYPE_CHOICE int32_t

typedef enum gb_presence {
    GB_OPTIONAL,        /* always written, but a reader does without it */
    GB_REQUIRED,        /* a reader refuses an object that lacks it */
    GB_OMITTED_IF_EMPTY /* not written if it is zero, false, "" or the first choice */
} gb_presence;

/* One member of a struct. A table of them ends with {0}. */
typedef struct gb_json_member {
    const char *name;
    gb_member_type type;
    gb_presence presence;
    size_t offset;
    const char *const *choices; /* ended by NULL */
} gb_json_member;

/* The member's address in its struct. */
static inline void *gb_member_address(const gb_json_member *member, const void *record)
{
    return (char *)record + member->offset;
}

/* The value of a member that is a text or a choice, where NULL gives ""; NULL for any other. */
const char *gb_member_text(const gb_json_member *member, const void *record);

/* The value of a member that is no text, and the reverse. A choice counts from 0. */
double gb_member_number(const gb_json_member *member, const void *record);
void gb_member_set_number(const gb_json_member *member, void *record, double value);

void gb_member_write(const gb_json_member *member, const void *record, json_t *object);

/* Fills the member of a zeroed struct. A string is copied into `strings`, and is "" if absent.
 * Errors: GB_INVALID, naming the member. */
gb_status gb_member_read(const gb_json_member *member, const json_t *object, GStringChunk *strings,
                         void *record, gb_error *error);

/* The same for each member of a table. */
void gb_members_write(const gb_json_member *members, const void *record, json_t *object);
gb_status gb_members_read(const gb_json_member *members, const json_t *object,
                          GStringChunk *strings, void *record, gb_error *error);

/* A JSON string of any bytes, with U+FFFD for those that are not UTF-8; NULL is "". */
json_t *gb_json_text(const char *text);

/* An integer if the value is whole, and null if it is not finite. */
json_t *gb_json_number(double value);

/* The value without the digits that no clock or ratio of times has. */
double gb_round_measurement(double value);

#endif
