#include "io/bytes/shards.hpp"

#include <algorithm>

#include "brink/io/read.hpp"
#include "io/ids/strings.hpp"
#include "io/refuse.hpp"
#include "io/string_utils.hpp"

namespace brink {
namespace io {
namespace {

/// Hadoop and Spark add _SUCCESS, hidden checksums, and on S3 empty files that stand for folders.
bool is_job_marker(const std::string& name) {
  return name.starts_with('_') || name.starts_with('.') || name.ends_with("$folder$");
}

/// In the order of their names, also from the subfolders of a partitioned table.
std::vector<std::string> files_in(const std::string& folder, std::error_code& failure) {
  std::vector<std::string> files;
  std::filesystem::recursive_directory_iterator entry(folder, failure);
  for (; !failure && entry != decltype(entry)(); entry.increment(failure)) {
    const std::string name = entry->path().filename();
    std::error_code unknown;  // Opening the file will tell.
    if (is_job_marker(name)) {
      entry.disable_recursion_pending();
    } else if (!entry->is_directory(unknown) && may_be_graph(name)) {
      files.push_back(entry->path());
    }
  }
  std::ranges::sort(files);
  return files;
}

/// What the names of one graph's shards have in common.
std::string shard_pattern(const std::filesystem::path& file) {
  std::string name = file.filename();
  if (name.starts_with("part-")) return "part-";
  std::erase_if(name, is_digit);
  return name;
}

void check_folder(const std::string& folder) {
  std::error_code failure;
  const std::vector<std::string> files = files_in(folder, failure);
  if (failure) refuse(folder, "cannot list it: {}", failure.message());
  if (files.empty()) refuse(folder, "it is a folder with no graph file in it");
  const std::filesystem::path path = folder;
  if (exists(path / "_temporary", failure) && !exists(path / "_SUCCESS", failure)) {
    refuse(folder, "it has _temporary and no _SUCCESS, so the job that writes it has not finished");
  }
  for (const std::string& file : files) {
    if (shard_pattern(file) == shard_pattern(files[0])) continue;
    refuse(folder,
           "it is a folder whose files, such as {} and {}, are not named as shards of one graph "
           "are: name the files to read",
           shown(files[0].substr(folder.size())), shown(file.substr(folder.size())));
  }
}

bool is_folder(const std::string& path) {
  std::error_code unknown;
  return path != "-" && std::filesystem::is_directory(path, unknown);
}

}  // namespace

bool may_be_graph(const std::filesystem::path& file) {
  const std::string name = lower_case(file.filename().string());
  for (const char* start : {".", "readme", "license", "licence", "meta.", "ent.", "rel."}) {
    if (name.starts_with(start)) return false;
  }
  const std::string folder = file.parent_path().filename();
  const bool is_companion = file.stem().string().starts_with(folder + "_") && !folder.empty() &&
                            is_one_of(file.extension().string(), {".mtx", ".txt"});
  return !is_companion && name != "_success" &&
         !is_one_of(suffix_of(name), {".md", ".html", ".pdf", ".json", ".xml", ".rels"});
}

std::vector<std::string> checked_input_files(const Comm& comm,
                                             const std::vector<std::string>& paths) {
  Strings found;
  comm.run_and_share_errors([&] {
    if (!comm.is_root()) return;
    for (const std::string& path : paths) {
      if (is_folder(path)) check_folder(path);
    }
    for (const std::string& file : input_files(paths)) found.push_back(file);
  });
  found = share_strings(comm, found);
  std::vector<std::string> files(found.size());
  for (std::size_t i = 0; i < files.size(); ++i) files[i] = found[i];
  return files;
}

}  // namespace io

std::vector<std::string> input_files(const std::vector<std::string>& paths) {
  std::vector<std::string> files;
  for (const std::string& path : paths) {
    std::error_code ignored;  // Reading the folder will tell.
    const auto more = io::is_folder(path) ? io::files_in(path, ignored) : std::vector{path};
    files.insert(files.end(), more.begin(), more.end());
  }
  return files;
}

}  // namespace brink
