/** The 3D view of a terrain source. Positions are world metres, and pixels are CSS pixels from the canvas's top left. */
import { RADIANS } from '../base/angles.js';
import { mix } from '../base/interpolation.js';
import { Signal } from '../base/signal.js';
import type { Point3, Ray } from '../base/vectors.js';
import type { Texturing } from '../terrain/paint/texturing.js';
import type { TerrainSource } from '../terrain/source.js';
import type { Block, Bounds } from '../terrain/space.js';
import type { Scene, TransformNode } from './babylon.js';
import { Camera, openingViewpoint, viewpointOver } from './camera/camera.js';
import { CameraControls } from './camera/controls.js';
import { Lens, type ScreenPoint, type Viewpoint } from './camera/lens.js';
import { Composer } from './composer.js';
import { Environment, type EnvironmentSettings } from './environment.js';
import { FrameLoop, pause } from './frame-loop.js';
import { hitLevel } from './geometry.js';
import type { PatchStreamer } from './ground/patch-streamer.js';
import { type GroundCover, Landscape } from './landscape.js';
import type { Line } from './marks/lines.js';
import type { Drape, Tint } from './marks/recent-edits.js';
import type { Sketch } from './marks/sketches.js';
import type { MapLines, Ring } from './marks/surface-marks.js';
import { QUALITIES, type Quality, ResolutionGovernor, suitableQuality } from './quality.js';
import { Stage } from './stage.js';
import type { ColorMap, LayerLook } from './textures/layer-look.js';
import { TextureMaker } from './textures/texture-maker.js';
import type { WaterLayer } from './water/water-layer.js';

export { hasWebGL2 } from './quality.js';
export type { ColorMap, Drape, LayerLook, Line, MapLines, Ring, ScreenPoint, Tint, Viewpoint };

export interface ViewOptions {
  /** `auto` suits the device, and lowers the resolution of a moving picture that cannot keep up. */
  readonly quality?: 'auto' | Quality['name'];
}

export class TerrainView {
  readonly camera: Camera;
  readonly controls: CameraControls;
  readonly environment = new Environment();
  /** Before each frame, with the seconds since the one before. */
  readonly beforeFrame = new Signal<number>();
  readonly drawn: Signal;
  readonly contextChanged = new Signal<'lost' | 'restored'>();
  readonly quality: Quality;
  readonly streamer: PatchStreamer;
  readonly water: WaterLayer;
  readonly stage: Stage;
  private readonly textureMaker: TextureMaker;
  private readonly landscape: Landscape;
  private readonly loop: FrameLoop;
  private readonly composer: Composer;
  private readonly lifetime = new AbortController();
  private size = { width: 1, height: 1 };
  private cachedLens?: Lens;
  /** The viewpoint that the view chose itself. Once anything else moves the camera, it chooses no more. */
  private opening: Viewpoint;
  private hasFramed = false;
  private isCoverLoading = false;

  constructor(
    readonly canvas: HTMLCanvasElement,
    source?: TerrainSource,
    { quality = 'auto' }: ViewOptions = {},
  ) {
    this.quality = quality === 'auto' ? suitableQuality() : QUALITIES[quality];
    this.stage = new Stage(canvas, this.quality);
    this.textureMaker = new TextureMaker(this.quality.builtInSide);
    this.landscape = new Landscape(this.environment, this.textureMaker, this.quality);
    this.streamer = this.landscape.main.streamer;
    this.water = this.landscape.main.water;
    this.composer = new Composer(this, this.landscape);
    this.drawn = this.composer.drawn;
    const target = {
      advance: (seconds: number) => this.advance(seconds),
      draw: (scale: number) => this.composer.draw(scale),
    };
    const governor = quality === 'auto' ? new ResolutionGovernor(this.quality.name === 'low') : undefined;
    this.loop = new FrameLoop(this.stage.gl, target, governor);
    this.camera = new Camera({
      heightAt: (x, z) => this.heightAt(x, z),
      prefersReducedMotion: () => matchMedia('(prefers-reduced-motion: reduce)').matches,
    });
    this.opening = this.camera.viewpoint;
    this.controls = new CameraControls(canvas, this, this.lifetime.signal);
    this.watch();
    this.setSource(source);
  }

  get scene(): Scene {
    return this.stage.scene;
  }

  /** The parent for meshes that are placed in world metres. It holds the scene's floating origin. */
  get root(): TransformNode {
    return this.stage.root;
  }

  get lens(): Lens {
    if (this.cachedLens?.viewpoint !== this.camera.viewpoint) {
      this.cachedLens = new Lens(this.camera.viewpoint, this.size.width, this.size.height);
    }
    return this.cachedLens;
  }

  setSource(source: TerrainSource | undefined): void {
    this.streamer.source = source;
    this.composer.updateLands();
    this.requestFrame();
  }

  /** Shows another source left of `split`, a share of the width. */
  setComparison(source: TerrainSource | undefined, split = 0.5): void {
    this.landscape.other.streamer.source = source;
    this.landscape.split = split;
    this.requestFrame();
  }

  setEnvironment(fields: Partial<EnvironmentSettings>): void {
    this.environment.update(fields);
  }

  /** One look for each of the eight layers. */
  setLayerLooks(looks: readonly LayerLook[]): void {
    this.landscape.layers.setLooks(looks);
  }

  get texturing(): Texturing {
    return this.landscape.texturing;
  }

  /** Which layers cover the ground where nobody has painted. */
  setTexturing(texturing: Texturing): void {
    this.landscape.texturing = texturing;
    this.requestFrame();
  }

  /** Takes a promise, so that the code for it loads only where it is needed. */
  setGroundCover(loading: Promise<GroundCover>): void {
    this.isCoverLoading = true;
    void loading
      .then((cover) => (this.composer.cover = cover))
      .finally(() => {
        this.isCoverLoading = false;
        this.requestFrame();
      });
  }

  setColorMap(colorMap: ColorMap | undefined): void {
    this.landscape.layers.colorMap = colorMap;
    this.requestFrame();
  }

  requestFrame(): void {
    this.composer.hasLandChanged = true;
    this.loop.request();
  }

  /** A cheaper frame, for a change of only the lines or the scene's meshes. */
  requestFrameOverLand(): void {
    this.loop.request();
  }

  /** Resolves once all the terrain announced so far is on the screen, and nothing moves. */
  async settled(): Promise<void> {
    const isLoaded = () =>
      !this.isCoverLoading &&
      this.composer.cover?.isSettled !== false &&
      this.landscape.lands.every(
        ({ streamer, shade, water }) => streamer.isSettled && shade.isSettled && water.isSettled,
      );
    // A hidden page gets no frames, so there the data has to do.
    const isDrawn = () => document.hidden || this.composer.isContextLost || this.loop.isIdle;
    while (!(isLoaded() && this.landscape.hasTextures && isDrawn()) && !this.lifetime.signal.aborted) {
      await pause();
    }
  }

  rayAt(x: number, y: number): Ray {
    return this.lens.rayAt(x, y);
  }

  /** The drawn ground under a pixel, with its slope in degrees. */
  pick(x: number, y: number, { coversHoles = false } = {}): (Point3 & { slope: number }) | undefined {
    const hit = this.streamer.raycast(this.rayAt(x, y), coversHoles);
    if (!hit || hit.fromBelow) return undefined;
    return { x: hit.x, y: hit.y, z: hit.z, slope: Math.acos(hit.normal.y) / RADIANS };
  }

  /** Until the result is called, `pick` meets the ground as it is now, so that a stroke does not chase its own work. */
  holdGround(): () => void {
    return this.streamer.hold();
  }

  pickLevel(x: number, y: number, height: number): Point3 | undefined {
    return hitLevel(this.rayAt(x, y), height);
  }

  pickSlot(x: number, y: number): Block | undefined {
    return this.composer.slots.pick(this.rayAt(x, y));
  }

  /** The drawn ground, which is coarser far from the camera. */
  heightAt(x: number, z: number): number | undefined {
    return this.streamer.heightAt(x, z);
  }

  project(point: Point3): ScreenPoint {
    return this.lens.project(point);
  }

  /** Flies until a rectangle on the ground, a box, or all the land fills the view. */
  frame(bounds?: Bounds & { readonly minY?: number; readonly maxY?: number }): void {
    const height =
      bounds && this.heightAt(mix(bounds.minX, bounds.maxX, 0.5), mix(bounds.minZ, bounds.maxZ, 0.5));
    const box = bounds ? { minY: height ?? 0, maxY: height ?? 0, ...bounds } : this.streamer.box;
    const { yaw, pitch } = this.camera.viewpoint;
    if (box)
      this.camera.flyTo(viewpointOver(box, this.size.width / this.size.height, yaw, Math.max(pitch, 30)));
  }

  setRing(id: string, ring: Ring | undefined): void {
    this.setMark(this.composer.marks.rings, id, ring);
  }

  /** Call it when the sources' lakes, rivers or sea have changed. */
  refreshWater(): void {
    for (const { water } of this.landscape.lands) water.refresh();
  }

  hideWater(isHidden: WaterLayer['isHidden']): void {
    for (const { water } of [this.landscape.main, this.landscape.other]) water.isHidden = isHidden;
    this.requestFrame();
  }

  setLine(id: string, line: Line | undefined): void {
    if (!line?.coarse) return this.setMark(this.composer.lines.byId, id, line);
    this.composer.lines.byId.set(id, line);
    this.requestFrameOverLand();
  }

  /** Replaces all the zones and paths. */
  setSketches(sketches: readonly Sketch[]): void {
    if (sketches.length + this.composer.sketches.shown.length > 0) this.requestFrame();
    this.composer.sketches.shown = sketches;
  }

  setDrape(id: string, drape: Drape | undefined): void {
    this.composer.marks.setDrape(id, drape);
    this.requestFrame();
  }

  setGuides(guides: Partial<MapLines>): void {
    this.composer.marks.guides = { ...this.composer.marks.guides, ...guides };
    this.requestFrame();
  }

  /** Tints the ground under some dabs for a few seconds. */
  tintEdit(tint: Tint): void {
    this.composer.marks.recentEdits.add(tint);
  }

  showSlots(isShown: boolean): void {
    if (isShown !== this.composer.slots.isShown) this.requestFrame();
    this.composer.slots.isShown = isShown;
  }

  /** Marks blocks that would be added. They need not touch the land. */
  highlightSlots(blocks: readonly Block[]): void {
    if (blocks.join() !== this.composer.slots.highlighted.join()) this.requestFrame();
    this.composer.slots.highlighted = blocks;
  }

  /** Whether only the world is drawn, with none of the editor's marks. */
  get isPresenting(): boolean {
    return this.composer.hidesMarks;
  }

  set isPresenting(isPresenting: boolean) {
    this.composer.hidesMarks = isPresenting;
    this.requestFrame();
  }

  /** A PNG of the view at its full resolution, without marks. */
  picture(): Promise<Blob> {
    return this.composer.picture();
  }

  /** A JPEG of the land from the present viewpoint, without marks. */
  thumbnail(width = 320, height = 200): Promise<Blob> {
    return this.composer.thumbnail(width, height);
  }

  statistics() {
    const { stage, loop, landscape } = this;
    const grounds = landscape.lands.map(({ streamer }) => streamer);
    const held = grounds.flatMap((streamer) => streamer.held());
    return {
      frames: loop.frames,
      frameMs: loop.frameMs,
      scriptMs: loop.scriptMs,
      ...stage.counts,
      patches: held.length,
      patchesBuilt: grounds.reduce((sum, { patchesBuilt }) => sum + patchesBuilt, 0),
      uploadedBytes: stage.gpu.uploadedBytes,
      memoryBytes: held.reduce((sum, { byteLength }) => sum + byteLength, stage.gpu.memoryBytes),
      quality: this.quality.name,
      movingScale: loop.movingScale,
    };
  }

  dispose(): void {
    this.lifetime.abort();
    this.loop.dispose();
    for (const { streamer } of this.landscape.lands) streamer.source = undefined;
    this.composer.dispose();
    this.textureMaker.dispose();
    this.stage.dispose();
  }

  private watch(): void {
    const redraw = () => this.requestFrame();
    const { main, other } = this.landscape;
    const signals = [main, other].flatMap(({ streamer, shade, water }) => [
      streamer.loaded,
      shade.changed,
      water.changed,
    ]);
    for (const signal of [
      ...signals,
      this.environment.changed,
      this.textureMaker.patternsArrived,
      this.landscape.layers.changed,
    ])
      signal.on(redraw);
    this.streamer.invalidated.on(({ layout }) => layout && redraw());
    this.streamer.loaded.on(() => this.frameFirstLand());
    this.camera.moved.on(redraw);

    const observer = new ResizeObserver(() => this.measure());
    observer.observe(this.canvas);
    this.lifetime.signal.addEventListener('abort', () => observer.disconnect());
    this.measure();

    const { engine } = this.stage;
    const announce = (state: 'lost' | 'restored') => () => {
      this.composer.isContextLost = state === 'lost';
      this.contextChanged.emit(state);
      redraw();
    };
    engine.onContextLostObservable.add(announce('lost'));
    engine.onContextRestoredObservable.add(announce('restored'));
  }

  private measure(): void {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    if (width * height === 0 || (width === this.size.width && height === this.size.height)) return;
    this.size = { width, height };
    this.cachedLens = undefined;
    this.requestFrame();
  }

  /** Frames the first land, and again if later edits, such as an import on its way to a joiner, leave it out of sight. */
  private frameFirstLand(): void {
    const { viewpoint, position, isFlying } = this.camera;
    const box = viewpoint === this.opening && !isFlying && this.streamer.box;
    if (!box) return;
    const isBuried = position.y < (this.heightAt(position.x, position.z) ?? box.minY);
    if (this.hasFramed && !isBuried && this.lens.maySee(box)) return;
    const { sea, seaLevel } = this.environment.settings;
    this.measure();
    this.camera.viewpoint = openingViewpoint(
      box,
      this.size.width / this.size.height,
      sea ? seaLevel : undefined,
    );
    [this.opening, this.hasFramed] = [this.camera.viewpoint, true];
    this.composer.updateLands();
  }

  private setMark<T>(marks: Map<string, T>, id: string, mark: T | undefined): void {
    if (JSON.stringify(mark) === JSON.stringify(marks.get(id))) return;
    if (mark) marks.set(id, structuredClone(mark));
    else marks.delete(id);
    this.requestFrame();
  }

  private advance(seconds: number): void {
    this.controls.keys.advance();
    this.camera.advance(seconds);
    for (const { streamer } of this.landscape.lands) streamer.advance(seconds);
    this.beforeFrame.emit(seconds);
  }
}
