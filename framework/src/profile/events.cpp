#include "brink/profile/events.hpp"

namespace brink::events {

std::string_view name_of(const Event& event) {
  return std::visit(
      [](const auto& typed) -> std::string_view {
        if constexpr (requires { typed.name; }) {
          return typed.name;
        } else {
          return {};
        }
      },
      event);
}

}  // namespace brink::events
