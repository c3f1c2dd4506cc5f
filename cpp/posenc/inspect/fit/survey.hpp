#pragma once

#include <optional>
#include <vector>

#include "posenc/inspect/sinusoid.hpp"

namespace posenc::inspect {

/// The cells that are off a formula by more than twice their tolerance. Places are as stored.
struct BadCells {
  Index count = 0;
  Index first_row = 0;
  Index first_column = 0;
  double found = 0;  ///< these two are of the first
  double expected = 0;
  Index last_row = 0;
  Index rows = 0;  ///< how many hold one
  Index columns = 0;
  Index sines = 0;  ///< how many should be a sine
  bool all_zero = true;
};

/// Holds every cell of a table against a formula, some cells at a time.
class Survey {
 public:
  /// The table must outlive the survey.
  Survey(const io::Table& table, const Sinusoid& sinusoid);

  void advance();
  [[nodiscard]] bool done() const { return next_ == table_->values.size(); }
  [[nodiscard]] double share() const;

  [[nodiscard]] double max_error() const { return max_error_; }
  [[nodiscard]] const std::optional<BadCells>& bad_cells() const { return bad_; }

  /// Whether the first bad row is only slightly bad. Then the formula is not quite the table's.
  [[nodiscard]] bool drifts() const;

 private:
  void note(Index row, Index col, const Formula::Cell& cell, double ratio);

  const io::Table* table_;
  Formula formula_;
  Index next_ = 0;
  double max_error_ = 0;
  std::optional<BadCells> bad_;
  std::vector<bool> is_bad_column_;
  double onset_ = 0;  ///< the worst error of the first bad row, in tolerances
};

/// Whether a sample of the table's cells is within its tolerance of the formula.
bool follows(const io::Table& table, const Sinusoid& sinusoid);

}  // namespace posenc::inspect
