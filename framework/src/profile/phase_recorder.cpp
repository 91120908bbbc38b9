#include "profile/phase_recorder.hpp"

#include <algorithm>
#include <utility>

#include "profile/clock.hpp"

namespace brink::detail {
namespace {

/// A shorter call cannot touch much memory, and a sample would add noticeably to it.
constexpr double seconds_worth_a_sample = 1e-3;

std::uint64_t device_bytes_of(const events::Memory& memory) {
  return memory.space.find("Host") == std::string::npos ? memory.bytes : 0;
}

void raise(std::uint64_t& peak, std::uint64_t value) { peak = std::max(peak, value); }

}  // namespace

PhaseRecorder::PhaseRecorder(const std::vector<int>& world_ranks, bool narrowed,
                             std::size_t max_spans)
    : narrowed_(narrowed), max_spans_(max_spans) {
  profile_.bytes_to.resize(world_ranks.size());
  for (std::size_t rank = 0; rank < world_ranks.size(); ++rank) {
    rank_of_world_rank_[world_ranks[rank]] = static_cast<int>(rank);
  }
}

void PhaseRecorder::on_event(const events::Event& event) {
  if (const auto* push = std::get_if<events::PushRegion>(&event)) {
    open(push->name, seconds_now());
  } else if (std::holds_alternative<events::PopRegion>(event)) {
    close(seconds_now());
  } else if (const auto* allocation = std::get_if<events::Allocate>(&event)) {
    device_bytes_ += device_bytes_of(*allocation);
    note_device_use();
  } else if (const auto* release = std::get_if<events::Release>(&event)) {
    device_bytes_ -= std::min(device_bytes_, device_bytes_of(*release));
  }
}

void PhaseRecorder::begin(Activity activity) {
  if (recording()) communication_ = {activity, seconds_now()};
}

void PhaseRecorder::end() {
  if (!communication_) return;
  const auto [activity, begin] = *std::exchange(communication_, std::nullopt);
  const double now = seconds_now();
  const bool waited = activity == Activity::wait;
  (waited ? waited_ : moved_) += now - begin;
  if (waited) latest_waits_[waits_++ % latest_waits_.size()] = {begin, now};
  if (open_.empty()) profile_.seconds_between_phases += now - begin;
  if (const auto span = start_span(waited ? Span::wait : Span::move, begin)) {
    profile_.spans[*span].end = now;
  }
}

void PhaseRecorder::sent(int world_rank, std::uint64_t bytes) {
  if (!recording()) return;
  sent_ += bytes;
  // A graph on a larger communicator than the Profiler's has peers outside the matrix.
  const auto peer = rank_of_world_rank_.find(world_rank);
  if (peer != rank_of_world_rank_.end()) profile_.bytes_to[peer->second] += bytes;
}

void PhaseRecorder::open(std::string_view name, double time) {
  // A peak that was set between the profiled regions belongs to none of them.
  if (!recording() && time - last_close_ > seconds_worth_a_sample) memory_.sample();

  PhaseTree& tree = profile_.tree;
  const PhaseTree::Id phase =
      tree.size() < max_phases ? tree.find_or_add(current(), name) : tree.find(current(), name);
  const bool counted = phase != PhaseTree::root && (open_.empty() || open_.back().counted);
  profile_.phases_cut |= !counted;
  profile_.totals.resize(tree.size());
  open_.push_back({counted ? phase : current(), counted, time, waited_, moved_, sent_,
                   counted ? start_span(phase, time) : std::nullopt});
  note_device_use();
}

void PhaseRecorder::close(double time) {
  if (open_.empty()) return;
  const Call call = open_.back();
  open_.pop_back();
  last_close_ = time;
  const double seconds = time - call.begin;
  if (call.span) profile_.spans[*call.span].end = time;
  if (!call.counted) return;

  PhaseTotals& totals = profile_.totals[call.phase];
  totals.seconds += seconds;
  totals.wait_seconds += waited_ - call.waited_before;
  totals.move_seconds += moved_ - call.moved_before;
  totals.bytes_sent += sent_ - call.sent_before;
  if (totals.calls++ == 0 || seconds > seconds_worth_a_sample) {
    raise(totals.peak_bytes, memory_.sample());
  }
}

double PhaseRecorder::waited_since(double time) const {
  double seconds = 0;
  for (std::size_t back = 1; back <= std::min(waits_, latest_waits_.size()); ++back) {
    const Wait& wait = latest_waits_[(waits_ - back) % latest_waits_.size()];
    if (wait.end < time) break;
    seconds += wait.end - std::max(wait.begin, time);
  }
  return seconds;
}

RankProfile PhaseRecorder::finish(double start, double end) {
  while (!open_.empty()) close(end);
  profile_.totals[PhaseTree::root] = {1, end - start, waited_, moved_, sent_, 0, 0};
  for (PhaseTree::Id phase = profile_.tree.size() - 1; phase != PhaseTree::root; --phase) {
    PhaseTotals& parent = profile_.totals[profile_.tree.parent(phase)];
    raise(parent.peak_bytes, profile_.totals[phase].peak_bytes);
    raise(parent.peak_device_bytes, profile_.totals[phase].peak_device_bytes);
  }
  return std::move(profile_);
}

std::optional<std::size_t> PhaseRecorder::start_span(PhaseTree::Id phase, double time) {
  // The last tenth is kept for top-level phases, so that a cut trace still shows the whole run.
  const bool top_level = open_.empty() && Span{phase}.is_phase();
  const std::size_t limit = top_level ? max_spans_ : max_spans_ - max_spans_ / 10;
  if (profile_.spans.size() >= limit) {
    profile_.spans_cut = max_spans_ > 0;
    return std::nullopt;
  }
  profile_.spans.push_back({phase, 0, time, time});
  return profile_.spans.size() - 1;
}

void PhaseRecorder::note_device_use() {
  raise(profile_.totals[current()].peak_device_bytes, device_bytes_);
}

}  // namespace brink::detail
