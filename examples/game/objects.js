/** Forests, placed objects and the game's own gems. All the copies of a model's part are one draw call. */
import { compile, createBuffer, createTexture, download, lightOf } from './gl.js';
import { readGlb } from './glb.js';
import { DEPTH_ONLY, OBJECTS } from './shaders.js';

const { FLOAT, TRIANGLES, UNSIGNED_BYTE } = WebGL2RenderingContext;
const WHITE = new ImageData(Uint8ClampedArray.of(255, 255, 255, 255), 1, 1);
/** The numbers in a copy's position, rotation, scale and tint. */
const COPY_SIZES = [3, 4, 3, 3];
const COPY_BYTES = 4 * 13;

const GEM_CORNERS = Float32Array.of(0, 1, 0, 1, 0, 0, 0, 0, 1, -1, 0, 0, 0, 0, -1, 0, -1, 0);
const GEM_FACES = [1, 2, 3, 4].flatMap((corner) => [
  0,
  corner,
  (corner % 4) + 1,
  5,
  corner,
  (corner % 4) + 1,
]);
const GEM = {
  mode: TRIANGLES,
  attributes: [{ bytes: GEM_CORNERS, size: 3, componentType: FLOAT }],
  indices: { bytes: Uint8Array.from(GEM_FACES), count: GEM_FACES.length, componentType: UNSIGNED_BYTE },
  matrix: new DOMMatrix().toFloat32Array(),
  factor: [1, 1, 1, 1],
  cutoff: 0,
};

class Model {
  parts = [];
  count = 0;

  constructor(gl) {
    Object.assign(this, { gl, copies: gl.createBuffer() });
  }

  add(part) {
    const { gl } = this;
    const vertexArray = gl.createVertexArray();
    gl.bindVertexArray(vertexArray);
    if (part.indices) createBuffer(gl, gl.ELEMENT_ARRAY_BUFFER, part.indices.bytes);
    for (const [location, accessor] of part.attributes.entries()) {
      if (!accessor) continue;
      const { bytes, size, componentType, normalized, byteStride = 0, byteOffset = 0 } = accessor;
      createBuffer(gl, gl.ARRAY_BUFFER, bytes);
      gl.enableVertexAttribArray(location);
      gl.vertexAttribPointer(location, size, componentType, normalized, byteStride, byteOffset);
    }
    gl.bindBuffer(gl.ARRAY_BUFFER, this.copies);
    let offset = 0;
    for (const [at, size] of COPY_SIZES.entries()) {
      gl.enableVertexAttribArray(3 + at);
      gl.vertexAttribPointer(3 + at, size, gl.FLOAT, false, COPY_BYTES, offset);
      gl.vertexAttribDivisor(3 + at, 1);
      offset += 4 * size;
    }
    const picture = createTexture(gl, 8, { MIN_FILTER: part.sampler?.minFilter ?? 'LINEAR_MIPMAP_LINEAR' });
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, part.picture ?? WHITE);
    gl.generateMipmap(gl.TEXTURE_2D);
    this.parts.push({ ...part, picture, vertexArray });
  }

  place(objects) {
    const { gl } = this;
    const numbers = objects.flatMap(({ position, rotation = [0, 0, 0, 1], scale, color }) =>
      [position, rotation, scale, lightOf(color)].flat(),
    );
    gl.bindBuffer(gl.ARRAY_BUFFER, this.copies);
    gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(numbers), gl.DYNAMIC_DRAW);
    this.count = objects.length;
  }

  draw(program) {
    const { gl, count } = this;
    for (const part of count > 0 ? this.parts : []) {
      const { mode, indices, attributes } = part;
      program(part);
      gl.bindVertexArray(part.vertexArray);
      if (indices)
        gl.drawElementsInstanced(mode, indices.count, indices.componentType, indices.byteOffset ?? 0, count);
      else gl.drawArraysInstanced(mode, 0, attributes[0].count, count);
    }
  }
}

export class Objects {
  /** By the path of their file. */
  models = new Map();

  constructor(gl, terrain) {
    Object.assign(this, { gl, terrain, gems: new Model(gl) });
    this.programs = { color: compile(gl, ...OBJECTS), depth: compile(gl, OBJECTS[0], DEPTH_ONLY) };
    this.gems.add(GEM);
    // The vertex colour of a part that has none.
    gl.vertexAttrib3f(2, 1, 1, 1);
  }

  /** Places the objects of the loaded blocks, and fetches the models that are new among them. */
  update() {
    const { terrain, models } = this;
    const objects = [...terrain.blocks.values()].flatMap((block) => block.objects ?? []);
    const byFile = Map.groupBy(objects, ({ model }) => terrain.scenery.models[model].file);
    const loads = [...byFile.keys()].filter((file) => !models.has(file)).map((file) => this.load(file));
    for (const [file, model] of models) model.place(byFile.get(file) ?? []);
    return Promise.all(loads);
  }

  async load(file) {
    const model = new Model(this.gl);
    this.models.set(file, model);
    for (const part of await readGlb(await download(this.terrain.urlOf(file)))) model.add(part);
  }

  draw(pass, uniforms) {
    this.programs[pass](uniforms);
    for (const model of [this.gems, ...this.models.values()]) model.draw(this.programs[pass]);
  }
}
