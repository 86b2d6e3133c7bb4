#pragma once

#include <QAbstractSpinBox>
#include <cstdint>

namespace warpglass {

/// A whole number to type, or to step with the arrow keys and the wheel. Page Up doubles it, Page Down halves
/// it. Unlike QSpinBox it reaches past 2^31, as grids do. It widens with its digits.
class NumberField : public QAbstractSpinBox {
    Q_OBJECT
public:
    NumberField(std::uint64_t minimum, std::uint64_t maximum, QWidget* parent = nullptr);

    std::uint64_t value() const { return value_; }
    /// Does not emit edited().
    void setValue(std::uint64_t value);

    void stepBy(int steps) override;
    QValidator::State validate(QString& input, int& position) const override;
    QSize sizeHint() const override;
    QSize minimumSizeHint() const override { return sizeHint(); }

signals:
    /// With every key, or only on Enter and on leaving the field if keyboardTracking is off.
    void edited(std::uint64_t value);

protected:
    StepEnabled stepEnabled() const override { return StepUpEnabled | StepDownEnabled; }
    void keyPressEvent(QKeyEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;

private:
    void readText();
    void showValue();
    void change(std::uint64_t value);

    std::uint64_t minimum_, maximum_, value_;
};

}  // namespace warpglass
