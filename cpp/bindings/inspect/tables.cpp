// What a table is.
#include <memory>
#include <utility>

#include "bindings/inspect/held.hpp"
#include "bindings/inspect/names.hpp"
#include "bindings/shared/guard.hpp"
#include "posenc/inspect/reading.hpp"
#include "posenc/measure/compare.hpp"
#include "posenc/measure/distance.hpp"
#include "posenc/require.hpp"

namespace posenc::bindings {
namespace {

using namespace inspect;

io::Table table_of(Matrix values) { return io::make_table(std::move(values)); }

Vector similarity_curve(const Matrix& table) { return similarity(table).dots; }

/// @param outline the table without its values
std::unique_ptr<HeldTable> hold_table(Index rows, Index cols, io::Table outline) {
  require_size("the table's rows", rows, "its columns", cols);
  outline.values.resize(rows, cols);
  return std::make_unique<HeldTable>(HeldTable{std::move(outline)});
}

void fill_table(HeldTable& held, Index first, const Vector& cells) {
  Matrix& values = held.table.values;
  require_between("the first cell", first, 0, values.size() - cells.size());
  require_finite("the table", cells);
  Eigen::Map<Vector>(values.data() + first, cells.size()) = cells;
}

std::unique_ptr<Examination> start_examination(const HeldTable& held, const Intent& intent) {
  return std::make_unique<Examination>(held.table, intent);
}

}  // namespace

EMSCRIPTEN_BINDINGS(tables) {
  using namespace emscripten;
  register_optional<double>();
  register_enum<Axis>();

  value_object<Grid>("Grid")
      .field("rows", &Grid::rows)
      .field("columns", &Grid::columns)
      .field("firstAxis", &Grid::first_axis)
      .field("rowStep", &Grid::row_step)
      .field("firstRow", &Grid::first_row)
      .field("alternates", &Grid::alternates);
  register_optional<Grid>();
  value_object<Sinusoid>("Sinusoid")
      .field("convention", &Sinusoid::convention)
      .field("amplitude", &Sinusoid::amplitude)
      .field("grid", &Sinusoid::grid)
      .field("lag", &Sinusoid::lag)
      .field("transposed", &Sinusoid::transposed)
      .field("anglesIn", &Sinusoid::angles_in)
      .field("positions", &Sinusoid::positions);
  register_optional<Sinusoid>();
  expose<&rebuild_thinned>("rebuild(sinusoid, rows, cols, rowStride, colStride)");
  expose<&axis_width>("axisWidth(sinusoid, rows, cols)");
  expose<&denominator>("denominator(convention, d)");

  value_object<Undecided>("Undecided")
      .field("field", &Undecided::field)
      .field("reason", &Undecided::reason);
  value_object<Base>("Base")
      .field("base", &Base::base)
      .field("denominatorShift", &Base::denominator_shift);
  value_object<Kin>("Kin").field("id", &Kin::id).field("members", &Kin::members);
  register_type<std::vector<Undecided>>("Undecided[]");
  register_type<std::vector<Base>>("Base[]");
  register_type<std::vector<Kin>>("Kin[]");
  value_object<BadCells>("BadCells")
      .field("count", &BadCells::count)
      .field("firstRow", &BadCells::first_row)
      .field("firstColumn", &BadCells::first_column)
      .field("lastRow", &BadCells::last_row);
  register_optional<BadCells>();
  value_object<TableReading>("TableReading")
      .field("sinusoid", &TableReading::sinusoid)
      .field("maxError", &TableReading::max_error)
      .field("faults", &TableReading::faults)
      .field("undecided", &TableReading::undecided)
      .field("equivalents", &TableReading::equivalents)
      .field("families", &TableReading::families)
      .field("badCells", &TableReading::bad_cells)
      .field("suspicions", &TableReading::suspicions);
  value_object<Intent>("Intent")
      .field("base", &Intent::base)
      .field("channelsFirst", &Intent::channels_first);

  class_<HeldTable>("HeldTable");
  expose<&hold_table>("holdTable(rows, cols, outline)");
  expose<&fill_table>("fillTable(held, first, cells)");
  class_<Examination>("Examination")
      .function("advance", guarded<&Examination::advance>)
      .function("done", &Examination::done)
      .function("reading", guarded<&Examination::reading>);
  expose<&start_examination>("startExamination(held, intent)");

  expose<&table_of>("makeTable(values)");
  expose<&difference>("difference(a, b)");
  expose<&similarity_curve>("similarityCurve(table)");
}

}  // namespace posenc::bindings
