// The preambles of the formats that declare their size.

#include "io/refuse.hpp"
#include "io/string_utils.hpp"
#include "io/text/detect/advice.hpp"
#include "io/text/detect/detect.hpp"

namespace brink::io {
namespace {

std::vector<std::string> lower_case_words(std::string_view line) {
  std::vector<std::string> words;
  for (std::string_view word; words.size() < 8 && !(word = take_word(line)).empty();) {
    words.push_back(lower_case(word));
  }
  return words;
}

std::uint64_t count_of(std::string_view word, const char* what) {
  const auto count = to_integer(word);
  if (!count) throw BadLine("the number of {} is {}, which is no 64-bit count", what, shown(word));
  return *count;
}

[[noreturn]] void refuse_missing_banner(Lines lines) {
  if (lines.text().starts_with('%')) lines.next_content("%");
  const auto words = lower_case_words(lines.text());
  const bool has_size = words.size() == 3 && words[0] == words[1];
  throw BadLine("expected a banner like \"%%MatrixMarket matrix coordinate real general\"{}",
                has_size ? advice_line({"this line is the size of a list of arcs",
                                        "--format edgelist --header"})
                         : advice_line({"it is a bare list of edges", "--format edgelist"}));
}

void read_matrix_size(Lines& lines, TextFormat& format) {
  lines.next_content("%");
  const auto size = lower_case_words(lines.text());
  if (size.size() != 3) {
    throw BadLine(
        "expected the size line, with the numbers of rows, columns and entries{}",
        advice_line({"the file has none, and each row is an edge",
                     format.mirrored ? "--format edgelist --undirected" : "--format edgelist"}));
  }
  format.vertices = count_of(size[0], "rows");
  format.entries = count_of(size[2], "entries");
  if (format.vertices != count_of(size[1], "columns")) {
    throw BadLine("the matrix is not square: it has {} rows and {} columns", size[0], size[1]);
  }
}

/// Colouring instances may give a weight after the ends of each edge.
bool first_edge_has_weight(Lines lines) {
  return lines.next_content("cn") && lower_case_words(lines.text()).size() > 3;
}

}  // namespace

bool is_matrix_market_banner(std::string_view line) {
  return is_one_of(lower_case(take_word(line)), {"%%matrixmarket", "%matrixmarket"});
}

bool is_dimacs_problem_line(std::string_view line) {
  const auto words = lower_case_words(line);
  return words.size() >= 4 && words[0] == "p" && !to_real(words[1]) && to_real(words[2]) &&
         to_real(words[3]);
}

bool is_ligra_banner(std::string_view line) {
  return is_one_of(lower_case(line), {"adjacencygraph", "weightedadjacencygraph"});
}

TextFormat read_matrix_market_preamble(Lines& lines) {
  lines.next_content();
  const auto banner = lower_case_words(lines.text());
  if (banner.size() < 5 || !is_matrix_market_banner(lines.text()) || banner[1] != "matrix") {
    refuse_missing_banner(lines);
  }
  const std::string& field = banner[3];
  const std::string& symmetry = banner[4];
  if (banner[2] != "coordinate") {
    throw BadLine("the matrix is stored as {}, and only \"coordinate\" lists edges",
                  shown(banner[2]));
  }
  if (!is_one_of(field, {"pattern", "integer", "unsigned-integer", "real", "double", "complex"})) {
    throw BadLine("{} is no Matrix Market field", shown(field));
  }
  if (!is_one_of(symmetry, {"general", "symmetric", "skew-symmetric", "hermitian"})) {
    throw BadLine("{} is no Matrix Market symmetry", shown(symmetry));
  }
  const std::size_t numbers = field == "pattern" ? 2 : field == "complex" ? 4 : 3;
  TextFormat format;
  format.rows = CoordinateList{"", numbers, symmetry == "skew-symmetric"};
  format.description = fmt::format("Matrix Market, {} {}", field, symmetry);
  format.has_weights = numbers == 3;
  format.mirrored = symmetry != "general";
  format.direction = {!format.mirrored, "the banner says " + symmetry};
  read_matrix_size(lines, format);
  return format;
}

TextFormat read_dimacs_preamble(Lines& lines) {
  TextFormat format;
  format.dialect.comments = Comments::dimacs;
  while (lines.next_content() && lines.text()[0] == 'c') format.metadata.read(lines.text());
  const auto words = lower_case_words(lines.text());
  if (words.size() != 4 || words[0] != "p") {
    throw BadLine("expected a problem line like \"p sp VERTICES ARCS\" or \"p tw VERTICES EDGES\"");
  }
  const std::string& problem = words[1];
  if (problem == "sp") {
    format.description = "DIMACS shortest paths";
    format.rows = CoordinateList{"a", 3};
    format.has_weights = !format.metadata.unweighted;
  } else if (is_one_of(problem, {"edge", "edges", "col", "band"})) {
    format.description = "DIMACS edges";
    format.has_weights = first_edge_has_weight(lines);
    format.rows = CoordinateList{"e"};
  } else if (is_one_of(problem, {"tw", "td", "tdp", "cep", "ds", "tww"})) {
    format.description = "PACE";
    format.rows = CoordinateList{};
  } else {
    throw BadLine("the problem {} is not one that Brink reads", shown(problem));
  }
  format.mirrored = problem != "sp";
  format.direction = {!format.mirrored, "the problem line says p " + problem};
  format.vertices = count_of(words[2], "vertices");
  format.entries = count_of(words[3], "edges");
  return format;
}

TextFormat read_metis_preamble(Lines& lines) {
  lines.next_content("%");
  const auto words = lower_case_words(lines.text());
  if (words.size() < 2 || words.size() > 4) {
    throw BadLine("expected the METIS header \"VERTICES EDGES [FMT [NCON]]\"");
  }
  TextFormat format;
  format.description = words.size() > 2 ? "METIS, fmt " + words[2] : "METIS";
  format.dialect.longest_record = longest_adjacency_row;
  format.mirrored = true;
  format.direction = {false, "METIS graphs are undirected"};
  format.vertices = count_of(words[0], "vertices");
  format.entries = count_of(words[1], "edges");

  const std::uint64_t flags = words.size() > 2 ? to_integer(words[2]).value_or(2) : 0;
  if (flags / 100 > 1 || flags / 10 % 10 > 1 || flags % 10 > 1) {
    throw BadLine("{} is no METIS fmt, which has up to three digits 0 or 1", shown(words[2]));
  }
  const std::uint64_t weights = words.size() > 3 ? count_of(words[3], "vertex weights") : 0;
  const bool has_vertex_weights = flags / 10 % 10 == 1;
  if ((weights > 0 && !has_vertex_weights) || weights > longest_adjacency_row) {
    throw BadLine("{} vertex weights do not go with fmt {}", weights, words[2]);
  }
  format.rows =
      MetisRows{flags / 100 + (has_vertex_weights ? std::max<std::uint64_t>(weights, 1) : 0)};
  format.has_weights = flags % 10 == 1;
  return format;
}

TextFormat read_ligra_preamble(Lines& lines) {
  lines.next_content();
  if (!is_ligra_banner(lines.text())) throw BadLine("expected the word \"AdjacencyGraph\"");
  TextFormat format;
  format.rows = CsrArrays{};
  format.description = fmt::format("Ligra {}", lines.text());
  format.dialect.longest_record = longest_adjacency_row;
  format.has_weights = lower_case(lines.text()).starts_with("weighted");
  format.direction = {true, "an AdjacencyGraph lists arcs"};
  lines.next_content();
  format.vertices = count_of(lines.text(), "vertices");
  lines.next_content();
  format.entries = count_of(lines.text(), "arcs");
  if (format.vertices >= 1ULL << 60 || format.entries >= 1ULL << 60) {
    throw BadLine("no file can hold so many vertices and arcs");
  }
  return format;
}

}  // namespace brink::io
