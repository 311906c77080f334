// The height of a figure, as CSS that depends only on attributes. The shadow tree and pixelstep.css
// both use it, so that neither loading the script nor starting the figure shifts the layout. The
// terms are the heights that engine/player/layout.cpp needs for each panel.

/** The parameters that the height depends on. */
export const heightParameterNames = ["lesson", "src", "panels", "hide", "controls"];

/** Returns rules that set the height of the elements that match `selector`. */
export function createHeightCss(selector: string): string {
  const matchAny = (name: string, ...words: string[]) =>
    words.map((word) => `[${name}*="${word}" i]`).join();
  const matchPanels = (...words: string[]) => `[panels=""],${matchAny("panels", "all", ...words)}`;
  return `${selector} {
  display: flow-root; container-type: inline-size;
  &::before {
    content: ""; float: left;
    --side: 0; --variables: 0; --menu: 0; --secondary-view: 1; --narration: 1; --transport: 1; --controls: 0;
    --narration-height: 114px; --transport-height: 94px;
    --below: calc(var(--secondary-view) * (1 - max(var(--side), var(--variables))) * 240px);
    --panels: calc(max(var(--side), var(--variables)) * 300px);
    height: calc(clamp(230px, 54cqw + 70px, 540px) + var(--narration) * var(--narration-height)
      + var(--transport) * var(--transport-height) + var(--controls) * 44px + var(--panels)
      + var(--menu) * 53px + var(--below));
  }
  @container (width >= 420px) { &::before { --narration-height: 94px; } }
  @container (width >= 560px) { &::before { --below: 0px; } }
  @container (width >= 600px) { &::before { --narration-height: 74px; --transport-height: 50px; } }
  @container (width >= 700px) { &::before { --panels: calc(var(--side) * 340px + var(--variables) * 176px); } }
  @container (width >= 1000px) { &::before { --panels: calc(var(--side) * 60px + var(--variables) * 120px); } }
  &:is(:not([lesson], [src]), ${matchAny("lesson", "line", "triangle", "vectors", "shapes")}, ${matchAny("hide", "all", "detail")})::before { --secondary-view: 0; }
  &:is(${matchPanels("parameters", "code")})::before { --side: 1; }
  &:is(${matchPanels("variables")})::before { --variables: 1; }
  &:is(${matchPanels("menu")})::before { --menu: 1; }
  &:is([hide=""], ${matchAny("hide", "all", "narration")})::before { --narration: 0; }
  &:is([hide=""], ${matchAny("hide", "all", "transport")})::before { --transport: 0; }
  &[controls]:not([controls=""], [controls="none" i], [controls*=","])::before { --controls: 1; }
  &[controls*=","]::before { --controls: 2; }
}`;
}
