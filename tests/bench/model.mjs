// Loads the OBJ file given by `--model` with three.js.

export async function fetchModelBytes() {
  return new Uint8Array(await (await fetch("/model.obj")).arrayBuffer());
}

/** Returns the position and normal of every vertex of every face in `group`. */
export function getFaceVertices(group) {
  const geometries = group.children.filter((child) => child.isMesh).map((mesh) => mesh.geometry);
  if (geometries.length === 0) throw new Error("three.js finds no triangle in the model");
  const concatAttribute = (name) => {
    const arrays = geometries.map((geometry) => geometry.attributes[name].array);
    const result = new Float32Array(arrays.reduce((sum, array) => sum + array.length, 0));
    arrays.reduce((offset, array) => {
      result.set(array, offset);
      return offset + array.length;
    }, 0);
    return result;
  };
  return { positions: concatAttribute("position"), normals: concatAttribute("normal") };
}

/** Returns the model as an indexed, untextured mesh, scaled to the knot's bounding sphere. */
export async function loadModelMeshData() {
  const { BufferAttribute, BufferGeometry } = await import("three");
  const { OBJLoader } = await import("three/addons/loaders/OBJLoader.js");
  const { mergeVertices } = await import("three/addons/utils/BufferGeometryUtils.js");
  const vertices = getFaceVertices(
    new OBJLoader().parse(new TextDecoder().decode(await fetchModelBytes())),
  );
  const geometry = new BufferGeometry()
    .setAttribute("position", new BufferAttribute(vertices.positions, 3))
    .setAttribute("normal", new BufferAttribute(vertices.normals, 3))
    .center();
  geometry.computeBoundingSphere();
  const scale = 3.3 / geometry.boundingSphere.radius;
  const { attributes, index } = mergeVertices(geometry.scale(scale, scale, scale));
  return {
    positions: attributes.position.array,
    normals: attributes.normal.array,
    indices: Uint32Array.from(index.array),
  };
}
