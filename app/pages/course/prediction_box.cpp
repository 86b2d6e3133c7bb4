#include "app/pages/course/prediction_box.hpp"

#include <QBoxLayout>
#include <QLineEdit>

#include "app/course/claims.hpp"
#include "app/course/markdown.hpp"
#include "app/pages/course/prose.hpp"
#include "widgets/common/controls.hpp"

namespace warpglass::course {
namespace {

QString guessText(const Prediction& prediction, const QJsonValue& guess) {
    if (prediction.kind == Prediction::Kind::Choice)
        return PredictionBox::tr("“%1”").arg(plainWords(prediction.choices.value(guess.toInt())));
    if (prediction.kind == Prediction::Kind::Thread)
        return PredictionBox::tr("thread %1 of block %2")
            .arg(guess["thread"].toInteger())
            .arg(guess["block"].toInteger());
    const double number = guess.toDouble();
    const bool isWhole = static_cast<double>(guess.toInteger()) == number;
    return isWhole ? QLocale(QLocale::English).toString(guess.toInteger()) : QString::number(number, 'g', 5);
}

}  // namespace

PredictionBox::PredictionBox(const Prediction& prediction, const std::function<QJsonValue()>& pickedThread) {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    for (int index = 0; index < prediction.choices.size(); ++index) {
        auto* choice = new WordyButton(plainWords(prediction.choices[index]));
        connect(choice, &QPushButton::clicked, this, [this, index] { emit guessed(index); });
        column->addWidget(choice);
    }
    if (prediction.kind == Prediction::Kind::Number) addNumberField(column);
    if (prediction.kind == Prediction::Kind::Thread) {
        QPushButton* check = makeButton(tr("Check the selected thread"), ButtonLook::Primary);
        connect(check, &QPushButton::clicked, this, [this, pickedThread] { emit guessed(pickedThread()); });
        column->addWidget(check);
    }
}

void PredictionBox::addNumberField(QVBoxLayout* column) {
    auto* field = new QLineEdit;
    field->setObjectName("guess");
    setFocusProxy(field);
    field->setAccessibleName(tr("Your prediction"));
    field->setPlaceholderText(tr("A number"));
    QPushButton* check = makeButton(tr("Check"), ButtonLook::Primary);
    QWidget* complaint =
        wrappedLabel(tr("Type one number, such as 12 or 0.5."), TextRole::Caption, &Theme::bad);
    auto* row = new QHBoxLayout;
    row->addWidget(field, 1);
    row->addWidget(check);
    column->addLayout(row);
    column->addWidget(complaint);
    complaint->hide();
    connect(field, &QLineEdit::returnPressed, check, &QPushButton::click);
    connect(check, &QPushButton::clicked, this, [this, field, complaint] {
        const auto number = readTypedNumber(field->text());
        setStyleFlag(field, "invalid", !number);
        complaint->setVisible(!number);
        if (number) emit guessed(*number);
    });
}

QString verdictText(const Prediction& prediction, const QJsonValue& guess, const QJsonObject& facts) {
    const auto right = isRight(prediction, guess, facts);
    if (!right) return PredictionBox::tr("This run does not answer the question.");
    const bool isChoice = prediction.kind == Prediction::Kind::Choice;
    const QString actual =
        guessText(prediction, isChoice ? QJsonValue(rightChoice(prediction, facts).value_or(0))
                                       : factAt(facts, prediction.fact));
    if (guess.isNull()) return PredictionBox::tr("The answer: %1.").arg(actual);
    if (*right) return PredictionBox::tr("✓ Right: %1.").arg(actual);
    return PredictionBox::tr("You said %1. The run gives %2.").arg(guessText(prediction, guess), actual);
}

}  // namespace warpglass::course
