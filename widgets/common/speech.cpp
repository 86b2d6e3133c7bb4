#include "widgets/common/speech.hpp"

#include <QAccessibleWidget>
#include <QCoreApplication>
#include <QPointer>
#include <QSplitter>
#include <QTimer>
#include <algorithm>
#include <utility>
#include <vector>

#include "widgets/common/canvas.hpp"
#include "widgets/common/card.hpp"

namespace warpglass {
namespace {

using Words = std::function<QString()>;
constexpr const char* wordsProperty = "spokenWords";
constexpr int speechPauseMs = 200;

/// Qt 6.4 has no event for announcements, but screen readers speak a notification when it appears.
class Announcer : public QWidget {
public:
    explicit Announcer(QWidget& window) : QWidget(&window) {
        setObjectName("announcer");
        setGeometry(0, 0, 1, 1);
        setAttribute(Qt::WA_TransparentForMouseEvents);
        hide();
        pause_.setSingleShot(true);
        connect(&pause_, &QTimer::timeout, this, &Announcer::speak);
    }

    void add(QWidget& source, const Words& words) {
        std::erase_if(waiting_, [&](const Remark& remark) { return remark.source == &source; });
        waiting_.push_back({&source, words});
        pause_.start(speechPauseMs);
    }

private:
    struct Remark {
        QPointer<QWidget> source;
        Words words;
    };

    void speak() {
        QStringList sentences;
        for (const Remark& remark : std::exchange(waiting_, {}))
            if (remark.source && remark.source->isVisible()) sentences << remark.words().simplified();
        sentences.removeAll(QString());
        if (sentences.isEmpty()) return;
        setAccessibleName(sentences.join(' '));
        for (const auto type : {QAccessible::ObjectShow, QAccessible::Alert, QAccessible::ObjectHide}) {
            QAccessibleEvent event(this, type);
            QAccessible::updateAccessibility(&event);
        }
    }

    std::vector<Remark> waiting_;
    QTimer pause_;
};

class SpokenWidget : public QAccessibleWidget {
    Q_DECLARE_TR_FUNCTIONS(SpokenWidget)
public:
    using QAccessibleWidget::QAccessibleWidget;

    QString text(QAccessible::Text kind) const override {
        const QString own = QAccessibleWidget::text(kind);
        if (kind == QAccessible::Description)
            if (const auto words = widget()->property(wordsProperty).value<Words>())
                return (words() + '\n' + own).trimmed();
        if (kind != QAccessible::Name || !own.isEmpty()) return own;
        if (const auto* card = dynamic_cast<const Card*>(widget())) return card->title();
        return role() == QAccessible::Separator ? tr("Divider, which the arrow keys move") : own;
    }
};

QAccessibleInterface* interfaceFor(const QString& /*className*/, QObject* object) {
    auto* widget = qobject_cast<QWidget*>(object);
    if (dynamic_cast<Canvas*>(widget) != nullptr) return new SpokenWidget(widget, QAccessible::Graphic);
    if (dynamic_cast<Card*>(widget) != nullptr) return new SpokenWidget(widget, QAccessible::Grouping);
    if (dynamic_cast<Announcer*>(widget) != nullptr)
        return new SpokenWidget(widget, QAccessible::Notification);
    if (qobject_cast<QSplitterHandle*>(widget) != nullptr)
        return new SpokenWidget(widget, QAccessible::Separator);
    return nullptr;
}

}  // namespace

void describeWidgetsToScreenReaders() {
    QAccessible::installFactory(interfaceFor);
}

void describeWith(QWidget& view, const std::function<QString()>& words) {
    view.setProperty(wordsProperty, QVariant::fromValue(words));
}

void announce(QWidget& source, const std::function<QString()>& words) {
    QWidget& window = *source.window();
    if (!window.isVisible()) return;
    auto* announcer =
        static_cast<Announcer*>(window.findChild<QWidget*>("announcer", Qt::FindDirectChildrenOnly));
    (announcer != nullptr ? announcer : new Announcer(window))->add(source, words);
}

void announce(QWidget& source, const QString& words) {
    announce(source, [words] { return words; });
}

}  // namespace warpglass
