#pragma once

#include <QTimer>
#include <QWidget>

#include "app/stepping/launches.hpp"

class QFormLayout;
class QLineEdit;
class QPushButton;
class QScrollArea;

namespace warpglass {

namespace stepping {
struct Run;
}

/// The launch as a line of code, which lists the file's other launches and opens into fields.
class LaunchPanel : public QWidget {
    Q_OBJECT

public:
    LaunchPanel();

    /// Shows the launch that `run` tried.
    void showRun(const stepping::Run& run);
    void toggleFields();

signals:
    void chosen(const warpglass::stepping::LaunchChoice& choice);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    QWidget* buildFields();
    QLineEdit* makeField(const QString& name);
    void showParameters(const stepping::ChosenLaunch& launch);
    void readFields();
    void showLine();

    stepping::LaunchChoice choice_;
    QString line_;
    QPushButton* launches_;
    QPushButton* edit_;
    QWidget* fields_ = nullptr;
    QLineEdit *grid_ = nullptr, *block_ = nullptr, *shared_ = nullptr;
    QScrollArea* scroll_ = nullptr;
    QFormLayout* form_ = nullptr;
    QStringList declarations_;
    QList<QLineEdit*> arguments_;
    QTimer pause_;
};

}  // namespace warpglass
