#pragma once

#include <vector>

#include "posenc/model/switches.hpp"

/// Which RoPE do these weights want? Score one text under each trial, and rank the losses.
namespace posenc::model {

struct Trial {
  Pairing pairing = Pairing::half_split;
  double base = 0;
  Index rotary_dim = 0;
};

/// Both pairings, at bases of 10^3 to 10^6, on all, half and a quarter of a head; and the
/// config's own base and width. A setting that the switches give is held at that value.
std::vector<Trial> search_trials(const Architecture& model, const Switches& switches = {});

struct Standing {
  Index trial = 0;  ///< its row of the losses
  double mean_loss = 0;
  double excess = 0;          ///< over the best trial's mean loss
  double standard_error = 0;  ///< of the excess, from its spread over the tokens
  bool undecided = false;
};

/// P(T > t) for Student's t, by the finite series of Abramowitz and Stegun, 26.7.3 and 26.7.4.
double student_tail(double t, Index freedom);

/// A trial is undecided, or cannot be told from the best, if its excess is under 0.01 nats, if
/// there are fewer than ten losses, or if it fails a paired t-test at 2.5%. Any other trial might
/// have come out best by chance, so they share that 2.5% (Bonferroni's correction).
/// @param losses trials x tokens
/// @returns best first
std::vector<Standing> rank_trials(const Matrix& losses);

}  // namespace posenc::model
