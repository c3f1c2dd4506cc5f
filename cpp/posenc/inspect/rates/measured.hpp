#pragma once

#include <optional>
#include <vector>

#include "posenc/encoding/rope.hpp"
#include "posenc/inspect/rates/range.hpp"
#include "posenc/io/table.hpp"

/// Rates span many powers of ten, so each is judged by an error of its own.
namespace posenc::inspect {

/// No model comes near this, and it keeps every search short.
inline constexpr Index max_pairs = 2048;

/// One for each pair: what a vector holds, or what a cache shows.
struct Rates {
  Vector values;
  Vector errors;  ///< the most that rounding can have moved each

  [[nodiscard]] Index size() const { return values.size(); }

  /// The exact rates that could have given value i, after float32 arithmetic and rounding.
  [[nodiscard]] Range range(Index i) const;
};

/// Not empty, at most max_pairs, finite, and with an error for each value.
void require_rates(const Rates& rates);

/// Half the spacing of that type's numbers at `value`, subnormal ones included.
double half_step(io::NumberType type, double value);

/// The most that rounding or printing can have moved a cell of that value.
double cell_error(const io::Table& table, double value);

/// What the numbers of a vector are like, before any formula is tried.
enum class Trend : std::uint8_t {
  falling,   ///< from about 1 or less, and never below 0
  rising,    ///< from 1
  constant,  ///< all 1
  zeros,
  garbage,  ///< as in memory that was never filled
  other,
};

struct RateVector {
  Trend trend = Trend::other;
  Rates rates;                     ///< each once
  std::optional<Pairing> pairing;  ///< if each stands twice
  io::NumberType rounded_to = io::NumberType::float64;
};

/// @param table one row or one column, of at most 2 max_pairs numbers, finite or not
RateVector read_vector(const io::Table& table);

bool fits(const Rates& rates, const Vector& exact);

/// The pairs, among those that both have, whose rates cannot be the same.
std::vector<int> differing_pairs(const Rates& a, const Rates& b);

/// The least and the greatest of a_i / b_i over those pairs.
Range ratios(const Rates& a, const Rates& b, const std::vector<int>& pairs);

/// The ratios a_i / b_i that all those pairs could have, within their errors. It may be empty.
Range shared_ratio(const Rates& a, const Rates& b, const std::vector<int>& pairs);

/// The pairs whose rates are not known to within a quarter.
std::vector<int> vague_pairs(const Rates& rates);

/// Two measurements of the same rates as one; none if they differ.
std::optional<Rates> combined(const Rates& a, const Rates& b);

}  // namespace posenc::inspect
