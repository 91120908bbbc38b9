#include "brink/primitives/probe.hpp"

#if defined(__x86_64__) && !defined(KOKKOS_ENABLE_CUDA)
#define BRINK_X86_PROBES
#include <immintrin.h>
#endif

namespace brink::detail {
namespace {

#ifdef BRINK_X86_PROBES

struct Round {
  std::uint32_t tested;
  std::uint32_t hit;
};

struct Avx512 {
  static constexpr unsigned width = 16;

  __attribute__((target("avx512f"))) static Round test(const std::uint32_t* entries,
                                                       const std::uint32_t* words,
                                                       std::uint32_t lanes, std::uint32_t* hits) {
    const __m512i bit = _mm512_loadu_si512(entries);
    const __mmask16 tested = _mm512_mask_cmpneq_epi32_mask(lanes, bit, _mm512_set1_epi32(-1));
    if (tested == 0) return {0, 0};  // A gather costs the same for any mask.
    const __m512i word = _mm512_mask_i32gather_epi32(
        _mm512_setzero_si512(), tested, _mm512_maskz_srli_epi32(tested, bit, 5), words, 4);
    const __mmask16 hit =
        _mm512_test_epi32_mask(_mm512_maskz_rorv_epi32(tested, word, bit), _mm512_set1_epi32(1));
    _mm512_mask_storeu_epi32(hits, hit, bit);
    return {tested, hit};
  }
};

struct Avx2 {
  static constexpr unsigned width = 8;

  __attribute__((target("avx2"))) static Round test(const std::uint32_t* entries,
                                                    const std::uint32_t* words, std::uint32_t lanes,
                                                    std::uint32_t* hits) {
    const __m256i bit = _mm256_loadu_si256(reinterpret_cast<const __m256i*>(entries));
    // Only the sign of each element counts in these masks.
    const __m256i wanted = _mm256_sllv_epi32(_mm256_set1_epi32(static_cast<int>(lanes)),
                                             _mm256_setr_epi32(31, 30, 29, 28, 27, 26, 25, 24));
    const __m256i tested =
        _mm256_andnot_si256(_mm256_cmpeq_epi32(bit, _mm256_set1_epi32(-1)), wanted);
    const __m256i word =
        _mm256_mask_i32gather_epi32(_mm256_setzero_si256(), reinterpret_cast<const int*>(words),
                                    _mm256_srli_epi32(bit, 5), tested, 4);
    const __m256i hit = _mm256_sllv_epi32(word, _mm256_andnot_si256(bit, _mm256_set1_epi32(31)));
    _mm256_maskstore_epi32(reinterpret_cast<int*>(hits), hit, bit);
    return {static_cast<std::uint32_t>(_mm256_movemask_ps(_mm256_castsi256_ps(tested))),
            static_cast<std::uint32_t>(_mm256_movemask_ps(_mm256_castsi256_ps(hit)))};
  }
};

template <class Vector>
Probed probe_with(const LaneLists& lists, const std::uint32_t* words, std::uint32_t lanes,
                  std::uint32_t* hits) {
  Probed result{0, lanes, 0};
  for (unsigned k = 0; k < lists.depth && result.undecided != 0; ++k) {
    Round all{0, 0};
    for (unsigned first = 0; first < word_bits; first += Vector::width) {
      const Round part = Vector::test(lists.entries + k * lists.pitch + first, words,
                                      result.undecided >> first, hits + first);
      all.tested |= part.tested << first;
      all.hit |= part.hit << first;
    }
    result.found |= all.hit;
    result.undecided = all.tested & ~all.hit;
    result.tests += count_ones(all.tested);
  }
  return result;
}

__attribute__((target("avx512f"), flatten)) Probed probe_avx512(const LaneLists& lists,
                                                                const std::uint32_t* words,
                                                                std::uint32_t lanes,
                                                                std::uint32_t* hits) {
  return probe_with<Avx512>(lists, words, lanes, hits);
}

__attribute__((target("avx2"), flatten)) Probed probe_avx2(const LaneLists& lists,
                                                           const std::uint32_t* words,
                                                           std::uint32_t lanes,
                                                           std::uint32_t* hits) {
  return probe_with<Avx2>(lists, words, lanes, hits);
}

#endif

}  // namespace

std::vector<VectorProbe> vector_probes() {
  std::vector<VectorProbe> probes;
#ifdef BRINK_X86_PROBES
  __builtin_cpu_init();
  if (__builtin_cpu_supports("avx512f")) probes.push_back(probe_avx512);
  if (__builtin_cpu_supports("avx2")) probes.push_back(probe_avx2);
#endif
  return probes;
}

const VectorProbe best_vector_probe = vector_probes().empty() ? nullptr : vector_probes().front();

}  // namespace brink::detail
