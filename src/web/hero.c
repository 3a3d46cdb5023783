#include "web/hero.h"

#include <string.h>

#include "base/error.h"
#include "base/text.h"
#include "job/names.h"
#include "job/values.h"

enum { MOST_DPRS = 4, ID_DIGITS = 8 };
static const double STANDARD_DPRS[] = {1, 2};

// Where text stands unless --text-box says otherwise.
static const SpBox TEXT_BOXES[SP_CLEAR_COUNT] = {
    [SP_CLEAR_NONE] = {0.15, 0.3, 0.7, 0.4},
    [SP_CLEAR_LEFT] = {0.04, 0.2, 0.29, 0.6},
    [SP_CLEAR_RIGHT] = {0.67, 0.2, 0.29, 0.6},
    [SP_CLEAR_TOP] = {0.06, 0.04, 0.88, 0.29},
    [SP_CLEAR_BOTTOM] = {0.06, 0.67, 0.88, 0.29},
    [SP_CLEAR_CENTER] = {1 / 3.0, 1 / 3.0, 1 / 3.0, 1 / 3.0},
};

static bool blame(const char *option, GError **error)
{
    g_prefix_error(error, "%s: ", option);
    return false;
}

// One of the four numbers of a box, as a fraction of `side`.
static bool parse_share(char *text, int side, double *share, GError **error)
{
    bool is_percent = g_str_has_suffix(text, "%");
    text[strlen(text) - (is_percent ? 1 : g_str_has_suffix(text, "px") ? 2 : 0)] = '\0';
    double whole = is_percent ? 100 : side;
    if (!sp_parse_number(text, 0, whole, share, error))
        return false;
    *share /= whole;
    return true;
}

static bool parse_box(const char *text, SpSize frame, SpBox *box, GError **error)
{
    g_auto(GStrv) terms = sp_split_list(text, ", ");
    if (g_strv_length(terms) != 4)
        return sp_fail_input(error, "'%.80s' is not X,Y,W,H in CSS pixels or percentages", text);
    if (!parse_share(terms[0], frame.width, &box->x, error) ||
        !parse_share(terms[1], frame.height, &box->y, error) ||
        !parse_share(terms[2], frame.width, &box->width, error) ||
        !parse_share(terms[3], frame.height, &box->height, error))
        return false;
    if (MIN(box->width, box->height) == 0)
        return sp_fail_input(error, "the box is empty; give it a width and a height");
    if (MAX(box->x + box->width, box->y + box->height) > 1 + 1e-9)
        return sp_fail_input(error, "the box reaches outside the %dx%d frame", frame.width,
                             frame.height);
    return true;
}

// Dark text would need a light scrim, which turns a dark theme gray.
static SpColor text_color_of(const SpBundleOptions *options, bool is_dark)
{
    SpColor light_theme = options->text_color.colors[0];
    if (is_dark && options->dark_text_color.count > 0)
        return options->dark_text_color.colors[0];
    bool needs_white = is_dark && light_theme.a > 0 && sp_color_luminance(light_theme) < 0.18;
    return needs_white ? (SpColor){UINT8_MAX, UINT8_MAX, UINT8_MAX, UINT8_MAX} : light_theme;
}

static bool plan_text(SpHero *self, SpSize frame, GError **error)
{
    const SpBundleOptions *options = self->options;
    if (!sp_palette_is_opaque(&options->text_color) ||
        !sp_palette_is_opaque(&options->dark_text_color))
        return sp_fail_input(error, "a text colour must be opaque to have a contrast");
    if (options->text_box && options->text_color.count + options->dark_text_color.count == 0)
        return sp_fail_input(error, "--text-box needs --text-color");
    SpBox given;
    if (options->text_box && !parse_box(options->text_box, frame, &given, error))
        return blame("--text-box", error);
    for (guint i = 0; i < self->variants->len; i++) {
        SpVariant *variant = &g_array_index(self->variants, SpVariant, i);
        SpClear clear = variant->job.clear;
        SpBox box = options->text_box ? given : TEXT_BOXES[clear];
        // On a phone, text keeps its height on the page but takes the whole width.
        bool is_widened =
            variant->is_portrait &&
            (options->text_box || (clear != SP_CLEAR_TOP && clear != SP_CLEAR_BOTTOM));
        variant->text_box = is_widened ? (SpBox){0, box.y, 1, box.height} : box;
        variant->text_color = text_color_of(options, variant->is_dark);
    }
    return true;
}

// The selector goes into a style sheet as it is, so it must not be able to end its own brackets.
static bool is_selector(const char *text)
{
    static const char pattern[] =
        "^(?=\\s*[^\\s\\d>+~,])((?:[\\w\\s.#:,>+~=^$|*-]|\\\\[^\\n<]|\"[^\"\\\\\\n<]*\"|"
        "'[^'\\\\\\n<]*'|\\((?1)\\)|\\[(?1)\\])*+)\\z";
    return g_utf8_validate(text, -1, NULL) && g_regex_match_simple(pattern, text, 0, 0);
}

static bool has_dark_theme(const SpBundleOptions *options)
{
    return options->dark_colors || options->dark_palette || options->dark_background.count > 0;
}

// Leaves `colors` alone if the dark theme has none of its own.
static bool plan_dark_colors(const SpRequest *request, SpPalette *colors, GError **error)
{
    const SpBundleOptions *options = &request->bundle;
    if (options->dark_colors && options->dark_palette)
        return sp_fail_input(error, "give --dark-colors or --dark-palette, not both");
    if (options->dark_colors && !sp_palette_parse(options->dark_colors, colors, error))
        return blame("--dark-colors", error);
    if (options->dark_palette && !sp_palette_find_dark(options->dark_palette, colors, error))
        return blame("--dark-palette", error);
    if (request->sort_colors)
        sp_palette_sort(colors);
    if ((options->dark_selector || options->dark_text_color.count > 0) && !has_dark_theme(options))
        return sp_fail_input(error, "%s needs --dark-colors, --dark-palette or --dark-background",
                             options->dark_selector ? "--dark-selector" : "--dark-text-color");
    if (options->dark_selector && !is_selector(options->dark_selector))
        return sp_fail_input(error,
                             "--dark-selector: '%.80s' is not a CSS selector, such as .dark or "
                             "[data-theme=dark]",
                             options->dark_selector);
    return true;
}

// A page enlarges a stream's cells, so a denser screen needs its own only for cells of another
// size.
static void add_variants(SpHero *self, SpVariant variant, const GArray *dprs)
{
    double latest_cell_css = 0;
    for (guint i = 0; i < dprs->len; i++) {
        variant.job.dpr = g_array_index(dprs, double, i);
        sp_job_resolve(&variant.job);
        double cell_css = variant.job.finish.cell_px / variant.job.dpr;
        bool is_served = sp_variant_is_streamed(&variant) && cell_css == latest_cell_css;
        if (variant.job.dpr > variant.above_dpr && !is_served)
            g_array_append_val(self->variants, variant);
        latest_cell_css = cell_css;
        variant.above_dpr = variant.job.dpr;
    }
}

static bool plan_variants(SpHero *self, const SpRequest *request, GError **error)
{
    SpPalette dark = request->job.colors;
    SpSize portrait = {0};
    if (!plan_dark_colors(request, &dark, error))
        return false;
    if (self->options->portrait && !sp_parse_size(self->options->portrait, &portrait, error))
        return blame("--portrait", error);
    if (request->dprs->len > MOST_DPRS)
        return sp_fail_input(error, "bundle takes up to %d values in --dpr", MOST_DPRS);
    g_autoptr(GArray) dprs = g_array_copy(request->dprs);
    if (dprs->len == 0)
        g_array_append_vals(dprs, STANDARD_DPRS, G_N_ELEMENTS(STANDARD_DPRS));
    g_array_sort(dprs, sp_compare_doubles);

    for (int is_dark = 0; is_dark <= has_dark_theme(self->options); is_dark++) {
        for (int is_portrait = 0; is_portrait <= (portrait.width > 0); is_portrait++) {
            SpVariant variant = {
                .job = request->job, .is_dark = is_dark, .is_portrait = is_portrait};
            variant.job.cell_pixels = false; // a preset may ask; the page needs whole pixels
            if (variant.job.loop == SP_LOOP_UNSAID)
                variant.job.loop = SP_LOOP_AUTO;
            if (is_dark) {
                variant.job.colors = dark;
                variant.job.background = self->options->dark_background;
            }
            // A third of a phone's width holds no headline.
            if (is_portrait &&
                (variant.job.clear == SP_CLEAR_LEFT || variant.job.clear == SP_CLEAR_RIGHT))
                variant.job.clear = SP_CLEAR_TOP;
            if (is_portrait)
                variant.job.css_size = portrait;
            add_variants(self, variant, dprs);
        }
    }
    return true;
}

// The way to `folder` from the nearest project above it, or else from the working folder. Nothing
// higher up is part of the site. `is_within` tells whether either of the two holds the folder.
static char *path_in_project(const char *folder, bool *is_within)
{
    g_autofree char *whole = g_canonicalize_filename(folder, NULL);
    g_autofree char *from_here = sp_path_from("package.json", whole);
    *is_within = true;
    for (size_t end = strlen(whole); end-- > 0;) {
        g_autofree char *marker = g_strdup_printf("%.*s/package.json", (int)end, whole);
        if (whole[end] == '/' && g_file_test(marker, G_FILE_TEST_EXISTS))
            return g_strdup(whole + end + 1);
    }
    *is_within = !g_str_has_prefix(from_here, "../");
    return g_steal_pointer(&from_here);
}

// Web frameworks serve a folder named "public", or else "static", from the site's root. In
// "public/static" the second is a folder of the site.
static char *guess_base_url(const char *folder)
{
    static const char *const roots[] = {"public", "static", NULL};
    bool is_within;
    g_autofree char *path = path_in_project(folder, &is_within);
    g_auto(GStrv) parts = g_strsplit(path, "/", -1);
    int count = (int)g_strv_length(parts);
    for (const char *const *root = roots; *root; root++) {
        // Far up a path that leads elsewhere, the name is more likely chance, as in ~/public/work.
        int i = count - 1, highest = is_within ? 0 : MAX(count - 2, 0);
        while (i >= highest && !g_str_equal(parts[i], *root))
            i--;
        if (i < highest)
            continue;
        while (i > 0 && g_strv_contains(roots, parts[i - 1]))
            i--;
        g_autofree char *rest = g_strjoinv("/", parts + i + 1);
        g_autofree char *escaped = g_uri_escape_string(rest, "/", false);
        return g_strconcat("/", escaped, NULL);
    }
    return g_strdup(".");
}

static bool plan_base_url(SpHero *self, GError **error)
{
    const char *given = self->options->base_url;
    const char *scheme = given ? g_uri_peek_scheme(given) : NULL;
    if ((given && strpbrk(given, "?#")) ||
        (scheme && !g_str_equal(scheme, "http") && !g_str_equal(scheme, "https")))
        return sp_fail_input(error, "--base-url takes a folder's address, such as /hero/ or "
                                    "https://example.com/hero/");
    g_autofree char *url = given ? g_uri_escape_string(*given ? given : ".", "/:@%+=,;[]", false)
                                 : guess_base_url(self->folder);
    self->base_url = g_strconcat(url, g_str_has_suffix(url, "/") ? "" : "/", NULL);
    self->id = g_compute_checksum_for_string(G_CHECKSUM_SHA256, self->base_url, -1);
    self->id[ID_DIGITS] = '\0';
    return true;
}

static bool check_options(const SpRequest *request, GError **error)
{
    const SpBundleOptions *options = &request->bundle;
    if (request->outputs->len != 1 || g_str_equal(request->outputs->pdata[0], "-") ||
        g_str_equal(request->outputs->pdata[0], ""))
        return sp_fail_input(error, "bundle needs one folder, as in -o public/hero");
    if (request->sizes->len > 1)
        return sp_fail_input(error, "bundle takes one --size; --portrait adds a second cut");
    if (request->seeds->len > 1)
        return sp_fail_input(error, "bundle takes one --seed; batch takes lists");
    if (options->component && !g_str_has_suffix(options->component, ".tsx"))
        return sp_fail_input(error, "--component writes TypeScript; name a file such as Hero.tsx");
    if (options->live && sp_look_is_users(request->look))
        return sp_fail_input(error, "--live needs a built-in look; 'shaderpress list' names them");
    if (request->job.finish.params.has_card)
        return sp_fail_input(
            error,
            "a hero takes its text from the page; leave the title and logo out of the preset");
    if (!sp_palette_is_opaque(&request->job.background) ||
        !sp_palette_is_opaque(&options->dark_background))
        return sp_fail_input(error, "a hero cannot be transparent; give your page's own colour as "
                                    "its background");
    if (!sp_palette_is_opaque(&request->job.colors))
        return sp_fail_input(error, "a hero cannot be transparent; use your page's own colour in "
                                    "place of the transparent one");
    if (options->live && request->job.scrim)
        return sp_fail_input(error, "--live cannot draw --scrim; --text-color adds one in CSS");
    return sp_name_check_plain(request->outputs->pdata[0], error);
}

bool sp_hero_plan(const SpRequest *request, SpHero *hero, GError **error)
{
    if (!check_options(request, error))
        return false;
    *hero = (SpHero){
        .options = &request->bundle,
        .folder = request->outputs->pdata[0],
        .variants = g_array_new(false, false, sizeof(SpVariant)),
    };
    return plan_variants(hero, request, error) && plan_text(hero, request->job.css_size, error) &&
           plan_base_url(hero, error);
}

void sp_hero_clear(SpHero *hero)
{
    g_clear_pointer(&hero->base_url, g_free);
    g_clear_pointer(&hero->id, g_free);
    g_clear_pointer(&hero->variants, g_array_unref);
}
