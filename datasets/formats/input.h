/* Buffered bytes from a stream that may be a pipe. Formats are recognised from the first buffer,
 * so nothing has to seek. */
#ifndef GRIDBENCH_DATASETS_FORMATS_INPUT_H
#define GRIDBENCH_DATASETS_FORMATS_INPUT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

/* The bytes that are read at a time. Fuzzers make it small, so that short inputs cross its end. */
#ifndef GB_WINDOW
#define GB_WINDOW (1 << 18)
#endif

enum { GB_END = -1 };

typedef enum gb_encoding { GB_UTF8, GB_UTF16_LITTLE, GB_UTF16_BIG } gb_encoding;

typedef struct gb_byte_input {
    FILE *stream;
    int64_t size; /* of the whole file; -1 if that is unknown */
    int failure;  /* errno, after a read has failed */
    bool ended;   /* the buffer holds all that is left */
    gb_encoding encoding;
    bool after_return; /* the last character was a carriage return */
    size_t position, count;
    uint8_t bytes[GB_WINDOW];
} gb_byte_input;

/* Fills the buffer for the first time, and notes the size and the encoding. */
void gb_byte_input_start(gb_byte_input *input, FILE *stream);

/* Whether the file starts with `magic`. Ask before any more than the first buffer is read. */
bool gb_byte_input_starts_with(const gb_byte_input *input, const char *magic);

/* Returns how many bytes there were, which is less than `count` only at the end. */
size_t gb_byte_input_read(gb_byte_input *input, void *bytes, size_t count);

/* The next byte, or GB_END. */
int gb_byte_input_next(gb_byte_input *input);

/* Decodes up to GB_WINDOW characters, and returns how many; 0 only at the end. Every line ends in
 * '\n', marks of no width are dropped, and the spaces, quotes, dashes and wide forms that word
 * processors put in become ASCII. A byte that is not UTF-8 is taken as Latin-1. */
size_t gb_byte_input_decode(gb_byte_input *input, int32_t *characters);

/* Reads one character of UTF-8 from `count` bytes, at least one, and returns its length. */
size_t gb_utf8_decode(const uint8_t *bytes, size_t count, int32_t *character);

/* Writes one character, with no terminator, and returns its length. */
size_t gb_utf8_encode(int32_t character, char bytes[4]);

#endif
