import type { MainModule, MeshHandle } from "#modules/engine.js";
import {
  checkArray,
  checkInteger,
  checkObject,
  throwArgumentError,
} from "../runtime/validation.js";

export type Vector = [x: number, y: number, z: number];

/** RGBA bytes, top row first, as in `ImageData`. */
export interface RgbaImage {
  width: number;
  height: number;
  data: Uint8ClampedArray | Uint8Array;
}

export interface MeshData {
  /** `x, y, z` for each vertex. */
  positions: ArrayLike<number>;
  /** Three vertex indices per triangle, counterclockwise. Default: the vertices in order. */
  indices?: ArrayLike<number>;
  /** `x, y, z` for each vertex. Default: smooth vertex normals. */
  normals?: ArrayLike<number>;
  /** `u, v` for each vertex. (0, 0) is the texture's bottom left corner. */
  uvs?: ArrayLike<number>;
  /** Red, green and blue for each vertex: from 0 to 1, or to 255 in an array of bytes. */
  colors?: ArrayLike<number>;
  texture?: RgbaImage;
}

/** Triangles with their materials, in the memory of the renderer that made them. */
export class Mesh {
  declare readonly triangleCount: number;
  declare readonly segmentCount: number;
  declare readonly pointCount: number;
  /** The total area of the triangles, in mesh coordinates. */
  declare readonly area: number;
  declare readonly bounds: { min: Vector; max: Vector };
  /** Warnings about data that was missing or skipped during loading. */
  declare readonly warnings: string[];
  /** The names of the image files that it uses. */
  declare readonly textures: string[];
  #instance: { module: MainModule; handle: MeshHandle } | undefined;

  /** @internal */
  constructor(functionName: string, module: MainModule, handle: MeshHandle) {
    const error = handle.getError();
    if (error) {
      handle.delete();
      throw new Error(`${functionName}: ${error}`);
    }
    Object.assign(this, handle.getSummary());
    this.#instance = { module, handle };
  }

  /** Frees the mesh's memory. */
  dispose(): void {
    this.#instance?.handle.delete();
    this.#instance = undefined;
  }

  /** @internal */
  static getHandle(functionName: string, mesh: Mesh, module: MainModule): MeshHandle {
    if (!(mesh instanceof Mesh))
      throwArgumentError(`${functionName}: mesh`, "from createMesh or loadModel", mesh);
    if (!mesh.#instance) throw new Error(`${functionName}: this mesh was disposed`);
    if (mesh.#instance.module !== module)
      throw new Error(`${functionName}: this mesh belongs to another renderer`);
    return mesh.#instance.handle;
  }
}

function checkElements(name: string, values: ArrayLike<number>, requireIntegers: boolean): void {
  checkArray(`createMesh: ${name}`, values);
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    if (typeof value === "number" && (!requireIntegers || value >>> 0 === value)) continue;
    throwArgumentError(
      `createMesh: ${name}[${i}]`,
      requireIntegers ? "a non-negative integer" : "a number",
      value,
    );
  }
}

function checkTexture(texture: RgbaImage, maxImageSize: number): void {
  checkObject("createMesh: texture", texture, "{ width, height, data }");
  const width = checkInteger("createMesh: texture.width", texture.width, 1, maxImageSize);
  const height = checkInteger("createMesh: texture.height", texture.height, 1, maxImageSize);
  checkArray("createMesh: texture.data", texture.data);
  if (texture.data.length !== 4 * width * height) {
    const expected = `${4 * width * height}, four bytes for each pixel`;
    throwArgumentError("createMesh: the length of texture.data", expected, texture.data.length);
  }
}

export function createMesh(module: MainModule, meshData: MeshData): Mesh {
  checkObject("createMesh: the argument", meshData, "an object with positions");
  const { positions } = meshData;
  checkElements("positions", positions, false);
  const validated: MeshData = { positions };
  for (const name of ["indices", "normals", "uvs", "colors"] as const) {
    const values = meshData[name];
    if (values == null) continue;
    checkElements(name, values, name === "indices");
    validated[name] = values;
  }
  if (validated.indices?.length === 0) return createMesh(module, { positions: [] });
  if (validated.colors instanceof Uint8Array || validated.colors instanceof Uint8ClampedArray) {
    validated.colors = Float32Array.from(validated.colors, (byte) => byte / 255);
  }
  if (meshData.texture != null) {
    checkTexture(meshData.texture, module.maxImageSize);
    validated.texture = meshData.texture;
  }
  return new Mesh("createMesh", module, module.createMesh(validated));
}
