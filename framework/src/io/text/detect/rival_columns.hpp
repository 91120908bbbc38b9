#pragma once

// The rules of doubts.cpp which find that other columns could be the ends of an edge.

#include "io/text/detect/doubts.hpp"

namespace brink::io {

/// The two columns of like ids, from `first` on, that have the most values in common.
std::optional<Ends> likeliest_ends(const Columns& data, std::size_t first);

Finding header_of_other_width(const EndsGuess& guess);
Finding dates_as_ends(const EndsGuess& guess);
Finding named_row_key(const EndsGuess& guess);
Finding unlike_ends(const EndsGuess& guess);
Finding other_names(const EndsGuess& guess);
Finding other_integers(const EndsGuess& guess);
Finding categories_as_ends(const EndsGuess& guess);

/// Whether `other_integers` needs the totals of the whole file.
bool has_integer_rivals(const EndsGuess& guess);

}  // namespace brink::io
