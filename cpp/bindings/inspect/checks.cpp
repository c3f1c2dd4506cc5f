// Checking against an expectation: the exercises, rotations and positions.
#include <memory>

#include "bindings/inspect/held.hpp"
#include "bindings/inspect/names.hpp"
#include "bindings/shared/guard.hpp"
#include "posenc/inspect/marking.hpp"
#include "posenc/inspect/positions.hpp"
#include "posenc/inspect/rotation/check.hpp"
#include "posenc/inspect/slow_pairs.hpp"

namespace posenc::bindings {

using namespace inspect;

template <>
inline constexpr auto names<IdUse> =
    std::to_array<std::string_view>({"unknown", "nothing", "offsets", "places"});

namespace {

std::vector<std::string> slip_ids() {
  std::vector<std::string> ids;
  for (const Slip& slip : all_slips()) ids.emplace_back(slip.id);
  return ids;
}

std::unique_ptr<RotationCheck> start_rotation(const RotationContext& context,
                                              const HeldTable& before, const HeldTable& after) {
  return std::make_unique<RotationCheck>(before.table, after.table, nullptr, context);
}

std::unique_ptr<RotationCheck> start_expected(const RotationContext& context,
                                              const HeldTable& before, const HeldTable& after,
                                              const HeldTable& expected) {
  return std::make_unique<RotationCheck>(before.table, after.table, &expected.table, context);
}

}  // namespace

EMSCRIPTEN_BINDINGS(checks) {
  using namespace emscripten;
  register_enum<Weight>();
  value_object<Finding>("Finding")
      .field("id", &Finding::id)
      .field("weight", &Finding::weight)
      .field("values", &Finding::values);
  register_type<Findings>("Finding[]");
  expose<&slip_ids>("slipIds()");

  register_enum<IdUse>();
  expose<&are_consecutive>("areConsecutive(positions, itemRows)");
  expose<&judge_positions>("judgePositions(positions, ids, itemRows)");
  expose<&judge_ids>("judgeIds(ids, mask, axes, use)");

  value_object<RotationContext>("RotationContext")
      .field("shape", &RotationContext::shape)
      .field("ids", &RotationContext::ids)
      .field("batch", &RotationContext::batch)
      .field("rope", &RotationContext::rope)
      .field("length", &RotationContext::length)
      .field("heads", &RotationContext::heads);
  value_object<RotationResult>("RotationResult")
      .field("findings", &RotationResult::findings)
      .field("pairing", &RotationResult::pairing)
      .field("rates", &RotationResult::rates)
      .field("axis", &RotationResult::axis)
      .field("first", &RotationResult::first)
      .field("last", &RotationResult::last)
      .field("gain", &RotationResult::gain)
      .field("unrotated", &RotationResult::unrotated)
      .field("sizes", &RotationResult::sizes)
      .field("expectedRates", &RotationResult::expected_rates);
  class_<RotationCheck>("RotationCheck")
      .function("advance", guarded<&RotationCheck::advance>)
      .function("done", &RotationCheck::done)
      .function("result", guarded<&RotationCheck::result>);
  expose<&start_rotation>("startRotation(context, before, after)");
  expose<&start_expected>("startRotationAgainst(context, before, after, expected)");
}

EMSCRIPTEN_BINDINGS(exercises) {
  using namespace emscripten;
  value_object<WrongCell>("WrongCell")
      .field("row", &WrongCell::row)
      .field("col", &WrongCell::col)
      .field("found", &WrongCell::found)
      .field("expected", &WrongCell::expected);
  register_optional<WrongCell>();
  value_object<Marking>("Marking")
      .field("wrongCell", &Marking::wrong_cell)
      .field("slips", &Marking::slips);
  expose<&mark>("mark(table, positions, d, convention)");
  expose<&mark_rotation>("markRotation(answer, x, first, pairing, base, tolerance)");

  value_object<SlowPairs>("SlowPairs")
      .field("first", &SlowPairs::first)
      .field("wavelength", &SlowPairs::wavelength)
      .field("wavelengthBefore", &SlowPairs::wavelength_before)
      .field("firstWithout2Pi", &SlowPairs::first_without_2_pi)
      .field("baseFactor", &SlowPairs::base_factor)
      .field("baseFactorForLast", &SlowPairs::base_factor_for_last)
      .field("invertedBaseFactor", &SlowPairs::inverted_base_factor)
      .field("lastPairSlowedBy", &SlowPairs::last_pair_slowed_by);
  expose<&slow_pairs>("slowPairs(d, base, context, factor)");
}

}  // namespace posenc::bindings
