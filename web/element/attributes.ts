import { isFileParameter } from "../runtime/file-kinds.js";
import type { Player } from "../runtime/player.js";
import type { QueryParameters } from "../runtime/query-string.js";

/** The names of the parameters of all lessons, between spaces. tools/bundle.mjs defines this. */
declare const ALL_PARAMETER_NAMES: string;

/**
 * Reads query parameters from the attributes in `names` (default: all). Attributes that are not
 * parameters of the element's lesson are ignored, with a warning if they are another lesson's. If `lesson` is absent, the parameters of every
 * lesson are included, so that the resulting error message points to the missing lesson.
 */
export function readAttributeParameters(
  element: Element,
  player: Player,
  names = element.getAttributeNames(),
): QueryParameters {
  const lesson = element.getAttribute("lesson")?.trim().toLowerCase();
  const parameterNames = player.parameters
    .filter(
      ([parameterLesson]) =>
        parameterLesson === "" || lesson === undefined || parameterLesson === lesson,
    )
    .map(([, name]) => name);
  const isOtherLessonParameter = (name: string) =>
    !parameterNames.includes(name) && ALL_PARAMETER_NAMES.split(" ").includes(name);
  for (const name of names.filter(
    (name) => element.hasAttribute(name) && isOtherLessonParameter(name),
  )) {
    console.warn(
      `<pixel-step> ignores the attribute "${name}": it is a parameter of another lesson, not of ${lesson ?? "the default one"}.`,
      element,
    );
  }
  return readNamedAttributes(
    element,
    names.filter((name) => isFileParameter(name) || parameterNames.includes(name)),
  );
}

export function readNamedAttributes(element: Element, names: string[]): QueryParameters {
  return names.map((name) => [name, element.getAttribute(name)]);
}
