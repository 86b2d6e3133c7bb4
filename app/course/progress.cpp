#include "app/course/progress.hpp"

#include <QSettings>

namespace warpglass::course {

void Progress::markPlace(const QString& lesson, std::size_t step) {
    set("progress/last", lesson);
    set("progress/step/" + lesson, static_cast<uint>(step));
}

QString Progress::answerTo(const QString& exercise, const QString& otherwise) const {
    const QVariant code = value("answers/" + exercise);
    return code.isValid() ? code.toString() : otherwise;
}

void Progress::reset() {
    if (settings_ != nullptr) settings_->remove("course/progress");
    unsaved_.removeIf([](QVariantHash::iterator entry) { return entry.key().startsWith("progress/"); });
}

QVariant Progress::value(const QString& key) const {
    return settings_ != nullptr ? settings_->value("course/" + key) : unsaved_.value(key);
}

void Progress::set(const QString& key, const QVariant& content) {
    if (settings_ != nullptr)
        settings_->setValue("course/" + key, content);
    else
        unsaved_[key] = content;
}

}  // namespace warpglass::course
