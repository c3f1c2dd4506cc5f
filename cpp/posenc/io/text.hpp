#pragma once

#include <string>
#include <string_view>
#include <variant>

#include "posenc/io/bracketed.hpp"
#include "posenc/io/config/config.hpp"
#include "posenc/io/delimited.hpp"

namespace posenc::io {

/// A JSON object is a model's config, and any other text a table.
std::variant<Table, Config> read_text(std::string_view text);

/// read_text, for a file that arrives in pieces, and that may hold any array. It keeps no more of
/// the text than a line, unless that is a config or its rows have labels.
class TextReader {
 public:
  /// How much of its start tells a text's form.
  static constexpr std::size_t sample_size = std::size_t{1} << 17;

  /// @param text the next of the file in UTF-8, cut anywhere
  void feed(std::string_view text);

  /// Makes room for the table, or refuses one that is clearly past the limit. It can do so once
  /// the file's form is known.
  /// @param samples bytes from all over the file
  void foresee(std::string_view samples, Count file_size);

  /// After the last piece: does a few milliseconds of the work of `take`.
  /// @returns whether none is left
  bool settle();

  /// Once.
  std::variant<Array, Config> take();

 private:
  void read(std::size_t from, bool is_last);
  void choose_form();
  Cells* cells();

  std::string text_;                                                // not yet read
  std::variant<std::monostate, ListReader, DelimitedReader> rows_;  // none: it is read whole
  char delimiter_ = ',';
  Index line_ends_ = 0;
  bool has_begun_ = false;
  bool has_ended_ = false;
};

}  // namespace posenc::io
