#pragma once

#include <chrono>
#include <functional>
#include <string>
#include <vector>

#include "brink/cli/job.hpp"
#include "checkpoint.hpp"

namespace brink::app {

struct CheckpointOptions {
  std::string path;
  bool resume = false;
  double interval = 60;

  std::vector<Option> declared();
};

/// A command that works through many sources, and saves its finished work as it goes: now and then,
/// at SIGUSR1, and at SIGTERM, after which it stops. With no sources given, all vertices are.
class LongJob {
 public:
  LongJob(Job& job, const std::string& command, const CheckpointOptions& options);

  const Graph& graph() const { return graph_; }
  /// How many vertices each source stands for.
  double sampling_factor() const;

  /// `width` values for each of this rank's exported vertices: as they were saved, or `initial`.
  std::vector<double> restore(std::size_t width, double initial);

  /// Gives `work` the remaining sources, up to `batch_size` at a time. `state` returns the values
  /// to save. Returns the seconds that it took.
  double run(std::size_t batch_size, const std::function<void(std::span<const GlobalVertex>)>& work,
             const std::function<std::vector<double>()>& state);

  /// Puts the output in place, and only then removes the checkpoint.
  void finish();

 private:
  std::vector<GlobalVertex> next_batch(std::size_t size);

  Job& job_;
  CheckpointOptions options_;
  bool resuming_;
  const Graph& graph_;
  std::optional<Sample> chosen_;
  CheckpointHeader header_{};
  std::uint64_t total_ = 0;  // Sources, or vertex numbers if all are sources.
};

}  // namespace brink::app
