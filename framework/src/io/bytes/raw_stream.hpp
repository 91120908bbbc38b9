#pragma once

#include <zlib.h>

#include <cstdint>
#include <string_view>
#include <vector>

#include "io/bytes/file.hpp"

namespace brink::io {

/// Reads a file or pipe in order, and undoes gzip. libarchive could, but it skips gzip's
/// checksum, and so would let a damaged download pass.
class RawStream {
 public:
  explicit RawStream(const File& file);
  ~RawStream();
  RawStream(const RawStream&) = delete;
  RawStream& operator=(const RawStream&) = delete;

  /// Some more bytes, or none at the end. They last until the next call.
  std::string_view next();

  bool is_gzip() const { return is_gzip_; }
  std::uint64_t bytes_read() const { return bytes_read_; }

 private:
  bool refill();
  std::string_view inflate_some();

  const File& file_;
  std::vector<unsigned char> input_;
  std::vector<char> output_;
  z_stream zlib_{};  // Its input fields also serve plain bytes.
  bool is_gzip_ = false;
  bool inside_member_ = false;
  std::uint64_t bytes_read_ = 0;
};

}  // namespace brink::io
