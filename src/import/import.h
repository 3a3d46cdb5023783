// Makes a preset of the shader that a page runs: records it, checks it, and puts it in place.
#pragma once

#include "job/request.h"

// A preset matches its page from this PSNR on, taken over the means of 4x4 blocks.
enum { SP_MATCH_DB = 30 };

typedef struct {
    GPtrArray *paths; // of the files written; the preset is the last
    GPtrArray *notes;
    double match_db, time_s;
    SpSize size_px;
    bool is_near; // it matches but for its finest details
    bool has_sine_hash;
} SpImport;

// Writes all the files, or none.
bool sp_import_page(const SpRequest *request, const char *page, const char *preset_path,
                    SpImport *import, GError **error);
void sp_import_clear(SpImport *import);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SpImport, sp_import_clear)

// For a process that is about to end: stops an import's browser, removes its scratch folder, and
// keeps sp_import_page() from returning.
void sp_import_abandon(void);
