#include "brink/profile/matchers.hpp"

#include <fmt/format.h>

#include <map>
#include <regex>

#include "brink/comm/error.hpp"

namespace brink::events {
namespace {

Matcher by_name(std::function<bool(std::string_view)> accepts) {
  const auto test = [accepts = std::move(accepts)](const Event& event) {
    return !std::holds_alternative<PopRegion>(event) && accepts(name_of(event));
  };
  return {test, {~types<PopRegion>(), {}, {}}};
}

/// A regular expression that remembers its answers, since a run repeats a few names very often.
class NamePattern {
 public:
  explicit NamePattern(const std::string& pattern) {
    try {
      regex_ = pattern;
    } catch (const std::regex_error& error) {
      throw InputError(fmt::format("'{}' is not a regular expression: {}", pattern, error.what()));
    }
  }

  bool operator()(std::string_view name) {
    if (const auto known = answers_.find(name); known != answers_.end()) return known->second;
    const bool fits = std::regex_match(name.begin(), name.end(), regex_);
    if (answers_.size() < max_answers) answers_.emplace(name, fits);
    return fits;
  }

 private:
  static constexpr std::size_t max_answers = 1024;

  std::regex regex_;
  std::map<std::string, bool, std::less<>> answers_;
};

class RegionTest {
 public:
  RegionTest(Matcher opener, RegionMode mode) : opener_(std::move(opener)), mode_(mode) {}

  bool operator()(const Event& event) {
    const bool opens = opener_(event);
    const bool was_open = depth_ > 0;
    if (std::holds_alternative<PushRegion>(event) && (was_open || opens)) ++depth_;
    if (std::holds_alternative<PopRegion>(event) && was_open) --depth_;
    const bool is_open = depth_ > 0;
    return mode_ == RegionMode::inside ? was_open && is_open : was_open != is_open;
  }

 private:
  Matcher opener_;
  RegionMode mode_;
  std::size_t depth_ = 0;
};

/// `join` is a bitwise operator, which serves answers and sets of types alike and skips nothing.
template <class Join>
Matcher joined(Matcher left, Matcher right, Join join) {
  const Matcher::Scope scope{join(left.scope().possible, right.scope().possible),
                             join(left.scope().certain, right.scope().certain),
                             left.scope().watched | right.scope().watched};
  return {[left = std::move(left), right = std::move(right), join](const Event& event) mutable {
            return join(left(event), right(event)) != 0;
          },
          scope};
}

}  // namespace

Matcher::Matcher() : Matcher(of_types(all_types())) {}

Matcher of_types(Types accepted) {
  return {[accepted](const Event& event) { return accepted[event.index()]; },
          {accepted, accepted, {}}};
}

Matcher named(std::string name) {
  return by_name([name = std::move(name)](std::string_view other) { return other == name; });
}

Matcher name_matches(const std::string& pattern) { return by_name(NamePattern(pattern)); }

Matcher region(Matcher opener, RegionMode mode) {
  const Types boundaries = types<PushRegion, PopRegion>();
  const Matcher::Scope scope{mode == RegionMode::inside ? all_types() : boundaries,
                             {},
                             boundaries | opener.scope().watched};
  return {RegionTest(std::move(opener), mode), scope};
}

Matcher operator&&(Matcher left, Matcher right) {
  return joined(std::move(left), std::move(right), std::bit_and());
}

Matcher operator||(Matcher left, Matcher right) {
  return joined(std::move(left), std::move(right), std::bit_or());
}

Matcher operator!(Matcher operand) {
  const Matcher::Scope scope = operand.scope();
  return {std::not_fn(std::move(operand)), {~scope.certain, ~scope.possible, scope.watched}};
}

}  // namespace brink::events
