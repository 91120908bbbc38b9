#include "brink/profile/listeners.hpp"

#include <algorithm>

#include "profile/hooks.hpp"

namespace brink::events {
namespace {

std::vector<Attachment*> attached;
bool delivering = false;

}  // namespace

Attachment::Attachment(Matcher matcher, Listener listener)
    : matcher_(std::move(matcher)), listener_(std::move(listener)) {
  attached.push_back(this);
  update_hooks();
}

Attachment::~Attachment() {
  std::erase(attached, this);
  update_hooks();
}

void Attachment::update_hooks() {
  Types needed;
  for (const Attachment* each : attached) {
    needed |= each->matcher_.scope().possible | each->matcher_.scope().watched;
  }
  detail::hook_events(needed, deliver);
}

void Attachment::deliver(const Event& event) {
  if (std::exchange(delivering, true)) return;
  for (Attachment* each : attached) {
    if (each->matcher_(event)) each->listener_(event);
  }
  delivering = false;
}

std::uint64_t Counter::count(Types of) const {
  std::uint64_t total = 0;
  for (std::size_t type = 0; type < of.size(); ++type) total += of[type] ? counts_[type] : 0;
  return total;
}

void Timer::operator()(const Event& event) {
  static const Types opening =
      types<PushRegion, BeginFor, BeginReduce, BeginScan, BeginFence, BeginDeepCopy>();
  const auto now = std::chrono::steady_clock::now();
  if (opening[event.index()]) {
    // In Event, each closing type follows its opening type.
    open_.push_back({event.index() + 1, std::string(name_of(event)), now});
    return;
  }
  const auto latest = std::find_if(open_.rbegin(), open_.rend(), [&](const Open& open) {
    return open.closing_type == event.index();
  });
  if (latest == open_.rend()) return;
  Total& total = totals_[latest->name];
  ++total.calls;
  total.seconds += std::chrono::duration<double>(now - latest->since).count();
  open_.erase(std::next(latest).base());
}

}  // namespace brink::events
