#include "posenc/inspect/faults.hpp"

#include <algorithm>
#include <cmath>

#include "posenc/inspect/fit/estimate.hpp"
#include "posenc/inspect/slips.hpp"

namespace posenc::inspect {
namespace {

using enum Weight;

std::optional<Finding> base_fault(const Convention& convention, Index d, double expected_base) {
  const double base = convention.base;
  if (base == expected_base) return std::nullopt;
  if (base == 1) return found(fault, "constant-frequency");
  // Rates that rise are sound for coordinates between 0 and 1, and for a row in reverse order.
  if (base < 1 && std::abs(convention.position_step) >= 1) return found(fault, "rising-table");
  const Findings slips = slips_of_base(describe(Convention{.base = expected_base}, d),
                                       [base](double slipped) { return slipped == base; });
  const bool may_be_cache = convention.order == Order::cos_first;
  if (std::ranges::count(slips, "doubled-exponent", &Finding::id) > 0 && !may_be_cache) {
    return found(fault, "squared-base", base, expected_base);
  }
  // A shift above 1 stands for a base that is past a double's range.
  const double most = max_plausible_base_for(convention.order);
  if (base > most || (base > 1 && convention.denominator_shift > 1)) {
    return found(fault, "implausible-base", most, std::pow(base, 1 / denominator(convention, d)));
  }
  return std::nullopt;
}

/// With the table's own denominator, or with d/2.
bool may_have_base(const io::Table& table, Sinusoid sinusoid, double base) {
  if (!std::isnormal(base)) return false;
  sinusoid.convention.base = base;
  if (follows(table, sinusoid)) return true;
  sinusoid.convention.denominator_shift = 0;
  return follows(table, sinusoid);
}

/// The first d columns of an interleaved table of width W have the base meant^(d/W).
/// @returns the roundest W that fits, or 0
double whole_width(const io::Table& table, const Sinusoid& sinusoid, double meant, Index d) {
  const Convention& convention = sinusoid.convention;
  if (convention.layout != Layout::interleaved || sinusoid.grid || convention.base <= 1) return 0;
  const double exact = 2 * denominator(convention, d) * std::log(meant) / std::log(convention.base);
  for (const double unit : {256, 64, 8}) {
    const double width = unit * std::round(exact / unit);
    const double share = static_cast<double>(d) / width;
    if (share < 1 && width <= 65536 && may_have_base(table, sinusoid, std::pow(meant, share))) {
      return width;
    }
  }
  return 0;
}

}  // namespace

std::optional<Finding> blank_fault(const Matrix& values) {
  for (Index row = 1; row < values.rows(); ++row) {
    if (values.row(row) != values.row(0)) return std::nullopt;
  }
  if (values.row(0).isZero(0)) return found(fault, "all-zero");
  if (values.rows() == 1) return std::nullopt;
  return found(fault, "identical-rows");
}

Findings faults_of(const Sinusoid& sinusoid, Index d, double expected_base) {
  Findings faults;
  if (sinusoid.transposed) faults.push_back(found(fault, "transposed"));
  if (sinusoid.lag != 0) faults.push_back(found(fault, "column-exponent"));
  if (const auto of_base = base_fault(sinusoid.convention, d, expected_base)) {
    faults.push_back(*of_base);
  }
  if (io::is_16_bit(sinusoid.angles_in)) faults.push_back(found(fault, "low-precision-angles"));
  return faults;
}

Finding bad_cells_fault(const BadCells& bad, Index rows, Index cols) {
  const char* id = "bad-cells";
  const bool is_wide = 4 * bad.columns > cols;
  const bool is_one_member = bad.sines == 0 || bad.sines == bad.count;
  const Index tail = rows - bad.first_row;
  if (bad.all_zero && is_one_member && is_wide && 2 * bad.rows > rows) {
    id = bad.sines == 0 ? "unfilled-cosines" : "unfilled-sines";
  } else if (bad.first_row > 0 && tail > 1 && 10 * bad.rows >= 9 * tail && is_wide) {
    id = bad.all_zero ? "unfilled-rows" : "other-rows";
  }
  return found(fault, id, bad.first_row, bad.first_column, bad.found, bad.expected, bad.count);
}

Findings base_suspicions(const io::Table& table, const Sinusoid& sinusoid, double meant) {
  if (sinusoid.convention.base == meant) return {};
  const Matrix& values = table.values;
  const Index d = axis_width(sinusoid, values.rows(), values.cols());
  const auto is_base = [&](double base) { return may_have_base(table, sinusoid, base); };
  Findings findings = slips_of_base(describe(Convention{.base = meant}, d), is_base);

  const auto rows = static_cast<double>(sinusoid.transposed ? values.cols() : values.rows());
  if (is_base(std::pow(meant, static_cast<double>(d) / rows))) {
    findings.push_back(found(note, "denominator-is-length", meant, rows, d));
  }
  if (const double width = whole_width(table, sinusoid, meant, d); width > 0) {
    findings.push_back(found(note, "corner", meant, width, d));
  }
  return findings;
}

Findings suspicions_of(const io::Table& table, const Sinusoid& sinusoid, double meant) {
  Findings findings = base_suspicions(table, sinusoid, meant);
  // Positions 0, -1, -2, ... give the numbers of 0, 1, 2, ... with negated sines.
  if (sinusoid.convention.first_position == 0 && sinusoid.convention.position_step < 0) {
    findings.insert(findings.begin(), found(note, "reversed-rotation"));
  }
  const Index d = sinusoid.transposed ? table.values.rows() : table.values.cols();
  if (d > 1 && std::abs(sinusoid.amplitude / std::sqrt(static_cast<double>(d)) - 1) < 5e-3) {
    findings.push_back(found(note, "embedding-scale"));
  }
  return findings;
}

}  // namespace posenc::inspect
