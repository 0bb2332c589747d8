/** Draws the game with plain WebGL2: a mesh a block, the sea, and a gem for the player and for each pickup. */

const SKY = [0.66, 0.78, 0.88];

const VERTEX_SHADER = `#version 300 es
in vec3 position;
uniform vec3 offset, scale, eye, ahead;
uniform float aspect, sight;
out vec3 fromEye;
void main() {
  fromEye = position * scale + offset - eye;
  vec3 right = normalize(cross(ahead, vec3(0, 1, 0)));
  float depth = dot(fromEye, ahead);
  vec2 screen = 1.6 * vec2(dot(fromEye, right) / aspect, dot(fromEye, cross(right, ahead)));
  gl_Position = vec4(screen, depth * (1.0 + 0.25 / sight) - 1.0, depth);
}`;

const FRAGMENT_SHADER = `#version 300 es
precision highp float;
in vec3 fromEye;
uniform vec3 eye, sun, sky;
uniform vec4 color;
uniform float sight, shore;
out vec4 result;
void main() {
  vec3 normal = normalize(cross(dFdx(fromEye), dFdy(fromEye)));
  vec3 flatGround = mix(vec3(0.86, 0.78, 0.58), vec3(0.42, 0.6, 0.26), smoothstep(1.0, 2.5, fromEye.y + eye.y - shore));
  vec3 ground = mix(vec3(0.54, 0.5, 0.47), flatGround, smoothstep(0.72, 0.78, normal.y));
  // A colour with no alpha asks for that of the ground.
  vec3 lit = (color.a > 0.0 ? color.rgb : ground) * (0.55 + 0.65 * max(0.0, dot(normal, sun)));
  result = vec4(mix(lit, sky, smoothstep(0.15 * sight, sight, length(fromEye))), color.a > 0.0 ? color.a : 1.0);
}`;

const GEM = {
  positions: [0, 1, 0, 1, 0, 0, 0, 0, 1, -1, 0, 0, 0, 0, -1, 0, -1, 0],
  indices: [1, 2, 3, 4].flatMap((corner) => [0, corner, (corner % 4) + 1, 5, corner, (corner % 4) + 1]),
};
const SQUARE = { positions: [-1, 0, -1, 1, 0, -1, -1, 0, 1, 1, 0, 1], indices: [0, 2, 3, 0, 3, 1] };

/** Positions are in cells across and metres up. Cells split from north-west to south-east, as `heightAt` assumes. */
function meshOfBlock({ heights, holes }, size) {
  const positions = [];
  const indices = [];
  heights.forEach((height, i) => {
    const [x, z] = [i % (size + 1), Math.floor(i / (size + 1))];
    positions.push(x, height, z);
    if (x < size && z < size && !holes?.[z * size + x])
      indices.push(i, i + size + 1, i + size + 2, i, i + size + 2, i + 1);
  });
  return { positions, indices };
}

export class Scene {
  blocks = new Map();

  constructor(canvas, terrain, sight) {
    const gl = canvas.getContext('webgl2', { alpha: false });
    if (!gl) throw new Error('This game needs WebGL2.');
    Object.assign(this, { gl, terrain, sight, program: gl.createProgram() });
    for (const [type, source] of [
      [gl.VERTEX_SHADER, VERTEX_SHADER],
      [gl.FRAGMENT_SHADER, FRAGMENT_SHADER],
    ]) {
      const shader = gl.createShader(type);
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(this.program, shader);
    }
    gl.linkProgram(this.program);
    gl.useProgram(this.program);
    gl.enable(gl.DEPTH_TEST);
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA);
    gl.enableVertexAttribArray(0);
    this.gem = this.buffersOf(GEM);
    this.square = this.buffersOf(SQUARE);
  }

  upload(block) {
    this.drop(block);
    this.blocks.set(block.key, {
      block,
      ...this.buffersOf(meshOfBlock(block, this.terrain.description.blockSize)),
    });
  }

  drop({ key }) {
    for (const buffer of this.blocks.get(key)?.buffers ?? []) this.gl.deleteBuffer(buffer);
    this.blocks.delete(key);
  }

  draw({ player, pickups }) {
    const { gl, sight } = this;
    const { cell, blockSize, sea, seaLevel } = this.terrain.description;
    Object.assign(gl.canvas, { width: gl.canvas.clientWidth, height: gl.canvas.clientHeight });
    gl.viewport(0, 0, gl.canvas.width, gl.canvas.height);
    gl.clearColor(...SKY, 1);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    this.set({ ...this.cameraBehind(player), sun: this.sunDirection(), sky: SKY });
    this.set({
      aspect: [gl.canvas.width / gl.canvas.height],
      sight: [sight],
      shore: [sea ? seaLevel : -1e5],
    });

    for (const mesh of this.blocks.values()) {
      const offset = [mesh.block.x * blockSize * cell, 0, mesh.block.z * blockSize * cell];
      this.drawMesh(mesh, { offset, scale: [cell, 1, cell], color: [0, 0, 0, 0] });
    }
    this.drawMesh(this.gem, {
      offset: [player.x, player.y + 0.9, player.z],
      scale: [0.5, 0.9, 0.5],
      color: [0.9, 0.25, 0.2, 1],
    });
    for (const {
      position: [x, y, z],
    } of pickups) {
      this.drawMesh(this.gem, { offset: [x, y + 1.4, z], scale: [0.8, 0.9, 0.8], color: [1, 0.85, 0.15, 1] });
    }
    if (sea)
      this.drawMesh(this.square, {
        offset: [player.x, seaLevel, player.z],
        scale: [sight, 1, sight],
        color: [0.1, 0.36, 0.52, 0.8],
      });
  }

  cameraBehind({ x, y, z, heading }) {
    const [eyeX, eyeZ] = [x - 12 * Math.sin(heading), z + 12 * Math.cos(heading)];
    const eye = [eyeX, Math.max(y + 6, (this.terrain.heightAt(eyeX, eyeZ) ?? y) + 2), eyeZ];
    const toPlayer = [x - eye[0], y + 2.5 - eye[1], z - eye[2]];
    return { eye, ahead: toPlayer.map((part) => part / Math.hypot(...toPlayer)) };
  }

  sunDirection() {
    const { sun } = this.terrain.description;
    const [azimuth, elevation] = [sun.azimuth, sun.elevation].map((degrees) => (degrees * Math.PI) / 180);
    return [
      Math.sin(azimuth) * Math.cos(elevation),
      Math.sin(elevation),
      -Math.cos(azimuth) * Math.cos(elevation),
    ];
  }

  set(uniforms) {
    for (const [name, values] of Object.entries(uniforms)) {
      this.gl[`uniform${values.length}fv`](this.gl.getUniformLocation(this.program, name), values);
    }
  }

  buffersOf({ positions, indices }) {
    const { gl } = this;
    const mesh = { buffers: [gl.createBuffer(), gl.createBuffer()], count: indices.length };
    this.bind(mesh);
    gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(positions), gl.STATIC_DRAW);
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, new Uint16Array(indices), gl.STATIC_DRAW);
    return mesh;
  }

  bind({ buffers }) {
    this.gl.bindBuffer(this.gl.ARRAY_BUFFER, buffers[0]);
    this.gl.bindBuffer(this.gl.ELEMENT_ARRAY_BUFFER, buffers[1]);
  }

  drawMesh(mesh, uniforms) {
    const { gl } = this;
    this.set(uniforms);
    this.bind(mesh);
    gl.vertexAttribPointer(0, 3, gl.FLOAT, false, 0, 0);
    gl.drawElements(gl.TRIANGLES, mesh.count, gl.UNSIGNED_SHORT, 0);
  }
}
