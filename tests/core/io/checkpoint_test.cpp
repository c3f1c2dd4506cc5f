#include "posenc/io/checkpoint.hpp"

#include <algorithm>

#include "posenc/require.hpp"
#include "support.hpp"

namespace posenc::test {
namespace {

using namespace io;

const std::filesystem::path folder = reference_path("checkpoint");

Source first_shard() { return file_source(folder / "model-00001-of-00002.safetensors"); }

/// A .safetensors file whose data is all zeros, and takes no memory.
Source zeros(const Json& shape, Count bytes) {
  const Json entry{{"dtype", "BF16"}, {"shape", shape}, {"data_offsets", {0, bytes}}};
  const std::string json = Json{{"zeros", entry}}.dump();
  const std::string header = static_cast<char>(json.size()) + std::string(7, '\0') + json;
  return {"zeros", header.size() + bytes, [header](Count begin, std::span<char> into) {
            std::ranges::fill(into, '\0');
            if (begin < header.size()) header.copy(into.data(), into.size(), begin);
          }};
}

}  // namespace

TEST_CASE("A sharded checkpoint gives each tensor in its stored type", "[io]") {
  const Checkpoint checkpoint = open_checkpoint(folder);
  CHECK(checkpoint.names() ==
        std::vector<std::string>{"bfloat16", "float16", "float32", "integers"});
  const Matrix quarters = Vector::LinSpaced(24, -1, 4.75).reshaped<Eigen::RowMajor>(6, 4);

  const StoredTensor brain = checkpoint.read("bfloat16");
  CHECK(std::holds_alternative<Rows<Eigen::bfloat16>>(brain.values()));
  CHECK(brain.shape() == std::vector<Count>{2, 3, 4});
  CHECK(gap(brain.as_float32().cast<double>(), quarters) == 0);

  const StoredTensor half = checkpoint.read("float16");
  CHECK(std::holds_alternative<Rows<Eigen::half>>(half.values()));
  CHECK(gap(half.as_float32(2, 3).cast<double>(), quarters.middleRows(2, 3)) == 0);
  CHECK_THROWS_WITH(half.as_float32(4, 3), ContainsSubstring("the number of rows"));

  const StoredTensor single = checkpoint.read("float32");
  CHECK(gap(single.as_float32().cast<double>(), quarters.reshaped<Eigen::RowMajor>(1, 24)) == 0);
}

TEST_CASE("A checkpoint's tensor may pass the limit of a table", "[io]") {
  const Count rows = max_cells / 512 + 1;
  StoredTensor tensor = Checkpoint({zeros({rows, 512}, rows * 1024)}).read("zeros");
  CHECK(tensor.bytes().size() == rows * 1024);
  CHECK(tensor.as_float32(tensor.rows() - 1, 1).isZero(0));
}

TEST_CASE("What is wrong with a checkpoint is named", "[io]") {
  const Checkpoint checkpoint = open_checkpoint(folder);
  CHECK_THROWS_WITH(checkpoint.read("absent"), ContainsSubstring("no tensor \"absent\""));
  CHECK_THROWS_WITH(checkpoint.read("integers"), ContainsSubstring("I64"));
  CHECK_THROWS_WITH(Checkpoint({zeros({0, 4}, 0)}).read("zeros"), ContainsSubstring("empty"));
  CHECK_THROWS_WITH(Checkpoint({first_shard(), first_shard()}), ContainsSubstring("in both"));
  CHECK_THROWS_WITH(open_checkpoint(folder / "absent"), ContainsSubstring("neither"));
  CHECK_THROWS_WITH(file_source(folder / "absent"),
                    ContainsSubstring("\"absent\" cannot be opened"));
  CHECK_THROWS_WITH(Checkpoint({file_source(folder / "model.safetensors.index.json")}),
                    ContainsSubstring("not a .safetensors file"));

  Source cut = first_shard();
  --cut.size;
  CHECK_THROWS_WITH(Checkpoint({cut}),
                    ContainsSubstring(cut.name) && ContainsSubstring("truncated"));

  CHECK_THROWS_WITH(shard_names("{"), ContainsSubstring("weight_map"));
  CHECK_THROWS_WITH(shard_names(R"({"weight_map": {"a": "../b"}})"),
                    ContainsSubstring("own folder"));
}

}  // namespace posenc::test
