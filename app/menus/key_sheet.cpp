#include "app/menus/key_sheet.hpp"

#include <QAction>
#include <QBoxLayout>
#include <QCoreApplication>
#include <QDialog>
#include <QHeaderView>
#include <QTreeWidget>

#include "app/menus/view_keys.hpp"
#include "app/pages/course/lesson_panel.hpp"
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
        resize(QSize(theme().px(820), theme().px(640)).boundedTo(window.size()));
        (new QVBoxLayout(this))->addWidget(list_);
        list_->setAccessibleName(tr("Keys"));
        list_->setHeaderLabels({tr("Key"), tr("Does")});
        list_->header()->setSectionResizeMode(0, QHeaderView::ResizeToContents);
        addPage(window, window.currentPageId());
        addGroup(tr("Everywhere"), keysForGettingAround() + rowsOf(window.actions()));
        window.page("course");
        addGroup(tr("In a lesson"), rowsOf(window.findChild<course::LessonPanel*>()->actions()));
        addGroup(tr("In code"), editorKeys());
        addGroup(tr("While presenting"), presenterKeys());
        for (const QString& id : window.pageIds())
            if (id != window.currentPageId()) addPage(window, id);
        list_->setCurrentItem(list_->topLevelItem(0));
        list_->expandAll();
    }

private:
    static KeyRows rowsOf(const QList<QAction*>& actions) {
        KeyRows rows;
        for (const QAction* action : actions) {
            QStringList keys;
            for (const QKeySequence& key : action->shortcuts())
                keys << key.toString(QKeySequence::NativeText);
            if (!keys.isEmpty() && action->isVisible())
                rows << QStringList{keys.join(", "), action->iconText()};
        }
        return rows;
    }

    void addPage(MainWindow& window, const QString& id) {
        const Page& page = window.page(id);
        addGroup(page.accessibleName(), rowsOf(page.findChildren<QAction*>()) + viewKeys(id));
    }

    void addGroup(const QString& title, const KeyRows& rows) {
        if (rows.isEmpty()) return;
        auto* group = new QTreeWidgetItem(list_, {title});
        group->setFont(0, theme().font(TextRole::Heading));
        for (const QStringList& row : rows)
            (new QTreeWidgetItem(group, row))->setData(0, Qt::AccessibleTextRole, row.join(": "));
    }

    QTreeWidget* list_;
};

}  // namespace

void showKeySheet(MainWindow& window) {
    (new KeySheet(window))->open();
}

}  // namespace warpglass::menus
