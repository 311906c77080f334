#include "formats/obj/mtl_reader.hpp"

#include <cmath>

#include "core/text.hpp"

namespace pixelstep {
namespace {

constexpr auto other_map_keywords =
    std::to_array<std::string_view>({"bump", "decal", "disp", "norm", "refl"});

/// Reads up to `values.size()` finite numbers, and returns the count read.
size_t read_numbers(Statement& statement, std::span<float> values) {
  size_t count = 0;
  for (Statement lookahead = statement; count < values.size(); statement = lookahead) {
    const std::optional<double> value = lookahead.read_number();
    if (!value || !(std::abs(*value) < 1e30)) break;
    values[count++] = static_cast<float>(*value);
  }
  return count;
}

/// Reads an RGB color, or a single number as a gray level.
bool read_color(Statement statement, Vec3& color) {
  std::array<float, 3> values{};
  const size_t count = read_numbers(statement, values);
  if (count != 3 && (count != 1 || !statement.is_at_end())) return false;
  color =
      count == 1 ? Vec3{values[0], values[0], values[0]} : Vec3{values[0], values[1], values[2]};
  if (std::max({color.x, color.y, color.z}) > 2) color = color / 255;
  return true;
}

bool read_scalar(Statement statement, float& value) {
  return read_numbers(statement, {&value, 1}) == 1;
}

/// Reads the argument of `d` or `Tr`: a fraction, or a percentage as FreeCAD writes it.
bool read_fraction(Statement statement, std::optional<float>& fraction) {
  if (statement.get_remaining_text().starts_with("-halo")) statement.read_token();
  float value = 0;
  if (!read_scalar(statement, value)) return false;
  fraction = std::clamp(value > 2 ? value / 100 : value, 0.0f, 1.0f);
  return true;
}

/// Consumes the next option of a texture statement with its arguments, if there is one. If its
/// numeric arguments are missing, consumes nothing and clears `is_valid`.
bool read_option(Statement& statement, TextureMap& map, bool& is_valid) {
  constexpr auto single_argument_options = std::to_array<std::string_view>(
      {"-blendu", "-blendv", "-bm", "-boost", "-cc", "-colorspace", "-texres", "-type"});
  Statement lookahead = statement;
  const std::string option = to_lowercase(lookahead.read_token());
  const float default_value = option == "-s" ? 1 : 0;
  std::array<float, 3> values = {default_value, default_value, default_value};
  if (option == "-s" || option == "-o" || option == "-t" || option == "-mm") {
    if (read_numbers(lookahead, std::span(values).first(option == "-mm" ? 2 : 3)) == 0)
      return is_valid = false;
    if (option == "-s") map.uv_scale = {values[0], values[1]};
    if (option == "-o") map.uv_offset = {values[0], values[1]};
  } else if (option == "-clamp") {
    map.wrap = to_lowercase(lookahead.read_token()) == "on" ? WrapMode::clamp : WrapMode::repeat;
  } else if (option == "-imfchan") {
    const size_t index = std::string_view("rgbml").find(to_lowercase(lookahead.read_token()));
    if (index != std::string_view::npos) map.channel = static_cast<MapChannel>(index);
  } else if (std::ranges::contains(single_argument_options, option)) {
    lookahead.read_token();
  } else {
    return false;
  }
  statement = lookahead;
  return true;
}

/// The file name consists of all tokens that are not options. Options may precede or follow it.
bool read_texture(Statement statement, TextureMap& map) {
  statement = Statement(statement.peek_name());
  bool is_valid = true;
  const char* first = nullptr;
  const char* last = nullptr;
  while (!statement.get_remaining_text().empty()) {
    if (read_option(statement, map, is_valid)) continue;
    const std::string_view token = statement.read_token();
    if (!first) first = token.data();
    last = token.data() + token.size();
  }
  if (is_valid) map.path.assign(first, last);
  return is_valid;
}

std::string_view describe_expected_arguments(std::string_view keyword) {
  if (keyword.starts_with("map_")) return "numbers after its option";
  return keyword.starts_with('k') ? "numbers for red, green and blue" : "a number";
}

}  // namespace

bool MtlReader::read_statement(Statement statement) {
  if (statement.is_at_end()) return true;
  const std::string_view statement_text = statement.get_remaining_text();
  const std::string keyword = to_lowercase(statement.read_token());
  if (keyword == "newmtl") {
    entries_.push_back({{.name = std::string(statement.peek_name()), .specular = {}}});
  }
  if (entries_.empty()) return true;

  MtlEntry& entry = entries_.back();
  bool is_valid = true;
  if (keyword == "kd") {
    is_valid = read_color(statement, entry.material.diffuse);
    entry.has_color |= is_valid;
  } else if (keyword == "ks") {
    is_valid = read_color(statement, entry.material.specular);
  } else if (keyword == "ns") {
    is_valid = read_scalar(statement, entry.specular_exponent);
    entry.specular_exponent = std::clamp(entry.specular_exponent, 0.0f, 2048.0f);
    entry.material.shininess = std::lround(std::max(entry.specular_exponent, 1.0f));
  } else if (keyword == "illum") {
    is_valid = read_scalar(statement, entry.illumination_model);
  } else if (keyword == "d" || keyword == "tr") {
    is_valid = read_fraction(statement, keyword == "d" ? entry.dissolve : entry.transparency);
  } else if (keyword == "map_kd" || keyword == "map_d") {
    is_valid = read_texture(statement, keyword == "map_d" ? entry.alpha_map : entry.diffuse_map);
  } else if (keyword.starts_with("map_") || std::ranges::contains(other_map_keywords, keyword)) {
    if (TextureMap map; read_texture(statement, map)) entry.other_map_paths.push_back(map.path);
  }
  if (!is_valid) {
    warnings_.push_back(
        format_text("{}, line {}: {} is skipped, because it needs {}{}.", file_name_,
                    splitter_.get_line_number(), quote_text(statement_text),
                    describe_expected_arguments(keyword), get_number_syntax_hint(statement_text)));
  }
  return true;
}

void MtlReader::feed_chunk(std::string_view chunk) {
  splitter_.feed_chunk(chunk, [this](Statement statement) { return read_statement(statement); });
}

void MtlReader::finish_input() {
  splitter_.finish_input([this](Statement statement) { return read_statement(statement); });
  if (entries_.empty()) warnings_.push_back(format_text("{} defines no material.", file_name_));
}

}  // namespace pixelstep
