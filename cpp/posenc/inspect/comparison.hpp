#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <vector>

#include "posenc/inspect/relate/heads.hpp"
#include "posenc/inspect/relate/overlap.hpp"
#include "posenc/io/table.hpp"

namespace posenc::inspect {

/// What is done to a, in this order, to make b.
struct Rearrangement {
  Conversion conversion;  ///< the last thing done
  bool transposed = false;
  double factor = 1;
  Permutation row_order = {};  ///< a[row_order]; empty if the rows stay where they are
};

/// Where two equally wide tables differ as they stand, in the rows that both have.
struct Difference {
  Index first_row = 0;
  Index first_column = 0;
  Index rows = 0;  ///< how many hold a cell that differs
  Index cells = 0;
};

struct Comparison {
  std::optional<Conversion> conversion;  ///< none if it takes more, or the tables differ
  std::optional<double> direct_gap;      ///< the largest entry of |a - b|, if the shapes agree
  double tolerance = 0;
  std::optional<Rearrangement> rearrangement;  ///< if a conversion alone is not enough
  std::optional<Heads> heads;  ///< that explain the order of the rows, or else of the columns
  std::optional<Difference> difference;
};

/// Compares two tables in steps that each take a few milliseconds, whatever their size.
class Comparer {
 public:
  /// The tables must be finite, and outlive the comparer.
  Comparer(const io::Table& a, const io::Table& b);
  Comparer(const Comparer&) = delete;
  Comparer& operator=(const Comparer&) = delete;
  Comparer(Comparer&&) = delete;
  Comparer& operator=(Comparer&&) = delete;
  ~Comparer() = default;

  /// @returns the share done
  double advance();
  [[nodiscard]] bool done() const { return steps_.empty() && !candidate_; }
  [[nodiscard]] Comparison result() const { return result_; }

 private:
  [[nodiscard]] Sides sides(bool transposed = false, double factor = 1) const;
  void for_rows(Index rows, Index cols, const std::function<void(Index row)>& visit);
  void plan_peaks();
  void plan_difference();
  void plan_offsets(const Matrix& table, const Matrix& other, Index sign);
  void plan_candidates();
  void try_columns(bool transposed, double factor, Index offset);
  void try_rows(bool transposed);
  void check_candidate();
  void accept(const Rearrangement& found);

  const io::Table* a_;
  const io::Table* b_;
  double peak_a_ = 0;
  double peak_b_ = 0;
  std::vector<Index> offsets_{0};
  std::deque<std::function<void()>> steps_;
  double planned_ = 0;                      ///< how many steps there were at first
  std::optional<Rearrangement> candidate_;  ///< it fits a sample
  Index checked_ = 0;                       ///< how many of its cells
  Comparison result_;
};

/// Works on the numbers alone, so the tables may be learned. Prefers the smallest offset, and
/// columns that stay in place.
Comparison compare_tables(const io::Table& a, const io::Table& b);

/// Both roundings, plus the cost of float32 angles, which grows with the position.
double tolerance_for(const io::Table& a, const io::Table& b);

}  // namespace posenc::inspect
