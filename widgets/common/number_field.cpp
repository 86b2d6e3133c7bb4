#include "widgets/common/number_field.hpp"

#include <QKeyEvent>
#include <QLineEdit>
#include <QTimer>
#include <algorithm>

#include "widgets/common/controls.hpp"

namespace warpglass {

NumberField::NumberField(std::uint64_t minimum, std::uint64_t maximum, QWidget* parent)
    : QAbstractSpinBox(parent), minimum_(minimum), maximum_(maximum), value_(minimum) {
    setButtonSymbols(NoButtons);
    setAlignment(Qt::AlignCenter);
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    followTheme(this, [this](const Theme& t) { setFont(t.font(TextRole::Code)); });
    showValue();
    connect(lineEdit(), &QLineEdit::textEdited, this, [this] {
        updateGeometry();
        if (keyboardTracking()) readText();
    });
    connect(this, &QAbstractSpinBox::editingFinished, this, [this] {
        readText();
        showValue();
    });
}

void NumberField::setValue(std::uint64_t value) {
    if (value == value_) return;
    value_ = std::clamp(value, minimum_, maximum_);
    showValue();
}

void NumberField::stepBy(int steps) {
    const auto distance = static_cast<std::uint64_t>(std::abs(steps));
    change(steps > 0 ? value_ + distance : value_ - std::min(distance, value_));
    showValue();
    selectAll();
}

QValidator::State NumberField::validate(QString& input, int& /*position*/) const {
    if (input.isEmpty()) return QValidator::Intermediate;
    const bool digits = std::ranges::all_of(input, [](QChar c) { return c >= '0' && c <= '9'; });
    return digits && input.size() <= QString::number(maximum_).size() ? QValidator::Acceptable
                                                                      : QValidator::Invalid;
}

QSize NumberField::sizeHint() const {
    const QFontMetrics metrics(theme().font(TextRole::Code));
    const int digits = std::max(2, static_cast<int>(lineEdit()->text().size()));
    return {metrics.horizontalAdvance(QString(digits, '0')) + theme().px(22), theme().px(34)};
}

void NumberField::keyPressEvent(QKeyEvent* event) {
    if (event->key() != Qt::Key_PageUp && event->key() != Qt::Key_PageDown)
        return QAbstractSpinBox::keyPressEvent(event);
    change(std::max<std::uint64_t>(1, event->key() == Qt::Key_PageUp ? value_ * 2 : value_ / 2));
    showValue();
    selectAll();
}

void NumberField::focusInEvent(QFocusEvent* event) {
    QAbstractSpinBox::focusInEvent(event);
    // Later, because the click that brings the focus would clear a selection made now.
    if (event->reason() == Qt::MouseFocusReason) QTimer::singleShot(0, this, &QAbstractSpinBox::selectAll);
}

void NumberField::readText() {
    bool isNumber = false;
    const std::uint64_t typed = lineEdit()->text().toULongLong(&isNumber);
    if (isNumber) change(typed);
}

void NumberField::showValue() {
    lineEdit()->setText(QString::number(value_));
    updateGeometry();
}

void NumberField::change(std::uint64_t value) {
    value = std::clamp(value, minimum_, maximum_);
    if (value == value_) return;
    value_ = value;
    emit edited(value_);
}

}  // namespace warpglass
