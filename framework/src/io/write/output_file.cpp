#include "brink/io/output_file.hpp"

#include <fcntl.h>
#include <sys/vfs.h>

#include <algorithm>
#include <cstdio>
#include <optional>

#include "brink/comm/detail/rank_buckets.hpp"
#include "io/write/paths.hpp"
#include "io/write/replacement.hpp"

namespace brink {
namespace {

/// The most that rank 0 holds of other ranks' bytes.
constexpr std::uint64_t gather_window_bytes = std::uint64_t{1} << 24;

/// Whether several hosts can write different bytes of one page. An NFS client, for one, writes back
/// whole cached pages, and so can undo what another host wrote beside its own bytes.
bool is_coherent_across_hosts(const io::File& file) {
  constexpr std::uint32_t lustre = 0x0BD00BD0;
  constexpr std::uint32_t gpfs = 0x47504653;
  struct statfs system{};
  return fstatfs(file.descriptor(), &system) == 0 &&
         (system.f_type == lustre || system.f_type == gpfs);
}

io::File open_stream(const std::string& path) {
  std::fflush(stdout);
  io::File file(io::names_standard_output(path)
                    ? dup(STDOUT_FILENO)
                    : open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC),
                path);
  if (!file.is_open()) io::refuse(path, "cannot write it: {}", std::strerror(errno));
  return file;
}

}  // namespace

struct OutputFile::State {
  Comm comm;
  std::string path;
  bool on_one_host;
  std::optional<io::Replacement> replacement{};  // On rank 0, unless the output is a stream.
  io::File file{};
  bool regular = false;
  bool begun = false;
  bool all_ranks_write = false;
  std::uint64_t size = 0;

  /// Opens the next version of a regular file, unless it is open.
  void begin() {
    if (!regular || begun) return;
    std::string shared;  // The temporary file's name, if other ranks may write it.
    comm.run_and_share_errors([&] {
      if (!comm.is_root()) return;
      file = replacement->create_temporary();
      if (on_one_host || is_coherent_across_hosts(file)) shared = replacement->temporary();
    });
    comm.broadcast(shared);
    if (!comm.is_root() && !shared.empty()) {
      file = {open(shared.c_str(), O_WRONLY | O_CLOEXEC), path};
    }
    all_ranks_write = !comm.any(!file.is_open());
    begun = true;
    size = 0;
  }

  /// This rank's `bytes` come after `before` others, of `total` in all.
  void write_through_root(std::string_view bytes, std::uint64_t before, std::uint64_t total) const {
    const auto own_index = [&](std::uint64_t place) {
      return std::clamp<std::uint64_t>(place, before, before + bytes.size()) - before;
    };
    for (std::uint64_t start = 0; start < total; start += gather_window_bytes) {
      const std::size_t first = own_index(start);
      const detail::RankBuckets<char> window = detail::gather_on_root<char>(
          comm, bytes.substr(first, own_index(start + gather_window_bytes) - first));
      comm.run_and_share_errors([&] { io::write_all(file, window.items, std::nullopt); });
    }
  }
};

OutputFile::OutputFile(const Comm& comm, const std::string& path, const std::string& permissions_of)
    : state_(new State{comm, path, comm.node().size() == comm.size()}) {
  State& state = *state_;
  comm.run_and_share_errors([&] {
    if (!comm.is_root()) return;
    if (io::is_stream(path)) {
      state.file = open_stream(path);
    } else {
      state.replacement.emplace(path, permissions_of);
    }
  });
  state.regular = comm.any(state.replacement.has_value());
  state.begin();
}

OutputFile::OutputFile(OutputFile&&) noexcept = default;
OutputFile& OutputFile::operator=(OutputFile&&) noexcept = default;
OutputFile::~OutputFile() = default;

const std::string& OutputFile::path() const { return state_->path; }
bool OutputFile::is_regular() const { return state_->regular; }

void OutputFile::append(std::string_view bytes) {
  State& state = *state_;
  state.begin();
  const std::uint64_t before = state.comm.sum_before(bytes.size());
  const auto total = state.comm.sum<std::uint64_t>(bytes.size());
  if (state.all_ranks_write) {
    state.comm.run_and_share_errors([&] { io::write_all(state.file, bytes, state.size + before); });
  } else {
    state.write_through_root(bytes, before, total);
  }
  state.size += total;
}

void OutputFile::commit() {
  State& state = *state_;
  if (!state.begun) return;
  state.comm.run_and_share_errors([&] {
    if (!state.comm.is_root() && state.file.is_open()) io::flush_and_close(state.file);
  });
  state.comm.run_and_share_errors([&] {
    if (state.comm.is_root()) state.replacement->put_in_place(std::move(state.file));
  });
  state.begun = false;
}

}  // namespace brink
