#include "app/presenting/folding.hpp"

#include <QAbstractButton>
#include <QAbstractScrollArea>
#include <QAbstractSlider>
#include <QAbstractSpinBox>
#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QSlider>
#include <QSplitterHandle>

#include "widgets/common/aside.hpp"
#include "widgets/common/canvas.hpp"
#include "widgets/common/card.hpp"

namespace warpglass::presenting {
namespace {

bool isField(const QWidget* widget) {
    return qobject_cast<const QAbstractSpinBox*>(widget) != nullptr ||
           qobject_cast<const QLineEdit*>(widget) != nullptr ||
           qobject_cast<const QAbstractSlider*>(widget) != nullptr;
}

bool holdsField(const QLayout& layout) {
    for (int index = 0; index < layout.count(); ++index) {
        QLayoutItem* item = layout.itemAt(index);
        if (item->widget() != nullptr && item->widget()->findChild<QSlider*>() != nullptr) return true;
        if (isField(item->widget()) || (item->layout() != nullptr && holdsField(*item->layout())))
            return true;
    }
    return false;
}

/// Whether the label stands in a row or a grid of fields. A card's title does not count.
bool labelsField(QLabel& label) {
    const auto* card = dynamic_cast<const Card*>(label.parentWidget());
    if (label.wordWrap() || (card != nullptr && card->header()->indexOf(&label) == 0)) return false;
    for (const QLayout* layout : label.parentWidget()->findChildren<QLayout*>())
        if (layout->indexOf(&label) >= 0)
            return qobject_cast<const QVBoxLayout*>(layout) == nullptr && holdsField(*layout);
    return false;
}

QList<QWidget*> partsOf(const QWidget& widget) {
    QList<QWidget*> parts = widget.findChildren<QWidget*>(Qt::FindDirectChildrenOnly);
    parts.removeIf([](const QWidget* part) {
        return part->isWindow() || qobject_cast<const QSplitterHandle*>(part) != nullptr;
    });
    return parts;
}

}  // namespace

void Folding::foldControls(QWidget& page) {
    for (QWidget* part : partsOf(page)) foldIfControl(*part);
}

bool Folding::foldIfControl(QWidget& widget) {
    if (isAside(widget)) {
        limit(widget, {0, 0});
        return true;
    }
    if (dynamic_cast<Canvas*>(&widget) != nullptr || qobject_cast<QAbstractScrollArea*>(&widget) != nullptr)
        return false;
    bool folds = isField(&widget) || qobject_cast<QAbstractButton*>(&widget) != nullptr;
    if (auto* label = qobject_cast<QLabel*>(&widget)) {
        folds = labelsField(*label);
    } else if (!folds) {
        bool hasControls = false, hasOthers = false;
        for (QWidget* part : partsOf(widget)) {
            const bool folded = foldIfControl(*part);
            hasControls |= folded;
            const auto* words = qobject_cast<const QLabel*>(part);
            hasOthers |= !folded && !part->isHidden() &&
                         (words == nullptr || !words->text().isEmpty() || words->wordWrap());
        }
        folds = hasControls && !hasOthers;
    }
    if (folds) limit(widget, {0, 0});
    return folds;
}

void Folding::enlarge(QWidget& view, const QWidget& page) {
    for (QWidget* kept = &view; kept != &page; kept = kept->parentWidget()) {
        limit(*kept, {QWIDGETSIZE_MAX, QWIDGETSIZE_MAX});
        for (QWidget* other : partsOf(*kept->parentWidget()))
            if (other != kept && other->isVisible()) limit(*other, {0, 0});
    }
}

void Folding::unfold() {
    for (; !before_.empty(); before_.pop_back()) {
        const Limits& limits = before_.back();
        if (!limits.widget) continue;
        limits.widget->setMaximumSize(limits.most);
        limits.widget->setMinimumSize(limits.least);
    }
}

void Folding::limit(QWidget& widget, QSize most) {
    before_.push_back({&widget, widget.minimumSize(), widget.maximumSize()});
    widget.setMinimumSize(0, 0);
    widget.setMaximumSize(most);
}

}  // namespace warpglass::presenting
