#include "io/write/replacement.hpp"

#include <fcntl.h>
#include <poll.h>

#include <algorithm>
#include <cstdio>
#include <vector>

#include "io/write/paths.hpp"
#include "io/write/permissions.hpp"

namespace brink::io {
namespace {

std::filesystem::path writable_target(const std::string& path) {
  std::filesystem::path target = past_links(path);
  if (!target.has_filename()) refuse(path, "an output needs the name of a file");
  if (access(target.c_str(), W_OK) != 0 && errno != ENOENT) {
    refuse(path, "cannot write it: {}", std::strerror(errno));
  }
  return target;
}

/// A rename outlasts a crash only once its folder is on disk. Not every folder can be flushed.
void flush_folder_of(const std::filesystem::path& file, const std::string& name) {
  const File folder(open(folder_of(file).c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC), name);
  if (folder.is_open() && fsync(folder.descriptor()) != 0) {
    require_written(errno != EIO && errno != ENOSPC && errno != EDQUOT, name);
  }
}

}  // namespace

void require_written(bool succeeded, const std::string& name) {
  if (!succeeded) throw Error(fmt::format("{}: cannot write it: {}", name, std::strerror(errno)));
}

void write_all(const File& file, std::span<const char> bytes, std::optional<std::uint64_t> offset) {
  while (!bytes.empty()) {
    const ssize_t count = offset ? pwrite(file.descriptor(), bytes.data(), bytes.size(), *offset)
                                 : write(file.descriptor(), bytes.data(), bytes.size());
    if (count < 0 && (errno == EINTR || errno == EAGAIN)) {
      // Whoever shares a pipe can make it non-blocking.
      pollfd room{file.descriptor(), POLLOUT, 0};
      poll(&room, 1, -1);
      continue;
    }
    require_written(count >= 0, file.name());
    bytes = bytes.subspan(count);
    if (offset) *offset += count;
  }
}

void flush_and_close(File& file) {
  require_written(fsync(file.descriptor()) == 0 || errno == EINVAL, file.name());
  require_written(close(file.release()) == 0, file.name());
}

Replacement::Replacement(const std::string& path, std::string permissions_of)
    : name_(path),
      target_(writable_target(path)),
      permissions_of_(std::move(permissions_of)),
      lock_(target_, path) {}

Replacement::~Replacement() {
  if (removes_temporary_) unlink(temporary().c_str());
}

File Replacement::create_temporary() {
  const bool inherits = Permissions::of(target_) || Permissions::of(permissions_of_);
  File file(
      open(temporary().c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, inherits ? 0600 : 0666),
      name_);
  if (!file.is_open()) refuse(name_, "cannot write it: {}", std::strerror(errno));
  removes_temporary_ = true;
  return file;
}

/// False if a rename would take some of its permissions from the file that is there.
bool Replacement::give_permissions(const File& file) const {
  std::optional<Permissions> own = Permissions::of(target_);
  const std::optional<Permissions> model = Permissions::of(permissions_of_);
  if (!own) {
    if (model) model->give_to(file.descriptor());
    return true;
  }
  if (model && (own->mode & ~model->mode & 077) != 0) {
    own->mode &= model->mode | 0700;
    own->access_lists[1].clear();  // An NFSv4 list would override the mode.
  }
  return own->give_to(file.descriptor());
}

void Replacement::put_in_place(File file) {
  const bool can_rename = give_permissions(file);
  flush_and_close(file);
  if (can_rename && std::rename(temporary().c_str(), target_.c_str()) == 0) {
    removes_temporary_ = false;
    return flush_folder_of(target_, name_);
  }
  // A file that is mounted on its own, as into a container, cannot be renamed over.
  require_written(!can_rename || errno == EBUSY, name_);
  copy_in_place();
}

void Replacement::copy_in_place() {
  chmod(temporary().c_str(), 0600);  // It may have been given a mode that forbids reading.
  const File from(open(temporary().c_str(), O_RDONLY | O_CLOEXEC), temporary());
  struct stat status{};
  require_written(from.is_open() && fstat(from.descriptor(), &status) == 0, name_);
  const auto size = static_cast<std::uint64_t>(status.st_size);
  File to(open(target_.c_str(), O_WRONLY | O_CLOEXEC), name_);
  require_written(to.is_open(), name_);
  // A full disk should show while the earlier content is still whole.
  if (fallocate(to.descriptor(), FALLOC_FL_KEEP_SIZE, 0, status.st_size) != 0) {
    require_written(errno != ENOSPC && errno != EDQUOT, name_);
  }
  try {
    require_written(ftruncate(to.descriptor(), status.st_size) == 0, name_);
    std::vector<char> buffer(1 << 20);
    for (std::uint64_t at = 0; at < size; at += buffer.size()) {
      const std::span part(buffer.data(), std::min<std::uint64_t>(buffer.size(), size - at));
      from.read_at(at, part);
      write_all(to, part, at);
    }
    flush_and_close(to);
  } catch (const Error& error) {
    removes_temporary_ = false;
    throw Error(
        fmt::format("{}; it is damaged, and the result is in {}", error.what(), temporary()));
  }
  unlink(temporary().c_str());
  removes_temporary_ = false;
}

}  // namespace brink::io
