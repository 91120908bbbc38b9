#include "brink/io/output_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <cstdio>
#include <filesystem>
#include <optional>
#include <random>

#include "brink/comm/parcels.hpp"
#include "io/bytes/file.hpp"
#include "io/words.hpp"

namespace brink {
namespace {

namespace fs = std::filesystem;

std::optional<struct stat> status_of(const std::string& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) return std::nullopt;
  return status;
}

/// Where a chain of symbolic links ends, whether or not a file is there yet.
fs::path past_links(fs::path path) {
  std::error_code no_link;
  for (int hops = 0; hops < 40 && fs::is_symlink(path, no_link); ++hops) {
    path = path.parent_path() / fs::read_symlink(path);
  }
  return path;
}

}  // namespace

struct OutputFile::State {
  Comm comm;
  std::string path;
  std::vector<std::string> inputs;
  std::string target{};     // `path` past its links, on rank 0.
  std::string temporary{};  // Empty for a pipe or a device.
  io::File file{};
  std::uint64_t size = 0;
  bool committed = false;

  ~State() {
    if (comm.is_root() && !temporary.empty() && !committed) unlink(temporary.c_str());
  }

  void require(bool succeeded) const {
    if (!succeeded) throw Error(fmt::format("{}: cannot write it: {}", path, std::strerror(errno)));
  }

  void require_writable(bool is) const {
    if (!is) io::refuse(path, "cannot write it: {}", std::strerror(errno));
  }

  void refuse_inputs(const struct stat& output) const {
    for (const std::string& input : inputs) {
      const auto status = status_of(input == "-" ? "/dev/stdin" : input);
      if (status && status->st_dev == output.st_dev && status->st_ino == output.st_ino) {
        io::refuse(path, "it is the input {}, which is never overwritten", input);
      }
    }
  }

  void create() {
    const bool is_standard_output = io::is_one_of(path, {"-", "/dev/stdout"});
    const auto existing = status_of(is_standard_output ? "/dev/stdout" : path);
    if (existing && S_ISREG(existing->st_mode)) refuse_inputs(*existing);
    // A descriptor that the shell has opened on a file must stay on that file.
    const bool is_descriptor =
        path == "/dev/stderr" || path.starts_with("/dev/fd/") || path.starts_with("/proc/");
    if (is_standard_output || is_descriptor || (existing && !S_ISREG(existing->st_mode))) {
      std::fflush(stdout);
      file = {is_standard_output ? dup(STDOUT_FILENO)
                                 : open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC),
              path};
      return require_writable(file.is_open());
    }

    const fs::path place = past_links(path);
    if (!place.has_filename()) io::refuse(path, "an output needs the name of a file");
    require_writable(access(place.c_str(), W_OK) == 0 || errno == ENOENT);
    target = place;
    const std::string name =
        place.parent_path() / fmt::format(".brink-{:08x}.partial", std::random_device()());
    file = {open(name.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666), path};
    require_writable(file.is_open());
    temporary = name;
    if (existing) fchmod(file.descriptor(), (existing->st_mode & 0777) | S_IWUSR);
  }

  void write_all(std::span<const char> bytes, std::uint64_t offset) const {
    while (!bytes.empty()) {
      const ssize_t count = temporary.empty()
                                ? write(file.descriptor(), bytes.data(), bytes.size())
                                : pwrite(file.descriptor(), bytes.data(), bytes.size(), offset);
      if (count < 0 && errno == EINTR) continue;
      require(count >= 0);
      bytes = bytes.subspan(count);
      offset += count;
    }
  }
};

OutputFile::OutputFile(const Comm& comm, const std::string& path,
                       std::span<const std::string> inputs)
    : state_(new State{comm, path, {inputs.begin(), inputs.end()}}) {
  State& state = *state_;
  comm.agree([&] {
    if (comm.is_root()) state.create();
  });
  comm.broadcast(state.temporary);
  comm.agree([&] {
    if (comm.is_root() || !is_regular()) return;
    state.file = {open(state.temporary.c_str(), O_WRONLY | O_CLOEXEC), path};
    if (state.file.is_open()) return;
    io::refuse(path, "rank {} cannot write in its folder, which all ranks must share: {}",
               comm.rank(), std::strerror(errno));
  });
}

OutputFile::OutputFile(OutputFile&&) noexcept = default;
OutputFile& OutputFile::operator=(OutputFile&&) noexcept = default;
OutputFile::~OutputFile() = default;

const std::string& OutputFile::path() const { return state_->path; }
const std::vector<std::string>& OutputFile::inputs() const { return state_->inputs; }
bool OutputFile::is_regular() const { return !state_->temporary.empty(); }

void OutputFile::append(std::string_view bytes) {
  State& state = *state_;
  const Comm& comm = state.comm;
  if (!is_regular()) {
    const Parcels<char> all = gather_on_root<char>(comm, bytes);
    return comm.agree([&] { state.write_all(all.items, 0); });
  }
  const std::uint64_t offset = state.size + comm.sum_before(bytes.size());
  state.size += comm.sum<std::uint64_t>(bytes.size());
  comm.agree([&] { state.write_all(bytes, offset); });
}

void OutputFile::commit() {
  State& state = *state_;
  if (!is_regular()) return;
  // A network file system may report a full disk only now.
  state.comm.agree([&] {
    state.require(fdatasync(state.file.descriptor()) == 0 || errno == EINVAL);
    state.require(close(state.file.release()) == 0);
  });
  state.comm.agree([&] {
    if (state.comm.is_root())
      state.require(rename(state.temporary.c_str(), state.target.c_str()) == 0);
  });
  state.committed = true;
}

}  // namespace brink
