#include "color/file/cells.h"

#include <csv.h>
#include <string.h>

#include "base/error.h"
#include "base/text.h"

enum { SAMPLE_BYTES = 8192, MOST_ROWS = SP_MAX_PALETTE_ITEMS + 1000 };

typedef struct {
    GArray *rows;
    GPtrArray *cells; // of the row being read
    int line, row_line, cell_count;
    bool is_too_wide, lists_posts;
} Table;

static void clear_row(void *row)
{
    g_strfreev(((SpRow *)row)->cells);
}

// Whether `cell` stops in the middle of an unquoted "rgb(1, 2, 3)".
static bool is_cut_short(const char *cell)
{
    const char *open = strrchr(cell, '(');
    return open && open > cell && g_ascii_isalpha(open[-1]) && !strchr(open, ')') &&
           strlen(open) < 64 && strlen(cell) < 1024;
}

static void add_cell(void *text, size_t size, void *data)
{
    Table *table = data;
    guint count = table->cells->len;
    if (size == 0 && count == SP_MAX_TABLE_COLUMNS)
        return;
    g_autofree char *cell = g_strstrip(g_strndup(size ? text : "", size));
    char *last = count ? table->cells->pdata[count - 1] : NULL;
    if (last && is_cut_short(last) && (g_ascii_isdigit(*cell) || *cell == '.' || *cell == '-')) {
        table->cells->pdata[count - 1] = g_strjoin(",", last, cell, NULL);
        g_free(last);
    } else if (count < SP_MAX_TABLE_COLUMNS) {
        g_ptr_array_add(table->cells, g_steal_pointer(&cell));
    } else {
        table->is_too_wide |= *cell != '\0';
    }
}

static bool is_comment_row(const GPtrArray *cells)
{
    if (cells->len > 0 && !sp_is_blank_or_comment(cells->pdata[0]))
        return false;
    // A name may be missing or start like a comment, so a row with colours is always kept.
    for (guint i = 1; i < cells->len; i++)
        if (sp_count_colors(cells->pdata[i]) > 0 ||
            (!sp_is_blank_or_comment(cells->pdata[i]) && strlen(cells->pdata[0]) < 2))
            return false;
    return true;
}

// A post's title may start like a comment, so a row that is as wide as the one before it is kept.
static bool is_post(const Table *table)
{
    const GPtrArray *cells = table->cells;
    return table->lists_posts && table->rows->len > 0 && cells->len > 1 &&
           (int)cells->len == g_array_index(table->rows, SpRow, table->rows->len - 1).width &&
           !sp_is_blank_or_comment(cells->pdata[1]);
}

static void end_row(G_GNUC_UNUSED int terminator, void *data)
{
    Table *table = data;
    GPtrArray *cells = table->cells;
    while (cells->len > 0 && *(char *)cells->pdata[cells->len - 1] == '\0')
        g_ptr_array_set_size(cells, cells->len - 1);
    if (is_post(table) || !is_comment_row(cells)) {
        SpRow row = {.line = table->row_line, .width = cells->len};
        g_ptr_array_add(cells, NULL);
        row.cells = (char **)g_ptr_array_steal(cells, NULL);
        g_array_append_val(table->rows, row);
        table->cell_count += row.width;
    }
    g_ptr_array_set_size(cells, 0);
    table->row_line = table->line + 1;
}

// Feeds the parser a line at a time, to know where each row starts.
static bool feed(struct csv_parser *parser, Table *table, const char *text, GError **error)
{
    bool is_valid = true;
    while (*text && is_valid && !table->is_too_wide && table->rows->len < MOST_ROWS &&
           table->cell_count <= SP_MAX_FILE_VALUES) {
        size_t length = strcspn(text, "\n");
        length += text[length] != '\0';
        table->line++;
        is_valid = csv_parse(parser, text, length, add_cell, end_row, table) == length;
        text += length;
    }
    if (!is_valid || csv_fini(parser, add_cell, end_row, table) != 0)
        return sp_fail_input(error, "a quotation mark is out of place or not closed; put the "
                                    "cell in quotes, and double those inside it");
    if (table->is_too_wide)
        return sp_fail_input(error, "this is past the limit of %d columns", SP_MAX_TABLE_COLUMNS);
    // The reader drops a header and titles, so the exact limit on palettes is checked there.
    size_t palettes = table->rows->len >= MOST_ROWS ? MOST_ROWS : 0;
    return sp_check_count("this", table->cell_count, SP_MAX_FILE_VALUES, "values", error) &&
           sp_check_count("this", palettes, SP_MAX_PALETTE_ITEMS, "palettes", error);
}

// After an error, `rows` holds the rows that came before it.
static bool split(const SpPaletteReader *reader, const char *text, char separator, GArray *rows,
                  GError **error)
{
    g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func(g_free);
    Table table = {.rows = rows, .cells = cells, .row_line = 1, .lists_posts = reader->field};
    struct csv_parser parser;
    csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL);
    csv_set_delim(&parser, separator);
    csv_set_blk_size(&parser, 1 << 16);
    // Tab-separated files often quote nothing, and then a quotation mark is only text.
    if (separator == '\t' && *text != '"' && !strstr(text, "\t\"") && !strstr(text, "\n\""))
        csv_set_quote(&parser, '\0');
    g_array_set_size(rows, 0);
    bool is_valid = feed(&parser, &table, text, error);
    csv_free(&parser);
    return is_valid || sp_reader_prefix_error(reader, MIN(table.row_line, table.line), error);
}

static int total_score(const GArray *rows, int (*score)(const char *cell))
{
    int total = 0;
    for (guint i = 0; i < rows->len; i++)
        for (char **cell = g_array_index(rows, SpRow, i).cells; *cell; cell++)
            total += score(*cell);
    return total;
}

GArray *sp_table_parse(const SpPaletteReader *reader, const char *text,
                       int (*score)(const char *cell), GError **error)
{
    g_autoptr(GArray) rows = g_array_new(false, false, sizeof(SpRow));
    g_array_set_clear_func(rows, clear_row);
    g_autofree char *sample = g_strndup(text, SAMPLE_BYTES);
    char separator = ',';
    int best = 0;
    for (const char *candidate = ",\t;|"; *candidate; candidate++) {
        split(reader, sample, *candidate, rows, NULL);
        int total = total_score(rows, score);
        if (total > best) {
            best = total;
            separator = *candidate;
        }
    }
    return split(reader, text, separator, rows, error) ? g_steal_pointer(&rows) : NULL;
}
