#include "posenc/train/model.hpp"

#include <algorithm>

#include "posenc/require.hpp"

namespace posenc::train {
namespace {

using Eigen::placeholders::all;

Layout other(Layout layout) {
  return layout == Layout::interleaved ? Layout::concatenated : Layout::interleaved;
}

Pairing other(Pairing pairing) {
  return pairing == Pairing::adjacent ? Pairing::half_split : Pairing::adjacent;
}

/// Reorders the residual stream: the columns that write to it, and the rows that read from it.
void permute_stream(Weights& weights, const Permutation& order) {
  weights.embedding = weights.embedding(all, order).eval();
  for (LayerWeights& layer : weights.layers) {
    layer.qkv = layer.qkv(order, all).eval();
    layer.output = layer.output(all, order).eval();
  }
  weights.readout = weights.readout(order, all).eval();
}

/// Reorders the columns of W_Q and W_K within each head.
void permute_queries_and_keys(Weights& weights, const Permutation& order) {
  const Index width = std::ssize(order);
  for (LayerWeights& layer : weights.layers) {
    for (Index start = 0; start < 2 * layer.qkv.rows(); start += width) {
      const kernels::Tensor head = layer.qkv.middleCols(start, width);
      layer.qkv.middleCols(start, width) = head(all, order);
    }
  }
}

void swap_layout(ToyModel& model, bool repair) {
  const Layout from = model.settings.layout;
  model.settings.layout = other(from);
  if (!repair) return;
  permute_stream(model.weights, layout_permutation(model.settings.d, from, other(from)));
}

void swap_pairing(ToyModel& model, bool repair) {
  const Pairing from = model.settings.pairing;
  const Index width = model.settings.head_width();
  model.settings.pairing = other(from);
  if (!repair) return;
  permute_queries_and_keys(model.weights, pairing_permutation(width, width, from, other(from)));
}

void require_scaling(const Settings& settings, const Alteration& alteration) {
  if (alteration.scaling == ScalingType::none) {
    require(!alteration.factor, "factor needs a scaling");
    return;
  }
  require(settings.scheme == Scheme::rope, "scaling needs the scheme rope");
  require(alteration.scaling != ScalingType::longrope,
          "the lab has no longrope scaling, whose factors must be searched for");
  const double factor = alteration.factor.value_or(1);
  require(factor >= 1 && factor <= 64, "factor must be from 1 to 64");
}

}  // namespace

ToyModel altered(ToyModel model, const Alteration& alteration) {
  require_between("offset", alteration.offset, 0, 1'000'000);
  require_scaling(model.settings, alteration);
  if (alteration.swap == Swap::none) return model;
  const bool repair = alteration.swap == Swap::repaired;
  if (model.settings.scheme == Scheme::sinusoidal) {
    swap_layout(model, repair);
  } else {
    require(model.settings.scheme == Scheme::rope, "swap needs the scheme sinusoidal or rope");
    swap_pairing(model, repair);
  }
  return model;
}

Network altered_network(const Settings& settings, Index n, const Alteration& alteration) {
  const auto trained = static_cast<double>(settings.length);
  const double factor = alteration.factor.value_or(std::max(1.0, static_cast<double>(n) / trained));
  Position position = position_of(settings);
  position.rope.scaling = usual_scaling(alteration.scaling, factor, trained);
  return {settings, position, Positions{n, alteration.offset}.ids()};
}

}  // namespace posenc::train
