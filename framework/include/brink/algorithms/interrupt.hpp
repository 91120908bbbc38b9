#pragma once

#include <functional>

#include "brink/comm/comm.hpp"

namespace brink {

/// Asked between the steps of a long call, on every rank. True from any rank abandons the call,
/// which then throws Interrupted on all.
using StopRequested = std::function<bool()>;

class Interrupted : public Error {
 public:
  Interrupted() : Error("the work was interrupted") {}
};

namespace detail {

/// Turns a StopRequested into the answers of a step hook, and then into an Interrupted.
class Interruption {
 public:
  explicit Interruption(const StopRequested& requested) : requested_(requested) {}

  /// Asks on this rank alone.
  bool may_go_on() {
    heard_ = heard_ || (requested_ && requested_());
    return !heard_;
  }

  /// Collective.
  void throw_if_requested(const Comm& comm) {
    if (requested_ && comm.any(!may_go_on())) throw Interrupted();
  }

 private:
  const StopRequested& requested_;
  bool heard_ = false;
};

}  // namespace detail
}  // namespace brink
