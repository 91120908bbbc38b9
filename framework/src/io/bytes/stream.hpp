#pragma once

#include <exception>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "io/bytes/raw_stream.hpp"
#include "io/bytes/source.hpp"

struct archive;

namespace brink::io {

/// The content of a file or pipe, decompressed, or that of the graph in an archive.
class Stream final : public Source {
 public:
  Stream(const File& file, bool can_rewind);

  std::string_view peek(std::size_t count) override;

  /// Reads on for a while, to refuse compressed data that proves to be corrupt.
  void look_for_damage();

  /// Whether the content is the file's own bytes.
  bool is_plain() const;
  /// The name of the graph inside an archive, or empty.
  const std::string& member() const { return member_; }
  std::uint64_t bytes_read() const { return raw_->bytes_read(); }

 private:
  void open();
  std::optional<std::string> next_member();
  void choose_member(bool can_rewind);
  void check_rest();
  [[noreturn]] void fail() const;

  const File& file_;
  std::unique_ptr<RawStream> raw_;
  std::exception_ptr raw_failure_;  // It cannot be thrown through libarchive.
  std::unique_ptr<archive, int (*)(archive*)> archive_;
  std::string member_;

  std::vector<char> buffer_;
  std::uint64_t buffer_begin_ = 0;  // Positions in the content.
  std::uint64_t buffer_end_ = 0;
  bool ended_ = false;
};

}  // namespace brink::io
