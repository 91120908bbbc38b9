#pragma once

#include <sys/types.h>

#include <array>
#include <optional>
#include <string>

namespace brink::io {

/// Who may use a file.
struct Permissions {
  uid_t owner;
  gid_t group;
  mode_t mode;
  std::array<std::string, 2> access_lists;  ///< POSIX and NFSv4, each empty if there is none.

  /// Empty unless `path` leads to a regular file.
  static std::optional<Permissions> of(const std::string& path);

  /// Gives them to an open file of mode 600, and returns whether it could give all. If it cannot
  /// give the group or a list, the mode stays, since the rest would let other people in.
  bool give_to(int descriptor) const;
};

}  // namespace brink::io
