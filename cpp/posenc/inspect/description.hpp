#pragma once

#include "posenc/encoding/position.hpp"
#include "posenc/io/config/config.hpp"
#include "posenc/io/table.hpp"

namespace posenc::inspect {

/// A program that builds a sinusoid table or applies RoPE: the `Position` that it follows, and the
/// ways in which it departs from that. A slip alters it, and it then rebuilds the cells.
struct Description {
  Position position;
  Index width = 0;      ///< d, or the width of a head
  Index unrotated = 0;  ///< so many columns come before the head
  double first = 0;     ///< the position of the first row
  double length = 1;    ///< of the sequence, on which some scalings depend

  /// Position p is used as first + shift + step (p - first), rounded to `positions_in`.
  double shift = 0;
  double step = 1;
  io::NumberType positions_in = io::NumberType::float64;
  io::NumberType rates_in = io::NumberType::float64;
  double angle_unit = 1;  ///< multiplies every angle
  double gain = 1;        ///< multiplies every cosine and sine, as the scaling's own factor does

  double lag = 0;  ///< a table's: as in `Sinusoid`
  bool transposed = false;

  /// A rotation's: each of these follows the other pairing.
  bool other_partners = false;
  bool other_frequencies = false;
  bool other_output = false;
  bool has_minus = true;    ///< in a cos - b sin
  bool overwrites = false;  ///< b is turned with the a that was already turned

  [[nodiscard]] bool is_rope() const { return position.scheme == Scheme::rope; }
  [[nodiscard]] double base() const;
  void set_base(double base);

  /// The position that it uses in place of p.
  [[nodiscard]] double used(double p) const;
  /// RoPE's, in radians per position.
  /// @returns axes x pairs
  [[nodiscard]] Matrix frequencies(Index axes = 1) const;
  [[nodiscard]] double amplitude() const;

  [[nodiscard]] Matrix table(Index positions) const;
  /// @param x n x (unrotated + width)
  [[nodiscard]] Matrix turn(const Matrix& x, const PositionIds& ids) const;
};

Description describe(const Convention& convention, Index d);
Description describe(const Rope& rope, Index d);
/// @param length of the sequence
Description describe(const io::RopeConfig& rope, double length);

constexpr Pairing other(Pairing pairing) {
  return pairing == Pairing::adjacent ? Pairing::half_split : Pairing::adjacent;
}

}  // namespace posenc::inspect
