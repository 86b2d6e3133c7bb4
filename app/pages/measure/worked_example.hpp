#pragma once

#include <QCoreApplication>
#include <QJsonObject>
#include <QWidget>

class QDoubleSpinBox;

namespace warpglass {

class Label;

/// Turns a time that the user types into GB/s and GFLOP/s, for saxpy on 2²⁰ floats.
class WorkedExample : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(WorkedExample)
public:
    WorkedExample();
    double milliseconds() const;
    void setMilliseconds(double value);
    QJsonObject facts() const;

private:
    void refresh();

    QDoubleSpinBox* time_;
    Label* working_;
};

}  // namespace warpglass
