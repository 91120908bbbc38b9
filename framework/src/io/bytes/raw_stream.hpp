#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "io/bytes/file.hpp"

namespace brink::io {

/// Reads a file or pipe in order, and undoes gzip with ISA-L. libarchive could, but it is much
/// slower, and it skips gzip's checksum and so would let a damaged download pass.
class RawStream {
 public:
  explicit RawStream(const File& file);
  ~RawStream();
  RawStream(const RawStream&) = delete;
  RawStream& operator=(const RawStream&) = delete;

  /// Some more bytes, or none at the end. They last until the next call.
  std::string_view next();

  bool is_gzip() const { return gzip_ != nullptr; }
  std::uint64_t bytes_read() const { return bytes_read_; }

 private:
  struct Gzip;

  bool has_input();
  bool begin_member();
  std::string_view inflate_some();
  void check(int status);

  const File& file_;
  std::vector<std::uint8_t> input_;
  std::span<std::uint8_t> unread_;  // Of `input_`.
  std::unique_ptr<Gzip> gzip_;
  std::uint64_t bytes_read_ = 0;
};

}  // namespace brink::io
