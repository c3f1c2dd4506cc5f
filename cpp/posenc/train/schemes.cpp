#include "posenc/train/schemes.hpp"

#include <algorithm>
#include <vector>

#include "posenc/require.hpp"

namespace posenc::train {
namespace {

/// The IDs take the place of the last coordinates.
class RawIndex : public PositionHooks {
 public:
  explicit RawIndex(const PositionIds& ids) : ids_(ids.cast<float>()) {}

  void encode(kernels::View& x, const kernels::Tensor& /*learned*/) const override {
    x.rightCols(ids_.cols()) = ids_;
  }
  void encode_backward(kernels::View& d_x, kernels::Tensor& /*d_learned*/) const override {
    d_x.rightCols(ids_.cols()).setZero();
  }

 private:
  kernels::Tensor ids_;
};

class Sinusoidal : public PositionHooks {
 public:
  Sinusoidal(const Position& position, const PositionIds& ids, Index d)
      : table_(position.encode(Matrix::Zero(ids.rows(), d), ids).cast<float>()) {}

  void encode(kernels::View& x, const kernels::Tensor& /*learned*/) const override { x += table_; }

 private:
  kernels::Tensor table_;
};

/// Learns a table of length x d.
class Learned : public PositionHooks {
 public:
  Learned(const PositionIds& ids, Index length) : rows_(table_rows(ids, length)) {}

  void encode(kernels::View& x, const kernels::Tensor& learned) const override {
    for (Index token = 0; token < x.rows(); ++token) x.row(token) += learned.row(rows_[token]);
  }
  void encode_backward(kernels::View& d_x, kernels::Tensor& d_learned) const override {
    for (Index token = 0; token < d_x.rows(); ++token)
      d_learned.row(rows_[token]) += d_x.row(token);
  }

 private:
  std::vector<Index> rows_;
};

class Rotary : public PositionHooks {
 public:
  Rotary(const Rotation& rotation, Pairing pairing)
      : pairing_(pairing),
        cosines_(rotation.cosines.cast<float>()),
        sines_(rotation.sines.cast<float>()) {}

  void turn(kernels::View& x) const override { turn_pairs(x, cosines_, sines_, pairing_); }
  /// A rotation's transpose is the rotation back.
  void turn_backward(kernels::View& d_x) const override {
    turn_pairs(d_x, cosines_, -sines_, pairing_);
  }

 private:
  Pairing pairing_;
  kernels::Tensor cosines_;
  kernels::Tensor sines_;
};

class Alibi : public PositionHooks {
 public:
  Alibi(const Position& position, const PositionIds& ids, Index heads) {
    for (Index head = 0; head < heads; ++head) {
      biases_.emplace_back(position.bias(ids, ids, head, heads).cast<float>());
    }
  }

  void add_bias(Index head, kernels::Tensor& bias,
                const kernels::Tensor& /*learned*/) const override {
    bias += biases_[head];
  }

 private:
  std::vector<kernels::Tensor> biases_;
};

/// Learns heads x buckets values, which the layers share.
class T5 : public PositionHooks {
 public:
  T5(const Buckets& buckets, const PositionIds& ids)
      : bucket_(t5_buckets_for(offsets_between(ids, ids), buckets)) {
    require(buckets.count <= t5_bucket_count, "the model has no weights for so many buckets");
  }

  void add_bias(Index head, kernels::Tensor& bias, const kernels::Tensor& learned) const override {
    for (Index cell = 0; cell < bias.size(); ++cell) {
      bias(cell) += multiplier * learned(head, bucket_(cell));
    }
  }
  void bias_backward(Index head, const kernels::Tensor& d_bias,
                     kernels::Tensor& d_learned) const override {
    for (Index cell = 0; cell < d_bias.size(); ++cell) {
      d_learned(head, bucket_(cell)) += multiplier * d_bias(cell);
    }
  }

 private:
  /// Not in T5 itself. It lets the bias grow large enough within a few hundred steps.
  static constexpr float multiplier = 4;

  BucketMatrix bucket_;
};

}  // namespace

Position position_of(const Settings& settings) {
  Vector own_rates = Vector::Zero(settings.frequencies.empty() ? 0 : settings.pairs());
  std::ranges::copy(settings.frequencies, own_rates.data());
  return {
      .scheme = settings.scheme,
      .sinusoid = {.layout = settings.layout, .base = settings.base},
      .rope = {.pairing = settings.pairing, .base = settings.base},
      .own_rates = own_rates,
      .slope_multiplier = settings.slope_multiplier,
      .buckets = {.count = t5_bucket_count, .max_distance = 16, .bidirectional = !settings.causal}};
}

Index missing_rows(const Settings& settings, Positions positions) {
  if (settings.scheme != Scheme::learned) return 0;
  return std::clamp(positions.first + positions.n - settings.length, Index{0}, positions.n);
}

std::unique_ptr<PositionHooks> make_hooks(const Position& position, const PositionIds& ids,
                                          const Settings& settings) {
  require(position.scheme == settings.scheme, "the model's weights are for another scheme");
  switch (position.scheme) {
    case Scheme::raw_index:
      require_between("the number of axes", ids.cols(), 1, settings.d);
      return std::make_unique<RawIndex>(ids);
    case Scheme::sinusoidal:
      return std::make_unique<Sinusoidal>(position, ids, settings.d);
    case Scheme::learned:
      return std::make_unique<Learned>(ids, settings.length);
    case Scheme::rope:
      return std::make_unique<Rotary>(position.rotation(ids, settings.head_width()),
                                      position.rope.pairing);
    case Scheme::alibi:
      return std::make_unique<Alibi>(position, ids, settings.heads);
    case Scheme::t5:
      return std::make_unique<T5>(position.buckets, ids);
    case Scheme::none:
      break;
  }
  return std::make_unique<PositionHooks>();
}

std::unique_ptr<PositionHooks> position_hooks(const Settings& settings, Positions positions) {
  return make_hooks(position_of(settings), positions.ids(), settings);
}

}  // namespace posenc::train
