#include "checkpoint.hpp"

#include <algorithm>
#include <bit>
#include <filesystem>
#include <fstream>

#include "brink/comm/detail/rank_buckets.hpp"
#include "brink/primitives/detail/arithmetic.hpp"

namespace brink::app {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::uint64_t signature = 0x504b434b4e495242;  // "BRINKCKP"
constexpr std::uint64_t current_version = 1;

struct Preamble {
  std::uint64_t signature;
  std::uint64_t version;
  CheckpointHeader header;
  std::uint64_t checksum;
};

/// A sum over the positions, so that it does not matter how the ranks split them.
std::uint64_t checksum(const Comm& comm, std::uint64_t done, std::span<const double> values) {
  std::uint64_t position = comm.sum_before(values.size());
  std::uint64_t sum = 0;
  for (const double value : values)
    sum += detail::scramble(detail::scramble(position++) ^ std::bit_cast<std::uint64_t>(value));
  return comm.sum(sum) + detail::scramble(done);
}

}  // namespace

bool checkpoint_exists(const Comm& comm, const std::string& path) {
  std::error_code ignored;
  return comm.any(comm.is_root() && std::filesystem::exists(path, ignored));
}

void write_checkpoint(const Comm& comm, OutputFile& file, const CheckpointHeader& header,
                      std::span<const double> values) {
  const Preamble preamble{signature, current_version, header, checksum(comm, header.done, values)};
  file.append({reinterpret_cast<const char*>(&preamble), comm.is_root() ? sizeof(preamble) : 0});
  file.append({reinterpret_cast<const char*>(values.data()), values.size_bytes()});
  file.commit();
}

std::uint64_t read_checkpoint(const Comm& comm, const std::string& path,
                              const CheckpointHeader& expected, std::span<double> values) {
  const auto require = [&](bool holds, const std::string& complaint) {
    if (!holds) throw InputError(path + " " + complaint);
  };
  // Rank 0 alone reads: other hosts may not see the file, or see an older one in their caches.
  std::ifstream file;
  Preamble preamble{};
  comm.run_and_share_errors([&] {
    if (!comm.is_root()) return;
    file.open(path, std::ios::binary);
    require(file.is_open(), "cannot be read");
    file.read(reinterpret_cast<char*>(&preamble), sizeof(preamble));
    require(file && preamble.signature == signature, "is not a checkpoint");
    require(preamble.version == current_version, "is from a later release of Brink");
    require(preamble.header.graph == expected.graph, "is a checkpoint of another graph");
    require(preamble.header.task == expected.task,
            "is a checkpoint of another command or other sources");
  });
  comm.broadcast(preamble);
  const std::vector<std::uint64_t> counts = comm.gather_all<std::uint64_t>(values.size());
  for (int owner = 0; owner < comm.size(); ++owner) {
    std::vector<double> share;
    comm.run_and_share_errors([&] {
      if (!comm.is_root()) return;
      share.resize(counts[owner]);
      file.read(reinterpret_cast<char*>(share.data()),
                static_cast<std::streamsize>(share.size() * sizeof(double)));
      require(!file.fail(), "is cut short");
    });
    const detail::RankBuckets<double> own = detail::all_to_all<double>(comm, [&](int rank) {
      return std::span<const double>(share).first(rank == owner ? share.size() : 0);
    });
    std::ranges::copy(own.items, values.begin());
  }
  if (checksum(comm, preamble.header.done, values) != preamble.checksum) {
    throw InputError(path + " is damaged: its checksum is wrong");
  }
  return preamble.header.done;
}

void remove_checkpoint(const Comm& comm, const std::string& path) {
  std::error_code ignored;
  if (comm.is_root() && std::filesystem::is_regular_file(path, ignored))
    std::filesystem::remove(path, ignored);
}

}  // namespace brink::app
