#pragma once

#include <functional>
#include <string>
#include <utility>

#include "brink/profile/events.hpp"

namespace brink::events {

/// A test that sees events in order and may remember them. A copy has its own memory.
class Matcher {
 public:
  /// What is known before any event, so that the other types need no hook.
  struct Scope {
    Types possible = all_types();  ///< It may accept these.
    Types certain;                 ///< It accepts all of these.
    Types watched;                 ///< It must see these, to keep its state.
  };

  /// Accepts everything.
  Matcher();
  Matcher(std::function<bool(const Event&)> test, const Scope& scope)
      : test_(std::move(test)), scope_(scope) {}

  bool operator()(const Event& event) { return test_(event); }
  const Scope& scope() const { return scope_; }

 private:
  std::function<bool(const Event&)> test_;
  Scope scope_;
};

Matcher of_types(Types accepted);

template <class... T>
Matcher of_type() {
  return of_types(types<T...>());
}

Matcher named(std::string name);

/// Accepts events whose whole name fits an ECMAScript regular expression. Throws InputError if
/// `pattern` is not one.
Matcher name_matches(const std::string& pattern);

enum class RegionMode {
  inside,    ///< Everything between the opening push and the closing pop, but not those two.
  boundary,  ///< Those two alone.
};

/// Opens on a push that `opener` accepts, closes on the pop that balances it, and can open again.
Matcher region(Matcher opener, RegionMode mode = RegionMode::inside);

// Matchers have state, so these show every event to both operands.
Matcher operator&&(Matcher left, Matcher right);
Matcher operator||(Matcher left, Matcher right);
Matcher operator!(Matcher operand);

}  // namespace brink::events
