/** Draws the game with plain WebGL2: the sun's shadows, then the sky, the land, the objects and the water. */
import { compile, createMesh, createTexture, lightOf } from './gl.js';
import { Land } from './land.js';
import { Objects } from './objects.js';
import { SKY, WATER } from './shaders.js';

/** The amount of light that a mood's `lightStrength` of 1 gives. */
const MIDDAY_LIGHT = 1.55;
const SHADOW_SIDE = 2048;
const SQUARE = { positions: [-1, 0, -1, 1, 0, -1, -1, 0, 1, 1, 0, 1], indices: [0, 2, 3, 0, 3, 1] };
const MOOD_COLORS = ['ambientColor', 'bounceColor', 'skyColor', 'horizonColor', 'fogColor'];

function sunDirection({ sun }) {
  const [azimuth, elevation] = [sun.azimuth, sun.elevation].map((degrees) => (degrees * Math.PI) / 180);
  return [
    Math.sin(azimuth) * Math.cos(elevation),
    Math.sin(elevation),
    -Math.cos(azimuth) * Math.cos(elevation),
  ];
}

const uniformsOf = (mood) => ({
  ...mood,
  ...Object.fromEntries(MOOD_COLORS.map((name) => [name, lightOf(mood[name])])),
  lightColor: lightOf(mood.lightColor, MIDDAY_LIGHT * mood.lightStrength),
});

export class Scene {
  /** What is drawn for each `mesh` of the lakes and rivers. */
  waters = new Map();

  constructor(canvas, terrain, sight) {
    const gl = canvas.getContext('webgl2', { alpha: false });
    if (!gl) throw new Error('This game needs WebGL2.');
    Object.assign(this, {
      gl,
      terrain,
      sight,
      land: new Land(gl, terrain),
      objects: new Objects(gl, terrain),
    });
    this.programs = { sky: compile(gl, ...SKY), water: compile(gl, ...WATER) };
    this.sea = createMesh(gl, SQUARE);
    this.shadows = createTexture(gl, 0, { MIN_FILTER: 'LINEAR', COMPARE_MODE: 'COMPARE_REF_TO_TEXTURE' });
    gl.texStorage2D(gl.TEXTURE_2D, 1, gl.DEPTH_COMPONENT24, SHADOW_SIDE, SHADOW_SIDE);
    this.shadowTarget = gl.createFramebuffer();
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.shadowTarget);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.TEXTURE_2D, this.shadows.handle, 0);
    gl.enable(gl.DEPTH_TEST);
    gl.depthFunc(gl.LEQUAL);
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA);
  }

  /** Takes a change of the terrain at once, and settles when the pictures and models that it needs are here too. */
  update(change) {
    const { scenery } = this.terrain;
    const isNew = scenery !== this.scenery;
    this.scenery = scenery;
    const meshes = scenery.water.map(({ mesh }) => mesh);
    for (const [mesh, drawn] of this.waters) if (!meshes.includes(mesh)) drawn.free();
    this.waters = new Map(meshes.map((mesh) => [mesh, this.waters.get(mesh) ?? createMesh(this.gl, mesh)]));
    this.land.update(change);
    return Promise.all([isNew && this.land.dress(scenery), this.objects.update()]);
  }

  draw({ player, pickups }) {
    const { gl, sight, land, objects } = this;
    const { description } = this.terrain;
    const { width, height } = Object.assign(gl.canvas, {
      width: gl.canvas.clientWidth,
      height: gl.canvas.clientHeight,
    });
    objects.gems.place([
      { position: [player.x, player.y + 0.9, player.z], scale: [0.5, 0.9, 0.5], color: '#e64033' },
      ...pickups.map(({ position: [x, y, z] }) => ({
        position: [x, y + 1.4, z],
        scale: [0.8, 0.9, 0.8],
        color: '#ffd926',
      })),
    ]);
    const camera = this.cameraBehind(player);
    // The shadows cover what lies ahead. Their box moves in long steps, since each step makes their edges flicker.
    const middle = camera.eye.map(
      (at, axis) => 16 * Math.round((at + 0.2 * sight * camera.ahead[axis]) / 16),
    );
    const uniforms = {
      ...uniformsOf(this.scenery.mood),
      ...land.uniforms,
      ...camera,
      sight,
      cell: description.cell,
      aspect: width / height,
      sun: sunDirection(description),
      shadowBox: [...middle, 0.35 * sight],
      shadows: this.shadows,
      isSun: 0,
    };

    this.begin(this.shadowTarget, SHADOW_SIDE, SHADOW_SIDE);
    for (const part of [land, objects]) part.draw('depth', { ...uniforms, isSun: 1 });
    this.begin(null, width, height);
    this.programs.sky(uniforms);
    gl.bindVertexArray(null);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
    for (const part of [land, objects]) part.draw('color', uniforms);
    this.programs.water({ ...uniforms, offset: [0, 0, 0], scale: [1, 1, 1], reach: sight });
    for (const water of this.scenery.water) this.drawWater(this.waters.get(water.mesh), water);
    if (!description.sea) return;
    const reach = 20 * sight;
    this.programs.water({
      offset: [player.x, description.seaLevel, player.z],
      scale: [reach, 1, reach],
      reach,
    });
    this.drawWater(this.sea, this.scenery.waterLook);
  }

  begin(target, width, height) {
    this.gl.bindFramebuffer(this.gl.FRAMEBUFFER, target);
    this.gl.viewport(0, 0, width, height);
    this.gl.clear(this.gl.DEPTH_BUFFER_BIT);
  }

  drawWater(mesh, { color, clarity, glow }) {
    this.programs.water({ waterColor: lightOf(color), clarity, glow });
    mesh.draw();
  }

  cameraBehind({ x, y, z, heading }) {
    const [eyeX, eyeZ] = [x - 12 * Math.sin(heading), z + 12 * Math.cos(heading)];
    const eye = [eyeX, Math.max(y + 6, (this.terrain.heightAt(eyeX, eyeZ) ?? y) + 2), eyeZ];
    const toPlayer = [x - eye[0], y + 3.5 - eye[1], z - eye[2]];
    return { eye, ahead: toPlayer.map((part) => part / Math.hypot(...toPlayer)) };
  }
}
