#pragma once

#include <unistd.h>

#include <cerrno>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <utility>

#include "io/refuse.hpp"

namespace brink::io {

/// Owns a file descriptor, or holds -1.
class File {
 public:
  File() = default;
  File(int descriptor, std::string name) : descriptor_(descriptor), name_(std::move(name)) {}
  File(File&& other) noexcept { *this = std::move(other); }
  File& operator=(File&& other) noexcept {
    std::swap(descriptor_, other.descriptor_);
    std::swap(name_, other.name_);
    return *this;
  }
  ~File() {
    if (is_open()) close(descriptor_);
  }

  bool is_open() const { return descriptor_ >= 0; }
  int descriptor() const { return descriptor_; }
  int release() { return std::exchange(descriptor_, -1); }
  const std::string& name() const { return name_; }

  /// Fills `bytes` from a part of the file that is known to exist.
  void read_at(std::uint64_t offset, std::span<char> bytes) const {
    while (!bytes.empty()) {
      const ssize_t count = pread(descriptor_, bytes.data(), bytes.size(), offset);
      if (count < 0 && errno == EINTR) continue;
      if (count < 0) refuse(name_, "cannot read it: {}", std::strerror(errno));
      if (count == 0) refuse(name_, "the file became shorter while it was being read");
      bytes = bytes.subspan(count);
      offset += count;
    }
  }

 private:
  int descriptor_ = -1;
  std::string name_;
};

}  // namespace brink::io
