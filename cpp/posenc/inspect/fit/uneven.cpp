#include "posenc/inspect/fit/uneven.hpp"

#include <cmath>
#include <numbers>

#include "posenc/encoding/sinusoidal.hpp"

namespace posenc::inspect {

PositionReader::PositionReader(const io::Table& table, const Sinusoid& sinusoid)
    : table_(&table),
      convention_(sinusoid.convention),
      amplitude_(sinusoid.amplitude),
      rates_(rates(table.values.cols(), convention_)) {}

double PositionReader::operator()(Index row) const {
  const Matrix& values = table_->values;
  double position = 0;
  for (Index i = values.cols() / 2 - 1; i >= 0; --i) {
    const auto [first, second] = pair_columns(i, rates_.size(), convention_.layout);
    const double a = values(row, first) / amplitude_;
    const double b = values(row, second) / amplitude_;
    const double angle =
        convention_.order == Order::sin_first ? std::atan2(a, b) : std::atan2(b, a);
    position += std::remainder(angle - position * rates_(i), 2 * std::numbers::pi) / rates_(i);
  }
  const double whole = std::round(position) + 0.0;  // never -0
  const double noise = 1.5 * table_->rounding / std::abs(amplitude_) + 2e-7;
  return std::abs(position - whole) <= noise ? whole : position;
}

}  // namespace posenc::inspect
