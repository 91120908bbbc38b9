#pragma once

// Detection: pure functions from the start of a file to its TextFormat. Each reads on evidence, and
// otherwise throws an InputError with the cause and the options that settle it.

#include <string>
#include <string_view>

#include "brink/io/read.hpp"
#include "io/text/text_format.hpp"

namespace brink::io {

inline constexpr std::size_t sample_rows = 200;
inline constexpr std::size_t longest_head = std::size_t{1} << 24;
/// The limit for formats in which one line lists all of a hub's neighbours.
inline constexpr std::size_t longest_adjacency_row = std::size_t{1} << 30;

/// The start of a text file, in whole lines.
struct Head {
  std::string_view text;
  std::string name;                    ///< For messages.
  std::string suffix;                  ///< As `suffix_of` gives it.
  const BodyTotals* totals = nullptr;  ///< Once the file has been parsed.
};

/// `earlier` is the format of an earlier shard, if any.
TextFormat detect_format(const Head& head, const ReadOptions& options, const TextFormat* earlier);

/// For a file of ids. Blanks separate columns of names only if `ids_lack_blanks`.
TextFormat detect_id_list(const Head& head, bool ids_lack_blanks);

/// Refuses UTF-16 and binary data.
void refuse_non_text(const Head& head);
[[noreturn]] void refuse_long_comments(const std::string& file);

// The formats among which `detect_format` chooses.

TextFormat detect_edge_table(const Head& head, const ReadOptions& options,
                             const TextFormat* earlier);
TextFormat detect_tntp(const Head& head, const ReadOptions& options);
TextFormat detect_adjacency_list(const Head& head);
TextFormat detect_sif(const Head& head);

// These read a preamble, and throw BadLine about the line at which they leave `lines`.

TextFormat read_matrix_market_preamble(Lines& lines);
TextFormat read_dimacs_preamble(Lines& lines);
TextFormat read_metis_preamble(Lines& lines);
TextFormat read_ligra_preamble(Lines& lines);

bool is_matrix_market_banner(std::string_view line);
bool is_dimacs_problem_line(std::string_view line);
bool is_ligra_banner(std::string_view line);

}  // namespace brink::io
