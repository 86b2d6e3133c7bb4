#include "app/pages/measure/measure_panel.hpp"

#include <QBoxLayout>
#include <algorithm>

#include "widgets/common/controls.hpp"
#include "widgets/common/number_field.hpp"

namespace warpglass {

QBoxLayout* MeasurePanel::spaced(QBoxLayout* layout) {
    layout->setContentsMargins({});
    followTheme(layout, [layout](const Theme& t) { layout->setSpacing(t.px(8)); });
    return layout;
}

QBoxLayout* MeasurePanel::makeRow() {
    return spaced(new QHBoxLayout);
}

QBoxLayout* MeasurePanel::makeColumn() {
    return spaced(new QVBoxLayout);
}

NumberField* MeasurePanel::addField(QBoxLayout& row, const QString& objectName, const QString& title,
                                    int least, int most) {
    auto* field = new NumberField(least, most);
    field->setObjectName(objectName);
    field->setAccessibleName(title);
    row.addWidget(new Label(title, TextRole::Body, &Theme::muted));
    row.addWidget(field);
    return field;
}

Label* MeasurePanel::makeSentence(bool isStatement) {
    auto* label =
        isStatement ? new Label({}, TextRole::Statement) : new Label({}, TextRole::Body, &Theme::muted);
    label->setWordWrap(true);
    return label;
}

int MeasurePanel::readBetween(const QJsonValue& value, int least, int most, int otherwise) {
    return value.isDouble() ? qRound(std::clamp<double>(value.toDouble(), least, most)) : otherwise;
}

}  // namespace warpglass
