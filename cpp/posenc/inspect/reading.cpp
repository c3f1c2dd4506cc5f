#include "posenc/inspect/reading.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "posenc/encoding/libraries.hpp"
#include "posenc/require.hpp"

namespace posenc::inspect {
namespace {

/// base^(1/D) is all that the rates fix.
std::vector<Base> equivalents_of(const Convention& convention, Index d) {
  const double own = denominator(convention, d);
  std::vector<Base> others;
  for (const double shift : {0.0, 1.0}) {
    const double other = own + convention.denominator_shift - shift;
    const double base = std::pow(convention.base, other / own);
    if (shift == convention.denominator_shift || other <= 0 || !std::isnormal(base)) continue;
    others.push_back({base, shift});
  }
  return others;
}

bool is_open(const TableReading& reading, std::string_view field) {
  return std::ranges::count(reading.undecided, field, &Undecided::field) > 0;
}

/// A padding row may sit anywhere, and is missing from a table that starts after it.
bool pads_alike(const Convention& table, const Convention& family) {
  if (!family.zero_row) return !table.zero_row;
  return table.zero_row || table.first_position == static_cast<double>(*family.zero_row + 1);
}

std::vector<Kin> families_of(const TableReading& reading, const Sinusoid& sinusoid, Index d) {
  const Convention& own = sinusoid.convention;
  const auto has_form_of = [&](const Convention& other) {
    return (own.layout == other.layout || is_open(reading, "layout")) && own.order == other.order &&
           (own.denominator_shift == other.denominator_shift || is_open(reading, "base")) &&
           (d % 2 == 0 || own.odd_width == other.odd_width);
  };
  if (sinusoid.grid) {
    if (sinusoid.grid->alternates || !has_form_of({.layout = Layout::concatenated})) return {};
    return {{"vit-mae", "ViT-MAE, diffusers 2-D patches"}};
  }
  const Kin caches{"rope-cache",
                   own.layout == Layout::concatenated
                       ? "a RoPE cache with its cosines and sines side by side, as vLLM's"
                       : "a complex RoPE cache that is viewed as real numbers"};
  const bool is_cache = own.order == Order::cos_first && own.denominator_shift == 0 &&
                        !own.zero_row && d % 2 == 0 && sinusoid.positions.size() == 0;
  if (is_cache && own.base != Convention{}.base) return {caches};
  std::vector<Kin> kin;
  for (const Family& family : families()) {
    if (has_form_of(family.convention) && pads_alike(own, family.convention) &&
        (d % 2 == 0 || family.accepts_odd_width)) {
      kin.push_back({std::string(family.id), std::string(family.members)});
    }
  }
  if (is_cache) kin.push_back(caches);
  return kin;
}

double meant_base(const Intent& intent) { return intent.base.value_or(Convention{}.base); }

/// A printout of `table[:5, :8]` is far likelier than a base of 1.15.
bool is_printed_corner(const Finding& cause) {
  return cause.id == "corner" && cause.values[2] <= 32 && cause.values[1] >= 8 * cause.values[2];
}

void find_faults(const io::Table& table, const Estimate& estimate, const Intent& intent,
                 TableReading& reading) {
  const Matrix& values = table.values;
  const Sinusoid& sinusoid = estimate.sinusoid;
  const Index d = axis_width(sinusoid, values.rows(), values.cols());
  Findings& faults = reading.faults = faults_of(sinusoid, d, meant_base(intent));
  if (intent.channels_first) {
    std::erase_if(faults, [](const Finding& fault) { return fault.id == "transposed"; });
  }
  const auto explains_base = [](const Finding& fault) {
    return fault.id == "squared-base" || fault.id == "rising-table" ||
           fault.id == "constant-frequency" || fault.id == "implausible-base";
  };
  const double base = sinusoid.convention.base;
  if (intent.base && base != *intent.base && d > 2 && std::ranges::none_of(faults, explains_base)) {
    reading.suspicions = base_suspicions(table, sinusoid, *intent.base);
    if (std::ranges::none_of(reading.suspicions, is_printed_corner)) {
      faults.push_back(found(Weight::fault, "wrong-base", base, *intent.base));
    }
  }
  if (estimate.bad_cells) {
    faults.push_back(bad_cells_fault(*estimate.bad_cells, values.rows(), values.cols()));
  }
}

TableReading reading_of(const io::Table& table, const Estimate& found, const Intent& intent) {
  const Sinusoid& sinusoid = found.sinusoid;
  const Index d = axis_width(sinusoid, table.values.rows(), table.values.cols());
  const double meant = meant_base(intent);
  TableReading reading;
  reading.sinusoid = sinusoid;
  reading.max_error = found.max_error;
  reading.bad_cells = found.bad_cells;
  find_faults(table, found, intent, reading);
  reading.undecided = found.undecided;
  if (!is_open(reading, "base")) reading.equivalents = equivalents_of(sinusoid.convention, d);
  if (reading.faults.empty()) {
    reading.families = families_of(reading, sinusoid, d);
    reading.suspicions = suspicions_of(table, sinusoid, meant);
  }

  const auto is_doubled = [&](const Base& other) {
    return std::abs(other.base / (meant * meant) - 1) < 1e-9;
  };
  if (std::ranges::any_of(reading.equivalents, is_doubled)) {
    reading.undecided.push_back(
        {"denominator", "At this width, d/2 - 1 and a doubled exponent give the same table."});
  }
  return reading;
}

}  // namespace

Examination::Examination(const io::Table& table, const Intent& intent)
    : table_(&table),
      intent_(intent),
      blank_(blank_fault(table.values)),
      estimator_(table, meant_base(intent)) {
  require(meant_base(intent) > 1 && meant_base(intent) <= 1e100,
          "the expected base must be above 1, and at most 1e100");
}

double Examination::advance() {
  estimator_.advance();
  return done() ? 1 : estimator_.share();
}

TableReading Examination::reading() const {
  if (const auto& found = estimator_.result()) return reading_of(*table_, *found, intent_);
  constexpr Index most_cells_needed = 10;  // two for each parameter, and two to test them
  TableReading reading;
  if (blank_) {
    reading.faults = {*blank_};
  } else if (table_->values.size() < most_cells_needed) {
    reading.undecided = {{"kind", "The table has too few numbers to test an unusual sinusoid."}};
  }
  return reading;
}

TableReading interpret(const io::Table& table, const Intent& intent) {
  require_finite("the table", table.values);
  Examination examination(table, intent);
  while (!examination.done()) examination.advance();
  return examination.reading();
}

}  // namespace posenc::inspect
