#pragma once

#include <QImage>
#include <memory>
#include <string>

#include "core/base/result.hpp"

struct st_gif;

namespace warpglass::exporting {

/// An animated GIF that loops. Each frame has its own palette, and is scaled to the size of the first.
class GifEncoder {
public:
    GifEncoder() = default;
    GifEncoder(const GifEncoder&) = delete;
    GifEncoder& operator=(const GifEncoder&) = delete;

    void add(const QImage& frame, int milliseconds);
    Result<std::string> finish();

private:
    struct Close {
        void operator()(st_gif* gif) const;
    };

    void start(QSize size);

    std::string bytes_;
    QSize size_;
    QImage previous_;
    std::unique_ptr<st_gif, Close> gif_;  // After bytes_, to which closing writes.
};

}  // namespace warpglass::exporting
