#include "app/pages/step/ptx_pane.hpp"

#include <algorithm>

#include "widgets/common/controls.hpp"

namespace warpglass {

PtxPane::PtxPane() : CodeEditor(Language::Ptx) {
    setObjectName("PTX");
    setAccessibleName(tr("PTX"));
    setEditable(false);
    setWrapping(true);
    followTheme(this, [this](const Theme& t) { setFont(t.font(TextRole::CodeSmall)); });
}

void PtxPane::showPtx(const std::string& ptx) {
    if (ptx == ptx_) return;
    ptx_ = ptx;
    ptxLines_.clear();
    QStringList rows;
    int number = 0;
    for (const QString& line : QString::fromStdString(ptx.substr(0, ptx.find("\t.section"))).split('\n')) {
        ++number;
        const QString row = line.simplified();
        const auto starts = [&row](const char* start) { return row.startsWith(start); };
        if (row.isEmpty() ||
            std::ranges::any_of(std::array{".loc ", ".file", "//", "$L__tmp", "$L__func_"}, starts))
            continue;
        rows << row;
        ptxLines_.push_back(number);
    }
    setPlainText(rows.join('\n'));
}

int PtxPane::rowOf(int ptxLine) const {
    return static_cast<int>(std::ranges::upper_bound(ptxLines_, ptxLine) - ptxLines_.begin());
}

void PtxPane::follow(const trace::Cursor& cursor) {
    constexpr trace::Time mostMarked = 200;
    const trace::Span span = cursor.span();
    QList<LineMark> marked;
    if (cursor.trace().runsCode(span)) {
        for (trace::Time time = span.first; time < std::min(span.end, span.first + mostMarked); ++time)
            if (const ptx::Instruction* instruction = cursor.trace().ptxInstruction(time))
                marked.append({rowOf(instruction->ptxLine), LineMark::Kind::Current});
        if (!marked.isEmpty()) showLine(marked.back().line);
        showLine(rowOf(cursor.ptxLine()));
    }
    setMarks(marked);
}

}  // namespace warpglass
