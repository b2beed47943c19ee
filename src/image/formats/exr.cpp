// An EXR file's colours are multiplied by alpha, and an Image's are not.
#include <IexBaseExc.h>
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfIO.h>
#include <ImfInputFile.h>
#include <ImfOutputFile.h>
#include <ImfRgbaFile.h>
#include <ImfThreading.h>
#include <ImfVersion.h>
#include <tbb/global_control.h>

#include <array>
#include <atomic>
#include <cmath>
#include <cstring>
#include <mutex>
#include <optional>

#include "base/input_file.h"
#include "base/limits.h"
#include "image/formats/formats.h"
#include "image/rows.h"

namespace specula {
namespace {

constexpr std::array<const char*, 4> kChannelNames{"R", "G", "B", "A"};

class MemoryInput : public Imf::IStream {
 public:
  explicit MemoryInput(FileBytes file) : Imf::IStream("picture"), file_(file) {}

  bool read(char* out, int count) override {
    if (count < 0 || at_ > file_.size() || at_ + count > file_.size()) throw cut_short();
    std::copy_n(file_.data() + at_, count, reinterpret_cast<std::uint8_t*>(out));
    at_ += count;
    return at_ < file_.size();
  }
  std::uint64_t tellg() override { return at_; }
  void seekg(std::uint64_t position) override { at_ = position; }

 private:
  FileBytes file_;
  std::uint64_t at_ = 0;
};

class MemoryOutput : public Imf::OStream {
 public:
  explicit MemoryOutput(Bytes& file) : Imf::OStream("picture"), file_(file) {}

  void write(const char* bytes, int count) override {
    file_.resize(std::max<std::size_t>(file_.size(), at_ + count));
    std::memcpy(file_.data() + at_, bytes, count);
    at_ += count;
  }
  std::uint64_t tellp() override { return at_; }
  void seekp(std::uint64_t position) override { at_ = position; }

 private:
  Bytes& file_;
  std::uint64_t at_ = 0;
};

/// OpenEXR blocks while it waits for its tasks, so they cannot share oneTBB's threads.
void start_threads() {
  static std::once_flag once;
  std::call_once(once, [] {
    const std::size_t threads = tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism);
    Imf::setGlobalThreadCount(threads > 1 ? static_cast<int>(threads) : 0);
  });
}

/// OpenEXR allocates whatever the headers claim as it opens a file, so their claims are checked first.
void check_headers(FileBytes file) {
  MemoryInput input(file);
  const auto number = [&] {
    std::int32_t value = 0;
    input.read(reinterpret_cast<char*>(&value), sizeof value);
    return std::int64_t{value};
  };
  const auto word = [&] {
    const std::string_view rest = as_text(file).substr(input.tellg());
    if (rest.find('\0') == std::string_view::npos) throw cut_short();
    input.seekg(input.tellg() + rest.find('\0') + 1);
    return rest.substr(0, rest.find('\0'));
  };
  std::int64_t pixels = 0, tile_pixels = limits::kPicturePixels.most;
  input.seekg(4);
  const bool many_parts = Imf::isMultiPart(static_cast<int>(number()));
  for (std::string_view name = word(); !name.empty() || (many_parts && !(name = word()).empty()); name = word()) {
    const std::string_view type = word();
    const std::uint64_t size = number() & UINT32_MAX, end = input.tellg() + size;
    if (end > file.size()) throw cut_short();
    if (name == "dataWindow") {
      const std::int64_t left = number(), top = number(), right = number(), bottom = number();
      check_picture_size(right - left + 1, bottom - top + 1);
      pixels = std::max(pixels, (right - left + 1) * (bottom - top + 1));
    } else if (type == "tiledesc") {
      const std::int64_t width = number(), height = number();
      check_picture_size(width, height);
      tile_pixels = std::min(tile_pixels, width * height);
    }
    input.seekg(end);
  }
  // The file holds an offset for each tile.
  if (pixels / tile_pixels * sizeof(std::uint64_t) > file.size()) throw cut_short();
}

/// "" for plain R, G and B, else the first layer that has them, such as "beauty.".
std::optional<std::string> color_layer(const Imf::ChannelList& channels) {
  if (channels.findChannel("R") != nullptr) return "";
  for (auto channel = channels.begin(); channel != channels.end(); ++channel) {
    const std::string name = channel.name();
    if (name.ends_with(".R")) return name.substr(0, name.size() - 1);
  }
  return std::nullopt;
}

template <class Value>
Imf::FrameBuffer frame_over(const Pixels<Value>& pixels, const Imath::Box2i& window, const std::string& layer = "") {
  const Imf::PixelType type = std::is_same_v<Value, float> ? Imf::FLOAT : Imf::HALF;
  const std::size_t stride = pixels.channels * sizeof(Value);
  Imf::FrameBuffer frame;
  for (int channel = 0; channel < pixels.channels; ++channel) {
    frame.insert(layer + kChannelNames[channel],
                 Imf::Slice::Make(type, pixels.values.data() + channel, window, stride, stride * pixels.width));
  }
  return frame;
}

/// Only the half-float interface turns luminance, with or without chroma, into RGB.
void read_luminance(FileBytes file, Image& image) {
  MemoryInput input(file);
  Imf::RgbaInputFile reader(input);
  const Imath::Box2i& window = reader.dataWindow();
  const bool has_chroma = (reader.channels() & Imf::WRITE_C) != 0;
  Buffer<Imf::Rgba> row(image.width);
  reader.setFrameBuffer(Imf::ComputeBasePointer(row.data(), {window.min.x, 0}, image.width), 1, 0);
  for (int y = 0; y < image.height; ++y) {
    reader.readPixels(window.min.y + y);
    for (int x = 0; x < image.width; ++x) {
      const Imf::Rgba& pixel = row[x];
      const std::array<float, 4> values{pixel.r, has_chroma ? pixel.g : pixel.r, has_chroma ? pixel.b : pixel.r,
                                        pixel.a};
      std::copy_n(values.begin(), image.channels, image.at(x, y));
    }
  }
}

Image read_premultiplied(FileBytes file) {
  MemoryInput input(file);
  Imf::InputFile reader(input);
  if (!reader.isComplete()) throw cut_short();
  const Imf::ChannelList& channels = reader.header().channels();
  const Imath::Box2i& window = reader.header().dataWindow();
  const std::optional<std::string> layer = color_layer(channels);
  if (!layer && channels.findChannel("Y") == nullptr) throw Error("the EXR picture has no R, G and B, or Y channel");
  check_picture_size(window.size().x + 1, window.size().y + 1);
  const bool alpha = channels.findChannel(layer.value_or("") + "A") != nullptr;
  Image image(window.size().x + 1, window.size().y + 1, alpha ? 4 : 3);
  if (layer) {
    reader.setFrameBuffer(frame_over(image, window, *layer));
    reader.readPixels(window.min.y, window.max.y);
  } else {
    read_luminance(file, image);
  }
  return image;
}

void make_straight_and_finite(Image& image, int y) {
  for (int x = 0; x < image.width; ++x) {
    float* pixel = image.at(x, y);
    if (image.has_alpha()) pixel[3] = pixel[3] > 0 ? std::min(pixel[3], 1.F) : 0;
    const float alpha = image.has_alpha() && pixel[3] > 0 ? pixel[3] : 1;
    for (int channel = 0; channel < 3; ++channel) {
      const float light = pixel[channel] > 0 ? pixel[channel] / alpha : 0;
      pixel[channel] = std::isinf(light) ? kLargestHalf : light;
    }
  }
}

template <class Value>
Bytes write_premultiplied(const Image& image) {
  constexpr int kBandRows = 1'024;
  Imf::Header header(image.width, image.height);
  header.compression() = Imf::PIZ_COMPRESSION;
  for (int channel = 0; channel < image.channels; ++channel) {
    header.channels().insert(kChannelNames[channel],
                             Imf::Channel(std::is_same_v<Value, float> ? Imf::FLOAT : Imf::HALF));
  }
  Bytes file;
  MemoryOutput output(file);
  // The writer finishes the file as it is destroyed.
  auto writer = std::make_unique<Imf::OutputFile>(output, header);
  for (int top = 0; top < image.height; top += kBandRows) {
    Pixels<Value> band(image.width, std::min(kBandRows, image.height - top), image.channels);
    for_each_row(band.width, band.height, [&](int y) {
      for (int x = 0; x < band.width; ++x) {
        const float* pixel = image.at(x, top + y);
        const float alpha = image.has_alpha() ? pixel[3] : 1;
        for (int channel = 0; channel < band.channels; ++channel) {
          band.at(x, y)[channel] = channel < 3 ? pixel[channel] * alpha : alpha;
        }
      }
    });
    writer->setFrameBuffer(frame_over(band, {{0, top}, {band.width - 1, top + band.height - 1}}));
    writer->writePixels(band.height);
  }
  writer.reset();
  return file;
}

}  // namespace

Image decode_exr(FileBytes file) {
  check_headers(file);
  start_threads();
  try {
    Image image = read_premultiplied(file);
    for_each_row(image.width, image.height, [&](int y) { make_straight_and_finite(image, y); });
    return image;
  } catch (const Iex::BaseExc& cause) {
    throw corrupt(cause.what());
  }
}

Bytes encode_exr(const Image& image) {
  start_threads();
  std::atomic<bool> overflows = false;
  for_each_row(image.width, image.height, [&](int y) {
    const std::span row(image.at(0, y), image.width * image.channels);
    if (std::ranges::any_of(row, [](float value) { return value > kLargestHalf; })) overflows = true;
  });
  return overflows ? write_premultiplied<float>(image) : write_premultiplied<Imath::half>(image);
}

}  // namespace specula
