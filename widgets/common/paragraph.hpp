#pragma once

#include "widgets/common/controls.hpp"

namespace warpglass {

/// Wrapped text that claims the height it needs. A page does not ask its labels for that.
class Paragraph : public Label {
public:
    explicit Paragraph(TextRole role, QColor Theme::*colour = &Theme::text);
    void say(const QString& words);

protected:
    bool event(QEvent* event) override;

private:
    void claimHeight();
};

}  // namespace warpglass
