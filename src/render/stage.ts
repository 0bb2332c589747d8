import { RADIANS } from '../base/angles.js';
import {
  Engine,
  Logger,
  type RenderTargetWrapper,
  Scene,
  SceneInstrumentation,
  TargetCamera,
  ThinTexture,
  TransformNode,
  Vector3,
} from './babylon.js';
import { FIELD_OF_VIEW } from './camera/lens.js';
import type { Frame } from './frame.js';
import { type DrawCall, Gpu, type Uniforms } from './gpu.js';
import type { Quality } from './quality.js';

/** The scene's origin keeps within half this many metres of the eye, where 32-bit floats resolve 0.06 mm. */
const ORIGIN_STEP = 1024;

/** The scene's rendering groups. Group 0 has the patches of shadow, so that none falls on its own object. */
export const GROUPS = { solid: 1, blended: 2 };

/** Our own draw calls, by their place among the scene's meshes. */
export interface Passes {
  readonly under: DrawCall[];
  /** Over the solid meshes and under the blended ones, since glass leaves no depth that would keep water behind it. */
  readonly water: DrawCall[];
  readonly over: DrawCall[];
}

/** A target's depths, for a shadow sampler. The target has new ones after a lost context, so do not keep this. */
export function depthsOf(target: RenderTargetWrapper): ThinTexture {
  const depths = new ThinTexture(target.depthStencilTexture);
  depths.wrapU = depths.wrapV = Engine.TEXTURE_CLAMP_ADDRESSMODE;
  depths.anisotropicFilteringLevel = 1;
  return depths;
}

/** Babylon's engine and scene, with a camera that matches the lens. */
export class Stage {
  readonly engine: Engine;
  readonly gl: WebGL2RenderingContext;
  readonly gpu: Gpu;
  readonly scene: Scene;
  /** Its children are placed in world metres. */
  readonly root: TransformNode;
  /** What the last frame drew. Captures are not counted. */
  counts = { drawCalls: 0, triangles: 0 };
  /** The frame that is being drawn, with the uniforms by which the scene's own materials light and haze it. */
  frame?: Frame;
  /** WebGL draws nothing while a shadow sampler lacks a texture of its kind, so this one is there until the real one is. */
  private readonly blankShadows?: RenderTargetWrapper;
  private readonly camera: TargetCamera;
  private readonly instrumentation: SceneInstrumentation;

  constructor(canvas: HTMLCanvasElement, { antialias, anisotropy, hasShadowMaps }: Quality) {
    Logger.LogLevels = Logger.WarningLogLevel;
    const options = {
      alpha: false,
      // Patches of shadow need it.
      stencil: !hasShadowMaps,
      preserveDrawingBuffer: true,
      useHighPrecisionMatrix: true,
    };
    this.engine = new Engine(canvas, antialias, {
      ...options,
      audioEngine: false,
      doNotHandleTouchAction: true,
    });
    const gl = canvas.getContext('webgl2');
    if (!gl) throw new Error('The view needs WebGL2, which this browser does not offer.');
    this.gl = gl;
    this.gpu = new Gpu(this.engine, anisotropy);
    this.scene = new Scene(this.engine);
    this.scene.useRightHandedSystem = true;
    this.scene.detachControl();
    for (const group of Object.values(GROUPS)) this.scene.setRenderingAutoClearDepthStencil(group, false);
    this.instrumentation = new SceneInstrumentation(this.scene);
    this.camera = new TargetCamera('camera', Vector3.Zero(), this.scene);
    this.camera.fov = FIELD_OF_VIEW;
    this.root = new TransformNode('world', this.scene);
    if (!hasShadowMaps) return;
    this.blankShadows = this.engine.createRenderTargetTexture({ width: 1, height: 1, layers: 1 }, {});
    this.blankShadows.createDepthStencilTexture(Engine.LESS, true);
  }

  private clearShadows(): void {
    this.gpu.globals = { hasShadows: false, shadowMap: this.blankShadows && depthsOf(this.blankShadows) };
  }

  /** Puts Babylon's camera where the frame's lens is. */
  private aim({ lens: { eye, viewpoint }, near, far }: Frame): void {
    const { camera, root } = this;
    const [x, z] = [eye.x, eye.z].map((value) => Math.round(value / ORIGIN_STEP) * ORIGIN_STEP);
    if (root.position.x !== -x || root.position.z !== -z) root.position.set(-x, 0, -z);
    camera.position.set(eye.x - x, eye.y, eye.z - z);
    camera.rotation.set(-viewpoint.pitch * RADIANS, -viewpoint.yaw * RADIANS, 0);
    [camera.minZ, camera.maxZ] = [near, far];
  }

  render(frame: Frame, { under, water, over }: Passes, landShade: Uniforms): void {
    const { engine, scene, gpu } = this;
    const [width, height] = [frame.lens.width, frame.lens.height].map((size) =>
      Math.max(1, Math.round(size * frame.pixelRatio)),
    );
    engine.setSize(width, height);
    this.aim(frame);
    this.clearShadows();
    this.frame = { ...frame, uniforms: { ...frame.uniforms, ...landShade } };
    const draw = (calls: DrawCall[]) => {
      gpu.draw(calls);
      scene.resetCachedMaterial();
    };
    // Babylon skips an empty group, and then the water goes last.
    const waiting = [...water];
    const observers = [
      scene.onBeforeDrawPhaseObservable.add(() => draw(under)),
      scene.onBeforeRenderingGroupObservable.add(
        ({ renderingGroupId }) => renderingGroupId === GROUPS.blended && draw(waiting.splice(0)),
      ),
      scene.onAfterDrawPhaseObservable.add(() => draw([...waiting, ...over])),
    ];
    gpu.beginFrame();
    engine.beginFrame();
    try {
      scene.render();
    } finally {
      for (const observer of observers) observer.remove();
      engine.endFrame();
    }
    const triangles = gpu.triangles + scene.getActiveIndices() / 3;
    this.counts = { drawCalls: this.instrumentation.drawCallsCounter.current, triangles };
  }

  /** Draws off screen, and gives the pixels top row first. */
  async capture(width: number, height: number, calls: DrawCall[]): Promise<ImageData> {
    const { engine } = this;
    const target = engine.createRenderTargetTexture({ width, height }, { generateDepthBuffer: true });
    engine.bindFramebuffer(target);
    engine.clear(null, false, true);
    this.clearShadows();
    this.gpu.draw(calls);
    const reading = engine.readPixels(0, 0, width, height);
    engine.unBindFramebuffer(target);
    target.dispose();
    const rows = new Uint8Array((await reading).buffer);
    const image = new ImageData(width, height);
    for (let row = 0; row < height; row++) {
      image.data.set(rows.subarray(4 * width * row, 4 * width * (row + 1)), 4 * width * (height - 1 - row));
    }
    return image;
  }

  dispose(): void {
    this.engine.dispose();
  }
}
