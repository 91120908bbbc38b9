#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace brink::io {

/// What Brink writes in a comment, or in a spare header cell, where a format has no way to say it:
/// "brink: undirected vertices 1 to 8".
struct FileMetadata {
  bool undirected = false;
  bool unweighted = false;  ///< The weights are only there because the format demands some.
  bool guarded = false;     ///< An apostrophe before a name is not part of it.
  bool exact = false;       ///< Nothing but the line with this note is a header or a title.
  bool has_range = false;   ///< All ids from `first` to `last` are vertices.
  std::uint64_t first = 0;
  std::uint64_t last = 0;

  /// Takes in the note that `text` holds, if any. It may begin with a comment mark.
  bool read(std::string_view text);
  void merge(const FileMetadata& other);
  /// Empty if there is nothing to say.
  std::string text() const;
};

}  // namespace brink::io
