/** The engine's side of clips. They stay here, so that a drag sends only a few numbers between the threads. */
import { bytesToHex, randomBytes, utf8ToBytes } from '@noble/hashes/utils.js';
import { at, InputError } from '../../base/input-error.js';
import { type Asset, assetHash } from '../../doc/assets.js';
import { type Carrying, copyArea, moveArea, needsGround, type Taking } from '../../doc/kinds/areas.js';
import { NOBODY } from '../../doc/log/ids.js';
import { contentOf, contentToJson, type EditContent } from '../../doc/log/content.js';
import type { EditLog } from '../../doc/log/log.js';
import { Masking } from '../../doc/masking.js';
import { NO_MODEL } from '../../objects/zones/rows.js';
import { assetsAmong } from '../../objects/parameters.js';
import { type Cutting, encodeCutting, FULL_WEIGHT } from '../../terrain/clip/cutting.js';
import { stretchSlopingSkin } from '../../terrain/clip/skin.js';
import { UNITS_PER_METRE } from '../../terrain/space.js';
import type { EditJson } from '../../terrain/tool.js';
import { complete } from '../completion.js';
import type { ReplayScheduler } from '../scheduler.js';
import { ScriptSurroundings } from '../script-surroundings.js';
import { runSliced } from '../slices.js';
import type { Planner } from '../steps.js';
import { capture, withCurvesApart } from './capture.js';
import type { Clip } from './clip.js';
import { landingOfClip } from './landing.js';
import type { Rehearsed } from './protocol.js';
import { Rehearsal } from './rehearsal.js';
import { groundOf, strokeOf } from './stroke.js';
import { clipFromText, clipToText, type Pasted } from './text.js';

export class ClipService {
  /** By the made-up hash under which each clip's ground is among the engine's assets. */
  private readonly held = new Map<string, Pasted>();

  constructor(
    private readonly log: EditLog,
    private readonly assets: Map<string, Uint8Array>,
    private readonly running: () => { readonly main: ReplayScheduler; readonly planner: Planner },
  ) {}

  /** `fields` are an area and its `carry`, as a script writes them. */
  async holdArea(fields: object) {
    const { main } = this.running();
    await main.settled();
    return this.hold({
      clip: capture(this.log, main.published, this.takingOf(fields)),
      textures: [],
      assets: [],
      notes: [],
    });
  }

  holdText(text: string) {
    return this.hold(clipFromText(text, this.log));
  }

  release(handle: string): void {
    this.held.delete(handle);
    this.assets.delete(handle);
  }

  /** Where a held clip would land, and the edit that previews its ground there. */
  preview(handle: string, isMove: boolean, placement: object) {
    const { clip } = this.heldAs(handle);
    const { kind, values } = contentOf(isMove ? moveArea : copyArea, placement, clip.cell);
    const landing = landingOfClip(clip, values, this.running().main.published);
    const placed = { ...values, lift: landing.lift, sit: false, ground: groundOf(clip, handle) };
    const masked = new Masking(this.log, NOBODY).next({ kind, values: placed });
    return { ...landing, edit: contentToJson(masked, clip.cell) };
  }

  /** The models that it needs must be among the engine's assets. */
  async textOf(fields: object): Promise<string> {
    return this.rehearsing(async (rehearsal) => {
      const clip = await this.take(rehearsal, this.takingOf(fields));
      const repeated = [...clip.things, ...clip.curves].map(
        ({ edit, details }) => ({ ...edit, ...details }).model,
      );
      const named = [...clip.objects.map(({ model }) => model), ...(repeated as (string | undefined)[])];
      const models = assetsAmong([...new Set(named)].filter((model) => model !== NO_MODEL)).map((hash) => {
        const bytes = this.assets.get(hash);
        if (!bytes) throw new InputError('A model in the area has not arrived yet. Try again when it has.');
        return bytes;
      });
      return clipToText(clip, rehearsal.log, models, this.assets);
    });
  }

  /** How far an area stands above the skin over its rim, in metres, with `margin` times its size left flat around it. */
  async reliefOf(fields: object, margin: number) {
    const { main } = this.running();
    await main.settled();
    const { ground } = capture(this.log, main.published, { ...this.takingOf(fields), carry: ['heights'] });
    const { weights, heights = weights, columns: width } = ground;
    const isAtSide = (index: number) =>
      index < width || index >= weights.length - width || index % width === 0 || (index + 1) % width === 0;
    const isRim = (index: number) =>
      weights[index] > 0 &&
      (isAtSide(index) || [-1, 1, -width, width].some((step) => weights[index + step] === 0));
    const skin = Float64Array.from(heights, (height, index) => (isRim(index) ? height : NaN));
    if (skin.every(Number.isNaN)) throw new InputError('The area is too small to hold any ground.');
    stretchSlopingSkin(skin, width);
    const [east, south] = [width, ground.rows].map((count) => Math.ceil(count * margin));
    const [columns, rows] = [width + 2 * east, ground.rows + 2 * south];
    const metres = new Float32Array(columns * rows);
    weights.forEach((weight, index) => {
      const to = (south + Math.floor(index / width)) * columns + east + (index % width);
      metres[to] = ((heights[index] - skin[index]) * weight) / FULL_WEIGHT / UNITS_PER_METRE;
    });
    return { columns, rows, metres };
  }

  /**
   * Fills in all that a script's lines leave to the world. `places` name the lines in messages, and `seed` is unique to
   * this call. With `pasted`, a line lays that held clip instead of taking an area.
   */
  async rehearse(
    edits: readonly EditJson[],
    places: readonly string[],
    seed: string,
    pasted?: string,
  ): Promise<Rehearsed> {
    const { cell } = this.log.requireCreation();
    const parse = (edit: EditJson) => this.log.registry.parse(edit, cell);
    const held = pasted === undefined ? undefined : this.heldAs(pasted);
    const assets: Asset[] = [...(held?.assets ?? [])];
    const store = (cutting: Cutting) => {
      const bytes = encodeCutting(cutting);
      const hash = assetHash(bytes);
      assets.push({ hash, bytes });
      if (!this.assets.has(hash)) this.assets.set(hash, bytes);
      return hash;
    };
    return this.rehearsing(async (rehearsal) => {
      const { log } = rehearsal;
      const { published } = rehearsal.terrain;
      const contents = edits.map(parse);
      const lines: Rehearsed['lines'][number][] = [];
      const add = (stroke: readonly EditContent[]) =>
        lines.push({
          edits: stroke.map((content) => contentToJson(content, cell)),
          firstId: rehearsal.add(stroke),
        });

      while (lines.length < contents.length) {
        const first = lines.length;
        const request = contents[first];
        if (needsGround(request)) {
          const place = `${places[first]}: ${request.kind.name}`;
          const clip = held?.clip ?? (await this.take(rehearsal, request.values as Carrying, place));
          const ownSeed = assetHash(utf8ToBytes(`${seed} ${first}`)).slice(0, 16);
          const stroke = at(place, () =>
            [
              ...strokeOf(clip, request, { log, published, seed: ownSeed, store }),
              ...(held?.textures ?? []),
            ].map(parse),
          );
          add(rehearsal.prepared(stroke, () => places[first]));
        } else {
          const end = contents.findIndex((content, index) => index > first && needsGround(content));
          const plain = rehearsal.prepared(
            contents.slice(first, end < 0 ? undefined : end),
            (index) => places[first + index],
          );
          const count = plain.findLastIndex(({ kind, values }) => kind.completion?.(values)) + 1;
          const looksAround = plain.some(({ kind, values }) => kind.needsSurroundings?.(values));
          const around = looksAround ? new ScriptSurroundings(log, published) : undefined;
          const result = await runSliced(complete(plain.slice(0, count), published, around));
          if ('problem' in result) throw new InputError(`${places[first + result.index]}: ${result.problem}`);
          for (const content of [...result.contents, ...plain.slice(count)]) add([content]);
        }
        if (lines.length < contents.length) await rehearsal.settle();
      }
      return { lines, replica: rehearsal.replica, assets };
    });
  }

  private takingOf(fields: object): Taking {
    return contentOf(copyArea, fields, this.log.requireCreation().cell).values;
  }

  private take({ log, terrain }: Rehearsal, taking: Taking, place?: string): Promise<Clip> {
    const take = () => capture(log, terrain.published, taking);
    return withCurvesApart(place ? at(place, take) : take(), log, terrain, taking);
  }

  private async rehearsing<T>(work: (rehearsal: Rehearsal) => Promise<T>): Promise<T> {
    const { main, planner } = this.running();
    await main.verified();
    const rehearsal = await main.whenIdle(() => new Rehearsal(this.log, planner, main));
    try {
      await rehearsal.settle();
      return await work(rehearsal);
    } finally {
      rehearsal.close();
    }
  }

  private hold(pasted: Pasted) {
    const { cell, pivot, area, ground, objects, things, curves } = pasted.clip;
    const handle = bytesToHex(randomBytes(32));
    this.held.set(handle, pasted);
    this.assets.set(handle, encodeCutting(ground));
    const middle = { x: pivot.x * cell, z: pivot.z * cell };
    return { handle, middle, area, objects, things: [...things, ...curves], notes: pasted.notes };
  }

  private heldAs(handle: string): Pasted {
    const held = this.held.get(handle);
    if (!held) throw new InputError('The area is no longer held.');
    return held;
  }
}
