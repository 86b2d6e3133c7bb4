#pragma once

#include <QTimer>
#include <memory>

#include "app/presenting/presenter.hpp"

namespace warpglass::presenting {

class NotesWindow;

/// Puts the presenter on the projector and the notes on the teacher's screen, as screens come and go.
class Lecture : public QObject {
public:
    Lecture(MainWindow& window, QString program);
    ~Lecture() override;

    void start(Deck deck, Screen first = {});
    void swapScreens();
    Presenter& presenter() { return presenter_; }

private:
    void placeWindows();
    void putBack();

    MainWindow& window_;
    QString program_;
    Presenter presenter_;
    std::unique_ptr<NotesWindow> notes_;
    QByteArray geometry_;
    QTimer screensChanged_;
    bool isSwapped_ = false;
};

}  // namespace warpglass::presenting
