// Controls that need a compiler, a GPU or the user's folders. A browser has none of them, and leaves these
// out.
#pragma once

class QAction;
class QWidget;

namespace warpglass {

/// Each gives the control back. In a browser it is never shown, and its keys do nothing.
QAction* onlyOnDesktop(QAction* action);
QWidget* onlyOnDesktop(QWidget* widget);

/// Opens the site's page on the desktop program, the licences and the source. Only a browser has it.
void openAboutPage();

}  // namespace warpglass
