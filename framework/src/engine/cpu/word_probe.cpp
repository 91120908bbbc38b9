#include "brink/engine/detail/cpu/word_probe.hpp"

#include "brink/engine/detail/in_arcs.hpp"

#if defined(__x86_64__) && defined(BRINK_BACKEND_CPU)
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
WordProbe probe_with(const EllSlice& first_neighbours, Row first, BitmapOf<Column> frontier,
                     std::uint32_t lanes, std::uint32_t* parents) {
  WordProbe result{0, lanes, 0};
  for (unsigned k = 0; k < first_neighbours.depth && result.undecided != 0; ++k) {
    const std::uint32_t* const entries =
        first_neighbours.entries + k * first_neighbours.pitch + first;
    Round all{0, 0};
    for (unsigned lane = 0; lane < word_bits; lane += Vector::width) {
      const Round part =
          Vector::test(entries + lane, frontier.words(), result.undecided >> lane, parents + lane);
      all.tested |= part.tested << lane;
      all.hit |= part.hit << lane;
    }
    result.found |= all.hit;
    result.undecided = all.tested & ~all.hit;
    result.tests += count_ones(all.tested);
  }
  return result;
}

__attribute__((target("avx512f"), flatten)) WordProbe probe_avx512(const EllSlice& first_neighbours,
                                                                   Row first,
                                                                   BitmapOf<Column> frontier,
                                                                   std::uint32_t lanes,
                                                                   std::uint32_t* parents) {
  return probe_with<Avx512>(first_neighbours, first, frontier, lanes, parents);
}

__attribute__((target("avx2"), flatten)) WordProbe probe_avx2(const EllSlice& first_neighbours,
                                                              Row first, BitmapOf<Column> frontier,
                                                              std::uint32_t lanes,
                                                              std::uint32_t* parents) {
  return probe_with<Avx2>(first_neighbours, first, frontier, lanes, parents);
}

#endif

WordProbe probe_row_by_row(const EllSlice& first_neighbours, Row first, BitmapOf<Column> frontier,
                           std::uint32_t lanes, std::uint32_t* parents) {
  WordProbe result{0, 0, 0};
  for (; lanes != 0; lanes &= lanes - 1) {
    const unsigned lane = lowest_one(lanes);
    const Probe probe = probe_row(first_neighbours, Row{first + lane}, frontier);
    if (probe.found) parents[lane] = probe.column;
    result.found |= std::uint32_t{probe.found} << lane;
    result.undecided |= std::uint32_t{probe.undecided} << lane;
    result.tests += probe.tests;
  }
  return result;
}

}  // namespace

std::vector<ProbeWord> word_probes() {
  std::vector<ProbeWord> probes;
#ifdef BRINK_X86_PROBES
  __builtin_cpu_init();
  if (__builtin_cpu_supports("avx512f")) probes.push_back(probe_avx512);
  if (__builtin_cpu_supports("avx2")) probes.push_back(probe_avx2);
#endif
  probes.push_back(probe_row_by_row);
  return probes;
}

const ProbeWord probe_word = word_probes().front();

}  // namespace brink::detail
