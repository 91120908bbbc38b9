#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "brink/comm/comm.hpp"
#include "io/bytes/file.hpp"
#include "io/bytes/stream.hpp"
#include "io/progress.hpp"

namespace brink::io {

/// Bytes of the input that one rank is to get.
struct Extent {
  std::uint64_t offset;
  std::uint64_t size;
  int rank;
};

using VisitExtent = std::function<void(std::size_t, std::string_view)>;

/// One file as all ranks see it. Each reads a plain file for itself. Anything else is a stream,
/// which rank 0 decodes and scatters.
class Input {
 public:
  /// Collective.
  Input(const Comm& comm, const std::string& path, Progress& progress);

  const Comm& comm() const { return comm_; }
  /// For messages.
  const std::string& name() const { return name_; }
  /// The name that hints at the format: that of an archive's member, or the file's own.
  const std::string& content_name() const { return content_name_; }

  bool is_plain() const { return is_plain_; }
  /// Of a plain file.
  std::uint64_t size() const { return size_; }
  const File& file() const { return file_; }
  /// On rank 0, unless the file is plain.
  Stream& stream() { return *stream_; }

  /// Collective. The first `count` bytes, or all if there are fewer. Only before other reading.
  std::string head(std::size_t count);

  /// Collective, with the same `extents` on all ranks, in rising order and past any earlier ones.
  /// Calls `visit(index, bytes)` for each extent on its rank. The bytes are aligned for any number.
  /// Up to `threads` such calls run at once.
  void scatter(std::span<const Extent> extents, int threads, const VisitExtent& visit);

  /// Collective. Refuses an input that does not have exactly `size` bytes.
  void require_size(std::uint64_t size);

  /// Rank 0's progress stands for that of all. A stream knows its own.
  void report(std::uint64_t done = 0, std::uint64_t total = 0);

  /// Collective. Gives each rank the part that rank 0 has for it.
  void scatter(std::span<const std::string_view> parts, std::vector<char>& mine) const;

 private:
  void open_on_root(const std::string& path);
  void read_own(std::span<const Extent> extents, int threads, const VisitExtent& visit);
  std::string_view peek_at(std::uint64_t offset, std::size_t count);

  Comm comm_;
  Progress& progress_;
  std::string name_;
  std::string content_name_;
  File file_;
  std::unique_ptr<Stream> stream_;
  bool is_plain_ = false;
  std::uint64_t size_ = 0;
};

}  // namespace brink::io
