#include "app/course/claims.hpp"

#include <QCoreApplication>
#include <QJsonDocument>
#include <QRegularExpression>
#include <algorithm>
#include <cmath>

namespace warpglass::course {
namespace {

struct Claims {
    Q_DECLARE_TR_FUNCTIONS(Claims)
};

constexpr qsizetype longestQuotedValue = 200;

QJsonArray numbersInText(const QString& text) {
    static const QRegularExpression number(R"(-?\d+(\.\d+)?([eE][-+]?\d+)?)");
    QJsonArray numbers;
    for (const auto& match : number.globalMatch(text)) numbers << match.captured().toDouble();
    return numbers;
}

QJsonValue memberAt(const QJsonValue& value, const QString& path) {
    if (value.isArray() && path == "count") return value.toArray().size();
    if (value.isString() && path == "numbers") return numbersInText(value.toString());
    bool isIndex = false;
    const int index = path.toInt(&isIndex);
    const QJsonValue whole = value.isArray() && isIndex ? value[index] : value[path];
    // A name may itself hold a dot, so each dot is tried as the divider.
    for (qsizetype dot = path.indexOf('.'); dot >= 0 && whole.isUndefined(); dot = path.indexOf('.', dot + 1))
        if (const QJsonValue head = memberAt(value, path.left(dot)); !head.isUndefined())
            if (const QJsonValue rest = memberAt(head, path.mid(dot + 1)); !rest.isUndefined()) return rest;
    return whole;
}

bool isClose(double actual, double expected, double tolerance) {
    return std::abs(actual - expected) <= tolerance + 1e-9 * std::abs(expected);
}

bool beginsWith(const QJsonArray& actual, const QJsonArray& expected, const QJsonObject& facts) {
    for (qsizetype index = 0; index < expected.size(); ++index)
        if (!holds(actual.at(index), expected[index], facts)) return false;
    return true;
}

bool passesTest(const QJsonValue& actual, const QString& test, const QJsonObject& tests,
                const QJsonObject& facts) {
    const QJsonValue given = tests[test];
    const QJsonValue operand = given["fact"].isString() ? factAt(facts, given["fact"].toString()) : given;
    const bool areNumbers = actual.isDouble() && operand.isDouble();
    const QJsonArray list = actual.toArray();
    const auto fits = [&](const QJsonValue& item) { return holds(item, operand, facts); };
    if (test == "fact") return actual == factAt(facts, given.toString());
    if (test == "not") return !operand.isUndefined() && !fits(actual);
    if (test == "above") return areNumbers && actual.toDouble() > operand.toDouble();
    if (test == "below") return areNumbers && actual.toDouble() < operand.toDouble();
    if (test == "about")
        return areNumbers && isClose(actual.toDouble(), operand.toDouble(), tests["within"].toDouble());
    if (test == "within") return tests.contains("about");
    if (test == "each") return !list.isEmpty() && std::all_of(list.begin(), list.end(), fits);
    if (test == "starts") return operand.isArray() && beginsWith(list, operand.toArray(), facts);
    if (test == "contains")
        return operand.isString() && actual.isString() ? actual.toString().contains(operand.toString())
                                                       : std::any_of(list.begin(), list.end(), fits);
    return holds(memberAt(actual, test), given, facts);
}

QString quotedValue(const QJsonValue& value) {
    const QString text = QJsonDocument(QJsonArray{value}).toJson(QJsonDocument::Compact).mid(1).chopped(1);
    return text.size() > longestQuotedValue ? text.left(longestQuotedValue) + "…" : text;
}

}  // namespace

QJsonValue factAt(const QJsonObject& facts, const QString& path) {
    return memberAt(facts, path);
}

bool holds(const QJsonValue& actual, const QJsonValue& expected, const QJsonObject& facts) {
    if (actual.isUndefined()) return false;
    if (expected.isDouble()) return actual.isDouble() && isClose(actual.toDouble(), expected.toDouble(), 0);
    if (expected.isArray())
        return actual.isArray() && actual.toArray().size() == expected.toArray().size() &&
               beginsWith(actual.toArray(), expected.toArray(), facts);
    const QJsonObject tests = expected.toObject();
    if (tests.isEmpty()) return actual == expected;
    return std::ranges::all_of(tests.keys(),
                               [&](const QString& test) { return passesTest(actual, test, tests, facts); });
}

QStringList brokenClaims(const QJsonObject& claims, const QJsonObject& facts) {
    QStringList broken;
    for (const QString& path : claims.keys()) {
        const QJsonValue actual = factAt(facts, path);
        if (actual.isUndefined())
            broken << Claims::tr("The run has no fact \"%1\".").arg(path);
        else if (!holds(actual, claims[path], facts))
            broken << Claims::tr("The lesson claims %1 of \"%2\", but the run gives %3.")
                          .arg(quotedValue(claims[path]), path, quotedValue(actual));
    }
    return broken;
}

std::optional<int> rightChoice(const Prediction& prediction, const QJsonObject& facts) {
    std::optional<int> right;
    for (int index = 0; index < prediction.meanings.size(); ++index) {
        if (!holds(factAt(facts, prediction.fact), prediction.meanings[index], facts)) continue;
        if (right) return std::nullopt;
        right = index;
    }
    return right;
}

std::optional<bool> isRight(const Prediction& prediction, const QJsonValue& guess, const QJsonObject& facts) {
    const QJsonValue actual = factAt(facts, prediction.fact);
    switch (prediction.kind) {
        case Prediction::Kind::Choice:
            if (const auto right = rightChoice(prediction, facts)) return guess == *right;
            break;
        case Prediction::Kind::Number:
            if (actual.isDouble())
                return guess.isDouble() && isClose(guess.toDouble(), actual.toDouble(), prediction.tolerance);
            break;
        case Prediction::Kind::Thread:
            if (actual["block"].isDouble() && actual["thread"].isDouble())
                return guess["block"] == actual["block"] && guess["thread"] == actual["thread"];
            break;
    }
    return std::nullopt;
}

QStringList brokenAnswer(const Prediction& prediction, const QJsonObject& facts) {
    const bool isChoice = prediction.kind == Prediction::Kind::Choice;
    const QJsonValue answer = isChoice ? QJsonValue(prediction.answer.toInt() - 1) : prediction.answer;
    if (isRight(prediction, answer, facts) == true) return {};
    const QJsonValue actual = factAt(facts, prediction.fact);
    if (actual.isUndefined()) return {Claims::tr("The run has no fact \"%1\".").arg(prediction.fact)};
    return {(isChoice ? Claims::tr("Choice %1 alone should be right, but the run gives %2 for \"%3\".")
                      : Claims::tr("The answer should be %1, but the run gives %2 for \"%3\"."))
                .arg(quotedValue(prediction.answer), quotedValue(actual), prediction.fact)};
}

std::optional<double> readTypedNumber(QString text) {
    static const QRegularExpression ignored(R"([\s\x{a0}\x{202f}%°'_])"),
        grouped(R"(^-?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$)");
    text.remove(ignored).replace(u'−', u'-');
    text.replace(',', grouped.match(text).hasMatch() ? "" : ".");
    bool isNumber = false;
    const double number = text.toDouble(&isNumber);
    return isNumber && std::isfinite(number) ? std::optional(number) : std::nullopt;
}

}  // namespace warpglass::course
