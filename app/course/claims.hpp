// Compares what a lesson or a learner expects with the facts of a run.
#pragma once

#include "app/course/lesson.hpp"

namespace warpglass::course {

/// The fact at a path such as "results.out.5". Undefined if there is none.
QJsonValue factAt(const QJsonObject& facts, const QString& path);

/// `expected` is a value, or an object of tests such as {"above": 3}. Nothing holds of a missing fact.
bool holds(const QJsonValue& actual, const QJsonValue& expected, const QJsonObject& facts);

/// A sentence for each claim that the run contradicts.
QStringList brokenClaims(const QJsonObject& claims, const QJsonObject& facts);

/// The index of the choice that the run bears out, if exactly one is.
std::optional<int> rightChoice(const Prediction& prediction, const QJsonObject& facts);

/// A guess is a choice's index, a number, or {"block", "thread"}. Empty if the run does not decide.
std::optional<bool> isRight(const Prediction& prediction, const QJsonValue& guess, const QJsonObject& facts);

/// Sentences on how the run differs from the author's answer.
QStringList brokenAnswer(const Prediction& prediction, const QJsonObject& facts);

/// Reads "3616", "3,616", "3 616", "12.5", "12,5", "50%" or "40°".
std::optional<double> readTypedNumber(QString text);

}  // namespace warpglass::course
