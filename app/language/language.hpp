// The language of the window. docs/translating.md describes it.
#pragma once

#include <QStringList>
#include <memory>
#include <vector>

class QTranslator;

namespace warpglass {

/// The user's languages, the favourite first, such as "pt-BR". It ends at English, which is always there.
QStringList userLanguages();

/// Where the build leaves translations, and where they are installed.
QStringList translationFolders();

/// While it lives, tr() and say() speak the first of `languages` into which Warpglass is translated.
class Translation {
public:
    explicit Translation(const QStringList& languages = userLanguages(),
                         const QStringList& folders = translationFolders());
    Translation(const Translation&) = delete;
    Translation& operator=(const Translation&) = delete;
    ~Translation();

private:
    bool load(const QString& name, const QStringList& folders);

    std::vector<std::unique_ptr<QTranslator>> translators_;
};

}  // namespace warpglass
