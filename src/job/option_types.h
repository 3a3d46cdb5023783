// The kinds of value that options take: how each is parsed, and how it enters a fingerprint.
#pragma once

#include "job/options.h"

typedef struct {
    SpOptionType flag, whole, number, choice, seconds, bytes, text, texts;
    SpOptionType sizes, dprs, seeds, duration, rate, color, colors, palette, sorting, melt, pointer,
        finish, match, codec;
    SpOptionType look_values, look_folders, look_images; // lists that go into the look's digest
    SpOptionType look_file, look_choice;                 // single values that do
    SpOptionType card_text, card_logo, card_font;        // texts that go into the card's digest
    SpOptionType device, shard;
} SpOptionTypes;

extern const SpOptionTypes sp_option_types;
