/** The objects' shadows, as Babylon's cascaded shadow maps. `shaders/light.ts` reads them. This loads on demand. */
import { BoundingInfo } from '@babylonjs/core/Culling/boundingInfo.js';
import { DirectionalLight } from '@babylonjs/core/Lights/directionalLight.js';
import { CascadedShadowGenerator } from '@babylonjs/core/Lights/Shadows/cascadedShadowGenerator.js';
import type { RenderTargetTexture } from '@babylonjs/core/Materials/Textures/renderTargetTexture.js';
import { Vector3 } from '../babylon.js';
import type { Frame } from '../frame.js';
import type { Uniforms } from '../gpu.js';
import { CASCADES, SHADOW_SIDE } from '../shaders/light.js';
import { depthsOf } from '../stage.js';
import type { TerrainView } from '../view.js';
import { CasterMeshes, type Casters } from './casters.js';

const MAX_DRAW_CALLS = 30;
/** The first cascade starts no nearer than this many metres. */
const LEAST_START = 4;
/** Shadows reach this many metres past what the camera circles, and this many times its distance. */
const REACH = { metres: 300, distances: 2.2 };
/** Far larger than any world. Babylon would otherwise cut each cascade short at the casters' bounds. */
const EVERYWHERE = 1e9;

/** A cascade that changes size makes its shadows crawl, so sizes change only in steps. */
const stepped = (metres: number): number => 1.25 ** Math.ceil(Math.log(metres) / Math.log(1.25));

export class ShadowMaps {
  private readonly light: DirectionalLight;
  private readonly generator: CascadedShadowGenerator;
  private readonly map: RenderTargetTexture;
  private readonly meshes: CasterMeshes;
  /** What the maps were last drawn for, besides the casters. */
  private drawnFor = '';

  constructor(private readonly view: TerrainView) {
    this.light = new DirectionalLight('sun', Vector3.Down(), view.scene);
    this.light.shadowEnabled = false;
    const generator = (this.generator = new CascadedShadowGenerator(SHADOW_SIDE, this.light));
    generator.numCascades = CASCADES;
    generator.stabilizeCascades = true;
    generator.lambda = 1;
    generator.bias = 0.0004;
    generator.freezeShadowCastersBoundingInfo = true;
    const corner = Vector3.One().scale(EVERYWHERE);
    generator.shadowCastersBoundingInfo = new BoundingInfo(corner.negate(), corner);
    this.map = generator.getShadowMap()!;
    this.map.refreshRate = 0;
    this.meshes = new CasterMeshes(view, Math.floor(MAX_DRAW_CALLS / CASCADES));
    view.contextChanged.on(() => (this.drawnFor = ''));
    // The maps have been drawn by then, and the ground has not.
    const share = () => this.light.shadowEnabled && (view.stage.gpu.globals = this.uniforms());
    view.scene.onBeforeDrawPhaseObservable.add(share, undefined, true);
  }

  /** False while the maps wait for a shader. Babylon then asks to draw them again. */
  get isReady(): boolean {
    return !this.light.shadowEnabled || this.map.currentRefreshId !== -1;
  }

  /** How far from the eye shadows are drawn, in metres. */
  reachOf({ lens: { viewpoint }, clearance, far }: Frame): number {
    const height = Number.isFinite(clearance) ? clearance : 0;
    return Math.min(far, stepped(REACH.metres + REACH.distances * Math.max(viewpoint.distance, height)));
  }

  /** Has the maps drawn again in this frame, if the casters or the sun have changed. */
  prepare(frame: Frame, casters: readonly Casters[], areCastersNew: boolean): void {
    const { light, generator, map } = this;
    const { near, far, clearance, lens } = frame;
    const { x, y, z } = this.view.environment.sunDirection;
    const start = stepped(Math.max(LEAST_START, 0.7 * Math.min(lens.viewpoint.distance, clearance)));
    const reach = this.reachOf(frame);
    const wanted = [x, y, z, start, reach].join();
    if (!areCastersNew && wanted === this.drawnFor) return;
    this.drawnFor = wanted;
    map.renderList = this.meshes.show(casters);
    light.shadowEnabled = map.renderList.length > 0;
    light.direction.set(-x, -y, -z);
    generator.shadowMaxZ = far;
    generator.setMinMaxDistance((start - near) / (far - near), (reach - near) / (far - near));
    generator.splitFrustum();
    map.resetRefreshCounter();
  }

  private uniforms(): Uniforms {
    const eye = this.view.scene.activeCamera!.position;
    const rows = Array.from({ length: 3 * CASCADES }, (_, index) => {
      const { m } = this.generator.getCascadeTransformMatrix(Math.floor(index / 3))!;
      const [x, y, z, shift] = [0, 4, 8, 12].map((column) => m[column + (index % 3)]);
      return [x, y, z, shift + x * eye.x + y * eye.y + z * eye.z];
    });
    return {
      hasShadows: true,
      shadowMap: depthsOf(this.map.renderTarget!),
      toShadow: rows.flat(),
      shadowTexels: rows
        .filter((_, index) => index % 3 === 0)
        .map(([x, y, z]) => 2 / SHADOW_SIDE / Math.hypot(x, y, z)),
    };
  }
}
