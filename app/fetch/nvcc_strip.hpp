#pragma once

#include <QCoreApplication>

#include "app/fetch/fetch_dialog.hpp"
#include "widgets/common/notice.hpp"

namespace warpglass {

class MainWindow;

/// The strip with the button that fetches nvcc. It appears above any page that needs nvcc and finds none.
/// There may be only one at a time.
class NvccStrip : public Notice {
    Q_DECLARE_TR_FUNCTIONS(NvccStrip)
public:
    NvccStrip(MainWindow& window, FetchDialog::MakeOffer makeOffer);
    ~NvccStrip() override;

private:
    void offer();
    void openDialog();

    MainWindow& window_;
    FetchDialog::MakeOffer makeOffer_;
    bool isDeclined_ = false;
};

/// Gives the window that strip, if an nvcc that was fetched could be started and would be used.
void offerToFetchNvcc(MainWindow& window);

}  // namespace warpglass
