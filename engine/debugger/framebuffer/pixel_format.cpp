#include "debugger/framebuffer/pixel_format.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "core/color.hpp"
#include "core/text.hpp"

namespace pixelstep::debugger {
namespace {

constexpr uint32_t sample_count = 600;

template <class T>
T load_unaligned(const uint8_t* bytes) {
  T value;
  std::memcpy(&value, bytes, sizeof value);
  return value;
}

bool is_near(uint32_t a, uint32_t b, int tolerance) {
  for (int channel = 0; channel < 3 && a != b; ++channel) {
    if (std::abs(get_channel(a, channel) - get_channel(b, channel)) > tolerance) return false;
  }
  return true;
}

/// The formats that fit in an element, likeliest first.
std::vector<PixelFormat> list_formats(uint32_t element_size) {
  using enum ScalarType;
  std::vector<PixelFormat> formats;
  if (element_size == 2) formats.push_back({rgb565, {0, 0, 0}});
  for (const ScalarType type : {uint8, float32, float64, int32, uint16}) {
    const uint32_t count = element_size / get_scalar_size(type);
    if (element_size % get_scalar_size(type) != 0) continue;
    if (count == 1) formats.push_back({type, {0, 0, 0}});
    if (count >= 3) formats.insert(formats.end(), {{type, {0, 1, 2}}, {type, {2, 1, 0}}});
    if (count >= 4) formats.insert(formats.end(), {{type, {3, 2, 1}}, {type, {1, 2, 3}}});
  }
  return formats;
}

class Matcher {
 public:
  Matcher(const BufferLog& log, std::span<const uint32_t> pixels, int tolerance)
      : log_(log), pixels_(pixels), tolerance_(tolerance) {
    // Most of an image can be background, so what differs from it is sampled and scored apart.
    std::map<uint32_t, uint32_t> color_counts;
    for (uint32_t i = 0; i < std::min<size_t>(sample_count, pixels.size()); ++i) {
      samples_[0].push_back(pixels.size() <= sample_count ? i : i * 2654435761ULL % pixels.size());
      ++color_counts[pixels[samples_[0].back()]];
    }
    const uint32_t background = std::ranges::max_element(color_counts, {}, [](const auto& entry) {
                                  return entry.second;
                                })->first;
    const size_t stride =
        (pixels.size() - std::ranges::count(pixels, background)) / sample_count + 1;
    for (uint32_t index = 0, count = 0; index < pixels.size(); ++index) {
      if (pixels[index] != background && count++ % stride == 0) samples_[1].push_back(index);
    }
  }

  /// The fraction of the samples that `match` gets right, in the worse of the two sets.
  double score(const FormatMatch& match) const {
    double worst = 1;
    for (const std::vector<uint32_t>& samples : samples_) {
      if (samples.empty() || worst < 0.5) continue;
      const auto count = std::ranges::count_if(
          samples, [&](uint32_t pixel_index) { return is_right(match, pixel_index); });
      worst = std::min(worst, static_cast<double>(count) / static_cast<double>(samples.size()));
    }
    return worst;
  }

  /// Stops counting at `limit`.
  size_t count_mismatches(const FormatMatch& match, size_t limit) const {
    size_t count = 0;
    for (uint32_t index = 0; index < pixels_.size() && count < limit; ++index) {
      count += !is_right(match, index);
    }
    return count;
  }

  /// The monotone transfer function that gives the samples the image's histogram: it covers tone
  /// mapping, and sums that are divided by a sample count on output.
  std::vector<double> fit_thresholds(const FormatMatch& match) const {
    std::vector<double> values;
    std::vector<int> levels;
    for (const std::vector<uint32_t>& samples : samples_) {
      for (const uint32_t index : samples) {
        const uint8_t* element = log_.get_final(match.orientation.get_element_index(index));
        for (int channel = 0; channel < 3; ++channel) {
          const uint32_t offset =
              match.format.channels[channel] * get_scalar_size(match.format.type);
          const double value = read_scalar(match.format.type, element + offset);
          values.push_back(std::isnan(value) ? 0 : value);
          levels.push_back(get_channel(pixels_[index], channel));
        }
      }
    }
    std::ranges::sort(values);
    std::ranges::sort(levels);
    std::vector<double> thresholds;
    for (int level = 1; level <= 255; ++level) {
      const size_t rank = std::ranges::lower_bound(levels, level) - levels.begin();
      thresholds.push_back(rank < values.size() ? values[rank] : INFINITY);
    }
    return thresholds;
  }

 private:
  bool is_right(const FormatMatch& match, uint32_t pixel_index) const {
    const PixelFormat& format = match.format;
    const int rounding = format.type == ScalarType::rgb565 ? 8 : format.thresholds.empty() ? 0 : 2;
    const uint8_t* element = log_.get_final(match.orientation.get_element_index(pixel_index));
    return is_near(format.decode_color(element), pixels_[pixel_index], tolerance_ + rounding);
  }

  const BufferLog& log_;
  std::span<const uint32_t> pixels_;
  int tolerance_;
  std::array<std::vector<uint32_t>, 2> samples_;
};

}  // namespace

uint32_t get_scalar_size(ScalarType type) {
  constexpr std::array<uint32_t, 6> sizes = {1, 2, 4, 4, 8, 2};
  return sizes[static_cast<size_t>(type)];
}

double read_scalar(ScalarType type, const uint8_t* bytes) {
  switch (type) {
    case ScalarType::uint8: return *bytes;
    case ScalarType::int32: return load_unaligned<int32_t>(bytes);
    case ScalarType::float32: return load_unaligned<float>(bytes);
    case ScalarType::float64: return load_unaligned<double>(bytes);
    default: return load_unaligned<uint16_t>(bytes);
  }
}

uint32_t PixelFormat::decode_color(const uint8_t* element) const {
  if (type == ScalarType::uint8 && thresholds.empty()) {
    return opaque_alpha | element[channels[0]] | element[channels[1]] << 8 |
           element[channels[2]] << 16;
  }
  if (type == ScalarType::rgb565) {
    const uint32_t bits = load_unaligned<uint16_t>(element);
    return opaque_alpha | (bits >> 11) * 255 / 31 | (bits >> 5 & 63) * 255 / 63 << 8 |
           (bits & 31) * 255 / 31 << 16;
  }
  uint32_t color = opaque_alpha;
  for (int channel = 0; channel < 3; ++channel) {
    const double value = read_scalar(type, element + channels[channel] * get_scalar_size(type));
    if (std::isnan(value)) continue;
    const auto level = thresholds.empty()
                           ? static_cast<uint32_t>(std::clamp(value, 0.0, 255.0))
                           : static_cast<uint32_t>(std::ranges::upper_bound(thresholds, value) -
                                                   thresholds.begin());
    color |= level << 8 * channel;
  }
  return color;
}

std::string PixelFormat::get_name() const {
  constexpr std::array type_names = {"8-bit", "16-bit", "int", "float", "double", "RGB565"};
  const char* type_name = type_names[static_cast<size_t>(type)];
  if (channels[0] == channels[1]) return type_name;
  return format_text("{} {}{}", type_name, channels[1] == 2 ? "A" : "",
                     channels[0] < channels[2] ? "RGB" : "BGR");
}

std::vector<double> make_thresholds(double min, double max, double gamma) {
  std::vector<double> thresholds;
  for (int level = 1; level <= 255; ++level) {
    thresholds.push_back(min + (max - min) * std::pow(level / 256.0, gamma));
  }
  return thresholds;
}

std::optional<FormatMatch> match_format(const BufferLog& log, std::span<const uint32_t> pixels,
                                        const Orientation& preferred, int tolerance) {
  const Matcher matcher(log, pixels, tolerance);
  // None, linear, two gammas, and one that is fitted.
  const std::array<std::vector<double>, 5> transfers = {
      {{}, make_thresholds(0, 1), make_thresholds(0, 1, 2), make_thresholds(0, 1, 2.2), {}}};
  std::optional<FormatMatch> best;
  size_t best_mismatch_count = SIZE_MAX;
  for (size_t transfer = 0; transfer < transfers.size() && !best; ++transfer) {
    const bool is_fitted = transfer + 1 == transfers.size();
    for (PixelFormat format : list_formats(log.get_layout().element_size)) {
      const bool is_floating =
          format.type == ScalarType::float32 || format.type == ScalarType::float64;
      if (transfer != 0 && !is_floating && !(is_fitted && format.type == ScalarType::int32))
        continue;
      format.thresholds = transfers[transfer];
      for (int variant = 0; variant < 8 && best_mismatch_count > 0; ++variant) {
        FormatMatch match = {format, preferred};
        match.orientation.reverses_rows ^= (variant & 1) != 0;
        match.orientation.reverses_columns ^= (variant & 2) != 0;
        match.orientation.is_transposed ^= (variant & 4) != 0;
        if (is_fitted) match.format.thresholds = matcher.fit_thresholds(match);
        if (matcher.score(match) < (is_floating || tolerance > 0 ? 0.8 : 0.98)) continue;
        const size_t mismatch_count = matcher.count_mismatches(match, best_mismatch_count);
        if (mismatch_count < best_mismatch_count) best = std::move(match);
        best_mismatch_count = std::min(best_mismatch_count, mismatch_count);
      }
    }
  }
  return best;
}

BufferHistory decode_history(const BufferLog& log, const FormatMatch& match) {
  const auto& [format, orientation] = match;
  BufferHistory history;
  history.initial_pixels.resize(log.get_element_count());
  for (uint32_t index = 0; index < log.get_element_count(); ++index) {
    history.initial_pixels[orientation.get_pixel_index(index)] =
        format.decode_color(log.get_initial(index));
  }
  history.writes.reserve(log.get_writes().size());
  for (const ElementWrite& write : log.get_writes()) {
    const uint8_t* element = log.get_written(history.writes.size());
    history.writes.push_back({write.statement, orientation.get_pixel_index(write.element_index),
                              format.decode_color(element)});
    if (format.is_gray()) {
      history.values.push_back(static_cast<float>(read_scalar(format.type, element)));
    }
  }
  return history;
}

}  // namespace pixelstep::debugger
