#include <glib/gstdio.h>
#include <string.h>

#include "color/palette_file.h"

typedef struct {
    const char *path, *text, *expected;
} Case;

// The items as "NAME@SEED #COLOUR #COLOUR;", or the error.
static char *describe(const char *path, const char *text)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) items = sp_palette_file_parse(text, path, &error);
    if (!items)
        return g_strdup(error->message);
    GString *all = g_string_new(NULL);
    for (guint i = 0; i < items->len; i++) {
        const SpPaletteItem *item = &g_array_index(items, SpPaletteItem, i);
        g_string_append(all, item->name);
        if (item->has_seed)
            g_string_append_printf(all, "@%u", item->seed);
        for (int c = 0; c < item->palette.count; c++)
            g_string_append_printf(all, " %s", sp_color_hex(item->palette.colors[c]).text);
        g_string_append_c(all, ';');
    }
    return g_string_free(all, false);
}

static void check(const void *cases)
{
    for (const Case *next = cases; next->path; next++) {
        g_autofree char *found = describe(next->path, next->text);
        if (!g_pattern_match_simple(next->expected, found)) {
            g_test_message("%s\nexpected: %s\nfound: %s", next->text, next->expected, found);
            g_test_fail();
        }
    }
}

#define INKS " #000080 #ff48b0;"

static const Case json_cases[] = {
    {"a.json", "[{\"title\":\"A\",\"name\":\"x\",\"colors\":[\"navy\",\"ff48b0\"],\"seed\":3}]",
     "A@3" INKS},
    {"a.JSON", "[{\"Name\":404,\"Colours\":\"navy #ff48b0\",\"seed\":null,\"x\":[1]}]", "404" INKS},
    {"pipe", " {\"A\":[\"navy\",\"#ff48b0\"],\"B\":{\"colors\":\"navy,#ff48b0\",\"seed\":\"7\"}}",
     "A" INKS "B@7" INKS},
    {"a.json", "{\"v\":1,\"items\":[{\"name\":\"A\",\"colors\":\"navy,#ff48b0\"}]}", "A" INKS},
    {"a.json", "{\"name\":\"A\",\"author\":\"\",\"colors\":[\"000080\",\"ff48b0\"]}", "A" INKS},
    {"a.json", "{\"colors\":\"navy #ff48b0\",\"B\":\"navy #ff48b0\"}", "colors" INKS "B" INKS},
    {"in/sea.json", "[\"navy\",\"#ff48b0\"]", "sea" INKS},
    {"a.json", "[[\"navy\",\"#ff48b0\"],\"navy #ff48b0\"]", "palette-1" INKS "palette-2" INKS},
    {"a.json", "[[\"red\"],{\"name\":\"B\",\"colors\":[\"rde\"]}]", "a.json: item 2 (B): *'red'?"},
    {"a.json", "[{\"shade\":\"red\"}]", "a.json: item 1: it needs \"colors\"*"},
    {"a.json", "[[\"red\",123456]]", "a.json: item 1: colour 2 is not a string*"},
    {"a.json", "[{\"colors\":\"red\",\"seed\":1.5}]", "a.json: item 1: seed: 1.5 is not a whole*"},
    {"a.json", "[\n[\"red\"],\n]", "a.json:3: invalid JSON*"},
    {"a.json", "[]", "a.json holds no palettes*"},
    {0},
};

static const Case table_cases[] = {
    {"a.csv", "name,color1,color2,seed\nA,navy,#ff48b0,3\nB,navy,ff48b0,\n", "A@3" INKS "B" INKS},
    {"a.csv", "Seed;Colours;Title;Icon\n3;navy,#ff48b0;A, b;plum", "A, b@3" INKS},
    {"a.csv", "name,colors\nA,navy;#ff48b0\nB,navy,#ff48b0,\n", "A" INKS "B" INKS},
    {"a.csv", "sep=;\nBrand colours;;\n;;\nBy;Design\nName;Ink 1;Ink 2\n\nA;navy;#ff48b0",
     "A" INKS},
    {"a.csv", "id,Campaign,Sea,Sky,Sold\n100,A,navy,#ff48b0,2024", "A" INKS},
    {"a.csv", "name,c1,c2\n# spring\nA,navy,#ff48b0\n---,--,--\nname,c1,c2\n,navy,#ff48b0",
     "A" INKS "palette-2" INKS},
    {"a.csv", "Our palettes\nA,rgb(0, 0, 128),#ff48b0\nCoral,navy,#ff48b0", "A" INKS "Coral" INKS},
    {"a.csv", "ink 10,name,ink 9\n#ff48b0,A,navy", "A" INKS},
    {"a.csv", "name,sea,sky\nA,#123,#45", "a.csv:2: '#45' is not a colour*"},
    {"a.csv", "Light,navy,#ff48b0", "Light" INKS},
    {"a.csv", "A;000080,ff48b0", "A" INKS},
    {"a.csv", "#000080,#ff48b0", "a" INKS},
    {"a.csv", "name,colors\n# 1,navy #ff48b0", "# 1" INKS},
    {"a.csv", "name,colors\nA,orange red", "A #ffa500 #ff0000;"},
    {"a.csv", "name,c1,c2\nA,orange red,red", "A #ff4500 #ff0000;"},
    {"a.csv", "name,Black,Pink\nA,navy,#ff48b0", "A" INKS},
    {"a.tsv", "name\tcolors\n12\" single\tnavy, #ff48b0", "12\" single" INKS},
    {"pipe", "name,colors\n\"A \"\"b\"\"\",\"navy,#ff48b0\"", "A \"b\"" INKS},
    {"a.csv", "name,colors\n\n\"A\nB\",red\nC,#12", "a.csv:5: '#12' is not a colour*"},
    {"a.csv", "name,colors\nA,red\n\"B,red\nC,red", "a.csv:3: a quotation mark*"},
    {"a.csv", "name,c1,c2\nA,1219,ff48b0", "a.csv:2: '1219' could be a number*"},
    {"a.csv", "name,colors,notes\nA,red,blue,new", "a.csv:2: this row has 4 cells*"},
    {"a.csv", "name,c1,c2\nA,red,blue,gren", "a.csv:2: unknown colour 'gren'*"},
    {"a.csv", "name,colors\nA,\nB,red", "a.csv:2: this palette has no colours"},
    {"a.csv", "Coral,#000080,#ff48b0", "a.csv:1: 'Coral' could be a name or a colour*"},
    {"a.csv", "A,nvy,pnk\nB,red,blue", "a.csv:1: unknown colour 'nvy'*"},
    {"a.csv", "name,colors\n", "a.csv holds no palettes*"},
    {0},
};

static const Case line_cases[] = {
    {"a.gpl", "GIMP Palette\nName: A\nColumns: 2\n#\n  0   0 128\tNavy\n255 72 176", "A" INKS},
    {"pipe", "GIMP Palette\n#Palette Name: A\n0\t0\t128\t000080\n255\t72\t176\tff48b0", "A" INKS},
    {"a.gpl", "GIMP Palette\nChannels: RGBA\n0 0 128 64 Navy", "a #00008040;"},
    {"a.gpl", "GIMP Palette\n0 0", "a.gpl:2: a colour needs red, green and blue*"},
    {"a.gpl", "GIMP Palette\n0 0 256", "a.gpl:2: 256 is outside*"},
    {"sea.hex", "000080\n\nFF48B0\n", "sea" INKS},
    {"sea.hex", "00008g\nff48b0", "sea.hex:1: '00008g' is not a colour*"},
    {"sea.txt", ";paint.net Palette File\nFF000080\nFFff48b0", "sea" INKS},
    {"a.txt", "Our palettes\n====\n# spring\n- A: b: navy, #ff48b0 // new\nB = navy #ff48b0 # old",
     "A: b" INKS "B" INKS},
    {"a.txt", "Deep sea, #000080, #ff48b0\nnavy #ff48b0", "Deep sea" INKS "palette-2" INKS},
    {"a.txt", "https://coolors.co/000080-ff48b0\nRed: https://coolors.co/palette/000080-ff48b0",
     "palette-1" INKS "Red" INKS},
    {"a.txt", "red blue\nff48b #000080", "a.txt:2: 'ff48b' is not a colour*"},
    {"a.txt", "nvy, pink\nred, blue", "a.txt:1: unknown colour 'nvy'*"},
    {"a.txt", "nvy, pink, #fff", "a.txt:1: unknown colour 'nvy'*"},
    {"a.txt", "Coral #000080 #ff48b0", "a.txt:1: 'Coral' could be a name or a colour*"},
    {"a.txt", "", "a.txt holds no palettes*"},
    {0},
};

static const Case column_cases[] = {
    {"a.csv", "name,tier,code,order,color1,color2\nA,gold,A01,100234,navy,#ff48b0", "A" INKS},
    {"a.csv", "name,code,order,primary,secondary\nA,A01,100234,#000080,#ff48b0", "A" INKS},
    {"a.csv", "name,color1,paper\nA,navy,#ff48b0", "A" INKS},
    {"a.csv", "name,primary,paper\nA,000080,ff48b0", "A" INKS},
    {"a.csv", "name,Sea,Sky\nA,Navy,Red", "A #000080 #ff0000;"},
    {"a.csv", "name,hex,accent\nA,#000080,#ff48b0", "A" INKS},
    {"a.csv", "name,hex 2,hex 1\nA,ff48b0,000080", "A" INKS},
    {"a.csv", "name,tier,sea,sky\nA,Gold,#000080,#ff48b0", "a.csv:1: the column 'tier' may or*"},
    {"a.csv", "name,order,sea\nA,100234,ff48b0", "a.csv:1: the column 'order' may or*"},
    {0},
};

static const Case swatch_cases[] = {
    {"a.csv", "Name,Hex\nSea,#000080\nPink,#ff48b0", "a" INKS},
    {"a.csv", "Colour,Hex,RGB\nSea,000080,\"rgb(0,0,128)\"\nPink,ff48b0,x", "a" INKS},
    {"a.csv", "Sea,#000080\nPink,#ff48b0", "a" INKS},
    {"a.csv", "Hex\n#000080\n#ff48b0", "a" INKS},
    {"a.txt", "Sea: navy\nPink = #ff48b0", "a" INKS},
    {"a.json", "{\"sea\":\"navy\",\"pink\":\"#ff48b0\"}", "a" INKS},
    {"a.json", "[{\"name\":\"Sea\",\"hex\":\"000080\"},{\"color\":\"#ff48b0\"}]", "a" INKS},
    {"a.json", "{\"name\":\"A\",\"colors\":[{\"hex\":\"000080\"},{\"hex\":\"ff48b0\"}]}", "A" INKS},
    {"a.json#Hot Pink,sea", "{\"sea\":\"#ff48b0\",\"x\":\"red\",\"hot_pink\":\"navy\"}", "a" INKS},
    // Lists and seeds are signs of palettes, however short.
    {"a.json", "{\"A\":[\"red\"],\"B\":[\"blue\"]}", "A #ff0000;B #0000ff;"},
    {"a.csv", "name,colors\nA,red\nB,blue", "A #ff0000;B #0000ff;"},
    {"a.csv", "name,color,seed\nA,red,1\nB,blue,2", "A@1 #ff0000;B@2 #0000ff;"},
    {"a.txt#b", "A: red blue\nB: navy #ff48b0", "B" INKS},
    {"a.txt#c", "A: red blue\nB: navy #ff48b0", "a.txt has nothing named 'c'*'a.txt#a'*: a, b"},
    {0},
};

// Written with ' for ", to be readable.
static const Case token_cases[] = {
    {"a.json",
     "{'b':{'$type':'color','x':{'$value':'{b.y}'},'y':{'$value':'navy'},"
     "'$root':{'$value':'#ff48b0'}},'w':{'$type':'fontWeight','$value':'black'}}",
     "a" INKS},
    {"a.tokens",
     "{'x':{'$value':{'colorSpace':'hsl','components':[240,100,25.1]}},"
     "'y':{'$value':{'colorSpace':'lab','components':[1,2,3],'hex':'#ff48b0'}}}",
     "a" INKS},
    {"a.json", "{'x':{'$value':{'colorSpace':'srgb','components':[1,'none',0],'alpha':0.2}}}",
     "a #ff000033;"},
    {"a.json", "{'x':{'$value':{'colorSpace':'display-p3','components':[0.6,0.4,0.2]}}}",
     "a #a26326;"},
    {"a.json#z", "{'x':{'y':{'$value':'red'}},'z':{'$value':{'$ref':'#/x/y/$value'}}}",
     "a #ff0000;"},
    {"a.json",
     "{'color':{'a':{'value':'navy'},'b':{'value':'{color.value.value}'},"
     "'value':{'value':'#ff48b0'}},'weight':{'value':'700'}}",
     "a" INKS},
    {"a.json#night",
     "{'core':{'p':{'value':'#ff48b0','type':'color'}},'day':{'a':{'value':'red'}},"
     "'night':{'b':{'value':'{a}'},'a':{'value':'navy'},'c':{'value':'{p}'}}}",
     "a" INKS},
    {"a.json", "{'name':'Coral','colors':{'sea':{'900':'#000080'},'pink':'#ff48b0'}}", "a" INKS},
    {"a.json", "{'name':'Coral','sea':'navy','pink':'#ff48b0'}", "a" INKS},
    {"a.json", "{'palettes':{'sea':{'$value':'navy'}},'ink':{'pink':['#ff48b0']}}", "a" INKS},
    {"a.json", "{'color':{'x':{'value':'{y}'}}}", "a.json: color.x: it refers to y, which*"},
    {"a.json", "{'x':{'$type':'color','$value':'{y}'}}", "a.json: x: it refers to y, which*"},
    {"a.json", "{'$type':'color','x':{'$value':'{x}'}}", "a.json: x: its references run in a*"},
    {"a.json", "{'x':{'$type':'color','$value':'rde'}}", "a.json: x: unknown colour 'rde'*"},
    {"a.json",
     "{'x':{'value':'red','type':'color','$extensions':{'studio.tokens':"
     "{'modify':{'type':'darken'}}}}}",
     "a.json: x: 'darken(red)' is not a colour*"},
    {"a.json", "{'x':{'$value':'4px'}}", "a.json holds no colours*"},
    {0},
};

static void check_tokens(void)
{
    for (const Case *next = token_cases; next->path; next++) {
        g_autofree char *text = g_strdelimit(g_strdup(next->text), "'", '"');
        check((Case[]){{next->path, text, next->expected}, {0}});
    }
}

#define THEMES                                                                                     \
    "@layer base{.dark{--a:navy}:root:not(.dark){--a:red;--b:#ff48b0}}"                            \
    "@theme inline{--color-a:var(--a);--font:var(--elsewhere)}"

static const Case stylesheet_cases[] = {
    {"a.css", ":root{/* --x:red; */--a:navy!important;--w:700;--s:0 0 #000;--b:#ff48b0}", "a" INKS},
    {"a.css",
     "html{--u:url(//a.b/c;d);--q:'};';--a:var(--no,rgb(0 0 var(--n)));--n:128;"
     "--t:transparent;--b:255 72 176}",
     "a" INKS},
    {"pipe", ":root{--a:240 100% 25.1%;--b:hsl(var(--a));--c:red;--c:#ff48b0}", "pipe" INKS},
    {"a.css", ".x{--a:navy;--b:#ff48b0}@supports (x:y){.x{--a:red}}", "a" INKS},
    {"a.css", THEMES, "a #ff0000 #ff48b0;"},
    {"a.css#dark", THEMES, "a" INKS},
    {"a.css#dark:b,a,b", THEMES, "a #ff48b0 #000080 #ff48b0;"},
    {"a.css#dusk:a", THEMES, "a.css has no variables under a selector with 'dusk'*"},
    {"a.css", ".x{--a:red}.y{--a:blue}", "a.css has several themes, such as '.x' and '.y'*"},
    {"a.css#sea", ":root{--color-sea-1:navy;--color-seal:red;--color-sea-2:#ff48b0}", "a" INKS},
    {"a.css#ink", ":root{--bs-pale-ink:blue;--bs-ink:red;--bs-ink-2:lime}", "a #ff0000;"},
    {"a.css#dark", ".table-dark{--a:red}.dark{--a:navy;--b:#ff48b0}", "a" INKS},
    {"a.css#a", ":root{--a:red;--a-text:blue;--b:lab(1 2 3)}", "a #ff0000;"},
    {"a.css", ":root{--a:red;\n\n--b:\ncolor-mix(in srgb,red,blue)}", "a.css:3: --b: *not a col*"},
    {"a.css", "@theme{--color-a:var(--b)}", "a.css:1: --color-a: it refers to --b*"},
    {"a.scss", "// it's ours\n$a: navy;\n$a: red !default;\n$b: $c;\n$c: #ff48b0;", "a" INKS},
    {"a.scss#x", "$a: red;\n:root { --x: #{$a}; }", "a #ff0000;"},
    {"a.scss", "$a: darken(red, 5%);", "a.scss:1: $a: 'darken(red, 5%)' is not a colour*"},
    {0},
};

#define CONFIG                                                                                     \
    "const colors = require('tailwindcss/colors')\n"                                               \
    "export default {content: ['./**/*.js'], theme: {extend: {colors: {\n"                         \
    "  current: 'currentColor', // it's text\n"                                                    \
    "  'brand': {900: \"rgb(0 0 128 / <alpha-value>)\", DEFAULT: `#ff48b0`,},\n"                   \
    "  gray: pick(colors, {a: 1}), ...rest}}}}"

static const Case tailwind_cases[] = {
    {"a.ts#brand", CONFIG, "a" INKS},
    {"a.js", CONFIG, "a.js:5: gray: JavaScript is not run*"},
    {"a.js", "module.exports = {theme: {colors}}", "a.js has no 'colors: {...}' written out*"},
    {0},
};

// A random scale among other values, each step behind a chain of references, reads back in order.
static void test_themes_agree(void)
{
    static const char *const forms[][6] = {
        {"a.css#ink", ":root{", "--KEY:VALUE;", "var(--KEY)", "--gap:4px}"},
        {"a.scss#ink", "", "$KEY: VALUE !default;\n", "$KEY", "$weight: 700;"},
        {"a.json#ink", "{", "\"KEY\":{\"$value\":\"VALUE\"},", "{KEY}", "\"$type\":\"color\"}"},
        {"a.json#ink", "{\"set\":{", "\"KEY\":{\"value\":\"VALUE\"},", "{KEY}", "\"x\":{}}}"},
    };
    for (guint seed = 0; seed < 200; seed++) {
        const char *const *form = forms[seed % G_N_ELEMENTS(forms)];
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(GString) text = g_string_new(form[1]), expected = g_string_new("a");
        int count = g_rand_int_range(random, 1, SP_PALETTE_MAX + 3);
        for (int step = 0; step < count; step++) {
            g_autofree char *hex = g_strdup_printf("#%02x%04x", step, g_rand_int(random) >> 16);
            g_string_append_printf(expected, " %s", hex);
            for (int link = 0, last = g_rand_int_range(random, 0, 4); link <= last; link++) {
                g_autofree char *key = g_strdup_printf("%.*s-%d", 3 + link, "inkxyz", step);
                g_autofree char *next = g_strdup_printf("%.*s-%d", 4 + link, "inkxyz", step);
                g_string_replace(g_string_append(text, form[2]), "KEY", key, 1);
                g_string_replace(text, "VALUE", link == last ? hex : form[3], 1);
                g_string_replace(text, "KEY", next, 1);
            }
        }
        g_string_append(text, form[4]);
        g_string_append_c(expected, ';');
        check((Case[]){
            {form[0], text->str, count > SP_PALETTE_MAX ? "*at most 16*" : expected->str}, {0}});
    }
}

static void test_dark_theme(void)
{
    g_autofree char *path = NULL;
    g_close(g_file_open_tmp("XXXXXX.css", &path, NULL), NULL);
    g_file_set_contents(path, THEMES, -1, NULL);
    SpPalette light, dark;
    g_assert_true(sp_palette_find(path, &light, NULL) && sp_palette_find_dark(path, &dark, NULL));
    g_assert_cmpstr(sp_color_hex(light.colors[0]).text, ==, "#ff0000");
    g_assert_cmpstr(sp_color_hex(dark.colors[0]).text, ==, "#000080");
    g_unlink(path);
}

// The same random items, written in each form, read back the same.
static void test_forms_agree(void)
{
    static const char *const names[] = {"Café", "夜の海", "Coral", "bad", "2024", "a, b", "name"};
    static const char *const forms[][4] = {
        {"a.json", "[", "{\"name\":\"NAME\",\"colors\":\"LIST\"},", "\"red red\"]"},
        {"a.csv", "name,colors\n", "\"NAME\",LIST\n", ",red red"},
        {"a.csv", "colors;name\n", "LIST;NAME\n", "red red"},
        {"a.tsv", "name\tcolors\n", "NAME\tLIST\n", "\tred red"},
        {"a.txt", "", "NAME: LIST\n", "red red"},
    };
    for (guint seed = 0; seed < 200; seed++) {
        g_autofree char *first = NULL;
        for (size_t form = 0; form < G_N_ELEMENTS(forms); form++) {
            g_autoptr(GRand) random = g_rand_new_with_seed(seed);
            g_autoptr(GString) text = g_string_new(forms[form][1]);
            for (int items = g_rand_int_range(random, 1, 6); items > 0; items--) {
                g_autoptr(GString) list = g_string_new(NULL);
                for (int count = g_rand_int_range(random, 2, 17); count > 0; count--)
                    g_string_append_printf(list, g_rand_boolean(random) ? "#%06x," : "%06X,",
                                           g_rand_int(random) >> 8);
                g_string_append(text, forms[form][2]);
                g_string_replace(text, "LIST", list->str, 1);
                g_string_replace(text, "NAME", names[g_rand_int(random) % G_N_ELEMENTS(names)], 1);
            }
            g_string_append(text, forms[form][3]);
            g_autofree char *found = describe(forms[form][0], text->str);
            first = first ? first : g_strdup(found);
            g_assert_true(g_str_has_suffix(found, "#ff0000;"));
            g_assert_cmpstr(found, ==, first);
        }
    }
}

static void test_item_limit(void)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 0; i < SP_MAX_PALETTE_ITEMS; i++)
        g_string_append_printf(text, "p%d,#000,#fff\n", i);
    g_autoptr(GArray) items = sp_palette_file_parse(text->str, "a.csv", NULL);
    g_assert_cmpuint(items->len, ==, SP_MAX_PALETTE_ITEMS);
    g_string_append(text, "more,#000,#fff");
    g_autofree char *line = g_strnfill(4001, 'z');
    check((Case[]){{"a.txt", text->str, "a.txt is past the limit of 100000 palettes*"},
                   {"a.csv", text->str, "a.csv is past the limit of 100000 palettes*"},
                   {"a.txt", line, "a.txt:1: this is past the limit of 4000 bytes*"},
                   {0}});
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/palette-file/json", json_cases, check);
    g_test_add_data_func("/palette-file/tables", table_cases, check);
    g_test_add_data_func("/palette-file/lines", line_cases, check);
    g_test_add_data_func("/palette-file/columns", column_cases, check);
    g_test_add_data_func("/palette-file/swatches", swatch_cases, check);
    g_test_add_func("/palette-file/tokens", check_tokens);
    g_test_add_data_func("/palette-file/stylesheets", stylesheet_cases, check);
    g_test_add_data_func("/palette-file/tailwind", tailwind_cases, check);
    g_test_add_func("/palette-file/themes-agree", test_themes_agree);
    g_test_add_func("/palette-file/dark-theme", test_dark_theme);
    g_test_add_func("/palette-file/forms-agree", test_forms_agree);
    g_test_add_func("/palette-file/item-limit", test_item_limit);
    return g_test_run();
}
