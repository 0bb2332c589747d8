/**
 * Draws plain arrays through Babylon's engine. The buffer or texture for an array is made when it is first drawn,
 * refilled when its version changes and dropped when it lies unused, so a lost context costs only the uploads.
 */
import { Buffer, type DataBuffer, type Effect, Engine, ThinTexture, VertexBuffer } from './babylon.js';
import { TextureArray } from './textures/texture-array.js';

export interface Shader {
  readonly vertex: string;
  readonly fragment: string;
  readonly defines?: string;
}

export interface Attribute {
  readonly data: Float32Array | Uint8Array;
  /** Values a vertex. */
  readonly size: number;
  readonly version?: number;
}

export interface GpuPicture {
  readonly width: number;
  readonly height: number;
  /** One, two or four bytes a texel. */
  readonly data: ArrayBufferView;
  readonly filter: 'nearest' | 'linear' | 'mipmap';
  readonly repeats?: boolean;
  readonly version?: number;
}

/** A texture array of square RGBA pictures that tile. A slice is uploaded whenever its entry is another array. */
export interface GpuPictures {
  readonly side: number;
  readonly slices: (Uint8Array | undefined)[];
}

/** For a sampler that has nothing to show. */
export const BLANK: GpuPicture = { width: 1, height: 1, data: new Uint8Array(4), filter: 'nearest' };

export type Uniforms = Record<
  string,
  number | boolean | readonly number[] | GpuPicture | GpuPictures | ThinTexture | undefined
>;

export interface DrawState {
  readonly depth: 'write' | 'test' | 'ignore';
  readonly blends?: boolean;
  readonly culls?: boolean;
}

/** One draw call. Calls that share a shader, a state or an object of shared uniforms set it only once. */
export interface DrawCall {
  readonly shader: Shader;
  readonly state: DrawState;
  readonly shared?: Uniforms;
  readonly uniforms: Uniforms;
  readonly attributes: Record<string, Attribute>;
  /** Without indices, every three vertices make a triangle. */
  readonly indices?: Uint16Array;
  /** Draws it this many times. The shader tells them apart by `gl_InstanceID`. */
  readonly instances?: number;
}

interface Program {
  readonly effect: Effect;
  /** Of its uniforms, by name. */
  readonly types: Map<string, string>;
}

interface Resource<T> {
  readonly value: T;
  readonly bytes: number;
  readonly dispose: () => void;
  version?: number;
  lastFrame: number;
}

const SPARE_BYTES = 8 << 20;
/** Small buffers cost the driver far more than their bytes. */
const costOf = ({ bytes }: Resource<unknown>): number => Math.max(bytes, 1 << 16);
const FILTERS = {
  nearest: Engine.TEXTURE_NEAREST_SAMPLINGMODE,
  linear: Engine.TEXTURE_BILINEAR_SAMPLINGMODE,
  mipmap: Engine.TEXTURE_TRILINEAR_SAMPLINGMODE,
};
const FORMATS: Record<number, number> = {
  1: Engine.TEXTUREFORMAT_R,
  2: Engine.TEXTUREFORMAT_RG,
  4: Engine.TEXTUREFORMAT_RGBA,
};

/** The type of each attribute or uniform that a shader declares; an array's type ends in `[`. */
export function declarations(
  { vertex, fragment }: Shader,
  kind: 'attribute' | 'uniform',
): Map<string, string> {
  const matches = `${vertex}${fragment}`.matchAll(new RegExp(`^\\s*${kind} (\\w+) (\\w+)(\\[?)`, 'gm'));
  return new Map([...matches].map(([, type, name, bracket]) => [name, type + bracket]));
}

export class Gpu {
  uploadedBytes = 0;
  /** Since the frame began. */
  triangles = 0;
  /** Uniforms that every draw call gets. */
  globals: Uniforms = {};
  private readonly programs = new Map<Shader, Program>();
  private readonly resources = new Map<object, Resource<unknown>>();
  private frame = 0;

  constructor(
    readonly engine: Engine,
    private readonly anisotropy: number,
  ) {
    engine.onContextLostObservable.add(() => this.release(0, Infinity));
  }

  get memoryBytes(): number {
    return [...this.resources.values()].reduce((sum, { bytes }) => sum + bytes, 0);
  }

  /** Whether all the calls' shaders have compiled; asking starts that. Throws if one does not compile. */
  canDraw(calls: readonly DrawCall[]): boolean {
    const effects = [...new Set(calls.map(({ shader }) => this.programOf(shader).effect))];
    const error = effects.map((effect) => effect.getCompilationError()).find(Boolean);
    if (error) throw new Error(`A shader did not compile: ${error}`);
    return effects.every((effect) => effect.isReady());
  }

  /** Brings the calls' buffers and textures up to date. It unbinds textures, so `draw` does it before the first call. */
  upload(calls: readonly Pick<DrawCall, 'attributes' | 'shared' | 'uniforms'>[]): void {
    for (const { attributes } of calls) for (const name in attributes) this.bufferOf(name, attributes[name]);
    for (const uniforms of new Set(calls.flatMap(({ shared, uniforms }) => [shared, uniforms]))) {
      for (const name in uniforms) {
        const value = uniforms[name];
        if (typeof value === 'object' && 'data' in value) this.textureOf(value);
        if (typeof value === 'object' && 'slices' in value) this.textureArrayOf(value);
      }
    }
  }

  /** Leaves the state that Babylon's own materials expect. */
  draw(calls: readonly DrawCall[]): void {
    this.upload(calls);
    let last: DrawCall | undefined;
    for (const call of calls) {
      const program = this.programOf(call.shader);
      if (call.state !== last?.state) this.setState(call.state);
      if (call.shader !== last?.shader || call.shared !== last.shared) {
        this.engine.enableEffect(program.effect);
        this.setUniforms(program, this.globals);
        this.setUniforms(program, call.shared ?? {});
      }
      this.setUniforms(program, call.uniforms);
      this.submit(program, call);
      last = call;
    }
    this.setState({ depth: 'write' });
  }

  beginFrame(): void {
    this.release(SPARE_BYTES, this.frame++);
    this.triangles = 0;
  }

  private setState({ depth, blends = false, culls = false }: DrawState): void {
    const { engine } = this;
    engine.setState(culls, 0, false, false, true);
    engine.setAlphaMode(blends ? Engine.ALPHA_COMBINE : Engine.ALPHA_DISABLE, true);
    engine.setDepthBuffer(depth !== 'ignore');
    engine.setDepthWrite(depth === 'write');
  }

  /** Skips those that the shader does not use. */
  setUniforms({ effect, types }: Program, uniforms: Uniforms): void {
    for (const name in uniforms) {
      const [value, type] = [uniforms[name], types.get(name)];
      if (value === undefined || !type || !effect.getUniform(name)) continue;
      const numbers = value as number[];
      if (value instanceof ThinTexture) effect.setTexture(name, value);
      else if (type === 'sampler2D') effect.setTexture(name, this.textureOf(value as GpuPicture));
      else if (type === 'sampler2DArray') effect.setTexture(name, this.textureArrayOf(value as GpuPictures));
      else if (type === 'float') effect.setFloat(name, Number(value));
      else if (type === 'int' || type === 'bool') effect.setInt(name, Number(value));
      else if (type === 'vec2') effect.setFloat2(name, numbers[0], numbers[1]);
      else if (type === 'vec3') effect.setFloat3(name, numbers[0], numbers[1], numbers[2]);
      else if (type === 'vec4') effect.setFloat4(name, numbers[0], numbers[1], numbers[2], numbers[3]);
      else if (type === 'mat4') effect.setMatrices(name, numbers);
      else if (numbers.length > 0) effect[type === 'vec3[' ? 'setArray3' : 'setArray4'](name, numbers);
    }
  }

  private submit({ effect }: Program, { attributes, indices, instances }: DrawCall): void {
    const { engine } = this;
    const buffers: Record<string, VertexBuffer> = {};
    for (const name in attributes) buffers[name] = this.bufferOf(name, attributes[name]);
    engine.bindBuffers(buffers, indices ? this.indexBufferOf(indices) : null, effect);
    const [{ data, size }] = Object.values(attributes);
    const count = indices?.length ?? data.length / size;
    engine[indices ? 'drawElementsType' : 'drawArraysType'](0, 0, count, instances);
    this.triangles += (count / 3) * (instances ?? 1);
  }

  /** Of the resources unused since `frame`, keeps the most recent `spareBytes`. */
  private release(spareBytes: number, frame: number): void {
    let idle = 0;
    for (const resource of this.resources.values()) if (resource.lastFrame < frame) idle += costOf(resource);
    if (idle <= spareBytes) return;
    const unused = [...this.resources].filter(([, { lastFrame }]) => lastFrame < frame);
    let kept = 0;
    for (const [key, resource] of unused.sort((a, b) => b[1].lastFrame - a[1].lastFrame)) {
      kept += costOf(resource);
      if (kept <= spareBytes) continue;
      resource.dispose();
      this.resources.delete(key);
    }
  }

  private programOf(shader: Shader): Program {
    let program = this.programs.get(shader);
    if (!program) {
      const types = declarations(shader, 'uniform');
      const effect = this.engine.createEffect(
        { vertexSource: shader.vertex, fragmentSource: shader.fragment },
        [...declarations(shader, 'attribute').keys()],
        [...types.keys()],
        [...types.keys()].filter((name) => types.get(name)?.startsWith('sampler')),
        shader.defines,
      );
      this.programs.set(shader, (program = { effect, types }));
    }
    return program;
  }

  private resourceOf<T>(
    data: ArrayBufferView,
    version: number | undefined,
    create: () => Pick<Resource<T>, 'value' | 'dispose'>,
    refill?: (value: T) => void,
  ): T {
    let resource = this.resources.get(data) as Resource<T> | undefined;
    if (!resource || resource.version !== version) this.uploadedBytes += data.byteLength;
    if (!resource) {
      this.resources.set(data, (resource = { ...create(), bytes: data.byteLength, version, lastFrame: 0 }));
    } else if (resource.version !== version) {
      refill?.(resource.value);
      resource.version = version;
    }
    resource.lastFrame = this.frame;
    return resource.value;
  }

  private bufferOf(name: string, { data, size, version }: Attribute): VertexBuffer {
    const create = () => {
      const buffer = new Buffer(this.engine, data, version !== undefined);
      const type = data instanceof Uint8Array ? VertexBuffer.UNSIGNED_BYTE : VertexBuffer.FLOAT;
      const value = new VertexBuffer(this.engine, buffer, name, { size, stride: size, type });
      return { value, dispose: () => buffer.dispose() };
    };
    return this.resourceOf(data, version, create, (buffer) => buffer.update(data));
  }

  private indexBufferOf(indices: Uint16Array): DataBuffer {
    return this.resourceOf(indices, undefined, () => {
      const value = this.engine.createIndexBuffer(indices);
      // The engine has no public way to free an index buffer, but a `Buffer` frees the one that it wraps.
      return { value, dispose: () => new Buffer(this.engine, value, false).dispose() };
    });
  }

  private textureArrayOf(pictures: GpuPictures): ThinTexture {
    let resource = this.resources.get(pictures) as Resource<TextureArray> | undefined;
    if (!resource) {
      const value = new TextureArray(this.engine, pictures.side, pictures.slices.length, this.anisotropy);
      resource = { value, dispose: () => value.texture.dispose(), bytes: value.bytes, lastFrame: 0 };
      this.resources.set(pictures, resource);
    }
    resource.lastFrame = this.frame;
    this.uploadedBytes += resource.value.fill(pictures.slices);
    return resource.value.texture;
  }

  private textureOf({ width, height, data, filter, repeats, version }: GpuPicture): ThinTexture {
    const { engine } = this;
    const format = FORMATS[data.byteLength / (width * height)];
    const bytes = () => new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
    const create = () => {
      const hasMipmaps = filter === 'mipmap';
      const value = new ThinTexture(
        engine.createRawTexture(bytes(), width, height, format, hasMipmaps, false, FILTERS[filter]),
      );
      value.wrapU = value.wrapV = repeats
        ? Engine.TEXTURE_WRAP_ADDRESSMODE
        : Engine.TEXTURE_CLAMP_ADDRESSMODE;
      value.anisotropicFilteringLevel = repeats ? this.anisotropy : 1;
      return { value, dispose: () => value.dispose() };
    };
    return this.resourceOf(data, version, create, (texture) =>
      engine.updateRawTexture(texture.getInternalTexture(), bytes(), format, false),
    );
  }
}
