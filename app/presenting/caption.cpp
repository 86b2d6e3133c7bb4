#include "app/presenting/caption.hpp"

#include <QGridLayout>

#include "widgets/common/controls.hpp"
#include "widgets/common/speech.hpp"

namespace warpglass::presenting {

Caption::Caption(QWidget* parent)
    : QWidget(parent),
      title_(new Label({}, TextRole::Statement)),
      aside_(new Label({}, TextRole::Caption, &Theme::muted)),
      words_(new Label({}, TextRole::Heading)) {
    hide();
    title_->setWordWrap(true);
    words_->setWordWrap(true);
    auto* grid = new QGridLayout(this);
    grid->addWidget(title_, 0, 0);
    grid->addWidget(aside_, 0, 1, Qt::AlignTop);
    grid->addWidget(words_, 1, 0, 1, 2);
    grid->setColumnStretch(0, 1);
    followTheme(this, [grid](const Theme& t) {
        grid->setContentsMargins(t.px(16), t.px(8), t.px(16), 0);
        grid->setHorizontalSpacing(t.gap());
        grid->setVerticalSpacing(t.px(2));
    });
}

void Caption::setSlide(const Slide& slide, bool isRevealed) {
    title_->setText(slide.title);
    const bool showsAnswer = isRevealed && !slide.answer.isEmpty();
    say(showsAnswer ? slide.answer : slide.question, showsAnswer ? &Theme::good : &Theme::accent);
    if (!slide.title.isEmpty())
        announce(*this, [this] { return title_->text() + ". " + words_->text() + ' ' + aside_->text(); });
}

void Caption::setProblem(const QString& problem) {
    say(problem, &Theme::bad);
}

void Caption::setAside(const QString& aside) {
    aside_->setText(aside);
}

void Caption::say(const QString& words, QColor Theme::*colour) {
    words_->setText(words);
    words_->setColour(colour);
    words_->setHidden(words.isEmpty());
}

}  // namespace warpglass::presenting
