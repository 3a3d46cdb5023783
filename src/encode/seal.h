// The seal that ends a file's stamp: the CRC-32 of every byte before it, in hexadecimal. It tells a
// file that is as it was written from one that was edited or damaged since.
#pragma once

#include "encode/format.h"

enum { SP_SEAL_DIGITS = 8 };

// Stands at the end of the stamp that an encoder is given.
#define SP_BLANK_SEAL "00000000"

// Overwrites SP_SEAL_DIGITS characters, and no more.
void sp_seal_put(uint32_t crc, char *digits);

// Fills in the seal of a finished file. A format that can be piped has done so itself.
bool sp_seal_file(const SpFormat *format, FILE *file, GError **error);

// Whether a whole file, which ends in `stamp` and the format's tail, is as it was sealed.
bool sp_seal_holds(const SpFormat *format, const char *bytes, size_t size, const char *stamp);
