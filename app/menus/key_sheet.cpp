#include "app/menus/key_sheet.hpp"

#include <QAction>
#include <QBoxLayout>
#include <QCoreApplication>
#include <QDialog>
#include <QHeaderView>
#include <QTreeWidget>

#include "app/window/main_window.hpp"
#include "widgets/theme/theme.hpp"

namespace warpglass::menus {
namespace {

class KeySheet : public QDialog {
    Q_DECLARE_TR_FUNCTIONS(KeySheet)
public:
    explicit KeySheet(MainWindow& window) : QDialog(&window), list_(new QTreeWidget) {
        setWindowTitle(tr("Keys"));
        setAttribute(Qt::WA_DeleteOnClose);
        resize(QSize(theme().px(700), theme().px(640)).boundedTo(window.size()));
        (new QVBoxLayout(this))->addWidget(list_);
        list_->setAccessibleName(tr("Keys"));
        list_->setHeaderLabels({tr("Key"), tr("Does")});
        list_->header()->setSectionResizeMode(0, QHeaderView::ResizeToContents);
        for (const QWidget* part : {static_cast<QWidget*>(window.currentPage()), window.sidePanel()})
            if (part != nullptr) addGroup(part->accessibleName(), rowsOf(part->findChildren<QAction*>()));
        addGroup(tr("Everywhere"), Rows{{tr("Alt+M"), tr("Open the menu")},
                                        {tr("Tab"), tr("Go to the next control or view")},
                                        {tr("Arrows"), tr("Move the selection in a view")}} +
                                       rowsOf(window.actions()));
        addGroup(tr("While presenting"),
                 {{tr("Page Down, Page Up"), tr("The next or previous step, answer or slide")},
                  {tr("Home, End"), tr("The first or last slide")},
                  {tr("B"), tr("Blank the screen")},
                  {tr("Z"), tr("Fill the screen with each view in turn")},
                  {tr("S"), tr("A spotlight, which follows the mouse and the arrows")},
                  {tr("C"), tr("Show the page's controls")},
                  {tr("Esc"), tr("Leave")}});
        list_->expandAll();
    }

private:
    using Rows = QList<QStringList>;

    static Rows rowsOf(const QList<QAction*>& actions) {
        Rows rows;
        for (const QAction* action : actions)
            if (!action->shortcut().isEmpty())
                rows << QStringList{action->shortcut().toString(QKeySequence::NativeText),
                                    action->iconText()};
        return rows;
    }

    void addGroup(const QString& title, const Rows& rows) {
        if (rows.isEmpty()) return;
        auto* group = new QTreeWidgetItem(list_, {title});
        group->setFont(0, theme().font(TextRole::Heading));
        for (const QStringList& row : rows) group->addChild(new QTreeWidgetItem(row));
    }

    QTreeWidget* list_;
};

}  // namespace

void showKeySheet(MainWindow& window) {
    (new KeySheet(window))->open();
}

}  // namespace warpglass::menus
