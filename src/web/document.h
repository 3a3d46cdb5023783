// The texts that shaderpress writes into a user's project, where git, formatters and people change
// them. One that no manifest vouches for is signed: it holds a checksum of itself.
#pragma once

#include "file/claim.h"

// A regular file's text with "\n" for each "\r\n", or NULL. The caller frees it.
char *sp_document_read(const char *path);

// Fills in the last "shaderpress-checksum:00000000" of `text`, and returns `text`.
char *sp_document_sign(char *text);

// STRANGER if `text` is NULL or not signed. What a formatter does is not counted as an edit.
SpOrigin sp_document_origin(const char *text);

// Whether `earlier`, which may be NULL, was the signed `text` before any edits.
bool sp_document_began_as(const char *earlier, const char *text);
