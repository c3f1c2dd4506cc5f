#include "posenc/inspect/fit/undecided.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace posenc::inspect {

std::vector<Undecided> undecided(const Evidence& evidence, std::span<const Simplified> found) {
  const Simplified& best = found.front();
  const auto has_rival_in = [&](auto Form::* choice) {
    return std::ranges::any_of(found, [&](const Simplified& other) {
      return other.unusual == best.unusual && other.model.form.*choice != best.model.form.*choice;
    });
  };
  const auto fits_after = [&](Parameter parameter, double change) {
    Hypothesis moved = best.model;
    moved.parameters[parameter] += change;
    return fits(evidence, moved);
  };
  const Index width = filled_width(evidence.cells.cols(), best.model.form);
  const double denominator = static_cast<double>(width) / 2 - best.base.denominator_shift;
  const double tenth_of_base = std::log(1.1) / denominator;

  std::vector<Undecided> open;
  if (has_rival_in(&Form::layout)) {
    open.push_back({"layout", "Interleaved and concatenated columns give this same table."});
  }
  if (has_rival_in(&Form::order)) {
    open.push_back({"order", "Sine first and cosine first fit equally well."});
  }
  if (has_rival_in(&Form::odd_width)) {
    open.push_back({"odd_width", "The last column may be zeros, or a sine too slow to show."});
  }
  if (fits_after(decay, tenth_of_base) || fits_after(decay, -tenth_of_base)) {
    open.push_back({"base", width <= 2 ? "A single pair has the same frequency under any base."
                                       : "A base 10% away fits too: the table has too few rows "
                                         "or digits to fix it."});
  }
  if (fits_after(step, best.model.parameters[step] / 10)) {
    open.push_back({"position_step", "The table has too few rows to fix the step between them."});
  }
  if (fits_after(first, 2 * std::numbers::pi)) {
    open.push_back({"first_position", "With one frequency, positions 2π apart look the same."});
  }
  return open;
}

}  // namespace posenc::inspect
