#include "app/pages/program/program_page.hpp"

#include <algorithm>

#include "app/pages/program/program_output_card.hpp"
#include "app/pages/program/program_sources.hpp"
#include "core/base/say.hpp"
#include "engine/compile/toolkit.hpp"
#include "engine/toolchain/project.hpp"
#include "widgets/common/controls.hpp"
#include "widgets/common/speech.hpp"

namespace warpglass {

void ProgramPage::connectSession() {
    connect(&session_, &ProgramSession::outcomeChanged, this, &ProgramPage::showOutcome);
    connect(&session_, &ProgramSession::progressed, this,
            [this](const QString& activity, const std::string& output) {
                setStatus({activity, PageStatus::Tone::Busy});
                output_->setOutput(output, 0);
            });
    connect(&session_, &ProgramSession::problemChosen, this, &ProgramPage::showProblem);
    connect(&session_, &ProgramSession::stepRequested, this, &Page::stepRequested);
    connect(&session_, &ProgramSession::stepRefused, sentence_, &QLabel::setText);
    connect(&selection_, &ProgramSelection::changed, this, &ProgramPage::showStep);
    connect(output_, &ProgramOutputCard::problemChosen, &session_, &ProgramSession::goToProblem);
}

void ProgramPage::run() {
    // Without a compiler, a recording could not be had back.
    if (session_.outcome() && session_.outcome()->wasSaved)
        if (const auto toolkit = compile::requireToolkit(); !toolkit) return complain(toolkit.error());
    example_.clear();
    // The project's own build reads the files from the disk.
    if (sources_->isOnDisk() && toolchain::isBuildFile(sources_->mainDocument().path().toStdString())) {
        if (sources_->isEdited()) sources_->save();
        if (sources_->isEdited()) return;
    }
    session_.run(setup());
}

bool ProgramPage::takeStep(Way way) {
    const std::uint32_t before = selection_.step();
    selection_.moveTo(std::int64_t{before} + static_cast<int>(way));
    return selection_.step() != before;
}

void ProgramPage::showOutcome() {
    setPlaying(false);
    output_->setProblems(session_.problems());
    output_->setOutput(session_.outcome() ? std::string_view(session_.outcome()->run().output) : "",
                       session_.outcome() ? session_.outcome()->run().droppedOutputBytes : 0);
    output_->showView(ProgramOutputCard::View::Output);
    if (session_.outcome()) sources_->showHeaders(session_.outcome()->files());
    run_->setText(session_.isRunning() ? tr("Stop") : tr("Run"));
    showStatus();
}

void ProgramPage::setPlaying(bool plays) {
    if (plays && selection_.step() == selection_.lastStep()) selection_.moveTo(0);
    plays ? player_.start() : player_.stop();
    play_->setText(plays ? tr("Pause") : tr("Play"));
}

void ProgramPage::hideEvent(QHideEvent* event) {
    setPlaying(false);
    Page::hideEvent(event);
}

void ProgramPage::showProblem(std::size_t index) {
    const ProgramProblem& problem = session_.problems()[index];
    output_->showView(ProgramOutputCard::View::Problems);
    output_->selectProblem(static_cast<int>(index));
    sources_->showFile(problem.file);
    if (CodeEditor* editor = sources_->editorOf(problem.file)) editor->showLine(problem.line);
}

void ProgramPage::showStep() {
    const timeline::Timeline& timeline = selection_.timeline();
    const timeline::Event* event = selection_.moment().event;
    output_->setPrinted(printedBy(selection_));
    const bool hasPages =
        std::ranges::count(timeline.buffers, timeline::Space::Managed, &timeline::Buffer::space) > 0;
    memory_->setTitle(hasPages ? tr("Managed pages, modelled") : QString());
    paging_->setVisible(hasPages);
    paging_->setCurrent(static_cast<int>(selection_.paging()));
    nextProblem_->setEnabled(!session_.problems().empty());
    for (QPushButton* button : {stepInto_, timeLaunch_})
        button->setEnabled(session_.currentLaunch().has_value());
    const QString place = selection_.step() == 0 ? tr("the start")
                          : selection_.step() == selection_.lastStep()
                              ? tr("the end")
                              : tr("call %1 of %2").arg(selection_.step()).arg(selection_.lastStep() - 1);
    const bool isToScale = selection_.chart().isToScale;
    position_->setText(timeline.events.empty()
                           ? QString()
                           : (isToScale
                                  ? tr("Hatched: the host waits. Work is to scale, in modelled time.    %1")
                                  : tr("Hatched: the host waits. Lengths are not times.    %1"))
                                 .arg(place));
    showMarks();
    showSentence();
    announceCall();
    if (event == nullptr) return;
    const QString file = shownName(*session_.outcome(), event->where.file);
    sources_->showFile(file);
    if (CodeEditor* editor = sources_->editorOf(file)) editor->showLine(event->where.line);
}

void ProgramPage::showFiles() {
    const QStringList names = sources_->names();
    if (names.isEmpty()) return;
    const QString title =
        names.size() > 1 ? tr("File")
        : example_.isEmpty() || sources_->isOnDisk()
            ? names.front()
            : tr("%1: %2").arg(names.front(), QString::fromStdString(translated(exampleRun_.toStdString())));
    const QString name =
        file_->fontMetrics().elidedText(title, Qt::ElideMiddle, theme().px(480)).replace('&', "&&");
    file_->setText(sources_->isEdited() ? tr("%1 •").arg(name) : name);
    file_->setAccessibleDescription(sources_->isEdited() ? tr("%1, not saved").arg(title) : title);
    files_->setChoices(names);
    files_->setCurrent(sources_->currentIndex());
    files_->setVisible(names.size() > 1);
}

void ProgramPage::showMarks() {
    const bool isCurrent = session_.outcome() && sources_->matches(session_.outcome()->files());
    const timeline::Event* event = selection_.moment().event;
    for (const QString& name : sources_->names()) {
        QList<LineMark> marks;
        for (const ProgramProblem& problem : session_.problems())
            if (isCurrent && problem.file == name) marks.append({problem.line, problem.kind, problem.label});
        if (isCurrent && event != nullptr && shownName(*session_.outcome(), event->where.file) == name)
            marks.append({event->where.line, LineMark::Kind::Current,
                          std::ranges::count(marks, event->where.line, &LineMark::line) == 0
                              ? sentenceOf(*session_.outcome(), selection_).badge
                              : QString()});
        sources_->editorOf(name)->setMarks(marks);
    }
}

void ProgramPage::announceCall() {
    announce(*sentence_, [this] {
        const timeline::Event* event = selection_.moment().event;
        if (event == nullptr || selection_.step() == selection_.lastStep()) return sentence_->text();
        return tr("Call %1 of %2, %3, on line %4.")
                   .arg(selection_.step())
                   .arg(selection_.lastStep() - 1)
                   .arg(QString::fromStdString(event->call))
                   .arg(event->where.line) +
               ' ' + sentence_->text();
    });
}

void ProgramPage::showSentence() {
    const ProgramSentence told =
        session_.isRunning()
            ? ProgramSentence{tr("The program is on its way. If it seems never to end, press Stop: "
                                 "what it did until then is still shown.")}
        : !session_.outcome()
            ? ProgramSentence{tr(
                  "Nothing has run. Run compiles this program, and runs it with your own rights.")}
        : !sources_->matches(session_.outcome()->files())
            ? ProgramSentence{tr("The code has changed since the run on show. Press Run to see the new one.")}
            : sentenceOf(*session_.outcome(), selection_);
    if (told.text != sentence_->text()) announceCall();
    sentence_->setText(told.text);
    sentence_->setColour(told.isWrong ? &Theme::bad : &Theme::text);
}

void ProgramPage::showStatus() {
    if (session_.isRunning()) return setStatus({tr("Compiling…"), PageStatus::Tone::Busy});
    if (!session_.outcome()) return setStatus({tr("Not run yet"), PageStatus::Tone::Modelled});
    if (!session_.outcome()->hasRun()) return setStatus({tr("Did not run"), PageStatus::Tone::Problem});
    if (session_.outcome()->wasSaved)
        return setStatus(
            {session_.outcome()->ranOnGpu ? tr("Recorded on a GPU") : tr("Recorded on the emulator"),
             PageStatus::Tone::Modelled});
    setStatus({session_.outcome()->ranOnGpu ? tr("Ran on the GPU") : tr("Ran on the emulator")});
}

}  // namespace warpglass
