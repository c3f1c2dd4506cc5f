#pragma once

#include <optional>
#include <string>
#include <vector>

#include "posenc/inspect/faults.hpp"
#include "posenc/inspect/fit/estimate.hpp"
#include "posenc/inspect/fit/undecided.hpp"
#include "posenc/inspect/sinusoid.hpp"

namespace posenc::inspect {

/// Libraries that lay a table out this way. Its base and its positions may be the user's own.
struct Kin {
  std::string id;
  std::string members;
};

/// What a table is.
struct TableReading {
  std::optional<Sinusoid> sinusoid;  ///< none for a learned or unexplained table
  std::optional<double> max_error;   ///< the largest gap between the table and `rebuild`
  Findings faults;
  std::vector<Undecided> undecided;
  std::vector<Base> equivalents;  ///< other bases and denominators that give the same rates
  std::vector<Kin> families;
  std::optional<BadCells> bad_cells;  ///< the exceptions to the formula
  Findings suspicions;                ///< of a table without a fault, or the causes of a wrong base
};

/// What is known of a table besides its numbers.
struct Intent {
  std::optional<double> base = std::nullopt;  ///< once it is stated, any other is a fault
  bool channels_first = false;                ///< its positions are meant to run along the columns
};

/// Reads a table in steps that each take a few milliseconds, whatever its size.
class Examination {
 public:
  /// The table must be finite, and outlive the examination.
  Examination(const io::Table& table, const Intent& intent);

  /// @returns the share done, which falls when a formula is given up for another
  double advance();
  [[nodiscard]] bool done() const { return blank_ || estimator_.done(); }
  [[nodiscard]] TableReading reading() const;

 private:
  const io::Table* table_;
  Intent intent_;
  std::optional<Finding> blank_;
  Estimator estimator_;
};

TableReading interpret(const io::Table& table, const Intent& intent = {});

}  // namespace posenc::inspect
