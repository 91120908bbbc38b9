#pragma once

// The checkpoint file, whose format is in docs/commands.md. All is collective.

#include <cstdint>
#include <span>
#include <string>

#include "brink/io/output_file.hpp"

namespace brink::app {

struct CheckpointHeader {
  std::uint64_t graph;  ///< Its fingerprint.
  std::uint64_t task;   ///< A hash of the command and its sources.
  std::uint64_t done;
};

bool checkpoint_exists(const Comm& comm, const std::string& path);

/// Saves the ranks' values end to end.
void write_checkpoint(const Comm& comm, OutputFile& file, const CheckpointHeader& header,
                      std::span<const double> values);

/// Fills the ranks' values, which may be split differently now, and returns how much was done.
/// Refuses a file that is damaged or is for another graph or task than `expected`.
std::uint64_t read_checkpoint(const Comm& comm, const std::string& path,
                              const CheckpointHeader& expected, std::span<double> values);

void remove_checkpoint(const Comm& comm, const std::string& path);

}  // namespace brink::app
