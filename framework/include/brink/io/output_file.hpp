#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "brink/comm/comm.hpp"

namespace brink {

/// A file that all ranks write, and that takes its name only when it is whole. The constructor,
/// `append` and `commit` are collective. The destructor removes what was not committed.
class OutputFile {
 public:
  /// Refuses a path that cannot be written, or that is one of `inputs`.
  OutputFile(const Comm& comm, const std::string& path, std::span<const std::string> inputs = {});
  OutputFile(OutputFile&&) noexcept;
  OutputFile& operator=(OutputFile&&) noexcept;
  ~OutputFile();

  const std::string& path() const;
  const std::vector<std::string>& inputs() const;
  /// False for a pipe or a device, which gets its bytes at once.
  bool is_regular() const;
  /// Adds all ranks' bytes, in the order of the ranks.
  void append(std::string_view bytes);
  void commit();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace brink
