// The JavaScript bindings of the player, used by <pixel-step> and `pixelstep render`. Embind's
// TypeScript output cannot name plain object types, so web/runtime/player.ts declares them.
#include "bindings/to_js.hpp"
#include "core/text.hpp"
#include "player/player.hpp"

namespace pixelstep {
namespace {

using emscripten::val;

EMSCRIPTEN_DECLARE_VAL_TYPE(JsQueryParameters);

std::vector<QueryParameter> parse_js_parameters(const JsQueryParameters& pairs) {
  std::vector<QueryParameter> parameters(pairs["length"].as<size_t>());
  for (int i = 0; QueryParameter& parameter : parameters) {
    const val pair = pairs[i++];
    parameter.name = pair[0].as<std::string>();
    if (!pair[1].isNull()) parameter.value = pair[1].as<std::string>();
  }
  return parameters;
}

/// Converts UTF-8 `text` to a JavaScript string. Embind would decode a C string as Latin-1.
val to_js_string(std::string_view text) { return val(std::string(text)); }

std::string load_parameters(Player& player, const JsQueryParameters& parameters) {
  player.set_playing(false);
  return player.error_message =
             format_errors(player.session.load_parameters(parse_js_parameters(parameters)));
}

std::string apply_parameters(Player& player, const JsQueryParameters& parameters, bool atomic) {
  const std::string message =
      format_errors(player.session.apply_parameters(parse_js_parameters(parameters), atomic));
  if (message.empty() || !atomic) player.error_message = message;
  return message;
}

void set_host_environment(Player& player, int width, int height, double pixel_ratio, int mode,
                          bool prefers_dark) {
  player.environment = {{width, height, pixel_ratio}, static_cast<PlayerMode>(mode), prefers_dark};
}

/// `x` is NaN when the pointer has left the element.
void move_pointer(Player& player, double x, double y, bool touch, bool shift) {
  player.ui.set_pointer_position(std::isnan(x) ? std::optional<Point>() : Point{x, y}, touch,
                                 shift);
}

void set_notice(Player& player, const std::string& text, const std::string& snippet,
                double progress) {
  player.notice = {text, snippet, progress, player.session.get_state().to_query_string()};
}

/// Each color is 0xRRGGBB, or -1 if the page does not set it.
void set_theme_colors(Player& player, int background, int text, int accent, int border) {
  for (size_t index = 0; const int hex : {background, text, accent, border})
    player.host_colors[index++] = hex < 0 ? std::optional<Color>() : from_hex(hex);
}

val get_controls(Player& player) {
  val list = val::array();
  for (const Control& c : player.ui.get_controls()) {
    list.call<void>(
        "push", make_js_tuple(c.id, c.group, c.role, c.name, c.value, c.description, c.options,
                              c.command, c.rect.left, c.rect.top, c.rect.width(), c.rect.height()));
  }
  return list;
}

val variables_to_js(const Explanation& explanation) {
  val variables = val::object();
  for (const VariableRow& row : explanation.rows) {
    for (const Variable& variable : row.variables) {
      switch (variable.type) {
        case Variable::Type::number: variables.set(variable.name, variable.value); break;
        case Variable::Type::boolean: variables.set(variable.name, variable.value != 0); break;
        case Variable::Type::text: variables.set(variable.name, variable.text); break;
      }
    }
  }
  return variables;
}

val inspect_step(Player& player) {
  const Explanation& explanation = player.session.get_current_explanation();
  const SourceLocation source = find_deciding_location(explanation.source);
  return make_js_tuple(
      explanation.pixel ? make_js_tuple(explanation.pixel->x, explanation.pixel->y) : val::null(),
      variables_to_js(explanation), strip_color_codes(explanation.narration),
      to_js_string(source.file), source.line);
}

/// Returns null if the lesson has no pixel history.
val get_pixel_history(Player& player, int x, int y) {
  const auto entries = player.session.get_lesson().get_pixel_history({x, y});
  if (!entries) return val::null();
  val list = val::array();
  for (const Explanation& entry : *entries) list.call<void>("push", variables_to_js(entry));
  return list;
}

/// Returns a tuple for each parameter: lesson ("" for all lessons), name, default, allowed values
/// and help text.
val list_parameters() {
  val list = val::array();
  const auto append_table = [&](std::string_view lesson, std::span<const Parameter> table) {
    for (const Parameter& p : table) {
      list.call<void>("push", make_js_tuple(to_js_string(lesson), to_js_string(p.name),
                                            to_js_string(p.default_text),
                                            describe_allowed_values(p), to_js_string(p.help)));
    }
  };
  append_table("", get_common_parameters());
  for (const LessonInfo* lesson : get_all_lessons()) {
    append_table(lesson->name, lesson->parameters);
    append_table(lesson->name, get_mistake_parameters(*lesson));
  }
  return list;
}

}  // namespace

EMSCRIPTEN_BINDINGS(player) {
  using StringRef = const std::string&;
  register_js_bytes_type();
  emscripten::register_type<JsQueryParameters>("(readonly [string, string | null])[]");
  emscripten::function("getParameters", &list_parameters);
  emscripten::class_<Player>("NativePlayer")
      .constructor<>()
      .function("openState", &load_parameters)
      .function("applyParameters", &apply_parameters)
      .function("setEnvironment", &set_host_environment)
      .function("setThemeColors", &set_theme_colors)
      .function("movePointer", &move_pointer)
      .function(
          "setPointerDown", +[](Player& p, bool down) { p.ui.set_pointer_button(down); })
      .function(
          "sendControlValue",
          +[](Player& p, StringRef id, StringRef value) { p.ui.set_native_value(id, value); })
      .function(
          "setFocus", +[](Player& p, StringRef id) { p.ui.set_focus(id); })
      .function(
          "handleKey",
          +[](Player& p, StringRef key, bool shift) { return p.handle_key(key, shift); })
      .function(
          "zoomAt",
          +[](Player& p, double factor, double x, double y) { p.zoom_view(factor, {x, y}); })
      .function("setPlaying", &Player::set_playing)
      .function("isPlaying", &Player::is_playing)
      .function("advancePlayback", &Player::advance_playback)
      .function(
          "acceptsFiles",
          +[](Player& p) {
            return p.session.get_lesson_info().accepted_files != AcceptedFiles::none;
          })
      .function("isBusy", &Player::is_busy)
      .function("advanceJob", &Player::advance_job)
      .function(
          "showMessage", +[](Player& p, StringRef message) { p.error_message = message; })
      .function("showNotice", &set_notice)
      .function("update", &Player::update)
      // Returns the dirty rectangles, each as four 32-bit integers: left, top, right, bottom.
      .function(
          "render", +[](Player& p) { return make_memory_view(p.ui.render()); })
      .function(
          "getScreen",
          +[](Player& p) { return make_memory_view(p.ui.get_framebuffer().get_pixels()); })
      .function(
          "getPixels",
          +[](Player& p) { return make_memory_view(p.session.get_framebuffer().get_pixels()); })
      .function(
          "getDisplayedPixels",
          +[](Player& p) { return make_memory_view(p.session.get_displayed_image().get_pixels()); })
      .function("getControls", &get_controls)
      .function(
          "getQueryString", +[](Player& p) { return p.session.get_state().to_query_string(); })
      .function(
          "getStep", +[](Player& p) { return p.session.get_step(); })
      .function(
          "getStepCount", +[](Player& p) { return p.session.get_step_count(); })
      .function(
          "isDarkTheme", +[](Player& p) { return p.ui.is_dark_theme(); })
      .function("inspect", &inspect_step)
      .function("getPixelHistory", &get_pixel_history);
}

}  // namespace pixelstep
