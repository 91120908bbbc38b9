#pragma once

#include <algorithm>
#include <cmath>
#include <numeric>
#include <string>
#include <vector>

#include "brink/cli/record.hpp"

namespace brink::app {

/// Sets KERNEL_min_QUANTITY and the other quartiles, interpolated as in the specification.
inline void set_quartiles(Record& record, const std::string& kernel, const std::string& quantity,
                          std::vector<double> values) {
  std::ranges::sort(values);
  const auto count = static_cast<double>(values.size());
  double share = 0;
  for (const char* name : {"_min_", "_firstquartile_", "_median_", "_thirdquartile_", "_max_"}) {
    const double place = std::clamp(share * count - 0.5, 0.0, count - 1);
    const auto low = static_cast<std::size_t>(place);
    record.set(std::string(kernel).append(name).append(quantity),
               std::lerp(values[low], values[std::min(low + 1, values.size() - 1)],
                         place - std::floor(place)));
    share += 0.25;
  }
}

struct Spread {
  double mean;
  double squared_deviations;
  double degrees_of_freedom;

  explicit Spread(const std::vector<double>& values)
      : mean(std::reduce(values.begin(), values.end()) / static_cast<double>(values.size())),
        squared_deviations(0),
        degrees_of_freedom(std::max(static_cast<double>(values.size()) - 1, 1.0)) {
    for (const double value : values) squared_deviations += (value - mean) * (value - mean);
  }
};

/// Sets all the fields that Graph500 asks of one kernel.
inline void set_statistics(Record& record, const std::string& kernel,
                           const std::vector<double>& seconds, const std::vector<double>& edges) {
  for (const auto& [quantity, values] : {std::pair("time", seconds), std::pair("nedge", edges)}) {
    const Spread spread(values);
    set_quartiles(record, kernel, quantity, values);
    record.set(kernel + "_mean_" + quantity, spread.mean)
        .set(kernel + "_stddev_" + quantity,
             std::sqrt(spread.squared_deviations / spread.degrees_of_freedom));
  }
  std::vector<double> rates;
  std::vector<double> paces;
  for (std::size_t i = 0; i < seconds.size(); ++i) {
    rates.push_back(edges[i] / seconds[i]);
    paces.push_back(seconds[i] / edges[i]);
  }
  const Spread pace(paces);
  set_quartiles(record, kernel, "TEPS", rates);
  record.set(kernel + "_harmonic_mean_TEPS", 1 / pace.mean)
      .set(kernel + "_harmonic_stddev_TEPS",
           std::sqrt(pace.squared_deviations) / pace.degrees_of_freedom / (pace.mean * pace.mean));
}

/// The specification wants the fields of a kernel that was not run, as zeros.
inline void set_skipped(Record& record, const std::string& kernel) {
  Record names;
  set_statistics(names, kernel, {1}, {1});
  for (const auto& field : names.fields) record.set(field.first, 0.0);
}

}  // namespace brink::app
