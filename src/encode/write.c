// Writing bytes, with the system's reason for any failure.
#include <errno.h>

#include "encode/formats.h"

bool sp_fail_write(GError **error, int errno_value)
{
    const char *cause = g_strerror(errno_value);
    return sp_fail_run(error, "%c%s", g_ascii_tolower(cause[0]), cause + 1);
}

bool sp_write(FILE *file, const void *bytes, size_t size, GError **error)
{
    return fwrite(bytes, 1, size, file) == size || sp_fail_write(error, errno);
}

bool sp_write_at(FILE *file, off_t offset, const void *bytes, size_t size, GError **error)
{
    if (fseeko(file, offset, SEEK_SET) != 0)
        return sp_fail_write(error, errno);
    return sp_write(file, bytes, size, error) &&
           (fseeko(file, 0, SEEK_END) == 0 || sp_fail_write(error, errno));
}

void sp_append_little_endian(GByteArray *bytes, uint32_t value, int size)
{
    uint32_t stored = GUINT32_TO_LE(value);
    g_byte_array_append(bytes, (const uint8_t *)&stored, size);
}
