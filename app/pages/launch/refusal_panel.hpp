#pragma once

#include <QWidget>

#include "core/launch/launch_check.hpp"
#include "core/launch/launch_record.hpp"

namespace warpglass {

class FormulaView;
class Label;
class LimitsView;

/// Takes the place of the views while the launch is illegal: the limit, CUDA's error, and the way out.
class RefusalPanel : public QWidget {
    Q_OBJECT
public:
    RefusalPanel();
    void explain(const LaunchSetup& setup, const LaunchRefusal& refusal);

signals:
    void nearestRequested();

private:
    static QString cause(const LimitUse& use);
    static QString advice(const LimitUse& use, const LaunchSetup& setup);

    LimitsView* limits_;
    Label *cause_, *advice_, *error_, *olderError_;
    FormulaView* nearest_;
};

}  // namespace warpglass
