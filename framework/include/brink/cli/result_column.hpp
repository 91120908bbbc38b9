#pragma once

#include <functional>
#include <limits>
#include <string>
#include <type_traits>
#include <vector>

#include "brink/graph/export.hpp"
#include "brink/io/table_writer.hpp"

namespace brink {

/// A vertex array as a column of the output. The cell is empty for `no_vertex`, an infinite real
/// and the largest value of an unsigned type.
struct ResultColumn {
  template <class T>
  ResultColumn(const std::string& name, const VertexArray<T>& array)
      : make([name, array](const Export& exported) {
          return Column{name, cells(exported, array)};
        }) {}

  /// For vertices that are given by their numbers, as `least_parents` gives them.
  static ResultColumn of_numbers(const std::string& name, const VertexArray<VertexNumber>& array) {
    ResultColumn column(Column{});
    column.make = [name, array](const Export& exported) {
      return Column{name, Vertices{exported.values(array)}};
    };
    return column;
  }

  /// For cells that are already in the order of the Export.
  explicit ResultColumn(Column column)
      : make([kept = std::move(column)](const Export&) { return kept; }) {}

  std::function<Column(const Export&)> make;

 private:
  template <class T>
  static auto cells(const Export& exported, const VertexArray<T>& array) {
    if constexpr (std::is_same_v<T, GlobalVertex>) {
      return Vertices{exported.vertex_numbers(array)};
    } else if constexpr (std::is_unsigned_v<T> && !std::is_same_v<T, bool>) {
      const std::vector<T> values = exported.values(array);
      Integers wide{{values.begin(), values.end()}};
      std::ranges::replace(wide.values, std::numeric_limits<T>::max(), ~std::uint64_t{0});
      return wide;
    } else if constexpr (std::is_integral_v<T> && std::is_signed_v<T>) {
      const std::vector<T> values = exported.values(array);
      return SignedIntegers{{values.begin(), values.end()}};
    } else {
      static_assert(std::is_arithmetic_v<T>, "a column holds numbers or GlobalVertex");
      const std::vector<T> values = exported.values(array);
      return Reals{{values.begin(), values.end()}};
    }
  }
};

using ResultColumns = std::vector<ResultColumn>;

}  // namespace brink
