#include "posenc/measure/turned_pairs.hpp"

#include <cmath>

#include "posenc/encoding/position.hpp"
#include "posenc/require.hpp"

namespace posenc {
namespace {

/// A lone pair has frequency 1, so with one pair to a row, a row's position is its angle.
Matrix turned(const Vector& x, double position, const Vector& frequencies) {
  require(x.size() == 2 * frequencies.size(), "q and k must have two numbers for each frequency");
  Matrix arrows(frequencies.size(), 2);
  for (Index j = 0; j < x.size(); ++j) arrows(j / 2, j % 2) = x(j);
  require_finite("q or k", arrows);
  return rotate(arrows, position * frequencies);
}

}  // namespace

TurnedPairs turned_pairs(const Vector& q, const Vector& k, double m, double n,
                         const Vector& frequencies) {
  const Index pairs = frequencies.size();
  TurnedPairs t{.q = turned(q, m, frequencies),
                .k = turned(k, n, frequencies),
                .own = Matrix(pairs, 3),
                .directions = Matrix(pairs, 3),
                .between = Vector(pairs),
                .parts = Vector(pairs)};
  for (Index i = 0; i < pairs; ++i) {
    t.own(i, 0) = std::atan2(q(2 * i + 1), q(2 * i));
    t.own(i, 1) = std::atan2(k(2 * i + 1), k(2 * i));
    t.own(i, 2) = t.own(i, 1) - t.own(i, 0);
    t.directions(i, 0) = t.own(i, 0) + m * frequencies(i);
    t.directions(i, 1) = t.own(i, 1) + n * frequencies(i);
    t.directions(i, 2) = t.own(i, 2) + (n - m) * frequencies(i);
    t.parts(i) = t.q(i, 0) * t.k(i, 0) + t.q(i, 1) * t.k(i, 1);
    t.between(i) = std::atan2(t.q(i, 0) * t.k(i, 1) - t.q(i, 1) * t.k(i, 0), t.parts(i));
    t.dot += t.parts(i);
  }
  return t;
}

Vector dots_by_offset(const Vector& q, const Vector& k, Index reach, const Vector& frequencies) {
  require_between("the largest offset", reach, 0, max_cells / 2 - 1);
  Vector dots(2 * reach + 1);
  for (Index offset = -reach; offset <= reach; ++offset) {
    dots(offset + reach) = turned_pairs(q, k, 0, static_cast<double>(offset), frequencies).dot;
  }
  return dots;
}

}  // namespace posenc
