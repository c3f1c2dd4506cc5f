#include "posenc/inspect/comparison.hpp"

#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>

#include "posenc/inspect/spread.hpp"
#include "posenc/require.hpp"

namespace posenc::inspect {
namespace {

/// These cap each search, so that time stays linear in the cells.
constexpr Index most_offsets = 32;
constexpr Index longest_sorted = Index{1} << 16;

/// As a share of the largest number.
double angle_error(const io::Table& a, const io::Table& b) {
  const auto rows = static_cast<double>(std::max(a.values.rows(), b.values.rows()));
  return std::min(4 * io::unit_roundoff(io::NumberType::float32) * (rows + 1), 1e-3);
}

/// Rates fall over many powers of ten, so the rounding of the largest says nothing of the least.
std::optional<Relative> relative_tolerance(const io::Table& a, const io::Table& b) {
  const auto holds_rates = [](const io::Table& table) {
    const Matrix& x = table.values;
    return table.stored_as != io::NumberType::text && std::min(x.rows(), x.cols()) == 1 &&
           x.size() <= longest_sorted && x.minCoeff() >= 0;
  };
  if (!holds_rates(a) || !holds_rates(b)) return std::nullopt;
  const bool is_half =
      a.rounded_to == io::NumberType::float16 || b.rounded_to == io::NumberType::float16;
  return Relative{2 * (io::unit_roundoff(a.rounded_to) + io::unit_roundoff(b.rounded_to)) + 1e-5,
                  is_half ? 0x1p-24 : 0};
}

Vector sorted(Vector row) {
  std::sort(row.data(), row.data() + row.size());
  return row;
}

/// |b| / |a| over some rows, which no order of the columns changes, in as few digits as will do.
double size_ratio(const Sides& sides, double precision) {
  const Index rows = std::min(sides.a.rows(), sides.b.rows());
  double in_a = 0;
  double in_b = 0;
  for (const Index row : spread_over(rows, std::max<Index>(cells_per_step / sides.b.cols(), 1))) {
    if (sides.a.row(row).isZero(0) || sides.b.row(row).isZero(0)) continue;
    in_a += sides.a.row(row).squaredNorm();
    in_b += sides.b.row(row).squaredNorm();
  }
  const double ratio = std::sqrt(in_b / in_a);
  if (!std::isnormal(ratio)) return 1;
  for (int decimals = 0; decimals <= 12; ++decimals) {
    const double unit = std::pow(10.0, decimals);
    const double rounded = std::round(ratio * unit) / unit;
    if (std::abs(rounded / ratio - 1) <= precision) return rounded;
  }
  return ratio;
}

}  // namespace

double tolerance_for(const io::Table& a, const io::Table& b) {
  const double peak = std::max(io::peak_of(a.values), io::peak_of(b.values));
  return a.rounding + b.rounding + angle_error(a, b) * peak;
}

Comparer::Comparer(const io::Table& a, const io::Table& b) : a_(&a), b_(&b) {
  plan_peaks();
  if (a.values.cols() == b.values.cols()) {
    plan_difference();
    plan_offsets(a.values, b.values, 1);
    plan_offsets(b.values, a.values, -1);
  }
  steps_.emplace_back([this] { plan_candidates(); });
  planned_ = static_cast<double>(steps_.size());
}

double Comparer::advance() {
  if (candidate_) {
    check_candidate();
  } else if (!steps_.empty()) {
    const std::function<void()> next = std::move(steps_.front());
    steps_.pop_front();
    next();
  }
  const double checked = static_cast<double>(checked_) / static_cast<double>(b_->values.size());
  const double planned = std::max(1 - static_cast<double>(steps_.size()) / planned_, 0.0);
  return done() ? 1 : 0.7 * planned + 0.3 * checked;
}

Sides Comparer::sides(bool transposed, double factor) const {
  const double peak = std::max(std::abs(factor) * peak_a_, peak_b_);
  const double tolerance =
      std::abs(factor) * a_->rounding + b_->rounding + angle_error(*a_, *b_) * peak;
  return {view_of(a_->values, transposed), view_of(b_->values), tolerance, factor,
          relative_tolerance(*a_, *b_)};
}

void Comparer::for_rows(Index rows, Index cols, const std::function<void(Index)>& visit) {
  const Index height = std::max<Index>(cells_per_step / cols, 1);
  for (Index begin = 0; begin < rows; begin += height) {
    steps_.emplace_back([=] {
      for (Index row = begin; row < std::min(begin + height, rows); ++row) visit(row);
    });
  }
}

void Comparer::plan_peaks() {
  const auto plan = [this](const Matrix& x, double& peak) {
    for_rows(x.rows(), x.cols(),
             [&](Index row) { peak = std::max(peak, x.row(row).cwiseAbs().maxCoeff()); });
  };
  plan(a_->values, peak_a_);
  plan(b_->values, peak_b_);
  steps_.emplace_back([this] { result_.tolerance = sides().tolerance; });
}

void Comparer::plan_difference() {
  const Matrix& a = a_->values;
  const Matrix& b = b_->values;
  if (a.rows() == b.rows()) result_.direct_gap = 0;
  const std::optional<Relative> relative = relative_tolerance(*a_, *b_);
  for_rows(std::min(a.rows(), b.rows()), a.cols(), [&, this, relative](Index row) {
    const Sides both{view_of(a), view_of(b), result_.tolerance, 1, relative};
    if (auto& gap = result_.direct_gap) {
      gap = std::max(*gap, (a.row(row) - b.row(row)).cwiseAbs().maxCoeff());
    }
    Index cells = 0;
    std::optional<Difference>& difference = result_.difference;
    for (Index col = 0; col < a.cols(); ++col) {
      if (both.agree(a(row, col), b(row, col))) continue;
      if (!difference) difference = Difference{row, col};
      if (cells++ == 0) ++difference->rows;
      ++difference->cells;
    }
  });
}

/// Looks for the rows of `table` that hold the numbers of the other's first row, in any order.
void Comparer::plan_offsets(const Matrix& table, const Matrix& other, Index sign) {
  if (table.cols() > longest_sorted) return;
  const Index anchor = other.rows() > 1 && other.row(0).isZero(0) ? 1 : 0;
  const auto wanted = std::make_shared<const Vector>(sorted(other.row(anchor)));
  const auto found = std::make_shared<Index>(0);
  for_rows(table.rows(), table.cols(), [=, this, &table, mean = wanted->mean()](Index row) {
    const double tolerance = result_.tolerance;
    if (row <= anchor || *found == most_offsets) return;
    if (std::abs(table.row(row).mean() - mean) > tolerance) return;
    if (std::abs(table.row(row).minCoeff() - (*wanted)(0)) > tolerance) return;
    if ((sorted(table.row(row)) - *wanted).cwiseAbs().maxCoeff() > tolerance) return;
    offsets_.push_back(sign * (row - anchor));
    ++*found;
  });
}

void Comparer::plan_candidates() {
  const Matrix& a = a_->values;
  const Matrix& b = b_->values;
  const auto plan = [this](bool transposed, double factor, Index offset) {
    steps_.emplace_back([=, this] { try_columns(transposed, factor, offset); });
  };
  const auto plan_factors = [&](bool transposed) {
    const double precision = (a_->rounding / peak_a_ + b_->rounding / peak_b_ + 1e-7) / 4;
    const double ratio = size_ratio(sides(transposed), precision);
    if (ratio != 1) plan(transposed, ratio, 0);
    plan(transposed, -ratio, 0);
  };

  if (a.cols() == b.cols()) {
    std::ranges::stable_sort(offsets_, {}, [](Index offset) { return std::abs(offset); });
    for (const Index offset : offsets_) plan(false, 1, offset);
    if (a.rows() == b.rows()) steps_.emplace_back([this] { try_rows(false); });
    if (b.size() > 1) plan_factors(false);
  }
  if (a.rows() == b.cols() && a.cols() == b.rows() && b.size() > 1) {
    plan(true, 1, 0);
    steps_.emplace_back([this] { try_rows(true); });
    plan_factors(true);
  }
}

void Comparer::try_columns(bool transposed, double factor, Index offset) {
  if (const auto conversion = conversion_at(sides(transposed, factor), offset)) {
    candidate_ = Rearrangement{*conversion, transposed, factor};
  }
}

void Comparer::try_rows(bool transposed) {
  const Index rows = b_->values.rows();
  if (rows > longest_sorted || b_->values.cols() < 2) return;
  Rearrangement moved;
  moved.transposed = transposed;
  moved.conversion.shared_rows = rows;
  if (const auto heads = find_heads(sides(transposed))) {
    moved.row_order = row_order(*heads, rows);
  } else if (const auto turned = conversion_at(sides(transposed).turned(), 0)) {
    moved.row_order = turned->order;
  }
  if (!moved.row_order.empty()) candidate_ = moved;
}

void Comparer::check_candidate() {
  if (!candidate_) return;
  Rearrangement& moved = *candidate_;
  Conversion& conversion = moved.conversion;
  const Sides both = sides(moved.transposed, moved.factor);
  const Index cols = both.b.cols();
  const Index cells = conversion.shared_rows * cols;
  bool holds = true;
  for (const Index end = std::min(checked_ + cells_per_step, cells); holds && checked_ < end;
       ++checked_) {
    const Index row = std::max<Index>(-conversion.row_offset, 0) + checked_ / cols;
    const Index col = checked_ % cols;
    if (row == conversion.padding_row) continue;
    const double in_a =
        both.a(moved.row_order.empty() ? row + conversion.row_offset : moved.row_order[row],
               conversion.order.empty() ? col : conversion.order[col]);
    conversion.max_error = std::max(conversion.max_error, both.gap(in_a, both.b(row, col)));
    holds = both.agree(in_a, both.b(row, col));
  }
  if (holds && checked_ < cells) return;
  if (holds) accept(moved);
  candidate_.reset();
  checked_ = 0;
}

void Comparer::accept(const Rearrangement& found) {
  steps_.clear();
  const Conversion& conversion = found.conversion;
  if (found.transposed || found.factor != 1 || !found.row_order.empty()) {
    result_.rearrangement = found;
  } else {
    result_.conversion = conversion;
  }
  const Sides both = sides(found.transposed, found.factor);
  if (!found.row_order.empty()) {
    result_.heads = find_heads(both);
  } else if (both.a.rows() == both.b.rows() && !conversion.order.empty() &&
             conversion.order_name.empty()) {
    // Weights that are stored as [in, out] have their lanes along the columns.
    result_.heads = find_heads(both.turned());
  }
}

Comparison compare_tables(const io::Table& a, const io::Table& b) {
  require_finite("the first table", a.values);
  require_finite("the second table", b.values);
  Comparer comparer(a, b);
  while (!comparer.done()) comparer.advance();
  return comparer.result();
}

}  // namespace posenc::inspect
