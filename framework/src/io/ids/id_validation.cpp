#include "io/ids/id_validation.hpp"

#include <cmath>

#include "io/refuse.hpp"
#include "io/string_utils.hpp"

namespace brink::io {
namespace {

/// Such as `1,001`, `1.001` or `1 001`.
bool has_thousands(std::string_view name) {
  const std::size_t lead = name.size() % 4;
  if (name.size() < 5 || lead == 0 || std::string_view(",. '").find(name[lead]) == name.npos)
    return false;
  for (std::size_t i = 0; i < name.size(); ++i) {
    if (i % 4 == lead ? name[i] != name[lead] : !is_digit(name[i])) return false;
  }
  return true;
}

bool is_whole(std::string_view name) {
  const auto value = to_real(name);
  return (value && std::isfinite(*value) && *value == std::floor(*value)) || has_thousands(name);
}

bool is_formatted(std::string_view name) {
  return name.find_first_of(".+", 1) != name.npos || has_thousands(name);
}

/// A missing value, a row of totals, or a number with a no-break space or full-width digits.
bool is_stray(std::string_view name) {
  const bool is_wide_digit =
      name.size() >= 3 && name.substr(0, 3) >= "\uFF10" && name.substr(0, 3) <= "\uFF19";
  return is_missing_value(name) ||
         is_one_of(lower_case(name),
                   {"nan", "inf", "na", "n/a", "null", "none", "-", "?", "total", "sum"}) ||
         is_wide_digit || name.starts_with("\u00A0") || name.ends_with("\u00A0");
}

/// The least name that passes the test, so that it is the same at any rank count. Empty if none.
template <class Test>
std::string least_passing(const Comm& comm, std::span<const KeyedBlocks> parts, Test test) {
  Strings least;
  const auto offer = [&](const Strings& names) {
    for (std::size_t i = 0; i < names.size(); ++i) {
      if (!test(names[i]) || (least.size() > 0 && least[0] < names[i])) continue;
      least.clear();
      least.push_back(names[i]);
    }
  };
  for (const KeyedBlocks& part : parts) offer(part.keys);
  offer(share_strings(comm, least));
  return least.size() == 0 ? "" : std::string(least[0]);
}

}  // namespace

void refuse_damaged_numbers(const Comm& comm, std::span<const KeyedBlocks> names,
                            const IdOrigin& origin) {
  if (!all_pass(comm, names,
                [](std::string_view name) { return is_whole(name) || is_stray(name); }) ||
      all_pass(comm, names, is_stray)) {
    return;
  }
  // The first name is nearly always the damaged one, and only its line is known.
  const auto example = [&](auto test) {
    return !origin.first_name.empty() && test(origin.first_name)
               ? std::pair(origin.first_name, origin.first_name_place)
               : std::pair(least_passing(comm, names, test), origin.input);
  };
  if (const auto [stray, place] = example(is_stray); !stray.empty()) {
    refuse(place, "the ids are numbers, but one is {}: mend or remove its rows", shown(stray));
  }
  // A data frame turns one column into `2.0`, or `1e+05`, and leaves the other. Read as names,
  // that would quietly split each vertex in two.
  const auto [formatted, place] = example(is_formatted);
  if (!formatted.empty() && !all_pass(comm, names, is_formatted)) {
    refuse(place, "some ids are plain integers and some are written like {}: save them all one way",
           shown(formatted));
  }
}

}  // namespace brink::io
