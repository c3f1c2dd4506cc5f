#pragma once

#include "posenc/attention/attention.hpp"
#include "posenc/encoding/position.hpp"

namespace posenc {

/// Self-attention whose queries and keys, but not values, are turned by their positions.
/// @param x n x d, standing at positions first, first + 1, ...
Attention rotary_attention(const Matrix& x, const Projections& w, double first, const Rope& rope);

/// Reorders the columns of W_Q and W_K, so that weights trained with `rope` work with `pairing`.
Projections convert_pairing(const Projections& w, const Rope& rope, Pairing pairing);

}  // namespace posenc
