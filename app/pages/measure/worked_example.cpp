#include "app/pages/measure/worked_example.hpp"

#include <QBoxLayout>
#include <QDoubleSpinBox>

#include "core/measure/experiments.hpp"
#include "widgets/common/controls.hpp"
#include "widgets/common/plot.hpp"

namespace warpglass {
namespace {

double exampleRate(double perElement, double milliseconds) {
    return measure::billionsPerSecond(perElement * (1 << 20), milliseconds / 1e3);
}

}  // namespace

WorkedExample::WorkedExample() : time_(new QDoubleSpinBox), working_(new Label({}, TextRole::Caption)) {
    time_->setObjectName("exampleMs");
    time_->setAccessibleName(tr("Time of the example in milliseconds"));
    time_->setButtonSymbols(QAbstractSpinBox::NoButtons);
    time_->setDecimals(3);
    time_->setRange(0.001, 99);
    time_->setSingleStep(0.01);
    time_->setSuffix(tr(" ms"));
    time_->setValue(0.05);
    working_->setWordWrap(true);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->addWidget(new Label(tr("If 2²⁰ floats took"), TextRole::Caption));
    row->addWidget(time_);
    row->addWidget(working_, 1);
    connect(time_, &QDoubleSpinBox::valueChanged, this, &WorkedExample::refresh);
    refresh();
}

double WorkedExample::milliseconds() const {
    return time_->value();
}

void WorkedExample::setMilliseconds(double value) {
    time_->setValue(value);
}

void WorkedExample::refresh() {
    working_->setText(
        tr("12 bytes × 2²⁰ / time = %1 GB/s, and 2 operations × 2²⁰ / time = %2 GFLOP/s.")
            .arg(roundedText(exampleRate(12, milliseconds())), roundedText(exampleRate(2, milliseconds()))));
}

QJsonObject WorkedExample::facts() const {
    return {{"gb_per_s", std::round(exampleRate(12, milliseconds()))},
            {"gflop_per_s", std::round(exampleRate(2, milliseconds()))}};
}

}  // namespace warpglass
