// RoPE's rates and caches, ALiBi's slopes and T5's buckets.
#include "bindings/inspect/names.hpp"
#include "bindings/shared/guard.hpp"
#include "posenc/inspect/rates/buckets.hpp"
#include "posenc/inspect/rates/cache.hpp"
#include "posenc/inspect/rates/explain.hpp"
#include "posenc/inspect/rates/fit.hpp"
#include "posenc/inspect/rates/locate.hpp"
#include "posenc/inspect/rates/slopes.hpp"
#include "posenc/measure/compare.hpp"

namespace posenc::bindings {

using namespace inspect;

template <>
inline constexpr auto names<Trend> =
    std::to_array<std::string_view>({"falling", "rising", "constant", "zeros", "garbage", "other"});
template <>
inline constexpr auto names<Parts> = std::to_array<std::string_view>({"cosines", "sines", "both"});
template <>
inline constexpr auto names<SlopeRule> =
    std::to_array<std::string_view>({"alibi", "from-zero", "one-series", "reversed",
                                     "other-maximum", "share", "local", "mostly", "unknown"});
template <>
inline constexpr auto names<BiasForm> =
    std::to_array<std::string_view>({"symmetric", "causal", "offset", "key", "from-last"});

namespace {

// A rule's fields are set in this order.
Index get_width(const Rule& rule) { return rule.width(); }
void set_width(Rule& rule, Index width) { rule.rotary_dim = width; }
Index get_turning(const Rule& rule) { return rule.turning(); }
void set_turning(Rule& rule, Index turning) { rule.still_pairs = rule.width() / 2 - turning; }
Index get_zeros(const Rule& rule) { return rule.zeros(); }
void set_zeros(Rule& rule, Index zeros) { rule.count = rule.turning() + zeros; }

}  // namespace

EMSCRIPTEN_BINDINGS(rates) {
  using namespace emscripten;
  register_enum<Trend>();
  register_optional<ScalingType>();

  value_object<Range>("Range").field("low", &Range::low).field("high", &Range::high);
  expose<&roundest>("roundest(range)");
  value_object<Rates>("Rates").field("values", &Rates::values).field("errors", &Rates::errors);
  register_optional<Rates>();
  value_object<RateVector>("RateVector")
      .field("trend", &RateVector::trend)
      .field("rates", &RateVector::rates)
      .field("pairing", &RateVector::pairing)
      .field("roundedTo", &RateVector::rounded_to);
  expose<&read_vector>("readVector(table)");
  expose<&differing_pairs>("differingPairs(a, b)");
  expose<&vague_pairs>("vaguePairs(rates)");
  expose<&combined>("combinedRates(a, b)");
  expose<&largest_gap>("largestGap(a, b)");
  expose<&shared_ratio>("sharedRatio(a, b, pairs)");
  expose<&ratios>("rateRatios(a, b, pairs)");

  value_object<Rule>("Rule")
      .field("rotaryDim", &get_width, &set_width)
      .field("base", &Rule::base)
      .field("scaling", &Rule::scaling)
      .field("length", &Rule::length)
      .field("turning", &get_turning, &set_turning)
      .field("zeros", &get_zeros, &set_zeros)
      .field("factorOnBase", &Rule::factor_on_base)
      .field("roundedTo", &Rule::rounded_to);
  register_optional<Rule>();
  value_object<RuleFit>("RuleFit")
      .field("rule", &RuleFit::rule)
      .field("bases", &RuleFit::bases)
      .field("factors", &RuleFit::factors)
      .field("usualRamp", &RuleFit::usual_ramp)
      .field("rival", &RuleFit::rival)
      .field("stray", &RuleFit::stray);
  register_optional<RuleFit>();
  expose<&rates_of>("ratesOf(rule)");
  expose<&wavelengths_of>("wavelengthsOf(rates)");
  expose<&ntk_alpha>("ntkAlpha(rule, bases, usualBase)");
  expose<&base_slips>("baseSlips(rule, meant)");
  expose<&counts_pairs_from_one>("countsPairsFromOne(rule)");
  expose<&fit_rule>("fitRule(rates)");
  expose<&nearest_rule>("nearestRule(rates, expected)");
}

EMSCRIPTEN_BINDINGS(caches) {
  using namespace emscripten;
  register_enum<Parts>();
  value_object<Misses>("Misses")
      .field("count", &Misses::count)
      .field("rows", &Misses::rows)
      .field("firstRow", &Misses::first_row)
      .field("firstColumn", &Misses::first_column)
      .field("lastRow", &Misses::last_row)
      .field("found", &Misses::found)
      .field("expected", &Misses::expected)
      .field("maxError", &Misses::max_error)
      .field("rowErrors", &Misses::row_errors);
  value_object<Columns>("Columns")
      .field("parts", &Columns::parts)
      .field("pairing", &Columns::pairing)
      .field("layout", &Columns::layout)
      .field("order", &Columns::order)
      .field("pairs", &Columns::pairs)
      .field("signs", &Columns::signs);
  value_object<Cache>("Cache")
      .field("columns", &Cache::columns)
      .field("rates", &Cache::rates)
      .field("amplitude", &Cache::amplitude)
      .field("amplitudeError", &Cache::amplitude_error)
      .field("positionsIn", &Cache::positions_in)
      .field("anglesIn", &Cache::angles_in)
      .field("axes", &Cache::axes);
  register_optional<Cache>();
  expose<&rows_to_sample>("rowsToSample(rows)");
  expose<&estimate_cache>("estimateCache(sample, rows)");
  expose<&verify_cache>("verifyCache(cache, block, ids, first)");

  value_object<Guess>("Guess").field("cache", &Guess::cache).field("slips", &Guess::slips);
  register_type<std::vector<Guess>>("Guess[]");
  expose<&guesses_for>("guessesFor(rope, length, axes)");
  expose<&arrange_cache>("arrangeCache(guess, sample, ids)");
  expose<&locate_rows>("locateRows(cache, block, previous)");
  expose<&with_unseen_errors>("withUnseenErrors(cache, sample, ids)");
  expose<&longest_run>("longestRun(rows, itemRows)");
}

EMSCRIPTEN_BINDINGS(biases) {
  using namespace emscripten;
  register_enum<SlopeRule>();
  register_enum<BiasForm>();
  value_object<Slopes>("Slopes")
      .field("rule", &Slopes::rule)
      .field("maximum", &Slopes::maximum)
      .field("expected", &Slopes::expected)
      .field("firstHead", &Slopes::first_head)
      .field("ownHeads", &Slopes::own_heads);
  expose<&judge_slopes>("judgeSlopes(slopes, meant, allHeads)");
  value_object<Bias>("Bias")
      .field("form", &Bias::form)
      .field("queries", &Bias::queries)
      .field("slopes", &Bias::slopes)
      .field("rewardsDistance", &Bias::rewards_distance);
  register_optional<Bias>();
  expose<&estimate_bias>("estimateBias(sample, queries)");
  expose<&verify_bias>("verifyBias(bias, block, first)");

  value_object<Buckets>("Buckets")
      .field("count", &Buckets::count)
      .field("maxDistance", &Buckets::max_distance)
      .field("bidirectional", &Buckets::bidirectional);
  value_object<BucketFit>("BucketFit")
      .field("buckets", &BucketFit::buckets)
      .field("firstQuery", &BucketFit::first_query)
      .field("reversed", &BucketFit::reversed)
      .field("counts", &BucketFit::counts)
      .field("maxDistances", &BucketFit::max_distances)
      .field("eitherDirection", &BucketFit::either_direction);
  register_optional<BucketFit>();
  expose<&estimate_buckets>("estimateBuckets(ends, rows)");
  expose<&verify_buckets>("verifyBuckets(fit, block, first)");
}

}  // namespace posenc::bindings
