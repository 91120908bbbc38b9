// Tells the text formats apart: by the options, then by a format's own marks, then by the suffix.

#include "io/text/detect/detect.hpp"

#include "brink/io/memory.hpp"
#include "io/inapplicable_options.hpp"
#include "io/refuse.hpp"
#include "io/string_utils.hpp"

namespace brink::io {
namespace {

/// The third line gives the type, such as "rua", and the fourth has Fortran formats.
bool is_harwell_boeing(Lines lines) {
  for (int line = 0; line < 3; ++line) lines.next();
  std::string_view third = lines.text();
  const std::string type = lower_case(take_word(third));
  return type.size() == 3 && is_integer(take_word(third)) && lines.next() &&
         lines.text().starts_with('(') && lines.text().ends_with(')');
}

/// What the file is, if it would otherwise pass for an edge list with odd names.
const char* foreign_format(const Head& head) {
  Lines lines(head.text);
  lines.next_content("#%");
  const std::string line = lower_case(lines.text());
  const auto begins = [&](auto... starts) { return (line.starts_with(starts) || ...); };
  if (begins("<!doctype", "<html")) return "a web page";
  if (begins("<?xml", "<graphml", "<gexf")) return "XML";
  if (begins("version https://git-lfs")) return "a Git LFS pointer";
  if (begins("*vertices", "*network")) return "Pajek";
  if (begins("graph [", "creator \"") || head.suffix == ".gml") return "GML";
  if (begins("digraph ", "graph ", "strict ") && line.ends_with('{')) return "Graphviz";
  if (begins("{\"", "[{", "[[") || is_one_of(line, {"{", "["})) return "JSON";
  if (begins("dl n=", "dl n =") || line == "dl") return "UCINET DL";
  if (begins("nodedef>")) return "GDF";
  if (begins("leda.graph")) return "LEDA";
  if (begins("@prefix ")) return "RDF Turtle";
  if (begins("33d32945 ")) return "SteinLib";
  if (is_harwell_boeing(Lines(head.text))) return "a Harwell-Boeing or Rutherford-Boeing matrix";
  return nullptr;
}

/// One of `input_formats()`.
std::string format_name(const Head& head, const std::string& asked) {
  Lines first(head.text);
  const bool has_content = first.next_content();
  if (is_ligra_banner(first.text()) && is_one_of(asked, {"", "adjlist"})) return "ligra";
  if (!asked.empty()) return asked;
  if (is_matrix_market_banner(first.text())) return "mtx";
  if (Lines lines(head.text); lines.next_content("c") && is_dimacs_problem_line(lines.text())) {
    return "dimacs";
  }
  if (Lines lines(head.text);
      lines.next_content("~") && lower_case(lines.text()).starts_with("<number of ")) {
    return "tntp";
  }
  if (!has_content || head.text.starts_with("# brink:")) return "edgelist";
  if (const char* kind = foreign_format(head)) {
    refuse(head.name, "it looks like {}, which Brink does not read; see --format", kind);
  }
  if (is_one_of(head.suffix, {".mtx", ".mm"})) return "mtx";
  if (is_one_of(head.suffix, {".gr", ".dimacs", ".col", ".clq"})) return "dimacs";
  if (is_one_of(head.suffix, {".graph", ".mgraph", ".metis"})) return "metis";
  if (is_one_of(head.suffix, {".adjlist", ".sif", ".tntp"})) return head.suffix.substr(1);
  return "edgelist";
}

TextFormat read_preamble(const Head& head, const std::string& name) {
  Lines lines(head.text);
  try {
    TextFormat format = name == "mtx"     ? read_matrix_market_preamble(lines)
                        : name == "metis" ? read_metis_preamble(lines)
                        : name == "ligra" ? read_ligra_preamble(lines)
                                          : read_dimacs_preamble(lines);
    format.body = lines.end();
    return format;
  } catch (const BadLine& fault) {
    if (lines.record().size == 0 && head.text.size() + Dialect().longest_record > longest_head) {
      refuse_long_comments(head.name);
    }
    fault.refuse_at(head.name, lines.number());
  }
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
  if (start.starts_with("PAR1\x15")) refuse(head.name, "it is Parquet: save it as CSV");
  if (start.find('\0') != std::string_view::npos) {
    refuse(head.name, "it is binary data in no format that Brink knows; see --format");
  }
}

TextFormat detect_format(const Head& head, const ReadOptions& options, const TextFormat* earlier) {
  refuse_non_text(head);
  const std::string name = format_name(head, options.format);
  if (is_one_of(name, {"edgelist", "csv", "tsv"})) return detect_edge_table(head, options, earlier);
  if (name == "tntp") return detect_tntp(head, options);
  refuse_chosen_columns(head.name, options);
  if (name == "adjlist") return detect_adjacency_list(head);
  if (name == "sif") return detect_sif(head);
  refuse_vertex_list(head.name, options);
  return read_preamble(head, name);
}

}  // namespace brink::io
