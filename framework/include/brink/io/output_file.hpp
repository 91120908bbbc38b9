#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "brink/comm/comm.hpp"

namespace brink {

/// A file that all ranks write, and that takes its name only when it is whole. Every member is
/// collective but the destructor, which removes what was not committed.
class OutputFile {
 public:
  /// Refuses a path that cannot be written, or that is one of `inputs`.
  OutputFile(const Comm& comm, const std::string& path, std::span<const std::string> inputs = {});
  OutputFile(OutputFile&&) noexcept;
  OutputFile& operator=(OutputFile&&) noexcept;
  ~OutputFile();

  const std::string& path() const;
  /// Adds all ranks' bytes, in the order of the ranks.
  void append(std::string_view bytes);
  void commit();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace brink
