// The profile for programs: as plain JSON, as a Chrome trace, and as the data of the report page.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <nlohmann/json.hpp>

#include "profile/texts.hpp"
#include "report_page.hpp"

namespace brink::detail {
namespace {

using Json = nlohmann::ordered_json;

/// Names come from users' files, and need not be valid UTF-8.
std::string dumped(const Json& json, int indent = -1) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

Json json_of(const PhaseSummary& phase) {
  Json seconds = Json::array();
  Json waits = Json::array();
  for (const PhaseTotals& rank : phase.by_rank) {
    seconds.push_back(rank.seconds);
    waits.push_back(rank.wait_seconds);
  }
  return {{"name", phase.path},
          {"depth", phase.depth},
          {"calls", phase.calls},
          {"min_seconds", phase.min_seconds},
          {"mean_seconds", phase.mean_seconds},
          {"max_seconds", phase.max_seconds},
          {"slowest_rank", phase.slowest_rank},
          {"bytes_sent", phase.bytes_sent},
          {"mean_wait_seconds", phase.mean_wait_seconds},
          {"mean_move_seconds", phase.mean_move_seconds},
          {"peak_bytes", phase.peak_bytes},
          {"peak_device_bytes", phase.peak_device_bytes},
          {"seconds_by_rank", seconds},
          {"wait_seconds_by_rank", waits}};
}

Json json_of(const LevelSummary& level) {
  return {{"level", level.first},
          {"last_level", level.last},
          {"steps", level.steps},
          {"direction", level.direction()},
          {"frontier", level.frontier},
          {"edges", level.edges},
          {"bytes_sent", level.bytes},
          {"seconds", level.seconds},
          {"slowest_rank", level.slowest_rank}};
}

template <class T>
Json json_of(const std::vector<T>& items) {
  Json list = Json::array();
  for (const T& item : items) list.push_back(json_of(item));
  return list;
}

Json json_of(const ProfileSummary& summary) {
  return {{"ranks", summary.ranks},
          {"wall_seconds", summary.wall_seconds},
          {"covered_share", summary.covered_share},
          {"phases", json_of(summary.phases)},
          {"levels", json_of(summary.levels)},
          {"traffic",
           {{"ranks_per_cell", summary.traffic.ranks_per_cell}, {"bytes", summary.traffic.bytes}}},
          {"notes", summary.notes}};
}

/// Bins the depths, so that a path of millions of vertices still makes a small page.
Json depth_bins(const std::vector<std::uint64_t>& histogram) {
  const std::size_t width = histogram.size() / LevelTable::max_rows + 1;
  std::vector<std::uint64_t> bins((histogram.size() + width - 1) / width);
  for (std::size_t depth = 0; depth < histogram.size(); ++depth) {
    bins[depth / width] += histogram[depth];
  }
  return {{"width", width}, {"count", histogram.size()}, {"vertices", bins}};
}

}  // namespace

std::string json_text(const ProfileSummary& summary) { return dumped(json_of(summary), 1) + '\n'; }

std::string trace_text(const ProfileSummary& summary) {
  // A million events are written one by one: as a Json tree they would take a gigabyte.
  std::string text =
      fmt::format(R"({{"otherData":{{"cut":{}}},"traceEvents":[)", summary.spans_cut);
  const auto out = std::back_inserter(text);
  for (int rank = 0; rank < summary.ranks; ++rank) {
    fmt::format_to(
        out,
        R"({0}{{"ph":"M","name":"thread_name","pid":0,"tid":{1},"args":{{"name":"rank {2}"}}}})",
        rank == 0 ? "\n" : ",\n", rank + 1, rank);
  }
  std::vector<std::string> names(summary.tree.size());
  for (PhaseTree::Id id = 0; id < names.size(); ++id) names[id] = dumped(summary.tree.name(id));
  const auto earliest = std::ranges::min_element(summary.spans, {}, &Span::begin);
  // Rounding both ends to nanoseconds first keeps every span inside its parent.
  const auto microseconds = [&](double time) {
    return std::round((time - earliest->begin) * 1e9) / 1e3;
  };
  const auto name_of = [&](const Span& span) -> std::string_view {
    if (span.is_phase()) return names[span.phase];
    return span.phase == Span::wait ? R"("wait")" : R"("move")";
  };
  for (const Span& span : summary.spans) {
    fmt::format_to(out, R"({}{{"ph":"X","name":{},"pid":0,"tid":{},"ts":{:.3f},"dur":{:.3f}}})",
                   ",\n", name_of(span), span.rank + 1, microseconds(span.begin),
                   microseconds(span.end) - microseconds(span.begin));
  }
  return text + "\n]}\n";
}

std::string report_text(const ProfileSummary& summary, const RunDescription& run) {
  Json data = json_of(summary);
  data["title"] = run.title;
  data["settings"] = Json::array();
  for (const auto& [name, value] : run.settings) {
    data["settings"].push_back(Json::array({name, value}));
  }
  data["depths"] = depth_bins(run.depth_histogram);

  // With no '<' in the data, no name can end the script element that holds it.
  std::string escaped;
  for (const char c : dumped(data)) escaped += c == '<' ? "\\u003c" : std::string(1, c);
  constexpr std::string_view slot = "PROFILE_DATA";
  std::string page(report_page);
  return page.replace(page.find(slot), slot.size(), escaped);
}

}  // namespace brink::detail
