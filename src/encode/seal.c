#include "encode/seal.h"

#include <errno.h>
#include <libdeflate.h>
#include <string.h>

#include "encode/formats.h"

void sp_seal_put(uint32_t crc, char *digits)
{
    char text[SP_SEAL_DIGITS + 1];
    g_snprintf(text, sizeof text, "%08x", crc);
    memcpy(digits, text, SP_SEAL_DIGITS);
}

// In blocks, so that a long video is never in memory whole.
bool sp_seal_file(const SpFormat *format, FILE *file, GError **error)
{
    if (format->can_pipe)
        return true;
    if (fseeko(file, -format->stamp_tail_bytes - SP_SEAL_DIGITS, SEEK_END) != 0)
        return sp_fail_write(error, errno);
    off_t offset = ftello(file);
    rewind(file);
    uint32_t crc = 0;
    char block[1 << 16];
    for (size_t left = offset, size; left > 0; left -= size) {
        size = MIN(left, sizeof block);
        if (fread(block, 1, size, file) != size)
            return sp_fail_write(error, errno);
        crc = libdeflate_crc32(crc, block, size);
    }
    sp_seal_put(crc, block);
    return sp_write_at(file, offset, block, SP_SEAL_DIGITS, error);
}

bool sp_seal_holds(const SpFormat *format, const char *bytes, size_t size, const char *stamp)
{
    size_t offset = size - format->stamp_tail_bytes - SP_SEAL_DIGITS;
    char digits[SP_SEAL_DIGITS];
    sp_seal_put(libdeflate_crc32(0, bytes, offset), digits);
    uint8_t tail[SP_MAX_STAMP_TAIL_BYTES] = {0};
    if (format->put_stamp_tail)
        format->put_stamp_tail(stamp, tail);
    return memcmp(bytes + offset, digits, SP_SEAL_DIGITS) == 0 &&
           memcmp(bytes + offset + SP_SEAL_DIGITS, tail, format->stamp_tail_bytes) == 0;
}
