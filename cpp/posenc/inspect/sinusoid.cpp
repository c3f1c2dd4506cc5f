#include "posenc/inspect/sinusoid.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "posenc/encoding/sinusoidal.hpp"
#include "posenc/require.hpp"

namespace posenc::inspect {

Tolerance tolerance_of(io::NumberType angles_in, double rounding, double amplitude,
                       double log_rate) {
  // Position, base, rate and product are each rounded once, and the exponent twice. The estimate's
  // own arithmetic is no better than 1e-13.
  const double roundoff = std::max(io::unit_roundoff(angles_in), 1e-13);
  const double sine_error = 4 * std::min(roundoff, io::unit_roundoff(io::NumberType::float32));
  return {.floor = 2 * rounding + sine_error * std::abs(amplitude),
          .per_radian = roundoff * (4 + 2 * std::abs(log_rate)) * std::abs(amplitude)};
}

Index grid_column(const Grid& grid, Axis axis, Index col, Index width) {
  const Index place = axis == grid.first_axis ? 0 : 1;
  return grid.alternates ? col / 2 * 4 + 2 * place + col % 2 : place * width + col;
}

Formula::Formula(const Sinusoid& sinusoid, Index rows, Index cols, double rounding)
    : sinusoid_(sinusoid) {
  const Convention& convention = sinusoid.convention;
  const auto& grid = sinusoid.grid;
  const Index width = axis_width(sinusoid, rows, cols);
  if (sinusoid.transposed) std::swap(rows, cols);
  require_size("positions", rows, "d", cols);
  require(!grid || (cols % (grid->alternates ? 4 : 2) == 0 && grid->columns > 0 &&
                    1LL * grid->rows * grid->columns + (convention.zero_row ? 1 : 0) == rows),
          "the grid does not have the table's shape");
  require(sinusoid.positions.size() == 0 || sinusoid.positions.size() == rows,
          "there must be one position for each row");

  const Vector w = rates(width, convention);
  const double lagging = std::pow(convention.base, -sinusoid.lag / denominator(convention, width));
  columns_.assign(cols, {.tolerance = tolerance_of(sinusoid.angles_in, rounding, 1, 0)});
  const auto place = [&](Index col, bool is_sine, double rate) {
    const Tolerance tolerance =
        tolerance_of(sinusoid.angles_in, rounding, sinusoid.amplitude, std::log(rate + 1e-300));
    for (const Axis axis : {Axis::row, Axis::column}) {
      const Index at = grid ? grid_column(*grid, axis, col, width) : col;
      columns_[at] = {true, is_sine, axis, rate, tolerance};
    }
  };
  const bool sin_first = convention.order == Order::sin_first;
  for (Index i = 0; i < w.size(); ++i) {
    const auto [first, second] = pair_columns(i, w.size(), convention.layout);
    place(first, sin_first, w(i));
    if (second < width) place(second, !sin_first, sinusoid.lag == 0 ? w(i) : lagging * w(i));
  }
}

double Formula::position(Index row, Axis axis) const {
  if (sinusoid_.positions.size() > 0) return sinusoid_.positions(row);
  const Convention& convention = sinusoid_.convention;
  if (const auto& grid = sinusoid_.grid) {
    const Index patch = row - (convention.zero_row ? 1 : 0);
    const Index down = patch / grid->columns;
    if (axis == Axis::row) {
      return grid->first_row.value_or(convention.first_position) +
             static_cast<double>(down) * grid->row_step;
    }
    row = patch % grid->columns;
  }
  return convention.first_position + static_cast<double>(row) * convention.position_step;
}

Formula::Cell Formula::operator()(Index row, Index col) const {
  if (sinusoid_.transposed) std::swap(row, col);
  const Column& column = columns_[col];
  if (!column.is_filled || row == sinusoid_.convention.zero_row) {
    return {0, column.tolerance.floor, false};
  }
  const double angle = sinusoid_.convention.angle_scale * position(row, column.axis) * column.rate;
  return {sinusoid_.amplitude * (column.is_sine ? std::sin(angle) : std::cos(angle)),
          column.tolerance.at(angle), column.is_sine};
}

Matrix rebuild(const Sinusoid& sinusoid, Index rows, Index cols) {
  return rebuild_thinned(sinusoid, rows, cols, 1, 1);
}

Matrix rebuild_thinned(const Sinusoid& sinusoid, Index rows, Index cols, Index row_stride,
                       Index col_stride) {
  require_between("the row stride", row_stride, 1, max_cells);
  require_between("the column stride", col_stride, 1, max_cells);
  const Formula formula(sinusoid, rows, cols);
  Matrix table((rows - 1) / row_stride + 1, (cols - 1) / col_stride + 1);
  for (Index i = 0; i < table.rows(); ++i) {
    for (Index j = 0; j < table.cols(); ++j) {
      table(i, j) = formula(i * row_stride, j * col_stride).value;
    }
  }
  require(table.allFinite(), "a position or its angle is not a finite number");
  return table;
}

Index axis_width(const Sinusoid& sinusoid, Index rows, Index cols) {
  const Index d = sinusoid.transposed ? rows : cols;
  return sinusoid.grid ? d / 2 : d;
}

double denominator(const Convention& convention, Index d) {
  const Index width = convention.odd_width == OddWidth::zero_column ? d - d % 2 : d;
  return static_cast<double>(width) / 2 - convention.denominator_shift;
}

}  // namespace posenc::inspect
