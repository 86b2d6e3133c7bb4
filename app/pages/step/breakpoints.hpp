#pragma once

#include <QJsonArray>
#include <QObject>
#include <QTextCursor>

#include "core/trace/cursor.hpp"

namespace warpglass {

class CodeEditor;
class StepSelection;

/// The line that {"line": 9} or {"text": "sum[i] +="} means, or 0. Text is looked for from `firstLine` on,
/// and then from the top.
int lineMeant(const QJsonValue& place, const QString& source, int firstLine = 1);

/// The breakpoints in an editor's gutter. They move with their lines.
class Breakpoints : public QObject {
    Q_OBJECT

public:
    Breakpoints(CodeEditor& editor, const StepSelection& selection, QObject* parent);

    /// On the lines as they are now, in the file of this name.
    std::vector<trace::Breakpoint> in(const std::string& file) const;

    QJsonArray value() const;
    void setValue(const QJsonArray& list, int firstLine = 1);

    void toggle(int line);
    /// Asks which block and thread the line's breakpoint is for.
    void askForLimits(int line);

private:
    struct Entry {
        QTextCursor place;
        std::optional<std::uint64_t> block;
        std::optional<std::uint32_t> thread;
        int line() const { return place.blockNumber() + 1; }
    };

    void set(int line, std::optional<std::uint64_t> block, std::optional<std::uint32_t> thread);
    bool remove(int line);
    void show();

    CodeEditor& editor_;
    const StepSelection& selection_;
    std::vector<Entry> entries_;
};

}  // namespace warpglass
