#pragma once

#include <QPointer>
#include <QWidget>
#include <vector>

namespace warpglass::presenting {

/// Folds parts of a page to no size. A page shows and hides its widgets as it likes, and never notices.
class Folding {
public:
    /// Buttons, fields and sliders, their labels, and the cards that hold nothing else.
    void foldControls(QWidget& page);
    /// Everything but `view`.
    void enlarge(QWidget& view, const QWidget& page);
    void unfold();

private:
    struct Limits {
        QPointer<QWidget> widget;
        QSize least, most;
    };

    void limit(QWidget& widget, QSize most);
    bool foldIfControl(QWidget& widget);

    std::vector<Limits> before_;
};

}  // namespace warpglass::presenting
