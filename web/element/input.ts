// Input events on the controls. The pointer drives ImGui. A native control handles input itself
// only for the keyboard, for assistive technology, and for commands that require user activation.
import type { Control } from "./controls.js";
import type { View } from "./view.js";

/** A native event within this many milliseconds of a pointer event is a duplicate of it. */
const duplicateEventWindowMs = 1000;

/** The roles of the controls that a click or Space activates. */
const clickRoles = new Set<string | undefined>([
  "button",
  "tab",
  "checkbox",
  "radio",
  "term",
  "reference",
]);

/** Whether a control with `role` handles `key` itself. */
function consumesKey(role: string | undefined, key: string): boolean {
  switch (role) {
    case "textbox":
    case "select":
      return key !== "Escape";
    case "slider":
      return /^(Arrow|Home|End)/.test(key);
    case "radio":
      return /^(Arrow| $)/.test(key);
    default:
      return key === " " && clickRoles.has(role);
  }
}

/**
 * Forwards a key to the player, unless the browser or the focused control handles it. With
 * `bypassControl`, the control is ignored.
 */
export function handleKeyDown(view: View, event: KeyboardEvent, bypassControl = false): void {
  const { key, shiftKey, target } = event;
  const control = bypassControl ? undefined : view.controls.findControl(target);
  if (event.ctrlKey || event.metaKey || event.altKey || consumesKey(control?.role, key)) return;
  let isHandled = true;
  if (control?.role === "textbox") {
    // The key is Escape. Restoring the value first prevents a change event.
    (target as HTMLInputElement).value = control.value;
    view.controls.focusMainControl();
  } else if (control?.role === "region" && /^Arrow(Up|Down)/.test(key)) {
    (target as HTMLElement).scrollBy(0, key === "ArrowUp" ? -40 : 40);
  } else if (
    (control?.role === "handle" || control?.role === "divider") &&
    key.startsWith("Arrow") &&
    !shiftKey
  ) {
    view.runAction((native) => native.sendControlValue(control.id, key));
  } else {
    view.runAction((native) => {
      isHandled = native.handleKey(key, shiftKey);
    });
  }
  if (isHandled) event.preventDefault();
}

export function addInputListeners(view: View, executeCommand: (command: string) => void): void {
  const { controls } = view;
  const { layer } = controls;
  const touchPoints = new Map<number, [number, number]>();
  let lastPointerPress: { target: EventTarget | null; time: number } | undefined;
  /** The control that has focus because it was clicked. Space then plays instead of clicking it. */
  let pointerFocusTarget: EventTarget | null = null;
  const isPlayKey = ({ key, target }: KeyboardEvent) =>
    key === " " && target === pointerFocusTarget;
  const duplicatesPointerEvent = (event: Event) =>
    event.isTrusted &&
    event.timeStamp - (lastPointerPress?.time ?? -duplicateEventWindowMs) < duplicateEventWindowMs;
  const sendValue = (id: string, value: string) =>
    view.runAction((native) => native.sendControlValue(id, value));

  const copyValue = async ({ id, value }: Control) => {
    try {
      await navigator.clipboard.writeText(value);
      sendValue(id, "copied");
    } catch {
      sendValue(id, "denied");
    }
  };

  const updatePointer = (event: PointerEvent, isDown: boolean, hasLeft = false) => {
    const [x, y] = hasLeft ? [Number.NaN, Number.NaN] : view.getPointerPosition(event);
    view.runAction((native) => {
      native.movePointer(x, y, event.pointerType === "touch", event.shiftKey);
      if (isDown === view.isDragging) return;
      // ImGui must process the pointer position before the button change.
      native.update();
      native.setPointerDown(isDown);
      view.isDragging = isDown;
    });
  };

  layer.addEventListener("pointerdown", (event) => {
    const role = controls.findControl(event.target)?.role;
    if (role === "stage" && event.pointerType === "touch")
      touchPoints.set(event.pointerId, view.getPointerPosition(event));
    if (!event.isPrimary) return updatePointer(event, false, true);
    pointerFocusTarget = role === "textbox" ? null : event.target;
    // Commit a typed value before the press can remove its field.
    const editedField = layer.querySelector<HTMLElement>(".textbox:focus");
    if (editedField !== event.target) editedField?.blur();
    if (event.button !== 0 || role === "select" || role === "textbox" || role === "color") return;
    lastPointerPress = { target: event.target, time: event.timeStamp };
    // With capture on the control itself, the native click fires even if the pointer leaves it.
    const target = event.target as Element;
    if (event.isTrusted && target.isConnected) target.setPointerCapture(event.pointerId);
    updatePointer(event, true);
  });

  layer.addEventListener("pointermove", (event) => {
    const previousPosition = touchPoints.get(event.pointerId);
    if (previousPosition) touchPoints.set(event.pointerId, view.getPointerPosition(event));
    if (previousPosition && touchPoints.size === 2 && view.mode !== "embed") {
      const [[, otherPosition]] = [...touchPoints].filter(([id]) => id !== event.pointerId);
      const getPinchDistance = ([x, y]: number[]) =>
        Math.max(1, Math.hypot(x - otherPosition[0], y - otherPosition[1]));
      view.runAction((native) =>
        native.zoomAt(
          getPinchDistance(view.getPointerPosition(event)) / getPinchDistance(previousPosition),
          ...otherPosition,
        ),
      );
    } else if (event.isPrimary) {
      updatePointer(event, view.isDragging && (event.buttons & 1) !== 0);
    }
  });

  for (const type of ["pointerup", "pointercancel", "pointerleave"] as const) {
    layer.addEventListener(type, (event) => {
      touchPoints.delete(event.pointerId);
      if (!event.isPrimary) return;
      if (lastPointerPress && view.isDragging) lastPointerPress.time = event.timeStamp;
      updatePointer(event, false, type !== "pointerup");
    });
  }

  layer.addEventListener("click", (event) => {
    const control = controls.findControl(event.target);
    if (!control) return;
    const isPointerClick = event.detail > 0 && duplicatesPointerEvent(event);
    if (control.command) {
      if (isPointerClick && lastPointerPress?.target !== event.target) return;
      if (control.command === "copy") copyValue(control);
      else executeCommand(control.command);
    } else if (clickRoles.has(control.role)) {
      if (!isPointerClick) sendValue(control.id, "");
      controls.restore(event.target as HTMLElement);
    }
  });

  layer.addEventListener("input", (event) => {
    event.stopPropagation();
    const input = event.target as HTMLInputElement;
    const control = controls.findControl(input);
    if (control?.role === "color") sendValue(control.id, input.value);
    if (control?.role !== "slider") return;
    if (lastPointerPress?.target !== input || !(view.isDragging || duplicatesPointerEvent(event)))
      sendValue(control.id, input.value);
    controls.restore(input);
  });

  layer.addEventListener("change", (event) => {
    const input = event.target as HTMLInputElement;
    const control = controls.findControl(input);
    if (control?.role === "select" || control?.role === "textbox")
      sendValue(control.id, input.value);
  });

  layer.addEventListener(
    "scroll",
    ({ target }) => {
      const control = controls.findControl(target);
      const top = Math.round((target as HTMLElement).scrollTop);
      // The browser rounds the offset that the player sets, which is not input from the user.
      const tolerance = top === 0 ? 0 : 1;
      if (control?.role === "region" && Math.abs(top - Number(control.value)) > tolerance)
        sendValue(control.id, String(top));
    },
    { capture: true },
  );

  layer.addEventListener("keydown", (event) => {
    lastPointerPress = undefined;
    if (event.key === "Tab") pointerFocusTarget = null;
    handleKeyDown(view, event, isPlayKey(event));
  });
  // Firefox clicks a button when Space is released, even if the key press was canceled.
  layer.addEventListener("keyup", (event) => isPlayKey(event) && event.preventDefault());

  // Focus can move while the controls are updated, so the focus ring is drawn in a microtask.
  for (const type of ["focusin", "focusout"] as const) {
    layer.addEventListener(type, ({ target }) =>
      queueMicrotask(() => {
        if (type === "focusin" && target !== pointerFocusTarget) pointerFocusTarget = null;
        if (type === "focusout") controls.restore(target as HTMLElement);
        const id = controls.findControl(layer.querySelector(":focus-visible"))?.id ?? "";
        view.runAction((native) => native.setFocus(id));
      }),
    );
  }

  if (view.mode === "embed") return;
  layer.addEventListener(
    "wheel",
    (event) => {
      if (!["stage", "handle"].includes(controls.findControl(event.target)?.role ?? "")) return;
      event.preventDefault();
      // A touchpad pinch arrives as wheel events with small deltas and `ctrlKey` set.
      const wheelSteps =
        (event.deltaY * (event.ctrlKey ? 4 : 1)) / (event.deltaMode === 0 ? 100 : 3);
      view.runAction((native) =>
        native.zoomAt(1.25 ** -wheelSteps, ...view.getPointerPosition(event)),
      );
    },
    { passive: false },
  );
}
