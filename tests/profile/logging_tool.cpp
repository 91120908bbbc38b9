// A Kokkos tool, loaded through KOKKOS_TOOLS_LIBS, that keeps a log of what it is told.

#include <cstdint>
#include <string>

namespace {

struct Space {
  char name[64];
};

// Never freed: Kokkos may still report while static objects are destroyed.
std::string& entries = *new std::string;

void note(const char* what, const std::string& detail) { entries += what + (' ' + detail) + '\n'; }

void begin(const char* what, const std::string& name, std::uint64_t* id) {
  note(what, name);
  *id = name.size();
}

}  // namespace

extern "C" {

std::string* tool_log() { return &entries; }

void kokkosp_push_profile_region(const char* name) { note("push", name); }
void kokkosp_pop_profile_region() { note("pop", ""); }
void kokkosp_begin_parallel_for(const char* name, std::uint32_t, std::uint64_t* id) {
  begin("for", name, id);
}
void kokkosp_begin_parallel_reduce(const char* name, std::uint32_t, std::uint64_t* id) {
  begin("reduce", name, id);
}
void kokkosp_begin_parallel_scan(const char* name, std::uint32_t, std::uint64_t* id) {
  begin("scan", name, id);
}
void kokkosp_end_parallel_for(std::uint64_t id) { note("end for", std::to_string(id)); }
void kokkosp_end_parallel_reduce(std::uint64_t id) { note("end reduce", std::to_string(id)); }
void kokkosp_end_parallel_scan(std::uint64_t id) { note("end scan", std::to_string(id)); }
void kokkosp_begin_deep_copy(Space, const char* to, const void*, Space, const char*, const void*,
                             std::uint64_t) {
  note("copy", to);
}
void kokkosp_end_deep_copy() { note("end copy", ""); }
void kokkosp_allocate_data(Space, const char* name, const void*, std::uint64_t) {
  note("allocate", name);
}
void kokkosp_deallocate_data(Space, const char* name, const void*, std::uint64_t) {
  note("release", name);
}
}
