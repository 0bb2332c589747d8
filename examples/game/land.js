/** The loaded blocks, with their paint and the layers' textures. */
import { compile, createMesh, createTexture, decodePicture, download, lightOf } from './gl.js';
import { DEPTH_ONLY, LAND } from './shaders.js';

const NO_LAND = -1e6;
/** Every layer's pictures are brought to this size. */
const SIDE = 512;
const FLAT_NORMAL = new ImageData(Uint8ClampedArray.of(128, 128, 255, 255), 1, 1);

/** Cells split from north-west to south-east, as `heightAt` assumes. */
function trianglesOf(size, holes) {
  const indices = [];
  for (let z = 0; z < size; z++) {
    for (let x = 0, i = z * (size + 1); x < size; x++, i++)
      if (!holes?.[z * size + x]) indices.push(i, i + size + 1, i + size + 2, i, i + size + 2, i + 1);
  }
  return { indices };
}

export class Land {
  /** What the shaders need of the land. The water's reads the heights too. */
  uniforms = { gridCorner: [0, 0], mapStrength: 0 };
  /** The meshes of the blocks that have holes, by key. All others share `whole`. */
  holed = new Map();
  /** The path of the picture that each slot holds or waits for. */
  paths = new Map();

  constructor(gl, terrain) {
    Object.assign(this, { gl, terrain });
    this.programs = { color: compile(gl, ...LAND), depth: compile(gl, LAND[0], DEPTH_ONLY) };
    this.whole = createMesh(gl, trianglesOf(terrain.description.blockSize));
    this.uniforms.heights = createTexture(gl, 1, { MIN_FILTER: 'NEAREST', MAG_FILTER: 'NEAREST' });
    const once = { MIN_FILTER: 'LINEAR', WRAP_S: 'CLAMP_TO_EDGE', WRAP_T: 'CLAMP_TO_EDGE' };
    for (const [at, name] of ['paintLow', 'paintHigh', 'colorMap'].entries())
      this.uniforms[name] = createTexture(gl, 2 + at, once);
    const sharpness = gl.getExtension('EXT_texture_filter_anisotropic')?.TEXTURE_MAX_ANISOTROPY_EXT;
    for (const [at, name] of ['colors', 'normals', 'reliefs'].entries()) {
      this.uniforms[name] = createTexture(
        gl,
        5 + at,
        { MIN_FILTER: 'LINEAR_MIPMAP_LINEAR' },
        gl.TEXTURE_2D_ARRAY,
      );
      gl.texStorage3D(gl.TEXTURE_2D_ARRAY, Math.log2(SIDE) + 1, gl.RGBA8, SIDE, SIDE, 8);
      if (sharpness) gl.texParameterf(gl.TEXTURE_2D_ARRAY, sharpness, 4);
    }
  }

  /** Lays all the loaded blocks side by side in one grid, so that slopes and paint are smooth across their edges. */
  update({ loaded, dropped }) {
    const { gl, uniforms, holed } = this;
    const size = this.terrain.description.blockSize;
    for (const { key } of [...loaded, ...dropped]) {
      holed.get(key)?.free();
      holed.delete(key);
    }
    for (const { key, holes } of loaded) if (holes) holed.set(key, createMesh(gl, trianglesOf(size, holes)));

    const blocks = [...this.terrain.blocks.values()];
    if (blocks.length === 0) return;
    const [xs, zs] = [blocks.map(({ x }) => x * size), blocks.map(({ z }) => z * size)];
    const [west, north] = (uniforms.gridCorner = [Math.min(...xs), Math.min(...zs)]);
    const [width, height] = [Math.max(...xs) - west + size + 1, Math.max(...zs) - north + size + 1];
    const heights = new Float32Array(width * height).fill(NO_LAND);
    const [paintLow, paintHigh] = [new Uint32Array(heights.length), new Uint32Array(heights.length)];
    for (const [index, block] of blocks.entries()) {
      // A vertex's eight weights are two texels of four bytes.
      const paint = new Uint32Array(block.paint.buffer);
      for (let z = 0, from = 0; z <= size; z++) {
        for (
          let x = 0, to = (zs[index] - north + z) * width + xs[index] - west;
          x <= size;
          x++, from++, to++
        ) {
          heights[to] = block.heights[from];
          paintLow[to] = paint[2 * from];
          paintHigh[to] = paint[2 * from + 1];
        }
      }
    }
    uniforms.heights.bind();
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.R32F, width, height, 0, gl.RED, gl.FLOAT, heights);
    for (const [name, { buffer }] of Object.entries({ paintLow, paintHigh })) {
      uniforms[name].bind();
      gl.texImage2D(
        gl.TEXTURE_2D,
        0,
        gl.RGBA8,
        width,
        height,
        0,
        gl.RGBA,
        gl.UNSIGNED_BYTE,
        new Uint8Array(buffer),
      );
    }
  }

  /** Fetches the pictures that have changed. */
  async dress({ layers, colorMap }) {
    const { gl, uniforms } = this;
    uniforms.layers = layers.map(({ tint, size }) => [...lightOf(tint), size]);
    uniforms.mapRegion = colorMap?.region ?? [0, 0, 1, 1];
    if (!colorMap) uniforms.mapStrength = 0;
    const resize = { resizeWidth: SIDE, resizeHeight: SIDE, resizeQuality: 'high' };
    const slices = layers.flatMap(({ textures: { color, normal, height = color } }, layer) =>
      Object.entries({ colors: color, normals: normal, reliefs: height }).map(([name, path]) =>
        this.load(`${name} ${layer}`, path, resize, (picture) => {
          uniforms[name].bind();
          gl.texSubImage3D(
            gl.TEXTURE_2D_ARRAY,
            0,
            0,
            0,
            layer,
            SIDE,
            SIDE,
            1,
            gl.RGBA,
            gl.UNSIGNED_BYTE,
            picture,
          );
        }),
      ),
    );
    await Promise.allSettled(slices);
    for (const name of ['colors', 'normals', 'reliefs']) {
      uniforms[name].bind();
      gl.generateMipmap(gl.TEXTURE_2D_ARRAY);
    }
    if (colorMap) {
      await this.load('map', colorMap.file, {}, (picture) => {
        uniforms.colorMap.bind();
        gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, picture);
      });
    }
    uniforms.mapStrength = this.terrain.scenery.colorMap?.strength ?? 0;
    await Promise.all(slices);
  }

  /** Only normals can have no path. A picture that another has overtaken on its way is not stored. */
  async load(slot, path = '', options, store) {
    if (this.paths.get(slot) === path) return;
    this.paths.set(slot, path);
    const picture = await decodePicture(
      path ? await download(this.terrain.urlOf(path)) : FLAT_NORMAL,
      options,
    );
    if (this.paths.get(slot) === path) store(picture);
  }

  draw(pass, uniforms) {
    const size = this.terrain.description.blockSize;
    this.programs[pass](uniforms);
    for (const { key, x, z } of this.terrain.blocks.values()) {
      this.programs[pass]({ block: [x * size, z * size, size + 1] });
      (this.holed.get(key) ?? this.whole).draw();
    }
  }
}
