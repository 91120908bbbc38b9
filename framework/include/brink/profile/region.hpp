#pragma once

namespace brink {

/// Whether a Kokkos tool or one of Brink's listeners is attached.
bool tools_attached();

/// A labelled Kokkos Tools region that lasts as long as this object. With no tool attached it
/// costs one test.
class Region {
 public:
  explicit Region(const char* name);
  ~Region();
  Region(const Region&) = delete;
  Region& operator=(const Region&) = delete;

 private:
  bool pushed_;
};

/// What `work` returns, having run it inside a Region.
template <class Work>
auto in_region(const char* name, Work work) {
  const Region region(name);
  return work();
}

}  // namespace brink
