#pragma once

// Arrays and loops in Kokkos's default execution space, where all of Brink's work runs.

#include <Kokkos_Core.hpp>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace brink {

using ExecutionSpace = Kokkos::DefaultExecutionSpace;
using MemorySpace = ExecutionSpace::memory_space;

inline constexpr bool runs_on_host =
    std::is_same_v<ExecutionSpace, Kokkos::DefaultHostExecutionSpace>;

#ifdef KOKKOS_ENABLE_SERIAL
inline constexpr bool may_use_threads = !std::is_same_v<ExecutionSpace, Kokkos::Serial>;
#else
inline constexpr bool may_use_threads = true;
#endif

template <class T>
using Array = Kokkos::View<T*, MemorySpace>;

/// How many threads the execution space runs at once.
int concurrency();

/// Copies between any two of the host and the execution space, after all earlier work.
void copy_bytes(void* to, const void* from, std::size_t bytes);

namespace detail {
void prefer_huge_pages(void* data, std::size_t bytes);
}

/// An array whose elements have no value yet. On a host, untouched pages take no memory.
template <class T>
Array<T> allocate(const std::string& label, std::size_t size) {
  Array<T> array(Kokkos::view_alloc(Kokkos::WithoutInitializing, label), size);
  if constexpr (runs_on_host) detail::prefer_huge_pages(array.data(), size * sizeof(T));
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

// A template that holds a KOKKOS_LAMBDA is static. nvcc sets such a lambda up once for each source
// file, so a copy that the linker took from another file would call a null pointer.
template <class T>
static void fill(T* data, std::size_t count, const T& value) {
  for_each_index(
      "brink::fill", count, KOKKOS_LAMBDA(std::uint64_t i) { data[i] = value; });
}

template <class T>
Array<T> filled(const std::string& label, std::size_t size, const T& value) {
  const Array<T> array = allocate<T>(label, size);
  fill(array.data(), size, value);
  return array;
}

template <class T>
std::vector<T> to_host(const T* data, std::size_t count) {
  std::vector<T> copy(count);
  copy_bytes(copy.data(), data, count * sizeof(T));
  return copy;
}

template <class T>
std::vector<T> to_host(const Array<T>& array) {
  return to_host(array.data(), array.size());
}

template <class T>
T value_on_host(const T* element) {
  if constexpr (runs_on_host) return *element;
  T value;
  copy_bytes(&value, element, sizeof(T));
  return value;
}

template <class T>
Array<T> to_device(const std::string& label, std::span<const T> values) {
  const Array<T> array = allocate<T>(label, values.size());
  copy_bytes(array.data(), values.data(), values.size_bytes());
  return array;
}

/// Host data where kernels can read it: in place on a host, or else copied into `buffer`.
template <class T>
const T* staged(std::span<const T> values, Array<T>& buffer) {
  if (values.empty()) return nullptr;
  if constexpr (runs_on_host) return values.data();
  grow(buffer, "brink::staged", values.size());
  copy_bytes(buffer.data(), values.data(), values.size_bytes());
  return buffer.data();
}

}  // namespace brink
