#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>

#include "io/bytes/file.hpp"
#include "io/write/output_lock.hpp"

namespace brink::io {

/// Throws the Error "NAME: cannot write it", with the cause in `errno`, unless `succeeded`.
void require_written(bool succeeded, const std::string& name);

/// Writes at `offset`, or if there is none at the file's own position.
void write_all(const File& file, std::span<const char> bytes, std::optional<std::uint64_t> offset);

/// Flushes to disk and closes. A network file system may report a full disk only now.
void flush_and_close(File& file);

/// One process's part in replacing a regular file: a temporary file beside it, which takes its
/// place and its permissions. The destructor removes a temporary file that did not.
class Replacement {
 public:
  /// The arguments are those of an OutputFile.
  Replacement(const std::string& path, std::string permissions_of);
  ~Replacement();
  Replacement(const Replacement&) = delete;
  Replacement& operator=(const Replacement&) = delete;

  const std::string& temporary() const { return lock_.temporary(); }
  File create_temporary();
  /// Takes the temporary file, which all other processes have flushed and closed.
  void put_in_place(File file);

 private:
  bool give_permissions(const File& file) const;
  void copy_in_place();

  std::string name_;
  std::filesystem::path target_;
  std::string permissions_of_;
  OutputLock lock_;
  bool removes_temporary_ = false;
};

}  // namespace brink::io
