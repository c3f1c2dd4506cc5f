#pragma once

#include <cstdint>
#include <optional>

#include "posenc/train/network.hpp"
#include "posenc/train/weights.hpp"

namespace posenc::train {

struct ToyModel {
  Settings settings;
  Weights weights;
};

enum class Swap : std::uint8_t {
  none,
  swapped,   ///< the sinusoid's other layout or RoPE's other pairing, with the same weights
  repaired,  ///< likewise, with the weights permuted to match
};

/// What may be done to a model after training.
struct Alteration {
  Swap swap = Swap::none;
  Index offset = 0;                         ///< added to every position
  ScalingType scaling = ScalingType::none;  ///< of RoPE's rates, with its usual settings
  /// s of the scaling. Unless given, it is the sequence's length over the trained one, or else 1.
  std::optional<double> factor = std::nullopt;

  [[nodiscard]] bool alters() const {
    return swap != Swap::none || offset != 0 || scaling != ScalingType::none;
  }
};

/// Checks the alteration, and applies its swap. The rest of it is for the Network.
ToyModel altered(ToyModel model, const Alteration& alteration);

/// The network for n tokens, with the alteration's offset and scaling.
/// @param settings those of the altered model
Network altered_network(const Settings& settings, Index n, const Alteration& alteration);

}  // namespace posenc::train
