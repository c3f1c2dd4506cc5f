#pragma once

#include "posenc/inspect/fit/model.hpp"

namespace posenc::inspect {

/// Above this, a base is more likely a slip than a choice.
inline constexpr double max_plausible_base = 1e9;

/// A table with its cosines first may be a RoPE cache, and long-context models use bases past 1e9.
constexpr double max_plausible_base_for(Order order) {
  return order == Order::cos_first ? 1e12 : max_plausible_base;
}

/// A slip is alleged only of a model with so few unusual parameters.
inline constexpr int most_unusual_with_slip = 2;

/// One way to write a decay: ln(base) / (d/2 - denominator_shift).
struct Base {
  double base = 0;
  double denominator_shift = 0;
};

/// A model as a person would have written it.
struct Simplified {
  Hypothesis model;
  Base base;
  int unusual = 0;  ///< how many of its parameters differ from the usual value
};

/// Moves each parameter to its usual value, or else to a round one, wherever the model still fits.
Simplified simplify(const Evidence& evidence, const Hypothesis& model, double expected_base);

/// The model with no parameter moved.
Simplified as_estimated(const Evidence& evidence, const Hypothesis& model);

}  // namespace posenc::inspect
