#pragma once

#include <cstdint>
#include <vector>

#include "posenc/encoding/position.hpp"
#include "posenc/random.hpp"

namespace posenc::train {

inline constexpr int vocabulary = 16;
inline constexpr Index batch_size = 32;
inline constexpr Index max_length = 64;
inline constexpr Index max_test_length = 256;

enum class Task : std::uint8_t {
  back,   ///< at each position: the token k places back
  first,  ///< at each position: the first token
  order,  ///< for the sequence: which of the two markers comes first
  bag,    ///< for the sequence: which marker is present
};

/// Everything that decides a run.
struct Settings {
  Task task = Task::back;
  Index back = 3;  ///< k of Task::back
  Scheme scheme = Scheme::sinusoidal;
  Layout layout = Layout::interleaved;  ///< of Scheme::sinusoidal
  Pairing pairing = Pairing::adjacent;  ///< of Scheme::rope
  double slope_multiplier = 1;          ///< of Scheme::alibi; 1 gives the standard slopes
  bool causal = false;
  Index layers = 1;
  Index length = 16;
  Index d = 32;
  Index heads = 4;
  Index steps = 300;
  Seed seed = 0;
  double base = 10000;  ///< of Scheme::sinusoidal and Scheme::rope
  /// In place of the base: the first pairs' radians per position. Any further pairs stay still.
  std::vector<double> frequencies = {};

  [[nodiscard]] Index head_width() const { return d / heads; }
  /// Of the sinusoid, or of one head's RoPE.
  [[nodiscard]] Index pairs() const { return (scheme == Scheme::rope ? head_width() : d) / 2; }
};

/// Returns the settings, or throws std::invalid_argument naming the one that is out of range.
Settings validated(const Settings& settings);

enum class Draws : std::uint8_t { weights, training, testing };

/// default_rng(3 * seed + draws). With a stream for each purpose, two schemes under one seed
/// meet the same batches and the same test.
Random random_stream(Seed seed, Draws draws);

/// How many sequences of this length make a few milliseconds of work: a divisor of batch_size.
/// It is counted and not timed, so a run does not depend on the machine.
Index sequences_per_slice(const Settings& settings, Index length);

}  // namespace posenc::train
