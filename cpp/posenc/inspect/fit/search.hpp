#pragma once

#include <vector>

#include "posenc/inspect/fit/guess.hpp"
#include "posenc/inspect/fit/simplify.hpp"

namespace posenc::inspect {

struct Assumptions {
  double expected_base;
  io::NumberType angles_in;
  bool is_paired = false;  ///< each sine shares its rate with a cosine
};

/// Every form that explains all the cells as a 1-D sinusoid, the most usual first. Forms whose
/// pairs do not share a rate are tried only if no other fits.
std::vector<Simplified> search(const Evidence& evidence, const Assumptions& assumptions);

/// The same, one guess at a time.
class Search {
 public:
  Search(Evidence evidence, const Assumptions& assumptions);

  /// @returns whether it is over
  bool advance();
  [[nodiscard]] const std::vector<Simplified>& found() const { return found_; }

 private:
  /// The paired forms, and next time the unpaired ones. False if none is left to try.
  bool list_forms();
  void try_guess(const Guess& guess);

  Evidence evidence_;
  Assumptions assumptions_;
  int rounds_ = 0;
  std::vector<Form> forms_;  ///< yet to be tried, as are the guesses
  Form form_;
  std::vector<Guess> guesses_;
  int passes_left_ = 0;  ///< models that explain the sample and fail elsewhere cost a pass each
  std::vector<Simplified> found_;
};

}  // namespace posenc::inspect
