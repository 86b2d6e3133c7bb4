// The controls of the deck's window.
#include <QAction>
#include <QBoxLayout>
#include <QFormLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QPlainTextEdit>
#include <QSpinBox>

#include "app/menus/deck_window.hpp"
#include "app/window/main_window.hpp"
#include "widgets/common/controls.hpp"

namespace warpglass::menus {

DeckWindow::DeckWindow(MainWindow& window, Exporter& exporter, const std::function<void()>& present,
                       const std::function<void()>& copyLink)
    : QDialog(&window), window_(window), exporter_(exporter) {
    setWindowTitle(tr("Deck"));
    resize(theme().px(860), theme().px(520));
    auto* halves = new QHBoxLayout;
    halves->addLayout(buildList(), 2);
    halves->addWidget(fields_ = buildFields(), 3);
    auto* column = new QVBoxLayout(this);
    column->addLayout(halves, 1);
    column->addLayout(buildFoot(present, copyLink));
    addAction(tr("Present"), Qt::Key_F5, this, present);
    addAction(tr("Copy link"), tr("Ctrl+Shift+L"), this, copyLink);
    unsaved_.setSingleShot(true);
    unsaved_.setInterval(500);
    connect(&unsaved_, &QTimer::timeout, this, &DeckWindow::save);
    showSlides();
    setAnswersShown(true);
    installEventFilter(this);
    window.installEventFilter(this);
}

QPushButton* DeckWindow::addButton(QBoxLayout& row, const QString& text, const std::function<void()>& act) {
    QPushButton* button = makeButton(text, ButtonLook::Compact);
    button->setAutoDefault(false);
    connect(button, &QPushButton::clicked, this, act);
    row.addWidget(button);
    return button;
}

QBoxLayout* DeckWindow::buildList() {
    deckTitle_ = new QLineEdit;
    deckTitle_->setPlaceholderText(tr("The deck's title"));
    deckTitle_->setAccessibleName(deckTitle_->placeholderText());
    connect(deckTitle_, &QLineEdit::textEdited, this, &DeckWindow::readFields);
    list_ = new QListWidget;
    list_->setAccessibleName(tr("Slides"));
    list_->setWordWrap(true);
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    connect(list_, &QListWidget::currentRowChanged, this, [this](int row) {
        if (isFilling_ || row < 0) return;
        select(static_cast<std::size_t>(row));
        showScene(false);
    });
    auto* column = new QVBoxLayout;
    auto *upper = new QHBoxLayout, *lower = new QHBoxLayout;
    addButton(*upper, tr("Add the page"), [this] { addPage(); });
    addButton(*upper, tr("Add text"), [this] { addText(); });
    addButton(*lower, tr("Up"), [this] { moveSlide(-1); });
    addButton(*lower, tr("Down"), [this] { moveSlide(1); });
    addButton(*lower, tr("Remove"), [this] { removeSlide(); });
    addButton(*lower, tr("Bring back"), [this] {
        if (removed_.empty()) return;
        restoreSlide();
        showScene(false);
    });
    column->addWidget(deckTitle_);
    column->addWidget(list_, 1);
    column->addLayout(upper);
    column->addLayout(lower);
    return column;
}

QWidget* DeckWindow::buildFields() {
    auto* fields = new QWidget;
    auto* form = form_ = new QFormLayout(fields);
    form->setContentsMargins({});
    const auto addRow = [form](const QString& name, QWidget* field) {
        field->setAccessibleName(name);
        form->addRow(name, field);
    };
    const auto addLines = [&](const QString& name) {
        auto* text = new QPlainTextEdit;
        text->setTabChangesFocus(true);
        text->setMinimumHeight(theme().px(50));
        connect(text, &QPlainTextEdit::textChanged, this, &DeckWindow::readFields);
        addRow(name, text);
        return text;
    };
    const auto addCount = [&](const QString& name, int most) {
        auto* count = new QSpinBox;
        count->setMaximum(most);
        count->setButtonSymbols(QAbstractSpinBox::NoButtons);
        connect(count, &QSpinBox::valueChanged, this, &DeckWindow::readFields);
        addRow(name, count);
        return count;
    };
    addRow(tr("Title"), title_ = new QLineEdit);
    connect(title_, &QLineEdit::textEdited, this, &DeckWindow::readFields);
    text_ = addLines(tr("Text"));
    text_->setPlaceholderText(tr("Markdown, with code, tables and $formulas$"));
    figure_ = makeButton(tr("Add a figure…"), ButtonLook::Compact);
    figure_->setAutoDefault(false);
    connect(figure_, &QPushButton::clicked, this, &DeckWindow::addOrRemoveFigure);
    form->addRow(QString(), figure_);
    question_ = addLines(tr("Question"));
    auto* secrets = new QHBoxLayout;
    showAnswers_ =
        addButton(*secrets, tr("Answer and notes"), [this] { setAnswersShown(showAnswers_->isChecked()); });
    showAnswers_->setCheckable(true);
    dropAnswerScene_ = addButton(*secrets, tr("Drop the answer's page"), [this] { keepScene({}, true); });
    secrets->addStretch(1);
    form->addRow(QString(), secrets);
    answer_ = addLines(tr("Answer"));
    notes_ = addLines(tr("Notes"));
    steps_ = addCount(tr("Steps to click through"), presenting::mostSlideSteps);
    view_ = addCount(tr("Enlarge view (0 is none)"), 9);
    auto* row = new QHBoxLayout;
    asScene_ = addButton(*row, tr("Page as scene"), [this] { keepPage(false); });
    addButton(*row, tr("Page as answer"), [this] { keepPage(true); });
    addButton(*row, tr("Show the answer"), [this] { showScene(true); });
    form->addRow(row);
    return fields;
}

QBoxLayout* DeckWindow::buildFoot(const std::function<void()>& present,
                                  const std::function<void()>& copyLink) {
    status_ = new Label({}, TextRole::Caption, &Theme::muted);
    status_->setWordWrap(true);
    status_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    QPushButton* handout = makeMenuButton(tr("Handout"), ButtonLook::Compact);
    handout->setAutoDefault(false);
    handout->menu()->addAction(tr("Without answers…"), this, [this] { saveHandout(false); });
    handout->menu()->addAction(tr("With answers and notes…"), this, [this] { saveHandout(true); });
    auto* row = new QHBoxLayout;
    row->addWidget(status_, 1);
    addButton(*row, tr("Save as…"), [this] { saveAs(); });
    addButton(*row, tr("Copy link"), copyLink);
    row->addWidget(handout);
    addButton(*row, tr("Present (F5)"), present);
    return row;
}

}  // namespace warpglass::menus
