#pragma once

#include <QCoreApplication>
#include <QJsonObject>
#include <QWidget>
#include <string>

#include "app/window/page.hpp"

class QBoxLayout;

namespace warpglass {

class Label;
class NumberField;

/// The context of the Measure page's words.
struct MeasureText {
    Q_DECLARE_TR_FUNCTIONS(MeasureText)
};

/// One view of the Measure page. Each has its own keys in the page's state.
class MeasurePanel : public QWidget {
    Q_OBJECT
public:
    virtual void writeState(QJsonObject& /*state*/) const {}
    virtual void readState(const QJsonObject& /*state*/) {}
    virtual QJsonObject facts() const = 0;
    virtual PageStatus status() const = 0;
    /// The numbers on show.
    virtual std::string csv() const = 0;
    /// False while the picture is being worked out.
    virtual bool isComplete() const { return true; }

signals:
    void changed();
    /// Asks the page to show something else.
    void stateRequested(const QJsonObject& state);

protected:
    /// A layout with no margins, spaced as the theme says.
    static QBoxLayout* makeRow();
    static QBoxLayout* makeColumn();
    /// Adds a field, and its name before it.
    static NumberField* addField(QBoxLayout& row, const QString& objectName, const QString& title, int least,
                                 int most);
    static Label* makeSentence(bool isStatement);
    /// `otherwise` for what is no number; else the nearest whole number in the range.
    static int readBetween(const QJsonValue& value, int least, int most, int otherwise);

private:
    static QBoxLayout* spaced(QBoxLayout* layout);
};

}  // namespace warpglass
