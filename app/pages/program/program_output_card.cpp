#include "app/pages/program/program_output_card.hpp"

#include <QBoxLayout>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QStackedWidget>

#include "core/replay/story.hpp"
#include "widgets/common/controls.hpp"
#include "widgets/theme/projector.hpp"

namespace warpglass {
namespace {

// A text widget takes seconds over more.
constexpr std::size_t mostOutputBytesShown = std::size_t{128} * 1024, mostOutputLinesShown = 4000,
                      longestOutputLine = 8000;

std::string_view showablePart(std::string_view output) {
    std::size_t end = 0;
    for (std::size_t lines = 0;
         lines < mostOutputLinesShown && end < std::min(output.size(), mostOutputBytesShown); ++lines) {
        const std::size_t next = std::min(output.find('\n', end), output.size() - 1) + 1;
        if (next - end > longestOutputLine) return output.substr(0, end + longestOutputLine);
        end = next;
    }
    return output.substr(0, end);
}

}  // namespace

ProgramOutputCard::ProgramOutputCard()
    : tabs_(new SegmentedButtons({tr("Output"), tr("Problems")}, ButtonLook::Tab)),
      remark_(new Label({}, TextRole::Caption, &Theme::warning)),
      views_(new QStackedWidget),
      output_(new QPlainTextEdit),
      problems_(new QListWidget) {
    output_->setObjectName("Program output");
    output_->setAccessibleName(tr("The program's output"));
    output_->setReadOnly(true);

    output_->setPlaceholderText(tr("Nothing has been printed."));
    output_->document()->setDocumentMargin(0);
    problems_->setAccessibleName(tr("Problems"));
    problems_->setWordWrap(true);

    problems_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    problems_->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    for (QWidget* view : std::array<QWidget*, 2>{output_, problems_}) {
        view->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        views_->addWidget(view);
    }
    header()->addWidget(tabs_);
    header()->addStretch(1);
    header()->addWidget(remark_);
    body()->addWidget(views_, 1);
    followTheme(this, [this](const Theme& t) {
        output_->setStyleSheet(QString("QPlainTextEdit { font-family: '%1'; font-size: %2px; }")
                                   .arg(t.font(TextRole::CodeSmall).family())
                                   .arg(t.font(TextRole::CodeSmall).pixelSize()));
        views_->setMinimumHeight(t.px(isProjected() ? 44 : 76));
        problems_->setFont(t.font(TextRole::Caption));
        problems_->setStyleSheet(QString("QListWidget::item:selected { background: %1; color: %2; }")
                                     .arg(t.accentFill.name(), t.text.name()));
        problems_->setSpacing(t.px(3));
        body()->setSpacing(t.px(4));
        body()->setContentsMargins(t.padding(), t.px(6), t.padding(), t.px(6));
        output_->setLineWrapMode(isProjected() ? QPlainTextEdit::WidgetWidth : QPlainTextEdit::NoWrap);
        setPrinted(printed_);
    });
    connect(tabs_, &SegmentedButtons::chosen, views_, &QStackedWidget::setCurrentIndex);
    for (const auto signal : {&QListWidget::itemClicked, &QListWidget::itemActivated})
        connect(problems_, signal, this,
                [this](const QListWidgetItem* item) { emit problemChosen(problems_->row(item)); });
    showView(View::Output);
}

ProgramOutputCard::View ProgramOutputCard::view() const {
    return static_cast<View>(views_->currentIndex());
}

void ProgramOutputCard::showView(View view) {
    tabs_->setCurrent(static_cast<int>(view));
    views_->setCurrentIndex(static_cast<int>(view));
}

void ProgramOutputCard::setOutput(std::string_view output, std::uint64_t droppedBytes) {
    const std::string_view part = showablePart(output);
    const std::uint64_t hidden = output.size() - part.size() + droppedBytes;
    remark_->setText(
        hidden == 0 ? QString()
                    : tr("A flood of output: %1 more are not shown").arg(replay::sizeText(hidden).c_str()));
    if (part == shown_) return;
    shown_ = part;

    setPrinted(shown_.size());
}

void ProgramOutputCard::setPrinted(std::size_t bytes) {
    const QString printed = QString::fromStdString(shown_.substr(0, bytes)).replace("\r\n", "\n");
    printed_ = bytes;
    const QString text = showsAhead_ && !isProjected() ? QString::fromStdString(shown_) : printed;
    if (std::exchange(written_, text) != text) output_->setPlainText(text);
    const int end = output_->document()->characterCount() - 1,
              position = std::min(static_cast<int>(printed.size()), end);
    QTextEdit::ExtraSelection ahead{QTextCursor(output_->document()), {}};
    ahead.cursor.setPosition(std::max(position - 1, 0));
    ahead.cursor.movePosition(QTextCursor::StartOfBlock);
    output_->setTextCursor(ahead.cursor);
    ahead.cursor.setPosition(position);
    ahead.cursor.setPosition(end, QTextCursor::KeepAnchor);
    ahead.format.setForeground(mix(theme().faint, theme().muted, 0.4));
    output_->setExtraSelections({ahead});
}

void ProgramOutputCard::setProblems(const std::vector<ProgramProblem>& problems) {
    problems_->clear();
    const bool namesFiles = std::ranges::any_of(
        problems, [&](const ProgramProblem& problem) { return problem.file != problems[0].file; });
    for (const ProgramProblem& problem : problems) {
        const QString place = namesFiles ? tr("%1, line %2").arg(problem.file).arg(problem.line)
                                         : tr("Line %1").arg(problem.line);
        problems_->addItem(problem.line > 0 ? tr("%1, %2: %3").arg(place, problem.label, problem.message)
                                            : problem.message);
    }
    tabs_->button(static_cast<int>(View::Problems))
        ->setText(problems.empty() ? tr("Problems") : tr("Problems %1").arg(problems.size()));
}

void ProgramOutputCard::selectProblem(int index) {
    problems_->setCurrentRow(index);
    problems_->scrollToItem(problems_->currentItem(), QAbstractItemView::PositionAtTop);
}

}  // namespace warpglass
