#include "io/write/paths.hpp"

#include "io/refuse.hpp"
#include "io/string_utils.hpp"

namespace brink::io {
namespace {

/// Suffixes that tell another program which format to expect, each between spaces.
constexpr std::string_view format_suffixes =
    " .csv .tsv .tab .json .jsonl .ndjson .html .htm .xml .yaml .yml .toml .md .tex"
    " .parquet .pq .feather .arrow .ipc .orc .avro .msgpack .pb .pftrace"
    " .xlsx .xls .xlsm .xlsb .ods .numbers .docx .pdf .png .jpg .jpeg .svg"
    " .h5 .hdf .hdf5 .nc .zarr .npy .npz .mat .pkl .pickle .pt .rds .rda .rdata .dta .sav .sas7bdat"
    " .db .sqlite .sqlite3 .duckdb .sql .zip .tar .tgz .7z .rar .lz4 .lzma .zstd .br"
    " .graphml .gexf .gml .dot .gv .gpickle .mtx .graph .metis .gr .dimacs .sg .wsg .brink ";

}  // namespace

std::optional<struct stat> status_of(const std::string& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0) return std::nullopt;
  return status;
}

std::filesystem::path past_links(std::filesystem::path path) {
  constexpr int most_links = 40;  // As in Linux.
  std::error_code no_link;
  for (int hops = 0; hops < most_links && std::filesystem::is_symlink(path, no_link); ++hops) {
    path = path.parent_path() / std::filesystem::read_symlink(path, no_link);
  }
  return path;
}

std::filesystem::path folder_of(const std::filesystem::path& path) {
  return path.has_parent_path() ? path.parent_path() : ".";
}

bool is_stream(const std::string& path) {
  // A descriptor that the shell has opened on a file must stay on that file.
  if (names_standard_output(path) || path == "/dev/stderr" || path.starts_with("/dev/fd/") ||
      path.starts_with("/proc/")) {
    return true;
  }
  const auto status = status_of(path);
  return status && !S_ISREG(status->st_mode);
}

void refuse_misleading_name(const std::string& path,
                            std::initializer_list<std::string_view> own_suffixes,
                            std::string_view advice) {
  refuse_compressed_name(path);
  const std::string suffix = suffix_of(path);
  if (format_suffixes.find(" " + suffix + " ") == std::string_view::npos) return;
  if (is_one_of(suffix, own_suffixes)) return;
  refuse(path, "Brink does not write this output as {}: {}", suffix, advice);
}

}  // namespace brink::io
