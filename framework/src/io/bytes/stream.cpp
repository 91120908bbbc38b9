#include "io/bytes/stream.hpp"

#include <archive.h>
#include <archive_entry.h>

#include <clocale>
#include <filesystem>

#include "io/bytes/shards.hpp"
#include "io/string_utils.hpp"

namespace brink::io {
namespace {

/// SuiteSparse has NAME/NAME.mtx among NAME_b.mtx and the like, and KONECT has out.NAME.
bool is_collection_graph(const std::filesystem::path& member) {
  return member.filename().string().starts_with("out.") ||
         (member.extension() == ".mtx" && member.stem() == member.parent_path().filename());
}

/// While this lives, libarchive decodes the names of members as UTF-8. In the C locale, which is
/// that of a program that sets none, it fails on a name with an accent.
class Utf8Locale {
 public:
  Utf8Locale() {
    static const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    before_ = uselocale(utf8);
  }
  ~Utf8Locale() { uselocale(before_); }
  Utf8Locale(const Utf8Locale&) = delete;
  Utf8Locale& operator=(const Utf8Locale&) = delete;

 private:
  locale_t before_;
};

}  // namespace

Stream::Stream(const File& file, bool can_rewind)
    : file_(file), archive_(nullptr, archive_read_free) {
  open();
  choose_member(can_rewind);
}

void Stream::open() {
  const Utf8Locale locale;
  archive_.reset(archive_read_new());
  raw_ = std::make_unique<RawStream>(file_);
  for (const auto support : {archive_read_support_filter_bzip2, archive_read_support_filter_xz,
                             archive_read_support_filter_zstd, archive_read_support_format_tar,
                             archive_read_support_format_zip_streamable,
                             archive_read_support_format_raw, archive_read_support_format_empty}) {
    support(archive_.get());
  }
  const auto read = [](archive*, void* self, const void** bytes) -> la_ssize_t {
    auto& stream = *static_cast<Stream*>(self);
    try {
      const std::string_view next = stream.raw_->next();
      *bytes = next.data();
      return next.size();
    } catch (...) {
      stream.raw_failure_ = std::current_exception();
      return ARCHIVE_FATAL;
    }
  };
  if (archive_read_open(archive_.get(), this, nullptr, read, nullptr) != ARCHIVE_OK) fail();
}

void Stream::fail() const {
  if (raw_failure_) std::rethrow_exception(raw_failure_);
  const char* cause = archive_error_string(archive_.get());
  refuse(file_.name(), "the compressed data or archive ends early or is corrupt ({})",
         cause ? cause : "no detail");
}

/// The next regular file. Content that is no archive counts as one file without a name.
std::optional<std::string> Stream::next_member() {
  const Utf8Locale locale;
  for (archive_entry* entry = nullptr;;) {
    const int status = archive_read_next_header(archive_.get(), &entry);
    if (status < ARCHIVE_WARN || status == ARCHIVE_RETRY || raw_failure_) fail();
    if (status == ARCHIVE_EOF) return std::nullopt;
    if (archive_format(archive_.get()) == ARCHIVE_FORMAT_RAW) return "";
    const char* name = archive_entry_pathname(entry);
    if (archive_entry_filetype(entry) == AE_IFREG) return name ? name : "unnamed";
  }
}

void Stream::choose_member(bool can_rewind) {
  std::vector<std::string> candidates;
  while (const auto name = next_member()) {
    // A pipe cannot go back, so it takes the first candidate, and `check_rest` sees the others.
    if (name->empty() || is_collection_graph(*name) || (!can_rewind && may_be_graph(*name))) {
      member_ = *name;
      return;
    }
    if (may_be_graph(*name)) candidates.push_back(*name);
  }
  ended_ = archive_format(archive_.get()) == ARCHIVE_FORMAT_EMPTY;
  if (ended_) return;
  if (candidates.empty()) {
    refuse(file_.name(), "the archive holds no graph file; save a workbook as CSV first");
  }
  if (candidates.size() > 1) {
    refuse(file_.name(), "the archive holds {} files, such as {} and {}: unpack the graph",
           candidates.size(), shown(candidates[0]), shown(candidates[1]));
  }
  member_ = candidates[0];
  lseek(file_.descriptor(), 0, SEEK_SET);
  open();
  while (next_member().value_or(member_) != member_) continue;
}

/// Reads to the end, where the checksums are.
void Stream::check_rest() {
  while (const auto name = member_.empty() ? std::nullopt : next_member()) {
    if (is_collection_graph(*name) || (!is_collection_graph(member_) && may_be_graph(*name))) {
      refuse(file_.name(), "the archive holds both {} and {}: unpack the graph", shown(member_),
             shown(*name));
    }
  }
  if (raw_failure_) fail();
  while (!raw_->next().empty()) continue;
}

void Stream::look_for_damage() {
  for (int step = 0; step < 128 && !ended_ && !is_plain(); ++step) skip(peek(1 << 20).size());
}

bool Stream::is_plain() const {
  return !raw_->is_gzip() && archive_filter_count(archive_.get()) == 1 && member_.empty();
}

std::string_view Stream::peek(std::size_t count) {
  if (position_ + count > buffer_end_ && !ended_) {
    std::size_t held = buffer_end_ - position_;
    if (held > 0) std::memmove(buffer_.data(), &buffer_[position_ - buffer_begin_], held);
    if (buffer_.size() < count) buffer_.resize(count);
    while (held < count && !ended_) {
      const la_ssize_t added = archive_read_data(archive_.get(), &buffer_[held], count - held);
      if (added < 0) fail();
      held += added;
      ended_ = added == 0;
    }
    buffer_begin_ = position_;
    buffer_end_ = position_ + held;
    if (ended_) check_rest();
  }
  return {buffer_.data() + (position_ - buffer_begin_),
          std::min<std::uint64_t>(count, buffer_end_ - position_)};
}

}  // namespace brink::io
