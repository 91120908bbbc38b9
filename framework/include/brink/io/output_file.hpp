#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "brink/comm/comm.hpp"

namespace brink {

/// A file that all ranks write, and that takes its name only when it is whole. No other job can
/// open the same output while this object lives. The constructor, `append` and `commit` are
/// collective. The destructor removes what was not committed.
class OutputFile {
 public:
  /// Refuses a path that cannot be written, or that another job is writing. A file that goes with
  /// another output, as a checkpoint does, names it in `permissions_of` and is no more open to
  /// other users than it is.
  OutputFile(const Comm& comm, const std::string& path, const std::string& permissions_of = {});
  OutputFile(OutputFile&&) noexcept;
  OutputFile& operator=(OutputFile&&) noexcept;
  ~OutputFile();

  const std::string& path() const;
  /// False for a pipe or a device, which gets its bytes at once.
  bool is_regular() const;
  /// Adds all ranks' bytes, in the order of the ranks.
  void append(std::string_view bytes);
  /// Replaces the file. A later `append` begins its next version.
  void commit();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace brink
