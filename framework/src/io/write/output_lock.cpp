#include "io/write/output_lock.hpp"

#include <fcntl.h>
#include <xxhash.h>

#include <random>

#include "io/write/paths.hpp"

namespace brink::io {

OutputLock::OutputLock(const std::filesystem::path& output, const std::string& name) {
  // A hash, because the output's own name may already be as long as names can be.
  const std::string file_name = output.filename();
  const std::string stem =
      output.parent_path() /
      fmt::format(".brink-{:016x}", XXH64(file_name.data(), file_name.size(), 0));
  const auto temporary_for = [&](std::uint32_t token) {
    return fmt::format("{}-{:08x}.partial", stem, token);
  };
  // The token keeps jobs apart even where locks are missing, or hold only within a host.
  const std::uint32_t token = std::random_device()();
  path_ = stem + ".lock";
  temporary_ = temporary_for(token);
  if (!acquire(name)) return;

  // The lock file holds its holder's token, so that the next can remove what a killed one left.
  std::uint32_t earlier = 0;
  if (pread(file_.descriptor(), &earlier, sizeof(earlier), 0) == sizeof(earlier)) {
    unlink(temporary_for(earlier).c_str());
  }
  [[maybe_unused]] const ssize_t written = pwrite(file_.descriptor(), &token, sizeof(token), 0);
}

bool OutputLock::acquire(const std::string& name) {
  const auto refuse_as_taken = [&] {
    refuse(name, "another job is writing it: wait for that job, or choose another name");
  };
  const auto open_lock = [&](int flags) {
    return File(open(path_.c_str(), flags | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC, 0666), path_);
  };
  while (true) {
    struct flock whole{};
    whole.l_type = F_WRLCK;
    File file = open_lock(O_RDWR | O_CREAT);
    if (!file.is_open()) {
      // Another user's lock file can still be tested.
      file = open_lock(O_RDONLY);
      const bool tested = file.is_open() && fcntl(file.descriptor(), F_OFD_GETLK, &whole) == 0;
      if (tested && whole.l_type != F_UNLCK) refuse_as_taken();
      return false;
    }
    if (fcntl(file.descriptor(), F_OFD_SETLK, &whole) != 0) {
      if (errno == EAGAIN || errno == EACCES) refuse_as_taken();
      unlink(path_.c_str());
      return false;
    }
    // The last holder may have removed the file between the opening and the locking.
    struct stat locked{};
    if (fstat(file.descriptor(), &locked) != 0 && errno != ESTALE) return false;
    if (const auto named = status_of(path_); named && is_same_file(*named, locked)) {
      file_ = std::move(file);
      return true;
    }
  }
}

OutputLock::~OutputLock() {
  if (file_.is_open()) unlink(path_.c_str());
}

}  // namespace brink::io
