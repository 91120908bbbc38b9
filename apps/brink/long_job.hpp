#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "brink/algorithms/interrupt.hpp"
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
/// at SIGUSR1, and at SIGTERM or SIGINT, after which it stops. With no sources given, all
/// vertices are.
class LongJob {
 public:
  /// Does a batch of sources, or if it is interrupted leaves the results as they were.
  using Work = std::function<void(std::span<const GlobalVertex>, const StopRequested&)>;
  using State = std::function<std::vector<double>()>;

  /// Each source counts as `cost` searches, for `Job::expect_searches`.
  LongJob(Job& job, const std::string& command, const CheckpointOptions& options, double cost);

  const Graph& graph() const { return graph_; }
  std::uint64_t source_count() const;
  /// How many vertices each source stands for.
  double sampling_factor() const;

  /// `width` values for each of this rank's exported vertices: as they were saved, or `initial`.
  std::vector<double> restore(std::size_t width, double initial);

  /// Gives `work` the remaining sources, up to `batch_size` at a time. `state` returns the values
  /// to save. Returns the seconds that it took.
  double run(std::size_t batch_size, const Work& work, const State& state);

  /// Puts the output in place, and only then removes the checkpoint.
  void finish();

 private:
  /// Takes sources from the place `next` on, and advances it.
  std::vector<GlobalVertex> take_batch(std::size_t size, std::uint64_t& next) const;
  /// "3 of 8", in sources.
  std::string progress();
  /// Returns what to tell the user.
  std::string save(const State& state);

  Job& job_;
  CheckpointOptions options_;
  std::optional<OutputFile> checkpoint_;
  bool resuming_;
  const Graph& graph_;
  std::optional<Sample> chosen_;
  CheckpointHeader header_{};
  std::uint64_t total_ = 0;  // Sources, or vertex numbers if all are sources.
};

}  // namespace brink::app
