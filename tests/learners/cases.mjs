// Seeded random scenes, and the programs that draw them.
import { createCanvas, encodeImage, encoders } from "./images.mjs";
import { correctLineMethods, faultyLineMethods } from "./lines.mjs";
import { createModel, drawModel, encodeModelFiles, getModelState } from "./models.mjs";
import { drawShapes, getShapesState, packColor } from "./shapes.mjs";

export function createRandom(seed) {
  let state = Math.imul(seed, 0x9e3779b1);
  const next = () => {
    state = (state + 0x6d2b79f5) | 0;
    let n = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    n = Math.imul(n ^ (n >>> 15), 0x735a2d97);
    return ((n ^ (n >>> 15)) >>> 0) / 2 ** 32;
  };
  const int = (low, high) => low + Math.floor(next() * (high - low + 1));
  return {
    int,
    real: (low, high) => low + next() * (high - low),
    chance: (probability) => next() < probability,
    pick: (list) => list[int(0, list.length - 1)],
    color: () => packColor([int(30, 255), int(30, 255), int(30, 255)]),
  };
}

const createFlagMistakes = (...mistakeNames) =>
  Object.fromEntries(mistakeNames.map((name) => [name, [true]]));

/** The variants of each mistake, keyed by the expected diagnosis. */
const imageMistakes = {
  ...createFlagMistakes("upside-down", "mirrored", "swapped-size", "red-blue"),
  "no-padding": ["bottom first", "top first"],
  offset: [
    [1, 0],
    [-1, 0],
    [0, 1],
    [0, -1],
    [1, 1],
    [-1, -1],
  ],
};
const lineMistakes = { ...faultyLineMethods, ...createFlagMistakes("no-last-pixel") };
const shapeMistakes = {
  ...imageMistakes,
  ...lineMistakes,
  ...createFlagMistakes("x-y-swapped", "wide-rects", "short-box", "cracks", "double-edges"),
  ...createFlagMistakes("vertices-truncated", "vertices-rounded", "integer-weights", "blank"),
  "channel-order": [
    [1, 0, 2],
    [0, 2, 1],
    [1, 2, 0],
    [2, 0, 1],
  ],
  "no-bounds-check": ["anywhere", "but for boxes"],
  "one-winding": [1, -1],
  "span-ends": [Math.floor, Math.round],
  "wrong-vertices": [1, 2],
  overflow: [4, 8],
};
const modelMistakes = {
  ...imageMistakes,
  ...lineMistakes,
  ...createFlagMistakes(
    "index-from-zero",
    "culling-reversed",
    "depth-cleared-to-min",
    "depth-test-reversed",
  ),
  ...createFlagMistakes(
    "no-depth-test",
    "affine-texture",
    "v-upside-down",
    "light-overflow",
    "cracks",
  ),
};

/**
 * Groups of mutually exclusive mistakes. Double edges need translucency, whose colors cannot be
 * declared.
 */
const exclusiveGroups = [
  Object.keys(faultyLineMethods),
  ["swapped-size", "no-bounds-check", "x-y-swapped"],
  ["red-blue", "channel-order", "double-edges"],
  ["cracks", "double-edges"],
  ["vertices-truncated", "vertices-rounded"],
  ["wrong-vertices", "integer-weights", "double-edges"],
  ["depth-cleared-to-min", "depth-test-reversed", "no-depth-test"],
];

/** Returns a random scene in which the mistakes in `mistakeNames` can be visible. */
function createShapesScene(random, mistakeNames, size) {
  const hasAnyMistake = (...candidates) => candidates.some((name) => mistakeNames.includes(name));
  const width = size ?? random.int(24, 160);
  const height = size ?? (hasAnyMistake("x-y-swapped") ? width : random.int(24, 160));
  const margin = hasAnyMistake("no-bounds-check") || random.chance(0.2) ? 12 : 0;
  const subdivisions = random.pick([1, 1, 2, 100]);
  const overflowMargin = hasAnyMistake("overflow") ? random.pick([300, 4000]) : 0;
  const getRandomPoint = (subdivisions = 1, margin = 0) =>
    [width, height].map(
      (extent) =>
        random.int(-margin * subdivisions, (extent - 1 + margin) * subdivisions) / subdivisions,
    );
  const createRandomList = (createItem) =>
    Array.from({ length: random.pick([0, 0, 1, 1, 2, 4]) }, createItem);
  const scene = {
    width,
    height,
    rects: createRandomList(() => [
      ...getRandomPoint(1, margin),
      random.int(2, width / 2),
      random.int(2, height / 2),
    ]),
    triangles: createRandomList(() =>
      [0, 1, 2].map(() =>
        getRandomPoint(overflowMargin ? 1 : subdivisions, overflowMargin || margin),
      ),
    ),
    lines: createRandomList(() => [...getRandomPoint(1, margin), ...getRandomPoint(1, margin)]),
    background: random.pick([0, 0, 0xffffff, random.color()]),
    translucent: hasAnyMistake("double-edges"),
  };
  if (hasAnyMistake("cracks", "double-edges") || random.chance(0.1)) {
    const [[x, y], squareSize] = [getRandomPoint(), random.int(6, 30)];
    const [a, b, c, d] = [
      [x, y],
      [x + squareSize, y],
      [x + squareSize, y + squareSize],
      [x, y + squareSize],
    ];
    scene.triangles.push([a, b, c], [a, c, d]);
    scene.hasSharedEdge = true;
  }
  const shapeCount = scene.rects.length + scene.triangles.length + scene.lines.length;
  if (shapeCount === 0) return createShapesScene(random, mistakeNames, size);
  const createPalette = (hasVertexColors) => ({
    colors: Array.from({ length: shapeCount }, random.color),
    corners: hasVertexColors ? [0, 1, 2].map(random.color) : undefined,
  });
  const hasVertexColors = hasAnyMistake("wrong-vertices", "integer-weights");
  Object.assign(
    scene,
    createPalette(hasVertexColors || (!scene.translucent && random.chance(0.15))),
  );
  if (hasVertexColors || hasAnyMistake("red-blue", "channel-order") || random.chance(0.3)) {
    scene.declaredColors = { ...scene };
  } else if (random.chance(0.35)) {
    scene.colors.fill(scene.colors[0]);
  }
  return scene;
}

const shapes = {
  mistakes: shapeMistakes,
  draw: drawShapes,
  getState: getShapesState,
  createScene: createShapesScene,
  createProgram: (random) => ({ yUp: random.chance(0.3) }),
  getConventions: ({ hasSharedEdge }) => ({
    line: Object.keys(correctLineMethods),
    fill: ["edges", "rows", "weights"],
    sample: ["center", "corner"],
    edges: ["top-left", "inclusive", "bottom-right", ...(hasSharedEdge ? [] : ["exclusive"])],
  }),
};

const models = {
  mistakes: modelMistakes,
  draw: drawModel,
  getState: getModelState,
  createScene: (random, _, size) => ({
    model: size ? createModel(random, 70, 36) : createModel(random),
    width: size ?? random.int(100, 200),
    height: size ?? random.int(100, 200),
    background: random.pick([0, 0, 0x101018]),
    ...(random.chance(0.5) && {
      orbit: [random.int(-90, 90), random.int(-30, 30)],
      fov: random.int(30, 80),
    }),
  }),
  createProgram: (random, { orbit }, mistakeNames) => {
    // Swapped channels are undetectable when the program chooses its own colors.
    const customShaders = mistakeNames.includes("red-blue")
      ? []
      : ["facets", "grey", "sidelit", "smooth", "wireframe"];
    return {
      shader: random.pick(["unlit", "headlight", "phong", ...customShaders]),
      cullsBackFaces: random.chance(0.7),
      byteDepth: !orbit && random.chance(0.3),
      line: random.pick(Object.keys(correctLineMethods)),
      yUp: !orbit,
      ...(orbit
        ? { sample: "center", edges: random.pick(["top-left", "inclusive"]) }
        : { sample: "corner", edges: "inclusive" }),
    };
  },
  getConventions: () => ({}),
  /**
   * Returns whether one of the mistakes cannot affect this shader, so that drawing can be skipped.
   */
  isInapplicable: ({ shader }, mistakeNames) =>
    mistakeNames.some(
      (name) =>
        !(name in imageMistakes || name === "index-from-zero") &&
        name in lineMistakes !== (shader === "wireframe"),
    ) ||
    (mistakeNames.includes("light-overflow") && shader !== "phong"),
};

export const subjects = { shapes, models };

function* generateCombinations(choices) {
  const [first, ...rest] = Object.entries(choices);
  if (!first) return yield {};
  for (const combination of generateCombinations(Object.fromEntries(rest))) {
    for (const value of first[1]) yield { [first[0]]: value, ...combination };
  }
}

const pickEach = (random, choices) =>
  Object.fromEntries(Object.entries(choices).map(([name, list]) => [name, random.pick(list)]));
const getVariants = (subject, mistakeNames) =>
  Object.fromEntries(mistakeNames.map((name) => [name, subject.mistakes[name] ?? []]));

/**
 * Returns a case whose image is changed by each mistake in `mistakeNames`, or undefined if 40
 * random scenes give none. If `size` is given, the image is `size` × `size`.
 */
export function createCase(subject, random, mistakeNames, size) {
  for (let attempt = 0; attempt < 40; attempt++) {
    const scene = subject.createScene(random, mistakeNames, size);
    const program = {
      ...pickEach(random, subject.getConventions(scene)),
      ...subject.createProgram(random, scene, mistakeNames),
      file: mistakeNames.includes("no-padding") ? "24.bmp" : random.pick(Object.keys(encoders)),
      mistakes: pickEach(random, getVariants(subject, mistakeNames)),
    };
    if (program.mistakes["no-padding"] && scene.width % 4 === 0) continue;
    if (subject.isInapplicable?.(program, mistakeNames)) continue;
    const image = subject.draw(scene, program);
    const matchesImage = (changes) =>
      subject.draw(scene, { ...program, ...changes }).bytes.equals(image.bytes);
    if (
      mistakeNames.some((name) =>
        matchesImage({ mistakes: { ...program.mistakes, [name]: undefined } }),
      )
    )
      continue;
    return {
      mistakeNames,
      scene,
      program,
      image,
      state: subject.getState(scene, program),
      model: scene.model && encodeModelFiles(scene.model),
      /**
       * Returns whether exactly `otherMistakeNames`, under any conventions, produce the same file.
       */
      isReproducedBy: (otherMistakeNames) =>
        [...generateCombinations(getVariants(subject, otherMistakeNames))].some((mistakes) =>
          [...generateCombinations(subject.getConventions(scene))].some((conventions) =>
            matchesImage({ ...conventions, mistakes }),
          ),
        ),
    };
  }
}

/** Returns a case with `mistakeCount` mistakes, chosen at random from those of `subject`. */
export function createRandomCase(subject, seed, mistakeCount, size) {
  for (const random = createRandom(seed); ;) {
    const mistakeNames = Array.from({ length: mistakeCount }, () =>
      random.pick(Object.keys(subject.mistakes)),
    );
    const hasConflict = (group) => mistakeNames.filter((name) => group.includes(name)).length > 1;
    if (mistakeCount > 1 && mistakeNames.includes("blank")) continue;
    if (new Set(mistakeNames).size < mistakeCount || exclusiveGroups.some(hasConflict)) continue;
    const testCase = createCase(subject, random, mistakeNames, size);
    if (testCase) return testCase;
  }
}

/** Returns a case whose image is white or random-color noise, with a density from 2% to 90%. */
export function createNoiseCase(subject, seed, size) {
  const random = createRandom(seed);
  const correctCase = createCase(subject, random, [], size);
  const image = createCanvas(correctCase.scene.width, correctCase.scene.height, 0);
  const density = random.pick([0.02, 0.2, 0.5, 0.9]);
  const color = random.pick([random.color, () => 0xffffff]);
  image.pixels.forEach((_, i, pixels) => {
    pixels[i] = random.chance(density) ? color() : 0;
  });
  return {
    ...correctCase,
    mistakeNames: ["unexplained"],
    image: encodeImage(image),
    isReproducedBy: () => false,
  };
}
