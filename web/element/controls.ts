// One transparent native control over each widget, for the keyboard, screen readers and tests.

/** See engine/ui/control.hpp. */
export type ControlRecord = [
  id: string,
  group: string,
  role: string,
  name: string,
  value: string,
  description: string,
  options: string,
  command: string,
  left: number,
  top: number,
  width: number,
  height: number,
];

export interface Control {
  id: string;
  role: string;
  value: string;
  command: string;
}

type Attributes = Record<string, string>;

/** The tag and fixed attributes for each role. */
const elementsByRole: Record<string, [tag: string, attributes?: Attributes]> = {
  button: ["button", { type: "button" }],
  handle: ["button", { type: "button", "aria-roledescription": "handle" }],
  tab: ["button", { type: "button", role: "tab" }],
  term: ["button", { type: "button" }],
  reference: ["button", { type: "button", role: "link" }],
  // The value of a link is a URL relative to the playground, or empty for the figure's own link.
  link: ["a", { target: "_blank", rel: "noopener" }],
  navigation: ["a"],
  divider: ["div", { role: "separator", tabindex: "0" }],
  color: ["input", { type: "color" }],
  checkbox: ["input", { type: "checkbox" }],
  radio: ["input", { type: "radio" }],
  slider: ["input", { type: "range" }],
  textbox: [
    "input",
    { type: "text", spellcheck: "false", autocapitalize: "off", autocomplete: "off" },
  ],
  select: ["select"],
  stage: ["div", { role: "application", tabindex: "0" }],
  fieldset: ["div", { role: "group" }],
  region: ["div", { role: "group", tabindex: "0" }],
  scrollbar: ["div", { "aria-hidden": "true" }],
  text: ["p"],
  code: ["pre"],
};
const groupRoles = new Set(["region", "fieldset", "radiogroup", "tablist"]);

function createControlElement(role: string): HTMLElement {
  const [tag, attributes = {}] = elementsByRole[role] ?? ["div", { role }];
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  // By default, Safari's Tab key skips buttons, links and most inputs that have no tabindex.
  if (/^(a|button|input|select)$/.test(tag)) element.tabIndex = 0;
  element.className = groupRoles.has(role) ? `${role} group` : role;
  return element;
}

/** Fills `select` from `options`: one choice per line, where a leading tab marks a heading. */
function setSelectOptions(select: HTMLElement, options: string): void {
  select.replaceChildren();
  let parent = select;
  for (const text of options.split("\n")) {
    if (text.startsWith("\t")) {
      parent = Object.assign(document.createElement("optgroup"), { label: text.slice(1) });
      select.append(parent);
    } else {
      parent.append(new Option(text, text));
    }
  }
}

function updateControlElement(element: HTMLElement, record: ControlRecord): void {
  const [, group, role, name, value, description, options, , left, top, width, height] = record;
  Object.assign(element.style, {
    left: `${left}px`,
    top: `${top}px`,
    width: `${width}px`,
    height: `${height}px`,
  });
  if (name) element.ariaLabel = name;
  if (role === "stage" || role === "img") element.setAttribute("aria-description", description);
  else if (description || element.tabIndex >= 0) element.title = description || name;

  const input = element as HTMLInputElement;
  switch (role) {
    case "radio":
    case "checkbox":
      input.name = group;
      input.checked = value === "on";
      break;
    case "slider":
      [input.min, input.max, input.step] = options.split("|");
      input.value = value;
      break;
    case "select":
      if (element.dataset.options !== options) {
        element.dataset.options = options;
        setSelectOptions(element, options);
      }
      input.value = value;
      break;
    case "textbox":
      input.placeholder = options;
      // A redraw with an unchanged value must not discard what the user is typing.
      if (input.defaultValue !== value || !input.matches(":focus")) input.value = value;
      input.defaultValue = value;
      break;
    case "color":
      input.value = value;
      break;
    case "button":
      if (/^(true|false)$/.test(value)) element.ariaExpanded = value;
      break;
    case "divider":
      element.ariaValueNow = value;
      element.ariaOrientation = options;
      break;
    case "tab":
      element.ariaSelected = String(value === "on");
      break;
    case "stage":
      element.dataset.grabs = String(value === "grabs");
      break;
    case "region":
      element.removeAttribute("title");
      element.style.setProperty("--scroll-range", `${options}px`);
      break;
    case "progressbar":
      element.ariaValueNow = value;
      break;
    case "status":
      // During playback, the text changes faster than a screen reader can announce it.
      element.ariaLive = options === "quiet" ? "off" : "polite";
      element.textContent = value;
      break;
    case "alert":
    case "log":
    case "text":
    case "code":
      if (element.textContent !== value) element.textContent = value;
  }
}

export class Controls {
  readonly layer = Object.assign(document.createElement("div"), { className: "controls" });
  #elements = new Map<string, HTMLElement>();
  readonly #records = new WeakMap<EventTarget, ControlRecord>();

  /** An embed scrolls its host page only while the user is working in it. */
  get #mayScrollPage(): boolean {
    const { host } = this.layer.getRootNode() as ShadowRoot;
    return this.layer.matches(":focus-within") || host?.hasAttribute("playground");
  }

  /** Returns the control whose element is `target`. */
  findControl(target: EventTarget | null): Control | undefined {
    const record = target && this.#records.get(target);
    return record
      ? { id: record[0], role: record[2], value: record[4], command: record[7] }
      : undefined;
  }

  /** Resets `element` to the player's value, discarding changes made by the native control. */
  restore(element: HTMLElement): void {
    const record = this.#records.get(element);
    if (record) updateControlElement(element, record);
  }

  /** Updates the DOM to match `records`. Elements move only if necessary, which preserves focus. */
  sync(records: ControlRecord[], playgroundLink: string): void {
    const previousElements = this.#elements;
    const hadFocus = this.layer.matches(":focus-within");
    const focusedRegion = this.layer.querySelector<HTMLElement>(".region:focus-within");
    this.#elements = new Map(
      records.map(([id, , role]) => [id, previousElements.get(id) ?? createControlElement(role)]),
    );
    for (const [id, element] of previousElements) if (!this.#elements.has(id)) element.remove();

    const lastChildByParent = new Map<HTMLElement, HTMLElement>();
    for (const record of records) {
      const element = this.#elements.get(record[0]) as HTMLElement;
      const parent = this.#elements.get(record[1]) ?? this.layer;
      const nextSibling = lastChildByParent.has(parent)
        ? lastChildByParent.get(parent)?.nextSibling
        : parent.firstChild;
      if (nextSibling !== element) parent.insertBefore(element, nextSibling ?? null);
      lastChildByParent.set(parent, element);

      const previousRecord = this.#records.get(element);
      this.#records.set(element, record);
      if (element instanceof HTMLAnchorElement)
        element.href = record[4] ? new URL(record[4], playgroundLink).href : playgroundLink;
      if (record.every((field, i) => field === previousRecord?.[i])) continue;
      updateControlElement(element, record);
      const [, , role, , value] = record;
      // A change of size can make the browser clamp `scrollTop`, so any change resets it.
      if (role === "region" && (previousRecord || value !== "0")) {
        if (Math.abs(element.scrollTop - Number(value)) >= 1) element.scrollTop = Number(value);
      } else if (role === "alert" && value !== previousRecord?.[4] && this.#mayScrollPage) {
        element.scrollIntoView({ block: "nearest" });
      }
    }
    if (!hadFocus || this.layer.matches(":focus-within")) return;
    if (focusedRegion?.isConnected) focusedRegion.focus({ preventScroll: true });
    else this.focusMainControl();
  }

  /** Focuses the stage, or the first button if a dialog covers the stage. */
  focusMainControl(): void {
    const mainControl = this.layer.querySelector(".stage") ?? this.layer.querySelector("button");
    (mainControl as HTMLElement | null)?.focus({ preventScroll: true });
  }
}
