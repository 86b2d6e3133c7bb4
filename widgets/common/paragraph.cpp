#include "widgets/common/paragraph.hpp"

#include <QEvent>

namespace warpglass {

Paragraph::Paragraph(TextRole role, QColor Theme::*colour) : Label({}, role, colour) {
    setWordWrap(true);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
}

void Paragraph::say(const QString& words) {
    setText(words);
    claimHeight();
}

bool Paragraph::event(QEvent* event) {
    const bool isHandled = Label::event(event);
    if (event->type() == QEvent::Resize || event->type() == QEvent::FontChange) claimHeight();
    return isHandled;
}

// QLabel's own answer is never less than the height that was claimed before.
void Paragraph::claimHeight() {
    if (width() == 0) return;
    setFixedHeight(fontMetrics().boundingRect(0, 0, width(), 0, Qt::TextWordWrap, text()).height());
}

}  // namespace warpglass
