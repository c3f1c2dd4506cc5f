#include "posenc/inspect/faults.hpp"

#include <cmath>
#include <string>

#include "posenc/inspect/fit/simplify.hpp"
#include "posenc/io/message.hpp"

namespace posenc::inspect {
namespace {

std::optional<Fault> base_fault(const Convention& convention, Index d, double expected_base) {
  const double base = convention.base;
  if (base == expected_base) return std::nullopt;
  if (base == 1) {
    return Fault{"constant-frequency", "Every pair has the same frequency.",
                 "Integer division, as in 2 * i // d, makes every exponent 0.",
                 "Divide in floating point: base ** (2 * i / d)."};
  }
  // Rates that rise are sound for coordinates between 0 and 1, and for a row in reverse order.
  if (base < 1 && std::abs(convention.position_step) >= 1) {
    return Fault{
        "negated-exponent",
        "The frequencies rise along the row, so most pairs turn too fast to show distance.",
        "A minus sign is missing, or the position is multiplied by the power of the base.",
        "Divide by the power: p / base ** (2 * i / d), or use exp(-log(base) * 2 * i / d)."};
  }
  const bool may_be_cache = convention.order == Order::cos_first;
  if (base == expected_base * expected_base && !may_be_cache) {
    return Fault{"doubled-exponent",
                 "The base acts as " + io::spelled(base) + ", the square of the expected " +
                     io::spelled(expected_base) + ".",
                 "The index already runs over the even columns 0, 2, 4, …, and is doubled again.",
                 "For j in range(0, d, 2) the exponent is j / d. Use 2 * i / d only where i "
                 "counts pairs."};
  }
  // A shift above 1 stands for a base that is past a double's range.
  if (base > max_plausible_base_for(convention.order) ||
      (base > 1 && convention.denominator_shift > 1)) {
    const double ratio = std::pow(base, 1 / denominator(convention, d));
    return Fault{"implausible-base",
                 std::string(may_be_cache ? "The base is above 1e12" : "The base is above 1e9") +
                     ": each pair turns " + io::spelled(std::round(ratio * 100) / 100) +
                     " times slower than the last, so most columns hardly move.",
                 "Floor division or a misplaced bracket, as in -log(base) // d, spoils the "
                 "coefficient.",
                 "Compute the frequencies as exp(arange(0, d, 2) * (-log(base) / d))."};
  }
  return std::nullopt;
}

std::string place_of(const BadCells& bad) {
  const auto brief = [](double value) {
    return io::spelled(std::abs(value) < 1e-3 ? value : std::round(value * 1e6) / 1e6);
  };
  return "Counting from 0, the cell in row " + std::to_string(bad.first_row) + ", column " +
         std::to_string(bad.first_column) + " is " + brief(bad.found) + ", and should be " +
         brief(bad.expected) + ".";
}

}  // namespace

std::optional<Fault> blank_fault(const Matrix& values) {
  for (Index row = 1; row < values.rows(); ++row) {
    if (values.row(row) != values.row(0)) return std::nullopt;
  }
  if (values.row(0).isZero(0)) {
    return Fault{"all-zero", "Every cell is 0.",
                 "The table was allocated and never filled, or a copy of it was filled.",
                 "Assign the sines and cosines into the array that is returned or saved."};
  }
  if (values.rows() == 1) return std::nullopt;
  return Fault{"identical-rows", "Every row is the same, so no position differs from another.",
               "The table was indexed by the batch axis, as in pe[:x.size(0)] on batch-first "
               "input. Or a misplaced bracket made every angle too small to show.",
               "Slice by the sequence axis: pe[:x.size(1)] when x is [batch, positions, d]. Check "
               "that row 1 starts with sin 1 = 0.84."};
}

std::vector<Fault> faults_of(const Sinusoid& sinusoid, Index d, double expected_base) {
  std::vector<Fault> faults;
  if (sinusoid.transposed) {
    faults.push_back({"transposed", "Positions run along the columns.",
                      "The table was built or saved as [d, positions].",
                      "Transpose it, so that row p is position p."});
  }
  if (sinusoid.lag != 0) {
    faults.push_back(
        {"unpaired-frequencies",
         "A cosine does not share the frequency of its sine, so a shift is no rotation.",
         "Each column puts its own index in the exponent.",
         "Give both columns of a pair one exponent: 2 * (j // 2) / d for column j."});
  }
  if (const auto fault = base_fault(sinusoid.convention, d, expected_base)) {
    faults.push_back(*fault);
  }
  if (io::is_16_bit(sinusoid.angles_in)) {
    faults.push_back(
        {"low-precision-angles",
         "The error grows with the angle, past what rounding the finished table "
         "could cause.",
         "Positions, frequencies or their product were computed in 16 bits, where whole "
         "numbers collide past 256 (bfloat16) or 2048 (float16).",
         "Compute the angles, sines and cosines in float32, and cast the result."});
  }
  return faults;
}

Fault wrong_base(double found, double stated, const std::vector<Suspicion>& causes) {
  std::string slip;
  for (const Suspicion& cause : causes) slip += (slip.empty() ? "" : " ") + cause.reason;
  if (slip.empty()) slip = "The formula is given another base, or divides by another width.";
  return {"wrong-base",
          "The base is " + io::spelled(found) + ", and should be " + io::spelled(stated) + ".",
          slip,
          "Compute the frequencies as " + io::spelled(stated) + " ** (-arange(0, d, 2) / d)."};
}

Fault bad_cells_fault(const BadCells& bad, Index rows, Index cols) {
  const auto fault = [&](const std::string& finding, const char* slip, const char* fix) {
    return Fault{"bad-cells", finding + " " + place_of(bad), slip, fix};
  };
  const bool is_one_member = bad.sines == 0 || bad.sines == bad.count;
  if (bad.all_zero && is_one_member && 4 * bad.columns > cols && 2 * bad.rows > rows) {
    return fault(
        bad.sines == 0 ? "The cosines are 0." : "The sines are 0.",
        "One of the two assignments is missing, or both write to the same columns.",
        "Fill both members of each pair, as with pe[:, 0::2] = sin and pe[:, 1::2] = cos.");
  }
  const Index tail = rows - bad.first_row;
  if (bad.first_row > 0 && tail > 1 && 10 * bad.rows >= 9 * tail && 4 * bad.columns > cols) {
    const std::string from = "From row " + std::to_string(bad.first_row) + " on, ";
    return fault(from + (bad.all_zero ? "the table is 0." : "the table leaves its formula."),
                 "The table was filled for a shorter length, or extended with other settings. Or "
                 "its positions stop or start again there, which is right for packed sequences.",
                 "Build all the rows in one piece, for the longest sequence.");
  }
  return fault(bad.count == 1 ? "One cell does not follow the formula."
                              : std::to_string(bad.count) + " cells do not follow the formula.",
               "Something wrote into the table after it was built: an operation in place, a wrong "
               "index, or training.",
               "Build the table again, keep it out of the optimiser, and add it without +=.");
}

}  // namespace posenc::inspect
