#include "posenc/encoding/position.hpp"

#include "posenc/encoding/sinusoidal.hpp"
#include "posenc/io/config/config.hpp"
#include "posenc/measure/patches.hpp"
#include "posenc/measure/renumbering.hpp"
#include "support.hpp"

namespace posenc::test {
namespace {

using Eigen::placeholders::all;

/// The reference is float32, rounded to six decimals.
constexpr double tolerance = 2e-5;

const Json& reference() {
  static const Json json = read_json("position.json");
  return json;
}

Position qwen(const Json& example) {
  return {.scheme = Scheme::rope,
          .rope = {.pairing = Pairing::half_split,
                   .base = example.at("base"),
                   .sections = example.value("sections", std::vector<Index>{})}};
}

PositionIds ids_of(std::initializer_list<double> ids) {
  return Eigen::Map<const Vector>(ids.begin(), std::ssize(ids));
}

Sequence after_two_tokens(const PositionIds& ids, bool masked = true) {
  return {Random(1).normal(6, 8), 2, ids, ids_of({0, 1, 0, 1, 2, 3}), masked};
}

}  // namespace

TEST_CASE("A config's Position turns q as Llama does, at any IDs", "[position]") {
  const Json example = GENERATE(from_range(reference().at("scaled")));
  const auto rope = io::read_config(example.at("config").dump()).rope.value_or(io::RopeConfig{});
  const Matrix turned = rope.position(Pairing::adjacent)
                            .turn(to_matrix(example.at("q")), to_matrix(example.at("ids")));
  CHECK(gap(turned, to_matrix(example.at("turned"))) < tolerance);
}

TEST_CASE("2-D RoPE equals that of Qwen2-VL's vision encoder", "[position]") {
  const Json& example = reference().at("two_axes");
  const PositionIds ids = grid_ids(example.at("rows"), example.at("columns"));
  const Matrix turned = qwen(example).turn(to_matrix(example.at("q")), ids);
  CHECK(gap(turned, to_matrix(example.at("turned"))) < tolerance);
}

TEST_CASE("M-RoPE's IDs and rotation equal those of Qwen2-VL", "[position]") {
  const Json example = GENERATE(from_range(reference().at("three_axes")));
  std::vector<Extent> inputs;
  for (const Json& block : example.at("blocks")) inputs.push_back({block[0], block[1], block[2]});
  const PositionIds ids = multimodal_ids(inputs);
  CHECK(gap(ids, to_matrix(example.at("ids"))) == 0);
  const Matrix turned = qwen(example).turn(to_matrix(example.at("q")), ids);
  CHECK(gap(turned, to_matrix(example.at("turned"))) < tolerance);
}

TEST_CASE("On text, M-RoPE is plain RoPE", "[position]") {
  const Matrix q = Random(0).normal(5, 16);
  const Position position{.scheme = Scheme::rope, .rope = {.sections = {2, 3, 3}}};
  CHECK(gap(position.turn(q, multimodal_ids(std::vector<Extent>(5))),
            rotate(q, consecutive_ids(5))) < 1e-15);
}

TEST_CASE("2-D RoPE's scores depend on the two offsets alone", "[position]") {
  Random random(GENERATE(0, 1, 2));
  const Matrix q = random.normal(12, 16);
  const Matrix k = random.normal(12, 16);
  const Position position{.scheme = Scheme::rope};
  const auto scores = [&](const PositionIds& ids) -> Matrix {
    return position.turn(q, ids) * position.turn(k, ids).transpose();
  };
  const PositionIds ids = grid_ids(3, 4);
  CHECK(gap(scores(ids), scores(ids.rowwise() + Eigen::RowVector2d(40, -7))) < 1e-12);
  CHECK(gap(scores(ids), scores(ids.rowwise().reverse())) > 0.1);
}

TEST_CASE("An ID names a row of the table of consecutive positions", "[position]") {
  const std::vector<Index> rows{3, 0, 0, 40, 7};
  const PositionIds ids = ids_of({3, 0, 0, 40, 7});
  const Matrix x = Random(0).normal(5, 8);
  const Matrix table = Random(1).normal(41, 8);
  const Matrix values = Random(2).normal(4, 32);

  CHECK(gap(Position{Scheme::sinusoidal}.encode(x, ids), x + sinusoidal(41, 8)(rows, all)) == 0);
  CHECK(gap(Position{Scheme::learned}.encode(x, ids, table), x + table(rows, all)) == 0);
  CHECK(gap(Position{Scheme::raw_index}.encode(x, ids).rightCols(1), ids) == 0);
  CHECK(gap(Position{Scheme::alibi}.bias(ids, ids, 1, 4), alibi_bias(41, 1.0 / 16)(rows, rows)) ==
        0);
  // One query against a cache of keys.
  CHECK(gap(Position{Scheme::t5}.bias(ids.bottomRows(1), ids, 2, 4, values),
            t5_bias(41, values.row(2)).row(7)(rows)) == 0);
}

TEST_CASE("Each scheme acts at one place, and leaves the others alone", "[position]") {
  using enum Scheme;
  const Scheme scheme = GENERATE(none, raw_index, sinusoidal, learned, rope, alibi, t5);
  const PositionedHead head = untrained_head(scheme, 8, 0);
  const Matrix x = Random(0).normal(4, 8);
  const PositionIds ids = consecutive_ids(4);
  CHECK((head.position.encode(x, ids, head.learned) != x) ==
        (scheme == raw_index || scheme == sinusoidal || scheme == learned));
  CHECK((head.position.turn(x, ids) != x) == (scheme == rope));
  CHECK(head.position.bias(ids, ids, 0, 8, head.learned).isZero(0) !=
        (scheme == alibi || scheme == t5));
}

TEST_CASE("IDs that a scheme cannot use are refused by their fault", "[position]") {
  const Matrix x = Matrix::Ones(2, 6);
  const Position learned{Scheme::learned};
  const Position rope{Scheme::rope};
  CHECK_THROWS_WITH(learned.encode(x, ids_of({0, 2}), x), ContainsSubstring("past position 1"));
  CHECK_THROWS_WITH(learned.encode(x, ids_of({0, -1}), x), ContainsSubstring("whole numbers"));
  CHECK_THROWS_WITH(rope.turn(x, ids_of({0})), ContainsSubstring("for each token"));
  CHECK_THROWS_WITH(rope.turn(x, ids_of({0, NAN})), ContainsSubstring("finite"));
  CHECK_THROWS_WITH(rope.turn(x, grid_ids(1, 2)), ContainsSubstring("equally"));
  CHECK_THROWS_WITH(
      (Position{.scheme = Scheme::rope, .rope = {.sections = {1, 1}}}.turn(x, grid_ids(1, 2))),
      ContainsSubstring("every rotated pair"));
  CHECK_THROWS_WITH(Position{Scheme::alibi}.bias(grid_ids(1, 2), grid_ids(1, 2), 0, 1),
                    ContainsSubstring("one axis"));
}

TEST_CASE("A shift of the IDs changes only the schemes that add vectors", "[position]") {
  using enum Scheme;
  const Scheme scheme = GENERATE(sinusoidal, learned, rope, alibi, t5);
  const PositionedHead head = untrained_head(scheme, 8, GENERATE(0, 1));
  const auto outcome = [&](const Sequence& sequence) {
    const Renumbering result = renumber(sequence, head).value_or(Renumbering{});
    return std::tuple(id_change(sequence), result.same_scores, result.same_weights);
  };
  const bool relative = scheme != sinusoidal && scheme != learned;
  CHECK(outcome(after_two_tokens(ids_of({9, 9, 0, 1, 2, 3}))) ==
        std::tuple(IdChange::none, true, true));
  CHECK(outcome(after_two_tokens(ids_of({0, 1, 0, 1, 2, 3}), false)) ==
        std::tuple(IdChange::none, true, false));
  CHECK(outcome(after_two_tokens(consecutive_ids(6))) ==
        std::tuple(IdChange::shift, relative, relative));
  CHECK(outcome(after_two_tokens(ids_of({0, 1, 0, 1, 2, 0}))) ==
        std::tuple(IdChange::offsets, false, false));
  CHECK(renumber(after_two_tokens(consecutive_ids(6, 507)), head).has_value() ==
        (scheme != learned));
}

TEST_CASE("With pairs of equal length, 2-D RoPE's map is that of 2-D sinusoids", "[position]") {
  const PositionIds ids = grid_ids(5, 6);
  const Matrix ones = Matrix::Ones(1, 16);
  CHECK(gap(patch_similarity({Scheme::rope}, ids, 8, ones),
            patch_similarity({Scheme::sinusoidal}, ids, 8, ones)) < 1e-14);
}

}  // namespace posenc::test
