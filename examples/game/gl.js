/** The little that the game needs on top of WebGL2. */

/** Red, green and blue of `#rrggbb` as amounts of light, with the editor's gamma of 2. */
export const lightOf = (color, strength = 1) =>
  [1, 3, 5].map((at) => strength * (parseInt(color.slice(at, at + 2), 16) / 255) ** 2);

export async function download(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} answered ${response.status}.`);
  return response.blob();
}

export const decodePicture = (blob, options) =>
  createImageBitmap(blob, { premultiplyAlpha: 'none', colorSpaceConversion: 'none', ...options });

/** Returns the function that switches to the program, and sets those of its uniforms that it is given. */
export function compile(gl, vertex, fragment) {
  const program = gl.createProgram();
  for (const [type, source] of [
    [gl.VERTEX_SHADER, vertex],
    [gl.FRAGMENT_SHADER, fragment],
  ]) {
    const shader = gl.createShader(type);
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) throw new Error(gl.getShaderInfoLog(shader));
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(gl.getProgramInfoLog(program));
  const sizes = { [gl.FLOAT]: 1, [gl.FLOAT_VEC2]: 2, [gl.FLOAT_VEC3]: 3, [gl.FLOAT_VEC4]: 4 };
  const uniforms = Array.from({ length: gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS) }, (_, index) => {
    const { name, type } = gl.getActiveUniform(program, index);
    return { name: name.replace('[0]', ''), type, location: gl.getUniformLocation(program, name) };
  });
  return (values) => {
    gl.useProgram(program);
    for (const { name, type, location } of uniforms.filter(({ name }) => name in values)) {
      const value = values[name];
      if (type === gl.FLOAT_MAT4) gl.uniformMatrix4fv(location, false, value);
      else if (type in sizes) gl[`uniform${sizes[type]}fv`](location, [value].flat(2));
      else bindSampler(gl, location, value);
    }
  };
}

function bindSampler(gl, location, { unit, target, handle }) {
  gl.activeTexture(gl.TEXTURE0 + unit);
  gl.bindTexture(target, handle);
  gl.uniform1i(location, unit);
}

/** A texture that is drawn from `unit`. Calls that fill it go between `bind()` and the next texture's. */
export function createTexture(gl, unit, parameters, target = gl.TEXTURE_2D) {
  const handle = gl.createTexture();
  const bind = () => {
    gl.activeTexture(gl.TEXTURE0 + unit);
    gl.bindTexture(target, handle);
  };
  bind();
  for (const [name, value] of Object.entries(parameters))
    gl.texParameteri(target, gl[`TEXTURE_${name}`], gl[value] ?? value);
  return { unit, target, handle, bind };
}

export function createBuffer(gl, target, data) {
  const buffer = gl.createBuffer();
  gl.bindBuffer(target, buffer);
  gl.bufferData(target, data, gl.STATIC_DRAW);
  return buffer;
}

/** Triangles with positions alone, or with none where the shader makes its own. */
export function createMesh(gl, { positions, indices }) {
  const vertexArray = gl.createVertexArray();
  gl.bindVertexArray(vertexArray);
  const buffers = [createBuffer(gl, gl.ELEMENT_ARRAY_BUFFER, new Uint32Array(indices))];
  if (positions) {
    buffers.push(createBuffer(gl, gl.ARRAY_BUFFER, new Float32Array(positions)));
    gl.enableVertexAttribArray(0);
    gl.vertexAttribPointer(0, 3, gl.FLOAT, false, 0, 0);
  }
  return {
    draw() {
      gl.bindVertexArray(vertexArray);
      gl.drawElements(gl.TRIANGLES, indices.length, gl.UNSIGNED_INT, 0);
    },
    free() {
      gl.deleteVertexArray(vertexArray);
      for (const buffer of buffers) gl.deleteBuffer(buffer);
    },
  };
}
