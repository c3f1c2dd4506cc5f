#pragma once

#include <optional>

#include "posenc/inspect/finding.hpp"
#include "posenc/inspect/fit/survey.hpp"
#include "posenc/inspect/sinusoid.hpp"

namespace posenc::inspect {

/// A table of zeros or of one repeated row, which encodes no position whatever its numbers are.
std::optional<Finding> blank_fault(const Matrix& values);

/// The faults that show whatever base was meant.
/// @param d the width of one axis's table
/// @param expected_base its square is a doubled exponent
Findings faults_of(const Sinusoid& sinusoid, Index d, double expected_base);

/// @param rows,cols the table's shape
Finding bad_cells_fault(const BadCells& bad, Index rows, Index cols);

/// The ordinary slips that turn the base that was meant into the table's, which may also be what
/// its author meant. Each is tried on the numbers.
Findings base_suspicions(const io::Table& table, const Sinusoid& sinusoid, double meant);

/// Those, negated sines, and an amplitude that belongs to the token embeddings.
Findings suspicions_of(const io::Table& table, const Sinusoid& sinusoid, double meant);

}  // namespace posenc::inspect
