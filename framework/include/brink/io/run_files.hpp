#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "brink/comm/comm.hpp"

namespace brink {

/// The files that one run reads and writes, of which no two may be one file under any of its names.
/// Rank 0's view of the file system decides. Whatever takes a path is collective.
class RunFiles {
 public:
  enum class Use { graph, id_list, output };

  explicit RunFiles(Comm comm) : comm_(std::move(comm)) {}

  /// Refuses a file that was added before. A regular file may be several lists of ids, and
  /// /dev/null anything. `role` is for the message: "--output".
  void add(const std::string& path, Use use, const std::string& role);

  /// Whether some output goes where standard output does.
  bool takes_standard_output() const { return takes_standard_output_; }

  /// Whether the output `path` is, or would be, a regular file that can have others beside it.
  bool is_regular_output(const std::string& path) const;

 private:
  /// A file by its device and inode, or one that does not exist yet by its folder's and its name.
  struct Entry {
    std::uint64_t device;
    std::uint64_t inode;
    std::string new_name;
    unsigned mode;
    bool is_standard_input;
    Use use;
    std::string description;
  };

  void add_on_root(const std::string& path, Use use, const std::string& role);

  Comm comm_;
  std::vector<Entry> entries_;
  bool takes_standard_output_ = false;
};

}  // namespace brink
