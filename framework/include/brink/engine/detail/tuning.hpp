#pragma once

// The chosen back end's constants, in namespace `tuning`.

#include "brink/primitives/detail/backend.hpp"

#if defined(BRINK_BACKEND_CPU)
#include "brink/engine/detail/cpu/tuning.hpp"
#elif defined(BRINK_BACKEND_CUDA)
#include "brink/engine/detail/cuda/tuning.hpp"
#else
#include "brink/engine/detail/portable/tuning.hpp"
#endif
