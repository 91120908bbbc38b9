#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <vector>

#include "io/bytes/file.hpp"

namespace brink::io {

/// Bytes that one rank takes in order.
class Source {
 public:
  virtual ~Source() = default;
  /// The next `count` bytes, or fewer at the end. They last until the next `peek`.
  virtual std::string_view peek(std::size_t count) = 0;
  /// Moves past bytes that `peek` has shown.
  void skip(std::size_t count) { position_ += count; }
  std::uint64_t position() const { return position_; }

 protected:
  std::uint64_t position_ = 0;
};

class MemorySource final : public Source {
 public:
  explicit MemorySource(std::string_view bytes) : bytes_(bytes) {}
  std::string_view peek(std::size_t count) override { return bytes_.substr(position_, count); }

 private:
  std::string_view bytes_;
};

/// The bytes of a plain file from `begin` up to `end`.
class FileRange final : public Source {
 public:
  FileRange(const File& file, std::uint64_t begin, std::uint64_t end) : file_(file), end_(end) {
    position_ = begin;
  }

  std::string_view peek(std::size_t count) override {
    count = std::min<std::uint64_t>(count, end_ - position_);
    if (buffer_.size() < count) buffer_.resize(count);
    file_.read_at(position_, {buffer_.data(), count});
    return {buffer_.data(), count};
  }

 private:
  const File& file_;
  std::uint64_t end_;
  std::vector<char> buffer_;
};

}  // namespace brink::io
