#pragma once

#include <string_view>

#include "app/pages/program/program_problems.hpp"
#include "widgets/common/card.hpp"

class QListWidget;
class QPlainTextEdit;
class QStackedWidget;

namespace warpglass {

class SegmentedButtons;

/// What the program printed, or the list of its problems.
class ProgramOutputCard : public Card {
    Q_OBJECT
public:
    enum class View { Output, Problems };

    ProgramOutputCard();

    View view() const;
    void showView(View view);
    /// Of a flood, only the start is shown, and a line says so.
    void setOutput(std::string_view output, std::uint64_t droppedBytes);
    /// What comes after these bytes is grey, and on a projector it is left out.
    void setPrinted(std::size_t bytes);
    /// False hides what is not printed yet, which would give a lesson's answer away.
    void showAhead(bool on) { showsAhead_ = on; }
    void setProblems(const std::vector<ProgramProblem>& problems);
    void selectProblem(int index);

signals:
    void problemChosen(int index);

private:
    SegmentedButtons* tabs_;
    Label* remark_;
    QStackedWidget* views_;
    QPlainTextEdit* output_;
    QListWidget* problems_;
    std::string shown_;
    QString written_;  ///< What the text widget holds.
    std::size_t printed_ = 0;
    bool showsAhead_ = true;
};

}  // namespace warpglass
