#pragma once

#include <cmath>
#include <cstdint>
#include <optional>
#include <vector>

#include "posenc/encoding/convention.hpp"
#include "posenc/io/table.hpp"

namespace posenc::inspect {

enum class Axis : std::uint8_t { row, column };

/// Image patches, row by row, after any zero row. Each half of the width is a 1-D table of one
/// coordinate.
struct Grid {
  Index rows = 0;
  Index columns = 0;
  Axis first_axis = Axis::column;  ///< the coordinate that the left half encodes
  double row_step = 1;             ///< the convention's own step is that between columns
  /// The first row's coordinate, if it is not the first column's.
  std::optional<double> first_row = std::nullopt;
  bool alternates = false;  ///< the axes take two columns each in turn, and not a half each
};

/// Where column `col` of one axis's table, which is `width` wide, stands in the whole table.
Index grid_column(const Grid& grid, Axis axis, Index col, Index width);

/// All that it takes to rebuild a table, slips included.
struct Sinusoid {
  Convention convention;
  double amplitude = 1;
  std::optional<Grid> grid = std::nullopt;
  double lag = 0;           ///< pair i's second member turns at the rate of pair i + lag
  bool transposed = false;  ///< positions run along the columns
  io::NumberType angles_in = io::NumberType::float64;  ///< the precision that its errors point to
  Vector positions = {};  ///< each row's, if they are not evenly spaced
};

/// How far a cell may be off: twice its rounding, plus what computing its angle can cost.
struct Tolerance {
  double floor = 0;
  double per_radian = 0;

  [[nodiscard]] double at(double angle) const { return floor + per_radian * std::abs(angle); }
};

Tolerance tolerance_of(io::NumberType angles_in, double rounding, double amplitude,
                       double log_rate);

/// A sinusoid's table, one cell at a time. Shapes and places are as stored.
class Formula {
 public:
  struct Cell {
    double value;
    double tolerance;
    bool is_sine;
  };

  Formula(const Sinusoid& sinusoid, Index rows, Index cols, double rounding = 0);
  Cell operator()(Index row, Index col) const;

 private:
  struct Column {
    bool is_filled = false;
    bool is_sine = false;
    Axis axis = Axis::column;
    double rate = 0;
    Tolerance tolerance;
  };

  [[nodiscard]] double position(Index row, Axis axis) const;

  Sinusoid sinusoid_;
  std::vector<Column> columns_;
};

/// The table in float64, whatever `angles_in` is.
/// @returns rows x cols, as stored
Matrix rebuild(const Sinusoid& sinusoid, Index rows, Index cols);

/// rebuild(...)[::row_stride, ::col_stride]
Matrix rebuild_thinned(const Sinusoid& sinusoid, Index rows, Index cols, Index row_stride,
                       Index col_stride);

/// The width of one 1-D table: d, or d/2 in a grid.
Index axis_width(const Sinusoid& sinusoid, Index rows, Index cols);

/// D = d/2 - shift, where d leaves out a zero column.
double denominator(const Convention& convention, Index d);

}  // namespace posenc::inspect
