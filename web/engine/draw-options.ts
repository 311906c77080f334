import type { MainModule } from "#modules/engine.js";
import {
  checkArray,
  checkChoice,
  checkCoordinate,
  checkOptionNames,
  isCoordinate,
  throwArgumentError,
} from "../runtime/validation.js";

// In the order of the C++ enumerations.
const projections = ["perspective", "orthographic", "direct"] as const;
export const cullModes = ["back", "front", "none"] as const;
const filters = ["bilinear", "nearest", "trilinear"] as const;

/** In the mesh's coordinates, after `transform`. Omitted fields default to values that frame it. */
export interface Camera {
  eye?: ArrayLike<number>;
  target?: ArrayLike<number>;
  /** The direction that points up in the image. Default: 0, 1, 0. */
  up?: ArrayLike<number>;
  /** Degrees. Default: 45. */
  fovY?: number;
  /** Near plane distance. Default: 1/1000 of the distance to the target. */
  near?: number;
  projection?: (typeof projections)[number];
}

export interface DrawOptions {
  camera?: Camera;
  /** Default: `phong`. */
  shader?:
    | "wireframe"
    | "faces"
    | "unlit"
    | "flat"
    | "gouraud"
    | "phong"
    | "normals"
    | "depth"
    | "uv";
  /** Default: `back`. */
  cull?: (typeof cullModes)[number];
  /** Default: `trilinear`. */
  filter?: (typeof filters)[number];
  /** The direction toward the light. Default: from above, behind and left of the camera. */
  light?: ArrayLike<number>;
  /** From 0 to 1; multiplies the opacity of each material. Default: 1. */
  opacity?: number;
  /** The model matrix: 16 numbers, column-major as in glMatrix. It must be affine. */
  transform?: ArrayLike<number>;
  depthTest?: boolean;
  clipping?: boolean;
  perspectiveCorrection?: boolean;
}

const optionNames: (keyof DrawOptions)[] = [
  "camera",
  "shader",
  "cull",
  "filter",
  "light",
  "opacity",
  "transform",
  "depthTest",
  "clipping",
  "perspectiveCorrection",
];
const cameraNames: (keyof Camera)[] = ["eye", "target", "up", "fovY", "near", "projection"];

/** The index of each field of the C++ `DrawOptions`, which consists of doubles. */
const fieldOffsets = {
  shader: 0,
  cull: 1,
  filter: 2,
  depthTest: 3,
  clipping: 4,
  perspectiveCorrection: 5,
  opacity: 6,
  projection: 7,
  fovY: 8,
  near: 9,
  eye: 10,
  target: 13,
  up: 16,
  light: 19,
  transform: 22,
} as const;

export function checkOpacity(label: string, value = 1): number {
  if (typeof value === "number" && value >= 0 && value <= 1) return value;
  return throwArgumentError(label, "a number from 0 to 1", value);
}

function checkPositiveBelow(label: string, value: number | undefined, max: number): number {
  if (value === undefined) return Number.NaN;
  if (typeof value === "number" && value > 0 && value < max) return value;
  return throwArgumentError(label, `a number above 0 and below ${max}`, value);
}

function checkBoolean(label: string, value = true): number {
  return typeof value === "boolean"
    ? Number(value)
    : throwArgumentError(label, "true or false", value);
}

function areVectorsEqual(a: ArrayLike<number>, b: ArrayLike<number>): boolean {
  return a[0] === b[0] && a[1] === b[1] && a[2] === b[2];
}

/** Validates the options of mesh calls, and writes them to the buffer that the C++ bindings read. */
export class DrawOptionWriter {
  readonly #shaderNames: string[];
  readonly #limit: number;
  readonly #getBuffer: () => Uint8Array;
  #fields: Float64Array = new Float64Array();

  constructor(module: MainModule, getBuffer: () => Uint8Array) {
    this.#shaderNames = module.getShaderNames();
    this.#limit = module.maxMeshCoordinate;
    this.#getBuffer = getBuffer;
  }

  write(functionName: string, options: DrawOptions): void {
    // The view is detached when wasm memory grows.
    if (this.#fields.length === 0) {
      const { buffer, byteOffset, length } = this.#getBuffer();
      this.#fields = new Float64Array(buffer, byteOffset, length / Float64Array.BYTES_PER_ELEMENT);
    }
    checkOptionNames(`${functionName}: options`, options, optionNames);
    const fields = this.#fields;
    fields[fieldOffsets.shader] = checkChoice(
      `${functionName}: shader`,
      options.shader ?? "phong",
      this.#shaderNames,
    );
    fields[fieldOffsets.cull] = checkChoice(
      `${functionName}: cull`,
      options.cull ?? "back",
      cullModes,
    );
    fields[fieldOffsets.filter] = checkChoice(
      `${functionName}: filter`,
      options.filter ?? "trilinear",
      filters,
    );
    fields[fieldOffsets.depthTest] = checkBoolean(`${functionName}: depthTest`, options.depthTest);
    fields[fieldOffsets.clipping] = checkBoolean(`${functionName}: clipping`, options.clipping);
    fields[fieldOffsets.perspectiveCorrection] = checkBoolean(
      `${functionName}: perspectiveCorrection`,
      options.perspectiveCorrection,
    );
    fields[fieldOffsets.opacity] = checkOpacity(`${functionName}: opacity`, options.opacity);
    this.#writeDirection(`${functionName}: light`, options.light, fieldOffsets.light);
    this.#writeCamera(`${functionName}: camera`, options.camera ?? {});
    this.#writeTransform(`${functionName}: transform`, options.transform);
  }

  #writeCamera(label: string, camera: Camera): void {
    checkOptionNames(label, camera, cameraNames);
    const { eye, target } = camera;
    this.#writeVector(`${label}.eye`, eye, fieldOffsets.eye);
    this.#writeVector(`${label}.target`, target, fieldOffsets.target);
    if (eye && target && areVectorsEqual(eye, target)) {
      throw new Error(
        `${label}.eye and target must differ, but both are ${Array.from(eye).join(", ")}`,
      );
    }
    this.#writeDirection(`${label}.up`, camera.up, fieldOffsets.up);
    const fields = this.#fields;
    fields[fieldOffsets.fovY] = checkPositiveBelow(`${label}.fovY`, camera.fovY, 180);
    fields[fieldOffsets.near] = checkPositiveBelow(`${label}.near`, camera.near, this.#limit);
    fields[fieldOffsets.projection] = checkChoice(
      `${label}.projection`,
      camera.projection ?? "perspective",
      projections,
    );
  }

  #writeTransform(label: string, matrix: ArrayLike<number> | undefined): void {
    this.#writeArray(label, matrix, fieldOffsets.transform, 16, "a column-major 4 × 4 matrix");
    if (!matrix) return;
    // The tolerance admits the rounding errors of a product or an inverse of affine matrices.
    const deviation =
      Math.abs(matrix[3]) + Math.abs(matrix[7]) + Math.abs(matrix[11]) + Math.abs(matrix[15] - 1);
    if (deviation > 1e-5) {
      const lastRow = [3, 7, 11, 15].map((index) => matrix[index]).join(", ");
      throw new Error(
        `${label} must be affine and column-major: elements 3, 7, 11 and 15 must be 0, 0, 0, 1, not ${lastRow}`,
      );
    }
  }

  #writeDirection(label: string, vector: ArrayLike<number> | undefined, offset: number): void {
    this.#writeVector(label, vector, offset);
    if (vector && areVectorsEqual(vector, [0, 0, 0]))
      throw new Error(`${label} must be a direction, not 0, 0, 0`);
  }

  #writeVector(label: string, vector: ArrayLike<number> | undefined, offset: number): void {
    this.#writeArray(label, vector, offset, 3, "x, y and z");
  }

  #writeArray(
    label: string,
    values: ArrayLike<number> | undefined,
    offset: number,
    length: number,
    content: string,
  ): void {
    this.#fields[offset] = Number.NaN;
    if (values === undefined) return;
    checkArray(label, values);
    if (values.length !== length)
      throwArgumentError(`${label}.length`, `${length}, for ${content}`, values.length);
    for (let i = 0; i < length; i++) {
      if (!isCoordinate(values[i], this.#limit))
        checkCoordinate(`${label}[${i}]`, values[i], this.#limit);
      this.#fields[offset + i] = values[i];
    }
  }
}
