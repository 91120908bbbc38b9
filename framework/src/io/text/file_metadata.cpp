#include "io/text/file_metadata.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/string_utils.hpp"

namespace brink::io {

bool FileMetadata::read(std::string_view text) {
  std::string_view word = take_word(text);
  if (word.size() == 1) word = take_word(text);
  if (word != "brink:") return false;
  while (!(word = take_word(text)).empty()) {
    undirected |= word == "undirected";
    unweighted |= word == "unweighted";
    guarded |= word == "guarded";
    exact |= word == "exact";
    if (word != "vertices") continue;
    const auto from = to_integer(take_word(text));
    take_word(text);
    const auto to = to_integer(take_word(text));
    if (from && to && *from <= *to) merge({.has_range = true, .first = *from, .last = *to});
  }
  return true;
}

void FileMetadata::merge(const FileMetadata& other) {
  undirected |= other.undirected;
  unweighted |= other.unweighted;
  guarded |= other.guarded;
  exact |= other.exact;
  if (!other.has_range) return;
  first = has_range ? std::min(first, other.first) : other.first;
  last = has_range ? std::max(last, other.last) : other.last;
  has_range = true;
}

std::string FileMetadata::text() const {
  std::string words;
  if (undirected) words += " undirected";
  if (unweighted) words += " unweighted";
  if (guarded) words += " guarded";
  if (exact) words += " exact";
  if (has_range) words += fmt::format(" vertices {} to {}", first, last);
  return words.empty() ? words : "brink:" + words;
}

}  // namespace brink::io
