#include "posenc/inspect/rates/slopes.hpp"

#include <algorithm>
#include <cmath>

#include "posenc/encoding/bias.hpp"
#include "posenc/require.hpp"

namespace posenc::inspect {
namespace {

/// A slope, a distance and their product may each have been rounded.
constexpr double roundings = 3;

/// One row of the bias for a slope of 1.
Vector unit_row(BiasForm form, Index query, Index queries, Index keys) {
  const auto last = static_cast<double>(keys - 1);
  Vector positions = Vector::LinSpaced(keys, 0, last);
  if (form == BiasForm::key) return positions;
  if (form == BiasForm::from_last) return positions.array() - last;
  const Vector offsets = positions.array() - static_cast<double>(query + keys - queries);
  if (form == BiasForm::symmetric) return alibi_bias_for(offsets, 1);
  return form == BiasForm::causal ? offsets.cwiseMin(0) : offsets;
}

void judge_row(const Bias& bias, const io::Table& table, Index row, Index place, Misses& misses) {
  constexpr double masked = -1e4;
  const Index keys = table.values.cols();
  const Index head = place / bias.queries;
  const Index query = place % bias.queries;
  const Vector unit = unit_row(bias.form, query, bias.queries, keys);
  const double slope = bias.slopes.values(head) * (bias.rewards_distance ? -1 : 1);
  for (Index key = 0; key < keys; ++key) {
    const double value = table.values(row, key);
    const bool is_masked = key > query + keys - bias.queries && value <= masked;
    const double exact = slope * unit(key);
    const double doubt = bias.slopes.range(head).width() / 2 * std::abs(unit(key));
    misses.judge(place, key, is_masked ? exact : value, exact,
                 roundings * cell_error(table, exact) + doubt);
  }
}

std::optional<Bias> bias_in(BiasForm form, const io::Table& sample, Index queries) {
  const Index heads = sample.values.rows() / 2;
  const Vector unit = unit_row(form, queries - 1, queries, sample.values.cols());
  Index farthest = 0;
  const double distance = unit.cwiseAbs().maxCoeff(&farthest);
  const Vector cells = sample.values(Eigen::seqN(1, heads, 2), farthest);
  const Vector slopes = cells / unit(farthest);
  if (!slopes.allFinite() || (slopes.array() * slopes(0) <= 0).any()) return std::nullopt;

  const Vector errors =
      cells.unaryExpr([&](double cell) { return roundings * cell_error(sample, cell) / distance; });
  const Bias bias{form, queries, {slopes.cwiseAbs(), errors}, slopes(0) < 0};
  Misses misses;
  for (Index head = 0; head < heads && misses.count == 0; ++head) {
    judge_row(bias, sample, 2 * head, head * queries, misses);
    judge_row(bias, sample, 2 * head + 1, (head + 1) * queries - 1, misses);
  }
  return misses.count == 0 ? std::optional(bias) : std::nullopt;
}

/// Where heads are split among devices, each needs its share of the whole model's slopes.
std::optional<Slopes> judge_split(const Rates& slopes, double meant, Index all_heads) {
  const Index n = slopes.size();
  if (all_heads < n || all_heads > 2 * max_pairs) return std::nullopt;
  const auto of_model = [&](Index heads) -> Vector {
    return alibi_slopes(heads).array().pow(meant / 8);
  };
  const Vector all = of_model(all_heads);
  for (Index first = 0; n < all_heads && first + n <= all_heads; ++first) {
    const Vector run = all.segment(first, n);
    if (fits(slopes, run)) return Slopes{SlopeRule::share, meant, run, first};
  }
  for (Index own = 1; own < all_heads; ++own) {
    if (n % own == 0 && fits(slopes, of_model(own).replicate(n / own, 1))) {
      return Slopes{SlopeRule::local, meant, all.head(n), 0, own};
    }
  }
  return std::nullopt;
}

}  // namespace

Slopes judge_slopes(const Rates& slopes, double meant, Index all_heads) {
  using enum SlopeRule;
  require_rates(slopes);
  const Index heads = slopes.size();
  const auto with_maximum = [&](double maximum) -> Vector {
    return alibi_slopes(heads).array().pow(maximum / 8);
  };
  if (const auto split = judge_split(slopes, meant, all_heads)) return *split;
  const Vector right = with_maximum(meant);
  const auto n = static_cast<double>(heads);
  const Vector series =
      (Vector::LinSpaced(heads, 1, n) * (-meant / n)).unaryExpr([](double exponent) {
        return std::exp2(exponent);
      });

  const auto verdict = [&](SlopeRule rule) { return Slopes{rule, meant, right}; };
  if (fits(slopes, right)) return verdict(alibi);
  if (fits(slopes, right / right(0)) || fits(slopes, series / series(0))) return verdict(from_zero);
  if (fits(slopes, series)) return verdict(one_series);
  if (fits(slopes, right.reverse())) return verdict(reversed);
  for (int maximum = 1; maximum <= 64; ++maximum) {
    if (fits(slopes, with_maximum(maximum))) {
      return {other_maximum, static_cast<double>(maximum), right};
    }
  }
  const auto wrong = std::ssize(differing_pairs(slopes, {right, Vector::Zero(heads)}));
  return verdict(2 * wrong < heads ? mostly : unknown);
}

std::optional<Bias> estimate_bias(const io::Table& sample, Index queries) {
  using enum BiasForm;
  require_even("the number of sampled rows", sample.values.rows());
  require_between("queries", queries, 1, max_cells);
  if (sample.values.cols() < 3 || sample.values.rows() > 2 * max_pairs) return std::nullopt;
  for (const BiasForm form : {symmetric, causal, offset, key, from_last}) {
    if (auto bias = bias_in(form, sample, queries)) return bias;
  }
  return std::nullopt;
}

Misses verify_bias(const Bias& bias, const io::Table& block, Index first) {
  require_rates(bias.slopes);
  require_between("queries", bias.queries, 1, max_cells);
  require(first >= 0 && (first + block.values.rows() - 1) / bias.queries < bias.slopes.size(),
          "the bias must have a slope for each head");
  Misses misses;
  for (Index row = 0; row < block.values.rows(); ++row) {
    judge_row(bias, block, row, first + row, misses);
  }
  return misses;
}

}  // namespace posenc::inspect
