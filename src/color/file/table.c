// Palettes in a spreadsheet's rows: finds the header, and what each column is for.
#include <string.h>

#include "base/error.h"
#include "base/text.h"
#include "color/file/cells.h"

// What a column is for. The roles that can name a palette come first, in order of preference.
typedef enum { TITLE, NAME, LABEL, SEED, COLOR_LIST, COLOR, HEX, NOTE, UNKNOWN } Role;

// Headings in lower case, without their digits, spaces and punctuation.
static const char *const headings[UNKNOWN] = {
    [TITLE] = " title ",
    [NAME] = " name palettename ",
    [LABEL] = " palette label theme brand ",
    [SEED] = " seed ",
    [COLOR_LIST] = " colors colours inks hexcodes ",
    [COLOR] = " color colour ink c dark mid light primary secondary accent background ",
    [HEX] = " hex hexcode hexvalue ",
    [NOTE] = " id index icon description note notes comment tags category date year sku slug ",
};

typedef struct {
    const SpRow *header; // NULL if there is none
    const SpRow *rows, *end;
    bool lists_posts;     // its other columns can hold anything
    int name, seed, list; // columns, or -1
    bool holds_colors[SP_MAX_TABLE_COLUMNS];
    int order[SP_MAX_TABLE_COLUMNS]; // the columns, as their colours are to be read
} Layout;

static Role role_of(const char *heading)
{
    g_autoptr(GString) word = g_string_new(" ");
    for (const char *c = heading; *c && *c != '('; c++)
        if (g_ascii_isalpha(*c))
            g_string_append_c(word, g_ascii_tolower(*c));
    g_string_append_c(word, ' ');
    Role role = TITLE;
    while (role < UNKNOWN && !strstr(headings[role], word->str))
        role++;
    return sp_is_color_code(heading) || *heading == '#' ? UNKNOWN : role;
}

// A plain number such as 2024 is valid hex too, so it counts only if it has six digits.
static bool looks_like_colors(const char *cell)
{
    size_t digits = strspn(cell, "0123456789");
    if (cell[digits] == '\0')
        return digits == 6;
    return sp_count_colors(cell) > 0 || sp_is_color_code(cell);
}

static bool is_heading(const char *cell)
{
    return role_of(cell) != UNKNOWN;
}

static bool is_filled(const char *cell)
{
    return *cell != '\0';
}

// The separator that gives the most cells with colours or known headings is the right one.
static int score_cell(const char *cell)
{
    return sp_count_colors(cell) + 2 * is_heading(cell);
}

static int count_in_row(const SpRow *row, bool (*test)(const char *cell))
{
    int count = 0;
    for (int i = 0; i < row->width; i++)
        count += test(row->cells[i]);
    return count;
}

static int count_in_column(const Layout *layout, int column, bool (*test)(const char *cell))
{
    int count = 0;
    for (const SpRow *row = layout->rows; row < layout->end; row++)
        count += column < row->width && test(row->cells[column]);
    return count;
}

// The header is the row with the most known headings, above the first row of colours. Without a
// header, only rows of one cell are skipped as titles: a longer row may be a palette with a mistake
// in it, which must be reported.
static void find_header(Layout *layout)
{
    int most = 0;
    for (const SpRow *row = layout->rows; row < layout->end; row++) {
        // In a row that starts with "name", words such as "Pink" are headings and not colours.
        bool opens_header = role_of(row->cells[0]) <= NAME && !layout->header;
        if (count_in_row(row, opens_header ? sp_is_color_code : looks_like_colors) > 0)
            break;
        int found = count_in_row(row, is_heading);
        bool is_title = count_in_row(row, is_filled) == 1;
        if (!is_title && found > most) {
            most = found;
            layout->header = row;
        }
        if (layout->header == row || (is_title && row == layout->rows && !layout->header))
            layout->rows = row + 1;
    }
}

// In a list of posts, the header is the first row that names the field.
static void find_post_header(Layout *layout, const char *field)
{
    for (const SpRow *row = layout->rows; row < layout->end && !layout->header; row++)
        for (int i = 0; i < row->width; i++)
            layout->header = g_ascii_strcasecmp(row->cells[i], field) == 0 ? row : layout->header;
    if (layout->header)
        layout->rows = layout->header + 1;
}

static int find_column(const Layout *layout, Role role)
{
    for (int i = 0; layout->header && i < layout->header->width; i++)
        if (role_of(layout->header->cells[i]) == role)
            return i;
    return -1;
}

static bool is_mostly(const Layout *layout, int column, bool (*test)(const char *cell))
{
    int count = count_in_column(layout, column, test);
    return count > 0 && 2 * count >= count_in_column(layout, column, is_filled);
}

static bool names_color(const char *heading)
{
    return role_of(heading) == COLOR || role_of(heading) == HEX;
}

// The 2 of "Color 2", or 0.
static double number_in(const char *heading)
{
    const char *digits = strpbrk(heading, "0123456789");
    return digits && names_color(heading) ? g_ascii_strtod(digits, NULL) : 0;
}

// Sorts the numbered columns, such as "Color 2", by number. The others keep their places.
static void order_by_number(Layout *layout)
{
    double numbers[SP_MAX_TABLE_COLUMNS];
    int *order = layout->order;
    for (int i = 0; i < layout->header->width; i++) {
        numbers[i] = number_in(layout->header->cells[i]);
        for (int j = 0; j < i && numbers[i] > 0; j++) {
            if (numbers[order[j]] > numbers[order[i]]) {
                int later = order[j];
                order[j] = order[i];
                order[i] = later;
            }
        }
    }
}

// Whether `cell` has '#', "0x" or a colour function, and so can be nothing but a colour.
static bool is_marked(const char *cell)
{
    return sp_is_color_code(cell) && strpbrk(cell, "#(xX");
}

// A colour code that cannot be an ordinary number: it has a letter or a leading zero.
static bool is_bare_hex(const char *cell)
{
    return sp_is_color_code(cell) && (*cell == '0' || cell[strspn(cell, "0123456789")] != '\0');
}

static bool is_word(const char *cell)
{
    return *cell && !strpbrk(cell, "0123456789");
}

static bool is_capitalized(const char *cell)
{
    return g_ascii_isupper(*cell);
}

static bool is_hex(const char *cell)
{
    return sp_is_color_code(cell) && !strchr(cell, '(');
}

static int count_columns(const Layout *layout, bool (*test)(const char *cell))
{
    int count = 0;
    for (int i = 0; i < layout->header->width; i++)
        count += is_mostly(layout, i, test);
    return count;
}

static bool is_numbered(const char *heading)
{
    return number_in(heading) > 0;
}

typedef enum { NO, YES, UNSURE } Answer;

// Whether a column with an unknown heading holds colours. "Gold", "A01" and "100234" all parse as
// colours, so such a column is compared with how the others write theirs.
static Answer judge_column(const Layout *layout, int column)
{
    if (!is_mostly(layout, column, looks_like_colors))
        return NO;
    if (count_in_column(layout, column, is_marked) > 0 || !*sp_row_cell(layout->header, column))
        return YES;
    if (count_in_row(layout->header, is_numbered) > 0)
        return NO;
    if (count_in_column(layout, column, is_bare_hex) > 0)
        return YES;
    if (!is_mostly(layout, column, is_word))
        return count_columns(layout, is_marked) > 0 ? NO : UNSURE;
    bool stands_out =
        is_mostly(layout, column, is_capitalized) && count_columns(layout, sp_is_color_code) > 0;
    return stands_out ? UNSURE : YES;
}

static bool lay_out_by_header(Layout *layout, GError **error)
{
    const SpRow *header = layout->header;
    layout->list = find_column(layout, COLOR_LIST);
    // In a table of swatches with one "Hex" column, "Colour" holds names and "RGB" repeats the
    // colour, so neither is read.
    bool has_hex = find_column(layout, HEX) >= 0 && !count_in_row(header, is_numbered) &&
                   count_columns(layout, is_hex) == 1;
    bool is_settled = layout->list >= 0 || has_hex;
    for (int i = 0; i < SP_MAX_TABLE_COLUMNS; i++) {
        const char *heading = sp_row_cell(header, i);
        Role role = role_of(heading);
        Answer answer = role == COLOR_LIST || (role == HEX && layout->list < 0) ||
                        (role == COLOR && !is_settled) ||
                        (role == LABEL && !is_settled && is_mostly(layout, i, sp_is_color_code));
        // Commas in an unquoted list spill it into columns with no heading.
        if (i >= header->width && layout->holds_colors[i - 1])
            answer = YES;
        else if (role == UNKNOWN && (!is_settled || *heading == '\0'))
            answer = judge_column(layout, i);
        if (layout->lists_posts && role != COLOR_LIST && i < header->width &&
            !is_mostly(layout, i, role == UNKNOWN ? is_marked : looks_like_colors))
            answer = NO;
        if (answer == UNSURE)
            return sp_fail_input(error,
                                 "the column '%.80s' may or may not hold colours; head the columns "
                                 "that do 'color1', 'color2' and so on",
                                 heading);
        layout->holds_colors[i] = answer == YES;
    }
    order_by_number(layout);
    layout->seed = find_column(layout, SEED);
    static const Role naming[] = {TITLE, NAME, LABEL, COLOR, UNKNOWN};
    for (size_t i = 0; i < G_N_ELEMENTS(naming) && layout->name < 0; i++) {
        int column = find_column(layout, naming[i]);
        if (column >= 0 && !layout->holds_colors[column])
            layout->name = column;
    }
    return true;
}

// With no header, every column holds colours, except that the first may hold names.
static bool lay_out_by_content(Layout *layout, GError **error)
{
    bool has_codes = is_mostly(layout, 0, sp_is_color_code);
    bool has_colors = count_in_column(layout, 0, looks_like_colors) == layout->end - layout->rows;
    if (has_colors && !has_codes && is_mostly(layout, 1, sp_is_color_code))
        return sp_fail_input(error,
                             "'%.80s' could be a name or a colour; add a header row, such as "
                             "'name,color1,color2'",
                             layout->rows->cells[0]);
    layout->name = has_codes || has_colors ? -1 : 0;
    for (int i = layout->name + 1; i < SP_MAX_TABLE_COLUMNS; i++)
        layout->holds_colors[i] = true;
    return true;
}

static bool append_cell(SpPalette *palette, const char *cell, bool is_list, GError **error)
{
    // A spreadsheet turns 001219 into 1219, which would pass as short hex.
    if (*cell > '0' && strlen(cell) < 6 && cell[strspn(cell, "0123456789")] == '\0')
        return sp_fail_input(error,
                             "'%s' could be a number, or hex that lost its zeros; write '#' "
                             "before a colour, and 'seed' in a header row above seeds",
                             cell);
    SpColor color;
    bool is_one = !is_list && sp_color_parse(cell, &color, NULL);
    return is_one ? sp_palette_add(palette, cell, error) : sp_palette_append(palette, cell, error);
}

static bool read_colors(const Layout *layout, const SpRow *row, SpPalette *palette, GError **error)
{
    const SpRow *header = layout->header;
    if (header && row->width > header->width && !layout->holds_colors[header->width - 1])
        return sp_fail_input(error,
                             "this row has %d cells and the header has %d; put quotes round a "
                             "cell with a separator in it",
                             row->width, header->width);
    for (int i = 0; i < MAX(row->width, header ? header->width : 0); i++) {
        int column = layout->order[i];
        const char *cell = sp_row_cell(row, column);
        if (*cell && layout->holds_colors[column] &&
            !append_cell(palette, cell, column == layout->list, error))
            return false;
    }
    return true;
}

static bool repeats_header(const Layout *layout, const SpRow *row)
{
    return layout->header && g_strv_equal((const char *const *)row->cells,
                                          (const char *const *)layout->header->cells);
}

static size_t count_entries(const Layout *layout)
{
    size_t count = 0;
    for (const SpRow *row = layout->rows; row < layout->end; row++)
        count += !repeats_header(layout, row);
    return count;
}

static json_t *fields_of(const Layout *layout, const SpRow *row)
{
    json_t *fields = json_object();
    for (int i = 0; layout->header && i < layout->header->width; i++)
        sp_fields_add(fields, layout->header->cells[i], sp_row_cell(row, i));
    return fields;
}

bool sp_read_table_palettes(SpPaletteReader *reader, const char *text, GError **error)
{
    g_autoptr(GArray) rows = sp_table_parse(reader, text, score_cell, error);
    if (!rows || rows->len == 0)
        return rows != NULL;
    const SpRow *first = (SpRow *)rows->data;
    Layout layout = {.rows = first, .end = first + rows->len, .name = -1, .seed = -1, .list = -1};
    for (int i = 0; i < SP_MAX_TABLE_COLUMNS; i++)
        layout.order[i] = i;
    layout.lists_posts = reader->field;
    if (reader->field)
        find_post_header(&layout, reader->field);
    if (!layout.header)
        find_header(&layout);
    if (layout.header && !lay_out_by_header(&layout, error))
        return sp_reader_prefix_error(reader, layout.header->line, error);
    if (!layout.header && layout.rows < layout.end && !lay_out_by_content(&layout, error))
        return sp_reader_prefix_error(reader, layout.rows->line, error);
    if (!sp_reader_check_count(reader, count_entries(&layout), error))
        return false;

    for (const SpRow *row = layout.rows; row < layout.end; row++) {
        if (repeats_header(&layout, row))
            continue;
        g_autoptr(json_t) fields = reader->field ? fields_of(&layout, row) : NULL;
        SpPaletteEntry entry = {.fields = fields,
                                .name = sp_row_cell(row, layout.name),
                                .seed = sp_row_cell(row, layout.seed)};
        if (!read_colors(&layout, row, &entry.palette, error))
            return sp_reader_prefix_error(reader, row->line, error);
        g_autofree char *place = sp_reader_place(reader, row->line);
        if (!sp_reader_add(reader, &entry, place, error))
            return false;
    }
    if (layout.list < 0)
        sp_reader_detect_swatches(reader);
    return true;
}
