#include "web/document.h"

#include <libdeflate.h>
#include <string.h>

#include "encode/seal.h"

#define LABEL "shaderpress-checksum:"

// What formatters such as Prettier add, drop or exchange.
static const char LAYOUT[] = " \t\r\n\"'\\,;()";

char *sp_document_read(const char *path)
{
    char *text;
    size_t size, length = 0;
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR) ||
        !g_file_get_contents(path, &text, &size, NULL))
        return NULL;
    // A zero byte must not hide what follows it.
    for (size_t i = 0; i < size; i++)
        if (text[i] != '\r' || text[i + 1] != '\n')
            text[length++] = (char)(text[i] ? text[i] : '?');
    text[length] = '\0';
    return text;
}

static char *find_digits(const char *text)
{
    char *label = text ? g_strrstr(text, LABEL) : NULL;
    return label && strlen(label) >= strlen(LABEL) + SP_SEAL_DIGITS ? label + strlen(LABEL) : NULL;
}

static uint32_t checksum_around(const char *text, const char *digits)
{
    g_autoptr(GString) words = g_string_new(NULL);
    for (const char *c = text; *c; c++)
        if ((c < digits || c >= digits + SP_SEAL_DIGITS) && !strchr(LAYOUT, *c))
            g_string_append_c(words, *c);
    return libdeflate_crc32(0, words->str, words->len);
}

char *sp_document_sign(char *text)
{
    char *digits = find_digits(text);
    sp_seal_put(checksum_around(text, digits), digits);
    return text;
}

SpOrigin sp_document_origin(const char *text)
{
    if (!find_digits(text))
        return SP_ORIGIN_STRANGER;
    g_autofree char *signed_again = sp_document_sign(g_strdup(text));
    return g_str_equal(text, signed_again) ? SP_ORIGIN_OURS : SP_ORIGIN_EDITED;
}

bool sp_document_began_as(const char *earlier, const char *text)
{
    const char *digits = find_digits(earlier);
    return digits && strncmp(digits, find_digits(text), SP_SEAL_DIGITS) == 0;
}
