#pragma once

#include <filesystem>
#include <string>

#include "io/bytes/file.hpp"

namespace brink::io {

/// One process's claim on an output's name: a lock on a hidden file beside it. The kernel drops the
/// lock when its holder dies, so a killed job never blocks the next one.
class OutputLock {
 public:
  /// Refuses an output that is locked, calling it `name`. Where the file system has no locks, it
  /// holds none.
  OutputLock(const std::filesystem::path& output, const std::string& name);
  ~OutputLock();
  OutputLock(const OutputLock&) = delete;
  OutputLock& operator=(const OutputLock&) = delete;

  /// A name beside the output for its unfinished version, which no other job uses.
  const std::string& temporary() const { return temporary_; }

 private:
  bool acquire(const std::string& name);

  std::string path_;
  std::string temporary_;
  File file_;
};

}  // namespace brink::io
