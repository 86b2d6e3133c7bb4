#include "app/graphics/graphics.hpp"

#include <QGuiApplication>
#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QOpenGLFunctions>

#include "core/base/say.hpp"
#include "core/platform/machine.hpp"
#include "core/platform/open_gl.hpp"
#include "kernels/interop/shared_texture.hpp"

namespace warpglass {
namespace {

struct Text {
    Q_DECLARE_TR_FUNCTIONS(Graphics)
};

Error whyNoOpenGl() {
    const QString platform = QGuiApplication::platformName();
    if (platform == "offscreen" || platform == "minimal")
        return {say("There is no display, so OpenGL could not be tried."),
                say("Run this in a desktop session.")};
    return {say("The display offers no OpenGL 3, so pictures are painted on the CPU."),
            say("Install the graphics driver, or Mesa (libgl1-mesa-dri).")};
}

Result<void> tryInterop(QOpenGLFunctions& gl) {
    GLuint texture = 0;
    gl.glGenTextures(1, &texture);
    gl.glBindTexture(GL_TEXTURE_2D, texture);
    gl.glTexImage2D(GL_TEXTURE_2D, 0, GL_R32F, 16, 16, 0, GL_RED, GL_FLOAT, nullptr);
    auto shared = gpu::SharedTexture::share(texture).map([](const gpu::SharedTexture&) {});
    gl.glDeleteTextures(1, &texture);
    return shared;
}

Graphics examine() {
    Graphics graphics{.gpu = gpu::detectGpu(),
                      .interopProblem = {say("Interop needs an NVIDIA GPU and OpenGL.")}};
    const QByteArray limit = qgetenv("WARPGLASS_GRAPHICS");
    const Error ruledOut{say("WARPGLASS_GRAPHICS={} rules it out.", limit.toStdString()),
                         say("Unset that variable.")};
    if (limit == "painter") {
        graphics.openGlProblem = ruledOut;
        return graphics;
    }

    // The offscreen platform can make a context when X is there, but cannot compose a window with it.
    QOffscreenSurface surface;
    QOpenGLContext context;
    const bool onScreen = QGuiApplication::platformName() != "offscreen";
    if (onScreen) surface.create();
    graphics.openGl =
        onScreen && context.create() && context.format().majorVersion() >= 3 && context.makeCurrent(&surface);
    if (!graphics.openGl) {
        graphics.openGlProblem = whyNoOpenGl();
        return graphics;
    }
    QOpenGLFunctions& gl = *context.functions();
    graphics.renderer = reinterpret_cast<const char*>(gl.glGetString(GL_RENDERER));
    graphics.openGlVersion = reinterpret_cast<const char*>(gl.glGetString(GL_VERSION));
    if (graphics.gpu.ready()) {
        const Result<void> shared = limit == "copy" ? fail(ruledOut) : tryInterop(gl);
        graphics.interop = shared.has_value();
        graphics.interopProblem = shared ? Error{} : shared.error();
    }
    context.doneCurrent();
    return graphics;
}

QString whyCpu(gpu::GpuStatus status) {
    switch (status) {
        case gpu::GpuStatus::NoDriver: return Text::tr("CPU (no NVIDIA driver)");
        case gpu::GpuStatus::DriverTooOld: return Text::tr("CPU (driver too old)");
        case gpu::GpuStatus::GpuTooOld: return Text::tr("CPU (GPU too old)");
        case gpu::GpuStatus::Unusable: return Text::tr("CPU (GPU not usable)");
        default: return Text::tr("CPU (no NVIDIA GPU)");
    }
}

}  // namespace

Tier Graphics::tier() const {
    if (!gpu.ready()) return Tier::Cpu;
    return interop ? Tier::Interop : Tier::GpuCopy;
}

const Graphics& probeGraphics() {
    static const Graphics graphics = examine();
    return graphics;
}

Graphics probeGraphicsWithoutWindow() {
    if (qobject_cast<QGuiApplication*>(QCoreApplication::instance()) != nullptr) return probeGraphics();

    platform::ruleOutBrokenOpenGl();
    // Qt aborts when its platform does not start, unless the list goes on to one that always does.
    QByteArray platforms = qgetenv("QT_QPA_PLATFORM");
    if (platforms.isEmpty()) platforms = QByteArray::fromStdString(platform::displayPlugins());
    platforms += ";offscreen";
    char name[] = "warpglass", option[] = "-platform";
    char* arguments[] = {name, option, platforms.data(), nullptr};
    int count = 3;

    const QtMessageHandler handler =
        qInstallMessageHandler([](QtMsgType, const QMessageLogContext&, const QString&) {});
    Graphics graphics = [&] {
        const QGuiApplication application(count, arguments);
        return examine();
    }();
    qInstallMessageHandler(handler);
    return graphics;
}

QString tierLabel(const Graphics& graphics) {
    if (!platform::isDesktop()) return Text::tr("CPU, in a browser");
    const QString solver = graphics.gpu.ready() ? QString::fromStdString(graphics.gpu.profile->name)
                                                : whyCpu(graphics.gpu.status);
    if (!graphics.openGl) return Text::tr("%1, no OpenGL").arg(solver);
    switch (graphics.tier()) {
        case Tier::Interop: return Text::tr("%1, CUDA-OpenGL interop").arg(solver);
        case Tier::GpuCopy: return Text::tr("%1, copied to the screen").arg(solver);
        default: return solver;
    }
}

}  // namespace warpglass
