// What stands in the gutter beside a run's lines.
#pragma once

#include <QMap>
#include <QStringList>

#include "widgets/editor/code_editor.hpp"

namespace warpglass {

namespace stepping {
struct Run;
}

enum class CounterKind { None, Memory, Instructions, Lanes, Divergence, Arithmetic };

/// For the lines of the run's own file.
QMap<int, LineFigure> lineFigures(const stepping::Run& run, CounterKind kind);

/// A mark for each line of `file` that has a finding or a note.
QList<LineMark> findingMarks(const stepping::Run& run, const std::string& file);

/// Where the launched kernel begins in the run's own file, with the comment above it.
int kernelFirstLine(const stepping::Run& run);

void scrollToTop(CodeEditor& editor, int line);

}  // namespace warpglass
