import type { Shader } from '../gpu.js';

/** The versions of a shader that its `#if`s select. Each is the same object every time, so it compiles once. */
export class Variants<Features extends Record<string, number | boolean>> {
  private readonly byDefines = new Map<string, Shader>();

  constructor(private readonly source: Shader) {}

  with(features: Features): Shader {
    let defines = '';
    for (const name in features) defines += `#define ${name} ${Number(features[name])}\n`;
    let shader = this.byDefines.get(defines);
    if (!shader) this.byDefines.set(defines, (shader = { ...this.source, defines }));
    return shader;
  }
}
