#pragma once

#include <QWidget>

#include "app/course/lesson.hpp"

class QVBoxLayout;

namespace warpglass::course {

/// The controls that take a learner's guess: choices, a field for a number, or a button for a picked thread.
class PredictionBox : public QWidget {
    Q_OBJECT
public:
    /// `pickedThread` gives the thread that is selected on the page.
    PredictionBox(const Prediction& prediction, const std::function<QJsonValue()>& pickedThread);

signals:
    void guessed(const QJsonValue& guess);

private:
    void addNumberField(QVBoxLayout* column);
};

/// What the run gave and, if the learner guessed something else, that too. A null guess is none.
QString verdictText(const Prediction& prediction, const QJsonValue& guess, const QJsonObject& facts);

}  // namespace warpglass::course
