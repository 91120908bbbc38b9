#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "brink/comm/traffic.hpp"
#include "brink/profile/events.hpp"
#include "profile/memory_gauge.hpp"
#include "profile/phase_tree.hpp"

namespace brink::detail {

/// What one rank has measured.
struct RankProfile {
  PhaseTree tree;
  std::vector<PhaseTotals> totals = std::vector<PhaseTotals>(1);  ///< By phase.
  std::vector<std::uint64_t> bytes_to;                            ///< By rank.
  std::vector<Span> spans;
  double seconds_between_phases = 0;  ///< Of communication outside every phase.
  bool phases_cut = false;
  bool spans_cut = false;
};

/// Follows one rank's regions and communication, in bounded memory.
class PhaseRecorder : public TrafficObserver {
 public:
  /// Past this many phases, the time of a new one stays with its parent.
  static constexpr std::size_t max_phases = 1024;

  /// If `narrowed`, whatever happens outside the regions that it is shown is left out.
  PhaseRecorder(const std::vector<int>& world_ranks, bool narrowed, std::size_t max_spans);

  void on_event(const events::Event& event);
  void begin(Activity activity) override;
  void end() override;
  void sent(int world_rank, std::uint64_t bytes) override;

  void open(std::string_view name, double time);
  void close(double time);

  bool recording() const { return !narrowed_ || !open_.empty(); }

  /// The time spent waiting for other ranks since `time`, as far as the latest waits go.
  double waited_since(double time) const;

  /// Closes whatever is open.
  RankProfile finish(double start, double end);

 private:
  struct Call {
    PhaseTree::Id phase;
    bool counted;
    double begin;
    double waited_before;
    double moved_before;
    std::uint64_t sent_before;
    std::optional<std::size_t> span;
  };
  struct Communication {
    Activity activity;
    double begin;
  };
  struct Wait {
    double begin = 0;
    double end = 0;
  };

  PhaseTree::Id current() const { return open_.empty() ? PhaseTree::root : open_.back().phase; }
  std::optional<std::size_t> start_span(PhaseTree::Id phase, double time);
  void note_device_use();

  std::unordered_map<int, int> rank_of_world_rank_;
  bool narrowed_;
  std::size_t max_spans_;
  RankProfile profile_;
  std::vector<Call> open_;
  MemoryGauge memory_;
  std::uint64_t device_bytes_ = 0;
  std::uint64_t sent_ = 0;
  std::optional<Communication> communication_;
  double waited_ = 0;
  double moved_ = 0;
  double last_close_ = 0;
  std::array<Wait, 64> latest_waits_;
  std::size_t waits_ = 0;
};

}  // namespace brink::detail
