#include "widgets/common/card.hpp"

#include <QBoxLayout>

#include "widgets/common/controls.hpp"
#include "widgets/common/wrapping.hpp"

namespace warpglass {

Card::Card(const QString& title, QWidget* parent)
    : QFrame(parent),
      title_(new Label({}, TextRole::Heading, &Theme::muted)),
      header_(new WrappingRow),
      body_(new QVBoxLayout(this)) {
    setObjectName("card");
    title_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    header_->addWidget(title_, 1);
    body_->addLayout(header_);
    setTitle(title);
    followTheme(this, [this](const Theme& t) {
        body_->setContentsMargins(t.padding(), t.px(10), t.padding(), t.px(10));
        body_->setSpacing(t.px(8));
        header_->setSpacing(t.px(6));
    });
}

void Card::setTitle(const QString& title) {
    title_->setText(title);
    title_->setHidden(title.isEmpty());
}

QString Card::title() const {
    return title_->text();
}

}  // namespace warpglass
