#include "io/bytes/raw_stream.hpp"

#include <new>
#include <utility>

namespace brink::io {

RawStream::RawStream(const File& file) : file_(file), input_(std::size_t{1} << 16) {
  refill();
  is_gzip_ = zlib_.avail_in >= 2 && input_[0] == 0x1F && input_[1] == 0x8B;
  if (!is_gzip_) return;
  output_.resize(std::size_t{1} << 18);
  constexpr int gzip_only = 16 + MAX_WBITS;
  if (inflateInit2(&zlib_, gzip_only) != Z_OK) throw std::bad_alloc();
}

RawStream::~RawStream() {
  if (is_gzip_) inflateEnd(&zlib_);
}

bool RawStream::refill() {
  std::size_t filled = 0;
  while (filled < input_.size()) {
    const ssize_t count = read(file_.descriptor(), &input_[filled], input_.size() - filled);
    if (count == 0) break;
    if (count > 0) {
      filled += count;
    } else if (errno != EINTR) {
      refuse(file_.name(), "cannot read it: {}", std::strerror(errno));
    }
  }
  zlib_.next_in = input_.data();
  zlib_.avail_in = filled;
  bytes_read_ += filled;
  return filled > 0;
}

std::string_view RawStream::next() {
  if (is_gzip_) return inflate_some();
  if (zlib_.avail_in == 0) refill();
  return {reinterpret_cast<const char*>(zlib_.next_in), std::exchange(zlib_.avail_in, 0)};
}

std::string_view RawStream::inflate_some() {
  zlib_.next_out = reinterpret_cast<unsigned char*>(output_.data());
  zlib_.avail_out = output_.size();
  while (zlib_.avail_out == output_.size()) {
    const bool has_input = zlib_.avail_in > 0 || refill();
    if (!inside_member_ && !has_input) break;
    if (!inside_member_ && *zlib_.next_in == 0) {  // Padding to a block size.
      ++zlib_.next_in;
      --zlib_.avail_in;
      continue;
    }
    const int status = inflate(&zlib_, Z_NO_FLUSH);
    inside_member_ = status != Z_STREAM_END;
    if (status == Z_STREAM_END) {
      inflateReset(&zlib_);
    } else if (status == Z_BUF_ERROR) {
      refuse(file_.name(), "the gzip stream ends early, so the file is truncated");
    } else if (status != Z_OK) {
      refuse(file_.name(), "the gzip stream is corrupt ({})",
             zlib_.msg ? zlib_.msg : zError(status));
    }
  }
  return {output_.data(), output_.size() - zlib_.avail_out};
}

}  // namespace brink::io
