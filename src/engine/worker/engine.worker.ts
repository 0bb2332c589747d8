import { expose, transfer } from 'comlink';
import { Edit } from '../../doc/log/edit.js';
import type { Registry } from '../../doc/log/registry.js';
import { Engine } from '../engine.js';
import type { PackedEdits } from './client.js';

const unpackEdits = ({ bytes, ends }: PackedEdits, registry: Registry): Edit[] =>
  Array.from(ends, (end, index) => new Edit(bytes.subarray(index > 0 ? ends[index - 1] : 0, end), registry));

/** Hands large results over instead of copying them. */
class TransferringEngine extends Engine {
  override async sample(...args: Parameters<Engine['sample']>) {
    const samples = await super.sample(...args);
    const arrays = samples.flatMap(({ heights, paint, holes }) => [heights, paint, holes]);
    return transfer(
      samples,
      arrays.flatMap((array) => (array ? [array.buffer] : [])),
    );
  }

  override async snapshot() {
    const bytes = await super.snapshot();
    return bytes && transfer(bytes, [bytes.buffer]);
  }
}

const engine = new TransferringEngine((event) => postMessage({ event }));
addEventListener('message', ({ data }: MessageEvent<{ packed?: PackedEdits }>) => {
  if (!data.packed) return;
  engine.addEdits(unpackEdits(data.packed, engine.log.registry));
  // A failure of the replay reaches the page through its own calls.
  engine.warmUp().catch(() => undefined);
});
expose(engine);
