#include "posenc/inspect/fit/search.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "posenc/inspect/spread.hpp"

namespace posenc::inspect {
namespace {

/// At d = 1 a zero is just sin 0.
std::optional<Index> zero_row_of(const View& cells) {
  if (cells.cols() == 1 || cells.rows() == 1) return std::nullopt;
  for (Index row = 0; row < std::min(cells.rows(), most_rows_scanned); ++row) {
    if (cells.row(row).isZero(0)) return row;
  }
  return std::nullopt;
}

std::vector<Form> forms(const View& cells, io::NumberType angles_in, bool paired) {
  const Index d = cells.cols();
  const bool ends_in_zeros =
      d > 1 && d % 2 == 1 &&
      cells.col(d - 1).head(std::min(cells.rows(), most_rows_scanned)).isZero(0);
  const std::optional<Index> zero_row = zero_row_of(cells);
  std::vector<Form> all;
  for (const OddWidth odd_width : {OddWidth::zero_column, OddWidth::extra_sin}) {
    if (odd_width == OddWidth::zero_column && !ends_in_zeros) continue;
    for (const Order order : {Order::sin_first, Order::cos_first}) {
      for (const Layout layout : {Layout::interleaved, Layout::concatenated}) {
        // If each column uses its own index, a cosine is half a pair on, or all the sines on.
        Form form{layout, order, odd_width, zero_row, paired ? 0 : 0.5, angles_in};
        all.push_back(form);
        if (paired || layout == Layout::interleaved) continue;
        const Index sines = (filled_width(d, form) + 1) / 2;
        form.lag = static_cast<double>(sines);
        all.push_back(form);
      }
    }
  }
  return all;
}

/// Refines on ever more rows, so that no angle is ever wrong by a good part of a turn.
std::optional<Hypothesis> follow(const Evidence& evidence, const Form& form, const Guess& guess) {
  Hypothesis model{form, guess.parameters};
  for (Index rows = guess.rows;; rows *= 4) {
    const Sample sample = sample_of(evidence, form, rows);
    model = refine(evidence, model, sample);
    if (misfit(evidence, model, sample) > 2) return std::nullopt;
    if (rows >= evidence.cells.rows()) return model;
  }
}

/// A fit shows nothing unless the numbers could have refuted it.
bool is_tested(const Evidence& evidence, const Simplified& fit) {
  const Sample sample = sample_of(evidence, fit.model.form, 16);
  const Index telling = telling_cells(evidence, fit.model, sample);
  return telling >= Index{2} * fit.unusual + 2 &&
         4 * telling >= std::ssize(sample.rows) * std::ssize(sample.cols);
}

/// Wide tolerances and free parameters can explain anything. So a slip is alleged only of a table
/// that is otherwise ordinary, and rates may not rise so far that their angles are noise.
bool is_credible(const Evidence& evidence, const Simplified& fit) {
  const Form& form = fit.model.form;
  if (form.lag == 0 && !io::is_16_bit(form.angles_in))
    return fit.base.base >= 1 / max_plausible_base;
  // The tolerance of 16-bit angles grows with the position, so a late start excuses any few rows.
  const auto rows = static_cast<double>(evidence.cells.rows());
  const bool starts_late = std::abs(fit.model.parameters[first]) > rows;
  if (io::is_16_bit(form.angles_in) && rows < (starts_late ? 32 : 4)) return false;
  return fit.base.base >= 1 &&
         fit.unusual <= (evidence.cells.cols() >= 4 ? most_unusual_with_slip : 0);
}

}  // namespace

Search::Search(Evidence evidence, const Assumptions& assumptions)
    : evidence_(std::move(evidence)), assumptions_(assumptions) {}

bool Search::advance() {
  if (!guesses_.empty()) {
    const Guess guess = guesses_.front();
    guesses_.erase(guesses_.begin());
    try_guess(guess);
    return false;
  }
  if (forms_.empty() && !list_forms()) return true;
  form_ = forms_.front();
  forms_.erase(forms_.begin());
  guesses_ = guesses(evidence_, form_);
  passes_left_ = 4;
  return false;
}

bool Search::list_forms() {
  const bool paired = rounds_++ == 0;
  // Unpaired columns could hide any error in the tolerance of 16-bit angles.
  const bool may_be_unpaired = rounds_ == 2 && found_.empty() && !assumptions_.is_paired &&
                               !io::is_16_bit(assumptions_.angles_in);
  if (paired || may_be_unpaired) forms_ = forms(evidence_.cells, assumptions_.angles_in, paired);
  return !forms_.empty();
}

void Search::try_guess(const Guess& guess) {
  // Rates that rise would be rejected later, and their huge angles are slow to compute.
  const auto rises = [&](const Parameters& parameters) {
    const auto d = static_cast<double>(evidence_.cells.cols());
    return io::is_16_bit(form_.angles_in) && parameters[decay] * d < -2;
  };
  if (rises(guess.parameters)) return;
  const std::optional<Hypothesis> model = follow(evidence_, form_, guess);
  if (!model || rises(model->parameters)) return;
  for (const Simplified& fit :
       {simplify(evidence_, *model, assumptions_.expected_base), as_estimated(evidence_, *model)}) {
    if (!is_credible(evidence_, fit) || !is_tested(evidence_, fit)) continue;
    const bool holds = fits(evidence_, fit.model);
    if (holds) {
      found_.insert(std::ranges::upper_bound(found_, fit.unusual, {}, &Simplified::unusual), fit);
    }
    if (holds || --passes_left_ == 0) {
      guesses_.clear();
      return;
    }
  }
}

std::vector<Simplified> search(const Evidence& evidence, const Assumptions& assumptions) {
  Search whole(evidence, assumptions);
  while (!whole.advance()) {
  }
  return whole.found();
}

}  // namespace posenc::inspect
