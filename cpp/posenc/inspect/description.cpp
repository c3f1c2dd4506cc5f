#include "posenc/inspect/description.hpp"

#include <vector>

#include "posenc/inspect/sinusoid.hpp"

namespace posenc::inspect {

double Description::base() const { return is_rope() ? position.rope.base : position.sinusoid.base; }

void Description::set_base(double base) { position.rope.base = position.sinusoid.base = base; }

double Description::used(double p) const {
  return io::round_to(positions_in, first + shift + step * (p - first));
}

Matrix Description::frequencies(Index axes) const {
  const auto stored = [this](double w) { return io::round_to(rates_in, w); };
  return angle_unit * position.frequencies(width, axes, length).unaryExpr(stored);
}

double Description::amplitude() const { return gain * attention_factor(position.rope.scaling); }

Matrix Description::table(Index positions) const {
  Sinusoid sinusoid{.convention = position.sinusoid, .lag = lag, .transposed = transposed};
  sinusoid.convention.first_position += shift;
  sinusoid.convention.angle_scale *= angle_unit;
  return transposed ? rebuild(sinusoid, width, positions) : rebuild(sinusoid, positions, width);
}

Matrix Description::turn(const Matrix& x, const PositionIds& ids) const {
  const PositionIds own = ids.unaryExpr([this](double p) { return used(p); });
  const auto [cosines, sines] = rotation_for(own, frequencies(ids.cols()), amplitude());
  const Index pairs = cosines.cols();
  const auto columns = [&](Index i, bool is_other) {
    const Pairing pairing = position.rope.pairing;
    const auto [a, b] = pair_columns(i, pairs, layout_of(is_other ? other(pairing) : pairing));
    return std::pair{unrotated + a, unrotated + b};
  };
  std::vector<Index> pair_of(x.cols());
  for (Index i = 0; i < pairs; ++i) {
    const auto [a, b] = columns(i, other_frequencies);
    pair_of[a] = pair_of[b] = i;
  }

  Matrix y = x;
  for (Index i = 0; i < pairs; ++i) {
    const auto [a, b] = columns(i, other_partners);
    const auto [new_a, new_b] = columns(i, other_output);
    for (Index p = 0; p < x.rows(); ++p) {
      const double crossed = (has_minus ? -1 : 1) * x(p, b) * sines(p, pair_of[a]);
      y(p, new_a) = x(p, a) * cosines(p, pair_of[a]) + crossed;
      const double partner = overwrites ? y(p, new_a) : x(p, a);
      y(p, new_b) = x(p, b) * cosines(p, pair_of[b]) + partner * sines(p, pair_of[b]);
    }
  }
  return y;
}

Description describe(const Convention& convention, Index d) {
  return {.position = {.scheme = Scheme::sinusoidal, .sinusoid = convention},
          .width = d,
          .first = convention.first_position};
}

Description describe(const Rope& rope, Index d) {
  return {.position = {.scheme = Scheme::rope, .rope = rope}, .width = d};
}

Description describe(const io::RopeConfig& rope, double length) {
  Description description = describe(static_cast<const Rope&>(rope), rope.head_dim);
  description.length = length;
  description.gain = io::spectrum(rope, length).attention_factor / description.amplitude();
  return description;
}

}  // namespace posenc::inspect
