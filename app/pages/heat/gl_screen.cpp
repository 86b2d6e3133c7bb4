#include "app/pages/heat/gl_screen.hpp"

#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QOpenGLFramebufferObject>
#include <QOpenGLFunctions>
#include <QOpenGLShaderProgram>
#include <QOpenGLVertexArrayObject>
#include <QPointer>
#include <QWindow>

#include "app/pages/heat/plate_shader.hpp"
#include "kernels/interop/shared_texture.hpp"

namespace warpglass::heat {
namespace {

class ExposedWindow final : public QWindow {
public:
    std::function<void()> redraw;

protected:
    void exposeEvent(QExposeEvent* /*event*/) override {
        if (redraw) redraw();
    }
};

class GlScreen final : public PlateScreen, private QOpenGLFunctions {
public:
    explicit GlScreen(std::function<void()> interopFailed) : interopFailed_(std::move(interopFailed)) {}

    ~GlScreen() override {
        if (window_) window_->redraw = nullptr;
        if (!program_ || !context_.makeCurrent(&offscreen_)) return;
        shared_.reset();
        glDeleteTextures(static_cast<GLsizei>(textures_.size()), textures_.data());
        vertices_.destroy();
        program_.reset();
        context_.doneCurrent();
    }

    bool start(PlateView& view) {
        QSurfaceFormat format;
        // The lab sets the pace. Waiting for the display would hold up the GUI thread.
        format.setSwapInterval(0);
        context_.setFormat(format);
        offscreen_.setFormat(format);
        offscreen_.create();
        if (!context_.create() || !context_.makeCurrent(&offscreen_) || !createObjects()) return false;

        window_ = new ExposedWindow;
        window_->setSurfaceType(QSurface::OpenGLSurface);
        window_->setFormat(format);
        window_->setFlags(Qt::WindowTransparentForInput | Qt::WindowDoesNotAcceptFocus);
        window_->redraw = [this] { present(lens_); };
        container_ = QWidget::createWindowContainer(window_, &view);
        container_->setAttribute(Qt::WA_TransparentForMouseEvents);
        container_->setFocusPolicy(Qt::NoFocus);
        container_->show();
        return true;
    }

    void resize(QSize size) override { container_->resize(size); }

    void setPicture(const Picture& picture) override {
        hasPicture_ = !picture.empty() && makeCurrent();
        if (!hasPicture_) return;
        grid_ = picture.grid;
        if (std::exchange(scale_, picture.scale).kind != scale_.kind) loadRamp();
        if (picture.values) {
            bind(Samples);
            glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, grid_.columns, grid_.rows, GL_RED, GL_FLOAT,
                            picture.values->data());
            return;
        }
        if (!shared_) shared_ = gpu::SharedTexture::share(textures_[Samples]);
        hasPicture_ = *shared_ && (*shared_)->write(picture.onDevice.get(), grid_.columns, grid_.rows);
        if (!hasPicture_) interopFailed_();
    }

    void setOverlay(const QImage& overlay) override {
        if (!makeCurrent()) return;
        bind(Overlay);
        if (std::exchange(overlaySize_, overlay.size()) != overlaySize_)
            glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, overlay.width(), overlay.height(), 0, GL_RGBA,
                         GL_UNSIGNED_BYTE, nullptr);
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, overlay.width(), overlay.height(), GL_RGBA, GL_UNSIGNED_BYTE,
                        overlay.constBits());
    }

    void present(const Lens& lens) override {
        lens_ = lens;
        if (!window_->isExposed() || !makeCurrent()) return;
        draw();
        context_.swapBuffers(window_);
    }

    QImage grab() override {
        if (lens_.pixels == 0 || !makeCurrent()) return {};
        QOpenGLFramebufferObject target(lens_.pixels, lens_.pixels);
        target.bind();
        draw();
        target.release();
        return target.toImage();
    }

private:
    enum Unit { Samples, Colours, Overlay };

    bool makeCurrent() {
        return window_->isExposed() ? context_.makeCurrent(window_) : context_.makeCurrent(&offscreen_);
    }

    void bind(Unit unit) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glBindTexture(GL_TEXTURE_2D, textures_[unit]);
    }

    bool createObjects() {
        initializeOpenGLFunctions();
        const QByteArray version =
            context_.isOpenGLES() ? "#version 300 es\nprecision highp float;\nprecision highp sampler2D;\n"
                                  : "#version 130\n";
        program_ = std::make_unique<QOpenGLShaderProgram>();
        if (!program_->addShaderFromSourceCode(QOpenGLShader::Vertex, version + plateVertexShader) ||
            !program_->addShaderFromSourceCode(QOpenGLShader::Fragment, version + plateFragmentShader) ||
            !program_->link())
            return false;
        vertices_.create();
        glGenTextures(static_cast<GLsizei>(textures_.size()), textures_.data());
        for (const Unit unit : {Colours, Overlay, Samples}) {
            bind(unit);
            glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
            glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
        }
        // As large as any picture, so that CUDA has to register it only once.
        glTexImage2D(GL_TEXTURE_2D, 0, GL_R32F, mostSamplesAcross, mostSamplesAcross, 0, GL_RED, GL_FLOAT,
                     nullptr);
        loadRamp();
        return glGetError() == GL_NO_ERROR;
    }

    void loadRamp() {
        bind(Colours);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB8, std::tuple_size_v<Ramp>, 1, 0, GL_RGB, GL_UNSIGNED_BYTE,
                     scale_.ramp().data());
    }

    void draw() {
        const auto vector = [](Rgb colour) { return QVector3D(colour.red, colour.green, colour.blue) / 255; };
        glViewport(0, 0, lens_.pixels, lens_.pixels);
        program_->bind();
        for (const auto& [name, unit] :
             {std::pair{"samples", Samples}, {"ramp", Colours}, {"overlay", Overlay}}) {
            bind(unit);
            program_->setUniformValue(name, static_cast<int>(unit));
        }
        program_->setUniformValue("lastSample", QPoint(grid_.columns - 1, grid_.rows - 1));
        program_->setUniformValue("first", lens_.firstX, lens_.firstY);
        program_->setUniformValue("pixels", static_cast<float>(lens_.pixels));
        program_->setUniformValue("samplesPerPixel", lens_.samplesPerPixel);
        program_->setUniformValue("isolineWidth", lens_.isolineWidth);
        program_->setUniformValue("flattestSlope", lens_.flattestSlope);
        program_->setUniformValue("low", scale_.low);
        program_->setUniformValue("resting", scale_.resting());
        program_->setUniformValue("perIsoline", 1 / scale_.isolineStep());
        program_->setUniformValue("hasPicture", hasPicture_);
        program_->setUniformValue("showCells", lens_.showCells);
        program_->setUniformValue("nanColour", vector(nanColour));
        program_->setUniformValue("infinityColour", vector(infinityColour));
        program_->setUniformValue("minusInfinityColour", vector(minusInfinityColour));
        const QOpenGLVertexArrayObject::Binder binder(&vertices_);
        glDrawArrays(GL_TRIANGLES, 0, 3);
    }

    std::function<void()> interopFailed_;
    QOffscreenSurface offscreen_;
    QOpenGLContext context_;
    QPointer<ExposedWindow> window_;  ///< The container owns it.
    QWidget* container_ = nullptr;
    std::unique_ptr<QOpenGLShaderProgram> program_;
    QOpenGLVertexArrayObject vertices_;
    std::array<GLuint, 3> textures_{};
    std::optional<Result<gpu::SharedTexture>> shared_;

    bool hasPicture_ = false;
    SampleGrid grid_;
    ColourScale scale_;
    Lens lens_;
    QSize overlaySize_;
};

}  // namespace

std::unique_ptr<PlateScreen> makeGlScreen(PlateView& view, std::function<void()> interopFailed) {
    auto screen = std::make_unique<GlScreen>(std::move(interopFailed));
    return screen->start(view) ? std::move(screen) : nullptr;
}

}  // namespace warpglass::heat
