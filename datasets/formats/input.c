/* Buffered bytes, and their decoding into characters. */
#include "datasets/formats/input.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

enum { LONGEST_CHARACTER = 4, DROPPED = -2 };

static void refill(gb_byte_input *input)
{
    if (input->ended) {
        return;
    }
    input->count -= input->position;
    memmove(input->bytes, input->bytes + input->position, input->count);
    input->position = 0;
    input->count += fread(input->bytes + input->count, 1, GB_WINDOW - input->count, input->stream);
    input->ended = input->count < GB_WINDOW;
    if (ferror(input->stream)) {
        input->failure = errno;
    }
}

/* By the byte-order mark, or else by the zero byte that UTF-16 gives an ASCII character. */
static gb_encoding guess_encoding(const gb_byte_input *input)
{
    if (input->count < 2) {
        return GB_UTF8;
    }
    const uint8_t first = input->bytes[0];
    const uint8_t second = input->bytes[1];
    if ((first == 0xff && second == 0xfe) || (first != 0 && second == 0)) {
        return GB_UTF16_LITTLE;
    }
    return (first == 0xfe && second == 0xff) || (first == 0 && second != 0) ? GB_UTF16_BIG
                                                                            : GB_UTF8;
}

void gb_byte_input_start(gb_byte_input *input, FILE *stream)
{
    struct stat about;
    const int descriptor = fileno(stream);
    const bool has_size =
        descriptor >= 0 && fstat(descriptor, &about) == 0 && S_ISREG(about.st_mode);
    memset(input, 0, offsetof(gb_byte_input, bytes));
    input->stream = stream;
    refill(input);
    input->size = input->ended ? (int64_t)input->count : has_size ? about.st_size : -1;
    input->encoding = guess_encoding(input);
}

bool gb_byte_input_starts_with(const gb_byte_input *input, const char *magic)
{
    return input->count >= strlen(magic) && memcmp(input->bytes, magic, strlen(magic)) == 0;
}

size_t gb_byte_input_read(gb_byte_input *input, void *bytes, size_t count)
{
    size_t done = 0;
    while (done < count && (input->position < input->count || !input->ended)) {
        if (input->position == input->count) {
            refill(input);
        }
        const size_t held = input->count - input->position;
        const size_t taken = held < count - done ? held : count - done;
        memcpy((uint8_t *)bytes + done, input->bytes + input->position, taken);
        input->position += taken;
        done += taken;
    }
    return done;
}

int gb_byte_input_next(gb_byte_input *input)
{
    if (input->position == input->count) {
        refill(input);
    }
    return input->position < input->count ? input->bytes[input->position++] : GB_END;
}

size_t gb_utf8_decode(const uint8_t *bytes, size_t count, int32_t *character)
{
    const uint8_t lead = bytes[0];
    const size_t length = lead < 0xc2 || lead > 0xf4 ? 1 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
    int32_t decoded = lead & (0x7f >> length);
    size_t used = 1;
    for (; used < length && used < count && (bytes[used] & 0xc0) == 0x80; used++) {
        decoded = decoded << 6 | (bytes[used] & 0x3f);
    }
    const bool is_sequence = length > 1 && used == length;
    *character = is_sequence ? decoded : lead;
    return is_sequence ? length : 1;
}

size_t gb_utf8_encode(int32_t character, char bytes[4])
{
    static const int leads[] = {0, 0, 0xc0, 0xe0, 0xf0};
    const size_t length = character < 0x80      ? 1
                          : character < 0x800   ? 2
                          : character < 0x10000 ? 3
                                                : 4;
    for (size_t index = length - 1; index > 0; index--, character >>= 6) {
        bytes[index] = (char)(0x80 | (character & 0x3f));
    }
    bytes[0] = (char)(leads[length] | character);
    return length;
}

static size_t decode_utf16(const uint8_t *bytes, size_t count, bool big, int32_t *character)
{
    enum { HIGH = 0xd800, LOW = 0xdc00, PAYLOAD = 0x3ff, REPLACEMENT = 0xfffd };
    if (count < 2) {
        *character = bytes[0]; /* as when a tool that knows only ASCII has added a newline */
        return 1;
    }
    const int32_t first = bytes[!big] << 8 | bytes[big];
    const int32_t second = count < 4 ? 0 : bytes[2 + !big] << 8 | bytes[2 + big];
    if ((first & ~PAYLOAD) == HIGH && (second & ~PAYLOAD) == LOW) {
        *character = 0x10000 + ((first & PAYLOAD) << 10 | (second & PAYLOAD));
        return 4;
    }
    *character = first >= HIGH && first <= (LOW | PAYLOAD) ? REPLACEMENT : first;
    return 2;
}

static int32_t simplify(int32_t character)
{
    switch (character) {
    case 0x1a:   /* the end-of-file mark of DOS */
    case 0x200b: /* zero-width space */
    case 0xfeff: /* byte-order mark */
        return DROPPED;
    case '\r':
        return '\n';
    case 0xa0:   /* no-break space */
    case 0x202f: /* its narrow form */
    case 0x3000: /* wide space */
        return ' ';
    case 0x2018:
    case 0x2019:
        return '\'';
    case 0x201c:
    case 0x201d:
        return '"';
    case 0x2212:
        return '-';
    default: /* the wide forms of '!' to '~' */
        return character >= 0xff01 && character <= 0xff5e ? character - 0xff01 + '!' : character;
    }
}

static int32_t decode_character(gb_byte_input *input)
{
    const uint8_t *bytes = input->bytes + input->position;
    const size_t held = input->count - input->position;
    int32_t character;
    input->position += input->encoding == GB_UTF8
                           ? gb_utf8_decode(bytes, held, &character)
                           : decode_utf16(bytes, held, input->encoding == GB_UTF16_BIG, &character);
    const bool completes_line_end = character == '\n' && input->after_return;
    input->after_return = character == '\r';
    return completes_line_end ? DROPPED : simplify(character);
}

/* Decodes the buffer. Unless the file has ended, its last few bytes wait for the next refill, since
 * they may be the start of a character. */
static size_t decode_buffer(gb_byte_input *input, int32_t *characters)
{
    const size_t end = input->ended ? input->count : input->count - LONGEST_CHARACTER;
    size_t count = 0;
    while (input->position < end) {
        size_t position = input->position;
        for (; input->encoding == GB_UTF8 && position < end && input->bytes[position] >= ' ' &&
               input->bytes[position] < 0x80;
             position++) {
            characters[count++] = input->bytes[position];
        }
        input->after_return &= position == input->position;
        input->position = position;
        if (position < end) {
            characters[count] = decode_character(input);
            count += characters[count] != DROPPED;
        }
    }
    return count;
}

size_t gb_byte_input_decode(gb_byte_input *input, int32_t *characters)
{
    size_t count = decode_buffer(input, characters);
    while (count == 0 && !input->ended) {
        refill(input);
        count = decode_buffer(input, characters);
    }
    return count;
}
