// CSV and TSV text, cut into cells.
#pragma once

#include "color/file/reader.h"

enum { SP_MAX_TABLE_COLUMNS = 256 };

typedef struct {
    int line;     // where the row starts
    int width;    // without the empty cells at its end
    char **cells; // trimmed
} SpRow;

// The rows that hold something, as an array of SpRow that frees them. The separator is a tab, a
// comma, a semicolon or a bar: whichever gives the cells of the first rows the highest total
// `score`.
GArray *sp_table_parse(const SpPaletteReader *reader, const char *text,
                       int (*score)(const char *cell), GError **error);

// Empty past the end of the row.
static inline const char *sp_row_cell(const SpRow *row, int column)
{
    return column >= 0 && column < row->width ? row->cells[column] : "";
}
