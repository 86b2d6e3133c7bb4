// The program in a browser. With arguments it is a command in a hidden frame, and otherwise the window.
#include <QAccessible>
#include <QApplication>

#include "app/browser/browser_window.hpp"
#include "app/cli/command_line.hpp"
#include "app/cli/lessons_command.hpp"
#include "app/cli/render_command.hpp"
#include "app/cli/trace_command.hpp"
#include "app/window/application.hpp"
#include "core/platform/browser_page.hpp"

int main(int argc, char** argv) {
    using namespace warpglass;
    if (argc > 1) {
        platform::runAsChild([words = std::vector<std::string>(argv, argv + argc)]() mutable {
            cli::Commands commands;
            for (const auto make : {cli::makeRenderCommand, cli::makeLessonsCommand, cli::makeTraceCommand})
                commands.push_back(make());
            std::vector<char*> arguments(words.size());
            std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
            return static_cast<int>(
                cli::runCommandLine(commands, static_cast<int>(words.size()), arguments.data()));
        });
        return 0;
    }
    // The page's own event loop serves these, once main has returned.
    static const auto application = startApplication(DisplayNeed::Required);
    static BrowserWindow window;
    QAccessible::setRootObject(qApp);
    return 0;
}
