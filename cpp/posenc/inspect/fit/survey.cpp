#include "posenc/inspect/fit/survey.hpp"

#include <algorithm>
#include <cmath>

#include "posenc/inspect/spread.hpp"

namespace posenc::inspect {

Survey::Survey(const io::Table& table, const Sinusoid& sinusoid)
    : table_(&table),
      formula_(sinusoid, table.values.rows(), table.values.cols(), table.rounding),
      is_bad_column_(table.values.cols()) {}

void Survey::advance() {
  const Matrix& values = table_->values;
  const Index end = std::min(next_ + cells_per_step, values.size());
  for (; next_ < end; ++next_) {
    const Index row = next_ / values.cols();
    const Index col = next_ % values.cols();
    const Formula::Cell cell = formula_(row, col);
    const double error = std::abs(values(row, col) - cell.value);
    max_error_ = std::max(max_error_, error);
    if (!(error <= 2 * cell.tolerance)) note(row, col, cell, error / cell.tolerance);
  }
}

void Survey::note(Index row, Index col, const Formula::Cell& cell, double ratio) {
  const double found = table_->values(row, col);
  if (!bad_) bad_ = BadCells{0, row, col, found, cell.value, row, 1};
  BadCells& bad = *bad_;
  ++bad.count;
  if (row != bad.last_row) ++bad.rows;
  if (!is_bad_column_[col]) ++bad.columns;
  if (cell.is_sine) ++bad.sines;
  if (found != 0) bad.all_zero = false;
  if (row == bad.first_row) onset_ = std::max(onset_, ratio);
  bad.last_row = row;
  is_bad_column_[col] = true;
}

double Survey::share() const {
  return static_cast<double>(next_) / static_cast<double>(table_->values.size());
}

bool Survey::drifts() const {
  constexpr double abrupt = 8;
  return bad_ && next_ / table_->values.cols() > bad_->first_row && onset_ < abrupt;
}

bool follows(const io::Table& table, const Sinusoid& sinusoid) {
  const Matrix& values = table.values;
  const Formula formula(sinusoid, values.rows(), values.cols(), table.rounding);
  const std::vector<Index> cols = spread_over(values.cols());
  for (const Index row : spread_over(values.rows())) {
    for (const Index col : cols) {
      const Formula::Cell cell = formula(row, col);
      if (!(std::abs(values(row, col) - cell.value) <= cell.tolerance)) return false;
    }
  }
  return true;
}

}  // namespace posenc::inspect
