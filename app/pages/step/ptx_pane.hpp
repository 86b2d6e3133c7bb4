#pragma once

#include <string>
#include <vector>

#include "core/trace/cursor.hpp"
#include "widgets/editor/code_editor.hpp"

namespace warpglass {

/// A run's instructions without the debug information between them, with those of the step marked.
class PtxPane : public CodeEditor {
    Q_OBJECT
public:
    PtxPane();

    void showPtx(const std::string& ptx);
    void follow(const trace::Cursor& cursor);

private:
    int rowOf(int ptxLine) const;

    std::string ptx_;
    std::vector<int> ptxLines_;  ///< Of each row.
};

}  // namespace warpglass
