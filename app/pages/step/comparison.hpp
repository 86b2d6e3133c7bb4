#pragma once

#include <QJsonObject>
#include <memory>
#include <optional>

#include "app/pages/step/line_figures.hpp"
#include "app/stepping/runner.hpp"
#include "app/stepping/setup.hpp"

namespace warpglass {

class Card;
class ComparisonTable;
class Label;

/// The other version of the kernel: its run, the card with its code, and the totals of both.
class Comparison : public QObject {
    Q_OBJECT

public:
    explicit Comparison(QObject* parent);

    QWidget* codeCard() const;
    QWidget* totals() const { return totals_; }

    /// The state's key "compare". Empty when nothing is being compared.
    const std::optional<QJsonObject>& version() const { return version_; }
    void setVersion(std::optional<QJsonObject> version);
    /// The run on the left, which the other version follows in all that it does not override.
    void setLeft(std::shared_ptr<const stepping::Run> left);
    void setCounters(CounterKind kind);

    bool isBusy() const { return runner_.isBusy(); }
    const stepping::Run* right() const { return right_.get(); }

signals:
    void finished();
    void closeRequested();

private:
    void refresh();
    void showRight();
    void showTotals();

    std::optional<QJsonObject> version_;
    std::optional<stepping::Setup> started_;
    std::shared_ptr<const stepping::Run> left_, right_;
    CounterKind counters_ = CounterKind::Memory;
    Card* card_;
    Label* launch_;
    CodeEditor* code_;
    QWidget* totals_;
    ComparisonTable* table_;
    Label* verdict_;
    stepping::Runner runner_;
};

}  // namespace warpglass
