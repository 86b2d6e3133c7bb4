#pragma once

#include <QElapsedTimer>
#include <QPointer>
#include <QWindow>

#include "tests/stress/dice.hpp"
#include "tests/stress/samples.hpp"

class QFileDialog;
class QMenu;

namespace warpglass::stress {

/// A user who does things at random. Clicks and keys enter where the window system's would.
class Monkey {
public:
    /// It opens and saves files only in `folder`. With `tells`, it prints each gesture before making it.
    Monkey(WholeWindow& whole, const QString& folder, std::uint32_t seed, bool tells);

    /// May not return until a menu or a dialog that it has opened is closed by a further call.
    void act();
    /// Deletes what has been saved, since a recorded series would fill the disk.
    void tidy() const;

private:
    struct Spot {
        QPointer<QWindow> window;
        QPoint position;
    };

    QWidget* frontWindow();
    Spot spotIn(QWidget& top, bool wantsText = false);
    void tell(const QString& gesture) const;

    void click(QWidget& top);
    void drag(QWidget& top);
    void scroll(QWidget& top);
    void pressKeys(QWidget& top);
    void pressShortcut(QWidget& top);
    void type(QWidget& top);
    void chooseFrom(QMenu& menu);
    void answer(QFileDialog& dialog);
    void resize(QWidget& top);
    void openLesson();
    void dropFile();
    QString anyFile(const QStringList& patterns);

    WholeWindow& whole_;
    QString samples_, saved_;
    Dice dice_;
    bool tells_;
    QElapsedTimer clock_;
};

}  // namespace warpglass::stress
