#pragma once

#include <QString>
#include <functional>

namespace warpglass::test {

/// Does a translator's work with Qt Linguist's own tools: extracts every text of the project, translates each
/// by `translate`, and compiles FOLDER/warpglass_LANGUAGE.qm. `form` counts a text's plural forms from 0.
void compileTranslation(const QString& folder, const QString& language,
                        const std::function<QString(const QString& english, int form)>& translate);

}  // namespace warpglass::test
