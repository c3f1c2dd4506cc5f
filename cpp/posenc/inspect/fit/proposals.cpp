#include "posenc/inspect/fit/proposals.hpp"

#include <algorithm>
#include <cmath>
#include <memory>

#include "posenc/inspect/fit/grid.hpp"
#include "posenc/inspect/fit/search.hpp"
#include "posenc/inspect/fit/suspects.hpp"
#include "posenc/inspect/fit/uneven.hpp"
#include "posenc/inspect/spread.hpp"

namespace posenc::inspect {
namespace {

constexpr Index widest = Index{1} << 16;
constexpr Index fewest_rows = 4;

Sinusoid sinusoid_of(const Simplified& fit) {
  const auto& [form, parameters] = fit.model;
  return {.convention = {.layout = form.layout,
                         .order = form.order,
                         .base = fit.base.base,
                         .denominator_shift = fit.base.denominator_shift,
                         .odd_width = form.odd_width,
                         .first_position = parameters[first],
                         .position_step = parameters[step],
                         .zero_row = form.zero_row},
          .amplitude = parameters[amplitude],
          .lag = form.lag,
          .angles_in = form.angles_in};
}

std::optional<Proposal> line_of(const Evidence& evidence, const std::vector<Simplified>& found) {
  if (found.empty()) return std::nullopt;
  return Proposal{sinusoid_of(found[0]), undecided(evidence, found)};
}

std::optional<Proposal> as_line(const Evidence& evidence, const Assumptions& assumptions) {
  return line_of(evidence, search(evidence, assumptions));
}

/// The model of one axis, moved to the other: it may differ in its step, and then in its start.
std::optional<Parameters> on_other_axis(Hypothesis model, const Evidence& axis,
                                        const Assumptions& assumptions) {
  if (fits(axis, model)) return model.parameters;
  const std::vector<Simplified> alone = search(axis, assumptions);
  if (alone.empty()) return std::nullopt;
  for (const Parameter parameter : {step, first}) {
    model.parameters[parameter] = alone[0].model.parameters[parameter];
    if (fits(axis, model)) return model.parameters;
  }
  return std::nullopt;
}

/// The longer axis gives the convention.
std::optional<Proposal> as_grid(const Evidence& evidence, const Assumptions& assumptions) {
  const std::optional<GridAxes> axes = split_grid(evidence);
  if (!axes) return std::nullopt;
  const bool is_tall = axes->grid.rows > axes->grid.columns;
  const Evidence& longer = is_tall ? axes->of_row : axes->of_column;

  const std::vector<Simplified> found = search(longer, assumptions);
  if (found.empty() || found[0].model.form.zero_row) return std::nullopt;
  const Hypothesis& model = found[0].model;
  const auto other = on_other_axis(model, is_tall ? axes->of_column : axes->of_row, assumptions);
  if (!other) return std::nullopt;
  const Parameters down = is_tall ? model.parameters : *other;
  const Parameters across = is_tall ? *other : model.parameters;

  Sinusoid sinusoid = sinusoid_of(found[0]);
  Grid grid = axes->grid;
  grid.row_step = down[step];
  if (down[first] != across[first]) grid.first_row = down[first];
  sinusoid.grid = grid;
  sinusoid.convention.first_position = across[first];
  sinusoid.convention.position_step = across[step];
  if (axes->has_class_row) sinusoid.convention.zero_row = 0;
  return Proposal{sinusoid, undecided(longer, found)};
}

void add_wholes(std::vector<Trial>& trials, const io::Table& table,
                const Assumptions& assumptions) {
  for (const bool transposed : {false, true}) {
    const Evidence evidence{view_of(table.values, transposed), table.rounding};
    if (evidence.cells.cols() > widest) continue;
    const auto completed = [=](std::optional<Proposal> found) {
      if (!found) return found;
      found->sinusoid.transposed = transposed;
      // Timesteps that were rounded to whole numbers pass for even ones with 16-bit errors.
      found->is_weak = io::is_16_bit(assumptions.angles_in) &&
                       std::abs(found->sinusoid.convention.position_step) > 1;
      return found;
    };
    const auto line = std::make_shared<Search>(evidence, assumptions);
    trials.push_back({[=] { return completed(line_of(evidence, line->found())); },
                      [=] { return line->advance(); }});
    trials.push_back({[=] { return completed(as_grid(evidence, assumptions)); }});
  }
}

Evidence rows_of(const io::Table& table, Index begin, Index count) {
  const Matrix& x = table.values;
  return {View(x.row(begin).data(), count, x.cols(), {x.cols(), 1}), table.rounding};
}

/// One is a padding row. More are a fault.
std::optional<Index> only_zero_row(const Matrix& values) {
  std::optional<Index> found;
  for (Index row = 0; row < std::min(values.rows(), most_rows_scanned); ++row) {
    if (!values.row(row).isZero(0)) continue;
    if (found) return std::nullopt;
    found = row;
  }
  return found;
}

/// @param part the table's rows from `begin` on
std::optional<Proposal> from_part(const io::Table& table, const Evidence& part, Index begin,
                                  const Assumptions& assumptions) {
  std::optional<Proposal> found = as_line(part, assumptions);
  if (!found) return std::nullopt;
  Convention& convention = found->sinusoid.convention;
  convention.first_position -= static_cast<double>(begin) * convention.position_step;
  convention.zero_row = only_zero_row(table.values);
  if (part.ignores && convention.zero_row == 0) convention.zero_row.reset();  // sines alone
  // A schedule of timesteps may well be even for a few rows, or in steps other than 1.
  const Index rows = part.cells.rows();
  found->is_partial = true;
  found->is_weak = convention.position_step != 1 || rows < std::min<Index>(16, table.values.rows());
  return found;
}

/// The first rows, which are the likeliest to be right, other runs of rows, and then all the rows
/// without their suspect cells.
void add_parts(std::vector<Trial>& trials, const io::Table& table, const Assumptions& assumptions) {
  const Index rows = table.values.rows();
  const auto add_run = [&](Index begin, Index count) {
    if (count < fewest_rows) return;
    trials.push_back({[=, &table] {
      return from_part(table, rows_of(table, begin, count), begin, assumptions);
    }});
  };
  for (Index count = rows / 2; count >= fewest_rows; count /= 2) add_run(0, count);
  for (Index count = rows / 2; count >= fewest_rows; count /= 2) add_run(rows - count, count);
  add_run(rows * 3 / 8, rows / 4);
  for (const auto suspects_in : suspect_finders) {
    trials.push_back({[=, &table] {
      Evidence rest = rows_of(table, 0, rows);
      rest.ignores = suspects_in(rest);
      return rest.ignores ? from_part(table, rest, 0, assumptions) : std::nullopt;
    }});
  }
}

/// One row fixes the rates, and the row with the largest position fixes them best.
std::optional<Proposal> as_uneven(const io::Table& table, Index row,
                                  const Assumptions& assumptions) {
  const std::optional<Proposal> rough = as_line(rows_of(table, row, 1), assumptions);
  if (!rough || rough->sinusoid.convention.first_position == 0) return std::nullopt;
  const PositionReader position_of(table, rough->sinusoid);
  const Index furthest = std::ranges::max(spread_over(table.values.rows()), {},
                                          [&](Index i) { return std::abs(position_of(i)); });
  std::optional<Proposal> found = as_line(rows_of(table, furthest, 1), assumptions);
  if (!found || found->sinusoid.convention.base <= 1) return std::nullopt;
  std::erase_if(found->undecided, [](const auto& open) { return open.field == "position_step"; });
  found->sinusoid.convention.zero_row = only_zero_row(table.values);
  found->is_uneven = true;
  return found;
}

}  // namespace

std::vector<Trial> trials_for(const io::Table& table, double expected_base) {
  using enum io::NumberType;
  const Matrix& x = table.values;
  const double peak = x(spread_over(x.rows()), spread_over(x.cols())).cwiseAbs().maxCoeff();
  const Assumptions sound{expected_base, float32, true};

  std::vector<Trial> trials;
  if (table.rounding < 1e-10 * peak) add_wholes(trials, table, {expected_base, float64});
  add_wholes(trials, table, {expected_base, float32});
  if (x.rows() >= fewest_rows && x.cols() >= 4 && x.cols() <= widest) {
    add_parts(trials, table, sound);
  }
  add_wholes(trials, table, {expected_base, float16});
  add_wholes(trials, table, {expected_base, bfloat16});
  if (x.rows() > 2 && x.cols() >= 8 && x.cols() <= widest) {
    for (const Index row : {x.rows() / 2, x.rows() - 1, Index{0}}) {
      trials.push_back({[=, &table] { return as_uneven(table, row, sound); }});
    }
  }
  return trials;
}

}  // namespace posenc::inspect
