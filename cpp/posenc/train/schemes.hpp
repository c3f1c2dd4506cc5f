#pragma once

#include <memory>

#include "posenc/kernels/tensor.hpp"
#include "posenc/train/settings.hpp"

namespace posenc::train {

inline constexpr Index t5_bucket_count = 16;

/// The positions first, first + 1, ... of a sequence's n tokens.
struct Positions {
  Index n{};
  Index first{};

  [[nodiscard]] PositionIds ids() const { return consecutive_ids(n, static_cast<double>(first)); }
};

/// The scheme that the settings name. As in T5's decoder, a causal model spends all of its buckets
/// on the past.
Position position_of(const Settings& settings);

/// A Position at fixed IDs, ready for training: its three places in float32, each with its
/// backward pass.
/// `learned` is Weights::position, and d_x is the gradient of the loss with respect to x.
/// This class does nothing at any of them, which is Scheme::none.
class PositionHooks {
 public:
  virtual ~PositionHooks() = default;

  /// The input: x is n x d, the embeddings of one sequence.
  virtual void encode(kernels::View& /*x*/, const kernels::Tensor& /*learned*/) const {}
  virtual void encode_backward(kernels::View& /*d_x*/, kernels::Tensor& /*d_learned*/) const {}

  /// q and k: x is n x head width, the queries or the keys of one head.
  virtual void turn(kernels::View& /*x*/) const {}
  virtual void turn_backward(kernels::View& /*d_x*/) const {}

  /// The score: bias is n x n, query by key, and will be added to the scores of this head.
  virtual void add_bias(Index /*head*/, kernels::Tensor& /*bias*/,
                        const kernels::Tensor& /*learned*/) const {}
  virtual void bias_backward(Index /*head*/, const kernels::Tensor& /*d_bias*/,
                             kernels::Tensor& /*d_learned*/) const {}
};

/// How many of the positions lie past the end of a learned table. No other scheme has an end.
Index missing_rows(const Settings& settings, Positions positions);

/// Refuses an ID for which a learned table has no row.
/// @param settings give the model's sizes
std::unique_ptr<PositionHooks> make_hooks(const Position& position, const PositionIds& ids,
                                          const Settings& settings);

/// The same for the settings' own scheme, at consecutive positions.
std::unique_ptr<PositionHooks> position_hooks(const Settings& settings, Positions positions);

}  // namespace posenc::train
