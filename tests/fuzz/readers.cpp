// Takes any bytes down the path that a user's file takes. The only way out, apart from a result,
// is std::invalid_argument: a refusal with a message.
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <variant>

#include "posenc/io/checkpoint.hpp"
#include "posenc/io/config/gguf.hpp"
#include "posenc/io/file.hpp"
#include "posenc/io/gguf.hpp"
#include "posenc/io/npy.hpp"
#include "posenc/io/text.hpp"

namespace posenc::io {
namespace {

void ensure(bool holds) {
  if (!holds) std::abort();
}

void check(const Array& array) {
  const Table& table = array.table;
  Index cells = 1;
  for (const Index size : array.shape) cells *= size;
  ensure(cells > 0 && cells == table.values.size());
  ensure(std::isfinite(table.rounding) && table.rounding >= 0);
  ensure(!array.obstacle.empty() || table.values.allFinite());
}

void check(const Config& config) {
  ensure(config.rope.has_value() == (config.scheme_id == "rope"));
  if (config.rope) ensure(2 * spectrum(*config.rope, 5000).rates.size() == config.rope->rotated());
  for (const LayerGroup& group : config.layers) {
    if (group.rope) spectrum(*group.rope, 5000);
  }
}

std::string_view part(std::string_view file, Count begin, Count end) {
  ensure(begin <= end && end <= file.size());
  return file.substr(begin, end - begin);
}

/// In pieces that cut the numbers in two.
template <typename Reader>
auto read_pieces(Reader reader, std::string_view bytes) {
  constexpr std::size_t piece = 7;
  for (std::size_t at = 0; at < bytes.size(); at += piece) reader.feed(bytes.substr(at, piece));
  return reader.take();
}

Array array_in(const Tensor& tensor, std::string_view file) {
  return read_pieces(ArrayReader(tensor), part(file, tensor.begin, tensor.end));
}

void read_text_file(std::string_view file) {
  // Text that starts with a tab is repeated until it no longer comes in one piece.
  TextReader reader;
  const std::size_t size = file.starts_with('\t') && file.size() > 64 ? TextReader::sample_size : 0;
  for (std::size_t fed = 0; fed < size; fed += file.size()) reader.feed(file);
  reader.foresee(file, size + file.size());
  std::visit([](const auto& content) { check(content); }, read_pieces(std::move(reader), file));
}

void read_gguf(std::string_view file) {
  read_gguf_header(file.substr(0, file.size() / 2), file.size());
  const auto header = read_gguf_header(file, file.size());
  if (!header) std::abort();
  Divisors divisors;
  for (const Tensor& tensor : header->divisors) {
    Vector& into = tensor.name.ends_with("short") ? divisors.short_factors : divisors.long_factors;
    (tensor.name == "rope_freqs" ? divisors.always : into) =
        as_table(array_in(tensor, file)).values.row(0);
  }
  check(read_gguf_config(header->settings, divisors));
}

/// As a model's weights.
void read_checkpoint(std::string_view file) {
  const auto read = [file](Count begin, std::span<char> into) {
    std::ranges::copy(part(file, begin, begin + into.size()), into.begin());
  };
  const Checkpoint checkpoint({{"model.safetensors", file.size(), read}});
  for (const std::string& name : checkpoint.names()) {
    ensure(checkpoint.read(name).as_float32().size() > 0);
  }
}

void read(std::string_view file) {
  const Outline outline = identify(file, file.size());
  if (outline.format == Format::npz) return;  // its members are .npy files
  if (outline.format == Format::gguf) return read_gguf(file);
  if (outline.format == Format::text) {
    if (file.find("weight_map") != std::string_view::npos) ensure(!shard_names(file).empty());
    return read_text_file(file);
  }
  if (outline.format == Format::npy) {
    read_member_header(file.substr(0, outline.header_size), file.size());
  }
  for (const Tensor& tensor : list_tensors(file.substr(0, outline.header_size), file.size())) {
    if (looks_positional(tensor) || array_obstacle(tensor).empty()) check(array_in(tensor, file));
  }
  if (outline.format == Format::safetensors) read_checkpoint(file);
}

}  // namespace
}  // namespace posenc::io

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chose the name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    posenc::io::read({reinterpret_cast<const char*>(data), size});
  } catch (const std::invalid_argument& refusal) {
    if (std::string_view(refusal.what()).empty()) std::abort();
  }
  return 0;
}
