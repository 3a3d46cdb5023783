// Fills the text of a template with values from a JSON object. The tags are:
//
//     {{name}}               a string or number, escaped for HTML text or a quoted attribute
//     {{json name}}          any value as JSON, safe in a script or a <script> element
//     {{raw name}}           a string as it is: only for text that the program made or checked
//     {{#name}}...{{/name}}  once for each item of an array; once for any other value; never for
//                            false, null or a missing name
//
// Inside a section, a name is looked up in the item first, and "." is the item itself. A section's
// tag that is alone on its line takes the line with it.
#pragma once

#include "base/text.h"

// `path` is an asset, such as "templates/sheet.html". A mistake in it is a bug, and aborts.
// The caller frees the text.
char *sp_template_fill(const char *path, const json_t *values);
