#pragma once

#include <QCoreApplication>
#include <QElapsedTimer>
#include <QTimer>
#include <QWidget>

#include "app/exporting/render_job.hpp"
#include "app/presenting/deck.hpp"

class QPlainTextEdit;

namespace warpglass {

class Label;

namespace presenting {

class Presenter;

/// What only the teacher sees: the notes, the answer, what comes next, and a clock.
class NotesWindow : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(NotesWindow)
public:
    /// `program` is the warpglass that draws the picture of what comes next.
    NotesWindow(Presenter& presenter, const QString& program);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();
    void nameNext();
    void showNext();
    void showTime();

    Presenter& presenter_;
    Label *place_, *clock_, *nextTitle_, *nextPicture_;
    QPlainTextEdit* notes_;
    QElapsedTimer elapsed_;
    QTimer ticks_, pause_;
    exporting::RenderJob preview_;
};

}  // namespace presenting
}  // namespace warpglass
