#pragma once

#include "posenc/attention/projections.hpp"
#include "posenc/encoding/convention.hpp"
#include "posenc/encoding/position.hpp"

namespace posenc {

/// The score of the last token for the first, as the sentence starts at 0, 1, ... last_start.
struct Slide {
  Vector rotated;  ///< with RoPE
  Vector added;    ///< with sinusoids added to the input
};

Slide slide_sentence(const Matrix& x, const Projections& w, Index last_start, const Rope& rope,
                     const Convention& convention);

}  // namespace posenc
