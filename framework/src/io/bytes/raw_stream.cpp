#include "io/bytes/raw_stream.hpp"

#include <isa-l/igzip_lib.h>

#include <array>
#include <utility>

namespace brink::io {

struct RawStream::Gzip {
  inflate_state state;
  std::array<std::uint8_t, std::size_t{1} << 18> output;
  bool inside_member = false;

  /// Runs one of ISA-L's functions on `input`, and removes from that what it has used.
  template <class Step>
  int advance(std::span<std::uint8_t>& input, Step step) {
    state.next_in = input.data();
    state.avail_in = input.size();
    const int status = step(&state);
    input = input.last(state.avail_in);
    return status;
  }
};

RawStream::RawStream(const File& file) : file_(file), input_(std::size_t{1} << 16) {
  if (has_input() && unread_.size() >= 2 && unread_[0] == 0x1F && unread_[1] == 0x8B) {
    gzip_ = std::make_unique<Gzip>();
  }
}

RawStream::~RawStream() = default;

bool RawStream::has_input() {
  if (!unread_.empty()) return true;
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
  unread_ = std::span(input_).first(filled);
  bytes_read_ += filled;
  return filled > 0;
}

std::string_view RawStream::next() {
  if (gzip_) return inflate_some();
  has_input();
  const auto bytes = std::exchange(unread_, {});
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

void RawStream::check(int status) {
  if (status == ISAL_END_INPUT) {
    refuse(file_.name(), "the gzip stream ends early, so the file is truncated");
  }
  if (status != ISAL_DECOMP_OK) {
    refuse(file_.name(), "the gzip stream is corrupt{}",
           status == ISAL_INCORRECT_CHECKSUM ? ": its checksum is wrong" : "");
  }
}

/// A gzip file is any number of members. False after the last.
bool RawStream::begin_member() {
  while (has_input() && unread_[0] == 0) unread_ = unread_.subspan(1);  // Padding to a block size.
  if (unread_.empty()) return false;
  isal_inflate_init(&gzip_->state);
  gzip_->state.crc_flag = ISAL_GZIP_NO_HDR_VER;
  isal_gzip_header header{};
  isal_gzip_header_init(&header);
  int status = ISAL_END_INPUT;
  while (status == ISAL_END_INPUT && has_input()) {
    status =
        gzip_->advance(unread_, [&](auto* state) { return isal_read_gzip_header(state, &header); });
  }
  check(status);
  return true;
}

std::string_view RawStream::inflate_some() {
  inflate_state& state = gzip_->state;
  std::size_t produced = 0;
  while (produced == 0 && (gzip_->inside_member || begin_member())) {
    const bool had_input = has_input();
    state.next_out = gzip_->output.data();
    state.avail_out = gzip_->output.size();
    check(gzip_->advance(unread_, isal_inflate));
    produced = gzip_->output.size() - state.avail_out;
    gzip_->inside_member = state.block_state != ISAL_BLOCK_FINISH;
    if (gzip_->inside_member && produced == 0 && !had_input) check(ISAL_END_INPUT);
  }
  return {reinterpret_cast<const char*>(gzip_->output.data()), produced};
}

}  // namespace brink::io
