#pragma once

#include <QMap>
#include <QPlainTextEdit>
#include <optional>

#include "widgets/editor/highlighter.hpp"

class QLabel;

namespace warpglass {

/// Something to point out on one line. Lines count from 1.
struct LineMark {
    enum class Kind {
        Current,  ///< The line being run.
        Related,  ///< Another line that matters now, such as the second line of a race.
        Note,
        Warning,
        Error,
    };

    int line = 0;
    Kind kind = Kind::Note;
    QString badge;  ///< A word or two at the end of the line; may be empty.
    bool operator==(const LineMark&) const = default;
};

/// A figure in the gutter.
struct LineFigure {
    QString text;
    bool isCostly = false;
    double share = 0;  ///< A bar of this share of the figures' width lies below it.
};

/// A source editor, or a viewer, with line numbers, marks, figures and breakpoints.
class CodeEditor : public QPlainTextEdit {
    Q_OBJECT
public:
    explicit CodeEditor(Language language = Language::Cuda, QWidget* parent = nullptr);

    /// Whether the code is the user's to change. A browser, which cannot compile, takes no typing even then,
    /// and says so below the code.
    void setEditable(bool editable);
    bool isEditable() const { return isEditable_; }

    /// Exactly what was typed. toPlainText() would turn no-break spaces into plain ones.
    QString text() const;
    /// Unlike setPlainText(), it breaks lines only at line ends.
    void setText(const QString& text);
    /// Replaces the text in one step that can be undone, and touches only the part that differs.
    void replaceText(const QString& text);

    /// On a projector long lines always wrap.
    void setWrapping(bool on);
    /// On a projector, other kernels than the one at this line fold away unless the editor has the focus.
    void setKernelLine(std::optional<int> line);

    int cursorLine() const { return textCursor().blockNumber() + 1; }
    /// Scrolls until the line is in sight. The text cursor stays where it is.
    void showLine(int line);
    /// The line's place in the gutter, which is the child widget named "gutter".
    QRect gutterRectOf(int line) const;

    const QList<LineMark>& marks() const { return marks_; }
    void setMarks(const QList<LineMark>& marks);
    const QMap<int, LineFigure>& figures() const { return figures_; }
    void setFigures(const QMap<int, LineFigure>& figures);
    /// By line: whether the breakpoint is limited to some threads.
    void setBreakpoints(const QMap<int, bool>& breakpoints);

signals:
    void gutterClicked(int line);
    void gutterMenuRequested(int line, QPoint globalPosition);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    QMimeData* createMimeDataFromSelection() const override;
    void insertFromMimeData(const QMimeData* source) override;
    bool canInsertFromMimeData(const QMimeData* source) const override;

private:
    QRectF lineRect(int line) const;
    int figuresWidth() const;
    void fitGutter();
    void fold();
    void paintLineBands(QPainter& painter, int width) const;
    void paintBadges(QPainter& painter) const;
    void paintGutter();

    QWidget* gutter_;
    QLabel* readOnlyNote_;
    bool isEditable_ = true, wraps_ = false, isFolded_ = false;
    std::optional<int> kernelLine_;
    QList<LineMark> marks_;
    QMap<int, LineFigure> figures_;
    QMap<int, bool> breakpoints_;
};

}  // namespace warpglass
