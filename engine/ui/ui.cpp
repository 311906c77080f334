#include "ui/ui.hpp"

#include <imgui.h>
#include <imgui_internal.h>

#include <utility>

namespace pixelstep {
namespace {

ImGuiID hash_id(std::string_view key) { return ImHashData(key.data(), key.size(), 1); }

}  // namespace

/// See cmake/libraries.cmake.
void skip_recovery(const ImGuiErrorRecoveryState* /*state*/) asm(
    "__wrap__ZN5ImGui30ErrorRecoveryTryToRecoverStateEPK23ImGuiErrorRecoveryState");
void skip_recovery(const ImGuiErrorRecoveryState* /*state*/) {}
void skip_window_recovery(const ImGuiErrorRecoveryState* /*state*/) asm(
    "__wrap__ZN5ImGui36ErrorRecoveryTryToRecoverWindowStateEPK23ImGuiErrorRecoveryState");
void skip_window_recovery(const ImGuiErrorRecoveryState* /*state*/) {}

Ui::Ui() : context_(ImGui::CreateContext()) {
  ImGuiIO& io = ImGui::GetIO();
  io.BackendFlags |= ImGuiBackendFlags_RendererHasTextures;
  io.IniFilename = nullptr;
  // Each event is processed in its own frame, so ImGui need not defer queued events.
  io.ConfigInputTrickleEventQueue = false;
  ImGuiStyle& style = ImGui::GetStyle();
  style.WindowPadding = {0, 0};
  style.WindowBorderSize = 0;
  style.WindowMinSize = {1, 1};
  load_fonts();
}

Ui::~Ui() { ImGui::DestroyContext(context_); }

void Ui::set_pointer_position(std::optional<Point> position, bool from_touch, bool shift_down) {
  is_touch_input_ = from_touch;
  is_shift_down_ = shift_down;
  if (!position) return ImGui::GetIO().AddMousePosEvent(-FLT_MAX, -FLT_MAX);
  pointer_position_ = *position;
  ImGui::GetIO().AddMousePosEvent(static_cast<float>(position->x * get_pixel_ratio()),
                                  static_cast<float>(position->y * get_pixel_ratio()));
}

void Ui::set_pointer_button(bool is_down) {
  if (is_down) {
    press_position_ = pointer_position_;
    if (!popover.anchor.contains(press_position_)) open_popover_id.clear();
  }
  ImGui::GetIO().AddMouseButtonEvent(ImGuiMouseButton_Left, is_down);
}

Rect Ui::begin_frame(Display display, const Theme& theme) {
  const ImVec2 size = {to_float(display.width), to_float(display.height)};
  ImGui::GetIO().DisplaySize = size;
  ImGui::NewFrame();
  ImGui::SetNextWindowPos({0, 0});
  ImGui::SetNextWindowSize(size);
  ImGui::Begin("screen", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBackground |
                   ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoNav |
                   ImGuiWindowFlags_NoSavedSettings);
  begin_painting(display.pixel_ratio, theme);
  is_static_ = display.is_static;
  popover = {};
  controls_.clear();
  const Rect screen = {0, 0, display.width / display.pixel_ratio,
                       display.height / display.pixel_ratio};
  fill_rect(screen, get_color(ColorRole::page));
  return screen;
}

bool Ui::end_frame() {
  ImGui::End();
  ImGui::Render();
  native_event_.first.clear();
  return std::exchange(needs_rebuild_, false);
}

const std::vector<Rect2i>& Ui::render() { return backend_.render(*ImGui::GetDrawData()); }

Interaction Ui::register_control(Control control) {
  if (control.id.empty()) control.id = control.role + ":" + control.name;
  if (!group_stack_.empty()) {
    control.group = controls_[group_stack_.back().control_index].id;
    control.id = control.group + "/" + control.id;
    control.rect = control.rect.translate(group_stack_.back().origin * -1);
  }
  Interaction interaction = {.focused = control.id == focused_id_};
  if (control.id == native_event_.first) interaction.native_value = native_event_.second;
  controls_.push_back(std::move(control));
  return interaction;
}

Interaction Ui::add_hit_area(std::string_view id, Rect rect) {
  const auto to_device_pixels = [&](double value) {
    return static_cast<float>(value * get_pixel_ratio());
  };
  const ImRect bounds(to_device_pixels(rect.left), to_device_pixels(rect.top),
                      to_device_pixels(rect.right), to_device_pixels(rect.bottom));
  Interaction interaction;
  if (!ImGui::ItemAdd(bounds, hash_id(id))) return interaction;
  interaction.clicked =
      ImGui::ButtonBehavior(bounds, hash_id(id), &interaction.hovered, &interaction.held);
  interaction.pressed = ImGui::IsItemActivated();
  return interaction;
}

Interaction Ui::add_control(Control control) {
  const Rect rect = control.rect;
  const Interaction native_input = register_control(std::move(control));
  Interaction interaction = add_hit_area(controls_.back().id, rect);
  interaction.focused = native_input.focused;
  interaction.native_value = native_input.native_value;
  if (interaction.is_activated()) request_rebuild();
  return interaction;
}

Interaction Ui::begin_group(Control control, double scroll_offset) {
  const Point origin = control.rect.top_left() - Point{0, scroll_offset};
  Interaction interaction = register_control(std::move(control));
  group_stack_.push_back({controls_.size() - 1, origin});
  return interaction;
}

Control& Ui::end_group() {
  Control& control = controls_[group_stack_.back().control_index];
  group_stack_.pop_back();
  return control;
}

bool Ui::is_pointer_down() const { return ImGui::GetIO().MouseDown[ImGuiMouseButton_Left]; }

float& Ui::get_widget_state(std::string_view key) {
  return *ImGui::GetStateStorage()->GetFloatRef(hash_id(key));
}

}  // namespace pixelstep
