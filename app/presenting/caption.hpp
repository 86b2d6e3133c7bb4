#pragma once

#include <QWidget>

#include "app/presenting/deck.hpp"
#include "widgets/theme/theme.hpp"

namespace warpglass {

class Label;

namespace presenting {

/// The words above a slide: its title, and its question or answer.
class Caption : public QWidget {
public:
    explicit Caption(QWidget* parent);

    void setSlide(const Slide& slide, bool isRevealed);
    void setProblem(const QString& problem);
    /// Where the page's numbers come from, and the place in the deck.
    void setAside(const QString& aside);

private:
    void say(const QString& words, QColor Theme::*colour);

    Label *title_, *aside_, *words_;
};

}  // namespace presenting
}  // namespace warpglass
