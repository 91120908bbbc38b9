#pragma once

// Allocation, loops and copies in the execution space.

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "brink/primitives/detail/backend.hpp"

namespace brink::detail {

// Each copy follows all earlier work, and is complete when it returns.
void copy_to_host(void* to, const void* from, std::size_t bytes);
void copy_to_device(void* to, const void* from, std::size_t bytes);
void copy_on_device(void* to, const void* from, std::size_t bytes);

void prefer_huge_pages(void* data, std::size_t bytes);

/// An array whose elements have no value yet. On a CPU, untouched pages take no memory.
template <class T>
Array<T> allocate(const std::string& label, std::size_t size) {
  Array<T> array(Kokkos::view_alloc(Kokkos::WithoutInitializing, label), size);
  if constexpr (cpu_backend) prefer_huge_pages(array.data(), size * sizeof(T));
  return array;
}

/// Makes `array` hold at least `size` elements. It may lose their values.
template <class T>
void grow(Array<T>& array, const char* label, std::size_t size) {
  if (array.size() >= size) return;
  array = Array<T>();
  array = allocate<T>(label, size);
}

using IndexRange = Kokkos::RangePolicy<ExecutionSpace, Kokkos::IndexType<std::uint64_t>>;

template <class Body>
void for_each_index(const std::string& label, std::uint64_t count, const Body& body) {
  Kokkos::parallel_for(label, IndexRange(0, count), body);
}

/// For a CPU's own way of doing a job, in parts that may differ much in size.
template <class Body>
void for_each_on_host(const std::string& label, std::uint64_t count, const Body& body) {
  using Range =
      Kokkos::RangePolicy<Kokkos::DefaultHostExecutionSpace, Kokkos::Schedule<Kokkos::Dynamic>>;
  Kokkos::parallel_for(label, Range(0, count), body);
}

// Templates in headers launch named functors, never a KOKKOS_LAMBDA of their own. nvcc sets such a
// lambda up once for each source file, so an instance that the linker took from another file would
// call a null pointer.
template <class T>
struct Fill {
  T* data;
  T value;

  KOKKOS_FUNCTION void operator()(std::uint64_t i) const { data[i] = value; }
};

template <class T>
void fill(T* data, std::size_t count, const T& value) {
  for_each_index("brink::fill", count, Fill<T>{data, value});
}

template <class T>
Array<T> filled(const std::string& label, std::size_t size, const T& value) {
  const Array<T> array = allocate<T>(label, size);
  fill(array.data(), size, value);
  return array;
}

/// As `fill` with zeros, for so few elements that a CPU should not start its threads.
template <class T>
void clear_few(T* data, std::size_t count) {
  if constexpr (cpu_backend) {
    for (std::size_t i = 0; i < count; ++i) data[i] = T{};
  } else {
    fill(data, count, T{});
  }
}

template <class T>
std::vector<T> to_host(const T* data, std::size_t count) {
  std::vector<T> copy(count);
  copy_to_host(copy.data(), data, count * sizeof(T));
  return copy;
}

template <class T>
std::vector<T> to_host(const Array<T>& array) {
  return to_host(array.data(), array.size());
}

template <class T>
T value_on_host(const T* element) {
  if constexpr (cpu_backend) return *element;
  T value;
  copy_to_host(&value, element, sizeof(T));
  return value;
}

template <class T>
Array<T> to_device(const std::string& label, std::span<const T> values) {
  const Array<T> array = allocate<T>(label, values.size());
  copy_to_device(array.data(), values.data(), values.size_bytes());
  return array;
}

/// Host data where kernels can read it: in place on a CPU, or else copied into `buffer`.
template <class T>
const T* staged(std::span<const T> values, Array<T>& buffer) {
  if (values.empty()) return nullptr;
  if constexpr (cpu_backend) return values.data();
  grow(buffer, "brink::staged", values.size());
  copy_to_device(buffer.data(), values.data(), values.size_bytes());
  return buffer.data();
}

/// Waits for the kernels launched so far. A CPU's have ended when they return.
inline void wait_for_kernels() {
  if constexpr (!cpu_backend) ExecutionSpace().fence();
}

}  // namespace brink::detail
