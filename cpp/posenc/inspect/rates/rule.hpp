#pragma once

#include "posenc/encoding/rope.hpp"
#include "posenc/inspect/rates/measured.hpp"

namespace posenc::inspect {

/// All that it takes to rebuild a vector of rates, slips included.
struct Rule : Rope {
  double length = 1;  ///< of the sequence, on which the dynamic and longrope types depend
  Index count = 1;    ///< of the rates as they are stored: those that turn, and then zeros

  bool factor_on_base = false;  ///< yarn's slow pairs follow (base s)^(-2i/r), and not w_i / s
  io::NumberType rounded_to = io::NumberType::float64;  ///< before they were used

  /// r, in the exponent -2i/r
  [[nodiscard]] Index width() const { return rotary_dim.value_or(2); }
  [[nodiscard]] Index turning() const { return width() / 2 - still_pairs; }
  [[nodiscard]] Index zeros() const { return count - turning(); }
  [[nodiscard]] Rule shaped(Index r, Index turning, Index stored) const;
};

/// Before any rounding.
/// @returns turning + zeros rates
Vector rates_of(const Rule& rule);

/// Whether the rule gives these rates.
bool follows(const Rates& rates, const Rule& rule);

/// The same rates, allowed the error of one more rounding.
Rates widened(Rates rates, io::NumberType type);

/// 2 pi / rate, in tokens. NaN for a pair that does not turn.
Vector wavelengths_of(const Vector& rates);

/// The alpha of an NTK-aware scaling from `usual_base` to the rule's base, if it is a round number.
/// @param bases all that fit
std::optional<double> ntk_alpha(const Rule& rule, Range bases, double usual_base);

}  // namespace posenc::inspect
