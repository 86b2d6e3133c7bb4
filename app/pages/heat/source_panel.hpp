#pragma once

#include <QTimer>
#include <QWidget>
#include <future>
#include <stop_token>

#include "app/heat/racer.hpp"

namespace warpglass {
class CodeEditor;
class Label;
}  // namespace warpglass

namespace warpglass::heat {

/// The running solver's source. A teaching kernel can be edited, and is compiled after each pause in the
/// typing.
class SourcePanel : public QWidget {
    Q_OBJECT
public:
    SourcePanel();
    ~SourcePanel() override;

    /// Shows the code of this solver, unless that is what the user is editing.
    void follow(const RacerFrame& racer, const std::shared_ptr<const KernelCode>& edit);
    /// Puts the original back, which Undo takes back.
    void revert();

signals:
    /// Null when the text is the original again.
    void compiled(const std::shared_ptr<const KernelCode>& edit);

protected:
    void showEvent(QShowEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    /// A clicker cannot scroll. A teaching kernel's point is its finding, or else its last lines.
    void scrollForAudience();
    void open(const SourceOnShow& source, bool editable);
    void setTextQuietly(const std::string& text);
    void compile();
    void say(const QString& text, bool isProblem = false);

    CodeEditor* editor_;
    Label* status_;
    QTimer pause_;
    SourceOnShow original_;
    std::optional<std::pair<SolverChoice, std::string>> shown_;  ///< With its shape.
    std::shared_ptr<const KernelCode> edit_;
    bool ownChange_ = false, hasCompileErrors_ = false;
    std::stop_source stop_;
    std::vector<std::future<void>> compilers_;
};

}  // namespace warpglass::heat
