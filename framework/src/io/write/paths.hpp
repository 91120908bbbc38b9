#pragma once

// What a path leads to, on this rank.

#include <sys/stat.h>

#include <filesystem>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

namespace brink::io {

/// Follows links. Empty if there is no such file.
std::optional<struct stat> status_of(const std::string& path);

inline bool is_same_file(const struct stat& a, const struct stat& b) {
  return a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

/// Where a chain of symbolic links ends, whether or not a file is there yet.
std::filesystem::path past_links(std::filesystem::path path);

std::filesystem::path folder_of(const std::filesystem::path& path);

inline bool names_standard_output(const std::string& path) {
  return path == "-" || path == "/dev/stdout";
}

/// Whether an output is written in place: a pipe, a device, or a descriptor of this process.
bool is_stream(const std::string& path);

/// Refuses a name whose suffix promises a known format other than those of `own_suffixes`. The
/// message ends with `advice`.
void refuse_misleading_name(const std::string& path,
                            std::initializer_list<std::string_view> own_suffixes,
                            std::string_view advice);

}  // namespace brink::io
