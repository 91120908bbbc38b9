#include "brink/io/run_files.hpp"

#include <unistd.h>

#include "io/refuse.hpp"
#include "io/write/paths.hpp"

namespace brink {
namespace {

std::optional<struct stat> status_of_descriptor(int descriptor) {
  struct stat status{};
  if (fstat(descriptor, &status) != 0) return std::nullopt;
  return status;
}

bool is_null_device(const struct stat& file) {
  const auto null = io::status_of("/dev/null");
  return null && S_ISCHR(file.st_mode) && file.st_rdev == null->st_rdev;
}

}  // namespace

void RunFiles::add(const std::string& path, Use use, const std::string& role) {
  comm_.run_and_share_errors([&] {
    if (comm_.is_root()) add_on_root(path, use, role);
  });
  if (use == Use::output) comm_.broadcast(takes_standard_output_);
}

void RunFiles::add_on_root(const std::string& path, Use use, const std::string& role) {
  const bool writes = use == Use::output;
  auto status = path == "-" ? status_of_descriptor(writes ? STDOUT_FILENO : STDIN_FILENO)
                            : io::status_of(path);
  std::string new_name;
  if (!status && writes) {
    const std::filesystem::path target = io::past_links(path);
    status = io::status_of(io::folder_of(target));
    new_name = target.filename();
  }
  // Whoever opens a file that is missing says so.
  if (!status || is_null_device(*status)) return;

  const Entry added{status->st_dev,   status->st_ino,         new_name,
                    status->st_mode,  !writes && path == "-", use,
                    role + " " + path};
  for (const Entry& other : entries_) {
    if (other.device != added.device || other.inode != added.inode || other.new_name != new_name) {
      continue;
    }
    const bool one_writes = writes != (other.use == Use::output);
    // What is written to a terminal or a socket is not what is read from it.
    if (one_writes && (S_ISCHR(added.mode) || S_ISSOCK(added.mode))) continue;
    const bool can_be_read_twice =
        S_ISREG(added.mode) && !(added.is_standard_input && other.is_standard_input);
    if (use == Use::id_list && other.use == use && can_be_read_twice) continue;
    throw InputError(fmt::format("{} and {} are the same file{}", other.description,
                                 added.description,
                                 one_writes ? ", and an input is never overwritten" : ""));
  }
  entries_.push_back(added);
  const auto standard_output = status_of_descriptor(STDOUT_FILENO);
  takes_standard_output_ |=
      writes && standard_output && io::is_same_file(*status, *standard_output);
}

bool RunFiles::is_regular_output(const std::string& path) const {
  return comm_.any(comm_.is_root() && !io::is_stream(path));
}

}  // namespace brink
