// Renders the benchmark scenes in WebGL, with a minimal shader program for each scene.
import { cross, normalize, subtract } from "./scenes.mjs";

const formatVec3 = (vector) => `vec3(${vector.map((value) => value.toExponential(9))})`;

/**
 * Returns the world-to-clip matrix in column-major order. It negates y, so that WebGL's first row is
 * the top row, as in the engine, and the two sample patterns are not mirror images.
 */
function computeViewProjection({ eye, target, fovY, near, projection }, aspect) {
  const back = normalize(subtract(eye, target));
  const right = normalize(cross([0, 1, 0], back));
  const createRow = (axis, scale, translation = 0) => [
    ...axis.map((value) => value * scale),
    translation - scale * axis.reduce((sum, value, i) => sum + value * eye[i], 0),
  ];
  const isOrthographic = projection === "orthographic";
  const distance = Math.hypot(...subtract(eye, target));
  const focalLength = 1 / Math.tan((fovY * Math.PI) / 360) / (isOrthographic ? distance : 1);
  const depthRange = 4 * distance;
  const rows = [
    createRow(right, focalLength / aspect),
    createRow(cross(back, right), -focalLength),
    isOrthographic
      ? createRow(back, -2 / depthRange, -1 - (2 * near) / depthRange)
      : createRow(back, -1, -2 * near),
    isOrthographic ? [0, 0, 0, 1] : createRow(back, -1),
  ];
  return [0, 1, 2, 3].flatMap((column) => rows.map((values) => values[column]));
}

function createProgram(gl, meshData, { camera, light, shader, cull, opacity = 1 }) {
  const isLit = shader === "phong";
  const attributes = [
    ["positions", 3, true],
    ["normals", 3, isLit],
    ["uvs", 2, meshData.texture],
    ["colors", 3, meshData.colors],
  ].filter(([, , isUsed]) => isUsed);
  const varyings = attributes.filter(([name]) => isLit || name !== "positions");
  const formatLines = (list, formatLine) => list.map(formatLine).join("\n");
  const albedo = [meshData.colors && "v_colors", meshData.texture && "texture(image, v_uvs).rgb"];
  const lighting = `
    vec3 n = normalize(v_normals) ${cull === "back" ? "" : "* (gl_FrontFacing ? 1.0 : -1.0)"};
    vec3 light = ${formatVec3(normalize(light ?? [0, 0, 1]))};
    vec3 halfway = normalize(light + normalize(${formatVec3(camera.eye)} - v_positions));
    float nDotL = dot(n, light);
    float specular = nDotL > 0.0 ? pow(max(dot(n, halfway), 0.0), 32.0) : 0.0;
    color = color * (0.2 + 0.8 * max(nDotL, 0.0)) + 0.25 * specular;`;
  const sources = {
    [gl.VERTEX_SHADER]: `uniform mat4 viewProjection;
      ${formatLines(attributes, ([name, size]) => `in vec${size} ${name};`)}
      ${formatLines(varyings, ([name, size]) => `out vec${size} v_${name};`)}
      void main() {
        ${formatLines(varyings, ([name]) => `v_${name} = ${name};`)}
        gl_Position = viewProjection * vec4(positions, 1);
      }`,
    [gl.FRAGMENT_SHADER]: `precision highp float; uniform sampler2D image; out vec4 result;
      ${formatLines(varyings, ([name, size]) => `in vec${size} v_${name};`)}
      void main() {
        vec3 color = ${albedo.filter(Boolean).join(" * ") || "vec3(0.8)"};
        ${isLit ? lighting : ""}
        result = vec4(color, ${opacity.toFixed(6)});
      }`,
  };
  const program = gl.createProgram();
  for (const [type, source] of Object.entries(sources)) {
    const shaderObject = gl.createShader(type);
    gl.shaderSource(shaderObject, `#version 300 es\n${source}`);
    gl.compileShader(shaderObject);
    if (!gl.getShaderParameter(shaderObject, gl.COMPILE_STATUS))
      throw new Error(gl.getShaderInfoLog(shaderObject));
    gl.attachShader(program, shaderObject);
  }
  gl.linkProgram(program);
  for (const [name, size] of attributes) {
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ARRAY_BUFFER, Float32Array.from(meshData[name]), gl.STATIC_DRAW);
    gl.enableVertexAttribArray(gl.getAttribLocation(program, name));
    gl.vertexAttribPointer(gl.getAttribLocation(program, name), size, gl.FLOAT, false, 0, 0);
  }
  return program;
}

function uploadTexture(gl, { width, height, data }, filter) {
  gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
  gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, true);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, data);
  const magnification = filter === "nearest" ? gl.NEAREST : gl.LINEAR;
  const minification = filter === "trilinear" ? gl.LINEAR_MIPMAP_LINEAR : magnification;
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, magnification);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, minification);
  if (filter === "trilinear") gl.generateMipmap(gl.TEXTURE_2D);
}

/**
 * `draw` clears to black, draws, and waits for the readback. `readPixels` returns the pixels, top
 * row first.
 */
export function createWebglScene(width, height, { meshData, options, samples = 1 }) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const gl = canvas.getContext("webgl2", { antialias: samples > 1 });
  if (samples > 1 && gl.getParameter(gl.SAMPLES) !== samples)
    throw new Error(`WebGL has ${gl.getParameter(gl.SAMPLES)} samples, not ${samples}`);
  const program = createProgram(gl, meshData, options);
  gl.useProgram(program);
  const matrix = computeViewProjection(options.camera, width / height);
  gl.uniformMatrix4fv(gl.getUniformLocation(program, "viewProjection"), false, matrix);
  if (meshData.texture) uploadTexture(gl, meshData.texture, options.filter);
  if (meshData.indices) {
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, Uint32Array.from(meshData.indices), gl.STATIC_DRAW);
  }
  gl.enable(gl.DEPTH_TEST);
  if (options.cull !== "none") gl.enable(gl.CULL_FACE);
  gl.frontFace(gl.CW);
  gl.cullFace(options.cull === "front" ? gl.FRONT : gl.BACK);
  gl.clearColor(0, 0, 0, 1);
  // A translucent scene must list its triangles from back to front.
  if (options.opacity < 1) {
    gl.enable(gl.BLEND);
    gl.blendFuncSeparate(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA, gl.ZERO, gl.ONE);
    gl.depthMask(false);
  }

  const pixels = new Uint8Array(4 * width * height);
  return {
    draw() {
      gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
      if (meshData.indices)
        gl.drawElements(gl.TRIANGLES, meshData.indices.length, gl.UNSIGNED_INT, 0);
      else gl.drawArrays(gl.TRIANGLES, 0, meshData.positions.length / 3);
      gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    },
    readPixels: () => pixels.slice(),
  };
}
