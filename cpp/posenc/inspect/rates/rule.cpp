#include "posenc/inspect/rates/rule.hpp"

#include <cmath>
#include <numbers>

#include "posenc/inspect/rates/ramp.hpp"
#include "posenc/require.hpp"

namespace posenc::inspect {

Rule Rule::shaped(Index r, Index turning, Index stored) const {
  Rule rule = *this;
  rule.rotary_dim = r;
  rule.still_pairs = r / 2 - turning;
  rule.count = stored;
  return rule;
}

Vector rates_of(const Rule& rule) {
  require_between("the rotated width", rule.width(), 2, 4 * max_pairs);
  require_between("the number of turning pairs", rule.turning(), 0, rule.width() / 2);
  require_between("the number of zeros", rule.zeros(), 0, 2 * max_pairs);
  const Index r = rule.width();
  Vector w = scaled_rates(r, rule.base, rule.scaling, rule.length);
  if (rule.factor_on_base) {
    const Vector plain = scaled_rates(r, rule.base, {}, 1);
    const Vector slow = scaled_rates(r, rule.base * rule.scaling.factor, {}, 1);
    w = plain + slowed_shares(r, rule.base, rule.scaling).cwiseProduct(slow - plain);
  }
  Vector padded = Vector::Zero(rule.count);
  padded.head(rule.turning()) = w.head(rule.turning());
  return padded;
}

Rates widened(Rates rates, io::NumberType type) {
  rates.errors += rates.values.unaryExpr([&](double w) { return half_step(type, w); });
  return rates;
}

bool follows(const Rates& rates, const Rule& rule) {
  if (!io::is_16_bit(rule.rounded_to)) return fits(rates, rates_of(rule));
  const Vector held =
      rates.values.unaryExpr([&](double w) { return io::round_to(rule.rounded_to, w); });
  return fits(rates, held) && fits(widened(rates, rule.rounded_to), rates_of(rule));
}

Vector wavelengths_of(const Vector& rates) {
  return rates.unaryExpr([](double w) { return w > 0 ? 2 * std::numbers::pi / w : std::nan(""); });
}

std::optional<double> ntk_alpha(const Rule& rule, Range bases, double usual_base) {
  if (rule.width() <= 2 || usual_base <= 0 || bases.low <= usual_base) return std::nullopt;
  // NTK-aware scaling slows the last pair by alpha.
  const auto last_rate = [&](double base) {
    return scaled_rates(rule.width(), base, {}, 1)(rule.width() / 2 - 1);
  };
  const double usual = last_rate(usual_base);
  const Range alphas{usual / last_rate(bases.low), usual / last_rate(bases.high)};
  if (alphas.empty()) return std::nullopt;
  const double alpha = roundest_binary(alphas);
  if (digits_in(alpha) >= digits_in(rule.base)) return std::nullopt;
  return alpha;
}

}  // namespace posenc::inspect
