#pragma once

#include <doctest/doctest.h>

#include "player/player.hpp"

namespace pixelstep {

/// Test fixture: a player on a screen, operated through its controls.
struct PlayerRun {
  Player player;

  explicit PlayerRun(std::string_view query, int width = 1280, int height = 720,
                     PlayerMode mode = PlayerMode::playground) {
    REQUIRE(player.session.load_parameters(parse_query(query)).empty());
    player.environment.mode = mode;
    resize(width, height);
  }

  void update() {
    player.session.finish_jobs();
    player.update();
  }

  void resize(int width, int height) {
    player.environment.display = {width, height};
    update();
  }

  void apply_query(std::string_view query) {
    REQUIRE(player.session.apply_parameters(parse_query(query)).empty());
    update();
  }

  /// Returns the first control with `role` and, unless it is empty, `name`. Returns null for none.
  const Control* find_control(std::string_view role, std::string_view name = {}) const {
    for (const Control& control : player.ui.get_controls()) {
      if (control.role == role && (name.empty() || control.name == name)) return &control;
    }
    return nullptr;
  }

  /// Like `find_control`, but fails the test if there is none.
  Control get_control(std::string_view role, std::string_view name = {}) const {
    const Control* control = find_control(role, name);
    REQUIRE_MESSAGE(control, "no ", std::string(role), " named ", std::string(name));
    return control ? *control : Control{};
  }

  /// Sends `value` as the native control does.
  void send_value(std::string_view role, std::string_view name, std::string_view value = {}) {
    player.ui.set_native_value(get_control(role, name).id, std::string(value));
    player.update();
    update();
  }

  /// Presses the pointer at the first of `points`, and releases it at the last.
  void drag(std::initializer_list<Point> points, bool is_touch = false) {
    for (const Point& point : points) {
      player.ui.set_pointer_position(point, is_touch);
      update();
      if (&point == points.begin()) player.ui.set_pointer_button(true);
      update();
    }
    player.ui.set_pointer_button(false);
    update();
  }

  const std::string& get_text(std::string_view parameter_name) {
    return player.session.get_state().get_text(parameter_name);
  }

  std::vector<Color> render_screen() {
    player.ui.render();
    return {std::from_range, player.ui.get_framebuffer().get_pixels()};
  }
};

}  // namespace pixelstep
