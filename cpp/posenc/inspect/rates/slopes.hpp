#pragma once

#include <optional>
#include <vector>

#include "posenc/inspect/rates/measured.hpp"
#include "posenc/inspect/rates/misses.hpp"

namespace posenc::inspect {

enum class SlopeRule : std::uint8_t {
  alibi,
  from_zero,      ///< the exponent counts heads from 0
  one_series,     ///< 2^(-8k/heads), though the head count is no power of two
  reversed,       ///< the last head comes first
  other_maximum,  ///< another maximum than the one that was meant
  share,          ///< those of some of the heads, from `first_head` on
  local,          ///< those of a model with `own_heads` heads, perhaps repeated
  mostly,         ///< more than half are right
  unknown,
};

struct Slopes {
  SlopeRule rule = SlopeRule::unknown;
  double maximum = 8;  ///< the 8 in 2^(-8k/m)
  Vector expected = {};
  Index first_head = 0;
  Index own_heads = 0;
};

/// @param slopes one for each head
/// @param meant the maximum that they should have
/// @param all_heads the model's, of which these may be one device's share
Slopes judge_slopes(const Rates& slopes, double meant, Index all_heads);

/// What a head's slope multiplies, with d = key - query.
enum class BiasForm : std::uint8_t {
  symmetric,  ///< -|d|
  causal,     ///< d, with later keys masked or 0
  offset,     ///< d
  key,        ///< the key's position, as in BLOOM: a softmax ignores what a whole row shares
  from_last,  ///< the key's position less the last key's, as in MPT
};

/// Row h * queries + i holds query i of head h. The last query stands at the last key.
struct Bias {
  BiasForm form = BiasForm::symmetric;
  Index queries = 1;
  Rates slopes = {};
  bool rewards_distance = false;  ///< its sign is the wrong way round
};

/// @param sample each head's first row and its last
std::optional<Bias> estimate_bias(const io::Table& sample, Index queries);

/// @param block the rows of the table from `first` on
Misses verify_bias(const Bias& bias, const io::Table& block, Index first);

}  // namespace posenc::inspect
