#pragma once

#include <vector>

#include "posenc/train/model.hpp"
#include "posenc/train/tasks.hpp"

namespace posenc::train {

/// What a model makes of one sequence of n tokens. A pooled task has one prediction, not n.
struct Readout {
  std::vector<std::vector<Matrix>> attention;  ///< by layer, then head: n x n, query by key
  Matrix probabilities;                        ///< predictions x vocabulary
  Tokens predictions;
  Tokens answers;  ///< the right ones, or no_answer
};

/// @param sequence 1 to max_length tokens; for a learned table, no more than it has rows
Readout read(const ToyModel& model, const Tokens& sequence, const Alteration& alteration = {});

/// A sequence of the task to read, drawn by its own seed.
Tokens sample_sequence(const Settings& settings, Index length, Seed seed);

}  // namespace posenc::train
