// A learner's mesh renderer, and a generator of models for it.
import { createCanvas, encodeImage } from "./images.mjs";
import { drawLine } from "./lines.mjs";
import { evaluateEdge, fillByEdges, packColor, unpackColor } from "./shapes.mjs";

const { sin, cos, tan, min, max, floor, trunc, hypot, PI } = Math;
const subtract = (a, b) => a.map((value, i) => value - b[i]);
const scaleVector = (a, n) => a.map((value) => value * n);
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const cross = ([a, b, c], [x, y, z]) => [b * z - c * y, c * x - a * z, a * y - b * x];
const normalize = (a) => scaleVector(a, 1 / hypot(...a));
const interpolate = ([a, b, c], [u, v, w]) => a.map((_, i) => a[i] * u + b[i] * v + c[i] * w);
const anglesToDirection = (azimuth, elevation) => {
  const [a, b] = [(azimuth * PI) / 180, (elevation * PI) / 180];
  return [sin(a) * cos(b), sin(b), cos(a) * cos(b)];
};

/** Returns a perturbed, tilted torus within [-1, 1], with a texture of colored tiles. */
export function createModel(
  random,
  ringSegmentCount = random.int(7, 20),
  tubeSegmentCount = random.int(5, 10),
) {
  const [tilt, roll, phase] = [random.real(0.2, 0.6), random.real(-0.5, 0.5), random.real(0, 6)];
  const evaluateSurface = (s, t) => {
    const [u, v] = [2 * PI * s, 2 * PI * t];
    const tubeRadius = 0.24 + 0.05 * sin(3 * u + phase) + 0.04 * cos(u);
    const axisDistance = 0.6 + tubeRadius * cos(v);
    const [x, y, z] = [
      axisDistance * sin(u),
      tubeRadius * sin(v) + 0.15 * sin(2 * u + phase),
      axisDistance * cos(u),
    ];
    const tiltedY = y * cos(tilt) - z * sin(tilt);
    return [
      x * cos(roll) - tiltedY * sin(roll),
      x * sin(roll) + tiltedY * cos(roll),
      y * sin(tilt) + z * cos(tilt),
    ];
  };
  const model = { positions: [], normals: [], uvs: [], faces: [] };
  for (let i = 0; i <= ringSegmentCount; i++) {
    for (let j = 0; j <= tubeSegmentCount; j++) {
      const [s, t] = [i / ringSegmentCount, j / tubeSegmentCount];
      const position = evaluateSurface(s, t);
      model.positions.push(position.map((value) => Number(value.toFixed(6))));
      model.normals.push(
        normalize(
          cross(
            subtract(evaluateSurface(s + 1e-5, t), position),
            subtract(evaluateSurface(s, t + 1e-5), position),
          ),
        ),
      );
      model.uvs.push([s, t]);
      const [a, b] = [i * (tubeSegmentCount + 1) + j, (i + 1) * (tubeSegmentCount + 1) + j];
      if (i < ringSegmentCount && j < tubeSegmentCount)
        model.faces.push([a, b, b + 1], [a, b + 1, a + 1]);
    }
  }
  const tiles = Array.from({ length: 256 }, () => random.color());
  model.texture = createCanvas(128, 128, 0);
  model.texture.pixels.forEach((_, i, texels) => {
    texels[i] = tiles[(i >> 10) * 16 + ((i & 127) >> 3)];
  });
  return model;
}

export function encodeModelFiles({ positions, normals, uvs, faces, texture }) {
  const formatRecords = (keyword, list) => list.map((numbers) => `${keyword} ${numbers.join(" ")}`);
  const faceIndices = faces.map((face) => face.map((i) => `${i + 1}/${i + 1}/${i + 1}`));
  const obj = [
    "mtllib ring.mtl\nusemtl tiles",
    ...formatRecords("v", positions),
    ...formatRecords("vt", uvs),
    ...formatRecords("vn", normals),
    ...formatRecords("f", faceIndices),
  ];
  const mtl = "newmtl tiles\nKd 1 1 1\nKs 0.6 0.6 0.6\nNs 20\nmap_Kd tiles.tga\n";
  return [
    { name: "ring.obj", bytes: Buffer.from(`${obj.join("\n")}\n`) },
    { name: "ring.mtl", bytes: Buffer.from(mtl) },
    { ...encodeImage(texture, { file: "plain.tga" }), name: "tiles.tga" },
  ];
}

/**
 * Returns a camera whose `project` gives screen x and y, a depth that is 0 at the model's center,
 * and 1 / w.
 */
function createCamera({ model, width, height, orbit, fov }, { yUp }) {
  if (!orbit) {
    const project = ([x, y, z]) => [
      trunc(((x + 1) * width) / 2),
      trunc(((y + 1) * height) / 2),
      -z,
      1,
    ];
    return {
      project,
      axes: [
        [1, 0, 0],
        [0, 1, 0],
        [0, 0, 1],
      ],
    };
  }
  const center = [0, 1, 2].map((i) => {
    const coordinates = model.positions.map((position) => position[i]);
    return (min(...coordinates) + max(...coordinates)) / 2;
  });
  const radius = max(...model.positions.map((position) => hypot(...subtract(position, center))));
  const tanHalfFov = tan((fov * PI) / 360);
  const distance = (1.04 * radius) / sin(Math.atan(tanHalfFov * min(width / height, 1)));
  const back = anglesToDirection(...orbit);
  const right = normalize(cross([0, 1, 0], back));
  const axes = [right, cross(back, right), back];
  const project = (position) => {
    const [x, y, z] = axes.map((axis) => dot(subtract(position, center), axis));
    const scale = height / 2 / tanHalfFov / (distance - z);
    const depth = 1 / distance - 1 / (distance - z);
    return [
      width / 2 + x * scale,
      height / 2 + y * (yUp ? scale : -scale),
      depth,
      1 / (distance - z),
    ];
  };
  return { project, axes, eye: subtract(center, scaleVector(back, -distance)) };
}

/** Fragment shaders, each returning [r, g, b]. Only `unlit` and `phong` match Pixelstep's. */
const shaders = {
  facets: ({ index }) => [97, 57, 29].map((step) => 40 + ((index * step + step) % 211)),
  grey: ({ vertices: [a, b, c], axes }) =>
    scaleVector(
      [255, 255, 255],
      Math.abs(dot(normalize(cross(subtract(b, a), subtract(c, a))), axes[2])),
    ),
  smooth: ({ getNormal, axes }) =>
    scaleVector([250, 200, 120], 0.55 + 0.45 * dot(getNormal(), axes[1])),
  sidelit: ({ vertices: [a, b, c], axes }) => {
    const nDotL = dot(
      normalize(cross(subtract(b, a), subtract(c, a))),
      interpolate(axes, anglesToDirection(45, 35)),
    );
    return scaleVector([255, 255, 255], max(nDotL, 0));
  },
  unlit: ({ sampleTexture }) => sampleTexture(),
  headlight: ({ sampleTexture, getNormal, axes }) =>
    scaleVector(sampleTexture(), max(0.15, Math.abs(dot(getNormal(), axes[2])))),
  phong: ({ sampleTexture, getNormal, axes, eye, vertices, barycentrics }) => {
    const light = interpolate(axes, anglesToDirection(-45, 40));
    const toEye = eye ? normalize(subtract(eye, interpolate(vertices, barycentrics))) : axes[2];
    const n = getNormal();
    const nDotL = dot(n, light);
    const specular =
      nDotL > 0 ? max(0, dot(n, normalize(subtract(light, scaleVector(toEye, -1))))) ** 20 : 0;
    return sampleTexture().map((value) => value * (0.2 + 0.8 * max(nDotL, 0)) + 153 * specular);
  },
};

/** Renders `scene` with `program` and returns the encoded image file. */
export function drawModel(scene, program) {
  const { model, width, height } = scene;
  const { mistakes, shader } = program;
  const image = createCanvas(width, height, scene.background, mistakes);
  const camera = createCamera(scene, program);
  const isDepthReversed = mistakes["depth-test-reversed"];
  const clearDepth = mistakes["depth-cleared-to-min"]
    ? 1.2e-38
    : isDepthReversed
      ? -Infinity
      : Infinity;
  const depthBuffer = new Float32Array(width * height).fill(clearDepth);
  model.faces.forEach((face, index) => {
    const vertices = face.map(
      (i) => model.positions[mistakes["index-from-zero"] ? i + 1 : i] ?? [0, 0, 0],
    );
    const screenVertices = vertices.map(camera.project);
    if (shader === "wireframe") {
      for (const [i, p] of screenVertices.entries()) {
        const line = [p, screenVertices[(i + 1) % 3]].flatMap(([x, y]) => [floor(x), floor(y)]);
        drawLine(line, (x, y) => image.setPixel(x, y, 0xff4040), program);
      }
      return;
    }
    const isFrontFacing =
      evaluateEdge(screenVertices[0], screenVertices[1], ...screenVertices[2]) > 0 === program.yUp;
    if (mistakes["culling-reversed"] ? isFrontFacing : program.cullsBackFaces && !isFrontFacing)
      return;
    const shadeFragment = (x, y, screenBarycentrics) => {
      const exactDepth = dot(
        screenBarycentrics,
        screenVertices.map((p) => p[2]),
      );
      const depth = program.byteDepth ? Math.ceil(exactDepth * 128) : exactDepth;
      const storedDepth = depthBuffer[y * width + x];
      if (
        !mistakes["no-depth-test"] &&
        (isDepthReversed ? depth <= storedDepth : depth >= storedDepth)
      )
        return;
      depthBuffer[y * width + x] = depth;
      const barycentricsOverW = screenBarycentrics.map((w, i) =>
        mistakes["affine-texture"] ? w : w * screenVertices[i][3],
      );
      const barycentrics = scaleVector(barycentricsOverW, 1 / dot(barycentricsOverW, [1, 1, 1]));
      const interpolateAttribute = (list) =>
        interpolate(
          face.map((i) => list[i]),
          barycentrics,
        );
      const sampleTexture = () => {
        const [u, v] = interpolateAttribute(model.uvs);
        const { width, height, pixels } = model.texture;
        const toTexelIndex = (coordinate, size) => min(max(floor(coordinate * size), 0), size - 1);
        const row = toTexelIndex(mistakes["v-upside-down"] ? v : 1 - v, height);
        return unpackColor(pixels[row * width + toTexelIndex(u, width)]);
      };
      const getNormal = () =>
        scaleVector(normalize(interpolateAttribute(model.normals)), isFrontFacing ? 1 : -1);
      const rgb = shaders[shader]({
        axes: camera.axes,
        eye: camera.eye,
        index,
        vertices,
        barycentrics,
        sampleTexture,
        getNormal,
      });
      image.setPixel(
        x,
        y,
        packColor(mistakes["light-overflow"] ? rgb : rgb.map((value) => min(value, 255))),
      );
    };
    fillByEdges(screenVertices, scene, shadeFragment, program);
  });
  return encodeImage(image, program);
}

export const tinyrendererConventions = {
  origin: "bottom-left",
  sample: "corner",
  edges: "inclusive",
  projection: "direct",
};

/** Returns the compare lesson's parameters that a learner would enter for the scene. */
export function getModelState({ width, height, orbit, fov }, { shader }) {
  return {
    grid: `${width}x${height}`,
    ...(orbit ? { orbit: String(orbit), fov: String(fov) } : tinyrendererConventions),
    ...(["wireframe", "unlit"].includes(shader) && { shader }),
  };
}
