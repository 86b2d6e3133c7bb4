#pragma once

#include <QWidget>

class QLineEdit;

namespace warpglass {

class CodeEditor;
class Label;

/// Finds text in an editor as it is typed. Enter goes on, Shift+Enter back, and Escape closes it. It starts
/// hidden.
class FindBar : public QWidget {
    Q_OBJECT
public:
    explicit FindBar(CodeEditor& editor, QWidget* parent = nullptr);
    void open();

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    enum class Direction { Here, Next, Previous };

    void search(Direction direction);
    void leave();

    CodeEditor& editor_;
    QLineEdit* field_;
    Label* tally_;
};

}  // namespace warpglass
