import { fromBase64 } from '../../base/base64.js';
// `npm run build` writes this module from the sources in ./assembly.
import { KERNELS_BASE64, type Kernels } from './compiled.js';

const WASM_PAGE_BYTES = 65_536;
/** Room for the kernels' own tables. */
const STATIC_BYTES = 1024 * 1024;
/** Each growth sets off a garbage collection, while memory that is never touched costs nothing. */
const GROWTH_BYTES = 128 * 1024 * 1024;
/** Enough for a small world, and too little to set one off. */
const FIRST_GROWTH_BYTES = 15 * 1024 * 1024;
const SCRATCH_BYTES = 4 * 1024 * 1024;

let compiled: WebAssembly.Module | undefined;

/** The kernels and the memory that they work in. Any allocation may grow it, which empties earlier views. */
export class KernelRuntime {
  readonly kernels: Kernels;
  /** All of the memory. */
  words: Int32Array;
  private readonly memory = new WebAssembly.Memory({ initial: STATIC_BYTES / WASM_PAGE_BYTES });
  private top = STATIC_BYTES;
  private scratchStart = 0;
  private scratchSize = 0;
  private scratchUsed = 0;

  constructor() {
    compiled ??= new WebAssembly.Module(fromBase64(KERNELS_BASE64));
    const { exports } = new WebAssembly.Instance(compiled, { env: { memory: this.memory } });
    this.kernels = exports as unknown as Kernels;
    this.words = new Int32Array(this.memory.buffer);
  }

  get bytesInUse(): number {
    return this.top;
  }

  /** The address of `bytes` zeroed bytes that are never given back. */
  allocate(bytes: number): number {
    const address = this.top;
    const missing = address + bytes - this.words.byteLength;
    if (missing > 0) {
      const least = this.words.byteLength > STATIC_BYTES ? GROWTH_BYTES : FIRST_GROWTH_BYTES;
      this.memory.grow(Math.ceil(Math.max(missing, least) / WASM_PAGE_BYTES));
      this.words = new Int32Array(this.memory.buffer);
    }
    this.top += aligned(bytes);
    return address;
  }

  /** The address of `bytes` bytes of any content, valid until the enclosing `withScratch` ends. */
  scratch(bytes: number): number {
    if (this.scratchUsed + bytes > this.scratchSize) {
      // What is in use stays in the old area; the same offsets in the new one are free once that work ends.
      const size = aligned(Math.max(SCRATCH_BYTES, 1.5 * (this.scratchUsed + bytes)));
      this.scratchStart = this.allocate(size);
      this.scratchSize = size;
    }
    const address = this.scratchStart + this.scratchUsed;
    this.scratchUsed += aligned(bytes);
    return address;
  }

  withScratch<T>(work: () => T): T {
    const used = this.scratchUsed;
    try {
      return work();
    } finally {
      this.scratchUsed = used;
    }
  }

  ints(address: number, count: number): Int32Array {
    return new Int32Array(this.words.buffer, address, count);
  }

  floats(address: number, count: number): Float32Array {
    return new Float32Array(this.words.buffer, address, count);
  }

  doubles(address: number, count: number): Float64Array {
    return new Float64Array(this.words.buffer, address, count);
  }
}

const aligned = (bytes: number): number => Math.ceil(bytes / 64) * 64;
