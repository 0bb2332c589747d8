/** Puts a frame together from the land, its water and the editor's marks, for the screen or for a picture. */
import { Signal } from '../base/signal.js';
import type { Camera } from './camera/camera.js';
import { Lens } from './camera/lens.js';
import type { Environment } from './environment.js';
import { pause } from './frame-loop.js';
import { type Frame, frameOf } from './frame.js';
import { coarsen } from './ground/selection.js';
import type { GroundCover, Landscape } from './landscape.js';
import { Lines } from './marks/lines.js';
import { RecentEdits } from './marks/recent-edits.js';
import { Sketches } from './marks/sketches.js';
import { Slots } from './marks/slots.js';
import { SurfaceMarks } from './marks/surface-marks.js';
import type { Quality } from './quality.js';
import type { Passes, Stage } from './stage.js';

/** What a composer needs of the view. */
interface ComposedView {
  readonly canvas: HTMLCanvasElement;
  readonly camera: Camera;
  readonly lens: Lens;
  readonly environment: Environment;
  readonly quality: Quality;
  readonly stage: Stage;
  requestFrame(): void;
}

interface LandPasses extends Pick<Passes, 'under' | 'water'> {
  readonly scale: number;
  readonly frame: Frame;
}

export class Composer {
  readonly drawn = new Signal();
  readonly marks: SurfaceMarks;
  readonly slots: Slots;
  readonly lines: Lines;
  readonly sketches: Sketches;
  cover?: GroundCover;
  hidesMarks = false;
  /** Until this is set, a frame reuses the land's draw calls from the one before. */
  hasLandChanged = true;
  isContextLost = false;
  private isDisposed = false;
  private landPasses?: LandPasses;

  constructor(
    private readonly view: ComposedView,
    private readonly landscape: Landscape,
  ) {
    const { streamer } = landscape.main;
    const redraw = () => view.requestFrame();
    this.marks = new SurfaceMarks(new RecentEdits(redraw, view.quality.fadeSteps));
    this.slots = new Slots(streamer, view.environment);
    this.lines = new Lines(streamer);
    this.sketches = new Sketches(streamer, redraw);
  }

  /** Has each land choose its patches, and place its shadows, for the present viewpoint. */
  updateLands(scale = 1): void {
    const { view } = this;
    for (const { streamer, shade } of this.landscape.lands) {
      streamer.update(view.lens, coarsen(view.quality, 1 / scale));
      shade.follow(view.camera.viewpoint);
      if (streamer.isEasing) view.requestFrame();
    }
  }

  /** Draws at a share of the full resolution. False if it cannot yet. */
  draw(scale: number): boolean {
    const { stage } = this.view;
    const marks = this.hidesMarks ? undefined : this.marks;
    if (this.hasLandChanged || this.landPasses?.scale !== scale) {
      this.hasLandChanged = false;
      this.landPasses = this.landPassesAt(scale, marks);
    }
    const { frame, under, water } = this.landPasses;
    const over = marks
      ? [this.slots, this.sketches, this.lines].flatMap((each) => each.drawCalls(frame))
      : [];
    if (this.isContextLost || !stage.gpu.canDraw([...under, ...water, ...over])) return false;
    stage.render(frame, { under, water, over }, this.landscape.shadeFrom(frame.lens.eye));
    stage.gpu.upload(this.landscape.staged);
    this.drawn.emit();
    return true;
  }

  async picture(): Promise<Blob> {
    while (!this.isGone && !this.drawBare()) await pause();
    const picture = this.isGone
      ? null
      : await new Promise<Blob | null>((resolve) => this.view.canvas.toBlob(resolve));
    if (!picture) throw new Error('The view cannot draw a picture now.');
    return picture;
  }

  async thumbnail(width: number, height: number): Promise<Blob> {
    const { camera, stage } = this.view;
    const frame = this.frameThrough(new Lens(camera.viewpoint, width, height), 1);
    const calls = [...this.landscape.drawCalls(frame), ...this.landscape.waterCalls(frame)];
    while (!this.isGone && !stage.gpu.canDraw(calls)) await pause();
    if (this.isGone) throw new Error('The view cannot draw a thumbnail now.');
    const image = await stage.capture(width, height, calls);
    const canvas = new OffscreenCanvas(width, height);
    canvas.getContext('2d', { willReadFrequently: true })?.putImageData(image, 0, 0);
    return canvas.convertToBlob({ type: 'image/jpeg', quality: 0.85 });
  }

  dispose(): void {
    this.isDisposed = true;
    this.marks.recentEdits.dispose();
  }

  private get isGone(): boolean {
    return this.isContextLost || this.isDisposed;
  }

  /** One frame without marks. The next has them again. */
  private drawBare(): boolean {
    const { hidesMarks } = this;
    this.hidesMarks = this.hasLandChanged = true;
    const isDrawn = this.draw(1);
    this.hidesMarks = hidesMarks;
    this.view.requestFrame();
    return isDrawn;
  }

  private frameThrough(lens: Lens, pixelRatio: number): Frame {
    const { streamer, water } = this.landscape.main;
    const clearance = lens.eye.y - (streamer.heightAt(lens.eye.x, lens.eye.z) ?? -Infinity);
    return water.light(frameOf(lens, pixelRatio, this.view.environment, streamer.box, clearance));
  }

  private landPassesAt(scale: number, marks: SurfaceMarks | undefined): LandPasses {
    const { view, landscape } = this;
    this.updateLands(scale);
    const pixelRatio = scale * Math.min(devicePixelRatio, view.quality.maxPixelRatio);
    const frame = this.frameThrough(view.lens, pixelRatio);
    const under = landscape.drawCalls(frame, marks, this.cover);
    return { scale, frame, under, water: landscape.waterCalls(frame, marks) };
  }
}
