// Tells the text formats apart, and reads the preambles of those that declare their size.

#include "brink/io/memory.hpp"
#include "io/refuse.hpp"
#include "io/text/layout.hpp"
#include "io/words.hpp"

namespace brink::io {
namespace {

std::vector<std::string> lower_case_words(std::string_view line) {
  std::vector<std::string> words;
  for (std::string_view word; words.size() < 8 && !(word = take_word(line)).empty();) {
    words.push_back(lower_case(word));
  }
  return words;
}

std::uint64_t count_of(const std::string& word, const char* what) {
  const auto count = to_integer(word);
  if (!count) throw BadLine("the number of {} is {}, which is no 64-bit count", what, shown(word));
  return *count;
}

bool is_banner(std::string_view line) {
  const std::string word = lower_case(take_word(line));
  return word == "%%matrixmarket" || word == "%matrixmarket";
}

bool is_problem_line(std::string_view line) {
  const auto words = lower_case_words(line);
  return words.size() >= 4 && words[0] == "p" && !to_real(words[1]) && to_real(words[2]) &&
         to_real(words[3]);
}

Layout survey_matrix_market(Lines& lines) {
  lines.next_content("");
  const auto banner = lower_case_words(lines.text());
  if (banner.size() < 5 || !is_banner(lines.text()) || banner[1] != "matrix") {
    throw BadLine(
        "expected a banner like \"%%MatrixMarket matrix coordinate real general\"; "
        "for a bare list of edges give --format edgelist");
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
  Layout layout;
  layout.family = Family::matrix_market;
  layout.description = fmt::format("Matrix Market, {} {}", field, symmetry);
  layout.mirrored = symmetry != "general";
  layout.skew = symmetry == "skew-symmetric";
  layout.directed = !layout.mirrored;
  layout.direction_reason = "the banner says " + symmetry;
  layout.least_fields = field == "pattern" ? 2 : field == "complex" ? 4 : 3;
  if (layout.least_fields == 3) layout.weight = 2;

  lines.next_content("%");
  const auto size = lower_case_words(lines.text());
  if (size.size() != 3) throw BadLine("expected the numbers of rows, columns and entries");
  layout.vertices = count_of(size[0], "rows");
  layout.entries = count_of(size[2], "entries");
  if (layout.vertices != count_of(size[1], "columns")) {
    throw BadLine("the matrix is not square: it has {} rows and {} columns", size[0], size[1]);
  }
  return layout;
}

Layout survey_dimacs(Lines& lines) {
  Layout layout;
  layout.family = Family::dimacs;
  while (lines.next_content("") && lines.text()[0] == 'c') layout.note.read(lines.text());
  const auto words = lower_case_words(lines.text());
  if (words.size() != 4 || words[0] != "p") {
    throw BadLine("expected a problem line like \"p sp VERTICES ARCS\" or \"p tw VERTICES EDGES\"");
  }
  const std::string& problem = words[1];
  if (problem == "sp") {
    layout.description = "DIMACS shortest paths";
    layout.tag = 'a';
    layout.least_fields = 3;
    if (!layout.note.unweighted) layout.weight = 2;
  } else if (is_one_of(problem, {"edge", "edges", "col"})) {
    layout.description = "DIMACS edges";
    layout.tag = 'e';
  } else if (is_one_of(problem, {"tw", "td", "tdp", "cep", "ds", "tww"})) {
    layout.description = "PACE";
  } else {
    throw BadLine("the problem {} is not one that Brink reads", shown(problem));
  }
  layout.mirrored = problem != "sp";
  layout.directed = !layout.mirrored;
  layout.direction_reason = "the problem line says p " + problem;
  layout.vertices = count_of(words[2], "vertices");
  layout.entries = count_of(words[3], "edges");
  return layout;
}

Layout survey_metis(Lines& lines) {
  lines.next_content("%");
  const auto words = lower_case_words(lines.text());
  if (words.size() < 2 || words.size() > 4) {
    throw BadLine("expected the METIS header \"VERTICES EDGES [FMT [NCON]]\"");
  }
  Layout layout;
  layout.family = Family::metis;
  layout.description = words.size() > 2 ? "METIS, fmt " + words[2] : "METIS";
  layout.syntax.longest_record = std::size_t{1} << 30;  // A line lists all of a hub's neighbours.
  layout.mirrored = true;
  layout.directed = false;
  layout.direction_reason = "METIS graphs are undirected";
  layout.vertices = count_of(words[0], "vertices");
  layout.entries = count_of(words[1], "edges");

  const std::uint64_t flags = words.size() > 2 ? to_integer(words[2]).value_or(2) : 0;
  if (flags / 100 > 1 || flags / 10 % 10 > 1 || flags % 10 > 1) {
    throw BadLine("{} is no METIS fmt, which has up to three digits 0 or 1", shown(words[2]));
  }
  const std::uint64_t weights = words.size() > 3 ? count_of(words[3], "vertex weights") : 0;
  const bool has_weights = flags / 10 % 10 == 1;
  if ((weights > 0 && !has_weights) || weights > layout.syntax.longest_record) {
    throw BadLine("{} vertex weights do not go with fmt {}", weights, words[2]);
  }
  layout.vertex_fields = flags / 100 + (has_weights ? std::max<std::uint64_t>(weights, 1) : 0);
  if (flags % 10 == 1) layout.weight = 1;
  return layout;
}

/// Refuses what would otherwise pass for an edge list with odd names.
void refuse_foreign(const Head& head) {
  Lines lines(head.text);
  lines.next_content("#%");
  const std::string line = lower_case(lines.text());
  const auto begins = [&](auto... starts) { return (line.starts_with(starts) || ...); };
  const char* kind = nullptr;
  if (begins("<!doctype", "<html")) kind = "a web page";
  if (begins("<?xml", "<graphml", "<gexf")) kind = "XML";
  if (begins("version https://git-lfs")) kind = "a Git LFS pointer";
  if (begins("*vertices", "*network")) kind = "Pajek";
  if (begins("graph [", "creator \"") || head.suffix == ".gml") kind = "GML";
  if (begins("digraph ", "graph ", "strict ") && line.ends_with('{')) kind = "Graphviz";
  if (begins("{\"", "[{", "[[") || is_one_of(line, {"{", "["})) kind = "JSON";
  if (is_one_of(line, {"adjacencygraph", "weightedadjacencygraph"}) || head.suffix == ".adjlist") {
    kind = "an adjacency list";
  }
  if (kind) refuse(head.name, "it looks like {}, which Brink does not read; see --format", kind);
}

Family family_of(const Head& head, const std::string& format) {
  if (format == "mtx") return Family::matrix_market;
  if (format == "dimacs" || format == "pace") return Family::dimacs;
  if (format == "metis") return Family::metis;
  if (!format.empty()) return Family::edge_list;

  if (Lines lines(head.text); lines.next_content("") && is_banner(lines.text())) {
    return Family::matrix_market;
  }
  if (Lines lines(head.text); lines.next_content("c") && is_problem_line(lines.text())) {
    return Family::dimacs;
  }
  if (head.text.starts_with("# brink:")) return Family::edge_list;
  refuse_foreign(head);
  if (!Lines(head.text).next_content("")) return Family::edge_list;
  if (is_one_of(head.suffix, {".mtx", ".mm"})) return Family::matrix_market;
  if (is_one_of(head.suffix, {".gr", ".dimacs", ".col", ".clq"})) return Family::dimacs;
  if (is_one_of(head.suffix, {".graph", ".mgraph", ".metis"})) return Family::metis;
  return Family::edge_list;
}

}  // namespace

void refuse_long_comments(const std::string& file) {
  refuse(file, "no edge is within the first {}, which is the limit for comments",
         readable_bytes(longest_head));
}

void refuse_non_text(const Head& head) {
  const std::string_view start = head.text.substr(0, 64);
  const auto zero_at = [&](std::size_t i) { return i < start.size() && start[i] == 0; };
  if (start.starts_with("\xFF\xFE") || start.starts_with("\xFE\xFF") ||
      (zero_at(0) != zero_at(1) && zero_at(0) == zero_at(2) && zero_at(1) == zero_at(3) &&
       zero_at(0) == zero_at(4) && zero_at(1) == zero_at(5))) {
    refuse(head.name, "it is UTF-16 or UTF-32 text: save it as UTF-8");
  }
  if (start.find('\0') != std::string_view::npos) {
    refuse(head.name, "it is binary data in no format that Brink knows; see --format");
  }
}

void refuse_chosen_columns(const std::string& file, const ReadOptions& options) {
  if (!(options.source_column + options.target_column + options.weight_column).empty()) {
    refuse(file, "only an edge list has columns to choose from");
  }
}

Layout survey(const Head& head, const ReadOptions& options, const Layout* earlier) {
  refuse_non_text(head);
  const Family family = family_of(head, options.format);
  if (family == Family::edge_list) return survey_edge_list(head, options, earlier);
  refuse_chosen_columns(head.name, options);
  Lines lines(head.text);
  try {
    Layout layout = family == Family::matrix_market ? survey_matrix_market(lines)
                    : family == Family::dimacs      ? survey_dimacs(lines)
                                                    : survey_metis(lines);
    lines.start_body_after(layout);
    return layout;
  } catch (const BadLine& fault) {
    if (lines.record().size == 0 && head.text.size() + Syntax().longest_record > longest_head)
      refuse_long_comments(head.name);
    fault.refuse_at(head.name, lines.number());
  }
}

}  // namespace brink::io
