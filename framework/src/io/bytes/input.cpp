#include "io/bytes/input.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <thread>

#include "brink/comm/detail/even_split.hpp"
#include "io/parallel.hpp"
#include "io/string_utils.hpp"

namespace brink::io {

namespace {

bool is_standard_input(const std::string& path) { return path == "-" || path == "/dev/stdin"; }

/// srun copies its input to every task through a pipe of its own, and stalls when one task falls
/// behind, even one that has closed the pipe. So the ranks that need no copy must still read
/// theirs.
void discard_input_from_srun() {
  int rank = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  const char* task = std::getenv("SLURM_PROCID");
  struct stat status{};
  if (task == nullptr || to_integer<int>(task) != rank || fstat(STDIN_FILENO, &status) != 0 ||
      !S_ISFIFO(status.st_mode)) {
    return;
  }
  std::thread([] {
    std::array<char, 1 << 16> buffer{};
    for (ssize_t count = 1; count > 0 || (count < 0 && errno == EINTR);) {
      count = read(STDIN_FILENO, buffer.data(), buffer.size());
    }
  }).detach();
}

}  // namespace

Input::Input(const Comm& comm, const std::string& path, Progress& progress)
    : comm_(comm), progress_(progress), name_(path == "-" ? "standard input" : path) {
  if (!comm.is_root() && is_standard_input(path)) discard_input_from_srun();
  comm.run_and_share_errors([&] {
    if (comm.is_root()) open_on_root(path);
  });
  comm.broadcast(content_name_);
  comm.broadcast(is_plain_);
  comm.broadcast(size_);
  comm.run_and_share_errors([&] {
    if (!is_plain_ || comm.is_root()) return;
    file_ = File(open(path.c_str(), O_RDONLY | O_CLOEXEC), name_);
    struct stat status{};
    if (!file_.is_open() || fstat(file_.descriptor(), &status) != 0) {
      refuse(name_, "rank {} cannot open it, though rank 0 can: {}", comm.rank(),
             std::strerror(errno));
    }
    if (static_cast<std::uint64_t>(status.st_size) != size_) {
      refuse(name_, "rank {} sees {} bytes, but rank 0 sees {}", comm.rank(), status.st_size,
             size_);
    }
  });
}

void Input::open_on_root(const std::string& path) {
  file_ = File(path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC), name_);
  struct stat status{};
  if (!file_.is_open() || fstat(file_.descriptor(), &status) != 0) {
    refuse(name_, "cannot open it: {}", std::strerror(errno));
  }
  if (S_ISDIR(status.st_mode)) refuse(name_, "it is a folder, not a file");
  // These paths mean something else in each process.
  const bool is_private =
      is_standard_input(path) || path.starts_with("/dev/fd/") || path.starts_with("/proc/");
  const bool is_regular = S_ISREG(status.st_mode) && !is_private;
  size_ = S_ISREG(status.st_mode) ? status.st_size : 0;
  stream_ = std::make_unique<Stream>(file_, is_regular);
  content_name_ = stream_->member().empty() ? path : stream_->member();
  is_plain_ = is_regular && stream_->is_plain();
  if (is_plain_) stream_.reset();
}

std::string Input::head(std::size_t count) {
  std::string head;
  comm_.run_and_share_errors([&] {
    if (!comm_.is_root()) return;
    head = is_plain_ ? std::string(FileRange(file_, 0, size_).peek(count))
                     : std::string(stream_->peek(count));
  });
  comm_.broadcast(head);
  return head;
}

std::string_view Input::peek_at(std::uint64_t offset, std::size_t count) {
  const auto peek_all = [&](std::size_t wanted) {
    const std::string_view bytes = stream_->peek(wanted);
    if (bytes.size() < wanted) refuse(name_, "the data ends early, so the file is truncated");
    report();
    return bytes;
  };
  while (stream_->position() < offset) {
    stream_->skip(peek_all(std::min<std::uint64_t>(offset - stream_->position(), 1 << 20)).size());
  }
  return peek_all(count);
}

void Input::read_own(std::span<const Extent> extents, int threads, const VisitExtent& visit) {
  std::vector<std::size_t> mine;
  for (std::size_t i = 0; i < extents.size(); ++i) {
    if (extents[i].rank == comm_.rank()) mine.push_back(i);
  }
  const int parts = static_cast<int>(std::min<std::size_t>(std::max(threads, 1), mine.size()));
  if (parts == 0) return;
  const detail::EvenSplit split(mine.size(), parts);
  parallel_for(threads, parts, [&](std::size_t part) {
    std::vector<char> buffer;
    for (std::size_t done = 0; done < split.size(part); ++done) {
      const std::size_t i = mine[split.begin(part) + done];
      const Extent& extent = extents[i];
      if (extent.offset > size_ || extent.size > size_ - extent.offset) {
        refuse(name_, "the data ends early, so the file is truncated");
      }
      if (buffer.size() < extent.size) buffer.resize(extent.size);
      file_.read_at(extent.offset, {buffer.data(), extent.size});
      visit(i, {buffer.data(), extent.size});
      if (part == 0) report(done + 1, split.size(part));
    }
  });
}

void Input::scatter(std::span<const Extent> extents, int threads, const VisitExtent& visit) {
  if (is_plain_) return comm_.run_and_share_errors([&] { read_own(extents, threads, visit); });
  std::vector<char> buffer;
  for (std::size_t i = 0; i < extents.size(); ++i) {
    const Extent& extent = extents[i];
    std::vector<std::string_view> parts(comm_.size());
    comm_.run_and_share_errors([&] {
      if (comm_.is_root()) parts[extent.rank] = peek_at(extent.offset, extent.size);
    });
    scatter(parts, buffer);
    comm_.run_and_share_errors([&] {
      if (extent.rank == comm_.rank()) visit(i, {buffer.data(), buffer.size()});
    });
  }
}

void Input::require_size(std::uint64_t size) {
  if (is_plain_ && size_ != size) {
    refuse(name_, "its header describes {} bytes, but it has {}, so it is {}", size, size_,
           size_ < size ? "truncated" : "corrupt");
  }
  comm_.run_and_share_errors([&] {
    if (!stream_) return;
    peek_at(size, 0);
    if (!stream_->peek(1).empty())
      refuse(name_, "it has more than the {} bytes that its header describes", size);
  });
}

void Input::report(std::uint64_t done, std::uint64_t total) {
  progress_.update(name_, stream_ ? stream_->bytes_read() : done, stream_ ? size_ : total);
}

void Input::scatter(std::span<const std::string_view> parts, std::vector<char>& mine) const {
  std::vector<std::uint64_t> sizes;
  std::vector<ConstBytes> outgoing;
  for (const std::string_view part : parts) {
    sizes.push_back(part.size());
    outgoing.push_back(std::as_bytes(std::span(part)));
  }
  mine.resize(comm_.swap_counts(sizes)[0]);
  std::vector<Bytes> incoming(comm_.size());
  incoming[0] = std::as_writable_bytes(std::span(mine));
  comm_.exchange(outgoing, incoming);
}

}  // namespace brink::io
