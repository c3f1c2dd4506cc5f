#pragma once

#include <optional>
#include <vector>

#include "posenc/inspect/description.hpp"
#include "posenc/inspect/rates/measured.hpp"

namespace posenc::inspect {

/// The rows of an array, one for each index along its leading axes, and where each stands.
struct Rows {
  std::vector<Index> sizes;
  Index width = 0;

  /// n x axes, or (batch * n) x axes with the batch along axis 0. It may be empty.
  PositionIds ids = {};
  std::optional<Index> axis = std::nullopt;  ///< along which the positions run

  [[nodiscard]] Index count() const { return stride(-1); }
  [[nodiscard]] Index stride(Index along) const;
  [[nodiscard]] Index index(Index row, Index along) const;
  /// @param first the position of row 0, if there are no IDs
  [[nodiscard]] PositionIds ids_of(const std::vector<Index>& rows, double first) const;
};

/// Queries or keys before and after RoPE. Both have the same shape.
struct Turning {
  const io::Table* before;
  const io::Table* after;
  Rows rows;
  double slack = 0;  ///< a further error of each cell, as a share of its pair's length

  [[nodiscard]] Matrix cells(const io::Table& table, const std::vector<Index>& chosen) const;
  /// How far rounding can move a cell whose pair has this length.
  [[nodiscard]] double error(double length) const;
};

/// What a sample of the rows shows, with no expectation.
struct Turn {
  Pairing pairing = Pairing::half_split;
  Index unrotated = 0;  ///< so many columns come before those that turn
  Index rotary_dim = 0;
  double gain = 1;
  bool regrouped = false;  ///< each turned pair is written to the other pairing's columns
  std::vector<Index> varying_axes = {};  ///< along which an angle changes, the longest last
};

/// None unless some pairing keeps the length of every pair, up to one gain.
std::optional<Turn> measure_turn(const Turning& turning);

bool keeps_lengths(const Turning& turning, const Turn& turn, const std::vector<Index>& rows);

/// The longest axis whose first rows are unchanged, as those at position 0 are, unless all are.
std::optional<Index> axis_from_zero(const Turning& turning);

struct Speeds {
  Rates rates;
  bool backwards = false;
};

/// How fast each pair turns along the rows' axis. None if the angles do not grow evenly.
std::optional<Speeds> measure_speeds(const Turning& turning, const Turn& turn);

/// The least position at which a description has the angles of that row.
std::optional<double> position_of(const Turning& turning, const Turn& turn, Index row,
                                  const Description& description, double rate_error);

}  // namespace posenc::inspect
