#include "app/pages/step/code_pane.hpp"

#include <QBoxLayout>
#include <QStackedWidget>

#include "app/pages/step/ptx_pane.hpp"
#include "app/prose/term_links.hpp"
#include "engine/launch/run.hpp"
#include "widgets/common/controls.hpp"
#include "widgets/common/notice.hpp"
#include "widgets/common/speech.hpp"
#include "widgets/editor/find_bar.hpp"
#include "widgets/step/spoken_step.hpp"
#include "widgets/step/step_selection.hpp"
#include "widgets/theme/projector.hpp"

namespace warpglass {

namespace {

bool isPhase(const trace::Cursor& cursor) {
    return cursor.blockStep() && cursor.blockStep()->unit == trace::Unit::Phase;
}

bool mayBlameGuess(const engine::Run& run) {
    const engine::LaunchChoice& choice = run.setup.launch;
    const bool isUntouched = choice == engine::LaunchChoice{choice.title, choice.kernel};
    return run.launch && run.launch->isGuessed && isUntouched &&
           std::ranges::count(run.analysis.result.findings.all(), emulator::FindingKind::OutOfBounds,
                              &emulator::Finding::kind) > 0;
}

}  // namespace

CodePane::LineShift CodePane::LineShift::between(const QString& before, const QString& after) {
    const auto head =
        std::mismatch(before.begin(), before.end(), after.begin(), after.end()).first - before.begin();
    const auto lines = [](QStringView text) { return static_cast<int>(text.count(u'\n')); };
    // A line that keeps its words, and only gains more after them, stays where it is.
    const QStringView same = QStringView(before).left(head);
    const bool lineStays = !same.mid(same.lastIndexOf(u'\n') + 1).trimmed().isEmpty();
    return {lines(same) + (lineStays ? 1 : 0), lines(after) - lines(before)};
}

CodePane::CodePane(const StepSelection& selection)
    : selection_(selection),
      editor_(new CodeEditor),
      header_(new CodeEditor),
      headerName_(new Label({}, TextRole::Heading, &Theme::muted)),
      sides_(new QHBoxLayout),
      files_(new QStackedWidget),
      ptx_(new PtxPane),
      findBar_(new FindBar(*editor_)),
      output_(new QPlainTextEdit),
      remark_(new Notice("remark")),
      notice_(new Notice("notice")),
      rule_(new QWidget),
      sentence_(new Label({}, TextRole::Statement)) {
    editor_->setObjectName("Source");
    editor_->setCenterOnScroll(true);
    for (CodeEditor* code : {editor_, header_}) code->setWrapping(true);
    header_->setObjectName("Header");
    header_->setAccessibleName(tr("The header that the step is in"));
    header_->setEditable(false);
    output_->setObjectName("Output");
    output_->setAccessibleName(tr("What the kernel printed"));
    output_->setReadOnly(true);

    sentence_->setObjectName("sentence");
    sentence_->setWordWrap(true);
    prose::linkGlossaryTerms(*sentence_);
    sentence_->setAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    files_->addWidget(editor_);
    files_->addWidget(header_);

    sides_->addWidget(files_, 3);
    sides_->addWidget(ptx_, 2);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(headerName_);
    column->addLayout(sides_, 1);
    for (QWidget* part : QList<QWidget*>{findBar_, output_, remark_, notice_, rule_, sentence_})
        column->addWidget(part);
    for (QWidget* part : QList<QWidget*>{headerName_, ptx_, output_}) part->hide();
    rule_->setFixedHeight(1);
    followTheme(this, [this, column](const Theme& t) {
        column->setSpacing(t.px(6));
        chooseFont();
        rule_->setStyleSheet("background: " + t.border.name());
        output_->setFont(t.font(TextRole::CodeSmall));
        output_->setStyleSheet("QPlainTextEdit { background: " + t.well.name() + " }");
        fitOutput();
        sentence_->setMinimumHeight(3 * QFontMetrics(t.font(TextRole::Statement)).lineSpacing());
    });
    connect(&selection, &StepSelection::changed, this, &CodePane::followStep);
    connect(editor_, &CodeEditor::cursorPositionChanged, this, &CodePane::remark);
}

void CodePane::setRuns(std::shared_ptr<const engine::Run> shown, std::shared_ptr<const engine::Run> latest) {
    const bool isNew = shown != shown_;
    shown_ = std::move(shown);
    latest_ = std::move(latest);
    if (isNew) {
        newRun_ = true;
        constexpr std::size_t mostOutput = 1 << 18;
        const std::string printed =
            shown_ ? shown_->analysis.result.output + shown_->analysis.result.assertOutput : "";
        output_->setPlainText(QString::fromStdString(printed.substr(0, mostOutput)).trimmed());
        output_->setVisible(!printed.empty());
        fitOutput();
        if (shown_ && showsPtx()) ptx_->showPtx(shown_->setup.code.ptx(shown_->setup.build));
    }
    if (!shown_ || (latest_ && latest_->error)) {
        files_->setCurrentWidget(editor_);
        headerName_->hide();
    }
    if (!shown_) sentence_->clear();
    const bool isCurrent = shown_ && shown_ == latest_ && !shown_->setup.isPtx();
    editor_->setKernelLine(isCurrent ? std::optional(shown_->kernelFirstLine()) : std::nullopt);
    followEdit();
    remark();
}

void CodePane::followEdit() {
    const auto shiftOf = [text = editor_->text()](const std::shared_ptr<const engine::Run>& run) {
        return run ? LineShift::between(QString::fromStdString(run->setup.source().text), text) : LineShift{};
    };
    sinceShown_ = shiftOf(shown_);
    sinceLatest_ = shiftOf(latest_);
    setCounters(counters_);
}

std::vector<trace::Breakpoint> CodePane::asRun(std::vector<trace::Breakpoint> breakpoints) const {
    const LineShift back{sinceShown_.sameUntil, -sinceShown_.by};
    for (trace::Breakpoint& breakpoint : breakpoints) breakpoint.where.line = back(breakpoint.where.line);
    return breakpoints;
}

void CodePane::setCounters(CounterKind kind) {
    counters_ = kind;
    const QMap<int, LineFigure> counted = shown_ ? lineFigures(*shown_, kind) : QMap<int, LineFigure>{};
    QMap<int, LineFigure> figures;
    for (auto figure = counted.begin(); figure != counted.end(); ++figure)
        figures[sinceShown_(figure.key())] = *figure;
    editor_->setFigures(figures);
    mark();
}

void CodePane::showPtx(bool on) {
    ptx_->setVisible(on);
    chooseFont();
    if (on && shown_) ptx_->showPtx(shown_->setup.code.ptx(shown_->setup.build));
    // It can scroll only once it has its size.
    QMetaObject::invokeMethod(this, &CodePane::followStep, Qt::QueuedConnection);
}

void CodePane::fitOutput() {
    output_->setFixedHeight(std::min(output_->blockCount(), 4) * output_->fontMetrics().lineSpacing() + 10);
}

void CodePane::chooseFont() {
    const bool isCramped = showsPtx() || width() < theme().px(470);
    for (CodeEditor* code : {editor_, header_})
        code->setFont(theme().font(isCramped ? TextRole::CodeSmall : TextRole::Code));
}

void CodePane::resizeEvent(QResizeEvent* event) {
    QWidget::resizeEvent(event);
    chooseFont();
    sides_->setDirection(width() >= theme().px(620) ? QBoxLayout::LeftToRight : QBoxLayout::TopToBottom);
    if (!editor_->hasFocus()) QMetaObject::invokeMethod(this, &CodePane::followStep, Qt::QueuedConnection);
}

bool CodePane::showsPtx() const {
    return !ptx_->isHidden();
}

void CodePane::showStep(bool on) {
    showsStep_ = on;
    rule_->setVisible(on);
    sentence_->setVisible(on);
    on ? followStep() : mark();
}

void CodePane::scrollToKernel() {
    if (shown_) scrollToTop(*editor_, sinceShown_(shown_->kernelFirstLine()));
}

void CodePane::find() {
    findBar_->open();
}

std::optional<emulator::SourceLine> CodePane::stepLine() const {
    if (!showsStep_ || !shown_ || selection_.trace() == nullptr) return std::nullopt;
    const trace::Cursor& cursor = selection_.cursor();
    if (cursor.blockStep() && cursor.blockStep()->unit == trace::Unit::Block) return std::nullopt;
    const bool hasOwnLines = isPhase(cursor) && !selection_.use().lines.empty();
    const auto line = hasOwnLines ? cursor.trace().lines[*selection_.use().lines.begin()] : cursor.line();
    if (!line || !shown_->setup.isPtx()) return line;
    return emulator::SourceLine{shown_->setup.source().path, selection_.cursor().ptxLine()};
}

void CodePane::followStep() {
    if (!shown_ || selection_.trace() != shown_->trace.get()) return;
    const trace::Narration& narration = selection_.narration();
    sentence_->setText(QString::fromStdString(narration.sentence));
    // While one types, a screen reader has the typing to tell of.
    if (!editor_->hasFocus() || !newRun_) announce(*sentence_, [this] { return spokenStep(selection_); });
    sentence_->setColour(narration.tone == trace::Tone::Wrong ? &Theme::bad : &Theme::text);
    if (showsPtx()) ptx_->follow(selection_.cursor());

    // While one types, the text stays where it is.
    const auto line = stepLine();
    const bool isTyping = editor_->hasFocus() && editor_->document()->isUndoAvailable() && newRun_;
    const std::vector<SourceFile>& files = shown_->setup.code.files;
    const auto file =
        line && !isTyping ? std::ranges::find(files, line->file, &SourceFile::path) : files.end();
    const bool inHeader = file != files.begin() && file != files.end();
    if (inHeader) {
        if (header_->text().toStdString() != file->text)
            header_->setPlainText(QString::fromStdString(file->text));
        headerName_->setText(
            tr("In %1").arg(QString::fromStdString(portablePath(file->path, files.front().path))));
        header_->setMarks(marksIn(file->path));
        header_->showLine(line->line);
    } else if (file != files.end()) {
        editor_->showLine(sinceShown_(line->line));
    }
    newRun_ = false;
    headerName_->setVisible(inHeader);
    files_->setCurrentWidget(inHeader ? header_ : editor_);
    mark();
    remark();
}

QList<LineMark> CodePane::marksIn(const std::string& file) const {
    QList<LineMark> marks = findingMarks(*shown_, file);
    if (!showsStep_ || selection_.trace() != shown_->trace.get()) return marks;
    const auto markAll = [&](const std::set<emulator::LineId>& lines, LineMark::Kind kind) {
        for (const emulator::LineId id : lines)
            if (const emulator::SourceLine& where = selection_.trace()->lines[id];
                where.file == file && !shown_->setup.isPtx())
                marks.append({where.line, kind});
    };
    if (const StepSelection::Lit* lit = selection_.lit()) markAll(lit->lines, LineMark::Kind::Related);
    const auto line = stepLine();
    if (!line || line->file != file) return marks;
    if (isPhase(selection_.cursor())) markAll(selection_.use().lines, LineMark::Kind::Current);
    const trace::Narration& narration = selection_.narration();
    const bool hasBadge =
        std::ranges::count(marks, line->line, &LineMark::line) > 0 ||
        editor_->figures().value(sinceShown_(line->line)).text.toStdString() == narration.badge;
    marks.append({line->line, LineMark::Kind::Current});
    if (!hasBadge && !narration.badge.empty())
        marks.append({line->line,
                      narration.tone >= trace::Tone::Slow ? LineMark::Kind::Error : LineMark::Kind::Current,
                      QString::fromStdString(narration.badge)});
    return marks;
}

void CodePane::mark() {
    QList<LineMark> marks = shown_ ? marksIn(shown_->setup.source().path) : QList<LineMark>{};
    for (LineMark& each : marks) each.line = sinceShown_(each.line);
    const auto add = [&](const std::string& file, int line, bool isError) {
        const LineMark fresh{sinceLatest_(line), isError ? LineMark::Kind::Error : LineMark::Kind::Warning,
                             isError ? tr("error") : tr("warning")};
        if (file == latest_->setup.source().path && !marks.contains(fresh)) marks.append(fresh);
    };
    if (latest_) {
        if (latest_->error) add(latest_->error->file, latest_->error->line, true);
        for (const compile::Diagnostic& diagnostic : latest_->diagnostics)
            if (diagnostic.severity != compile::Diagnostic::Severity::Note)
                add(diagnostic.file, diagnostic.line,
                    diagnostic.severity == compile::Diagnostic::Severity::Error);
    }
    editor_->setMarks(marks);
}

/// What concerns the text cursor's line; failing that, why there is no new picture.
void CodePane::remark() {
    if (!latest_) return remark_->clear();
    const std::string& path = latest_->setup.source().path;
    const auto say = [&](const std::string& file, int line, const std::string& message, Notice::Tone tone) {
        const QString text = QString::fromStdString(message);
        const QString name = QString::fromStdString(portablePath(file, path));
        remark_->say(line == 0      ? text
                     : file == path ? tr("Line %1: %2").arg(QString::number(sinceLatest_(line)), text)
                                    : tr("Line %1 of %2: %3").arg(QString::number(line), name, text),
                     tone);
    };
    const auto isAtCursor = [&](const std::string& file, int line) {
        return file == path && sinceLatest_(line) == editor_->cursorLine();
    };
    for (const compile::Diagnostic& diagnostic : latest_->diagnostics) {
        const bool isError = diagnostic.severity == compile::Diagnostic::Severity::Error;
        if (isAtCursor(diagnostic.file, diagnostic.line) && (isError || !latest_->error))
            return say(path, diagnostic.line, diagnostic.message,
                       isError ? Notice::Tone::Bad : Notice::Tone::Warning);
    }
    if (const auto& error = latest_->error)
        return say(error->file, error->line, Error{error->cause, error->fix}.text(), Notice::Tone::Bad);
    for (const emulator::Note& note : latest_->analysis.result.notes)
        if (isAtCursor(note.where.file, note.where.line))
            return say(path, note.where.line, note.message, Notice::Tone::Plain);
    remark_->say(mayBlameGuess(*latest_)
                     ? tr("The launch and its arguments are a guess. If they are at fault, press Edit.")
                     : QString());
}

}  // namespace warpglass
