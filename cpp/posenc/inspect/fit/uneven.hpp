#pragma once

#include "posenc/inspect/sinusoid.hpp"

namespace posenc::inspect {

/// Reads each row's position from its own numbers, as one reads a clock: the slowest hand gives it
/// roughly, and each faster one refines it. The slowest must have made less than half a turn.
class PositionReader {
 public:
  /// @param sinusoid gives the layout and the rates, which must fall
  PositionReader(const io::Table& table, const Sinusoid& sinusoid);

  /// A whole number, if the table's rounding allows one.
  double operator()(Index row) const;

 private:
  const io::Table* table_;
  Convention convention_;
  double amplitude_;
  Vector rates_;
};

}  // namespace posenc::inspect
