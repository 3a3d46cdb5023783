// A signed web page that a command writes by itself: a contact sheet, or the explorer.
#pragma once

#include "cli/report.h"

// `writer` is the command or option that writes it, for the message.
bool sp_page_check_path(const char *path, const char *writer, GError **error);

// Claims the page's path, or with --check reports it. False if the one there can stay.
bool sp_page_claim(SpReport *report, const char *path, const char *html,
                   SpOrigin (*origin_of)(const char *earlier));
