#pragma once

namespace brink {

/// What is known of all the input's weights.
struct WeightSummary {
  bool non_negative = true;  ///< And finite.
  bool whole = true;
  bool single_precision = true;
  double typical = 1;  ///< The geometric mean of a sample of the positive ones.
};

}  // namespace brink
